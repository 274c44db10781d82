//! Reads a Hunspell `.dic` file. Its first line is a count. Each later line has a word, and may have flags after a slash.

use super::fault::Error;
use super::reader::Reader;
use crate::text::{Line, is_whole};

pub(super) fn has_signature(sample: &[Line]) -> bool {
    sample.first().is_some_and(is_count) && sample.iter().any(|line| line.text.contains('/'))
}

fn is_count(line: &Line) -> bool {
    let mut words = line.words();
    words.next().is_some_and(is_whole) && words.next().is_none()
}

/// Reads the words, and returns a description of the format.
pub(super) fn read(reader: &mut Reader<'_>) -> Result<String, Error> {
    let mut is_first = true;
    while let Some(line) = reader.next_line()? {
        let is_count = std::mem::take(&mut is_first) && is_count(&line);
        // In this format, a line that begins with a tab is a comment.
        if !is_count && !line.text.starts_with('\t') {
            reader.add_word(&line, &stem(&line.text))?;
        }
    }
    Ok("Hunspell dictionary, without its affixes".into())
}

/// Returns the word of an entry, without the flags and without fields such as `po:noun`.
fn stem(entry: &str) -> String {
    let entry = entry.trim_matches([' ', '"', ',', ';']).as_bytes();
    let ends_word = |at: usize| match entry[at..] {
        [b'/', ..] => at > 0 && entry[at - 1] != b'\\',
        [b'\t', ..] | [b' ', _, _, b':', ..] => true,
        _ => false,
    };
    let end = (0..entry.len()).find(|&at| ends_word(at)).unwrap_or(entry.len());
    String::from_utf8_lossy(&entry[..end]).replace("\\/", "/")
}
