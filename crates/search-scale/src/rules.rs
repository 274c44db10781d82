//! Decides whether two runs have the same rules. Comparing a sample of their moves cannot prove this, so each run has a
//! stamp.

use search_core::stamp::rules_stamp;

/// The user's settings that identify the rules of a search.
#[derive(Clone, Debug, Default)]
pub(crate) struct Rules {
    pub version: Option<String>,
    pub are_assumed_same: bool,
}

impl Rules {
    /// Returns a stamp of the rules. Two runs with the same stamp have the same rules.
    pub fn stamp(&self) -> String {
        rules_stamp(self.version.as_deref())
    }
}
