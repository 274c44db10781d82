//! Beam search (Lowerre 1976).

use super::prelude::*;

/// Beam search, which works layer by layer and expands only the best `width` states of each layer.
/// The best states have the lowest sum of path cost and estimated remaining cost.
///
/// - **Needs** a heuristic, which may overestimate.
/// - **Guarantees** nothing. If it drops a state and then finds no goal, it stops with
///   [`StopReason::BeamWidth`].
/// - **Stores** the successors of `width` states in each layer. A dropped state is considered again
///   only if a cheaper path to it is found.
///
/// ```
/// # use search_core::{prelude::*, doctest::Reach};
/// let gap = |&n: &u64| 100 - n as u32;
/// let report = Search::new(&Reach(100), 1).run(Beam::new(20).heuristic(gap));
/// assert_eq!(report.cost(), Some(8));
/// ```
#[derive(Clone, Copy, Debug)]
#[must_use]
pub struct Beam<H = Own> {
    width: usize,
    heuristic: H,
}

impl Beam {
    /// Creates a beam search engine that uses the problem's own heuristic.
    pub fn new(width: usize) -> Self {
        Self { width, heuristic: Own }
    }
}

impl<S: Problem, H: Heuristic<S>> Engine<S> for Beam<H> {
    type Frontier = Layered<CostOf<S>>;

    fn search(
        &self,
        Layered(layer, open): &mut Self::Frontier,
        search: &mut Kernel<S, impl Mode<S>>,
    ) -> Found<S> {
        while let Some(start) = search.next_start()? {
            if let Some(node) = search.relax_with(start, &self.heuristic)? {
                open.push(search, node, node.total())?;
            }
        }
        loop {
            while let Some(node) = layer.pop() {
                // Expanding an earlier node of this layer may have found a cheaper path to this
                // node.
                let node = search.latest(node);
                search.close(node);
                for child in search.expand(node)? {
                    if let Some(better) = search.relax_with(child, &self.heuristic)? {
                        open.push(search, better, better.total())?;
                    }
                }
            }
            while let Some(node) = open.pop(search) {
                if search.is_goal(node) {
                    return Ok(Some(node));
                } else if layer.len() < self.width {
                    search.push(layer, node)?;
                } else {
                    search.prune(node, StopReason::BeamWidth)?;
                }
            }
            if layer.is_empty() {
                return Ok(None);
            }
            layer.reverse();
        }
    }
}

/// The frontier of a beam search: the unexpanded nodes of the current layer, and the candidates for
/// the next layer. The last node of the `Vec` is expanded next.
#[derive(Debug)]
pub struct Layered<C>(Vec<Node<C>>, OpenList<C>);

impl<C: Cost> Default for Layered<C> {
    fn default() -> Self {
        Self(Vec::new(), OpenList::default())
    }
}

impl<S: StateSpace> Frontier<S> for Layered<CostOf<S>> {
    fn put_back(&mut self, node: Node<CostOf<S>>) {
        self.0.push(node);
    }

    fn waiting(&self, context: &Context<S>) -> Vec<S::State> {
        [self.0.waiting(context), self.1.waiting(context)].concat()
    }
}

impl<H> Algorithm for Beam<H> {
    const PROFILE: Profile = Profile {
        is_informed: true,
        setting: Some(Setting::Width),
        pseudocode: &[
            ("put the start in the open list", &[Start]),
            ("for each level:", &[]),
            ("  drop all but the best few by {priority}", &[Prune]),
            ("  if one is a goal: return its path", &[Goal]),
            ("  for each that is left:", &[Expand]),
            ("    add its new successors", &[Generate]),
            ("    move up those that got cheaper", &[Improve]),
            ("    skip the others", &[Duplicate]),
        ],
        ..Profile::new("beam", Order::Layers("f = g + h"))
    };
}

heuristic_setter! { Beam { width } }
