//! Races on states that are written in the most natural way. Both sides use the same moves.

use pathfinding::prelude::{bfs, bfs_reach};
use puzzles::pancake::{Pancakes, Stack};
use puzzles::sokoban::Sokoban;
use search_core::prelude::*;

use crate::Race;

pub const ALL: &[Race] = &[
    Race {
        name: "Natural 2x2x2 cube, derive alone",
        peer: "pathfinding",
        optional: false,
        sides: || {
            let ours =
                || Search::new(&Space::new(Cube::turns).packed(), Cube::SOLVED).census().total();
            [Box::new(ours), Box::new(|| bfs_reach(Cube::SOLVED, Cube::turns).count() as u64)]
        },
    },
    Race {
        name: "Natural 2x2x2 cube, with bounds, two threads",
        peer: "pathfinding",
        optional: false,
        sides: || {
            let ours = || {
                Search::new(&Space::new(Bounded::turns).packed(), Bounded::SOLVED)
                    .dense_census()
                    .total()
            };
            [Box::new(ours), Box::new(|| bfs_reach(Bounded::SOLVED, Bounded::turns).count() as u64)]
        },
    },
    Race {
        name: "Natural blocks world, BFS",
        peer: "pathfinding",
        optional: false,
        sides: || {
            let ours = || {
                let world = Space::new(restack).goal(unreachable_goal()).packed();
                Search::new(&world, tower(8)).run(Bfs::new()).cost().map_or(0, u64::from)
            };
            let theirs = || {
                let goal = unreachable_goal();
                bfs(&tower(8), restack, |stacks| *stacks == goal)
                    .map_or(0, |path| path.len() as u64 - 1)
            };
            [Box::new(ours), Box::new(theirs)]
        },
    },
    Race {
        name: "Natural 11 pancakes, two threads",
        peer: "the bundled puzzle",
        optional: false,
        sides: || {
            let sorted = Pile(std::array::from_fn(|size| size as u8));
            let ours =
                move || Search::new(&Space::new(flips).packed(), sorted).dense_census().total();
            let stack = Stack::sorted(11).unwrap();
            [
                Box::new(ours),
                Box::new(move || {
                    Search::new(&Pancakes::for_stack(&stack), stack).dense_census().total()
                }),
            ]
        },
    },
];

/// For each of the nine turns: the position that each corner comes from, and how the turn twists
/// that corner.
const TURNS: [[[u8; 7]; 2]; 9] = {
    let quarters = [
        [[3, 0, 1, 2, 4, 5, 6], [0; 7]],
        [[4, 1, 2, 0, 6, 5, 3], [2, 0, 0, 1, 1, 0, 2]],
        [[1, 5, 2, 3, 0, 4, 6], [1, 2, 0, 0, 2, 1, 0]],
    ];
    let (mut turns, mut turn) = ([[[0; 7]; 2]; 9], 0);
    while turn < 9 {
        let before = if turn % 3 == 0 { [[0, 1, 2, 3, 4, 5, 6], [0; 7]] } else { turns[turn - 1] };
        turns[turn] = turned(before, &quarters[turn / 3]);
        turn += 1;
    }
    turns
};

#[inline]
const fn turned([corners, twists]: [[u8; 7]; 2], [from, twist]: &[[u8; 7]; 2]) -> [[u8; 7]; 2] {
    let (mut next, mut at) = ([[0; 7]; 2], 0);
    while at < 7 {
        next[0][at] = corners[from[at] as usize];
        next[1][at] = (twists[from[at] as usize] + twist[at]) % 3;
        at += 1;
    }
    next
}

#[derive(Clone, Copy, PartialEq, Eq, Hash, State)]
struct Cube {
    corners: [u8; 7],
    twists: [u8; 7],
}

#[derive(Clone, Copy, PartialEq, Eq, Hash, State)]
struct Bounded {
    #[state(permutation)]
    corners: [u8; 7],
    #[state(below = 3)]
    twists: [u8; 7],
}

macro_rules! cubes {
    ($($cube:ident),*) => {$(
        impl $cube {
            const SOLVED: Self = Self { corners: [0, 1, 2, 3, 4, 5, 6], twists: [0; 7] };

            fn turns(&self) -> impl Iterator<Item = Self> + use<> {
                let cube = [self.corners, self.twists];
                TURNS.iter().map(move |turn| turned(cube, turn)).map(|[corners, twists]| Self { corners, twists })
            }
        }
    )*};
}
cubes!(Cube, Bounded);

type Stacks = Vec<Vec<u8>>;

fn tower(blocks: u8) -> Stacks {
    vec![(0..blocks).collect(), Vec::new(), Vec::new()]
}

/// Returns a goal that cannot be reached, because it has an extra block. A search for it visits all
/// 1,814,400 states.
fn unreachable_goal() -> Stacks {
    tower(9)
}

fn restack(stacks: &Stacks) -> Vec<Stacks> {
    let mut moves = Vec::new();
    for from in (0..stacks.len()).filter(|&from| !stacks[from].is_empty()) {
        for to in (0..stacks.len()).filter(|&to| to != from) {
            let mut next = stacks.clone();
            let block = next[from].pop();
            next[to].extend(block);
            moves.push(next);
        }
    }
    moves
}

#[derive(Clone, Copy, PartialEq, Eq, Hash, State)]
struct Pile(#[state(permutation)] [u8; 11]);

fn flips(&pile: &Pile) -> impl Iterator<Item = Pile> + use<> {
    (2..=11).map(move |count| {
        let mut next = pile;
        next.0[..count].reverse();
        next
    })
}

/// Prints the resident memory of searches that stop at a limit of 64 MB. Each runs in a separate
/// process.
pub fn limits() {
    println!("| Space | With the derive | With nothing added |\n|---|--:|--:|");
    for space in ["blocks", "sokoban"] {
        let [packed, plain] = ["packed", "plain"].map(|form| {
            let mut child = std::process::Command::new(std::env::current_exe().unwrap());
            String::from_utf8(child.args(["--limit", space, form]).output().unwrap().stdout)
                .unwrap()
        });
        println!("| {space} | {packed} | {plain} |");
    }
}

pub fn limit(space: &str, is_packed: bool) {
    fn fill<S: Problem<Cost = Unit, State: search_core::Pack>>(
        space: S,
        start: S::State,
        is_packed: bool,
    ) -> bool {
        let outcome = match is_packed {
            true => {
                Search::new(&packed(space), start).max_memory(64_000_000).run(Bfs::new()).outcome
            }
            false => Search::new(&space, start).max_memory(64_000_000).run(Bfs::new()).outcome,
        };
        matches!(outcome, Outcome::Stopped(StopReason::MemoryLimit))
    }
    const HALL: &str = "############|#@         #|# $ $ $ $  #|#          #|#  $ $ $ $ #|#          #|#  ....    #|#  ....    #|############";
    let hall: Sokoban = HALL.parse().unwrap();
    assert!(match space {
        "blocks" => fill(Space::new(restack).goal(tower(1)), tower(12), is_packed),
        _ => fill(&hall, hall.start(), is_packed),
    });
    print!("{:.1} MB", crate::peak().unwrap_or(f64::NAN));
}
