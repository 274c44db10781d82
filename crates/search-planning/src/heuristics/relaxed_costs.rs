//! The heuristics h-max (Bonet and Geffner 2001) and FF (Hoffmann and Nebel 2001).

use std::cell::RefCell;

use search_core::{Guarantee, Heuristic};

use super::queue::{DEAD_END, INFINITE, Queue, add};
use super::relaxation::Relaxation;
use crate::encoding::State;
use crate::task::{ActionCost, Data, Task};

#[derive(Default)]
struct Scratch {
    costs: Vec<u32>,
    /// The rule that reaches each fact most cheaply.
    best_rules: Vec<u32>,
    /// For each rule, the number of its preconditions that are not reached yet, and the combined cost of the others.
    rules: Vec<(u32, u32)>,
    queue: Queue,
}

thread_local! {
    static SCRATCH: RefCell<Scratch> = RefCell::default();
}

struct Exploration {
    relaxation: Relaxation,
    fresh_rules: Vec<(u32, u32)>,
}

impl Exploration {
    fn new(data: &Data) -> Self {
        let relaxation = Relaxation::new(data);
        let count = |rule| (relaxation.preconditions.get(rule).len() as u32, 0);
        Self { fresh_rules: (0..relaxation.costs.len() as u32).map(count).collect(), relaxation }
    }

    /// Returns the cost of the goal, if it can be reached. `combine` gives the cost of two preconditions together.
    #[inline]
    fn run(
        &self,
        data: &Data,
        state: &State,
        scratch: &mut Scratch,
        combine: impl Fn(u32, u32) -> u32,
    ) -> Option<u32> {
        let (relaxation, Scratch { costs, best_rules, rules, queue }) = (&self.relaxation, scratch);
        for list in [&mut *costs, best_rules] {
            list.clear();
            list.resize(relaxation.goal as usize + 1, INFINITE);
        }
        rules.clone_from(&self.fresh_rules);
        for fact in data.fact_numbers(state).chain([relaxation.always]) {
            costs[fact as usize] = 0;
            queue.push(0, fact);
        }
        let mut result = None;
        while let Some((cost, fact)) = queue.pop() {
            if fact == relaxation.goal {
                result.get_or_insert(cost);
            }
            // Once the goal is reached, the queue is only emptied.
            if cost > costs[fact as usize] || result.is_some() {
                continue;
            }
            for &rule in relaxation.consumers.get(fact) {
                let (missing, combined) = &mut rules[rule as usize];
                (*missing, *combined) = (*missing - 1, combine(*combined, cost));
                if *missing == 0 {
                    let cost = add(*combined, relaxation.costs[rule as usize]);
                    for &effect in relaxation.effects.get(rule) {
                        if cost < costs[effect as usize] {
                            (costs[effect as usize], best_rules[effect as usize]) = (cost, rule);
                            queue.push(cost, effect);
                        }
                    }
                }
            }
        }
        result
    }
}

/// The cost of the dearest goal fact, if no fact is ever deleted. It is admissible and consistent, but weak.
pub struct HMax(Exploration);

impl HMax {
    /// Prepares the heuristic for a task.
    pub fn new<C>(task: &Task<C>) -> Self {
        Self(Exploration::new(&task.data))
    }

    /// Returns about how many steps one estimate takes.
    pub(super) fn steps(&self) -> usize {
        self.0.relaxation.preconditions.total() + self.0.relaxation.goal as usize
    }
}

impl<C: ActionCost> Heuristic<Task<C>> for HMax {
    fn estimate(&self, task: &Task<C>, state: &State) -> u32 {
        SCRATCH
            .with_borrow_mut(|scratch| self.0.run(&task.data, state, scratch, u32::max))
            .unwrap_or(DEAD_END)
    }

    fn is_consistent(&self, _: &Task<C>) -> bool {
        true
    }
}

/// The cost of some plan for the task in which no fact is ever deleted. It guides greedy search well, but it may overestimate.
pub struct Ff(Exploration);

impl Ff {
    /// Prepares the heuristic for a task.
    pub fn new<C>(task: &Task<C>) -> Self {
        let mut exploration = Exploration::new(&task.data);
        // If some actions are free, each action counts one more than its cost. The free ones would otherwise give no guidance.
        if let Some((_, costs)) = exploration.relaxation.costs.split_last_mut()
            && costs.contains(&0)
        {
            costs.iter_mut().for_each(|cost| *cost += 1);
        }
        Self(exploration)
    }
}

impl<C: ActionCost> Heuristic<Task<C>> for Ff {
    fn estimate(&self, task: &Task<C>, state: &State) -> u32 {
        let relaxation = &self.0.relaxation;
        SCRATCH.with_borrow_mut(|scratch| {
            if self.0.run(&task.data, state, scratch, add).is_none() {
                return DEAD_END;
            }
            let (mut stack, mut used) = (vec![relaxation.goal], Vec::new());
            while let Some(fact) = stack.pop() {
                let rule = std::mem::replace(&mut scratch.best_rules[fact as usize], INFINITE);
                if rule != INFINITE {
                    used.push((
                        relaxation.operators[rule as usize],
                        relaxation.costs[rule as usize],
                    ));
                    stack.extend(relaxation.preconditions.get(rule));
                }
            }
            used.sort_unstable();
            used.dedup();
            used.into_iter().map(|(_, cost)| cost).fold(0, add)
        })
    }

    fn guarantee(&self) -> Guarantee {
        Guarantee::None
    }
}
