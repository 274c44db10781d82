//! Turns a ground task into a small task over variables.

mod encode;
mod groups;
mod pairs;
mod prune;

use pairs::{MAX_FACTS, Step, reachable_pairs};
use search_core::StopReason;

use crate::bits::{Pairs, insert};
use crate::encoding::Encoding;
use crate::formula::Formula;
use crate::ground::{Action, Grounded};
use crate::watch::Watch;

/// The parts of a task that are kept when it is read.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Keep {
    /// Only what a cheapest plan from the start may need. Facts that cannot affect the goal are dropped, and so are actions
    /// that provably lead to a dead end.
    Useful,
    /// Every reachable state. Use this to count the states.
    Everything,
}

/// Translates a task. Its costs are multiplied by `cost_scale`, which must make them whole numbers.
pub(crate) fn translate(
    mut task: Grounded,
    keep: Keep,
    cost_scale: f64,
    watch: &Watch<'_>,
) -> Result<Encoding, StopReason> {
    let count = task.facts.len();
    let (is_conditional, is_separate) = classify(&task);
    let pairs = (count <= MAX_FACTS && watch.has_room(count * count / 8))
        .then(|| compatible_pairs(&mut task, &is_conditional, watch));
    let pairs = pairs.transpose()?;
    let groups = pairs
        .as_ref()
        .map_or(Ok(Vec::new()), |pairs| groups::choose(&task, &is_separate, pairs, watch))?;
    let mut encoding = encode::encode(task, &groups, pairs.as_ref(), cost_scale);
    drop(pairs);
    if keep == Keep::Useful {
        prune::keep_relevant(&mut encoding);
        prune::remove_duplicates(&mut encoding);
        prune::remove_dead_ends(&mut encoding, watch)?;
    }
    Ok(encoding)
}

/// Returns whether a conditional effect changes each fact, and whether each fact needs a variable of its own.
///
/// A fact can join a group only if it is changed unconditionally, and if conditions only ever require it to be true.
fn classify(task: &Grounded) -> (Vec<bool>, Vec<bool>) {
    let mut is_conditional = vec![false; task.facts.len()];
    let mut is_separate = is_conditional.clone();
    let mut separate =
        |formula: &Formula| formula.visit(&mut |fact| is_separate[fact as usize] = true);
    let conditions = task.actions.iter().map(|action| &action.precondition).chain([&task.goal]);
    conditions
        .flat_map(Formula::conjuncts)
        .filter(|part| !matches!(part, Formula::Literal(_, true)))
        .for_each(&mut separate);
    for (condition, fact, _) in task.actions.iter().flat_map(|action| &action.effects) {
        if *condition != Formula::Constant(true) {
            is_conditional[*fact as usize] = true;
            separate(condition);
            separate(&Formula::Literal(*fact, true));
        }
    }
    (is_conditional, is_separate)
}

/// Returns the pairs of facts that may hold together, and removes the actions that need any other pair.
///
/// A fact that a conditional effect changes is assumed to be compatible with every fact.
fn compatible_pairs(
    task: &mut Grounded,
    is_conditional: &[bool],
    watch: &Watch<'_>,
) -> Result<Pairs, StopReason> {
    let count = task.facts.len();
    let is_tracked = |fact: &u32| !is_conditional[*fact as usize];
    let step = |action: &Action| Step {
        required: action.precondition.required_facts().filter(is_tracked).collect(),
        added: groups::changed(action, true).filter(is_tracked).collect(),
        deleted: groups::changed(action, false).map(|fact| fact..fact + 1).collect(),
        ..Step::default()
    };
    let mut initial = vec![0; count.div_ceil(64)];
    task.initial.iter().for_each(|&fact| insert(&mut initial, fact));
    let steps = Vec::from_iter(task.actions.iter().map(step));
    let (mut pairs, is_applicable) = reachable_pairs(count, &initial, &steps, None, watch)?;
    prune::retain(&mut task.actions, &is_applicable);
    for fact in (0..count as u32).filter(|fact| !is_tracked(fact)) {
        pairs.row_mut(fact).fill(!0);
        (0..count as u32).for_each(|other| insert(pairs.row_mut(other), fact));
    }
    Ok(pairs)
}
