//! Splits lines into the cells of a table, following the rules of CSV.

use compact_str::CompactString;
use csv_core::{ReadFieldResult, Reader, ReaderBuilder};

use super::dialect::Delimiter;
use super::fault::TextFault;
use super::lines::Line;
use super::values::tidy;
use crate::error::Error;

/// The largest number of lines in one row. A longer row is reported as an unclosed quotation mark.
const MAX_LINES: usize = 200;

/// The values of a row, without their quotes and surrounding spaces. Empty values at the end are removed.
pub type Cells = Vec<CompactString>;

/// Splits rows into cells.
#[derive(Debug)]
pub struct Splitter {
    pub delimiter: Delimiter,
    reader: Reader,
    input: Vec<u8>,
    output: Vec<u8>,
}

impl Splitter {
    /// Creates a splitter for rows with this delimiter.
    pub fn new(delimiter: Delimiter) -> Self {
        let reader = ReaderBuilder::new().delimiter(delimiter.0).build();
        Self { delimiter, reader, input: Vec::new(), output: Vec::new() }
    }

    /// Splits the row that starts on `line`. If a quoted value continues on the next lines, they are taken from `more`
    /// and appended to `line`.
    ///
    /// # Errors
    /// A quotation mark is left open, or `more` fails.
    pub fn row(
        &mut self,
        line: &mut Line,
        more: &mut impl Iterator<Item = Result<Line, Error<TextFault>>>,
    ) -> Result<Cells, Error<TextFault>> {
        if let Some(cells) = self.split(&line.text) {
            return Ok(cells);
        }
        let unclosed = line.error_at("\"", TextFault::UnclosedQuote);
        for next in more.take(MAX_LINES) {
            let next = next?.text;
            line.text.extend(["\n", &next]);
            if next.contains('"')
                && let Some(cells) = self.split(&line.text)
            {
                return Ok(cells);
            }
        }
        Err(unclosed)
    }

    /// Splits the rows of `sample`, skipping any row that has an unclosed quotation mark.
    pub fn rows<'a>(&mut self, sample: impl Iterator<Item = &'a Line>) -> Vec<(Line, Cells)> {
        let (sample, mut rows, mut next) = (Vec::from_iter(sample), Vec::new(), 0);
        while let Some(&first) = sample.get(next) {
            let mut line = first.clone();
            let mut more = sample[next + 1..].iter().map(|&line| Ok(line.clone()));
            if let Ok(cells) = self.row(&mut line, &mut more) {
                next += line.text.matches('\n').count();
                rows.push((line, cells));
            }
            next += 1;
        }
        rows
    }

    /// Returns the cells of `row`, or `None` if it has an unclosed quotation mark.
    pub fn split(&mut self, row: &str) -> Option<Cells> {
        let Self { delimiter, reader, input, output } = self;
        let by_spaces = *delimiter == Delimiter::SPACE;
        input.clear();
        input.extend(row.bytes().map(|byte| if by_spaces && byte == b'\t' { b' ' } else { byte }));
        input.push(b'\n');
        output.resize(input.len(), 0);
        let (mut rest, mut cells) = (&input[..], Cells::new());
        loop {
            // People put a space before a quote, which CSV would take as part of the value.
            rest = &rest[rest.iter().take_while(|&&byte| byte == b' ').count()..];
            let (ReadFieldResult::Field { record_end }, read, written) =
                reader.read_field(rest, output)
            else {
                reader.reset();
                return rest.iter().all(u8::is_ascii_whitespace).then_some(cells);
            };
            let value = String::from_utf8_lossy(&output[..written]);
            // Two stray quotation marks must not join the rows between them into one value.
            if value.contains('\n') && !rest[..read - 1].trim_ascii_end().ends_with(b"\"") {
                reader.reset();
                return None;
            }
            cells.push(tidy(&value));
            rest = &rest[read..];
            if record_end {
                cells.truncate(
                    cells.iter().rposition(|cell| !cell.is_empty()).map_or(0, |at| at + 1),
                );
                return Some(cells);
            }
        }
    }
}

impl Delimiter {
    /// Returns the usual delimiters that occur in `lines`.
    pub fn among(lines: &[Line]) -> impl Iterator<Item = Self> {
        Self::USUAL
            .into_iter()
            .filter(|delimiter| lines.iter().any(|line| line.text.contains(delimiter.mark())))
    }
}
