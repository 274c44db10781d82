//! Grounding: lists the actions that can be reached if no fact is ever deleted (Helmert 2009).
//!
//! Each fact that is reached is matched against the preconditions that mention its predicate, and joined with the facts
//! that were reached before it. So the parameters of a schema are never enumerated blindly.

mod instantiate;
mod join;

pub(crate) use instantiate::Action;
use instantiate::{Binding, Instantiator, UNBOUND, written};
use join::{Join, Reached, required_atoms};
use rustc_hash::FxHashSet;

use crate::error::Error;
use crate::formula::Formula;
use crate::pddl::schema::{Atom, Lifted, MAX_VARIABLES, Tuple};
use crate::watch::Watch;

const MAX_ACTIONS: usize = 5_000_000;

/// A task over facts that are true or false. It has only the facts that can change.
pub(crate) struct Grounded {
    pub facts: Vec<String>,
    pub initial: Vec<u32>,
    pub actions: Vec<Action>,
    pub goal: Formula,
}

pub(crate) fn ground(task: &Lifted, watch: &Watch<'_>) -> Result<Grounded, Error> {
    let mut instantiator = Instantiator::new(task, watch);
    let actions = candidate_actions(&mut instantiator)?;
    let goal = instantiator.formula(&task.goal, &mut [UNBOUND; MAX_VARIABLES])?;
    let Instantiator { facts, initial_count, .. } = instantiator;
    let values = constant_values(facts.len(), initial_count, &actions, watch)?;

    let changing = Vec::from_iter((0..facts.len()).filter(|&fact| values[fact].is_none()));
    let mut numbers = vec![0; facts.len()];
    changing.iter().enumerate().for_each(|(number, &fact)| numbers[fact] = number as u32);
    let renumber = |fact: u32, sign| match values[fact as usize] {
        Some(value) => Formula::Constant(value == sign),
        None => Formula::Literal(numbers[fact as usize], sign),
    };
    let simplify = |Action { name, cost, precondition, effects }| {
        let precondition = Some(precondition.map(&renumber))
            .filter(|formula| *formula != Formula::Constant(false))?;
        let effects = effects.into_iter().filter(|effect| values[effect.1 as usize].is_none());
        let effects = effects.map(|(condition, fact, sign)| {
            (condition.map(&renumber), numbers[fact as usize], sign)
        });
        let effects = effects.filter(|effect| effect.0 != Formula::Constant(false)).collect();
        Some(Action { name, cost, precondition, effects })
    };
    let name = |&fact: &usize| {
        let (predicate, _) =
            task.predicates.get_index(facts[fact][0] as usize).expect("the predicate was declared");
        written(task, predicate, &facts[fact][1..])
    };
    Ok(Grounded {
        facts: changing.iter().map(name).collect(),
        initial: (0..changing.partition_point(|&fact| fact < initial_count) as u32).collect(),
        actions: actions.into_iter().filter_map(simplify).collect(),
        goal: goal.map(&renumber),
    })
}

/// Lists the actions whose required facts can be reached. It assumes that every other condition on a changing fact holds.
fn candidate_actions(instantiator: &mut Instantiator<'_>) -> Result<Vec<Action>, Error> {
    let (task, watch) = (instantiator.task, instantiator.watch);
    let mut required = vec![Vec::new(); task.schemas.len()];
    let mut triggers: Vec<Vec<(usize, &Atom)>> = vec![Vec::new(); task.predicates.len()];
    for (index, schema) in task.schemas.iter().enumerate() {
        required_atoms(&schema.precondition, &mut required[index]);
        required[index].iter().for_each(|&atom| triggers[atom.symbol as usize].push((index, atom)));
    }
    let mut reached = Reached::default();
    instantiator.facts.iter().for_each(|fact| reached.insert(fact));
    let mut is_queued = vec![true; instantiator.initial_count];
    let (mut actions, mut queue, mut seen) =
        (Vec::new(), std::collections::VecDeque::new(), FxHashSet::default());

    // The first round joins each schema with the initial facts. Each later round begins from one new fact.
    let mut new_fact: Option<Tuple> = None;
    loop {
        let starts = match &new_fact {
            None => Vec::from_iter((0..task.schemas.len()).map(|index| (index, None))),
            Some(fact) => Vec::from_iter(
                triggers[fact[0] as usize].iter().map(|&(index, atom)| (index, Some((atom, fact)))),
            ),
        };
        // An action is found twice only if the new fact matches two of its atoms.
        seen.clear();
        for (index, trigger) in starts {
            let schema = &task.schemas[index];
            let mut found = |binding: &mut Binding| {
                let is_new = trigger.is_none()
                    || seen.insert((index, Tuple::from_slice(&binding[..schema.parameters.len()])));
                if is_new && let Some(action) = instantiator.action(schema, binding)? {
                    is_queued.resize(instantiator.facts.len(), false);
                    for &(_, fact, _) in action.effects.iter().filter(|effect| effect.2) {
                        if !std::mem::replace(&mut is_queued[fact as usize], true) {
                            queue.push_back(instantiator.facts[fact as usize].clone());
                        }
                    }
                    actions.push(action);
                }
                match actions.len() {
                    MAX_ACTIONS.. => Err(schema
                        .place
                        .error("the task has more than 5 million actions, which is the limit")),
                    _ => Ok(true),
                }
            };
            let (join, binding) =
                (Join { task, watch, schema, reached: &reached }, &mut [UNBOUND; MAX_VARIABLES]);
            match trigger {
                Some((atom, fact)) => {
                    join.through(atom, fact, &required[index], binding, &mut found)?
                }
                None => join.complete(&required[index], binding, &mut found)?,
            }
        }
        new_fact = queue.pop_front();
        match &new_fact {
            Some(fact) => reached.insert(fact),
            None => return Ok(actions),
        }
    }
}

/// Returns the value of each fact that keeps its initial value, and `None` for each fact that may change.
fn constant_values(
    facts: usize,
    initial_count: usize,
    actions: &[Action],
    watch: &Watch<'_>,
) -> Result<Vec<Option<bool>>, Error> {
    let mut values = Vec::from_iter((0..facts).map(|fact| Some(fact < initial_count)));
    let mut waiting = Vec::from_iter(actions);
    // The actions are roughly in the order in which they become applicable, so few passes are needed.
    let mut has_changed = true;
    while std::mem::take(&mut has_changed) {
        watch.step(waiting.len())?;
        waiting.retain(|action| {
            let may_hold = |formula: &Formula, values: &[Option<bool>]| {
                formula.holds(&|fact, sign| values[fact as usize] != Some(!sign))
            };
            if !may_hold(&action.precondition, &values) {
                return true;
            }
            let mut is_waiting = false;
            for (condition, fact, sign) in &action.effects {
                if !may_hold(condition, &values) {
                    is_waiting = true;
                } else if values[*fact as usize] == Some(!sign) {
                    (values[*fact as usize], has_changed) = (None, true);
                }
            }
            is_waiting
        });
    }
    Ok(values)
}
