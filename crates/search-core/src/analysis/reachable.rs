//! Dijkstra's algorithm with no goal, a state at a time.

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
    /// Each reachable state with the least cost of reaching it, nearest first. A state is expanded
    /// only when the next is asked for, so the space may be endless. Goals play no part.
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

/// The iterator from [`Search::reachable`]. If it does not see everything, its last item says why.
#[must_use = "iterators are lazy"]
pub struct Reachable<P: Deref<Target: StateSpace>, O = ()> {
    pub(super) parts: Parts<P, O>,
    open: OpenList<CostOf<P::Target>>,
    /// The node given last, which is not yet expanded.
    last: Option<NodeOf<P::Target>>,
    ended: bool,
}

impl<S: StateSpace, P: Deref<Target = S>, O: Observer<S>> Reachable<P, O> {
    /// The work done so far.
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
        // Past the floor of what was cut off, a cost may not be the least.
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
