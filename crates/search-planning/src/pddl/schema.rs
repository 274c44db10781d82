//! A task as it is written, with action schemas that have parameters.

use indexmap::{IndexMap, IndexSet};

use crate::error::Place;

#[derive(Clone, Copy)]
pub(crate) enum Term {
    /// An index into the values that are bound while a schema is grounded.
    Variable(usize),
    Object(u32),
}

/// A predicate or a function, with its arguments.
#[derive(Clone)]
pub(crate) struct Atom {
    pub symbol: u32,
    pub terms: Vec<Term>,
}

#[derive(Clone, Copy)]
pub(crate) struct Parameter {
    /// The index that `Term::Variable` uses.
    pub slot: usize,
    /// An index into `Lifted::ranges`.
    pub range: usize,
}

/// A condition in negation normal form. The flag of a literal is false if the literal is negated.
#[derive(Clone)]
pub(crate) enum Condition {
    Atom(Atom, bool),
    Equal([Term; 2], bool),
    /// The parts are joined by "and" or by "or", over all values of the parameters. This also expresses the quantifiers.
    Junction {
        is_and: bool,
        parameters: Vec<Parameter>,
        parts: Vec<Condition>,
    },
}

impl Condition {
    pub fn all(parts: Vec<Self>) -> Self {
        Self::Junction { is_and: true, parameters: Vec::new(), parts }
    }
}

pub(crate) enum Change {
    Set(Atom, bool),
    Cost(f64),
    CostOf(Atom),
}

/// A change that happens for each value of the parameters for which the condition holds.
pub(crate) struct Effect {
    pub parameters: Vec<Parameter>,
    pub condition: Condition,
    pub change: Change,
    pub place: Place,
}

pub(crate) struct Schema {
    pub name: String,
    pub place: Place,
    pub parameters: Vec<Parameter>,
    pub precondition: Condition,
    pub effects: Vec<Effect>,
}

/// A ground atom: its symbol, and then its objects.
pub(crate) type Tuple = smallvec::SmallVec<[u32; 6]>;

pub(crate) struct Lifted {
    pub name: String,
    pub objects: IndexSet<String>,
    /// The name and the arity of each predicate.
    pub predicates: IndexMap<String, usize>,
    /// The sorted objects that a parameter of each type ranges over.
    pub ranges: Vec<Vec<u32>>,
    pub schemas: Vec<Schema>,
    pub initial: Vec<Tuple>,
    pub values: IndexMap<Tuple, f64>,
    pub goal: Condition,
    /// Whether the problem minimises `total-cost`. Otherwise every action costs 1.
    pub has_metric: bool,
}

/// The most variables that can be bound at once, counting an action's parameters and its quantifiers.
pub(crate) const MAX_VARIABLES: usize = 64;
