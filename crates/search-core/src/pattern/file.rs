//! A table on disk. `docs/pattern-databases.md` describes the format.

use std::fmt;
use std::fs::{self, File};
use std::io::{self, Read, Seek, SeekFrom, Write};
use std::path::Path;

use crc32fast::Hasher;

use crate::hints;
use crate::runtime::map_on_all_threads;

const MAGIC: &[u8; 8] = b"SSPDB\r\n\x1a";
const VERSION: u32 = 1;
/// The end of the name of a file that is still being written.
const PARTIAL_SUFFIX: &str = ".statespace.part";
/// The position of the name's length in the header. The name follows it.
const NAME_LENGTH_AT: usize = 32;
/// Separates a table's name from the stamp of its rules.
const STAMP_MARK: &str = "\nrules: ";
/// Each thread reads `SHARE` bytes at a time. It checksums them in smaller pieces, while each piece is still in the
/// processor's cache.
const SHARE: usize = 16 << 20;
const PIECE: usize = 256 << 10;

/// Why a saved table was not used.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Damage {
    /// It could not be read.
    Unreadable(io::ErrorKind),
    /// It does not begin as a table does.
    NotATable,
    /// It is in this version of the format, which is not known here.
    UnknownVersion(u32),
    /// It has another name, or was built from other rules or by another build of the program.
    Mismatched,
    /// It is shorter or longer than it should be.
    WrongLength,
    /// Its checksum does not match.
    Altered,
}

impl fmt::Display for Damage {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Unreadable(kind) => write!(f, "it cannot be read ({kind})"),
            Self::NotATable => f.write_str("it is not a pattern database"),
            Self::UnknownVersion(version) => write!(f, "its format version, {version}, is unknown"),
            Self::Mismatched => {
                f.write_str("it was built for other rules, or by another build of this program")
            }
            Self::WrongLength => f.write_str("it is cut short or too long"),
            Self::Altered => f.write_str("its checksum does not match"),
        }
    }
}

impl From<io::Error> for Damage {
    fn from(error: io::Error) -> Self {
        match error.kind() {
            io::ErrorKind::UnexpectedEof => Self::WrongLength,
            kind => Self::Unreadable(kind),
        }
    }
}

/// Returns the bytes that come before the entries. A file is used only if it begins with exactly these bytes.
pub(super) fn header(
    [name, stamp]: [&str; 2],
    ranks: u64,
    ranks_per_entry: u64,
    fingerprint: u32,
) -> Vec<u8> {
    let name = if stamp.is_empty() { name.to_owned() } else { [name, STAMP_MARK, stamp].concat() };
    let fields: [&[u8]; 7] = [
        MAGIC,
        &VERSION.to_le_bytes(),
        &fingerprint.to_le_bytes(),
        &ranks.to_le_bytes(),
        &ranks_per_entry.to_le_bytes(),
        &(name.len() as u64).to_le_bytes(),
        name.as_bytes(),
    ];
    fields.concat()
}

/// Returns the size of the file that holds `entries`.
pub(super) fn length(header: &[u8], entries: &[u8]) -> u64 {
    (header.len() + entries.len() + 4) as u64
}

/// Returns the name of the table in the file at `path`, without its stamp. Returns `None` if the file is not a table.
pub(super) fn stored_name(path: &Path) -> Option<String> {
    const LONGEST: u64 = 1 << 20;
    let mut file = File::open(path).ok()?;
    let mut start = [0; NAME_LENGTH_AT + 8];
    file.read_exact(&mut start).ok().filter(|()| start.starts_with(MAGIC))?;
    let length = u64::from_le_bytes(*start.last_chunk()?);
    let text = io::read_to_string(file.take(length.min(LONGEST))).ok()?;
    Some(text.rsplit_once(STAMP_MARK).map_or(&*text, |(name, _)| name).into())
}

/// Returns whether the file at `path` is a table, or what is left of the table with this `header`.
pub(super) fn may_replace(path: &Path, header: &[u8]) -> bool {
    let mut found = Vec::new();
    let read =
        File::open(path).and_then(|file| file.take(header.len() as u64).read_to_end(&mut found));
    let is_cut_short = MAGIC.starts_with(&found);
    let has_damaged_magic = found.get(MAGIC.len()..) == header.get(MAGIC.len()..);
    read.is_ok() && (found.starts_with(MAGIC) || is_cut_short || has_damaged_magic)
}

/// Reads the entries into at most `room` bytes. `length` is their number, if that is known. Stops early if `is_late`
/// returns `true`.
pub(super) fn read(
    path: &Path,
    header: &[u8],
    length: Option<usize>,
    room: usize,
    is_late: impl Fn() -> bool + Sync,
) -> Result<Vec<u8>, Damage> {
    let mut file = File::open(path)?;
    let mut found = Vec::new();
    (&mut file).take(header.len() as u64).read_to_end(&mut found)?;
    if !header.starts_with(&found) {
        return Err(match found.strip_prefix(MAGIC).and_then(<[u8]>::first_chunk) {
            None => Damage::NotATable,
            Some(&version) if version == VERSION.to_le_bytes() => Damage::Mismatched,
            Some(&version) => Damage::UnknownVersion(u32::from_le_bytes(version)),
        });
    }
    let entries = (file.seek(SeekFrom::End(0))? as usize).checked_sub(header.len() + 4);
    let entries = entries
        .filter(|&found| length.is_none_or(|length| length == found))
        .ok_or(Damage::WrongLength)?;
    if entries > room {
        return Err(Damage::Unreadable(io::ErrorKind::OutOfMemory));
    }
    let mut stated = [0; 4];
    file.seek(SeekFrom::End(-4))?;
    file.read_exact(&mut stated)?;

    // Zeroed memory is mapped lazily, so each thread handles its own page faults. But a failed zeroed allocation aborts
    // the process, so a fallible allocation is tried first.
    Vec::<u8>::new().try_reserve_exact(entries).map_err(io::Error::from)?;
    let mut costs = vec![0; entries];
    hints::use_huge_pages(&mut costs);
    let shares =
        map_on_all_threads(costs.chunks_mut(SHARE).enumerate().collect(), &|(at, share): (
            usize,
            &mut [u8],
        )| {
            let (mut file, mut checksum) = (File::open(path)?, Hasher::new());
            file.seek(SeekFrom::Start((header.len() + at * SHARE) as u64))?;
            for piece in share.chunks_mut(PIECE) {
                if is_late() {
                    return Err(io::ErrorKind::TimedOut.into());
                }
                file.read_exact(piece)?;
                checksum.update(piece);
            }
            Ok::<_, io::Error>(checksum)
        });
    let mut checksum = Hasher::new();
    checksum.update(header);
    for share in shares {
        checksum.combine(&share?);
    }
    if checksum.finalize().to_le_bytes() == stated { Ok(costs) } else { Err(Damage::Altered) }
}

/// Writes a table under a temporary name, and then renames it. A reader sees either the old file or the new one, and
/// writers do not interfere with each other. The checksum detects a file that a power cut has damaged.
pub(super) fn write(path: &Path, header: &[u8], costs: &[u8]) -> io::Result<()> {
    let folder = path.parent().ok_or(io::ErrorKind::IsADirectory)?;
    fs::create_dir_all(folder)?;
    // The file is opened here so that it has the usual permissions, and not private ones.
    let mut partial = tempfile::Builder::new()
        .suffix(PARTIAL_SUFFIX)
        .make_in(folder, |path| File::create_new(path))?;
    // Where files cannot be locked, no partial file ever counts as abandoned.
    let _ = partial.as_file().try_lock();
    let mut checksum = Hasher::new();
    for part in [header, costs] {
        checksum.update(part);
        partial.write_all(part)?;
    }
    partial.write_all(&checksum.finalize().to_le_bytes())?;
    partial.persist(path)?;
    Ok(())
}

/// Returns whether `path` is a partial file that no process is writing. A live writer holds a lock on its file.
pub(super) fn is_abandoned(path: &Path) -> bool {
    let name = path.file_name().and_then(|name| name.to_str());
    name.is_some_and(|name| name.ends_with(PARTIAL_SUFFIX))
        && File::open(path).is_ok_and(|file| file.try_lock().is_ok())
}
