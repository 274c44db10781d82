//! The one way in for files: bytes become lines and the cells of a table here, however they were saved.

mod dialect;
mod lines;
mod names;
mod table;

pub use dialect::{Column, Delimiter, Dialect, Encoding};
pub use lines::{Line, Lines};
pub use names::Names;
pub use table::{Cells, Splitter};
use unicode_normalization::UnicodeNormalization;

/// What can keep a file from being read as text, or as a table.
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
    #[error("{0:?} is not a delimiter: give tab, space, or one mark such as ;")]
    UnknownDelimiter(String),
    #[error("{name:?} is not a format: choose from {}", known.join(", "))]
    UnknownFormat { name: String, known: Vec<&'static str> },
    #[error("{0:?} is not a column: give its heading, or its number from 1")]
    NotAColumn(String),
    #[error("--columns names {0}, but there is no such column")]
    UnknownColumn(String),
    #[error("a quotation mark is not closed")]
    UnclosedQuote,
}

/// The format called `name`, among those `known`.
pub fn format<T: Copy>(name: &str, known: &[(&'static str, T)]) -> Result<T, TextFault> {
    let found = known.iter().find(|format| format.0.eq_ignore_ascii_case(name));
    found.map(|format| format.1).ok_or_else(|| TextFault::UnknownFormat {
        name: crate::excerpt(name),
        known: known.iter().map(|format| format.0).collect(),
    })
}

/// A name without the space round it, and with its accents and spaces in one form.
pub fn tidy(name: &str) -> compact_str::CompactString {
    let name = name
        .trim_matches(|letter: char| letter.is_whitespace() || "\u{feff}\u{200b}".contains(letter));
    if name.is_ascii() {
        name.into()
    } else {
        name.nfc().map(|letter| if letter == '\u{a0}' { ' ' } else { letter }).collect()
    }
}

/// Whether a cell is meant for a number, though it may have a unit or be mistyped.
pub fn is_numeric(cell: &str) -> bool {
    cell.trim_start_matches(['+', '-', '−', '.', ',', '$', '€', '£', '¥', ' '])
        .starts_with(|first: char| first.is_ascii_digit())
}

/// Whether a cell is digits alone.
pub fn is_whole(cell: &str) -> bool {
    !cell.is_empty() && cell.bytes().all(|byte| byte.is_ascii_digit())
}

/// `1 node`, `1,200 nodes`
pub fn counted(count: usize, unit: &str) -> String {
    let mut digits = count.to_string();
    for comma in (1..digits.len()).rev().skip(2).step_by(3) {
        digits.insert(comma, ',');
    }
    format!("{digits} {unit}{}", if count == 1 { "" } else { "s" })
}

/// What is nearest to an unknown `name` among the first million of `known`.
pub fn suggestion<'a>(name: &str, known: impl Iterator<Item = &'a str>) -> Option<String> {
    let start = |name: &str| name.chars().take(40).collect::<String>().to_lowercase();
    let name = start(name);
    let nearest =
        known.take(1_000_000).min_by_key(|other| strsim::osa_distance(&name, &start(other)));
    nearest.map(crate::excerpt)
}

/// How a message shows a [`suggestion`].
pub fn offer(nearest: &Option<String>) -> String {
    nearest.as_ref().map(|name| format!("; the nearest is {name:?}")).unwrap_or_default()
}
