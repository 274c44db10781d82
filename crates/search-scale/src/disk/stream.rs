//! Writes and reads streams of sorted keys, with compression and checksums. `docs/scale.md` describes the format.
//!
//! The checksum of a block is verified before any of its keys is used, so a space never decodes a damaged state.

use std::fs::File;
use std::io::{ErrorKind, Read, Write};
use std::path::PathBuf;

use super::varint;
use crate::error::Error;
use crate::key::{Key, MAX_BYTES};

/// A block is written when it reaches this many bytes. Each reader or writer holds about one block in memory.
pub(super) const BLOCK: usize = 32 << 10;

/// Computes the checksum of a block, continuing from the checksum of the previous block.
fn chained(checksum: u32, block: &[u8]) -> u32 {
    let mut hasher = crc32fast::Hasher::new_with_initial(checksum);
    hasher.update(&(block.len() as u32).to_le_bytes());
    hasher.update(block);
    hasher.finalize()
}

/// For each word of a key after the word `first`, returns the index of the word and the number of state bytes in it.
#[inline]
fn tail(first: usize, width: usize) -> impl Iterator<Item = (usize, usize)> {
    (first + 1..width.div_ceil(8)).map(move |word| (word, (width - 8 * word).min(8)))
}

pub(super) struct Writer<W, const N: usize> {
    out: W,
    path: PathBuf,
    checksum: u32,
    width: usize,
    /// The current block. Its first 8 bytes are reserved for the length and the checksum.
    block: Vec<u8>,
    last: Key<N>,
}

impl<W: Write, const N: usize> Writer<W, N> {
    pub fn new(out: W, path: PathBuf, seed: u32, width: usize) -> Self {
        Self { out, path, checksum: seed, width, block: vec![0; 8], last: [0; N] }
    }

    /// Appends a key, which must be greater than the previous key.
    #[inline]
    pub fn push(&mut self, key: Key<N>) -> Result<(), Error> {
        let first = (0..N).find(|&word| key[word] != self.last[word]).unwrap_or(0);
        if N > 1 {
            self.block.push(first as u8);
        }
        varint::write(key[first].wrapping_sub(self.last[first]), &mut self.block);
        for (word, bytes) in tail(first, self.width).filter(|_| N > 1) {
            self.block.extend(&key[word].to_le_bytes()[..bytes]);
        }
        self.last = key;
        if self.block.len() >= BLOCK { self.close_block() } else { Ok(()) }
    }

    #[cold]
    fn close_block(&mut self) -> Result<(), Error> {
        let (head, body) = self.block.split_at_mut(8);
        self.checksum = chained(self.checksum, body);
        head.copy_from_slice(
            [body.len() as u32, self.checksum].map(u32::to_le_bytes).as_flattened(),
        );
        self.out.write_all(&self.block).map_err(Error::file(&self.path))?;
        self.block.truncate(8);
        Ok(())
    }

    /// Ends the stream with an empty block.
    pub fn finish(&mut self) -> Result<(), Error> {
        if self.block.len() > 8 {
            self.close_block()?;
        }
        self.close_block()
    }
}

impl<const N: usize> Writer<File, N> {
    /// Ends the stream, and waits until it is on the disk.
    pub fn sync(mut self) -> Result<(), Error> {
        self.finish()?;
        self.out.sync_all().map_err(Error::file(&self.path))
    }
}

pub(super) struct Reader<'a, const N: usize> {
    source: Box<dyn Read + Send + 'a>,
    path: PathBuf,
    checksum: u32,
    width: usize,
    block: Vec<u8>,
    offset: usize,
    /// The current key, or `None` at the end of the stream.
    pub head: Option<Key<N>>,
}

impl<'a, const N: usize> Reader<'a, N> {
    pub fn new(
        source: Box<dyn Read + Send + 'a>,
        path: PathBuf,
        seed: u32,
        width: usize,
    ) -> Result<Self, Error> {
        let mut reader = Self {
            source,
            path,
            checksum: seed,
            width,
            block: Vec::new(),
            offset: 0,
            head: Some([0; N]),
        };
        reader.take().map(|_| reader)
    }

    /// Returns the current key, and advances to the next key.
    #[inline(always)]
    pub fn take(&mut self) -> Result<Option<Key<N>>, Error> {
        let Some(last) = self.head else { return Ok(None) };
        if self.offset == self.block.len() {
            self.open_block()?;
        }
        self.head = if self.block.is_empty() {
            None
        } else {
            Some(self.decode(last).ok_or_else(|| self.damaged())?)
        };
        Ok(Some(last))
    }

    /// Skips all keys that are less than `key`, and returns whether the stream contains `key`.
    #[inline]
    pub fn seek(&mut self, key: &Key<N>) -> Result<bool, Error> {
        while self.head.is_some_and(|head| head < *key) {
            self.take()?;
        }
        Ok(self.head == Some(*key))
    }

    /// Reads the rest of the stream to verify its checksums.
    pub fn verify(mut self) -> Result<(), Error> {
        while self.head.is_some() && !self.block.is_empty() {
            self.open_block()?;
        }
        Ok(())
    }

    #[inline(always)]
    fn decode(&mut self, mut key: Key<N>) -> Option<Key<N>> {
        let mut rest = &self.block[self.offset..];
        let first = if N > 1 { usize::from(*rest.split_off_first()?) } else { 0 };
        key[first] = key.get(first)?.wrapping_add(varint::read(&mut rest)?);
        for (word, length) in tail(first, self.width).filter(|_| N > 1) {
            let mut padded = [0; 8];
            padded[..length].copy_from_slice(rest.split_off(..length)?);
            key[word] = u64::from_le_bytes(padded);
        }
        self.offset = self.block.len() - rest.len();
        Some(key)
    }

    #[cold]
    fn open_block(&mut self) -> Result<(), Error> {
        let mut head = [[0; 4]; 2];
        let read = self.source.read_exact(head.as_flattened_mut()).and_then(|()| {
            let length = u32::from_le_bytes(head[0]) as usize;
            self.block.resize(length.min(BLOCK + 2 * MAX_BYTES), 0);
            self.source.read_exact(&mut self.block).map(|()| length)
        });
        (self.checksum, self.offset) = (chained(self.checksum, &self.block), 0);
        let error = match read {
            Ok(length) if length == self.block.len() && self.checksum.to_le_bytes() == head[1] => {
                return Ok(());
            }
            Err(error) if error.kind() != ErrorKind::UnexpectedEof => {
                Error::file(&self.path)(error)
            }
            _ => self.damaged(),
        };
        // Mark the stream as ended, because another thread may use this reader before it learns of the error.
        self.head = None;
        Err(error)
    }

    #[cold]
    fn damaged(&self) -> Error {
        Error::Damaged(self.path.clone())
    }
}
