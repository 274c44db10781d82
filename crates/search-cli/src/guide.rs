//! A heuristic as the command knows it.

/// One of a puzzle's heuristics, and what it takes to have it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Guide {
    pub name: &'static str,
    /// Whether it reads tables, which [`Model::prepare`](crate::model::Model::prepare) builds or loads.
    pub has_tables: bool,
}

impl Guide {
    pub const fn computed(name: &'static str) -> Self {
        Self { name, has_tables: false }
    }

    pub const fn from_tables(name: &'static str) -> Self {
        Self { name, has_tables: true }
    }
}
