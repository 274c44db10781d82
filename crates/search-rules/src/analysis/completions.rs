//! Lists the goal states, which a backward search and a pattern database start from.
//!
//! A goal such as `1 - -` leaves positions open. A *completion* fills them in so that the state obeys the invariants.
//! For example, if the three positions always hold a permutation of 1, 2 and 3, the completions are `1 2 3` and `1 3
//! 2`. They are found by backtracking over the goal's variables. Repeated variables can make many branches fail for the
//! same reason, so failed subproblems are remembered.

use rustc_hash::FxHashSet;

use super::Invariants;
use super::feasibility::first_match;
use crate::rule::{Term, Value, variables};

/// The memory for known dead ends is limited to about this many bytes.
const MAX_DEAD_END_BYTES: usize = 8 << 20;

/// Returns the states that match `pattern` and obey the invariants, as rows of values.
pub(crate) fn completions<'a>(invariants: &'a Invariants, pattern: &[Term]) -> Completions<'a> {
    let mut open = Vec::from_iter(variables(pattern).into_iter().map(|(_, holders)| holders));
    // A repeated variable is the most likely to have no valid value, so it is assigned first.
    open.sort_by_key(|holders| std::cmp::Reverse(holders.len()));
    let root = invariants.breach(pattern).is_none().then(|| Task::Assign(0, pattern.to_vec()));
    Completions {
        invariants,
        open,
        stack: Vec::from_iter(root),
        dead_ends: FxHashSet::default(),
        dead_end_bytes: 0,
        found: 0,
        steps_left: usize::MAX,
    }
}

/// The subproblem that remains after a partial assignment: the index of the next variable, and a sorted profile of each
/// value. Renaming the values does not change it. So one dead end rules out all the assignments that differ from it
/// only by a renaming.
type Situation = (usize, Vec<Vec<u8>>);

enum Task {
    /// Give a value to the variable with this index, in this pattern.
    Assign(usize, Vec<Term>),
    /// Record the subproblem as a dead end, if the number of states found is still equal to this number.
    Conclude(Situation, usize),
}

pub(crate) struct Completions<'a> {
    invariants: &'a Invariants,
    /// The positions of each variable.
    open: Vec<Vec<usize>>,
    stack: Vec<Task>,
    dead_ends: FxHashSet<Situation>,
    dead_end_bytes: usize,
    found: usize,
    steps_left: usize,
}

impl Completions<'_> {
    /// Counts the states, unless there are more than `most` or listing them takes more than `steps` steps.
    pub fn count_within(mut self, most: usize, steps: usize) -> Option<usize> {
        self.steps_left = steps;
        let count = self.by_ref().take(most + 1).count();
        (count <= most && self.steps_left > 0).then_some(count)
    }

    fn situation(&self, next: usize, pattern: &[Term]) -> Situation {
        let Invariants { values, groups, .. } = self.invariants;
        let repeated = self.open[next..].iter().take_while(|holders| holders.len() > 1);
        let candidates = repeated
            .clone()
            .fold(values[self.open[next][0]], |all, holders| all.or(values[holders[0]]));
        let profile = |value: u8| {
            let spare = groups.iter().map(|group| match group.counts.get(usize::from(value)) {
                Some(_) => group.spare(pattern, value) as u8,
                None => 0,
            });
            let fits = repeated
                .clone()
                .map(|holders| holders.iter().all(|&at| values[at].contains(value)));
            Vec::from_iter(spare.chain(fits.map(u8::from)))
        };
        let mut profiles = Vec::from_iter(candidates.iter().map(profile));
        profiles.sort_unstable();
        (next, profiles)
    }

    fn assign(&mut self, index: usize, pattern: &[Term]) {
        if self.open[index].len() > 1 {
            let situation = self.situation(index, pattern);
            if self.dead_ends.contains(&situation) {
                return;
            }
            self.stack.push(Task::Conclude(situation, self.found));
        }
        let holders = &self.open[index];
        let options = Vec::from_iter(self.invariants.options(pattern, holders).iter());
        for &value in options.iter().rev() {
            let mut next = pattern.to_vec();
            holders.iter().for_each(|&position| next[position] = Value(value));
            if holders.len() == 1 || self.invariants.breach(&next).is_none() {
                self.stack.push(Task::Assign(index + 1, next));
            }
        }
    }
}

impl Iterator for Completions<'_> {
    type Item = Vec<u8>;

    fn next(&mut self) -> Option<Vec<u8>> {
        loop {
            self.steps_left = self.steps_left.checked_sub(1)?;
            match self.stack.pop()? {
                Task::Assign(index, pattern) if index == self.open.len() => {
                    self.found += 1;
                    return Some(first_match(self.invariants, &pattern));
                }
                Task::Assign(index, pattern) => self.assign(index, &pattern),
                Task::Conclude(situation, found) => {
                    if found == self.found && self.dead_end_bytes < MAX_DEAD_END_BYTES {
                        let bytes =
                            situation.1.iter().map(|profile| size_of::<Vec<u8>>() + profile.len());
                        self.dead_end_bytes += bytes.sum::<usize>();
                        self.dead_ends.insert(situation);
                    }
                }
            }
        }
    }
}
