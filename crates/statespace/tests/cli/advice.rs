//! Every subcommand says what to try next when it is stopped.

use crate::{piped, run};

const HARD: &str = "sliding 867254301";

/// Asserts that the text output and the JSON field `advice` both contain each of `phrases`.
fn assert_advice(arguments: &str, code: i32, phrases: &[&str]) {
    let (text, json) = (run(arguments), run(&format!("{arguments} --json")));
    assert_eq!((text.code, json.code), (code, code), "{arguments}: {}", text.errors);
    let advice = json.field("advice").to_string();
    for phrase in phrases {
        assert!(text.out.contains(phrase), "{arguments}: {}", text.out);
        assert!(advice.contains(phrase), "{arguments}: {advice}");
    }
}

#[test]
fn solve_names_the_limit_and_the_algorithms_that_could_do_better() {
    let bfs = format!("solve {HARD} --algo bfs --store hashed");
    assert_advice(&format!("{bfs} --max-expansions 5"), 3, &["--max-expansions", "weighted-astar"]);
    assert_advice(&format!("{bfs} --time-limit 0s"), 3, &["--time-limit"]);
    let phrases = ["--memory-limit", "--algo idastar", "--disk"];
    assert_advice(&format!("{bfs} --memory-limit 100KB"), 3, &phrases);
    assert_advice("solve hanoi --discs 6 --algo beam --width 1", 3, &["--width"]);
}

#[test]
fn solve_does_not_suggest_an_algorithm_that_cannot_run() {
    let stopped = piped("solve graph - --from a --to d --max-expansions 1", "a,b,1\nb,c,2\nc,d,3");
    assert!(stopped.out.contains("--max-expansions"), "{}", stopped.out);
    assert!(!stopped.out.contains("astar"), "{}", stopped.out);
}

#[test]
fn compare_explore_and_check_name_the_limit() {
    assert_advice(&format!("compare {HARD} --max-expansions 5"), 0, &["--max-expansions"]);
    assert_advice(&format!("explore {HARD} --max-expansions 5"), 3, &["--max-expansions"]);
    let hashed = format!("explore {HARD} --store hashed --memory-limit 100KB");
    assert_advice(&hashed, 3, &["--memory-limit", "--disk"]);
    let check = format!("check {HARD} --memory-limit 100KB");
    assert_advice(&check, 3, &["--memory-limit", "--max-states"]);
}

#[test]
fn a_search_on_disk_says_how_to_resume() {
    for job in ["solve", "explore"] {
        let folder = tempfile::tempdir().unwrap();
        let arguments =
            format!("{job} {HARD} --max-expansions 5 --disk {}", folder.path().display());
        assert_advice(&arguments, 3, &["--max-expansions", "to resume"]);
    }
}

#[test]
fn trace_gives_its_advice_once_on_standard_error() {
    let stopped = run(&format!("trace {HARD} --algo bfs,astar --max-expansions 5 --json"));
    assert_eq!(stopped.code, 3);
    assert_eq!(stopped.errors.matches("--max-expansions").count(), 1, "{}", stopped.errors);
}
