//! LeetCode 752, Open the Lock. A code is numbered by its four digits.
//!
//! Every case keeps to LeetCode's constraints: there are 1 to 500 dead ends, and the target is not one of them.

use std::collections::BTreeSet;

use super::levels::{Levels, levels};
use crate::case::{Case, Input, Purpose};

/// The turns that a program allows.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Wheels {
    Correct,
    /// A wheel does not turn from 9 to 0 or from 0 to 9.
    NoWrap,
    /// A wheel turns only to the next higher digit, and from 9 to 0.
    OnlyUp,
}

pub(super) fn cases() -> Vec<Case> {
    // A chain of diamonds zigzags between two wheels. It has about a hundred codes, and 2^28 shortest paths.
    let mut chain = Vec::new();
    for layer in [0, 200, 400, 600] {
        let diagonal = (0..7).flat_map(|step| [0, 1, 10, 11].map(|side| layer + 11 * step + side));
        chain.extend(diagonal);
    }
    chain.extend([177, 300, 577]);
    vec![
        case(&[8888], 0),
        case(&[8888], 1),
        case(&[0], 1),
        case(&[8888], 9),
        case(&[8888], 1000),
        case(&[8888], 9090),
        case(&[1], 2),
        case(&[9, 10], 19),
        case(&[201, 101, 102, 1212, 2002], 202),
        case(&walls(&[0]), 2),
        case(&walls(&[0, 1, 2]), 5).with_purpose(Purpose::Cycle),
        case(&walls(&chain), 600).with_purpose(Purpose::ManyPaths),
        case(&walls(&[0, 1, 2, 3, 4, 5, 6, 7]), 7),
        case(&[0], 8888),
        case(&[1111, 2000, 200], 3120),
        case(&[8888], 5555),
        case(&walls(&[8888]), 8888),
    ]
}

fn case(deadends: &[u32], target: u32) -> Case {
    let code = |number: &u32| format!("{number:04}");
    let (deadends, target) = (Vec::from_iter(deadends.iter().map(code)), code(&target));
    let Levels { answer, sizes } = solve(&deadends, &target, Wheels::Correct);
    let size = sizes.iter().sum::<usize>() + deadends.len();
    Case::new(Input::Lock { deadends, target }, answer, size)
}

/// Returns the dead ends that enclose these codes.
fn walls(codes: &[u32]) -> Vec<u32> {
    let around = BTreeSet::from_iter(codes.iter().flat_map(|&code| turns(code, Wheels::Correct)));
    around.into_iter().filter(|code| !codes.contains(code)).collect()
}

pub(crate) fn solve(deadends: &[String], target: &str, wheels: Wheels) -> Levels {
    let number = |code: &str| code.parse::<u32>().expect("a code has four digits");
    let deadends = BTreeSet::from_iter(deadends.iter().map(|code| number(code)));
    if deadends.contains(&0) {
        return Levels { sizes: Vec::new(), answer: None };
    }
    let moves = |code| turns(code, wheels).filter(|next| !deadends.contains(next)).collect();
    levels(0, number(target), &moves)
}

fn turns(code: u32, wheels: Wheels) -> impl Iterator<Item = u32> {
    [1, 10, 100, 1000].into_iter().flat_map(move |place| {
        let digit = code / place % 10;
        let [up, down] = [(digit + 1) % 10, (digit + 9) % 10];
        let is_allowed = move |&next: &u32| match wheels {
            Wheels::Correct => true,
            Wheels::NoWrap => next.abs_diff(digit) == 1,
            Wheels::OnlyUp => next == up,
        };
        [up, down]
            .into_iter()
            .filter(is_allowed)
            .map(move |next| code - digit * place + next * place)
    })
}
