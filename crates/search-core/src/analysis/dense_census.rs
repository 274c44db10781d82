//! Counts the states of a ranked space by a breadth-first search on bit arrays.

use std::ops::Deref;

use super::Census;
use crate::cost::UnitCost;
use crate::search::{Parts, Search};
use crate::space::{Ranked, StateSpace, Successors};
use crate::stop::StopReason;
use crate::sweep::Sweep;

impl<S: StateSpace, P: Deref<Target = S>> Search<P> {
    /// Runs a [`census`](Self::census) that uses 2 bits of memory for each rank.
    ///
    /// With the `rayon` feature, it uses all threads. If the table of bits would exceed the memory limit, the census
    /// stops immediately.
    ///
    /// ```
    /// # use search_core::{prelude::*, doctest::Reach};
    /// assert_eq!(Search::new(&Reach(8), 1).dense_census().layers, [1, 1, 2, 3, 1]);
    /// ```
    pub fn dense_census(self) -> Census
    where
        S: Ranked<Cost: UnitCost> + Sync,
    {
        Census::take(self, |Parts { space, context, .. }, layers| {
            let (space, mut sweep) =
                (&**space, Sweep::new(space.rank_count(), &mut context.meter)?);
            let starts = context.starts_from(space, 0).map(|start| checked_rank(space, &start.1));
            let marked = starts
                .collect::<Result<Vec<_>, _>>()
                .and_then(|mut starts| sweep.mark(&mut starts));
            marked.map_err(|reason| context.meter.stop(reason))?;
            while let size @ 1.. = sweep.advance() {
                context.meter.push(layers, size)?;
                if !context.cutoffs.allows(layers.len() as u32, layers.len() as u32) {
                    break;
                }
                sweep.expand(&mut context.meter, &|ranks, reached| {
                    let mut moves = Successors::new();
                    for &rank in ranks {
                        if space.successor_ranks(rank, |next| reached.next_layer(next)) {
                            continue;
                        }
                        for (_, mut state, _) in moves.of(space, &space.unrank(rank))? {
                            space.canonicalize(&mut state);
                            reached.next_layer(checked_rank(space, &state)?);
                        }
                    }
                    Ok(())
                })?;
            }
            Ok(())
        })
    }
}

/// Returns the rank of a state. If a packed state has no rank because a field is out of bounds, returns an error that
/// names the field.
#[inline(always)]
fn checked_rank<S: Ranked>(space: &S, state: &S::State) -> Result<u64, StopReason> {
    let rank = space.rank(state);
    if let Some(packing) = S::PACKING
        && rank == u64::MAX
    {
        std::hint::cold_path();
        packing.check(state)?;
    }
    Ok(rank)
}
