use puzzles::hanoi::{Discs, Hanoi, Patterns, Transfer};
use search_core::analysis::Census;
use search_core::check::Checker;
use search_core::compare::Lineup;
use search_core::heuristic::Own;
use search_core::pattern::Builder;
use search_core::{Hashed, Limits, Observer, Ranked, Search, checker};
use search_trace::{Picture, Tone};

use super::Puzzle;
use crate::failure::Failure;
use crate::guide::Guide;
use crate::input::Reading;
use crate::instance::{Instances, just};
use crate::model::{Model, Setup, ranked_lineup};
use crate::tables::{OnDemand, PDB, Unready};

#[derive(clap::Args)]
pub struct Arguments {
    /// The number of discs
    #[arg(long, value_name = "N", visible_alias = "size")]
    discs: usize,
    /// The number of pegs
    #[arg(long, value_name = "P", default_value = "3")]
    pegs: usize,
}

impl Puzzle for Arguments {
    const NAME: &'static str = "hanoi";
    const ABOUT: &'static str = "Move a tower of discs from the first peg to the last";
    const EXAMPLE: &'static [&'static str] = &["--discs", "3"];
    const HEURISTICS: &'static [Guide] = &[Guide::computed("misplaced"), PDB];

    fn instances(self, _: &Reading) -> Result<Instances, Failure> {
        let hanoi = Hanoi::new(self.discs, self.pegs)
            .map_err(|error| Failure::input("--discs and --pegs", error))?;
        Ok(just(Box::new(Towers { hanoi, size: self, patterns: OnDemand::default() })))
    }
}

struct Towers {
    hanoi: Hanoi,
    size: Arguments,
    patterns: OnDemand<Patterns>,
}

impl Model for Towers {
    type Space = Hanoi;

    fn space(&self) -> &Hanoi {
        &self.hanoi
    }

    fn start(&self) -> Option<Discs> {
        Some(self.hanoi.start())
    }

    fn title(&self) -> String {
        format!("{} discs, {} pegs", self.size.discs, self.size.pegs)
    }

    fn ranks(&self) -> Option<u64> {
        Some(self.hanoi.rank_count())
    }

    fn reaches_every_rank(&self) -> bool {
        self.size.pegs > 2
    }

    fn lineup<O: Observer<Hanoi>>(&self, setup: &Setup) -> Lineup<'_, Hanoi, O> {
        let heuristic = self.patterns.or(setup.heuristic, &Own);
        let lineup = ranked_lineup!(self.space(), setup, heuristic, Hashed::new());
        setup
            .share_bfs(lineup, Hashed::new())
            .name_heuristic(setup.heuristic.unwrap_or(Arguments::HEURISTICS[0]).name)
    }

    fn dense_census(&self, limits: Limits) -> Option<Census> {
        Some(Search::new(&self.hanoi, self.hanoi.start()).limits(limits).dense_census())
    }

    fn identity(&self) -> String {
        format!("hanoi, {} discs, {} pegs", self.size.discs, self.size.pegs)
    }

    fn checker(&self) -> Checker<'_, Hanoi> {
        self.patterns.add_to(checker!(&self.hanoi, self.start()))
    }

    fn best_algorithm(&self, has_heuristic: bool) -> &'static str {
        if has_heuristic { "astar" } else { "bidirectional-bfs" }
    }

    fn prepare(&self, _: Guide, tables: &Builder) -> Result<(), Unready> {
        self.patterns.make(|| Ok(Patterns::new(&self.hanoi, tables)?))
    }

    /// Each peg's discs from the bottom: `3 2/-/1`.
    fn state_text(&self, &discs: &Discs) -> String {
        let tower = |discs: &Vec<usize>| {
            if discs.is_empty() {
                "-".into()
            } else {
                discs.iter().map(usize::to_string).collect::<Vec<_>>().join(" ")
            }
        };
        self.hanoi.towers(discs).iter().map(tower).collect::<Vec<_>>().join("/")
    }

    /// The towers side by side, each on a base.
    fn picture(&self, &discs: &Discs) -> Option<Picture> {
        let (towers, height) = (self.hanoi.towers(discs), self.size.discs);
        let mut cells = Vec::new();
        for level in (0..=height).rev() {
            for (peg, tower) in towers.iter().enumerate() {
                match level.checked_sub(1) {
                    Some(level) => cells.extend(super::bar(
                        *tower.get(level).unwrap_or(&0),
                        height,
                        if peg + 1 == towers.len() { Tone::Marked } else { Tone::Plain },
                    )),
                    None => cells.extend(vec![(String::new(), Tone::Wall); height]),
                }
                cells.push((String::new(), Tone::Hidden));
            }
        }
        Some(Picture::grid(towers.len() * (height + 1), cells))
    }

    fn action_text(&self, transfer: &Transfer) -> String {
        transfer.to_string()
    }
}
