//! Additive pattern databases (Korf and Felner 2002).
//!
//! The tiles are split into patterns. Each table counts the moves of its own tiles only, so the
//! tables add up. If a reflection of the board keeps the blank's home in place, the reflected board
//! is looked up too, and the greater sum is taken.

mod footprints;
mod layout;
mod pattern;
mod view;

use footprints::Footprints;
use layout::Layout;
use pattern::Pattern;
use search_core::Heuristic;
use search_core::heuristic::{self, Incremental, Max, Sum};
use search_core::pattern::{Builder, Lookup, PatternDatabase};
use view::View;

use super::{Error, Fault, Slide, Sliding, Tiles, Tray};

/// The most cells that a board may have for [`Patterns`].
pub const MAX_PATTERN_CELLS: usize = 25;

/// The most patterns that a board is split into. Fewer are made up to this with empty ones.
const PARTS: usize = 5;

/// How many tiles go into a pattern.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum PatternSize {
    /// Six, or five past 16 cells: 6-6-3 on 4x4 (12 MB) and 5-5-5-5-4 on 5x5 (26 MB).
    Small,
    /// Eight, or six past 16 cells: 7-8 on 4x4 (577 MB) and 6-6-6-6 on 5x5 (510 MB).
    Large,
}

type Lookups = Sum<[Lookup<Pattern, View>; PARTS]>;

/// The heuristic of additive pattern databases. It is admissible, but not consistent.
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
pub struct Patterns(Max<Lookups, Lookups>);

impl Patterns {
    /// The heuristic for this puzzle's size and goal, with tables from `builder`.
    ///
    /// # Errors
    /// The board has more than [`MAX_PATTERN_CELLS`] cells, or the builder met a limit.
    pub fn new<T: Tiles>(
        puzzle: &Sliding<T>,
        size: PatternSize,
        builder: &Builder,
    ) -> Result<Self, Error> {
        let layout = Layout::new(puzzle, size)?;
        let tables = (0..PARTS).map(|part| table(layout.pattern(part), builder));
        let tables = tables.collect::<Result<Vec<_>, _>>()?;
        let nothing = table(layout.pattern(PARTS), builder)?;
        let lookups = |cells: Option<&[u8]>| {
            heuristic::sum(std::array::from_fn(|part| match cells {
                Some(cells) => tables[part].lookup(View::new(puzzle, cells, &layout.pattern(part))),
                None => nothing.lookup(View::new(puzzle, &layout.cells, &layout.pattern(PARTS))),
            }))
        };
        Ok(Self(heuristic::max(lookups(Some(&layout.cells)), lookups(layout.reflected.as_deref()))))
    }

    /// Whether `builder`'s cache has a file for each table that [`new`](Self::new) would ask for.
    pub fn are_cached<T: Tiles>(puzzle: &Sliding<T>, size: PatternSize, builder: &Builder) -> bool {
        Layout::new(puzzle, size).is_ok_and(|layout| {
            let mut patterns = (0..PARTS).map(|part| layout.pattern(part));
            patterns.all(|pattern| pattern.homes().is_empty() || builder.has(&pattern.to_string()))
        })
    }
}

/// The table of `pattern`, with the least cost over the places of the blank.
fn table(pattern: Pattern, builder: &Builder) -> Result<PatternDatabase<Pattern>, Fault> {
    // An empty pattern's one entry is not worth a file.
    let builder = if pattern.homes().is_empty() { &Builder::new() } else { builder };
    let blanks = pattern.free_cells() as u32;
    Ok(builder.build_by(&pattern.to_string(), pattern, blanks, Footprints::new)?)
}

impl<T: Tiles> Heuristic<Sliding<T>> for Patterns {
    #[inline]
    fn estimate(&self, puzzle: &Sliding<T>, state: &T) -> u32 {
        self.0.estimate(puzzle, state)
    }
}

/// What [`Patterns`] keeps for each board as it follows moves in place.
#[derive(Clone, Copy, Debug)]
pub struct PatternMemo(<Max<Lookups, Lookups> as Incremental<Sliding>>::Memo);

impl<T: Tiles> Incremental<Sliding<T>> for Patterns {
    type Memo = PatternMemo;

    fn memo(&self, puzzle: &Sliding<T>, state: &T) -> PatternMemo {
        PatternMemo(self.0.memo(puzzle, state))
    }

    #[inline(always)]
    fn estimate_after(
        &self,
        puzzle: &Sliding<T>,
        tray: &Tray,
        estimate: u32,
        memo: &mut PatternMemo,
        slide: Slide,
    ) -> u32 {
        self.0.estimate_after(puzzle, tray, estimate, &mut memo.0, slide)
    }
}
