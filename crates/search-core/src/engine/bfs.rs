//! Breadth-first search (Moore 1959).
//!
//! States are stored in the order in which they are first reached, which is the order in which BFS
//! expands them. So the arena is also the queue, and a layer is a range of ids.

use std::ops::Range;

use super::{Engine, Named, Run, store_method};
use crate::cost::UnitCost;
use crate::frontier::{Batch, head};
use crate::observer::{Event, EventKind, Observer, Side};
use crate::report::Guarantee;
use crate::runtime::{Context, Direction, Forward, Step};
use crate::space::{Problem, StateSpace};
use crate::store::{Hashed, Id, Lookup, Node, Registry, Store};
use crate::workspace::Workspace;

/// Breadth-first search: all states one move away, then two, and so on.
///
/// - **Needs** [`Unit`](crate::Unit) costs.
/// - **Guarantees** the fewest moves.
/// - **Keeps** every state that it reaches, with a 4-byte parent.
///
/// A state is tested for the goal when it is first reached, not when it is expanded.
///
/// ```
/// # use search_core::{prelude::*, doctest::Reach};
/// let report = Search::new(&Reach(100), 1).run(Bfs::new());
/// assert_eq!(report.cost(), Some(8));
/// ```
#[derive(Clone, Copy, Debug, Default)]
#[must_use]
pub struct Bfs<K = Hashed> {
    store: K,
}

impl Bfs {
    /// BFS with the hashed store.
    pub fn new() -> Self {
        Self::default()
    }
}

store_method!(Bfs<_> {});

impl<K> Named for Bfs<K> {
    const NAME: &'static str = "bfs";
}

impl<S: Problem, K: Store<S>> Engine<S> for Bfs<K>
where
    S::Cost: UnitCost,
{
    type Run = BreadthFirst<S, K>;

    fn into_run(self) -> Self::Run {
        BreadthFirst::new(self.store)
    }
}

/// One breadth-first wave.
pub struct BreadthFirst<S: StateSpace, K> {
    pub(crate) seen: Registry<S, (), K>,
    /// The states of the current layer that are still to be expanded.
    pub(crate) queue: Range<Id>,
    /// The current layer's distance from the starts.
    pub(crate) depth: u32,
    /// A state that the wave was looking for.
    pub(crate) found: Option<Id>,
    batch: Batch<S>,
}

impl<S: StateSpace<Cost: UnitCost>, K: Store<S>> BreadthFirst<S, K> {
    pub(crate) fn new(store: K) -> Self {
        Self { seen: Registry::new(store), queue: 0..0, depth: 0, found: None, batch: Batch::new() }
    }

    /// Makes the starts layer 0, up to the first that `is_wanted`.
    pub(crate) fn begin<D: Direction<S>, O: Observer<S>>(
        &mut self,
        space: &S,
        starts: impl Iterator<Item = S::State>,
        context: &mut Context<S, O>,
        is_wanted: impl Fn(&S::State) -> bool,
    ) -> Step {
        for start in starts {
            let Some(id) = self.seen.add_start(space, start, (), &mut context.meter)? else {
                continue;
            };
            let start = &self.seen[id].state;
            context.emit(|| Event::new(EventKind::Start, start, 0).on(D::SIDE));
            if is_wanted(start) {
                self.found = Some(id);
                break;
            }
        }
        self.queue = 0..self.seen.len();
        Ok(())
    }

    /// Expands the rest of the current layer and moves on to the next, unless it first reaches a
    /// state that `is_wanted`.
    #[inline]
    pub(crate) fn expand_layer<D: Direction<S>, O: Observer<S>>(
        &mut self,
        space: &S,
        context: &mut Context<S, O>,
        is_wanted: impl Fn(&S::State) -> bool,
    ) -> Step {
        let Self { seen, queue, batch, .. } = self;
        let depth = self.depth;
        // With no one to show the duplicates to, a dense store can drop them before they are states.
        while K::IS_DIRECT && !O::ACTIVE && D::SIDE == Side::Forward && queue.start < queue.end {
            let meter = &mut context.meter;
            let parents = head(queue, 256, meter)?;
            let added = seen.add_by_rank(space, parents, &mut batch.claims, meter, &is_wanted)?;
            let Some((expanded, generated, found)) = added else { break };
            queue.start += expanded;
            meter.add_work(expanded.into(), generated);
            if found.is_some() {
                self.found = found;
                return Ok(());
            }
        }
        while queue.start < queue.end {
            let parents =
                batch.prepare::<D, O, K>(space, seen, queue.clone(), &mut context.meter)?;
            let (actions, keys) = (&batch.expansion.actions, &batch.expansion.keys[..]);
            let mut successors = batch.expansion.edges.drain(..);
            let mut end = 0;
            for &count in &batch.counts[..parents] {
                let parent = queue.start;
                queue.start += 1;
                context.meter.add_work(1, count as u64);
                end += count;
                context
                    .emit(|| Event::new(EventKind::Expand, &seen[parent].state, depth).on(D::SIDE));

                let back = seen.way_back(parent);
                for (index, (state, _)) in (end - count..end).zip(&mut successors) {
                    let key = keys.get(index).copied().unwrap_or_else(|| seen.key(space, &state));
                    let event = |kind, state| {
                        Event::new(kind, state, depth + 1).by(actions.get(index)).on(D::SIDE)
                    };
                    let Lookup::Vacant(slot) = seen.find_successor(space, key, &state, back) else {
                        context.emit(|| event(EventKind::Duplicate, &state));
                        continue;
                    };
                    let id = seen.add(
                        space,
                        slot,
                        key,
                        Node::new(state, parent, ()),
                        &mut context.meter,
                    )?;
                    context.emit(|| event(EventKind::Generate, &seen[id].state));
                    if is_wanted(&seen[id].state) {
                        // Its later siblings were counted, and will not be looked at.
                        context.meter.generated -= (end - 1 - index) as u64;
                        self.found = Some(id);
                        return Ok(());
                    }
                    context.meter.tick(id as usize)?;
                }
            }
            drop(successors);
            batch.expansion.confirm(&mut context.meter)?;
        }
        queue.end = seen.len();
        self.depth += 1;
        Ok(())
    }

    /// Expands layer after layer until one holds what was wanted, and returns the way to that.
    #[inline]
    pub(super) fn search<O: Observer<S>>(
        &mut self,
        context: &mut Context<S, O>,
        expand_layer: impl Fn(&mut Self, &mut Context<S, O>) -> Step,
    ) -> Step<Option<Vec<S::State>>> {
        loop {
            if let Some(goal) = self.found {
                let trail = self.seen.trail(goal);
                context.emit(|| {
                    Event::new(EventKind::Goal, &self.seen[goal].state, trail.len() as u32 - 1)
                });
                return Ok(Some(trail));
            }
            let exhausted = self.queue.start == self.seen.len();
            if exhausted || !context.allows(self.depth + 1, self.depth + 1) {
                return Ok(None);
            }
            expand_layer(self, context)?;
        }
    }

    pub(crate) fn waiting(&self) -> impl Iterator<Item = &S::State> {
        self.seen.nodes()[self.queue.start as usize..].iter().map(|node| &node.state)
    }

    pub(crate) fn exchange_side(
        &mut self,
        workspace: &mut Workspace<S::State, S::Cost>,
        side: usize,
    ) {
        self.seen.exchange(&mut workspace.plain[side]);
        self.batch.expansion.exchange(&mut workspace.buffers[side]);
    }

    /// The states from a start to the one reached last.
    pub(crate) fn farthest_trail(&self) -> Option<Vec<S::State>> {
        self.seen.len().checked_sub(1).map(|id| self.seen.opening(id))
    }
}

impl<S: Problem<Cost: UnitCost>, K: Store<S>> Run<S> for BreadthFirst<S, K> {
    fn seed<O: Observer<S>>(
        &mut self,
        space: &S,
        starts: impl Iterator<Item = S::State>,
        single: bool,
        context: &mut Context<S, O>,
    ) -> Step {
        self.seen.set_single_root(single);
        self.begin::<Forward, O>(space, starts, context, |state| space.is_goal(state))
    }

    fn advance<O: Observer<S>>(
        &mut self,
        space: &S,
        context: &mut Context<S, O>,
    ) -> Step<Option<Vec<S::State>>> {
        self.search(context, |wave, context| {
            wave.expand_layer::<Forward, O>(space, context, |state| space.is_goal(state))
        })
    }

    fn guarantee(&self) -> Guarantee {
        Guarantee::Optimal
    }

    fn lower_bound(&self) -> u32 {
        // The queue is set once every start has been tested.
        self.depth + u32::from(self.queue.end > 0)
    }

    fn frontier(&self) -> Vec<&S::State> {
        self.waiting().collect()
    }

    fn exchange(&mut self, workspace: &mut Workspace<S::State, S::Cost>) {
        self.exchange_side(workspace, 0);
    }

    fn best_trail(&self) -> Option<Vec<S::State>> {
        self.farthest_trail()
    }
}
