//! Knows a file of words by its first lines, and gives it to the reader for that format.

use std::io::Read;
use std::str::FromStr;

use super::ladder::Origin;
use super::table::Table;
use super::vocabulary::Vocabulary;
use super::{Error, Fault, Words, hunspell, list};
use crate::text::{self, Line, Lines};
use crate::{Dialect, TextFault};

/// A way to write words down. It reads from its name, such as `hunspell`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Format {
    /// `list`: any number of words a line, with or without quotes and brackets.
    List,
    /// `table`: one column holds the words.
    Table,
    /// `hunspell`: a `.dic` file, whose words have flags after a slash.
    Hunspell,
}

impl FromStr for Format {
    type Err = TextFault;

    fn from_str(name: &str) -> Result<Self, TextFault> {
        let known = [("list", Self::List), ("table", Self::Table), ("hunspell", Self::Hunspell)];
        text::format(name, &known)
    }
}

impl Words {
    /// Reads words in any [`Format`]. Lines that begin with `#` or `*` are comments.
    ///
    /// # Errors
    /// It is not text, it is ambiguous, there are no words or too many, or one is too long.
    pub fn read(bytes: impl Read) -> Result<Self, Error> {
        Self::read_as(bytes, None, &Dialect::default())
    }

    /// [`read`](Self::read), with the answers to what a file leaves open.
    ///
    /// # Errors
    /// As for [`read`](Self::read).
    pub fn read_as(
        mut bytes: impl Read,
        format: Option<Format>,
        dialect: &Dialect,
    ) -> Result<Self, Error> {
        read(Source { lines: Lines::new(&mut bytes, dialect), dialect: dialect.clone() }, format)
    }
}

/// The lines of a file, and what is known of it.
pub(super) struct Source<'a> {
    pub lines: Lines<&'a mut dyn Read>,
    pub dialect: Dialect,
}

impl Source<'_> {
    /// The next line that is neither blank nor a comment.
    pub fn next(&mut self) -> Result<Option<Line>, Error> {
        loop {
            match self.lines.next_filled()? {
                Some(line) if is_comment(&line, &self.dialect) => {}
                line => return Ok(line.map(|line| without_remark(line, &self.dialect))),
            }
        }
    }
}

fn is_comment(line: &Line, dialect: &Dialect) -> bool {
    dialect.comments != Some(false) && line.text.trim_start().starts_with(['#', '*'])
}

/// No word has a `#` between spaces in it.
fn without_remark(mut line: Line, dialect: &Dialect) -> Line {
    let kept = line.before_remark().filter(|_| dialect.comments != Some(false));
    line.text.truncate(kept.map_or(line.text.len(), str::len));
    line
}

fn read(mut source: Source<'_>, format: Option<Format>) -> Result<Words, Error> {
    let sample = source.lines.sample(|line| is_comment(line, &source.dialect))?;
    source.dialect.delimiter = source.lines.delimiter();
    let dialect = &source.dialect;
    let sample = sample.into_iter().filter(|line| !is_comment(line, dialect));
    let sample = Vec::from_iter(sample.map(|line| without_remark(line, dialect)));

    let is_hunspell = match format {
        None => dialect.columns.is_empty() && hunspell::fits(&sample)?,
        Some(format) => format == Format::Hunspell,
    };
    let table = match format {
        None if !is_hunspell => Table::find(&sample, dialect, false)?,
        Some(Format::Table) => {
            Some(Table::find(&sample, dialect, true)?.ok_or(Fault::AmbiguousTable)?)
        }
        _ => None,
    };
    let mut words = Vocabulary::default();
    let origin: Origin = match table {
        Some(table) => table.read(source, &mut words)?,
        None if is_hunspell => hunspell::read(source, &mut words)?,
        None => list::read(source, &sample, format.is_some(), &mut words)?,
    };
    Words::of(words, origin)
}
