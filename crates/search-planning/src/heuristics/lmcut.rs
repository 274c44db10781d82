//! The landmark-cut heuristic (Helmert and Domshlak 2009).
//!
//! Each round finds a *cut*, which is a set of actions of which every plan uses one. The cost of the cheapest is added to
//! the estimate, and is subtracted from all of them. A cut here has every action that enters the goal zone, whether or not
//! it can be reached from outside that zone. This saves a pass over the whole task in each round. That idea, and the
//! rules that break ties between preconditions, follow Lauer and Fickert (2020).

use std::cell::RefCell;

use search_core::Heuristic;

use super::queue::{DEAD_END, INFINITE, Queue, add};
use super::relaxation::Relaxation;
use crate::encoding::State;
use crate::task::{ActionCost, Data, Task};

/// An admissible heuristic that is accurate, but slow to compute. It is not consistent.
pub struct LmCut {
    relaxation: Relaxation,
    fresh_rules: Vec<Rule>,
}

#[derive(Clone, Copy)]
struct Rule {
    /// The cost that remains after the earlier cuts.
    cost: u32,
    /// The number of preconditions that have not been reached.
    missing: u32,
    /// The precondition with the greatest h-max cost, or `INFINITE` if the rule has not been reached.
    supporter: u32,
    supporter_cost: u32,
}

#[derive(Default)]
struct Scratch {
    /// The h-max cost of each fact.
    costs: Vec<u32>,
    rules: Vec<Rule>,
    queue: Queue,
    /// The facts from which the goal is reached at no cost, through supporters.
    zone: Vec<u32>,
    is_in_zone: Vec<bool>,
    /// Whether a cut has made one of each fact's producers free.
    is_free: Vec<bool>,
    cut: Vec<u32>,
    steps: usize,
}

thread_local! {
    static SCRATCH: RefCell<Scratch> = RefCell::default();
}

impl LmCut {
    /// Prepares the heuristic for a task. Returns `None` if the task has conditional effects.
    pub fn new<C>(task: &Task<C>) -> Option<Self> {
        let relaxation = (!task.has_conditional_effects()).then(|| Relaxation::new(&task.data))?;
        let rule = |(rule, &cost)| {
            let missing = relaxation.preconditions.get(rule).len() as u32;
            Rule { cost, missing, supporter: INFINITE, supporter_cost: INFINITE }
        };
        Some(Self { fresh_rules: (0..).zip(&relaxation.costs).map(rule).collect(), relaxation })
    }

    /// Returns the estimate, and the number of steps that it took.
    pub(super) fn measured(&self, data: &Data, state: &State) -> (u32, usize) {
        SCRATCH.with_borrow_mut(|scratch| {
            self.explore(data, state, scratch);
            let mut estimate = 0;
            loop {
                match scratch.costs[self.relaxation.goal as usize] {
                    INFINITE => return (DEAD_END, scratch.steps),
                    0 => return (estimate, scratch.steps),
                    _ => estimate = add(estimate, self.cut(scratch)),
                }
                self.update(scratch);
            }
        })
    }

    #[inline(always)]
    fn reach_effects(&self, rule: u32, cost: u32, costs: &mut [u32], queue: &mut Queue) {
        for &effect in self.relaxation.effects.get(rule) {
            if cost < costs[effect as usize] {
                costs[effect as usize] = cost;
                queue.push(cost, effect);
            }
        }
    }

    /// Computes the h-max cost of every fact.
    fn explore(&self, data: &Data, state: &State, scratch: &mut Scratch) {
        let (relaxation, Scratch { costs, rules, queue, is_in_zone, is_free, steps, .. }) =
            (&self.relaxation, scratch);
        costs.clear();
        costs.resize(relaxation.goal as usize + 1, INFINITE);
        is_in_zone.resize(costs.len(), false);
        is_free.clear();
        is_free.resize(costs.len(), false);
        rules.clone_from(&self.fresh_rules);
        *steps = relaxation.preconditions.total() + relaxation.effects.total() + 4 * costs.len();
        for fact in data.fact_numbers(state).chain([relaxation.always]) {
            costs[fact as usize] = 0;
            queue.push(0, fact);
        }
        while let Some((cost, fact)) = queue.pop() {
            if cost > costs[fact as usize] {
                continue;
            }
            for &index in relaxation.consumers.get(fact) {
                let rule = &mut rules[index as usize];
                rule.missing -= 1;
                if rule.missing == 0 {
                    (rule.supporter, rule.supporter_cost) = (fact, cost);
                    self.reach_effects(index, add(cost, rule.cost), costs, queue);
                }
            }
        }
    }

    /// Returns whether one of a rule's dearest preconditions is in the goal zone. Taking that one as the supporter keeps the
    /// zone and the cut small.
    #[inline]
    fn begins_in_zone(&self, index: u32, rule: &Rule, costs: &[u32], is_in_zone: &[bool]) -> bool {
        let is_inside =
            |&fact: &u32| is_in_zone[fact as usize] && costs[fact as usize] == rule.supporter_cost;
        self.relaxation.preconditions.get(index).iter().any(is_inside)
    }

    /// Finds a cut, lowers the costs of its rules, and returns the amount.
    fn cut(&self, scratch: &mut Scratch) -> u32 {
        let (relaxation, Scratch { costs, rules, queue, zone, is_in_zone, is_free, cut, steps }) =
            (&self.relaxation, scratch);
        zone.push(relaxation.goal);
        is_in_zone[relaxation.goal as usize] = true;
        let mut done = 0;
        while let Some(&fact) = zone.get(done) {
            done += 1;
            *steps += relaxation.producers.get(fact).len();
            for &index in relaxation.producers.get(fact) {
                let rule = &rules[index as usize];
                if rule.supporter == INFINITE {
                    continue;
                } else if rule.cost > 0 {
                    cut.push(index);
                } else if !self.begins_in_zone(index, rule, costs, is_in_zone) {
                    // A fact that no free rule reaches ends the zone. Among equals, the first has the fewest producers.
                    let preconditions = relaxation.preconditions.get(index).iter().copied();
                    let dearest =
                        preconditions.filter(|&fact| costs[fact as usize] == rule.supporter_cost);
                    let chosen = dearest
                        .min_by_key(|&fact| is_free[fact as usize])
                        .unwrap_or(rule.supporter);
                    is_in_zone[chosen as usize] = true;
                    zone.push(chosen);
                }
            }
        }
        // A rule may have been listed twice, or may begin inside the zone. The count of missing
        // preconditions is zero for a rule that has been reached, so it can mark the rules that are kept.
        let mut amount = INFINITE;
        cut.retain(|&index| {
            let rule = &mut rules[index as usize];
            let is_kept = !self.begins_in_zone(index, rule, costs, is_in_zone)
                && std::mem::replace(&mut rule.missing, 1) == 0;
            amount = if is_kept { amount.min(rule.cost) } else { amount };
            is_kept
        });
        *steps += 3 * cut.len();
        for index in cut.drain(..) {
            let rule = &mut rules[index as usize];
            (rule.cost, rule.missing) = (rule.cost - amount, 0);
            if rule.cost == 0 {
                relaxation
                    .effects
                    .get(index)
                    .iter()
                    .for_each(|&effect| is_free[effect as usize] = true);
            }
            self.reach_effects(index, add(rule.supporter_cost, rule.cost), costs, queue);
        }
        zone.drain(..).for_each(|fact| is_in_zone[fact as usize] = false);
        amount
    }

    /// Passes the lowered costs on to the facts that depend on them.
    fn update(&self, scratch: &mut Scratch) {
        let (relaxation, Scratch { costs, rules, queue, steps, .. }) = (&self.relaxation, scratch);
        while let Some((cost, fact)) = queue.pop() {
            if cost > costs[fact as usize] {
                continue;
            }
            *steps += 8 + 2 * relaxation.consumers.get(fact).len();
            for &index in relaxation.consumers.get(fact) {
                let rule = &mut rules[index as usize];
                if rule.supporter != fact || rule.supporter_cost <= cost {
                    continue;
                }
                let mut dearest = (fact, cost);
                for &other in relaxation.preconditions.get(index) {
                    if costs[other as usize] > dearest.1 {
                        dearest = (other, costs[other as usize]);
                    }
                }
                let has_fallen = dearest.1 < rule.supporter_cost;
                (rule.supporter, rule.supporter_cost) = dearest;
                if has_fallen {
                    self.reach_effects(index, add(dearest.1, rule.cost), costs, queue);
                }
            }
        }
    }
}

impl<C: ActionCost> Heuristic<Task<C>> for LmCut {
    fn estimate(&self, task: &Task<C>, state: &State) -> u32 {
        self.measured(&task.data, state).0
    }
}
