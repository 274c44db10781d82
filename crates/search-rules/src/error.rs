//! What is wrong with a text.

use std::fmt;

/// A fault in a puzzle's text or in a state. It displays with its line.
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

    /// Whether the fault is a token that [`Rules::with_loose_variables`](crate::Rules::with_loose_variables) would
    /// read as a variable.
    pub fn is_stray_token(&self) -> bool {
        self.is_stray_token
    }

    /// The line, from 1, unless it is about a state or the whole text.
    pub fn line(&self) -> Option<usize> {
        self.line
    }

    /// What is wrong, and in which rule.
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

/// `count` with its noun.
pub(crate) fn counted(count: usize, noun: &str) -> String {
    format!("{count} {noun}{}", if count == 1 { "" } else { "s" })
}

/// A user's word in quotes, cut short if it is long.
pub(crate) fn quoted(word: &str) -> String {
    match word.char_indices().nth(40) {
        Some((end, _)) => format!("{:?}…", &word[..end]),
        None => format!("{word:?}"),
    }
}

/// Rising positions as people count them, such as `1-4, 7`.
pub(crate) fn ranges(positions: &[usize]) -> String {
    let runs = positions.chunk_by(|a, b| a + 1 == *b).map(|run| match run {
        [first, .., last] => format!("{}-{}", first + 1, last + 1),
        _ => (run[0] + 1).to_string(),
    });
    Vec::from_iter(runs).join(", ")
}
