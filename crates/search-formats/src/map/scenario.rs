//! Reads the queries of a Moving AI scenario file.

use std::io::Read;

use super::cell::Cell;
use super::fault::{Error, Fault};
use crate::text::{Line, Lines, Splitter, is_numeric, is_whole};
use crate::{Delimiter, Dialect, excerpt};

/// A row has a bucket, the map's name, its width and height, the start, the goal and the length.
const COLUMNS: usize = 9;

/// The headings that the six columns from the width to the goal may have, in lower case and without punctuation.
const HEADINGS: [&[&str]; 6] = [
    &["width", "mapwidth", "w"],
    &["height", "mapheight", "h"],
    &["startx", "sx", "xstart", "x1", "fromx", "startcol"],
    &["starty", "sy", "ystart", "y1", "fromy", "startrow"],
    &["goalx", "gx", "xgoal", "x2", "tox", "endx", "goalcol"],
    &["goaly", "gy", "ygoal", "y2", "toy", "endy", "goalrow"],
];

/// The version, a title and a header must be within this many lines of the top.
const TOP_LINES: usize = 10;

/// One query on a map.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Scenario {
    /// The cell to start from.
    pub start: Cell,
    /// The cell to reach.
    pub goal: Cell,
    /// The published length of the shortest route with eight moves. It is rounded.
    pub length: f64,
    /// The line of the file, counted from 1.
    pub line: usize,
}

/// A scenario, and what its row says about the map that it was made for.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct ScenarioRow {
    /// The query.
    pub scenario: Scenario,
    /// The file name of the map.
    pub map_name: String,
    /// The width and the height of the map.
    pub map_size: (usize, usize),
}

/// Reads a scenario file one row at a time. A bad row gives an error, and reading then continues with the next row.
pub fn scenarios<R: Read>(
    bytes: R,
    dialect: &Dialect,
) -> impl Iterator<Item = Result<ScenarioRow, Error>> + use<R> {
    let mut lines = Lines::new(bytes, dialect);
    let mut splitter = Splitter::new(Delimiter::SPACE);
    let (mut is_at_top, trusts_header) = (true, dialect.header == Some(true));
    std::iter::from_fn(move || {
        loop {
            let line = match lines.next_filled().transpose()? {
                Ok(line) => line,
                Err(error) => return Some(Err(error.into())),
            };
            if line.text.trim_start().starts_with('#') {
                continue;
            }
            let delimiter = lines.delimiter().unwrap_or_else(|| delimiter_of(&line));
            if splitter.delimiter != delimiter {
                splitter = Splitter::new(delimiter);
            }
            let cells = splitter.split(&line.text).unwrap_or_default();
            let cells = Vec::from_iter(cells.iter().map(|cell| cell.as_str()));
            let numbers = cells.iter().filter(|cell| is_numeric(cell)).count();
            is_at_top &= line.number <= TOP_LINES
                && !cells.first().is_some_and(|first| is_whole(first))
                && numbers <= COLUMNS / 2;
            if !is_at_top {
                let row = parse_row(&cells, delimiter, line.number);
                return Some(row.map_err(|error| line.error(error.fault)));
            }
            if !trusts_header && let Some(heading) = misplaced_heading(&cells) {
                // Every row below this header could be misread.
                lines.close();
                return Some(Err(line.error_at(heading, Fault::UnknownHeading(excerpt(heading)))));
            }
        }
    })
}

/// Returns the delimiter that splits `row` into enough values.
fn delimiter_of(row: &Line) -> Delimiter {
    let is_enough = |delimiter: &Delimiter| {
        row.text.trim().split(delimiter.mark()).filter(|cell| !cell.is_empty()).count() >= COLUMNS
    };
    let candidates = [Delimiter::TAB, Delimiter::SEMICOLON, Delimiter::COMMA];
    candidates.into_iter().find(is_enough).unwrap_or(Delimiter::SPACE)
}

/// If `cells` is a header, this returns the first heading that does not name the expected column.
fn misplaced_heading<'a>(cells: &[&'a str]) -> Option<&'a str> {
    let is_one_of = |cell: &str, names: &[&str]| {
        let name = cell.to_lowercase().replace(|mark: char| !mark.is_alphanumeric(), "");
        names.contains(&name.trim_end_matches("coordinate"))
    };
    let is_header = cells.len() >= COLUMNS
        && cells.iter().any(|cell| HEADINGS.iter().any(|names| is_one_of(cell, names)));
    let mut columns = cells.iter().skip(2).zip(HEADINGS).filter(|_| is_header);
    columns.find(|(cell, names)| !is_one_of(cell, names)).map(|(&cell, _)| cell)
}

fn parse_row(cells: &[&str], delimiter: Delimiter, line: usize) -> Result<ScenarioRow, Error> {
    // The map's name may contain spaces, so the numbers are counted from the end.
    let [_bucket, name @ .., width, height, x, y, goal_x, goal_y, length] = cells else {
        return Err(Fault::BadScenario.into());
    };
    // A name that ends in a number would mean that the row has an extra column.
    let is_name = match name {
        [] => false,
        [_] => true,
        [.., last] => delimiter == Delimiter::SPACE && !is_whole(last),
    };
    let (true, Ok(width), Ok(height), Ok(length @ 0.0..f64::INFINITY)) =
        (is_name, width.parse(), height.parse(), length.replace(',', ".").parse())
    else {
        return Err(Fault::BadScenario.into());
    };
    let start = format!("{x},{y}").parse()?;
    let goal = format!("{goal_x},{goal_y}").parse()?;
    let scenario = Scenario { start, goal, length, line };
    Ok(ScenarioRow { scenario, map_name: name.join(" "), map_size: (width, height) })
}
