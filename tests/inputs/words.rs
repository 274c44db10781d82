use proptest::prelude::*;
use puzzles::words::{WordFile, Words};
use search_core::prelude::*;
use search_core::{Successors, checker};

use crate::{jumble, saved, seeded};

fn steps(words: &Words, from: &str, to: &str) -> Option<u32> {
    let problem = with_goal(words, words.word(to).unwrap());
    let search = Search::new(&problem, words.word(from).unwrap());
    let cost = search.clone().run(AStar::new()).cost();
    assert_eq!(search.run(BidirectionalBfs::new()).cost(), cost);
    cost
}

#[test]
fn a_list_is_the_same_however_it_is_written() {
    for text in [
        "cold\ncord\ncard\nward\nwarm",
        "# wold wald\nNot cald or cald\nCOLD\nCord\n\ncard\ncard\nward\nwarm",
        "cold cord\ncard ward warm",
        "wordList = [\"cold\",\"cord\", 'card', \"ward\",\"warm\"]",
        "cold\t12\ncord\t7\ncard\t1\nward\t1\nwarm\t1",
        "cold,cord,word,\nward,warm,card,\nworm,",
        "cold\ncord 13\ncard # common\nward\nwarm",
        "Note;Word\ncald;cold\ncarm;cord\ncalm;card\n;ward\n;warm",
    ] {
        for file in saved(text) {
            let words = Words::read(&file[..]).unwrap();
            assert_eq!(steps(&words, "cold", "WARM"), Some(4), "{text:?}");
            assert!(words.word("cald").is_err() && words.word("12").is_err(), "{text:?}");
        }
    }
}

#[test]
fn a_letter_is_a_letter_in_any_script() {
    let words = Words::new([
        "КОТ",
        "кит",
        "cafe\u{301}",
        "cafe",
        "ΛΟΓΟΣ",
        "λογοι",
        "किताब",
        "खताब",
        "猫",
        "犬",
    ])
    .unwrap();
    for (from, to) in
        [("кот", "КИТ"), ("CAFÉ", "cafe"), ("λογος", "ΛΟΓΟΙ"), ("किताब", "खताब"), ("猫", "犬")]
    {
        assert_eq!(steps(&words, from, to), Some(1), "{from}");
    }
    assert_eq!(steps(&words, "кот", "cafe"), None);
    assert_eq!(
        words.word("cage").unwrap_err().to_string(),
        "\"cage\" is not in the list; the nearest is \"cafe\""
    );
}

proptest! {
    #![proptest_config(seeded(300))]

    #[test]
    fn neighbours_differ_in_one_letter(list in proptest::collection::vec("[abя]{1,4}", 1..60)) {
        let words = Words::read(list.join("\n").as_bytes()).unwrap();
        for word in words.iter() {
            let is_step = |other: &_| {
                let [a, b] = [word, *other].map(|word| words.spelling(word).chars());
                a.clone().count() == b.clone().count() && a.zip(b).filter(|(a, b)| a != b).count() == 1
            };
            let mut found: Vec<_> = Successors::new().of(&words, &word).unwrap().map(|step| step.1).collect();
            found.sort();
            assert_eq!(found, words.iter().filter(is_step).collect::<Vec<_>>());
        }
        checker!(&with_goal(&words, words.word(&list[0]).unwrap()), words.iter()).run().assert_passed();
    }

    #[test]
    fn any_text_is_a_list_or_an_error(text in jumble("word¦a¦İ¦ß¦Σ¦\u{301}¦1¦,¦;¦ ¦\"¦'¦[¦]¦=¦:¦*¦/¦\\¦beginWord¦#¦\n¦\n")) {
        if let Ok(words) = Words::read(text.as_bytes()) {
            assert!(words.iter().all(|word| words.word(words.spelling(word)) == Ok(word)));
        }
    }
}

#[test]
fn leetcode_problems_are_read_as_they_are_printed() {
    let input = r#"beginWord = "hit", endWord = "cog", wordList = ["hot","cog"]"#;
    let explained = format!(
        "Example 1:\n\nInput: {input}\nOutput: 5\nExplanation: One shortest transformation sequence is \
         \"hit\" -> \"hot\" -> cog\", which is\n5 words long."
    );
    let test_case = "\"hit\"\n\"cog\"\n[\"hot\",\"cog\"]";
    for (text, count) in [
        (input.to_owned(), 1),
        (format!("Input: {input} Output: 5"), 1),
        (format!("Input\n{}\nOutput\n5", input.replace("= ", "=\n").replace(", ", "\n")), 1),
        (format!("{explained}\nExample 2:\n{input}\nConstraints:\nbeginWord != endWord"), 2),
        (explained, 1),
        (test_case.to_owned(), 1),
        (format!("{test_case}\n{test_case}"), 2),
        (r#"{"endWord": "cog", "beginWord": "hit", "wordList": ["hot", "cog"]}"#.to_owned(), 1),
    ] {
        for file in saved(&text) {
            let read = WordFile::read(&file[..], None, &Default::default());
            let Ok(WordFile::Ladders(ladders)) = read else { panic!("{text}: {read:?}") };
            assert_eq!(ladders.len(), count, "{text}");
            for ladder in ladders {
                assert_eq!(
                    [ladder.begin, ladder.end, ladder.words.join(" ")],
                    ["hit", "cog", "hot cog"]
                );
            }
        }
    }
}

#[test]
fn marks_numbers_and_names_are_not_words() {
    for text in [
        "cat\ncot*12,3\ndot+1\ndog",
        "* File words.dat\ncat 2\ncot*2,,3\ndot+\ndog",
        "```json\n// saved today\n[\"cat\", \"cot\", \"dot\", \"dog\"]\n```",
        "1. cat\n2. cot\n3) dot\n• dog",
        "{\n \"cat\": 1,\n \"cot\": 1,\n \"dot\": 1,\n \"d\\u006fg\": 1\n}",
        "const words = [ // pets\n 'cat', 'cot',\n 'dot', 'dog',\n];",
        "String[] words = {\"cat\", \"cot\", \"dot\", \"dog\"};",
        "[('cat', 3), ('cot', 2), ('dot', 2), ('dog', 1)]",
        "My words\nword,pos,zipf\ncat,noun,1.5\ncot,noun,NA\ndot,verb,2\ndog,noun,3",
    ] {
        for file in saved(text) {
            let words = Words::read(&file[..]).unwrap_or_else(|error| panic!("{text}: {error}"));
            let list = Vec::from_iter(words.iter().map(|word| words.spelling(word)));
            assert_eq!(list, ["cat", "cot", "dot", "dog"], "{text}");
        }
    }
}

#[test]
fn an_unclear_entry_is_refused_only_if_a_ladder_could_use_it() {
    let check = |text: &str| Words::read(text.as_bytes())?.require_unambiguous("cat", "dog");
    for entry in
        ["cot*", "cot%", "cot/S", "cot:5", "cot (n)", "cot[1]", "cot.", "cot2", "* cot", "cot noun"]
    {
        let error = check(&format!("cat\n{entry}\ndot\ndog")).expect_err(entry).to_string();
        assert!(error.starts_with("line 2") && error.contains("give --"), "{error}");
    }
    for entry in ["AC/DC", "dog.", "mp3", "ice cream", "cat's"] {
        assert_eq!(check(&format!("cat\n{entry}\ndot\ndog")), Ok(()));
    }
    for text in [
        "start = \"cat\", end = \"dog\", words = [\"cot\"]",
        "good = [\"cat\", \"dog\"]\nbad = [\"cot\", \"dot\"]",
        "[{\"word\": \"cat\", \"rhyme\": \"cot\"}]",
        "[[\"cat\", \"cot\"], [\"dog\", \"dot\"]]",
        "{\"cat\": [\"cot\"], \"dog\": [\"dot\"]}",
        "cat - not a cot\ndog - a dot",
    ] {
        assert!(check(text).expect_err(text).to_string().contains("--format list"), "{text}");
    }
    let incomplete = check("beginWord = \"cat\", wordList = [\"cot\"]").unwrap_err();
    assert!(incomplete.to_string().contains("has no endWord"));
}
