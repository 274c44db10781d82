use std::path::PathBuf;

use puzzles::lock::{Code, Lock, Turn};
use search_core::analysis::Census;
use search_core::check::Checker;
use search_core::compare::Lineup;
use search_core::heuristic::Own;
use search_core::{AStar, Hashed, Limits, Observer, Ranked, Search, checker};
use search_trace::{Picture, Tone};

use super::{Generator, Puzzle};
use crate::failure::Failure;
use crate::guide::Guide;
use crate::input::{self, Batch, Layout, Reading};
use crate::instance::{Instances, each};
use crate::model::{Model, Setup, ranked_lineup};

#[derive(clap::Args)]
pub struct Arguments {
    /// The code that opens the lock, one digit a wheel
    target: Option<String>,
    /// Read one target a line from this file, or from standard input with -
    #[arg(long, conflicts_with = "target")]
    file: Option<PathBuf>,
    /// Codes that jam the lock: 0201,0101 or "0201 0101"
    #[arg(long, value_name = "LIST")]
    deadends: Vec<String>,
    /// The code that the wheels show at first [default: all zeros]
    #[arg(long, value_name = "CODE")]
    start: Option<String>,
    /// The number of wheels, in place of a target (for explore, check and generate)
    #[arg(long, value_name = "WHEELS", conflicts_with_all = ["target", "file"])]
    size: Option<usize>,
    #[command(flatten)]
    table: input::Table,
}

impl Puzzle for Arguments {
    const NAME: &'static str = "lock";
    const ABOUT: &'static str = "Turn the wheels of a lock to a code, avoiding dead ends";
    const EXAMPLE: &'static [&'static str] = &["0202", "--deadends", "0201,0101,0102,1212,2002"];
    const HEURISTICS: &'static [Guide] = &[Guide::computed("wheel-distance")];

    fn instances(mut self, reading: &Reading) -> Result<Instances, Failure> {
        if let Some(wheels) = super::whole_size(self.size, reading.whole_space, "target")? {
            self.target = Some(
                Code::zeros(wheels).map_err(|error| Failure::input("--size", error))?.to_string(),
            );
        }
        let targets = Batch {
            name: "target",
            words: self.target.as_slice(),
            file: self.file.as_deref(),
            table: &self.table,
            layout: Layout::Line,
        }
        .read(reading, str::parse)?;
        Ok(each(targets, move |target| Ok(Box::new(self.instance(target)?))))
    }

    fn generator(self) -> Result<Generator, Failure> {
        let zeros = Code::zeros(super::required_size(self.size)?)
            .map_err(|error| Failure::input("--size", error))?;
        let Combination { lock, start, .. } = self.instance(zeros)?;
        Ok(Box::new(move |random| {
            // Where dead ends leave little to reach, a random code will not do; the start always may.
            let codes = std::iter::repeat_with(|| lock.unrank(random.u64(..lock.rank_count())));
            for target in codes.take(1000).chain([start]) {
                let Combination { lock, .. } = self.instance(target)?;
                if Search::new(&lock, start)
                    .max_expansions(10_000)
                    .run(AStar::new())
                    .path()
                    .is_some()
                {
                    return Ok(target.to_string());
                }
            }
            Err(Failure::input("--deadends", "the start is a dead end, so no target is solvable"))
        }))
    }
}

impl Arguments {
    fn instance(&self, target: Code) -> Result<Combination, Failure> {
        let bad = |error| Failure::input("--deadends", error);
        let dead_ends = Code::parse_list(&self.deadends.join(" "), target.wheels()).map_err(bad)?;
        let lock = Lock::new(target, dead_ends.iter().copied()).map_err(bad)?;
        let start = self.start.as_ref().map_or(Ok(lock.zeros()), |start| lock.code(start));
        let start = start.map_err(|error| Failure::input("--start", error))?;
        Ok(Combination { lock, start, target, dead_ends })
    }
}

struct Combination {
    lock: Lock,
    start: Code,
    target: Code,
    dead_ends: Vec<Code>,
}

impl Model for Combination {
    type Space = Lock;

    fn space(&self) -> &Lock {
        &self.lock
    }

    fn start(&self) -> Option<Code> {
        Some(self.start)
    }

    fn title(&self) -> String {
        format!("{} to {}", self.start, self.target)
    }

    fn lineup<O: Observer<Lock>>(&self, setup: &Setup) -> Lineup<'_, Lock, O> {
        let lineup = ranked_lineup!(&self.lock, setup, Own, Hashed::new());
        setup.share_bfs(lineup, Hashed::new()).name_heuristic(Arguments::HEURISTICS[0].name)
    }

    fn ranks(&self) -> Option<u64> {
        Some(self.lock.rank_count())
    }

    fn reaches_every_rank(&self) -> bool {
        self.dead_ends.is_empty()
    }

    fn dense_census(&self, limits: Limits) -> Option<Census> {
        Some(Search::new(&self.lock, self.start).limits(limits).dense_census())
    }

    fn identity(&self) -> String {
        let mut dead_ends: Vec<_> = self.dead_ends.iter().map(Code::to_string).collect();
        dead_ends.sort_unstable();
        dead_ends.dedup();
        format!(
            "lock {} to {}, dead ends {:08x}",
            self.start,
            self.target,
            crc32fast::hash(dead_ends.concat().as_bytes())
        )
    }

    fn checker(&self) -> Checker<'_, Lock> {
        checker!(&self.lock, self.start())
    }

    fn best_algorithm(&self, has_heuristic: bool) -> &'static str {
        // Dead ends can wall the target in, which only a search from both ends sees at once.
        let is_small = self.target.wheels() <= 6;
        if !has_heuristic && (is_small || self.lock.is_walled_in(self.start)) {
            "bidirectional-bfs"
        } else {
            "astar"
        }
    }

    fn state_text(&self, code: &Code) -> String {
        code.to_string()
    }

    /// The wheels that show their target are marked.
    fn picture(&self, code: &Code) -> Option<Picture> {
        let wheel =
            |(digit, wanted)| (digit, if digit == wanted { Tone::Marked } else { Tone::Plain });
        Some(Picture::grid(
            code.wheels(),
            code.to_string().chars().zip(self.target.to_string().chars()).map(wheel),
        ))
    }

    fn action_text(&self, turn: &Turn) -> String {
        turn.to_string()
    }
}
