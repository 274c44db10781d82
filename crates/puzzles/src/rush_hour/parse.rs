//! Reads a board: 36 cells, row by row.

use std::str::FromStr;

use super::rules::Car;
use super::{Error, Fault, RushHour, SIDE};
use crate::Place;

/// A run of cells with nothing between them.
type Run = Vec<(char, Place)>;

/// The row of the exit in the boxed game, from 0.
const EXIT_ROW: usize = 2;

impl FromStr for RushHour {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        Self::parse(text, None)
    }
}

impl RushHour {
    /// Reads the cells in one run, in six rows, or each by itself. Numbers on either side are left
    /// out, since published lists give a board's moves and cluster size so.
    ///
    /// Unless `red` names it, the red car is `A`, as in Fogleman's database, or an `X` on the third row,
    /// as on the cards of the boxed game.
    ///
    /// # Errors
    /// The text is not a board, or does not show which car is red.
    pub fn parse(text: &str, red: Option<char>) -> Result<Self, Error> {
        let mut runs = runs(text)?;
        let is_number = |run: &Run| run.iter().all(|cell| cell.0.is_ascii_digit());
        if runs.iter().any(|run| run.len() > SIDE && !is_number(run)) {
            runs.retain(|run| !is_number(run));
        }
        let cells = runs.concat();
        if let Some(&(mark, place)) =
            cells.iter().find(|cell| !cell.0.is_ascii_alphabetic() && cell.0 != '.')
        {
            return Err(Error::at(place, Fault::UnknownMark(mark)));
        } else if let Some(row) = runs.iter().find(|row| runs.len() == SIDE && row.len() != SIDE) {
            return Err(Error::at(row[0].1, Fault::Ragged(row.len())));
        } else if cells.len() != SIDE * SIDE {
            return Err(Fault::WrongCount(cells.len()).into());
        }
        let filled =
            |name| (0..cells.len()).filter(|&cell| cells[cell].0 == name).collect::<Vec<_>>();
        let mut cars = Vec::new();
        for name in ('A'..='Z').chain('a'..='z').filter(|&name| !"ox".contains(name)) {
            let filled = filled(name);
            let Some(&first) = filled.first() else { continue };
            let broken = || Error::at(cells[first].1, Fault::BrokenCar(name));
            cars.push(Car::filling(name, &filled).ok_or_else(broken)?);
        }
        let row_of = |name| match filled(name)[..] {
            [first, second, ..] if second == first + 1 => Some(first / SIDE),
            _ => None,
        };
        let red = red.map_or_else(|| red_car(row_of, !filled('A').is_empty()), Ok)?;
        let at = cars.iter().position(|(car, _)| car.name == red).ok_or(Fault::NoRedCar)?;
        if row_of(red).is_none() {
            return Err(Error::at(cells[filled(red)[0]].1, Fault::UprightRedCar));
        }
        cars[..=at].rotate_right(1);
        Ok(Self::new(&cars, filled('x').iter().map(|cell| 1 << cell).sum()))
    }
}

/// The red car, by the row along which each car lies.
fn red_car(row_of: impl Fn(char) -> Option<usize>, has_a: bool) -> Result<char, Fault> {
    let [a, x, r] = ['A', 'X', 'R'].map(|name| row_of(name).map(|row| row == EXIT_ROW));
    match (a, x, r) {
        (Some(true), Some(true), _) | (Some(false), Some(false), _) => {
            Err(Fault::AmbiguousRedCar('A', 'X'))
        }
        (_, Some(true), _) => Ok('X'),
        (_, Some(false), _) if !has_a => Ok('X'),
        // Some write R for red.
        (Some(false), _, Some(true)) => Err(Fault::AmbiguousRedCar('A', 'R')),
        _ => Ok('A'),
    }
}

fn runs(text: &str) -> Result<Vec<Run>, Error> {
    /// Far more than a board and its numbers, so that no text is too long to refuse at once.
    const MOST: usize = 1000;
    let body = text.split_once('=').map_or(0, |(name, _)| name.len() + 1);
    let (mut runs, mut place, mut count) = (vec![Run::new()], Place { line: 1, column: 0 }, 0);
    for (offset, mark) in text.char_indices() {
        place = if mark == '\n' {
            Place { line: place.line + 1, column: 0 }
        } else {
            Place { column: place.column + 1, ..place }
        };
        let is_gap =
            offset < body || mark.is_whitespace() || ",;/|[](){}\"'“”‘’\u{feff}".contains(mark);
        match runs.last_mut() {
            _ if count == MOST => return Err(Fault::WrongCount(text.chars().count()).into()),
            Some(run) if !is_gap => {
                run.push((mark, place));
                count += 1;
            }
            Some(run) if run.is_empty() => {}
            _ => runs.push(Run::new()),
        }
    }
    runs.retain(|run| !run.is_empty());
    Ok(runs)
}
