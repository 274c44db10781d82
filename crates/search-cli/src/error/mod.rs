//! The error types. A puzzle's own code returns an [`Error`], and the command converts it to a [`Failure`].

pub(crate) mod advice;
mod failure;

use std::fmt::{self, Display};

pub use failure::Failure;
pub(crate) use failure::{Exit, Location};
use search_core::StopReason;
use search_formats::Place;

/// The reason why a puzzle cannot read an instance or build its tables.
///
/// `?` converts any error to this type, and `.into()` converts a message. The command adds the location to the message:
/// the argument, or the file and the line.
#[derive(Debug)]
pub struct Error(pub(crate) Kind);

#[derive(Debug)]
pub(crate) enum Kind {
    /// An error in the text of an instance. The command has yet to add where that text came from.
    Text(search_formats::Error<String>),
    Stopped(StopReason),
    /// An error whose message is complete.
    Other(Failure),
}

impl Error {
    /// Builds an error that blames a flag or a file instead of the instance's text, as in
    /// `Error::about("--size", "must be even")`.
    pub fn about(place: impl Display, cause: impl Display) -> Self {
        Failure::input(place, cause).into()
    }

    /// Builds an error at a line and a column of the instance's text. Both are counted from 1.
    pub fn at(line: usize, column: usize, cause: impl Display) -> Self {
        Self(Kind::Text(search_formats::Error::at(Place::new(line, column), cause.to_string())))
    }

    /// Converts an error from a `search-formats` reader, and keeps its line and column.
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
            Kind::Text(error) => Self::BadInput(error.to_string()).at(error.place.into()),
            Kind::Stopped(reason) => Self::stopped(&reason, None),
            Kind::Other(failure) => failure,
        }
    }
}

impl From<Option<Place>> for Location {
    fn from(place: Option<Place>) -> Self {
        let (line, column) = place.map(|place| (place.line, place.column)).unzip();
        Self { line, column, ..Self::default() }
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
