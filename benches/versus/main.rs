//! Times this project against other libraries, its *peers*: `cargo run --release -p benches [--
//! FILTER…]`.
//!
//! A *race* runs the same task with this project and with a peer. The two sides take turns in one
//! process, and must return the same answer. The ratio shown is the median over the rounds. Peak
//! memory is the growth of the resident set in a process that runs one side once. It is measured
//! only on Linux.

mod command;
mod defaults;
#[path = "../domain.rs"]
mod domain;
mod fairness;
mod hard;
mod natural;
mod races;
mod readers;
mod roads;
mod single_purpose;
mod text;

use std::hint::black_box;
use std::process::Command;
use std::time::{Duration, Instant};

/// One side of a race. The closure does the task and returns the answer.
type Side = Box<dyn FnMut() -> u64>;

struct Race {
    name: &'static str,
    peer: &'static str,
    /// Whether the race runs only when a filter names it.
    optional: bool,
    /// Builds our side and the peer's side.
    sides: fn() -> [Side; 2],
}

fn main() {
    let arguments: Vec<String> = std::env::args().skip(1).collect();
    match arguments.iter().map(String::as_str).collect::<Vec<_>>()[..] {
        ["--memory", name, side] => return print_memory(name, side.parse().unwrap()),
        ["--hard"] => return hard::run(false),
        ["--hard", "--large"] => return hard::run(true),
        ["--limits"] => return natural::limits(),
        ["--limit", space, form] => return natural::limit(space, form == "packed"),
        ["--readers"] => return readers::run(),
        ["--read", reader, scale] => return readers::read(reader, scale.parse().unwrap()),
        ["--both-ends"] => return hard::both_ends(),
        ["--fairness"] => return fairness::run(),
        ["--text"] => return text::run(None),
        ["--text", other_build] => return text::run(Some(other_build.as_ref())),
        ["--defaults"] => return defaults::run(),
        _ => {}
    }
    println!("| Work | Peer | Ours | Peer's | Speed-up | Our memory | Peer's memory |");
    println!("|---|---|--:|--:|--:|--:|--:|");
    for race in races::ALL.iter().chain(natural::ALL) {
        let named = arguments.iter().any(|filter| race.name.contains(filter.as_str()));
        if named || arguments.is_empty() && !race.optional {
            run(race);
        }
    }
}

fn run(race: &Race) {
    let mut sides = (race.sides)();
    let mut rounds = Vec::new();
    let began = Instant::now();
    let wanted = |done: usize| match began.elapsed().as_secs() {
        0..3 => done < 31,
        3..30 => done < 5,
        _ => false,
    };
    while wanted(rounds.len()) {
        let [(ours, answer), (theirs, expected)] = sides.each_mut().map(time);
        assert_eq!(answer, expected, "{}: the answers differ", race.name);
        rounds.push((ours, theirs));
    }
    let median = |of: fn(&(f64, f64)) -> f64| median(rounds.iter().map(of));
    let [ours, theirs] =
        [median(|round| round.0), median(|round| round.1)].map(Duration::from_secs_f64);
    let ratio = median(|round| round.1 / round.0);
    // The peer's side of an optional race is too slow to run again.
    let is_measured = |side| race.peer == "pathfinding" && !(race.optional && side == 1);
    let memory = match [0, 1]
        .map(|side| is_measured(side).then(|| measure_memory(race.name, side)).flatten())
    {
        [Some(ours), Some(theirs)] if theirs > 2.0 => {
            format!("{ours:.0} MB ({:.0}%) | {theirs:.0} MB", 100.0 * ours / theirs)
        }
        [Some(ours), None] => format!("{ours:.0} MB |"),
        _ => "|".into(),
    };
    println!(
        "| {} | {} | {ours:.2?} | {theirs:.2?} | {ratio:.2}x | {memory} |",
        race.name, race.peer
    );
}

fn median(values: impl IntoIterator<Item = f64>) -> f64 {
    let mut values = Vec::from_iter(values);
    values.sort_by(f64::total_cmp);
    values[values.len() / 2]
}

/// Reads a file of published data.
fn data(file: &str) -> String {
    let folder = std::env::var("STATESPACE_DATA").expect("STATESPACE_DATA names the data folder");
    std::fs::read_to_string(format!("{folder}/{file}")).unwrap()
}

/// Returns the seconds that one call takes, averaged over at least 20 ms, and the call's answer.
fn time(side: &mut Side) -> (f64, u64) {
    let began = Instant::now();
    let (mut answer, mut calls) = (side(), 1);
    while began.elapsed() < Duration::from_millis(20) {
        for _ in 0..calls {
            answer = black_box(side());
        }
        calls *= 2;
    }
    (began.elapsed().as_secs_f64() / f64::from(calls), answer)
}

/// In megabytes.
fn measure_memory(name: &str, side: usize) -> Option<f64> {
    let mut child = Command::new(std::env::current_exe().ok()?);
    let output = child.args(["--memory", name, &side.to_string()]).output().ok()?;
    String::from_utf8(output.stdout).ok()?.trim().parse().ok()
}

/// Returns the peak resident memory of this process, in megabytes.
fn peak() -> Option<f64> {
    let status = std::fs::read_to_string("/proc/self/status").ok()?;
    let kibibytes = status.split("VmHWM:").nth(1)?.split_whitespace().next()?;
    Some(kibibytes.parse::<f64>().ok()? * 1024e-6)
}

fn print_memory(name: &str, side: usize) {
    let race = races::ALL.iter().chain(natural::ALL).find(|race| race.name == name).unwrap();
    let mut sides = (race.sides)();
    let before = peak();
    black_box(sides[side]());
    if let (Some(before), Some(after)) = (before, peak()) {
        println!("{}", after - before);
    }
}
