//! What one search carries, whichever engine runs it.

use std::sync::Arc;

use super::Team;
use super::meter::{Meter, Step};
use crate::cost::{Cost, EdgeCost, least};
use crate::limits::Limits;
use crate::observer::{EventOf, Observer};
use crate::space::{CostOf, StateSpace};
use crate::stop::StopReason;

/// The meter, the observer, and the record of what the search has cut off.
///
/// Every engine drops paths through this type, which is how `Unreachable` stays a proof.
pub struct Context<S: StateSpace, O> {
    pub(crate) meter: Meter,
    pub(crate) observer: O,
    max_cost: Option<CostOf<S>>,
    /// Why the first path to be cut off was.
    pub(crate) cut: Option<StopReason>,
    /// No solution through a path that was cut off costs less. `None` if all such are dearer than
    /// any path that the search could return.
    pub(crate) cut_floor: Option<CostOf<S>>,
}

impl<S: StateSpace, O: Observer<S>> Context<S, O> {
    pub(crate) fn new(limits: Limits, max_cost: Option<CostOf<S>>, observer: O) -> Self {
        Self { meter: Meter::new(limits), observer, max_cost, cut: None, cut_floor: None }
    }

    #[inline(always)]
    pub(crate) fn emit<'a>(&mut self, event: impl FnOnce() -> EventOf<'a, S>)
    where
        S: StateSpace<State: 'a, Action: 'a>,
    {
        if O::ACTIVE {
            self.observer.observe(event());
        }
    }

    /// Records that paths costing at least `floor` were left unexplored.
    #[cold]
    pub(crate) fn cut_off(&mut self, reason: StopReason, floor: Option<CostOf<S>>) {
        // A cost limit hides nothing within it, so any other reason matters more.
        if matches!(self.cut, None | Some(StopReason::CostLimit)) {
            self.cut = Some(reason);
        }
        if let Some(floor) = floor {
            self.cut_floor = Some(self.cut_floor.map_or(floor, |known| least(known, floor)));
        }
    }

    /// Whether there is a limit for [`allows`](Self::allows) to apply.
    pub(crate) fn limits_paths(&self) -> bool {
        self.max_cost.is_some() || self.meter.limits().depth.is_some()
    }

    /// Runs `work` on this context without its observer.
    pub(crate) fn unobserved<T>(&mut self, work: impl FnOnce(&mut Context<S, ()>) -> T) -> T {
        let mut bare = Context::new(Limits::default(), self.max_cost, ());
        std::mem::swap(&mut self.meter, &mut bare.meter);
        (bare.cut, bare.cut_floor) = (self.cut.take(), self.cut_floor);
        let result = work(&mut bare);
        (self.meter, self.cut, self.cut_floor) = (bare.meter, bare.cut, bare.cut_floor);
        result
    }

    /// A team under what is left of the limits, and a way to make a context for each of its tasks,
    /// of which `at_once` run at a time.
    pub(crate) fn hire(
        &self,
        at_once: usize,
    ) -> (Arc<Team>, impl Fn() -> Context<S, ()> + use<S, O>) {
        let (team, max_cost) = (Arc::new(self.meter.team()), self.max_cost);
        let limits = Limits {
            memory: Some(self.meter.headroom() / at_once),
            depth: self.meter.limits().depth,
            ..Limits::default()
        };
        (team.clone(), move || {
            let mut worker = Context::new(limits.clone(), max_cost, ());
            worker.meter.join(team.clone());
            worker
        })
    }

    /// Takes over what a worker did and cut off.
    pub(crate) fn absorb(&mut self, worker: Context<S, ()>) {
        self.meter.add_work(worker.meter.expanded, worker.meter.generated);
        if let Some(reason) = worker.cut {
            self.cut_off(reason, worker.cut_floor);
        }
    }

    /// Stops the search if anything was cut off.
    pub(crate) fn confirm_uncut(&mut self) -> Step {
        self.cut.clone().map_or(Ok(()), |reason| Err(self.meter.stop(reason)))
    }

    /// `a + b`, or `None` if that overflows and the path is cut off.
    #[inline]
    pub(crate) fn add(&mut self, a: CostOf<S>, b: CostOf<S>) -> Option<CostOf<S>> {
        let sum = a.checked_add(b);
        if sum.is_none() {
            let floor = a.overflow_floor(b);
            let is_past_limit = floor.is_none() && self.max_cost.is_some();
            self.cut_off(
                if is_past_limit { StopReason::CostLimit } else { StopReason::Overflow },
                floor,
            );
        }
        sum
    }

    /// The cost of a path of `cost` followed by a move, or `None` if it is cut off.
    #[inline]
    pub(crate) fn extend(&mut self, cost: CostOf<S>, step: S::Cost) -> Step<Option<CostOf<S>>> {
        if !step.total().is_valid() {
            return Err(self.meter.stop(StopReason::InvalidCost));
        }
        Ok(self.add(cost, step.total()))
    }

    /// A heuristic's estimate, once it is known to be valid.
    #[inline]
    pub(crate) fn checked(&mut self, estimate: CostOf<S>) -> Step<CostOf<S>> {
        if estimate.is_valid() {
            Ok(estimate)
        } else {
            Err(self.meter.stop(StopReason::InvalidEstimate))
        }
    }

    /// Whether the limits allow a path of `depth` moves whose solutions cost at least `floor`.
    /// If not, it is cut off.
    #[inline]
    pub(crate) fn allows(&mut self, depth: u32, floor: CostOf<S>) -> bool {
        let reason = if self.max_cost.is_some_and(|limit| floor > limit) {
            StopReason::CostLimit
        } else if self.meter.limits().depth.is_some_and(|limit| depth > limit) {
            StopReason::DepthLimit
        } else {
            return true;
        };
        self.cut_off(reason, Some(floor));
        false
    }
}
