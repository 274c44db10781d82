//! A best-first search whose states are shared out by hash (Kishimoto, Fukunaga and Botea 2009).
//!
//! Each shard is a search of its own, with its own tables, so nothing is locked. In a round every shard relaxes the
//! states that were sent to it, expands some of its best, and sends each child to the shard that owns it. Only nodes
//! within a common bound are expanded, and that rises only when none is left and nothing is on its way. So the bound
//! never passes the optimal cost, and the first goal within it is the answer.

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

/// The most that a shard expands in a round.
const ROUND: u64 = 4096;
/// With less work than this, a round is not worth waking a thread for.
const WORTH_SHARING: usize = 512;
/// The states whose look-ups overlap.
const PREFETCHED: usize = 32;

/// A child, on its way to its owner.
struct Message<S: StateSpace> {
    state: S::State,
    cost: CostOf<S>,
    /// As [`Shard::address`] gives it.
    parent: Id,
}

/// Each is on cache lines of its own.
#[repr(align(128))]
struct Shard<S: StateSpace> {
    index: u32,
    context: Context<S>,
    open: OpenList<CostOf<S>>,
    /// One for each shard.
    inboxes: Vec<Vec<Message<S>>>,
    outboxes: Vec<Vec<Message<S>>>,
    /// The priority of its best node, and the goal that it has found.
    next: Option<CostOf<S>>,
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

/// The shard that owns the state with this key. The key is mixed again, because its top bits choose the slot.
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

    /// Begins again from the starts, knowing that no solution costs less than `bound`.
    pub(crate) fn begin(&mut self, search: &mut Kernel<S, impl Mode<S>>, bound: CostOf<S>) -> Step {
        let (count, meter) = (threads(), &search.context.meter);
        let limits = Limits {
            memory: Some(meter.headroom() / count),
            expansions: None,
            progress: None,
            ..meter.left()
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

    /// Goes on until there is a solution, which becomes the search's best, or nothing is left.
    pub(crate) fn search(
        &mut self,
        search: &mut Kernel<S, impl Mode<S>>,
        store: &impl Store<S>,
        heuristic: &(dyn Heuristic<S> + Sync),
    ) -> Step {
        let (space, count, mut work) = (search.space, self.shards.len() as u64, 0);
        loop {
            search.raise_lower_bound(self.bound);
            let (bound, before, granted) =
                (self.bound, self.totals(), search.context.meter.grant(ROUND * count)?);
            self.rounds += 1;
            let turn = |shard: &mut Shard<S>| {
                let quota = (granted + (self.rounds + u64::from(shard.index)) % count) / count;
                shard.take_turn(space, store.clone(), heuristic, bound, quota)
            };
            let turn: &(dyn Fn(&mut Shard<S>) -> _ + Sync) = &turn;
            let stops: Vec<_> = if work < WORTH_SHARING {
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

    /// The expansions, the successors and the bytes of all the shards.
    fn totals(&self) -> [u64; 3] {
        let meters = self.shards.iter().map(|shard| &shard.context.meter);
        meters.fold([0; 3], |sum, meter| {
            [sum[0] + meter.expanded, sum[1] + meter.generated, sum[2] + meter.bytes as u64]
        })
    }

    /// Swaps each outbox for the empty inbox that it is meant for, and counts the messages.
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
    /// A state's id among those of all shards.
    #[inline]
    fn address(&self, id: Id) -> Id {
        id * self.outboxes.len() as Id + self.index
    }

    /// Returns the reason if it had to stop.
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
                for Message { state, cost, parent } in messages.by_ref().take(PREFETCHED) {
                    batch.push(state, cost, parent, meter)?;
                }
                batch
                    .compute_keys(0, space, &search.store, registry)
                    .map_err(|reason| meter.stop(reason))?;
                let has_room = registry.len() + (PREFETCHED as Id) < NO_PARENT / shards;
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
