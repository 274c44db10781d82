use std::path::PathBuf;

use puzzles::lock::{Code, Lock, Turn};
use search_core::check::Checker;
use search_core::compare::Lineup;
use search_core::{Observer, checker, lineup};
use search_trace::{Picture, Tone};

use super::Puzzle;
use crate::failure::Failure;
use crate::input;
use crate::instance::{Instance, Instances, Model};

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
    /// The number of wheels, in place of a target (for explore)
    #[arg(long, value_name = "WHEELS", conflicts_with_all = ["target", "file"])]
    size: Option<usize>,
}

impl Puzzle for Arguments {
    const NAME: &'static str = "lock";
    const ABOUT: &'static str = "Turn the wheels of a lock to a code, avoiding dead ends";
    const EXAMPLE: &'static [&'static str] = &["0202", "--deadends", "0201,0101,0102,1212,2002"];
    const HEURISTICS: &'static [&'static str] = &["wheel-distance"];

    fn instances(mut self, whole_space: bool) -> Result<Instances, Failure> {
        if let Some(wheels) = self.size.filter(|_| whole_space) {
            self.target = Some(
                Code::zeros(wheels).map_err(|error| Failure::input("--size", error))?.to_string(),
            );
        }
        let targets =
            input::read("target", self.target.as_slice(), self.file.as_deref(), str::parse)?;
        Ok(Box::new(targets.map(move |target| self.pose(target?))))
    }
}

impl Arguments {
    fn pose(&self, target: Code) -> Result<Box<dyn Instance>, Failure> {
        let lock = Code::parse_list(&self.deadends.join(" "), target.wheels())
            .and_then(|dead_ends| Lock::new(target, dead_ends))
            .map_err(|error| Failure::input("--deadends", error))?;
        let start = self.start.as_ref().map_or(Ok(lock.zeros()), |start| lock.code(start));
        Ok(Box::new(Posed {
            start: start.map_err(|error| Failure::input("--start", error))?,
            lock,
            target,
        }))
    }
}

struct Posed {
    lock: Lock,
    start: Code,
    target: Code,
}

impl Model for Posed {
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

    fn lineup<O: Observer<Lock>>(&self, _: Option<&str>) -> Lineup<'_, Lock, O> {
        lineup!(&self.lock, observer: O).name_heuristic(Arguments::HEURISTICS[0])
    }

    fn checker(&self) -> Checker<'_, Lock> {
        checker!(&self.lock, self.start())
    }

    fn best_method(&self) -> (&'static str, Option<&'static str>) {
        // Dead ends can wall the target in, which only a search from both ends sees at once.
        (if self.target.wheels() <= 6 { "bidirectional-bfs" } else { "astar" }, None)
    }

    fn state_text(&self, code: &Code) -> String {
        code.to_string()
    }

    /// The wheels that show their target are marked.
    fn picture(&self, code: &Code) -> Picture {
        let wheel =
            |(digit, wanted)| (digit, if digit == wanted { Tone::Marked } else { Tone::Plain });
        Picture::grid(
            code.wheels(),
            code.to_string().chars().zip(self.target.to_string().chars()).map(wheel),
        )
    }

    fn action_text(&self, turn: &Turn) -> String {
        turn.to_string()
    }
}
