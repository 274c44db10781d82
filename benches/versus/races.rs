//! The races on the sliding puzzle and the lock, and the list of all races.

use std::hint::black_box;

use pathfinding::prelude as peer;
use puzzles::lock::Lock;
use puzzles::pancake::{self, Pancakes, Stack};
use puzzles::sliding::{Board, Manhattan, Packed, Sliding};
use search_core::pattern::{Builder, NearGoals};
use search_core::prelude::*;
use search_core::{Dense, Hashed, Store, Successors};

use crate::domain::{self, Tiles};
use crate::{Race, Side, roads, single_purpose};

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
    race("BFS on the lock to 5555, hashed", || lock_bfs(Hashed::new())),
    race("BFS on the lock to 5555, dense", || lock_bfs(Dense)),
    Race { peer: "ahash", ..race("The default hasher, 8-byte states", hashers_on_the_lock) },
    Race { peer: "ahash", ..race("The default hasher, 100-byte states", hashers_on_10x10) },
    race("IDA*, Manhattan, Korf #2", korf_idastar),
    Race { peer: "a hand-written loop", ..race("IDA* against a loop, Korf #2", korf_against_loop) },
    Race { peer: "one thread", ..race("IDA* on two threads, Korf #1", korf_on_threads) },
    Race { peer: "one thread", ..race("A* on two threads, Korf #2", astar_on_threads) },
    Race {
        peer: "one thread",
        ..race("Hashed BFS on two threads, 10 million states of 3x4", bfs_on_threads)
    },
    Race {
        peer: "bidirectional BFS",
        ..race("IDA* with a perimeter, 20 pancakes", || {
            let [perimeter, plain, _] = pancakes();
            [perimeter, plain]
        })
    },
    Race {
        peer: "pattern databases",
        ..race("The same perimeter, 20 pancakes", || {
            let [perimeter, _, patterns] = pancakes();
            [perimeter, patterns]
        })
    },
    race("Grid A*, den520d", || roads::scenarios("den520d")),
    race("Grid A*, brc202d", || roads::scenarios("brc202d")),
    race("Grid A*, random512-10-0", || roads::scenarios("random512-10-0")),
    race("Jump points, den520d", || roads::jumps("den520d")),
    race("Jump points, brc202d", || roads::jumps("brc202d")),
    Race {
        peer: "grid_pathfinding",
        ..race("Jump points with four moves, den520d", || roads::jumps_with_four_moves("den520d"))
    },
    Race {
        peer: "grid_pathfinding",
        ..race("Jump points with four moves, brc202d", || roads::jumps_with_four_moves("brc202d"))
    },
    Race { peer: "petgraph", ..race("Dijkstra, 1000 pairs in Rome", roads::rome) },
    race("All of 2x5, dense, one thread", || [dense_census("2x5", 1), peer_census("2x5")]),
    Race {
        peer: "one thread",
        ..race("3x4 on two threads", || [dense_census("3x4", 2), dense_census("3x4", 1)])
    },
    Race {
        optional: true,
        ..race("All of 3x4, dense, two threads", || [dense_census("3x4", 2), peer_census("3x4")])
    },
];

fn sliding(goal: &Board) -> (Sliding, Tiles) {
    (Sliding::new(goal).unwrap(), Tiles::new(goal))
}

/// Instances 1 and 2 of Korf (1985), which take 57 and 55 moves.
const KORF: [&str; 2] =
    ["14 13 15 7 11 12 9 5 6 0 2 1 4 8 10 3", "13 5 4 10 9 12 8 14 2 3 7 1 0 15 11 6"];

fn korf(number: usize) -> (Sliding, Packed, Tiles, u64) {
    let board: Board = KORF[number - 1].parse().unwrap();
    let (puzzle, tiles) = sliding(&Board::blank_first(board.size()));
    let start = puzzle.state(&board).unwrap();
    (puzzle, start, tiles, domain::pack(&board))
}

fn korf_astar() -> [Side; 2] {
    let (puzzle, start, tiles, word) = korf(2);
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

pub fn korf_idastar() -> [Side; 2] {
    let (puzzle, start, tiles, word) = korf(2);
    let ours = move || {
        Search::new(&puzzle, start)
            .run(IdaStar::new().heuristic(Manhattan).in_place())
            .cost()
            .unwrap()
            .into()
    };
    let theirs = move || {
        let successors = |&state: &u64| tiles.successors(state).map(|next| (next, 1));
        peer::idastar(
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

/// Both sides must generate the same number of states.
fn korf_against_loop() -> [Side; 2] {
    let (puzzle, start, _, word) = korf(2);
    let ours = move || {
        Search::new(&puzzle, start)
            .run(IdaStar::new().heuristic(Manhattan).in_place())
            .stats
            .generated
    };
    [Box::new(ours), Box::new(move || single_purpose::generated_to_solve(black_box(word)))]
}

fn on_threads(threads: usize, work: impl Fn() -> u64 + Sync + 'static) -> Side {
    let pool = rayon::ThreadPoolBuilder::new().num_threads(threads).build().unwrap();
    Box::new(move || pool.install(&work))
}

fn korf_on_threads() -> [Side; 2] {
    [2, 1].map(|threads| {
        let ((puzzle, start, ..), engine) =
            (korf(1), IdaStar::new().heuristic(Manhattan).in_place().parallel());
        on_threads(threads, move || Search::new(&puzzle, start).run(engine).cost().unwrap().into())
    })
}

fn astar_on_threads() -> [Side; 2] {
    [2, 1].map(|threads| {
        let (puzzle, start, ..) = korf(2);
        on_threads(threads, move || {
            Search::new(&puzzle, start).run(AStar::new().parallel()).cost().unwrap().into()
        })
    })
}

fn bfs_on_threads() -> [Side; 2] {
    [2, 1].map(|threads| {
        let (puzzle, _) = sliding(&Board::blank_last("3x4".parse().unwrap()));
        on_threads(threads, move || {
            let endless = Space::over(&puzzle).goal_where(|_| false);
            let search = Search::new(&endless, *puzzle.goal()).max_expansions(10_000_000);
            if threads > 1 { search.run(Bfs::new().parallel()) } else { search.run(Bfs::new()) }
                .stats
                .expanded
        })
    })
}

/// Returns sides that use a perimeter, bidirectional BFS and the bundled pattern databases. Each builds its tables, and then
/// solves the same ten stacks, which are scrambled by ten random flips.
fn pancakes() -> [Side; 3] {
    let sorted = Stack::sorted(20).unwrap();
    let (puzzle, mut random) = (Pancakes::for_stack(&sorted), fastrand::Rng::with_seed(1));
    let mut flip =
        |stack, _| random.choice(Successors::new().of(&puzzle, &stack).unwrap()).unwrap().1;
    let stacks: [Stack; 10] = std::array::from_fn(|_| (0..10).fold(sorted, &mut flip));
    let total = move |solve: &dyn Fn(Stack) -> Option<u32>| {
        stacks.map(|stack| u64::from(solve(stack).unwrap())).iter().sum()
    };
    let [first, second, third] = [puzzle.clone(), puzzle.clone(), puzzle];
    [
        Box::new(move || {
            let perimeter = Builder::new()
                .build("pancakes", NearGoals::new(&first).unwrap().max_bytes(4 << 20))
                .unwrap();
            total(&|stack| {
                Search::new(&first, stack)
                    .run(IdaStar::new().heuristic(&perimeter).in_place())
                    .cost()
            })
        }),
        Box::new(move || {
            total(&|stack| Search::new(&second, stack).run(BidirectionalBfs::new()).cost())
        }),
        Box::new(move || {
            let patterns = pancake::Patterns::new(&third, &Builder::new()).unwrap();
            total(&|stack| {
                Search::new(&third, stack).run(IdaStar::new().heuristic(&patterns)).cost()
            })
        }),
    ]
}

fn dense_census(size: &str, threads: usize) -> Side {
    let (puzzle, _) = sliding(&Board::blank_last(size.parse().unwrap()));
    on_threads(threads, move || {
        Search::new(&puzzle, *puzzle.goal()).dense_census().layers.iter().sum()
    })
}

fn peer_census(size: &str) -> Side {
    let (_, tiles) = sliding(&Board::blank_last(size.parse().unwrap()));
    Box::new(move || peer::bfs_reach(tiles.goal, |&state| tiles.successors(state)).count() as u64)
}

fn all_of_2x5() -> [Side; 2] {
    let (puzzle, _) = sliding(&Board::blank_last("2x5".parse().unwrap()));
    let ours = move || {
        Search::new(&puzzle, *puzzle.goal()).layers().map(|layer| layer.unwrap().len() as u64).sum()
    };
    [Box::new(ours), peer_census("2x5")]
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

fn lock_bfs(store: impl Store<Lock> + 'static) -> [Side; 2] {
    let lock = Lock::new("5555".parse().unwrap(), []).unwrap();
    let ours = move || {
        Search::new(&lock, lock.zeros()).run(Bfs::new().store(store.clone())).cost().unwrap().into()
    };
    let theirs = || {
        let wheels = black_box(4);
        peer::bfs(&0, |&code| domain::turns(code, wheels), |&code| code == 5555).unwrap().len()
            as u64
            - 1
    };
    [Box::new(ours), Box::new(theirs)]
}

fn hashers<S: Problem<Cost = Unit> + Clone + 'static>(space: S, start: S::State) -> [Side; 2] {
    let search = Search::new(Box::new(space), start).max_expansions(20_000);
    let (same, keyed) = (search.clone(), Hashed::with_hasher(ahash::RandomState::new()));
    [
        Box::new(move || search.reborrow().run(Bfs::new()).stats.generated),
        Box::new(move || same.reborrow().run(Bfs::new().store(keyed.clone())).stats.generated),
    ]
}

fn hashers_on_the_lock() -> [Side; 2] {
    let lock = Lock::new("5555".parse().unwrap(), []).unwrap();
    hashers(lock.clone(), lock.zeros())
}

fn hashers_on_10x10() -> [Side; 2] {
    let goal = Board::blank_last("10x10".parse().unwrap());
    let (puzzle, mut tiles) = (Sliding::wide(&goal), goal.tiles().to_vec());
    tiles[..3].rotate_left(1);
    let start =
        puzzle.state(&Board::from_rows(&Vec::from_iter(tiles.chunks(10))).unwrap()).unwrap();
    hashers(puzzle, start)
}
