//! The states to check.
//!
//! The states are collected with a plain map and a plain loop, and not with an engine. The space may be faulty, so it
//! must be explored even where an engine would stop, or would trust a declaration.

use std::hash::BuildHasher;

use rustc_hash::{FxBuildHasher, FxHashMap};

use super::hubs::Hubs;
use super::{Checker, Lister, successors};
use crate::runtime::{Meter, Step, heap_usage};
use crate::space::StateSpace;

const WALK_LENGTH: usize = 500;

pub(super) struct Sample<State> {
    /// Those nearest the starts come first, in breadth-first order.
    pub(super) states: Vec<State>,
    /// The parent of each state, on a path from a start.
    pub(super) parents: Vec<Option<usize>>,
    pub(super) ids: FxHashMap<State, usize>,
    pub(super) is_exhaustive: bool,
    /// The goals, if the problem lists them and there are not too many.
    pub(super) goals: Option<Vec<State>>,
}

impl<State> Default for Sample<State> {
    fn default() -> Self {
        let (states, parents, ids) = Default::default();
        Self { states, parents, ids, is_exhaustive: false, goals: None }
    }
}

impl<State: Clone + Eq + std::hash::Hash> Sample<State> {
    pub(super) fn gather<S: StateSpace<State = State>>(
        &mut self,
        checker: &Checker<'_, S>,
        meter: &mut Meter,
    ) -> Step {
        let Checker { space, starts, max_states, .. } = checker;
        let goals = match checker.goals {
            Some(list) => list(space, max_states.saturating_mul(10), meter)?,
            None => None,
        };
        self.is_exhaustive = self.explore(*space, starts, *max_states, None, meter)?;
        if !self.is_exhaustive {
            // An overestimate can be detected only at a state whose path to a goal is in the sample.
            if let (Some(goals), Some(predecessors)) = (&goals, checker.predecessors) {
                self.explore(*space, goals, max_states / 4, Some(predecessors), meter)?;
            }
            self.walk_randomly(checker, max_states / 4, meter)?;
        }
        self.goals = goals;
        Ok(())
    }

    fn add<S: StateSpace<State = State>>(
        &mut self,
        space: &S,
        state: State,
        parent: Option<usize>,
        meter: &mut Meter,
    ) -> Step<usize> {
        if let Some(&id) = self.ids.get(&state) {
            return Ok(id);
        }
        if self.ids.len() == self.ids.capacity() {
            // The map doubles, and holds its old table until the new one is filled.
            let bytes = self.ids.len() / 7 * 8 * (size_of::<(State, usize)>() + 1);
            meter.charge(2 * bytes)?;
            meter.release(bytes);
        }
        meter.charge(2 * heap_usage(space, &state))?;
        meter.push(&mut self.parents, parent)?;
        meter.push(&mut self.states, state.clone())?;
        self.ids.insert(state, self.states.len() - 1);
        Ok(self.states.len() - 1)
    }

    /// Adds up to `budget` states in breadth-first order, and returns whether no more are reachable. It searches
    /// forward unless it is given `predecessors`.
    fn explore<S: StateSpace<State = State>>(
        &mut self,
        space: &S,
        seeds: &[State],
        budget: usize,
        predecessors: Option<Lister<S>>,
        meter: &mut Meter,
    ) -> Step<bool> {
        let mut next = self.states.len();
        let limit = next.saturating_add(budget);
        for seed in seeds {
            self.add(space, seed.clone(), None, meter)?;
        }
        let mut is_whole = true;
        while let Some(state) = self.states.get(next) {
            meter.expand()?;
            let found = predecessors.unwrap_or(successors)(space, state);
            is_whole &= found.is_ok();
            for (neighbour, _) in found.unwrap_or_default() {
                if self.states.len() >= limit && !self.ids.contains_key(&neighbour) {
                    return Ok(false);
                }
                self.add(space, neighbour, predecessors.is_none().then_some(next), meter)?;
            }
            next += 1;
        }
        Ok(is_whole)
    }

    /// Takes random steps from the starts, to see states too deep for breadth-first order.
    fn walk_randomly<S: StateSpace<State = State>>(
        &mut self,
        Checker { space, starts, .. }: &Checker<'_, S>,
        steps: usize,
        meter: &mut Meter,
    ) -> Step {
        let (mut here, mut hubs) = (None::<usize>, Hubs::new(*space, successors));
        for step in 0..steps {
            meter.expand()?;
            let random = FxBuildHasher.hash_one(FxBuildHasher.hash_one(step)) as usize;
            let from = here.filter(|_| step % WALK_LENGTH != 0);
            let next = match from {
                Some(id) => hubs
                    .with_moves(&self.states[id], meter, |moves| {
                        Some(moves[random.checked_rem(moves.len())?].0.clone())
                    })?
                    .flatten(),
                None => random.checked_rem(starts.len()).map(|choice| starts[choice].clone()),
            };
            here = next.map(|next| self.add(*space, next, from, meter)).transpose()?;
        }
        Ok(())
    }
}
