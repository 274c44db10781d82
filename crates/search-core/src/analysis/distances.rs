//! Computes the minimum cost of reaching every state.

use std::ops::Deref;

use crate::cost::{Cost, greatest};
use crate::observer::Observer;
use crate::path::{PathOf, canonical, replay_from};
use crate::report::Stats;
use crate::search::{Parts, Search, StateIn};
use crate::space::{CostOf, StateSpace};
use crate::stop::StopReason;
use crate::store::{Hashed, Id, Registry};

impl<S: StateSpace, P: Deref<Target = S>, O: Observer<S>> Search<P, O> {
    /// Computes the minimum cost from any start to every reachable state. Goals are ignored.
    ///
    /// If [`max_cost`](Self::max_cost) is set, the result has only the states within that cost.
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
    /// Returns the reason if the search stopped early for any cause other than `max_cost`.
    pub fn distances(self) -> Result<Distances<P>, StopReason> {
        let mut search = self.reachable();
        let stopped = std::iter::from_fn(|| search.advance().transpose()).find_map(Result::err);
        match stopped.map(|halt| search.parts.context.meter.reason(halt)) {
            None | Some(StopReason::CostLimit) => Distances::of(search.parts),
            Some(reason) => Err(reason),
        }
    }
}

type Farthest<'a, S> = (Vec<&'a <S as StateSpace>::State>, CostOf<S>);

/// The minimum cost of each reachable state. [`Search::distances`] returns this type.
pub struct Distances<P: Deref<Target: StateSpace>> {
    pub(crate) space: P,
    starts: Vec<StateIn<P>>,
    pub(super) seen: Registry<StateIn<P>, CostOf<P::Target>>,
    stats: Stats,
}

impl<P: Deref<Target: StateSpace>> Distances<P> {
    pub(super) fn of<O>(Parts { space, mut context, .. }: Parts<P, O>) -> Result<Self, StopReason> {
        let [mut seen, _] = context.tables.registries.0;
        seen.unpack(&*space, &mut context.meter).map_err(|halt| context.meter.reason(halt))?;
        Ok(Self { space, starts: context.starts, seen, stats: context.meter.stats() })
    }

    /// Builds a path by replaying these stored states from the matching start. `choices` selects among parallel moves.
    pub(super) fn play(
        &self,
        states: Vec<StateIn<P>>,
        choices: &[usize],
    ) -> Result<PathOf<P::Target>, StopReason> {
        replay_from(&*self.space, &self.starts, states, choices)
    }

    /// Returns the position of the state in [`iter`](Self::iter).
    pub(crate) fn id_of(&self, state: &StateIn<P>) -> Option<Id> {
        self.seen.id_of(&*self.space, &Hashed::new(), &canonical(&*self.space, state))
    }

    /// Returns the minimum cost of reaching `state`, or `None` if the search did not reach it.
    pub fn cost_to(&self, state: &StateIn<P>) -> Option<CostOf<P::Target>> {
        self.id_of(state).map(|id| self.seen.nodes.costs[id as usize])
    }

    /// Returns a cheapest path from a start to `state`, or `None` if the search did not reach it.
    ///
    /// # Errors
    /// The path is rebuilt by replaying its moves. Returns an error if the space fails during the replay, or lists
    /// different moves than it did during the search.
    pub fn path_to(&self, state: &StateIn<P>) -> Result<Option<PathOf<P::Target>>, StopReason> {
        self.id_of(state).map(|id| self.play(self.seen.path_to::<P::Target>(id), &[])).transpose()
    }

    /// Returns every state with its cost, in the order in which the search first reached the states.
    pub fn iter(&self) -> impl ExactSizeIterator<Item = (&StateIn<P>, CostOf<P::Target>)> {
        self.seen.states.iter().zip(self.seen.nodes.costs.iter().copied())
    }

    /// Returns the states with the highest cost, and that cost. Returns `None` if the search had no starts.
    pub fn farthest(&self) -> Option<Farthest<'_, P::Target>> {
        let most = self.iter().map(|(_, cost)| cost).reduce(greatest)?;
        Some((
            self.iter().filter(|(_, cost)| cost.is_close(most)).map(|(state, _)| state).collect(),
            most,
        ))
    }

    /// Returns the statistics of the search.
    pub fn stats(&self) -> Stats {
        self.stats
    }
}

impl<P: Deref<Target: StateSpace>> std::fmt::Debug for Distances<P> {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_struct("Distances").field("stats", &self.stats).finish_non_exhaustive()
    }
}
