//! Knows a Moving AI map by its header. Any other file is a maze.

use std::io::Read;
use std::str::FromStr;

use super::{Error, Map, Marks, maze, moving_ai};
use crate::text::{self, Lines};
use crate::{Dialect, TextFault};

/// A header must begin within this many lines; those before it are a title.
const TITLE_LINES: usize = 10;

/// A way to write a map down. It reads from its name, such as `maze`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Format {
    /// `moving-ai`: a header with the height and the width, and then the terrain.
    MovingAi,
    /// `maze`: a mark for each cell, in lines or in a table.
    Maze,
}

impl FromStr for Format {
    type Err = TextFault;

    fn from_str(name: &str) -> Result<Self, TextFault> {
        text::format(name, &[("moving-ai", Self::MovingAi), ("maze", Self::Maze)])
    }
}

impl Map {
    /// Reads a Moving AI map, or else a maze: `#` for a wall, `.` or a space for a free cell, `S`
    /// for the start, and `E` or `G` for the end. It also knows the marks of CS50's mazes and of
    /// Pacman's, and tables of 0 for a free cell and 1 for a wall. Elsewhere a digit is a cell's [cost](Self::cost).
    ///
    /// # Errors
    /// It is neither, it is ragged, or a side is more than [`MAX_SIDE`](super::MAX_SIDE).
    pub fn read(bytes: impl Read) -> Result<Self, Error> {
        Self::read_as(bytes, None, &Dialect::default(), &Marks::default())
    }

    /// [`read`](Self::read), with the answers to what a file leaves open.
    ///
    /// # Errors
    /// As for [`read`](Self::read).
    pub fn read_as(
        mut bytes: impl Read,
        format: Option<Format>,
        dialect: &Dialect,
        marks: &Marks,
    ) -> Result<Self, Error> {
        marks.require_distinct()?;
        let mut lines: Source<'_> = Lines::new(&mut bytes, dialect);
        let has_header =
            lines.sample(|_| false)?.iter().take(TITLE_LINES).any(moving_ai::is_header);
        match format.unwrap_or(if has_header { Format::MovingAi } else { Format::Maze }) {
            Format::MovingAi => moving_ai::read(lines, marks),
            Format::Maze => maze::read(lines, dialect.header == Some(true), marks),
        }
    }
}

/// The lines of any file, so that each reader is compiled once.
pub(super) type Source<'a> = Lines<&'a mut dyn Read>;
