//! Times puzzles that are written in PSVN, using the `statespace` command from the same build
//! folder.

use std::process::{Command, Stdio};
use std::time::Instant;

use crate::{data, median};

/// Runs the command with an empty cache. Returns its output and its running time in seconds.
fn command(arguments: &str) -> (String, f64) {
    let (cache, began) = (tempfile::tempdir().unwrap(), Instant::now());
    let mut command = Command::new(std::env::current_exe().unwrap().with_file_name("statespace"));
    command.args(arguments.split(' ')).env("STATESPACE_CACHE", cache.path()).stderr(Stdio::null());
    let output = command.output().expect("`cargo build --release` comes first");
    (String::from_utf8(output.stdout).unwrap(), began.elapsed().as_secs_f64())
}

/// Returns the value of a field in each line of JSON.
fn field<'a>(lines: &'a str, name: &str) -> Vec<&'a str> {
    let after = |line: &'a str| line.split_once(&format!("\"{name}\":")).unwrap().1;
    lines.lines().map(|line| after(line).split([',', '}']).next().unwrap()).collect()
}

/// Times two commands in turn. Their outputs must agree on the field that `same` names.
fn race(name: &str, commands: [String; 2], same: &str, rounds: usize) {
    let round = |_| {
        let [ours, other] =
            commands.each_ref().map(|arguments| command(&format!("{arguments} --json")));
        assert_eq!(field(&ours.0, same), field(&other.0, same), "{name}");
        [ours.1, other.1, ours.1 / other.1]
    };
    let rounds = Vec::from_iter((0..rounds).map(round));
    let [ours, other, ratio] = [0, 1, 2].map(|at| median(rounds.iter().map(|round| round[at])));
    println!("| {name} | {ours:.2} s | {other:.2} s | {ratio:.2} |");
}

fn pancakes(count: usize) -> String {
    let side = |order: Vec<usize>| String::from_iter(order.iter().map(|at| format!("X{at} ")));
    let flip = |top: usize| {
        format!(
            "{}=> {}\n",
            side((0..count).collect()),
            side((0..top).rev().chain(top..count).collect())
        )
    };
    let (rules, goal) =
        (String::from_iter((2..=count).map(flip)), side((0..count).collect()).replace('X', ""));
    format!("{}\n{rules}GOAL {goal}", format!("{count} ").repeat(count + 1))
}

pub fn run() {
    let (folder, files) =
        (tempfile::tempdir().unwrap(), std::env::var("STATESPACE_DATA").unwrap() + "/psvn");
    let save = |name: &str, text: String| {
        std::fs::write(folder.path().join(name), text).unwrap();
        folder.path().join(name).display().to_string()
    };
    let scramble = |file: &str, steps: u32, seed: u32| {
        let start =
            command(&format!("generate psvn {files}/{file}.psvn --steps {steps} --seed {seed}")).0;
        format!(
            "solve psvn {files}/{file}.psvn --no-path --from {}",
            start.trim().replace(' ', ",")
        )
    };
    println!("| Work | Time | The other's | Ratio |\n|---|--:|--:|--:|");
    let stacks = [
        format!("explore psvn {}", save("pancakes", pancakes(11))),
        "explore pancake --size 11".into(),
    ];
    race("All stacks of 11 pancakes, against the bundled puzzle", stacks, "states", 3);
    let towers = [
        format!("explore psvn {files}/hanoi_4p_12d.psvn"),
        "explore hanoi --discs 12 --pegs 4".into(),
    ];
    race("All of Hanoi with 12 discs and 4 pegs, likewise", towers, "states", 5);
    let iddfs = scramble("rubik3Sticker", 20, 1) + " --algo iddfs --max-expansions 4000000";
    race(
        "IDDFS on the cube for 53 million states, against `--portable`",
        [iddfs.clone(), iddfs + " --portable"],
        "generated",
        7,
    );
    let boards = String::from_iter(
        data("korf100.tsv")
            .lines()
            .skip(1)
            .map(|row| format!(" {} \n", row.split('\t').nth(1).unwrap())),
    );
    let korf = [
        format!(
            "solve psvn {files}/sliding_tile4x4.psvn --no-path --file {}",
            save("text", boards.replace(" 0 ", " B "))
        ),
        format!("solve sliding --goal blank-first --no-path --file {}", save("bundled", boards)),
    ];
    race("Korf's 100, against the bundled puzzle", korf, "answer", 1);
    for (file, steps) in
        [("rubik3Sticker", 12), ("rubik3Sticker", 14), ("topspin_17_4", 15), ("topspin_17_4", 1000)]
    {
        let runs = (1..=3).map(|seed| {
            let (answer, seconds) = command(&format!("{} --json", scramble(file, steps, seed)));
            format!("{} moves in {seconds:.1} s", field(&answer, "answer")[0])
        });
        println!("| {file}, {steps} steps | {} | | |", Vec::from_iter(runs).join(", "));
    }
}
