//! Bidirectional breadth-first search (Pohl 1971).
//!
//! One side expands a whole layer at a time. If the sides have not met at depths *a* and *b*, no
//! path has *a* + *b* moves or fewer, so the first meeting in the next layer is a shortest path.
//! Taking turns state by state would lose that.

use super::{BreadthFirst, Engine, Named, Run, checked_goals, store_method};
use crate::cost::UnitCost;
use crate::observer::{Event, EventKind, Observer, Side};
use crate::report::Guarantee;
use crate::runtime::{Backward, Context, Forward, Step};
use crate::space::{Goals, Predecessors, StateSpace};
use crate::store::{Hashed, Store};
use crate::workspace::Workspace;

/// Breadth-first search from both ends until the two meet.
///
/// - **Needs** [`Unit`](crate::Unit) costs, [`Predecessors`] and [`Goals`].
/// - **Guarantees** the fewest moves. It proves a goal unreachable when either side runs dry.
/// - **Keeps** every state that it reaches: about 2·b<sup>d/2</sup> where BFS keeps b<sup>d</sup>.
///
/// ```
/// # use search_core::{prelude::*, doctest::Reach};
/// let both = Search::new(&Reach(1000), 1).run(BidirectionalBfs::new());
/// let one = Search::new(&Reach(1000), 1).run(Bfs::new());
/// assert_eq!(both.cost(), one.cost());
/// assert!(both.stats.expanded * 10 < one.stats.expanded);
/// ```
#[derive(Clone, Copy, Debug, Default)]
#[must_use]
pub struct BidirectionalBfs<K = Hashed> {
    store: K,
}

impl BidirectionalBfs {
    /// Bidirectional BFS with the hashed store.
    pub fn new() -> Self {
        Self::default()
    }
}

store_method!(BidirectionalBfs<_> {});

impl<K> Named for BidirectionalBfs<K> {
    const NAME: &'static str = "bidirectional-bfs";
}

impl<S: Goals + Predecessors, K: Store<S>> Engine<S> for BidirectionalBfs<K>
where
    S::Cost: UnitCost,
{
    type Run = TwoWaves<S, K>;

    fn into_run(self) -> Self::Run {
        let forward = BreadthFirst::new(self.store.clone());
        TwoWaves { forward, backward: BreadthFirst::new(self.store), turn: None }
    }
}

pub struct TwoWaves<S: StateSpace, K> {
    forward: BreadthFirst<S, K>,
    backward: BreadthFirst<S, K>,
    /// The side that is part of the way through a layer.
    turn: Option<Side>,
}

impl<S: StateSpace<Cost: UnitCost>, K: Store<S>> TwoWaves<S, K> {
    /// The side with the smaller layer, unless it has already done far more than the other. A thin
    /// endless side would otherwise keep the other from running dry.
    fn next_side(&self) -> Side {
        let (forward, backward) = (&self.forward, &self.backward);
        let starves = |busy: &BreadthFirst<S, K>, idle: &BreadthFirst<S, K>| {
            busy.queue.start / 4 > idle.seen.len()
        };
        let go_forward = if forward.queue.len() <= backward.queue.len() {
            !starves(forward, backward)
        } else {
            starves(backward, forward)
        };
        if go_forward { Side::Forward } else { Side::Backward }
    }

    /// The state at which the sides met, and the whole trail through it.
    fn meeting(&self, space: &S) -> Option<(&S::State, Vec<S::State>)> {
        let state = match (self.forward.found, self.backward.found) {
            (Some(id), _) => &self.forward.seen[id].state,
            (_, id) => &self.backward.seen[id?].state,
        };
        let mut trail = self.forward.seen.trail(self.forward.seen.id_of(space, state)?);
        let rest = self.backward.seen.ancestry(self.backward.seen.id_of(space, state)?);
        trail.extend(rest.skip(1).map(|node| node.state.clone()));
        Some((state, trail))
    }
}

impl<S: Goals<Cost: UnitCost> + Predecessors, K: Store<S>> Run<S> for TwoWaves<S, K> {
    fn seed<O: Observer<S>>(
        &mut self,
        space: &S,
        starts: impl Iterator<Item = S::State>,
        _: bool,
        context: &mut Context<S, O>,
    ) -> Step {
        let Self { forward, backward, .. } = self;
        forward.begin::<Forward, O>(space, starts, context, |_| false)?;
        let goals = checked_goals(space, context)?.into_iter();
        backward.begin::<Backward, O>(space, goals, context, |goal| {
            forward.seen.id_of(space, goal).is_some()
        })
    }

    fn advance<O: Observer<S>>(
        &mut self,
        space: &S,
        context: &mut Context<S, O>,
    ) -> Step<Option<Vec<S::State>>> {
        loop {
            if let Some((state, trail)) = self.meeting(space) {
                context.emit(|| Event::new(EventKind::Meet, state, trail.len() as u32 - 1));
                return Ok(Some(trail));
            }
            let ran_dry = |wave: &BreadthFirst<S, K>| wave.queue.start == wave.seen.len();
            let moves = self.forward.depth + self.backward.depth + 1;
            if ran_dry(&self.forward) || ran_dry(&self.backward) || !context.allows(moves, moves) {
                return Ok(None);
            }
            let side = self.turn.unwrap_or_else(|| self.next_side());
            self.turn = Some(side);
            let Self { forward, backward, .. } = self;
            match side {
                Side::Forward => forward.expand_layer::<Forward, O>(space, context, |state| {
                    backward.seen.id_of(space, state).is_some()
                })?,
                Side::Backward => {
                    backward.expand_layer::<Backward, O>(space, context, |state| {
                        forward.seen.id_of(space, state).is_some()
                    })?
                }
            }
            self.turn = None;
        }
    }

    fn guarantee(&self) -> Guarantee {
        Guarantee::Optimal
    }

    fn lower_bound(&self) -> u32 {
        self.forward.depth + self.backward.depth + u32::from(self.backward.queue.end > 0)
    }

    fn frontier(&self) -> Vec<&S::State> {
        self.forward.waiting().chain(self.backward.waiting()).collect()
    }

    fn exchange(&mut self, workspace: &mut Workspace<S::State, S::Cost>) {
        self.forward.exchange_side(workspace, 0);
        self.backward.exchange_side(workspace, 1);
    }

    fn best_trail(&self) -> Option<Vec<S::State>> {
        self.forward.farthest_trail()
    }
}
