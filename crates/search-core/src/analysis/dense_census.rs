//! Breadth-first enumeration of a ranked space, on arrays of bits.

use std::ops::Deref;

use super::Census;
use crate::cost::UnitCost;
use crate::frontier::BitLayers;
use crate::path::canonical;
use crate::runtime::{Team, map_on_all_threads};
use crate::search::Search;
use crate::space::{Ranked, Successors};

impl<S: Ranked<Cost: UnitCost> + Sync, P: Deref<Target = S>> Search<P> {
    /// [`census`](Self::census) at 3 bits for every rank, on all threads with the `rayon` feature.
    /// If that is past the memory limit, it stops at once.
    ///
    /// ```
    /// # use search_core::{prelude::*, doctest::Reach};
    /// assert_eq!(Search::new(&Reach(8), 1).dense_census().layers, [1, 1, 2, 3, 1]);
    /// ```
    pub fn dense_census(self) -> Census {
        let (space, starts, context) = self.into_parts();
        let space = &*space;
        Census::take(context, |context, layers| {
            let mut bits = BitLayers::new(space.rank_count(), &mut context.meter)?;
            let ranks: Vec<u64> =
                starts.iter().map(|start| space.rank(&canonical(space, start))).collect();
            bits.mark(&ranks).map_err(|reason| context.meter.stop(reason))?;
            loop {
                let (size, blocks) = bits.advance();
                if size == 0 {
                    return Ok(());
                }
                context.meter.push(layers, size)?;
                if !context.allows(layers.len() as u32, layers.len() as u32) {
                    return context.confirm_uncut();
                }
                let team = context.meter.team();
                let work = map_on_all_threads(BitLayers::tasks(&blocks), |blocks| {
                    expand(&bits, space, blocks, &team)
                });
                work.into_iter()
                    .for_each(|(expanded, generated)| context.meter.add_work(expanded, generated));
                team.reason().map_or(Ok(()), |reason| Err(context.meter.stop(reason)))?;
            }
        })
    }
}

/// Marks the successors of the current layer's states in these blocks, and returns how many
/// states and successors there were.
fn expand<S: Ranked>(bits: &BitLayers, space: &S, blocks: &[usize], team: &Team) -> (u64, u64) {
    let (mut parents, mut ranks, mut successors) = (Vec::new(), Vec::new(), Successors::new());
    let (mut expanded, mut generated) = (0, 0);
    for &block in blocks {
        parents.clear();
        bits.list(block, &mut parents);
        let granted = team.grant(parents.len() as u64);
        // The successors' words are fetched as they are found, and marked a batch later.
        for batch in parents[..granted as usize].chunks(128) {
            ranks.clear();
            for &parent in batch {
                let mut visit = |rank: u64| {
                    bits.prefetch(rank);
                    ranks.push(rank);
                };
                if !space.successor_ranks(parent, &mut visit) {
                    match successors.of(space, &space.unrank(parent)) {
                        Ok(moves) => moves.for_each(|(_, mut state, _)| {
                            space.canonicalize(&mut state);
                            visit(space.rank(&state));
                        }),
                        Err(error) => team.end(Some(error.into())),
                    }
                }
            }
            bits.mark(&ranks).unwrap_or_else(|reason| team.end(Some(reason)));
            generated += ranks.len() as u64;
        }
        expanded += granted;
    }
    (expanded, generated)
}
