//! Finds the rules whose tests a row passes, 256 rules at a time.
//!
//! For each position and value, a bit set holds the rules that allow that value at that position. The rules that apply
//! to a row are the intersection of the sets of the row's values. The time is therefore proportional to the number of
//! tested positions, and no branch depends on an individual rule.

use crate::bits::Values;

/// The number of words in a set. Four words fill a 256-bit vector.
pub(super) const WORDS: usize = 4;
pub(super) type Set = [u64; WORDS];

pub(super) struct Matcher {
    rules: Set,
    /// Each tested position, with the index in `sets` of its first set. The position that most rules test comes first.
    tests: Vec<(u32, u32)>,
    sets: Vec<Set>,
}

impl Matcher {
    /// Builds a matcher for rows that hold only the `possible` values. For each rule, `allowed` lists the values that
    /// the rule allows at each position.
    pub fn new(possible: &[Values], allowed: &[Vec<Values>]) -> Self {
        let testers = |position: usize| {
            allowed.iter().filter(|rule| rule[position] != possible[position]).count()
        };
        let mut positions =
            Vec::from_iter((0..possible.len()).filter(|&position| testers(position) > 0));
        positions.sort_by_cached_key(|&position| std::cmp::Reverse(testers(position)));
        let add = |set: &mut Set, rule: usize| set[rule / 64] |= 1 << (rule % 64);
        let (mut rules, mut tests, mut sets) = (Set::default(), Vec::new(), Vec::new());
        (0..allowed.len()).for_each(|rule| add(&mut rules, rule));
        for position in positions {
            let first = sets.len();
            tests.push((position as u32, first as u32));
            sets.resize(first + possible[position].end(), Set::default());
            for (rule, allowed) in allowed.iter().enumerate() {
                allowed[position]
                    .and(possible[position])
                    .iter()
                    .for_each(|value| add(&mut sets[first + usize::from(value)], rule));
            }
        }
        Self { rules, tests, sets }
    }

    /// Returns the positions that some rule tests.
    pub fn tested(&self) -> impl Iterator<Item = usize> {
        self.tests.iter().map(|test| test.0 as usize)
    }

    /// Returns the set of rules whose value tests `row` passes at the positions that `is_included` accepts.
    pub fn passed_at(&self, row: &[u8], is_included: impl Fn(usize) -> bool) -> Set {
        let tests = self.tests.iter().filter(|test| is_included(test.0 as usize));
        let sets = tests.map(|&(position, first)| {
            self.sets[first as usize + usize::from(row[position as usize])]
        });
        sets.fold(self.rules, |rules, set| std::array::from_fn(|word| rules[word] & set[word]))
    }

    /// Returns the set of rules whose value tests `row` passes.
    #[inline(always)]
    pub fn passed(&self, row: &[u8]) -> Set {
        let mut rules = self.rules;
        for (at, &(position, first)) in self.tests.iter().enumerate() {
            let Some(set) = self.sets.get(first as usize + usize::from(row[position as usize]))
            else {
                return Set::default();
            };
            rules = [rules[0] & set[0], rules[1] & set[1], rules[2] & set[2], rules[3] & set[3]];
            if at == 0 && rules == Set::default() {
                break;
            }
        }
        rules
    }
}
