//! Fringe search (Björnsson, Enzenberger, Holte and Schaeffer 2005).

use crate::EventKind::*;
use crate::heuristic::{Given, Own};
use crate::kernel::{Algorithm, Context, Found, Kernel, Mode, Node, Order, Profile};
use crate::{CostOf, Engine, Guarantee, Heuristic, Problem, StateSpace, frontier};

/// Fringe search: IDA* that keeps the states past its bound, and takes each round up from there.
///
/// - **Needs** a heuristic: the problem's [own](crate::Informed), or one passed to
///   [`heuristic`](Fringe::heuristic).
/// - **Guarantees** the cheapest path if the heuristic is admissible.
/// - **Keeps** every state that it reaches, as A* does, but in two plain lists with no sorting. Each
///   round reads the whole fringe, so it suits costs that take few distinct values.
///
/// ```
/// # use search_core::{prelude::*, doctest::Reach};
/// let doublings = heuristic::from_fn(|&n: &u64| (100 / n).max(1).ilog2());
/// assert_eq!(Search::new(&Reach(100), 1).run(Fringe::new().heuristic(doublings)).cost(), Some(8));
/// ```
#[derive(Clone, Copy, Debug, Default)]
#[must_use]
pub struct Fringe<H = Own>(H);

impl Fringe {
    /// Fringe search with the problem's own heuristic.
    pub fn new() -> Self {
        Self::default()
    }
}

impl<H> Fringe<H> {
    /// Guides the search with a closure from a state to its estimate, or with any [`Heuristic`].
    pub fn heuristic<Other, Kind>(self, heuristic: Other) -> Fringe<Given<Other, Kind>> {
        Fringe(Given::new(heuristic))
    }
}

impl<S: Problem, H: Heuristic<S>> Engine<S> for Fringe<H> {
    type Frontier = Lists<CostOf<S>>;

    fn search(
        &self,
        Lists { now, later }: &mut Self::Frontier,
        search: &mut Kernel<S, impl Mode<S>>,
    ) -> Found<S> {
        while let Some(start) = search.next_start()? {
            if let Some(node) = search.relax_with(start, &self.0)? {
                search.push(later, node)?;
            }
        }
        loop {
            while let Some(node) = now.pop() {
                if search.latest(node).cost < node.cost {
                    continue; // It was added again, by a cheaper path.
                } else if node.total() > search.lower_bound() {
                    search.push(later, node)?;
                } else if search.is_goal(node) {
                    return Ok(Some(node));
                } else {
                    for child in search.expand(node)? {
                        if let Some(better) = search.relax_with(child, &self.0)? {
                            search.push(now, better)?;
                        }
                    }
                }
            }
            let least =
                later.iter().map(|node| node.total()).reduce(|a, b| if b < a { b } else { a });
            let Some(least) = least else { return Ok(None) };
            search.raise_lower_bound(least);
            std::mem::swap(now, later);
        }
    }

    fn guarantee(&self) -> Guarantee {
        self.0.guarantee()
    }
}

/// The fringe: the nodes that this round has yet to look at, and those that are past its bound.
#[derive(Debug)]
pub struct Lists<C> {
    now: Vec<Node<C>>,
    later: Vec<Node<C>>,
}

impl<C> Default for Lists<C> {
    fn default() -> Self {
        Self { now: Vec::new(), later: Vec::new() }
    }
}

impl<S: StateSpace> frontier::Frontier<S> for Lists<CostOf<S>> {
    fn put_back(&mut self, node: Node<CostOf<S>>) {
        self.now.push(node);
    }

    fn waiting(&self, context: &Context<S>) -> Vec<S::State> {
        [self.now.waiting(context), self.later.waiting(context)].concat()
    }
}

impl<H> Algorithm for Fringe<H> {
    const PROFILE: Profile = Profile {
        is_informed: true,
        pseudocode: &[
            ("put the start in the fringe", &[Start]),
            ("raise the bound to the least f = g + h there", &[]),
            ("take each state that is within the bound:", &[Expand]),
            ("  if it is a goal: return its path", &[Goal]),
            ("  for each successor:", &[]),
            ("    if it is new: add it", &[Generate]),
            ("    if this way is cheaper: add it again", &[Improve]),
            ("    otherwise: skip", &[Duplicate, Prune]),
        ],
        ..Profile::new("fringe", Order::Other)
    };
}
