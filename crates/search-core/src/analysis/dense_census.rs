//! Breadth-first enumeration of a ranked space, on arrays of bits.

use std::ops::Deref;

use super::Census;
use crate::cost::UnitCost;
use crate::search::{Parts, Search};
use crate::space::Ranked;
use crate::sweep::Sweep;

impl<S: Ranked<Cost: UnitCost> + Sync, P: Deref<Target = S>> Search<P> {
    /// [`census`](Self::census) at 3 bits for every rank, on all threads with the `rayon` feature.
    /// If that is past the memory limit, it stops at once.
    ///
    /// ```
    /// # use search_core::{prelude::*, doctest::Reach};
    /// assert_eq!(Search::new(&Reach(8), 1).dense_census().layers, [1, 1, 2, 3, 1]);
    /// ```
    pub fn dense_census(self) -> Census {
        Census::take(self, |Parts { space, context, .. }, layers| {
            let (space, mut sweep) =
                (&**space, Sweep::new(space.rank_count(), &mut context.meter)?);
            let starts =
                Vec::from_iter(context.starts_from(space, 0).map(|start| space.rank(&start.1)));
            sweep.mark(&starts).map_err(|reason| context.meter.stop(reason))?;
            while let size @ 1.. = sweep.advance() {
                context.meter.push(layers, size)?;
                if !context.cutoffs.allows(layers.len() as u32, layers.len() as u32) {
                    break;
                }
                sweep.expand(&mut context.meter, |rank, moves, reached| {
                    if !space.successor_ranks(rank, |next| reached.next_layer(next)) {
                        for (_, mut state, _) in moves.of(space, &space.unrank(rank))? {
                            space.canonicalize(&mut state);
                            reached.next_layer(space.rank(&state));
                        }
                    }
                    Ok(())
                })?;
            }
            Ok(())
        })
    }
}
