//! Finds *invariants*: facts that hold in every state that is reachable from a given start.
//!
//! Two kinds are found. First, each position has a set of values that it can ever hold. The set begins with the value
//! in the start, and grows until no rule can add to it. Second, some positions form a *group*, within which the rules
//! only rearrange values. The nine cells of the 8-puzzle are a group, so each tile always appears exactly once. That
//! reduces the 9<sup>9</sup> conceivable states to 9! states.
//!
//! The invariants may allow states that are not reachable, but they never exclude a state that is.

use rustc_hash::FxHashMap;

use crate::bits::Values;
use crate::notation::Description;
use crate::rule::{Rule, Term, Value, Variable, variables};

/// The most positions in a group. A set of a group's positions must fit in one word.
const MAX_GROUP: usize = 64;

/// Positions that only exchange their values, as the cells of a sliding puzzle do.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Group {
    pub positions: Vec<usize>,
    /// For each value, the number of these positions that hold it.
    pub counts: Vec<u8>,
}

impl Group {
    /// Returns how many copies of `value` the group has that `pattern` does not use. The result is negative if
    /// `pattern` uses too many.
    pub fn spare(&self, pattern: &[Term], value: u8) -> isize {
        let used = self.positions.iter().filter(|&&position| pattern[position] == Value(value));
        isize::from(self.counts[usize::from(value)]) - used.count() as isize
    }
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Invariants {
    /// The values that each position can hold.
    pub values: Vec<Values>,
    pub groups: Vec<Group>,
    /// The index of each position's group, or `None` for an *ungrouped* position.
    pub group_of: Vec<Option<usize>>,
}

impl Invariants {
    /// Returns the invariants of `start`, and those of `all_rules` that can apply under them.
    ///
    /// A promise that the invariants prove becomes a test in the returned rule. Any other promise is ignored, so a
    /// false promise cannot cause a wrong answer.
    pub fn find(description: &Description, all_rules: &[Rule], start: &[u8]) -> (Self, Vec<Rule>) {
        let mut promises = description.promises.clone();
        loop {
            // Assume the remaining promises, find the invariants, and check that they imply the promises. If they do,
            // both hold in every reachable state, by induction on the number of moves.
            let mut rules = Vec::from_iter(
                all_rules.iter().map(|rule| rule.promising(&promises[rule.source as usize])),
            );
            let (invariants, mut is_proved) = (Self::under(description, &rules, start), true);
            for rule in all_rules {
                promises[rule.source as usize].retain(|&(position, value)| {
                    let is_sure = invariants
                        .options(&rule.before, &[position])
                        .iter()
                        .all(|other| other == value);
                    is_proved &= is_sure;
                    is_sure
                });
            }
            if is_proved {
                rules.retain(|rule| invariants.allows(&rule.before));
                return (invariants, rules);
            }
        }
    }

    fn under(description: &Description, rules: &[Rule], start: &[u8]) -> Self {
        let values = start.iter().map(|&value| Values::from_iter([value])).collect();
        let mut invariants = Self { values, groups: Vec::new(), group_of: vec![None; start.len()] };
        for positions in exchanging(description, rules) {
            let held = positions.iter().map(|&position| start[position]);
            let mut counts = vec![0; description.domains[positions[0]].values.len()];
            held.clone().for_each(|value| counts[usize::from(value)] += 1);
            for &position in &positions {
                invariants.values[position] = held.clone().collect();
                invariants.group_of[position] = Some(invariants.groups.len());
            }
            invariants.groups.push(Group { positions, counts });
        }
        while rules
            .iter()
            .fold(false, |has_grown, rule| invariants.widen(description, rule) | has_grown)
        {
        }
        invariants
    }

    /// Adds the values that `rule` can write to ungrouped positions. Returns whether any value was new.
    fn widen(&mut self, description: &Description, rule: &Rule) -> bool {
        let mut has_grown = false;
        for position in rule.changes() {
            let written = match rule.after[position] {
                Value(value) => Values::from_iter([value]),
                Variable(source) => match self.values.get(usize::from(source)) {
                    Some(&values) => values,
                    // An unbound variable may be any value of the domain.
                    None => (0..description.domains[position].values.len())
                        .map(|value| value as u8)
                        .collect(),
                },
            };
            let wider = self.values[position].or(written);
            if wider != self.values[position]
                && self.group_of[position].is_none()
                && self.allows(&rule.before)
            {
                (self.values[position], has_grown) = (wider, true);
            }
        }
        has_grown
    }

    pub fn group_at(&self, position: usize) -> Option<&Group> {
        self.group_of[position].map(|group| &self.groups[group])
    }

    /// Returns whether `position`, which `pattern` leaves open, can hold `value` together with the other values of
    /// `pattern`.
    pub fn has_room(&self, pattern: &[Term], position: usize, value: u8) -> bool {
        self.values[position].contains(value)
            && self.group_at(position).is_none_or(|group| group.spare(pattern, value) > 0)
    }

    /// Returns the possible values of the variable that `pattern` has at these positions.
    pub fn options(&self, pattern: &[Term], holders: &[usize]) -> Values {
        let fits =
            |&value: &u8| holders.iter().all(|&position| self.has_room(pattern, position, value));
        self.values[holders[0]].iter().filter(fits).collect()
    }

    /// Returns the first position whose value in `pattern` violates the invariants, with that value.
    pub fn breach(&self, pattern: &[Term]) -> Option<(usize, u8)> {
        pattern.iter().enumerate().find_map(|(position, &term)| {
            let Value(value) = term else { return None };
            let has_too_many =
                self.group_at(position).is_some_and(|group| group.spare(pattern, value) < 0);
            (has_too_many || !self.values[position].contains(value)).then_some((position, value))
        })
    }

    /// Returns `false` if it is certain that no state that obeys the invariants matches `pattern`.
    pub fn allows(&self, pattern: &[Term]) -> bool {
        let is_repeat = |(position, term): (usize, &Term)| matches!(term, &Variable(name) if usize::from(name) != position);
        let can_be_equal = |(_, holders): &(Term, Vec<usize>)| {
            holders.len() == 1 || self.options(pattern, holders).len() > 0
        };
        self.breach(pattern).is_none()
            && (!pattern.iter().enumerate().any(is_repeat)
                || variables(pattern).iter().all(can_be_equal))
    }
}

/// Returns the groups: the sets of positions within which every rule only rearranges values.
fn exchanging(description: &Description, rules: &[Rule]) -> Vec<Vec<usize>> {
    let domains = &description.domains;
    let mut set = Vec::from_iter(0..domains.len());
    // Merge the sets of two positions whenever a rule moves a value from one to the other.
    for rule in rules {
        let key = |position: usize, term| (std::sync::Arc::as_ptr(&domains[position]), term);
        let mut receiver = FxHashMap::default();
        rule.changes().for_each(|to| _ = receiver.insert(key(to, rule.after[to]), to));
        let mut giver = FxHashMap::default();
        rule.changes().for_each(|from| _ = giver.insert(key(from, rule.before[from]), from));
        for position in rule.changes() {
            let partners = [
                receiver.get(&key(position, rule.before[position])),
                giver.get(&key(position, rule.after[position])),
            ];
            for &partner in partners.into_iter().flatten() {
                let (kept, gone) =
                    (set[position].min(set[partner]), set[position].max(set[partner]));
                if kept != gone {
                    set.iter_mut().filter(|name| **name == gone).for_each(|name| *name = kept);
                }
            }
        }
    }
    let mut sets = vec![Vec::new(); set.len()];
    set.iter().enumerate().for_each(|(position, &name)| sets[name].push(position));
    for rule in rules {
        let mut gain = FxHashMap::<_, i32>::default();
        for position in rule.changes() {
            *gain.entry((set[position], rule.after[position])).or_default() += 1;
            *gain.entry((set[position], rule.before[position])).or_default() -= 1;
        }
        gain.into_iter()
            .filter(|(_, gain)| *gain != 0)
            .for_each(|((name, _), _)| sets[name].clear());
    }
    sets.retain(|positions| (2..=MAX_GROUP).contains(&positions.len()));
    sets
}
