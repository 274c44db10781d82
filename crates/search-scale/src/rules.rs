//! Decides whether two runs have the same rules. A sample of the moves cannot prove that they do.

use search_core::stamp::rules_stamp;

/// What the user has said about the rules of a search.
#[derive(Clone, Debug, Default)]
pub(crate) struct Rules {
    pub version: Option<String>,
    pub are_assumed_same: bool,
}

impl Rules {
    /// Two runs with the same stamp have the same rules.
    pub fn stamp(&self) -> String {
        rules_stamp(self.version.as_deref())
    }
}
