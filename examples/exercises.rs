//! The exercises of `docs/course.md`. Each function has one mistake. Fix it, and run this program
//! again to check your answer.

use search_core::check::Findings;
use search_core::prelude::*;

/// 1. This should return a lower bound on the number of turns that bring a wheel to 7.
fn wheel_distance(&digit: &u32) -> u32 {
    digit.abs_diff(7)
}

/// 2. This should return the numbers from which "add one" or "double" leads to `n`.
fn moves_into(&n: &u32) -> Vec<u32> {
    if n > 1 { vec![n - 1, n / 2] } else { vec![] }
}

/// 3. This should count the misplaced tiles. The blank is 0.
fn misplaced(board: &[u8; 4]) -> u32 {
    board.iter().zip([1, 2, 3, 0]).filter(|&(&tile, home)| tile != home).count() as u32
}

fn print_result<State>(exercise: u32, findings: Findings<State>) {
    println!("exercise {exercise} {findings}\n");
}

fn main() {
    let wheel = Space::new(|&digit: &u32| [(digit + 1) % 10, (digit + 9) % 10]).goal(7);
    print_result(1, checker!(&wheel.heuristic(wheel_distance), [0]).run());

    let reach = Space::new(|&n: &u32| [n + 1, n * 2].into_iter().filter(|&n| n <= 20)).goal(20);
    print_result(2, checker!(&reach.predecessors(moves_into), [1]).run());

    let slides = |&board: &[u8; 4]| {
        let blank = board.iter().position(|&tile| tile == 0).unwrap();
        [blank ^ 1, blank ^ 2].map(|cell| {
            let mut next = board;
            next.swap(blank, cell);
            next
        })
    };
    print_result(
        3,
        checker!(&Space::new(slides).goal([1, 2, 3, 0]).heuristic(misplaced), [[0, 3, 2, 1]]).run(),
    );
}
