//! Removes the punctuation of a table from the lines of a maze.

use super::fault::{Error, Fault};
use super::marks::Marks;
use crate::text::{Line, Splitter, is_numeric};
use crate::{Delimiter, excerpt};

/// Returns the rows with one character for each cell, and whether they came from a table. The rows of a table have no
/// spaces that are mere layout.
pub(super) fn read(
    mut lines: Vec<Line>,
    delimiter: Option<Delimiter>,
    given: &Marks,
) -> Result<(Vec<Line>, bool), Error> {
    let is_punctuation = |mark: char| given.meaning(mark).is_none();
    let is_padding = |mark: char| "\t\u{1a},;".contains(mark) && is_punctuation(mark);
    let separates_cells = |delimiter: &Delimiter| {
        let mark = delimiter.mark();
        let has_mark = |line: &Line| line.text.trim().trim_end_matches(is_padding).contains(mark);
        mark != ' ' && is_punctuation(mark) && lines.iter().any(has_mark)
    };
    let candidates = [Delimiter::TAB, Delimiter::SEMICOLON, Delimiter::COMMA];
    let mut delimiter = delimiter.into_iter().chain(candidates).find(separates_cells);
    if delimiter.is_none() && is_punctuation(' ') && has_long_numbers(&lines) {
        delimiter = Some(Delimiter::SPACE);
    }

    let Some(delimiter) = delimiter else {
        // A spreadsheet with one column may put quotes around a row, and empty cells after it.
        for line in &mut lines {
            let text = line.text.trim_end_matches(is_padding);
            let quoted = text.trim().strip_prefix('"').and_then(|text| text.strip_suffix('"'));
            line.text = quoted.filter(|_| is_punctuation('"')).unwrap_or(text).into();
        }
        return Ok((lines, false));
    };

    let mut splitter = Splitter::new(delimiter);
    let allows_empty_cells = !is_punctuation(' ');
    for line in &mut lines {
        let mut cells = splitter.row(line, &mut std::iter::empty())?;
        if allows_empty_cells && line.text.contains(delimiter.mark()) {
            // The splitter leaves out the empty cells at the end of a row.
            cells.resize(line.text.matches(delimiter.mark()).count() + 1, "".into());
        }
        let marks = cells.iter().map(|cell| match cell.as_str() {
            "" if allows_empty_cells => Ok(' '),
            "" => Err(line.error(Fault::EmptyCell)),
            cell => mark(cell).map_err(|fault| line.error_at(cell, fault)),
        });
        line.text = marks.collect::<Result<_, _>>()?;
    }
    Ok((lines, true))
}

/// Returns whether the lines are a table of numbers separated by spaces, of which some are longer than one digit.
/// NumPy's `savetxt` writes such tables.
fn has_long_numbers(lines: &[Line]) -> bool {
    let is_number = |word: &str| is_numeric(word) && word.parse::<f64>().is_ok();
    let mut filled = lines.iter().filter(|line| !line.is_blank());
    filled.clone().all(|line| line.words().nth(1).is_some() && line.words().all(is_number))
        && filled.any(|line| line.words().any(|word| word.len() > 1))
}

/// Returns the character that a cell holds. Programs also write the digit 1 as `1.0` or `1.0e+00`.
pub(super) fn mark(cell: &str) -> Result<char, Fault> {
    let digit = || {
        let value: f64 = cell.parse().ok().filter(|_| cell.contains(['.', 'e', 'E']))?;
        ('0'..='9').find(|&digit| f64::from(digit as u8 - b'0') == value)
    };
    cell.parse().ok().or_else(digit).ok_or_else(|| Fault::NotAMark(excerpt(cell)))
}
