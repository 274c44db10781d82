//! The limits on paths. Every path that is dropped is recorded here, so `Unreachable` stays a proof.

use crate::cost::{Cost, least};
use crate::stop::StopReason;

#[derive(Clone)]
pub struct Cutoffs<C> {
    max_cost: Option<C>,
    pub(crate) max_depth: Option<u32>,
    /// Whether there is either limit.
    pub(crate) is_limited: bool,
    /// Why the first path to be cut off was.
    pub(crate) reason: Option<StopReason>,
    /// No solution through a path that was cut off costs less. `None` if all such are dearer than
    /// any path that the search could return.
    pub(crate) floor: Option<C>,
}

impl<C: Cost> Cutoffs<C> {
    pub(crate) fn new(max_cost: Option<C>, max_depth: Option<u32>) -> Self {
        let is_limited = max_cost.is_some() || max_depth.is_some();
        Self { max_cost, max_depth, is_limited, reason: None, floor: None }
    }

    /// Records that paths costing at least `floor` were left unexplored.
    #[cold]
    pub(crate) fn record(&mut self, reason: StopReason, floor: Option<C>) {
        // A cost limit hides nothing within it, so any other reason matters more.
        if matches!(self.reason, None | Some(StopReason::CostLimit)) {
            self.reason = Some(reason);
        }
        self.floor = self.floor.into_iter().chain(floor).reduce(least);
    }

    /// A bound on the solutions that were seen, lowered to hold for those that were cut off.
    pub(crate) fn capped(&self, bound: C) -> C {
        self.floor.map_or(bound, |floor| least(floor, bound))
    }

    /// `a + b`, or `None` if that overflows and the path is cut off.
    #[inline]
    pub(crate) fn add(&mut self, a: C, b: C) -> Option<C> {
        a.checked_add(b).or_else(|| {
            self.record_overflow(a.overflow_floor(b));
            None
        })
    }

    #[cold]
    fn record_overflow(&mut self, floor: Option<C>) {
        let is_past_limit = floor.is_none() && self.max_cost.is_some();
        self.record(
            if is_past_limit { StopReason::CostLimit } else { StopReason::Overflow },
            floor,
        );
    }

    /// Whether the limits allow a path of `depth` moves whose solutions cost at least `floor`.
    /// If not, it is cut off.
    #[inline]
    pub(crate) fn allows(&mut self, depth: u32, floor: C) -> bool {
        !self.is_limited || self.is_within_limits(depth, floor)
    }

    fn is_within_limits(&mut self, depth: u32, floor: C) -> bool {
        if self.max_cost.is_some_and(|limit| floor > limit) {
            self.record(StopReason::CostLimit, Some(floor));
        } else if self.max_depth.is_some_and(|limit| depth > limit) {
            self.record(StopReason::DepthLimit, Some(floor));
        } else {
            return true;
        }
        false
    }
}
