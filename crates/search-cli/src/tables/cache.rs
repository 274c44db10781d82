//! The folder and the size limit of the table cache.

use std::path::PathBuf;
use std::time::Duration;

use bytesize::ByteSize;
use search_core::pattern::Cache;

use crate::error::Failure;

/// This is enough for the largest bundled tables for the 15-puzzle and the 24-puzzle together.
const DEFAULT_LIMIT: ByteSize = ByteSize::gb(2);
/// A table that is built more quickly than this is not saved.
const MIN_BUILD_TIME: Duration = Duration::from_millis(100);

pub struct Settings {
    pub folder: PathBuf,
    pub max_bytes: u64,
}

impl Settings {
    pub fn cache(&self) -> Cache {
        Cache::new(&self.folder).max_bytes(self.max_bytes).min_build_time(MIN_BUILD_TIME)
    }
}

/// Reads the settings from the environment. Returns `None` if the platform has no cache folder and none is named.
pub fn settings() -> Result<Option<Settings>, Failure> {
    let variable = |name| std::env::var_os(name).filter(|value| !value.is_empty());
    let limit = match variable("STATESPACE_CACHE_LIMIT") {
        Some(text) => text.to_string_lossy().trim().parse().map_err(|_| {
            Failure::input("STATESPACE_CACHE_LIMIT", format!("{text:?} is not a size, such as 2GB"))
        })?,
        None => DEFAULT_LIMIT,
    };
    let named = variable("STATESPACE_CACHE").map(PathBuf::from);
    let folder = named.or_else(|| Some(dirs::cache_dir()?.join("statespace")));
    Ok(folder.map(|folder| Settings { folder, max_bytes: limit.as_u64() }))
}
