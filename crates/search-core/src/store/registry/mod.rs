//! The arena of states, with its index.

mod direct;

use std::ops::{Index, IndexMut};

use super::Store;
use super::sealed::Slots;
use crate::hints;
use crate::runtime::{Meter, Step};
use crate::space::StateSpace;
use crate::stop::{Contract, StopReason};

/// A state's position in the arena.
pub type Id = u32;

/// The parent of a start, and one more than the greatest id.
pub const NO_PARENT: Id = (1 << 31) - 1;
const CLOSED: u32 = 1 << 31;

/// A state, how it was reached, and what else the engine keeps for it.
#[derive(Debug)]
pub struct Node<State, Data> {
    pub(crate) state: State,
    /// The parent's id, with [`CLOSED`] in the spare bit.
    link: u32,
    pub(crate) data: Data,
}

const _: () = assert!(size_of::<Node<u64, u32>>() == 16);

impl<State, Data> Node<State, Data> {
    #[inline]
    pub(crate) fn new(state: State, parent: Id, data: Data) -> Self {
        Self { state, link: parent, data }
    }

    #[inline]
    pub(crate) fn parent(&self) -> Option<Id> {
        Some(self.link & !CLOSED).filter(|&id| id != NO_PARENT)
    }

    #[inline]
    pub(crate) fn is_closed(&self) -> bool {
        self.link & CLOSED != 0
    }

    #[inline]
    pub(crate) fn close(&mut self) {
        self.link |= CLOSED;
    }

    /// Gives the node a better path, and opens it again if it was closed.
    #[inline]
    pub(crate) fn relink(&mut self, parent: Id, data: Data) {
        (self.link, self.data) = (parent, data);
    }
}

/// The answer to a look-up.
#[derive(Clone, Copy)]
pub enum Lookup {
    Known(Id),
    /// The state is new, and would take this slot.
    Vacant(usize),
}

/// The memory of a [`Registry`], between searches.
pub struct Tables<State, Data> {
    nodes: Vec<Node<State, Data>>,
    slots: Slots,
}

impl<State, Data> Tables<State, Data> {
    pub(crate) fn clear(&mut self) {
        self.nodes.clear();
        self.slots.clear();
    }
}

impl<State, Data> Default for Tables<State, Data> {
    fn default() -> Self {
        Self { nodes: Vec::new(), slots: Slots::default() }
    }
}

/// Gives each distinct state a small id, in the order of arrival.
pub struct Registry<S: StateSpace, Data, K> {
    nodes: Vec<Node<S::State, Data>>,
    slots: Slots,
    store: K,
    /// How many nodes fit before the arena or the index must grow.
    room: usize,
    /// A tree searched from one root has no duplicates, and needs no index.
    single_root: bool,
}

impl<S: StateSpace, Data, K: Store<S>> Registry<S, Data, K> {
    pub(crate) fn new(store: K) -> Self {
        Self { nodes: Vec::new(), slots: Slots::default(), store, room: 0, single_root: false }
    }

    pub(crate) fn exchange(&mut self, spare: &mut Tables<S::State, Data>) {
        std::mem::swap(&mut self.nodes, &mut spare.nodes);
        std::mem::swap(&mut self.slots, &mut spare.slots);
        self.room = 0;
    }

    /// Forgets every state, and keeps the memory.
    pub(crate) fn clear(&mut self, space: &S, meter: &mut Meter) {
        meter.release_state(self.nodes.drain(..).map(|node| space.heap_bytes(&node.state)).sum());
        self.slots.clear();
        self.room = 0;
    }

    /// Forgets the first `count` states, and every parent. The ids of the rest fall by `count`.
    /// Only a hashed index is rebuilt afterwards.
    pub(crate) fn forget_before(&mut self, space: &S, count: Id, meter: &mut Meter) {
        meter.release_state(
            self.nodes.drain(..count as usize).map(|node| space.heap_bytes(&node.state)).sum(),
        );
        self.nodes.iter_mut().for_each(|node| node.link = NO_PARENT);
        self.slots.clear();
        self.room = 0;
    }

    /// Says that an empty registry will get only the descendants of one state.
    pub(crate) fn set_single_root(&mut self, single_root: bool) {
        self.single_root = single_root;
    }

    #[inline]
    fn is_indexed(&self, space: &S) -> bool {
        !(space.is_tree() && self.single_root)
    }

    #[inline]
    pub(crate) fn len(&self) -> Id {
        self.nodes.len() as Id
    }

    #[inline]
    pub(crate) fn nodes(&self) -> &[Node<S::State, Data>] {
        &self.nodes
    }

    #[inline]
    pub(crate) fn key(&self, space: &S, state: &S::State) -> u64 {
        if self.is_indexed(space) { self.store.key(space, state) } else { 0 }
    }

    #[inline]
    pub(crate) fn prefetch_node(&self, id: Id) {
        hints::prefetch(&self.nodes, id as usize);
    }

    #[inline]
    pub(crate) fn prefetch_slot(&self, key: u64) {
        hints::prefetch(K::table(&self.slots), K::home(&self.slots, key));
    }

    /// Gets ready to look up these successors: makes room for them, puts their keys in `keys`, and
    /// starts fetching their slots.
    #[inline]
    pub(crate) fn prepare(
        &mut self,
        space: &S,
        edges: &[(S::State, S::Cost)],
        keys: &mut Vec<u64>,
        meter: &mut Meter,
    ) -> Step {
        self.reserve(space, edges.len(), meter)?;
        keys.clear();
        meter.reserve(keys, edges.len())?;
        let is_large = self.is_large();
        keys.extend(edges.iter().map(|(state, _)| {
            let key = self.key(space, state);
            if is_large {
                self.prefetch_slot(key);
            }
            key
        }));
        Ok(())
    }

    #[inline]
    pub(crate) fn find(&self, space: &S, key: u64, state: &S::State) -> Lookup {
        if !self.is_indexed(space) {
            return Lookup::Vacant(0);
        }
        K::find(&self.slots, key, |id| self[id].state == *state)
    }

    /// The state that one of `parent`'s successors is, if moves can be undone. In a large table,
    /// trying it first saves two cache misses.
    #[inline]
    pub(crate) fn way_back(&self, parent: Id) -> Option<Id> {
        if !K::IS_DIRECT && self.is_large() { self[parent].parent() } else { None }
    }

    /// [`find`](Self::find), trying [`way_back`](Self::way_back) first.
    #[inline]
    pub(crate) fn find_successor(
        &self,
        space: &S,
        key: u64,
        state: &S::State,
        back: Option<Id>,
    ) -> Lookup {
        match back {
            Some(id) if self[id].state == *state => Lookup::Known(id),
            _ => self.find(space, key, state),
        }
    }

    /// Whether the index has outgrown the cache.
    #[inline]
    pub(crate) fn is_large(&self) -> bool {
        K::table(&self.slots).len() > 1 << 17
    }

    /// The id of `state`, if it is known.
    #[inline]
    pub(crate) fn id_of(&self, space: &S, state: &S::State) -> Option<Id> {
        match self.find(space, self.key(space, state), state) {
            Lookup::Known(id) => Some(id),
            Lookup::Vacant(_) => None,
        }
    }

    /// Makes room for `additional` states. Call it before the look-ups whose slots they will take.
    #[inline]
    pub(crate) fn reserve(&mut self, space: &S, additional: usize, meter: &mut Meter) -> Step {
        if self.nodes.len() + additional <= self.room {
            Ok(())
        } else {
            self.grow(space, additional, meter)
        }
    }

    #[cold]
    fn grow(&mut self, space: &S, additional: usize, meter: &mut Meter) -> Step {
        let states = self.nodes.len() + additional;
        if states > NO_PARENT as usize {
            return Err(meter.stop(StopReason::TooManyStates));
        }
        meter.reserve(&mut self.nodes, additional)?;
        self.room = self.nodes.capacity().min(NO_PARENT as usize);
        if self.is_indexed(space) {
            if states > self.slots.room {
                let keys = self.nodes.iter().map(|node| self.store.key(space, &node.state));
                K::make_room(space, &mut self.slots, states, keys, meter)?;
            }
            self.room = self.room.min(self.slots.room);
        }
        Ok(())
    }

    /// Adds a state that [`find`](Self::find) found `slot` for.
    #[inline]
    pub(crate) fn add(
        &mut self,
        space: &S,
        slot: usize,
        key: u64,
        node: Node<S::State, Data>,
        meter: &mut Meter,
    ) -> Step<Id> {
        meter.charge_state(space.heap_bytes(&node.state))?;
        let id = self.len();
        if self.is_indexed(space) && !K::occupy(&mut self.slots, slot, key, id) {
            return Err(meter.stop(StopReason::BrokenContract(Contract::RankOutOfRange)));
        }
        self.nodes.push(node);
        Ok(id)
    }

    /// Adds a start, unless it is known.
    pub(crate) fn add_start(
        &mut self,
        space: &S,
        start: S::State,
        data: Data,
        meter: &mut Meter,
    ) -> Step<Option<Id>> {
        meter.tick(self.nodes.len())?;
        self.reserve(space, 1, meter)?;
        let key = self.key(space, &start);
        let Lookup::Vacant(slot) = self.find(space, key, &start) else { return Ok(None) };
        self.add(space, slot, key, Node::new(start, NO_PARENT, data), meter).map(Some)
    }

    /// Forgets the newest state.
    #[inline]
    pub(crate) fn pop(&mut self, space: &S, meter: &mut Meter) {
        let Some(node) = self.nodes.pop() else { return };
        meter.release_state(space.heap_bytes(&node.state));
        if self.is_indexed(space) {
            K::vacate(&mut self.slots, self.store.key(space, &node.state), self.nodes.len() as Id);
        }
    }

    /// The nodes from `id` back to its start.
    pub(crate) fn ancestry(&self, id: Id) -> impl Iterator<Item = &Node<S::State, Data>> {
        std::iter::successors(Some(&self[id]), |node| node.parent().map(|parent| &self[parent]))
    }

    /// [`trail`](Self::trail), or only its start if it is very long. A search that has stopped may
    /// have no time or memory for more.
    pub(crate) fn opening(&self, id: Id) -> Vec<S::State> {
        const LONGEST: usize = 10_000;
        let ids = || std::iter::successors(Some(id), |&id| self[id].parent());
        self.trail(ids().nth(ids().count().saturating_sub(LONGEST)).unwrap_or(id))
    }

    /// The states from the start to `id`.
    pub(crate) fn trail(&self, id: Id) -> Vec<S::State> {
        let mut trail = Vec::with_capacity(self.ancestry(id).count());
        trail.extend(self.ancestry(id).map(|node| node.state.clone()));
        trail.reverse();
        trail
    }
}

impl<S: StateSpace, Data, K> Index<Id> for Registry<S, Data, K> {
    type Output = Node<S::State, Data>;

    #[inline]
    fn index(&self, id: Id) -> &Self::Output {
        &self.nodes[id as usize]
    }
}

impl<S: StateSpace, Data, K> IndexMut<Id> for Registry<S, Data, K> {
    #[inline]
    fn index_mut(&mut self, id: Id) -> &mut Self::Output {
        &mut self.nodes[id as usize]
    }
}
