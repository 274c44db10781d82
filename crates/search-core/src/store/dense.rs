//! The store for ranked spaces: an array with a slot for every rank.
//!
//! A slot holds `base + id + 1`. Raising `base` past every value in use empties the array without
//! touching it, so a workspace never wipes it.

use super::sealed::{Index, Slots};
use super::{Id, Lookup, NO_PARENT, Store};
use crate::runtime::{Meter, Step};
use crate::space::Ranked;
use crate::stop::{Contract, StopReason};

/// The store for a [`Ranked`] space: no hashing and no probing, at 4 bytes for every rank, whether
/// its state is reached or not.
///
/// ```
/// # use search_core::{Dense, prelude::*, doctest::Reach};
/// assert_eq!(Search::new(&Reach(100), 1).run(Bfs::new().store(Dense)).cost(), Some(8));
/// ```
#[derive(Clone, Copy, Debug, Default)]
pub struct Dense;

impl<S: Ranked> Store<S> for Dense {}

/// A new successor that has a slot, and no place in the arena yet.
#[derive(Clone, Copy)]
pub struct Claim {
    pub(crate) key: u64,
    /// Its parent's position among the parents, and its own among all their successors, from 1.
    pub(crate) parent: u32,
    pub(crate) position: u32,
}

#[inline]
fn slot(key: u64) -> usize {
    usize::try_from(key).unwrap_or(usize::MAX)
}

impl<S: Ranked> Index<S> for Dense {
    const IS_DIRECT: bool = true;

    #[inline]
    fn key(&self, space: &S, state: &S::State) -> u64 {
        space.rank(state)
    }

    #[inline]
    fn home(_: &Slots, key: u64) -> usize {
        slot(key)
    }

    #[inline]
    fn table(slots: &Slots) -> &[u32] {
        &slots.by_rank
    }

    #[inline]
    fn find(slots: &Slots, key: u64, _: impl Fn(Id) -> bool) -> Lookup {
        match slots.by_rank.get(slot(key)) {
            Some(&word) if word > slots.base => Lookup::Known(word - slots.base - 1),
            _ => Lookup::Vacant(slot(key)),
        }
    }

    #[inline]
    fn occupy(slots: &mut Slots, slot: usize, _: u64, id: Id) -> bool {
        let value = slots.base + id + 1;
        slots.top = slots.top.max(value);
        slots.by_rank.get_mut(slot).map(|word| *word = value).is_some()
    }

    #[inline(never)]
    fn claim_successors<'a>(
        space: &S,
        slots: &mut Slots,
        parents: impl Iterator<Item = &'a S::State>,
        first: Id,
        claims: &mut Vec<Claim>,
        meter: &mut Meter,
    ) -> Step<(u32, u64)>
    where
        S::State: 'a,
    {
        let (table, base) = (&mut slots.by_rank[..], slots.base);
        let (mut parent, mut position, mut outcome) = (0, 0_u32, Ok(()));
        for state in parents {
            let is_listed = space.successor_ranks(space.rank(state), |key| {
                position = position.wrapping_add(1);
                match table.get_mut(slot(key)) {
                    Some(word) if *word > base => {}
                    Some(word) => {
                        *word = (base + first).wrapping_add(claims.len() as u32 + 1);
                        if let Err(halt) = meter.push(claims, Claim { key, parent, position }) {
                            (*word, outcome) = (0, Err(halt));
                        }
                    }
                    None => {
                        let broken = StopReason::BrokenContract(Contract::RankOutOfRange);
                        outcome = Err(meter.stop(broken));
                    }
                }
            });
            if !is_listed {
                break;
            }
            parent += 1;
        }
        slots.top = slots.top.max((base + first).saturating_add(claims.len() as u32));
        outcome.map(|()| (parent, position.into()))
    }

    #[inline]
    fn id(slots: &Slots, key: u64) -> Id {
        slots.by_rank.get(slot(key)).map_or(Id::MAX, |word| word.wrapping_sub(slots.base + 1))
    }

    #[inline]
    fn state(space: &S, key: u64) -> Option<S::State> {
        Some(space.unrank(key))
    }

    #[inline]
    fn vacate(slots: &mut Slots, key: u64, _: Id) {
        if let Some(word) = slots.by_rank.get_mut(slot(key)) {
            *word = 0;
        }
    }

    fn make_room(
        space: &S,
        slots: &mut Slots,
        _: usize,
        _: impl Iterator<Item = u64>,
        meter: &mut Meter,
    ) -> Step {
        let ranks = slot(space.rank_count());
        if slots.by_rank.len() != ranks || slots.base > NO_PARENT {
            meter.refill(&mut slots.by_rank, ranks, 0)?;
            (slots.base, slots.top) = (0, 0);
        }
        slots.room = usize::MAX;
        Ok(())
    }
}
