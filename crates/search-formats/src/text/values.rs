//! Small functions for the names and numbers in a file, and for messages about them.

use unicode_normalization::UnicodeNormalization;

use super::fault::TextFault;
use crate::error::excerpt;

/// Looks up the format called `name` in a list of `known` formats.
pub fn format<T: Copy>(name: &str, known: &[(&'static str, T)]) -> Result<T, TextFault> {
    let found = known.iter().find(|format| format.0.eq_ignore_ascii_case(name));
    found.map(|format| format.1).ok_or_else(|| TextFault::UnknownFormat {
        name: excerpt(name),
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
    nearest.map(excerpt)
}

/// Formats a [`suggestion`] for the end of an error message.
pub fn offer(nearest: &Option<String>) -> String {
    nearest.as_ref().map(|name| format!("; the nearest is {name:?}")).unwrap_or_default()
}
