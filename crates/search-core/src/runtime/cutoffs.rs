//! Enforces the limits on the depth and the cost of paths.
//!
//! Every path that is dropped is recorded here, so a search reports `Unreachable` only if it
//! dropped none.

use crate::cost::{Cost, least};
use crate::stop::StopReason;

#[derive(Clone)]
pub struct Cutoffs<C> {
    max_cost: Option<C>,
    pub(crate) max_depth: Option<u32>,
    /// Whether there is a limit on cost or on depth.
    pub(crate) is_limited: bool,
    /// The reason why a path was first cut off. Any other reason replaces `CostLimit`.
    pub(crate) reason: Option<StopReason>,
    /// A lower bound on the cost of any solution through a path that was cut off. It is `None` if
    /// all such solutions cost more than any path that the search could return.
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
        // A cost limit hides no solution within that limit, so any other reason is more important
        // to report.
        if matches!(self.reason, None | Some(StopReason::CostLimit)) {
            self.reason = Some(reason);
        }
        self.floor = self.floor.into_iter().chain(floor).reduce(least);
    }

    /// Lowers `bound`, which holds for the explored paths, so that it also holds for the paths that
    /// were cut off.
    pub(crate) fn cap_lower_bound(&self, bound: C) -> C {
        self.floor.map_or(bound, |floor| least(floor, bound))
    }

    /// Returns `a + b`. If the sum overflows, records the path as cut off and returns `None`.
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

    /// Returns whether the limits allow a path of `depth` moves whose solutions cost at least
    /// `floor`. If they do not, records the path as cut off.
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
