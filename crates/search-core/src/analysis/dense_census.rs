//! Breadth-first enumeration of a ranked space, on arrays of bits.

use std::ops::Deref;

use super::Census;
use crate::cost::UnitCost;
use crate::search::{Parts, Search};
use crate::space::{Ranked, StateSpace, Successors};
use crate::stop::StopReason;
use crate::sweep::Sweep;

impl<S: StateSpace, P: Deref<Target = S>> Search<P> {
    /// [`census`](Self::census) at 2 bits for every rank, on all threads with the `rayon` feature.
    /// If that is past the memory limit, it stops at once.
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

/// A state's rank, or the bound that keeps a packed state from having one.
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
