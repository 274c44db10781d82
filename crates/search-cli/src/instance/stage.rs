//! One stage of a plan: an algorithm, a heuristic, and when to give up.

use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

/// One stage of a [plan](crate::Model::plan).
///
/// If a stage's tables are already in memory, the stages before it are skipped.
#[derive(Clone, Debug)]
#[must_use]
pub struct Stage {
    pub(crate) algorithm: String,
    pub(crate) heuristic: Option<&'static str>,
    pub(crate) patience: Option<u64>,
    /// The expansions that the whole batch has made in this stage, while the next stage's tables were not built.
    pub(crate) spent: Option<Arc<AtomicU64>>,
    pub(crate) is_long_shot: bool,
}

impl Stage {
    /// Creates a stage that runs `algorithm` with the default heuristic, and never gives up.
    pub fn new(algorithm: &str) -> Self {
        Self {
            algorithm: algorithm.into(),
            heuristic: None,
            patience: None,
            spent: None,
            is_long_shot: false,
        }
    }

    /// Selects the heuristic that has this name.
    pub fn heuristic(self, name: &'static str) -> Self {
        Self { heuristic: Some(name), ..self }
    }

    /// Makes the stage give up after this many expansions.
    ///
    /// If the next stage needs tables, the expansions of the whole batch are counted together, because many easy instances
    /// also justify building a table. If the user has set a limit, the last stage runs until that limit instead.
    pub fn patience(self, expansions: u64) -> Self {
        Self { patience: Some(expansions), ..self }
    }

    /// Sets whether to warn the user, when this stage begins, that an optimal answer may be out of reach.
    pub fn long_shot(self, is_long_shot: bool) -> Self {
        Self { is_long_shot, ..self }
    }

    /// Returns the number of expansions that remain before the stage gives up.
    pub(crate) fn budget(&self) -> Option<u64> {
        let spent = self.spent.as_ref().map_or(0, |spent| spent.load(Relaxed));
        self.patience.map(|patience| patience.saturating_sub(spent))
    }
}
