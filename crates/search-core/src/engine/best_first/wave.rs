//! The best-first loop: take the first state from the open list, close it, relax its moves.
//!
//! The open list holds ids only. A state that is reached more cheaply gets a second entry; the
//! better one comes out first and closes the state, and the other is then skipped.

use crate::cost::{Cost, EdgeCost, greatest};
use crate::engine::Run;
use crate::frontier::{Entry, OpenList};
use crate::heuristic::Heuristic;
use crate::observer::{Event, EventKind, Observer};
use crate::report::Guarantee;
use crate::runtime::{Context, Direction, Expansion, Forward, Meter, Step};
use crate::space::{CostOf, Problem, StateSpace};
use crate::store::{Id, Lookup, Node, Registry, Store};
use crate::workspace::Workspace;

/// What tells one best-first engine from another.
pub trait Order<S: StateSpace> {
    fn heuristic(&self) -> &impl Heuristic<S>;

    fn priority(&self, space: &S, state: &S::State, reach: Reach<CostOf<S>>) -> CostOf<S>;

    /// Whether a state that was expanded is opened again when it is reached more cheaply.
    #[inline]
    fn reopens(&self, _space: &S) -> bool {
        true
    }

    /// The least that a solution can cost, if no open state has less than this priority.
    fn bound(&self, priority: CostOf<S>) -> CostOf<S>;

    fn guarantee(&self) -> Guarantee;
}

/// A state's cost so far, its estimate, and their sum: *g*, *h* and *f*.
pub struct Reach<C> {
    pub(super) cost: C,
    pub(super) estimate: C,
    pub(super) total: C,
}

/// A state to search from, with the cost and the moves that it took to get there.
pub struct Start<State, C> {
    pub(crate) state: State,
    pub(crate) cost: C,
    pub(crate) depth: u32,
}

/// One best-first wave.
pub struct BestFirst<S: StateSpace, R, K> {
    pub(super) order: R,
    /// Each state with the cost of the best path to it so far.
    pub(crate) seen: Registry<S, CostOf<S>, K>,
    open: OpenList<CostOf<S>>,
    /// The moves in each state's path, kept only under a depth limit.
    depths: Vec<u32>,
    expansion: Expansion<S>,
    /// The greatest priority taken from the open list.
    reached: CostOf<S>,
    /// The last state taken with the least estimate.
    closest: Option<Entry<CostOf<S>>>,
}

impl<S: StateSpace, R: Order<S>, K: Store<S>> BestFirst<S, R, K> {
    pub(crate) fn new(order: R, store: K) -> Self {
        Self {
            order,
            seen: Registry::new(store),
            open: OpenList::new(),
            depths: Vec::new(),
            expansion: Expansion::new(),
            reached: Cost::ZERO,
            closest: None,
        }
    }

    pub(crate) fn begin<D: Direction<S>, O: Observer<S>>(
        &mut self,
        space: &S,
        mut starts: impl Iterator<Item = S::State>,
        context: &mut Context<S, O>,
    ) -> Step {
        starts.try_for_each(|state| {
            self.open_start::<D, O>(space, Start { state, cost: Cost::ZERO, depth: 0 }, context)
        })
    }

    /// Opens a start, unless its state is known.
    pub(crate) fn open_start<D: Direction<S>, O: Observer<S>>(
        &mut self,
        space: &S,
        Start { state, cost, depth }: Start<S::State, CostOf<S>>,
        context: &mut Context<S, O>,
    ) -> Step {
        let Some(id) = self.add_start(space, state, cost, depth, context)? else { return Ok(()) };
        let start = &self.seen[id].state;
        let estimate = context.checked(self.order.heuristic().estimate(space, start))?;
        let Some(total) = context.add(cost, estimate) else { return Ok(()) };
        let priority = self.order.priority(space, start, Reach { cost, estimate, total });
        context.emit(|| {
            Event::new(EventKind::Start, start, cost).ranked(priority, estimate).on(D::SIDE)
        });
        self.open.push(Entry { priority, estimate, id }, &mut context.meter)
    }

    /// Keeps the search out of `state`, by making it known at no cost and never opening it.
    pub(crate) fn block<O>(
        &mut self,
        space: &S,
        state: S::State,
        context: &mut Context<S, O>,
    ) -> Step {
        self.add_start(space, state, Cost::ZERO, 0, context).map(drop)
    }

    fn add_start<O>(
        &mut self,
        space: &S,
        state: S::State,
        cost: CostOf<S>,
        depth: u32,
        context: &mut Context<S, O>,
    ) -> Step<Option<Id>> {
        let id = self.seen.add_start(space, state, cost, &mut context.meter)?;
        if id.is_some() && context.meter.limits().depth.is_some() {
            context.meter.push(&mut self.depths, depth)?;
        }
        Ok(id)
    }

    /// Forgets every state, and keeps the memory.
    pub(crate) fn reset(&mut self, space: &S, meter: &mut Meter) {
        self.seen.clear(space, meter);
        self.open.clear();
        self.depths.clear();
        (self.reached, self.closest) = (Cost::ZERO, None);
    }

    pub(super) fn exchange_side(
        &mut self,
        workspace: &mut Workspace<S::State, S::Cost>,
        side: usize,
    ) {
        self.seen.exchange(&mut workspace.costed[side]);
        self.expansion.exchange(&mut workspace.buffers[side]);
        std::mem::swap(&mut self.open, &mut workspace.open[side]);
        std::mem::swap(&mut self.depths, &mut workspace.depths[side]);
    }

    /// The moves in a state's path under a depth limit, and else 0.
    pub(super) fn depth_of(&self, id: Id) -> u32 {
        self.depths.get(id as usize).copied().unwrap_or(0)
    }

    /// The states of the path to `entry`, if it is a goal.
    #[inline]
    pub(super) fn solution<O: Observer<S>>(
        &self,
        space: &S,
        entry: Entry<CostOf<S>>,
        context: &mut Context<S, O>,
    ) -> Option<Vec<S::State>>
    where
        S: Problem,
    {
        let Node { state, data: cost, .. } = &self.seen[entry.id];
        space.is_goal(state).then(|| {
            context.emit(|| {
                Event::new(EventKind::Goal, state, *cost).ranked(entry.priority, entry.estimate)
            });
            self.seen.trail(entry.id)
        })
    }

    /// Removes the first open state. Its path is final if the heuristic is consistent.
    #[inline]
    pub(crate) fn pop(&mut self) -> Option<Entry<CostOf<S>>> {
        loop {
            let is_closed = |id| self.seen[id].is_closed();
            let entry = self.open.pop(|upcoming| self.seen.prefetch_node(upcoming), is_closed)?;
            if !is_closed(entry.id) {
                self.reached = greatest(self.reached, entry.priority);
                if self.closest.is_none_or(|closest| entry.estimate <= closest.estimate) {
                    self.closest = Some(entry);
                }
                return Some(entry);
            }
        }
    }

    /// Closes a state that [`pop`](Self::pop) gave, and opens each successor to which that gives a
    /// first or a cheaper path. `on_move` hears of each such move with the cost by it and, with a
    /// hashed store, of every other move to a stored state.
    #[inline]
    pub(crate) fn expand<D: Direction<S>, O: Observer<S>>(
        &mut self,
        space: &S,
        entry: Entry<CostOf<S>>,
        context: &mut Context<S, O>,
        mut on_move: impl FnMut(&Registry<S, CostOf<S>, K>, Id, CostOf<S>, &mut Meter) -> Step,
    ) -> Step {
        let Self { order, seen, open, depths, expansion, .. } = self;
        if let Err(halt) = context.meter.expand() {
            open.push(entry, &mut context.meter)?;
            return Err(halt);
        }
        let parent = entry.id;
        seen[parent].close();
        let Node { state, data: cost, .. } = &seen[parent];
        let cost = *cost;
        let depth = depths.get(parent as usize).map_or(0, |depth| depth + 1);
        context.emit(|| {
            Event::new(EventKind::Expand, state, cost)
                .ranked(entry.priority, entry.estimate)
                .on(D::SIDE)
        });
        expansion.fill::<D, O>(space, state, &mut context.meter)?;
        if !O::ACTIVE {
            let moves = expansion.edges.len();
            seen.sieve(space, &mut expansion.edges, |&known, step| {
                !step.total().is_valid()
                    | cost.checked_add(step.total()).is_none_or(|cost| cost < known)
            });
            context.meter.generated += (moves - expansion.edges.len()) as u64;
        }
        if K::IS_DIRECT {
            seen.reserve(space, expansion.edges.len(), &mut context.meter)?;
        } else {
            seen.prepare(space, &expansion.edges, &mut expansion.keys, &mut context.meter)?;
        }

        let back = seen.way_back(parent);
        for (index, (state, step)) in expansion.edges.drain(..).enumerate() {
            let key = if K::IS_DIRECT { seen.key(space, &state) } else { expansion.keys[index] };
            context.meter.generated += 1;
            let event = |kind, state, cost| {
                Event::new(kind, state, cost).by(expansion.actions.get(index)).on(D::SIDE)
            };
            let lookup = seen.find_successor(space, key, &state, back);
            if matches!(lookup, Lookup::Known(_)) && is_too_dear(cost, step.total()) {
                context.emit(|| event(EventKind::Duplicate, &state, cost));
                continue;
            }
            let Some(cost) = context.extend(cost, step)? else {
                context.emit(|| event(EventKind::Prune, &state, cost));
                continue;
            };
            if let Lookup::Known(id) = lookup
                && (seen[id].data <= cost || seen[id].is_closed() && !order.reopens(space))
            {
                context.emit(|| event(EventKind::Duplicate, &state, cost));
                on_move(seen, id, cost, &mut context.meter)?;
                continue;
            }
            let estimate = context.checked(order.heuristic().estimate_successor(
                space,
                &seen[parent].state,
                entry.estimate,
                &state,
            ))?;
            let Some(total) =
                context.add(cost, estimate).filter(|&total| context.allows(depth, total))
            else {
                context.emit(|| event(EventKind::Prune, &state, cost));
                continue;
            };
            let priority = order.priority(space, &state, Reach { cost, estimate, total });
            let (kind, id) = match lookup {
                Lookup::Vacant(slot) => {
                    let node = Node::new(state, parent, cost);
                    (EventKind::Generate, seen.add(space, slot, key, node, &mut context.meter)?)
                }
                Lookup::Known(id) => {
                    seen[id].relink(parent, cost);
                    (EventKind::Improve, id)
                }
            };
            context.emit(|| event(kind, &seen[id].state, cost).ranked(priority, estimate));
            open.push(Entry { priority, estimate, id }, &mut context.meter)?;
            on_move(seen, id, cost, &mut context.meter)?;
            if depth > 0 {
                record_depth(depths, id, depth, context)?;
            }
            context.meter.tick(id as usize)?;
        }
        Ok(())
    }
}

/// The `on_move` of [`BestFirst::expand`] for a caller with no use for it.
#[inline]
pub(super) fn ignore_moves<Seen, C>(_: &Seen, _: Id, _: C, _: &mut Meter) -> Step {
    Ok(())
}

/// Whether the sum is more than any cost that can be stored, so that it improves no known state.
#[inline]
fn is_too_dear<C: Cost>(cost: C, step: C) -> bool {
    step.is_valid() && cost.checked_add(step).is_none() && cost.overflow_floor(step).is_none()
}

#[cold]
fn record_depth<S: StateSpace, O>(
    depths: &mut Vec<u32>,
    id: Id,
    depth: u32,
    context: &mut Context<S, O>,
) -> Step {
    match depths.get_mut(id as usize) {
        Some(known) => *known = depth,
        None => context.meter.push(depths, depth)?,
    }
    Ok(())
}

impl<S: Problem, R: Order<S>, K: Store<S>> Run<S> for BestFirst<S, R, K> {
    fn seed<O: Observer<S>>(
        &mut self,
        space: &S,
        starts: impl Iterator<Item = S::State>,
        single: bool,
        context: &mut Context<S, O>,
    ) -> Step {
        self.seen.set_single_root(single);
        self.begin::<Forward, O>(space, starts, context)
    }

    fn advance<O: Observer<S>>(
        &mut self,
        space: &S,
        context: &mut Context<S, O>,
    ) -> Step<Option<Vec<S::State>>> {
        while let Some(entry) = self.pop() {
            if let Some(trail) = self.solution(space, entry, context) {
                return Ok(Some(trail));
            }
            self.expand::<Forward, O>(space, entry, context, ignore_moves)?;
        }
        Ok(None)
    }

    fn guarantee(&self) -> Guarantee {
        self.order.guarantee()
    }

    fn lower_bound(&self) -> CostOf<S> {
        self.order.bound(self.reached)
    }

    fn frontier(&self) -> Vec<&S::State> {
        let entries = self.open.in_order().filter(|entry| !self.seen[entry.id].is_closed());
        let mut listed = rustc_hash::FxHashSet::default();
        entries
            .filter(|entry| listed.insert(entry.id))
            .map(|entry| &self.seen[entry.id].state)
            .collect()
    }

    fn exchange(&mut self, workspace: &mut Workspace<S::State, S::Cost>) {
        self.exchange_side(workspace, 0);
    }

    fn best_trail(&self) -> Option<Vec<S::State>> {
        self.closest.map(|entry| self.seen.opening(entry.id))
    }
}
