use proptest::prelude::*;
use puzzles::rush_hour::RushHour;
use search_core::checker;

use crate::seeded;

const BOARD: &str = "ooooooooooBoAAooBoxoooBooooCCooooooo";

#[test]
fn a_board_is_the_same_however_it_is_typed() {
    let rows: Vec<_> = (0..6).map(|row| &BOARD[6 * row..][..6]).collect();
    let spaced = BOARD.chars().map(String::from).collect::<Vec<_>>().join(" ");
    for text in [
        BOARD.replace('o', "."),
        rows.join("\r\n"),
        rows.join("/"),
        format!("board = {rows:?}"),
        spaced,
        format!("03 {BOARD} 99"),
    ] {
        let puzzle: RushHour = text.parse().unwrap();
        assert_eq!(puzzle.board(puzzle.start()), BOARD, "{text}");
    }
}

#[test]
fn an_invalid_board_names_the_cause_and_the_position() {
    for (text, message) in [
        (BOARD[1..].to_owned(), "a board has 36 cells, but this has 35"),
        (BOARD.replace('x', "?"), "column 19: '?' is not a cell"),
        (BOARD.replace('x', "B"), "column 11: car B must fill"),
        (BOARD.replace('x', "D"), "column 19: car D must fill"),
        (BOARD.replace("oAAo", "AAoo"), "column 12: car A must fill"),
        (BOARD.replace('A', "o"), "there is no red car"),
        (BOARD.replace('A', "D").replace('B', "A"), "column 11: the red car must lie along a row"),
    ] {
        let error = text.parse::<RushHour>().unwrap_err().to_string();
        assert!(error.starts_with(message), "{error}");
    }
}

proptest! {
    #![proptest_config(seeded(200))]

    #[test]
    fn a_valid_board_round_trips_and_passes_the_checker(
        cars in proptest::collection::vec((0..36_usize, 1..4_usize, any::<bool>()), 0..6),
    ) {
        let mut board = *b"ooooooooooooAAoooooooooooooooooooooo";
        for (name, (first, length, is_upright)) in (b'B'..).zip(cars) {
            let cells = (0..length).map(|along| first + along * if is_upright { 6 } else { 1 });
            if cells.clone().all(|cell| board.get(cell) == Some(&b'o')) {
                cells.for_each(|cell| board[cell] = if length == 1 { b'x' } else { name });
            }
        }
        let text = str::from_utf8(&board).unwrap();
        if let Ok(puzzle) = text.parse::<RushHour>() {
            assert_eq!(puzzle.board(puzzle.start()), text);
            checker!(&puzzle, [puzzle.start()]).run().assert_passed();
        }
    }
}
