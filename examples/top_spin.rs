//! Builds pattern databases from one closure. The puzzle is Top-Spin, in which a move reverses four
//! neighbouring tokens on a ring.

use search_core::pattern::Builder;
use search_core::prelude::*;

const SIZE: u8 = 12;

/// The position of each token. A token at position `SIZE` has been removed from the ring.
type Places = [u8; SIZE as usize];

fn spin(places: Places, first: u8) -> Places {
    places.map(|place| match (place + SIZE - first) % SIZE {
        offset @ 0..4 if place < SIZE => (first + 3 - offset) % SIZE,
        _ => place,
    })
}

fn main() -> Result<(), StopReason> {
    let moves = |&places: &Places| (0..SIZE).map(move |first| (first, spin(places, first)));
    let puzzle = Space::named(moves).goal(std::array::from_fn(|token| token as u8));
    let start = [7, 2, 10, 0, 5, 11, 3, 8, 1, 6, 9, 4];

    // Each table tracks four tokens, and ignores the others.
    let table = |first: usize| {
        let four = move |places: &Places| {
            let mut blurred = [SIZE; SIZE as usize];
            blurred[first..first + 4].copy_from_slice(&places[first..first + 4]);
            blurred
        };
        let name = format!("top-spin, 4 of 12 from {first}");
        Builder::new().build_blurred(&name, Blur::new(&puzzle, four), [start])
    };
    let best = heuristic::max(table(0)?, heuristic::max(table(4)?, table(8)?));

    let report = Search::new(&puzzle, start).run(AStar::new().heuristic(best));
    println!("{:?} moves, {} states expanded", report.cost(), report.stats.expanded);
    Ok(())
}
