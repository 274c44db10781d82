//! The delete relaxation of a task, in which a fact stays true once it has been reached.

use crate::bits::Lists;
use crate::encoding::Fact;
use crate::task::Data;

/// A rule reaches its effects once all of its preconditions have been reached. Facts are given by their numbers.
///
/// An operator is one rule, and each of its conditional effects is another.
pub(super) struct Relaxation {
    /// Each rule's preconditions are sorted by their numbers of producers, fewest first.
    pub preconditions: Lists<u32>,
    pub effects: Lists<u32>,
    /// The rules that require each fact.
    pub consumers: Lists<u32>,
    /// The rules that reach each fact.
    pub producers: Lists<u32>,
    pub costs: Vec<u32>,
    /// The operator that each rule comes from. The goal's rule has an index past the last operator.
    pub operators: Vec<u32>,
    /// An extra fact that holds in every state. It is the precondition of the rules that have no other.
    pub always: u32,
    /// An extra fact that one more rule reaches from the goal's facts. It is the last fact.
    pub goal: u32,
}

impl Relaxation {
    pub fn new(data: &Data) -> Self {
        let (always, goal) = (data.numbering.count() as u32, data.numbering.count() as u32 + 1);
        let number = |fact: &Fact| data.numbering.of(*fact);
        let task = &data.encoding;
        // A fact that nothing requires need not be reached.
        let mut is_needed = vec![false; goal as usize + 1];
        let (mut required, mut reached, mut costs, mut operators) =
            (Vec::new(), Vec::new(), Vec::new(), Vec::new());
        let mut add_rule = |operator: usize, cost: u32, mut before: Vec<u32>, after: Vec<u32>| {
            before.sort_unstable();
            before.dedup();
            before.extend(before.is_empty().then_some(always));
            before.iter().for_each(|&fact| is_needed[fact as usize] = true);
            required.extend(before.into_iter().map(|fact| (costs.len() as u32, fact)));
            reached.extend(after.into_iter().map(|fact| (costs.len() as u32, fact)));
            costs.push(cost);
            operators.push(operator as u32);
        };
        for (index, operator) in task.operators.iter().enumerate() {
            let before = || operator.precondition.facts.iter().map(number);
            add_rule(
                index,
                operator.cost,
                before().collect(),
                operator.effects.iter().map(number).collect(),
            );
            for (condition, effect) in &operator.conditional {
                let more = condition
                    .required()
                    .map(|(variable, sign)| number(&Fact { variable, value: sign.into() }));
                add_rule(
                    index,
                    operator.cost,
                    before().chain(more).collect(),
                    vec![number(effect)],
                );
            }
        }
        add_rule(task.operators.len(), 0, task.goal.facts.iter().map(number).collect(), vec![goal]);
        reached.retain(|&(_, fact)| is_needed[fact as usize] || fact == goal);
        let mut producer_counts = vec![0_u32; goal as usize + 1];
        reached.iter().for_each(|&(_, fact)| producer_counts[fact as usize] += 1);
        required.sort_by_key(|&(rule, fact)| (rule, producer_counts[fact as usize]));
        let by_rule = |pairs: &[(u32, u32)]| Lists::new(costs.len(), pairs.iter().copied());
        let by_fact = |pairs: &[(u32, u32)]| {
            Lists::new(goal as usize + 1, pairs.iter().map(|&(rule, fact)| (fact, rule)))
        };
        let (preconditions, effects) = (by_rule(&required), by_rule(&reached));
        Self {
            preconditions,
            effects,
            consumers: by_fact(&required),
            producers: by_fact(&reached),
            costs,
            operators,
            always,
            goal,
        }
    }
}
