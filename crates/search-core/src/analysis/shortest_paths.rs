//! All the cheapest paths to a goal, from one search.

use std::ops::Deref;

use super::Wave;
use super::path_graph::{CountError, PathGraph};
use crate::cost::Cost;
use crate::engine::Cheapest;
use crate::heuristic::{Heuristic, Zero};
use crate::observer::Observer;
use crate::path::{PathOf, canonical, replay_from};
use crate::report::Stats;
use crate::runtime::{Context, Forward, Step};
use crate::search::{Search, StateIn};
use crate::space::{CostOf, Problem, StateSpace};
use crate::stop::StopReason;
use crate::store::{Hashed, Id, Registry};

impl<S: Problem, P: Deref<Target = S>, O: Observer<S>> Search<P, O> {
    /// Every cheapest path from a start to a goal, or `None` if there is no path.
    ///
    /// A path ends at the first goal that it meets. Parallel moves make different paths, and a move
    /// from a state to itself is ignored. Float costs that differ only by rounding tie.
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
    /// The search stopped, or cut off a path that might have been one of them.
    pub fn shortest_paths(self) -> Result<Option<ShortestPaths<P>>, StopReason> {
        self.shortest_paths_with(Zero)
    }

    /// [`shortest_paths`](Self::shortest_paths), found sooner with an admissible heuristic.
    ///
    /// # Errors
    /// As there.
    pub fn shortest_paths_with(
        self,
        heuristic: impl Heuristic<S>,
    ) -> Result<Option<ShortestPaths<P>>, StopReason> {
        let (space, starts, mut context) = self.into_parts();
        let mut wave = Wave::new(Cheapest(heuristic), Hashed::new());
        let found = sweep(&*space, &starts, &mut wave, &mut context)
            .map_err(|halt| context.meter.reason(halt))?;
        let stats = context.meter.stats();
        Ok(found.map(|(cost, graph)| ShortestPaths {
            space,
            starts,
            seen: wave.seen,
            graph,
            cost,
            stats,
        }))
    }
}

/// Searches on past the first goal for as long as a path can tie with it, noting each move that
/// was a best way to its successor.
fn sweep<S: Problem, H: Heuristic<S>, O: Observer<S>>(
    space: &S,
    starts: &[S::State],
    wave: &mut Wave<S, H>,
    context: &mut Context<S, O>,
) -> Step<Option<(CostOf<S>, PathGraph)>> {
    let within = |cost: CostOf<S>, best| cost <= best || cost.is_close(best);
    let solvable = starts.iter().filter(|start| !space.is_unsolvable(start));
    wave.begin::<Forward, O>(space, solvable.map(|start| canonical(space, start)), context)?;
    let start_ids = 0..wave.seen.len();

    let (mut best, mut goals, mut moves) = (None, Vec::new(), Vec::new());
    while let Some(entry) =
        wave.pop().filter(|entry| best.is_none_or(|best| within(entry.priority, best)))
    {
        let (from, cost_from) = (entry.id, wave.seen[entry.id].data);
        if space.is_goal(&wave.seen[from].state) {
            best.get_or_insert(cost_from);
            wave.seen[from].close();
            context.meter.push(&mut goals, from)?;
            continue;
        }
        wave.expand::<Forward, O>(space, entry, context, |seen, to, cost, meter| {
            if to != from && within(cost, seen[to].data) {
                meter.push(&mut moves, (from, cost_from, to, cost))
            } else {
                Ok(())
            }
        })?;
    }
    if best.is_none_or(|best| context.cut_floor.is_some_and(|floor| within(floor, best))) {
        context.confirm_uncut()?;
    }

    // A move is outdated if either of its ends was later reached more cheaply.
    let (seen, root) = (&wave.seen, wave.seen.len());
    moves.retain(|&(from, cost_from, to, cost)| {
        cost_from == seen[from].data && cost_from <= seen[to].data && within(cost, seen[to].data)
    });
    context.meter.charge(moves.len() * size_of::<(Id, Id)>() + root as usize * 16)?;
    let edges = moves
        .iter()
        .map(|&(from, _, to, _)| (from, to))
        .chain(start_ids.map(|start| (root, start)));
    Ok(best.map(|best| (best, PathGraph::new(root, edges.collect(), goals))))
}

/// The paths from [`Search::shortest_paths`], kept as a graph: there may be exponentially many.
pub struct ShortestPaths<P: Deref<Target: StateSpace>> {
    space: P,
    starts: Vec<StateIn<P>>,
    seen: Registry<P::Target, CostOf<P::Target>, Hashed>,
    graph: PathGraph,
    cost: CostOf<P::Target>,
    stats: Stats,
}

impl<P: Deref<Target: StateSpace>> ShortestPaths<P> {
    /// What each of the paths costs.
    pub fn cost(&self) -> CostOf<P::Target> {
        self.cost
    }

    /// How many paths there are, without listing them. Paths that are
    /// [symmetric](StateSpace::canonicalize) from different starts count once.
    ///
    /// # Errors
    /// There are too many to count, or endlessly many.
    pub fn count(&self) -> Result<u128, CountError> {
        self.graph.count()
    }

    /// Whether `state` lies on one of the paths.
    pub fn contains(&self, state: &StateIn<P>) -> bool {
        let id = self.seen.id_of(&self.space, &canonical(&*self.space, state));
        id.is_some_and(|id| self.graph.on_path[id as usize])
    }

    /// Each state that lies on one of the paths.
    pub fn states(&self) -> impl Iterator<Item = &StateIn<P>> {
        self.seen
            .nodes()
            .iter()
            .zip(&self.graph.on_path)
            .filter(|(_, on_path)| **on_path)
            .map(|(node, _)| &node.state)
    }

    /// The paths that repeat no state, each made when it is asked for. An item is an error only if
    /// the space fails, or changes its moves, as the path is played.
    pub fn iter(&self) -> impl Iterator<Item = Result<PathOf<P::Target>, StopReason>> {
        self.graph.routes().map(|route| {
            let (trail, choices): (_, Vec<_>) =
                route.iter().map(|&(id, choice)| (self.seen[id].state.clone(), choice)).unzip();
            replay_from(&*self.space, &self.starts, trail, &choices[1..])
        })
    }

    /// The work that the search took.
    pub fn stats(&self) -> Stats {
        self.stats
    }
}

impl<P: Deref<Target: StateSpace>> std::fmt::Debug for ShortestPaths<P> {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_struct("ShortestPaths").finish_non_exhaustive()
    }
}
