//! Counts the cells that lie on any cheapest path through a maze, with one search. A step costs 1,
//! and a turn costs 1000.

use std::collections::HashSet;

use search_core::prelude::*;

const MAZE: [&str; 5] = ["#######", "#...#E#", "#.#...#", "#S..#.#", "#######"];

fn main() {
    let cell = |x: i32, y: i32| MAZE[y as usize].as_bytes()[x as usize];
    let moves = |&(x, y, dx, dy): &(i32, i32, i32, i32)| {
        let turns = [((x, y, dy, -dx), 1000), ((x, y, -dy, dx), 1000)];
        turns
            .into_iter()
            .chain((cell(x + dx, y + dy) != b'#').then_some(((x + dx, y + dy, dx, dy), 1)))
    };
    let maze = Space::weighted(moves).goal_where(|&(x, y, ..)| cell(x, y) == b'E');
    let best = Search::new(&maze, (1, 3, 1, 0)).shortest_paths().unwrap().expect("a way out");
    let cells: HashSet<_> = best.states().map(|&(x, y, ..)| (x, y)).collect();
    println!("cost {}, {} cells", best.cost(), cells.len());
    assert_eq!((best.cost(), cells.len()), (3006, 7));
}
