//! The options `--time-limit` and `--memory-limit`.

use std::sync::LazyLock;
use std::time::Duration;

use bytesize::ByteSize;
use search_core::Limits;

use super::interrupt::INTERRUPT;
use super::memory;

/// The limits that apply to all work: reading, building tables, searching, recording and checking.
#[derive(Clone, Copy, Debug, Default, clap::Args)]
pub(crate) struct Budget {
    /// Stop the work on each instance after this long, such as 5s or 200ms
    #[arg(long, value_name = "TIME", value_parser = parse_time)]
    time_limit: Option<Duration>,
    /// Stop when the work uses this much memory, such as 512MB [default: 3/4 of the free memory]
    #[arg(long, value_name = "SIZE")]
    pub memory_limit: Option<ByteSize>,
}

impl Budget {
    /// Returns these limits, with Ctrl-C as the way to cancel.
    pub(crate) fn limits(&self) -> Limits {
        static DEFAULT_BYTES: LazyLock<u64> = LazyLock::new(memory::safe_share);
        let memory = self.memory_limit.map_or_else(|| *DEFAULT_BYTES, |size| size.as_u64());
        let mut limits = Limits::default();
        limits.time = self.time_limit;
        limits.memory = Some(memory.try_into().unwrap_or(usize::MAX));
        limits.cancel = Some(INTERRUPT.clone());
        limits
    }
}

/// Parses a duration such as `5s` or `200ms`. A number without a unit means seconds.
pub(crate) fn parse_time(text: &str) -> Result<Duration, String> {
    match text.parse() {
        Ok(seconds) => Duration::try_from_secs_f64(seconds).map_err(|error| error.to_string()),
        Err(_) => humantime::parse_duration(text).map_err(|error| error.to_string()),
    }
}
