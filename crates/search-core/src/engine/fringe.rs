//! Fringe search (Björnsson, Enzenberger, Holte and Schaeffer 2005).

use crate::EventKind::*;
use crate::heuristic::{Given, Own};
use crate::kernel::{Algorithm, Context, Found, Kernel, Mode, Node, Order, Profile};
use crate::{CostOf, Engine, Guarantee, Heuristic, Problem, StateSpace, frontier};

/// Fringe search, which works in rounds with a rising bound, like IDA*. It stores the states that
/// exceeded the bound (the *fringe*), and starts the next round from those states.
///
/// - **Needs** a heuristic: the problem's [own](crate::Informed), or one passed to
///   [`heuristic`](Fringe::heuristic).
/// - **Guarantees** a cheapest path if the heuristic is admissible.
/// - **Stores** every state that it reaches, as A* does, but uses two unsorted lists as its
///   frontier. Each round scans the whole fringe, so the algorithm suits costs that have few
///   distinct values.
///
/// ```
/// # use search_core::{prelude::*, doctest::Reach};
/// let doublings = |&n: &u64| (100 / n).max(1).ilog2();
/// assert_eq!(Search::new(&Reach(100), 1).run(Fringe::new().heuristic(doublings)).cost(), Some(8));
/// ```
#[derive(Clone, Copy, Debug, Default)]
#[must_use]
pub struct Fringe<H = Own>(H);

impl Fringe {
    /// Creates a fringe search engine that uses the problem's own heuristic.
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
                    continue; // The state was added again with a cheaper path.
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

/// The fringe. `now` holds the nodes that this round has not examined yet, and `later` holds the
/// nodes that exceed this round's bound.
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
