//! The crate's error type, and helpers for writing messages.

use std::fmt;

/// An error in a puzzle's text or in a state. Its `Display` output includes the line number.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Error {
    line: Option<usize>,
    cause: String,
    is_stray_token: bool,
}

impl Error {
    pub(crate) fn new(cause: impl Into<String>) -> Self {
        Self { line: None, cause: cause.into(), is_stray_token: false }
    }

    pub(crate) fn at(line: usize, cause: impl Into<String>) -> Self {
        Self { line: Some(line), cause: cause.into(), is_stray_token: false }
    }

    pub(crate) fn stray(line: usize, cause: String) -> Self {
        Self { is_stray_token: true, ..Self::at(line, cause) }
    }

    /// Returns whether the error is about a token that looks like a typing mistake.
    /// [`Rules::with_loose_variables`](crate::Rules::with_loose_variables) reads that token as a variable.
    pub fn is_stray_token(&self) -> bool {
        self.is_stray_token
    }

    /// Returns the line number, counting from 1, or `None` if the error is not about a line of the text.
    pub fn line(&self) -> Option<usize> {
        self.line
    }

    /// Returns the message without the line number.
    pub fn cause(&self) -> &str {
        &self.cause
    }
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.line.iter().try_for_each(|line| write!(f, "line {line}: "))?;
        f.write_str(&self.cause)
    }
}

impl std::error::Error for Error {}

/// Returns `count` followed by `noun` in the singular or the plural, such as `2 rules`.
pub(crate) fn counted(count: usize, noun: &str) -> String {
    format!("{count} {noun}{}", if count == 1 { "" } else { "s" })
}

/// Returns a word from the user's input in quotes. A long word is truncated.
pub(crate) fn quoted(word: &str) -> String {
    match word.char_indices().nth(40) {
        Some((end, _)) => format!("{:?}…", &word[..end]),
        None => format!("{word:?}"),
    }
}

/// Formats sorted positions as ranges that count from 1, such as `1-4, 7`.
pub(crate) fn ranges(positions: &[usize]) -> String {
    let runs = positions.chunk_by(|a, b| a + 1 == *b).map(|run| match run {
        [first, .., last] => format!("{}-{}", first + 1, last + 1),
        _ => (run[0] + 1).to_string(),
    });
    Vec::from_iter(runs).join(", ")
}
