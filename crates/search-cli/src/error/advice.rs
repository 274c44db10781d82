//! What to try next, for each reason that work can be stopped.

use search_core::StopReason;

/// Returns one or two sentences that tell the user what to do about `reason`. They suit every subcommand.
pub(crate) fn what_to_try(reason: &StopReason) -> &'static str {
    match reason {
        StopReason::ExpansionLimit => "Allow more expansions with --max-expansions.",
        StopReason::TimeLimit => "Allow more time with --time-limit.",
        StopReason::MemoryLimit => "Allow more memory with --memory-limit.",
        StopReason::OutOfMemory => {
            "The system refused to provide more memory. Close other programs, or use a machine with more memory."
        }
        StopReason::TooManyStates => "Try a smaller instance, or a heuristic with smaller tables.",
        StopReason::DepthLimit | StopReason::CostLimit | StopReason::Pruned => {
            "This algorithm does not search the whole space. Choose another with --algo."
        }
        StopReason::BeamWidth => {
            "Widen the beam with --width, or choose another algorithm with --algo."
        }
        StopReason::Cancelled => "To get an answer, run the command again and let it finish.",
        StopReason::Overflow => "Use smaller costs, or give the puzzle a wider cost type.",
        StopReason::InvalidCost => {
            "Change the costs so that each is a number that is zero or greater."
        }
        StopReason::InvalidEstimate => {
            "Fix the heuristic so that each estimate is zero or greater, or choose another with --heuristic."
        }
        StopReason::Failed(_) => {
            "Fix the cause of that error, or choose another algorithm with --algo."
        }
        StopReason::OutOfBounds(_) => {
            "Widen the bounds in the state's #[state(…)] attributes, or fix the move that exceeds them."
        }
        _ => {
            "This is a bug in the puzzle or in its algorithm. The check command can help to find it."
        }
    }
}

/// Returns the advice for a search that keeps its states in a `--disk` folder, and can therefore be resumed.
pub(crate) fn on_disk(reason: &StopReason) -> String {
    const RESUME: &str = "Run the command again with the same --disk folder to resume.";
    match reason {
        StopReason::Cancelled => RESUME.into(),
        StopReason::ExpansionLimit | StopReason::TimeLimit | StopReason::MemoryLimit => {
            format!("{} {RESUME}", what_to_try(reason))
        }
        _ => what_to_try(reason).into(),
    }
}

/// Returns whether `reason` means that the states did not fit in memory.
pub(crate) fn lacks_memory(reason: &StopReason) -> bool {
    matches!(reason, StopReason::MemoryLimit | StopReason::OutOfMemory | StopReason::TooManyStates)
}
