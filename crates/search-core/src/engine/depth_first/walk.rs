//! The depth-first loop, on an explicit stack so that no path is too long for it.

use std::mem::swap;

use super::deepening::Deepening;
use crate::cost::{Cost, least};
use crate::engine::Run;
use crate::heuristic::Heuristic;
use crate::observer::{Event, EventKind, Observer};
use crate::report::Guarantee;
use crate::runtime::{Context, Expansion, Forward, Step};
use crate::space::{CostOf, Problem, StateSpace};
use crate::store::{Lookup, NO_PARENT, Node, Registry, Store};
use crate::workspace::{Frame, Workspace};

/// What tells one depth-first engine from another.
#[derive(Clone, Copy, PartialEq)]
pub enum Strategy {
    /// Never enter a state twice, and stop at the first goal.
    FirstGoal,
    /// Forget a state on leaving it, and go on until no cheaper goal is possible.
    BestGoal,
    /// As `BestGoal`, in rounds under a rising bound.
    Deepening,
}

pub struct DepthFirst<S: StateSpace, H, K> {
    strategy: Strategy,
    heuristic: H,
    starts: Vec<S::State>,
    next_start: usize,
    /// The states that may not be entered: those on the path, or all that ever were.
    seen: Registry<S, (), K>,
    path: Vec<Frame<CostOf<S>>>,
    /// The untried moves of every state on the path, the next one last.
    untried: Expansion<S>,
    /// The best solution so far.
    incumbent: Option<(CostOf<S>, Vec<S::State>)>,
    /// No solution costs less.
    floor: CostOf<S>,
    rounds: Option<Deepening<CostOf<S>>>,
}

impl<S: Problem, H: Heuristic<S>, K: Store<S>> DepthFirst<S, H, K> {
    pub(crate) fn new(strategy: Strategy, heuristic: H, store: K) -> Self {
        Self {
            strategy,
            heuristic,
            starts: Vec::new(),
            next_start: 0,
            seen: Registry::new(store),
            path: Vec::new(),
            untried: Expansion::new(),
            incumbent: None,
            floor: Cost::ZERO,
            rounds: None,
        }
    }

    /// Whether the incumbent is the answer.
    fn is_settled(&self) -> bool {
        let good_enough = |cost| self.strategy == Strategy::FirstGoal || cost <= self.floor;
        self.incumbent.as_ref().is_some_and(|(cost, _)| good_enough(*cost))
    }

    /// Steps into `state`, unless it closes a cycle or cannot lead to a better solution.
    #[inline]
    fn enter<O: Observer<S>>(
        &mut self,
        space: &S,
        (action, state, cost): (Option<S::Action>, S::State, CostOf<S>),
        context: &mut Context<S, O>,
    ) -> Step {
        let event = |kind, state| Event::new(kind, state, cost).by(action.as_ref());
        self.seen.reserve(space, 1, &mut context.meter)?;
        let key = self.seen.key(space, &state);
        let Lookup::Vacant(slot) = self.seen.find(space, key, &state) else {
            context.emit(|| event(EventKind::Duplicate, &state));
            return Ok(());
        };
        let estimate = context.checked(match self.path.last() {
            Some(parent) => self.heuristic.estimate_successor(
                space,
                &self.seen[parent.id].state,
                parent.estimate,
                &state,
            ),
            None => self.heuristic.estimate(space, &state),
        })?;
        let Some(total) = context.add(cost, estimate) else {
            context.emit(|| event(EventKind::Prune, &state));
            return Ok(());
        };
        let beaten = self.incumbent.as_ref().is_some_and(|(best, _)| total >= *best);
        if beaten
            || !context.allows(self.path.len() as u32, total)
            || !self.rounds.as_mut().is_none_or(|rounds| rounds.admits(total))
        {
            context.emit(|| event(EventKind::Prune, &state).ranked(total, estimate));
            return Ok(());
        }

        let parent = self.path.last().map_or(NO_PARENT, |frame| frame.id);
        let id =
            self.seen.add(space, slot, key, Node::new(state, parent, ()), &mut context.meter)?;
        let state = &self.seen[id].state;
        let kind = if parent == NO_PARENT { EventKind::Start } else { EventKind::Generate };
        context.emit(|| event(kind, state).ranked(total, estimate));
        let mut moves = None;
        if space.is_goal(state) {
            context.emit(|| Event::new(EventKind::Goal, state, cost));
            self.incumbent = Some((cost, self.seen.trail(id)));
            // No path that goes on from a goal is cheaper.
            moves = Some(self.untried.edges.len());
        }
        context.meter.push(&mut self.path, Frame { id, cost, estimate, moves })
    }

    /// Puts the moves of the state at the end of the path on the stack.
    #[inline]
    fn expand<O: Observer<S>>(&mut self, space: &S, context: &mut Context<S, O>) -> Step {
        let Self { path, untried, seen, .. } = self;
        let Some(frame) = path.last_mut() else { return Ok(()) };
        context.meter.expand()?;
        let (state, first) = (&seen[frame.id].state, untried.edges.len());
        context.emit(|| Event::new(EventKind::Expand, state, frame.cost));
        untried.append::<Forward, O>(space, state, &mut context.meter);
        untried.confirm(&mut context.meter)?;
        untried.edges[first..].reverse();
        if O::ACTIVE {
            untried.actions[first..].reverse();
        }
        frame.moves = Some(first);
        Ok(())
    }

    /// Begins another round, if one could find something.
    fn deepen<O: Observer<S>>(&mut self, context: &mut Context<S, O>) -> bool {
        let Some(rounds) = self.rounds.as_mut().filter(|_| self.incumbent.is_none()) else {
            return false;
        };
        let Some(floor) = rounds.deepen(context.meter.expanded) else { return false };
        (self.floor, self.next_start) = (floor, 0);
        context.emit(|| Event::new(EventKind::Deepen, &self.starts[0], rounds.bound));
        true
    }

    #[inline]
    fn backtrack<O: Observer<S>>(&mut self, space: &S, context: &mut Context<S, O>) {
        let Some(frame) = self.path.pop() else { return };
        context.emit(|| Event::new(EventKind::Backtrack, &self.seen[frame.id].state, frame.cost));
        if self.strategy != Strategy::FirstGoal {
            self.seen.pop(space, &mut context.meter);
        }
    }
}

impl<S: Problem, H: Heuristic<S>, K: Store<S>> Run<S> for DepthFirst<S, H, K> {
    fn seed<O: Observer<S>>(
        &mut self,
        space: &S,
        starts: impl Iterator<Item = S::State>,
        single: bool,
        context: &mut Context<S, O>,
    ) -> Step {
        self.seen.set_single_root(single);
        let mut floor = None;
        for start in starts {
            let estimate = context.checked(self.heuristic.estimate(space, &start))?;
            floor = Some(floor.map_or(estimate, |floor| least(floor, estimate)));
            context.meter.tick(self.starts.len())?;
            context.meter.push(&mut self.starts, start)?;
        }
        self.floor = floor.unwrap_or(Cost::ZERO);
        self.rounds = (self.strategy == Strategy::Deepening).then(|| Deepening::new(self.floor));
        Ok(())
    }

    fn advance<O: Observer<S>>(
        &mut self,
        space: &S,
        context: &mut Context<S, O>,
    ) -> Step<Option<Vec<S::State>>> {
        while !self.is_settled() {
            match self.path.last() {
                None => {
                    if self.next_start == self.starts.len() && !self.deepen(context) {
                        break;
                    }
                    let start = self.starts[self.next_start].clone();
                    context.meter.tick(self.next_start)?;
                    self.next_start += 1;
                    self.enter(space, (None, start, Cost::ZERO), context)?;
                }
                Some(Frame { moves: None, .. }) => self.expand(space, context)?,
                Some(&Frame { moves: Some(first), cost, .. }) => {
                    let Some((action, state, step)) = self.untried.pop_above::<O>(first) else {
                        self.backtrack(space, context);
                        continue;
                    };
                    context.meter.generated += 1;
                    match context.extend(cost, step)? {
                        Some(cost) => self.enter(space, (action, state, cost), context)?,
                        None => context.emit(|| {
                            Event::new(EventKind::Prune, &state, cost).by(action.as_ref())
                        }),
                    }
                }
            }
        }
        Ok(self.incumbent.take().map(|(_, trail)| trail))
    }

    fn guarantee(&self) -> Guarantee {
        match self.strategy {
            Strategy::FirstGoal => Guarantee::None,
            Strategy::BestGoal | Strategy::Deepening => self.heuristic.guarantee(),
        }
    }

    fn lower_bound(&self) -> CostOf<S> {
        self.floor
    }

    fn frontier(&self) -> Vec<&S::State> {
        let entered = self
            .path
            .last()
            .filter(|frame| frame.moves.is_none())
            .map(|frame| &self.seen[frame.id].state);
        let untried = self.untried.edges.iter().rev().map(|(state, _)| state);
        entered.into_iter().chain(untried).chain(&self.starts[self.next_start..]).collect()
    }

    fn exchange(&mut self, workspace: &mut Workspace<S::State, S::Cost>) {
        self.seen.exchange(&mut workspace.plain[0]);
        self.untried.exchange(&mut workspace.buffers[0]);
        swap(&mut self.starts, &mut workspace.starts);
        swap(&mut self.path, &mut workspace.frames);
    }

    fn best_trail(&self) -> Option<Vec<S::State>> {
        if let Some((_, trail)) = &self.incumbent {
            return Some(trail.clone());
        }
        // The path may fill the memory limit, and a copy of it all would then break that.
        let closest = self
            .path
            .iter()
            .take(10_000)
            .reduce(|best, frame| if frame.estimate <= best.estimate { frame } else { best });
        closest.map(|frame| self.seen.trail(frame.id))
    }
}
