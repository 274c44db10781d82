//! The bundled puzzles, as the `statespace` command and the Python package offer them. Each is set up in its own module.

mod graph;
mod grid;
mod hanoi;
mod lock;
mod pancake;
mod pddl;
mod psvn;
mod rush_hour;
mod sliding;
mod sokoban;
mod tree;
mod words;

use search_cli::input::Reading;
use search_cli::prelude::*;
use search_core::{Ranked, Successors};

/// Returns the command's name, version and description.
pub fn command() -> clap::Command {
    clap::Command::new("statespace")
        .version(env!("CARGO_PKG_VERSION"))
        .about("Solve puzzles, and compare search algorithms on them")
}

/// Returns the bundled puzzles.
pub fn puzzles() -> Vec<Puzzle> {
    let puzzles = [
        sliding::puzzle(),
        lock::puzzle(),
        tree::puzzle(),
        pancake::puzzle(),
        hanoi::puzzle(),
        rush_hour::puzzle(),
        words::puzzle(),
        grid::puzzle(),
        graph::puzzle(),
        sokoban::puzzle(),
        psvn::puzzle(),
        pddl::puzzle(),
    ];
    // Each puzzle's identity and table names already describe its rules completely, so the version can be empty.
    let finished = |puzzle: Puzzle| puzzle.finished().rules_version("");
    puzzles.map(finished).into()
}

/// Returns a function for `map_err` that blames an error on `flag`.
fn in_flag<E: std::fmt::Display>(flag: &str) -> impl Fn(E) -> Error {
    move |cause| Error::about(flag, cause)
}

/// Returns the value of `--size`, which `generate` requires.
fn required<T>(size: Option<T>) -> Result<T, Error> {
    Ok(size.ok_or("generate needs --size")?)
}

/// Returns the goal given with `--to`. If there is none and the command needs no goal, returns the start instead.
fn goal<T>(given: Option<Result<T, Error>>, start: T, reading: &Reading) -> Result<T, Error> {
    given.or(reading.is_for_whole_space().then_some(Ok(start))).ok_or("give the goal with --to")?
}

/// Returns a checksum of all the moves in a space that was read from a file. Checkpoints store this checksum, so the way
/// it is computed must never change.
fn digest(space: &impl Ranked) -> String {
    let (mut checksum, mut moves) = (crc32fast::Hasher::new(), Successors::new());
    for from in 0..space.rank_count() {
        for (_, to, _) in moves.of(space, &space.unrank(from)).into_iter().flatten() {
            checksum.update([from, space.rank(&to)].map(u64::to_le_bytes).as_flattened());
        }
    }
    format!("moves {:08x}", checksum.finalize())
}
