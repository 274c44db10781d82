//! Solves Top-Spin with IDA* and a perimeter: a table of the states near the goal, which needs no abstraction and no
//! ranks. The puzzle declares its symmetries, so the table holds only one of each set of symmetric states.

use search_core::pattern::{Builder, NearGoals};
use search_core::prelude::*;

const SIZE: usize = 12;

/// The token at each place of the ring.
type Tokens = [u8; SIZE];

/// Reverses the four tokens that begin at the place `first`.
fn spin(tokens: &mut Tokens, first: usize) {
    tokens.swap(first, (first + 3) % SIZE);
    tokens.swap((first + 1) % SIZE, (first + 2) % SIZE);
}

struct TopSpin;

impl StateSpace for TopSpin {
    type State = Tokens;
    type Action = usize;
    type Cost = Unit;

    fn successors(&self, tokens: &Tokens, out: &mut impl Sink<Self>) {
        for first in 0..SIZE {
            let mut next = *tokens;
            spin(&mut next, first);
            out.push(first, next, Unit);
        }
    }

    fn is_reversible(&self) -> bool {
        true
    }

    /// Rotating the ring and renumbering the tokens by the same amount keeps the moves and the goal.
    fn canonicalize(&self, tokens: &mut Tokens) {
        let rotated = |by: usize| -> Tokens {
            std::array::from_fn(|place| {
                ((usize::from(tokens[(place + by) % SIZE]) + SIZE - by) % SIZE) as u8
            })
        };
        *tokens = (0..SIZE).map(rotated).min().unwrap_or(*tokens);
    }
}

impl Problem for TopSpin {
    fn is_goal(&self, tokens: &Tokens) -> bool {
        tokens.is_sorted()
    }
}

impl Goals for TopSpin {
    fn goals(&self) -> impl IntoIterator<Item = Tokens> {
        [std::array::from_fn(|place| place as u8)]
    }
}

impl InPlace for TopSpin {
    type Board = Tokens;
    type Move = usize;

    fn to_board(&self, tokens: &Tokens) -> Tokens {
        *tokens
    }

    fn to_state(&self, tokens: &Tokens) -> Tokens {
        *tokens
    }

    /// A spin undoes itself. Two spins that share no token commute, so they are tried in only one order.
    fn moves(
        &self,
        _: &Tokens,
        last: Option<usize>,
    ) -> impl DoubleEndedIterator<Item = (usize, Unit)> {
        let is_useful = move |&first: &usize| {
            last.is_none_or(|last| {
                first > last || first < last && !(4..=SIZE - 4).contains(&(last - first))
            })
        };
        (0..SIZE).filter(is_useful).map(|first| (first, Unit))
    }

    fn make(&self, tokens: &mut Tokens, first: usize) {
        spin(tokens, first);
    }

    fn unmake(&self, tokens: &mut Tokens, first: usize) {
        spin(tokens, first);
    }
}

fn main() -> Result<(), StopReason> {
    let near = NearGoals::new(&TopSpin)?.max_bytes(1 << 20);
    let perimeter = Builder::new().build("top-spin with 12 tokens", near)?;
    println!(
        "{} bytes cover the states within {} moves of the goal",
        perimeter.bytes(),
        perimeter.depth()
    );

    let search = Search::new(&TopSpin, [4, 8, 1, 6, 11, 5, 9, 0, 7, 10, 2, 3]);
    let report = search.run(IdaStar::new().heuristic(perimeter).in_place());
    println!("{:?} moves, after expanding {} states", report.cost(), report.stats.expanded);
    Ok(())
}
