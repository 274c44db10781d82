//! The states to check.
//!
//! They are gathered with a plain map and a plain loop, not with an engine: the space is under
//! suspicion, and must be explored even where an engine would stop or trust it.

use std::hash::BuildHasher;

use rustc_hash::{FxBuildHasher, FxHashMap};

use super::{Checker, Neighbours};
use crate::space::Problem;

const WALK_LENGTH: usize = 500;

pub(super) struct Sample<State> {
    /// Those nearest the starts come first, in breadth-first order.
    pub(super) states: Vec<State>,
    /// The state with a move to each, on the way from a start.
    pub(super) parents: Vec<Option<usize>>,
    pub(super) ids: FxHashMap<State, usize>,
    pub(super) is_exhaustive: bool,
}

impl<State: Clone + Eq + std::hash::Hash> Sample<State> {
    pub(super) fn take<S: Problem<State = State>>(checker: &Checker<'_, S>) -> Self {
        let mut sample = Self {
            states: Vec::new(),
            parents: Vec::new(),
            ids: FxHashMap::default(),
            is_exhaustive: true,
        };
        let extra = checker.max_states / 4;
        sample.is_exhaustive =
            sample.spread::<S>(&checker.starts, checker.max_states, true, |state| {
                checker.successors(state)
            });
        if !sample.is_exhaustive {
            // A heuristic can be refuted only where a goal is in sight.
            if let (Some(goals), Some(predecessors)) = (&checker.goals, checker.predecessors) {
                sample.spread::<S>(goals, extra, false, |state| predecessors(checker.space, state));
            }
            sample.wander(checker, extra);
        }
        sample
    }

    fn add(&mut self, state: State, parent: Option<usize>) -> usize {
        *self.ids.entry(state).or_insert_with_key(|state| {
            self.states.push(state.clone());
            self.parents.push(parent);
            self.states.len() - 1
        })
    }

    /// Adds up to `budget` states, breadth first, and returns whether that was all of them.
    fn spread<S: Problem<State = State>>(
        &mut self,
        seeds: &[State],
        budget: usize,
        forward: bool,
        neighbours: impl Fn(&State) -> Neighbours<S>,
    ) -> bool {
        let mut next = self.states.len();
        let limit = next.saturating_add(budget);
        for seed in seeds {
            self.add(seed.clone(), None);
        }
        let mut is_whole = true;
        while let Some(state) = self.states.get(next) {
            let found = neighbours(state);
            is_whole &= found.is_ok();
            for (neighbour, _) in found.unwrap_or_default() {
                if self.states.len() >= limit && !self.ids.contains_key(&neighbour) {
                    return false;
                }
                self.add(neighbour, forward.then_some(next));
            }
            next += 1;
        }
        is_whole
    }

    /// Takes random steps from the starts, to see states too deep for breadth-first order.
    fn wander<S: Problem<State = State>>(&mut self, checker: &Checker<'_, S>, steps: usize) {
        let mut here = None;
        for step in 0..steps {
            let random = FxBuildHasher.hash_one(FxBuildHasher.hash_one(step)) as usize;
            let from = here.filter(|_| step % WALK_LENGTH != 0);
            let mut choices = match from {
                Some(id) => checker
                    .successors(&self.states[id])
                    .unwrap_or_default()
                    .into_iter()
                    .map(|next| next.0)
                    .collect(),
                None => checker.starts.clone(),
            };
            here = random
                .checked_rem(choices.len())
                .map(|choice| self.add(choices.swap_remove(choice), from));
        }
    }
}
