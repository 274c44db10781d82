//! Times what `solve` does by default against the best plain search, on every published PSVN file.

use crate::command::{cold, psvn_folder, scramble};
use crate::median;

/// The lengths of the scrambles. They continue until no plain search solves one within its limit.
const STEPS: [u32; 14] = [4, 8, 10, 12, 16, 24, 32, 48, 64, 100, 300, 1000, 10_000, 30_000];
const LIMIT: &str = "--time-limit 3s";
const ROUNDS: usize = 3;

/// Returns the median times of the default and of the best plain search, and the median of their ratio. Returns `None` if
/// no plain search finishes.
fn race(solve: &str, plain: [&str; 2]) -> Option<[f64; 3]> {
    let commands = plain.map(|algorithm| format!("{solve} --algo {algorithm} {LIMIT}"));
    // The bidirectional search usually wins, so the forward search gets only as much time as that one took.
    let both_ends = cold(&commands[1]);
    let forward = cold(&format!(
        "{solve} --algo {} --time-limit {:.0}ms",
        plain[0],
        1000.0 * both_ends.seconds
    ));
    let finished = [forward, both_ends]
        .into_iter()
        .zip(&commands)
        .filter(|(run, _)| run.field("status") == ["\"solved\""]);
    let (expected, best) =
        finished.min_by(|one, other| one.0.seconds.total_cmp(&other.0.seconds))?;
    let rounds = Vec::from_iter((0..ROUNDS).map(|_| {
        let (default, plain) = (cold(solve), cold(best));
        assert_eq!(default.field("answer"), expected.field("answer"), "{solve}");
        [default.seconds, plain.seconds, default.seconds / plain.seconds]
    }));
    Some([0, 1, 2].map(|at| median(rounds.iter().map(|round| round[at]))))
}

pub fn run() {
    let paths = std::fs::read_dir(psvn_folder()).unwrap().map(|entry| entry.unwrap().path());
    let mut files = Vec::from_iter(
        paths.filter(|path| path.extension().is_some_and(|ending| ending == "psvn")),
    );
    files.sort();
    println!(
        "| File | Starts | Worst ratio | Its times | Ratio on the hardest start | Its times |\n|---|--:|--:|--:|--:|--:|"
    );
    for path in files {
        let name = path.file_stem().unwrap().to_str().unwrap();
        let rules: search_rules::Rules =
            String::from_utf8_lossy(&std::fs::read(&path).unwrap()).parse().unwrap();
        let plain = if rules.has_unit_costs() {
            ["bfs", "bidirectional-bfs"]
        } else {
            ["dijkstra", "bidirectional-dijkstra"]
        };
        let races = Vec::from_iter(
            STEPS.into_iter().map_while(|steps| race(&scramble(name, steps, steps), plain)),
        );
        let greatest = |at: usize| races.iter().max_by(|one, other| one[at].total_cmp(&other[at]));
        let [worst, hardest] = [2, 1].map(|at| {
            greatest(at).map_or("|".into(), |[default, plain, ratio]| {
                format!("{ratio:.2} | {:.0} and {:.0} ms", 1e3 * default, 1e3 * plain)
            })
        });
        println!("| `{name}` | {} | {worst} | {hardest} |", races.len());
    }
}
