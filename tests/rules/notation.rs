//! Parsing PSVN, and the message for each error.

use search_core::prelude::*;
use search_rules::{Psvn, Rules};

use crate::puzzle;

const CELLS: &str = "DOMAIN cell 3  gap red blue\n3\ncell cell cell\n";

fn labels(puzzle: &Psvn) -> Vec<String> {
    let report = Search::new(puzzle, puzzle.start()).run(Bfs::new());
    report.path().unwrap().actions().iter().map(|&action| puzzle.label(action).into()).collect()
}

fn fault(text: &str) -> String {
    text.parse::<Rules>().unwrap_err().to_string()
}

#[test]
fn layout_letter_case_and_comments_are_ignored() {
    let plain =
        format!("{CELLS}gap X - => X gap - LABEL right\n- gap X => - X gap\nGOAL red blue gap\n");
    let texts = [
        plain.replace('\n', " "),
        plain.replace(' ', "\n"),
        plain.replace('\n', " # a remark => \u{fffd}\r"),
        plain.replace('\n', "\t;remark\r\n"),
        format!(
            "\u{feff}{}\u{1a}",
            plain
                .replace("GOAL red", "goal RED")
                .replace("=> X", "=> *x")
                .replace("LABEL", "Label")
        ),
        format!("{CELLS}GOAL red blue gap gap X - => X gap - LABEL right - gap X => - X gap"),
    ];
    for text in texts {
        for start in
            ["gap red blue", "GAP,Red, blue", "[gap, red, blue]", "\"gap\";\"red\";\"blue\""]
        {
            assert_eq!(labels(&puzzle(&text, start)), ["right", "rule_2"], "{text}");
        }
    }
}

#[test]
fn a_keyword_or_a_mark_may_be_a_value() {
    let text = "DOMAIN word 4 goal label cost a,b\n2 word word\ngoal - => label cost\nlabel cost => a,b goal LABEL on\nGOAL a,b goal";
    assert_eq!(labels(&puzzle(text, "goal a,b")), ["rule_1", "on"]);
}

#[test]
fn domains_count_from_zero_or_one_and_may_have_one_value() {
    assert_eq!(labels(&puzzle("3 2 2N 1 0 2 0 => 1 1 - GOAL 1 1 0", "0 2 0")), ["rule_1"]);
    let rules: Rules = "2 2 2N GOAL 0 1".parse().unwrap();
    let refusal = |start| Psvn::<Unit>::new(&rules, start).unwrap_err().to_string();
    assert_eq!(refusal("0 0"), "position 2 cannot hold \"0\": its values are 1, 2");
    assert_eq!(refusal("0"), "it has 1 value, and a state has 2, separated by spaces or commas");
    assert_eq!(refusal("0 -"), "only a goal may leave a position open with `-`");
}

#[test]
fn a_token_that_looks_like_a_mistake_is_refused_with_a_suggestion() {
    let header = "DOMAIN colour 3 red green yellow\n2 3 colour\n";
    for (statement, advice) in [
        ("0 red => 2; -", r#"did you mean "2"?"#),
        ("0 red => 2#swap -", r#"did you mean "2"?"#),
        ("0 red => 1, -", r#"did you mean "1"?"#),
        ("3 red => 0 -", r#"did you mean "2"?"#),
        ("0 red => -1 -", r#"did you mean "1"?"#),
        ("1 red => O -", r#"did you mean "0"?"#),
        ("0 red => -- -", r#"did you mean "-"?"#),
        ("0 rde => 1 -", r#"did you mean "red"?"#),
        ("0 red => 1 Gren", r#"did you mean "green"?"#),
        ("0 *yelow => 1 -", r#"did you mean "yellow"?"#),
        ("red - => 1 -", r#"a value of the domain "colour""#),
        ("GOAL 0 greem", r#"did you mean "green"?"#),
    ] {
        let text = format!("{header}{statement}\nGOAL 0 red");
        let error = text.parse::<Rules>().unwrap_err();
        assert!(error.line() == Some(3) && error.cause().contains(advice), "{statement}: {error}");
        assert!(
            error.is_stray_token() && Rules::with_loose_variables(&text).is_ok(),
            "{statement}"
        );
    }
}

/// Returns the successors of `start` as text, in sorted order.
fn successors(text: &str, start: &str) -> Vec<String> {
    let (puzzle, mut moves) = (puzzle(text, start), search_core::Successors::new());
    let mut states = Vec::from_iter(
        moves.of(&puzzle, &puzzle.start()).unwrap().map(|step| puzzle.text(&step.1)),
    );
    states.sort();
    states
}

#[test]
fn one_name_in_two_domains_is_two_variables() {
    assert_eq!(successors("4 2 2 3 3  X Y X Y => Y X Y X  GOAL 1 0 2 0", "0 1 0 2"), ["1 0 2 0"]);
    assert_eq!(successors("2 2 3  X - => - X  GOAL 0 0", "1 0"), ["1 0", "1 1", "1 2"]);
    assert_eq!(successors("2 2 2N  - - => X X  GOAL 0 1", "0 1"), ["0 1", "0 2", "1 1", "1 2"]);
    let puzzle = puzzle("2 2 3  GOAL X X", "1 2");
    assert!(puzzle.is_goal(&puzzle.start()));
}

#[test]
fn a_starred_variable_binds_nothing() {
    assert_eq!(successors("2 2 2  *X - => - X  GOAL 0 1", "0 0"), ["0 0", "0 1"]);
    assert_eq!(successors("2 2 2  *X X => X -  GOAL 0 1", "0 1"), ["1 1"]);
    assert_eq!(successors("2 2 2  *X *X => X X  GOAL 0 1", "0 1"), ["0 0", "1 1"]);
}

#[test]
fn a_rule_may_have_more_outcomes_than_a_file_may_have_rules() {
    let wide = puzzle(
        "7  2 7 7 7 7 7 7  0 - - - - - - => 1 A B C D E F  GOAL 1 6 5 4 3 2 1",
        "0 0 0 0 0 0 0",
    );
    let search = || Search::new(&wide, wide.start());
    assert_eq!(search().census().layers, [1, 117_649]);
    assert_eq!(search().run(Iddfs::new().in_place()).cost(), Some(1));
    assert_eq!(search().run(BidirectionalBfs::new()).cost(), Some(1));

    let text =
        "9  9 9 9 9 9 9 9 9 9  1 - - - - - - - - => A B C D E F G H I  GOAL 0 0 0 0 0 0 0 0 0";
    let rules: Rules = text.parse().unwrap();
    assert!(Psvn::<Unit>::new(&rules, "0 0 0 0 0 0 0 0 0").is_ok());
    let error = Psvn::<Unit>::new(&rules, "1 0 0 0 0 0 0 0 0").unwrap_err();
    assert!(error.cause().contains("rule 1 give a state more than 16777216 successors"), "{error}");
}

#[test]
fn a_rule_with_a_token_too_few_or_too_many_is_the_one_that_is_named() {
    let side = |count: usize| "- ".repeat(count);
    for (gap, option, next) in ["", "\n"]
        .into_iter()
        .flat_map(|gap| {
            ["", "LABEL a", "COST 2"]
                .map(|option| ["- - - => - - -", "GOAL - - -", ""].map(|next| (gap, option, next)))
        })
        .flatten()
    {
        for (tests, actions, cause) in [
            (2, 3, "2 tests"),
            (4, 3, "4 tests"),
            (3, 2, "2 actions"),
            (3, 1, "1 action"),
            (3, 4, "4 actions"),
        ] {
            let text = format!(
                "{CELLS}GOAL gap - -\n{}=> {gap}{}{option}\n{next}",
                side(tests),
                side(actions)
            );
            assert_eq!(
                fault(&text),
                format!("line 5: rule 1: it has {cause}, and a state has 3 positions"),
                "{text}"
            );
        }
    }
    assert_eq!(
        fault(&format!("{CELLS}GOAL gap -\n- - - => - - -")),
        "line 4: goal 1: it has 2 values, and a state has 3 positions"
    );
    assert_eq!(
        fault(&format!("{CELLS}- - - => - - -\n- - => - - -")),
        "line 5: rule 2: it has 2 tests, and a state has 3 positions"
    );
    for option in ["LABEL left", "COST 2", "LABEL left COST 2"] {
        for (tests, count) in [("- -", "2 tests"), ("-", "1 test"), ("- - - -", "4 tests")] {
            assert_eq!(
                fault(&format!("{CELLS}- - - => - - - {option}\n{tests} => - - - {option}")),
                format!("line 5: rule 2: it has {count}, and a state has 3 positions"),
                "{option}"
            );
        }
    }
}

#[test]
fn each_error_names_its_line_and_its_cause() {
    for (text, expected) in [
        ("", "line 1: the text ends where the number of positions should be"),
        ("2\n3", "line 2: the text ends where the domain of position 2 of 2 should be"),
        ("2\n3 tile", "line 2: the domain of position 2 of 2 must be a declared name or a size"),
        (
            "DOMAIN d 3 a b\n2\nd d",
            "line 3: the number of positions, after as many values as the last domain's size, must be",
        ),
        ("DOMAIN d 2 a A", "line 1: domain \"d\" has the value \"A\" twice"),
        ("DOMAIN d 1 a\nDOMAIN D 1 b", "line 2: domain \"D\" is declared twice"),
        ("DOMAIN d 2 a -", "line 1: domain \"d\": \"-\" cannot be a value"),
        ("1 2\n0 => 1", "line 2: the text ends with no GOAL"),
        (
            "1 2\n0 => 1 COST -1",
            "line 2: rule 1: COST must be a whole number from 0 to 4294967295, and not \"-1\"",
        ),
        ("1 2\n0 => 1 COST 1.5", "line 2: rule 1: COST must be a whole number"),
        ("1 2\n0 => 1 LABEL\n1 => 0", "line 2: rule 1: nothing follows LABEL"),
        (
            "1 2\n0 => 1 LABEL go on\n1 => 0",
            "line 2: rule 1: LABEL takes one word, and \"on\" follows it",
        ),
        (
            "2 2 2\n0 0 => 1 1 COST 2 LABEL a\nGOAL 0 0",
            "line 2: rule 1: LABEL must come before COST",
        ),
        ("2 2 2\n0 0=>1 1\nGOAL 0 0", "line 2: rule 1: there must be a `=>`"),
        ("2 2 2\n* 0 => - -", "line 2: rule 1: the `*` at position 1 must touch its value"),
        ("1 2\n\u{fffd} => 1", "line 2: \"\u{fffd}\" is not UTF-8 text"),
        ("1025", "line 1: the number of positions must be from 1 to 1024"),
        ("1 257", "line 1: the size of the domain of position 1 of 1 must be from 1 to 256"),
    ] {
        assert!(fault(text).starts_with(expected), "{text:?} gives {:?}", fault(text));
    }
}

#[test]
fn no_damaged_text_panics() {
    let text = format!(
        "{CELLS}gap X - => X gap - LABEL right COST 2\n*gap Y Y => Z - Y\nGOAL red - gap\nGOAL A A -"
    );
    let (words, mut random) = (Vec::from_iter(text.split(' ')), fastrand::Rng::with_seed(1));
    let mut read = 0;
    for _ in 0..5000 {
        let mut damaged = words.clone();
        for _ in 0..random.usize(1..4) {
            let (at, other) = (random.usize(..damaged.len()), words[random.usize(..words.len())]);
            _ = damaged.splice(at..at + random.usize(..2), Some(other).filter(|_| random.bool()));
        }
        if let Ok(rules) = damaged.join(" ").parse::<Rules>() {
            let puzzle = Psvn::<u64>::new(&rules, &rules.first_goal().0).unwrap();
            assert!(puzzle.is_goal(&puzzle.start()), "{damaged:?}");
            read += 1;
        }
    }
    assert!(read > 100, "{read}");
}
