//! Rules and goals in the form that is quickest to run.

use super::lanes::{Instructions, Lanes, Scratch, WIDEST, with_lanes};
use super::matcher::Matcher;
use crate::analysis::{Invariants, Ranking};
use crate::bits::{Ones, Values};
use crate::rule::{Rule, Term, Value, Variable, variables};

/// The pairs of positions at which `pattern` needs equal values.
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

fn values(pattern: &[Term]) -> impl Iterator<Item = (usize, u8)> {
    pattern.iter().enumerate().filter_map(|(position, &term)| {
        if let Value(value) = term { Some((position, value)) } else { None }
    })
}

/// The values of `pattern` as a vector, with zeros for its variables.
fn constants(pattern: &[Term]) -> [u8; WIDEST] {
    std::array::from_fn(
        |position| if let Some(&Value(value)) = pattern.get(position) { value } else { 0 },
    )
}

pub(crate) struct Goal {
    pub(super) tests: Vec<(usize, u8)>,
    /// The same, as a vector and a bit for each position.
    pub(super) values: [u8; WIDEST],
    pub(super) tested: u64,
    equalities: Vec<(usize, usize)>,
}

impl Goal {
    pub fn new(pattern: &[Term]) -> Self {
        let tested = values(pattern).filter(|test| test.0 < WIDEST).map(|test| 1 << test.0).sum();
        Self {
            tests: values(pattern).collect(),
            values: constants(pattern),
            tested,
            equalities: equalities(pattern),
        }
    }

    #[inline(always)]
    pub fn matches(&self, lanes: impl Lanes, row: &[u8]) -> bool {
        lanes.has_values(self, row) && are_equal(&self.equalities, row)
    }
}

#[repr(C, align(64))]
pub(crate) struct Operator {
    /// As a shuffle: the position that each takes its value from, or else none and a constant.
    pub(super) sources: [u8; WIDEST],
    pub(super) constants: [u8; WIDEST],
    pub cost: u64,
    pub source: u32,
    /// The same, as just the changes.
    copies: Vec<(usize, usize)>,
    writes: Vec<(usize, u8)>,
    /// For each unbound variable, its positions and its values, and how many ways there are to choose them all.
    choices: Vec<(Vec<usize>, Vec<u8>)>,
    pub ways: u64,
    equalities: Vec<(usize, usize)>,
    /// The factors of the ranking that it changes, if they are few.
    factors: Option<Vec<usize>>,
}

impl Operator {
    fn new(rule: &Rule, invariants: &Invariants, ranking: &Ranking) -> Self {
        let positions = rule.after.len();
        let source = |position: usize| match *rule.after.get(position)? {
            Variable(_) if rule.after[position] == rule.before[position] => Some(position),
            Variable(source) => Some(usize::from(source)).filter(|&source| source < positions),
            Value(_) => None,
        };
        let unbound = variables(&rule.after)
            .into_iter()
            .filter(|(term, _)| *term >= Variable(positions as u16));
        let choices = Vec::from_iter(unbound.map(|(_, holders)| {
            let options = Vec::from_iter(invariants.options(&rule.after, &holders).iter());
            (holders, options)
        }));
        Self {
            sources: std::array::from_fn(|position| {
                source(position).map_or(u8::MAX, |source| source as u8)
            }),
            constants: constants(&rule.after),
            cost: rule.cost,
            source: rule.source,
            copies: rule
                .changes()
                .filter_map(|position| Some((position, source(position)?)))
                .collect(),
            writes: values(&rule.after)
                .filter(|&(position, value)| rule.before[position] != Value(value))
                .collect(),
            ways: choices
                .iter()
                .fold(1, |ways: u64, choice| ways.saturating_mul(choice.1.len() as u64)),
            choices,
            equalities: equalities(&rule.before),
            factors: ranking.few_factors(rule.changes()),
        }
    }

    /// Gives `put` each position that changes, with its new value, but for the choices.
    #[inline(always)]
    pub fn write(&self, from: &[u8], mut put: impl FnMut(usize, u8)) {
        self.copies.iter().for_each(|&(position, source)| put(position, from[source]));
        self.writes.iter().for_each(|&(position, value)| put(position, value));
    }

    /// Gives `put` the rest, as chosen in one of the [`ways`](Self::ways).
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

/// The rules of one direction.
pub(crate) struct Moves {
    pub operators: Vec<Operator>,
    /// For each 64 of them, their matcher and the ones that test equality.
    blocks: Vec<(Matcher, u64)>,
}

impl Moves {
    /// A rule applies only where its result keeps the invariants, and where `narrow` leaves the values in.
    pub fn new(
        rules: &[Rule],
        invariants: &Invariants,
        ranking: &Ranking,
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
        let operators =
            Vec::from_iter(rules.iter().map(|rule| Operator::new(rule, invariants, ranking)));
        let block = |(rules, operators): (&[Rule], &[Operator])| {
            let testing = operators
                .iter()
                .enumerate()
                .map(|(bit, operator)| u64::from(!operator.equalities.is_empty()) << bit);
            (
                Matcher::new(&invariants.values, &Vec::from_iter(rules.iter().map(allowed))),
                testing.sum(),
            )
        };
        Self { blocks: rules.chunks(64).zip(operators.chunks(64)).map(block).collect(), operators }
    }

    #[inline]
    pub fn blocks(&self) -> std::ops::Range<usize> {
        0..self.blocks.len()
    }

    /// Which of the 64 rules of `block` apply to `row`.
    #[inline(always)]
    pub fn applicable_in(&self, block: usize, row: &[u8]) -> u64 {
        let (matcher, testing) = &self.blocks[block];
        let mut rules = matcher.passed(row);
        for bit in Ones(rules & testing) {
            rules ^=
                u64::from(!are_equal(&self.operators[block * 64 + bit].equalities, row)) << bit;
        }
        rules
    }

    /// Gives `visit` the rank that each move leads to from `rank`, with its cost.
    pub fn ranks_after(
        &self,
        instructions: Instructions,
        ranking: &Ranking,
        rank: u64,
        visit: &mut dyn FnMut(u64, u64),
    ) {
        let mut scratch = Scratch::new();
        let (from, to) = scratch.rows(instructions.stride);
        ranking.unrank(rank, from);
        with_lanes!(instructions, lanes => for block in self.blocks() {
            for bit in Ones(self.applicable_in(block, from)) {
                let operator = &self.operators[block * 64 + bit];
                lanes.apply(operator, from, to);
                for way in 0..operator.ways {
                    operator.choose(way, |position, value| to[position] = value);
                    let next = match &operator.factors {
                        Some(factors) => ranking.rank_after(lanes, rank, factors, from, to),
                        None => ranking.rank(lanes, to),
                    };
                    visit(next, operator.cost);
                }
            }
        });
    }
}
