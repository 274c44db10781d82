//! The limits apply to all work, and not only to searching. Without them, each case would run for minutes or forever.

use std::io::Write;
use std::process::Stdio;

use serde_json::json;

use crate::{Run, command, finish, piped, run, start};

#[test]
fn reading_obeys_the_limits() {
    let folder = tempfile::tempdir().unwrap();
    for (arguments, limit) in [
        ("solve graph - --from 1 --to 2 --time-limit 100ms", "time"),
        ("check words - --from 1 --time-limit 100ms", "time"),
        ("explore graph - --from 1 --memory-limit 8MB", "memory"),
        ("compare words - --from 1 --to 2 --memory-limit 8MB", "memory"),
        ("solve tree --file - --memory-limit 8MB", "memory"),
    ] {
        let mut child = command(&format!("{arguments} --json"), folder.path())
            .stdin(Stdio::piped())
            .spawn()
            .unwrap();
        let (mut input, end) =
            (child.stdin.take().unwrap(), if arguments.contains("tree") { ',' } else { '\n' });
        let lines = |from: u64| {
            String::from_iter((from..from + 1000).map(|node| format!("{node},{}{end}", node + 1)))
        };
        let _ = (0..).step_by(1000).try_for_each(|from| input.write_all(lines(from).as_bytes()));
        let stopped = finish(child);
        assert_eq!((stopped.code, stopped.field("status")), (3, json!(["stopped"])), "{arguments}");
        assert!(
            stopped.errors.contains(limit) && stopped.errors.contains("while reading"),
            "{}",
            stopped.errors
        );
    }
}

#[test]
fn building_tables_obeys_the_time_limit() {
    let cache = tempfile::tempdir().unwrap();
    let board = "sliding 1,2,3,4,5,6,7,8,9,10,11,12,13,14,0,15 --heuristic pdb-large --time-limit 200ms --json";
    for (command, algorithm) in [("solve", ""), ("trace", " --algo astar"), ("check", "")] {
        let stopped = finish(start(&format!("{command} {board}{algorithm}"), cache.path()));
        assert_eq!((stopped.code, stopped.field("status")), (3, json!(["stopped"])), "{command}");
    }
    let compared = finish(start(&format!("compare {board} --algos bfs,astar"), cache.path()));
    assert_eq!((compared.code, compared.field("status")), (0, json!(["solved", "stopped"])));
}

#[test]
fn a_check_that_reaches_a_limit_is_stopped_and_does_not_pass() {
    for limit in ["--time-limit 100ms", "--memory-limit 2MB"] {
        let stopped =
            run(&format!("check sliding --size 4x4 --max-states 10000000 {limit} --json"));
        assert_eq!((stopped.code, stopped.field("status")), (3, json!(["stopped"])), "{limit}");
    }
    let star = String::from_iter((1..=50_000).map(|leaf| format!("0,{leaf}\n")));
    let checked = piped("check graph - --from 0 --undirected --json", star);
    assert_eq!(
        (checked.field("status"), checked.field("states")),
        (json!(["passed"]), json!([50_001]))
    );
}

#[test]
fn a_recording_is_cut_at_the_memory_limit() {
    let events = run("trace sliding 450123 --memory-limit 500kB --json").objects();
    let end = events.last().unwrap();
    assert_eq!((&end["status"], &end["cut"]), (&json!("solved"), &json!(true)));
    assert!((100..500).contains(&events.len()), "{}", events.len());
}

/// Returns the reason why the work stopped by itself. If the watchdog stopped it, the reason is longer and the test fails.
fn reason(stopped: &Run) -> String {
    assert_eq!(
        (stopped.code, stopped.field("status")),
        (3, json!(["stopped"])),
        "{}",
        stopped.errors
    );
    let reason = stopped.field("reason")[0].as_str().unwrap().to_owned();
    assert!(!reason.contains("cannot be paused"), "{reason}");
    reason
}

#[test]
fn a_goal_of_pairs_that_no_state_matches_is_ruled_out() {
    let cells = Vec::from_iter((0..24).map(|at| format!("X{at}")));
    let pairs = String::from_iter(('A'..='L').map(|name| format!("{name} {name} ")));
    let rules = format!(
        "24 {}\n{} => {} X0\nGOAL {pairs}",
        "13 ".repeat(24),
        cells.join(" "),
        cells[1..].join(" ")
    );
    let start = String::from_iter((0..11).map(|value| format!("{value},{value},"))) + "11,12";
    for how in ["", " --algo bidirectional-bfs"] {
        let answer = piped(
            &format!("solve psvn - --from {start} --time-limit 20s --json{how}"),
            rules.clone(),
        );
        assert_eq!(answer.field("status"), json!(["unsolvable"]), "{}", answer.errors);
    }
}

#[test]
fn listing_millions_of_goals_obeys_the_limits() {
    let mut rules = format!("25 {}\n", "2 ".repeat(25));
    for (at, [a, b]) in
        (0..24).flat_map(|at| [[0, 0], [0, 1], [1, 0], [1, 1]].map(|pair| (at, pair)))
    {
        let (left, right) = ("- ".repeat(at), "- ".repeat(23 - at));
        rules += &format!("{left}{a} {b} {right}=> {left}{} {} {right}\n", 1 - a, 1 - b);
    }
    rules += &format!("GOAL 1 {}", "- ".repeat(24));
    let solve = format!("solve psvn - --from {} --heuristic exact --json", ["0"; 25].join(","));
    let stopped = piped(&format!("{solve} --time-limit 300ms --memory-limit 100MB"), rules.clone());
    assert!(reason(&stopped).contains("limit"));
    assert!(reason(&piped(&format!("{solve} --memory-limit 40MB"), rules)).contains("memory"));
}

#[test]
fn analysing_the_rules_for_a_line_of_a_batch_obeys_the_limits() {
    let rules = tempfile::NamedTempFile::new().unwrap();
    std::fs::write(
        &rules,
        "4\n256 256 256 256\n- - - - => A B - -\nA B C D => B C D A\nGOAL 1 2 3 4",
    )
    .unwrap();
    let solve = format!("solve psvn {} --file - --json", rules.path().display());
    let stopped = piped(&format!("{solve} --time-limit 300ms --memory-limit 100MB"), "0 0 0 0");
    assert!(reason(&stopped).contains("while reading"));
}

#[test]
fn one_slow_expansion_obeys_the_time_limit() {
    let mut rows = vec![vec![' '; 98]; 98];
    for index in 0..255 {
        rows[2 + index / 30 * 3][2 + index % 30 * 3] = '$';
        rows[60 + index / 30 * 3][2 + index % 30 * 3] = '.';
    }
    rows[0][0] = '@';
    let wall = "#".repeat(100);
    let inside =
        String::from_iter(rows.iter().map(|row| format!("#{}#\n", String::from_iter(row))));
    let stopped =
        piped("solve sokoban - --time-limit 2s --json", format!("{wall}\n{inside}{wall}"));
    assert!(reason(&stopped).contains("time limit"));
}

#[test]
fn a_large_file_is_refused_at_its_first_fault() {
    let text = format!("1025\n{}", "2 2 2 2 2 2 2 2 2 2 2 2 2 2 2 2\n".repeat(530_000));
    let refused = piped("solve psvn - --from 0 --memory-limit 100MB", text);
    assert!(refused.code == 2 && refused.errors.contains("from 1 to 1024"), "{}", refused.errors);
}

#[cfg(unix)]
#[test]
fn an_interrupt_before_the_first_instance_gives_a_stopped_object() {
    let folder = tempfile::tempdir().unwrap();
    for job in ["solve", "compare", "explore", "trace", "check"] {
        let mut waiting = command(&format!("{job} sliding --file - --json"), folder.path());
        let mut child = waiting.stdin(Stdio::piped()).spawn().unwrap();
        // The pipe's buffer is far smaller, so this returns only once the command is reading.
        let mut input = child.stdin.take().unwrap();
        input.write_all("# a comment\n".repeat(100_000).as_bytes()).unwrap();
        crate::signal(&child, "INT");
        assert!(reason(&finish(child)).contains("cancelled"), "{job}");
    }
}
