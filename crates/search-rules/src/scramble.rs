//! Random walks backward, straight from the rules.

use std::collections::VecDeque;
use std::sync::Arc;

use fastrand::Rng;

use crate::notation::{Description, Domain};
use crate::rule::{Rule, Term, Value, Variable};

/// A walk avoids this many of its last states while it can, so that it gets somewhere.
const MEMORY: usize = 8;

/// The end of a walk from `row`. It trusts every promise, so that it keeps to the states that the author had in mind.
pub(crate) fn walk(
    description: &Description,
    mut row: Vec<u8>,
    steps: u32,
    random: &mut Rng,
) -> Vec<u8> {
    let reversed =
        |rule: &Rule| rule.promising(&description.promises[rule.source as usize]).reversed();
    let (rules, mut last) =
        (Vec::from_iter(description.rules.iter().map(reversed)), VecDeque::new());
    for _ in 0..steps {
        let matches = |(position, term): (usize, &Term)| match *term {
            Value(value) => row[position] == value,
            Variable(first) => row[position] == row[usize::from(first)],
        };
        let applicable = rules.iter().filter(|rule| rule.before.iter().enumerate().all(matches));
        let mut before = Vec::from_iter(applicable.map(|rule| {
            filled(description, &rule.after, &row, |size| random.u32(..size as u32) as u8)
        }));
        last.truncate(MEMORY - 1);
        last.push_front(row.clone());
        if before.iter().any(|state| !last.contains(state)) {
            before.retain(|state| !last.contains(state));
        } else if before.is_empty() {
            break;
        }
        row = before.swap_remove(random.u32(..before.len() as u32) as usize);
    }
    row
}

/// `pattern` with the values of `row` for its variables. `pick` gives the value of each unbound variable, for the size of its domain.
pub(crate) fn filled(
    description: &Description,
    pattern: &[Term],
    row: &[u8],
    mut pick: impl FnMut(usize) -> u8,
) -> Vec<u8> {
    let mut known = Vec::from_iter(row.iter().copied().map(Some));
    known.resize(2 * pattern.len(), None);
    let value = |(&term, domain): (&Term, &Arc<Domain>)| match term {
        Value(value) => value,
        Variable(name) => {
            *known[usize::from(name)].get_or_insert_with(|| pick(domain.values.len()))
        }
    };
    pattern.iter().zip(&description.domains).map(value).collect()
}
