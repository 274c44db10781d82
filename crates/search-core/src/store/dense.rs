//! The store for ranked spaces: an array with a slot for every rank.
//!
//! A slot holds `base + id + 1`. Raising `base` past every value in use empties the array without
//! touching it, so a workspace never wipes it.

use super::sealed::{Index, Slots};
use super::{Id, Lookup, NO_PARENT, Store};
use crate::runtime::{Meter, Step};
use crate::space::Ranked;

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

#[inline]
fn slot(key: u64) -> usize {
    usize::try_from(key).unwrap_or(usize::MAX)
}

impl<S: Ranked> Index<S> for Dense {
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
