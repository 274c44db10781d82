//! Readers for the file formats that search problems are stored in. This crate does no searching.

mod error;
pub mod graph;
pub mod map;
#[doc(hidden)]
#[allow(missing_docs, reason = "only this project's readers use these")]
pub mod text;
pub mod words;

#[doc(hidden)]
pub use error::excerpt;
pub use error::{Error, Place};
#[doc(hidden)]
pub use text::ReaderFault;
pub use text::{Column, Delimiter, Dialect, Encoding, TextFault};
