//! IDA* with make and unmake, on one thread or on all.
//!
//! It stores no states, so it takes only its limits and its events from the kernel. A round is a list
//! of subtrees, at first those of the starts. On several threads a large round is split until there
//! are many more subtrees than threads, which evens out their sizes.

mod events;
mod kin;
mod subtree;

use std::collections::VecDeque;
use std::sync::Arc;

use super::prelude::*;
use super::{IdaStar, Parallel};
use crate::heuristic::Incremental;
use crate::kernel::{NodeOf, Solution};
use crate::runtime::{Meter, Step, map_on_all_threads, threads};
use crate::space::InPlace;
use events::Replay;
pub use kin::{InPlaceBranchAndBound, InPlaceIddfs};
use subtree::{Prefix, Subtree};

/// Subtrees are made and shared out at most about this many at a time, so that they take little memory.
const AT_ONCE: usize = 16_384;
/// Until it has made this many expansions a search keeps to one thread, where its counts never vary.
const WORTH_SHARING: u64 = 250_000;

impl<H> IdaStar<H> {
    /// Makes and unmakes moves on one board, with no hashing and no allocation a state.
    pub fn in_place(self) -> InPlaceIdaStar<H> {
        InPlaceIdaStar(self.heuristic)
    }

    /// Short for `.in_place().parallel()`, since only IDA* in place can use threads.
    pub fn parallel(self) -> Parallel<InPlaceIdaStar<H>> {
        self.in_place().parallel()
    }
}

/// [`IdaStar`] at the speed of a hand-written solver.
///
/// - **Needs** [`InPlace`] and an [`Incremental`] heuristic. It skips the move that undoes the last
///   and sees no longer cycle, so unless the board [avoids cycles](InPlace::avoids_cycles) it also **needs a solvable
///   problem with no cycle of zero cost, or a limit**.
/// - **Guarantees** the cheapest path if the heuristic is admissible.
/// - **Keeps** one board and the moves to it. It makes states only for an observer, and lists no frontier.
#[derive(Clone, Copy, Debug)]
#[must_use]
pub struct InPlaceIdaStar<H>(H);

impl<H> InPlaceIdaStar<H> {
    /// Guides the search with this [`Incremental`] heuristic.
    pub fn heuristic<Other>(self, heuristic: Other) -> InPlaceIdaStar<Other> {
        InPlaceIdaStar(heuristic)
    }

    /// Uses every thread of the current rayon pool, with the `rayon` feature, once the search has made
    /// 250,000 expansions and unless it is observed. The cost is the same; the path and the counts may
    /// then vary, and it pauses only between rounds.
    pub fn parallel(self) -> Parallel<Self> {
        Parallel(self)
    }
}

impl<H> Parallel<InPlaceIdaStar<H>> {
    /// Guides the search with this [`Incremental`] heuristic.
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
        let is_shared = threads() > 1 && !search.is_observed;
        round.search(&self.0.0, search, is_shared.then_some(Round::share_out))
    }

    fn guarantee(&self) -> Guarantee {
        self.0.guarantee()
    }
}

/// Finishes a round's subtrees on all threads. As a pointer, it keeps `Sync` out of the other bounds.
type ShareOut<S, H> = fn(&mut Round<S, H>, &S, &H, &mut Context<S>) -> Step;

pub struct Round<S: InPlace, H: Incremental<S>> {
    /// The ways to the subtrees that are yet to be searched.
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
        share_out: Option<ShareOut<S, H>>,
    ) -> Found<S> {
        let ended = self.deepen(heuristic, search, share_out);
        let context = &mut *search.context;
        let current =
            self.current.as_ref().map(|subtree| subtree.best.as_ref().unwrap_or(&subtree.path));
        if let Some(path) = self.best.as_ref().or(current) {
            let (states, later) = path.play(search.space, &context.starts);
            if ended.is_ok() && self.is_settled(context) {
                // A state's moves are all weighed at once, but those after the solution's were never due.
                context.meter.generated = context.meter.generated.saturating_sub(later);
            }
            match ended {
                Ok(()) => context.best = Some(Solution { states, cost: path.cost, meeting: None }),
                Err(_) => context.partial = Some(states),
            }
        }
        ended.map(|()| None)
    }

    fn deepen(
        &mut self,
        heuristic: &H,
        search: &mut Kernel<S, impl Mode<S>>,
        share_out: Option<ShareOut<S, H>>,
    ) -> Step {
        self.bound.at_least(search.estimate_starts(heuristic)?);
        loop {
            while !self.is_settled(search.context)
                && self.take_starts(search.space, heuristic, search.context)?
            {
                let (is_observed, Kernel { space, observer, context, .. }) =
                    (search.is_observed, &mut *search);
                match share_out {
                    Some(share_out) => share_out(self, space, heuristic, context)?,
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

    /// Adds the next few starts if there is no subtree left, and returns whether there is one now.
    fn take_starts(&mut self, space: &S, heuristic: &H, context: &mut Context<S>) -> Step<bool> {
        let is_empty = self.current.is_none() && self.roots.is_empty();
        while is_empty
            && self.roots.len() < AT_ONCE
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

    fn is_settled(&self, context: &Context<S>) -> bool {
        self.best.as_ref().is_some_and(|best| best.cost <= context.lower_bound())
    }

    fn absorb(&mut self, bound: Bound<CostOf<S>>, found: Option<Prefix<S>>) {
        self.bound.absorb(bound);
        let is_better =
            |found: &Prefix<S>| self.best.as_ref().is_none_or(|best| found.cost < best.cost);
        self.best = found.filter(is_better).or(self.best.take());
    }

    /// Searches the next subtree. From expansion `split_at` on, what is left of it becomes new subtrees.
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
        if let Some(observer) = observer.filter(|_| !self.is_settled(context)) {
            self.replay.back_up_to(0, observer);
        }
        Ok(())
    }

    fn share_out(&mut self, space: &S, heuristic: &H, context: &mut Context<S>) -> Step
    where
        S: InPlace<State: Sync, Move: Send> + Sync,
        CostOf<S>: Send + Sync,
        H: Sync,
    {
        let level = self.roots.len() + usize::from(self.current.is_some());
        if level < 256 * threads()
            || self.current.is_some()
            || context.meter.expanded < WORTH_SHARING
        {
            // Splitting a whole level at a time keeps the subtrees in depth-first order.
            for _ in 0..level {
                if !self.is_settled(context)
                    && (self.roots.len() <= AT_ONCE
                        || self.current.is_some()
                        || context.meter.expanded < WORTH_SHARING)
                {
                    self.descend(space, heuristic, context, WORTH_SHARING, None)?;
                }
            }
            return Ok(());
        }
        let (shared, memory) =
            (Arc::new(context.meter.share()), context.meter.headroom() / threads());
        let (starts, cutoffs, bound, floor) =
            (&context.starts, &context.cutoffs, &self.bound, context.lower_bound());
        let done = map_on_all_threads(self.roots.drain(..level.min(AT_ONCE)).collect(), &|root| {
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
        // A limit that was met after the answer was found does not matter.
        context
            .meter
            .absorb(&shared)
            .or_else(|halt| self.is_settled(context).then_some(()).ok_or(halt))
    }
}
