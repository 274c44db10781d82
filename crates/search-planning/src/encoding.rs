//! A task over variables with finite domains, and the packing of its states.

use std::hash::{Hash, Hasher};

use smallvec::SmallVec;

use crate::bits::Pairs;
use crate::formula::Formula;

/// A variable with one of its values.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) struct Fact {
    pub variable: u32,
    pub value: u32,
}

/// A list of facts, sorted by variable.
pub(crate) type Facts = SmallVec<[Fact; 2]>;

/// Facts that must all hold, and a formula for whatever else must hold. The heuristics ignore the formula.
#[derive(Clone, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Condition {
    pub facts: Facts,
    /// Its literals name variables that have the value 1 for true and 0 for false.
    pub rest: Formula,
}

pub(crate) struct Operator {
    pub name: Box<str>,
    pub cost: u32,
    pub precondition: Condition,
    pub effects: Facts,
    /// These are applied in order, after the other effects. Their conditions refer to the state before the action.
    pub conditional: Vec<(Formula, Fact)>,
}

pub(crate) struct Encoding {
    /// The PDDL fact that each value of each variable stands for. The text is empty for "none of these facts".
    pub variables: Vec<Vec<String>>,
    pub initial: Vec<u32>,
    pub operators: Vec<Operator>,
    pub goal: Condition,
    /// If this is known, it has every pair of facts that occurs in some state of some plan. [`Numbering`] numbers the facts.
    pub useful_pairs: Option<Pairs>,
}

impl Encoding {
    pub fn has_conditional_effects(&self) -> bool {
        self.operators.iter().any(|operator| !operator.conditional.is_empty())
    }
}

/// Gives each fact a number.
pub(crate) struct Numbering(Vec<u32>);

impl Numbering {
    pub fn new(variables: &[Vec<String>]) -> Self {
        let mut firsts = vec![0];
        variables
            .iter()
            .for_each(|values| firsts.push(firsts[firsts.len() - 1] + values.len() as u32));
        Self(firsts)
    }

    #[inline]
    pub fn of(&self, fact: Fact) -> u32 {
        self.0[fact.variable as usize] + fact.value
    }

    /// Returns the numbers of all the values of a variable.
    pub fn values(&self, variable: u32) -> std::ops::Range<u32> {
        self.0[variable as usize]..self.0[variable as usize + 1]
    }

    pub fn count(&self) -> usize {
        self.0[self.0.len() - 1] as usize
    }
}

/// A state of a [`Task`](crate::Task), packed into bits. [`Task::facts`](crate::Task::facts) lists what is true in it.
#[derive(Debug, Eq)]
pub struct State(pub(crate) SmallVec<[u64; 2]>);

impl Clone for State {
    #[inline]
    fn clone(&self) -> Self {
        // A state of fewer than two words is padded, so that the usual case has a constant size.
        Self(if let &[low, high] = &self.0[..] {
            SmallVec::from_buf([low, high])
        } else {
            SmallVec::from_slice(&self.0)
        })
    }
}

impl PartialEq for State {
    #[inline]
    fn eq(&self, other: &Self) -> bool {
        self.0.iter().zip(&other.0).all(|(a, b)| a == b)
    }
}

impl Hash for State {
    #[inline]
    fn hash<H: Hasher>(&self, hasher: &mut H) {
        self.0.iter().for_each(|&word| hasher.write_u64(word));
    }
}

/// The position of a variable in a state.
#[derive(Clone, Copy, Default)]
pub(crate) struct Field {
    word: u32,
    shift: u32,
    mask: u32,
}

impl Field {
    #[inline]
    pub fn get(self, words: &[u64]) -> u32 {
        (words[self.word as usize] >> self.shift) as u32 & self.mask
    }

    #[inline]
    pub fn set(self, words: &mut [u64], value: u32) {
        let word = &mut words[self.word as usize];
        *word = *word & !(u64::from(self.mask) << self.shift) | u64::from(value) << self.shift;
    }
}

/// Places the variables in as few words as is practical. Returns their fields, and the state that has these values.
pub(crate) fn pack(variables: &[Vec<String>], values: &[u32]) -> (Vec<Field>, State) {
    let width = |variable: usize| variables[variable].len().next_power_of_two().ilog2();
    let mut order = Vec::from_iter(0..variables.len());
    order.sort_by_key(|&variable| std::cmp::Reverse(width(variable)));
    let (mut fields, mut used, mut first_open) =
        (vec![Field::default(); variables.len()], vec![0; 2], 0);
    for variable in order {
        let fitting = (first_open..used.len()).find(|&word| used[word] + width(variable) <= 64);
        let word = fitting.unwrap_or(used.len());
        used.resize(used.len().max(word + 1), 0);
        fields[variable] =
            Field { word: word as u32, shift: used[word], mask: (1 << width(variable)) - 1 };
        used[word] += width(variable);
        first_open += usize::from(used.get(first_open) == Some(&64));
    }
    let mut state = State(SmallVec::from_elem(0, used.len()));
    fields.iter().zip(values).for_each(|(field, &value)| field.set(&mut state.0, value));
    (fields, state)
}
