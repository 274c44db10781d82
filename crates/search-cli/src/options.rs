//! Options that several commands share.

use std::num::NonZeroUsize;
use std::sync::LazyLock;
use std::time::Duration;

use bytesize::ByteSize;
use clap::{ArgMatches, FromArgMatches};
use search_core::{Limits, Progress};

use crate::failure::Failure;
use crate::interrupt::INTERRUPT;
use crate::memory;
use crate::puzzle::Puzzle;
use crate::request::{Detail, Request};
use crate::store::StoreChoice;
use crate::terminal;

#[derive(Debug, Default, clap::Args)]
#[command(next_help_heading = "Search")]
pub struct Common {
    /// Print one JSON object a line, and nothing else
    #[arg(long)]
    pub json: bool,
    /// Stop each search after expanding N states
    #[arg(long, value_name = "N")]
    max_expansions: Option<u64>,
    #[command(flatten)]
    pub budget: Budget,
    /// Where to keep the states that were seen
    #[arg(long, value_enum, default_value = "auto")]
    store: StoreChoice,
    /// Use N threads where an engine can [default: all cores, but one for compare]
    #[arg(long, value_name = "N", value_parser = parse_threads)]
    pub threads: Option<usize>,
}

/// The limits that hold for all work: reading, building tables, searching, recording and checking.
#[derive(Clone, Copy, Debug, Default, clap::Args)]
pub struct Budget {
    /// Stop work on each instance after this long, such as 5s or 200ms
    #[arg(long, value_name = "TIME", value_parser = parse_time)]
    time_limit: Option<Duration>,
    /// Stop when the work holds this much memory, such as 512MB [default: 3/4 of what is free]
    #[arg(long, value_name = "SIZE")]
    memory_limit: Option<ByteSize>,
}

impl Budget {
    pub fn limits(&self) -> Limits {
        static SAFE_SHARE: LazyLock<u64> = LazyLock::new(memory::safe_share);
        let memory = self.memory_limit.map_or_else(|| *SAFE_SHARE, |size| size.as_u64());
        let mut limits = Limits::default();
        limits.time = self.time_limit;
        limits.memory = Some(memory.try_into().unwrap_or(usize::MAX));
        limits.cancel = Some(INTERRUPT.clone());
        limits
    }
}

/// The settings of the informed engines.
#[derive(Debug, Default, clap::Args)]
pub struct Guidance {
    /// The heuristic for the algorithms that use one; see the `list` command
    #[arg(long)]
    pub heuristic: Option<String>,

    /// For weighted-astar, and anytime-astar's first path: accept up to W times the least cost [default: 2, more on large boards]
    #[arg(long, value_name = "W", value_parser = parse_weight)]
    pub weight: Option<f64>,

    /// For beam: expand N states a layer [default: 1000]
    #[arg(long, value_name = "N")]
    pub width: Option<NonZeroUsize>,
}

impl Common {
    /// The options of a command that has only these.
    pub fn within(budget: Budget) -> Self {
        Self { budget, ..Self::default() }
    }

    /// Sets up the threads, and says what every instance is to be asked.
    pub fn request(
        &self,
        puzzle: &'static Puzzle,
        guidance: Guidance,
        with_path: bool,
    ) -> Result<Request, Failure> {
        let pool = rayon::ThreadPoolBuilder::new().num_threads(self.threads.unwrap_or(0));
        pool.build_global()
            .map_err(|error| Failure::Failed(format!("cannot start the threads: {error}")))?;
        if let Some(ByteSize(bytes @ ..1000)) = self.budget.memory_limit {
            terminal::note(format!(
                "--memory-limit is {bytes} bytes; for megabytes, write {bytes}MB"
            ));
        }
        let detail = match (with_path, self.json) {
            (false, _) => Detail::Cost,
            (true, true) => Detail::Moves,
            (true, false) => Detail::Drawn,
        };
        let is_parallel = rayon::current_num_threads() > 1;
        Ok(Request {
            puzzle,
            heuristic: guidance.heuristic,
            weight: guidance.weight,
            width: guidance.width.map(Into::into),
            limits: self.limits(),
            detail,
            store: self.store,
            is_parallel,
            sharers: 1,
        })
    }

    fn limits(&self) -> Limits {
        let mut limits = self.budget.limits();
        limits.expansions = self.max_expansions;
        limits.progress = Some(Progress::new());
        limits
    }
}

pub fn parsed<T: FromArgMatches>(matches: &ArgMatches) -> T {
    T::from_arg_matches(matches).unwrap_or_else(|error| error.exit())
}

/// A bare number is seconds.
pub fn parse_time(text: &str) -> Result<Duration, String> {
    match text.parse() {
        Ok(seconds) => Duration::try_from_secs_f64(seconds).map_err(|error| error.to_string()),
        Err(_) => humantime::parse_duration(text).map_err(|error| error.to_string()),
    }
}

pub fn parse_weight(text: &str) -> Result<f64, &'static str> {
    text.parse()
        .ok()
        .filter(|weight| (1.0..=1e6).contains(weight))
        .ok_or("a weight is a number from 1 to 1000000")
}

/// Far more threads than cores only wait for each other.
fn parse_threads(text: &str) -> Result<usize, String> {
    let most = std::thread::available_parallelism().map_or(1, usize::from).max(256);
    let threads = text.parse().ok().filter(|threads| (1..=most).contains(threads));
    threads.ok_or_else(|| format!("give a number from 1 to {most}"))
}
