//! Lists the states near the goals, to build a [`Perimeter`].
//!
//! A breadth-first search finds the first few layers exactly, with one representative for each class of symmetric
//! states. A depth-first walk then continues from each move that leaves the last of those layers. The walk stores no
//! states, so it can list far more states than would fit in memory.

use std::sync::atomic::AtomicU8;

use rustc_hash::FxHashSet;

use super::perimeter::filter_name;
use super::{Builder, CanonicalHash, Entries, Fingerprint, Perimeter, TableSource, filter};
use crate::cost::Unit;
use crate::debug::opaque_debug;
use crate::declarations::check_declarations;
use crate::runtime::map_on_all_threads;
use crate::space::{Goals, InPlace};
use crate::stop::{SpaceError, StopReason};

const MAX_DEPTH: usize = 100;
const MAX_GOALS: usize = 100_000;
const DEFAULT_BYTES: u64 = 64 << 20;
/// The breadth-first search stops before a layer that is expected to have more moves than this.
const MAX_LAYER_MOVES: usize = 30_000;
/// A problem is refused if a layer has more moves than this even so.
const MAX_EXITS: usize = 1_000_000;
/// The number of random walks that estimate the size of the deeper layers.
const PROBES: usize = 1000;
/// The work is divided among the threads in about this many tasks.
const TASKS: usize = 256;
/// The walk prefetches the blocks of this many hashes before it inserts them.
const PREFETCHED: usize = 64;
/// The walk checks the limits after this many expansions.
const POLL_EVERY: u32 = 4096;

/// The states near the goals of a problem. [`Builder::build`] turns them into a [`Perimeter`].
#[must_use]
pub struct NearGoals<'a, S: InPlace, F = CanonicalHash> {
    /// The problem with its moves reversed.
    reversed: &'a S,
    fingerprint: F,
    /// The representatives of the states at each distance from the goals, for the first few distances.
    layers: Vec<Vec<S::State>>,
    /// Each move that leads from the last layer to a farther state, with the index of the state that it leaves.
    exits: Vec<(usize, S::Move)>,
    filter_bytes: Vec<u64>,
    max_bytes: u64,
}

opaque_debug!(NearGoals<'a, S: InPlace, F>);

impl<'a, S: InPlace<Cost = Unit> + Goals> NearGoals<'a, S> {
    /// Describes the states near the goals of a [reversible](crate::StateSpace::is_reversible) problem.
    ///
    /// # Errors
    /// Returns an error if the problem is not reversible, or in the cases that [`of_reversed`](Self::of_reversed) lists.
    pub fn new(problem: &'a S) -> Result<Self, StopReason> {
        if !problem.is_reversible() {
            let cause =
                "a perimeter needs a reversible problem; otherwise, use `NearGoals::of_reversed`";
            return Err(SpaceError::new(cause).into());
        }
        Self::of_reversed(problem, CanonicalHash)
    }
}

impl<'a, S: InPlace<Cost = Unit> + Goals, F: Fingerprint<S>> NearGoals<'a, S, F> {
    /// Describes the states near the goals of any problem. `reversed` must have the same goals, and its moves must lead
    /// from each state to that state's predecessors. A reversible problem is its own reversal.
    ///
    /// # Errors
    /// Returns an error if there are more than 100,000 goals, if more than a million moves leave one of the first
    /// layers, or if a declaration of the problem is false.
    pub fn of_reversed(reversed: &'a S, fingerprint: F) -> Result<Self, StopReason> {
        let goals = Vec::from_iter(reversed.goals().into_iter().take(MAX_GOALS + 1));
        if goals.len() > MAX_GOALS {
            return Err(StopReason::TooManyStates);
        }
        check_declarations(reversed, &goals, S::is_goal, 1000)?;
        let (layers, exits, filter_bytes) = Default::default();
        let mut near =
            Self { reversed, fingerprint, layers, exits, filter_bytes, max_bytes: DEFAULT_BYTES };
        near.find_layers(goals)?;
        let sizes = near.layers.iter().map(|layer| layer.len() as f64).chain(near.estimate_walk());
        let totals = sizes.take(MAX_DEPTH + 1).scan(0.0, |total, size| {
            *total += size;
            Some(*total)
        });
        near.filter_bytes = totals.map(filter::bytes_for).collect();
        Ok(near)
    }

    /// Makes the perimeter as deep as fits in this many bytes. The default is 64 MiB.
    pub fn max_bytes(self, max_bytes: u64) -> Self {
        Self { max_bytes, ..self }
    }

    /// Returns the bytes that each depth adds to the perimeter, starting with depth 0.
    pub fn bytes_by_depth(&self) -> &[u64] {
        &self.filter_bytes
    }

    fn find_layers(&mut self, mut reached: Vec<S::State>) -> Result<(), StopReason> {
        let (space, mut seen) = (self.reversed, FxHashSet::default());
        reached.iter_mut().for_each(|goal| self.fingerprint.canonicalize(space, goal));
        loop {
            let mut layer = std::mem::take(&mut reached);
            layer.retain(|state| seen.insert(state.clone()));
            self.exits.clear();
            for (index, state) in layer.iter().enumerate() {
                let mut board = space.to_board(state);
                for (step, _) in Vec::from_iter(space.moves(&board, None)) {
                    space.make(&mut board, step);
                    let mut next = space.to_state(&board);
                    space.unmake(&mut board, step);
                    self.fingerprint.canonicalize(space, &mut next);
                    if !seen.contains(&next) {
                        self.exits.push((index, step));
                        reached.push(next);
                    }
                }
                if reached.len() > MAX_EXITS {
                    return Err(StopReason::TooManyStates);
                }
            }
            let next_moves = reached.len().saturating_pow(2) / layer.len().max(1);
            self.layers.push(layer);
            if reached.is_empty() || next_moves > MAX_LAYER_MOVES || self.layers.len() > MAX_DEPTH {
                return Ok(());
            }
        }
    }

    /// Returns the board of the state that an exit leaves.
    fn board_before(&self, index: usize) -> S::Board {
        self.reversed.to_board(&self.layers[self.layers.len() - 1][index])
    }

    /// Estimates how many states the walk visits at each depth past the layers (Knuth 1975). The estimate is the same
    /// in every run.
    fn estimate_walk(&self) -> Vec<f64> {
        let probes = self.exits.iter().step_by(self.exits.len().div_ceil(PROBES).max(1));
        let (share, mut sizes, mut random) =
            (self.exits.len() as f64 / probes.len() as f64, Vec::new(), 1_u64);
        for &(index, mut step) in probes {
            let (mut board, mut weight) = (self.board_before(index), share);
            for depth in 0..MAX_DEPTH {
                sizes.resize(sizes.len().max(depth + 1), 0.0);
                sizes[depth] += weight;
                self.reversed.make(&mut board, step);
                let moves = Vec::from_iter(self.reversed.moves(&board, Some(step)));
                if moves.is_empty() || weight > 1e12 {
                    break;
                }
                random = random.wrapping_mul(6_364_136_223_846_793_005).wrapping_add(1);
                (step, weight) =
                    (moves[(random >> 33) as usize % moves.len()].0, weight * moves.len() as f64);
            }
        }
        sizes
    }

    /// Inserts every state that is up to `depth` moves past the layers, by a path that begins with one of `exits`.
    fn walk(
        &self,
        exits: &[(usize, S::Move)],
        depth: usize,
        filter: &[AtomicU8],
        is_late: &dyn Fn() -> bool,
    ) {
        let (space, mut hashes, mut expanded) = (self.reversed, Vec::new(), 0_u32);
        // Each untried move is stored with the number of moves before it.
        let (mut path, mut untried) = (Vec::new(), Vec::new());
        let collect = |hashes: &mut Vec<u64>, hash| {
            filter::prefetch(filter, hash);
            hashes.push(hash);
        };
        for &(index, exit) in exits {
            let mut board = self.board_before(index);
            self.fingerprint
                .after_each(space, &board, [exit].into_iter(), |hash| collect(&mut hashes, hash));
            path.clear();
            untried.extend((depth > 1).then_some((0, exit)));
            while let Some((before, step)) = untried.pop() {
                if expanded % POLL_EVERY == 0 && is_late() {
                    return;
                }
                expanded = expanded.wrapping_add(1);
                path.drain(before..).rev().for_each(|step| space.unmake(&mut board, step));
                space.make(&mut board, step);
                path.push(step);
                let moves = || space.moves(&board, Some(step)).map(|(step, _)| step);
                self.fingerprint
                    .after_each(space, &board, moves(), |hash| collect(&mut hashes, hash));
                if path.len() + 1 < depth {
                    untried.extend(moves().map(|step| (path.len(), step)));
                }
                if hashes.len() >= 2 * PREFETCHED {
                    hashes
                        .drain(..hashes.len() - PREFETCHED)
                        .for_each(|hash| filter::insert(filter, hash));
                }
            }
        }
        hashes.into_iter().for_each(|hash| filter::insert(filter, hash));
    }
}

impl<S, F> TableSource for NearGoals<'_, S, F>
where
    S: InPlace<Cost = Unit, State: Sync, Move: Sync> + Goals + Sync,
    F: Fingerprint<S> + Sync,
{
    type Table = Perimeter<F>;

    fn build_with(self, builder: &Builder, name: &str) -> Result<Perimeter<F>, StopReason> {
        // A saved filter is used only if it was built around the same states.
        let hashes = self
            .layers
            .iter()
            .flatten()
            .map(|state| self.fingerprint.of_state(self.reversed, state));
        let checksum = (hashes.fold(0, u64::wrapping_add) % u64::from(u32::MAX)) as u32;
        let (mut filters, mut total) = (Vec::new(), 0);
        for (depth, &bytes) in self.filter_bytes.iter().enumerate() {
            total += bytes;
            if total > self.max_bytes && depth > 0 {
                break;
            }
            let fill = |filter: &[AtomicU8], is_late: &(dyn Fn() -> bool + Sync)| {
                for state in self.layers.iter().take(depth + 1).flatten() {
                    filter::insert(filter, self.fingerprint.of_state(self.reversed, state));
                }
                if depth >= self.layers.len() {
                    let tasks = self.exits.chunks(self.exits.len().div_ceil(TASKS)).collect();
                    let past = depth + 1 - self.layers.len();
                    map_on_all_threads(tasks, &|exits| self.walk(exits, past, filter, is_late));
                }
            };
            let bytes = usize::try_from(bytes).map_err(|_| StopReason::OutOfMemory)?;
            let entries = Entries { checksum, ..Entries::new(bytes, &fill) };
            filters.push(builder.build(&filter_name(name, depth), entries)?);
        }
        Ok(Perimeter { filters: filters.into(), fingerprint: self.fingerprint })
    }
}
