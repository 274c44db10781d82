//! Errors that name a cause and a place.

use std::fmt;

/// Bad input: what is wrong, as one of a puzzle's own faults, and where.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Error<Fault> {
    /// What is wrong.
    pub fault: Fault,
    /// Where in the text, if the fault is in one place.
    pub place: Option<Place>,
}

/// A position in a text. Both numbers count from 1; columns count characters.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Place {
    /// The line.
    pub line: usize,
    /// The column.
    pub column: usize,
}

impl Place {
    /// The place at this line and column.
    pub fn new(line: usize, column: usize) -> Self {
        Self { line, column }
    }
}

/// A fault in the punctuation of a list, whatever the puzzle.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum SyntaxFault {
    /// A bracket has no partner.
    #[error("this bracket has no partner")]
    UnmatchedBracket,
    /// Brackets are nested more than two deep.
    #[error("brackets are nested too deeply")]
    NestedTooDeeply,
    /// Nothing stands before a comma or a semicolon.
    #[error("a value is missing before this mark")]
    MissingValue,
}

impl<Fault> Error<Fault> {
    /// A fault at this place.
    pub fn at(place: Place, fault: impl Into<Fault>) -> Self {
        Self { fault: fault.into(), place: Some(place) }
    }
}

impl<Fault> From<Fault> for Error<Fault> {
    fn from(fault: Fault) -> Self {
        Self { fault, place: None }
    }
}

/// Lets `?` turn a fault in the text into one of a reader's own.
macro_rules! from_text_errors {
    ($($fault:ty),*) => {$(
        impl From<Error<crate::TextFault>> for Error<$fault> {
            fn from(Error { fault, place }: Error<crate::TextFault>) -> Self {
                Self { fault: fault.into(), place }
            }
        }
    )*};
}
from_text_errors!(
    crate::graph::Fault,
    crate::grid::Fault,
    crate::sokoban::Fault,
    crate::words::Fault
);

impl<Fault: fmt::Display> fmt::Display for Error<Fault> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.place {
            Some(Place { line: 1, column }) => write!(f, "column {column}: ")?,
            Some(Place { line, column }) => write!(f, "line {line}, column {column}: ")?,
            None => {}
        }
        self.fault.fmt(f)
    }
}

impl<Fault: std::error::Error> std::error::Error for Error<Fault> {}

/// The start of a user's text, short enough to quote in a message.
pub(crate) fn excerpt(text: &str) -> String {
    match text.char_indices().nth(40) {
        Some((end, _)) => format!("{}…", &text[..end]),
        None => text.to_owned(),
    }
}
