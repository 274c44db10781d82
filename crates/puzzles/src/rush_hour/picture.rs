//! How a board is drawn.

use search_trace::{Colour, Picture, Tone};

use super::{Cars, RushHour, SIDE};

impl RushHour {
    /// The rows, parted by slashes, with `.` for an empty cell.
    pub fn brief_text(&self, &cars: &Cars) -> String {
        let board = self.board(cars).replace('o', ".");
        Vec::from_iter((0..SIDE).map(|row| &board[row * SIDE..][..SIDE])).join("/")
    }

    /// The rows, for a terminal.
    pub fn drawing(&self, &cars: &Cars) -> Vec<String> {
        let board = self.board(cars).replace('o', ".").replace('x', "#");
        Vec::from_iter(board.chars().map(String::from))
            .chunks(SIDE)
            .map(|row| row.join(" "))
            .collect()
    }

    /// The cars with their letters. Only the red car is red.
    pub fn picture(&self, &cars: &Cars) -> Picture {
        const OTHERS: [Colour; 5] =
            [Colour::BLUE, Colour::GREEN, Colour::YELLOW, Colour::PURPLE, Colour::GREY];
        let cell = |mark| match mark {
            'o' => ((' ', Tone::Empty), None),
            'x' => ((' ', Tone::Wall), None),
            _ if mark == self.red() => ((mark, Tone::Marked), Some(Colour::RED)),
            _ => ((mark, Tone::Plain), Some(OTHERS[mark as usize % OTHERS.len()])),
        };
        let (cells, colours): (Vec<_>, Vec<_>) = self.board(cars).chars().map(cell).unzip();
        Picture::grid(SIDE, cells).paint(colours)
    }
}
