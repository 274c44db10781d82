//! A planning task as a search problem.

use std::fmt;
use std::marker::PhantomData;
use std::sync::Arc;

use search_core::EdgeCost;
use search_core::prelude::*;

use crate::encoding::{Encoding, Fact, Field, Numbering, State, pack};
use crate::error::{Error, Place};
use crate::formula::Formula;
use crate::generator::Generator;
use crate::translate::{Keep, translate};
use crate::watch::Watch;
use crate::{ground, pddl};

const MAX_DECIMAL_PLACES: u32 = 6;
/// The greatest cost of an action, after the costs have been scaled to whole numbers.
const MAX_COST: f64 = 1e9;

/// The cost type of a [`Task`]: `u32`, or `Unit` for a task whose actions all cost 1.
pub trait ActionCost: EdgeCost<Total = u32> + Send + Sync + 'static {
    /// Converts the cost of an action.
    fn from_cost(cost: u32) -> Self;
}

impl ActionCost for u32 {
    fn from_cost(cost: u32) -> Self {
        cost
    }
}

impl ActionCost for Unit {
    fn from_cost(_: u32) -> Self {
        Unit
    }
}

/// A planning task. An action is a number, which [`action_name`](Self::action_name) turns into text.
///
/// A clone shares the task's data.
#[derive(Clone)]
pub struct Task<C = u32> {
    pub(crate) data: Arc<Data>,
    cost: PhantomData<C>,
}

pub(crate) struct Data {
    pub encoding: Encoding,
    pub numbering: Numbering,
    pub fields: Vec<Field>,
    pub start: State,
    generator: Generator,
    name: String,
    decimal_places: u32,
}

impl Task {
    /// Reads a task from texts that together hold one domain and one problem.
    ///
    /// # Errors
    /// A text has a mistake or uses a feature that is not supported, or a limit is reached.
    pub fn read(texts: &[&str], keep: Keep, limits: &Limits) -> Result<Self, Error> {
        let (lifted, watch) = (pddl::parse(texts)?, Watch::new(limits));
        let grounded = ground::ground(&lifted, &watch)?;
        let scale = |places: u32| f64::from(10_u32.pow(places));
        let is_whole = |cost: f64| cost <= MAX_COST && (cost - cost.round()).abs() <= cost * 1e-14;
        let fits = |&places: &u32| {
            grounded.actions.iter().all(|action| is_whole(action.cost * scale(places)))
        };
        let decimal_places = (0..=MAX_DECIMAL_PLACES).find(fits).ok_or_else(|| {
            let place = lifted.schemas.first().map_or(Place::default(), |schema| schema.place);
            place.error("the costs of the actions must have at most 6 decimal places, and at most 9 digits in all")
        })?;
        let encoding = translate(grounded, keep, scale(decimal_places), &watch)?;
        let (fields, start) = pack(&encoding.variables, &encoding.initial);
        let operators = &encoding.operators;
        let generator =
            Generator::new(operators.len(), |index| &operators[index as usize].precondition.facts);
        let numbering = Numbering::new(&encoding.variables);
        let data = Data {
            encoding,
            numbering,
            fields,
            start,
            generator,
            name: lifted.name,
            decimal_places,
        };
        Ok(Self { data: Arc::new(data), cost: PhantomData })
    }

    /// Returns the same task with `Unit` costs, which breadth-first engines need. Returns `None` unless every action costs 1.
    pub fn with_unit_costs(&self) -> Option<Task<Unit>> {
        let is_unit = self.data.encoding.operators.iter().all(|operator| operator.cost == 1);
        (is_unit && self.data.decimal_places == 0).then(|| self.with_cost_type())
    }
}

impl<C> Task<C> {
    pub(crate) fn with_cost_type<Other>(&self) -> Task<Other> {
        Task { data: self.data.clone(), cost: PhantomData }
    }

    /// Returns the name of the problem.
    pub fn name(&self) -> &str {
        &self.data.name
    }

    /// Returns the initial state.
    pub fn start(&self) -> State {
        self.data.start.clone()
    }

    /// Returns an action as a plan writes it, such as `(move a b)`.
    pub fn action_name(&self, action: u32) -> &str {
        &self.data.encoding.operators[action as usize].name
    }

    /// Returns the true facts of a state, in alphabetical order. Facts that never change or that were not kept are left out.
    pub fn facts(&self, state: &State) -> Vec<&str> {
        let variables = self.data.encoding.variables.iter().zip(&self.data.fields);
        let names = variables.map(|(values, field)| &*values[field.get(&state.0) as usize]);
        let mut names = Vec::from_iter(names.filter(|name| !name.is_empty()));
        names.sort_unstable();
        names
    }

    /// Writes a cost in the task's own units. The engines' costs are scaled by a power of ten if any action's cost has a fraction.
    pub fn cost_text(&self, cost: u32) -> String {
        (f64::from(cost) / f64::from(10_u32.pow(self.data.decimal_places))).to_string()
    }

    /// Returns whether any effect depends on the state. [`LmCut`](crate::LmCut) and
    /// [`PatternDatabases`](crate::PatternDatabases) do not support such a task.
    pub fn has_conditional_effects(&self) -> bool {
        self.data.encoding.has_conditional_effects()
    }
}

impl Data {
    #[inline]
    pub fn value(&self, state: &State, variable: u32) -> u32 {
        self.fields[variable as usize].get(&state.0)
    }

    /// Returns the number of the fact that each variable has in a state.
    pub fn fact_numbers(&self, state: &State) -> impl Iterator<Item = u32> {
        let words = &state.0[..];
        (0..).zip(&self.fields).map(move |(variable, field)| {
            self.numbering.of(Fact { variable, value: field.get(words) })
        })
    }

    #[inline]
    fn holds(&self, formula: &Formula, state: &State) -> bool {
        matches!(formula, Formula::Constant(true))
            || formula.holds(&|variable, sign| self.value(state, variable) == u32::from(sign))
    }
}

impl<C: ActionCost> StateSpace for Task<C> {
    type State = State;
    type Action = u32;
    type Cost = C;

    fn successors(&self, state: &State, out: &mut impl Sink<Self>) {
        let (data, words) = (&*self.data, &state.0[..]);
        data.generator.for_each(
            |variable| data.fields[variable as usize].get(words),
            |index| {
                let operator = &data.encoding.operators[index as usize];
                if data.holds(&operator.precondition.rest, state) {
                    let mut next = state.clone();
                    let next_words = &mut next.0[..];
                    let mut set = |fact: &Fact| {
                        data.fields[fact.variable as usize].set(next_words, fact.value)
                    };
                    operator.effects.iter().for_each(&mut set);
                    operator
                        .conditional
                        .iter()
                        .filter(|effect| data.holds(&effect.0, state))
                        .for_each(|effect| set(&effect.1));
                    out.push(index, next, C::from_cost(operator.cost));
                }
            },
        );
    }

    fn heap_bytes(&self, state: &State) -> usize {
        // The value 0 would ask the engines to estimate the size.
        if state.0.spilled() { 8 * state.0.len() + 8 } else { 1 }
    }
}

impl<C: ActionCost> Problem for Task<C> {
    fn is_goal(&self, state: &State) -> bool {
        let goal = &self.data.encoding.goal;
        goal.facts.iter().all(|fact| self.data.value(state, fact.variable) == fact.value)
            && self.data.holds(&goal.rest, state)
    }

    fn is_unsolvable(&self, _: &State) -> bool {
        let Encoding { goal, useful_pairs, .. } = &self.data.encoding;
        let numbers = || goal.facts.iter().map(|&fact| self.data.numbering.of(fact));
        goal.rest == Formula::Constant(false)
            || useful_pairs
                .as_ref()
                .is_some_and(|pairs| numbers().any(|a| numbers().any(|b| !pairs.has(a, b))))
    }
}

/// Writes the size of the task.
impl<C> fmt::Display for Task<C> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Encoding { variables, operators, .. } = &self.data.encoding;
        write!(
            f,
            "variables: {}, values: {}, actions: {}",
            variables.len(),
            self.data.numbering.count(),
            operators.len()
        )
    }
}

impl<C> fmt::Debug for Task<C> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("Task").field(&self.data.name).finish()
    }
}
