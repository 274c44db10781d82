//! Tests that a perimeter never overestimates, and that it knows the states near the goals.

use search_core::pattern::{Builder, CanonicalHash, NearGoals};
use search_core::prelude::*;

const SIZE: usize = 8;
type Cards = [u8; SIZE];
const SORTED: Cards = [0, 1, 2, 3, 4, 5, 6, 7];

/// A move rotates three adjacent cards of a ring to the left, or exchanges two of them.
struct Ring {
    is_backward: bool,
    is_symmetric: bool,
    goal: Cards,
}

impl Ring {
    fn turn(cards: &mut Cards, step: usize, is_backward: bool) {
        let swaps = [(step, step + 1), (step + 1, step + 2)];
        let mut swaps = swaps[..1 + step / SIZE].to_vec();
        if is_backward {
            swaps.reverse();
        }
        swaps.into_iter().for_each(|(one, other)| cards.swap(one % SIZE, other % SIZE));
    }
}

impl StateSpace for Ring {
    type State = Cards;
    type Action = usize;
    type Cost = Unit;

    fn successors(&self, cards: &Cards, out: &mut impl Sink<Self>) {
        for step in 0..2 * SIZE {
            let mut next = *cards;
            self.make(&mut next, step);
            out.push(step, next, Unit);
        }
    }

    fn canonicalize(&self, cards: &mut Cards) {
        let rotated = |by: usize| {
            std::array::from_fn(|at| (cards[(at + by) % SIZE] + (SIZE - by) as u8) % SIZE as u8)
        };
        *cards = (0..if self.is_symmetric { SIZE } else { 1 }).map(rotated).min().unwrap();
    }
}

impl Problem for Ring {
    fn is_goal(&self, cards: &Cards) -> bool {
        *cards == self.goal
    }
}

impl Goals for Ring {
    fn goals(&self) -> impl IntoIterator<Item = Cards> {
        [self.goal]
    }
}

impl InPlace for Ring {
    type Board = Cards;
    type Move = usize;

    fn to_board(&self, cards: &Cards) -> Cards {
        *cards
    }

    fn to_state(&self, cards: &Cards) -> Cards {
        *cards
    }

    fn moves(&self, _: &Cards, _: Option<usize>) -> impl DoubleEndedIterator<Item = (usize, Unit)> {
        (0..2 * SIZE).map(|step| (step, Unit))
    }

    fn make(&self, cards: &mut Cards, step: usize) {
        Self::turn(cards, step, self.is_backward);
    }

    fn unmake(&self, cards: &mut Cards, step: usize) {
        Self::turn(cards, step, !self.is_backward);
    }
}

#[test]
fn a_perimeter_gives_the_distances_of_a_backward_search() {
    let plain = Ring { is_backward: true, is_symmetric: false, goal: SORTED };
    let distances = Search::from_starts(&plain, plain.goals()).distances().unwrap();
    for (is_symmetric, bytes) in [(false, 1_000_000), (true, 500_000)] {
        let [ring, backward] =
            [false, true].map(|is_backward| Ring { is_backward, is_symmetric, goal: SORTED });
        let near = NearGoals::of_reversed(&backward, CanonicalHash).unwrap().max_bytes(bytes);
        let perimeter = Builder::new().build("ring", near).unwrap();
        assert!(
            perimeter.depth() >= 5 && perimeter.bytes() as u64 <= bytes,
            "{}",
            perimeter.depth()
        );
        let mut exact = 0;
        for (index, (cards, cost)) in distances.iter().enumerate() {
            let estimate = perimeter.estimate(&ring, cards);
            assert!(estimate <= cost, "{cards:?}");
            exact += usize::from(estimate == cost.min(perimeter.depth() + 1));
            if index % 997 == 0 {
                let engine = IdaStar::new().heuristic(&perimeter).in_place();
                assert_eq!(Search::new(&ring, *cards).run(engine).cost(), Some(cost));
            }
        }
        assert!(exact > 39_000, "{exact} of 40,320");
    }
}

#[test]
fn a_problem_that_is_not_reversible_is_refused() {
    let refusal = NearGoals::new(&Ring { is_backward: false, is_symmetric: false, goal: SORTED })
        .unwrap_err();
    assert!(refusal.to_string().contains("needs a reversible problem"), "{refusal}");
}

#[test]
fn a_saved_perimeter_is_not_used_for_another_goal() {
    let folder = tempfile::tempdir().unwrap();
    let builder = Builder::new().cache_in(folder.path()).rules_version("1");
    for goal in [SORTED, [7, 6, 5, 4, 3, 2, 1, 0]] {
        let ring = Ring { is_backward: true, is_symmetric: false, goal };
        let near = NearGoals::of_reversed(&ring, CanonicalHash).unwrap().max_bytes(10_000);
        assert_eq!(builder.build("ring", near).unwrap().estimate(&ring, &goal), 0);
    }
}
