//! Hunspell's `.dic`: a count, and then a word a line, with its flags after a slash.

use super::ladder::Origin;
use super::read::Source;
use super::vocabulary::Vocabulary;
use super::{Error, Fault};
use crate::text::{Line, is_whole};

pub(super) fn is_count(line: &Line) -> bool {
    let mut words = line.words();
    words.next().is_some_and(is_whole) && words.next().is_none()
}

/// # Errors
/// Many lines have a slash, but the count is missing.
pub(super) fn fits(sample: &[Line]) -> Result<bool, Error> {
    let mut flagged = sample.iter().filter(|line| line.text.contains('/'));
    match flagged.next() {
        None => Ok(false),
        Some(_) if sample.iter().take(2).any(is_count) => Ok(true),
        Some(line)
            if 4 * (1 + flagged.count()) > sample.len()
                && !line.text.contains([',', ';', '\t']) =>
        {
            Err(line.error_at("/", Fault::AmbiguousSlash))
        }
        Some(_) => Ok(false),
    }
}

pub(super) fn read(mut source: Source<'_>, words: &mut Vocabulary) -> Result<Origin, Error> {
    let mut is_first = true;
    while let Some(line) = source.next()? {
        // A line that begins with a tab is a comment.
        if std::mem::take(&mut is_first) && is_count(&line) || line.text.starts_with('\t') {
            continue;
        }
        line.require_text()?;
        words.add(&stem(&line.text)).map_err(|fault| line.error(fault))?;
    }
    Ok(Origin { format: "Hunspell dictionary, without its affixes".into(), ..Origin::default() })
}

/// The word of an entry. After it come the flags, and then fields such as `po:noun`.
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
