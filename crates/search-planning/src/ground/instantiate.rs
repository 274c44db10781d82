//! Makes a ground action from a schema and the values of its parameters.

use indexmap::IndexSet;
use rustc_hash::FxBuildHasher;

use crate::error::Error;
use crate::formula::Formula;
use crate::pddl::schema::{
    Atom, Change, Condition, Lifted, MAX_VARIABLES, Parameter, Schema, Term, Tuple,
};
use crate::watch::Watch;

/// The value of each variable.
pub(super) type Binding = [u32; MAX_VARIABLES];
pub(super) const UNBOUND: u32 = u32::MAX;

pub(crate) struct Action {
    /// The action as a plan writes it.
    pub name: String,
    pub cost: f64,
    pub precondition: Formula,
    /// Each effect has a condition, a fact, and whether the fact becomes true.
    pub effects: Vec<(Formula, u32, bool)>,
}

pub(super) struct Instantiator<'a> {
    pub task: &'a Lifted,
    pub watch: &'a Watch<'a>,
    /// Every fact that has been mentioned. The initial facts come first.
    pub facts: IndexSet<Tuple, FxBuildHasher>,
    pub initial_count: usize,
    /// Whether any action changes each predicate.
    pub is_fluent: Vec<bool>,
}

pub(super) fn value(term: Term, binding: &Binding) -> u32 {
    match term {
        Term::Variable(slot) => binding[slot],
        Term::Object(object) => object,
    }
}

pub(super) fn tuple(atom: &Atom, binding: &Binding) -> Tuple {
    let mut tuple = Tuple::new();
    tuple.push(atom.symbol);
    atom.terms.iter().for_each(|&term| tuple.push(value(term, binding)));
    tuple
}

/// Calls `visit` with each assignment to the parameters, until it returns false.
pub(super) fn each_assignment(
    (task, watch): (&Lifted, &Watch<'_>),
    parameters: &[Parameter],
    binding: &mut Binding,
    visit: &mut dyn FnMut(&mut Binding) -> Result<bool, Error>,
) -> Result<bool, Error> {
    watch.step(1)?;
    let Some((first, rest)) = parameters.split_first() else { return visit(binding) };
    let mut goes_on = true;
    for &object in &task.ranges[first.range] {
        binding[first.slot] = object;
        goes_on = each_assignment((task, watch), rest, binding, visit)?;
        if !goes_on {
            break;
        }
    }
    binding[first.slot] = UNBOUND;
    Ok(goes_on)
}

impl<'a> Instantiator<'a> {
    pub fn new(task: &'a Lifted, watch: &'a Watch<'a>) -> Self {
        let mut is_fluent = vec![false; task.predicates.len()];
        for effect in task.schemas.iter().flat_map(|schema| &schema.effects) {
            if let Change::Set(atom, _) = &effect.change {
                is_fluent[atom.symbol as usize] = true;
            }
        }
        let facts = IndexSet::from_iter(task.initial.iter().cloned());
        Self { task, watch, initial_count: facts.len(), facts, is_fluent }
    }

    fn fact(&mut self, atom: &Atom, binding: &Binding) -> Result<u32, Error> {
        // This is about what one mention of a fact costs in all the forms of the task.
        self.watch.hold(64)?;
        Ok(self.facts.insert_full(tuple(atom, binding)).0 as u32)
    }

    /// Grounds a condition. A fact that no action changes is replaced by its value.
    pub fn formula(
        &mut self,
        condition: &Condition,
        binding: &mut Binding,
    ) -> Result<Formula, Error> {
        Ok(match condition {
            Condition::Equal([a, b], sign) => {
                Formula::Constant((value(*a, binding) == value(*b, binding)) == *sign)
            }
            Condition::Atom(atom, sign) if self.is_fluent[atom.symbol as usize] => {
                Formula::Literal(self.fact(atom, binding)?, *sign)
            }
            Condition::Atom(atom, sign) => {
                Formula::Constant(self.facts.contains(&tuple(atom, binding)) == *sign)
            }
            Condition::Junction { is_and, parameters, parts } => {
                let mut grounded = Vec::new();
                each_assignment((self.task, self.watch), parameters, binding, &mut |binding| {
                    for part in parts {
                        match self.formula(part, binding)? {
                            Formula::Constant(value) if value == *is_and => {}
                            Formula::Constant(value) => {
                                grounded = vec![Formula::Constant(value)];
                                return Ok(false);
                            }
                            formula => grounded.push(formula),
                        }
                    }
                    Ok(true)
                })?;
                Formula::join(*is_and, grounded)
            }
        })
    }

    /// Grounds an action. Returns `None` if its precondition is false, or if its cost is not defined.
    pub fn action(
        &mut self,
        schema: &Schema,
        binding: &mut Binding,
    ) -> Result<Option<Action>, Error> {
        let (task, precondition) = (self.task, self.formula(&schema.precondition, binding)?);
        if precondition == Formula::Constant(false) {
            return Ok(None);
        }
        let (mut effects, mut cost) = (Vec::new(), Some(if task.has_metric { 0.0 } else { 1.0 }));
        for effect in &schema.effects {
            each_assignment((task, self.watch), &effect.parameters, binding, &mut |binding| {
                let amount = match (&effect.change, self.formula(&effect.condition, binding)?) {
                    (_, Formula::Constant(false)) => return Ok(true),
                    (Change::Set(atom, sign), condition) => {
                        effects.push((condition, self.fact(atom, binding)?, *sign));
                        return Ok(true);
                    }
                    _ if !task.has_metric => return Ok(true),
                    (Change::Cost(amount), Formula::Constant(true)) => Some(*amount),
                    (Change::CostOf(function), Formula::Constant(true)) => {
                        task.values.get(&tuple(function, binding)).copied()
                    }
                    _ => return Err(effect.place.unsupported("costs that depend on the state")),
                };
                if amount.is_some_and(|amount| amount < 0.0) {
                    return Err(effect.place.error("this cost is negative"));
                }
                cost = cost.zip(amount).map(|(cost, amount)| cost + amount);
                Ok(true)
            })?;
        }
        self.watch.hold(300)?;
        let name = written(task, &schema.name, &binding[..schema.parameters.len()]);
        Ok(cost.map(|cost| Action { name, cost, precondition, effects }))
    }
}

/// Writes an action or a fact, such as `(move a b)`.
pub(super) fn written(task: &Lifted, name: &str, objects: &[u32]) -> String {
    let mut text = format!("({name}");
    objects.iter().for_each(|&object| text.extend([" ", &task.objects[object as usize]]));
    text + ")"
}
