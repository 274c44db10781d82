//! Assigns a small id to each distinct state, in the order of discovery, and records how the state
//! was reached.

use std::borrow::Cow;

use super::dense::RankTable;
use super::hashed::{HashTable, home_slot};
use super::{Arena, Id, Lookup, NO_PARENT, Nodes, Store, are_equal};
use crate::cost::Cost;
use crate::hints;
use crate::runtime::{Meter, Step, bytes_of, heap_usage};
use crate::space::StateSpace;
use crate::stop::{Contract, StopReason};

/// The clock is checked each time this many states have been stored, because a single state may
/// have millions of successors.
const POLL_EVERY: usize = 4096;

/// The stored states and their paths, indexed by id, together with an index from states to ids.
pub struct Registry<State, C> {
    /// The states, unless the space is packed. Packed states are in `packed`.
    pub(crate) states: Vec<State>,
    packed: Option<Box<PackedStates<State>>>,
    pub(crate) nodes: Nodes<C>,
    hashed: HashTable,
    ranked: RankTable,
    /// The number of states that can be stored before [`grow`](Self::grow) must be called.
    room: usize,
    /// Whether the search has a single start. A tree that is searched from one start has no
    /// duplicates, so it needs no index.
    pub(crate) has_one_root: bool,
}

struct PackedStates<State> {
    arena: Arena,
    /// Unpacked copies of the newest states. The goal test needs these states next, so keeping them
    /// avoids unpacking them again.
    recent: Vec<State>,
}

impl<State, C> Default for Registry<State, C> {
    #[inline]
    fn default() -> Self {
        Self {
            states: Vec::new(),
            packed: None,
            nodes: Nodes::new(),
            hashed: HashTable::default(),
            ranked: RankTable::default(),
            room: 0,
            has_one_root: false,
        }
    }
}

impl<State, C> Registry<State, C> {
    #[inline]
    pub(crate) fn len(&self) -> Id {
        self.nodes.parents.len() as Id
    }

    /// Returns the words of a packed state, or an empty slice if the space is not packed.
    #[inline(always)]
    pub(crate) fn words<S: StateSpace>(&self, id: Id) -> &[u64] {
        match &self.packed {
            Some(packed) if const { S::PACKING.is_some() } => packed.arena.get::<S>(id as usize),
            _ => &[],
        }
    }

    /// Drops the unpacked copies of the newest states.
    #[inline(always)]
    pub(crate) fn forget_recent<S: StateSpace>(&mut self) {
        if const { S::PACKING.is_some() }
            && let Some(packed) = &mut self.packed
        {
            packed.recent.clear();
        }
    }

    #[inline]
    pub(crate) fn is_indexed(&self, space: &impl StateSpace) -> bool {
        !(space.is_tree() && self.has_one_root)
    }

    /// Returns whether look-ups should be prefetched, which is so once the index outgrows the L2
    /// cache. Packed states are always prefetched, because their keys are computed in a separate
    /// pass anyway.
    #[inline(always)]
    pub(crate) fn needs_prefetching<S: StateSpace>(&self, is_dense: bool) -> bool {
        let slots = if is_dense { &self.ranked.slots } else { &self.hashed.slots };
        S::PACKING.is_some() || slots.len() > 1 << 17
    }

    /// Returns whether the dense store has a slot for this rank.
    #[inline]
    pub(crate) fn has_slot(&self, rank: u64) -> bool {
        rank < self.ranked.slots.len() as u64
    }

    /// Returns a function that tests whether no stored state has a given rank.
    #[inline(always)]
    pub(crate) fn vacancy_test(&self) -> impl Fn(u64) -> bool {
        self.ranked.vacancy_test()
    }

    /// Returns a fast test of whether a state with a given hash is stored. The test checks only the
    /// first slot of the probe sequence, so it can miss a stored state.
    #[inline(always)]
    pub(crate) fn first_slot_test(&self) -> impl Fn(u64, &State) -> bool
    where
        State: Eq,
    {
        let (slots, states) = (&self.hashed.slots[..], &self.states[..]);
        let mask = slots.len().wrapping_sub(1) as u32;
        move |key, state| {
            let word = slots.get(home_slot(key, slots.len())).map_or(0, |word| word & mask);
            states.get((word as usize).wrapping_sub(1)) == Some(state)
        }
    }

    /// Returns a function that prefetches the slot of a key.
    #[inline]
    pub(crate) fn prefetcher(&self, is_dense: bool) -> impl Fn(u64) {
        let slots = if is_dense { &self.ranked.slots[..] } else { &self.hashed.slots };
        move |key| {
            hints::prefetch(
                slots,
                if is_dense { key as usize } else { home_slot(key, slots.len()) },
            )
        }
    }

    /// Prefetches the stored state that a look-up of `key` will most likely compare against.
    #[inline]
    pub(crate) fn prefetch_match<S: StateSpace>(&self, key: u64) {
        if let Lookup::Known(id) = self.hashed.find(key, |_| true) {
            match const { S::PACKING.is_some() } {
                true => hints::prefetch(self.words::<S>(id), 0),
                false => hints::prefetch(&self.states, id as usize),
            }
            hints::prefetch(&self.nodes.costs, id as usize);
        }
    }

    /// Removes the first `count` states and every path, but keeps the allocations. The ids of the
    /// remaining states decrease by `count`.
    pub(crate) fn forget(&mut self, count: Id) {
        self.ranked.clear(self.len());
        self.hashed.slots.clear();
        if let Some(packed) = &mut self.packed {
            packed.arena.forget(count as usize, self.nodes.parents.len());
            packed.recent.clear();
        }
        self.states.drain(..self.states.len().min(count as usize));
        self.nodes.reset((self.len() - count) as usize);
        self.room = 0;
    }

    pub(crate) fn bytes(&self) -> usize {
        let packed = self.packed.as_ref().map_or(0, |packed| packed.arena.bytes());
        let index = bytes_of(&self.hashed.slots) + bytes_of(&self.ranked.slots);
        packed + index + bytes_of(&self.states) + self.nodes.bytes()
    }
}

impl<State: Clone + Eq, C: Cost> Registry<State, C> {
    #[inline(always)]
    pub(crate) fn state<S: StateSpace<State = State>>(&self, id: Id) -> Cow<'_, State> {
        let Some(packing) = S::PACKING else { return Cow::Borrowed(&self.states[id as usize]) };
        let newer_states = (self.len() - 1 - id) as usize;
        match self.packed.as_ref().and_then(|packed| packed.recent.iter().nth_back(newer_states)) {
            Some(state) => Cow::Borrowed(state),
            None => Cow::Owned((packing.unpack)(self.words::<S>(id))),
        }
    }

    /// Returns the heap bytes that the first `count` states use.
    pub(crate) fn heap_usage<S: StateSpace<State = State>>(&self, space: &S, count: Id) -> usize {
        self.states.iter().take(count as usize).map(|state| heap_usage(space, state)).sum()
    }

    /// Unpacks every state into `states`, so that callers can borrow them.
    pub(crate) fn unpack<S: StateSpace<State = State>>(
        &mut self,
        space: &S,
        meter: &mut Meter,
    ) -> Step {
        for id in self.states.len() as Id..self.len() {
            let state = self.state::<S>(id).into_owned();
            meter.charge(heap_usage(space, &state))?;
            meter.push(&mut self.states, state)?;
        }
        Ok(())
    }

    #[inline(always)]
    fn stored_key<S: StateSpace<State = State>>(
        &self,
        space: &S,
        store: &impl Store<S>,
        id: Id,
    ) -> u64 {
        match const { S::PACKING.is_some() } && !store.is_dense() {
            true => store.key_of_words(self.words::<S>(id)),
            false => store.key(space, &self.state::<S>(id)),
        }
    }

    /// For a space that is not packed, replaces `state` with its canonical form, and returns its key.
    #[inline(always)]
    pub(crate) fn key_of<S: StateSpace<State = State>>(
        &self,
        space: &S,
        store: &impl Store<S>,
        state: &mut State,
    ) -> u64 {
        space.canonicalize(state);
        if self.is_indexed(space) { store.key(space, state) } else { 0 }
    }

    /// Looks up a state. If the space is packed, compares `words` and not `state`. If there is no
    /// index, or the index is still empty, every state is reported as new.
    #[inline]
    pub(crate) fn find<S: StateSpace>(
        &self,
        is_dense: bool,
        key: u64,
        state: &State,
        words: &[u64],
    ) -> Lookup {
        if is_dense {
            self.ranked.find(key)
        } else if const { S::PACKING.is_some() } {
            self.hashed.find(key, |id| are_equal(self.words::<S>(id), words))
        } else {
            self.hashed.find(key, |id| self.states[id as usize] == *state)
        }
    }

    #[inline]
    pub(crate) fn id_of<S: StateSpace<State = State>>(
        &self,
        space: &S,
        store: &impl Store<S>,
        state: &State,
    ) -> Option<Id> {
        let mut arena = Arena::default();
        let words = arena.pack::<S>(state).ok()?;
        self.find::<S>(store.is_dense(), key(space, store, state, words), state, words).known()
    }

    /// Returns the id in this registry of the state that has `id` in `other`.
    #[inline]
    pub(crate) fn id_of_state_in<S: StateSpace<State = State>>(
        &self,
        (space, store): (&S, &impl Store<S>),
        other: &Self,
        id: Id,
    ) -> Option<Id> {
        let (state, words) = (other.state::<S>(id), other.words::<S>(id));
        self.find::<S>(store.is_dense(), key(space, store, &state, words), &state, words).known()
    }

    /// Stores a new state, or gives a known state a new parent and reopens it. Returns its id.
    #[inline(always)]
    pub(crate) fn record<S: StateSpace<State = State>>(
        &mut self,
        space_and_store: (&S, &impl Store<S>),
        (lookup, key): (Lookup, u64),
        (state, words, parent): (State, &[u64], Id),
        meter: &mut Meter,
    ) -> Step<Id> {
        let id = match lookup {
            Lookup::Vacant(slot) => {
                return self.insert(space_and_store, (slot, key), (state, words, parent), meter);
            }
            Lookup::Known(id) => id,
        };
        self.nodes.parents[id as usize] = parent;
        // The two states are equal, but fields that `Eq` ignores may differ, so keep the new state.
        // A state that owns heap memory is not replaced, because the meter has counted its size.
        if const { !std::mem::needs_drop::<State>() }
            && let Some(stored) = self.states.get_mut(id as usize)
        {
            *stored = state;
        }
        Ok(id)
    }

    /// Adds a state for which [`find`](Self::find) returned `slot`. This is the only place where a search stores a state.
    #[inline(always)]
    pub(crate) fn insert<S: StateSpace<State = State>>(
        &mut self,
        (space, store): (&S, &impl Store<S>),
        (mut slot, key): (usize, u64),
        (state, words, parent): (State, &[u64], Id),
        meter: &mut Meter,
    ) -> Step<Id> {
        let id = self.len();
        if id as usize >= self.room {
            slot = self.grow(space, store, key, meter)?;
        }
        let is_in_range =
            !store.is_dense() || slot < self.ranked.slots.len() || !self.is_indexed(space);
        meter.require(is_in_range, || StopReason::BrokenContract(Contract::RankOutOfRange))?;
        if const { S::PACKING.is_some() } {
            let new = || Box::new(PackedStates { arena: Arena::default(), recent: Vec::new() });
            let packed = self.packed.get_or_insert_with(new);
            packed.arena.push::<S>(words, meter)?;
            packed.recent.push(state);
        } else {
            meter.charge(heap_usage(space, &state))?;
            self.states.push(state);
        }
        self.nodes.parents.push(parent);
        if !self.is_indexed(space) {
        } else if store.is_dense() {
            self.ranked.set(slot, Some(id));
        } else {
            self.hashed.occupy(slot, key, id);
        }
        Ok(id)
    }

    /// Reserves space for one more state. Returns the slot that a new state with this key would
    /// take.
    #[cold]
    #[inline(never)]
    pub(crate) fn grow<S: StateSpace<State = State>>(
        &mut self,
        space: &S,
        store: &impl Store<S>,
        key: u64,
        meter: &mut Meter,
    ) -> Step<usize> {
        meter.require(self.len() < NO_PARENT, || StopReason::TooManyStates)?;
        let count = self.nodes.parents.len();
        if count >= POLL_EVERY {
            meter.poll()?;
        }
        let mut room = NO_PARENT as usize;
        if const { S::PACKING.is_none() } {
            meter.reserve(&mut self.states, 1)?;
            room = room.min(self.states.capacity());
        }
        meter.reserve(&mut self.nodes.parents, 1)?;
        room = room.min(self.nodes.parents.capacity());
        let mut slot = usize::try_from(key).unwrap_or(usize::MAX);
        if !self.is_indexed(space) {
        } else if store.is_dense() {
            self.ranked.resize(store.key_count(space), meter)?;
        } else {
            let mut hashed = std::mem::take(&mut self.hashed);
            let fitting = hashed.grow(count, |id| self.stored_key(space, store, id as Id), meter);
            self.hashed = hashed;
            room = room.min(fitting?);
            if let Lookup::Vacant(vacant) = self.hashed.find(key, |_| false) {
                slot = vacant;
            }
        }
        self.room = room.min(count + POLL_EVERY);
        Ok(slot)
    }

    /// Grows the hash table to hold `more` additional states, using all threads.
    pub(crate) fn index_on_all_threads<S: StateSpace<State = State> + Sync>(
        &mut self,
        space: &S,
        store: &impl Store<S>,
        more: usize,
        meter: &mut Meter,
    ) -> Step
    where
        Self: Sync,
    {
        if store.is_dense() || !self.is_indexed(space) {
            return Ok(());
        }
        let (mut hashed, count) = (std::mem::take(&mut self.hashed), self.nodes.parents.len());
        let key_of = |id| self.stored_key(space, store, id as Id);
        let grown = hashed.grow_on_all_threads(count, more, key_of, meter);
        self.hashed = hashed;
        grown
    }

    /// Removes the newest state.
    #[inline]
    pub(crate) fn pop<S: StateSpace<State = State>>(
        &mut self,
        space: &S,
        store: &impl Store<S>,
        meter: &mut Meter,
    ) {
        let Some(id) = self.len().checked_sub(1) else { return };
        if !self.is_indexed(space) {
        } else if store.is_dense() {
            self.ranked.set(self.stored_key(space, store, id) as usize, None);
        } else {
            self.hashed.vacate(self.stored_key(space, store, id), id);
        }
        self.nodes.parents.pop();
        if const { S::PACKING.is_none() } {
            self.states.pop().inspect(|state| meter.release(heap_usage(space, state)));
        } else if let Some(packed) = &mut self.packed {
            packed.arena.truncate::<S>(id as usize);
            packed.recent.clear();
        }
    }

    /// Returns the states on the path from the start to `id`.
    pub(crate) fn path_to<S: StateSpace<State = State>>(&self, id: Id) -> Vec<State> {
        let mut states = Vec::with_capacity(self.nodes.ancestors(id).count());
        states.extend(self.nodes.ancestors(id).map(|id| self.state::<S>(id).into_owned()));
        states.reverse();
        states
    }
}

/// Returns the key of a state. If the space is packed, `words` must be the packed form of the
/// state.
#[inline(always)]
pub(crate) fn key<S: StateSpace>(
    space: &S,
    store: &impl Store<S>,
    state: &S::State,
    words: &[u64],
) -> u64 {
    match const { S::PACKING.is_some() } && !store.is_dense() {
        true => store.key_of_words(words),
        false => store.key(space, state),
    }
}
