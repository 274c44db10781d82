//! Tests a problem's declarations on the states that a search has stored.
//!
//! A debug build tests all of them. A release build tests a sample that takes a few percent of the search's time, and
//! only where the answer rests on a declaration.

use super::{Context, Kernel, Mode, NodeOf};
use crate::cost::Cost;
use crate::declarations::{Auditor, inconsistency};
use crate::describe::describe;
use crate::event::Side::{self, Backward, Forward};
use crate::heuristic::Heuristic;
use crate::path::canonical;
use crate::runtime::{Halt, Step};
use crate::space::{Problem, StateSpace};
use crate::stop::{Declaration, StopReason};
use crate::store::Id;

type Check<'a, S> =
    dyn FnMut(&mut Auditor<'_, S>, Id, &<S as StateSpace>::State) -> Result<(), StopReason> + 'a;

/// How much work an audit may do, in relation to the search.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Effort {
    Sample,
    /// About as much work as the search did. This is used before claiming that there is no path.
    Proof,
    /// Enough for every state, unless some have so many moves that the work would be quadratic.
    Full,
}

impl Effort {
    /// Returns the number of moves that the audit may list, after a search that `generated` this many.
    fn budget(self, generated: u64) -> u64 {
        match self {
            Self::Sample if !cfg!(debug_assertions) => 32 + generated / 16,
            Self::Proof if !cfg!(debug_assertions) => 4096 + generated,
            _ => 100_000 + generated.saturating_mul(64),
        }
    }
}

impl<S: StateSpace> Context<S> {
    /// Runs `check` on the stored states of one side from the id `first` on, until the auditor's work reaches `budget`.
    /// It stops early without an error if time runs out, because the search itself has finished.
    fn audit_states(
        &self,
        auditor: &mut Auditor<'_, S>,
        (side, first, end): (Side, Id, Id),
        budget: u64,
        check: &mut Check<'_, S>,
    ) -> Result<(), StopReason> {
        for id in first..end {
            if auditor.work >= budget || self.meter.is_out_of_time() {
                break;
            }
            check(auditor, id, &self.tables.registries[side].state::<S>(id))?;
        }
        Ok(())
    }

    fn all(&self, side: Side) -> (Side, Id, Id) {
        (side, 0, self.tables.registries[side].len())
    }

    /// Checks that the backward side of a bidirectional search followed real moves, and missed none.
    pub(crate) fn audit_predecessors(&self, space: &S, effort: Effort) -> Result<(), StopReason> {
        let Some(backward) = &self.backward else { return Ok(()) };
        let predecessors = backward.list_for_audit;
        for side in [Forward, Backward] {
            let budget = effort.budget(self.meter.generated / 2);
            self.audit_states(
                &mut Auditor::new(space),
                self.all(side),
                budget,
                &mut |auditor, _, state| {
                    if space.is_reversible() {
                        auditor.check_reversible(state)?;
                    }
                    auditor.check_predecessors(state, predecessors)
                },
            )?;
        }
        Ok(())
    }

    /// Checks that no move and no goal was lost by searching representatives. `is_exhausted` says that the search
    /// expanded every stored state and found no goal.
    pub(crate) fn audit_symmetry(
        &self,
        space: &S,
        effort: Effort,
        is_exhausted: bool,
    ) -> Result<(), StopReason>
    where
        S: Problem,
    {
        let registry = &self.tables.registries[Forward];
        let mut auditor = Auditor::new(space);
        let budget = effort.budget(self.meter.generated);
        for start in self.starts.iter().take(budget as usize) {
            auditor.check_symmetry(start, S::is_goal)?;
        }
        // A space may panic on a state that the search never expanded. Parents and closed states are safe.
        let mut last_parent = None;
        self.audit_states(&mut auditor, self.all(Forward), budget, &mut |auditor, id, state| {
            if is_exhausted || registry.nodes.is_closed(id) && !space.is_goal(state) {
                return auditor.check_symmetry_after(state, S::is_goal);
            }
            let parent = registry.nodes.ancestors(id).nth(1);
            match parent.filter(|_| std::mem::replace(&mut last_parent, parent) != parent) {
                Some(parent) => {
                    auditor.check_symmetry_after(&registry.state::<S>(parent), S::is_goal)
                }
                None => Ok(()),
            }
        })?;
        if !(is_exhausted && auditor.has_seen_symmetry) {
            return Ok(());
        }
        // One goal that is hidden behind a representative would make the proof false, so every successor is tested.
        self.audit_states(&mut auditor, self.all(Forward), u64::MAX, &mut |auditor, _, state| {
            for (next, _) in auditor.successors(state) {
                if space.is_goal(&next) {
                    auditor.check_goal_symmetry(&next, S::is_goal)?;
                }
            }
            Ok(())
        })
    }

    /// Checks that the moves from the states with these ids can be undone, before a census relies on that.
    pub(crate) fn audit_layer(&mut self, space: &S, first: Id, end: Id) -> Step {
        let mut auditor = Auditor::new(space);
        auditor.work = self.audit_work;
        let budget = Effort::Sample.budget(self.meter.generated);
        let checked = self.audit_states(
            &mut auditor,
            (Forward, first, end),
            budget,
            &mut |auditor, _, state| auditor.check_reversible(state),
        );
        self.audit_work = auditor.work;
        checked.map_err(|reason| self.meter.stop(reason))
    }
}

impl<S: StateSpace, M: Mode<S>> Kernel<'_, S, M> {
    /// Stops the search if the move from `parent` to `child` lowers the estimate by more than it costs.
    ///
    /// An algorithm that needs a consistent heuristic should call this for each child that it relaxes.
    #[inline]
    pub fn require_consistent(&mut self, parent: NodeOf<S>, child: NodeOf<S>) -> Step {
        if !exceeds(parent.total(), child.total()) {
            return Ok(());
        }
        Err(self.stop_as_inconsistent(parent, child))
    }

    #[cold]
    #[inline(never)]
    fn stop_as_inconsistent(&mut self, parent: NodeOf<S>, child: NodeOf<S>) -> Halt {
        let states = [parent, child].map(|node| describe(&*self.state(node)));
        self.context.meter.stop(inconsistency(states, [parent.estimate, child.estimate]))
    }

    /// Stops the search if `heuristic` is inconsistent on a move from a stored state, even one that was not expanded.
    ///
    /// An algorithm that needs a consistent heuristic should call this once, before it returns.
    pub fn audit_consistency(&mut self, heuristic: &dyn Heuristic<S>) -> Step
    where
        S: Problem,
    {
        let (space, context) = (self.space, &mut *self.context);
        let budget = Effort::Sample.budget(context.meter.generated);
        let checked = context.audit_states(
            &mut Auditor::new(space),
            context.all(Forward),
            budget,
            &mut |auditor, _, state| {
                if space.is_goal(state) {
                    return Ok(());
                }
                let before = heuristic.estimate(space, state);
                for (next, cost) in auditor.successors(state) {
                    let next = canonical(space, &next);
                    let after = heuristic.estimate(space, &next);
                    if cost.is_valid()
                        && after.checked_add(cost).is_some_and(|sum| exceeds(before, sum))
                    {
                        return Err(inconsistency([state, &next].map(describe), [before, after]));
                    }
                }
                Ok(())
            },
        );
        checked.map_err(|reason| context.meter.stop(reason))
    }

    /// Checks that the dense store did not take one state for another because they share a rank.
    pub(crate) fn audit_ranks(&mut self, is_exhausted: bool) -> Step {
        let (space, store, context) = (self.space, &self.store, &mut *self.context);
        let registry = &context.tables.registries[Forward];
        let budget = Effort::Full.budget(context.meter.generated);
        let mut last_parent = None;
        let checked = context.audit_states(
            &mut Auditor::new(space),
            context.all(Forward),
            budget,
            &mut |auditor, id, _| {
                let parent = registry.nodes.ancestors(id).nth(usize::from(!is_exhausted));
                let Some(parent) =
                    parent.filter(|_| std::mem::replace(&mut last_parent, parent) != parent)
                else {
                    return Ok(());
                };
                for (next, _) in auditor.successors(&registry.state::<S>(parent)) {
                    let next = canonical(space, &next);
                    let rank = store.key(space, &next);
                    let Some(holder) = registry.find::<S>(true, rank, &next, &[]).known() else {
                        continue;
                    };
                    let holder = registry.state::<S>(holder);
                    if *holder != next {
                        let [one, other] = [&*holder, &next].map(describe);
                        return Err(Declaration::Ranks
                            .refuted(format!("{one} and {other} both have the rank {rank}")));
                    }
                }
                Ok(())
            },
        );
        checked.map_err(|reason| context.meter.stop(reason))
    }
}

/// Returns whether `a` is greater than `b` by more than rounding explains.
#[inline]
fn exceeds<C: Cost>(a: C, b: C) -> bool {
    a > b && !a.is_close(b)
}
