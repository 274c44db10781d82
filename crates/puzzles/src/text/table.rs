//! Splits a row of a table into its values.

use csv_core::{ReadFieldResult, Reader, ReaderBuilder};

use crate::text::tidy;

pub(crate) struct Splitter {
    pub separator: u8,
    reader: Reader,
    buffer: Vec<u8>,
}

impl Splitter {
    /// A space stands for any run of spaces and tabs.
    pub fn new(separator: u8) -> Self {
        Self {
            separator,
            reader: ReaderBuilder::new().delimiter(separator).build(),
            buffer: Vec::new(),
        }
    }

    /// The values, without quotes or the space round them, and without empty ones at the end.
    /// `None` if a quote is left open.
    pub fn split(&mut self, row: &str) -> Option<Vec<String>> {
        let by_spaces = self.separator == b' ';
        let row = if by_spaces { row.replace('\t', " ") + "\n" } else { format!("{row}\n") };
        let (mut rest, mut values) = (row.as_bytes(), Vec::new());
        self.buffer.resize(rest.len(), 0);
        loop {
            // People put a space before a quote, which CSV would take as part of the value.
            rest = &rest[rest.iter().take_while(|&&byte| byte == b' ').count()..];
            let (ReadFieldResult::Field { record_end }, read, written) =
                self.reader.read_field(rest, &mut self.buffer)
            else {
                self.reader.reset();
                return rest.iter().all(u8::is_ascii_whitespace).then_some(values);
            };
            values.push(tidy(&String::from_utf8_lossy(&self.buffer[..written])));
            rest = &rest[read..];
            if record_end {
                values.truncate(
                    values.iter().rposition(|value| !value.is_empty()).map_or(0, |last| last + 1),
                );
                return Some(values);
            }
        }
    }
}
