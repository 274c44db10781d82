//! Finds all the cheapest paths to a goal with a single search.

use std::ops::Deref;

use super::Distances;
use super::path_graph::{CountError, PathGraph};
use crate::cost::Cost;
use crate::debug::opaque_debug;
use crate::event::Side;
use crate::frontier::OpenList;
use crate::heuristic::{Heuristic, Zero};
use crate::kernel::{Arrival, Kernel, Mode};
use crate::observer::Observer;
use crate::path::PathOf;
use crate::report::Stats;
use crate::runtime::Step;
use crate::search::{Search, StateIn};
use crate::space::{CostOf, Problem, StateSpace};
use crate::stop::StopReason;
use crate::store::Id;
use crate::{declarations::ending_in_goal, kernel::Effort};

impl<S: Problem, P: Deref<Target = S>, O: Observer<S>> Search<P, O> {
    /// Finds every cheapest path from a start to a goal. Returns `None` if there is no path.
    ///
    /// A path ends at the first goal that it reaches. Two moves between the same pair of states give two different
    /// paths. A move from a state to itself is ignored. Floating-point costs count as equal if they differ only by
    /// rounding.
    ///
    /// ```
    /// # use search_core::prelude::*;
    /// let lattice = Space::new(|&(x, y): &(u8, u8)| [(x + 1, y), (x, y + 1)]).goal((3, 2));
    /// let all = Search::new(&lattice, (0, 0)).shortest_paths()?.unwrap();
    /// assert_eq!((all.cost(), all.count(), all.states().count()), (5, Ok(10), 12));
    /// assert!(all.contains(&(3, 0)) && !all.contains(&(4, 0)));
    /// # Ok::<(), StopReason>(())
    /// ```
    ///
    /// # Errors
    /// Returns the reason if the search stopped early, or if a limit cut off a path that might have been a cheapest
    /// path.
    pub fn shortest_paths(self) -> Result<Option<ShortestPaths<P>>, StopReason> {
        self.shortest_paths_with(Zero)
    }

    /// Finds the same paths as [`shortest_paths`](Self::shortest_paths), and uses an admissible heuristic to find them
    /// faster.
    ///
    /// # Errors
    /// Returns the same errors as [`shortest_paths`](Self::shortest_paths).
    pub fn shortest_paths_with(
        self,
        heuristic: impl Heuristic<S>,
    ) -> Result<Option<ShortestPaths<P>>, StopReason> {
        let mut parts = self.into_parts().skipping_unsolvable();
        let found = find_cheapest_moves(&heuristic, &mut parts.kernel());
        let found = found.map_err(|halt| parts.context.meter.reason(halt))?;
        parts.context.audit_symmetry(&*parts.space, Effort::Sample, found.is_none())?;
        found
            .map(|(cost, graph)| Ok(ShortestPaths { map: Distances::of(parts)?, graph, cost }))
            .transpose()
    }
}

/// Runs A* past the first goal, for as long as another path can have the same cost. Records every move that is a
/// cheapest way to reach its successor.
fn find_cheapest_moves<S: Problem>(
    heuristic: &impl Heuristic<S>,
    search: &mut Kernel<S, impl Mode<S>>,
) -> Step<Option<(CostOf<S>, PathGraph)>> {
    let (within, mut open) =
        (|cost: CostOf<S>, best| cost <= best || cost.is_close(best), OpenList::default());
    while let Some(start) = search.next_start()? {
        search
            .relax_with(start, heuristic)?
            .map_or(Ok(()), |node| open.push(search, node, node.total()))?;
    }
    let start_ids = 0..search.registry(Side::Forward).len();

    let (mut best, mut goals, mut moves) = (None, Vec::new(), Vec::new());
    while let Some(from) =
        open.pop(search).filter(|node| best.is_none_or(|best| within(node.priority, best)))
    {
        if search.is_goal(from) {
            best.get_or_insert(from.cost);
            search.push(&mut goals, from.id)?;
            continue;
        }
        for child in search.expand_lazily(from)? {
            let mut to = from;
            match search.insert(&child, &mut to, heuristic, &mut |_| true)? {
                Arrival::Stored => open.push(search, to, to.total())?,
                Arrival::Duplicate => {}
                Arrival::Dropped => continue,
            }
            if to.id != from.id
                && within(to.cost, search.registry(Side::Forward).nodes.costs[to.id as usize])
            {
                search.push(&mut moves, (from.id, from.cost, to.id, to.cost))?;
            }
        }
    }
    let context = &mut *search.context;
    if best.is_none_or(|best| context.cutoffs.floor.is_some_and(|floor| within(floor, best))) {
        context.confirm_uncut()?;
    }

    // Discard a move if the search later found a cheaper path to either of its two states.
    let costs = &context.tables.registries[Side::Forward].nodes.costs;
    moves.retain(|&(from, cost_from, to, cost)| {
        let [from, to] = [from, to].map(|id| costs[id as usize]);
        cost_from == from && cost_from <= to && within(cost, to)
    });
    context.meter.charge(moves.len() * size_of::<(Id, Id)>() + costs.len() * 16)?;
    let root = costs.len() as Id;
    let edges = moves
        .iter()
        .map(|&(from, _, to, _)| (from, to))
        .chain(start_ids.map(|start| (root, start)));
    Ok(best.map(|best| (best, PathGraph::new(root, edges.collect(), goals))))
}

/// The cheapest paths that [`Search::shortest_paths`] found. They are stored as a graph, because there may be
/// exponentially many.
pub struct ShortestPaths<P: Deref<Target: StateSpace>> {
    map: Distances<P>,
    graph: PathGraph,
    cost: CostOf<P::Target>,
}

impl<P: Deref<Target: StateSpace>> ShortestPaths<P> {
    /// Returns the cost that all the paths share.
    pub fn cost(&self) -> CostOf<P::Target> {
        self.cost
    }

    /// Counts the paths without listing them. Paths from different starts count as one path if they are
    /// [symmetric](StateSpace::canonicalize).
    ///
    /// # Errors
    /// Returns an error if the number is infinite or does not fit in a `u128`.
    pub fn count(&self) -> Result<u128, CountError> {
        self.graph.count()
    }

    /// Returns whether `state` lies on at least one of the paths.
    pub fn contains(&self, state: &StateIn<P>) -> bool {
        self.map.id_of(state).is_some_and(|id| self.graph.on_path[id as usize])
    }

    /// Returns every state that lies on at least one of the paths.
    pub fn states(&self) -> impl Iterator<Item = &StateIn<P>> {
        self.map.iter().zip(&self.graph.on_path).filter(|entry| *entry.1).map(|entry| entry.0.0)
    }

    /// Returns an iterator over the paths that repeat no state.
    ///
    /// Each path is built on request by replaying its moves. An item is an error only if the space fails during the
    /// replay, or lists different moves than it did during the search.
    pub fn iter(&self) -> impl Iterator<Item = Result<PathOf<P::Target>, StopReason>>
    where
        P::Target: Problem,
    {
        self.graph.routes().map(|route| {
            let (states, choices): (_, Vec<_>) = route
                .iter()
                .map(|&(id, choice)| (self.map.seen.states[id as usize].clone(), choice))
                .unzip();
            ending_in_goal(&*self.map.space, self.map.play(states, &choices[1..])?)
        })
    }

    /// Returns the statistics of the search.
    pub fn stats(&self) -> Stats {
        self.map.stats()
    }
}

opaque_debug!(ShortestPaths<P: Deref<Target: StateSpace>>);
