//! Additive pattern databases (Korf and Felner 2002).
//!
//! The tiles are split into disjoint patterns. Each pattern's table counts only the moves of its own tiles, so the sum
//! of the tables is admissible. If a reflection of the board leaves the blank's goal cell in place, the reflected board
//! is looked up too, and the greater sum is used.

mod layout;
mod pattern;
mod view;

pub use layout::PatternSize;
use layout::{Layout, PARTS};
use pattern::Pattern;
use search_core::Heuristic;
use search_core::heuristic::Incremental;
use search_core::pattern::{Builder, Numbered, PatternDatabase};
use view::View;

use super::error::{Error, Fault};
use super::in_place::MutableBoard;
use super::moves::Slide;
use super::rules::Sliding;
use super::tiles::Tiles;

/// A heuristic that adds up pattern databases. It is admissible, but not consistent.
///
/// ```
/// use puzzles::sliding::{Board, PatternSize, Patterns, Sliding};
/// use search_core::{pattern::Builder, prelude::*};
///
/// let board: Board = "8 6 7 / 2 5 4 / 3 0 1".parse()?;
/// let puzzle = Sliding::new(&Board::blank_last(board.size()))?;
/// let patterns = Patterns::new(&puzzle, PatternSize::Small, &Builder::new())?;
/// let engine = IdaStar::new().heuristic(&patterns).in_place();
/// assert_eq!(Search::new(&puzzle, puzzle.state(&board)?).run(engine).cost(), Some(31));
/// # Ok::<(), puzzles::sliding::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct Patterns {
    tables: Vec<PatternDatabase<Pattern>>,
    /// One view for the board, and one for its reflection if that can be used.
    views: Vec<View>,
}

impl Patterns {
    /// Builds or loads the tables for this puzzle's size and goal.
    ///
    /// # Errors
    /// Returns an error if the board has more than [`MAX_PATTERN_CELLS`](super::MAX_PATTERN_CELLS) cells, or if the
    /// builder reaches a limit.
    pub fn new<T: Tiles>(
        puzzle: &Sliding<T>,
        size: PatternSize,
        builder: &Builder,
    ) -> Result<Self, Error> {
        let layout = Layout::new(puzzle, size)?;
        let tables = (0..PARTS).map(|part| table(layout.pattern(part), builder));
        let views = [&layout.cells].into_iter().chain(&layout.reflected);
        let views = views.map(|cells| View::new(puzzle, &layout, cells)).collect();
        Ok(Self { tables: tables.collect::<Result<_, _>>()?, views })
    }

    /// Returns whether `builder`'s cache has any of the tables that [`new`](Self::new) needs. Tables that are quick to
    /// build may still be missing.
    pub fn are_cached<T: Tiles>(puzzle: &Sliding<T>, size: PatternSize, builder: &Builder) -> bool {
        Layout::new(puzzle, size).is_ok_and(|layout| {
            let mut patterns = (0..PARTS).map(|part| layout.pattern(part));
            patterns.any(|pattern| builder.has(&pattern.to_string()))
        })
    }

    /// Returns the cost in one table, or 0 if the entry is outside the table.
    #[inline(always)]
    fn cost(&self, part: usize, entry: u32) -> u32 {
        self.tables[part].entries().get(entry as usize).map_or(0, |&cost| cost.into())
    }

    #[inline]
    fn look_up(&self, state: &impl Tiles) -> PatternMemo {
        let mut memo = PatternMemo(Default::default());
        for (view, (entries, sum)) in self.views.iter().zip(&mut memo.0) {
            *entries = view.entries(state);
            *sum = (0..PARTS).map(|part| self.cost(part, entries[part])).sum();
        }
        memo
    }
}

/// Builds the table for `pattern`. Each entry is the smallest cost over all positions of the blank.
fn table(pattern: Pattern, builder: &Builder) -> Result<PatternDatabase<Pattern>, Fault> {
    // An empty pattern has only one entry, so it is not cached.
    let builder = if pattern.homes().is_empty() { &Builder::new() } else { builder };
    let blanks = pattern.free_cells() as u32;
    let builder = crate::with_fixed_rules(builder).ranks_per_entry(blanks);
    Ok(builder.build(&pattern.to_string(), Numbered::new(pattern, Pattern::footprints))?)
}

impl<T: Tiles> Heuristic<Sliding<T>> for Patterns {
    #[inline]
    fn estimate(&self, _: &Sliding<T>, state: &T) -> u32 {
        self.look_up(state).estimate()
    }
}

/// The values that [`Patterns`] stores for a board, so that it can update its estimate after a move.
#[derive(Clone, Copy, Debug)]
pub struct PatternMemo(
    /// For each view: its entry in each table, and the sum of their costs.
    [([u32; PARTS], u32); 2],
);

impl PatternMemo {
    #[inline(always)]
    fn estimate(&self) -> u32 {
        self.0[0].1.max(self.0[1].1)
    }
}

impl<T: Tiles> Incremental<Sliding<T>> for Patterns {
    type Memo = PatternMemo;

    fn memo(&self, _: &Sliding<T>, state: &T) -> PatternMemo {
        self.look_up(state)
    }

    #[inline(always)]
    fn estimate_after(
        &self,
        _: &Sliding<T>,
        board: &MutableBoard,
        _: u32,
        memo: &mut PatternMemo,
        slide: Slide,
    ) -> u32 {
        for (view, (entries, sum)) in self.views.iter().zip(&mut memo.0) {
            let (part, change) = view.change(board, slide);
            let (before, after) = (entries[part], entries[part].wrapping_add_signed(change));
            (entries[part], *sum) =
                (after, *sum + self.cost(part, after) - self.cost(part, before));
        }
        memo.estimate()
    }
}
