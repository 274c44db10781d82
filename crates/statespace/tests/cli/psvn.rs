//! Puzzles from text, through every command.

use serde_json::json;

use crate::{data, finish, piped, run, start};

fn example(name: &str) -> String {
    format!("psvn {}/../../examples/psvn/{name}.psvn", env!("CARGO_MANIFEST_DIR"))
}

#[test]
fn each_example_has_its_known_answer_on_every_optimal_engine() {
    for (name, from, answer, states) in [
        ("river", "west,west,west,west", 7, 10),
        ("jugs", "0,0", 6, 16),
        ("lights_out", "ON,on,on,on,on,on", 2, 16),
        ("sliding", "4,1,2,5,_,3", 5, 360),
        ("lock", "0,0,0,0", 3, 10_000),
    ] {
        let instance = format!("{} --from {from} --json", example(name));
        assert_eq!(run(&format!("solve {instance}")).field("answer"), json!([answer]), "{name}");
        assert_eq!(run(&format!("explore {instance}")).field("states"), json!([states]), "{name}");
        assert_eq!(
            run(&format!("check {instance} --max-states 400")).field("status"),
            json!(["passed"]),
            "{name}"
        );
        let compared = run(&format!("compare {instance} --repeat 1")).objects();
        let optimal = Vec::from_iter(compared.iter().filter(|row| row["optimal"] == true));
        assert!(
            optimal.len() >= 11 && optimal.iter().all(|row| row["answer"] == answer),
            "{name}: {compared:?}"
        );
    }
}

#[test]
fn a_path_has_the_labels_and_the_values() {
    let solve = format!("solve {} --from 1,2,3,_,4,5", example("sliding"));
    let solved = run(&format!("{solve} --json")).objects().remove(0);
    assert_eq!(
        (&solved["actions"], &solved["states"][1]),
        (&json!(["right", "right"]), &json!("1 2 3 4 _ 5"))
    );
    let text = run(&format!("{solve} --columns 3")).out;
    assert!(
        text.contains("_  4  5     4  _  5")
            && text.ends_with("read: PSVN, 6 positions, 14 rules and 1 goal\n"),
        "{text}"
    );
    assert_eq!(run(&format!("{solve} --to -,-,-,4,-,- --json")).field("answer"), json!([1]));
}

#[test]
fn an_invariant_proves_a_start_unsolvable_without_a_search() {
    let solved =
        run(&format!("solve {} --from 2,1,3,4,5,_ --json", example("sliding"))).objects().remove(0);
    assert_eq!((&solved["answer"], &solved["expanded"]), (&json!(-1), &json!(0)));
    assert!(solved["advice"].as_str().unwrap().contains("parity"));
}

#[test]
fn check_says_what_was_derived_from_the_rules() {
    let check = format!("check {}", example("sliding"));
    let sentences = [
        "Positions 1-6 only exchange their values.",
        "Every rule preserves one parity of the arrangement of the values.",
        "At most 720 states can be reached.",
        "No symmetry of the rules and the goals was found.",
    ];
    assert!(run(&check).out.contains(&sentences.join("\n")));
    assert_eq!(run(&format!("{check} --json")).field("findings"), json!([sentences]));
}

#[test]
fn generated_starts_are_solved_as_a_batch_and_a_bad_line_is_named() {
    let generate = format!("generate {} --count 20 --steps 6 --seed 1", example("sliding"));
    let starts = run(&generate).out;
    assert_eq!(run(&generate).out, starts);
    let solved = piped(
        &format!("solve {} --file - --json --heuristic auto", example("sliding")),
        starts + "1 2 3 4 5 six\n",
    );
    assert_eq!((solved.code, solved.objects().len()), (2, 20));
    assert!(solved.objects().iter().all(|row| row["answer"] == 6), "{}", solved.out);
    assert!(solved.errors.contains("line 21: position 6 cannot hold \"six\""), "{}", solved.errors);
    assert_eq!(
        solved.errors.matches("auto is one table of 720 entries, for positions 1-6").count(),
        1,
        "{}",
        solved.errors
    );
}

#[test]
fn a_sliding_puzzle_with_many_paths_to_each_state_is_solved_with_no_flags() {
    // Any tile may jump into the blank, and each move has so many copies that none is pruned.
    let mut rules = format!("12 {}\n", "12 ".repeat(12));
    for (to, from) in (0..144).map(|pair| (pair / 12, pair % 12)).filter(|pair| pair.0 != pair.1) {
        let side = |[blank, tile]: [usize; 2]| {
            String::from_iter((0..12).map(|at| {
                if at == blank {
                    "0 "
                } else if at == tile {
                    "X "
                } else {
                    "- "
                }
            }))
        };
        rules += &format!("{}=> {}\n", side([to, from]), side([from, to])).repeat(7);
    }
    let solved = piped(
        "solve psvn - --from 0,2,1,4,3,6,5,8,7,10,9,11 --json",
        rules + "GOAL 0 1 2 3 4 5 6 7 8 9 10 11",
    );
    // Each of the five exchanged pairs takes three jumps.
    assert_eq!(solved.field("answer"), json!([15]), "{}", solved.errors);
    assert_eq!(solved.field("algorithm"), json!(["astar"]));
}

#[test]
fn rule_costs_are_used_and_engines_that_need_unit_costs_are_refused() {
    let rules = "1 3  0 => 2 COST 200000  0 => 1 COST 0  1 => 2 COST 150000  GOAL 2";
    for algorithm in ["dijkstra", "idastar", "branch-and-bound", "bidirectional-astar"] {
        assert_eq!(
            piped(&format!("solve psvn - --from 0 --json --algo {algorithm}"), rules)
                .field("answer"),
            json!([150_000])
        );
    }
    let refused = piped("solve psvn - --from 0 --algo bfs", rules);
    assert!(
        refused.code == 2 && refused.errors.contains("bfs needs unit costs"),
        "{}",
        refused.errors
    );
}

#[test]
fn any_encoding_is_read_and_an_error_names_its_location() {
    let text = "2 2 2 # caf\u{e9}\r\n0 - => 1 -\r\n1 X => 0 1\r\nGOAL 0 1";
    let utf16 =
        Vec::from_iter([0xfeff].into_iter().chain(text.encode_utf16()).flat_map(u16::to_le_bytes));
    for bytes in [text.into(), utf16, Vec::from_iter(text.chars().map(|letter| letter as u8))] {
        let solved = piped("solve psvn - --from 0,0 --json", bytes);
        assert_eq!(solved.field("answer"), json!([2]));
    }
    for (arguments, rules, cause) in [
        (
            "solve psvn - --from 0,0",
            "2 2 2\n0 - => 1\n1 - => 0 1\nGOAL 0 1",
            "standard input, line 2: rule 1: it has 1 action",
        ),
        ("solve psvn - --from 0", text, "--from: it has 1 value"),
        ("solve psvn - --from 0,0 --to 0,2", text, "--to: position 2 cannot hold"),
        ("solve psvn -", text, "give the start with --from"),
        ("solve psvn - --file -", text, "cannot hold both"),
    ] {
        let refused = piped(arguments, rules);
        assert!(refused.code == 2 && refused.errors.contains(cause), "{}", refused.errors);
    }
}

#[test]
fn a_disk_folder_gives_the_same_counts_and_is_refused_for_another_puzzle() {
    let folder = tempfile::tempdir().unwrap();
    let explore =
        |name: &str, place: &str| run(&format!("explore {} --json{place}", example(name)));
    let on_disk = format!(" --disk {}", folder.path().display());
    assert_eq!(
        explore("sliding", &on_disk).field("layers"),
        explore("sliding", "").field("layers")
    );
    assert_eq!(explore("river", &on_disk).code, 2);
}

#[test]
#[ignore = "reads the published data in STATESPACE_DATA"]
fn a_cube_is_solved_with_no_flags() {
    let (file, cache) = (data("psvn/rubik3Sticker.psvn"), tempfile::tempdir().unwrap());
    let from =
        run(&format!("generate psvn {file} --steps 11 --seed 2")).out.trim().replace(' ', ",");
    let solved = finish(start(&format!("solve psvn {file} --from {from} --json"), cache.path()))
        .objects()
        .remove(0);
    assert_eq!((&solved["algorithm"], &solved["optimal"]), (&json!("idastar"), &json!(true)));
    let blind = run(&format!("solve psvn {file} --from {from} --json --algo bidirectional-bfs"));
    assert_eq!(blind.field("answer")[0], solved["answer"]);
}

#[test]
fn a_stray_token_is_refused_unless_variables_are_loose() {
    let rules = "2\n3 3\n0 1 => 1 2;\nGOAL 1 0";
    let refused = piped("solve psvn - --from 0,1", rules);
    assert_eq!(refused.code, 2);
    for part in ["line 3", r#"did you mean "2"?"#, "--loose-variables"] {
        assert!(refused.errors.contains(part), "{}", refused.errors);
    }
    let loose = piped("solve psvn - --from 0,1 --loose-variables --json", rules);
    assert_eq!(loose.field("answer"), json!([1]));
}

#[test]
fn unbound_variables_are_read_as_the_reference_toolkit_reads_them() {
    for (rules, start) in [
        ("7\n2 7 7 7 7 7 7\n0 - - - - - - => 1 A B C D E F\nGOAL 1 6 5 4 3 2 1", "0,0,0,0,0,0,0"),
        ("4\n2 2 3 3\nX Y X Y => Y X Y X\nGOAL 1 0 2 0", "0,1,0,2"),
        ("2\n2 2\n*X - => - X\nGOAL 0 1", "0,0"),
    ] {
        let solved = piped(&format!("solve psvn - --from {start} --json"), rules);
        assert_eq!(solved.field("answer"), json!([1]), "{rules}: {}", solved.errors);
    }
}

#[test]
#[ignore = "reads the published data in STATESPACE_DATA"]
fn weak_tables_are_not_built() {
    let file = data("psvn/blocks15.psvn");
    let from =
        run(&format!("generate psvn {file} --steps 64 --seed 64")).out.trim().replace(' ', ",");
    let solved = run(&format!("solve psvn {file} --from {from} --json"));
    assert_eq!(solved.field("algorithm"), json!(["bidirectional-bfs"]));
    assert_eq!(solved.field("status"), json!(["solved"]));
}
