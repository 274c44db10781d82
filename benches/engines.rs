//! Criterion benchmarks of each engine and hasher: `cargo bench -p benches`.

use std::hint::black_box;

use criterion::Criterion;
use puzzles::lock::Lock;
use puzzles::sliding::{Board, Sliding};
use search_core::prelude::*;
use search_core::{Hashed, lineup};

fn engines(criterion: &mut Criterion) {
    let board: Board = "867/254/301".parse().unwrap();
    let puzzle = Sliding::new(&Board::blank_last(board.size())).unwrap();
    let search = Search::new(&puzzle, puzzle.state(&board).unwrap()).max_expansions(200_000);
    let mut group = criterion.benchmark_group("hardest 3x3");
    for entrant in lineup!(&puzzle).entrants() {
        group.bench_function(entrant.label().to_string(), |bencher| {
            bencher.iter(|| entrant.run(black_box(search.clone())))
        });
    }
}

fn hashers<S: Problem<Cost = Unit>>(criterion: &mut Criterion, name: &str, search: &Search<&S>) {
    let mut group = criterion.benchmark_group(name);
    group.bench_function("rustc-hash", |bencher| bencher.iter(|| search.clone().run(Bfs::new())));
    let keyed = Bfs::new().store(Hashed::with_hasher(ahash::RandomState::new()));
    group.bench_function("ahash", |bencher| bencher.iter(|| search.clone().run(keyed.clone())));
}

fn main() {
    let mut criterion = Criterion::default().sample_size(20).configure_from_args();
    engines(&mut criterion);

    let lock = Lock::new("5555".parse().unwrap(), []).unwrap();
    hashers(&mut criterion, "8-byte states", &Search::new(&lock, lock.zeros()));
    let size = "10x10".parse().unwrap();
    let puzzle = Sliding::wide(&Board::blank_last(size));
    let mut tiles = Board::blank_last(size).tiles().to_vec();
    tiles[..3].rotate_left(1);
    let board = Board::from_rows(&tiles.chunks(10).collect::<Vec<_>>()).unwrap();
    let search = Search::new(&puzzle, puzzle.state(&board).unwrap()).max_expansions(20_000);
    hashers(&mut criterion, "100-byte states", &search);
    criterion.final_summary();
}
