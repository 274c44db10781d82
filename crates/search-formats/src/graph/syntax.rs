//! Small pieces of syntax that several graph readers share.

use std::io::Read;

use super::fault::{Error, Fault};
use crate::Place;
use crate::text::{Line, Lines, is_whole};

/// The lines of a file. The reader is a trait object so that each format's code is compiled only once.
pub(super) type Source<'a> = Lines<&'a mut dyn Read>;

/// The part of a file that an edge came from. The exact position is computed only for an error.
pub(super) trait Locate {
    /// Returns an error that points at `part`, or at the start of the edge if `part` is `None`.
    fn locate(&self, part: Option<&str>, fault: Fault) -> Error;
}

impl Locate for Line {
    fn locate(&self, part: Option<&str>, fault: Fault) -> Error {
        match part {
            Some(part) => self.error_at(part, fault),
            None => self.error(fault),
        }
    }
}

/// A byte offset into the text of a whole file.
#[derive(Clone, Copy)]
pub(super) struct Offset<'a>(pub &'a str, pub usize);

impl Offset<'_> {
    pub fn error(self, fault: impl Into<Fault>) -> Error {
        let Self(text, offset) = self;
        let before = &text[..text.floor_char_boundary(offset)];
        let line = 1 + before.matches('\n').count();
        let column = 1 + before.chars().rev().take_while(|&letter| letter != '\n').count();
        Error::at(Place { line, column }, fault)
    }
}

impl Locate for Offset<'_> {
    fn locate(&self, _: Option<&str>, fault: Fault) -> Error {
        self.error(fault)
    }
}

/// Reads the whole file, for a format that is not organised in lines.
pub(super) fn whole_text(lines: Source<'_>) -> Result<String, Error> {
    let mut text = String::new();
    for line in lines {
        text.push_str(&line?.text);
        text.push('\n');
    }
    Ok(text)
}

/// Returns whether a line starts like a comment. It may still be an edge whose first name starts with `#`.
pub(super) fn is_comment(line: &Line) -> bool {
    let text = line.text.trim_start();
    text.starts_with(['#', '%']) || text.starts_with("// ") || text == "//"
}

/// Returns the first `N` words of a line, padded with empty strings.
pub(super) fn words<const N: usize>(line: &Line) -> [&str; N] {
    let mut words = line.words();
    [(); N].map(|()| words.next().unwrap_or_default())
}

/// Parses the number of nodes or edges that a header declares. `malformed` is the fault if it is not a number.
pub(super) fn declared_count(
    text: &str,
    limit: usize,
    line: &Line,
    malformed: Fault,
) -> Result<usize, Error> {
    match text.parse() {
        Ok(count) if count <= limit => Ok(count),
        _ if is_whole(text) => Err(line.error_at(text, Fault::TooLarge)),
        _ => Err(line.error_at(text, malformed)),
    }
}

/// Returns whether a cell is a number, with any decimal or thousands separators.
pub(super) fn is_number(cell: &str) -> bool {
    crate::text::is_numeric(cell)
        && cell.replace([',', '.', ' '], "").replace('−', "-").parse::<f64>().is_ok()
}

/// Returns whether `word` is in `list`, ignoring letter case.
pub(super) fn is_one_of(word: &str, list: &[&str]) -> bool {
    list.iter().any(|known| word.eq_ignore_ascii_case(known))
}
