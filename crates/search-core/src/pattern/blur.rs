//! An abstraction that is given as one closure, and how it is checked.

use rustc_hash::FxHashSet;

use crate::cost::{Cost, EdgeCost};
use crate::path::canonical;
use crate::space::{CostOf, Goals, Problem, Sink, StateSpace, Successors};
use crate::stop::{SpaceError, StopReason};

/// A simplified view of a problem. A closure *blurs* each state, for example by clearing a field or by making some
/// tiles identical.
///
/// The problem's own moves are applied to blurred states, and the results are blurred again. A blur is **sound** if
/// each real move either leaves the blurred state unchanged, or is matched by a move of the blurred state that costs no
/// more. [`Builder::build_blurred`](super::Builder::build_blurred) builds its table.
#[must_use]
pub struct Blur<'a, S: StateSpace, F> {
    pub(super) space: &'a S,
    pub(super) blur: F,
    /// The blurred goals, if the problem lists its own.
    pub(super) goals: FxHashSet<S::State>,
    test: Option<Test<'a, S::State>>,
    counts: Option<Counts<'a, S::State>>,
}

type Test<'a, State> = Box<dyn Fn(&State) -> bool + 'a>;
type Counts<'a, State> = Box<dyn Fn(&State, &State) -> bool + 'a>;

impl<'a, S: Problem, F: Fn(&S::State) -> S::State> Blur<'a, S, F> {
    /// Creates a blur of `problem`. Its goals are the blurred goals of the problem.
    pub fn new(problem: &'a S, blur: F) -> Self
    where
        S: Goals,
    {
        let goals = problem.goals().into_iter().map(|goal| image(problem, &blur, &goal)).collect();
        Self { space: problem, blur, goals, test: None, counts: None }
    }

    /// Creates a blur of a problem that does not list its goals. `is_goal` must accept every blurred goal.
    pub fn with_goal_test(
        problem: &'a S,
        blur: F,
        is_goal: impl Fn(&S::State) -> bool + 'a,
    ) -> Self {
        Self {
            space: problem,
            blur,
            goals: FxHashSet::default(),
            test: Some(Box::new(is_goal)),
            counts: None,
        }
    }

    /// Makes a move free unless `counts` accepts the blurred states before and after it. Tables can be
    /// [summed](crate::heuristic::sum) if no move counts in more than one table. A move that leaves the blurred state
    /// unchanged never counts.
    pub fn counting(self, counts: impl Fn(&S::State, &S::State) -> bool + 'a) -> Self {
        Self { counts: Some(Box::new(counts)), ..self }
    }

    /// Returns a message if the blur is unsound at this real state.
    pub(crate) fn fault(
        &self,
        state: &S::State,
        show: &dyn Fn(&S::State) -> String,
    ) -> Option<String> {
        let blurred = image(self.space, &self.blur, state);
        if self.space.is_goal(state) && !self.is_goal(&blurred) {
            return Some(format!(
                "{} is a goal, but blurs to {}, which is not",
                show(state),
                show(&blurred)
            ));
        }
        let (mut real, mut matching) = (Successors::new(), Successors::new());
        let matching = Vec::from_iter(matching.of(self, &blurred).into_iter().flatten());
        real.of(self.space, state).ok()?.find_map(|(_, next, cost)| {
            let wanted = image(self.space, &self.blur, &canonical(self.space, &next));
            let is_matched = matching.iter().any(|(_, to, least)| *to == wanted && *least <= cost.total());
            (wanted != blurred && !is_matched).then(|| {
                let [state, next, blurred, wanted] = [state, &next, &blurred, &wanted].map(show);
                format!("{state} has a move to {next}, but blurred, {blurred} has none as cheap to {wanted}")
            })
        })
    }

    /// Tests the blur's soundness on some random walks from `starts`. The walks are the same in every run.
    pub(super) fn try_out(&self, starts: &[S::State]) -> Result<(), StopReason>
    where
        S::State: std::fmt::Debug,
    {
        const WALKS: usize = 20;
        const STEPS: usize = 100;
        let (mut moves, mut random) = (Successors::new(), 1_u64);
        for start in starts.iter().cycle().take(WALKS) {
            let mut state = canonical(self.space, start);
            for _ in 0..STEPS {
                if let Some(fault) = self.fault(&state, &|state| format!("{state:?}")) {
                    return Err(StopReason::UnsoundBlur(SpaceError::new(fault)));
                }
                random = random.wrapping_mul(6_364_136_223_846_793_005).wrapping_add(1);
                let mut next = moves.of(self.space, &state)?;
                let Some(step) = next.nth((random >> 33) as usize % next.len().max(1)) else {
                    break;
                };
                state = canonical(self.space, &step.1);
            }
        }
        Ok(())
    }
}

/// Returns the blurred state that stands for a real one.
#[inline]
pub(super) fn image<S: StateSpace>(
    space: &S,
    blur: impl Fn(&S::State) -> S::State,
    state: &S::State,
) -> S::State {
    let mut blurred = blur(state);
    space.canonicalize(&mut blurred);
    blurred
}

/// A blur is never packed, because a blurred state may break the bounds of a real state.
impl<S: Problem, F: Fn(&S::State) -> S::State> StateSpace for Blur<'_, S, F> {
    type State = S::State;
    type Action = ();
    type Cost = CostOf<S>;

    #[inline]
    fn successors(&self, state: &S::State, out: &mut impl Sink<Self>) {
        let relay = |out: &mut _, _, next, cost: S::Cost| {
            let next = image(self.space, &self.blur, &next);
            if next != *state {
                let counts = self.counts.as_ref().is_none_or(|counts| counts(state, &next));
                Sink::<Self>::push(out, (), next, if counts { cost.total() } else { Cost::ZERO });
            }
        };
        self.space.successors(state, &mut out.adapt(relay));
    }
}

impl<S: Problem, F: Fn(&S::State) -> S::State> Problem for Blur<'_, S, F> {
    fn is_goal(&self, state: &S::State) -> bool {
        self.test.as_ref().map_or_else(|| self.goals.contains(state), |test| test(state))
    }
}

impl<S: StateSpace, F> std::fmt::Debug for Blur<'_, S, F> {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_struct("Blur").finish_non_exhaustive()
    }
}
