//! Finds the rules whose tests a row passes, 64 at a time.
//!
//! For each position and value there is a word, with a bit for each rule that allows that value there. The rules
//! that apply are the bits in the words of all of a row's values. So the time goes with the number of positions that
//! are tested, and there is no branch on any one rule.

use crate::bits::Values;

/// For up to 64 rules.
pub(crate) struct Matcher {
    rules: u64,
    /// Each position that is tested, with where its words begin. The one that most rules test comes first.
    tests: Vec<(usize, usize)>,
    words: Vec<u64>,
}

impl Matcher {
    /// For rows that hold only the `possible` values. `allowed` has, for each rule, the values that it allows at each position.
    pub fn new(possible: &[Values], allowed: &[Vec<Values>]) -> Self {
        let testers = |position: usize| {
            allowed.iter().filter(|rule| rule[position] != possible[position]).count()
        };
        let mut positions =
            Vec::from_iter((0..possible.len()).filter(|&position| testers(position) > 0));
        positions.sort_by_cached_key(|&position| std::cmp::Reverse(testers(position)));
        let (mut tests, mut words) = (Vec::new(), Vec::new());
        for position in positions {
            let first = words.len();
            tests.push((position, first));
            words.resize(
                first + possible[position].iter().last().map_or(0, |last| usize::from(last) + 1),
                0,
            );
            for (bit, rule) in allowed.iter().enumerate() {
                rule[position]
                    .and(possible[position])
                    .iter()
                    .for_each(|value| words[first + usize::from(value)] |= 1 << bit);
            }
        }
        Self { rules: u64::MAX >> (64 - allowed.len()), tests, words }
    }

    /// A bit for each rule whose tests `row` passes.
    #[inline(always)]
    pub fn passed(&self, row: &[u8]) -> u64 {
        let word = |&(position, first): &(usize, usize)| {
            self.words.get(first + usize::from(row[position])).copied().unwrap_or(0)
        };
        let Some((first, rest)) = self.tests.split_first() else { return self.rules };
        match word(first) {
            0 => 0,
            some => rest.iter().fold(some, |rules, test| rules & word(test)),
        }
    }
}
