//! The errors that can occur in any text file.

use crate::error::Error;

/// The reason why a file could not be read as text or as a table.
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
    #[error("{0:?} is not a delimiter: give tab, space, or one character such as ;")]
    UnknownDelimiter(String),
    #[error("{name:?} is not a format: choose from {}", known.join(", "))]
    UnknownFormat { name: String, known: Vec<&'static str> },
    #[error("{0:?} is not a column: give its heading, or its number counting from 1")]
    NotAColumn(String),
    #[error("--columns names {0}, but there is no such column")]
    UnknownColumn(String),
    #[error("a quotation mark is not closed")]
    UnclosedQuote,
}

/// The fault type of a reader that reads text. `?` converts an error in the text into the reader's own error.
pub trait ReaderFault: From<TextFault> {}

impl<Fault: ReaderFault> From<Error<TextFault>> for Error<Fault> {
    fn from(Error { fault, place }: Error<TextFault>) -> Self {
        Self { fault: fault.into(), place }
    }
}
