//! Reads instances from the arguments, from a file with one on each line, or from a file that holds just one.

// A file given to `--file` passes through these modules in order:
//
// file     Opens it.
// rows     Drops comments and blank lines, and selects columns.
// records  Drops the text around LeetCode's examples, and joins the lines of each instance.
// batch    Decides whether the file is one drawn instance or many instances, and parses them.
// feed     Runs all of this on a thread of its own.

mod batch;
mod dialect;
mod feed;
mod file;
mod layout;
mod reading;
mod records;
mod rows;
mod values;

pub use batch::each_line;
pub(crate) use batch::{Batch, Parser};
pub use dialect::{Comments, Encoding, Table, Text};
pub(crate) use feed::Feed;
pub(crate) use file::Stream;
pub use file::{Bytes, fault, lacks, name, note, open, whole};
pub use layout::Layout;
pub use reading::Reading;
pub(crate) use rows::lines;
pub use values::{array, values};
