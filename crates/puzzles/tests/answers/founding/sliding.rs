use std::collections::{HashMap, VecDeque};

use puzzles::sliding::{
    Board, Fault, LinearConflict, Manhattan, Misplaced, Size, Sliding, fewest_moves,
};
use search_core::prelude::*;
use search_core::{EventKind, Heuristic, Successors, lineup};

use super::assert_answer;

fn board(text: &str) -> Board {
    text.parse().unwrap()
}

fn ordered(size: &str) -> Sliding {
    Sliding::new(&Board::blank_last(size.parse().unwrap())).unwrap()
}

/// Returns the distances from `goal`, found by a simple loop that shares no code with the puzzle or the engines.
fn reference(goal: &Board) -> HashMap<Vec<u8>, u32> {
    let width = goal.size().columns();
    let mut distances = HashMap::from([(goal.tiles().to_vec(), 0)]);
    let mut queue = VecDeque::from([goal.tiles().to_vec()]);
    while let Some(tiles) = queue.pop_front() {
        let blank = tiles.iter().position(|&tile| tile == 0).unwrap();
        let is_beside = |cell: &usize| {
            (cell / width).abs_diff(blank / width) + (cell % width).abs_diff(blank % width) == 1
        };
        for cell in (0..tiles.len()).filter(is_beside) {
            let mut next = tiles.clone();
            next.swap(blank, cell);
            if !distances.contains_key(&next) {
                distances.insert(next.clone(), distances[&tiles] + 1);
                queue.push_back(next);
            }
        }
    }
    distances
}

fn every_board(size: Size) -> impl Iterator<Item = Board> {
    (0..(1..=size.cells()).product()).map(move |mut number: usize| {
        let mut tiles = Vec::new();
        for tile in 0..size.cells() {
            tiles.insert(number % (tile + 1), tile as u8);
            number /= tile + 1;
        }
        Board::from_rows(&tiles.chunks(size.columns()).collect::<Vec<_>>()).unwrap()
    })
}

#[test]
fn the_leetcode_answers() {
    let answers = [
        ("123450", Some(0)),
        ("123405", Some(1)),
        ("412503", Some(5)),
        ("324150", Some(14)),
        ("123540", None),
        ("450123", Some(21)),
    ];
    for (text, moves) in answers {
        assert_eq!(
            fewest_moves(&board(text).tiles().chunks(3).collect::<Vec<_>>()),
            Ok(moves),
            "{text}"
        );
    }
    assert_eq!(
        fewest_moves(&[[1, 1], [2, 3]]).unwrap_err().fault,
        Fault::RepeatedTile { tile: 1, row: 1, missing: 0 }
    );
}

#[test]
fn all_720_boards_on_every_engine() {
    let goal = board("123450");
    let (distances, packed, wide) =
        (reference(&goal), Sliding::new(&goal).unwrap(), Sliding::wide(&goal));
    assert_eq!(distances.len(), 360);
    for board in every_board(goal.size()) {
        let expected = distances.get(board.tiles()).copied();
        assert_answer(
            lineup!(&packed)
                .compare(&Search::new(&packed, packed.state(&board).unwrap()).max_expansions(5000)),
            expected,
        );
        assert_eq!(
            Search::new(&wide, wide.state(&board).unwrap()).run(AStar::new()).cost(),
            expected
        );
    }
}

#[test]
fn parity_and_the_heuristics_agree_with_a_plain_search() {
    for goal in [
        "12/30",
        "30/21",
        "123/450",
        "204/531",
        "12/34/50",
        "0123/4567",
        "3705/1642",
        "12/34/56/70",
        "53/07/12/64",
    ]
    .map(board)
    {
        let (distances, puzzle) = (reference(&goal), Sliding::new(&goal).unwrap());
        for board in every_board(goal.size()) {
            let (state, distance) = (puzzle.state(&board).unwrap(), distances.get(board.tiles()));
            assert_eq!(puzzle.is_unsolvable(&state), distance.is_none(), "{board} to {goal}");
            let estimates = [
                Misplaced.estimate(&puzzle, &state),
                Manhattan.estimate(&puzzle, &state),
                LinearConflict.estimate(&puzzle, &state),
            ];
            assert!(
                estimates.is_sorted() && estimates[2] <= *distance.unwrap_or(&99),
                "{board} to {goal}"
            );
        }
    }
}

#[test]
fn the_heuristics_on_known_boards() {
    let puzzle = ordered("3x3");
    let state = |text| puzzle.state(&board(text)).unwrap();
    assert_eq!(Misplaced.estimate(&puzzle, &state("123/456/708")), 1);
    assert_eq!(LinearConflict.estimate(&puzzle, &state("321/456/780")), 4 + 4);
    assert!(LinearConflict.estimate(&puzzle, &state("780/654/123")) <= 26);
    assert_eq!(
        Search::new(&puzzle, state("780/654/123"))
            .run(AStar::new().heuristic(LinearConflict))
            .cost(),
        Some(26)
    );
    let report = Search::new(&puzzle, state("187/432/650")).run(Bfs::new());
    assert_eq!((report.outcome, report.stats.expanded), (Outcome::Unreachable, 0));
}

#[test]
fn the_blank_tries_its_neighbours_in_order() {
    let puzzle = ordered("2x3");
    let expected: [&[usize]; 6] = [&[1, 3], &[0, 2, 4], &[1, 5], &[0, 4], &[1, 3, 5], &[2, 4]];
    for (text, expected) in
        ["012345", "102345", "120345", "123045", "123405", "123450"].into_iter().zip(expected)
    {
        let blank =
            |state| puzzle.board(&state).tiles().iter().position(|&tile| tile == 0).unwrap();
        let cells: Vec<_> = Successors::new()
            .of(&puzzle, &puzzle.state(&board(text)).unwrap())
            .unwrap()
            .map(|next| blank(next.1))
            .collect();
        assert_eq!(cells, expected);
    }
}

#[test]
fn the_queue_after_two_expansions() {
    let puzzle = ordered("2x3");
    let mut log = Vec::new();
    let search = Search::new(&puzzle, puzzle.state(&board("412503")).unwrap()).max_expansions(2);
    let _ =
        search.on_event(|event| log.push((event.kind, puzzle.board(event.state)))).run(Bfs::new());
    let of = |kind| {
        log.iter().filter(|event| event.0 == kind).map(|event| event.1.clone()).collect::<Vec<_>>()
    };
    assert_eq!(
        of(EventKind::Generate),
        ["402513", "412053", "412530", "042513", "420513"].map(board)
    );
    assert_eq!(of(EventKind::Duplicate), [board("412503")]);
}

fn layer_sizes(size: &str) -> String {
    let puzzle = ordered(size);
    let sizes: Vec<_> = Search::new(&puzzle, *puzzle.goal())
        .layers()
        .map(|layer| layer.unwrap().len().to_string())
        .collect();
    sizes.join(" ")
}

/// The figures are Reinefeld's (1993) and those of Karlemo and Östergård (2000).
#[test]
fn depth_tables() {
    assert_eq!(layer_sizes("2x3"), "1 2 3 5 6 7 10 12 12 16 23 25 28 39 44 40 29 21 18 12 6 1");
    assert_eq!(
        layer_sizes("2x4"),
        "1 2 3 6 10 14 19 28 42 61 85 119 161 215 293 396 506 632 788 985 1194 1414 1664 1884 1999 \
         1958 1770 1463 1076 667 361 190 88 39 19 7 1"
    );
    assert_eq!(
        layer_sizes("3x3"),
        "1 2 4 8 16 20 39 62 116 152 286 396 748 1024 1893 2512 4485 5638 9529 10878 16993 17110 \
         23952 20224 24047 15578 14560 6274 3910 760 221 2"
    );
}

#[test]
fn the_largest_boards() {
    for size in ["10x10", "16x16", "2x128"].map(|size| size.parse::<Size>().unwrap()) {
        let mut tiles = Board::blank_last(size).tiles().to_vec();
        tiles[size.cells() - 4..].rotate_right(1);
        let solve = |tiles: &[u8]| fewest_moves(&tiles.chunks(size.columns()).collect::<Vec<_>>());
        assert_eq!(solve(&tiles), Ok(Some(3)));
        tiles.swap(0, 1);
        assert_eq!(solve(&tiles), Ok(None));
    }
}

#[test]
fn boards_as_people_type_them() {
    let forms = [
        "412503",
        "4 1 2 5 0 3",
        "4,1,2,5,0,3",
        "4 1 2/5 0 3",
        "412/503",
        "4,1,2;5,0,3",
        "[[4,1,2],[5,0,3]]",
        "board = [[4, 1, 2], [5, 0, 3]]",
        "4 1 2 / 5 _ 3",
        "4 1 2\r\n5 0 3\r\n",
        "4;1;2\n5;0;3",
        "4;1;2;5;0;3",
        "4\n1\n2\n5\n0\n3",
        "\"4\",\"1\",\"2\",,\n5,0,3,,",
        "4\t1\t2\n5\t0\t3",
        "04 01 02/05 00 03",
    ];
    for form in forms {
        assert_eq!(
            form.parse::<Board>().map(|board| board.to_string()),
            Ok("4 1 2/5 0 3".into()),
            "{form:?}"
        );
    }
}

#[test]
fn a_state_of_another_size_is_unsolvable() {
    let goals = ["12/30", "123/450", "123/456/780"].map(|board| board.parse::<Board>().unwrap());
    for (goal, other) in goals.iter().flat_map(|goal| goals.iter().map(move |other| (goal, other)))
    {
        let packed = [goal, other].map(|board| Sliding::new(board).unwrap());
        assert_eq!(packed[0].is_unsolvable(packed[1].goal()), goal != other);
        assert_eq!(Sliding::wide(goal).is_unsolvable(Sliding::wide(other).goal()), goal != other);
    }
}
