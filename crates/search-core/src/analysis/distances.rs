//! The cost of reaching every state.

use std::ops::Deref;

use crate::cost::{Cost, greatest};
use crate::observer::Observer;
use crate::path::{PathOf, canonical, replay_from};
use crate::report::Stats;
use crate::search::{Search, StateIn};
use crate::space::{CostOf, StateSpace};
use crate::stop::StopReason;
use crate::store::{Hashed, Id, Registry};

impl<S: StateSpace, P: Deref<Target = S>, O: Observer<S>> Search<P, O> {
    /// The least cost from any start to every reachable state, or to every one within
    /// [`max_cost`](Self::max_cost). Goals play no part.
    ///
    /// ```
    /// # use search_core::prelude::*;
    /// let clock = Space::new(|&hour: &u8| [(hour + 1) % 12, (hour + 11) % 12]);
    /// let distances = Search::from_starts(&clock, [0, 4]).distances()?;
    /// assert_eq!(distances.cost_to(&6), Some(2));
    /// assert_eq!(distances.path_to(&6)?.unwrap().states(), [4, 5, 6]);
    /// assert_eq!(distances.farthest(), Some((vec![&8], 4)));
    /// # Ok::<(), StopReason>(())
    /// ```
    ///
    /// # Errors
    /// Anything else that kept it from seeing every state.
    pub fn distances(self) -> Result<Distances<P>, StopReason> {
        let mut sweep = self.reachable();
        let stopped = std::iter::from_fn(|| sweep.advance().transpose()).find_map(Result::err);
        match stopped.map(|halt| sweep.context.meter.reason(halt)) {
            None | Some(StopReason::CostLimit) => {}
            Some(reason) => return Err(reason),
        }
        Ok(Distances {
            stats: sweep.stats(),
            space: sweep.space,
            starts: sweep.starts,
            seen: sweep.wave.seen,
        })
    }
}

type Farthest<'a, S> = (Vec<&'a <S as StateSpace>::State>, CostOf<S>);

/// The map from [`Search::distances`].
pub struct Distances<P: Deref<Target: StateSpace>> {
    pub(crate) space: P,
    starts: Vec<StateIn<P>>,
    seen: Registry<P::Target, CostOf<P::Target>, Hashed>,
    stats: Stats,
}

impl<P: Deref<Target: StateSpace>> Distances<P> {
    /// The state's position in [`iter`](Self::iter).
    pub(crate) fn id_of(&self, state: &StateIn<P>) -> Option<Id> {
        self.seen.id_of(&self.space, &canonical(&*self.space, state))
    }

    /// The least cost of reaching `state`, if it was reached.
    pub fn cost_to(&self, state: &StateIn<P>) -> Option<CostOf<P::Target>> {
        self.id_of(state).map(|id| self.seen[id].data)
    }

    /// A cheapest path from a start to `state`, if it was reached.
    ///
    /// # Errors
    /// The space failed, or changed its moves, when the path was played.
    pub fn path_to(&self, state: &StateIn<P>) -> Result<Option<PathOf<P::Target>>, StopReason> {
        self.id_of(state)
            .map(|id| replay_from(&*self.space, &self.starts, self.seen.trail(id), &[]))
            .transpose()
    }

    /// Every state with its cost, in the order in which they were first reached.
    pub fn iter(&self) -> impl ExactSizeIterator<Item = (&StateIn<P>, CostOf<P::Target>)> {
        self.seen.nodes().iter().map(|node| (&node.state, node.data))
    }

    /// The states that cost the most to reach, and that cost. `None` if there were no starts.
    pub fn farthest(&self) -> Option<Farthest<'_, P::Target>> {
        let most = self.iter().map(|(_, cost)| cost).reduce(greatest)?;
        Some((
            self.iter().filter(|(_, cost)| cost.is_close(most)).map(|(state, _)| state).collect(),
            most,
        ))
    }

    /// The work that it took.
    pub fn stats(&self) -> Stats {
        self.stats
    }
}

impl<P: Deref<Target: StateSpace>> std::fmt::Debug for Distances<P> {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_struct("Distances").field("stats", &self.stats).finish_non_exhaustive()
    }
}
