//! Reads a plain list, in which every word on every line counts.

use super::entry::{is_missing_value, is_text, word_heading};
use super::fault::Error;
use super::reader::Reader;
use crate::Delimiter;
use crate::text::Line;

/// Reads the words, and returns a description of the format.
pub(super) fn read(reader: &mut Reader<'_>, sample: &[Line]) -> Result<String, Error> {
    let (delimiter, has_header) = (reader.dialect.delimiter, reader.dialect.header);
    // If most lines have a single word, a line with spaces is a title or a phrase.
    let has_phrase =
        |line: &&Line| entries(line, delimiter).any(|entry| words_in(entry).nth(1).is_some());
    let splits_at_spaces = match delimiter {
        Some(delimiter) => delimiter == Delimiter::SPACE,
        None => 2 * sample.iter().filter(has_phrase).count() > sample.len(),
    };
    let has_counts = sample.iter().any(|line| line.words().skip(1).any(|word| !is_text(word)));

    // A heading such as `word` may be on the first line, or on the second line below a title.
    let first_line = sample.first().map_or(0, |line| line.number);
    let titles = sample.iter().take(1).filter(has_phrase).count();
    let heading = sample.iter().take(1 + titles).find_map(|line| {
        let words = Vec::from_iter(line.words().take(2));
        (words.len() == 1 && word_heading(&words).is_some()).then(|| (line.number, words[0]))
    });
    let last_skipped = match has_header {
        Some(true) => heading.map_or(first_line, |(line, _)| line),
        _ => 0,
    };
    reader.info.possible_header =
        heading.filter(|_| has_header.is_none()).map(|(_, word)| word.into());

    while let Some(line) = reader.next_line()? {
        if line.number <= last_skipped {
            continue;
        }
        // A number beside a word is its count or its rank. On a line without words, it is an entry itself.
        let has_words = entries(&line, delimiter).any(|entry| words_in(entry).next().is_some());
        for (column, entry) in entries(&line, delimiter).enumerate() {
            if !has_words {
                entry.split(' ').try_for_each(|number| reader.add_word(&line, number))?;
            } else if column > 0 && has_counts && is_missing_value(entry) {
                continue;
            } else if splits_at_spaces || words_in(entry).nth(1).is_none() {
                words_in(entry).try_for_each(|word| reader.add_entry(&line, word))?;
            } else {
                add_phrase(reader, &line, entry, line.number == first_line)?;
            }
        }
    }
    Ok("word list".into())
}

/// Adds several words with spaces between them as one entry.
fn add_phrase(
    reader: &mut Reader<'_>,
    line: &Line,
    phrase: &str,
    is_title: bool,
) -> Result<(), Error> {
    if reader.dialect.delimiter.is_some() {
        return reader.add_word(line, phrase);
    }
    if reader.info.notes.is_empty() {
        reader.info.notes.push(format!(
            "words with a space between them, as on line {}, are read as one entry; give --delimiter space to separate them",
            line.number
        ));
    }
    if is_title { reader.add_word(line, phrase) } else { reader.add_entry(line, phrase) }
}

/// Splits a line at `delimiter`, or else at commas, semicolons, tabs and bars.
fn entries(line: &Line, delimiter: Option<Delimiter>) -> impl Iterator<Item = &str> {
    let is_delimiter = move |mark| match delimiter {
        Some(delimiter) if delimiter != Delimiter::SPACE => mark == delimiter.mark(),
        _ => matches!(mark, ',' | ';' | '\t' | '|'),
    };
    line.text.split(is_delimiter).map(unquoted)
}

/// Splits an entry at spaces, and leaves out numbers and bullets.
fn words_in(entry: &str) -> impl Iterator<Item = &str> {
    entry.split_whitespace().map(unquoted).filter(|word| is_text(word))
}

/// Removes the spaces and quotes around an entry. An apostrophe counts as a quote only if there is one at each end.
fn unquoted(entry: &str) -> &str {
    let entry = entry.trim_matches(|mark: char| {
        mark.is_whitespace() || matches!(mark, '"' | '“' | '”' | '\u{1a}')
    });
    let inside = entry.strip_prefix(['\'', '‘']).and_then(|entry| entry.strip_suffix(['\'', '’']));
    inside.unwrap_or(entry)
}
