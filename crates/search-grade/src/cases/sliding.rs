//! LeetCode 773, the 2x3 sliding puzzle. A board is numbered by its six digits.

use super::levels::{Levels, each_level, levels};
use crate::case::{Case, Input};

const GOAL: u32 = 123_450;

/// Moves of the blank between two cells that are not neighbours. Cells are numbered from 0 to 5, row by row.
pub(crate) type ExtraMoves = &'static [(usize, usize)];

/// The extra moves that common forms of the mistake allow.
pub(crate) const WRAPS: [ExtraMoves; 7] = [
    // The code adds 1 to an index, subtracts 1, or does both, without looking at the column.
    &[(2, 3), (3, 2)],
    &[(2, 3)],
    &[(3, 2)],
    // The same, with an index of -1 that means the last cell, or with indices modulo 6.
    &[(2, 3), (3, 2), (0, 5)],
    &[(2, 3), (3, 2), (0, 5), (5, 0)],
    // A column of -1 means the last column, or columns are taken modulo 3.
    &[(0, 2), (3, 5)],
    &[(0, 2), (3, 5), (2, 0), (5, 3)],
];

/// Returns all 720 boards. One board of each depth comes first, so that a slow function shows its fault early.
pub(super) fn cases() -> Vec<Case> {
    let case = |board: u32, depth: Option<usize>| {
        let [a, b, c, d, e, f] = digits(board);
        let input = Input::Board([[a, b, c], [d, e, f]]);
        Case::new(input, depth.map(|depth| depth as f64), depth.unwrap_or(100))
    };
    let (mut first, mut rest) = (Vec::new(), Vec::new());
    for (depth, level) in each_level(GOAL, &|board| moves(board, &[])).into_iter().enumerate() {
        first.push(case(level[0], Some(depth)));
        rest.extend(level[1..].iter().map(|&board| case(board, Some(depth))));
    }
    // Exchanging two tiles of the goal gives a board in the unsolvable half.
    let unsolvable = each_level(123_540, &|board| moves(board, &[])).concat();
    first
        .into_iter()
        .chain(unsolvable.into_iter().map(|board| case(board, None)))
        .chain(rest)
        .collect()
}

pub(crate) fn solve(rows: &[[u8; 3]; 2], extra: ExtraMoves) -> Levels {
    levels(number(rows.as_flattened()), GOAL, &|board| moves(board, extra))
}

fn moves(board: u32, extra: ExtraMoves) -> Vec<u32> {
    const NEIGHBOURS: [&[usize]; 6] = [&[1, 3], &[0, 2, 4], &[1, 5], &[0, 4], &[1, 3, 5], &[2, 4]];
    let cells = digits(board);
    let blank = cells.iter().position(|&tile| tile == 0).expect("a board has a blank");
    let extra = extra.iter().filter(|(from, _)| *from == blank).map(|(_, to)| to);
    let slide = |&to: &usize| {
        let mut next = cells;
        next.swap(blank, to);
        number(&next)
    };
    NEIGHBOURS[blank].iter().chain(extra).map(slide).collect()
}

fn digits(board: u32) -> [u8; 6] {
    std::array::from_fn(|cell| (board / 10_u32.pow(5 - cell as u32) % 10) as u8)
}

fn number(cells: &[u8]) -> u32 {
    cells.iter().fold(0, |number, &tile| number * 10 + u32::from(tile))
}
