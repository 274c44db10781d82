use std::collections::HashMap;
use std::path::PathBuf;
use std::sync::Arc;

use puzzles::pancake::{Gap, Pancakes, Patterns, Stack};
use search_core::analysis::Census;
use search_core::check::Checker;
use search_core::compare::Lineup;
use search_core::pattern::Builder;
use search_core::{Hashed, IdaStar, Limits, Observer, Ranked, Search, checker};
use search_trace::{Picture, Tone};

use super::{Generator, Puzzle};
use crate::failure::Failure;
use crate::guide::Guide;
use crate::input::{self, Batch, Layout, Reading};
use crate::instance::{Instances, each};
use crate::model::{Model, Setup, ranked_lineup};
use crate::random::shuffle;
use crate::tables::{OnDemand, PDB, Unready};

#[derive(clap::Args)]
pub struct Arguments {
    /// The pancakes' sizes from the top: "3 1 4 2"
    stack: Vec<String>,
    /// Read one stack a line from this file, or from standard input with -
    #[arg(long, conflicts_with = "stack")]
    file: Option<PathBuf>,
    /// The number of pancakes, in place of a stack (for explore, check and generate)
    #[arg(long, value_name = "N", conflicts_with_all = ["stack", "file"])]
    size: Option<usize>,
    #[command(flatten)]
    table: input::Table,
}

fn sorted(size: usize) -> Result<Stack, Failure> {
    Stack::sorted(size).map_err(|error| Failure::input("--size", error))
}

impl Puzzle for Arguments {
    const NAME: &'static str = "pancake";
    const ABOUT: &'static str = "Sort a stack of pancakes by flipping its top";
    const EXAMPLE: &'static [&'static str] = &["3,1,4,2"];
    const HEURISTICS: &'static [Guide] = &[Guide::computed("gap"), PDB];

    fn instances(mut self, reading: &Reading) -> Result<Instances, Failure> {
        if let Some(size) = super::whole_size(self.size, reading.whole_space, "stack")? {
            self.stack.push(sorted(size)?.to_string());
        }
        let mut by_height = HashMap::<_, Arc<OnDemand<_>>>::new();
        let stacks = Batch {
            name: "stack",
            words: &self.stack,
            file: self.file.as_deref(),
            table: &self.table,
            layout: Layout::Line,
        }
        .read(reading, str::parse)?;
        Ok(each(stacks, move |start: Stack| {
            let patterns = by_height.entry(start.sizes().len()).or_default().clone();
            Ok(Box::new(Pile { puzzle: Pancakes::for_stack(&start), start, patterns }))
        }))
    }

    fn generator(self) -> Result<Generator, Failure> {
        let sorted = sorted(super::required_size(self.size)?)?.to_string();
        Ok(Box::new(move |random| {
            let mut sizes: Vec<&str> = sorted.split(' ').collect();
            shuffle(random, &mut sizes);
            Ok(sizes.join(" "))
        }))
    }
}

struct Pile {
    puzzle: Pancakes,
    start: Stack,
    patterns: Arc<OnDemand<Patterns>>,
}

impl Model for Pile {
    type Space = Pancakes;

    fn space(&self) -> &Pancakes {
        &self.puzzle
    }

    fn start(&self) -> Option<Stack> {
        Some(self.start)
    }

    fn ranks(&self) -> Option<u64> {
        Some(self.puzzle.rank_count())
    }

    fn lineup<O: Observer<Pancakes>>(&self, setup: &Setup) -> Lineup<'_, Pancakes, O> {
        let heuristic = self.patterns.or(setup.heuristic, &Gap);
        let lineup = ranked_lineup!(self.space(), setup, heuristic, Hashed::new());
        let lineup = setup.share_bfs(lineup, Hashed::new());
        let guide = setup.heuristic.unwrap_or(Arguments::HEURISTICS[0]);
        let in_place = IdaStar::new().heuristic(Gap).in_place();
        if guide.has_tables { lineup } else { setup.speed_up(lineup, in_place) }
            .name_heuristic(guide.name)
    }

    fn prepare(&self, _: Guide, tables: &Builder) -> Result<(), Unready> {
        self.patterns.make(|| Ok(Patterns::new(&self.puzzle, tables)?))
    }

    fn dense_census(&self, limits: Limits) -> Option<Census> {
        Some(Search::new(&self.puzzle, self.start).limits(limits).dense_census())
    }

    fn identity(&self) -> String {
        format!("pancake {}", self.start)
    }

    fn checker(&self) -> Checker<'_, Pancakes> {
        self.patterns.add_to(checker!(&self.puzzle, self.start()).in_place(Gap))
    }

    fn best_algorithm(&self, _: bool) -> &'static str {
        "idastar"
    }

    fn state_text(&self, stack: &Stack) -> String {
        stack.to_string()
    }

    fn picture(&self, stack: &Stack) -> Option<Picture> {
        let sizes = stack.sizes().iter().map(|&size| usize::from(size) + 1);
        Some(Picture::grid(
            stack.sizes().len(),
            sizes.enumerate().flat_map(|(position, size)| {
                super::bar(
                    size,
                    stack.sizes().len(),
                    if size == position + 1 { Tone::Marked } else { Tone::Plain },
                )
            }),
        ))
    }

    fn action_text(&self, count: &u8) -> String {
        format!("flip {count}")
    }
}
