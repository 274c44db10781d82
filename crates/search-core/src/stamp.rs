//! Identifies the rules under which a table or a folder was written. The project's other crates use this; it is not a
//! public API.

use std::fs::File;
use std::io::{self, BufRead, BufReader};
use std::sync::LazyLock;

/// Returns the stamp for rules that have this `version`. Rules without a version may change whenever the program is
/// rebuilt, so their stamp identifies the build.
pub fn rules_stamp(version: Option<&str>) -> String {
    static BUILD: LazyLock<String> = LazyLock::new(|| {
        // If the program cannot be read, a random stamp makes sure that nothing stored matches.
        let random = || std::hash::BuildHasher::hash_one(&std::hash::RandomState::new(), 0);
        format!("build {:016x}", executable_checksum().unwrap_or_else(|_| random()))
    });
    match version {
        None => BUILD.clone(),
        Some("") => String::new(),
        Some(version) => format!("version {version:?}"),
    }
}

/// Returns the length and the CRC-32 of the running program's file.
fn executable_checksum() -> io::Result<u64> {
    let file = File::open(std::env::current_exe()?)?;
    let length = file.metadata()?.len();
    let mut reader = BufReader::with_capacity(1 << 16, file);
    let mut checksum = crc32fast::Hasher::new();
    while let bytes @ [_, ..] = reader.fill_buf()? {
        checksum.update(bytes);
        let count = bytes.len();
        reader.consume(count);
    }
    Ok(length << 32 | u64::from(checksum.finalize()))
}
