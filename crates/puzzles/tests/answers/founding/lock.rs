use puzzles::lock::{Code, Fault, Lock, fewest_turns};
use search_core::lineup;
use search_core::prelude::*;

use super::assert_answer;

#[test]
fn the_leetcode_answers_on_every_engine() {
    for (target, dead_ends, expected) in [
        ("0202", "0201 0101 0102 1212 2002", Some(6)),
        ("0009", "8888", Some(1)),
        ("8888", "8887 8889 8878 8898 8788 8988 7888 9888", None),
        ("0202", "1000 9000 0100 0900 0010 0090 0001 0009", None),
        ("8888", "0000", None),
        ("0000", "0000", None),
        ("0202", "0202", None),
        ("0000", "", Some(0)),
        ("5555", "", Some(20)),
        ("7", "8", Some(7)),
    ] {
        assert_eq!(
            fewest_turns(&dead_ends.split_whitespace().collect::<Vec<_>>(), target),
            Ok(expected)
        );
        let lock =
            Lock::new(target.parse().unwrap(), Code::parse_list(dead_ends, target.len()).unwrap())
                .unwrap();
        assert_answer(
            lineup!(&lock).compare(&Search::new(&lock, lock.zeros()).max_expansions(50_000)),
            expected,
        );
    }
}

#[test]
fn up_to_sixteen_wheels() {
    assert_eq!(fewest_turns(&[], "9876543210987654"), Ok(Some(44)));
    assert_eq!(
        fewest_turns(&[], "98765432109876543").unwrap_err().fault,
        Fault::UnsupportedWheels(17)
    );
    assert!(matches!(
        fewest_turns(&["020"], "0202").unwrap_err().fault,
        Fault::WrongLength { wheels: 4, .. }
    ));
}

#[test]
fn dead_ends_as_people_type_them() {
    for form in ["0201,0101", "0201 0101", r#"["0201","0101"]"#, "deadends = ['0201', '0101']"] {
        assert_eq!(format!("{:?}", Code::parse_list(form, 4).unwrap()), "[0201, 0101]");
    }
}
