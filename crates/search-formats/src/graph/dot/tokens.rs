//! Prepares DOT text for the parser of the `graphviz-rust` crate.
//!
//! That parser is recursive, so the nesting must be bounded before it runs. It also accepts only part of the language.
//! It rejects `{a b}` without the word `subgraph`, a subgraph at the start of an edge, keywords in capitals and
//! unquoted names such as `Zürich`, and it splits the name `007` into three. So the text is rewritten with one token on
//! each line, and each identifier is replaced by the index of its token. The indices also give errors their positions.

use compact_str::CompactString;

use crate::excerpt;
use crate::graph::fault::{Error, Fault};
use crate::graph::syntax::Offset;
use crate::text::tidy;

/// The deepest nesting of braces.
const MAX_DEPTH: usize = 32;
const KEYWORDS: [&str; 6] = ["strict", "graph", "digraph", "subgraph", "node", "edge"];
const SYMBOLS: [&str; 11] = ["->", "--", "{", "}", "[", "]", "=", ";", ",", ":", "+"];

pub(super) struct Token {
    pub kind: Kind,
    /// The byte offset of the token in the file.
    pub offset: usize,
}

#[derive(PartialEq, Eq)]
pub(super) enum Kind {
    /// A keyword in lower case, or punctuation.
    Symbol(&'static str),
    /// A name, a number or a string, without its quotes.
    Identifier(CompactString),
}

impl Token {
    /// Returns the keyword or punctuation, or an empty string for an identifier.
    pub fn symbol(&self) -> &'static str {
        match self.kind {
            Kind::Symbol(symbol) => symbol,
            Kind::Identifier(_) => "",
        }
    }

    pub fn text(&self) -> &str {
        match &self.kind {
            Kind::Symbol(symbol) => symbol,
            Kind::Identifier(text) => text,
        }
    }

    pub fn unexpected(&self, text: &str) -> Error {
        let hint = match self.symbol() {
            "," => "; write a list of nodes in braces, as in a -> {b c}",
            symbol if KEYWORDS.contains(&symbol) => "; put a keyword in quotes to use it as a name",
            _ => "",
        };
        bad_dot(text, self.offset, format!("{:?} is not expected here{hint}", excerpt(self.text())))
    }
}

pub(super) fn bad_dot(text: &str, offset: usize, cause: impl Into<String>) -> Error {
    Offset(text, offset).error(Fault::BadDot(cause.into()))
}

/// Iterates over the tokens of a text, skipping comments.
pub(super) struct Lexer<'a> {
    text: &'a str,
    offset: usize,
}

impl<'a> Lexer<'a> {
    pub fn new(text: &'a str) -> Self {
        Self { text, offset: 0 }
    }
}

impl Iterator for Lexer<'_> {
    type Item = Result<Token, Error>;

    fn next(&mut self) -> Option<Self::Item> {
        loop {
            let rest = self.text[self.offset..]
                .trim_start_matches(|letter: char| letter.is_whitespace() || letter == '\u{1a}');
            let offset = self.text.len() - rest.len();
            if rest.is_empty() {
                return None;
            }
            match scan(rest) {
                Ok((kind, length)) => {
                    self.offset = offset + length;
                    if let Some(kind) = kind {
                        return Some(Ok(Token { kind, offset }));
                    }
                }
                Err(cause) => {
                    self.offset = self.text.len();
                    return Some(Err(bad_dot(self.text, offset, cause)));
                }
            }
        }
    }
}

/// Returns the token at the start of `text`, or `None` for a comment, and its length in bytes.
fn scan(text: &str) -> Result<(Option<Kind>, usize), &'static str> {
    let identifier = |name: &str, length| Ok((Some(Kind::Identifier(tidy(name))), length));
    if text.starts_with("//") || text.starts_with('#') {
        Ok((None, text.find('\n').unwrap_or(text.len())))
    } else if let Some(comment) = text.strip_prefix("/*") {
        Ok((None, comment.find("*/").ok_or("a comment is not closed")? + 4))
    } else if let Some(symbol) = SYMBOLS.into_iter().find(|symbol| text.starts_with(symbol)) {
        Ok((Some(Kind::Symbol(symbol)), symbol.len()))
    } else if text.starts_with('"') {
        let (string, length) = quoted_string(text).ok_or("a quotation mark is not closed")?;
        Ok((Some(Kind::Identifier(string)), length))
    } else if text.starts_with('<') {
        let mut depth = 0;
        let end = text.find(|letter| {
            depth += i64::from(letter == '<') - i64::from(letter == '>');
            depth == 0
        });
        let end = end.ok_or("an HTML string is not closed")?;
        identifier(&text[1..end], end + 1)
    } else {
        let is_in_word = |letter: char| {
            letter.is_ascii_alphanumeric()
                || "_.".contains(letter)
                || !letter.is_ascii() && !letter.is_whitespace()
        };
        let unsigned = text.strip_prefix('-').unwrap_or(text);
        let word = &text[..text.len() - unsigned.trim_start_matches(is_in_word).len()];
        let is_number =
            word.parse::<f64>().is_ok() && word.contains(|letter: char| letter.is_ascii_digit());
        let is_name = word.starts_with(|first: char| first != '-' && !first.is_ascii_digit())
            && !word.contains('.');
        match KEYWORDS.into_iter().find(|keyword| word.eq_ignore_ascii_case(keyword)) {
            Some(keyword) => Ok((Some(Kind::Symbol(keyword)), word.len())),
            None if word.contains(['“', '”']) => {
                Err("names must be in straight quotes, not curly ones")
            }
            None if is_number || is_name => identifier(word, word.len()),
            None => Err(
                "this is not a name or a number; put a name in quotes if it starts with a digit or contains punctuation",
            ),
        }
    }
}

/// Returns the contents and the length of the quoted string at the start of `text`.
fn quoted_string(text: &str) -> Option<(CompactString, usize)> {
    let mut string = CompactString::default();
    let mut letters = text.char_indices().skip(1);
    loop {
        match letters.next()? {
            (end, '"') => return Some((string, end + 1)),
            (_, '\\') => match letters.next()?.1 {
                '"' => string.push('"'),
                '\n' => {}
                other => string.extend(['\\', other]),
            },
            (_, letter) => string.push(letter),
        }
    }
}

/// Returns the tokens of a file. Strings joined by `+` become one token. Ports, such as `:north` in `a:north`, are
/// removed, because they only say where an edge is drawn.
pub(super) fn tokenise(text: &str) -> Result<Vec<Token>, Error> {
    let mut tokens = Vec::<Token>::new();
    let mut lexer = Lexer::new(text);
    while let Some(token) = lexer.next().transpose()? {
        if !matches!(token.symbol(), "+" | ":") {
            tokens.push(token);
            continue;
        }
        let previous = tokens.last_mut().map(|previous| &mut previous.kind);
        match (previous, lexer.next().transpose()?.map(|next| next.kind)) {
            (Some(Kind::Identifier(left)), Some(Kind::Identifier(right))) => {
                if token.symbol() == "+" {
                    left.push_str(&right);
                }
            }
            _ => return Err(token.unexpected(text)),
        }
    }
    Ok(tokens)
}

/// Writes `tokens` as DOT that the parser accepts, with token *i* on line *i* + 1.
///
/// A subgraph that starts a statement becomes the target of an edge from the placeholder `_`, because the parser
/// accepts a subgraph in an edge only after an arrow.
pub(super) fn rewrite(text: &str, tokens: &[Token]) -> Result<String, Error> {
    let is_directed = tokens.iter().take(2).any(|token| token.symbol() == "digraph");
    let symbol_before = |index: usize, distance| {
        index.checked_sub(distance).map_or("", |earlier| tokens[earlier].symbol())
    };
    let (mut rewritten, mut depth) = (String::new(), 0_usize);
    for (index, token) in tokens.iter().enumerate() {
        let previous = symbol_before(index, 1);
        let has_keyword =
            previous == "subgraph" || previous.is_empty() && symbol_before(index, 2) == "subgraph";
        let is_bare_subgraph = token.symbol() == "{" && depth > 0 && !has_keyword;
        if (is_bare_subgraph || token.symbol() == "subgraph") && !matches!(previous, "->" | "--") {
            rewritten.push_str("_ -> ");
        }
        if is_bare_subgraph {
            rewritten.push_str("subgraph ");
        }
        let error = |cause: &str| Err(bad_dot(text, token.offset, cause));
        match token.symbol() {
            "{" if depth == MAX_DEPTH => {
                return error(&format!("braces are nested more than {MAX_DEPTH} deep"));
            }
            "{" => depth += 1,
            "}" => depth = depth.saturating_sub(1),
            "->" if !is_directed => return error("the edges of a `graph` are written with --"),
            "--" if is_directed => return error("the edges of a `digraph` are written with ->"),
            _ => {}
        }
        match token.kind {
            Kind::Symbol(symbol) => rewritten.push_str(symbol),
            Kind::Identifier(_) => rewritten.push_str(&index.to_string()),
        }
        rewritten.push('\n');
    }
    Ok(rewritten)
}

/// Converts an error message of the parser, which starts with `--> LINE:COLUMN`, to an error in the original text.
pub(super) fn syntax_error(text: &str, tokens: &[Token], message: &str) -> Error {
    let line = message.split_once("--> ").and_then(|(_, rest)| rest.split_once(':'));
    let index = line.and_then(|(line, _)| line.parse::<usize>().ok()?.checked_sub(1));
    match index.and_then(|index| tokens.get(index)) {
        Some(token) => token.unexpected(text),
        None => bad_dot(text, text.trim_end().len(), "the file ends before the graph is complete"),
    }
}
