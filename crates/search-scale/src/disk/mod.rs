//! Breadth-first search with its layers on disk.

mod checkpoint;
mod folder;
mod path;
mod runs;
mod search;
mod stream;
mod sweep;
mod varint;

use std::ops::Deref;
use std::path::PathBuf;

use search::{Ending, GoalTest};
use search_core::analysis::Census;
use search_core::{
    Encoded, Guarantee, Outcome, Path, Problem, Report, ReportOf, Search, StopReason, Unit,
    check_declarations, ending_in_goal,
};

use crate::error::Error;
use crate::job::{DECLARATION_CHECK_MOVES, Job};
use crate::rules::Rules;

/// A breadth-first search that stores its states in a folder, using delayed duplicate detection (Korf 2004).
///
/// The space must implement [`Encoded`] and have [`Unit`] costs. The search uses every thread of the current rayon
/// pool, and stays within its memory limit, which is 1 GB by default.
///
/// Each layer is stored sorted and compressed. If moves [are reversible](search_core::StateSpace::is_reversible), a
/// census keeps only the last layers.
///
/// A search resumes from the last completed layer, no matter how the previous run ended. The statistics and the limits
/// apply to the current run only.
///
/// ```
/// # use search_core::{doctest::Reach, prelude::*};
/// # let folder = tempfile::tempdir()?;
/// let disk = search_scale::Disk::new("reach 8", folder.path());
/// let early = disk.census(&Search::new(&Reach(8), 1).max_depth(2))?;
/// assert_eq!((early.layers, early.stopped), (vec![1, 1, 2], Some(StopReason::DepthLimit)));
///
/// let resumed = disk.census(&Search::new(&Reach(8), 1))?;
/// assert_eq!((resumed.layers, resumed.stats.expanded), (vec![1, 1, 2, 3, 1], 6));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
#[must_use]
pub struct Disk {
    folder: PathBuf,
    name: String,
    rules: Rules,
}

impl Disk {
    /// Creates a search that stores its files in `folder`. The folder is created if it does not exist.
    ///
    /// A folder is resumed only with the same `name`, the same starts and the same build of the program. If the rules
    /// come from data that is read at run time, `name` must identify that data.
    pub fn new(name: impl Into<String>, folder: impl Into<PathBuf>) -> Self {
        Self { folder: folder.into(), name: name.into(), rules: Rules::default() }
    }

    /// Ties the folder to this version of the rules, so that any build of the program can resume it. Change the version
    /// whenever you change the rules. Pass an empty version if the name alone identifies them.
    pub fn rules_version(mut self, version: impl Into<String>) -> Self {
        self.rules.version = Some(version.into());
        self
    }

    /// Resumes the folder even if it was written by another build, or for another version of the rules. Use this only
    /// if you know that the rules have not changed.
    pub fn assume_same_rules(mut self) -> Self {
        self.rules.are_assumed_same = true;
        self
    }

    /// Counts the reachable states at each depth. Goals are ignored.
    ///
    /// # Errors
    /// Returns an error if:
    ///
    /// - the folder is in use, or contains files that do not belong to this search (the folder is left unchanged);
    /// - a file is damaged or cannot be written;
    /// - the memory limit is too low for a search on disk;
    /// - the space's encoding or one of its declarations is invalid.
    pub fn census<S, P>(&self, search: &Search<P>) -> Result<Census, Error>
    where
        S: Encoded<Cost = Unit> + Sync,
        P: Deref<Target = S>,
    {
        let (layers, ending, stats) = search::run(
            &self.folder,
            &self.name,
            &self.rules,
            &Job::new(search, &|_| true)?,
            None,
        )?;
        Ok(Census::new(
            layers,
            if let Ending::Stopped(reason) = ending { Some(reason) } else { None },
            stats,
        ))
    }

    /// Finds a path with the fewest moves. The search keeps every layer on disk. The space does not need to list
    /// predecessors.
    ///
    /// # Errors
    /// Returns the same errors as [`census`](Self::census). A folder that was used for a census cannot be used to
    /// solve, and the reverse is also true.
    pub fn solve<S, P>(&self, search: &Search<P>) -> Result<ReportOf<S>, Error>
    where
        S: Problem<Cost = Unit> + Encoded + Sync,
        P: Deref<Target = S>,
    {
        let space = search.space();
        let job = Job::new(search, &|start| !space.is_unsolvable(start))?;
        check_declarations(space, search.starts(), S::is_goal, DECLARATION_CHECK_MOVES)
            .map_err(Error::InvalidSpace)?;
        let decode = |bytes: &[u8]| space.decode(&bytes[..job.width]);
        let goal: GoalTest<'_> = &|states| {
            states.chunks_exact(job.stride).position(|state| space.is_goal(&decode(state)))
        };
        let (layers, ending, stats) =
            search::run(&self.folder, &self.name, &self.rules, &job, Some(goal))?;
        let outcome = match ending {
            Ending::Exhausted => Outcome::Unreachable,
            Ending::Stopped(reason) => Outcome::Stopped(reason),
            Ending::Found(path) => {
                let states = path.chunks_exact(job.stride).map(decode).collect();
                replay(search, states).map_or_else(Outcome::Stopped, Outcome::Found)
            }
        };
        let mut report = Report::new(outcome, Guarantee::Optimal, stats);
        if let Outcome::Stopped(_) = report.outcome {
            report.lower_bound = Some(layers.len().saturating_sub(1) as u32);
        }
        Ok(report)
    }
}

/// Builds a path by replaying the stored states. The first stored state is a canonical representative, so it is
/// replaced with the real start.
fn replay<S: Problem<Cost = Unit>, P: Deref<Target = S>>(
    search: &Search<P>,
    mut states: Vec<S::State>,
) -> Result<search_core::PathOf<S>, StopReason> {
    let is_first = |start: &&S::State| {
        let mut stored = (*start).clone();
        search.space().canonicalize(&mut stored);
        states.first() == Some(&stored)
    };
    if let Some(start) = search.starts().iter().find(is_first) {
        states[0] = start.clone();
    }
    ending_in_goal(search.space(), Path::replay(search.space(), states)?)
}
