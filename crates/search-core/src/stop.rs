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
    /// It expanded as many states as it was allowed.
    ExpansionLimit,
    /// Its time ran out.
    TimeLimit,
    /// A table could not grow within the memory limit.
    MemoryLimit,
    /// The allocator refused to grow a table.
    OutOfMemory,
    /// A store reached 2<sup>31</sup> − 1 states, or a pattern database has 2<sup>32</sup> ranks or more.
    TooManyStates,
    /// It found no goal within the depth limit.
    DepthLimit,
    /// It found no goal within the cost limit.
    CostLimit,
    /// It found no goal, and its [`Beam`](crate::Beam) had dropped some states.
    BeamWidth,
    /// Its [`Cancel`](crate::Cancel) flag was raised.
    Cancelled,
    /// It found no goal, and left out a path that cost more than the cost type can hold.
    Overflow,
    /// A move's cost was negative or NaN.
    InvalidCost,
    /// A heuristic's estimate was negative or NaN.
    InvalidEstimate,
    /// The space could not list a state's moves.
    Failed(SpaceError),
    /// The space or the engine broke a rule of a trait that it implements.
    BrokenContract(Contract),
    /// It found no goal, and its algorithm had left some states unexpanded.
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
    /// The error for this declaration, with the `evidence` that it is false.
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
                "the path found does not play from the start: successors vary from call to call, \
                 or predecessors do not mirror them"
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
/// Two are equal if their messages are, and only the message is serialized.
#[derive(Clone, Debug)]
pub struct SpaceError(Arc<dyn Error + Send + Sync>);

impl SpaceError {
    /// Wraps an error or a message.
    pub fn new(error: impl Into<Box<dyn Error + Send + Sync>>) -> Self {
        Self(Arc::from(error.into()))
    }

    /// The original error, if it is an `E`.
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

// It is only ever read, so a panic cannot leave it half changed.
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
