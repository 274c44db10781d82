//! What a puzzle says when it cannot read an instance, or make its tables.

use std::fmt::{self, Display};

use search_core::StopReason;

use crate::failure::Failure;

/// Why there is no instance. `?` makes one from any error, and `.into()` from a message.
///
/// The command adds the place: the argument, or the file and the line.
#[derive(Debug)]
pub struct Error(pub(crate) Kind);

#[derive(Debug)]
pub(crate) enum Kind {
    Text(search_formats::Error<String>),
    Stopped(StopReason),
    Other(Failure),
}

impl Error {
    /// A fault in a flag or a file, and not in the instance's own text.
    pub fn about(place: impl Display, cause: impl Display) -> Self {
        Failure::input(place, cause).into()
    }

    /// A fault at a line and a column of the instance's text. Both count from 1.
    pub fn at(line: usize, column: usize, cause: impl Display) -> Self {
        Self(Kind::Text(search_formats::Error::at(
            search_formats::Place::new(line, column),
            cause.to_string(),
        )))
    }

    /// An error of a bundled reader, with its line and column.
    pub fn placed(error: search_formats::Error<impl Display>) -> Self {
        let mut placed = search_formats::Error::from(error.fault.to_string());
        placed.place = error.place;
        Self(Kind::Text(placed))
    }
}

impl<E: Into<Box<dyn std::error::Error>>> From<E> for Error {
    fn from(error: E) -> Self {
        Self(match error.into().downcast().map_err(|other| other.downcast()) {
            Ok(failure) => Kind::Other(*failure),
            Err(Ok(reason)) => Kind::Stopped(*reason),
            Err(Err(other)) => Kind::Text(other.to_string().into()),
        })
    }
}

impl From<Error> for Failure {
    fn from(Error(kind): Error) -> Self {
        match kind {
            Kind::Text(error) => Self::BadInput(error.to_string()),
            Kind::Stopped(reason) => Self::Stopped(reason.to_string()),
            Kind::Other(failure) => failure,
        }
    }
}

impl Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match &self.0 {
            Kind::Text(error) => error.fmt(f),
            Kind::Stopped(reason) => reason.fmt(f),
            Kind::Other(failure) => failure.fmt(f),
        }
    }
}
