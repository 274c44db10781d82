//! Options that several commands share.

use std::num::NonZeroUsize;

use bytesize::ByteSize;
use search_core::{Limits, Progress};

use crate::error::Failure;
use crate::instance::{Detail, Request, StoreChoice, parse_weight};
use crate::limits::Budget;
use crate::puzzle::Puzzle;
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
        puzzle: &Puzzle,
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
            puzzle: puzzle.info(),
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

/// Far more threads than cores only wait for each other.
fn parse_threads(text: &str) -> Result<usize, String> {
    let most = std::thread::available_parallelism().map_or(1, usize::from).max(256);
    let threads = text.parse().ok().filter(|threads| (1..=most).contains(threads));
    threads.ok_or_else(|| format!("give a number from 1 to {most}"))
}
