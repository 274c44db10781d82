//! Two best-first waves that take turns, one from the starts and one from the goals.
//!
//! A state that both know gives a path. The first such is not the best, so the search goes on until
//! the heads of the two open lists prove that nothing cheaper is left.

use super::{BestFirst, Order};
use crate::cost::{Cost, greatest, least};
use crate::engine::{Run, checked_goals};
use crate::frontier::Entry;
use crate::observer::{Event, EventKind, Observer};
use crate::report::Guarantee;
use crate::runtime::{Backward, Context, Direction, Forward, Step};
use crate::space::{CostOf, Goals, Predecessors, StateSpace};
use crate::store::{Id, Store};
use crate::workspace::Workspace;

/// The order of one side of a bidirectional search.
pub trait SideOrder<S: StateSpace>: Order<S> {
    /// Learns where the backward side is heading.
    fn aim(&mut self, _starts: &[S::State]) {}

    /// The least that a solution yet to be found can cost, given the least priority on each side.
    /// `None` if that is more than a cost can hold.
    fn joint_bound(forward: CostOf<S>, backward: CostOf<S>) -> Option<CostOf<S>>;
}

/// Each array has the forward side first.
pub struct TwoWays<S: StateSpace, R, K> {
    waves: [BestFirst<S, R, K>; 2],
    /// The state that each side expands next.
    heads: [Option<Entry<CostOf<S>>>; 2],
    /// The states that the last expansion gave a path to and that the other side knows.
    touched: Vec<[Id; 2]>,
    /// The cheapest way through a state that both sides know.
    best: Option<(CostOf<S>, [Id; 2])>,
    /// No solution other than `best` costs less.
    floor: CostOf<S>,
}

impl<S: StateSpace, R: SideOrder<S>, K: Store<S>> TwoWays<S, R, K> {
    pub(super) fn new(orders: [R; 2], store: K) -> Self {
        let waves = orders.map(|order| BestFirst::new(order, store.clone()));
        Self { waves, heads: [None; 2], touched: Vec::new(), best: None, floor: Cost::ZERO }
    }

    fn expand<D: Direction<S>, O: Observer<S>>(
        &mut self,
        space: &S,
        head: Entry<CostOf<S>>,
        context: &mut Context<S, O>,
    ) -> Step {
        let side = D::SIDE as usize;
        let [forward, backward] = &mut self.waves;
        let (wave, other) = if side == 0 { (forward, backward) } else { (backward, forward) };
        wave.expand::<D, O>(space, head, context, |seen, id, cost, _| {
            if seen[id].data == cost
                && let Some(known) = other.seen.id_of(space, &seen[id].state)
            {
                self.touched.push(if side == 0 { [id, known] } else { [known, id] });
            }
            Ok(())
        })?;
        self.heads[side] = wave.pop();
        while let Some(ids) = self.touched.pop() {
            self.meet(ids, context);
        }
        Ok(())
    }

    fn meet<O: Observer<S>>(&mut self, ids: [Id; 2], context: &mut Context<S, O>) {
        let [forward, backward] = &self.waves;
        let depth = forward.depth_of(ids[0]).saturating_add(backward.depth_of(ids[1]));
        if let Some(cost) = context.add(forward.seen[ids[0]].data, backward.seen[ids[1]].data)
            && self.best.is_none_or(|(best, _)| cost < best)
            && context.allows(depth, cost)
        {
            self.best = Some((cost, ids));
        }
    }

    /// The states of the best solution so far.
    fn joined_trail(&self) -> Option<Vec<S::State>> {
        let ([forward, backward], (_, ids)) = (&self.waves, self.best?);
        let mut trail = forward.seen.trail(ids[0]);
        trail.extend(backward.seen.ancestry(ids[1]).skip(1).map(|node| node.state.clone()));
        Some(trail)
    }
}

impl<S: Goals + Predecessors, R: SideOrder<S>, K: Store<S>> Run<S> for TwoWays<S, R, K> {
    fn seed<O: Observer<S>>(
        &mut self,
        space: &S,
        starts: impl Iterator<Item = S::State>,
        _: bool,
        context: &mut Context<S, O>,
    ) -> Step {
        let mut starts = starts.fuse();
        // Each estimate of the way back looks at every start, so with many there are none.
        let few: Vec<_> = starts.by_ref().take(33).collect();
        for wave in &mut self.waves {
            wave.order.aim(if few.len() <= 32 { &few } else { &[] });
        }
        let [forward, backward] = &mut self.waves;
        forward.begin::<Forward, O>(space, few.into_iter().chain(starts), context)?;
        backward.begin::<Backward, O>(
            space,
            checked_goals(space, context)?.into_iter(),
            context,
        )?;
        self.heads = [forward.pop(), backward.pop()];
        for goal in 0..self.waves[1].seen.len() {
            if let Some(start) = self.waves[0].seen.id_of(space, &self.waves[1].seen[goal].state) {
                self.meet([start, goal], context);
            }
        }
        Ok(())
    }

    fn advance<O: Observer<S>>(
        &mut self,
        space: &S,
        context: &mut Context<S, O>,
    ) -> Step<Option<Vec<S::State>>> {
        // A side that has run dry has met the other wherever it can.
        while let [Some(forward), Some(backward)] = self.heads {
            let bound = R::joint_bound(forward.priority, backward.priority);
            self.floor = greatest(self.floor, bound.unwrap_or(self.floor));
            if self.best.is_some_and(|(best, _)| best <= self.floor) {
                break;
            }
            context.meter.allowance()?;
            if context.meter.expanded.is_multiple_of(2) {
                self.expand::<Forward, O>(space, forward, context)?;
            } else {
                self.expand::<Backward, O>(space, backward, context)?;
            }
        }
        if let Some((cost, [id, _])) = self.best {
            context.emit(|| Event::new(EventKind::Meet, &self.waves[0].seen[id].state, cost));
        }
        Ok(self.joined_trail())
    }

    fn guarantee(&self) -> Guarantee {
        self.waves[0].guarantee()
    }

    fn lower_bound(&self) -> CostOf<S> {
        self.best.map_or(self.floor, |(best, _)| least(best, self.floor))
    }

    fn best_trail(&self) -> Option<Vec<S::State>> {
        self.joined_trail().or_else(|| self.waves[0].best_trail())
    }

    fn frontier(&self) -> Vec<&S::State> {
        let sides = self.waves.iter().zip(self.heads).flat_map(|(wave, head)| {
            let head = head.map(|head| &wave.seen[head.id].state);
            let rest = wave.frontier().into_iter().filter(move |&state| Some(state) != head);
            head.into_iter().chain(rest)
        });
        sides.collect()
    }

    fn exchange(&mut self, workspace: &mut Workspace<S::State, S::Cost>) {
        (0..2).for_each(|side| self.waves[side].exchange_side(workspace, side));
    }
}
