//! The projection of a task onto a *pattern*, which is a set of its variables.
//!
//! A projection is an explicit graph. It has only the abstract states that can be reached from the start without
//! passing through two facts that no plan has together.

use indexmap::IndexMap;
use rustc_hash::FxBuildHasher;
use search_core::StopReason;

use crate::bits::Lists;
use crate::encoding::{Fact, Facts, State};
use crate::generator::Generator;
use crate::heuristics::queue::{DEAD_END, INFINITE, Queue, add};
use crate::task::Data;
use crate::watch::Watch;

/// The most combinations of values that a pattern may have.
const MAX_RANKS: usize = 1 << 21;
/// In an index, this marks a rank whose facts no plan has together.
const USELESS: u32 = u32::MAX;

/// Maps the states of a task to the abstract states of one pattern.
#[derive(Clone)]
pub(super) struct Abstraction {
    /// Each variable of the pattern, with its multiplier in a rank.
    pub variables: Vec<(u32, u32)>,
    /// The abstract state of each rank. State 0 stands for every rank that is not part of the graph.
    pub index: Vec<u32>,
}

impl Abstraction {
    pub fn state(&self, data: &Data, state: &State) -> usize {
        let rank: u32 = self
            .variables
            .iter()
            .map(|&(variable, multiplier)| data.value(state, variable) * multiplier)
            .sum();
        self.index[rank as usize] as usize
    }
}

pub(super) struct Projection {
    pub abstraction: Abstraction,
    pub states: usize,
    goals: Vec<u32>,
    /// The source and the label of each transition into each state. Loops are left out.
    incoming: Lists<(u32, u32)>,
    /// The operators of each label. They all have the same preconditions and effects within the pattern.
    pub labels: Lists<u32>,
    has_loop: Vec<bool>,
}

/// Builds the projections of one task, and counts the work.
pub(super) struct Projector<'a> {
    pub data: &'a Data,
    pub watch: &'a Watch<'a>,
    /// The operators that change each variable.
    pub writers: Lists<u32>,
    /// One unit of work is about the time that it takes to add a transition.
    pub work: usize,
}

impl<'a> Projector<'a> {
    pub fn new(data: &'a Data, watch: &'a Watch<'a>) -> Self {
        let writers = (0..).zip(&data.encoding.operators);
        let writers = writers.flat_map(|(index, operator)| {
            operator.effects.iter().map(move |fact| (fact.variable, index))
        });
        Self { data, watch, writers: Lists::new(data.fields.len(), writers), work: 0 }
    }

    /// Projects onto a sorted pattern. Returns `None` if the graph would have more than `max_size` transitions.
    pub fn project(
        &mut self,
        pattern: &[u32],
        max_size: usize,
    ) -> Result<Option<Projection>, StopReason> {
        let (data, task) = (self.data, &self.data.encoding);
        let sizes = Vec::from_iter(
            pattern.iter().map(|&variable| task.variables[variable as usize].len() as u32),
        );
        let ranks = sizes.iter().fold(1_usize, |ranks, &size| ranks.saturating_mul(size as usize));
        if ranks > MAX_RANKS.min(max_size.saturating_mul(16)) {
            return Ok(None);
        }
        let multipliers = Vec::from_iter(
            sizes.iter().scan(1, |next, size| Some(std::mem::replace(next, *next * size))),
        );
        let (rules, labels) = self.labels(pattern);
        let generator = Generator::new(rules.len(), |label| &rules[label as usize].0);
        let goal = local(pattern, &task.goal.facts);
        let number = |fact: Fact| {
            data.numbering.of(Fact { variable: pattern[fact.variable as usize], ..fact })
        };

        let start: u32 = pattern
            .iter()
            .zip(&multipliers)
            .map(|(&variable, multiplier)| task.initial[variable as usize] * multiplier)
            .sum();
        let (mut index, mut queue) = (vec![0; ranks], vec![start]);
        index[start as usize] = 1;
        let (mut transitions, mut goals, mut has_loop) =
            (Vec::new(), Vec::new(), vec![false; rules.len()]);
        let (mut values, mut next_values) = (vec![0; pattern.len()], vec![0; pattern.len()]);
        let mut source = 0;
        while let Some(&rank) = queue.get(source as usize).filter(|_| transitions.len() <= max_size)
        {
            source += 1;
            self.watch.step(16)?;
            let mut rest = rank;
            values
                .iter_mut()
                .zip(&sizes)
                .for_each(|(value, size)| (*value, rest) = (rest % size, rest / size));
            goals.extend(
                goal.iter()
                    .all(|fact| values[fact.variable as usize] == fact.value)
                    .then_some(source),
            );
            let visit = |label: u32| {
                let effects = &rules[label as usize].1;
                let change = |rank: u32, fact: &Fact| {
                    let position = fact.variable as usize;
                    rank + fact.value * multipliers[position]
                        - values[position] * multipliers[position]
                };
                let next = effects.iter().fold(rank, change);
                let target = &mut index[next as usize];
                if *target == 0 {
                    next_values.clone_from(&values);
                    effects
                        .iter()
                        .for_each(|fact| next_values[fact.variable as usize] = fact.value);
                    let is_useful = task.useful_pairs.as_ref().is_none_or(|pairs| {
                        let others = || {
                            (0..)
                                .zip(&next_values)
                                .map(|(variable, &value)| number(Fact { variable, value }))
                        };
                        effects
                            .iter()
                            .all(|&effect| others().all(|other| pairs.has(number(effect), other)))
                    });
                    queue.extend(is_useful.then_some(next));
                    *target = if is_useful { queue.len() as u32 } else { USELESS };
                }
                if *target == source {
                    has_loop[label as usize] = true;
                } else if *target != USELESS {
                    transitions.push((*target, (source, label)));
                }
            };
            generator.for_each(|position| values[position as usize], visit);
        }
        self.work += transitions.len() + 4 * source as usize + ranks / 32 + 100;
        if transitions.len() > max_size {
            return Ok(None);
        }
        index.iter_mut().filter(|state| **state == USELESS).for_each(|state| *state = 0);
        let states = queue.len() + 1;
        let abstraction =
            Abstraction { variables: pattern.iter().copied().zip(multipliers).collect(), index };
        Ok(Some(Projection {
            abstraction,
            states,
            goals,
            incoming: Lists::new(states, transitions.iter().copied()),
            labels,
            has_loop,
        }))
    }

    /// Returns the precondition and the effects of each label, and its operators.
    fn labels(&mut self, pattern: &[u32]) -> (Vec<(Facts, Facts)>, Lists<u32>) {
        let mut operators = Vec::from_iter(
            pattern.iter().flat_map(|&variable| self.writers.get(variable)).copied(),
        );
        operators.sort();
        operators.dedup();
        let mut rules = IndexMap::<_, (), FxBuildHasher>::default();
        let labelled = Vec::from_iter(operators.into_iter().map(|index| {
            let operator = &self.data.encoding.operators[index as usize];
            let rule =
                (local(pattern, &operator.precondition.facts), local(pattern, &operator.effects));
            (rules.insert_full(rule, ()).0 as u32, index)
        }));
        self.work += 3 * labelled.len() + 6 * rules.len();
        let labels = Lists::new(rules.len(), labelled.iter().copied());
        (rules.into_keys().collect(), labels)
    }
}

/// Keeps the facts about the pattern, and replaces each variable by its position in the pattern.
fn local(pattern: &[u32], facts: &[Fact]) -> Facts {
    let position = |fact: &Fact| pattern.iter().position(|&variable| variable == fact.variable);
    facts
        .iter()
        .filter_map(|fact| Some(Fact { variable: position(fact)? as u32, ..*fact }))
        .collect()
}

impl Projection {
    pub fn transitions(&self) -> usize {
        self.incoming.total()
    }

    pub fn label_count(&self) -> u32 {
        self.has_loop.len() as u32
    }

    /// Returns the cost from each abstract state to a goal. An operator whose cost is `INFINITE` is not used.
    ///
    /// `on_step` is called with a state, a label and the next state, whenever a cheaper first step is found for that state.
    pub fn distances(
        &self,
        costs: &[u32],
        queue: &mut Queue,
        mut on_step: impl FnMut(u32, u32, u32),
    ) -> Vec<u32> {
        let cheapest = |label| {
            self.labels
                .get(label)
                .iter()
                .map(|&operator| costs[operator as usize])
                .fold(INFINITE, u32::min)
        };
        let costs = Vec::from_iter((0..self.label_count()).map(cheapest));
        let mut distances = vec![INFINITE; self.states];
        for &goal in &self.goals {
            distances[goal as usize] = 0;
            queue.push(0, goal);
        }
        while let Some((distance, target)) = queue.pop() {
            if distance > distances[target as usize] {
                continue;
            }
            for &(source, label) in self.incoming.get(target) {
                let cost = costs[label as usize];
                if add(distance, cost) < distances[source as usize] && cost != INFINITE {
                    distances[source as usize] = add(distance, cost);
                    queue.push(add(distance, cost), source);
                    on_step(source, label, target);
                }
            }
        }
        distances
    }

    /// Returns the least cost that each label needs in order to preserve the distances. That cost may be negative. It is
    /// `None` for a label that leads only to dead ends.
    pub fn saturated_costs(&self, distances: &[u32]) -> Vec<Option<i64>> {
        const UNUSED: i64 = i64::MIN;
        let mut needed =
            Vec::from_iter(self.has_loop.iter().map(|&has_loop| if has_loop { 0 } else { UNUSED }));
        for (target, &after) in (0..).zip(distances).filter(|(_, distance)| **distance <= DEAD_END)
        {
            for &(source, label) in self.incoming.get(target) {
                let before = distances[source as usize];
                if before != INFINITE {
                    needed[label as usize] =
                        needed[label as usize].max(i64::from(before) - i64::from(after));
                }
            }
        }
        needed.into_iter().map(|cost| (cost != UNUSED).then_some(cost)).collect()
    }
}
