//! Finds the k cheapest simple paths with Yen's algorithm (1971) and Lawler's partitioning (1972).
//!
//! A *family* is the set of paths that share a prefix and whose next move is not in a list of banned moves. Each
//! candidate is the cheapest path of one family. After a candidate is returned, the other paths of its family are split
//! into smaller, disjoint families. No path is therefore missed or returned twice.

use std::ops::Deref;

use rustc_hash::FxHashMap;

use crate::cost::{Cost, EdgeCost, order};
use crate::debug::opaque_debug;
use crate::event::Side;
use crate::frontier::OpenList;
use crate::kernel::Node;
use crate::observer::Observer;
use crate::path::{PathOf, canonical, replay_from};
use crate::report::Stats;
use crate::runtime::Step;
use crate::runtime::heap_usage;
use crate::search::{Parts, Search};
use crate::space::{CostOf, Problem, StateSpace, Successors};
use crate::stop::StopReason;
use crate::store::{Arena, Lookup, NO_PARENT, key};

impl<S: Problem, P: Deref<Target = S>, O: Observer<S>> Search<P, O> {
    /// Returns an iterator over the paths to a goal that repeat no state, cheapest first. Use `take(k)` to get the k
    /// shortest paths.
    ///
    /// A path ends at the first goal that it reaches. Two moves between the same pair of states give two different
    /// paths. Finding each path after the first takes one search for each state of the previous path.
    ///
    /// ```
    /// # use search_core::{prelude::*, doctest::Reach};
    /// let paths: Vec<_> = Search::new(&Reach(10), 2).simple_paths().take(3).collect::<Result<_, _>>()?;
    /// assert_eq!(paths.iter().map(|path| path.cost()).collect::<Vec<_>>(), [3, 4, 4]);
    /// # Ok::<(), StopReason>(())
    /// ```
    pub fn simple_paths(self) -> SimplePaths<P, O> {
        let (parts, open) = (self.into_parts().skipping_unsolvable(), OpenList::default());
        SimplePaths { parts, open, candidates: Vec::new(), last: None, ended: false }
    }
}

/// One state on a path. `choice` is the index of the move to this state among any parallel moves, and `cost` is the
/// cost from the start.
#[derive(Clone)]
struct Hop<State, C> {
    state: State,
    choice: usize,
    cost: C,
}

type Hops<S> = Vec<Hop<<S as StateSpace>::State, CostOf<S>>>;

/// The cheapest path that begins with `hops[..shared]` and whose next hop is not in `banned`.
struct Candidate<S: StateSpace> {
    hops: Hops<S>,
    cost: CostOf<S>,
    shared: usize,
    banned: Hops<S>,
}

/// The iterator that [`Search::simple_paths`] returns. If the search stops early, the last item is an error with the
/// reason.
#[must_use = "iterators are lazy"]
pub struct SimplePaths<P: Deref<Target: StateSpace>, O = ()> {
    parts: Parts<P, O>,
    open: OpenList<CostOf<P::Target>>,
    /// The candidates in descending order of cost, so the last element is returned next.
    candidates: Vec<Candidate<P::Target>>,
    /// The most recently returned path. Its family has not been split yet.
    last: Option<Candidate<P::Target>>,
    ended: bool,
}

impl<S: Problem, P: Deref<Target = S>, O: Observer<S>> SimplePaths<P, O> {
    /// Returns the statistics of the search so far.
    pub fn stats(&self) -> Stats {
        self.parts.context.meter.stats()
    }

    fn advance(&mut self) -> Step {
        match self.last.take() {
            None => self.add_candidate(&[], Vec::new())?,
            Some(Candidate { hops, shared, mut banned, .. }) => {
                for fork in shared..hops.len() {
                    banned.push(hops[fork].clone());
                    self.add_candidate(&hops[..fork], std::mem::take(&mut banned))?;
                }
            }
        }
        self.last = self.candidates.pop();
        let context = &mut self.parts.context;
        if self
            .last
            .as_ref()
            .is_none_or(|next| context.cutoffs.cap_lower_bound(next.cost) < next.cost)
        {
            context.confirm_uncut()?;
        }
        Ok(())
    }

    /// Returns the hops that can extend `prefix`, cheapest first.
    fn next_hops(&mut self, prefix: &[Hop<S::State, CostOf<S>>]) -> Step<Hops<S>> {
        let (space, context) = (&*self.parts.space, &mut self.parts.context);
        let Some(end) = prefix.last() else {
            return Ok(context
                .starts_from(space, 0)
                .map(|(_, state)| Hop { state, choice: 0, cost: Cost::ZERO })
                .collect());
        };
        let (meter, cutoffs, mut hops) = (&mut context.meter, &mut context.cutoffs, Vec::new());
        meter.expand()?;
        for (_, state, step) in
            Successors::new().of(space, &end.state).map_err(|error| meter.stop(error.into()))?
        {
            meter.generated += 1;
            meter.require(step.total().is_valid(), || StopReason::InvalidCost)?;
            let cost = cutoffs
                .add(end.cost, step.total())
                .filter(|&cost| cutoffs.allows(prefix.len() as u32, cost));
            hops.extend(cost.map(|cost| Hop { state: canonical(space, &state), choice: 0, cost }));
        }
        hops.sort_by(|a, b| order(a.cost, b.cost));
        let mut parallel = FxHashMap::default();
        for hop in &mut hops {
            hop.choice =
                *parallel.entry(hop.state.clone()).and_modify(|count| *count += 1).or_insert(0);
        }
        Ok(hops)
    }

    /// Searches for the cheapest path that begins with `prefix` and whose next hop is not in `banned`. If there is such
    /// a path, adds it to the candidates.
    fn add_candidate(&mut self, prefix: &[Hop<S::State, CostOf<S>>], banned: Hops<S>) -> Step {
        let mut firsts = self.next_hops(prefix)?;
        firsts.retain(|hop| {
            !banned.iter().any(|ban| ban.choice == hop.choice && ban.state == hop.state)
        });
        if firsts.is_empty() {
            return Ok(());
        }
        let (open, search) = (&mut self.open, &mut self.parts.kernel());
        let (space, context) = (search.space, &mut *search.context);
        let (registry, meter) = (&mut context.tables.registries[Side::Forward], &mut context.meter);
        meter.release(registry.heap_usage(space, registry.len()));
        registry.forget(registry.len());
        open.clear();
        // Store the states of the prefix without adding them to the open list. The search then treats them as
        // duplicates, and so never enters them again.
        for Hop { state, .. } in prefix {
            let mut arena = Arena::default();
            let words = arena.pack::<S>(state).map_err(|error| meter.stop(error.into()))?;
            let key = key(space, &search.store, state, words);
            if let Lookup::Vacant(slot) = registry.find::<S>(false, key, state, words) {
                registry.insert(
                    (space, &search.store),
                    (slot, key),
                    (state.clone(), words, NO_PARENT),
                    meter,
                )?;
            }
        }
        let root =
            Node { depth: (prefix.len() as u32).wrapping_sub(1), ..Node::root(Side::Forward) };
        for hop in &firsts {
            let first = search.seed(hop.state.clone(), root, hop.cost)?;
            search.relax(first)?.map_or(Ok(()), |node| open.push(search, node, node.cost))?;
        }
        while let Some(node) = open.pop(search) {
            if !search.is_goal(node) {
                for child in search.expand(node)? {
                    search
                        .relax(child)?
                        .map_or(Ok(()), |node| open.push(search, node, node.cost))?;
                }
                continue;
            }
            let registry = search.registry(Side::Forward);
            let hop = |id| Hop {
                state: registry.state::<S>(id).into_owned(),
                choice: 0,
                cost: registry.nodes.costs[id as usize],
            };
            let mut rest = Vec::from_iter(registry.nodes.ancestors(node.id).map(hop));
            rest.reverse();
            rest[0].choice =
                firsts.iter().find(|hop| hop.state == rest[0].state).map_or(0, |hop| hop.choice);
            let (hops, cost, meter) =
                ([prefix, &rest].concat(), node.cost, &mut search.context.meter);
            meter.charge(
                hops.iter().map(|hop| size_of_val(hop) + heap_usage(space, &hop.state)).sum(),
            )?;
            meter.reserve(&mut self.candidates, 1)?;
            let position = self.candidates.partition_point(|other| other.cost > cost);
            self.candidates
                .insert(position, Candidate { hops, cost, shared: prefix.len(), banned });
            break;
        }
        Ok(())
    }
}

impl<S: Problem, P: Deref<Target = S>, O: Observer<S>> Iterator for SimplePaths<P, O> {
    type Item = Result<PathOf<S>, StopReason>;

    fn next(&mut self) -> Option<Self::Item> {
        if std::mem::replace(&mut self.ended, true) {
            return None;
        }
        if let Err(halt) = self.advance() {
            return Some(Err(self.parts.context.meter.reason(halt)));
        }
        let (states, choices): (_, Vec<_>) =
            self.last.as_ref()?.hops.iter().map(|hop| (hop.state.clone(), hop.choice)).unzip();
        let path =
            replay_from(&*self.parts.space, &self.parts.context.starts, states, &choices[1..])
                .and_then(|path| crate::declarations::ending_in_goal(&*self.parts.space, path));
        self.ended = path.is_err();
        Some(path)
    }
}

opaque_debug!(SimplePaths<P: Deref<Target: StateSpace>, O>);
