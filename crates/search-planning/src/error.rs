//! The reasons why a task cannot be read.

use search_core::StopReason;

/// A position in one of the texts of a task.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Place {
    /// The index of the text, in the list that was given to [`Task::read`](crate::Task::read).
    pub text: usize,
    /// The line, counted from 1.
    pub line: u32,
    /// The column, counted in characters from 1.
    pub column: u32,
}

/// The reason why a task cannot be read.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// A text has a mistake, or uses a feature that is not supported.
    #[error("line {}, column {}: {cause}", place.line, place.column)]
    Text {
        /// Where the cause is.
        place: Place,
        /// What is wrong.
        cause: String,
    },
    /// A limit was reached.
    #[error("{0}")]
    Stopped(#[from] StopReason),
}

impl Place {
    pub(crate) fn error(self, cause: impl Into<String>) -> Error {
        Error::Text { place: self, cause: cause.into() }
    }

    pub(crate) fn unsupported(self, feature: &str) -> Error {
        self.error(format!("{feature} are not supported"))
    }
}
