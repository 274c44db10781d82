//! The lock puzzle on the command line.

use puzzles::lock::{Code, Lock, TestCase};
use search_cli::prelude::*;
use search_core::Ranked;

use crate::{in_flag, required};

#[derive(clap::Args)]
struct Flags {
    /// Codes that jam the lock: 0201,0101 or "0201 0101"
    #[arg(long, value_name = "LIST")]
    deadends: Vec<String>,
    /// The code that the wheels show at first [default: all zeros]
    #[arg(long, value_name = "CODE")]
    start: Option<String>,
    /// The number of wheels, in place of a target (for explore, check and generate)
    #[arg(long, value_name = "WHEELS", conflicts_with_all = ["target", "file"])]
    size: Option<usize>,
}

const TARGET: &str = r#"The code that opens the lock, with one digit for each wheel: 0202, or with its dead ends as on LeetCode: 'deadends = ["0201"], target = "0202"'"#;

pub fn puzzle() -> Puzzle {
    Puzzle::with_flags("lock", read)
        .about("Turn the wheels of a lock to a code, avoiding dead ends")
        .instance("target", TARGET)
        .example("0202 --deadends 0201,0101,0102,1212,2002")
        .playground("lock", "--deadends 0201,0101,0102,1212,2002", "0202")
        .layout(Layout::ListAndValue)
        .default_instance(|flags: &Flags| Ok(flags.zeros()?.map(|zeros| zeros.to_string())))
        .generator(generate)
}

impl Flags {
    fn zeros(&self) -> Result<Option<Code>, Error> {
        self.size.map(Code::zeros).transpose().map_err(in_flag("--size"))
    }

    /// Returns the lock, its start and its dead ends. `listed` holds the dead ends that were written with the target.
    fn lock(
        &self,
        target: Code,
        listed: Option<Vec<Code>>,
    ) -> Result<(Lock, Code, Vec<Code>), Error> {
        let dead_ends = match listed {
            Some(_) if !self.deadends.is_empty() => {
                let cause = "the input lists dead ends too, so it is unclear which apply: give them in one place only";
                return Err(Error::about("--deadends", cause));
            }
            Some(listed) => listed,
            None => Code::parse_list(&self.deadends.join(" "), target.wheels())
                .map_err(in_flag("--deadends"))?,
        };
        let lock = Lock::new(target, dead_ends.clone()).map_err(in_flag("--deadends"))?;
        let start = self.start.as_ref().map_or(Ok(lock.zeros()), |start| lock.code(start));
        Ok((lock, start.map_err(in_flag("--start"))?, dead_ends))
    }
}

fn read(text: &str, flags: &Flags) -> Result<Instance, Error> {
    let TestCase { target, dead_ends, .. } = text.parse().map_err(Error::placed)?;
    let (lock, start, dead_ends) = flags.lock(target, dead_ends)?;
    // Dead ends can surround the target. Only a search from both ends notices that quickly.
    let from_both_ends = target.wheels() <= 6 || lock.is_walled_in(start);
    let reason = match [start, target].map(|code| dead_ends.contains(&code)) {
        [true, _] => "The start is a dead end.",
        [_, true] => "The target is a dead end.",
        _ => "Dead ends block every way to the target.",
    };
    let model = instance!(lock, start)
        .title(format!("{start} to {target}"))
        .name_heuristic("wheel-distance")
        .prefer(if from_both_ends { "bidirectional-bfs" } else { "astar" })
        .hints(dead_ends.is_empty().then_some(Hint::ReachesEveryRank))
        .draw(Lock::picture)
        .explain(move |_| Some(reason.into()))
        .identity(move |_| {
            let sorted =
                std::collections::BTreeSet::from_iter(dead_ends.iter().map(Code::to_string));
            let checksum = crc32fast::hash(String::from_iter(sorted).as_bytes());
            format!("lock {start} to {target}, dead ends {checksum:08x}")
        });
    Ok(model.into())
}

fn generate(flags: &Flags, random: &mut Rng) -> Result<String, Error> {
    let (lock, start, _) = flags.lock(required(flags.zeros()?)?, None)?;
    // If dead ends leave few codes reachable, random codes may all fail. The start itself is the last resort.
    let codes = std::iter::repeat_with(|| lock.unrank(random.u64(..lock.rank_count())));
    for target in codes.take(1000).chain([start]) {
        let search =
            Search::new(Box::new(flags.lock(target, None)?.0), start).max_expansions(10_000);
        if search.run(AStar::new()).path().is_some() {
            return Ok(target.to_string());
        }
    }
    Err(Error::about("--deadends", "the start is a dead end, so no target is solvable"))
}
