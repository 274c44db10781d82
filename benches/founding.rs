//! Times the 2x3 sliding puzzle, Open the Lock and the minimum depth of a tree, on every engine
//! that applies and on `pathfinding`. Run it with `cargo bench`.
//!
//! Every search is checked against the known answer before it is timed.

mod domain;

use std::hash::Hash;
use std::hint::black_box;
use std::time::Duration;

use criterion::measurement::WallTime;
use criterion::{BenchmarkGroup, Criterion};
use domain::Tiles;
use pathfinding::prelude as peer;
use puzzles::lock::{Code, Lock};
use puzzles::sliding::{Board, Sliding};
use puzzles::tree::BinaryTree;
use search_core::prelude::*;
use search_core::{Engine, Limits};

/// One problem, with the number of moves in its shortest solution.
struct Case<'a, S: Problem> {
    group: BenchmarkGroup<'a, WallTime>,
    space: &'a S,
    start: S::State,
    moves: u32,
}

impl<S: Problem<Cost = Unit>> Case<'_, S> {
    fn engine<E: Engine<S> + Clone>(&mut self, engine: E) -> &mut Self {
        self.engine_within(engine, Limits::default())
    }

    fn engine_within<E: Engine<S> + Clone>(&mut self, engine: E, limits: Limits) -> &mut Self {
        let search = || {
            let search = Search::new(self.space, black_box(self.start.clone()));
            search.limits(limits.clone()).run(engine.clone())
        };
        let cost = search().cost().expect("the problem has a solution");
        assert!(cost == self.moves || cost > self.moves && !engine.guarantee().is_optimal());
        self.group.bench_function(E::PROFILE.name, |bencher| bencher.iter(search));
        self
    }

    /// Times the engines that need nothing but moves and a goal test.
    fn uninformed_engines(&mut self) -> &mut Self {
        self.engine(Bfs::new()).engine(Dfs::new()).engine(Iddfs::new()).engine(Dijkstra::new())
    }

    fn informed_engines(&mut self) -> &mut Self
    where
        S: Informed + Goals + Predecessors + Distance,
    {
        // Without a depth limit, branch and bound would follow a path through most of the space first.
        let mut depth_limit = Limits::default();
        depth_limit.depth = Some(self.moves + 2);
        self.engine(BidirectionalBfs::new())
            .engine(BidirectionalDijkstra::new())
            .engine(AStar::new())
            .engine(BidirectionalAStar::new())
            .engine(IdaStar::new())
            .engine(WeightedAStar::new(2.0))
            .engine(AnytimeAStar::new(2.0))
            .engine(Greedy::new())
            .engine(Beam::new(1000))
            .engine(Fringe::new())
            .engine_within(BranchAndBound::new().heuristic(heuristic::Own), depth_limit)
    }

    /// Times a search of `pathfinding`, which returns the states of its path.
    fn peer<T>(&mut self, name: &str, search: impl Fn() -> Option<Vec<T>>) -> &mut Self {
        assert_eq!(search().map(|path| path.len() as u32), Some(self.moves + 1));
        self.group.bench_function(format!("pathfinding {name}"), |bencher| bencher.iter(&search));
        self
    }

    fn uninformed_peers<T: Copy + Eq + Hash, I: Iterator<Item = T>>(
        &mut self,
        start: T,
        successors: impl Fn(&T) -> I + Copy,
        is_goal: impl Fn(&T) -> bool + Copy,
    ) -> &mut Self {
        let weighted = move |state: &T| successors(state).map(|next| (next, 1_u32));
        self.peer("bfs", || peer::bfs(&black_box(start), successors, is_goal))
            .peer("iddfs", || peer::iddfs(black_box(start), successors, is_goal))
            .peer("dijkstra", || Some(peer::dijkstra(&black_box(start), weighted, is_goal)?.0))
    }

    fn informed_peers<I: Iterator<Item = u64>>(
        &mut self,
        [start, goal]: [u64; 2],
        successors: impl Fn(&u64) -> I + Copy,
        estimate: impl Fn(&u64) -> u32 + Copy,
    ) -> &mut Self {
        let weighted = move |state: &u64| successors(state).map(|next| (next, 1));
        let is_goal = move |state: &u64| *state == goal;
        self.uninformed_peers(start, successors, is_goal)
            .peer("bidirectional-bfs", || {
                peer::bfs_bidirectional(&black_box(start), &goal, successors, successors)
            })
            .peer("astar", || Some(peer::astar(&black_box(start), weighted, estimate, is_goal)?.0))
            .peer("idastar", || {
                Some(peer::idastar(&black_box(start), weighted, estimate, is_goal)?.0)
            })
            .peer("fringe", || {
                Some(peer::fringe(&black_box(start), weighted, estimate, is_goal)?.0)
            })
    }
}

/// Times the board from the README, and the 2x3 board that is farthest from the goal.
fn sliding(criterion: &mut Criterion) {
    for (text, moves) in [("412503", 5), ("450123", 21)] {
        let board: Board = text.parse().unwrap();
        let goal = Board::blank_last(board.size());
        let (space, tiles) = (&Sliding::new(&goal).unwrap(), &Tiles::new(&goal));
        let group = criterion.benchmark_group(format!("sliding {text}"));
        Case { group, space, start: space.state(&board).unwrap(), moves }
            .uninformed_engines()
            .informed_engines()
            .informed_peers(
                [domain::pack(&board), tiles.goal],
                |&state| tiles.successors(state),
                |&state| tiles.manhattan(state),
            );
    }
}

/// Times the first example of LeetCode 752.
fn lock(criterion: &mut Criterion) {
    const TARGET: u64 = 202;
    const DEAD_ENDS: [u64; 5] = [201, 101, 102, 1212, 2002];
    let code = |number: u64| format!("{number:04}").parse::<Code>().unwrap();
    let space = &Lock::new(code(TARGET), DEAD_ENDS.map(code)).unwrap();
    let is_dead = &Vec::from_iter((0..10_000).map(|number| DEAD_ENDS.contains(&number)));
    let wheels = black_box(4);
    let wheel_distance = |&number: &u64| {
        let gaps =
            [1, 10, 100, 1000].map(|place| (number / place % 10).abs_diff(TARGET / place % 10));
        gaps.iter().map(|&gap| gap.min(10 - gap) as u32).sum()
    };
    Case { group: criterion.benchmark_group("lock 0202"), space, start: space.zeros(), moves: 6 }
        .uninformed_engines()
        .informed_engines()
        .informed_peers(
            [0, TARGET],
            |&number| domain::turns(number, wheels).filter(|&next| !is_dead[next as usize]),
            wheel_distance,
        );
}

/// Times a complete tree of ten levels, in which every node above the leaves must be expanded.
fn tree(criterion: &mut Criterion) {
    let list = Vec::from_iter((1..1024).map(|value| value.to_string())).join(",");
    let space: &BinaryTree = &list.parse().unwrap();
    let root = space.root().unwrap();
    Case { group: criterion.benchmark_group("tree"), space, start: root, moves: 9 }
        .uninformed_engines()
        .engine(BranchAndBound::new())
        .uninformed_peers(
            root,
            |&node| space.children(node).into_iter().flatten(),
            |&node| space.children(node) == [None, None],
        );
}

fn main() {
    let mut criterion = Criterion::default()
        .warm_up_time(Duration::from_millis(200))
        .measurement_time(Duration::from_secs(1))
        .sample_size(20)
        .configure_from_args();
    sliding(&mut criterion);
    lock(&mut criterion);
    tree(&mut criterion);
    criterion.final_summary();
}
