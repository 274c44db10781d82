//! Makes one layer: expands the last into sorted runs, then merges those, leaving out what is known.
//! States are split into parts by a hash, so that threads can merge side by side.

use std::sync::{Mutex, OnceLock, PoisonError};

use super::folder::{Folder, Name};
use super::runs::{self, Pool, Run, Sorter};
use super::stream::BLOCK;
use crate::error::Halt;
use crate::job::Job;
use crate::key::{self, Key};
use search_core::{SharedMeter, map_on_all_threads};

/// The states that a thread expands at a time.
const BATCH: usize = 256;

pub(super) struct Sweep<'a> {
    pub job: &'a Job<'a>,
    pub folder: Folder,
    pub meter: SharedMeter,
    pub threads: usize,
    /// The bytes that each thread may hold.
    pub share: usize,
}

/// Says whether a thread must stop, for a limit or because another has.
type Halted<'a> = &'a (dyn Fn() -> Result<(), Halt> + Sync);

impl Sweep<'_> {
    /// The blocks that a thread may read and write at once. The rest of its share is for sorting.
    fn blocks(&self) -> usize {
        (self.share / 8 / BLOCK).max(8)
    }

    /// Makes the next layer and commits it, or commits that there is none.
    pub fn add_layer<const N: usize>(&mut self, pool: &Pool<N>) -> Result<(), Halt> {
        let (depth, parts) = (self.folder.checkpoint.layers.len(), 0..self.folder.checkpoint.parts);
        let runs = self.expand(depth, pool)?;
        let sizes = self.on_threads(|thread, halted| {
            let mine = parts.clone().skip(thread).step_by(self.threads);
            mine.map(|part| self.settle::<N>(depth, part, runs[part].clone(), halted))
                .sum::<Result<u64, _>>()
        })?;
        drop(runs);
        self.folder.commit(|checkpoint| match sizes.iter().sum() {
            0 => checkpoint.is_complete = true,
            size => checkpoint.layers.push(size),
        })?;
        Ok(())
    }

    fn on_threads<T: Send>(
        &self,
        work: impl Fn(usize, Halted<'_>) -> Result<T, Halt> + Sync,
    ) -> Result<Vec<T>, Halt> {
        let first = OnceLock::<Halt>::new();
        let halted =
            || first.get().map_or_else(|| Ok(self.meter.poll()?), |halt| Err(halt.clone()));
        let results = map_on_all_threads((0..self.threads).collect(), &|thread| {
            work(thread, &halted).map_err(|halt| first.get_or_init(|| halt).clone())
        });
        results.into_iter().collect()
    }

    /// Shares out the layer at `depth`. Each thread gives its batches to `visit`, with a value of
    /// its own from `begin`, for as long as that returns `true`.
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
        self.on_threads(|thread, halted| {
            let (mut own, mut states) = (begin(thread)?, Vec::new());
            for part in parts.iter().cycle().skip(thread).take(parts.len()) {
                loop {
                    halted()?;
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

    /// A state of the layer at `depth`, which `position` picks out of a batch.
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

    /// The candidates for the layer at `depth`, as runs for each part.
    fn expand<const N: usize>(&self, depth: usize, pool: &Pool<N>) -> Result<Vec<Vec<Run>>, Halt> {
        let bytes = self.share - self.blocks() * BLOCK;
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

    /// Writes one part of the layer at `depth`, and returns its size.
    fn settle<const N: usize>(
        &self,
        depth: usize,
        part: usize,
        mut runs: Vec<Run>,
        halted: Halted<'_>,
    ) -> Result<u64, Halt> {
        let (folder, mut steps) = (&self.folder, 0_u32);
        let mut poll = || {
            steps = steps.wrapping_add(1);
            if steps.is_multiple_of(1 << 16) { halted() } else { Ok(()) }
        };
        // Too many runs to read at once are merged into longer ones first.
        let at_once = self.blocks() - 4;
        if runs.len() > at_once {
            let mut end = Run::create(folder, self.threads + part)?;
            while runs.len() > at_once {
                let merged = end.append::<N>(folder, |writer| {
                    runs::merge(folder, runs.drain(..at_once), |key| {
                        poll().and_then(|()| Ok(writer.push(key)?))
                    })
                })?;
                runs.push(merged);
            }
        }

        let mut known = folder
            .known(part)
            .into_iter()
            .map(|name| folder.read::<N>(name))
            .collect::<Result<Vec<_>, _>>()?;
        let (mut layer, mut size) = (folder.write(Name::Layer { depth, part })?, 0);
        // Where moves cannot be undone, all that is known is copied along with what is new.
        let mut seen = (!self.job.is_reversible)
            .then(|| folder.write(Name::Seen { depth, part }))
            .transpose()?;
        let mut admit = |key: Option<Key<N>>| -> Result<(), Halt> {
            if let (Some(seen), [before]) = (&mut seen, &mut known[..]) {
                while let Some(older) =
                    before.head.filter(|older| key.is_none_or(|key| *older < key))
                {
                    poll()?;
                    seen.push(older)?;
                    before.take()?;
                }
            }
            let Some(key) = key else { return Ok(()) };
            for reader in &mut known {
                if reader.seek(&key)? {
                    return poll();
                }
            }
            size += 1;
            layer.push(key)?;
            seen.as_mut().map_or(Ok(()), |seen| seen.push(key))?;
            poll()
        };
        runs::merge(folder, runs.into_iter(), |key| admit(Some(key)))?;
        admit(None)?;
        known.into_iter().try_for_each(|reader| reader.verify())?;
        layer.sync()?;
        seen.map_or(Ok(()), |seen| seen.sync())?;
        Ok(size)
    }
}
