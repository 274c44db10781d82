//! Times each engine under `Search::run`, in a lineup and in the command: `cargo run --release -p benches -- --fairness`.
//!
//! The command must have been built with `cargo build --release`. Every time is the one that the search reports.
//!
//! With glibc, set `MALLOC_TRIM_THRESHOLD_` and `MALLOC_MMAP_THRESHOLD_` to 30000000. Otherwise this long-running process
//! reuses its pages while each run of the command has to request new ones.

use std::process::Command;

use puzzles::grid::{EightWay, Map};
use puzzles::sliding::Sliding;
use search_core::prelude::*;
use search_core::{Dense, ReportOf, lineup};

use crate::{data, median};

const ROUNDS: usize = 9;
const BOARD: &str = "867254301";

/// Returns the sum of the `seconds` fields in the command's output.
fn command_seconds(arguments: &str) -> f64 {
    let program = std::env::current_exe().unwrap().with_file_name("statespace");
    let output = Command::new(program).args(arguments.split(' ')).arg("--json").output().unwrap();
    assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
    let text = String::from_utf8(output.stdout).unwrap();
    let seconds = |line: &str| {
        line.split(r#""seconds":"#).nth(1)?.split([',', '}']).next()?.parse::<f64>().ok()
    };
    text.lines().filter_map(seconds).sum()
}

fn print_row(name: &str, ways: [&dyn Fn() -> f64; 3]) {
    let rounds = [(); ROUNDS].map(|()| ways.map(|way| way()));
    let alone = median(rounds.map(|round| round[0]));
    let [lineup, command] = [1, 2].map(|way| median(rounds.map(|round| round[way] / round[0])));
    println!("| {name} | {:.2} ms | {lineup:.2} | {command:.2} |", alone * 1e3);
}

pub fn run() {
    println!("| Work | `Search::run` | In a lineup | In the command |\n|---|--:|--:|--:|");
    let puzzle = Sliding::new(&"123456780".parse().unwrap()).unwrap();
    let search = Search::new(&puzzle, puzzle.state(&BOARD.parse().unwrap()).unwrap());
    let lineup = lineup!(&puzzle);
    let repeated = |run: &dyn Fn() -> ReportOf<Sliding>| {
        median([(); 9].map(|()| run().stats.elapsed.as_secs_f64()))
    };
    let row = |name: &str, run: &dyn Fn() -> ReportOf<Sliding>| {
        let command = format!("compare sliding {BOARD} --algos {name} --repeat 9 --store hashed");
        let in_lineup = || lineup.get(name).unwrap().run(search.clone()).unwrap();
        let ways: [&dyn Fn() -> f64; 3] =
            [&|| repeated(run), &|| repeated(&in_lineup), &|| command_seconds(&command)];
        print_row(&format!("{name}, 8-puzzle"), ways);
    };
    row("bfs", &|| search.clone().run(Bfs::new()));
    row("dijkstra", &|| search.clone().run(Dijkstra::new()));
    row("astar", &|| search.clone().run(AStar::new()));
    row("fringe", &|| search.clone().run(Fringe::new()));

    // The command runs IDA* in place on the sliding puzzle, so the lock is used to time the
    // ordinary depth-first engine.
    let lock = puzzles::lock::Lock::new("1221".parse().unwrap(), []).unwrap();
    let (search, lineup) = (Search::new(&lock, lock.zeros()), lineup!(&lock));
    let ways: [&dyn Fn() -> f64; 3] = [
        &|| search.clone().run(Iddfs::new()).stats.elapsed.as_secs_f64(),
        &|| lineup.get("iddfs").unwrap().run(search.clone()).unwrap().stats.elapsed.as_secs_f64(),
        &|| command_seconds("solve lock 1221 --algo iddfs --store hashed"),
    ];
    print_row("iddfs, the lock", ways);
    map_row("den520d");
}

fn map_row(name: &str) {
    let map = Map::read(data(&format!("grids/{name}.map")).as_bytes()).unwrap();
    let text = data(&format!("grids/{name}.map.scen"));
    let queries = Vec::from_iter(map.scenarios(text.as_bytes()).map(|scenario| scenario.unwrap()));
    let problems = Vec::from_iter(
        queries.iter().map(|query| (with_goal(EightWay::new(&map), query.goal), query.start)),
    );
    let lineup = lineup!(&problems[0].0, store: Dense);
    let searches = || problems.iter().map(|(problem, start)| Search::new(problem, *start));
    let file = format!("{}/grids/{name}.map", std::env::var("STATESPACE_DATA").unwrap());
    let ways: [&dyn Fn() -> f64; 3] = [
        &|| {
            searches()
                .map(|search| search.run(AStar::new().store(Dense)).stats.elapsed.as_secs_f64())
                .sum()
        },
        &|| {
            searches()
                .map(|search| {
                    lineup.get("astar").unwrap().run(search).unwrap().stats.elapsed.as_secs_f64()
                })
                .sum()
        },
        &|| {
            command_seconds(&format!(
                "solve grid {file} --scen {file}.scen --algo astar --threads 1 --no-path"
            ))
        },
    ];
    print_row(&format!("astar, {name}"), ways);
}
