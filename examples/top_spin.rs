//! Pattern databases for a puzzle of your own. In Top-Spin, a move reverses four neighbouring
//! tokens on a ring.

use search_core::pattern::Builder;
use search_core::prelude::*;
use search_core::{Ranked, rank};

const TOKENS: usize = 12;

/// A state is the place of each of `N` tokens. With all of them it is the puzzle, and with a few it
/// is an abstraction of the puzzle.
struct Ring<const N: usize>;

impl<const N: usize> StateSpace for Ring<N> {
    type State = [u8; N];
    type Action = u8;
    type Cost = Unit;

    fn successors(&self, places: &[u8; N], out: &mut impl Sink<Self>) {
        const SIZE: u8 = TOKENS as u8;
        for first in 0..SIZE {
            let spin = |place| match (place + SIZE - first) % SIZE {
                offset @ 0..4 => (first + 3 - offset) % SIZE,
                _ => place,
            };
            out.push(first, places.map(spin), Unit);
        }
    }
}

impl<const N: usize> Predecessors for Ring<N> {
    fn predecessors(&self, places: &[u8; N], out: &mut impl Sink<Self>) {
        self.successors(places, out);
    }
}

impl<const N: usize> Ranked for Ring<N> {
    fn rank_count(&self) -> u64 {
        rank::arrangements(TOKENS, N)
    }

    fn rank(&self, places: &[u8; N]) -> u64 {
        rank::partial_permutation(places, TOKENS)
    }

    fn unrank(&self, number: u64) -> [u8; N] {
        let mut places = [0; N];
        rank::to_partial_permutation(number, TOKENS, &mut places);
        places
    }
}

type Places = [u8; TOKENS];

fn main() -> Result<(), StopReason> {
    let table =
        Builder::new().build("top-spin, 6 of 12", with_goal(Ring::<6>, [0, 1, 2, 3, 4, 5]))?;
    let first_half = table.lookup(|places: &Places| std::array::from_fn(|token| places[token]));
    // Half a turn of the ring makes the other six tokens look like these.
    let half_turn =
        |places: &Places| std::array::from_fn(|token| (places[(token + 6) % 12] + 6) % 12);
    let both = heuristic::max(&first_half, heuristic::mirrored(&first_half, half_turn));

    let puzzle = with_goal(Ring::<TOKENS>, std::array::from_fn(|token| token as u8));
    let search = Search::new(&puzzle, [7, 2, 10, 0, 5, 11, 3, 8, 1, 6, 9, 4]);
    let guided = search.clone().run(AStar::new().heuristic(both));
    let blind = search.run(BidirectionalBfs::new());
    assert_eq!(guided.cost(), blind.cost());
    println!(
        "{:?} moves; {} expansions with the table, {} from both ends without",
        guided.cost(),
        guided.stats.expanded,
        blind.stats.expanded
    );
    Ok(())
}
