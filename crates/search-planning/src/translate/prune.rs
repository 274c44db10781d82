//! Removes variables and operators that no cheapest plan needs.

use search_core::StopReason;

use super::pairs::{MAX_FACTS, Step, reachable_pairs};
use crate::bits::{Lists, Pairs, insert, intersect};
use crate::encoding::{Condition, Encoding, Fact, Numbering, Operator};
use crate::formula::Formula;
use crate::watch::Watch;

/// The h² analysis alternates between the two directions at most this many times.
const MAX_PASSES: usize = 5;

fn written_variables(operator: &Operator) -> impl Iterator<Item = u32> + Clone {
    operator
        .effects
        .iter()
        .chain(operator.conditional.iter().map(|effect| &effect.1))
        .map(|fact| fact.variable)
}

/// Keeps only the variables on which the goal depends, and the operators that change them.
pub(super) fn keep_relevant(task: &mut Encoding) {
    let writers = (0..).zip(&task.operators).flat_map(|(index, operator)| {
        written_variables(operator).map(move |variable| (variable, index))
    });
    let writers = Lists::<u32>::new(task.variables.len(), writers);
    let read = |condition: &Condition, stack: &mut Vec<u32>| {
        stack.extend(condition.facts.iter().map(|fact| fact.variable));
        condition.rest.visit(&mut |variable| stack.push(variable));
    };
    let (mut is_relevant, mut is_used) =
        (vec![false; task.variables.len()], vec![false; task.operators.len()]);
    let mut stack = Vec::new();
    read(&task.goal, &mut stack);
    while let Some(variable) = stack.pop() {
        if std::mem::replace(&mut is_relevant[variable as usize], true) {
            continue;
        }
        for &index in writers.get(variable) {
            if !std::mem::replace(&mut is_used[index as usize], true) {
                let operator = &task.operators[index as usize];
                read(&operator.precondition, &mut stack);
                operator
                    .conditional
                    .iter()
                    .for_each(|effect| effect.0.visit(&mut |variable| stack.push(variable)));
            }
        }
    }

    let mut numbers = vec![0; is_relevant.len()];
    (0..is_relevant.len())
        .filter(|&variable| is_relevant[variable])
        .zip(0..)
        .for_each(|(old, new)| numbers[old] = new);
    let renumber = |fact: &mut Fact| {
        let old = fact.variable as usize;
        fact.variable = numbers[old];
        is_relevant[old]
    };
    let renumbered = |formula: &Formula| {
        formula.map(&|variable, sign| Formula::Literal(numbers[variable as usize], sign))
    };
    retain(&mut task.operators, &is_used);
    for operator in &mut task.operators {
        operator.effects.retain(renumber);
        operator.conditional.retain_mut(|(condition, fact)| {
            *condition = renumbered(condition);
            renumber(fact)
        });
    }
    for condition in
        task.operators.iter_mut().map(|operator| &mut operator.precondition).chain([&mut task.goal])
    {
        condition.facts.retain(renumber);
        condition.rest = renumbered(&condition.rest);
    }
    retain(&mut task.variables, &is_relevant);
    retain(&mut task.initial, &is_relevant);
}

pub(super) fn retain<T>(items: &mut Vec<T>, is_kept: &[bool]) {
    let mut is_kept = is_kept.iter();
    items.retain(|_| is_kept.next() == Some(&true));
}

/// Keeps only the cheapest of the operators that do the same thing.
pub(super) fn remove_duplicates(task: &mut Encoding) {
    fn behaviour(operator: &Operator) -> impl Ord {
        (&operator.precondition, &operator.effects, &operator.conditional)
    }
    task.operators.sort_by(|a, b| behaviour(a).cmp(&behaviour(b)).then(a.cost.cmp(&b.cost)));
    task.operators.dedup_by(|a, b| behaviour(a) == behaviour(b));
}

/// Removes the operators that cannot be part of a plan, by the h² analysis forward from the start and backward from the
/// goal (Alcázar and Torralba 2015). Each pass allows only the pairs that the previous pass reached.
pub(super) fn remove_dead_ends(task: &mut Encoding, watch: &Watch<'_>) -> Result<(), StopReason> {
    let numbering = Numbering::new(&task.variables);
    let facts = numbering.count();
    if facts > MAX_FACTS || !watch.has_room(facts * facts / 4) || task.has_conditional_effects() {
        return Ok(());
    }
    let mut allowed: Option<Pairs> = None;
    for pass in 0..MAX_PASSES {
        let mut initial = vec![0; facts.div_ceil(64)];
        let is_forward = pass % 2 == 0;
        match &allowed {
            Some(allowed) if !is_forward => {
                (0..facts as u32)
                    .filter(|&fact| allowed.has(fact, fact))
                    .for_each(|fact| insert(&mut initial, fact));
                task.goal
                    .facts
                    .iter()
                    .for_each(|&fact| intersect(&mut initial, allowed.row(numbering.of(fact))));
            }
            _ => (0..).zip(&task.initial).for_each(|(variable, &value)| {
                insert(&mut initial, numbering.of(Fact { variable, value }))
            }),
        }
        let steps = Vec::from_iter(
            task.operators.iter().map(|operator| step(operator, &numbering, is_forward)),
        );
        let (pairs, is_applicable) =
            reachable_pairs(facts, &initial, &steps, allowed.as_ref(), watch)?;
        retain(&mut task.operators, &is_applicable);
        allowed = Some(pairs);
        if pass > 0 && task.operators.len() == steps.len() {
            break;
        }
    }
    task.useful_pairs = allowed;
    Ok(())
}

/// Describes an operator, or its reverse, to the h² analysis.
fn step(operator: &Operator, numbering: &Numbering, is_forward: bool) -> Step {
    let (before, effects) = (&operator.precondition.facts, &operator.effects);
    let kept =
        before.iter().filter(|fact| effects.iter().all(|effect| effect.variable != fact.variable));
    let after = kept.chain(effects).map(|&fact| numbering.of(fact)).collect();
    let deleted = effects.iter().map(|effect| numbering.values(effect.variable)).collect();
    let required = before.iter().map(|&fact| numbering.of(fact)).collect();
    if is_forward {
        return Step {
            required,
            added: effects.iter().map(|&fact| numbering.of(fact)).collect(),
            deleted,
            afterwards: after,
        };
    }
    // Before the operator, a variable that it sets had the required value, or any value if none is required.
    let old_values =
        |effect: &Fact| match before.iter().find(|fact| fact.variable == effect.variable) {
            Some(&fact) => numbering.of(fact)..numbering.of(fact) + 1,
            None => numbering.values(effect.variable),
        };
    Step {
        required: after,
        added: effects.iter().flat_map(old_values).collect(),
        deleted,
        afterwards: required,
    }
}
