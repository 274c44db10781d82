//! IDA* that makes and undoes moves on one board, on one thread or on all threads.
//!
//! This search stores no states, so it uses the kernel only for limits and events. Each round works
//! through a list of subtrees, which initially has one subtree for each start. With several
//! threads, a large round is split until there are many more subtrees than threads, so that the
//! threads get similar amounts of work.

mod events;
mod subtree;
mod variants;

use std::collections::VecDeque;
use std::sync::Arc;

use super::prelude::*;
use super::{IdaStar, Parallel};
use crate::heuristic::Incremental;
use crate::kernel::{NodeOf, Solution};
use crate::runtime::{Meter, Step, map_on_all_threads, threads};
use crate::space::InPlace;
use events::Replay;
use subtree::{Prefix, Subtree};
pub use variants::{InPlaceBranchAndBound, InPlaceIddfs};

/// The approximate maximum number of subtrees that are created and distributed at a time. It limits
/// the memory that they use.
const MAX_SUBTREES: usize = 16_384;
/// A search stays on one thread for this many expansions, so the counts of a short search are
/// reproducible.
const SINGLE_THREAD_EXPANSIONS: u64 = 250_000;
/// If states have many moves, the search switches earlier, after it has generated about this many states.
const SINGLE_THREAD_STATES: u64 = 750_000;

impl<H> IdaStar<H> {
    /// Makes the engine apply and undo moves on one board, so that it does no hashing and no
    /// allocation per state.
    pub fn in_place(self) -> InPlaceIdaStar<H> {
        InPlaceIdaStar(self.heuristic)
    }

    /// A shorthand for `.in_place().parallel()`. Only in-place IDA* can use threads.
    pub fn parallel(self) -> Parallel<InPlaceIdaStar<H>> {
        self.in_place().parallel()
    }
}

/// [`IdaStar`] that makes and undoes moves on one board. It is about as fast as a solver that is
/// written for one puzzle.
///
/// - **Needs** [`InPlace`] and an [`Incremental`] heuristic. It skips the move that undoes the
///   previous move, but does not detect longer cycles. So unless the board [avoids
///   cycles](InPlace::avoids_cycles), it also **needs either a limit, or a solvable problem with no
///   cycle of zero cost**.
/// - **Guarantees** a cheapest path if the heuristic is admissible.
/// - **Stores** one board and the moves that led to it. It builds the states along its path only
///   for an observer, and a paused search cannot list its frontier.
#[derive(Clone, Copy, Debug)]
#[must_use]
pub struct InPlaceIdaStar<H>(H);

impl<H> InPlaceIdaStar<H> {
    /// Sets the heuristic, which must be [`Incremental`].
    pub fn heuristic<Other>(self, heuristic: Other) -> InPlaceIdaStar<Other> {
        InPlaceIdaStar(heuristic)
    }

    /// Makes the engine use every thread of the current rayon pool. This needs the `rayon` feature.
    ///
    /// The search switches to threads after 250,000 expansions or about 750,000 generated states,
    /// unless it has an observer. The cost is the same as on one thread. After the switch, the path and the counts may vary, and the
    /// search can pause only between rounds.
    pub fn parallel(self) -> Parallel<Self> {
        Parallel(self)
    }
}

impl<H> Parallel<InPlaceIdaStar<H>> {
    /// Sets the heuristic, which must be [`Incremental`].
    pub fn heuristic<Other>(self, heuristic: Other) -> Parallel<InPlaceIdaStar<Other>> {
        Parallel(self.0.heuristic(heuristic))
    }
}

impl<H> Algorithm for InPlaceIdaStar<H> {
    const PROFILE: Profile = Profile { keeps: Keeps::Board, ..<IdaStar>::PROFILE };
}

impl<S: InPlace, H: Incremental<S>> Engine<S> for InPlaceIdaStar<H> {
    type Frontier = Round<S, H>;

    fn search(&self, round: &mut Round<S, H>, search: &mut Kernel<S, impl Mode<S>>) -> Found<S> {
        round.search(&self.0, search, None)
    }

    fn guarantee(&self) -> Guarantee {
        self.0.guarantee()
    }
}

impl<S, H> Engine<S> for Parallel<InPlaceIdaStar<H>>
where
    S: InPlace<State: Sync, Move: Send> + Sync,
    CostOf<S>: Send + Sync,
    H: Incremental<S> + Sync,
{
    type Frontier = Round<S, H>;

    fn search(&self, round: &mut Round<S, H>, search: &mut Kernel<S, impl Mode<S>>) -> Found<S> {
        let is_parallel = threads() > 1 && !search.is_observed;
        round.search(&self.0.0, search, is_parallel.then_some(Round::search_in_parallel))
    }

    fn guarantee(&self) -> Guarantee {
        self.0.guarantee()
    }
}

/// A function that searches a round's subtrees on all threads. It is passed as a pointer so that
/// the single-threaded code needs no `Sync` bounds.
type ParallelSearch<S, H> = fn(&mut Round<S, H>, &S, &H, &mut Context<S>) -> Step;

/// The progress of an in-place search through its current round.
pub struct Round<S: InPlace, H: Incremental<S>> {
    /// The paths to the roots of the subtrees that have not been searched yet.
    roots: VecDeque<Prefix<S>>,
    current: Option<Subtree<S, H::Memo>>,
    bound: Bound<CostOf<S>>,
    best: Option<Prefix<S>>,
    replay: Replay<S>,
}

impl<S: InPlace, H: Incremental<S>> Default for Round<S, H> {
    fn default() -> Self {
        let (roots, current, bound, best) = Default::default();
        Self { roots, current, bound, best, replay: Replay::new() }
    }
}

impl<S: InPlace, H: Incremental<S>> Frontier<S> for Round<S, H> {
    fn put_back(&mut self, _: NodeOf<S>) {}
}

impl<S: InPlace, H: Incremental<S>> Round<S, H> {
    fn search(
        &mut self,
        heuristic: &H,
        search: &mut Kernel<S, impl Mode<S>>,
        search_in_parallel: Option<ParallelSearch<S, H>>,
    ) -> Found<S> {
        let ended = self.deepen(heuristic, search, search_in_parallel);
        let context = &mut *search.context;
        let current =
            self.current.as_ref().map(|subtree| subtree.best.as_ref().unwrap_or(&subtree.path));
        if let Some(path) = self.best.as_ref().or(current) {
            let (states, later) = path.replay_moves(search.space, &context.starts);
            if ended.is_ok() && self.has_optimal_solution(context) {
                // All the moves of a state are counted when it is expanded. An ordinary IDA* never
                // generates the moves that come after the solution's move, so subtract those.
                context.meter.generated = context.meter.generated.saturating_sub(later);
            }
            match ended {
                Ok(()) => context.best = Some(Solution { states, cost: path.cost, meeting: None }),
                Err(_) => context.partial = Some(states),
            }
        }
        ended.map(|()| None)
    }

    /// Runs rounds with a rising bound, until one finds a solution or nothing exceeds the bound.
    fn deepen(
        &mut self,
        heuristic: &H,
        search: &mut Kernel<S, impl Mode<S>>,
        search_in_parallel: Option<ParallelSearch<S, H>>,
    ) -> Step {
        self.bound.at_least(search.estimate_starts(heuristic)?);
        loop {
            while !self.has_optimal_solution(search.context)
                && self.take_starts(search.space, heuristic, search.context)?
            {
                let (is_observed, Kernel { space, observer, context, .. }) =
                    (search.is_observed, &mut *search);
                match search_in_parallel {
                    Some(search_in_parallel) => {
                        search_in_parallel(self, space, heuristic, context)?
                    }
                    None => {
                        let observer: events::Observer<S> = &mut |event| observer.observe(event);
                        self.descend(
                            space,
                            heuristic,
                            context,
                            u64::MAX,
                            is_observed.then_some(observer),
                        )?;
                    }
                }
            }
            if self.best.is_some() || !self.bound.raise(search) {
                return Ok(());
            }
        }
    }

    /// Adds the next batch of starts if no subtree is left. Returns whether there is a subtree to
    /// search.
    fn take_starts(&mut self, space: &S, heuristic: &H, context: &mut Context<S>) -> Step<bool> {
        let is_empty = self.current.is_none() && self.roots.is_empty();
        while is_empty
            && self.roots.len() < MAX_SUBTREES
            && let Some(state) = context.take_start(space)?
        {
            let (start, estimate) = (context.next_start - 1, heuristic.estimate(space, &state));
            if self.bound.admits(estimate) {
                self.roots.push_back(Prefix {
                    start,
                    moves: Vec::new(),
                    cost: Cost::ZERO,
                    estimate,
                });
            }
        }
        Ok(!is_empty || !self.roots.is_empty())
    }

    /// Returns whether the best solution so far is known to be optimal.
    fn has_optimal_solution(&self, context: &Context<S>) -> bool {
        self.best.as_ref().is_some_and(|best| best.cost <= context.lower_bound())
    }

    /// Merges the bound and the best solution of a finished subtree into the round.
    fn absorb(&mut self, bound: Bound<CostOf<S>>, found: Option<Prefix<S>>) {
        self.bound.absorb(bound);
        let is_better =
            |found: &Prefix<S>| self.best.as_ref().is_none_or(|best| found.cost < best.cost);
        self.best = found.filter(is_better).or(self.best.take());
    }

    /// Searches the next subtree. Once the number of expansions reaches `split_at`, the unsearched
    /// part is split into new subtrees.
    fn descend(
        &mut self,
        space: &S,
        heuristic: &H,
        context: &mut Context<S>,
        split_at: u64,
        mut observer: Option<events::Observer<S>>,
    ) -> Step {
        let begin = |root| Subtree::new(space, heuristic, &context.starts, root, self.bound.fork());
        let Some(subtree) = self.current.take().or_else(|| self.roots.pop_front().map(begin))
        else {
            return Ok(());
        };
        let (subtree, floor, is_observed) =
            (self.current.insert(subtree), context.lower_bound(), observer.is_some());
        let mut visit = |board: &S::Board, moves: &[S::Move], kind| {
            observer.iter_mut().for_each(|observer| {
                self.replay.visit(space, heuristic, (board, moves), kind, observer)
            });
        };
        let limits = (&mut context.meter, &mut context.cutoffs);
        let left = subtree.search(
            space,
            heuristic,
            (floor, split_at),
            limits,
            is_observed.then_some(&mut visit),
        )?;
        self.roots.extend(left);
        if let Some(subtree) = self.current.take() {
            context.meter.release(subtree.bytes());
            self.absorb(subtree.bound, subtree.best);
        }
        if let Some(observer) = observer.filter(|_| !self.has_optimal_solution(context)) {
            self.replay.backtrack_to(0, observer);
        }
        Ok(())
    }

    /// Splits the subtrees further if there are too few. Otherwise searches a batch of them on all
    /// threads.
    fn search_in_parallel(&mut self, space: &S, heuristic: &H, context: &mut Context<S>) -> Step
    where
        S: InPlace<State: Sync, Move: Send> + Sync,
        CostOf<S>: Send + Sync,
        H: Sync,
    {
        let branching = (context.meter.generated / context.meter.expanded.max(1)).max(1);
        let switch_at = SINGLE_THREAD_EXPANSIONS.min(SINGLE_THREAD_STATES / branching);
        let level = self.roots.len() + usize::from(self.current.is_some());
        if level < 256 * threads() || self.current.is_some() || context.meter.expanded < switch_at {
            // Splitting a whole level at a time keeps the subtrees in depth-first order.
            for _ in 0..level {
                if !self.has_optimal_solution(context)
                    && (self.roots.len() <= MAX_SUBTREES
                        || self.current.is_some()
                        || context.meter.expanded < switch_at)
                {
                    self.descend(space, heuristic, context, switch_at, None)?;
                }
            }
            return Ok(());
        }
        let (shared, memory) =
            (Arc::new(context.meter.share()), context.meter.headroom() / threads());
        let (starts, cutoffs, bound, floor) =
            (&context.starts, &context.cutoffs, &self.bound, context.lower_bound());
        let done =
            map_on_all_threads(self.roots.drain(..level.min(MAX_SUBTREES)).collect(), &|root| {
                let (mut subtree, mut cutoffs) =
                    (Subtree::new(space, heuristic, starts, root, bound.fork()), cutoffs.clone());
                Meter::within(&shared, memory, |meter| {
                    subtree
                        .search(space, heuristic, (floor, u64::MAX), (meter, &mut cutoffs), None)
                        .map(drop)
                });
                if subtree.best.as_ref().is_some_and(|best| best.cost <= floor) {
                    shared.end(None);
                }
                (subtree.bound, subtree.best, cutoffs)
            });
        for (bound, best, cutoffs) in done {
            cutoffs
                .reason
                .into_iter()
                .for_each(|reason| context.cutoffs.record(reason, cutoffs.floor));
            self.absorb(bound, best);
        }
        // Ignore a limit that was reached after an optimal solution had been found.
        context
            .meter
            .absorb(&shared)
            .or_else(|halt| self.has_optimal_solution(context).then_some(()).ok_or(halt))
    }
}
