//! How the command works with other programs: pipes, output files and signals.

use std::io::{BufRead, BufReader, Write};
use std::process::Stdio;

use serde_json::json;

use crate::{command, finish, piped, run, start};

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
fn output_files_are_complete_even_if_the_pipe_closes() {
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
fn an_output_that_cannot_be_written_is_refused_before_the_work() {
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
    crate::signal(&child, "INT");
    assert_eq!(child.wait().unwrap().code(), Some(3));
}

#[cfg(unix)]
#[test]
fn the_page_of_an_interrupted_comparison_says_so() {
    let folder = tempfile::tempdir().unwrap();
    let page = folder.path().join("page.html");
    let words = format!("compare sliding --file - --algos bfs --json --html {}", page.display());
    let mut child = command(&words, folder.path()).stdin(Stdio::piped()).spawn().unwrap();
    let mut input = child.stdin.take().unwrap();
    input.write_all(b"412503\n412503\n412503\n").unwrap();
    let mut answers = BufReader::new(child.stdout.take().unwrap());
    answers.read_line(&mut String::new()).unwrap();
    crate::signal(&child, "INT");
    assert_eq!(child.wait().unwrap().code(), Some(3));
    assert!(std::fs::read_to_string(page).unwrap().contains("The run was interrupted after"));
}

#[test]
fn each_answer_appears_while_the_pipe_stays_open() {
    let folder = tempfile::tempdir().unwrap();
    let mut command = command("solve sliding --file - --threads 2 --json", folder.path());
    let mut child = command.stdin(Stdio::piped()).spawn().unwrap();
    let (mut input, mut answers) =
        (child.stdin.take().unwrap(), BufReader::new(child.stdout.take().unwrap()).lines());
    for count in [1, 1, 200, 1] {
        input.write_all("412503\n".repeat(count).as_bytes()).unwrap();
        assert!(
            answers.by_ref().take(count).all(|answer| answer.unwrap().contains("\"answer\":5"))
        );
    }
    #[cfg(unix)]
    {
        crate::signal(&child, "INT");
        assert_eq!(child.wait().unwrap().code(), Some(3));
    }
    drop(input);
    child.wait().unwrap();
}

#[test]
#[cfg(unix)]
fn an_ignored_interrupt_stays_ignored() {
    let mut child = crate::start_after("trap '' INT", "solve sliding --file - --json");
    let (mut input, mut answers) =
        (child.stdin.take().unwrap(), BufReader::new(child.stdout.take().unwrap()).lines());
    for _ in 0..3 {
        input.write_all(b"412503\n").unwrap();
        assert!(answers.next().unwrap().unwrap().contains("solved"));
        crate::signal(&child, "INT");
    }
    drop(input);
    assert_eq!(child.wait().unwrap().code(), Some(0));
}

#[test]
fn a_closed_pipe_does_not_hide_a_bad_line() {
    let folder = tempfile::tempdir().unwrap();
    let boards = folder.path().join("boards");
    std::fs::write(&boards, format!("412533\n{}", "412503\n".repeat(5000))).unwrap();
    for command in ["solve", "solve --threads 1", "explore", "check", "compare --json"] {
        let (command, options) = command.split_at(command.find(' ').unwrap_or(command.len()));
        let mut child = start(
            &format!("{command} sliding --file {}{options}", boards.display()),
            folder.path(),
        );
        drop(child.stdout.take());
        assert_eq!(finish(child).code, 2, "{command}");
    }
}

#[test]
#[cfg(unix)]
fn an_output_is_replaced_whole_or_not_at_all() {
    use std::os::unix::fs::{PermissionsExt, symlink};
    let folder = tempfile::tempdir().unwrap();
    let [page, link, stale] =
        ["page", "link", ".old.statespace.part"].map(|name| folder.path().join(name));
    [&page, &stale].into_iter().for_each(|path| std::fs::write(path, "earlier").unwrap());
    std::fs::set_permissions(&page, PermissionsExt::from_mode(0o640)).unwrap();
    symlink("page", &link).unwrap();
    let arguments = format!("trace sliding 412503 --html {}", link.display());

    // A limit on file size makes a write fail, as a full disk would.
    assert_eq!(finish(crate::start_after("trap '' XFSZ; ulimit -f 2", &arguments)).code, 1);
    assert_eq!(std::fs::read_to_string(&page).unwrap(), "earlier");
    assert_eq!(folder.path().read_dir().unwrap().count(), 3);
    assert_eq!(std::fs::read_to_string(&stale).unwrap(), "earlier");

    assert_eq!(run(&arguments).code, 0);
    assert!(std::fs::read_to_string(&page).unwrap().ends_with("</html>\n") && link.is_symlink());
    assert_eq!(page.metadata().unwrap().permissions().mode() & 0o777, 0o640);
    assert!(run("compare sliding 412503 --csv /dev/stdout").out.starts_with("instance,"));
}

#[test]
fn a_hard_link_to_the_input_is_not_an_output() {
    let folder = tempfile::tempdir().unwrap();
    let [boards, link] = ["boards", "link"].map(|name| folder.path().join(name));
    std::fs::write(&boards, "412503").unwrap();
    std::fs::hard_link(&boards, &link).unwrap();
    let refused =
        run(&format!("compare sliding --file {} --csv {}", boards.display(), link.display()));
    assert!(
        refused.code == 2 && refused.errors.contains("is also being read"),
        "{}",
        refused.errors
    );
    assert_eq!(std::fs::read_to_string(boards).unwrap(), "412503");
}
