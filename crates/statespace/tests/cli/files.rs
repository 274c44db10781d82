//! The puzzles that are read from files, and comparisons over a batch.

use serde_json::json;

use crate::{data, piped, run};

const MAZE: &str = "S.#.\n.##.\n...E";
const MAP: &str = "type octile\nheight 2\nwidth 3\nmap\n...\n..@";
const ROADS: &str = "from,to,km\na,b,0.1\nb,c,0.2\na,c,4";

#[test]
fn every_command_works_on_every_puzzle() {
    for (puzzle, file, answer, states) in [
        ("grid -", MAZE, json!(5), 9),
        ("grid - --from 0,0 --to 1,1", MAP, json!(141_421_356.0 / 1e8), 5),
        ("grid - --from 0,0 --to 1,1 --moves 4", MAP, json!(2), 5),
        ("graph - --from a --to c", ROADS, json!(0.3), 3),
        ("graph - --from c --to a", ROADS, json!(-1), 1),
        ("graph - --from c --to a --undirected", "a b\nb c", json!(2), 3),
        ("words - --from CAT --to dog", "cat\ncot\ndot\ndog\ncats", json!(3), 4),
        ("rush-hour --file -", "oooooo\noooooo\nAAoooB\noooooB\noooooo\noooooo", json!(2), 23),
    ] {
        let command = |command: &str| {
            let ran = piped(&format!("{command} {puzzle} --json"), file);
            assert_eq!((ran.code, ran.errors.as_str()), (0, ""), "{command} {puzzle}");
            ran
        };
        assert_eq!(command("solve").field("answer"), json!([answer]), "{puzzle}");
        assert_eq!(command("explore").field("states"), json!([states]), "{puzzle}");
        assert_eq!(command("check").field("status"), json!(["passed"]), "{puzzle}");
        assert_eq!(command("trace").objects().last().unwrap()["event"], "end", "{puzzle}");
        let compared = command("compare").objects();
        let dijkstra = compared.iter().find(|row| row["algorithm"] == "dijkstra").unwrap();
        let engines = if puzzle.starts_with("grid") { 16 } else { 15 };
        assert_eq!((compared.len(), &dijkstra["answer"]), (engines, &answer), "{puzzle}");
    }
}

#[test]
fn a_solved_puzzle_is_drawn() {
    assert!(piped("solve grid -", MAZE).out.contains("\nS.#.\n*##.\n***E\n"));
    assert!(
        piped("solve graph - --from a --to c", ROADS)
            .out
            .starts_with("cost 0.3 (optimal)\na > b > c\n")
    );
    assert!(
        run("solve rush-hour ooooooooooooAAoooooooooooooooooooooo")
            .out
            .contains("A A . . . .  >  . . . . A A")
    );
}

#[test]
fn bad_input_exits_2_with_the_file_and_the_line() {
    let folder = tempfile::tempdir().unwrap();
    let scen = folder.path().join("queries.scen");
    std::fs::write(&scen, "version 1\n0 m 3 3 0 0 1 0 1\n0 m 3 2 2 1 0 0 1\n0 m 3 2 0 0 1 0 1")
        .unwrap();
    let batch = piped(&format!("solve grid - --json --scen {}", scen.display()), MAP);
    assert_eq!((batch.code, batch.field("answer")), (2, json!([1])));
    assert!(
        batch.errors.contains("queries.scen, line 2: the scenario is for a map of 3x3"),
        "{}",
        batch.errors
    );
    assert!(batch.errors.contains("queries.scen, line 3: 2,1 is a wall"), "{}", batch.errors);
    for (arguments, file, message) in [
        ("grid -", "S..\n.E", "standard input, line 2: the map is ragged"),
        (
            "grid - --from 2,1 --to 0,0",
            MAP,
            "--from, in standard input, line 6, column 3: 2,1 is a wall",
        ),
        ("grid - --from 0,0 --to 0,9", MAP, "--to, in standard input: 0,9 is off the map"),
        (
            "graph - --from a --to b",
            "a,b,1\nb,c,-1",
            "standard input, line 2, column 5: the cost -1 is negative",
        ),
        ("graph - --from a --to C", ROADS, "no node \"C\"; the nearest is \"c\""),
        ("words - --from cat --to dgo", "cat\ndog", "the nearest is \"dog\""),
        ("words - --from cat", "cat", "give the goal with --to"),
    ] {
        let failed = piped(&format!("solve {arguments}"), file);
        assert!(
            failed.code == 2 && failed.errors.contains(message),
            "{arguments}: {}",
            failed.errors
        );
    }
}

#[test]
fn similar_names_and_skipped_titles_get_a_note() {
    let split = piped("solve graph - --from a --to c", "a,Bonn\nbonn.,c");
    assert!(split.errors.contains(r#""Bonn" and "bonn." are read as different nodes"#));
    let solved =
        piped("solve sliding --file - --json", "Boards for week 3\rboard\r412503\r123450\r");
    assert_eq!((solved.code, solved.field("answer")), (0, json!([5, 0])));
    assert!(solved.errors.contains("line 1: taken for a title"));
    assert_eq!(piped("solve sliding --file -", "41x503\n412503\n123450").code, 2);
}

#[test]
fn names_from_files_are_escaped_in_every_output() {
    let folder = tempfile::tempdir().unwrap();
    let csv = folder.path().join("rows.csv");
    let file = "=1+1,\u{1b}[31m\u{9b}\u{202e}x\n\u{1b}[31m\u{9b}\u{202e}x,z";
    for command in [
        "solve",
        "compare",
        "trace",
        "solve --json",
        "trace --json",
        &format!("compare --csv {}", csv.display()),
    ] {
        let (command, options) = command.split_at(command.find(' ').unwrap_or(command.len()));
        let ran = piped(
            &format!("{command} graph - --from =1+1 --to \u{1b}[31m\u{9b}\u{202e}x{options}"),
            file,
        );
        assert!(
            ran.code == 0
                && ran.out.contains("[31m")
                && !ran.out.contains(['\u{1b}', '\u{9b}', '\u{202e}']),
            "{}",
            ran.out
        );
    }
    assert!(
        std::fs::read_to_string(csv).unwrap().lines().skip(1).all(|row| row.starts_with("'=1+1"))
    );
}

#[test]
fn a_batch_is_compared_across_heuristics_and_stores() {
    let folder = tempfile::tempdir().unwrap();
    let file = |name: &str| folder.path().join(name).display().to_string();
    let command = "compare sliding --file - --algos bfs,astar,greedy --heuristics manhattan,pdb --stores hashed,dense --repeat 3";
    let files = format!("--csv {} --markdown {} --html {}", file("c"), file("m"), file("h"));
    let (boards, read) =
        ("412503\n450123\n123540", |name| std::fs::read_to_string(file(name)).unwrap());
    let table = piped(&format!("{command} {files}"), boards).out;
    assert!(
        table.starts_with("3 instances")
            && table.contains("astar (pdb, dense)")
            && table.contains("2/3"),
        "{table}"
    );
    assert_eq!([read("c"), read("m")].map(|text| text.lines().count()), [1 + 3 * 10, 2 + 10]);
    assert!(
        read("h").contains("Cactus plot") && read("h").contains("Times of bfs (dense) against")
    );
    let rows = piped(&format!("{command} --json"), boards).objects();
    assert_eq!(
        [&rows[0]["runs"], &rows[0]["cost_ratio"], &rows[1]["store"]],
        [&json!(3), &json!(1.0), &json!("dense")]
    );
    assert!(
        rows[0].get("table_seconds").is_none() && rows[4]["table_seconds"].as_f64() > Some(0.0)
    );
}

#[test]
#[ignore = "reads the published data in STATESPACE_DATA"]
fn published_scenarios_through_the_command() {
    let map = data("grids/arena.map");
    let solved = run(&format!("solve grid {map} --scen {map}.scen --json --no-path")).objects();
    let file = std::fs::read_to_string(format!("{map}.scen")).unwrap();
    assert_eq!(solved.len(), 160);
    for (row, object) in file.lines().skip(1).zip(solved) {
        let length: f64 = row.rsplit('\t').next().unwrap().parse().unwrap();
        assert!((object["answer"].as_f64().unwrap() - length).abs() < 0.02, "{row}");
    }
}

#[test]
fn sokoban_answers_each_level_in_lurd_notation() {
    let levels = "; first\n######\n#  . #\n#@$  #\n#    #\n######\n\n; stuck\n#####\n#$@.#\n#####\n\n; faulty\n####\n#@$#\n####\n";
    let all = piped("solve sokoban - --json", levels);
    assert_eq!(
        (all.code, all.field("answer"), &all.objects()[0]["actions"]),
        (2, json!([2, -1]), &json!(["R", "drU"]))
    );
    assert!(
        all.errors.contains("line 14: the numbers of boxes and goals differ"),
        "{}",
        all.errors
    );
    let first = piped("solve sokoban - --level 1", levels);
    assert!(first.out.starts_with("2 pushes") && first.out.contains("\nRdrU\n"), "{}", first.out);
    assert_eq!(
        piped("check sokoban - --level 1 --json", levels).field("status"),
        json!(["passed"])
    );
    assert!(piped("solve sokoban - --level 4", levels).errors.contains("there is no level 4"));
}
