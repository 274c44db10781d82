//! How a board is drawn.

use search_trace::{Picture, Tone};

use super::board::Board;
use super::rules::Sliding;
use super::tiles::Tiles;

impl Board {
    /// Writes the board in the shortest form that can still be parsed.
    pub fn brief_text(&self) -> String {
        match (self.size.rows(), self.size.columns()) {
            _ if self.size.cells() > 10 => self.to_string(),
            (2, 2..=3) | (3, 3) => self.to_string().replace([' ', '/'], ""),
            _ => self.to_string().replace(' ', ""),
        }
    }

    /// Returns the rows as lines of text for a terminal.
    pub fn drawing(&self) -> Vec<String> {
        let width = (self.tiles.len() - 1).to_string().len();
        let cell = |&tile: &u8| {
            format!("{:>width$}", if tile == 0 { "_".into() } else { tile.to_string() })
        };
        self.tiles
            .chunks(self.size.columns())
            .map(|row| Vec::from_iter(row.iter().map(cell)).join(" "))
            .collect()
    }
}

impl<T: Tiles> Sliding<T> {
    /// Draws the tiles, and highlights those that are in their goal cells.
    pub fn picture(&self, state: &T) -> Picture {
        let cell = |cell| match state.tile(cell) {
            0 => (String::new(), Tone::Empty),
            tile => (
                tile.to_string(),
                if tile == self.goal.tile(cell) { Tone::Marked } else { Tone::Plain },
            ),
        };
        Picture::grid(self.size.columns(), (0..self.size.cells()).map(cell))
    }
}
