//! Checks Sokoban against a simple search that moves the keeper one step at a time.

use std::collections::{BTreeSet, HashSet, VecDeque};

use puzzles::sokoban::Sokoban;
use search_core::{checker, prelude::*};

const SIDE: i32 = 7;

/// Returns the keeper and the boxes after a step, and whether the step pushed a box.
fn step(
    level: &[u8],
    keeper: i32,
    boxes: &BTreeSet<i32>,
    letter: u8,
) -> Option<(i32, BTreeSet<i32>, bool)> {
    let by = [-1, -SIDE, 1, SIDE][b"lurd".iter().position(|&known| known == letter)?];
    let (to, mut boxes) = (keeper + by, boxes.clone());
    let pushed = boxes.remove(&to);
    let is_free = level[to as usize] != b'#'
        && (!pushed || level[(to + by) as usize] != b'#' && boxes.insert(to + by));
    is_free.then_some((to, boxes, pushed))
}

fn squares(level: &[u8], marks: &[u8]) -> BTreeSet<i32> {
    (0..SIDE * SIDE).filter(|&square| marks.contains(&level[square as usize])).collect()
}

fn fewest_pushes(level: &[u8], keeper: i32) -> Option<u32> {
    let (mut queue, mut seen) =
        (VecDeque::from([(keeper, squares(level, b"$*"), 0)]), HashSet::new());
    while let Some((keeper, boxes, pushes)) = queue.pop_front() {
        if boxes == squares(level, b".*+") {
            return Some(pushes);
        } else if seen.insert((keeper, boxes.clone())) {
            for (to, boxes, pushed) in
                b"lurd".iter().filter_map(|&letter| step(level, keeper, &boxes, letter))
            {
                if pushed {
                    queue.push_back((to, boxes, pushes + 1))
                } else {
                    queue.push_front((to, boxes, pushes))
                }
            }
        }
    }
    None
}

#[test]
fn random_levels_take_the_fewest_pushes_and_their_solutions_replay() {
    let (mut random, mut solved) = (fastrand::Rng::with_seed(1), 0);
    for _ in 0..150 {
        let mut level = vec![b'#'; (SIDE * SIDE) as usize];
        let mut inside = Vec::from_iter((0..25).map(|at| at / 5 * 7 + at % 5 + 8));
        random.shuffle(&mut inside);
        inside.truncate(random.usize(21..=25));
        inside.iter().for_each(|&square| level[square] = b' ');
        level[inside[0]] = b'@';
        let central = inside[1..]
            .iter()
            .filter(|&&at| (2..5).contains(&(at % 7)) && (2..5).contains(&(at / 7)));
        let count = random.usize(1..=3);
        central.take(count).for_each(|&square| level[square] = b'$');
        for &square in inside.iter().rev().take(count) {
            level[square] = if level[square] == b'$' { b'*' } else { b'.' };
        }
        let text = Vec::from_iter(level.chunks(7).map(String::from_utf8_lossy)).join("\n");
        let puzzle: Sokoban = text.parse().unwrap();
        let report = Search::new(&packed(&puzzle), puzzle.start()).run(AStar::new());
        assert_eq!(report.cost(), fewest_pushes(&level, inside[0] as i32), "{text}");
        let Some(path) = report.path() else { continue };
        let (mut keeper, mut boxes) = (inside[0] as i32, squares(&level, b"$*"));
        for letter in puzzle.lurd(path).concat().bytes() {
            let pushed;
            (keeper, boxes, pushed) =
                step(&level, keeper, &boxes, letter.to_ascii_lowercase()).unwrap();
            assert_eq!(pushed, letter.is_ascii_uppercase(), "{text}");
        }
        assert_eq!(boxes, squares(&level, b".*+"), "{text}");
        assert!(puzzle.is_goal(&puzzle.text(path.end()).parse::<Sokoban>().unwrap().start()));
        checker!(&packed(&puzzle), [puzzle.start()]).max_states(300).run().assert_passed();
        solved += 1;
    }
    assert!((40..140).contains(&solved), "{solved}");
}
