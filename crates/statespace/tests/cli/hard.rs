//! Hard instances: tables, the choice of method, and batches.

use serde_json::json;

use crate::{data, finish, piped, run, start};

/// An instance whose table takes long enough to build that the cache saves it.
const STACK: &str = "solve pancake 10,9,8,7,6,5,4,3,2,1 --heuristic pdb --json";

#[test]
fn processes_share_a_cache_and_rebuild_a_damaged_table() {
    let cache = tempfile::tempdir().unwrap();
    for solved in [(); 4].map(|()| start(STACK, cache.path())).map(finish) {
        assert_eq!((solved.field("answer"), solved.errors.as_str()), (json!([1]), ""));
    }
    let files: Vec<_> =
        cache.path().read_dir().unwrap().map(|entry| entry.unwrap().path()).collect();
    assert_eq!(files.len(), 1, "{files:?}");
    std::fs::write(&files[0], &std::fs::read(&files[0]).unwrap()[..99]).unwrap();
    let mended = finish(start(STACK, cache.path()));
    assert!(mended.errors.contains("will be rebuilt: it is cut short"), "{}", mended.errors);
    assert_eq!(mended.field("answer"), json!([1]));
    assert_eq!(finish(start(STACK, cache.path())).errors, "");

    let unwritable = finish(start(STACK, &files[0].join("cache")));
    assert!(unwritable.errors.contains("cannot save"), "{}", unwritable.errors);
    assert_eq!((unwritable.code, unwritable.field("answer")), (0, json!([1])));
}

#[test]
fn an_easy_board_builds_no_table() {
    let cache = tempfile::tempdir().unwrap();
    let five = "1,2,3,4,5,6,7,8,9,10,11,12,0,13,14,16,17,18,19,15,21,22,23,24,20";
    for (board, moves) in [("1,2,3,4,5,6,7,8,9,10,11,12,0,13,14,15", 3), (five, 4)] {
        let solved = finish(start(&format!("solve sliding {board} --json"), cache.path()));
        assert_eq!(
            (solved.field("answer"), solved.field("optimal")),
            (json!([moves]), json!([true]))
        );
    }
    assert_eq!(cache.path().read_dir().unwrap().count(), 0);
}

#[test]
fn the_advice_for_a_board_that_is_too_hard_names_an_algorithm_that_solves_it() {
    let board = run("generate sliding --size 6x6 --seed 3").out;
    let stopped = piped("solve sliding --file - --max-expansions 10000", board.clone());
    assert!(stopped.code == 3 && stopped.out.contains("--algo weighted-astar"), "{}", stopped.out);
    let quick = piped("solve sliding --file - --algo weighted-astar --json", board.clone());
    assert_eq!(
        (quick.field("status"), quick.field("optimal")),
        (json!(["solved"]), json!([false]))
    );
    assert_eq!(quick.field("guarantee"), json!(["at most 5 times optimal"]));
    let refused = piped("solve sliding --file - --heuristic pdb", board);
    assert!(refused.code == 2 && refused.errors.contains("up to 25 cells"), "{}", refused.errors);
}

#[test]
fn every_puzzle_with_tables_solves_and_passes_its_check() {
    for (puzzle, moves) in [
        ("sliding 8,6,7,2,5,4,3,0,1", 31),
        ("pancake 3,1,4,2", 4),
        ("hanoi --discs 5 --pegs 4", 13),
    ] {
        let solved = run(&format!("solve {puzzle} --heuristic pdb --json"));
        assert_eq!(
            (solved.field("answer"), solved.field("heuristic")),
            (json!([moves]), json!(["pdb"]))
        );
        assert_eq!(run(&format!("check {puzzle} --heuristic pdb --max-states 2000")).code, 0);
    }
    let compared = run("compare sliding 412503 --heuristic pdb --algos bidirectional-astar --json");
    assert_eq!(compared.field("reason"), json!(["needs a consistent heuristic"]));
}

#[test]
fn the_weight_and_the_beam_width_are_validated() {
    assert_eq!(
        run("solve sliding 412503 --weight 1.5 --json").field("guarantee"),
        json!(["at most 1.5 times optimal"])
    );
    let narrow = run("solve sliding 450123 --algo beam --width 1 --json");
    assert_eq!(narrow.field("optimal"), json!([false]));
    for bad in ["--weight 0.5", "--weight NaN", "--width 0", "--algo astar --weight 2"] {
        assert_eq!(run(&format!("solve sliding 412503 {bad}")).code, 2, "{bad}");
    }
}

#[test]
fn a_batch_on_many_threads_keeps_its_order() {
    let boards = run("generate sliding --size 2x4 --count 600 --seed 1").out + "12\n1234/5670\n";
    let solve = |flags: &str| {
        [1, 4].map(|threads| {
            let arguments = format!("solve sliding --file - --json --threads {threads}{flags}");
            piped(&arguments, boards.clone())
        })
    };
    let [one, many] = solve(" --heuristic manhattan");
    assert_eq!(many.field("states"), one.field("states"));
    let [one, many] = solve("");
    assert_eq!((one.code, one.objects().len()), (2, 601));
    // The point at which a batch switches to a backward search depends on the threads, and so does the choice of path.
    let summary = |ran: &crate::Run| {
        let rows = ran.objects().into_iter();
        Vec::from_iter(rows.map(|row| json!([row["line"], row["states"][0], row["answer"]])))
    };
    assert_eq!((many.code, summary(&many), &many.errors), (2, summary(&one), &one.errors));
}

#[cfg(unix)]
#[test]
fn ctrl_c_prints_what_was_learned() {
    use std::io::{BufRead, BufReader};
    let folder = tempfile::tempdir().unwrap();
    let file = folder.path().join("boards");
    std::fs::write(&file, format!("412503\n{}", run("generate sliding --size 6x6 --seed 3").out))
        .unwrap();
    let mut child = start(
        &format!("solve sliding --file {} --algo idastar --json", file.display()),
        folder.path(),
    );
    let mut lines = BufReader::new(child.stdout.take().unwrap()).lines();
    assert!(lines.next().unwrap().unwrap().contains("solved"));
    std::thread::sleep(std::time::Duration::from_millis(500));
    crate::signal(&child, "INT");
    assert!(lines.next().unwrap().unwrap().contains(r#""reason":"cancelled","lower_bound":1"#));
    assert_eq!(child.wait().unwrap().code(), Some(3));
}

/// The command is not optimised here. The library's tests solve all hundred, as the benchmark does through the command.
#[test]
#[ignore = "reads the published data in STATESPACE_DATA"]
fn korfs_easiest_from_an_empty_cache() {
    let table = std::fs::read_to_string(data("korf100.tsv")).unwrap();
    let mut rows = Vec::from_iter(table.lines().skip(1).map(|row| Vec::from_iter(row.split('\t'))));
    rows.sort_by_key(|row| row[3].parse::<u64>().unwrap());
    let column = |at: usize| Vec::from_iter(rows[..10].iter().map(|row| row[at]));
    let folder = tempfile::tempdir().unwrap();
    let file = folder.path().join("boards");
    std::fs::write(&file, column(1).join("\n")).unwrap();
    let solved = finish(start(
        &format!("solve sliding --goal blank-first --json --file {}", file.display()),
        folder.path(),
    ));
    assert_eq!(solved.field("answer").to_string(), format!("[{}]", column(2).join(",")));
    assert_eq!(solved.field("optimal"), json!(vec![true; 10]));
}
