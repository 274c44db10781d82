//! Reads a board: 36 cells, row by row.

use std::str::FromStr;

use search_formats::Place;

use super::rules::{Car, RushHour, SIDE};
use crate::notation;

/// A [`Fault`], with its position in the text if it has one.
pub type Error = search_formats::Error<Fault>;

/// The ways in which a board can be invalid.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
#[allow(missing_docs, reason = "each message says what its variant means")]
pub enum Fault {
    #[error(
        "{0:?} is not a cell: use o or . for an empty cell, x for a wall, and letters for cars"
    )]
    UnknownMark(char),
    #[error(
        "a list of cars with coordinates is not read, and neither are numbered cars: draw the board as six rows of six cells, with a letter for each car"
    )]
    Numbers,
    #[error("a board has 36 cells, but this has {0}")]
    WrongCount(usize),
    #[error("a row has 6 cells, but this has {0}")]
    Ragged(usize),
    #[error("car {0} must fill two or more cells in one straight line")]
    BrokenCar(char),
    #[error("there is no red car: call it A or X, or give its letter with --red")]
    NoRedCar,
    #[error(
        "the red car must lie along a row; if this is not the red car, give its letter with --red"
    )]
    UprightRedCar,
    #[error("the red car could be {0} or {1}: give its letter with --red")]
    AmbiguousRedCar(char, char),
    #[error(
        "{0} seems to mark the exit, but the exit must be at the right end of the red car's row: turn the board, or give the red car's letter with --red"
    )]
    MisplacedExit(char),
    #[error(
        "the numbers above the board must be its size, 6 6, and then optionally its number of cars"
    )]
    WrongHeader,
}

/// The row of the exit in the physical game, counted from 0.
const EXIT_ROW: usize = 2;

/// The characters that mark the exit, if they appear only once.
const EXIT_MARKS: [char; 2] = ['K', '>'];

/// A character of the text that is not punctuation.
#[derive(Clone, Copy)]
struct Cell {
    mark: char,
    place: Place,
    /// Cells with no punctuation between them are in the same word.
    word: usize,
    /// Cells with no line break, slash or closing bracket between them are in the same row.
    row: usize,
}

impl FromStr for RushHour {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        Self::parse(text, None)
    }
}

impl RushHour {
    /// Reads a board that is written as one word of 36 cells, as six rows, or as 36 separate cells.
    ///
    /// Numbers before and after a 36-cell word are ignored, because published lists give a board's solution length and
    /// cluster size there. Rows may have the board's size and its number of cars above them. A `K` or `>` after the
    /// red car's row marks the exit.
    ///
    /// If `red` is `None`, the red car is `A`, as in Fogleman's database, or an `X` on the third row, as on the cards of
    /// the physical game.
    ///
    /// # Errors
    /// Returns an error if the text is not a board, or if it does not show which car is red.
    pub fn parse(text: &str, red: Option<char>) -> Result<Self, Error> {
        let (header, mut cells) = remove_numbers(read_cells(text)?);
        let exit = remove_exit(&mut cells);
        check_marks(&cells)?;
        check_shape(&cells)?;

        let covered_by =
            |name| Vec::from_iter((0..cells.len()).filter(|&at| cells[at].mark == name));
        let is_car = |&name: &char| name != 'o' && (name != 'x' || red == Some('x'));
        let mut cars = Vec::new();
        for name in ('A'..='Z').chain('a'..='z').filter(is_car) {
            let covered = covered_by(name);
            let Some(&first) = covered.first() else { continue };
            let broken = || Error::at(cells[first].place, Fault::BrokenCar(name));
            cars.push(Car::covering(name, &covered).ok_or_else(broken)?);
        }
        check_header(&header, cars.len())?;

        let row_of = |name| match covered_by(name)[..] {
            [first, second, ..] if second == first + 1 => Some(first / SIDE),
            _ => None,
        };
        let red = match red {
            Some(red) => red,
            None => find_red_car(row_of, !covered_by('A').is_empty())?,
        };
        let red_index = cars.iter().position(|(car, _)| car.name == red).ok_or(Fault::NoRedCar)?;
        if let Some((mark, cells_before)) = exit {
            let last_of_red_row = row_of(red).map(|row| (row + 1) * SIDE - 1);
            let is_after_red_row = last_of_red_row
                .is_some_and(|last| last + 1 == cells_before && cells[last].row == mark.row);
            if !is_after_red_row {
                return Err(Error::at(mark.place, Fault::MisplacedExit(mark.mark)));
            }
        }
        if row_of(red).is_none() {
            return Err(Error::at(cells[covered_by(red)[0]].place, Fault::UprightRedCar));
        }
        cars[..=red_index].rotate_right(1);
        let walls = if red == 'x' { Vec::new() } else { covered_by('x') };
        Ok(Self::new(&cars, walls.iter().map(|cell| 1 << cell).sum()))
    }
}

/// Decides which car is red. `row_of` returns the row of a horizontal car, and `None` for any other.
fn find_red_car(row_of: impl Fn(char) -> Option<usize>, has_a: bool) -> Result<char, Fault> {
    let is_on_exit_row = |name| row_of(name) == Some(EXIT_ROW);
    let is_horizontal = |name| row_of(name).is_some();
    if is_on_exit_row('X') && !is_on_exit_row('A') || is_horizontal('X') && !has_a {
        return Ok('X');
    }
    // Other programs write X, R for "red" or P for "primary".
    let mut other_red_names = ['X', 'R', 'P'].into_iter();
    let rival = if is_on_exit_row('A') {
        other_red_names.find(|&name| is_on_exit_row(name))
    } else if is_horizontal('A') {
        let mut others = ('B'..='Z').chain('a'..='z').filter(|&name| name != 'o');
        let on_exit_row = others.find(|&name| is_on_exit_row(name));
        on_exit_row.or_else(|| other_red_names.find(|&name| is_horizontal(name)))
    } else {
        None
    };
    rival.map_or(Ok('A'), |rival| Err(Fault::AmbiguousRedCar('A', rival)))
}

fn read_cells(text: &str) -> Result<Vec<Cell>, Error> {
    /// This is far more than a board and its numbers need. A longer text is refused at once.
    const MAX_CELLS: usize = 1000;
    let board_start = notation::skip_name(text);
    let mut cells = Vec::new();
    let mut place = Place { line: 1, column: 0 };
    let (mut word, mut row) = (0, 0);
    for (offset, mark) in text.char_indices() {
        place.column += 1;
        if mark == '\n' {
            place = Place { line: place.line + 1, column: 0 };
        }
        if offset < board_start || notation::is_punctuation(mark) {
            word += 1;
            row += usize::from("\n/]".contains(mark));
        } else if cells.len() == MAX_CELLS {
            return Err(Fault::WrongCount(text.chars().count()).into());
        } else {
            let mark = if "-_".contains(mark) { '.' } else { mark };
            cells.push(Cell { mark, place, word, row });
        }
    }
    Ok(cells)
}

/// Removes the numbers around a board. Returns the numbers on the lines above its rows, and the remaining cells.
fn remove_numbers(cells: Vec<Cell>) -> (Vec<Vec<Cell>>, Vec<Cell>) {
    let words = Vec::from_iter(cells.chunk_by(|left, right| left.word == right.word));
    let is_number = |word: &[Cell]| word.iter().all(|cell| cell.mark.is_ascii_digit());
    let others = Vec::from_iter(words.iter().filter(|word| !is_number(word)));
    match others[..] {
        [board] if board.len() > SIDE => (Vec::new(), board.to_vec()),
        [first, ..] => {
            let count = words.iter().take_while(|word| word[0].row < first[0].row).count();
            (words[..count].iter().map(|word| word.to_vec()).collect(), words[count..].concat())
        }
        [] => (Vec::new(), cells),
    }
}

/// Removes the character that marks the exit, if there is one. Returns it with the number of cells before it.
fn remove_exit(cells: &mut Vec<Cell>) -> Option<(Cell, usize)> {
    if cells.len() != SIDE * SIDE + 1 {
        return None;
    }
    let is_unique = |mark| cells.iter().filter(|cell| cell.mark == mark).count() == 1;
    let index =
        cells.iter().position(|cell| EXIT_MARKS.contains(&cell.mark) && is_unique(cell.mark))?;
    Some((cells.remove(index), index))
}

fn check_marks(cells: &[Cell]) -> Result<(), Error> {
    match cells.iter().find(|cell| !cell.mark.is_ascii_alphabetic() && cell.mark != '.') {
        // A line such as `6 6` is too short to describe a car.
        Some(cell) if cell.mark.is_ascii_digit() && cells.len() < 4 => {
            Err(Fault::WrongCount(cells.len()).into())
        }
        Some(cell) if cell.mark.is_ascii_digit() => Err(Error::at(cell.place, Fault::Numbers)),
        Some(cell) => Err(Error::at(cell.place, Fault::UnknownMark(cell.mark))),
        None => Ok(()),
    }
}

/// Checks that there are 36 cells, and that their rows, if the text shows any, have 6 cells each.
fn check_shape(cells: &[Cell]) -> Result<(), Error> {
    let words = Vec::from_iter(cells.chunk_by(|left, right| left.word == right.word));
    let mut rows = Vec::from_iter(cells.chunk_by(|left, right| left.row == right.row));
    if rows.len() == 1 || words.iter().all(|word| word.len() == SIDE) {
        rows = words;
    }
    let shows_rows = rows.len() > 1 && rows.len() < cells.len();
    let is_complete = cells.len() == SIDE * SIDE;
    match rows.iter().find(|row| row.len() != SIDE) {
        Some(row) if shows_rows && (is_complete || rows.len() == SIDE) => {
            let first_extra = row.get(SIDE).unwrap_or(&row[0]);
            Err(Error::at(first_extra.place, Fault::Ragged(row.len())))
        }
        _ if is_complete => Ok(()),
        _ => Err(Fault::WrongCount(cells.len()).into()),
    }
}

/// Checks that the numbers above a board agree with it. The number of cars may leave out the red car.
fn check_header(header: &[Vec<Cell>], cars: usize) -> Result<(), Error> {
    let value =
        |word: &Vec<Cell>| String::from_iter(word.iter().map(|cell| cell.mark)).parse().ok();
    match Vec::from_iter(header.iter().map(value))[..] {
        [] | [Some(SIDE)] | [Some(SIDE), Some(SIDE)] => Ok(()),
        [Some(SIDE), Some(SIDE), Some(count)] if count == cars || count == cars.wrapping_sub(1) => {
            Ok(())
        }
        _ => Err(Error::at(header[0][0].place, Fault::WrongHeader)),
    }
}
