//! Generates random rule sets, and interprets them in the simplest way. This module shares no code with the crate.

use std::collections::{BTreeMap, BTreeSet};

use fastrand::Rng;

pub type State = Vec<usize>;

#[derive(Clone, Copy, PartialEq)]
pub enum Word {
    Any,
    Value(usize),
    Promise(usize),
    /// A variable with a star, which tests nothing and binds nothing.
    StarredVariable(usize),
    /// The size of its domain, and its number.
    Variable(usize, usize),
}

#[derive(Clone, PartialEq)]
pub struct Rule {
    pub tests: Vec<Word>,
    pub actions: Vec<Word>,
    pub cost: u64,
}

pub struct Puzzle {
    pub sizes: Vec<usize>,
    pub rules: Vec<Rule>,
    pub goals: Vec<Vec<Word>>,
    pub start: State,
}

impl Puzzle {
    /// Returns random rules. `padding` constant positions are inserted between each pair of other positions.
    pub fn random(random: &mut Rng, padding: usize) -> Self {
        let (positions, usual, exchanges) =
            (random.usize(1..=5), random.usize(2..=4), random.u8(..3));
        let sizes = Vec::from_iter(
            (0..positions).map(|_| if random.u8(..5) == 0 { random.usize(1..=3) } else { usual }),
        );
        let costs: &[u64] =
            [&[1][..], &[1], &[0, 1, 2, 5], &[0, 1], &[3, 70, 100_001]][random.usize(..5)];
        let word = |random: &mut Rng, size: usize, variables: usize| match random.u8(..8) {
            0..=2 => Word::Any,
            3..=5 => Word::Value(random.usize(..size)),
            _ => Word::Variable(size, random.usize(..variables)),
        };
        let mut rules = Vec::new();
        for _ in 0..random.usize(1..=7) {
            let mut tests = Vec::from_iter(sizes.iter().map(|&size| word(random, size, 2)));
            let mut actions = Vec::from_iter(sizes.iter().map(|&size| word(random, size, 3)));
            if random.u8(..2) < exchanges {
                // This rule only permutes values, which gives the puzzle invariants.
                tests
                    .iter_mut()
                    .enumerate()
                    .filter(|(_, test)| **test == Word::Any || random.bool())
                    .for_each(|(at, test)| *test = Word::Variable(sizes[at], 3 + at));
                actions = tests.clone();
                for _ in 0..random.usize(1..=2) {
                    let (one, other) = (random.usize(..positions), random.usize(..positions));
                    actions.swap(one, if sizes[one] == sizes[other] { other } else { one });
                }
            }
            let cost = costs[random.usize(..costs.len())];
            if random.u8(..3) == 0 {
                rules.push(Rule { tests: actions.clone(), actions: tests.clone(), cost });
            }
            for test in &mut tests {
                if let (Word::Value(value), 0) = (*test, random.u8(..8)) {
                    *test = Word::Promise(value);
                } else if let (Word::Variable(_, number), 0) = (*test, random.u8(..24)) {
                    *test = Word::StarredVariable(number);
                }
            }
            rules.push(Rule { tests, actions, cost });
        }
        let start = Vec::from_iter(sizes.iter().map(|&size| random.usize(..size)));
        let mut puzzle = Self { sizes, rules, goals: Vec::new(), start };
        let reached = Vec::from_iter(puzzle.distances().into_keys());
        for _ in 0..random.usize(1..=2) {
            let mut state = reached[random.usize(..reached.len())].clone();
            let (one, other, loose) =
                (random.usize(..positions), random.usize(..positions), random.u8(..3));
            state.swap(one, if puzzle.sizes[one] == puzzle.sizes[other] { other } else { one });
            let words = state.iter().zip(&puzzle.sizes);
            puzzle.goals.push(
                words
                    .map(|(&value, &size)| {
                        if random.u8(..4) < loose {
                            word(random, size, 2)
                        } else {
                            Word::Value(value)
                        }
                    })
                    .collect(),
            );
        }
        puzzle.padded(padding)
    }

    fn padded(mut self, padding: usize) -> Self {
        fn pad<T: Clone>(items: &mut Vec<T>, filler: T, padding: usize) {
            *items = items
                .iter()
                .flat_map(|item| vec![filler.clone(); padding].into_iter().chain([item.clone()]))
                .collect();
        }
        pad(&mut self.sizes, 9, padding);
        pad(&mut self.start, 7, padding);
        let sides = self.rules.iter_mut().flat_map(|rule| [&mut rule.tests, &mut rule.actions]);
        sides.chain(&mut self.goals).for_each(|side| pad(side, Word::Any, padding));
        self
    }

    /// Adds six positions, and a rule with 9^6 outcomes that never applies. The puzzle then has too many outcomes to
    /// expand, so the crate must run the unbound variables of every rule as they are written.
    pub fn with_too_many_outcomes(mut self) -> Self {
        let sides = self.rules.iter_mut().flat_map(|rule| [&mut rule.tests, &mut rule.actions]);
        sides.chain(&mut self.goals).for_each(|side| side.extend([Word::Any; 6]));
        let unchanged = || std::iter::repeat_n(Word::Any, self.sizes.len());
        let tests = unchanged().chain([Word::Value(0); 6]).collect();
        let actions = unchanged().chain((0..6).map(|number| Word::Variable(9, number))).collect();
        self.rules.push(Rule { tests, actions, cost: 1 });
        self.sizes.extend([9; 6]);
        self.start.extend([7; 6]);
        self
    }

    pub fn text(&self) -> String {
        let side = |words: &[Word]| {
            String::from_iter(words.iter().map(|word| match word {
                Word::Any => "- ".into(),
                Word::Value(value) => format!("{value} "),
                Word::Promise(value) => format!("*{value} "),
                Word::StarredVariable(number) => format!("*V{number} "),
                // Domains share the names, and each domain has its own variables.
                Word::Variable(_, number) => format!("V{number} "),
            }))
        };
        let rules = self.rules.iter().map(|rule| {
            format!("{}=> {}COST {}\n", side(&rule.tests), side(&rule.actions), rule.cost)
        });
        let goals = self.goals.iter().map(|goal| format!("GOAL {}\n", side(goal)));
        format!(
            "{}\n{}\n{}",
            self.sizes.len(),
            written(&self.sizes),
            String::from_iter(rules.chain(goals))
        )
    }

    pub fn is_goal(&self, state: &State) -> bool {
        self.goals.iter().any(|goal| bind(goal, state).is_some())
    }

    /// Returns each move as the rule's number (counted from 1), the resulting state and the cost.
    pub fn successors(&self, state: &State) -> BTreeSet<(usize, State, u64)> {
        let mut moves = BTreeSet::new();
        for (rule, number) in self.rules.iter().zip(1..) {
            let mut bindings = Vec::from_iter(bind(&rule.tests, state));
            for &action in &rule.actions {
                let Word::Variable(size, name) = action else { continue };
                let with_each_value =
                    |known: BTreeMap<_, _>| match known.contains_key(&(size, name)) {
                        true => vec![known],
                        false => (0..size)
                            .map(|value| {
                                known.clone().into_iter().chain([((size, name), value)]).collect()
                            })
                            .collect(),
                    };
                bindings = bindings.into_iter().flat_map(with_each_value).collect();
            }
            for known in bindings {
                let next = rule.actions.iter().zip(state).map(|(&action, &old)| match action {
                    Word::Any => old,
                    Word::StarredVariable(_) => unreachable!("only tests are starred"),
                    Word::Value(value) | Word::Promise(value) => value,
                    Word::Variable(size, name) => known[&(size, name)],
                });
                moves.insert((number, next.collect(), rule.cost));
            }
        }
        moves
    }

    /// Returns the least cost from the start to each reachable state.
    pub fn distances(&self) -> BTreeMap<State, u64> {
        self.nearest(usize::MAX)
    }

    /// Like `distances`, but it stops after `count` states.
    pub fn nearest(&self, count: usize) -> BTreeMap<State, u64> {
        let (mut settled, mut open) = (BTreeMap::new(), BTreeSet::from([(0, self.start.clone())]));
        while let Some((cost, state)) = open.pop_first().filter(|_| settled.len() < count) {
            settled.entry(state).or_insert_with_key(|state| {
                open.extend(
                    self.successors(state).into_iter().map(|(_, next, more)| (cost + more, next)),
                );
                cost
            });
        }
        settled
    }
}

fn bind(tests: &[Word], state: &State) -> Option<BTreeMap<(usize, usize), usize>> {
    let mut known = BTreeMap::new();
    let passes = tests.iter().zip(state).all(|(&test, &held)| match test {
        Word::Any | Word::Promise(_) | Word::StarredVariable(_) => true,
        Word::Value(value) => value == held,
        Word::Variable(size, name) => *known.entry((size, name)).or_insert(held) == held,
    });
    passes.then_some(known)
}

pub fn written(state: &[usize]) -> String {
    Vec::from_iter(state.iter().map(usize::to_string)).join(" ")
}
