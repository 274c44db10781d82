//! An external sort. Keys are collected in memory and written to disk as sorted *runs*, and the runs are then merged.

use std::cmp::Reverse;
use std::collections::BinaryHeap;
use std::collections::binary_heap::PeekMut;
use std::fs::File;
use std::io::{self, Read, Seek, SeekFrom, Write};
use std::sync::{Arc, Mutex, PoisonError};

use search_core::StopReason;

use super::folder::{Folder, Name};
use super::stream::{Reader, Writer};
use crate::error::{Error, Halt};
use crate::key::{self, Key};

/// The size of the cache of recent keys. It is chosen to fit in the private cache of one CPU core.
const RECENT_BYTES: usize = 384 << 10;

/// A position in a file of runs. All runs in a file share one handle, because the number of runs may exceed the limit
/// on open files.
#[derive(Clone)]
pub(super) struct Run {
    name: Name,
    file: Arc<Mutex<File>>,
    offset: u64,
}

impl Run {
    /// Creates an empty file of runs, and returns the position of its start.
    pub fn create(folder: &Folder, number: usize) -> Result<Self, Error> {
        let (name, path) = (Name::Runs(number), folder.path_of(Name::Runs(number)));
        let file = File::options().read(true).write(true).create_new(true).open(&path);
        Ok(Self { name, file: Mutex::new(file.map_err(Error::file(&path))?).into(), offset: 0 })
    }

    /// Writes a run at this position, and advances past it. `keys` must push the keys of the run. Returns the position
    /// where the run begins.
    pub fn append<const N: usize>(
        &mut self,
        folder: &Folder,
        keys: impl FnOnce(&mut Writer<&mut Self, N>) -> Result<(), Halt>,
    ) -> Result<Self, Halt> {
        let (run, name) = (self.clone(), self.name);
        let mut writer = Writer::new(
            self,
            folder.path_of(name),
            folder.seed(name),
            folder.checkpoint.identity.width,
        );
        keys(&mut writer)?;
        writer.finish()?;
        Ok(run)
    }

    fn read<const N: usize>(self, folder: &Folder) -> Result<Reader<'static, N>, Error> {
        let name = self.name;
        Reader::new(
            Box::new(self),
            folder.path_of(name),
            folder.seed(name),
            folder.checkpoint.identity.width,
        )
    }

    fn transfer(
        &mut self,
        transfer: impl FnOnce(&mut File) -> io::Result<usize>,
    ) -> io::Result<usize> {
        let mut file = self.file.lock().unwrap_or_else(PoisonError::into_inner);
        file.seek(SeekFrom::Start(self.offset))?;
        transfer(&mut file).inspect(|&bytes| self.offset += bytes as u64)
    }
}

impl Read for Run {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        self.transfer(|file| file.read(buffer))
    }
}

impl Write for Run {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.transfer(|file| file.write(bytes))
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}

/// The buffers that no sorter is using. Every layer reuses them. An allocator may hold on to freed memory, so
/// allocating new buffers could take the process over its memory limit.
pub(super) type Pool<const N: usize> = Mutex<Vec<Vec<Key<N>>>>;

/// Collects the keys that one thread generates, and writes them as sorted runs. It has one buffer for each part.
pub(super) struct Sorter<'a, const N: usize> {
    folder: &'a Folder,
    pool: &'a Pool<N>,
    end: Run,
    buffers: Vec<Vec<Key<N>>>,
    /// A cache of recent keys, indexed by hash. Adjacent states in a layer share many successors, and the cache drops
    /// most of these duplicates before they are sorted.
    recent: Vec<Option<Key<N>>>,
    /// The number of keys that fit in each buffer.
    capacity: usize,
    /// The largest number of keys that any buffer has held.
    peak_len: usize,
    runs: Vec<Vec<Run>>,
}

impl<'a, const N: usize> Sorter<'a, N> {
    pub fn new(
        folder: &'a Folder,
        number: usize,
        pool: &'a Pool<N>,
        bytes: usize,
    ) -> Result<Self, Halt> {
        let (parts, cache_bytes) = (folder.checkpoint.parts, RECENT_BYTES.min(bytes / 16));
        let (bytes, recent) =
            (bytes - cache_bytes, vec![None; 1 + cache_bytes / size_of::<Option<Key<N>>>()]);
        let capacity = (bytes / parts / size_of::<Key<N>>()).max(1);
        let take =
            |_| pool.lock().unwrap_or_else(PoisonError::into_inner).pop().unwrap_or_default();
        let mut buffers = Vec::from_iter((0..parts).map(take));
        for buffer in &mut buffers {
            // The operating system allocates a page only when it is first written, so unused capacity costs nothing.
            buffer.try_reserve_exact(capacity).map_err(|_| StopReason::OutOfMemory)?;
        }
        Ok(Self {
            folder,
            pool,
            end: Run::create(folder, number)?,
            buffers,
            recent,
            capacity,
            peak_len: 0,
            runs: vec![Vec::new(); parts],
        })
    }

    pub fn extend(&mut self, states: &[u8]) -> Result<(), Halt> {
        for key in key::from_bytes(states) {
            let [part, slot] =
                [self.buffers.len(), self.recent.len()].map(|of| key::part(&key, of));
            let (buffer, is_repeat) =
                (&mut self.buffers[part], self.recent[slot].replace(key) == Some(key));
            // Push the key, and remove it again if it is a repeat. This avoids an unpredictable branch.
            buffer.push(key);
            buffer.truncate(buffer.len() - usize::from(is_repeat));
            if buffer.len() == self.capacity {
                self.spill(part)?;
            }
        }
        Ok(())
    }

    /// Sorts the buffer of one part, writes it as a run, and empties it.
    fn spill(&mut self, part: usize) -> Result<(), Halt> {
        let buffer = &mut self.buffers[part];
        self.peak_len = self.peak_len.max(buffer.len());
        buffer.sort_unstable();
        buffer.dedup();
        let run = self.end.append(self.folder, |writer| {
            Ok(buffer.drain(..).try_for_each(|key| writer.push(key))?)
        })?;
        self.runs[part].push(run);
        Ok(())
    }

    /// Writes the remaining keys. Returns the runs of each part, and an estimate of the peak memory in bytes.
    pub fn finish(mut self) -> Result<(Vec<Vec<Run>>, usize), Halt> {
        (0..self.buffers.len()).try_for_each(|part| self.spill(part))?;
        let sorted = self.peak_len * self.buffers.len() * size_of::<Key<N>>();
        self.pool.lock().unwrap_or_else(PoisonError::into_inner).append(&mut self.buffers);
        Ok((self.runs, sorted + size_of_val(&*self.recent)))
    }
}

/// Merges the runs, and calls `visit` once for each distinct key, in ascending order.
#[inline]
pub(super) fn merge<const N: usize>(
    folder: &Folder,
    runs: impl Iterator<Item = Run>,
    mut visit: impl FnMut(Key<N>) -> Result<(), Halt>,
) -> Result<(), Halt> {
    let mut readers = runs.map(|run| run.read::<N>(folder)).collect::<Result<Vec<_>, _>>()?;
    let heads =
        readers.iter().enumerate().filter_map(|(run, reader)| Some(Reverse((reader.head?, run))));
    let (mut heads, mut last) = (heads.collect::<BinaryHeap<_>>(), None);
    while let Some(mut least) = heads.peek_mut() {
        let Reverse((key, run)) = *least;
        readers[run].take()?;
        match readers[run].head {
            Some(next) => *least = Reverse((next, run)),
            None => _ = PeekMut::pop(least),
        }
        if last.replace(key) != Some(key) {
            visit(key)?;
        }
    }
    Ok(())
}
