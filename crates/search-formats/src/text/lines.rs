//! Decodes bytes into numbered lines.

use std::collections::VecDeque;
use std::io::{self, BufRead, BufReader, Read};
use std::string::FromUtf8Error;

use encoding_rs_io::{DecodeReaderBytes, DecodeReaderBytesBuilder};

use super::dialect::{Delimiter, Dialect};
use super::fault::TextFault;
use crate::error::{Error, Place};

/// The limits on the sample from which a reader works out the layout of a file.
const SAMPLE_ROWS: usize = 50;
const SAMPLE_BYTES: usize = 4 << 20;

/// A line of a file, without its line ending.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Line {
    /// The line number, counting from 1.
    pub number: usize,
    /// The text. Bytes that could not be decoded are replaced by U+FFFD.
    pub text: String,
}

/// An iterator over the lines of a file, which may end with LF, CRLF or CR. It stops after an error.
///
/// A spreadsheet can name its delimiter in a first line such as `sep=;`. That line is skipped.
///
/// ```
/// let lines = search_formats::text::Lines::new(&b"\xEF\xBB\xBFone\r\ntwo\rthree"[..], &Default::default());
/// assert!(lines.map(|line| line.unwrap().text).eq(["one", "two", "three"]));
/// ```
pub struct Lines<R> {
    reader: Option<BufReader<DecodeReaderBytes<R, Vec<u8>>>>,
    sampled: VecDeque<Line>,
    number: usize,
    longest: usize,
    follows_return: bool,
    is_at_top: bool,
    delimiter: Option<Delimiter>,
}

impl<R: Read> Lines<R> {
    /// The largest length of a line, in bytes. This is enough for a tree with millions of nodes.
    pub const LONGEST: usize = 256 << 20;

    /// Creates an iterator over the lines in `bytes`. It does its own buffering.
    pub fn new(bytes: R, dialect: &Dialect) -> Self {
        let decoded = DecodeReaderBytesBuilder::new()
            .encoding(dialect.encoding.map(|encoding| encoding.0))
            .bom_override(true)
            .strip_bom(true)
            .build(bytes);
        Self {
            reader: Some(BufReader::with_capacity(1 << 16, decoded)),
            sampled: VecDeque::new(),
            number: 0,
            longest: Self::LONGEST,
            follows_return: false,
            is_at_top: true,
            delimiter: dialect.delimiter,
        }
    }

    /// Lowers the limit on the length of a line to `bytes`.
    #[must_use]
    pub fn up_to(self, bytes: usize) -> Self {
        Self { longest: bytes.min(Self::LONGEST), ..self }
    }

    /// Stops reading from the file.
    pub fn close(&mut self) {
        self.reader = None;
    }

    /// Returns the dialect's delimiter, or else the one in a `sep=` line. The latter is known once a line has been read.
    pub fn delimiter(&self) -> Option<Delimiter> {
        self.delimiter
    }

    /// Returns the first non-blank lines without consuming them. Comments are included, but do not count as rows.
    pub fn sample(
        &mut self,
        is_comment: impl Fn(&Line) -> bool,
    ) -> Result<Vec<Line>, Error<TextFault>> {
        let (mut rows, mut bytes) = (0, 0);
        while rows < SAMPLE_ROWS
            && (bytes < SAMPLE_BYTES || self.sampled.len() < 4)
            && let Some(line) = self.advance().transpose()?
        {
            rows += usize::from(!line.is_blank() && !is_comment(&line));
            bytes += size_of::<Line>() + line.text.len();
            self.sampled.push_back(line);
        }
        Ok(self.sampled.iter().filter(|line| !line.is_blank()).cloned().collect())
    }

    /// Returns the next line that is not blank.
    pub fn next_filled(&mut self) -> Result<Option<Line>, Error<TextFault>> {
        self.find(|line| !line.as_ref().is_ok_and(Line::is_blank)).transpose()
    }

    fn advance(&mut self) -> Option<Result<Line, Error<TextFault>>> {
        self.number += 1;
        let number = self.number;
        let text = self.read().map_err(|fault| Error::at(Place { line: number, column: 1 }, fault));
        if !matches!(text, Ok(Some(_))) {
            self.close();
        }
        let line = text.transpose()?.map(|text| Line { number, text });
        if self.is_at_top
            && let Ok(line) = &line
            && !line.is_blank()
        {
            self.is_at_top = false;
            if let Some(named) = line.named_delimiter() {
                self.delimiter.get_or_insert(named);
                return self.advance();
            }
        }
        Some(line)
    }

    fn read(&mut self) -> Result<Option<String>, TextFault> {
        let Some(reader) = &mut self.reader else { return Ok(None) };
        let mut bytes = Vec::new();
        loop {
            let buffer = match reader.fill_buf() {
                Err(error) if error.kind() == io::ErrorKind::Interrupted => continue,
                buffer => buffer.map_err(|error| TextFault::Unreadable(error.to_string()))?,
            };
            if std::mem::take(&mut self.follows_return) && buffer.first() == Some(&b'\n') {
                reader.consume(1);
                continue;
            }
            let end = memchr::memchr3(b'\n', b'\r', 0, buffer);
            let (length, mark) = (end.unwrap_or(buffer.len()), end.map(|end| buffer[end]));
            if bytes.len() + length > self.longest {
                return Err(TextFault::LineTooLong);
            }
            bytes.extend(&buffer[..length]);
            reader.consume(length + usize::from(mark.is_some()));
            self.follows_return = mark == Some(b'\r');
            match mark {
                Some(0) => return Err(TextFault::NotText),
                None if length > 0 => {}
                None if bytes.is_empty() => return Ok(None),
                _ => {
                    let lossy =
                        |error: FromUtf8Error| String::from_utf8_lossy(error.as_bytes()).into();
                    return Ok(Some(String::from_utf8(bytes).unwrap_or_else(lossy)));
                }
            }
        }
    }
}

impl<R: Read> Iterator for Lines<R> {
    type Item = Result<Line, Error<TextFault>>;

    fn next(&mut self) -> Option<Self::Item> {
        self.sampled.pop_front().map(Ok).or_else(|| self.advance())
    }
}

impl<R> std::fmt::Debug for Lines<R> {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_struct("Lines").field("number", &self.number).finish_non_exhaustive()
    }
}

impl Line {
    /// Returns whether the line is empty, or has only the delimiters and quotes of an empty spreadsheet row.
    pub fn is_blank(&self) -> bool {
        self.text
            .chars()
            .all(|letter| letter.is_whitespace() || matches!(letter, ',' | ';' | '"' | '\u{1a}'))
    }

    /// Checks that the whole line was decoded, so that the names in it are correct.
    ///
    /// # Errors
    /// Some of its bytes are not valid in the file's encoding.
    pub fn require_text(&self) -> Result<(), Error<TextFault>> {
        if self.text.contains('\u{fffd}') {
            Err(self.error_at("\u{fffd}", TextFault::NotText))
        } else {
            Ok(())
        }
    }

    /// Splits the line into words, for a format that has only words and numbers. The delimiters and quotes that a
    /// spreadsheet adds count as spaces.
    pub fn words(&self) -> impl Iterator<Item = &str> {
        let is_gap = |mark: char| mark.is_whitespace() || mark == ';' || mark == '"';
        let text = self.text.trim_matches(|mark| is_gap(mark) || mark == ',');
        // If the line has any other separator, a comma is a decimal comma.
        let by_commas = !text.contains([' ', '\t', ';']);
        text.split(move |mark| is_gap(mark) || by_commas && mark == ',')
            .filter(|word| !word.is_empty())
    }

    /// Returns the text before a trailing comment. Such a comment starts with a `#` between spaces, after any quotes.
    pub fn before_remark(&self) -> Option<&str> {
        memchr::memchr(b'#', self.text.as_bytes())?;
        let from = self.text.rfind('"').unwrap_or(0);
        let mut marks =
            self.text[from..].match_indices("# ").map(|(at, _)| &self.text[..from + at]);
        marks.find(|kept| kept.ends_with([' ', '\t'])).filter(|kept| !kept.trim().is_empty())
    }

    fn named_delimiter(&self) -> Option<Delimiter> {
        let (key, rest) = self.text.trim_start_matches([' ', '"']).split_at_checked(4)?;
        let (mark, padding) = rest.split_at_checked(1)?;
        let is_padding = |other: char| other.is_whitespace() || ",;\"".contains(other);
        let is_named = key.eq_ignore_ascii_case("sep=") && padding.chars().all(is_padding);
        mark.parse().ok().filter(|_| is_named)
    }

    /// Creates an error that points at the start of the line.
    pub fn error<F>(&self, fault: F) -> Error<F> {
        Error::at(Place { line: self.number, column: 1 }, fault)
    }

    /// Creates an error that points at the last occurrence of `part` in the line.
    pub fn error_at<F>(&self, part: &str, fault: F) -> Error<F> {
        let before = &self.text[..self.text.rfind(part).unwrap_or(0)];
        // A quoted value can join several lines into one.
        let line = self.number + before.matches('\n').count();
        let column = 1 + before.chars().rev().take_while(|&mark| mark != '\n').count();
        Error::at(Place { line, column }, fault)
    }
}
