//! Rewrites a ground task in terms of variables.

use crate::bits::Pairs;
use crate::encoding::{Condition, Encoding, Fact, Facts, Operator};
use crate::formula::Formula;
use crate::ground::{Action, Grounded};

struct Encoder<'a> {
    /// The variable and the value of each fact.
    facts: Vec<Fact>,
    /// For each variable, the value that means that none of its facts is true.
    none: Vec<u32>,
    group_count: usize,
    pairs: Option<&'a Pairs>,
}

/// Each group becomes a variable. Each other fact becomes a variable with the value 1 for true and 0 for false.
pub(super) fn encode(
    task: Grounded,
    groups: &[Vec<u32>],
    pairs: Option<&Pairs>,
    cost_scale: f64,
) -> Encoding {
    let mut facts = vec![None; task.facts.len()];
    let (mut variables, mut none) = (Vec::new(), Vec::new());
    for group in groups {
        for (value, &fact) in group.iter().enumerate() {
            facts[fact as usize] =
                Some(Fact { variable: variables.len() as u32, value: value as u32 });
        }
        variables.push(Vec::from_iter(group.iter().map(|&fact| task.facts[fact as usize].clone())));
        none.push(group.len() as u32);
    }
    let facts = facts.into_iter().zip(task.facts).map(|(fact, name)| {
        fact.unwrap_or_else(|| {
            variables.push(vec![String::new(), name]);
            none.push(0);
            Fact { variable: variables.len() as u32 - 1, value: 1 }
        })
    });
    let encoder = Encoder { facts: facts.collect(), none, group_count: groups.len(), pairs };

    let mut initial = encoder.none.clone();
    for fact in task.initial.iter().map(|&fact| encoder.facts[fact as usize]) {
        initial[fact.variable as usize] = fact.value;
    }
    let operators = Vec::from_iter(
        task.actions.into_iter().filter_map(|action| encoder.operator(action, cost_scale)),
    );
    // A group needs a value for "none" only if that value occurs.
    let initial_facts = (0..).zip(&initial).map(|(variable, &value)| Fact { variable, value });
    for fact in
        initial_facts.chain(operators.iter().flat_map(|operator| operator.effects.iter().copied()))
    {
        if fact.value as usize == variables[fact.variable as usize].len() {
            variables[fact.variable as usize].push(String::new());
        }
    }
    let impossible = Condition { facts: Facts::new(), rest: Formula::Constant(false) };
    let goal = encoder.condition(&task.goal).unwrap_or(impossible);
    Encoding { variables, initial, operators, goal, useful_pairs: None }
}

impl Encoder<'_> {
    fn literal(&self, fact: u32, sign: bool) -> Fact {
        let fact = self.facts[fact as usize];
        if sign { fact } else { Fact { value: self.none[fact.variable as usize], ..fact } }
    }

    fn formula(&self, formula: &Formula) -> Formula {
        formula.map(&|fact, sign| Formula::Literal(self.facts[fact as usize].variable, sign))
    }

    /// Returns `None` if the condition needs two values of one variable.
    fn condition(&self, formula: &Formula) -> Option<Condition> {
        let mut facts =
            Facts::from_iter(formula.required().map(|(fact, sign)| self.literal(fact, sign)));
        facts.sort_unstable();
        facts.dedup();
        let rest = formula.conjuncts().iter().filter(|part| !matches!(part, Formula::Literal(..)));
        let rest = Formula::join(true, rest.map(|part| self.formula(part)));
        facts
            .windows(2)
            .all(|pair| pair[0].variable != pair[1].variable)
            .then_some(Condition { facts, rest })
    }

    fn operator(&self, action: Action, cost_scale: f64) -> Option<Operator> {
        let precondition = self.condition(&action.precondition)?;
        let (mut effects, mut conditional) = (Facts::new(), Vec::new());
        // If an action both adds and deletes a fact, the fact is true afterwards. So additions are considered first.
        for sign in [true, false] {
            for (condition, fact, _) in action.effects.iter().filter(|effect| effect.2 == sign) {
                let effect = self.literal(*fact, sign);
                let is_decided = effects.iter().any(|earlier| earlier.variable == effect.variable);
                if is_decided || !sign && self.is_known_false(&action, *fact) {
                    continue;
                } else if *condition == Formula::Constant(true) {
                    effects.push(effect);
                } else {
                    conditional.push((self.formula(condition), effect));
                }
            }
        }
        // The conditional additions are applied last, so that they win.
        conditional.reverse();
        effects.retain(|effect| !precondition.facts.contains(effect));
        effects.sort_unstable();
        let cost = (action.cost * cost_scale).round() as u32;
        let changes_something = !effects.is_empty() || !conditional.is_empty();
        changes_something.then(|| Operator {
            name: action.name.into(),
            cost,
            precondition,
            effects,
            conditional,
        })
    }

    /// Returns whether a fact of a group is false whenever the action applies. Deleting it must then not clear its variable.
    fn is_known_false(&self, action: &Action, deleted: u32) -> bool {
        let is_in_group = (self.facts[deleted as usize].variable as usize) < self.group_count;
        let excludes = |pairs: &Pairs| {
            action.precondition.required_facts().any(|fact| !pairs.has(fact, deleted))
        };
        is_in_group && self.pairs.is_some_and(excludes)
    }
}
