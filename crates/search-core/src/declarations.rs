//! Tests what a problem declares about itself, one state at a time.
//!
//! A declaration such as "every move can be undone" cannot be proved cheaply, but one move can refute it. Searches test
//! the states that they stored, and the checker tests its sample. Both use the [`Auditor`] here.

use std::hash::BuildHasher;

use rustc_hash::{FxBuildHasher, FxHashMap, FxHashSet};

use crate::cost::{Cost, EdgeCost};
use crate::describe::describe;
use crate::path::{PathOf, canonical};
use crate::space::{CostOf, Predecessors, Problem, StateSpace, Successors};
use crate::stop::{Contract, Declaration, StopReason};

/// The test of one state lists about this many moves at most. Without a bound, its work would grow with the square of
/// the number of neighbours, and no limit could interrupt it.
const MAX_WORK_PER_STATE: u64 = 1_000_000;

/// The states at the other end of some moves, each with the cost of its move.
type Neighbours<S> = Vec<(<S as StateSpace>::State, CostOf<S>)>;

/// Lists the moves out of a state or into it. Returns `None` if the space fails, which refutes nothing.
pub(crate) type Lister<S> = fn(&S, &<S as StateSpace>::State) -> Option<Neighbours<S>>;

pub(crate) type GoalTest<S> = fn(&S, &<S as StateSpace>::State) -> bool;

pub(crate) fn successors<S: StateSpace>(space: &S, state: &S::State) -> Option<Neighbours<S>> {
    let mut moves = Successors::new();
    Some(moves.of(space, state).ok()?.map(|(_, next, cost)| (next, cost.total())).collect())
}

pub(crate) fn predecessors<S: Predecessors>(space: &S, state: &S::State) -> Option<Neighbours<S>> {
    let mut moves = Successors::new();
    Some(moves.leading_to(space, state).ok()?.map(|(_, from, cost)| (from, cost.total())).collect())
}

/// Looks for evidence against the declarations of one space.
pub(crate) struct Auditor<'a, S: StateSpace> {
    space: &'a S,
    show: &'a dyn Fn(&S::State) -> String,
    /// The number of moves listed so far, which callers use to bound the work.
    pub work: u64,
    /// Whether some state has differed from its representative.
    pub has_seen_symmetry: bool,
}

impl<'a, S: StateSpace> Auditor<'a, S> {
    pub fn new(space: &'a S) -> Self {
        Self::showing(space, &describe)
    }

    pub fn showing(space: &'a S, show: &'a dyn Fn(&S::State) -> String) -> Self {
        Self { space, show, work: 0, has_seen_symmetry: false }
    }

    #[inline(never)]
    fn list(&mut self, lister: Lister<S>, state: &S::State) -> Option<Neighbours<S>> {
        let neighbours = lister(self.space, state)?;
        self.work += 1 + neighbours.len() as u64;
        Some(neighbours)
    }

    pub fn successors(&mut self, state: &S::State) -> Neighbours<S> {
        self.list(successors, state).unwrap_or_default()
    }

    /// Returns whether `lister` is known to give no move from `from` to `to` at this cost, or at any cost.
    #[inline(never)]
    fn lacks(
        &mut self,
        lister: Lister<S>,
        [from, to]: [&S::State; 2],
        cost: Option<CostOf<S>>,
    ) -> bool {
        self.list(lister, from).is_some_and(|moves| {
            !moves.iter().any(|(end, other)| {
                cost.is_none_or(|cost| other.is_close(cost)) && canonical(self.space, end) == *to
            })
        })
    }

    /// Checks that each move out of the representative `state` can be undone.
    pub fn check_reversible(&mut self, state: &S::State) -> Result<(), StopReason> {
        let max_work = self.work + MAX_WORK_PER_STATE;
        for (next, _) in self.successors(state) {
            if self.work > max_work {
                break;
            }
            let next = canonical(self.space, &next);
            if self.lacks(successors, [&next, state], None) {
                let [state, next] = [state, &next].map(self.show);
                let evidence = format!("no move undoes the move from {state} to {next}");
                return Err(Declaration::Reversible.refuted(evidence));
            }
        }
        Ok(())
    }

    /// Checks that `predecessors` agrees with the successors on every move into or out of the representative `state`.
    pub fn check_predecessors(
        &mut self,
        state: &S::State,
        predecessors: Lister<S>,
    ) -> Result<(), StopReason> {
        let max_work = self.work + MAX_WORK_PER_STATE;
        for (next, cost) in self.successors(state) {
            if self.work > max_work {
                break;
            }
            let next = canonical(self.space, &next);
            if self.lacks(predecessors, [&next, state], Some(cost)) {
                let [state, next] = [state, &next].map(self.show);
                let evidence =
                    format!("they leave out the move from {state} to {next}, of cost {cost:?}");
                return Err(Declaration::Predecessors.refuted(evidence));
            }
        }
        let max_work = self.work + MAX_WORK_PER_STATE;
        for (from, cost) in self.list(predecessors, state).unwrap_or_default() {
            if self.work > max_work {
                break;
            }
            let from = canonical(self.space, &from);
            if self.lacks(successors, [&from, state], Some(cost)) {
                let [from, state] = [&from, state].map(self.show);
                let evidence = format!(
                    "they include a move from {from} to {state}, of cost {cost:?}, that does not exist"
                );
                return Err(Declaration::Predecessors.refuted(evidence));
            }
        }
        Ok(())
    }

    /// Checks that `state` and its representative are both goals or both not goals. Returns the representative if
    /// it is a different state.
    pub fn check_goal_symmetry(
        &mut self,
        state: &S::State,
        is_goal: GoalTest<S>,
    ) -> Result<Option<S::State>, StopReason> {
        let representative = canonical(self.space, state);
        if representative == *state {
            return Ok(None);
        }
        self.has_seen_symmetry = true;
        let [goal, other] = match [state, &representative].map(|state| is_goal(self.space, state)) {
            [true, false] => [state, &representative].map(self.show),
            [false, true] => [&representative, state].map(self.show),
            _ => return Ok(Some(representative)),
        };
        Err(Declaration::Symmetric
            .refuted(format!("it treats the goal {goal} as equal to {other}, which is not a goal")))
    }

    /// Checks that the search loses nothing when it replaces `state` with its representative.
    pub fn check_symmetry(
        &mut self,
        state: &S::State,
        is_goal: GoalTest<S>,
    ) -> Result<(), StopReason> {
        let Some(representative) = self.check_goal_symmetry(state, is_goal)? else {
            return Ok(());
        };
        let Some(own) = self.list(successors, state) else { return Ok(()) };
        let Some(theirs) = self.list(successors, &representative) else { return Ok(()) };
        for (next, _) in &own {
            self.check_goal_symmetry(next, is_goal)?;
        }
        for (one, moves, other, other_moves) in
            [(state, &own, &representative, &theirs), (&representative, &theirs, state, &own)]
        {
            if let Some(next) = self.unmatched(moves, other_moves, &representative) {
                let [one, other, next] = [one, other, next].map(self.show);
                return Err(Declaration::Symmetric.refuted(format!(
                    "it treats {one} as equal to {other}, which has no equivalent of the move from {one} to {next}"
                )));
            }
        }
        Ok(())
    }

    /// Returns the end of a move in `moves` that no move in `others` matches at the same cost or less. Moves that stay
    /// within the class of `representative` do not matter.
    fn unmatched<'m>(
        &self,
        moves: &'m Neighbours<S>,
        others: &Neighbours<S>,
        representative: &S::State,
    ) -> Option<&'m S::State> {
        // The index holds hashes and not states, so that its table is compiled only once.
        let (mut ends, mut index) = (Vec::new(), FxHashMap::<u64, Vec<usize>>::default());
        for (next, _) in others {
            let end = canonical(self.space, next);
            index.entry(FxBuildHasher.hash_one(&end)).or_default().push(ends.len());
            ends.push(end);
        }
        let is_matched = |next: &S::State, cost: CostOf<S>| {
            let next = canonical(self.space, next);
            let mut alike = index.get(&FxBuildHasher.hash_one(&next)).into_iter().flatten();
            let is_as_cheap = |other: CostOf<S>| other <= cost || other.is_close(cost);
            next == *representative
                || alike.any(|&at| ends[at] == next && is_as_cheap(others[at].1))
        };
        moves.iter().find(|(next, cost)| !is_matched(next, *cost)).map(|(next, _)| next)
    }

    /// Checks [symmetry](Self::check_symmetry) at each successor of `state`.
    pub fn check_symmetry_after(
        &mut self,
        state: &S::State,
        is_goal: GoalTest<S>,
    ) -> Result<(), StopReason> {
        self.successors(state).iter().try_for_each(|(next, _)| self.check_symmetry(next, is_goal))
    }
}

/// Returns the error for a move that lowers a heuristic from `estimates[0]` to `estimates[1]`, which is more than it
/// costs.
#[cold]
pub(crate) fn inconsistency<C: Cost>([from, to]: [String; 2], estimates: [C; 2]) -> StopReason {
    let [before, after] = estimates;
    Declaration::Consistent.refuted(format!(
        "the move from {from} to {to} lowers it from {before:?} to {after:?}, which is more than the move costs"
    ))
}

/// Tests reversibility and symmetry on the states nearest to `starts`. It lists about `work` moves.
///
/// # Errors
/// Returns [`StopReason::FalseDeclaration`] if one of those states refutes a declaration.
pub fn check_declarations<S: StateSpace>(
    space: &S,
    starts: &[S::State],
    is_goal: fn(&S, &S::State) -> bool,
    work: u64,
) -> Result<(), StopReason> {
    let mut auditor = Auditor::new(space);
    let mut queue =
        std::collections::VecDeque::from_iter(starts.iter().take(work as usize).cloned());
    // Two states with one hash only make the sample smaller.
    let mut seen = FxHashSet::default();
    while auditor.work < work
        && let Some(state) = queue.pop_front()
    {
        auditor.check_symmetry(&state, is_goal)?;
        let state = canonical(space, &state);
        if seen.insert(FxBuildHasher.hash_one(&state)) {
            if space.is_reversible() {
                auditor.check_reversible(&state)?;
            }
            queue.extend(auditor.successors(&state).into_iter().map(|(next, _)| next));
        }
    }
    Ok(())
}

/// Returns `path` if its last state is a goal.
///
/// # Errors
/// Returns an error if it is not. That happens when a symmetry maps a state that is not a goal to one that is.
pub fn ending_in_goal<S: Problem>(space: &S, path: PathOf<S>) -> Result<PathOf<S>, StopReason> {
    if space.is_goal(path.end()) {
        return Ok(path);
    }
    Auditor::new(space).check_goal_symmetry(path.end(), S::is_goal)?;
    Err(StopReason::BrokenContract(Contract::NotAGoal))
}
