//! Readers for the file formats that search problems are stored in. This crate does no searching.

mod error;
pub mod graph;
pub mod map;
#[doc(hidden)]
#[allow(missing_docs, reason = "only this project's readers use these")]
pub mod text;
pub mod words;

pub use error::{Error, Place};
#[doc(hidden)]
pub use error::{ReaderFault, excerpt};
pub use text::{Column, Delimiter, Dialect, Encoding, TextFault};
