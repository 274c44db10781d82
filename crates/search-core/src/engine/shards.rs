//! Hash-distributed A* (Kishimoto, Fukunaga and Botea 2009).
//!
//! The states are divided by their hash among *shards*, one for each thread. Each shard has its own
//! tables and its own open list, so no locks are needed. The search works in rounds. In a round,
//! every shard relaxes the states that were sent to it, expands some of its best nodes, and sends
//! each child to the shard that owns it.
//!
//! A shard expands only the nodes whose *f* is within a bound that all the shards share. The bound
//! rises only when no such node is left and every message has been received. So the bound never
//! exceeds the optimal cost, and the first goal within the bound is optimal.

use crate::cost::{Cost, greatest, least};
use crate::event::Side::Forward;
use crate::frontier::{Frontier, OpenList};
use crate::heuristic::Heuristic;
use crate::kernel::{Child, ChildKind, Context, Kernel, Mode, Node, Solution};
use crate::limits::Limits;
use crate::runtime::{Step, map_on_all_threads, threads};
use crate::space::{CostOf, Problem, StateSpace};
use crate::stop::StopReason;
use crate::store::{Id, NO_PARENT, Store};

/// The maximum number of nodes that a shard expands in one round.
const MAX_EXPANSIONS_PER_ROUND: u64 = 4096;
/// A round with fewer messages than this runs on one thread, because waking the other threads would
/// take longer than the work.
const MIN_PARALLEL_MESSAGES: usize = 512;
/// The number of received states that are prefetched and stored as one batch.
const BATCH_SIZE: usize = 32;

/// A child that is sent to the shard that owns it.
struct Message<S: StateSpace> {
    state: S::State,
    cost: CostOf<S>,
    /// The [`address`](Shard::address) of the parent.
    parent: Id,
}

/// One thread's part of the search. The alignment keeps two shards from sharing a cache line.
#[repr(align(128))]
struct Shard<S: StateSpace> {
    index: u32,
    context: Context<S>,
    open: OpenList<CostOf<S>>,
    /// There is one inbox for each sending shard, and one outbox for each receiving shard.
    inboxes: Vec<Vec<Message<S>>>,
    outboxes: Vec<Vec<Message<S>>>,
    /// The priority of the best node that this shard has not expanded.
    next: Option<CostOf<S>>,
    /// The goal that this shard has found.
    goal: Option<Node<CostOf<S>>>,
}

pub struct Shards<S: StateSpace> {
    shards: Vec<Shard<S>>,
    bound: CostOf<S>,
    rounds: u64,
}

impl<S: StateSpace> Default for Shards<S> {
    fn default() -> Self {
        Self { shards: Vec::new(), bound: Cost::ZERO, rounds: 0 }
    }
}

/// Returns the shard that owns the state with this key. The key is hashed again, because its top
/// bits already choose the slot in the shard's hash table.
#[inline]
fn owner(key: u64, shards: usize) -> usize {
    let mixed = (key ^ key >> 32).wrapping_mul(0xd6e8_feb8_6659_fd93) >> 32;
    ((mixed * shards as u64) >> 32) as usize
}

impl<S: Problem<State: Send, Action: Send> + Sync> Shards<S>
where
    CostOf<S>: Send + Sync,
{
    pub(crate) fn has_begun(&self) -> bool {
        !self.shards.is_empty()
    }

    /// Creates the shards, and restarts the search from its starts. No solution may cost less than
    /// `bound`.
    pub(crate) fn begin(&mut self, search: &mut Kernel<S, impl Mode<S>>, bound: CostOf<S>) -> Step {
        let (count, meter) = (threads(), &search.context.meter);
        let limits = Limits {
            memory: Some(meter.headroom() / count),
            expansions: None,
            progress: None,
            ..meter.remaining_limits()
        };
        let boxes = || (0..count).map(|_| Vec::new()).collect();
        let shard = |index| {
            let context = Context::new(Vec::new(), limits.clone(), None, |_, _| false);
            Shard {
                index,
                context,
                open: OpenList::default(),
                inboxes: boxes(),
                outboxes: boxes(),
                next: None,
                goal: None,
            }
        };
        (self.shards, self.bound) = ((0..count as u32).map(shard).collect(), bound);
        for state in Vec::from_iter(search.starts()) {
            let start = search.seed(state.clone(), Node::root(Forward), Cost::ZERO)?;
            let key = search.context.tables.batch.edges()[start.index as usize].key;
            let message = Message { state, cost: Cost::ZERO, parent: NO_PARENT };
            search.push(&mut self.shards[owner(key, count)].inboxes[0], message)?;
        }
        Ok(())
    }

    /// Runs rounds until a shard finds a solution or no node is left. The solution is recorded as
    /// the search's best.
    pub(crate) fn search(
        &mut self,
        search: &mut Kernel<S, impl Mode<S>>,
        store: &impl Store<S>,
        heuristic: &(dyn Heuristic<S> + Sync),
    ) -> Step {
        let (space, count, mut work) = (search.space, self.shards.len() as u64, 0);
        loop {
            search.raise_lower_bound(self.bound);
            let (bound, before, granted) = (
                self.bound,
                self.totals(),
                search.context.meter.grant(MAX_EXPANSIONS_PER_ROUND * count)?,
            );
            self.rounds += 1;
            let turn = |shard: &mut Shard<S>| {
                let quota = (granted + (self.rounds + u64::from(shard.index)) % count) / count;
                shard.take_turn(space, store.clone(), heuristic, bound, quota)
            };
            let turn: &(dyn Fn(&mut Shard<S>) -> _ + Sync) = &turn;
            let stops: Vec<_> = if work < MIN_PARALLEL_MESSAGES {
                self.shards.iter_mut().map(turn).collect()
            } else {
                map_on_all_threads(self.shards.iter_mut().collect(), &turn)
            };
            let ([expanded, generated, bytes], context) = (self.totals(), &mut *search.context);
            context.meter.expanded += expanded - before[0];
            context.meter.generated += generated - before[1];
            context.meter.release(before[2] as usize);
            context.meter.charge(bytes as usize)?;
            for cutoffs in self.shards.iter().map(|shard| &shard.context.cutoffs) {
                cutoffs
                    .reason
                    .iter()
                    .for_each(|reason| context.cutoffs.record(reason.clone(), cutoffs.floor));
            }
            if let Some((goal, address)) = self
                .shards
                .iter()
                .find_map(|shard| shard.goal.map(|goal| (goal, shard.address(goal.id))))
            {
                context.best = Some(Solution {
                    states: self.path_to(address),
                    cost: goal.cost,
                    meeting: None,
                });
                return Ok(());
            }
            stops.into_iter().flatten().try_for_each(|reason| Err(context.meter.stop(reason)))?;
            work = self.deliver();
            if work == 0 {
                let Some(next) = self.shards.iter().filter_map(|shard| shard.next).reduce(least)
                else {
                    return Ok(());
                };
                self.bound = greatest(bound, next);
            }
        }
    }

    /// Returns the states expanded, the states generated and the bytes used, summed over the shards.
    fn totals(&self) -> [u64; 3] {
        let meters = self.shards.iter().map(|shard| &shard.context.meter);
        meters.fold([0; 3], |sum, meter| {
            [sum[0] + meter.expanded, sum[1] + meter.generated, sum[2] + meter.bytes as u64]
        })
    }

    /// Swaps each outbox with the empty inbox of its receiver. Returns the number of messages.
    fn deliver(&mut self) -> usize {
        let (mut messages, count) = (0, self.shards.len());
        for (from, to) in (0..count).flat_map(|from| (0..count).map(move |to| (from, to))) {
            let sent = std::mem::take(&mut self.shards[from].outboxes[to]);
            messages += sent.len();
            self.shards[from].outboxes[to] =
                std::mem::replace(&mut self.shards[to].inboxes[from], sent);
        }
        messages
    }

    fn path_to(&self, mut address: Id) -> Vec<S::State> {
        let (mut states, count) = (Vec::new(), self.shards.len() as Id);
        while address != NO_PARENT {
            let registry =
                &self.shards[(address % count) as usize].context.tables.registries[Forward];
            states.push(registry.state::<S>(address / count).into_owned());
            address = registry.nodes.parent(address / count);
        }
        states.reverse();
        states
    }
}

impl<S: Problem> Shard<S> {
    /// Converts a state's id in this shard to an id that is unique among all the shards.
    #[inline]
    fn address(&self, id: Id) -> Id {
        id * self.outboxes.len() as Id + self.index
    }

    /// Does this shard's work for one round. Returns the reason if the shard had to stop.
    #[inline(never)]
    fn take_turn(
        &mut self,
        space: &S,
        store: impl Store<S>,
        heuristic: &dyn Heuristic<S>,
        bound: CostOf<S>,
        quota: u64,
    ) -> Option<StopReason> {
        self.context.meter.resume(u64::MAX, None);
        let turn = self
            .receive(space, store.clone(), heuristic)
            .and_then(|()| self.expand(space, store, bound, quota));
        self.context.meter.suspend();
        turn.err().map(|halt| self.context.meter.reason(halt))
    }

    fn receive(&mut self, space: &S, store: impl Store<S>, heuristic: &dyn Heuristic<S>) -> Step {
        let (mut observer, shards) = ((), self.outboxes.len() as Id);
        let mut search = Kernel::new(space, store, &mut observer, &mut self.context);
        for inbox in &mut self.inboxes {
            let mut messages = inbox.drain(..);
            while messages.len() > 0 {
                search.clear_batch();
                let Context { meter, cutoffs, tables, .. } = search.context;
                let (batch, registry) = (&mut tables.batch, &mut tables.registries[Forward]);
                for Message { state, cost, parent } in messages.by_ref().take(BATCH_SIZE) {
                    batch.push(state, cost, parent, meter)?;
                }
                batch
                    .compute_keys(0, space, &search.store, registry)
                    .map_err(|reason| meter.stop(reason))?;
                let has_room = registry.len() + (BATCH_SIZE as Id) < NO_PARENT / shards;
                meter.require(has_room, || StopReason::TooManyStates)?;
                batch.edges().iter().for_each(|edge| registry.prefetch_match::<S>(edge.key));
                batch.relax_all(
                    (Cost::ZERO, true),
                    true,
                    (space, &search.store),
                    registry,
                    cutoffs,
                    meter,
                )?;
                for index in 0..batch.improved.len() as u32 {
                    let child =
                        Child { parent: Node::root(Forward), index, kind: ChildKind::Relaxed };
                    if let Some(node) = search.relax_with(child, &heuristic)? {
                        self.open.push(&mut search, node, node.total())?;
                    }
                }
            }
        }
        Ok(())
    }

    fn expand(
        &mut self,
        space: &S,
        store: impl Store<S>,
        bound: CostOf<S>,
        mut quota: u64,
    ) -> Step {
        let (mut observer, shards, index) = ((), self.outboxes.len(), self.index);
        let mut search = Kernel::new(space, store, &mut observer, &mut self.context);
        self.next = None;
        while let Some(node) = self.open.pop(&mut search) {
            if node.priority <= bound && search.is_goal(node) {
                self.goal = Some(node);
                break;
            } else if node.priority > bound || quota == 0 {
                self.next = Some(node.priority);
                Frontier::<S>::put_back(&mut self.open, node);
                break;
            }
            quota -= 1;
            search.context.meter.expand()?;
            search.list_children(Forward, node.id)?;
            let Context { meter, cutoffs, tables, .. } = search.context;
            let parent = node.id * shards as Id + index;
            for edge in tables.batch.edges_mut() {
                meter.require(edge.step.is_valid(), || StopReason::InvalidCost)?;
                if let Some((state, cost)) =
                    edge.state.take().zip(cutoffs.add(node.cost, edge.step))
                {
                    meter.push(
                        &mut self.outboxes[owner(edge.key, shards)],
                        Message { state, cost, parent },
                    )?;
                }
            }
        }
        Ok(())
    }
}
