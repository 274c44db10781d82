//! A list: every word on every line counts.

use super::ladder::Origin;
use super::read::Source;
use super::vocabulary::Vocabulary;
use super::{Error, Fault, hunspell, table};
use crate::Delimiter;
use crate::text::Line;

/// `is_told` says that the user named this format.
pub(super) fn read(
    mut source: Source<'_>,
    sample: &[Line],
    is_told: bool,
    words: &mut Vocabulary,
) -> Result<Origin, Error> {
    let (delimiter, header) = (source.dialect.delimiter, source.dialect.header);
    // Where most lines have no space, one that has is a title or a phrase.
    let spaced =
        sample.iter().filter(|line| entries(line, delimiter).any(|entry| entry.contains(' ')));
    let by_spaces =
        delimiter.map_or(2 * spaced.count() > sample.len(), |mark| mark == Delimiter::SPACE);
    let may_have_flags = !is_told && sample.first().is_some_and(hunspell::is_count);
    // A title may stand above a heading.
    let titles = usize::from(sample.first().is_some_and(|line| line.text.trim().contains(' ')));
    let heading = sample.iter().take(1 + titles).find_map(|line| {
        match Vec::from_iter(line.words().take(2))[..] {
            [word] if table::heads_words(word) => Some((line.number, word.to_owned())),
            _ => None,
        }
    });
    let top = heading.as_ref().map(|heading| heading.0).or(sample.first().map(|line| line.number));
    let top = top.filter(|_| header == Some(true)).unwrap_or(0);
    let heading = heading.filter(|_| header.is_none()).map(|heading| heading.1);
    let mut origin = Origin { format: "word list".into(), heading, doubts: Vec::new() };

    while let Some(line) = source.next()? {
        if line.number <= top {
            continue;
        }
        line.require_text()?;
        if may_have_flags && line.text.contains('/') {
            return Err(line.error_at("/", Fault::AmbiguousSlash));
        }
        let parts = || {
            entries(&line, delimiter).flat_map(|entry| {
                let is_counted =
                    entry.split_once(' ').is_some_and(|(_, rest)| is_number(rest.trim()));
                entry.split(move |mark| (by_spaces || is_counted) && mark == ' ')
            })
        };
        // A number beside a word is its count, or its rank.
        let has_words = !parts().all(is_number);
        for word in parts().filter(|part| !has_words || !is_number(part)).map(unquoted) {
            if origin.doubts.is_empty() && delimiter.is_none() && word.contains(' ') {
                let number = line.number;
                origin.doubts.push(format!(
                    "words with a space between them, as on line {number}, are taken for one entry; --delimiter space parts them"
                ));
            }
            words.add(word).map_err(|fault| line.error_at(word, fault))?;
        }
    }
    Ok(origin)
}

fn entries(line: &Line, delimiter: Option<Delimiter>) -> impl Iterator<Item = &str> {
    let parts = move |mark| match delimiter {
        Some(delimiter) if delimiter != Delimiter::SPACE => mark == delimiter.mark(),
        _ => matches!(mark, ',' | ';' | '\t' | '|'),
    };
    literal(line).unwrap_or(&line.text).split(parts).map(unquoted)
}

/// The part of a line from where a list in a programming language begins, if one does.
pub(super) fn literal(line: &Line) -> Option<&str> {
    let text = line.text.trim_start();
    // What stands before it is its name, and perhaps a call such as `set(`.
    let name = text.split(',').next()?.rfind(['=', ':', '<']).unwrap_or(0);
    let opening = name + text[name..].split(['"', '\'', ',']).next()?.rfind(['[', '{', '('])?;
    (name > 0 || text.starts_with(['[', '{', '(']) || text[opening + 1..].starts_with(['"', '\'']))
        .then(|| &text[opening..])
}

/// An apostrophe is part of a word, unless there is one at each end.
fn unquoted(entry: &str) -> &str {
    let is_wrapping = |mark: char| {
        mark.is_whitespace()
            || matches!(mark, '[' | ']' | '(' | ')' | '{' | '}' | ':' | '"' | '“' | '”')
    };
    let entry = entry.trim_matches(is_wrapping);
    entry
        .strip_prefix(['\'', '‘'])
        .and_then(|entry| entry.strip_suffix(['\'', '’']))
        .unwrap_or(entry)
}

fn is_number(word: &str) -> bool {
    word.bytes().all(|byte| byte.is_ascii_digit() || byte == b'.')
}
