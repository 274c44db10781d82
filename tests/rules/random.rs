//! Random rule sets: every optimal engine, with move pruning and automatic tables, must agree with the interpreter.

use std::collections::{BTreeMap, BTreeSet};
use std::ops::Range;

use fastrand::Rng;
use search_core::pattern::Builder;
use search_core::prelude::*;
use search_core::{Dense, Ranked, ReportOf, Successors, checker};
use search_rules::{Psvn, RuleCost, Rules, TableSize, Tables};

use crate::families;
use crate::interpreter::{Puzzle, State, written};

/// An engine with no visited set may need longer than this to try every path of an unsolvable puzzle.
const PATIENCE: u64 = 5000;
/// Larger dense stores would make the tests slow.
const MAX_DENSE_RANKS: u64 = 100_000;

#[derive(Debug, Default)]
struct Tally {
    solvable: u32,
    proved_by_invariants: u32,
    with_several_tables: u32,
    proved_by_pieces: u32,
    with_pieces: u32,
    with_symmetries: u32,
    with_two_views: u32,
    with_perimeter: u32,
    inconsistent: u32,
    searches: u32,
    stopped: u32,
}

fn any_rules(seed: u64) -> Puzzle {
    // The padding makes rows longer than each vector width, and makes states too large to be stored inline.
    let padding = [4, 9, 15].get(seed as usize % 50).copied().unwrap_or(0);
    let puzzle = Puzzle::random(&mut Rng::with_seed(seed), padding);
    if seed.is_multiple_of(3) { puzzle.with_too_many_outcomes() } else { puzzle }
}

fn try_any_rules(seeds: Range<u64>) {
    let (count, tally) = ((seeds.end - seeds.start) as u32, try_seeds(seeds, any_rules));
    assert!(
        tally.solvable > count / 2
            && tally.proved_by_invariants > count / 20
            && tally.with_several_tables > count / 10,
        "{tally:?}"
    );
    assert!(tally.stopped < tally.searches / 200, "{tally:?}");
}

fn try_seeds(seeds: Range<u64>, generate: fn(u64) -> Puzzle) -> Tally {
    let mut tally = Tally::default();
    for seed in seeds {
        let reference = generate(seed);
        let rules: Rules = reference.text().parse().unwrap();
        let rules = if seed % 7 == 0 { rules.portable() } else { rules };
        let (case, start) = (
            format!("seed {seed}, from {:?}:\n{}", reference.start, reference.text()),
            written(&reference.start),
        );
        let distances = reference.distances();
        let least =
            distances.iter().filter(|found| reference.is_goal(found.0)).map(|found| *found.1).min();
        let mut judge = Judge { case: &case, least, tally: &mut tally };
        let entries = [2, 6, 20, 1000][seed as usize % 4];
        let puzzle = Psvn::<u64>::new(&rules, &start).unwrap();
        let tables = judge.by_cost(&puzzle, &reference, entries);
        judge.symmetries(&puzzle, &reference, &tables, &distances);
        if seed % 10 == 0 {
            let findings = checker!(&puzzle, [puzzle.start()])
                .heuristic("auto", &tables)
                .in_place(&tables)
                .run();
            assert!(findings.passed(), "{findings}\n{case}");
        }
        if let Ok(puzzle) = Psvn::<Unit>::new(&rules, &start) {
            let search = || Search::new(&puzzle, puzzle.start());
            judge.report::<Unit>("bidirectional-bfs", search().run(BidirectionalBfs::new()));
            judge.report::<Unit>(
                "iddfs",
                search().max_expansions(PATIENCE).run(Iddfs::new().in_place()),
            );
            let size = |depth| distances.values().filter(|&&cost| cost == depth).count() as u64;
            let layers = Vec::from_iter((0..).map(size).take_while(|&size| size > 0));
            assert_eq!(search().census().layers, layers, "{case}");
            if puzzle.rank_count() < MAX_DENSE_RANKS {
                assert_eq!(search().dense_census().layers, layers, "{case}");
                judge.report::<Unit>("dense bfs", search().run(Bfs::new().store(Dense)));
                judge.report::<Unit>(
                    "dense bidirectional-bfs",
                    search().run(BidirectionalBfs::new().store(Dense)),
                );
            }
        }
        tally.solvable += u32::from(least.is_some());
    }
    println!("{tally:?}");
    tally
}

struct Judge<'a> {
    case: &'a str,
    least: Option<u64>,
    tally: &'a mut Tally,
}

impl Judge<'_> {
    fn report<C: RuleCost>(&mut self, engine: &str, report: ReportOf<Psvn<C>>) {
        self.tally.searches += 1;
        match report.outcome {
            Outcome::Stopped(StopReason::ExpansionLimit) => self.tally.stopped += 1,
            Outcome::Stopped(reason) => panic!("{engine} stopped: {reason}; {}", self.case),
            _ => assert_eq!(report.cost().map(Into::into), self.least, "{engine}, {}", self.case),
        }
    }

    /// Checks on some reachable states that each symmetry maps goals to goals and moves to moves. Also checks that the
    /// tables never overestimate on the way to a goal.
    fn symmetries(
        &mut self,
        puzzle: &Psvn<u64>,
        reference: &Puzzle,
        tables: &Tables,
        distances: &BTreeMap<State, u64>,
    ) {
        let plain = |state: &search_rules::State| -> State {
            puzzle.values(state).iter().map(|value| value.parse().unwrap()).collect()
        };
        let count = puzzle.symmetric_states(&puzzle.start()).len();
        self.tally.with_symmetries += u32::from(count > 1);
        let states = Search::new(puzzle, puzzle.start()).reachable().map(Result::unwrap);
        for (state, cost) in states.step_by(distances.len().div_ceil(6)) {
            assert_eq!(distances[&plain(&state)], cost, "{}", self.case);
            assert_eq!(puzzle.unrank(puzzle.rank(&state)), state, "{}", self.case);
            let (images, mut moves) = (puzzle.symmetric_states(&state), Successors::new());
            let moves = Vec::from_iter(
                moves
                    .of(puzzle, &state)
                    .unwrap()
                    .map(|(_, next, cost)| (puzzle.symmetric_states(&next), cost)),
            );
            for symmetry in 1..count.min(8) {
                let image = plain(&images[symmetry]);
                assert_eq!(
                    reference.is_goal(&image),
                    reference.is_goal(&plain(&state)),
                    "{}",
                    self.case
                );
                assert_eq!(
                    BTreeSet::from_iter(
                        reference
                            .successors(&image)
                            .into_iter()
                            .map(|(_, next, cost)| (next, cost))
                    ),
                    moves.iter().map(|(images, cost)| (plain(&images[symmetry]), *cost)).collect(),
                    "{}",
                    self.case
                );
            }
            let rest = Search::new(puzzle, state.clone()).run(Dijkstra::new()).cost();
            assert!(
                rest.is_none_or(|rest| tables.estimate(puzzle, &state) <= rest),
                "{}",
                self.case
            );
        }
    }

    fn by_cost(&mut self, puzzle: &Psvn<u64>, reference: &Puzzle, entries: u32) -> Tables {
        let (start, mut moves) = (puzzle.start(), Successors::new());
        let found = moves.of(puzzle, &start).unwrap().map(|(action, next, cost)| {
            (puzzle.label(action).to_owned(), puzzle.text(&next), cost)
        });
        let expected = reference
            .successors(&reference.start)
            .into_iter()
            .map(|(rule, next, cost)| (format!("rule_{rule}"), written(&next), cost));
        assert_eq!(BTreeSet::from_iter(found), expected.collect(), "{}", self.case);
        assert_eq!(puzzle.unrank(puzzle.rank(&start)), start, "{}", self.case);

        let tables = Tables::new(puzzle, TableSize::Entries(entries), &Builder::new()).unwrap();
        self.tally.proved_by_invariants += u32::from(puzzle.obstacle().is_some());
        self.tally.with_several_tables += u32::from(tables.to_string().starts_with("the "));
        self.tally.proved_by_pieces +=
            u32::from(puzzle.obstacle().is_some_and(|reason| reason.contains("pieces")));
        self.tally.with_pieces += u32::from(puzzle.findings().concat().contains("pieces"));
        self.tally.with_two_views += u32::from(tables.to_string().contains("symmetric image"));
        self.tally.with_perimeter += u32::from(tables.to_string().contains("states within"));
        self.tally.inconsistent += u32::from(!tables.is_consistent(puzzle));
        let search = || Search::new(puzzle, start.clone());
        self.report::<u64>("dijkstra", search().run(Dijkstra::new()));
        self.report::<u64>("bidirectional-dijkstra", search().run(BidirectionalDijkstra::new()));
        self.report::<u64>("astar", search().run(AStar::new().heuristic(&tables)));
        self.report::<u64>(
            "bidirectional-astar",
            search().run(BidirectionalAStar::new().heuristic(&tables)),
        );
        self.report::<u64>("fringe", search().run(Fringe::new().heuristic(&tables)));
        self.report::<u64>(
            "anytime-astar",
            search().run(AnytimeAStar::new(2.0).heuristic(&tables)),
        );
        let search = || search().max_expansions(PATIENCE);
        self.report::<u64>("idastar", search().run(IdaStar::new().heuristic(&tables).in_place()));
        self.report::<u64>(
            "branch-and-bound",
            search().run(BranchAndBound::new().heuristic(&tables).in_place()),
        );
        tables
    }
}

#[test]
fn the_first_5000_random_rule_sets_match_the_interpreter() {
    try_any_rules(0..5000);
}

#[test]
fn the_next_5000_random_rule_sets_match_the_interpreter() {
    try_any_rules(5000..10_000);
}

#[test]
fn random_puzzles_with_pieces_match_the_interpreter() {
    let tally = try_seeds(0..300, |seed| families::with_pieces(&mut Rng::with_seed(seed)));
    assert!(
        tally.with_pieces > 60
            && tally.proved_by_pieces > 10
            && tally.solvable > 100
            && tally.with_perimeter > 20,
        "{tally:?}"
    );
}

#[test]
fn random_symmetric_and_nearly_symmetric_rule_sets_match_the_interpreter() {
    let tally = try_seeds(0..2000, |seed| families::with_symmetry(&mut Rng::with_seed(seed)));
    assert!(tally.with_symmetries > 300 && tally.with_two_views > 10, "{tally:?}");
}

#[test]
fn random_sliding_puzzles_match_the_interpreter() {
    let tally = try_seeds(0..500, |seed| families::with_slides(&mut Rng::with_seed(seed)));
    assert!(tally.inconsistent > 100 && tally.solvable > 200, "{tally:?}");
}
