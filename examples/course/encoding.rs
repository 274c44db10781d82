//! Stores a board as a flat array, and looks its moves up in a table.

use search_core::prelude::*;
use search_trace::{Picture, Recorder, Tone, Trace};

type Board = [u8; 6];

/// The neighbours of each cell of a 2x3 board. Cells 2 and 3 are not neighbours, because cell 2
/// ends the first row and cell 3 begins the second.
const NEIGHBOURS: [&[usize]; 6] = [&[1, 3], &[0, 2, 4], &[1, 5], &[0, 4], &[1, 3, 5], &[2, 4]];

fn slides(&board: &Board) -> impl Iterator<Item = Board> + use<> {
    let blank = board.iter().position(|&tile| tile == 0).unwrap();
    NEIGHBOURS[blank].iter().map(move |&cell| {
        let mut next = board;
        next.swap(blank, cell);
        next
    })
}

pub fn run() -> Vec<Trace> {
    let puzzle = Space::new(slides).goal([1, 2, 3, 4, 5, 0]);
    let digits = |board: &Board| board.iter().map(u8::to_string).collect();
    let cell = |tile: u8| {
        if tile == 0 { (String::new(), Tone::Empty) } else { (tile.to_string(), Tone::Plain) }
    };
    let mut recorder = Recorder::showing(digits, |_| String::new())
        .draw(|board: &Board| Picture::grid(3, board.map(cell)));
    vec![recorder.record(Search::new(&puzzle, [4, 1, 2, 5, 0, 3]), Bfs::new())]
}
