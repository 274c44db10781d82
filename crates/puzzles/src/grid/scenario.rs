//! The queries of a Moving AI scenario file.

use std::io::Read;

use compact_str::CompactString;

use super::{Cell, Error, Fault, Map};
use crate::text::{Line, Lines, Splitter, is_numeric};
use crate::{Delimiter, Dialect};

/// The bucket, the map's name, its width and height, the start, the goal and the length.
const FIELDS: usize = 9;

/// One query on a map.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Scenario {
    /// Where to start.
    pub start: Cell,
    /// Where to go.
    pub goal: Cell,
    /// The published length of the best route with eight moves, which is rounded.
    pub length: f64,
    /// Its line in the file, from 1.
    pub line: usize,
}

impl Map {
    /// Reads the scenarios for this map, one at a time. A bad row is an error, and the rest follow:
    /// one for a map of another size, or with an end on a wall.
    pub fn scenarios<R: Read>(
        &self,
        bytes: R,
    ) -> impl Iterator<Item = Result<Scenario, Error>> + use<R> {
        self.scenarios_as(bytes, &Dialect::default()).map(|row| row.map(|(scenario, _)| scenario))
    }

    /// [`scenarios`](Self::scenarios) in a dialect, each with the name of the map that it was made for.
    pub fn scenarios_as<R: Read>(
        &self,
        bytes: R,
        dialect: &Dialect,
    ) -> impl Iterator<Item = Result<(Scenario, String), Error>> + use<R> {
        let (map, mut lines, mut is_at_top) = (self.clone(), Lines::new(bytes, dialect), true);
        let mut splitter = Splitter::new(Delimiter::SPACE);
        std::iter::from_fn(move || {
            loop {
                let line = match lines.next_filled().transpose()? {
                    Ok(line) => line,
                    Err(error) => return Some(Err(error.into())),
                };
                let delimiter = lines.delimiter().unwrap_or_else(|| delimiter(&line));
                if splitter.delimiter != delimiter {
                    splitter = Splitter::new(delimiter);
                }
                let cells = splitter.split(&line.text).unwrap_or_default();
                // Before the rows come the version, and perhaps a title or the names of the columns.
                is_at_top &= line.number <= 10
                    && !cells.first().is_some_and(|first| is_numeric(first))
                    && cells.iter().filter(|cell| is_numeric(cell)).count() < FIELDS - 2;
                if !is_at_top && !line.text.starts_with('#') {
                    return Some(
                        map.scenario(&cells, &line).map_err(|error| line.error(error.fault)),
                    );
                }
            }
        })
    }

    fn scenario(&self, cells: &[CompactString], line: &Line) -> Result<(Scenario, String), Error> {
        // The map's name may have spaces, so the numbers are counted from the end.
        let [_, name @ .., width, height, x, y, goal_x, goal_y, length] = cells else {
            return Err(Fault::BadScenario.into());
        };
        let (Ok(width), Ok(height), Ok(length @ 0.0..f64::INFINITY), [_, ..]) =
            (width.parse(), height.parse(), length.replace(',', ".").parse(), name)
        else {
            return Err(Fault::BadScenario.into());
        };
        let (wanted, found) = ((width, height), (self.width(), self.height()));
        if wanted != found {
            return Err(Fault::OtherMap { wanted, found }.into());
        }
        let cell = |x, y| self.open(format!("{x},{y}").parse()?);
        let (start, goal) = (cell(x, y)?, cell(goal_x, goal_y)?);
        Ok((Scenario { start, goal, length, line: line.number }, name.join(" ")))
    }
}

fn delimiter(row: &Line) -> Delimiter {
    let parts_all =
        |delimiter: &Delimiter| row.text.matches(delimiter.mark()).count() >= FIELDS - 1;
    [Delimiter::SEMICOLON, Delimiter::COMMA].into_iter().find(parts_all).unwrap_or(Delimiter::SPACE)
}
