//! An external sort: keys are gathered in memory, written as sorted runs, and merged.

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

/// About what a core's own cache holds.
const RECENT_BYTES: usize = 384 << 10;

/// A place in a file of runs. They share one handle, since there may be more runs than a process
/// can open files.
#[derive(Clone)]
pub(super) struct Run {
    name: Name,
    file: Arc<Mutex<File>>,
    offset: u64,
}

impl Run {
    /// The start of a new file of runs.
    pub fn create(folder: &Folder, number: usize) -> Result<Self, Error> {
        let (name, path) = (Name::Runs(number), folder.path_of(Name::Runs(number)));
        let file = File::options().read(true).write(true).create_new(true).open(&path);
        Ok(Self { name, file: Mutex::new(file.map_err(Error::file(&path))?).into(), offset: 0 })
    }

    /// Writes here what `keys` pushes, and moves past it. Returns where it began.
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

/// The buffers that no sorter is using. They serve layer after layer: an allocator may keep what is freed, and new
/// buffers beside the old would take the process past its limit.
pub(super) type Pool<const N: usize> = Mutex<Vec<Vec<Key<N>>>>;

/// One thread's unsorted keys, by part.
pub(super) struct Sorter<'a, const N: usize> {
    folder: &'a Folder,
    pool: &'a Pool<N>,
    end: Run,
    buffers: Vec<Vec<Key<N>>>,
    /// The last key to come, by its hash. Neighbours in a layer share many successors, which need sorting only once.
    recent: Vec<Option<Key<N>>>,
    /// The keys that a buffer holds, and the most that any has held.
    room: usize,
    fullest: usize,
    runs: Vec<Vec<Run>>,
}

impl<'a, const N: usize> Sorter<'a, N> {
    pub fn new(
        folder: &'a Folder,
        number: usize,
        pool: &'a Pool<N>,
        bytes: usize,
    ) -> Result<Self, Halt> {
        let (parts, spare) = (folder.checkpoint.parts, RECENT_BYTES.min(bytes / 16));
        let (bytes, recent) = (bytes - spare, vec![None; 1 + spare / size_of::<Option<Key<N>>>()]);
        let room = (bytes / parts / size_of::<Key<N>>()).max(1);
        let take =
            |_| pool.lock().unwrap_or_else(PoisonError::into_inner).pop().unwrap_or_default();
        let mut buffers = Vec::from_iter((0..parts).map(take));
        for buffer in &mut buffers {
            // The system gives only the pages that are written to.
            buffer.try_reserve_exact(room).map_err(|_| StopReason::OutOfMemory)?;
        }
        Ok(Self {
            folder,
            pool,
            end: Run::create(folder, number)?,
            buffers,
            recent,
            room,
            fullest: 0,
            runs: vec![Vec::new(); parts],
        })
    }

    pub fn extend(&mut self, states: &[u8]) -> Result<(), Halt> {
        for key in key::from_bytes(states) {
            let [part, slot] =
                [self.buffers.len(), self.recent.len()].map(|of| key::part(&key, of));
            let (buffer, is_repeat) =
                (&mut self.buffers[part], self.recent[slot].replace(key) == Some(key));
            // Written either way and then perhaps taken back, which needs no branch.
            buffer.push(key);
            buffer.truncate(buffer.len() - usize::from(is_repeat));
            if buffer.len() == self.room {
                self.spill(part)?;
            }
        }
        Ok(())
    }

    fn spill(&mut self, part: usize) -> Result<(), Halt> {
        let buffer = &mut self.buffers[part];
        self.fullest = self.fullest.max(buffer.len());
        buffer.sort_unstable();
        buffer.dedup();
        let run = self.end.append(self.folder, |writer| {
            Ok(buffer.drain(..).try_for_each(|key| writer.push(key))?)
        })?;
        self.runs[part].push(run);
        Ok(())
    }

    /// The runs of each part, and about how many bytes were held.
    pub fn finish(mut self) -> Result<(Vec<Vec<Run>>, usize), Halt> {
        (0..self.buffers.len()).try_for_each(|part| self.spill(part))?;
        let sorted = self.fullest * self.buffers.len() * size_of::<Key<N>>();
        self.pool.lock().unwrap_or_else(PoisonError::into_inner).append(&mut self.buffers);
        Ok((self.runs, sorted + size_of_val(&*self.recent)))
    }
}

/// Gives `visit` each key of the runs once, in order.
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
