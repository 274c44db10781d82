//! Gives each distinct state a small id, in the order of arrival, and keeps how it was reached.

use super::dense::RankTable;
use super::hashed::{HashTable, home};
use super::{Id, Lookup, NO_PARENT, Store};
use crate::cost::Cost;
use crate::hints;
use crate::runtime::{Meter, Step, bytes_of};
use crate::space::StateSpace;
use crate::stop::{Contract, StopReason};

const CLOSED: u32 = 1 << 31;
/// One state may have millions of successors, so the clock is read as they are stored.
const POLL_EVERY: usize = 4096;

/// Tables by id, and an index into them.
pub struct Registry<State, C> {
    pub(crate) states: Vec<State>,
    /// Each parent's id, with [`CLOSED`] in the spare bit.
    parents: Vec<u32>,
    /// The cost and, under a depth limit, the moves of each path. Only relaxing fills these.
    pub(crate) costs: Vec<C>,
    pub(crate) depths: Vec<u32>,
    hashed: HashTable,
    pub(crate) ranked: RankTable,
    /// How many states fit before [`grow`](Self::grow) is due.
    room: usize,
    /// A tree searched from one root has no duplicates, and needs no index.
    pub(crate) has_one_root: bool,
}

impl<State, C> Default for Registry<State, C> {
    #[inline]
    fn default() -> Self {
        let (states, parents, costs, depths, hashed, ranked) = Default::default();
        Self { states, parents, costs, depths, hashed, ranked, room: 0, has_one_root: false }
    }
}

impl<State, C> Registry<State, C> {
    #[inline]
    pub(crate) fn len(&self) -> Id {
        self.states.len() as Id
    }

    #[inline]
    pub(crate) fn state(&self, id: Id) -> &State {
        &self.states[id as usize]
    }

    #[inline]
    pub(crate) fn parent(&self, id: Id) -> Id {
        self.parents[id as usize] & !CLOSED
    }

    /// Gives a state another parent, and opens it if it was closed.
    #[inline]
    pub(crate) fn set_parent(&mut self, id: Id, parent: Id) {
        self.parents[id as usize] = parent;
    }

    #[inline]
    pub(crate) fn is_closed(&self, id: Id) -> bool {
        self.parents[id as usize] & CLOSED != 0
    }

    #[inline]
    pub(crate) fn close(&mut self, id: Id) {
        self.parents[id as usize] |= CLOSED;
    }

    /// The ids from `id` back to its start.
    pub(crate) fn ancestors(&self, id: Id) -> impl Iterator<Item = Id> {
        std::iter::successors(Some(id), |&id| Some(self.parent(id)).filter(|&id| id != NO_PARENT))
    }

    #[inline]
    pub(crate) fn prefetch_state(&self, id: Id) {
        hints::prefetch(&self.states, id as usize);
        hints::prefetch(&self.parents, id as usize);
        hints::prefetch(&self.costs, id as usize);
    }

    #[inline]
    pub(crate) fn is_indexed(&self, space: &impl StateSpace) -> bool {
        !(space.is_tree() && self.has_one_root)
    }

    #[inline]
    pub(crate) fn slot_count(&self, is_dense: bool) -> usize {
        if is_dense { &self.ranked.slots } else { &self.hashed.slots }.len()
    }

    /// A way to start fetching the slot of a key.
    #[inline]
    pub(crate) fn prefetcher(&self, is_dense: bool) -> impl Fn(u64) {
        let slots = if is_dense { &self.ranked.slots[..] } else { &self.hashed.slots };
        move |key| {
            hints::prefetch(slots, if is_dense { key as usize } else { home(key, slots.len()) })
        }
    }

    /// Forgets the first `count` states and every path, and keeps the memory. The other ids fall by `count`.
    pub(crate) fn forget(&mut self, count: Id) {
        self.ranked.clear(self.len());
        self.hashed.slots.clear();
        self.states.drain(..count as usize);
        self.parents.truncate(self.states.len());
        self.parents.fill(NO_PARENT);
        self.costs.clear();
        self.depths.clear();
        self.room = 0;
    }

    pub(crate) fn bytes(&self) -> usize {
        let words = [&self.parents, &self.depths, &self.hashed.slots, &self.ranked.slots];
        bytes_of(&self.states) + bytes_of(&self.costs) + words.map(bytes_of).iter().sum::<usize>()
    }
}

impl<State: Clone + Eq, C: Cost> Registry<State, C> {
    /// Makes a state the representative of its symmetries, and returns its key.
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

    /// With no index, or none yet, every state is new.
    #[inline]
    pub(crate) fn find(&self, is_dense: bool, key: u64, state: &State) -> Lookup {
        match is_dense {
            true => self.ranked.find(key),
            false => self.hashed.find(key, |id| self.state(id) == state),
        }
    }

    #[inline]
    pub(crate) fn id_of<S: StateSpace<State = State>>(
        &self,
        space: &S,
        store: &impl Store<S>,
        state: &State,
    ) -> Option<Id> {
        let lookup = self.find(store.is_dense(), store.key(space, state), state);
        if let Lookup::Known(id) = lookup { Some(id) } else { None }
    }

    /// Adds a state that [`find`](Self::find) found `slot` for.
    #[inline(always)]
    pub(crate) fn insert<S: StateSpace<State = State>>(
        &mut self,
        (space, store): (&S, &impl Store<S>),
        (mut slot, key): (usize, u64),
        (state, parent): (State, Id),
        meter: &mut Meter,
    ) -> Step<Id> {
        let id = self.len();
        if id as usize >= self.room {
            slot = self.grow(space, store, key, meter)?;
        }
        meter.charge(space.heap_bytes(&state))?;
        if !self.is_indexed(space) {
        } else if store.is_dense() {
            let is_in_range = self.ranked.set(slot, Some(id));
            meter.require(is_in_range, || StopReason::BrokenContract(Contract::RankOutOfRange))?;
        } else {
            self.hashed.occupy(slot, key, id);
        }
        self.states.push(state);
        self.parents.push(parent);
        Ok(id)
    }

    /// Makes room for one more state, and returns the slot that a new one with this key would take.
    #[cold]
    pub(crate) fn grow<S: StateSpace<State = State>>(
        &mut self,
        space: &S,
        store: &impl Store<S>,
        key: u64,
        meter: &mut Meter,
    ) -> Step<usize> {
        meter.require(self.len() < NO_PARENT, || StopReason::TooManyStates)?;
        if self.states.len() >= POLL_EVERY {
            meter.poll()?;
        }
        meter.reserve(&mut self.states, 1)?;
        meter.reserve(&mut self.parents, 1)?;
        let mut room = self.states.capacity().min(self.parents.capacity()).min(NO_PARENT as usize);
        let key_of = |id: usize| store.key(space, &self.states[id]);
        let mut slot = usize::try_from(key).unwrap_or(usize::MAX);
        if !self.is_indexed(space) {
        } else if store.is_dense() {
            self.ranked.resize(store.key_count(space), meter)?;
        } else {
            room = room.min(self.hashed.grow(self.states.len(), key_of, meter)?);
            if let Lookup::Vacant(vacant) = self.hashed.find(key, |_| false) {
                slot = vacant;
            }
        }
        self.room = room.min(self.states.len() + POLL_EVERY);
        Ok(slot)
    }

    /// Forgets the newest state.
    #[inline]
    pub(crate) fn pop<S: StateSpace<State = State>>(
        &mut self,
        space: &S,
        store: &impl Store<S>,
        meter: &mut Meter,
    ) {
        let (Some(state), _) = (self.states.pop(), self.parents.pop()) else { return };
        meter.release(space.heap_bytes(&state));
        if !self.is_indexed(space) {
        } else if store.is_dense() {
            self.ranked.set(store.key(space, &state) as usize, None);
        } else {
            self.hashed.vacate(store.key(space, &state), self.len());
        }
    }

    /// The states from the start to `id`.
    pub(crate) fn path_to(&self, id: Id) -> Vec<State> {
        let mut states = Vec::with_capacity(self.ancestors(id).count());
        states.extend(self.ancestors(id).map(|id| self.state(id).clone()));
        states.reverse();
        states
    }
}
