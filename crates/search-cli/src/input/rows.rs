//! The lines of a batch file that count, each cut down to the columns that were asked for.

use std::path::Path;

use puzzles::{Cells, Delimiter, Dialect, Line, Lines, Splitter, TextFault};
use search_core::StopReason;

use super::reading::stopped;
use super::{Bytes, Stream, failure, open};
use crate::failure::Failure;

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
    let lines = Lines::new(open(path)?, dialect).up_to(longest);
    let (mut rows, path) =
        (Rows { lines, dialect: dialect.clone(), table: None, missing: None }, path.to_owned());
    let explain = move |error: puzzles::Error<TextFault>| match error.fault {
        TextFault::LineTooLong if longest < Lines::<Bytes>::LONGEST => {
            stopped(StopReason::MemoryLimit)
        }
        _ => failure(&path, error),
    };
    Ok(Box::new(std::iter::from_fn(move || rows.next().map_err(&explain).transpose())))
}

struct Rows {
    lines: Lines<Bytes>,
    dialect: Dialect,
    /// Once the first row has been seen, if the file is a table: how to split it, and which columns to keep.
    table: Option<(Splitter, Vec<usize>)>,
    /// The column that the rows so far have lacked.
    missing: Option<TextFault>,
}

impl Rows {
    fn next(&mut self) -> Result<Option<Line>, puzzles::Error<TextFault>> {
        while let Some(mut line) = self.lines.next().transpose()? {
            line.text.truncate(without_comment(&line.text).trim_end().len());
            let is_table = self.lines.delimiter().is_some() || !self.dialect.columns.is_empty();
            if line.is_blank() || !is_table && self.dialect.header.take() == Some(true) {
                continue;
            } else if !is_table || self.cut(&mut line)? {
                return Ok(Some(line));
            } else if self.missing.is_some() && line.number > TITLE_LINES {
                self.lines.close();
            }
        }
        self.missing.take().map_or(Ok(None), |fault| Err(fault.into()))
    }

    /// Leaves in `line` the chosen cells, parted by semicolons, and returns whether it is not the header.
    fn cut(&mut self, line: &mut Line) -> Result<bool, puzzles::Error<TextFault>> {
        let Self { lines, dialect, table, .. } = self;
        let is_first = table.is_none();
        let delimiter = || lines.delimiter().unwrap_or_else(|| Delimiter::first_in(&line.text));
        let (splitter, columns) =
            table.get_or_insert_with(|| (Splitter::new(delimiter()), Vec::new()));
        let cells: Cells = splitter.row(line, lines)?;
        if is_first {
            match dialect.columns.iter().map(|column| column.find(&cells)).collect() {
                Ok(found) => *columns = found,
                Err(fault) => {
                    // A title may stand above the header.
                    (*table, self.missing) = (None, self.missing.take().or(Some(fault)));
                    return Ok(false);
                }
            }
            self.missing = None;
        }
        let chosen = columns.iter().map(|&column| cells.get(column).map_or("", |cell| cell));
        line.text =
            if columns.is_empty() { cells.join(";") } else { Vec::from_iter(chosen).join(";") };
        let has_header = dialect.header == Some(true)
            || dialect.columns.iter().any(|column| column.is_heading());
        Ok(!(is_first && has_header))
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
