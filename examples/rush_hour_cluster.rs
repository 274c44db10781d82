//! Lists every Rush Hour position that a board can reach, and finds the position that is farthest
//! from being solved.

use search_core::prelude::*;

/// For each car: its length, whether it is horizontal, and its row or column. The red car is first.
const CARS: [(u8, bool, u8); 5] =
    [(2, true, 2), (3, false, 3), (2, true, 5), (3, false, 5), (2, false, 1)];

/// The position of each car along its row or column.
type Board = [u8; 5];

fn is_legal(board: &Board) -> bool {
    let cells = CARS.iter().zip(board).flat_map(|(&(length, across, line), &at)| {
        (at..at + length).map(move |along| if across { line * 6 + along } else { along * 6 + line })
    });
    cells.fold(0_u64, |taken, cell| taken | 1 << cell).count_ones() == 12
}

fn slides(board: &Board) -> Vec<Board> {
    let mut slides = Vec::new();
    for (car, &(length, ..)) in CARS.iter().enumerate() {
        let moved = |at| std::array::from_fn(|other| if other == car { at } else { board[other] });
        slides.extend((0..board[car]).rev().map(moved).take_while(is_legal));
        slides.extend((board[car] + 1..=6 - length).map(moved).take_while(is_legal));
    }
    slides
}

fn main() -> Result<(), StopReason> {
    let space = Space::new(slides);
    let cluster = Search::new(&space, [0, 0, 2, 0, 3]).distances()?;
    let solved = cluster.iter().map(|(board, _)| *board).filter(|board| board[0] == 4);
    let to_solved = Search::from_starts(&space, solved).distances()?;
    let (hardest, moves) = to_solved.farthest().expect("the board can be solved");
    println!("{} positions; {:?} takes {moves} moves", cluster.iter().len(), hardest[0]);
    Ok(())
}
