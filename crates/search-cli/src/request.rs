//! What a command asks of an instance.

use std::ops::RangeInclusive;

use search_core::Limits;

use crate::guide::Guide;
use crate::input::Spent;
use crate::store::StoreChoice;
use crate::tables;

/// What a command asks of every instance.
#[derive(Clone)]
pub struct Request {
    pub heuristic: Option<Guide>,
    pub weight: Option<f64>,
    pub width: Option<usize>,
    pub limits: Limits,
    pub detail: Detail,
    pub store: StoreChoice,
    pub is_parallel: bool,
    /// How many instances are being worked on at once, in one memory.
    pub sharers: usize,
}

impl Request {
    /// With what is left of the limits.
    pub fn after(&self, Spent { time, bytes }: Spent) -> Self {
        let mut left = self.clone();
        left.limits.time = self.limits.time.map(|limit| limit.saturating_sub(time));
        left.limits.memory = self.limits.memory.map(|limit| limit.saturating_sub(bytes));
        left
    }

    /// `limits`, with this instance's share of the memory that the tables leave.
    pub fn share(&self, limits: &Limits) -> Limits {
        let mut share = limits.clone();
        share.memory =
            limits.memory.map(|limit| limit.saturating_sub(tables::bytes()) / self.sharers);
        share
    }
}

/// Who takes part in a comparison.
pub struct Field {
    /// All, if none is named.
    pub algorithms: Vec<String>,
    pub heuristics: Vec<Option<Guide>>,
    pub stores: Vec<StoreChoice>,
    pub runs: RangeInclusive<usize>,
}

pub struct TraceRequest {
    pub max_events: usize,
    pub max_bytes: usize,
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
