//! Why a search ended without an answer.

use std::error::Error;
use std::fmt;
use std::sync::Arc;

/// Why a search ended with neither a path nor a proof that there is none.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
#[cfg_attr(
    feature = "serde",
    derive(serde::Serialize, serde::Deserialize),
    serde(rename_all = "snake_case")
)]
pub enum StopReason {
    /// The search reached its limit on expansions.
    ExpansionLimit,
    /// The search reached its time limit.
    TimeLimit,
    /// A table could not grow within the memory limit.
    MemoryLimit,
    /// The allocator refused to grow a table.
    OutOfMemory,
    /// A store reached 2<sup>31</sup> − 1 states, or a pattern database has 2<sup>32</sup> ranks or more.
    TooManyStates,
    /// No goal was found within the depth limit.
    DepthLimit,
    /// No goal was found within the cost limit.
    CostLimit,
    /// No goal was found, and a [`Beam`](crate::Beam) search had dropped some states.
    BeamWidth,
    /// The [`Cancel`](crate::Cancel) flag was raised.
    Cancelled,
    /// No goal was found, and a path was skipped because its cost did not fit in the cost type.
    Overflow,
    /// A move's cost was negative or NaN.
    InvalidCost,
    /// A heuristic's estimate was negative or NaN.
    InvalidEstimate,
    /// The space could not list a state's moves.
    Failed(SpaceError),
    /// The space or the engine broke a rule of a trait that it implements.
    BrokenContract(Contract),
    /// No goal was found, and the algorithm had left some states unexpanded.
    Pruned,
    /// A [packed](crate::packed) state broke the bounds that its type declares.
    OutOfBounds(SpaceError),
    /// A [`Blur`](crate::pattern::Blur) loses this move or this goal, so its table could overestimate.
    UnsoundBlur(SpaceError),
    /// The problem declares something about itself that is not true. The message shows the move at fault.
    FalseDeclaration(Declaration, SpaceError),
}

/// A property that a problem declares, and that engines rely on without proof.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
#[cfg_attr(
    feature = "serde",
    derive(serde::Serialize, serde::Deserialize),
    serde(rename_all = "snake_case")
)]
pub enum Declaration {
    /// Every move can be undone by another move.
    Reversible,
    /// States with the same representative have equivalent moves, and are either all goals or all not goals.
    Symmetric,
    /// The predecessors list exactly the moves that lead into a state.
    Predecessors,
    /// No move lowers the heuristic by more than the move costs.
    Consistent,
    /// Each state has a rank of its own.
    Ranks,
}

impl Declaration {
    /// Returns the error for this declaration, with the `evidence` that it is false.
    pub(crate) fn refuted(self, evidence: String) -> StopReason {
        StopReason::FalseDeclaration(self, SpaceError::new(evidence))
    }
}

impl fmt::Display for Declaration {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::Reversible => "the space is declared reversible",
            Self::Symmetric => "the space declares a symmetry",
            Self::Predecessors => "the space lists predecessors",
            Self::Consistent => "the heuristic is declared consistent",
            Self::Ranks => "the space ranks its states",
        })
    }
}

/// A rule that a space or an engine was seen to break.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
#[cfg_attr(
    feature = "serde",
    derive(serde::Serialize, serde::Deserialize),
    serde(rename_all = "snake_case")
)]
pub enum Contract {
    /// A path that the engine found could not be played from the start.
    PathDoesNotReplay,
    /// A listed goal does not pass the goal test.
    ListedGoalIsNotAGoal,
    /// A state's rank is not below the number of ranks.
    RankOutOfRange,
    /// The engine ended at a state that is not a goal.
    NotAGoal,
    /// An algorithm passed a child to a step that does not suit its parent, such as `enter` for the child of a relaxed node.
    WrongStep,
}

impl StopReason {
    /// Returns a sentence that says what a caller of the library could try next.
    pub(crate) fn advice(&self) -> Option<&'static str> {
        Some(match self {
            Self::ExpansionLimit => "Raise `max_expansions`, or use a stronger heuristic.",
            Self::TimeLimit => {
                "Raise `max_time`, use a stronger heuristic, or accept a longer path from `WeightedAStar`."
            }
            Self::MemoryLimit => {
                "Raise `max_memory`, pack the states, or use `IdaStar` or `Iddfs`, which store only a path."
            }
            Self::OutOfMemory | Self::TooManyStates => {
                "Use `IdaStar` or `Iddfs`, which store only a path, or search on disk."
            }
            Self::DepthLimit => "Raise `max_depth`.",
            Self::CostLimit => "Raise `max_cost`.",
            Self::BeamWidth => "Use a wider beam, or a complete engine such as `AStar`.",
            Self::Overflow => "Use a wider cost type, such as `u64`.",
            Self::Pruned => "Use a complete engine, such as `Bfs` or `AStar`.",
            Self::InvalidCost | Self::InvalidEstimate | Self::BrokenContract(_) => {
                "Run `checker!` on the problem to look for the state that causes this."
            }
            // The message of each of these already shows what has to be fixed, or the caller asked for the stop.
            Self::Cancelled
            | Self::Failed(_)
            | Self::OutOfBounds(_)
            | Self::UnsoundBlur(_)
            | Self::FalseDeclaration(..) => {
                return None;
            }
        })
    }
}

impl fmt::Display for StopReason {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::ExpansionLimit => "reached the expansion limit",
            Self::TimeLimit => "reached the time limit",
            Self::MemoryLimit => "reached the memory limit",
            Self::OutOfMemory => "ran out of memory",
            Self::TooManyStates => "there are more states than one table can number",
            Self::DepthLimit => "found no goal within the depth limit",
            Self::CostLimit => "found no goal within the cost limit",
            Self::BeamWidth => "found no goal within the beam's width",
            Self::Pruned => "found no goal, and left some states unexpanded",
            Self::Cancelled => "cancelled",
            Self::Overflow => "a path's cost overflowed its type",
            Self::InvalidCost => "a move's cost is negative or NaN",
            Self::InvalidEstimate => "a heuristic's estimate is negative or NaN",
            Self::Failed(error) => return write!(f, "could not list a state's moves: {error}"),
            Self::OutOfBounds(error) => return write!(f, "a state is out of bounds: {error}"),
            Self::UnsoundBlur(error) => return write!(f, "the blur is unsound: {error}"),
            Self::FalseDeclaration(declaration, evidence) => {
                return write!(f, "{declaration}, but {evidence}");
            }
            Self::BrokenContract(contract) => return contract.fmt(f),
        })
    }
}

impl fmt::Display for Contract {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::PathDoesNotReplay => {
                "the path that was found cannot be replayed from the start; either the successors vary from call \
                 to call, or the predecessors do not match them"
            }
            Self::WrongStep => {
                "the algorithm passed a child to the wrong step: use `expand_lazily` to mix steps"
            }
            Self::NotAGoal => "the engine ended at a state that is not a goal",
            Self::RankOutOfRange => "a state's rank is not below `rank_count`",
            Self::ListedGoalIsNotAGoal => "a listed goal does not pass the goal test",
        })
    }
}

impl Error for StopReason {}

impl From<SpaceError> for StopReason {
    fn from(error: SpaceError) -> Self {
        Self::Failed(error)
    }
}

/// The error that a space gave to [`Sink::fail`](crate::Sink::fail), behind a shared handle.
///
/// Two errors are equal if their messages are equal. Only the message is serialized.
#[derive(Clone, Debug)]
pub struct SpaceError(Arc<dyn Error + Send + Sync>);

impl SpaceError {
    /// Wraps an error or a message.
    pub fn new(error: impl Into<Box<dyn Error + Send + Sync>>) -> Self {
        Self(Arc::from(error.into()))
    }

    /// Returns the original error, if it is an `E`.
    pub fn downcast_ref<E: Error + 'static>(&self) -> Option<&E> {
        self.0.downcast_ref()
    }
}

impl PartialEq for SpaceError {
    fn eq(&self, other: &Self) -> bool {
        self.to_string() == other.to_string()
    }
}

impl Eq for SpaceError {}

// The error is never modified, so a panic cannot leave it half changed.
impl std::panic::UnwindSafe for SpaceError {}
impl std::panic::RefUnwindSafe for SpaceError {}

impl fmt::Display for SpaceError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}

impl Error for SpaceError {
    fn source(&self) -> Option<&(dyn Error + 'static)> {
        self.0.source()
    }
}

#[cfg(feature = "serde")]
impl serde::Serialize for SpaceError {
    fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_str(self)
    }
}

#[cfg(feature = "serde")]
impl<'de> serde::Deserialize<'de> for SpaceError {
    fn deserialize<D: serde::Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        String::deserialize(deserializer).map(Self::new)
    }
}
