//! The main loop of a search on disk. It adds layers until it finds a goal, reaches a limit or has visited every state.

use std::path::Path;

use search_core::{SharedMeter, Stats, StopReason};

use super::checkpoint::{Identity, MAX_PARTS};
use super::folder::Folder;
use super::path;
use super::runs::Pool;
use super::stream::BLOCK;
use super::sweep::Sweep;
use crate::error::{Error, Halt};
use crate::job::Job;
use crate::key::for_width;
use crate::rules::Rules;

const DEFAULT_MEMORY: usize = 1_000_000_000;
/// The minimum memory that one thread needs, in bytes.
const MIN_BYTES_PER_THREAD: usize = 16 * BLOCK;
/// The maximum memory that one thread uses, in bytes. Longer runs gain little speed, and make a search slower to stop.
const MAX_BYTES_PER_THREAD: usize = 256 << 20;

/// Returns the index of the first goal in a batch of encoded states.
pub(super) type GoalTest<'a> = &'a (dyn Fn(&[u8]) -> Option<usize> + Sync);

pub(super) enum Ending {
    Exhausted,
    Stopped(StopReason),
    /// The encoded states of a path from a start to a goal.
    Found(Vec<u8>),
}

/// Runs or resumes the search in the folder at `path`. Returns the sizes of the completed layers, the way in which the
/// search ended, and the statistics.
pub(super) fn run(
    path: &Path,
    name: &str,
    rules: &Rules,
    job: &Job<'_>,
    goal: Option<GoalTest<'_>>,
) -> Result<(Vec<u64>, Ending, Stats), Error> {
    let memory = job.limits.memory.unwrap_or(DEFAULT_MEMORY);
    let threads = rayon::current_num_threads().min(memory / MIN_BYTES_PER_THREAD);
    if threads == 0 {
        return Err(Error::TooLittleMemory(MIN_BYTES_PER_THREAD));
    }
    let identity = Identity {
        name: name.replace(char::is_control, " "),
        fingerprint: job.fingerprint,
        width: job.width,
        is_reversible: job.is_reversible,
        wants_path: goal.is_some(),
    };
    let folder = Folder::open(path, identity, rules, threads.min(MAX_PARTS))?;
    let bytes_per_thread = (memory / threads).min(MAX_BYTES_PER_THREAD);
    let mut sweep = Sweep {
        job,
        folder,
        meter: SharedMeter::new(job.limits.clone()),
        threads,
        bytes_per_thread,
    };
    let ending = for_width!(job.width, search(&mut sweep, goal));
    // Remove any incomplete layer, because it is useless and the disk may be full. If this fails, the next run removes
    // it.
    let _ = sweep.folder.remove_unneeded_files();
    let ending = match ending {
        Ok(ending) => ending,
        Err(Halt::Stopped(reason)) => Ending::Stopped(reason),
        Err(Halt::Failed(error)) => return Err(error),
    };
    Ok((sweep.folder.checkpoint.layers, ending, sweep.meter.stats()))
}

fn search<const N: usize>(
    sweep: &mut Sweep<'_>,
    goal: Option<GoalTest<'_>>,
) -> Result<Ending, Halt> {
    let parts = 0..sweep.folder.checkpoint.parts;
    if sweep.folder.checkpoint.is_complete {
        for name in parts.flat_map(|part| sweep.folder.visited_files(part)) {
            sweep.folder.read::<N>(name)?.verify()?;
        }
    }
    let pool = Pool::<N>::default();
    while !sweep.folder.checkpoint.is_complete {
        let depth = sweep.folder.checkpoint.layers.len();
        if let (Some(last), Some(goal)) = (depth.checked_sub(1), goal)
            && let Some(found) = sweep.find::<N>(last, |states| Ok(goal(states)))?
        {
            return path::recover(sweep, found, last).map(Ending::Found);
        }
        sweep.job.check_depth(depth)?;
        sweep.add_layer(&pool)?;
    }
    Ok(Ending::Exhausted)
}
