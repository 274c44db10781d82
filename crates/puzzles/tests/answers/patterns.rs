//! Checks the bundled pattern databases against exact distances.

use puzzles::hanoi::Hanoi;
use puzzles::pancake::{Pancakes, Stack};
use puzzles::sliding::{Board, Manhattan, PatternSize, Patterns, Sliding};
use search_core::pattern::Builder;
use search_core::prelude::*;
use search_core::{Heuristic, checker};

#[test]
fn sliding_tables_lie_between_manhattan_and_the_true_distance_for_any_goal() {
    for goal in [
        "12/30",
        "123/405",
        "52/03/14",
        "1234/5067",
        "70/12/34/56",
        "123/804/765",
        "812/043/765",
        "123/456/780",
    ] {
        let puzzle = Sliding::new(&goal.parse().unwrap()).unwrap();
        let distances = Search::new(&puzzle, *puzzle.goal()).distances().unwrap();
        let [small, large] = [PatternSize::Small, PatternSize::Large]
            .map(|size| Patterns::new(&puzzle, size, &Builder::new()).unwrap());
        for (state, cost) in distances.iter() {
            let bounds = Manhattan.estimate(&puzzle, state)..=cost;
            assert!(
                bounds.contains(&small.estimate(&puzzle, state)),
                "{goal}: {}",
                puzzle.board(state)
            );
            // One pattern holds every tile.
            assert_eq!(large.estimate(&puzzle, state), cost, "{goal}: {}", puzzle.board(state));
        }
        checker!(&puzzle, [*puzzle.goal()]).max_states(2000).in_place(&small).run().assert_passed();
    }
}

#[test]
#[ignore = "builds tables for half a minute"]
fn sliding_tables_follow_moves_on_larger_boards() {
    for size in ["2x6", "5x3", "3x6", "5x5"] {
        let puzzle = Sliding::wide(&Board::blank_last(size.parse().unwrap()));
        let patterns = Patterns::new(&puzzle, PatternSize::Small, &Builder::new()).unwrap();
        let checker = checker!(&puzzle, [puzzle.goal().clone()]).max_states(20_000);
        checker.heuristic("pdb", &patterns).in_place(&patterns).run().assert_passed();
    }
}

#[test]
fn pancake_tables_add_up() {
    let sorted = Stack::sorted(9).unwrap();
    let puzzle = Pancakes::for_stack(&sorted);
    let patterns = puzzles::pancake::Patterns::new(&puzzle, &Builder::new()).unwrap();
    let distances = Search::new(&puzzle, sorted).distances().unwrap();
    let (mut estimated, mut exact) = (0, 0);
    for (stack, cost) in distances.iter() {
        assert!(patterns.estimate(&puzzle, stack) <= cost, "{stack}");
        (estimated, exact) = (estimated + patterns.estimate(&puzzle, stack), exact + cost);
    }
    assert!(estimated * 10 > exact * 8, "{estimated} of {exact}");
}

#[test]
fn hanoi_tables_add_up() {
    for (discs, pegs, moves) in [(10, 3, 1023), (6, 4, 17), (4, 40, 7)] {
        let hanoi = Hanoi::new(discs, pegs).unwrap();
        let patterns = puzzles::hanoi::Patterns::new(&hanoi, &Builder::new()).unwrap();
        let checker =
            checker!(&hanoi, [hanoi.start()]).max_states(if pegs > 4 { 300 } else { 60_000 });
        checker.heuristic("pdb", &patterns).run().assert_passed();
        assert_eq!(
            Search::new(&hanoi, hanoi.start()).run(AStar::new().heuristic(patterns)).cost(),
            Some(moves)
        );
    }
}
