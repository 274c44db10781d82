//! One method of solving, and when to give up on it.

use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use crate::guide::Guide;

/// One method in a plan.
#[derive(Clone, Copy)]
pub struct Stage<'a> {
    pub algorithm: &'a str,
    pub heuristic: Option<Guide>,
    /// The expansions after which it gives up. The last stage goes on if the user set a limit.
    pub patience: Option<u64>,
    /// Counts the expansions of a whole batch against `patience`: many easy instances also repay
    /// the next stage's table.
    pub spent: Option<&'a AtomicU64>,
    /// Whether getting this far means that the answer may never come.
    pub is_long_shot: bool,
}

impl<'a> Stage<'a> {
    pub fn new(algorithm: &'a str, heuristic: Option<Guide>) -> Self {
        Self { algorithm, heuristic, patience: None, spent: None, is_long_shot: false }
    }

    pub fn budget(&self) -> Option<u64> {
        let spent = self.spent.map_or(0, |spent| spent.load(Relaxed));
        self.patience.map(|patience| patience.saturating_sub(spent))
    }
}
