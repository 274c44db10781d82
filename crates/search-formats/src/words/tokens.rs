//! Splits a line of source code or JSON into tokens.

use std::borrow::Cow;

use super::fault::{Error, Fault};
use crate::text::Line;
use crate::{TextFault, excerpt};

#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) enum Token<'a> {
    /// A word, quoted or not, that is followed by `=`, `:` or `<-`.
    Name(Cow<'a, str>),
    Quoted(Cow<'a, str>),
    /// A word or a number without quotes.
    Bare(&'a str),
    /// An opening bracket of any kind. The name of a function before it, as in `set(`, is part of the token.
    Open,
    Close,
}

/// Returns the tokens of `line`, each with the rest of the line from where it begins. Commas, semicolons and comments
/// are left out. The iterator ends after an error.
pub(super) fn tokens(line: &Line) -> impl Iterator<Item = Result<(Token<'_>, &str), Error>> {
    let mut rest = line.text.as_str();
    std::iter::from_fn(move || {
        let text = std::mem::take(&mut rest).trim_start_matches(is_separator);
        if text.is_empty() || text.starts_with("//") || text.starts_with('#') {
            return None;
        }
        Some(match first_token(text) {
            Ok((token, after)) => {
                rest = after;
                Ok((token, text))
            }
            Err(fault) => Err(line.error_at(text, fault)),
        })
    })
}

fn is_separator(mark: char) -> bool {
    mark.is_whitespace() || matches!(mark, ',' | ';' | '=' | ':' | '\u{1a}' | '\u{200b}')
}

/// Returns the token at the start of `text`, and the text after it.
fn first_token(text: &str) -> Result<(Token<'_>, &str), Fault> {
    if let Some(rest) = text.strip_prefix(['[', '{', '(']) {
        return Ok((Token::Open, rest));
    }
    if let Some(rest) = text.strip_prefix([']', '}', ')']) {
        return Ok((Token::Close, rest));
    }
    let quotes = [('"', '"'), ('\'', '\''), ('“', '”'), ('‘', '’')];
    let quoted = quotes.iter().find_map(|&(open, close)| Some((text.strip_prefix(open)?, close)));
    let (token, rest) = match quoted {
        Some((inside, close)) => {
            let (string, rest) = string(inside, close)?;
            (Token::Quoted(string), rest)
        }
        None => {
            let ends_word = |&(at, mark): &(usize, char)| {
                is_separator(mark) || "[]{}()\"".contains(mark) || text[at..].starts_with("<-")
            };
            let end = text.char_indices().skip(1).find(ends_word).map_or(text.len(), |end| end.0);
            if let Some(rest) = text[end..].strip_prefix('(') {
                return Ok((Token::Open, rest));
            }
            (Token::Bare(&text[..end]), &text[end..])
        }
    };
    let next = rest.trim_start();
    Ok(match (token, next.strip_prefix(['=', ':']).or_else(|| next.strip_prefix("<-"))) {
        (Token::Quoted(name), Some(rest)) => (Token::Name(name), rest),
        (Token::Bare(name), Some(rest)) => (Token::Name(name.into()), rest),
        (token, _) => (token, rest),
    })
}

/// Returns the string that ends at the quotation mark `close`, and the text after that mark.
fn string(text: &str, close: char) -> Result<(Cow<'_, str>, &str), Fault> {
    let mut is_escaped = false;
    let end = text.find(|mark| {
        let is_end = mark == close && !is_escaped;
        is_escaped = mark == '\\' && !is_escaped;
        is_end
    });
    let end = end.ok_or(TextFault::UnclosedQuote)?;
    let (inside, rest) = (&text[..end], &text[end + close.len_utf8()..]);
    if !inside.contains('\\') {
        return Ok((inside.into(), rest));
    }
    let json = format!("\"{}\"", inside.replace("\\'", "'"));
    let string: String =
        serde_json::from_str(&json).map_err(|_| Fault::BadEscape(excerpt(inside)))?;
    Ok((string.into(), rest))
}
