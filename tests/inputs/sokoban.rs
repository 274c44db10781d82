use puzzles::sokoban::{Fault, Sokoban, levels};
use search_core::prelude::*;

#[test]
fn titles_and_comments_part_levels() {
    let file = "\u{feff}; Three small levels\r\n\r\n; 1\r\n\r\n#####\r\n#@$.#\r\n#####\r\n\r\nLevel #2\r\n'Corner'\r\n\
                --####\r\n###_.#\r\n#@$--# ; here\r\n#----#\r\n######\r\n\r\n#####\r\n#.$@#\r\n#####\r\nTitle: Back\r\nAuthor: no one\r\n\
                Comment:\r\n#### not a level\r\n####\r\nComment-End:\r\n# a remark\r\n";
    let found = levels(file.as_bytes(), &Default::default()).unwrap();
    let summary = |level: &puzzles::sokoban::Level| {
        let puzzle = level.puzzle().unwrap();
        (
            level.line(),
            level.title().map(String::from),
            Search::new(&puzzle, puzzle.start()).run(Bfs::new()).cost(),
        )
    };
    let expected = [(5, "1", 1), (11, "Corner", 3), (17, "Back", 1)];
    assert_eq!(
        Vec::from_iter(found.iter().map(summary)),
        expected.map(|(line, title, cost)| (line, Some(title.into()), Some(cost)))
    );
}

#[test]
fn a_faulty_level_names_its_cause_and_place() {
    for (text, fault, line, column) in [
        ("#####\n#@$x#\n#####", Fault::UnknownMark('x'), 2, 4),
        ("#####\n# $.#\n#####", Fault::NoKeeper, 1, 1),
        ("#####|#@$+#|#####", Fault::SecondKeeper, 1, 10),
        ("## ##\n#@$.#\n#####", Fault::Open, 1, 3),
        ("######\n#@$$.#\n######", Fault::Unequal { boxes: 2, goals: 1 }, 1, 1),
        (&"#".repeat(101), Fault::TooLarge, 1, 1),
    ] {
        let error = text.parse::<Sokoban>().unwrap_err();
        assert_eq!(
            (error.fault, error.place),
            (fault, Some(puzzles::Place::new(line, column))),
            "{text}"
        );
    }
    assert_eq!("words alone".parse::<Sokoban>().unwrap_err().fault, Fault::NoLevel);
}
