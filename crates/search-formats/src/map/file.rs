//! The contents of a map file.

use std::str::FromStr;

use super::cell::{Cell, Terrain};
use super::marks::Meaning;
use crate::{TextFault, text};

/// The format of a map file. It is parsed from its name, such as `maze`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Format {
    /// `moving-ai`: a header with the height and the width, followed by the terrain.
    MovingAi,
    /// `maze`: one character for each cell, written in lines, in a table or in a nested list.
    Maze,
}

impl FromStr for Format {
    type Err = TextFault;

    fn from_str(name: &str) -> Result<Self, TextFault> {
        text::format(name, &[("moving-ai", Self::MovingAi), ("maze", Self::Maze)])
    }
}

/// A map as it was read from a file.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct MapFile {
    /// The format of the file.
    pub format: Format,
    /// A short description of the format, such as `maze with walls of "#"`.
    pub description: String,
    /// The number of columns.
    pub width: usize,
    /// The number of rows.
    pub height: usize,
    /// The terrain of each cell, row by row.
    pub terrain: Vec<Terrain>,
    /// The cost of entering each cell, row by row. It is empty if every cell costs 1.
    pub costs: Vec<u8>,
    /// The cells that are marked as starts.
    pub starts: Vec<Cell>,
    /// The cells that are marked as goals.
    pub goals: Vec<Cell>,
    /// The line of the file that each row is on, counted from 1.
    pub lines: Vec<usize>,
    /// Sentences that tell the user about anything that was skipped or that may be surprising.
    pub notes: Vec<String>,
}

impl MapFile {
    /// Returns a map that has no rows yet.
    pub(super) fn new(format: Format, description: String, width: usize) -> Self {
        Self {
            format,
            description,
            width,
            height: 0,
            terrain: Vec::new(),
            costs: Vec::new(),
            starts: Vec::new(),
            goals: Vec::new(),
            lines: Vec::new(),
            notes: Vec::new(),
        }
    }

    /// Adds the cell in column `x` of the row that is being read.
    #[inline]
    pub(super) fn push_cell(&mut self, x: usize, meaning: Meaning) {
        let cell = Cell { x: x as u16, y: self.height as u16 };
        match meaning {
            Meaning::Start => self.starts.push(cell),
            Meaning::Goal => self.goals.push(cell),
            Meaning::Cost(cost) => {
                self.costs.resize(self.terrain.len(), 1);
                self.costs.push(cost);
            }
            Meaning::Terrain(_) => {}
        }
        self.terrain.push(match meaning {
            Meaning::Terrain(terrain) => terrain,
            _ => Terrain::Ground,
        });
    }

    /// Ends the row that is being read, which is on `line` of the file.
    pub(super) fn end_row(&mut self, line: usize) {
        self.height += 1;
        self.lines.push(line);
        if !self.costs.is_empty() {
            self.costs.resize(self.terrain.len(), 1);
        }
    }
}
