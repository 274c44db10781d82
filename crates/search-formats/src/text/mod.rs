//! Decodes a file into lines, and splits lines into the cells of a table. Every reader uses this module.

mod dialect;
mod fault;
mod lines;
mod names;
mod table;
mod values;

pub use dialect::{Column, Delimiter, Dialect, Encoding};
pub use fault::{ReaderFault, TextFault};
pub use lines::{Line, Lines};
pub use names::Names;
pub use table::{Cells, Splitter};
pub use values::{counted, format, is_numeric, is_whole, offer, suggestion, tidy};
