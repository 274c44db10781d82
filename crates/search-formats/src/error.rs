//! Errors that give a cause and a position.

use std::fmt;

/// An error in the input. `Fault` is the type with which one reader or puzzle describes what is wrong.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Error<Fault> {
    /// What is wrong.
    pub fault: Fault,
    /// The position in the text, if the fault has one.
    pub place: Option<Place>,
}

/// A position in a text. Both numbers count from 1; columns count characters.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Place {
    /// The line.
    pub line: usize,
    /// The column.
    pub column: usize,
}

impl Place {
    /// Creates the position with this line and column.
    pub fn new(line: usize, column: usize) -> Self {
        Self { line, column }
    }
}

impl<Fault> Error<Fault> {
    /// Creates an error at this position.
    pub fn at(place: Place, fault: impl Into<Fault>) -> Self {
        Self { fault: fault.into(), place: Some(place) }
    }
}

impl<Fault> From<Fault> for Error<Fault> {
    fn from(fault: Fault) -> Self {
        Self { fault, place: None }
    }
}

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

/// Returns the start of a user's text, shortened so that it can be quoted in a message.
pub fn excerpt(text: &str) -> String {
    match text.char_indices().nth(40) {
        Some((end, _)) => format!("{}…", &text[..end]),
        None => text.to_owned(),
    }
}
