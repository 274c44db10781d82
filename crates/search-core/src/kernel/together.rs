//! Three loops that store the children of a run of nodes, each for one kind of index.
//!
//! Each returns the first of the `parents` that it did not expand. It stops short of one that has more children than
//! it has room for, or whose moves could not be listed, and then says why in `failure`.

use std::ops::Range;

use super::batch::list;
use crate::runtime::{Meter, Step};
use crate::space::{CostOf, StateSpace};
use crate::stop::{Contract, StopReason};
use crate::store::{Id, Lookup, Registry, Store};

/// The children of one node that may be new must be fewer than this.
const ROOM: usize = 32;

pub(super) type RegistryOf<S> = Registry<<S as StateSpace>::State, CostOf<S>>;

/// For a dense store, while the space gives its successors' ranks. Only the states that are new are made.
#[inline(never)]
pub(super) fn by_ranks<S: StateSpace>(
    space: &S,
    store: &impl Store<S>,
    registry: &mut RegistryOf<S>,
    parents: Range<Id>,
    meter: &mut Meter,
) -> Step<Id> {
    let mut new = [0; ROOM];
    for parent in parents.clone() {
        let (mut found, mut count, is_vacant) = (0, 0, registry.ranked.vacancies());
        let visit = |key| {
            if is_vacant(key) {
                (new[found % ROOM], found) = (key, found + 1);
            }
            count += 1;
        };
        if !store.successor_keys(space, &registry.states[parent as usize], visit) || found >= ROOM {
            return Ok(parent);
        }
        drop(is_vacant);
        meter.generated += count;
        for &key in &new[..found] {
            meter.require(key < registry.slot_count(true) as u64, || {
                StopReason::BrokenContract(Contract::RankOutOfRange)
            })?;
            if let Some(state) = store.state_of(space, key) {
                add(space, store, registry, (key, state, parent), meter)?;
            }
        }
    }
    Ok(parents.end)
}

/// For an index that fits the cache. The move back is dropped as it is made. Where there are many moves most children
/// have been seen, and so each is looked for at once, if that is by hashing, which does not call the space.
#[inline(never)]
pub(super) fn sifting<S: StateSpace>(
    space: &S,
    store: &impl Store<S>,
    registry: &mut RegistryOf<S>,
    parents: Range<Id>,
    meter: &mut Meter,
    failure: &mut Option<StopReason>,
) -> Step<Id> {
    let mut new: [_; ROOM] = std::array::repeat(registry.states[0].clone());
    let is_bushy = !store.is_dense() && meter.generated > 3 * meter.expanded;
    for parent in parents.clone() {
        let (state, holds, mut found) = (&registry.states[parent as usize], registry.tester(), 0);
        let mut keep = |state| (new[found % ROOM], found) = (state, found + 1);
        // A state that is found as it comes is its own representative.
        let count = if is_bushy {
            list(space, state, failure, |next, _| {
                _ = (!holds(store.key(space, &next), &next)).then(|| keep(next))
            })
        } else {
            let back = came_from::<S>(registry, parent);
            list(space, state, failure, |next, _| _ = (next != back).then(|| keep(next)))
        };
        let Some(count) = count.filter(|_| found < ROOM) else { return Ok(parent) };
        drop(holds);
        meter.generated += count;
        for mut state in new[..found].iter().cloned() {
            let key = registry.key_of(space, store, &mut state);
            add(space, store, registry, (key, state, parent), meter)?;
        }
    }
    Ok(parents.end)
}

/// For a larger index. The slots of many children are asked for before any is read, so that the cache misses overlap.
#[inline(never)]
pub(super) fn fetching<S: StateSpace>(
    space: &S,
    store: &impl Store<S>,
    registry: &mut RegistryOf<S>,
    parents: Range<Id>,
    meter: &mut Meter,
    failure: &mut Option<StopReason>,
) -> Step<Id> {
    const LENGTH: usize = 4 * ROOM;
    let mut children: [_; LENGTH] = std::array::repeat((0, registry.states[0].clone(), 0));
    let mut length = 0;
    for parent in parents.clone() {
        let (back, mut found) = (came_from::<S>(registry, parent), length);
        // The move back is written too, and then written over, which needs no branch.
        let keep = |state, _| {
            if let Some(child) = children.get_mut(found) {
                found += usize::from(state != back);
                (child.1, child.2) = (state, parent);
            }
        };
        let count = list(space, &registry.states[parent as usize], failure, keep);
        let count = count.filter(|_| found < LENGTH);
        if let Some(count) = count {
            (length, meter.generated) = (found, meter.generated + count);
        }
        if count.is_none() || length > LENGTH - ROOM || parent + 1 == parents.end {
            let (children, prefetch) =
                (&mut children[..length], registry.prefetcher(store.is_dense()));
            for (key, state, _) in &mut *children {
                *key = registry.key_of(space, store, state);
                prefetch(*key);
            }
            drop(prefetch);
            children
                .iter()
                .try_for_each(|child| add(space, store, registry, child.clone(), meter))?;
            length = 0;
        }
        if count.is_none() {
            return Ok(parent);
        }
    }
    Ok(parents.end)
}

/// The state of a node's parent, or of the first start.
#[inline(always)]
fn came_from<S: StateSpace>(registry: &RegistryOf<S>, node: Id) -> S::State {
    registry.states.get(registry.parent(node) as usize).unwrap_or(&registry.states[0]).clone()
}

/// Stores a child if it is new.
#[inline(always)]
fn add<S: StateSpace>(
    space: &S,
    store: &impl Store<S>,
    registry: &mut RegistryOf<S>,
    (key, state, parent): (u64, S::State, Id),
    meter: &mut Meter,
) -> Step {
    if let Lookup::Vacant(slot) = registry.find::<S>(store.is_dense(), key, &state, &[]) {
        registry.insert((space, store), (slot, key), (state, &[], parent), meter)?;
    }
    Ok(())
}
