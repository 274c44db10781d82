//! Dijkstra's algorithm without a goal, as an iterator over states.

use std::iter::FusedIterator;
use std::ops::Deref;

use crate::debug::opaque_debug;
use crate::frontier::OpenList;
use crate::kernel::{Found, NodeOf};
use crate::observer::Observer;
use crate::report::Stats;
use crate::search::{Parts, Search};
use crate::space::{CostOf, StateSpace};
use crate::stop::StopReason;

impl<S: StateSpace, P: Deref<Target = S>, O: Observer<S>> Search<P, O> {
    /// Returns an iterator over the reachable states and their minimum costs, nearest first. Goals are ignored.
    ///
    /// A state is expanded only when the next item is requested, so the space may be infinite.
    ///
    /// ```
    /// # use search_core::prelude::*;
    /// let space = Space::weighted(|&n: &u32| [(n + 1, 2), (n + 10, 3)]);
    /// let nearest: Vec<_> = Search::new(&space, 0).reachable().take(4).collect::<Result<_, _>>()?;
    /// assert_eq!(nearest, [(0, 0), (1, 2), (10, 3), (2, 4)]);
    /// # Ok::<(), StopReason>(())
    /// ```
    pub fn reachable(self) -> Reachable<P, O> {
        Reachable { parts: self.into_parts(), open: OpenList::default(), last: None, ended: false }
    }
}

/// The iterator that [`Search::reachable`] returns. If the search stops early, the last item is an error with the
/// reason.
#[must_use = "iterators are lazy"]
pub struct Reachable<P: Deref<Target: StateSpace>, O = ()> {
    pub(super) parts: Parts<P, O>,
    open: OpenList<CostOf<P::Target>>,
    /// The most recently returned node. It has not been expanded yet.
    last: Option<NodeOf<P::Target>>,
    ended: bool,
}

impl<S: StateSpace, P: Deref<Target = S>, O: Observer<S>> Reachable<P, O> {
    /// Returns the statistics of the search so far.
    pub fn stats(&self) -> Stats {
        self.parts.context.meter.stats()
    }

    pub(super) fn advance(&mut self) -> Found<S> {
        let (open, search) = (&mut self.open, &mut self.parts.kernel());
        while self.last.is_none()
            && let Some(start) = search.next_start()?
        {
            search.relax(start)?.map_or(Ok(()), |node| open.push(search, node, node.cost))?;
        }
        for child in self.last.map(|node| search.expand(node)).transpose()?.into_iter().flatten() {
            search.relax(child)?.map_or(Ok(()), |node| open.push(search, node, node.cost))?;
        }
        self.last = open.pop(search);
        // If a limit cut off a cheaper path, this node's cost may not be the minimum, so the search must stop here.
        if self
            .last
            .is_none_or(|node| search.context.cutoffs.cap_lower_bound(node.cost) < node.cost)
        {
            search.context.confirm_uncut()?;
        }
        Ok(self.last)
    }
}

impl<S: StateSpace, P: Deref<Target = S>, O: Observer<S>> Iterator for Reachable<P, O> {
    type Item = Result<(S::State, CostOf<S>), StopReason>;

    fn next(&mut self) -> Option<Self::Item> {
        if self.ended {
            return None;
        }
        let next = self.advance().map_err(|halt| self.parts.context.meter.reason(halt)).transpose();
        self.ended = !matches!(next, Some(Ok(_)));
        Some(next?.map(|node| (self.parts.context.state(node), node.cost)))
    }
}

opaque_debug!(Reachable<P: Deref<Target: StateSpace>, O>);

impl<S: StateSpace, P: Deref<Target = S>, O: Observer<S>> FusedIterator for Reachable<P, O> {}
