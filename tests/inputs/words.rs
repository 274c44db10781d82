use proptest::prelude::*;
use puzzles::words::Words;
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
    fn any_text_is_a_list_or_an_error(text in jumble("word¦a¦İ¦ß¦Σ¦\u{301}¦1¦,¦;¦ ¦\"¦'¦[¦=¦#¦\n¦\n")) {
        if let Ok(words) = Words::read(text.as_bytes()) {
            assert!(words.iter().all(|word| words.word(words.spelling(word)) == Ok(word)));
        }
    }
}
