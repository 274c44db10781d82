//! The work that is timed.

use std::hint::black_box;

use pathfinding::prelude as peer;
use puzzles::lock::Lock;
use puzzles::sliding::{Board, Packed, Sliding};
use search_core::prelude::*;

use crate::domain::{self, Tiles};
use crate::{Race, Side};

const fn race(name: &'static str, sides: fn() -> [Side; 2]) -> Race {
    Race { name, peer: "pathfinding", optional: false, sides }
}

pub const ALL: &[Race] = &[
    race("A*, Manhattan, Korf #2", korf_astar),
    race("All of 2x5, hashed", all_of_2x5),
    race("BFS on the 360 solvable 2x3 boards", || boards_2x3(0..=21)),
    race("BFS on the 2x3 boards 0 to 2 moves deep", || boards_2x3(0..=2)),
    race("BFS on the 2x3 boards 3 to 6 moves deep", || boards_2x3(3..=6)),
    race("BFS on the 2x3 boards 7 to 10 moves deep", || boards_2x3(7..=10)),
    race("BFS on the lock to 5555, hashed", lock_bfs),
];

fn sliding(goal: &Board) -> (Sliding, Tiles) {
    (Sliding::new(goal).unwrap(), Tiles::new(goal))
}

/// Instance 2 of Korf (1985), which takes 55 moves.
fn korf_2() -> (Sliding, Packed, Tiles, u64) {
    let board: Board = "13 5 4 10 9 12 8 14 2 3 7 1 0 15 11 6".parse().unwrap();
    let (puzzle, tiles) = sliding(&Board::blank_first(board.size()));
    let start = puzzle.state(&board).unwrap();
    (puzzle, start, tiles, domain::pack(&board))
}

fn korf_astar() -> [Side; 2] {
    let (puzzle, start, tiles, word) = korf_2();
    let ours = move || Search::new(&puzzle, start).run(AStar::new()).cost().unwrap().into();
    let theirs = move || {
        let successors = |&state: &u64| tiles.successors(state).map(|next| (next, 1));
        peer::astar(
            &word,
            successors,
            |&state| tiles.manhattan(state),
            |&state| state == tiles.goal,
        )
        .unwrap()
        .1
        .into()
    };
    [Box::new(ours), Box::new(theirs)]
}

fn all_of_2x5() -> [Side; 2] {
    let (puzzle, tiles) = sliding(&Board::blank_last("2x5".parse().unwrap()));
    let ours = move || {
        Search::new(&puzzle, *puzzle.goal()).layers().map(|layer| layer.unwrap().len() as u64).sum()
    };
    let theirs =
        move || peer::bfs_reach(tiles.goal, |&state| tiles.successors(state)).count() as u64;
    [Box::new(ours), Box::new(theirs)]
}

fn boards_2x3(depths: std::ops::RangeInclusive<usize>) -> [Side; 2] {
    let (puzzle, tiles) = sliding(&Board::blank_last("2x3".parse().unwrap()));
    let layers: Vec<_> =
        Search::new(&puzzle, *puzzle.goal()).layers().map(Result::unwrap).collect();
    let starts = layers[depths].concat();
    let words: Vec<u64> = starts.iter().map(|start| domain::pack(&puzzle.board(start))).collect();
    let solve = move |&start: &Packed| Search::new(&puzzle, start).run(Bfs::new()).cost().unwrap();
    let peer_solve = move |word: &u64| {
        peer::bfs(word, |&state| tiles.successors(state), |&state| state == tiles.goal)
            .unwrap()
            .len()
            - 1
    };
    [
        Box::new(move || starts.iter().map(&solve).sum::<u32>().into()),
        Box::new(move || words.iter().map(&peer_solve).sum::<usize>() as u64),
    ]
}

fn lock_bfs() -> [Side; 2] {
    let lock = Lock::new("5555".parse().unwrap(), []).unwrap();
    let ours = move || Search::new(&lock, lock.zeros()).run(Bfs::new()).cost().unwrap().into();
    let theirs = || {
        let wheels = black_box(4);
        peer::bfs(&0, |&code| domain::turns(code, wheels), |&code| code == 5555).unwrap().len()
            as u64
            - 1
    };
    [Box::new(ours), Box::new(theirs)]
}
