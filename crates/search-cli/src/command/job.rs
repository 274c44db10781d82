//! What the subcommands that work on instances have in common.

use clap::Args;
use search_core::StopReason;

use crate::error::{Exit, Failure};
use crate::input::Feed;
use crate::instance::Instance;
use crate::limits::interrupt::INTERRUPT;
use crate::output::Printer;
use crate::puzzle::Puzzle;

/// A subcommand that works on the instances of a puzzle. The type that implements it holds its options.
pub(super) trait Job: Args {
    const NAME: &'static str;
    const ABOUT: &'static str;
    /// Whether the subcommand works on a whole space, so that the user may give a size instead of an instance.
    const WHOLE_SPACE: bool = false;
    /// Whether the subcommand relies on the problem's declarations. If so, they are tested first.
    const SEARCHES: bool = true;

    /// Adds the subcommand's options for a puzzle.
    fn options(_: &Puzzle, command: clap::Command) -> clap::Command {
        Self::augment_args(command)
    }

    fn run(self, puzzle: &'static Puzzle, feed: Feed, out: &mut Printer) -> Result<Exit, Failure>;
}

/// Calls `work` on each instance in order. An instance that could not be read is reported, and the rest are still answered.
pub(super) fn for_each<T>(
    instances: impl IntoIterator<Item = Result<T, Failure>>,
    out: &mut Printer,
    mut work: impl FnMut(T, &mut Printer) -> Result<Exit, Failure>,
) -> Result<Exit, Failure> {
    let (mut exit, mut last) = (Exit::Answered, Exit::Answered);
    for instance in instances {
        last = match instance {
            Ok(instance) => work(instance, out)?,
            // The reader was stopped, and cannot continue with the next line.
            Err(stopped @ Failure::Stopped { .. }) => return Err(stopped),
            Err(failure) => failure.report(),
        };
        exit = exit.max(last);
        if !out.is_wanted() {
            return Ok(exit);
        }
    }
    match last {
        _ if !INTERRUPT.is_cancelled() => Ok(exit),
        Exit::Stopped => Ok(Exit::Stopped),
        // Ctrl-C came between two instances, so the interruption has not been reported yet.
        _ => Err(Failure::stopped(&StopReason::Cancelled, None)),
    }
}

/// Returns the only instance, or an error if there are more. `required_by` names the subcommand or flag for that error.
pub(super) fn only(mut feed: Feed, required_by: &str) -> Result<Instance, Failure> {
    let mut first = feed.next().transpose()?;
    first.iter_mut().for_each(|instance| instance.held = None);
    match (first, feed.next()) {
        (Some(instance), None) => Ok(instance),
        (None, _) => Err(Failure::stopped(&StopReason::Cancelled, None)),
        _ => Err(Failure::BadInput(format!(
            "{required_by} takes one instance, and the file holds more"
        ))),
    }
}
