//! One method of solving, and when to give up on it.

use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

/// One method in a [plan](crate::Model::plan). The stages before one whose tables are in memory are passed over.
#[derive(Clone, Debug)]
#[must_use]
pub struct Stage {
    pub(crate) algorithm: String,
    pub(crate) heuristic: Option<&'static str>,
    pub(crate) patience: Option<u64>,
    /// The expansions of the whole batch, for want of the next stage's tables.
    pub(crate) spent: Option<Arc<AtomicU64>>,
    pub(crate) is_long_shot: bool,
}

impl Stage {
    /// This algorithm, with the default heuristic, for as long as it takes.
    pub fn new(algorithm: &str) -> Self {
        Self {
            algorithm: algorithm.into(),
            heuristic: None,
            patience: None,
            spent: None,
            is_long_shot: false,
        }
    }

    /// With the heuristic of this name.
    pub fn heuristic(self, name: &'static str) -> Self {
        Self { heuristic: Some(name), ..self }
    }

    /// Gives up after so many expansions. If the next stage has tables, those of the whole batch count, since many
    /// easy instances also repay a table. The last stage goes on if the user set a limit.
    pub fn patience(self, expansions: u64) -> Self {
        Self { patience: Some(expansions), ..self }
    }

    /// Says whether getting this far means that the answer may never come, which the user is then told.
    pub fn long_shot(self, is_long_shot: bool) -> Self {
        Self { is_long_shot, ..self }
    }

    pub(crate) fn budget(&self) -> Option<u64> {
        let spent = self.spent.as_ref().map_or(0, |spent| spent.load(Relaxed));
        self.patience.map(|patience| patience.saturating_sub(spent))
    }
}
