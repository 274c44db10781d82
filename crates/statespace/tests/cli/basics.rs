//! Each command on small inputs.

use serde_json::json;

use crate::{piped, run};

#[test]
fn solve_prints_the_path() {
    let solved = run("solve sliding --json 4 1 2 5 0 3");
    let object = &solved.objects()[0];
    assert_eq!(
        (solved.code, &object["status"], &object["optimal"]),
        (0, &json!("solved"), &json!(true))
    );
    assert_eq!(object["actions"], json!(["left", "up", "right", "right", "down"]));
    assert_eq!(
        (&object["states"][0], &object["states"][5]),
        (&json!("4 1 2/5 0 3"), &json!("1 2 3/4 5 0"))
    );
    assert_eq!(run("solve sliding 412503 --json --no-path").objects()[0].get("states"), None);
    assert!(run("solve sliding 412503").out.starts_with("5 moves (optimal)\nleft, up,"));
}

#[test]
fn the_answer_field_matches_what_an_online_judge_expects() {
    for (arguments, answer) in [
        ("sliding 123540", -1),
        ("sliding 412503 --goal 412053", 1),
        ("sliding 10234567 --size 4x2 --goal blank-first", 1),
        ("lock 0202 --deadends 0201,0101,0102,1212,2002", 6),
        ("lock 0202 --start 0203", 1),
        ("lock 0000 --deadends 0000", -1),
        ("tree [3,9,20,null,null,15,7]", 2),
        ("tree []", 0),
        ("pancake 3142", 4),
        ("pancake [2,0,1]", 2),
        ("hanoi --discs 5 --pegs 4", 13),
        ("hanoi --discs 2 --pegs 2", -1),
    ] {
        let solved = run(&format!("solve {arguments} --json"));
        assert_eq!((solved.code, solved.field("answer")), (0, json!([answer])), "{arguments}");
    }
}

#[test]
fn an_unsolvable_15_puzzle_is_answered_without_a_search() {
    let solved = run("solve sliding 1,2,3,4,5,6,7,8,9,10,11,12,13,15,14,0 --json");
    assert_eq!(
        (solved.field("status"), solved.field("expanded")),
        (json!(["unsolvable"]), json!([0]))
    );
}

#[test]
fn bad_input_names_the_cause_and_the_place() {
    for (arguments, message) in [
        ("sliding 412533", "column 6: tile 3 is repeated, in row 2, and tile 0 is missing"),
        ("sliding 123456", "column 6: tile 6, in row 2, is too large"),
        ("sliding 412/50", "column 5: the rows are ragged: row 2 has length 2"),
        ("sliding 12345670", "8 tiles in one row do not show the board's shape"),
        ("sliding 1234567891011121314150", "ambiguous"),
        ("sliding 412503 --goal 1230", "--goal: a 2x3 board has 6 cells"),
        ("sliding 412503 --algo best", "no algorithm \"best\"; choose from bfs"),
        ("sliding 412503 --heuristic gap", "no heuristic \"gap\""),
        ("sliding 4,\u{1b}[31m]", "\"\\u{1b}\" is not a tile"),
        ("lock 0202 --deadends 0201,010", "--deadends: column 6: 010 has length 3"),
        ("tree [1,null,null,2]", "column 14: item 4, 2, would be the child of a null"),
        ("tree [1,,2]", "column 4: a value is missing"),
        ("pancake 3,1,3", "column 5: size 3 is repeated"),
        ("hanoi --discs 33", "from 1 to 32 discs"),
        ("tree [1] --algo astar", "astar needs a heuristic"),
    ] {
        let failed = run(&format!("solve {arguments}"));
        assert!(failed.errors.contains(message), "{arguments}: {}", failed.errors);
        assert_eq!((failed.code, failed.out.as_str()), (2, ""), "{arguments}");
    }
    assert_eq!(run("solve sliding --file no-such-file").code, 1);
}

#[test]
fn a_batch_answers_its_good_lines() {
    let batch =
        piped("solve sliding --file - --json", "# boards\r\n412503\r\n\r\n412533\r\n123540");
    assert_eq!((batch.code, batch.field("answer")), (2, json!([5, -1])));
    assert!(batch.errors.contains("standard input, line 4, column 6"), "{}", batch.errors);
}

#[test]
fn a_file_may_hold_one_drawn_board_in_any_encoding() {
    let utf16: Vec<u8> =
        "\u{feff}4 1 2\r\n5 0 3".encode_utf16().flat_map(u16::to_le_bytes).collect();
    for file in [utf16, "\u{feff}4,1,2\n5,0,3\n".into(), "[\n[4,1,2],\n[5,0,3]\n]".into()] {
        assert_eq!(piped("solve sliding --file - --json", file).field("answer"), json!([5]));
    }
}

#[test]
fn a_limit_exits_with_3_and_what_was_learned() {
    let solved = run("solve sliding 450123 --algo bfs --max-expansions 6 --json");
    assert_eq!(
        (solved.code, solved.field("status"), solved.field("answer")),
        (3, json!(["stopped"]), json!([null]))
    );
    let explored = run("explore sliding --size 3x3 --max-expansions 5 --json");
    assert_eq!((explored.code, explored.field("layers")), (3, json!([[1, 2, 4]])));
}

#[test]
fn compare_lists_every_engine() {
    let folder = tempfile::tempdir().unwrap();
    let csv = folder.path().join("rows.csv");
    let compared =
        run(&format!("compare tree 1,2 --algos bfs,astar --json --csv {}", csv.display()));
    assert_eq!((compared.code, compared.field("status")), (0, json!(["solved", "skipped"])));
    assert!(
        std::fs::read_to_string(csv)
            .unwrap()
            .lines()
            .nth(1)
            .unwrap()
            .contains(",bfs,,,solved,1,true,")
    );
    let budgeted = run("compare sliding 450123 --max-expansions 200");
    assert!(
        budgeted.code == 0 && budgeted.out.contains("21 moves") && budgeted.out.contains("stopped"),
        "{}",
        budgeted.out
    );
}

#[test]
fn explore_goes_past_goals() {
    let explored = run("explore sliding 123405 --json");
    assert_eq!(
        (explored.field("status"), explored.field("states")),
        (json!(["complete"]), json!([360]))
    );
    assert_eq!(run("explore lock --size 2 --json").field("radius"), json!([10]));
}

#[test]
fn list_names_each_puzzle() {
    assert_eq!(
        run("list --json").field("puzzle"),
        json!([
            "sliding",
            "lock",
            "tree",
            "pancake",
            "hanoi",
            "rush-hour",
            "words",
            "grid",
            "graph",
            "sokoban",
            "psvn",
            "pddl"
        ])
    );
}

#[test]
fn every_puzzle_passes_its_check() {
    for (arguments, is_exhaustive) in [
        ("sliding 412503", true),
        ("sliding 123540", true),
        ("sliding --size 4x2 --goal 53/07/12/64", true),
        ("sliding --size 4x4 --max-states 1500", false),
        ("sliding --size 5x6 --max-states 1500", false),
        ("lock 0202 --deadends 0201,0101,0102,1212,2002", true),
        ("lock 0202 --deadends 0202", true),
        ("tree 7,7,7,7,null,null,7", true),
        ("sliding --size 3x4 --max-states 1500", false),
        ("sliding --size 5x3 --max-states 1500", false),
        ("pancake --size 6", true),
        ("pancake --size 63 --max-states 100", false),
        ("hanoi --discs 5", true),
        ("hanoi --discs 4 --pegs 4", true),
    ] {
        let checked = run(&format!("check {arguments} --json"));
        assert_eq!(
            (checked.code, checked.field("status")),
            (0, json!(["passed"])),
            "{}",
            checked.out
        );
        assert_eq!(checked.field("exhaustive"), json!([is_exhaustive]), "{arguments}");
    }
}

#[test]
fn a_trace_reads_like_a_worked_example() {
    let text = run("trace sliding 412503").out;
    assert!(text.contains("  queue: 402513 412053 412530\n"), "{text}");
    assert!(
        text.contains("412503  already seen\n  queue: 412053 412530 042513 420513\n"),
        "{text}"
    );
    let events = run("trace tree 1,2 --json");
    assert_eq!(events.field("event"), json!(["start", "expand", "generate", "goal", "end"]));
    assert_eq!(events.field("state"), json!(["1", "1", "2", "2", "2"]));
}

#[test]
fn a_failed_trace_does_not_overwrite_an_existing_page() {
    let folder = tempfile::tempdir().unwrap();
    let page = folder.path().join("page.html");
    std::fs::write(&page, "earlier").unwrap();
    assert_eq!(run(&format!("trace tree 1,2 --algo astar --html {}", page.display())).code, 2);
    assert_eq!(std::fs::read_to_string(&page).unwrap(), "earlier");
    assert_eq!(
        run(&format!("trace tree 1,2 --html {}/missing/page.html", folder.path().display())).code,
        1
    );
    assert_eq!(piped("trace lock --file -", "12\n34\n").code, 2);
}

#[test]
fn generated_instances_are_solvable_and_repeatable() {
    for (puzzle, size) in [
        ("sliding", "2x4"),
        ("lock --deadends 01,10,09", "2"),
        ("tree", "9"),
        ("pancake", "12"),
        ("rush-hour", "9"),
    ] {
        let generate = || run(&format!("generate {puzzle} --size {size} --count 20 --seed 7")).out;
        assert_eq!(generate(), generate());
        let solved = piped(&format!("solve {puzzle} --file - --json"), generate());
        assert_eq!(
            solved.field("status"),
            json!(vec!["solved"; 20]),
            "{puzzle}: {}",
            solved.errors
        );
    }
}

#[test]
fn a_seed_gives_the_same_instance_on_every_platform_and_in_every_release() {
    for (puzzle, instance) in [
        ("sliding --size 3x3", "1 3 0/2 4 7/6 5 8"),
        ("pancake --size 7", "6 7 5 1 4 3 2"),
        ("rush-hour --size 9", "ooDoIIHHDBBoAADoooCFGGGoCFoooooEEooo"),
        ("lock --size 5", "77338"),
        ("tree --size 6", "[1,2,null,3,4,5,null,null,6]"),
    ] {
        assert_eq!(run(&format!("generate {puzzle} --seed 7")).out.trim_end(), instance);
    }
}

#[test]
fn the_output_names_the_store_and_a_store_that_cannot_fit_is_refused() {
    for (options, store) in
        [("", "dense"), (" --store hashed", "hashed"), (" --memory-limit 900kB", "hashed")]
    {
        let solved = run(&format!("solve sliding 123456708 --algo bfs --json{options}"));
        assert_eq!((solved.field("store"), solved.field("answer")), (json!([store]), json!([1])));
    }
    let refused = run("explore sliding --size 4x4");
    assert!(
        refused.code == 2 && refused.errors.contains("would need 2.62 TB"),
        "{}",
        refused.errors
    );
    assert_eq!(
        run("explore sliding --size 4x4 --max-expansions 7 --json").field("layers"),
        json!([[1, 2, 4, 10]])
    );
    assert_eq!(run("explore sliding 123540 --json").field("states"), json!([360]));
}

#[test]
fn a_file_is_never_misread_or_overwritten() {
    let trees = |text: &str| piped("solve tree --file - --json", text);
    assert_eq!(trees("[1]\n[1,null,null,4]\n").field("answer"), json!([1]));
    assert_eq!(trees("[\n3,\n9,\n20,\nnull,\nnull,\n15\n]").field("answer"), json!([2]));
    assert_eq!(
        [trees("1,#,2,3").code, trees("1;;2").code, trees("1,2 # two nodes").code],
        [2, 2, 0]
    );

    let folder = tempfile::tempdir().unwrap();
    let file = folder.path().join("boards");
    std::fs::write(&file, "412503").unwrap();
    assert_eq!(run(&format!("compare sliding --file {0} --csv {0}", file.display())).code, 2);
    assert_eq!(
        run(&format!("compare sliding 412503 --algos none --csv {}", file.display())).code,
        2
    );
    assert_eq!(std::fs::read_to_string(file).unwrap(), "412503");
}

#[test]
fn a_walled_in_target_is_seen_at_once_on_a_large_lock() {
    let walls: Vec<String> = (0..9)
        .flat_map(|wheel| {
            [4, 6].map(|digit| format!("{}{digit}{}", "5".repeat(wheel), "5".repeat(8 - wheel)))
        })
        .collect();
    let solved = run(&format!(
        "solve lock 555555555 --deadends {} --max-expansions 1000 --json",
        walls.join(",")
    ));
    assert_eq!(solved.field("answer"), json!([-1]));
}

#[test]
fn help_has_an_example_for_each_puzzle_and_shells_get_completions() {
    for puzzle in run("list --json").field("puzzle").as_array().unwrap() {
        let puzzle = puzzle.as_str().unwrap();
        assert!(
            run(&format!("solve {puzzle} --help"))
                .out
                .contains(&format!("Example: statespace solve {puzzle} "))
        );
    }
    assert!(run("completions bash").out.contains("--deadends"));
}

#[test]
fn a_closed_pipe_ends_a_batch_quietly() {
    let folder = tempfile::tempdir().unwrap();
    let file = folder.path().join("boards");
    std::fs::write(&file, "412503\n".repeat(100_000)).unwrap();
    for command in ["solve", "solve --threads 1", "compare --json"] {
        let (command, options) = command.split_at(command.find(' ').unwrap_or(command.len()));
        let mut child = crate::start(
            &format!("{command} sliding --file {}{options}", file.display()),
            folder.path(),
        );
        drop(child.stdout.take());
        let ended = crate::finish(child);
        assert_eq!((ended.code, ended.errors.as_str()), (0, ""), "{command}");
    }
}
