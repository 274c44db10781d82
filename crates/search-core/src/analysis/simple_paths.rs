//! The k cheapest simple paths (Yen 1971), with Lawler's (1972) partition.
//!
//! Each candidate is the best path of a family: those that share a prefix, and whose next step is
//! not one of a banned few. Giving a path splits the rest of its family into disjoint smaller
//! ones, so no path is lost and none comes twice.

use std::ops::Deref;

use rustc_hash::FxHashMap;

use super::Wave;
use crate::cost::{Cost, order};
use crate::debug::opaque_debug;
use crate::engine::{Cheapest, Start};
use crate::heuristic::Zero;
use crate::observer::Observer;
use crate::path::{PathOf, canonical, replay_from};
use crate::report::Stats;
use crate::runtime::{Context, Expansion, Forward, Step};
use crate::search::{Search, StateIn};
use crate::space::{CostOf, Problem, StateSpace};
use crate::stop::StopReason;
use crate::store::Hashed;

impl<S: Problem, P: Deref<Target = S>, O: Observer<S>> Search<P, O> {
    /// The paths to a goal that repeat no state, cheapest first. `take(k)` gives the k shortest.
    ///
    /// A path ends at the first goal that it meets, and parallel moves make different paths. Each
    /// path after the first costs one search for each state of the one before.
    ///
    /// ```
    /// # use search_core::{prelude::*, doctest::Reach};
    /// let paths: Vec<_> = Search::new(&Reach(10), 2).simple_paths().take(3).collect::<Result<_, _>>()?;
    /// assert_eq!(paths.iter().map(|path| path.cost()).collect::<Vec<_>>(), [3, 4, 4]);
    /// # Ok::<(), StopReason>(())
    /// ```
    pub fn simple_paths(self) -> SimplePaths<P, O> {
        let (space, starts, context) = self.into_parts();
        let wave = Wave::new(Cheapest(Zero), Hashed::new());
        SimplePaths {
            space,
            starts,
            context,
            wave,
            moves: Expansion::new(),
            candidates: Vec::new(),
            last: None,
            ended: false,
        }
    }
}

/// A state on a path, which of the parallel moves led to it, and the cost so far.
#[derive(Clone)]
struct Hop<State, C> {
    state: State,
    choice: usize,
    cost: C,
}

type Hops<S> = Vec<Hop<<S as StateSpace>::State, CostOf<S>>>;

/// The best path that begins with `hops[..shared]` and goes on by none of `banned`.
struct Candidate<S: StateSpace> {
    hops: Hops<S>,
    cost: CostOf<S>,
    shared: usize,
    banned: Hops<S>,
}

/// The iterator from [`Search::simple_paths`]. If it cannot give them all, its last item says why.
#[must_use = "iterators are lazy"]
pub struct SimplePaths<P: Deref<Target: StateSpace>, O = ()> {
    space: P,
    starts: Vec<StateIn<P>>,
    context: Context<P::Target, O>,
    wave: Wave<P::Target>,
    moves: Expansion<P::Target>,
    /// The cheapest last.
    candidates: Vec<Candidate<P::Target>>,
    /// The path given last, whose family is not yet split.
    last: Option<Candidate<P::Target>>,
    ended: bool,
}

impl<S: Problem, P: Deref<Target = S>, O: Observer<S>> SimplePaths<P, O> {
    /// The work done so far.
    pub fn stats(&self) -> Stats {
        self.context.meter.stats()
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
        if self
            .last
            .as_ref()
            .is_none_or(|next| self.context.cut_floor.is_some_and(|floor| floor < next.cost))
        {
            self.context.confirm_uncut()?;
        }
        Ok(())
    }

    /// The ways to go on from `prefix`, cheapest first.
    fn next_hops(&mut self, prefix: &[Hop<S::State, CostOf<S>>]) -> Step<Hops<S>> {
        let Self { space, starts, context, moves, .. } = self;
        let space = &**space;
        let Some(end) = prefix.last() else {
            let solvable = starts.iter().filter(|start| !space.is_unsolvable(start));
            return Ok(solvable
                .map(|start| Hop { state: canonical(space, start), choice: 0, cost: Cost::ZERO })
                .collect());
        };
        context.meter.expand()?;
        moves.fill::<Forward, ()>(space, &end.state, &mut context.meter)?;
        context.meter.generated += moves.edges.len() as u64;
        let mut hops = Vec::new();
        for (state, step) in moves.edges.drain(..) {
            let cost = context
                .extend(end.cost, step)?
                .filter(|&cost| context.allows(prefix.len() as u32, cost));
            hops.extend(cost.map(|cost| Hop { state, choice: 0, cost }));
        }
        hops.sort_by(|a, b| order(a.cost, b.cost));
        let mut parallel = FxHashMap::default();
        for hop in &mut hops {
            hop.choice =
                *parallel.entry(hop.state.clone()).and_modify(|count| *count += 1).or_insert(0);
        }
        Ok(hops)
    }

    fn add_candidate(&mut self, prefix: &[Hop<S::State, CostOf<S>>], banned: Hops<S>) -> Step {
        let mut firsts = self.next_hops(prefix)?;
        firsts.retain(|hop| {
            !banned.iter().any(|ban| ban.choice == hop.choice && ban.state == hop.state)
        });
        if firsts.is_empty() {
            return Ok(());
        }
        let Self { space, context, wave, candidates, .. } = self;
        let space = &**space;
        wave.reset(space, &mut context.meter);
        prefix.iter().try_for_each(|hop| wave.block(space, hop.state.clone(), context))?;
        for Hop { state, cost, .. } in firsts.iter().cloned() {
            wave.open_start::<Forward, O>(
                space,
                Start { state, cost, depth: prefix.len() as u32 },
                context,
            )?;
        }
        while let Some(entry) = wave.pop() {
            if !space.is_goal(&wave.seen[entry.id].state) {
                wave.expand::<Forward, O>(space, entry, context, |_, _, _, _| Ok(()))?;
                continue;
            }
            let mut rest: Hops<S> = wave
                .seen
                .ancestry(entry.id)
                .map(|node| Hop { state: node.state.clone(), choice: 0, cost: node.data })
                .collect();
            rest.reverse();
            rest[0].choice =
                firsts.iter().find(|hop| hop.state == rest[0].state).map_or(0, |hop| hop.choice);
            let (hops, cost) = ([prefix, &rest].concat(), entry.priority);
            context.meter.charge(
                hops.iter().map(|hop| size_of_val(hop) + space.heap_bytes(&hop.state)).sum(),
            )?;
            context.meter.reserve(candidates, 1)?;
            let position = candidates.partition_point(|other| other.cost > cost);
            candidates.insert(position, Candidate { hops, cost, shared: prefix.len(), banned });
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
            return Some(Err(self.context.meter.reason(halt)));
        }
        let (trail, choices): (_, Vec<_>) =
            self.last.as_ref()?.hops.iter().map(|hop| (hop.state.clone(), hop.choice)).unzip();
        let path = replay_from(&*self.space, &self.starts, trail, &choices[1..]);
        self.ended = path.is_err();
        Some(path)
    }
}

opaque_debug!(SimplePaths<P: Deref<Target: StateSpace>, O>);
