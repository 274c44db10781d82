use puzzles::sokoban::{Fault, Sokoban, levels};
use search_core::prelude::*;

#[test]
fn titles_and_comments_separate_levels() {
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
fn an_invalid_level_names_the_cause_and_the_position() {
    for (text, fault, line, column) in [
        ("#####\n#@$x#\n#####", Fault::UnknownMark('x'), 2, 4),
        ("#####\n# $.#\n#####", Fault::NoKeeper, 1, 1),
        ("#####|#@$+#|#####", Fault::SecondKeeper, 1, 10),
        ("## ##\n#@$.#\n#####", Fault::Open, 1, 3),
        ("######\n#@$$.#\n######", Fault::Unequal { boxes: 2, goals: 1 }, 1, 1),
        ("5#|#@$.#|5(#", Fault::InvalidRunLength, 1, 11),
        ("5#|#@$0-.#|5#", Fault::InvalidRunLength, 1, 7),
        ("99(99(99(99#)))|#@$.#|5#", Fault::TooLarge, 1, 1),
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

/// Returns the fewest pushes for each level of `file`, or `None` for a level that cannot be played.
fn pushes(file: &str) -> Vec<Option<u32>> {
    let solve = |puzzle: Sokoban| Search::new(&puzzle, puzzle.start()).run(Bfs::new()).cost();
    let found = levels(file.as_bytes(), &Default::default()).unwrap();
    found.iter().map(|level| level.puzzle().ok().and_then(solve)).collect()
}

#[test]
fn every_level_keeps_its_number() {
    let last = "#######\n#--.--#\n#-$$-.#\n#@----#\n#######\nTitle: Yard";
    for (first, expected) in [
        ("_#_#__\n__#_#_\n______\n######\n#@-$.#\n#----#\n######\nTitle: Chimney\n\n", Some(1)),
        ("######\n#@$-.#\n######\n6-\n-*##*-\n\n", Some(2)),
        ("6#|#@$-.#|6#\n\n", Some(2)),
        ("6#|#@$-.#|6#|\n", Some(2)),
        ("\"6#|#@$-.#|6#\"\n\n", None),
        ("2(3#)\n#pb-.#\n2(2(#)#)\n\n", Some(2)),
        ("7#|#B-pb.#|7#\n\nSolution\nR\n\n#2\n", Some(1)),
        ("#####\n#Pb-#\n#---#\n#####\n\n", Some(1)),
        ("#####\n#@$.#\n#####\nComment:\nNo end marker follows.\n\n", Some(1)),
        ("#####\n#@$.#\n#####\nComment: a picture\n#####\n#@$.#\n#####\nComment-End:\n", Some(1)),
        (
            ":: Wall #\n::#####::\n\n##########\n# My set #\n##########\n\n5#|#@$.#|5#\n\n* * *\n\n",
            Some(1),
        ),
        ("#####\n#@$.#\n#####\n----------\n", Some(1)),
        ("#####\n#@ box .#\n#####\n\n", None),
    ] {
        assert_eq!(pushes(&format!("{first}{last}")), [expected, Some(4)], "{first}");
    }
}

#[test]
fn an_slc_file_is_read_as_xml() {
    let file = "<?xml version=\"1.0\"?>\n<SokobanLevels>\n<Description>\n#####\n#@$.#\n#####\n</Description>\n\
                <LevelCollection><Level Id=\"A &amp; B\"><L>######</L><L>#&#64; $.#</L><L>######</L></Level>\n\
                <Level Id=\"empty\"/><!-- <Level/> -->\n\
                <Level Id=\"c\">\n  <L> ######</L>\n  <L><![CDATA[ #@$ .#]]></L>\n  <L> ######</L>\n</Level>\n\
                </LevelCollection></SokobanLevels>";
    assert_eq!(pushes(file), [Some(1), None, Some(2)]);
    let read = |file: &str| levels(file.as_bytes(), &Default::default());
    let first = &read(file).unwrap()[0];
    assert_eq!((first.title(), first.line()), (Some("A & B"), 8));
    for invalid in [
        file.replace("</SokobanLevels>", ""),
        file.replacen("</L>", "</Row>", 1),
        file.replacen("<L>######</L>", "<Row>######</Row>", 1),
        file.replacen("<L>######</L>", "######", 1),
    ] {
        assert!(matches!(read(&invalid).unwrap_err().fault, Fault::InvalidSlc(_)), "{invalid}");
    }
}
