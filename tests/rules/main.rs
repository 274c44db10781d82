//! Tests PSVN puzzles against a simple interpreter and against published figures.

mod analyses;
mod families;
mod interpreter;
mod notation;
mod published;
mod random;

use search_core::InPlace;
use search_rules::{Psvn, RuleCost, Rules};

fn puzzle(text: &str, start: &str) -> Psvn {
    Psvn::new(&text.parse().unwrap(), start).unwrap()
}

/// The pancake puzzle.
fn pancakes(count: usize) -> String {
    let side = |order: &mut dyn Iterator<Item = usize>| {
        String::from_iter(order.map(|at| format!("X{at} ")))
    };
    let flip = |top: usize| {
        format!("{} => {}\n", side(&mut (0..count)), side(&mut (0..top).rev().chain(top..count)))
    };
    let goal = String::from_iter((0..count).map(|size| format!(" {size}")));
    format!(
        "{count} {}\n{}GOAL{goal}",
        format!("{count} ").repeat(count),
        String::from_iter((2..=count).map(flip))
    )
}

fn at_first_goal<C: RuleCost>(rules: &Rules) -> Psvn<C> {
    Psvn::new(rules, &rules.first_goal().0).unwrap()
}

/// Returns the number of paths of each length from the start that remain after move pruning.
fn pruned_tree(puzzle: &Psvn, depth: usize) -> Vec<u64> {
    fn count(
        puzzle: &Psvn,
        board: &mut <Psvn as InPlace>::Board,
        last: Option<<Psvn as InPlace>::Move>,
        counts: &mut [u64],
    ) {
        let Some((here, deeper)) = counts.split_first_mut() else { return };
        for (step, _) in Vec::from_iter(puzzle.moves(board, last)) {
            *here += 1;
            if !deeper.is_empty() {
                puzzle.make(board, step);
                count(puzzle, board, Some(step), deeper);
                puzzle.unmake(board, step);
            }
        }
    }
    let mut counts = vec![0; depth];
    count(puzzle, &mut puzzle.to_board(&puzzle.start()), None, &mut counts);
    counts
}
