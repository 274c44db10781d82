//! Reads the format of `words.dat` in Knuth's Stanford GraphBase.
//!
//! Each line has a word. It may be followed by `*`, `+` or a space, which says how common the word is, and then by counts
//! separated by commas, as in `aback*2,,3`.

use super::fault::{Error, Fault};
use super::reader::Reader;
use crate::excerpt;
use crate::text::Line;

pub(super) fn has_signature(sample: &[Line]) -> bool {
    let has_mark_and_count = |line: &Line| {
        let after_mark = line.text.split_once(['*', '+']).map_or("", |(_, rest)| rest);
        after_mark.contains(|mark: char| mark.is_ascii_digit())
    };
    sample.iter().all(|line| word_of(line).is_some()) && sample.iter().any(has_mark_and_count)
}

/// Reads the words, and returns a description of the format.
pub(super) fn read(reader: &mut Reader<'_>) -> Result<String, Error> {
    while let Some(line) = reader.next_line()? {
        line.require_text()?;
        let malformed = || line.error(Fault::BadGraphBaseEntry(excerpt(&line.text)));
        reader.add_word(&line, word_of(&line).ok_or_else(malformed)?)?;
    }
    Ok("Stanford GraphBase word list".into())
}

/// Returns the word, or `None` if the line is not in this format.
fn word_of(line: &Line) -> Option<&str> {
    let entry = line.text.trim().trim_matches('"');
    let end = entry.find(|mark: char| !mark.is_alphabetic()).unwrap_or(entry.len());
    let (word, rest) = entry.split_at(end);
    let counts = if rest.is_empty() { rest } else { rest.strip_prefix(['*', '+', ' '])? };
    let are_counts = counts.chars().all(|mark| mark.is_ascii_digit() || mark == ',');
    (!word.is_empty() && are_counts).then_some(word)
}
