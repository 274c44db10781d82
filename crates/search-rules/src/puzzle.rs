//! [`Psvn`], which implements the traits of `search-core` for a puzzle that was read from text.

use std::fmt;
use std::marker::PhantomData;
use std::sync::Arc;

use search_core::{
    CostOf, Distance, EdgeCost, Encoded, Goals, Predecessors, Problem, Ranked, Sink, StateSpace,
    Unit,
};

use crate::error::{Error, quoted};
use crate::machine::{Machine, Moves, Operator, RowScratch, Shape, State};
use crate::rules::Rules;

/// The most predecessors that one rule may give a state.
const MAX_PREDECESSORS: u64 = 1_000_000;
/// The most outcomes that one rule may have. A search holds all the successors of a state at the same time.
const MAX_OUTCOMES: u64 = 1 << 24;

/// The cost type of a [`Psvn`] puzzle. Use [`Unit`] if every rule costs 1, because the breadth-first engines require
/// it. Otherwise use `u64`.
pub trait RuleCost:
    EdgeCost<Total: Into<u64> + Send + Sync> + Send + Sync + 'static + sealed::Sealed
{
}

impl RuleCost for Unit {}
impl RuleCost for u64 {}

pub(crate) mod sealed {
    use search_core::{EdgeCost, Unit};

    pub trait Sealed: EdgeCost {
        const IS_UNIT: bool;

        fn of_move(cost: u64) -> Self;
        fn of_path(cost: u64) -> Self::Total;
    }

    impl Sealed for Unit {
        const IS_UNIT: bool = true;

        #[inline]
        fn of_move(_: u64) -> Self {
            Self
        }

        #[inline]
        fn of_path(cost: u64) -> u32 {
            cost.try_into().unwrap_or(u32::MAX)
        }
    }

    impl Sealed for u64 {
        const IS_UNIT: bool = false;

        #[inline]
        fn of_move(cost: u64) -> Self {
            cost
        }

        #[inline]
        fn of_path(cost: u64) -> Self {
            cost
        }
    }
}

/// Identifies the rule that a move used. [`Psvn::label`] returns the rule's label.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Action(u32);

/// A set of [`Rules`] together with a start. Every engine can search it.
///
/// The ranks, predecessors and goals cover only the states that obey the invariants of the start. So begin a search at
/// [`start`](Self::start), or at a state that is reachable from it. For another start, build another `Psvn`, which is
/// fast.
#[derive(Clone)]
pub struct Psvn<C = Unit> {
    pub(crate) machine: Arc<Machine>,
    start: State,
    cost: PhantomData<C>,
}

impl<C: RuleCost> Psvn<C> {
    /// Builds the puzzle that begins at `start`. The values of `start` are separated by spaces or commas, and letter
    /// case is ignored.
    ///
    /// # Errors
    /// Returns an error if `start` is not a valid state, or if the cost type is [`Unit`] and some rule does not cost 1.
    /// Also returns an error if the unbound variables of a rule would give a state more than 2<sup>24</sup> successors.
    pub fn new(rules: &Rules, start: &str) -> Result<Self, Error> {
        if C::IS_UNIT && !rules.has_unit_costs() {
            return Err(Error::new(
                "some rules do not cost 1, so the puzzle must be a `Psvn<u64>`",
            ));
        }
        let (machine, row) = rules.machine(start)?;
        if machine.forward.most_outcomes > MAX_OUTCOMES
            && let Some(operator) =
                machine.forward.operators.iter().find(|operator| operator.ways > MAX_OUTCOMES)
        {
            return Err(Error::new(format!(
                "the unbound variables of rule {} give a state more than {MAX_OUTCOMES} successors, which is the limit; \
                 split the rule into rules that each choose fewer values",
                operator.source + 1
            )));
        }
        Ok(Self { start: machine.layout.pack(&row), machine, cost: PhantomData })
    }

    /// Returns the start state.
    pub fn start(&self) -> State {
        self.start.clone()
    }

    /// Returns the value at each position, spelled as in the text.
    pub fn values(&self, state: &State) -> Vec<&str> {
        self.machine.description.words(&self.machine.row(state)).collect()
    }

    /// Returns the values of `state`, separated by spaces.
    pub fn text(&self, state: &State) -> String {
        self.values(state).join(" ")
    }

    /// Returns the rule's `LABEL`. The default label is `rule_1` for the first rule, `rule_2` for the second, and so
    /// on.
    pub fn label(&self, action: Action) -> &str {
        &self.machine.description.labels[action.0 as usize]
    }

    /// If an invariant proves that the start cannot reach a goal, returns a description of that invariant.
    pub fn obstacle(&self) -> Option<String> {
        let Machine { feasibility, invariants, pieces, description, .. } = &*self.machine;
        self.is_unsolvable(&self.start).then(|| feasibility.reason(invariants, pieces, description))
    }

    /// Describes the invariants of the start and the symmetries of the rules, in sentences.
    pub fn findings(&self) -> Vec<String> {
        self.machine.findings()
    }

    /// Returns the images of `state` under the symmetries that were found, starting with `state` itself. They are all
    /// equally far from a goal.
    pub fn symmetric_states(&self, state: &State) -> Vec<State> {
        let (symmetries, row) = (self.machine.symmetries(), self.machine.row(state));
        let image = |symmetry| {
            self.machine.layout.pack(&Vec::from_iter(symmetries.row_image(symmetry, &row)))
        };
        (0..symmetries.len()).map(image).collect()
    }

    /// Returns the puzzle whose moves lead from a state to its predecessors, and all cost 1.
    pub(crate) fn reversed(&self) -> Psvn {
        Psvn { machine: self.machine.reversed(), start: self.start(), cost: PhantomData }
    }

    /// Estimates the shape of the space from the 10,000 shortest paths that leave the start. Puzzles with the same
    /// rules and invariants share one estimate.
    pub fn shape(&self) -> Shape {
        self.machine.shape_from(&self.machine.row(&self.start))
    }

    /// Estimates the mean number of successors of a state. This is much quicker than [`shape`](Self::shape).
    pub fn rough_branching(&self) -> f64 {
        self.machine.rough_branching(&self.machine.row(&self.start))
    }

    /// Returns whether there are few goal states, and no rule gives a state many predecessors.
    pub fn suits_backward_search(&self) -> bool {
        self.machine.suits_backward_search()
    }

    #[inline]
    fn push(&self, moves: &Moves, state: &State, limit: u64, out: &mut impl Sink<Self>) {
        let push = &mut |operator: &Operator, next| {
            out.push(Action(operator.source), next, C::of_move(operator.cost))
        };
        if let Some(operator) = self.machine.neighbours(moves, state, limit, push) {
            // Only a backward rule can be over its limit here, because `new` has checked the forward rules.
            let rule = quoted(self.label(Action(operator.source)));
            out.fail(format!("{rule} overwrites so many untested positions that a state has over {MAX_PREDECESSORS} predecessors; use an algorithm that searches only forward"));
        }
    }
}

impl<C: RuleCost> StateSpace for Psvn<C> {
    type State = State;
    type Action = Action;
    type Cost = C;

    #[inline]
    fn successors(&self, state: &State, out: &mut impl Sink<Self>) {
        self.push(&self.machine.forward, state, MAX_OUTCOMES, out);
    }

    fn is_reversible(&self) -> bool {
        self.machine.is_reversible
    }
}

impl<C: RuleCost> Problem for Psvn<C> {
    #[inline]
    fn is_goal(&self, state: &State) -> bool {
        self.machine.is_goal(state)
    }

    fn is_unsolvable(&self, start: &State) -> bool {
        self.machine.feasibility.rules_out(
            &self.machine.invariants,
            &self.machine.row(start)[..self.machine.invariants.values.len()],
        )
    }
}

impl<C: RuleCost> Predecessors for Psvn<C> {
    #[inline]
    fn predecessors(&self, state: &State, out: &mut impl Sink<Self>) {
        self.push(&self.machine.backward, state, MAX_PREDECESSORS, out);
    }
}

impl<C: RuleCost> Goals for Psvn<C> {
    fn goals(&self) -> impl IntoIterator<Item = State> {
        self.machine.goal_states()
    }
}

/// The bound is the number of positions that differ, divided by the most positions that one move can change, times the
/// least cost of a move.
impl<C: RuleCost> Distance for Psvn<C> {
    fn distance(&self, from: &State, to: &State) -> CostOf<Self> {
        let (machine, mut scratch) = (&*self.machine, RowScratch::new());
        let (one, other) = scratch.rows(machine.instructions.stride);
        machine.layout.unpack(from, one);
        machine.layout.unpack(to, other);
        let differences = one.iter().zip(other).filter(|(one, other)| one != other).count();
        C::of_path(differences.div_ceil(machine.most_changes) as u64 * machine.least_cost)
    }
}

impl<C: RuleCost> Ranked for Psvn<C> {
    fn rank_count(&self) -> u64 {
        self.machine.ranking.count()
    }

    #[inline]
    fn rank(&self, state: &State) -> u64 {
        self.machine.rank(state)
    }

    #[inline]
    fn unrank(&self, rank: u64) -> State {
        self.machine.unrank(rank)
    }

    #[inline]
    fn successor_ranks(&self, rank: u64, visit: impl FnMut(u64)) -> bool {
        self.machine.successor_ranks(rank, visit);
        true
    }
}

impl<C: RuleCost> Encoded for Psvn<C> {
    fn encoded_len(&self) -> usize {
        self.machine.layout.bytes()
    }

    fn encode(&self, state: &State, bytes: &mut [u8]) {
        self.machine.layout.encode(state, bytes);
    }

    fn decode(&self, bytes: &[u8]) -> State {
        self.machine.layout.decode(bytes)
    }
}

impl<C: RuleCost> fmt::Debug for Psvn<C> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Psvn").field("start", &self.text(&self.start)).finish_non_exhaustive()
    }
}
