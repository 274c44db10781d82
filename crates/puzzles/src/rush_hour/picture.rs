//! How a board is drawn.

use search_trace::{Colour, Part, Picture, Tone};

use super::rules::{Cars, RushHour, SIDE};

impl RushHour {
    /// Writes the rows on one line, separated by slashes, with `.` for an empty cell.
    pub fn brief_text(&self, &cars: &Cars) -> String {
        let board = self.board(cars).replace('o', ".");
        Vec::from_iter((0..SIDE).map(|row| &board[row * SIDE..][..SIDE])).join("/")
    }

    /// Returns the rows as lines of text for a terminal.
    pub fn drawing(&self, &cars: &Cars) -> Vec<String> {
        let board = self.board(cars).replace('o', ".").replace('x', "#");
        Vec::from_iter(board.chars().map(String::from))
            .chunks(SIDE)
            .map(|row| row.join(" "))
            .collect()
    }

    /// Draws the cars with their letters, and the exit. Only the red car is coloured red.
    pub fn picture(&self, &cars: &Cars) -> Picture {
        const OTHERS: [Colour; 5] =
            [Colour::BLUE, Colour::GREEN, Colour::YELLOW, Colour::PURPLE, Colour::GREY];
        let marks = Vec::from_iter(self.board(cars).chars());
        let place = |cell: usize| [cell % SIDE, cell / SIDE].map(|at| at as f64);
        let mut parts = Vec::new();
        for (first, &car) in marks.iter().enumerate() {
            if "ox".contains(car) || marks[..first].contains(&car) {
                continue;
            }
            let last = marks.iter().rposition(|&mark| mark == car).unwrap_or(first);
            let ([left, top], [right, bottom]) = (place(first), place(last));
            let block =
                Part::block([left, top], [right - left + 1.0, bottom - top + 1.0]).label(car);
            if car == self.red() {
                parts.extend([
                    block.paint(Colour::RED),
                    Part::arrow([SIDE as f64, top]).paint(Colour::RED),
                ]);
            } else {
                parts.push(block.paint(OTHERS[car as usize % OTHERS.len()]));
            }
        }
        let ground =
            marks.iter().map(|&mark| ("", if mark == 'x' { Tone::Wall } else { Tone::Empty }));
        Picture::grid(SIDE, ground).with(parts)
    }
}
