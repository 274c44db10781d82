//! Finds the values of a schema's parameters for which its required facts have been reached.

use rustc_hash::{FxHashMap, FxHashSet};

use super::instantiate::{Binding, UNBOUND, each_assignment, tuple, value};
use crate::error::Error;
use crate::pddl::schema::{Atom, Condition, Lifted, Schema, Term, Tuple};
use crate::watch::Watch;

/// The facts that have been reached, indexed by predicate and by each argument.
#[derive(Default)]
pub(super) struct Reached {
    facts: Vec<Tuple>,
    set: FxHashSet<Tuple>,
    /// The key is a predicate, a position in the tuple, and the value there. Position 0 holds the predicate itself.
    index: FxHashMap<[u32; 3], Vec<u32>>,
}

impl Reached {
    pub fn insert(&mut self, fact: &Tuple) {
        for (position, &item) in fact.iter().enumerate() {
            self.index
                .entry([fact[0], position as u32, item])
                .or_default()
                .push(self.facts.len() as u32);
        }
        self.facts.push(fact.clone());
        self.set.insert(fact.clone());
    }

    /// Returns a short list that includes every fact that matches a partly bound tuple.
    fn candidates(&self, pattern: &Tuple) -> &[u32] {
        let bound = pattern.iter().enumerate().filter(|(_, item)| **item != UNBOUND);
        let lists =
            bound.map(|(position, &item)| self.index.get(&[pattern[0], position as u32, item]));
        lists
            .map(|list| list.map_or(&[][..], Vec::as_slice))
            .min_by_key(|list| list.len())
            .unwrap_or_default()
    }
}

/// Appends the atoms that must be true whenever a condition holds.
pub(super) fn required_atoms<'a>(condition: &'a Condition, atoms: &mut Vec<&'a Atom>) {
    match condition {
        Condition::Atom(atom, true) => atoms.push(atom),
        Condition::Junction { is_and: true, parameters, parts } if parameters.is_empty() => {
            parts.iter().for_each(|part| required_atoms(part, atoms));
        }
        _ => {}
    }
}

pub(super) struct Join<'a> {
    pub task: &'a Lifted,
    pub watch: &'a Watch<'a>,
    pub schema: &'a Schema,
    pub reached: &'a Reached,
}

type Found<'a> = dyn FnMut(&mut Binding) -> Result<bool, Error> + 'a;

impl Join<'_> {
    /// Binds the variables of `atom` so that it equals `fact`, and then matches the other atoms.
    pub fn through(
        &self,
        atom: &Atom,
        fact: &Tuple,
        atoms: &[&Atom],
        binding: &mut Binding,
        found: &mut Found<'_>,
    ) -> Result<(), Error> {
        let mut newly_bound = 0_u64;
        let is_match = atom.terms.iter().zip(&fact[1..]).all(|(&term, &object)| match term {
            Term::Variable(slot) if binding[slot] == UNBOUND => {
                (binding[slot], newly_bound) = (object, newly_bound | 1 << slot);
                self.task.ranges[self.schema.parameters[slot].range].binary_search(&object).is_ok()
            }
            _ => value(term, binding) == object,
        });
        if is_match {
            self.complete(atoms, binding, found)?;
        }
        crate::bits::members(0, newly_bound).for_each(|slot| binding[slot as usize] = UNBOUND);
        Ok(())
    }

    /// Calls `found` for each extension of the binding under which all the atoms have been reached.
    ///
    /// Each level of the recursion binds a variable, so its depth is at most the number of parameters.
    pub fn complete(
        &self,
        atoms: &[&Atom],
        binding: &mut Binding,
        found: &mut Found<'_>,
    ) -> Result<(), Error> {
        self.watch.step(atoms.len() + 1)?;
        let mut open = smallvec::SmallVec::<[&Atom; 16]>::new();
        let mut best: Option<(&Atom, &[u32])> = None;
        for &atom in atoms {
            let pattern = tuple(atom, binding);
            if pattern.contains(&UNBOUND) {
                let candidates = self.reached.candidates(&pattern);
                if best.is_none_or(|(_, fewest)| candidates.len() < fewest.len()) {
                    best = Some((atom, candidates));
                }
                open.push(atom);
            } else if !self.reached.set.contains(&pattern) {
                return Ok(());
            }
        }
        let Some((atom, candidates)) = best else {
            let free = Vec::from_iter(
                self.schema.parameters.iter().copied().filter(|free| binding[free.slot] == UNBOUND),
            );
            return each_assignment((self.task, self.watch), &free, binding, found).map(drop);
        };
        open.retain(|other| !std::ptr::eq(*other, atom));
        candidates.iter().try_for_each(|&fact| {
            self.through(atom, &self.reached.facts[fact as usize], &open, binding, found)
        })
    }
}
