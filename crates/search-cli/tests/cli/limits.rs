//! The limits hold for all work, and not only for searching. Each case would else run for minutes, or for ever.

use std::io::Write;
use std::process::Stdio;

use serde_json::json;

use crate::{command, finish, piped, run, start};

#[test]
fn reading_keeps_to_the_limits() {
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
fn building_tables_keeps_to_the_time_limit() {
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
fn a_check_keeps_to_the_limits_and_does_not_pass_for_it() {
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
