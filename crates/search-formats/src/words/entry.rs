//! Classifies the pieces of text that a list or a table contains.

use unicode_normalization::char::is_combining_mark;

use crate::text::is_numeric;

/// The headings of a column of words.
const WORD_HEADINGS: [&str; 5] = ["word", "words", "lemma", "term", "spelling"];

/// Returns the position in `cells` of a heading such as `word`.
pub(super) fn word_heading(cells: &[impl AsRef<str>]) -> Option<usize> {
    let position = |known| cells.iter().position(|cell| cell.as_ref().eq_ignore_ascii_case(known));
    WORD_HEADINGS.into_iter().find_map(position)
}

/// Returns whether `text` could be a word. Numbers and bullets cannot.
pub(super) fn is_text(text: &str) -> bool {
    let is_number = is_numeric(text) && text.parse::<f64>().is_ok();
    text.contains(char::is_alphabetic) && !is_number
}

/// Returns whether `cell` is how a program writes a missing number.
pub(super) fn is_missing_value(cell: &str) -> bool {
    matches!(cell, "NA" | "N/A" | "n/a" | "#N/A" | "NaN" | "NULL")
}

/// Returns the runs of letters in `entry`. An apostrophe or a hyphen between two letters is part of a run.
pub(super) fn letter_runs(entry: &str) -> impl Iterator<Item = &str> {
    let is_joiner = |mark: char| matches!(mark, '\'' | '’' | '-' | '\u{200c}' | '\u{200d}');
    let is_letter =
        |mark: char| mark.is_alphabetic() || !mark.is_ascii() && is_combining_mark(mark);
    let runs = entry.split(move |mark| !is_letter(mark) && !is_joiner(mark));
    runs.map(move |run| run.trim_matches(is_joiner)).filter(|run| !run.is_empty())
}
