//! What a command asks of an instance.

use std::ops::RangeInclusive;

use search_core::Limits;

use crate::store::StoreChoice;

/// What a command asks of every instance.
#[derive(Clone)]
pub struct Request {
    pub heuristic: Option<String>,
    pub weight: Option<f64>,
    pub width: Option<usize>,
    pub limits: Limits,
    pub detail: Detail,
    pub store: StoreChoice,
    pub is_parallel: bool,
}

/// Who takes part in a comparison.
pub struct Field {
    /// All, if none is named.
    pub algorithms: Vec<String>,
    pub heuristics: Vec<Option<String>>,
    pub stores: Vec<StoreChoice>,
    pub runs: RangeInclusive<usize>,
}

pub struct TraceRequest {
    pub max_events: usize,
    pub with_pictures: bool,
    /// Whether states are for people to read, and not for programs.
    pub is_brief: bool,
}

/// How much of a path is wanted.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Detail {
    Cost,
    Moves,
    Drawn,
}
