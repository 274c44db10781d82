//! The puzzles whose instances are short texts, in the forms that people copy and type, and the boards of `generate`.

use serde_json::json;

use crate::{piped, run};

const SLIDING: &str = "sliding --file -";
const LOCK: &str = "lock --file -";
const TREE: &str = "tree --file -";
const RUSH_HOUR: &str = "rush-hour --file -";

const SLIDING_EXAMPLES: &str = "Example 1:

Input: board = [[1,2,3],[4,0,5]]
Output: 1
Explanation: Swap the last two cells.
Example 2:

Input: board = [[1,2,3],[5,4,0]]
Output: -1
Example 3:

Input: board = [[4,1,2],[5,0,3]]
Output: 5
Explanation: One shortest path is this.
After move 0: [[4,1,2],[5,0,3]]
After move 1: [[4,1,2],[0,5,3]]
\u{a0}

Constraints:

board.length == 2
0 <= board[i][j] <= 5
";

const LOCK_EXAMPLES: &str = r#"Example 1:

Input: deadends = ["0201","0101","0102","1212","2002"], target = "0202"
Output: 6
Explanation:
"0000" -> "1000" -> "1100" -> "1200" -> "1201" -> "1202" -> "0202".
Note that the direct way passes the dead end "0102".
Example 2:

Input: deadends = ["8888"], target = "0009"
Output: 1
"#;

#[track_caller]
fn assert_answers(arguments: &str, file: &str, answers: &[i32]) {
    let ran = piped(&format!("solve {arguments} --json"), file);
    assert_eq!((ran.code, ran.field("answer")), (0, json!(answers)), "{file}\n{}", ran.errors);
}

#[track_caller]
fn assert_refused(arguments: &str, file: &str, message: &str) {
    let ran = piped(&format!("solve {arguments} --json"), file);
    assert!(ran.code == 2 && ran.errors.contains(message), "{file}\n{}{}", ran.out, ran.errors);
}

#[test]
fn leetcode_examples_are_read_from_a_file_and_from_an_argument() {
    let tree_examples = "**Input:** root = [3,9,20,null,null,15,7]\n**Output:** 2\n\n\
                         Input: root = [2,null,3,null,4,null,5,null,6]\nOutput: 5";
    for (puzzle, text, answers) in [
        ("sliding", SLIDING_EXAMPLES, &[1, -1, 5][..]),
        ("sliding", "Input: board = [[4,1,2],\n [5,0,3]]\nOutput: 5", &[5]),
        ("sliding", "Input: board = [[4,1,2],[5,0,3]] Output: 5 Explanation: Five moves.", &[5]),
        ("sliding", "[[1,2,3],[4,0,5]]\n[[4,1,2],[5,0,3]]", &[1, 5]),
        ("sliding", "board =\n[[1,2,3],[4,0,5]]\nboard =\n[[4,1,2],[5,0,3]]", &[1, 5]),
        ("sliding", "示例 1：\n输入：board = [[1,2,3],[4,0,5]]\n输出：1", &[1]),
        ("sliding", "773. Sliding Puzzle\nInput: board = [[1,2,3],[4,0,5]]", &[1]),
        ("lock", LOCK_EXAMPLES, &[6, 1]),
        ("lock", r#"deadends = ["0010"], target = "0020""#, &[4]),
        ("lock", r#"target="0020", deadends=["0010"]"#, &[4]),
        ("lock", r#"{"deadends": ["0010"], "target": "0020"}"#, &[4]),
        ("lock", "[\"0010\"]\n\"0020\"", &[4]),
        ("lock", "[\"0010\"]\n\"0020\"\n[]\n\"0020\"\n\n[\"0000\"]\n\n\"8888\"", &[4, 2, -1]),
        ("lock", "target = \"0020\"\ndeadends = [\"0010\"]", &[4]),
        ("lock", "deadends = [\"0010\",\n\"0011\"],\ntarget = \"0020\"", &[4]),
        ("lock", "Input\ndeadends =\n[\"0010\"]\ntarget =\n\"0020\"\nOutput\n4\nExpected\n4", &[4]),
        ("tree", tree_examples, &[2, 5]),
        ("tree", "[3,9,20,null,null,15,7]\n[]\n[1]", &[2, 0, 1]),
        ("tree", "Case 1\nroot =\n[1,2]\nOutput\n2", &[2]),
    ] {
        assert_answers(&format!("{puzzle} --file -"), text, answers);
        assert_answers(&format!("{puzzle} --file -"), &text.replace('\n', "\r\n"), answers);
        let folder = tempfile::tempdir().unwrap();
        let mut command = crate::command(&format!("solve {puzzle} --json"), folder.path());
        let ran = crate::Run::from(command.arg(text).output().unwrap());
        assert_eq!((ran.code, ran.field("answer")), (0, json!(answers)), "{text}\n{}", ran.errors);
    }
    // A shell removes the quotes and splits the words.
    let unquoted = run("solve lock deadends = [0201,0101,0102,1212,2002], target = 0202 --json");
    assert_eq!(unquoted.field("answer"), json!([6]));
}

#[test]
fn text_that_could_change_an_answer_is_refused() {
    for (arguments, file, message) in [
        (LOCK, "[\"0010\"]", "no target"),
        (LOCK, "[\"0010\"]\n[\"0020\"]\n\"0030\"", "line 1: there is a list of dead ends but no"),
        (LOCK, "[\"0010\"]\n\n\"002x\"", "line 3, column 2"),
        (LOCK, "0010 0020", "second target"),
        (LOCK, "dead ends are 0010\n0020", "line 1"),
        (LOCK, "start = \"0001\", target = \"0020\"", "--start"),
        ("lock --file - --deadends 0011", "[\"0010\"]\n\"0020\"", "--deadends"),
        (TREE, "[[1,2],[3]]", "one list on each line"),
        (TREE, "Input: root = [1]\nExplanation: One node.\n[1,2]", "put `Input:` before it"),
        (TREE, "Input: root = [1] Output: 1 Input: root = [1,2]", "on a new line"),
        (SLIDING, "start = 412503\ngoal = 012345", "--goal"),
        (SLIDING, "Goal state 012345\n412503", "line 1"),
        ("pancake --file -", "#DIV/0!,1,3\n2,1,3", "line 1"),
        (SLIDING, "Board 1: 412503\n123450", "line 1"),
        (SLIDING, "1 4 2 3 B 5 6 7 0", "repeated"),
    ] {
        assert_refused(arguments, file, message);
    }
}

#[test]
fn an_unclosed_bracket_spoils_only_its_own_line() {
    let ran = piped("solve tree --file - --json", "[1]\n[1,2\n[1,2]");
    assert_eq!((ran.code, ran.field("answer")), (2, json!([1, 2])));
}

#[test]
fn a_sliding_board_may_have_comments_and_any_usual_blank() {
    let spiral = "# a spiral goal\n3 #side\n2 8 3 #top\n1 6 4\n7 0 5 #";
    assert_answers("sliding --file - --goal snail", spiral, &[5]);
    assert_answers(SLIDING, "3#3\n1 2 3# 1\n4 5 6\n7 0 8 #2", &[1]);
    for blank in ["B", "b", "x", "*", "-", ".", "__", "-1", "None", "0.0"] {
        let board = format!("1 4 2 3 {blank} 5 6 7 8");
        assert_answers("sliding --file - --goal blank-first", &board, &[2]);
    }
    for board in ["142 3b5 678", "1423x5678", "[[1. 4. 2.]\n [3. 0. 5.]\n [6. 7. 8.]]"] {
        assert_answers("sliding --file - --goal blank-first", board, &[2]);
    }
}

#[test]
fn whole_numbers_may_be_written_as_decimals() {
    assert_answers(SLIDING, "4E+00,1,2\n5.0,0,3", &[5]);
    assert_answers("pancake --file -", "2.0,0.0,3.0,1.0\n2E+00,1,3", &[4, 1]);
}

#[test]
fn a_rush_hour_board_may_have_a_header_and_an_exit() {
    let board = "6 6\n3\n..A...\n..A.B.\nPPA.B.K\n......\n.CCC..\n......";
    let red_p = "rush-hour --file - --red P";
    assert_answers(red_p, board, &[4]);
    assert_answers(red_p, &board.replace('K', ""), &[4]);
    assert_refused(RUSH_HOUR, board, "--red");
    assert_refused(red_p, &board.replace("PPA.B.K", "KPPA.B."), "line 5, column 1: K seems");
    assert_refused(red_p, &board.replace('K', "").replace("C..", "C..K"), "K seems to mark");
    assert_refused(red_p, &board.replace("\n3\n", "\n7\n"), "the numbers above the board");
    let cars = "car,orientation,col,row,length\nB,V,4,1,3\nC,H,3,5,3\nX,H,1,3,2";
    assert_refused(RUSH_HOUR, cars, "a list of cars with coordinates is not read");
    assert_refused(RUSH_HOUR, "AA....\n......\nZZ..B.\n....B.\n......\n......", "A or Z");
    assert_refused(RUSH_HOUR, "........./...AA..../........./.........", "this has 9");
}

/// Generates ten boards, and returns the answers that `algorithm` finds for them.
fn generated_answers(
    board_flags: &str,
    generator_flag: &str,
    algorithm: &str,
) -> serde_json::Value {
    let generate =
        || run(&format!("generate sliding {board_flags} {generator_flag} --count 10 --seed 3"));
    let boards = generate();
    assert_eq!((boards.code, &boards.out), (0, &generate().out), "{}", boards.errors);
    piped(&format!("solve sliding {board_flags} --file - --algo {algorithm} --json"), boards.out)
        .field("answer")
}

#[test]
fn generated_boards_have_the_requested_depth() {
    for (flags, depth) in [
        ("--size 2x2", 6),
        ("--size 2x3", 0),
        ("--size 2x3", 21),
        ("--size 3x3 --goal snail", 12),
        ("--size 2x6", 15),
        ("--size 3x4 --goal blank-first", 13),
        ("--size 4x4", 12),
        ("--size 5x5", 9),
    ] {
        let answers = generated_answers(flags, &format!("--depth {depth}"), "bfs");
        assert_eq!(answers, json!(vec![depth; 10]), "{flags}");
    }
    // At this depth most random walks have shortcuts, so they must be extended.
    let deep = generated_answers("--size 3x4", "--depth 26", "bidirectional-bfs");
    assert_eq!(deep, json!(vec![26; 10]));
}

#[test]
fn generated_unsolvable_boards_are_not_reached_from_the_goal() {
    assert_eq!(generated_answers("--size 4x4", "--unsolvable", "bfs"), json!(vec![-1; 10]));
    let solvable = run("generate sliding --size 2x2 --count 200 --seed 1").out;
    let unsolvable = run("generate sliding --size 2x2 --unsolvable --count 200 --seed 1").out;
    let distinct =
        |boards: &str| std::collections::HashSet::<&str>::from_iter(boards.lines()).len();
    assert_eq!([distinct(&unsolvable), distinct(&(solvable + &unsolvable))], [12, 24]);
}

#[test]
fn an_impossible_depth_is_refused_and_limits_stop_the_generator() {
    for (flags, code, message) in [
        ("--size 2x3 --depth 22", 2, "at most 21"),
        ("--size 4x4 --depth 81", 2, "at most 80"),
        ("--size 3x3 --depth 5 --unsolvable", 2, "--unsolvable"),
        ("--size 5x5 --depth 140 --time-limit 200ms", 3, "--time-limit"),
        ("--size 2x5 --depth 50 --memory-limit 1MB", 3, "--memory-limit"),
    ] {
        let ran = run(&format!("generate sliding {flags}"));
        assert!(ran.code == code && ran.errors.contains(message), "{flags}: {}", ran.errors);
        assert_eq!(ran.out, "");
    }
}
