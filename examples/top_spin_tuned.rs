//! Solves the puzzle of `top_spin.rs` with hand-written ranks, predecessors and in-place moves,
//! which make the tables smaller and faster.

use search_core::pattern::{Builder, IncrementalProjection, Projection};
use search_core::prelude::*;
use search_core::{WithGoal, rank};

const TOKENS: usize = 12;
const SIZE: u8 = TOKENS as u8;

fn spin<const N: usize>(places: [u8; N], first: u8) -> [u8; N] {
    places.map(|place| match (place + SIZE - first) % SIZE {
        offset @ 0..4 => (first + 3 - offset) % SIZE,
        _ => place,
    })
}

/// A state holds the positions of `N` tokens. With all the tokens, this is the puzzle. With fewer,
/// it is an abstraction of the puzzle.
struct Ring<const N: usize>;

impl<const N: usize> StateSpace for Ring<N> {
    type State = [u8; N];
    type Action = u8;
    type Cost = Unit;

    fn successors(&self, places: &[u8; N], out: &mut impl Sink<Self>) {
        (0..SIZE).for_each(|first| out.push(first, spin(*places, first), Unit));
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
        rank::unrank_partial_permutation(number, TOKENS, &mut places);
        places
    }
}

type Places = [u8; TOKENS];

impl Problem for Ring<TOKENS> {
    fn is_goal(&self, places: &Places) -> bool {
        places.is_sorted()
    }
}

impl InPlace for Ring<TOKENS> {
    type Board = Places;
    type Move = u8;

    fn to_board(&self, places: &Places) -> Places {
        *places
    }

    fn to_state(&self, places: &Places) -> Places {
        *places
    }

    fn moves(&self, _: &Places, last: Option<u8>) -> impl DoubleEndedIterator<Item = (u8, Unit)> {
        (0..SIZE).filter(move |&first| Some(first) != last).map(|first| (first, Unit))
    }

    fn make(&self, places: &mut Places, first: u8) {
        *places = spin(*places, first);
    }

    fn unmake(&self, places: &mut Places, first: u8) {
        self.make(places, first);
    }
}

/// Projects a state onto six consecutive tokens, starting with the given token. Rotating the ring
/// makes any six look like the first six, so one table serves for all of them.
struct Six(u8);

impl Projection<Ring<TOKENS>, WithGoal<Ring<6>>> for Six {
    fn project(&self, places: &Places) -> [u8; 6] {
        std::array::from_fn(|token| (places[token + usize::from(self.0)] + SIZE - self.0) % SIZE)
    }
}

impl IncrementalProjection<Ring<TOKENS>, WithGoal<Ring<6>>> for Six {
    fn rank_after(&self, places: &Places, _: u64, first: u8) -> u64 {
        Ring.rank(&self.project(&spin(*places, first)))
    }
}

fn main() -> Result<(), StopReason> {
    let table = Builder::new().build("top-spin, 6 of 12", with_goal(Ring, [0, 1, 2, 3, 4, 5]))?;
    let search = Search::new(&Ring::<TOKENS>, [7, 2, 10, 0, 5, 11, 3, 8, 1, 6, 9, 4]);

    // A closure works as the projection for every engine except in-place IDA*.
    let half = table.lookup(|places: &Places| std::array::from_fn(|token| places[token]));
    let plain = search.clone().run(AStar::new().heuristic(half));

    let both = heuristic::max(table.lookup(Six(0)), table.lookup(Six(6)));
    let quick = search.run(IdaStar::new().heuristic(both).in_place());
    assert_eq!(plain.cost(), quick.cost());
    println!(
        "{:?} moves: {:?} by A*, {:?} by IDA*",
        quick.cost(),
        plain.stats.elapsed,
        quick.stats.elapsed
    );
    Ok(())
}
