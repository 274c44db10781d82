use std::path::PathBuf;
use std::sync::Arc;

use puzzles::words::{Fault, Format, Word, Words};
use search_core::analysis::Census;
use search_core::check::Checker;
use search_core::compare::Lineup;
use search_core::heuristic::Own;
use search_core::{Hashed, Limits, Observer, Ranked, Search, WithGoal, checker, with_goal};

use super::{Puzzle, end};
use crate::failure::Failure;
use crate::guide::Guide;
use crate::input::{self, Reading};
use crate::instance::{Instances, just};
use crate::model::{Model, Setup, ranked_lineup};
use crate::scale;

#[derive(clap::Args)]
pub struct Arguments {
    /// A file of words, one a line, or - for standard input
    #[arg(value_name = "LISTFILE")]
    source: PathBuf,

    /// The first word, which need not be in the list
    #[arg(long, value_name = "WORD")]
    from: String,

    /// The last word
    #[arg(long, value_name = "WORD")]
    to: Option<String>,

    /// list, table or hunspell [default: what the file shows]
    #[arg(long, help_heading = "Reading")]
    format: Option<Format>,

    #[command(flatten)]
    table: input::Comments,
}

impl Puzzle for Arguments {
    const NAME: &'static str = "words";
    const ABOUT: &'static str = "Turn one word into another, a letter at a time";
    const EXAMPLE: &'static [&'static str] = &["words.txt", "--from", "cold", "--to", "warm"];
    const HEURISTICS: &'static [Guide] = &[Guide::computed("letters")];

    fn instances(self, reading: &Reading) -> Result<Instances, Failure> {
        let dialect = self.table.dialect();
        let mut words =
            input::whole(&self.source, |bytes| Words::read_as(bytes, self.format, &dialect))?;
        words.doubts().iter().for_each(|doubt| input::note(&self.source, doubt));
        reading.say(words.summary());
        if let Err(puzzles::Error { fault: fault @ Fault::UnknownWord { .. }, .. }) =
            words.word(&self.from)
        {
            input::note(&self.source, format!("the first word is taken as it is, though {fault}"));
            words = words.including(&self.from).map_err(|error| Failure::input("--from", error))?;
        }
        let find = |option, text: &str| {
            words.word(text).map_err(|error| input::lacks(option, &self.source, error))
        };
        let start = find("--from", &self.from)?;
        let goal = end(self.to.map(|to| find("--to", &to)), reading.whole_space.then_some(start))?;
        if let Some(word) = words.possible_header().filter(|word| ![start, goal].contains(word)) {
            let doubt = format!(
                "{:?} could be a header or a word: give --header or --no-header",
                words.spelling(word)
            );
            return Err(Failure::input(input::name(&self.source), doubt));
        }
        Ok(WordPair::instances(words, start, goal))
    }

    fn specimen() -> Option<Instances> {
        let words = Words::new(["a"]).ok()?;
        let word = words.iter().next()?;
        Some(WordPair::instances(words, word, word))
    }
}

type Ladder = WithGoal<Arc<Words>>;

struct WordPair {
    words: Arc<Words>,
    problem: Ladder,
    ends: [Word; 2],
}

impl WordPair {
    fn instances(words: Words, start: Word, goal: Word) -> Instances {
        let words = Arc::new(words);
        just(Box::new(Self { problem: with_goal(words.clone(), goal), words, ends: [start, goal] }))
    }
}

impl Model for WordPair {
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

    fn lineup<O: Observer<Ladder>>(&self, setup: &Setup) -> Lineup<'_, Ladder, O> {
        ranked_lineup!(&self.problem, setup, Own, Hashed::new())
            .name_heuristic(Arguments::HEURISTICS[0].name)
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
