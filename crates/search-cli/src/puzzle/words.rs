use std::path::PathBuf;
use std::sync::Arc;

use puzzles::words::{Word, Words};
use search_core::analysis::Census;
use search_core::check::Checker;
use search_core::compare::Lineup;
use search_core::heuristic::Own;
use search_core::{Hashed, Limits, Observer, Ranked, Search, WithGoal, checker, with_goal};

use super::{Puzzle, end};
use crate::failure::Failure;
use crate::input;
use crate::instance::{Instances, just};
use crate::model::{Model, Setup, ranked_lineup};
use crate::scale;

#[derive(clap::Args)]
pub struct Arguments {
    /// A file of words, one a line, or - for standard input
    #[arg(value_name = "LISTFILE")]
    source: PathBuf,

    /// The first word
    #[arg(long, value_name = "WORD")]
    from: String,

    /// The last word
    #[arg(long, value_name = "WORD")]
    to: Option<String>,
}

impl Puzzle for Arguments {
    const NAME: &'static str = "words";
    const ABOUT: &'static str = "Turn one word into another, a letter at a time";
    const EXAMPLE: &'static [&'static str] = &["words.txt", "--from", "cold", "--to", "warm"];
    const HEURISTICS: &'static [&'static str] = &["letters"];

    fn instances(self, whole_space: bool) -> Result<Instances, Failure> {
        let words = input::whole(&self.source, Words::read)?;
        let find = |option, text: &str| {
            words.word(text).map_err(|error| input::lacks(option, &self.source, error))
        };
        let start = find("--from", &self.from)?;
        let goal = end(self.to.map(|to| find("--to", &to)), whole_space.then_some(start))?;
        Ok(Posed::instances(words, start, goal))
    }

    fn specimen() -> Option<Instances> {
        let words = Words::new(["a"]).ok()?;
        let word = words.iter().next()?;
        Some(Posed::instances(words, word, word))
    }
}

type Ladder = WithGoal<Arc<Words>>;

struct Posed {
    words: Arc<Words>,
    problem: Ladder,
    ends: [Word; 2],
}

impl Posed {
    fn instances(words: Words, start: Word, goal: Word) -> Instances {
        let words = Arc::new(words);
        just(Box::new(Self { problem: with_goal(words.clone(), goal), words, ends: [start, goal] }))
    }
}

impl Model for Posed {
    type Space = Ladder;

    fn space(&self) -> &Ladder {
        &self.problem
    }

    fn start(&self) -> Option<Word> {
        Some(self.ends[0])
    }

    fn title(&self) -> String {
        self.ends.map(|word| self.words.spelling(word)).join(" to ")
    }

    fn ranks(&self) -> Option<u64> {
        Some(self.words.rank_count())
    }

    fn reaches_every_rank(&self) -> bool {
        false
    }

    fn dense_census(&self, limits: Limits) -> Option<Census> {
        Some(Search::new(&*self.words, self.ends[0]).limits(limits).dense_census())
    }

    fn lineup<O: Observer<Ladder>>(&self, setup: &Setup<'_>) -> Lineup<'_, Ladder, O> {
        ranked_lineup!(&self.problem, setup, Own, Hashed::new())
            .name_heuristic(Arguments::HEURISTICS[0])
    }

    fn identity(&self) -> String {
        let [from, to] = self.ends.map(|word| self.words.rank(&word));
        format!("words {from} to {to}, {}", scale::digest(&*self.words))
    }

    fn checker(&self) -> Checker<'_, Ladder> {
        checker!(&self.problem, self.start())
    }

    fn best_algorithm(&self, has_heuristic: bool) -> &'static str {
        if has_heuristic { "astar" } else { "bidirectional-bfs" }
    }

    fn state_text(&self, &word: &Word) -> String {
        self.words.spelling(word).into()
    }

    fn action_text(&self, word: &Word) -> String {
        self.state_text(word)
    }

    fn path_drawing(&self, _: &[Word]) -> Option<Vec<String>> {
        None
    }
}
