//! What a registry can do quickly where a key names one state, so that no two are compared.

use std::ops::Range;

use super::{Id, Node, Registry};
use crate::runtime::{Meter, Step};
use crate::space::StateSpace;
use crate::store::{Claim, Store};

impl<S: StateSpace, Data, K: Store<S>> Registry<S, Data, K> {
    /// Drops each move to a known state that `is_gain` rejects, given what is kept for that state.
    /// Where a key names one state this takes no branch, so the look-ups overlap and none is
    /// mispredicted. Elsewhere it drops nothing.
    #[inline]
    pub(crate) fn sieve(
        &self,
        space: &S,
        edges: &mut Vec<(S::State, S::Cost)>,
        is_gain: impl Fn(&Data, S::Cost) -> bool,
    ) {
        let (nodes, Some(last)) = (&self.nodes[..], self.nodes.len().checked_sub(1)) else {
            return;
        };
        if !K::IS_DIRECT || edges.len() > 64 || !self.is_indexed(space) {
            return;
        }
        let mut wanted = 0_u64;
        for (state, step) in edges.iter().rev() {
            let id = K::id(&self.slots, self.store.key(space, state)) as usize;
            wanted =
                wanted << 1 | u64::from((id > last) | is_gain(&nodes[id.min(last)].data, *step));
        }
        let mut kept = 0;
        while wanted != 0 {
            // Field by field: a wider load would have to wait for the stores that made the edge.
            let (state, step) = &edges[wanted.trailing_zeros() as usize];
            edges[kept] = (state.clone(), *step);
            (kept, wanted) = (kept + 1, wanted & (wanted - 1));
        }
        edges.truncate(kept);
    }

    /// Adds the new successors of `parents` straight from their ranks, up to the first that
    /// `is_wanted`. Returns how many parents and successors that took, and the id of that one.
    /// `None` if the store or the space has no such ranks.
    #[inline]
    pub(crate) fn add_by_rank(
        &mut self,
        space: &S,
        parents: Range<Id>,
        claims: &mut Vec<Claim>,
        meter: &mut Meter,
        is_wanted: impl Fn(&S::State) -> bool,
    ) -> Step<Option<(u32, u64, Option<Id>)>>
    where
        Data: Default,
    {
        if !self.is_indexed(space) {
            return Ok(None);
        }
        claims.clear();
        let states = self.nodes[parents.start as usize..parents.end as usize].iter();
        let (states, first) = (states.map(|node| &node.state), self.len());
        let (expanded, successors) =
            K::claim_successors(space, &mut self.slots, states, first, claims, meter)?;
        self.reserve(space, claims.len(), meter)?;
        for (index, claim) in claims.iter().enumerate() {
            let Some(state) = K::state(space, claim.key) else { break };
            meter.charge_state(space.heap_bytes(&state))?;
            let is_found = is_wanted(&state);
            self.nodes.push(Node::new(state, parents.start + claim.parent, Data::default()));
            if is_found {
                claims[index + 1..].iter().for_each(|late| K::vacate(&mut self.slots, late.key, 0));
                return Ok(Some((claim.parent + 1, claim.position.into(), Some(self.len() - 1))));
            }
        }
        Ok((expanded > 0).then_some((expanded, successors, None)))
    }
}
