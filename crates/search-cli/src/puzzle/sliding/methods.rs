//! The heuristics of the sliding puzzle, and which method suits which board.

use std::sync::atomic::AtomicU64;

use puzzles::sliding::{
    Fault, LinearConflict, MAX_PATTERN_CELLS, Manhattan, Misplaced, PatternSize, Patterns, Sliding,
    Tiles,
};
use search_core::Heuristic;
use search_core::pattern::Builder;

use crate::failure::Failure;
use crate::guide::Guide;
use crate::stage::Stage;
use crate::tables::{OnDemand, PDB, Unready};

pub const MANHATTAN: Guide = Guide::computed("manhattan");
pub const MISPLACED: Guide = Guide::computed("misplaced");
pub const LINEAR_CONFLICT: Guide = Guide::computed("linear-conflict");
pub const PDB_LARGE: Guide = Guide::from_tables("pdb-large");
const TABLES: [(Guide, PatternSize); 2] =
    [(PDB, PatternSize::Small), (PDB_LARGE, PatternSize::Large)];

/// A puzzle, with what the boards of a batch share.
pub struct Methods<T> {
    pub puzzle: Sliding<T>,
    patterns: [OnDemand<Patterns>; 2],
    /// The expansions made so far for want of each.
    spent: [AtomicU64; 2],
}

impl<T: Tiles> Methods<T> {
    pub fn new(puzzle: Sliding<T>) -> Self {
        Self { puzzle, patterns: Default::default(), spent: Default::default() }
    }

    /// The pattern databases that are made.
    pub fn patterns(&self) -> impl Iterator<Item = (Guide, &Patterns)> {
        TABLES
            .iter()
            .zip(&self.patterns)
            .filter_map(|((guide, _), made)| Some((*guide, made.get()?)))
    }

    pub fn chosen(&self, guide: Guide) -> Chosen<'_> {
        match (guide, self.patterns().find(|made| made.0 == guide)) {
            (_, Some((_, patterns))) => Chosen::Patterns(patterns),
            (MISPLACED, _) => Chosen::Misplaced,
            (LINEAR_CONFLICT, _) => Chosen::LinearConflict,
            _ => Chosen::Manhattan,
        }
    }

    pub fn prepare(&self, guide: Guide, builder: &Builder) -> Result<(), Unready> {
        let which = usize::from(guide == PDB_LARGE);
        self.patterns[which].make(|| {
            Patterns::new(&self.puzzle, TABLES[which].1, builder).map_err(|error| {
                match error.fault {
                    Fault::Stopped(reason) => Unready::Stopped(reason),
                    fault => Unready::Unfit(Failure::input("--heuristic", fault)),
                }
            })
        })
    }

    /// Narrow boards have many ways to each state, which only a visited set avoids.
    fn is_narrow(&self) -> bool {
        let size = self.puzzle.size();
        size.rows().min(size.columns()) == 2 || size.cells() <= 9
    }

    pub fn algorithm(&self) -> &'static str {
        if self.is_narrow() { "astar" } else { "idastar" }
    }

    /// Each heuristic gets about as long as the next takes to build or to load. So no table is made
    /// that is not repaid, and waiting for one at most doubles the time.
    pub fn plan(&self, builder: &Builder) -> Vec<Stage<'_>> {
        let (cells, algorithm) = (self.puzzle.size().cells(), self.algorithm());
        if cells <= 10 {
            return vec![if cells <= 6 {
                Stage::new("bfs", None)
            } else {
                Stage::new(algorithm, Some(LINEAR_CONFLICT))
            }];
        }
        // Patience is counted in the expansions of IDA*, which are far quicker than those of A*.
        let scaled = |expansions: u64| Some(expansions / if self.is_narrow() { 30 } else { 1 });
        let stage = |heuristic| Stage {
            is_long_shot: cells > 16,
            ..Stage::new(algorithm, Some(heuristic))
        };
        let mut plan = vec![Stage::new(algorithm, Some(LINEAR_CONFLICT))];
        for (which, (guide, size)) in
            TABLES.into_iter().enumerate().filter(|_| cells <= MAX_PATTERN_CELLS)
        {
            if self.patterns[which].get().is_some() {
                plan.clear();
            } else if let Some(last) = plan.last_mut() {
                last.patience =
                    scaled(match (size, Patterns::are_cached(&self.puzzle, size, builder)) {
                        (PatternSize::Small, true) => 200_000,
                        (PatternSize::Small, false) => 20_000_000,
                        (_, true) if cells <= 16 => 50_000_000,
                        (_, true) => 5_000_000,
                        (_, false) if cells <= 16 => break,
                        (_, false) => 1_000_000_000,
                    });
                last.spent = Some(&self.spent[which]);
            }
            plan.push(stage(guide));
        }
        if cells > MAX_PATTERN_CELLS {
            // There is no table to move on to, but a board that takes this long needs the warning.
            plan[0].patience = scaled(5_000_000);
            plan.push(stage(LINEAR_CONFLICT));
        }
        if let Some(last) = plan.last_mut().filter(|_| cells > 16) {
            last.patience =
                scaled(if cells > MAX_PATTERN_CELLS { 200_000_000 } else { 2_000_000_000 });
        }
        plan
    }

    /// A weight with which weighted A* takes seconds at most, up to about 8x8.
    pub fn weight(&self) -> f64 {
        let size = self.puzzle.size();
        match size.rows().max(size.columns()) {
            0..=4 => 2.0,
            5 => 3.0,
            side => side as f64 - 1.0,
        }
    }
}

/// The heuristics as one type, so that each engine is compiled once.
#[derive(Clone, Copy)]
pub enum Chosen<'a> {
    Misplaced,
    Manhattan,
    LinearConflict,
    Patterns(&'a Patterns),
}

impl<T: Tiles> Heuristic<Sliding<T>> for Chosen<'_> {
    #[inline]
    fn estimate(&self, puzzle: &Sliding<T>, state: &T) -> u32 {
        match self {
            Self::Misplaced => Misplaced.estimate(puzzle, state),
            Self::Manhattan => Manhattan.estimate(puzzle, state),
            Self::LinearConflict => LinearConflict.estimate(puzzle, state),
            Self::Patterns(patterns) => patterns.estimate(puzzle, state),
        }
    }

    #[inline]
    fn estimate_successor(
        &self,
        puzzle: &Sliding<T>,
        parent: &T,
        estimate: u32,
        successor: &T,
    ) -> u32 {
        match self {
            Self::Manhattan => Manhattan.estimate_successor(puzzle, parent, estimate, successor),
            _ => self.estimate(puzzle, successor),
        }
    }

    fn is_consistent(&self, _: &Sliding<T>) -> bool {
        !matches!(self, Self::Patterns(_))
    }
}
