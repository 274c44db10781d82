//! Chooses an admissible heuristic by measuring the candidates on the task.
//!
//! Each candidate guides a trial search for the same amount of work. If one trial ends, that candidate is chosen.
//! Otherwise the work is multiplied by five, and the pattern databases get that much more work too. After the last round,
//! the candidate whose search has proved the higher lower bound is chosen.
//!
//! Work is counted in steps and not in seconds, so the choice is the same in every run.

use std::cell::{Cell, RefCell};
use std::fmt;

use rustc_hash::FxHashMap;
use search_core::heuristic::Zero;
use search_core::prelude::*;

use super::lmcut::LmCut;
use super::patterns::{Improver, PatternDatabases, ROUNDS};
use super::relaxed_costs::HMax;
use crate::encoding::State;
use crate::task::{ActionCost, Task};
use crate::watch::Watch;

/// A trial gets this many steps for each unit of work that the pattern databases get. A step takes about 2 ns.
const STEPS_PER_WORK: usize = 20;
/// The steps that a search spends on a new state, apart from its estimate.
const STEPS_PER_STATE: usize = 100;

/// The admissible heuristic that suits a task best.
pub struct Auto(Choice);

enum Choice {
    Blind,
    HMax(HMax),
    Patterns(PatternDatabases),
    /// The map has the estimates that the trials computed, so the real search need not compute them again.
    LmCut(LmCut, FxHashMap<State, u32>),
}

/// The result of a trial search.
struct Trial {
    has_ended: bool,
    /// The lower bound that the search is expected to reach with more work.
    promise: u64,
}

/// Runs A* for a number of steps. `estimate` returns an estimate, and the steps that it took.
fn trial(
    task: &Task,
    steps: usize,
    watch: &Watch<'_>,
    estimate: &dyn Fn(&State) -> (u32, usize),
) -> Result<Trial, StopReason> {
    let spent = Cell::new(0);
    let heuristic = |state: &State| {
        let (estimate, steps) = estimate(state);
        spent.set(spent.get() + steps + STEPS_PER_STATE);
        estimate
    };
    let mut search = Search::new(task, task.start()).paused(AStar::new().heuristic(heuristic));
    let mut bounds = [0; 2];
    for (bound, limit) in bounds.iter_mut().zip([steps / 8, steps]) {
        while spent.get() < limit && watch.has_room(search.stats().peak_bytes) {
            let before = spent.get();
            // Many expansions are made at a time, unless they are slow.
            let expansions = (search.stats().expanded / 8).clamp(1, 256);
            if search.step(expansions).is_some() {
                return Ok(Trial { has_ended: true, promise: u64::MAX });
            }
            spent.set(spent.get() + STEPS_PER_STATE * expansions as usize);
            watch.step(spent.get() - before)?;
        }
        *bound = u64::from(search.lower_bound());
    }
    Ok(Trial { has_ended: false, promise: (2 * bounds[1]).saturating_sub(bounds[0]) })
}

impl Auto {
    /// Measures the candidates, and chooses one. This takes up to about a second.
    ///
    /// The candidates are [`PatternDatabases`] and [`LmCut`]. For a task with conditional effects, they are [`HMax`] and
    /// no heuristic at all.
    ///
    /// # Errors
    /// The time limit is reached, or the work is cancelled.
    pub fn new<C>(task: &Task<C>, limits: &Limits) -> Result<Self, StopReason> {
        let (task, watch) = (task.with_cost_type(), Watch::new(limits));
        match LmCut::new(&task) {
            Some(lmcut) => patterns_or_lmcut(&task, lmcut, &watch),
            None => blind_or_hmax(&task, &watch),
        }
        .map(Self)
    }
}

fn patterns_or_lmcut(task: &Task, lmcut: LmCut, watch: &Watch<'_>) -> Result<Choice, StopReason> {
    let mut improver = Improver::new(task, watch);
    let known = RefCell::new(FxHashMap::default());
    let remembered = |state: &State| {
        *known
            .borrow_mut()
            .entry(state.clone())
            .or_insert_with(|| lmcut.measured(&task.data, state))
    };
    for (round, work) in ROUNDS.into_iter().enumerate() {
        improver.add_patterns(work)?;
        let (patterns, steps) = (improver.heuristic()?, work * STEPS_PER_WORK);
        let lookups = patterns.steps();
        let by_patterns =
            trial(task, steps, watch, &|state| (patterns.estimate(task, state), lookups))?;
        if by_patterns.has_ended {
            return Ok(Choice::Patterns(patterns));
        }
        let by_lmcut = trial(task, steps, watch, &remembered)?;
        if by_lmcut.has_ended {
            break;
        } else if round + 1 == ROUNDS.len() && by_patterns.promise >= by_lmcut.promise {
            return Ok(Choice::Patterns(patterns));
        }
    }
    let known = known.into_inner().into_iter().map(|(state, (estimate, _))| (state, estimate));
    Ok(Choice::LmCut(lmcut, known.collect()))
}

fn blind_or_hmax(task: &Task, watch: &Watch<'_>) -> Result<Choice, StopReason> {
    let (hmax, steps) = (HMax::new(task), ROUNDS[1] * 2 * STEPS_PER_WORK);
    let effects = task
        .data
        .encoding
        .operators
        .iter()
        .map(|operator| operator.conditional.len())
        .sum::<usize>();
    // Each new state also pays for testing the conditional effects of one action.
    let tests = effects / task.data.encoding.operators.len().max(1);
    let blind = trial(task, steps, watch, &|_| (0, tests))?;
    if blind.has_ended {
        return Ok(Choice::Blind);
    }
    let guided =
        trial(task, steps, watch, &|state| (hmax.estimate(task, state), tests + hmax.steps()))?;
    Ok(if guided.promise > blind.promise { Choice::HMax(hmax) } else { Choice::Blind })
}

impl<C: ActionCost> Heuristic<Task<C>> for Auto {
    fn estimate(&self, task: &Task<C>, state: &State) -> u32 {
        match &self.0 {
            Choice::Blind => Zero.estimate(task, state),
            Choice::HMax(hmax) => hmax.estimate(task, state),
            Choice::Patterns(patterns) => patterns.estimate(task, state),
            Choice::LmCut(lmcut, known) => {
                known.get(state).copied().unwrap_or_else(|| lmcut.estimate(task, state))
            }
        }
    }
}

/// Writes the name of the heuristic that was chosen.
impl fmt::Display for Auto {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self.0 {
            Choice::Blind => "blind",
            Choice::HMax(_) => "hmax",
            Choice::Patterns(_) => "pdb",
            Choice::LmCut(..) => "lmcut",
        })
    }
}
