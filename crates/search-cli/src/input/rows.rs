//! Reads the lines of a batch file. It drops comments, blank lines and a header, and keeps only the chosen columns.

use std::path::Path;

use search_core::StopReason;
use search_formats::text::{Cells, Column, Delimiter, Dialect, Line, Lines, Splitter, TextFault};

use super::file::{Bytes, Stream, fault, open};
use super::layout::Layout;
use super::reading::stopped;
use crate::error::Failure;

/// A header must be within this many lines of the top.
const TITLE_LINES: usize = 10;
/// A line of this many bytes is allowed under any memory limit.
const SHORT_LINE: usize = 1 << 20;

/// Returns the lines of the file at `path`, without comments, blank lines or a header.
pub fn lines(
    path: &Path,
    dialect: &Dialect,
    memory: Option<usize>,
) -> Result<Stream<Line>, Failure> {
    Ok(rows(open(path)?, path, dialect, Layout::Plain, longest_line(memory)))
}

/// Returns the length in bytes of the longest line that is allowed. A line may take up to half of the memory limit.
pub(super) fn longest_line(memory: Option<usize>) -> usize {
    memory.map_or(usize::MAX, |bytes| (bytes / 2).max(SHORT_LINE)).min(Lines::<Bytes>::LONGEST)
}

/// Like [`lines`], for bytes that are already open. `path` names them in messages.
pub(super) fn rows(
    bytes: Bytes,
    path: &Path,
    dialect: &Dialect,
    layout: Layout,
    longest: usize,
) -> Stream<Line> {
    let (lines, path) = (Lines::new(bytes, dialect).up_to(longest), path.to_owned());
    let mut rows = Rows { lines, dialect: dialect.clone(), layout, splitter: None, columns: None };
    let explain = move |error: Error| match error.fault {
        TextFault::LineTooLong if longest < Lines::<Bytes>::LONGEST => {
            stopped(StopReason::MemoryLimit)
        }
        _ => fault(&path, error).into(),
    };
    Box::new(std::iter::from_fn(move || rows.next().map_err(&explain).transpose()))
}

type Error = search_formats::Error<TextFault>;

struct Rows {
    lines: Lines<Bytes>,
    dialect: Dialect,
    layout: Layout,
    splitter: Option<(Delimiter, Splitter)>,
    /// The positions of the columns to keep, which are known once the first row has been read.
    columns: Option<Vec<usize>>,
}

impl Rows {
    fn next(&mut self) -> Result<Option<Line>, Error> {
        let mut unknown_column = None;
        while let Some(mut line) = self.lines.next().transpose()? {
            line.text.truncate(self.layout.without_comment(&line.text).trim_end().len());
            if line.is_blank() {
                continue;
            }
            let cells = self.split(&mut line)?;
            if self.columns.is_none() {
                match self.find_columns(cells.as_deref().unwrap_or_default()) {
                    Ok(columns) => (self.columns, unknown_column) = (Some(columns), None),
                    // This line may be a title above the table, so try the next line.
                    Err(fault) => unknown_column = unknown_column.or(Some(fault)),
                }
                if unknown_column.is_some() && line.number > TITLE_LINES {
                    self.lines.close();
                }
                let has_headings = self.dialect.columns.iter().any(Column::is_heading);
                if unknown_column.is_some() || has_headings || self.dialect.header == Some(true) {
                    continue;
                }
            }
            // Every puzzle reads values that are separated by semicolons.
            match (cells, self.columns.as_deref()) {
                (Some(cells), Some(columns @ [_, ..])) => {
                    let chosen = columns.iter().map(|&at| cells.get(at).map_or("", |cell| cell));
                    line.text = Vec::from_iter(chosen).join(";");
                }
                (Some(cells), _) => line.text = cells.join(";"),
                (None, _) => {}
            }
            return Ok(Some(line));
        }
        unknown_column.map_or(Ok(None), |fault| Err(fault.into()))
    }

    /// Splits `line` into cells, if the file is known to be a table.
    fn split(&mut self, line: &mut Line) -> Result<Option<Cells>, Error> {
        let own = || (!self.dialect.columns.is_empty()).then(|| Delimiter::first_in(&line.text));
        let Some(delimiter) = self.lines.delimiter().or_else(own) else { return Ok(None) };
        self.splitter.take_if(|(last, _)| *last != delimiter);
        let (_, splitter) =
            self.splitter.get_or_insert_with(|| (delimiter, Splitter::new(delimiter)));
        splitter.row(line, &mut self.lines).map(Some)
    }

    fn find_columns(&self, first_row: &[impl AsRef<str>]) -> Result<Vec<usize>, TextFault> {
        self.dialect.columns.iter().map(|column| column.find(first_row, first_row.len())).collect()
    }
}
