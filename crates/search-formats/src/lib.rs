//! Reads the files that search problems come in.

mod error;
pub mod map;
#[doc(hidden)]
#[allow(missing_docs, reason = "only this project's readers use these")]
pub mod text;
pub mod words;

pub use error::{Error, Place};
#[doc(hidden)]
pub use error::{ReaderFault, excerpt};
pub use text::{Column, Delimiter, Dialect, Encoding, TextFault};
