//! Times hard instances, using the `statespace` command from the same build folder. Times are also
//! given in units of T, the time that the peer's IDA* takes on Korf's second instance.

use std::io::Write;
use std::path::Path;
use std::process::{Command, Stdio};
use std::time::Instant;

use puzzles::sliding::{Board, Sliding};
use search_core::prelude::*;

use crate::{data, median, races, time};

/// Returns the tiles and the solution length of each instance, by its number.
fn instances(file: &str) -> Vec<(String, u32)> {
    let row = |row: &str| {
        let cells: Vec<_> = row.split('\t').collect();
        (cells[1].to_owned(), cells[2].parse().unwrap())
    };
    data(file).lines().skip(1).map(row).collect()
}

/// Returns the seconds that the command takes to solve these instances. The solutions must have the
/// published lengths.
fn solve(instances: &[(String, u32)], options: &[&str], cache: &Path) -> f64 {
    let began = Instant::now();
    let mut child = Command::new(std::env::current_exe().unwrap().with_file_name("statespace"))
        .args(["solve", "sliding", "--goal", "blank-first", "--json", "--file", "-"])
        .args(options)
        .env("STATESPACE_CACHE", cache)
        .stdin(Stdio::piped())
        .stdout(Stdio::piped())
        .spawn()
        .expect("`cargo build --release` comes first");
    let boards: Vec<_> = instances.iter().map(|instance| &*instance.0).collect();
    child.stdin.take().unwrap().write_all(boards.join("\n").as_bytes()).unwrap();
    let answers = String::from_utf8(child.wait_with_output().unwrap().stdout).unwrap();
    let seconds = began.elapsed().as_secs_f64();
    assert_eq!(answers.lines().count(), instances.len());
    for (answer, (_, length)) in answers.lines().zip(instances) {
        assert!(answer.contains(&format!(r#""cost":{length},"optimal":true"#)), "{answer}");
    }
    seconds
}

/// Prints the table. `large` adds the rows whose pattern databases take minutes to build.
pub fn run(large: bool) {
    const LARGE: [&str; 2] = ["--heuristic", "pdb-large"];
    let (korf, [_, mut peer]) = (instances("korf100.tsv"), races::korf_idastar());
    let kept = std::env::current_exe().unwrap().with_file_name("tables");
    println!("| Work | Time | T | In T |\n|---|--:|--:|--:|");
    let mut row = |name: &str, work: &dyn Fn() -> f64| {
        let rounds = [(); 5].map(|()| (work(), time(&mut peer).0));
        let [ours, unit] = [rounds.map(|round| round.0), rounds.map(|round| round.1)].map(median);
        println!(
            "| {name} | {ours:.2} s | {unit:.2} s | {:.2} |",
            median(rounds.map(|round| round.0 / round.1))
        );
    };
    row("Korf's 100, empty cache", &|| solve(&korf, &[], tempfile::tempdir().unwrap().path()));
    let warm = tempfile::tempdir().unwrap();
    solve(&korf, &[], warm.path());
    row("Korf's 100, warm cache", &|| solve(&korf, &[], warm.path()));
    if large {
        solve(&korf[..1], &LARGE, &kept);
        row("Korf's 100, `pdb-large`, warm cache", &|| solve(&korf, &LARGE, &kept));
        let larger = instances("korf-felner-24.tsv");
        solve(&larger[37..38], &LARGE, &kept);
        for number in [38, 40, 25] {
            let seconds = solve(&larger[number - 1..number], &[], &kept);
            println!("| 24-puzzle #{number}, warm cache | {seconds:.2} s | | |");
        }
    }
}

/// Counts expansions on the instances that A* finishes in 2 GB.
pub fn both_ends() {
    let puzzle = Sliding::new(&Board::blank_first("4x4".parse().unwrap())).unwrap();
    let (mut finished, mut totals) = (0, [0, 0]);
    for (tiles, length) in instances("korf100.tsv") {
        let search = Search::new(&puzzle, puzzle.state(&tiles.parse().unwrap()).unwrap());
        let one = search.clone().max_memory(2_000_000_000).run(AStar::new());
        if one.path().is_some() {
            let both = search.run(BidirectionalAStar::new());
            assert_eq!([one.cost(), both.cost()], [Some(length); 2]);
            finished += 1;
            totals = [totals[0] + one.stats.expanded, totals[1] + both.stats.expanded];
        }
    }
    let [one, both] = totals;
    println!(
        "On {finished} instances A* expands {one} and BAE* {both}: {:.1}%",
        100.0 * both as f64 / one as f64
    );
}
