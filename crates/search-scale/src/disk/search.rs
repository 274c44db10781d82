//! One run in a folder: layer after layer, to the last, to a goal or to a limit.

use search_core::{Stats, StopReason};

use super::Disk;
use super::checkpoint::{Identity, MAX_PARTS};
use super::folder::Folder;
use super::path;
use super::runs::Pool;
use super::stream::BLOCK;
use super::sweep::Sweep;
use crate::error::{Error, Halt};
use crate::job::Job;
use crate::key::for_width;
use search_core::SharedMeter;

const DEFAULT_MEMORY: usize = 1_000_000_000;
/// What one thread needs, and the most that it can use: longer runs gain little, and delay a stop.
const LEAST_SHARE: usize = 16 * BLOCK;
const MOST_SHARE: usize = 256 << 20;

/// Finds the first goal among some states.
pub(super) type Goal<'a> = &'a (dyn Fn(&[u8]) -> Option<usize> + Sync);

pub(super) enum Ending {
    Exhausted,
    Stopped(StopReason),
    /// The states from a start to a goal.
    Found(Vec<u8>),
}

/// Returns the sizes of the finished layers too.
pub(super) fn run(
    Disk { folder: path, name, rules }: &Disk,
    job: &Job<'_>,
    goal: Option<Goal<'_>>,
) -> Result<(Vec<u64>, Ending, Stats), Error> {
    let memory = job.limits.memory.unwrap_or(DEFAULT_MEMORY);
    let threads = rayon::current_num_threads().min(memory / LEAST_SHARE);
    if threads == 0 {
        return Err(Error::TooLittleMemory(LEAST_SHARE));
    }
    let identity = Identity {
        name: name.replace(char::is_control, " "),
        fingerprint: job.fingerprint,
        width: job.width,
        is_reversible: job.is_reversible,
        wants_path: goal.is_some(),
    };
    let folder = Folder::open(path, identity, rules, threads.min(MAX_PARTS))?;
    let share = (memory / threads).min(MOST_SHARE);
    let mut sweep =
        Sweep { job, folder, meter: SharedMeter::new(job.limits.clone()), threads, share };
    let ending = for_width!(job.width, search(&mut sweep, goal));
    // Half a layer is of no use, and on a full disk it is in the way. The next run would remove it too.
    let _ = sweep.folder.tidy();
    let ending = match ending {
        Ok(ending) => ending,
        Err(Halt::Stopped(reason)) => Ending::Stopped(reason),
        Err(Halt::Failed(error)) => return Err(error),
    };
    Ok((sweep.folder.checkpoint.layers, ending, sweep.meter.stats()))
}

fn search<const N: usize>(sweep: &mut Sweep<'_>, goal: Option<Goal<'_>>) -> Result<Ending, Halt> {
    let parts = 0..sweep.folder.checkpoint.parts;
    if sweep.folder.checkpoint.is_complete {
        for name in parts.flat_map(|part| sweep.folder.known(part)) {
            sweep.folder.read::<N>(name)?.verify()?;
        }
    }
    let pool = Pool::<N>::default();
    while !sweep.folder.checkpoint.is_complete {
        let depth = sweep.folder.checkpoint.layers.len();
        if let (Some(last), Some(goal)) = (depth.checked_sub(1), goal)
            && let Some(found) = sweep.find::<N>(last, |states| Ok(goal(states)))?
        {
            return path::to(sweep, found, last).map(Ending::Found);
        }
        sweep.job.allows(depth)?;
        sweep.add_layer(&pool)?;
    }
    Ok(Ending::Exhausted)
}
