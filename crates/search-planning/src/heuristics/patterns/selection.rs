//! Chooses patterns: small ones systematically, and larger ones by refinement (Rovner, Sievers and Helmert 2019).

use fastrand::Rng;
use indexmap::IndexMap;
use search_core::StopReason;

use super::projection::{Projection, Projector};
use crate::heuristics::queue::{INFINITE, Queue};

/// The number of variables that may turn out too large before the refinement of a pattern ends.
const MAX_REJECTIONS: usize = 2;

/// A growing collection of projections.
pub(super) struct Selection<'a> {
    pub projector: Projector<'a>,
    pub projections: IndexMap<Vec<u32>, Projection>,
    pub costs: Vec<u32>,
    pub random: Rng,
    /// The patterns of one or two variables that have not been tried yet. The next one is last.
    small_patterns: Vec<Vec<u32>>,
    refinements: usize,
    queue: Queue,
}

impl<'a> Selection<'a> {
    pub fn new(projector: Projector<'a>) -> Self {
        let task = &projector.data.encoding;
        let (mut random, mut small_patterns) = (Rng::with_seed(2019), Vec::new());
        let mut is_paired = vec![u32::MAX; task.variables.len()];
        for goal in task.goal.facts.iter().map(|fact| fact.variable) {
            let operators =
                projector.writers.get(goal).iter().map(|&index| &task.operators[index as usize]);
            for other in operators
                .flat_map(|operator| &operator.precondition.facts)
                .map(|fact| fact.variable)
            {
                if other != goal && std::mem::replace(&mut is_paired[other as usize], goal) != goal
                {
                    small_patterns.push(vec![goal.min(other), goal.max(other)]);
                }
            }
        }
        shuffle(&mut small_patterns, &mut random);
        small_patterns.extend(task.goal.facts.iter().map(|fact| vec![fact.variable]));
        let costs = task.operators.iter().map(|operator| operator.cost).collect();
        Self {
            projector,
            projections: IndexMap::new(),
            costs,
            random,
            small_patterns,
            refinements: 0,
            queue: Queue::default(),
        }
    }

    /// Adds projections for about this much work.
    pub fn grow(&mut self, work: usize) -> Result<(), StopReason> {
        let began = self.projector.work;
        while let Some(pattern) = self
            .small_patterns
            .pop_if(|next| next.len() == 1 || self.projector.work < began + work / 4)
        {
            if let Some(projection) = self.projector.project(&pattern, work.max(100_000))? {
                self.keep(pattern, projection)?;
            }
        }
        let goals = &self.projector.data.encoding.goal.facts;
        let mut repeats = 0;
        while self.projector.work < began + work && repeats < 2 * goals.len() {
            let goal = goals[self.refinements % goals.len()].variable;
            // Runs alternate between a pattern for one goal, and a larger pattern that takes in further goals.
            let adds_goals = self.random.u8(..3) == 0;
            let max_size =
                if adds_goals { work / 12 } else { work / (4 * goals.len().clamp(3, 20)) };
            self.refinements += 1;
            match self.refine(goal, adds_goals, max_size)? {
                Some((pattern, projection)) if !self.projections.contains_key(&pattern) => {
                    self.keep(pattern, projection)?;
                    repeats = 0;
                }
                _ => repeats += 1,
            }
        }
        Ok(())
    }

    fn keep(&mut self, pattern: Vec<u32>, projection: Projection) -> Result<(), StopReason> {
        // The bytes include the table of estimates that may be made from the projection.
        let bytes = 8 * projection.transitions()
            + 44 * projection.states
            + 8 * projection.abstraction.index.len();
        if self.projector.watch.has_room(2 * bytes) {
            self.projector.watch.hold(bytes)?;
            self.projections.insert(pattern, projection);
        }
        Ok(())
    }

    /// Begins with one goal variable, and repeatedly adds a variable for whose sake the abstract plan fails in the real task.
    fn refine(
        &mut self,
        goal: u32,
        adds_goals: bool,
        max_size: usize,
    ) -> Result<Option<(Vec<u32>, Projection)>, StopReason> {
        let mut pattern = vec![goal];
        let Some(mut projection) = self.projector.project(&pattern, max_size)? else {
            return Ok(None);
        };
        // Ignoring some variables at random makes later patterns differ from earlier ones.
        let task = &self.projector.data.encoding;
        let chance =
            if self.refinements > task.goal.facts.len() { self.random.u8(..128) } else { 0 };
        let mut is_ignored =
            Vec::from_iter(task.variables.iter().map(|_| self.random.u8(..) < chance));
        // A variable that only free operators change adds no cost by itself, so half of the runs ignore all of those.
        if self.random.bool() {
            for (variable, is_ignored) in (0..).zip(&mut is_ignored) {
                let is_goal = || task.goal.facts.iter().any(|fact| fact.variable == variable);
                let mut writers = self.projector.writers.get(variable).iter();
                *is_ignored |=
                    writers.all(|&operator| self.costs[operator as usize] == 0) && !is_goal();
            }
        }
        let mut rejections = 0;
        while rejections < MAX_REJECTIONS {
            let flaws = self.flaws(&projection, &is_ignored, adds_goals);
            let Some(&variable) = flaws.get(self.random.u32(..flaws.len().max(1) as u32) as usize)
            else {
                break;
            };
            is_ignored[variable as usize] = true;
            let mut larger = pattern.clone();
            larger.insert(pattern.partition_point(|&other| other < variable), variable);
            match self.projector.project(&larger, max_size)? {
                Some(refined) => (pattern, projection) = (larger, refined),
                None => rejections += 1,
            }
        }
        Ok(Some((pattern, projection)))
    }

    /// Follows a cheapest abstract plan in the real task. Returns the variables that make it fail, except the ignored ones.
    fn flaws(
        &mut self,
        projection: &Projection,
        is_ignored: &[bool],
        adds_goals: bool,
    ) -> Vec<u32> {
        let task = &self.projector.data.encoding;
        let mut first_steps = vec![None; projection.states];
        let distances =
            projection.distances(&self.costs, &mut self.queue, |source, label, target| {
                first_steps[source as usize] = Some((label, target));
            });
        self.projector.work += projection.transitions() / 3;
        let (mut values, mut state) = (task.initial.clone(), 1);
        let unmet = |facts: &[crate::encoding::Fact], values: &[u32]| {
            let unmet = facts.iter().filter(|fact| {
                values[fact.variable as usize] != fact.value && !is_ignored[fact.variable as usize]
            });
            Vec::from_iter(unmet.map(|fact| fact.variable))
        };
        while let Some((label, next)) = first_steps[state as usize] {
            let operators =
                projection.labels.get(label).iter().map(|&index| &task.operators[index as usize]);
            let cost = operators.clone().map(|operator| operator.cost).min();
            let mut flaws = Vec::new();
            let applicable =
                operators.filter(|operator| Some(operator.cost) == cost).find(|operator| {
                    let unmet = unmet(&operator.precondition.facts, &values);
                    flaws.extend(&unmet);
                    unmet.is_empty()
                });
            let Some(operator) = applicable else { return flaws };
            operator.effects.iter().for_each(|fact| values[fact.variable as usize] = fact.value);
            state = next;
        }
        if adds_goals && distances[1] != INFINITE {
            unmet(&task.goal.facts, &values)
        } else {
            Vec::new()
        }
    }
}

/// Shuffles in a way that does not depend on the width of `usize`, so that WebAssembly chooses the same patterns.
fn shuffle<T>(items: &mut [T], random: &mut Rng) {
    (1..items.len()).for_each(|last| items.swap(last, random.u32(..=last as u32) as usize));
}
