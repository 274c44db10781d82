//! Checks the optimised code paths against published figures.

use puzzles::hanoi::Hanoi;
use puzzles::pancake::{Gap, Pancakes, Stack};
use puzzles::sliding::{Board, LinearConflict, Manhattan, PatternSize, Patterns, Sliding};
use search_core::pattern::Builder;
use search_core::prelude::*;
use search_core::{Dense, Ranked, Successors};

fn table(file: &str) -> Vec<Vec<String>> {
    crate::data(file)
        .lines()
        .skip(1)
        .map(|line| line.split('\t').map(String::from).collect())
        .collect()
}

fn fifteen_puzzle() -> Sliding {
    Sliding::new(&Board::blank_first("4x4".parse().unwrap())).unwrap()
}

/// Korf (1985) gives 55 moves and 15,300,442 generated states, including the start.
#[test]
fn korfs_second_instance() {
    let puzzle = fifteen_puzzle();
    let search = Search::new(
        &puzzle,
        puzzle.state(&"13 5 4 10 9 12 8 14 2 3 7 1 0 15 11 6".parse().unwrap()).unwrap(),
    );
    let engine = IdaStar::new().heuristic(Manhattan).in_place();
    let report = search.clone().run(engine);
    assert_eq!((report.cost(), report.stats.generated), (Some(55), 15_300_441));
    assert_eq!(search.clone().run(engine.parallel()).cost(), Some(55));
    let stopped = search.max_expansions(500_000).run(engine.parallel());
    assert!(
        stopped.outcome == Outcome::Stopped(StopReason::ExpansionLimit)
            && stopped.stats.expanded <= 500_000
    );
}

#[test]
fn layer_sizes_are_the_same_in_every_mode() {
    for size in ["2x2", "2x3", "3x2", "2x4", "4x2", "3x3"] {
        let puzzle = Sliding::new(&Board::blank_last(size.parse().unwrap())).unwrap();
        let search = || Search::new(&puzzle, *puzzle.goal());
        let sizes: Vec<u64> = search().layers().map(|layer| layer.unwrap().len() as u64).collect();
        assert_eq!(
            (&search().census().layers, &search().dense_census().layers),
            (&sizes, &sizes),
            "{size}"
        );
    }
}

#[test]
fn successors_have_the_same_ranks_by_table_by_digits_and_as_boards() {
    let (mut random, mut moves) = (fastrand::Rng::with_seed(3), Successors::new());
    for size in ["2x2", "3x2", "3x3", "5x2", "2x6", "4x3", "3x4", "2x7", "5x3", "4x4"] {
        for goal in [Board::blank_first, Board::blank_last] {
            let puzzle = Sliding::new(&goal(size.parse().unwrap())).unwrap();
            for _ in 0..2000 {
                let (rank, mut ranks) = (random.u64(..puzzle.rank_count()), Vec::new());
                assert!(puzzle.successor_ranks(rank, |next| ranks.push(next)));
                let boards = moves.of(&puzzle, &puzzle.unrank(rank)).unwrap();
                assert_eq!(
                    ranks,
                    Vec::from_iter(boards.map(|next| puzzle.rank(&next.1))),
                    "{size}"
                );
            }
        }
    }
}

#[test]
fn gap_in_place_agrees_with_bfs_on_every_stack_of_six() {
    let sorted = Stack::sorted(6).unwrap();
    let puzzle = Pancakes::for_stack(&sorted);
    let distances = Search::new(&puzzle, sorted).distances().unwrap();
    assert_eq!(distances.iter().len(), 720);
    for (&stack, cost) in distances.iter() {
        assert_eq!(
            Search::new(&puzzle, stack).run(IdaStar::new().heuristic(Gap).in_place()).cost(),
            Some(cost)
        );
    }
}

#[test]
fn three_pegs_take_two_to_the_n_minus_one_moves() {
    let hanoi = Hanoi::new(9, 3).unwrap();
    assert_eq!(Search::new(&hanoi, hanoi.start()).run(Bfs::new().store(Dense)).cost(), Some(511));
}

#[test]
#[ignore = "reads the published data in STATESPACE_DATA"]
fn layers_up_to_3x4_and_11_pancakes() {
    let rows: Vec<_> = table("layers.tsv")
        .into_iter()
        .filter(|row| row[1].parse::<u64>().unwrap() < 300_000_000)
        .collect();
    assert_eq!(rows.len(), 13);
    for row in rows {
        let census = if let Some(size) = row[0].strip_prefix("sliding-") {
            let puzzle = Sliding::new(&Board::blank_last(size.parse().unwrap())).unwrap();
            Search::new(&puzzle, *puzzle.goal()).dense_census()
        } else {
            let stack = Stack::sorted(row[0]["pancake-".len()..].parse().unwrap()).unwrap();
            Search::new(&Pancakes::for_stack(&stack), stack).dense_census()
        };
        assert_eq!(
            census.layers.iter().map(u64::to_string).collect::<Vec<_>>().join(" "),
            row[5],
            "{}",
            row[0]
        );
    }
}

#[test]
#[ignore = "reads the published data in STATESPACE_DATA"]
fn four_pegs_up_to_12_discs() {
    for row in &table("hanoi4-optimal.tsv")[..12] {
        let hanoi = Hanoi::new(row[0].parse().unwrap(), 4).unwrap();
        assert_eq!(
            Search::new(&hanoi, hanoi.start()).run(BidirectionalBfs::new().store(Dense)).cost(),
            row[1].parse().ok()
        );
    }
}

#[test]
#[ignore = "reads the published data in STATESPACE_DATA"]
fn korfs_easier_instances() {
    let puzzle = fifteen_puzzle();
    let easy: Vec<_> = table("korf100.tsv")
        .into_iter()
        .filter(|row| row[3].parse::<u64>().unwrap() < 5_000_000)
        .collect();
    assert!(easy.len() >= 10);
    for row in easy {
        let search = Search::new(&puzzle, puzzle.state(&row[1].parse().unwrap()).unwrap());
        assert_eq!(
            search.clone().run(AStar::new().heuristic(LinearConflict)).cost(),
            row[2].parse().ok(),
            "{row:?}"
        );
        let report = search.run(IdaStar::new().heuristic(Manhattan).in_place());
        assert_eq!(
            (report.cost(), Ok(report.stats.generated + 1)),
            (row[2].parse().ok(), row[3].parse()),
            "{row:?}"
        );
    }
}

#[test]
#[ignore = "reads the published data in STATESPACE_DATA"]
fn korfs_hundred() {
    let (puzzle, rows) = (fifteen_puzzle(), table("korf100.tsv"));
    let patterns = Patterns::new(&puzzle, PatternSize::Small, &Builder::new()).unwrap();
    assert_eq!(rows.len(), 100);
    for row in rows {
        let search = Search::new(&puzzle, puzzle.state(&row[1].parse().unwrap()).unwrap());
        let report = search.run(IdaStar::new().heuristic(&patterns).in_place());
        assert_eq!(report.cost(), row[2].parse().ok(), "{row:?}");
    }
}

/// The threads rebuild the index twice during this search, and the last board is 55 moves deep.
#[test]
fn bfs_on_threads_reaches_the_far_end_of_2x5_as_one_thread_does() {
    let puzzle = Sliding::new(&Board::blank_last("2x5".parse().unwrap())).unwrap();
    let layers = Search::new(&puzzle, *puzzle.goal()).layers();
    let search = Search::new(&puzzle, layers.last().unwrap().unwrap()[0]);
    let [one, all] = [search.clone().run(Bfs::new()), search.run(Bfs::new().parallel())];
    assert_eq!(one.cost(), Some(55));
    assert_eq!((all.outcome, all.stats.generated), (one.outcome, one.stats.generated));
}
