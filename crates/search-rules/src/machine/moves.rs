//! Rules and goals, compiled to the form that runs fastest.

use super::matcher::{Matcher, WORDS};
use crate::analysis::Invariants;
use crate::bits::{Common, Ones, Values};
use crate::lanes::{Lanes, Rewrite, ValueTests};
use crate::rule::{Rule, Term, Variable, values};

/// Returns the pairs of positions at which `pattern` requires equal values.
fn equalities(pattern: &[Term]) -> Vec<(usize, usize)> {
    let first = |(position, term): (usize, &Term)| match *term {
        Variable(first) if usize::from(first) != position => Some((first.into(), position)),
        _ => None,
    };
    pattern.iter().enumerate().filter_map(first).collect()
}

#[inline]
fn are_equal(pairs: &[(usize, usize)], row: &[u8]) -> bool {
    pairs.iter().all(|&(one, other)| row[one] == row[other])
}

/// A compiled goal.
pub(crate) struct Goal {
    values: ValueTests,
    equalities: Vec<(usize, usize)>,
}

impl Goal {
    pub fn new(pattern: &[Term]) -> Self {
        Self { values: ValueTests::new(pattern), equalities: equalities(pattern) }
    }

    /// Returns whether `row` matches any of `goals`.
    #[inline(always)]
    pub fn is_any(goals: &[Self], lanes: impl Lanes, row: &[u8]) -> bool {
        for goal in goals {
            if lanes.has_values(&goal.values, row) && are_equal(&goal.equalities, row) {
                return true;
            }
        }
        false
    }
}

/// A compiled rule.
#[repr(C, align(64))]
pub(crate) struct Operator {
    pub rewrite: Rewrite,
    pub cost: u64,
    /// The index of the rule in the text.
    pub source: u32,
    /// For each unbound variable, the positions that it is written to and the values that it can take.
    choices: Vec<(Vec<usize>, Vec<u8>)>,
    /// The number of ways to give values to all the unbound variables. It is 1 if there are none.
    pub ways: u64,
    equalities: Vec<(usize, usize)>,
}

impl Operator {
    fn new(rule: &Rule, invariants: &Invariants) -> Self {
        let choices = Vec::from_iter(rule.unbound_variables().into_iter().map(|(_, holders)| {
            let options = Vec::from_iter(invariants.options(&rule.after, &holders).iter());
            (holders, options)
        }));
        Self {
            rewrite: Rewrite::new(rule),
            cost: rule.cost,
            source: rule.source,
            ways: choices
                .iter()
                .fold(1, |ways: u64, choice| ways.saturating_mul(choice.1.len() as u64)),
            choices,
            equalities: equalities(&rule.before),
        }
    }

    pub fn has_choices(&self) -> bool {
        !self.choices.is_empty()
    }

    /// Calls `put` with each position of an unbound variable, and its value in the outcome with this number.
    #[inline(always)]
    pub fn choose(&self, mut way: u64, mut put: impl FnMut(usize, u8)) {
        for (holders, options) in &self.choices {
            holders.iter().for_each(|&position| {
                put(position, options[(way % options.len() as u64) as usize])
            });
            way /= options.len() as u64;
        }
    }
}

/// The compiled rules for one direction, forward or backward.
pub(crate) struct Moves {
    pub operators: Vec<Operator>,
    pub(super) matchers: Vec<Matcher>,
    /// The set of rules that test equality. It lists the index and the bits of each word that is not zero.
    comparing: Vec<(usize, u64)>,
    /// The set of rules that have unbound variables. It has no words if there is no such rule.
    with_choices: Vec<u64>,
    /// The greatest number of outcomes of any rule.
    pub most_outcomes: u64,
}

impl Moves {
    /// Compiles `rules`. A rule applies only to rows for which its result obeys the invariants. `narrow` may remove
    /// more of the values that a rule allows at each position.
    pub fn new(
        rules: &[Rule],
        invariants: &Invariants,
        narrow: impl Fn(&Rule, &mut [Values]),
    ) -> Self {
        let allowed = |rule: &Rule| {
            let mut allowed = invariants.values.clone();
            values(&rule.before)
                .for_each(|(position, value)| allowed[position] = Values::from_iter([value]));
            for position in rule.changes() {
                if let Variable(source) = rule.after[position]
                    && let Some(values) = allowed.get_mut(usize::from(source))
                {
                    *values = values.and(invariants.values[position]);
                }
            }
            narrow(rule, &mut allowed);
            allowed
        };
        let operators = Vec::from_iter(rules.iter().map(|rule| Operator::new(rule, invariants)));
        let matcher = |rules: &[Rule]| {
            Matcher::new(&invariants.values, &Vec::from_iter(rules.iter().map(allowed)))
        };
        let comparing = |operators: &[Operator]| {
            operators
                .iter()
                .rfold(0, |bits, operator| bits << 1 | u64::from(!operator.equalities.is_empty()))
        };
        let comparing =
            operators.chunks(64).map(comparing).enumerate().filter(|word| word.1 != 0).collect();
        let mut with_choices = Vec::new();
        for rule in (0..operators.len()).filter(|&rule| operators[rule].has_choices()) {
            with_choices.resize(rule / 64 + 1, 0);
            with_choices[rule / 64] |= 1 << (rule % 64);
        }
        Self {
            matchers: rules.chunks(64 * WORDS).map(matcher).collect(),
            comparing,
            with_choices,
            most_outcomes: operators.iter().map(|operator| operator.ways).fold(1, u64::max),
            operators,
        }
    }

    /// Returns whether no rule tests equality or has unbound variables.
    pub fn are_plain(&self) -> bool {
        self.comparing.is_empty() && self.with_choices.is_empty()
    }

    /// Returns the rules of `set` that have unbound variables.
    #[inline(always)]
    pub fn with_choices(&self, set: &[u64]) -> impl Iterator<Item = usize> {
        Common::new(set, &self.with_choices)
    }

    /// Returns the length of the buffer that [`find`](Self::find) needs.
    #[inline]
    pub fn words(&self) -> usize {
        self.matchers.len() * WORDS
    }

    /// Fills `set` with one bit for each rule that applies to `row`. Returns the words of `set` that are in use.
    #[inline(always)]
    pub fn find<'a>(&self, row: &[u8], set: &'a mut [u64]) -> &'a [u64] {
        for (words, matcher) in set.as_chunks_mut().0.iter_mut().zip(&self.matchers) {
            *words = matcher.passed(row);
        }
        for &(word, comparing) in &self.comparing {
            for bit in Ones(set[word] & comparing) {
                set[word] ^=
                    u64::from(!are_equal(&self.operators[word * 64 + bit].equalities, row)) << bit;
            }
        }
        &set[..self.operators.len().div_ceil(64)]
    }
}
