//! How a search ended, with none of its types.

/// How a [`Trial`](crate::Trial) or a [`Trace`](crate::Trace) ended. It displays in lower case.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Status {
    /// It found a path.
    Solved,
    /// It proved that there is none.
    Unsolvable,
    /// It did neither.
    Stopped,
    /// The problem lacks something that it needs.
    Skipped,
}

impl std::fmt::Display for Status {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.pad(&format!("{self:?}").to_lowercase())
    }
}
