//! Computes one layer of a search on disk.
//!
//! The previous layer is expanded into sorted runs. The runs are then merged, and states that were already visited are
//! dropped. A hash divides the states into parts, so that several threads can merge in parallel.

use std::sync::{Mutex, OnceLock, PoisonError};

use search_core::{SharedMeter, map_on_all_threads};

use super::folder::{Folder, Name};
use super::runs::{self, Pool, Run, Sorter};
use super::stream::BLOCK;
use crate::error::Halt;
use crate::job::Job;
use crate::key::{self, Key};

/// The number of states that a thread expands at a time.
const BATCH: usize = 256;

pub(super) struct Sweep<'a> {
    pub job: &'a Job<'a>,
    pub folder: Folder,
    pub meter: SharedMeter,
    pub threads: usize,
    /// The memory that each thread may use.
    pub bytes_per_thread: usize,
}

/// Returns an error if the calling thread must stop, because a limit was reached or another thread has stopped.
type StopCheck<'a> = &'a (dyn Fn() -> Result<(), Halt> + Sync);

impl Sweep<'_> {
    /// Returns the number of file blocks that a thread may hold at once. The rest of the thread's memory is for
    /// sorting.
    fn blocks(&self) -> usize {
        (self.bytes_per_thread / 8 / BLOCK).max(8)
    }

    /// Computes and commits the next layer. If that layer is empty, marks the search as complete instead.
    pub fn add_layer<const N: usize>(&mut self, pool: &Pool<N>) -> Result<(), Halt> {
        let (depth, parts) = (self.folder.checkpoint.layers.len(), 0..self.folder.checkpoint.parts);
        let runs = self.expand(depth, pool)?;
        let sizes = self.on_threads(|thread, check_stop| {
            let own_parts = parts.clone().skip(thread).step_by(self.threads);
            own_parts
                .map(|part| self.merge_part::<N>(depth, part, runs[part].clone(), check_stop))
                .sum::<Result<u64, _>>()
        })?;
        drop(runs);
        self.folder.commit(|checkpoint| match sizes.iter().sum() {
            0 => checkpoint.is_complete = true,
            size => checkpoint.layers.push(size),
        })?;
        Ok(())
    }

    /// Runs `work` on every thread. The first error stops the other threads, and is returned.
    fn on_threads<T: Send>(
        &self,
        work: impl Fn(usize, StopCheck<'_>) -> Result<T, Halt> + Sync,
    ) -> Result<Vec<T>, Halt> {
        let first = OnceLock::<Halt>::new();
        let check_stop =
            || first.get().map_or_else(|| Ok(self.meter.poll()?), |halt| Err(halt.clone()));
        let results = map_on_all_threads((0..self.threads).collect(), &|thread| {
            work(thread, &check_stop).map_err(|halt| first.get_or_init(|| halt).clone())
        });
        results.into_iter().collect()
    }

    /// Divides the layer at `depth` among the threads, in batches.
    ///
    /// Each thread creates its own value with `begin`, passes that value and each batch to `visit`, and finally passes
    /// the value to `end`. When `visit` returns `false`, the thread skips the rest of the current part.
    fn scan<const N: usize, T, R: Send>(
        &self,
        depth: usize,
        begin: impl Fn(usize) -> Result<T, Halt> + Sync,
        visit: impl Fn(&mut T, &[u8]) -> Result<bool, Halt> + Sync,
        end: impl Fn(T) -> Result<R, Halt> + Sync,
    ) -> Result<Vec<R>, Halt> {
        let parts = (0..self.folder.checkpoint.parts)
            .map(|part| self.folder.read::<N>(Name::Layer { depth, part }));
        let parts = parts.map(|reader| reader.map(Mutex::new)).collect::<Result<Vec<_>, _>>()?;
        self.on_threads(|thread, check_stop| {
            let (mut own, mut states) = (begin(thread)?, Vec::new());
            for part in parts.iter().cycle().skip(thread).take(parts.len()) {
                loop {
                    check_stop()?;
                    states.clear();
                    let mut reader = part.lock().unwrap_or_else(PoisonError::into_inner);
                    for _ in 0..BATCH {
                        let Some(key) = reader.take()? else { break };
                        key::append(&key, &mut states);
                    }
                    drop(reader);
                    if states.is_empty() || !visit(&mut own, &states)? {
                        break;
                    }
                }
            }
            end(own)
        })
    }

    /// Searches the layer at `depth` for a state. `position` returns the index of a matching state in a batch.
    pub fn find<const N: usize>(
        &self,
        depth: usize,
        position: impl Fn(&[u8]) -> Result<Option<usize>, Halt> + Sync,
    ) -> Result<Option<Key<N>>, Halt> {
        let found = OnceLock::new();
        let visit = |_: &mut (), states: &[u8]| {
            position(states)?
                .and_then(|at| key::from_bytes(states).nth(at))
                .map(|key| found.set(key));
            Ok(found.get().is_none())
        };
        self.scan::<N, _, _>(depth, |_| Ok(()), visit, Ok)?;
        Ok(found.into_inner())
    }

    /// Generates the candidates for the layer at `depth`, and returns the sorted runs of each part.
    fn expand<const N: usize>(&self, depth: usize, pool: &Pool<N>) -> Result<Vec<Vec<Run>>, Halt> {
        let bytes = self.bytes_per_thread - self.blocks() * BLOCK;
        let sorter = |thread| Sorter::new(&self.folder, thread, pool, bytes);
        let sorted = match depth.checked_sub(1) {
            None => {
                let mut sorter = sorter(0)?;
                sorter.extend(&self.job.starts)?;
                vec![sorter.finish()?]
            }
            Some(last) => {
                let visit = |(sorter, successors): &mut (Sorter<'_, N>, Vec<u8>), states: &[u8]| {
                    self.meter.expand((states.len() / self.job.stride) as u64)?;
                    successors.clear();
                    (self.job.expand)(states, successors)?;
                    self.meter.count(0, (successors.len() / self.job.stride) as u64);
                    sorter.extend(successors).map(|()| true)
                };
                self.scan::<N, _, _>(
                    last,
                    |thread| Ok((sorter(thread)?, Vec::new())),
                    visit,
                    |own| own.0.finish(),
                )?
            }
        };
        self.meter.hold(sorted.iter().map(|(_, bytes)| bytes + 2 * BLOCK).sum())?;
        let runs = |part: usize| sorted.iter().flat_map(|(runs, _)| runs[part].clone()).collect();
        Ok((0..self.folder.checkpoint.parts).map(runs).collect())
    }

    /// Merges runs into one part of the layer at `depth`, and drops the visited states. Returns the number of new
    /// states.
    fn merge_part<const N: usize>(
        &self,
        depth: usize,
        part: usize,
        mut runs: Vec<Run>,
        check_stop: StopCheck<'_>,
    ) -> Result<u64, Halt> {
        let (folder, mut steps) = (&self.folder, 0_u32);
        let mut poll = || {
            steps = steps.wrapping_add(1);
            if steps.is_multiple_of(1 << 16) { check_stop() } else { Ok(()) }
        };
        // If there are too many runs to read at once, merge some of them into longer runs first.
        let max_open_runs = self.blocks() - 4;
        if runs.len() > max_open_runs {
            let mut end = Run::create(folder, self.threads + part)?;
            while runs.len() > max_open_runs {
                let merged = end.append::<N>(folder, |writer| {
                    runs::merge(folder, runs.drain(..max_open_runs), |key| {
                        poll().and_then(|()| Ok(writer.push(key)?))
                    })
                })?;
                runs.push(merged);
            }
        }

        let mut visited = folder
            .visited_files(part)
            .into_iter()
            .map(|name| folder.read::<N>(name))
            .collect::<Result<Vec<_>, _>>()?;
        let (mut layer, mut size) = (folder.write(Name::Layer { depth, part })?, 0);
        // If moves are not reversible, write a new `seen` file that has the visited states and the new states.
        let mut seen = (!self.job.is_reversible)
            .then(|| folder.write(Name::Seen { depth, part }))
            .transpose()?;
        // `None` marks the end of the candidates, and copies the remaining visited states.
        let mut add_if_new = |key: Option<Key<N>>| -> Result<(), Halt> {
            if let (Some(seen), [before]) = (&mut seen, &mut visited[..]) {
                while let Some(older) =
                    before.head.filter(|older| key.is_none_or(|key| *older < key))
                {
                    poll()?;
                    seen.push(older)?;
                    before.take()?;
                }
            }
            let Some(key) = key else { return Ok(()) };
            for reader in &mut visited {
                if reader.seek(&key)? {
                    return poll();
                }
            }
            size += 1;
            layer.push(key)?;
            seen.as_mut().map_or(Ok(()), |seen| seen.push(key))?;
            poll()
        };
        runs::merge(folder, runs.into_iter(), |key| add_if_new(Some(key)))?;
        add_if_new(None)?;
        visited.into_iter().try_for_each(|reader| reader.verify())?;
        layer.sync()?;
        seen.map_or(Ok(()), |seen| seen.sync())?;
        Ok(size)
    }
}
