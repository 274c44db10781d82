//! Reads a list of words.

use std::io::Read;

use super::ladder::Draft;
use super::{Error, Words};
use crate::text::{self, Line};

const HEADINGS: [&str; 14] = [
    "word",
    "",
    "id",
    "index",
    "rank",
    "count",
    "freq",
    "frequency",
    "score",
    "length",
    "meaning",
    "definition",
    "note",
    "notes",
];

impl Words {
    /// Reads a word a line, or words parted by commas, semicolons, tabs or spaces, with or without
    /// quotes and brackets. Lines that begin with `#` or `*` are comments.
    ///
    /// Numbers after a word are left out, as a count is. In a table with a column called `word` beside such as `count`,
    /// the other columns are. Where most lines have no space, one that has is a single entry, so
    /// that a title adds no words.
    ///
    /// # Errors
    /// It is not text, there are no words or too many, or one is too long.
    pub fn read(bytes: impl Read) -> Result<Self, Error> {
        let is_skipped =
            |line: &Line| line.is_blank() || line.text.trim_start().starts_with(['#', '*']);
        let mut lines = text::lines(bytes).filter(|line| !line.as_ref().is_ok_and(is_skipped));
        let head = lines.by_ref().take(50).collect::<Result<Vec<Line>, Error>>()?;
        let spaced = head.iter().filter(|line| cells(line).any(|cell| cell.contains(' '))).count();
        let is_row = |line: &&Line| cells(line).filter(|cell| !cell.is_empty()).count() > 1;
        let column =
            head.iter().take(10).find(is_row).filter(|_| head.len() > 2).and_then(|line| {
                let column = cells(line).position(|cell| cell.eq_ignore_ascii_case("word"))?;
                // Beside anything but other headings, `word` is one of the words.
                let is_heading =
                    |cell: &str| HEADINGS.iter().any(|heading| cell.eq_ignore_ascii_case(heading));
                cells(line).all(is_heading).then_some((line.number, column))
            });
        let by_spaces = 2 * spaced > head.len() && column.is_none();

        let mut draft = Draft::default();
        for line in head.into_iter().map(Ok).chain(lines) {
            let mut line = line?;
            line.drop_remark();
            line.require_text()?;
            let mut words: Vec<&str> = match column {
                Some((header, column)) => {
                    cells(&line).nth(column).filter(|_| line.number > header).into_iter().collect()
                }
                None => cells(&line)
                    .flat_map(|cell| {
                        let is_counted =
                            cell.split_once(' ').is_some_and(|(_, rest)| is_number(&rest.trim()));
                        cell.split(move |mark| (by_spaces || is_counted) && mark == ' ')
                    })
                    .collect(),
            };
            if !words.iter().all(is_number) {
                words.retain(|word| !is_number(word));
            }
            for word in words {
                draft.add(unquoted(word)).map_err(|fault| line.error_at(word, fault))?;
            }
        }
        draft.finish()
    }
}

fn cells(line: &Line) -> impl Iterator<Item = &str> {
    let list = line.text.split_once('=').filter(|(_, list)| list.trim_start().starts_with('['));
    list.map_or(&*line.text, |(_, list)| list).split([',', ';', '\t', '|']).map(unquoted)
}

/// An apostrophe is part of a word, unless there is one at each end.
fn unquoted(cell: &str) -> &str {
    let cell = cell.trim_matches(|mark: char| mark.is_whitespace() || "[](){}\"“”".contains(mark));
    cell.strip_prefix(['\'', '‘']).and_then(|cell| cell.strip_suffix(['\'', '’'])).unwrap_or(cell)
}

fn is_number(word: &&str) -> bool {
    word.bytes().all(|byte| byte.is_ascii_digit() || byte == b'.')
}
