//! Reads word lists, and the word ladder problems that LeetCode prints.
//!
//! ```
//! use search_formats::words;
//!
//! let mut list = Vec::new();
//! let mut add = |word: &str| Ok(list.push(word.to_owned()));
//! words::read("word,count\ncold,12\nwarm,7".as_bytes(), None, &Default::default(), &mut add)?;
//! assert_eq!(list, ["cold", "warm"]);
//! # Ok::<(), words::Error>(())
//! ```

mod entry;
mod fault;
mod graph_base;
mod hunspell;
mod leetcode;
mod list;
mod literal;
mod reader;
mod table;
mod tokens;

use std::io::Read;
use std::str::FromStr;

pub use fault::{Error, Fault, MAX_LETTERS, MAX_WORDS};
pub use leetcode::Ladder;
use reader::Reader;
pub use reader::{ListInfo, UnclearEntry};
use table::Table;

use crate::{Dialect, TextFault, text};

/// The format of a file of words. It is parsed from its name, such as `hunspell`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Format {
    /// `list`: any number of words on each line, with or without quotes and brackets.
    List,
    /// `table`: a table in which one column holds the words.
    Table,
    /// `hunspell`: a `.dic` file, whose words have flags after a slash.
    Hunspell,
    /// `sgb`: the `words.dat` file of Knuth's Stanford GraphBase, whose words are followed by a mark and counts.
    GraphBase,
    /// `leetcode`: the examples or the test cases of LeetCode's problem 127.
    LeetCode,
}

impl FromStr for Format {
    type Err = TextFault;

    fn from_str(name: &str) -> Result<Self, TextFault> {
        let known = [
            ("list", Self::List),
            ("table", Self::Table),
            ("hunspell", Self::Hunspell),
            ("sgb", Self::GraphBase),
            ("leetcode", Self::LeetCode),
        ];
        text::format(name, &known)
    }
}

/// What a file turned out to hold.
#[derive(Clone, Debug)]
pub enum Contents {
    /// A list of words. The words themselves were passed to the callback of [`read`].
    List(ListInfo),
    /// One or more problems, each with its own list. The callback was not called.
    Ladders(Vec<Ladder>),
}

/// Reads a file of words, and passes each word of a list to `add`. If `format` is `None`, it is recognised from the
/// first lines.
///
/// # Errors
/// Returns an error if the file is not text, if it is malformed or ambiguous, or if `add` fails.
pub fn read(
    mut bytes: impl Read,
    format: Option<Format>,
    dialect: &Dialect,
    add: &mut dyn FnMut(&str) -> Result<(), Fault>,
) -> Result<Contents, Error> {
    read_any(Reader::new(&mut bytes, dialect, format.is_some(), add), format)
}

fn read_any(mut reader: Reader<'_>, format: Option<Format>) -> Result<Contents, Error> {
    let sample = reader.sample()?;
    let has_columns = !reader.dialect.columns.is_empty();
    let format = match format {
        None if has_columns => Some(Format::Table),
        None if leetcode::has_signature(&sample) => Some(Format::LeetCode),
        None if hunspell::has_signature(&sample) => Some(Format::Hunspell),
        None if graph_base::has_signature(&sample) => Some(Format::GraphBase),
        format => format,
    };
    let description = match format {
        Some(Format::LeetCode) => return leetcode::read(&mut reader).map(Contents::Ladders),
        Some(Format::Hunspell) => hunspell::read(&mut reader)?,
        Some(Format::GraphBase) => graph_base::read(&mut reader)?,
        None | Some(Format::List) if literal::has_signature(&sample) => literal::read(&mut reader)?,
        Some(Format::List) => list::read(&mut reader, &sample)?,
        Some(Format::Table) | None => {
            match Table::find(&sample, &reader.dialect, format.is_some())? {
                Some(table) => table.read(&mut reader)?,
                None if format.is_some() => return Err(Fault::AmbiguousTable.into()),
                None => list::read(&mut reader, &sample)?,
            }
        }
    };
    Ok(Contents::List(ListInfo { description, ..reader.info }))
}
