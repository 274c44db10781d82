//! The table of a [`Blur`]: each blurred state's cost, under its hash.
//!
//! States that share a hash share an entry, which holds their least cost, so the table stays admissible.

use std::sync::Arc;

use super::blur::image;
use super::builder::Recipe;
use super::graph::{self, FARTHEST};
use super::stable_hash::hash;
use super::{Blur, Builder, file};
use crate::debug::opaque_debug;
use crate::heuristic::Heuristic;
use crate::path::canonical;
use crate::runtime::{Meter, Step};
use crate::space::{CostOf, Problem, StateSpace, Successors};
use crate::stop::StopReason;

impl Builder {
    /// Builds the table of `blur`. It covers every state that can be reached from `starts`, and estimates 0 for all
    /// others. A cache keeps one table for each `name`.
    ///
    /// ```
    /// # use search_core::prelude::*;
    /// use search_core::pattern::{Blur, Builder};
    ///
    /// // Sort six cards by swapping neighbours. The table sees the last three as alike.
    /// let swaps = |&cards: &[u8; 6]| (0..5).map(move |at| { let mut next = cards; next.swap(at, at + 1); next });
    /// let (sorting, start) = (Space::new(swaps).goal([0, 1, 2, 3, 4, 5]), [5, 4, 3, 2, 1, 0]);
    /// let blur = Blur::new(&sorting, |cards| cards.map(|card| card.min(3)));
    /// let table = Builder::new().build_blurred("three of six cards", blur, [start])?;
    /// assert_eq!(Search::new(&sorting, start).run(AStar::new().heuristic(table)).cost(), Some(15));
    /// # Ok::<(), StopReason>(())
    /// ```
    ///
    /// # Errors
    /// A limit was reached, the problem failed, or a sample of its moves showed that the blur is unsound.
    pub fn build_blurred<S: Problem, F: Fn(&S::State) -> S::State>(
        &self,
        name: &str,
        blur: Blur<'_, S, F>,
        starts: impl IntoIterator<Item = S::State>,
    ) -> Result<BlurredTable<F>, StopReason>
    where
        S::State: std::fmt::Debug,
        CostOf<S>: TryInto<u64>,
    {
        let mut starts = Vec::from_iter(starts);
        blur.try_out(&starts)?;
        starts.iter_mut().for_each(|start| {
            *start = image(blur.space, &blur.blur, &canonical(blur.space, start))
        });
        let goals = blur.goals.iter().fold(0, |sum: u64, goal| sum.wrapping_add(hash(goal)));
        let header = file::header([name, &self.version_stamp()], 0, 0, (goals >> 32) as u32);
        let table = self.get(Recipe {
            name,
            entries: None,
            header: &|_| Ok(header.clone()),
            verify: &|table, meter| verify(table, &blur, &starts, meter),
            build: &|meter| {
                let (states, costs) = graph::costs(&blur, &starts, meter)?;
                tabulate(&mut states.iter().map(hash).zip(costs), meter)
            },
        })?;
        Ok(BlurredTable { table: table.into(), blur: blur.blur })
    }
}

/// The heuristic that [`Builder::build_blurred`] returns. Clones share the table.
#[derive(Clone)]
pub struct BlurredTable<F> {
    table: Arc<Vec<u8>>,
    blur: F,
}

opaque_debug!(BlurredTable<F>);

impl<S: StateSpace, F: Fn(&S::State) -> S::State> Heuristic<S> for BlurredTable<F>
where
    CostOf<S>: From<u16>,
{
    #[inline]
    fn estimate(&self, space: &S, state: &S::State) -> CostOf<S> {
        find(&self.table, hash(&image(space, &self.blur, state))).1.unwrap_or(0).into()
    }

    fn is_consistent(&self, _: &S) -> bool {
        self.table.last() == Some(&0)
    }
}

/// Returns the slot for `hash`, and its cost if it is filled.
///
/// A table is an array of eight-byte slots with linear probing, followed by one byte that says whether any two states
/// share a slot. A slot has the cost in its low 16 bits, and the low bits of the hash above them.
#[inline]
fn find(table: &[u8], hash: u64) -> (usize, Option<u16>) {
    let slots = table.as_chunks::<8>().0;
    let home = ((u128::from(hash) * slots.len() as u128) >> 64) as usize;
    for slot in (home..slots.len()).chain(0..home) {
        match u64::from_le_bytes(slots[slot]) {
            0 => return (slot, None),
            entry if entry >> 16 == tag(hash) >> 16 => return (slot, Some(entry as u16)),
            _ => {}
        }
    }
    (0, None)
}

#[inline]
fn tag(hash: u64) -> u64 {
    (hash | 1) << 16
}

fn tabulate(
    entries: &mut dyn ExactSizeIterator<Item = (u64, u16)>,
    meter: &mut Meter,
) -> Step<Vec<u8>> {
    let (mut table, slots) = (Vec::new(), entries.len() * 3 / 2 + 1);
    meter.refill(&mut table, 8 * slots + 1, || 0)?;
    for (hash, cost) in entries {
        let (slot, known) = find(&table, hash);
        table[8 * slots] |= u8::from(known.is_some());
        table.as_chunks_mut().0[slot] =
            (tag(hash) | u64::from(cost.min(known.unwrap_or(cost)))).to_le_bytes();
    }
    Ok(table)
}

/// Returns whether a saved table has every state that `starts` lead to, at the cost that the current moves give it.
///
/// If each entry is the least of its successors' entries plus their moves' costs, and is 0 at goals, then the table is
/// consistent, whichever rules it was built from.
fn verify<A: Problem>(table: &[u8], space: &A, starts: &[A::State], meter: &mut Meter) -> Step<bool>
where
    CostOf<A>: TryInto<u64>,
{
    // States that share a slot cannot be told apart here.
    if table.last() != Some(&0) {
        return Ok(false);
    }
    let (mut is_seen, mut stack) = (Vec::new(), Vec::new());
    meter.charge(table.len())?;
    meter.refill(&mut is_seen, table.len() / 8, || false)?;
    let mut visit = |state: A::State, stack: &mut Vec<_>, meter: &mut Meter| {
        let (slot, Some(cost)) = find(table, hash(&state)) else { return Ok(None) };
        if !std::mem::replace(&mut is_seen[slot], true) {
            meter.push(stack, (state, cost))?;
        }
        Ok(Some(cost))
    };
    for start in starts {
        if visit(start.clone(), &mut stack, meter)?.is_none() {
            return Ok(false);
        }
    }
    let mut moves = Successors::new();
    while let Some((state, cost)) = stack.pop() {
        meter.expand()?;
        let mut least = if space.is_goal(&state) { 0 } else { FARTHEST };
        let Ok(successors) = moves.of(space, &state) else { return Ok(false) };
        for (_, next, step) in successors {
            let (Some(rest), Ok(step)) = (visit(next, &mut stack, meter)?, graph::shortened(step))
            else {
                return Ok(false);
            };
            least = least.min(rest.saturating_add(step));
        }
        if cost != least {
            return Ok(false);
        }
    }
    Ok(true)
}
