//! The errors of the map and scenario readers.

use std::str::FromStr;

use super::cell::{Cell, MAX_SIDE};
use crate::{ReaderFault, TextFault, excerpt};

/// A [`Fault`], and the place in the file where it was found.
pub type Error = crate::Error<Fault>;

/// What can be wrong with a map, a cell or a scenario.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
#[allow(missing_docs, reason = "each message says what its variant means")]
pub enum Fault {
    #[error(transparent)]
    Text(#[from] TextFault),
    #[error("there is no map in the file")]
    Empty,
    #[error("a map is from 1 to {MAX_SIDE} cells wide and high, not {0}")]
    UnsupportedSide(String),
    #[error("expected `height H`, `width W` and then `map`, but found {0:?}")]
    BadHeader(String),
    #[error(
        "the map has the type {0:?}, but only `octile` is known: give --format moving-ai to read it as a square grid"
    )]
    UnknownType(String),
    #[error(
        "{0:?} is not a terrain: a Moving AI map uses . G S W @ O and T; give the meaning of other marks with --walls or --free"
    )]
    UnknownTerrain(char),
    #[error(
        "{0:?} is not part of a maze, which uses # for a wall, . or a space for a free cell, 1 to 9 for a cost, S for a start, and E or G for a goal; give the meaning of other marks with --walls, --free, --start-mark or --goal-mark, or skip a first line with --header"
    )]
    UnknownMark(char),
    #[error("the map is ragged: this row has {found} cells, not {expected}")]
    Ragged { found: usize, expected: usize },
    #[error("the header says {expected} rows, but the map has {found}")]
    TooFewRows { found: usize, expected: usize },
    #[error("the header says {0} rows, but the map goes on")]
    TooManyRows(usize),
    #[error(
        "the spaces at the left may be an indent or free cells: remove the indent, or give --free ' ' if they are cells"
    )]
    AmbiguousIndent,
    #[error(
        "the spaces may separate the cells, or may be free cells: give --delimiter space if they separate the cells, or --free ' ' if they are cells"
    )]
    AmbiguousSpaces,
    #[error(
        "this line may be the size of the maze or its first row: give --header if it is the size, or --no-header if it is a row"
    )]
    AmbiguousSize,
    #[error(
        "both {first:?} and {second:?} could mark a {role}: say which marks do with --{role}-mark, and give any other to --free or --walls"
    )]
    AmbiguousEnd { role: &'static str, first: char, second: char },
    #[error(
        "the blank line above this row may separate two mazes: put each maze in a file of its own, or give --format maze if this is one maze"
    )]
    SeveralMazes,
    #[error(
        "a maze written as a list must be one list of rows, but {0:?} does not fit that; give a start or a goal with --from or --to"
    )]
    BadList(String),
    #[error("a bracket or a quotation mark in the list of rows is not closed")]
    UnclosedList,
    #[error("{0:?} is not a cell: write its column and its row, counted from 0, as in 3,7")]
    NotACell(String),
    #[error("{cell} is off the map, whose last cell is {last}")]
    OffTheMap { cell: Cell, last: Cell },
    #[error("{0} is a wall")]
    OnAWall(Cell),
    #[error(
        "a scenario has nine values: a bucket, the map's name, its width and height, the start's x and y, the goal's x and y, and the length"
    )]
    BadScenario,
    #[error(
        "the heading {0:?} is not what a scenario has in that column: give --header if the columns are bucket, map, width, height, start x, start y, goal x, goal y and length"
    )]
    UnknownHeading(String),
    #[error("the scenario is for a map of {}x{}, but this one is {}x{}", wanted.0, wanted.1, found.0, found.1)]
    OtherMap { wanted: (usize, usize), found: (usize, usize) },
    #[error(
        "this is not the size of the maze, which has {rows} rows and {columns} columns: give --header to skip the line, or --no-header if it is a row"
    )]
    WrongSize { rows: usize, columns: usize },
    #[error(
        "a cell of a maze must be one character or a digit, not {0:?}; if this line is a header, give --header"
    )]
    NotAMark(String),
    #[error("this row has an empty cell: give --free ' ' if empty cells are free")]
    EmptyCell,
    #[error("{0:?} is given two meanings")]
    MarkedTwice(char),
}

impl ReaderFault for Fault {}

impl FromStr for Cell {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        let items = text.split(|mark: char| mark.is_whitespace() || ",;()[]".contains(mark));
        let numbers = Vec::from_iter(items.filter(|item| !item.is_empty()).take(3).map(str::parse));
        match numbers[..] {
            [Ok(x), Ok(y)] => Ok(Self { x, y }),
            _ => Err(Fault::NotACell(excerpt(text)).into()),
        }
    }
}
