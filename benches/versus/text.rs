//! Times puzzles that are written in PSVN, using the `statespace` command from the same build folder.

use std::path::Path;

use search_core::Successors;
use search_rules::{Psvn, Rules};

use crate::command::{self, Run, cold, ours, psvn_folder, scramble};
use crate::{data, median};

/// Scrambles of Rubik's cube with 14 moves.
const SCRAMBLES: [&str; 4] = [
    "D' R F' B' R U2 F' D L2 R' B2 L D' R2",
    "D2 U' B2 D U B' F D' R2 F U2 D L2 F",
    "R2 L2 U2 D' F2 D2 R D L B2 D2 U R' B",
    "R B2 U D' R2 L2 F B L2 R' U R' L' F'",
];

/// Times two runs in turn. Their outputs must agree on the field that `same` names.
fn race(name: &str, sides: [&dyn Fn() -> Run; 2], same: &str, rounds: usize) {
    let round = |_| {
        let [ours, other] = sides.map(|side| side());
        assert!(!ours.field(same).is_empty() && ours.field(same) == other.field(same), "{name}");
        [ours.seconds, other.seconds, ours.seconds / other.seconds]
    };
    let rounds = Vec::from_iter((0..rounds).map(round));
    let [ours, other, ratio] = [0, 1, 2].map(|at| median(rounds.iter().map(|round| round[at])));
    println!("| {name} | {ours:.2} s | {other:.2} s | {ratio:.3} |");
}

fn race_commands(name: &str, [ours, other]: [&str; 2], same: &str, rounds: usize) {
    race(
        name,
        [&|| cold(&format!("{ours} --json")), &|| cold(&format!("{other} --json"))],
        same,
        rounds,
    );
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

/// Returns the state that a sequence of turns gives to a solved cube.
fn turned(turns: &str) -> String {
    let rules: Rules = data("psvn/rubik3Sticker.psvn").parse().unwrap();
    let cube: Psvn = Psvn::new(&rules, &rules.first_goal().0).unwrap();
    let state = turns.split(' ').fold(cube.start(), |state, turn| {
        let (face, amount) = turn.split_at(1);
        let label = face.to_owned()
            + match amount {
                "" => "CW",
                "2" => "180",
                _ => "CCW",
            };
        let mut moves = Successors::new();
        let mut moves = moves.of(&cube, &state).unwrap();
        moves.find(|(action, ..)| cube.label(*action).eq_ignore_ascii_case(&label)).unwrap().1
    });
    cube.text(&state).replace(' ', ",")
}

/// Returns the rules of the 2x2x2 cube that leave the corner at position 12 still.
fn three_faces() -> String {
    let is_kept =
        |part: &&str| !part.contains("=>") || part.split_whitespace().nth(11) == Some("-");
    Vec::from_iter(data("psvn/rubik2Sticker.psvn").split("\n\n").filter(is_kept)).join("\n")
}

/// Times our command against `other`, which is another build of it.
fn against_build(other: &Path, three_faces: &str) {
    let programs = [ours(), other.into()];
    let explore = format!("explore psvn {three_faces} --json");
    let empty = || tempfile::tempdir().unwrap();
    let sides =
        programs.each_ref().map(|program| || command::run(program, &explore, empty().path()));
    race(
        "All of the 2x2x2 cube, three faces, against the other build",
        [&sides[0], &sides[1]],
        "states",
        5,
    );
    let solve = |turns| {
        format!(
            "solve psvn {}/rubik3Sticker.psvn --no-path --json --from {}",
            psvn_folder(),
            turned(turns)
        )
    };
    // The first scramble needs all the tables that the others need, so it fills these caches.
    let filled = [empty(), empty()];
    for (number, solve) in (1..).zip(SCRAMBLES.map(solve)) {
        let fresh = [empty(), empty()];
        for (label, caches, rounds) in [
            ("empty cache", if number == 1 { &filled } else { &fresh }, 1),
            ("tables cached", &filled, 3),
        ] {
            let side = |at: usize| command::run(&programs[at], &solve, caches[at].path());
            race(
                &format!("Rubik's cube, scramble {number}, {label}, likewise"),
                [&|| side(0), &|| side(1)],
                "answer",
                rounds,
            );
        }
    }
}

pub fn run(other_build: Option<&Path>) {
    let (folder, files) = (tempfile::tempdir().unwrap(), psvn_folder());
    let save = |name: &str, text: String| {
        std::fs::write(folder.path().join(name), text).unwrap();
        folder.path().join(name).display().to_string()
    };
    println!("| Work | Time | The other's | Ratio |\n|---|--:|--:|--:|");
    let stacks = format!("explore psvn {}", save("pancakes", pancakes(11)));
    race_commands(
        "All stacks of 11 pancakes, against the bundled puzzle",
        [&stacks, "explore pancake --size 11"],
        "states",
        3,
    );
    let towers = format!("explore psvn {files}/hanoi_4p_12d.psvn");
    race_commands(
        "All of Hanoi with 12 discs and 4 pegs, likewise",
        [&towers, "explore hanoi --discs 12 --pegs 4"],
        "states",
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
    race_commands("Korf's 100, likewise", [&korf[0], &korf[1]], "answer", 5);
    let iddfs = scramble("rubik3Sticker", 20, 1) + " --algo iddfs --max-expansions 4000000";
    race(
        "IDDFS on the cube for 53 million states, against `--portable`",
        [&|| cold(&iddfs), &|| cold(&format!("{iddfs} --portable"))],
        "generated",
        7,
    );
    let bfs = "solve hanoi --discs 12 --pegs 4 --algo bfs --store hashed --no-path --threads";
    race_commands(
        "Hashed BFS on the bundled Hanoi, one thread against two",
        [&format!("{bfs} 1"), &format!("{bfs} 2")],
        "generated",
        7,
    );
    let three_faces = save("cube", three_faces());
    other_build.into_iter().for_each(|other| against_build(other, &three_faces));

    let count = cold(&format!("explore psvn {files}/rubik2Sticker.psvn --json"));
    println!(
        "| All {} states of the 2x2x2 cube, six faces | {:.2} s | | |",
        count.field("states")[0],
        count.seconds
    );
    for (file, steps) in
        [("rubik3Sticker", 12), ("rubik3Sticker", 15), ("topspin_17_4", 15), ("topspin_17_4", 1000)]
    {
        let runs = (1..=3).map(|seed| {
            let run = cold(&scramble(file, steps, seed));
            format!("{} moves in {:.1} s", run.field("answer")[0], run.seconds)
        });
        println!("| {file}, {steps} steps | {} | | |", Vec::from_iter(runs).join(", "));
    }
}
