//! The outcome of a search, independent of the types of its space.

/// How a [`Trial`](crate::Trial) or a [`Trace`](crate::Trace) ended. `Display` writes the name in lower case.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Status {
    /// The search found a path.
    Solved,
    /// The search proved that there is no path.
    Unsolvable,
    /// The search reached a limit or gave up.
    Stopped,
    /// The search did not run, because the problem lacks something that the algorithm needs.
    Skipped,
}

impl Status {
    /// Returns the word that tables and JSON use for this status.
    pub(crate) fn name(self) -> &'static str {
        match self {
            Self::Solved => "solved",
            Self::Unsolvable => "unsolvable",
            Self::Stopped => "stopped",
            Self::Skipped => "skipped",
        }
    }
}

impl std::fmt::Display for Status {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.pad(self.name())
    }
}
