//! The lines of a batch file that count, each cut down to the columns that were asked for.

use std::path::Path;

use search_core::StopReason;
use search_formats::text::{Cells, Column, Delimiter, Dialect, Line, Lines, Splitter, TextFault};

use super::reading::stopped;
use super::{Bytes, Stream, fault, open};
use crate::error::Failure;

/// A header stands within this many lines.
const TITLE_LINES: usize = 10;
/// A line of this many bytes is allowed under any memory limit.
const SHORT_LINE: usize = 1 << 20;

/// The lines of a file, without comments, blank lines or a header. None may take over half of `memory`.
pub fn lines(
    path: &Path,
    dialect: &Dialect,
    memory: Option<usize>,
) -> Result<Stream<Line>, Failure> {
    let longest = memory.map_or(usize::MAX, |bytes| (bytes / 2).max(SHORT_LINE));
    let (lines, path) = (Lines::new(open(path)?, dialect).up_to(longest), path.to_owned());
    let mut rows = Rows { lines, dialect: dialect.clone(), splitter: None, columns: None };
    let explain = move |error: Error| match error.fault {
        TextFault::LineTooLong if longest < Lines::<Bytes>::LONGEST => {
            stopped(StopReason::MemoryLimit)
        }
        _ => fault(&path, error).into(),
    };
    Ok(Box::new(std::iter::from_fn(move || rows.next().map_err(&explain).transpose())))
}

type Error = search_formats::Error<TextFault>;

struct Rows {
    lines: Lines<Bytes>,
    dialect: Dialect,
    splitter: Option<(Delimiter, Splitter)>,
    /// The positions of the columns to keep, once the first row has shown them.
    columns: Option<Vec<usize>>,
}

impl Rows {
    fn next(&mut self) -> Result<Option<Line>, Error> {
        let mut missing = None;
        while let Some(mut line) = self.lines.next().transpose()? {
            line.text.truncate(without_comment(&line.text).trim_end().len());
            if line.is_blank() {
                continue;
            }
            let cells = self.split(&mut line)?;
            if self.columns.is_none() {
                match self.find_columns(cells.as_deref().unwrap_or_default()) {
                    Ok(columns) => (self.columns, missing) = (Some(columns), None),
                    // A title may stand above the table.
                    Err(fault) => missing = missing.or(Some(fault)),
                }
                if missing.is_some() && line.number > TITLE_LINES {
                    self.lines.close();
                }
                let has_headings = self.dialect.columns.iter().any(Column::is_heading);
                if missing.is_some() || has_headings || self.dialect.header == Some(true) {
                    continue;
                }
            }
            // Every puzzle reads values that are parted by semicolons.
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
        missing.map_or(Ok(None), |fault| Err(fault.into()))
    }

    /// The cells of `line`, if the file is known to be a table.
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

/// A comment is a whole line, follows a closing bracket, or has a space before it and begins with
/// a letter. Any other `#` may stand for a value, such as null, and is left for the parser.
fn without_comment(line: &str) -> &str {
    let Some((before, after)) = line.split_once('#') else { return line };
    let is_prose = before.ends_with(char::is_whitespace)
        && after.trim_start().starts_with(char::is_alphabetic);
    if before.trim().is_empty() || before.trim_end().ends_with(']') || is_prose {
        before
    } else {
        line
    }
}
