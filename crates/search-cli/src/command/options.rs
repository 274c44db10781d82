//! The options that several subcommands share.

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
    /// Print one JSON object per line, and nothing else
    #[arg(long)]
    pub json: bool,
    /// Stop each search after expanding N states
    #[arg(long, value_name = "N")]
    max_expansions: Option<u64>,
    #[command(flatten)]
    pub budget: Budget,
    /// How to store the states that the search has reached
    #[arg(long, value_enum, default_value = "auto")]
    store: StoreChoice,
    /// Use N threads, if the algorithm supports threads [default: all cores, but one for compare]
    #[arg(long, value_name = "N", value_parser = parse_threads)]
    pub threads: Option<usize>,
}

/// The options that choose a heuristic or adjust an algorithm.
#[derive(Debug, Default, clap::Args)]
pub struct AlgorithmOptions {
    /// The heuristic for the algorithms that use one; see the `list` command
    #[arg(long)]
    pub heuristic: Option<String>,

    /// For weighted-astar and the first path of anytime-astar: accept up to W times the optimal cost [default: 2, more on large boards]
    #[arg(long, value_name = "W", value_parser = parse_weight)]
    pub weight: Option<f64>,

    /// For beam: keep N states in each layer [default: 1000]
    #[arg(long, value_name = "N")]
    pub width: Option<NonZeroUsize>,
}

impl Common {
    /// Returns the default options with this budget, for a subcommand that has no other search options.
    pub fn within(budget: Budget) -> Self {
        Self { budget, ..Self::default() }
    }

    /// Starts the thread pool, and returns the request that applies to every instance.
    pub fn request(
        &self,
        puzzle: &Puzzle,
        algorithm_options: AlgorithmOptions,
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
            heuristic: algorithm_options.heuristic,
            weight: algorithm_options.weight,
            width: algorithm_options.width.map(Into::into),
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

/// Parses `--threads`. The number is bounded, because threads far beyond the number of cores only slow the search.
fn parse_threads(text: &str) -> Result<usize, String> {
    let most = std::thread::available_parallelism().map_or(1, usize::from).max(256);
    let threads = text.parse().ok().filter(|threads| (1..=most).contains(threads));
    threads.ok_or_else(|| format!("give a number from 1 to {most}"))
}
