//! The form of a rule that every analysis reads.
//!
//! A *pattern* has one [`Term`] for each position of a state. A [`Rule`] is a pattern that the state must match before
//! the move, and a pattern that describes the state after the move. A goal is a single pattern.

use std::hash::Hash;

use rustc_hash::FxHashMap;

/// What a pattern has at one position. A `-` in the text becomes a variable that no other position uses.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub(crate) enum Term {
    Value(u8),
    /// A variable's number is the first position that holds it before the move. A variable that appears only after the
    /// move is *unbound*, and its number is past the last position.
    Variable(u16),
}

impl Term {
    pub fn value(self) -> Option<u8> {
        if let Value(value) = self { Some(value) } else { None }
    }
}

pub(crate) use Term::{Value, Variable};

/// Returns the pattern that every state matches.
pub(crate) fn anything(positions: usize) -> Vec<Term> {
    (0..positions as u16).map(Variable).collect()
}

/// Returns each position at which `pattern` has a value, with that value.
pub(crate) fn values(pattern: &[Term]) -> impl Iterator<Item = (usize, u8)> {
    pattern.iter().enumerate().filter_map(|(position, term)| Some((position, term.value()?)))
}

/// Returns each variable of `pattern` with the positions that hold it, in order of first appearance.
pub(crate) fn variables(pattern: &[Term]) -> Vec<(Term, Vec<usize>)> {
    let (mut found, mut index) = (Vec::new(), vec![usize::MAX; 2 * pattern.len()]);
    for (position, &term) in pattern.iter().enumerate() {
        let Variable(name) = term else { continue };
        let at = &mut index[usize::from(name)];
        if *at == usize::MAX {
            *at = found.len();
            found.push((term, Vec::new()));
        }
        found[*at].1.push(position);
    }
    found
}

/// A rule, or the combined effect of a sequence of rules.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Rule {
    pub before: Vec<Term>,
    pub after: Vec<Term>,
    pub cost: u64,
    /// The index of the rule in the text.
    pub source: u32,
}

impl Rule {
    /// Returns the rule that applies to every state and changes nothing.
    pub fn identity(positions: usize) -> Self {
        Self { before: anything(positions), after: anything(positions), cost: 0, source: 0 }
    }

    /// Returns the positions that the rule may change.
    pub fn changes(&self) -> impl Iterator<Item = usize> + Clone {
        (0..self.before.len()).filter(|&position| self.before[position] != self.after[position])
    }

    /// Returns whether an action writes a variable that no test binds.
    pub fn has_unbound_variable(&self) -> bool {
        self.after.iter().any(|&term| term >= Variable(self.before.len() as u16))
    }

    /// Returns each variable that no test binds, with the positions that it is written to.
    pub fn unbound_variables(&self) -> Vec<(Term, Vec<usize>)> {
        if !self.has_unbound_variable() {
            return Vec::new();
        }
        let mut unbound = variables(&self.after);
        unbound.retain(|(term, _)| *term >= Variable(self.before.len() as u16));
        unbound
    }

    /// Returns the backward rule, which leads from a state to its predecessors under this rule.
    pub fn reversed(&self) -> Self {
        Self { before: self.after.clone(), after: self.before.clone(), ..*self }.split(|_| ())
    }

    /// Returns a copy of the rule that also tests each promised value at its position.
    pub fn promising(&self, promises: &[(usize, u8)]) -> Self {
        let mut rule = self.clone();
        promises
            .iter()
            .for_each(|&(position, value)| rule.replace(rule.before[position], Value(value)));
        rule
    }

    /// Replaces every occurrence of `old` with `new`.
    pub fn replace(&mut self, old: Term, new: Term) {
        let terms = self.before.iter_mut().chain(&mut self.after);
        terms.for_each(|term| *term = if *term == old { new } else { *term });
    }

    /// Renumbers the variables as [`Term::Variable`] describes. `class` divides the positions into classes, and a
    /// variable that appears in several classes becomes a separate variable in each.
    pub fn split<Class: Eq + Hash>(mut self, class: impl Fn(usize) -> Class) -> Self {
        let (positions, mut names) = (self.before.len(), FxHashMap::default());
        for (place, term) in self.before.iter_mut().chain(&mut self.after).enumerate() {
            if let Variable(old) = *term {
                *term =
                    Variable(*names.entry((old, class(place % positions))).or_insert(place as u16));
            }
        }
        self
    }
}
