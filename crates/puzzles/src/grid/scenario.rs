//! The queries of a Moving AI scenario file.

use std::io::Read;

use super::{Cell, Error, Fault, Map};
use crate::text::{self, Line};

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
        // Before the rows come the version, and perhaps a title or the names of the columns.
        let is_preamble = |line: &Line| {
            line.number <= 10
                && !line
                    .text
                    .trim_start_matches([' ', '\t', '"'])
                    .starts_with(|first: char| first.is_ascii_digit())
                && line
                    .text
                    .split(|mark: char| !mark.is_ascii_digit())
                    .filter(|digits| !digits.is_empty())
                    .count()
                    < 7
        };
        let map = self.clone();
        text::lines(bytes)
            .skip_while(move |line| {
                line.as_ref().is_ok_and(|line| line.is_blank() || is_preamble(line))
            })
            .filter(|line| {
                !line.as_ref().is_ok_and(|line| line.is_blank() || line.text.starts_with('#'))
            })
            .map(move |line| {
                let line = line?;
                map.scenario(&line).map_err(|error| line.error(error.fault))
            })
    }

    fn scenario(&self, Line { text: row, number }: &Line) -> Result<Scenario, Error> {
        // Commas part the fields only where nothing else does; elsewhere one is a decimal mark.
        let by_commas = row.matches(',').count() >= 8;
        let fields = row.split(|mark: char| {
            mark.is_whitespace() || ";\"".contains(mark) || by_commas && mark == ','
        });
        // The map's name may have spaces, so the numbers are counted from the end.
        let fields: Vec<_> = fields.filter(|field| !field.is_empty()).take(100).collect();
        let [_, _, .., width, height, x, y, goal_x, goal_y, length] = fields[..] else {
            return Err(Fault::BadScenario.into());
        };
        let (Ok(width), Ok(height), Ok(length)) =
            (width.parse(), height.parse(), length.replace(',', ".").parse::<f64>())
        else {
            return Err(Fault::BadScenario.into());
        };
        let (wanted, found) = ((width, height), (self.width(), self.height()));
        if wanted != found {
            return Err(Fault::OtherMap { wanted, found }.into());
        } else if !(0.0..f64::INFINITY).contains(&length) {
            return Err(Fault::BadScenario.into());
        }
        let cell = |x, y| self.open(format!("{x},{y}").parse()?);
        Ok(Scenario { start: cell(x, y)?, goal: cell(goal_x, goal_y)?, length, line: *number })
    }
}
