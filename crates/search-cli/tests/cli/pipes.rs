//! The command among other programs: lines in, files and pipes out, and signals.

use std::io::{BufRead, BufReader};

use serde_json::json;

use crate::{finish, piped, run, start};

#[test]
fn each_answer_of_a_batch_names_its_line() {
    let boards = "412503\n41250x\n\n123540\n123450\n123405\n412503\n";
    for command in ["solve", "solve --threads 1", "explore", "check", "compare --algo bfs"] {
        let (command, options) = command.split_at(command.find(' ').unwrap_or(command.len()));
        let run = piped(&format!("{command} sliding --file - --json{options}"), boards);
        assert_eq!((run.code, run.field("line")), (2, json!([1, 4, 5, 6, 7])), "{command}");
    }
    assert_eq!(run("solve sliding 412503 --json").field("line"), json!([null]));
}

#[test]
fn a_closed_pipe_leaves_the_files_whole() {
    let folder = tempfile::tempdir().unwrap();
    let [boards, rows] = ["boards", "rows"].map(|name| folder.path().join(name));
    std::fs::write(&boards, "123405\n".repeat(500)).unwrap();
    let (boards, csv) = (boards.display(), rows.display());
    let arguments = format!("compare sliding --file {boards} --algos bfs --json --csv {csv}");
    let mut child = start(&arguments, folder.path());
    drop(child.stdout.take());
    assert_eq!(finish(child).code, 0);
    assert_eq!(std::fs::read_to_string(rows).unwrap().lines().count(), 501);
}

#[test]
fn an_output_that_cannot_be_kept_is_refused_before_the_work() {
    let folder = tempfile::tempdir().unwrap();
    let here = folder.path().display();
    for (outputs, code, cause) in [
        (
            format!("--csv {here}/a --html {here}/./a"),
            2,
            "--html: this file is also another output",
        ),
        ("--csv -".into(), 2, "--csv: give a file"),
        (format!("--csv {here}/missing/a"), 1, "cannot write"),
        (format!("--html {here}"), 1, "cannot write"),
    ] {
        let run = run(&format!("compare sliding 412503 {outputs}"));
        assert!(run.code == code && run.errors.contains(cause), "{outputs}: {}", run.errors);
        assert_eq!(run.out, "");
    }
    assert_eq!(folder.path().read_dir().unwrap().count(), 0);
}

#[test]
fn a_negative_root_is_not_a_flag() {
    for list in ["-1,2,3", "-1 2 -3"] {
        assert_eq!(run(&format!("solve tree {list} --json")).field("answer"), json!([2]));
    }
}

#[test]
fn the_largest_costs_keep_their_decimals() {
    let run = piped("solve graph - --from a --to c --json", "a,b,999999999999999.5\nb,c,0.25\n");
    assert_eq!(run.field("cost"), json!([999_999_999_999_999.0 + 0.75]));
}

#[test]
#[cfg(unix)]
fn ctrl_c_exits_with_3_even_where_there_is_no_search() {
    let folder = tempfile::tempdir().unwrap();
    let mut child = start("generate sliding --size 3x3 --count 1000000000", folder.path());
    BufReader::new(child.stdout.as_mut().unwrap()).read_line(&mut String::new()).unwrap();
    let signal = format!("kill -INT {}", child.id());
    assert!(std::process::Command::new("sh").args(["-c", &signal]).status().unwrap().success());
    assert_eq!(child.wait().unwrap().code(), Some(3));
}
