//! Reads a list that is written in JSON or in a programming language, such as `words = ["cold", "warm"]`.

use super::entry::is_text;
use super::fault::{Error, Fault};
use super::reader::Reader;
use super::tokens::{Token, tokens};
use crate::excerpt;
use crate::text::Line;

/// Returns whether the first line opens a list. It must begin with a bracket, or have a bracket that follows a name or
/// comes before a quoted word.
pub(super) fn has_signature(sample: &[Line]) -> bool {
    let Some(first) = sample.first() else { return false };
    let start = Vec::from_iter(tokens(first).map_while(Result::ok).take(20).map(|token| token.0));
    let is_assigned = first.text.contains('=') || first.text.contains("<-");
    first.text.trim_start().starts_with(['[', '{', '('])
        || start.windows(2).any(|pair| match pair {
            [Token::Open, Token::Quoted(_)] => true,
            [Token::Name(_), Token::Open] => is_assigned || first.text.contains('['),
            _ => false,
        })
}

/// Reads the words, and returns a description of the format.
///
/// The words are the items of one list, or the keys of a dictionary whose values are numbers. Any other value is an
/// error, unless the user has asked for every word.
pub(super) fn read(reader: &mut Reader<'_>) -> Result<String, Error> {
    let mut depth = 0_usize;
    let mut last_opening = None;
    // The name or the key whose value comes next.
    let mut name: Option<String> = None;
    let (mut words, mut lists, mut is_new_list) = (0_usize, 0_usize, false);
    let mut has_second_named_list = false;
    while let Some(line) = reader.next_line()? {
        line.require_text()?;
        for token in tokens(&line) {
            let (token, rest) = token?;
            let (word, is_stray) = match (token, name.take()) {
                (Token::Open, key) => {
                    has_second_named_list |= key.is_some() && words > 0;
                    (depth, is_new_list) = (depth + 1, true);
                    last_opening = Some(line.number);
                    continue;
                }
                (Token::Close, _) => {
                    let unmatched = || line.error_at(rest, Fault::UnmatchedBracket);
                    (depth, is_new_list) = (depth.checked_sub(1).ok_or_else(unmatched)?, true);
                    continue;
                }
                (Token::Name(key), _) => {
                    name = Some(key.into());
                    continue;
                }
                // These are the keywords and the type of a declaration, such as `const` or `String`.
                (Token::Bare(_), _) if depth == 0 && words == 0 => continue,
                (Token::Bare(count), Some(key)) if depth > 0 && !is_text(count) => {
                    (key.into(), false)
                }
                (Token::Bare(text), _) if !is_text(text) => continue,
                (Token::Bare(word), key) => (word.into(), depth == 0 || key.is_some()),
                (Token::Quoted(word), key) => (word, depth == 0 || key.is_some()),
            };
            words += 1;
            lists += usize::from(std::mem::take(&mut is_new_list));
            // Several lists are accepted only if each has one word, as in `[("cold", 12), ("warm", 7)]`.
            let is_in_other_list = has_second_named_list || lists > 1 && words > lists;
            if !reader.is_format_given && (is_stray || is_in_other_list) {
                return Err(line.error_at(rest, Fault::SeveralValues(excerpt(&word))));
            }
            reader.add_entry(&line, &word)?;
        }
    }
    match last_opening.filter(|_| depth > 0) {
        Some(line) => Err(Error::at(crate::Place::new(line, 1), Fault::UnmatchedBracket)),
        None => Ok("word list".into()),
    }
}
