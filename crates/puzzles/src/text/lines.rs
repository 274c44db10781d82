//! The one way in for files: bytes become lines here, however they were saved.

use std::io::{self, BufRead, BufReader, Read};
use std::string::FromUtf8Error;

use encoding_rs_io::{DecodeReaderBytes, DecodeReaderBytesBuilder};
use unicode_normalization::UnicodeNormalization;

use crate::{Error, Place};

/// The longest line, which is room for a tree of millions of nodes.
const MAX_LINE_BYTES: usize = 256 << 20;

/// What can keep a file from being read as text.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
#[allow(missing_docs, reason = "each message says what its variant means")]
pub enum TextFault {
    #[error("{0}")]
    Unreadable(String),
    #[error("the line is longer than 256 MiB")]
    LineTooLong,
    #[error("this is not text in UTF-8, or in UTF-16 with a byte-order mark: save it as UTF-8")]
    NotText,
}

/// A line of a file, without its end.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Line {
    /// From 1.
    pub number: usize,
    /// Bytes that were not text are U+FFFD here.
    pub text: String,
}

/// The lines of UTF-8 or UTF-16, with or without a byte-order mark, ended by LF, CRLF or CR. They
/// stop after an error.
///
/// ```
/// let lines = puzzles::Lines::new(&b"\xEF\xBB\xBFone\r\ntwo\rthree"[..]);
/// assert!(lines.map(|line| line.unwrap().text).eq(["one", "two", "three"]));
/// ```
pub struct Lines<R> {
    reader: Option<BufReader<DecodeReaderBytes<R, Vec<u8>>>>,
    number: usize,
    follows_return: bool,
}

impl<R: Read> Lines<R> {
    /// The lines in `bytes`, which need no buffer of their own.
    pub fn new(bytes: R) -> Self {
        let decoded = DecodeReaderBytesBuilder::new().strip_bom(true).build(bytes);
        Self {
            reader: Some(BufReader::with_capacity(1 << 16, decoded)),
            number: 0,
            follows_return: false,
        }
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
            if bytes.len() + length > MAX_LINE_BYTES {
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
        self.number += 1;
        let number = self.number;
        let text = self.read().map_err(|fault| Error::at(Place { line: number, column: 1 }, fault));
        if !matches!(text, Ok(Some(_))) {
            self.reader = None;
        }
        Some(text.transpose()?.map(|text| Line { number, text }))
    }
}

impl<R> std::fmt::Debug for Lines<R> {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_struct("Lines").field("number", &self.number).finish_non_exhaustive()
    }
}

/// [`Lines`] with the errors of a puzzle.
pub(crate) fn lines<F: From<TextFault>>(
    bytes: impl Read,
) -> impl Iterator<Item = Result<Line, Error<F>>> {
    Lines::new(bytes)
        .map(|line| line.map_err(|Error { fault, place }| Error { fault: fault.into(), place }))
}

impl Line {
    /// Whether it holds nothing, as does an empty row of a spreadsheet.
    pub fn is_blank(&self) -> bool {
        self.text.chars().all(|letter| letter.is_whitespace() || ",;\"\u{1a}".contains(letter))
    }

    /// Drops a remark at the end: a `#` between spaces and before a word, after any quotes.
    pub(crate) fn drop_remark(&mut self) {
        let from = self.text.rfind('"').unwrap_or(0);
        let remark = self.text[from..]
            .split_once(" # ")
            .filter(|(_, words)| words.starts_with(char::is_alphabetic));
        if let Some((kept, _)) = remark.filter(|(kept, _)| !kept.trim().is_empty()) {
            self.text.truncate(from + kept.len());
        }
    }

    /// An error at the start of the line.
    pub(crate) fn error<F>(&self, fault: impl Into<F>) -> Error<F> {
        Error::at(Place { line: self.number, column: 1 }, fault)
    }

    /// An error at the last place where the line has `part`.
    pub(crate) fn error_at<F>(&self, part: &str, fault: impl Into<F>) -> Error<F> {
        let column = 1 + self.text[..self.text.rfind(part).unwrap_or(0)].chars().count();
        Error::at(Place { line: self.number, column }, fault)
    }

    /// Refuses a line whose names would be misread.
    pub(crate) fn require_text<F: From<TextFault>>(&self) -> Result<(), Error<F>> {
        if self.text.contains('\u{fffd}') {
            Err(self.error_at("\u{fffd}", TextFault::NotText))
        } else {
            Ok(())
        }
    }
}

/// A name without the space round it, and with its accents and spaces in one form.
pub(crate) fn tidy(name: &str) -> String {
    let name = name
        .trim_matches(|letter: char| letter.is_whitespace() || "\u{feff}\u{200b}".contains(letter));
    if name.is_ascii() {
        name.into()
    } else {
        name.nfc().map(|letter| if letter == '\u{a0}' { ' ' } else { letter }).collect()
    }
}

/// What is nearest to an unknown `name` among the first million of `known`.
pub(crate) fn suggestion<'a>(name: &str, known: impl Iterator<Item = &'a str>) -> Option<String> {
    let start = |name: &str| name.chars().take(40).collect::<String>().to_lowercase();
    let name = start(name);
    let nearest =
        known.take(1_000_000).min_by_key(|other| strsim::osa_distance(&name, &start(other)));
    nearest.map(crate::error::excerpt)
}

/// How a message shows a [`suggestion`].
pub(crate) fn offer(nearest: &Option<String>) -> String {
    nearest.as_ref().map(|name| format!("; the nearest is {name:?}")).unwrap_or_default()
}
