//! Decodes a file into lines, and splits lines into the cells of a table. Every reader uses this module.

mod dialect;
mod lines;
mod names;
mod table;

pub use dialect::{Column, Delimiter, Dialect, Encoding};
pub use lines::{Line, Lines};
pub use names::Names;
pub use table::{Cells, Splitter};
use unicode_normalization::UnicodeNormalization;

/// The reason why a file could not be read as text or as a table.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
#[allow(missing_docs, reason = "each message says what its variant means")]
pub enum TextFault {
    #[error("{0}")]
    Unreadable(String),
    #[error("the line is longer than 256 MiB")]
    LineTooLong,
    #[error(
        "this is not text in the expected encoding: name the right one, as in --encoding windows-1252, or save it as UTF-8"
    )]
    NotText,
    #[error("{0:?} is not an encoding: try utf-8, windows-1252, utf-16le or shift_jis")]
    UnknownEncoding(String),
    #[error("{0:?} is not a delimiter: give tab, space, or one character such as ;")]
    UnknownDelimiter(String),
    #[error("{name:?} is not a format: choose from {}", known.join(", "))]
    UnknownFormat { name: String, known: Vec<&'static str> },
    #[error("{0:?} is not a column: give its heading, or its number counting from 1")]
    NotAColumn(String),
    #[error("--columns names {0}, but there is no such column")]
    UnknownColumn(String),
    #[error("a quotation mark is not closed")]
    UnclosedQuote,
}

/// Looks up the format called `name` in a list of `known` formats.
pub fn format<T: Copy>(name: &str, known: &[(&'static str, T)]) -> Result<T, TextFault> {
    let found = known.iter().find(|format| format.0.eq_ignore_ascii_case(name));
    found.map(|format| format.1).ok_or_else(|| TextFault::UnknownFormat {
        name: crate::excerpt(name),
        known: known.iter().map(|format| format.0).collect(),
    })
}

/// Normalises a name. Removes surrounding white space, composes accents (NFC), and replaces no-break spaces.
pub fn tidy(name: &str) -> compact_str::CompactString {
    let name = name.trim_matches(|letter: char| {
        letter.is_whitespace() || matches!(letter, '\u{feff}' | '\u{200b}')
    });
    if name.is_ascii() {
        name.into()
    } else {
        name.nfc().map(|letter| if letter == '\u{a0}' { ' ' } else { letter }).collect()
    }
}

/// Returns whether a cell starts like a number. It may still have a unit or a typing error.
pub fn is_numeric(cell: &str) -> bool {
    cell.trim_start_matches(['+', '-', '−', '.', ',', '$', '€', '£', '¥', ' '])
        .starts_with(|first: char| first.is_ascii_digit())
}

/// Returns whether a cell consists only of digits.
pub fn is_whole(cell: &str) -> bool {
    !cell.is_empty() && cell.bytes().all(|byte| byte.is_ascii_digit())
}

/// Formats a count with its unit, such as `1 node` or `1,200 nodes`.
pub fn counted(count: usize, unit: &str) -> String {
    let mut digits = count.to_string();
    for comma in (1..digits.len()).rev().skip(2).step_by(3) {
        digits.insert(comma, ',');
    }
    format!("{digits} {unit}{}", if count == 1 { "" } else { "s" })
}

/// Returns the name that is most similar to `name` among the first million `known` names.
pub fn suggestion<'a>(name: &str, known: impl Iterator<Item = &'a str>) -> Option<String> {
    let start = |name: &str| name.chars().take(40).collect::<String>().to_lowercase();
    let name = start(name);
    let nearest =
        known.take(1_000_000).min_by_key(|other| strsim::osa_distance(&name, &start(other)));
    nearest.map(crate::excerpt)
}

/// Formats a [`suggestion`] for the end of an error message.
pub fn offer(nearest: &Option<String>) -> String {
    nearest.as_ref().map(|name| format!("; the nearest is {name:?}")).unwrap_or_default()
}
