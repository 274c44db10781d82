//! What is derived from the rules: ranks, invariants, move pruning and tables.

use search_core::pattern::Builder;
use search_core::prelude::*;
use search_core::{Encoded, Heuristic, Limits, Ranked};
use search_rules::{Psvn, Rules, TableSize, Tables};

use crate::{at_first_goal, pancakes, pruned_tree, puzzle};

/// A row of three tiles and a blank, bent into a square.
const SQUARE: &str = "4 4 4 4 4
    0 X - - => X 0 - -    X 0 - - => 0 X - -    - - 0 X => - - X 0    - - X 0 => - - 0 X
    0 - X - => X - 0 -    X - 0 - => 0 - X -    - 0 - X => - X - 0    - X - 0 => - 0 - X
    GOAL 1 2 3 0";

#[test]
fn pruning_keeps_a_path_that_tests_equality() {
    let puzzle = puzzle("3 3 3 3  0 0 0 => 1 1 1  X X 1 => - - 2  GOAL 1 1 2", "0 0 0");
    assert_eq!(Search::new(&puzzle, puzzle.start()).run(Iddfs::new().in_place()).cost(), Some(2));
}

#[test]
fn pruning_keeps_one_order_of_commuting_moves() {
    let switches = "3 2 2 2  0 - - => 1 - -  - 0 - => - 1 -  - - 0 => - - 1  GOAL 1 1 1";
    assert_eq!(pruned_tree(&puzzle(switches, "0 0 0"), 4), [3, 3, 1, 0]);
}

#[test]
fn ranks_follow_the_invariants() {
    let ranks = |text: &str, start| puzzle(text, start).rank_count();
    assert_eq!(ranks(&pancakes(6), "0 1 2 3 4 5"), 720);
    assert_eq!(ranks(&pancakes(6), "0 0 0 1 1 2"), 60);
    // The starred value is true, so there is exactly one 1. The last position never holds 2.
    let token = "4 2 2 2 3  1 *0 - - => 0 1 - 1  - 1 *0 - => - 0 1 -  GOAL 0 0 1 1";
    assert_eq!(ranks(token, "1 0 0 0"), 3 * 2);
    assert_eq!(at_first_goal::<Unit>(&pancakes(21).parse().unwrap()).rank_count(), u64::MAX);
}

#[test]
fn a_false_starred_value_changes_no_answer() {
    let puzzle = puzzle("2 2 2  1 *0 => 0 1  GOAL 0 1", "1 1");
    assert_eq!(Search::new(&puzzle, puzzle.start()).run(BidirectionalBfs::new()).cost(), Some(1));
}

#[test]
fn an_invariant_proves_that_there_is_no_solution() {
    let flips = "3 2 2 2  0 0 - => 1 1 -  1 1 - => 0 0 -  0 1 - => 1 0 -  - 0 0 => - 1 1  - 1 1 => - 0 0  GOAL 0 0 0";
    for (text, start, reason) in [
        (
            SQUARE,
            "2 1 3 0",
            "every rule preserves a parity, and the parity of the start differs from that of every goal",
        ),
        (
            flips,
            "0 1 0",
            "every rule preserves a parity, and the parity of the start differs from that of every goal",
        ),
        (
            SQUARE,
            "1 1 3 0",
            "positions 1-4 only exchange their values; the start has 2 at 0 of them, and the goal at 1",
        ),
        (
            "2 3 3  0 - => 1 -  2 - => - 2  GOAL - 2",
            "0 0",
            "the goal has 2 at position 2, and no rule that can apply puts it there",
        ),
    ] {
        let puzzle = puzzle(text, start);
        let report = Search::new(&puzzle, puzzle.start()).run(Bfs::new());
        assert_eq!(
            (puzzle.obstacle().as_deref(), report.outcome, report.stats.expanded),
            (Some(reason), Outcome::Unreachable, 0)
        );
    }
    assert_eq!(puzzle(SQUARE, "3 1 2 0").obstacle(), None);
}

#[test]
fn too_many_predecessors_stop_a_backward_search_and_no_other() {
    let puzzle = puzzle(
        "8 9 9 9 9 9 9 9 9  - - - - - - - - => 0 0 0 0 0 0 0 0  X - - - - - - - => Y X X X X X X X  GOAL 0 0 0 0 0 0 0 0",
        "1 2 3 4 5 6 7 8",
    );
    assert!(
        search_core::Successors::new()
            .leading_to(&puzzle, &puzzle.goals().into_iter().next().unwrap())
            .is_err()
    );
    assert!(!puzzle.suits_backward_search());
    assert_eq!(Search::new(&puzzle, puzzle.start()).run(Bfs::new()).cost(), Some(1));
}

#[test]
fn the_encoding_of_a_state_is_stable() {
    let (puzzle, mut bytes) =
        (puzzle("7 2 3 256 256 256 200 1  GOAL - - - - - - -", "1 2 255 0 17 199 0"), [0; 5]);
    assert_eq!(puzzle.encoded_len(), bytes.len());
    puzzle.encode(&puzzle.start(), &mut bytes);
    assert_eq!((bytes, puzzle.decode(&bytes)), ([0xfd, 0x07, 0x88, 0x00, 199], puzzle.start()));
}

#[test]
fn vector_and_portable_code_agree_at_every_width() {
    for count in [7, 16, 17, 32, 33, 64, 65] {
        let rules: Rules = pancakes(count).parse().unwrap();
        let start = rules.scramble(3, &mut fastrand::Rng::with_seed(5));
        let [vector, portable] = [rules.clone(), rules.portable()].map(|rules| {
            let puzzle: Psvn = Psvn::new(&rules, &start).unwrap();
            let tables = Tables::new(&puzzle, TableSize::Entries(300), &Builder::new()).unwrap();
            let search = Search::new(&puzzle, puzzle.start());
            let reports = [
                search.clone().run(Iddfs::new().in_place()),
                search.run(IdaStar::new().heuristic(&tables).in_place()),
            ];
            (
                puzzle.rank(&puzzle.start()),
                tables.to_string(),
                reports.map(|report| (report.stats.generated, report.outcome)),
            )
        });
        assert_eq!(vector, portable, "{count}");
        assert!(matches!(&vector.2[0].1, Outcome::Found(path) if path.cost() == 3), "{count}");
    }
}

#[test]
fn tables_are_added_where_a_rule_moves_one_thing() {
    let summary = |puzzle: &Psvn, entries| {
        Tables::new(puzzle, TableSize::Entries(entries), &Builder::new()).unwrap().to_string()
    };
    assert_eq!(
        summary(&puzzle(SQUARE, "3 1 2 0"), 23),
        "the sum of 2 tables of 16 entries in all, for values 1 3; values 2; a symmetric image of each state is looked up too"
    );
    assert!(
        summary(&puzzle(&pancakes(6), "0 1 2 3 4 5"), 120)
            .starts_with("the greatest of 2 tables of 240 entries")
    );
}

#[test]
fn large_costs_still_give_estimates() {
    let rules =
        "1 4  0 => 1 COST 200000  1 => 2 COST 100000  2 => 3 COST 300001  GOAL 3".parse().unwrap();
    let puzzle = Psvn::<u64>::new(&rules, "0").unwrap();
    let estimate = Tables::new(&puzzle, TableSize::Small, &Builder::new())
        .unwrap()
        .estimate(&puzzle, &puzzle.start());
    assert!((550_000..=600_001).contains(&estimate), "{estimate}");
    assert!(Psvn::<Unit>::new(&rules, "0").is_err());
}

#[test]
fn tables_obey_the_memory_limit_and_are_cached_by_their_rules() {
    let (folder, mut limits) = (tempfile::tempdir().unwrap(), Limits::default());
    limits.memory = Some(100_000);
    let files_after = |text: &str| {
        let builder = Builder::new().limits(limits.clone()).in_series().cache_in(folder.path());
        Tables::new(&at_first_goal::<u64>(&text.parse().unwrap()), TableSize::Large, &builder)
            .unwrap();
        assert!((1000..50_000).contains(&builder.table_bytes()));
        std::fs::read_dir(folder.path()).unwrap().count()
    };
    let first = files_after(&pancakes(12));
    assert_eq!(
        files_after(&pancakes(12).replace("\nGOAL", "LABEL last # the same rules\nGOAL")),
        first
    );
    assert!(files_after(&pancakes(12).replace("GOAL 0 1", "GOAL 1 0")) > first);
}

#[test]
fn a_scramble_is_within_its_steps_of_a_goal() {
    let (rules, mut random): (Rules, _) = (
        "2 5 2  0 - => 1 -  1 - => 2 0  2 - => 3 -  3 - => 4 -  GOAL 4 -".parse().unwrap(),
        fastrand::Rng::with_seed(1),
    );
    for steps in 0..20 {
        let puzzle: Psvn = Psvn::new(&rules, &rules.scramble(steps % 3, &mut random)).unwrap();
        assert_eq!(Search::new(&puzzle, puzzle.start()).run(Bfs::new()).cost(), Some(steps % 3));
    }
}

/// Returns rules that permute `count` items. Each rule reverses one list of positions.
fn reversals(count: usize, lists: impl Iterator<Item = Vec<usize>>) -> String {
    let side = |order: &[usize]| String::from_iter(order.iter().map(|at| format!("X{at} ")));
    let sorted = Vec::from_iter(0..count);
    let rules = lists.map(|list| {
        let mut order = sorted.clone();
        list.iter().zip(list.iter().rev()).for_each(|(&to, &from)| order[to] = from);
        format!("{}=> {}\n", side(&sorted), side(&order))
    });
    format!(
        "{}\n{}GOAL {}",
        format!("{count} ").repeat(count + 1),
        String::from_iter(rules),
        side(&sorted).replace('X', "")
    )
}

/// A ring of tokens, in which a move reverses four adjacent tokens.
fn top_spin(count: usize) -> String {
    reversals(count, (0..count).map(|first| (first..first + 4).map(|at| at % count).collect()))
}

#[test]
fn the_states_near_the_goal_never_hide_a_shortest_path() {
    // The pancakes have no symmetry and the ring has 20, so the hash has words as lanes for one and bytes for the other.
    for (rules, entries, depth) in [(pancakes(9), 100_000, 6), (top_spin(10), 200_000, 7)] {
        let sorted = at_first_goal::<Unit>(&rules.parse().unwrap());
        let tables = Tables::new(&sorted, TableSize::Entries(entries), &Builder::new()).unwrap();
        let summary = tables.to_string();
        let found: u32 = summary.rsplit(' ').nth(4).unwrap().parse().unwrap();
        assert!(found >= depth, "{summary}");
        let nearest = Search::new(&sorted, sorted.start()).reachable().take(360_000);
        for (state, cost) in nearest.map(Result::unwrap).step_by(499) {
            let report =
                Search::new(&sorted, state).run(IdaStar::new().heuristic(&tables).in_place());
            assert_eq!(report.cost(), Some(cost));
        }
    }
}

#[test]
fn the_symmetries_of_the_rules_must_keep_the_goal() {
    let count = |text: &str| {
        let puzzle = at_first_goal::<u64>(&text.parse().unwrap());
        puzzle.symmetric_states(&puzzle.start()).len()
    };
    // A ring of ten has the symmetries of a regular decagon.
    assert_eq!(count(&top_spin(10)), 20);
    assert_eq!(count(&top_spin(10).replace("GOAL 0 1 2", "GOAL 0 0 2")), 2);
    assert_eq!(count(&top_spin(10).replace("GOAL 0 1 2 3", "GOAL 0 0 2 0")), 1);
    assert_eq!(count(&top_spin(10).replace("\nGOAL", " COST 2 GOAL")), 2);
    assert_eq!(count(&pancakes(6)), 1);
    assert_eq!(count(SQUARE), 2);
}

/// Three coins, each with two faces. A move exchanges two coins, and the first rule also turns both over.
const COINS: &str = "6  6 6 6 6 6 6
    A B C D - - => D C B A - -    A B C D - - => C D A B - -    - - A B C D => - - C D A B
    GOAL 0 1 2 3 4 5";

#[test]
fn pieces_are_ranked_and_described() {
    let coins = puzzle(COINS, "0 1 2 3 4 5");
    assert_eq!(
        [Search::new(&coins, coins.start()).dense_census().total(), coins.rank_count()],
        [24, 24]
    );
    assert_eq!(
        coins.findings()[..2],
        [
            "Positions 1-6 only exchange their values.",
            "Positions 1-6 hold 3 pieces. Each has 2 values that move together, and 2 orientations. The sum of the orientations never changes, modulo 2."
        ]
    );
}

#[test]
fn a_twisted_or_broken_piece_proves_that_there_is_no_solution() {
    let reason = |start| puzzle(COINS, start).obstacle().unwrap_or_default();
    assert!(
        reason("1 0 2 3 4 5")
            .starts_with("every rule keeps the sum of the orientations of the 3 pieces")
    );
    assert!(reason("0 2 1 3 4 5").ends_with("no piece to spare that can put 0 1 at positions 1-2"));
    assert_eq!(reason("1 0 3 2 4 5"), "");
}

#[test]
fn pieces_may_cover_only_a_part_of_a_group() {
    // The third rule never applies, but it puts position 1 in the same group as the pieces.
    let rules = "8  7 7 7 7 7 7 7 2
        - A B C D - - - => - C D A B - - -    - - - A B C D - => - - - C D A B -
        X Y - - - - - 1 => Y X - - - - - -    GOAL 0 5 6 3 4 1 2 0";
    let puzzle = puzzle(rules, "0 1 2 3 4 5 6 0");
    let search = Search::new(&puzzle, puzzle.start());
    assert_eq!(
        (search.clone().dense_census().total(), search.run(Bfs::new().store(Dense)).cost()),
        (6, Some(3))
    );
}
