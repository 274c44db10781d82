//! Conditions without variables.

/// A condition in negation normal form. A literal names a fact, or after translation a variable with two values.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Formula {
    Constant(bool),
    Literal(u32, bool),
    And(Vec<Formula>),
    Or(Vec<Formula>),
}

use Formula::{And, Constant, Literal, Or};

impl Formula {
    /// Joins the parts with "and" or with "or", and simplifies the result.
    pub fn join(is_and: bool, parts: impl IntoIterator<Item = Self>) -> Self {
        let mut kept = Vec::new();
        for part in parts {
            match (part, is_and) {
                (Constant(value), _) if value != is_and => return Constant(value),
                (Constant(_), _) => {}
                (And(inner), true) | (Or(inner), false) => kept.extend(inner),
                (part, _) => kept.push(part),
            }
        }
        match kept.len() {
            0 => Constant(is_and),
            1 => kept.swap_remove(0),
            _ if is_and => And(kept),
            _ => Or(kept),
        }
    }

    /// Replaces each literal, and simplifies the result.
    pub fn map(&self, replace: &impl Fn(u32, bool) -> Self) -> Self {
        match self {
            Constant(value) => Constant(*value),
            Literal(fact, sign) => replace(*fact, *sign),
            And(parts) | Or(parts) => {
                Self::join(matches!(self, And(_)), parts.iter().map(|part| part.map(replace)))
            }
        }
    }

    pub fn holds(&self, literal: &impl Fn(u32, bool) -> bool) -> bool {
        match self {
            Constant(value) => *value,
            Literal(fact, sign) => literal(*fact, *sign),
            And(parts) => parts.iter().all(|part| part.holds(literal)),
            Or(parts) => parts.iter().any(|part| part.holds(literal)),
        }
    }

    /// Passes the number in each literal to `visit`.
    pub fn visit(&self, visit: &mut impl FnMut(u32)) {
        match self {
            Constant(_) => {}
            Literal(fact, _) => visit(*fact),
            And(parts) | Or(parts) => parts.iter().for_each(|part| part.visit(visit)),
        }
    }

    /// Returns the parts that must all hold.
    pub fn conjuncts(&self) -> &[Self] {
        match self {
            Constant(true) => &[],
            And(parts) => parts,
            _ => std::slice::from_ref(self),
        }
    }

    /// Returns the literals that must hold.
    pub fn required(&self) -> impl Iterator<Item = (u32, bool)> {
        self.conjuncts().iter().filter_map(|part| {
            if let Literal(fact, sign) = *part { Some((fact, sign)) } else { None }
        })
    }

    /// Returns the facts that must be true.
    pub fn required_facts(&self) -> impl Iterator<Item = u32> {
        self.required().filter(|literal| literal.1).map(|literal| literal.0)
    }
}
