//! Sliding tiles on one board, for IDA* in place.

use search_core::heuristic::Incremental;
use search_core::{InPlace, Unit};

use super::heuristics::{LinearConflict, Manhattan, Misplaced, must_leave};
use super::moves::{Slide, Slides};
use super::rules::Sliding;
use super::size::MAX_CELLS;
use super::tiles::Tiles;

/// A board as [`InPlace`] changes it.
#[derive(Clone, Debug)]
pub struct Tray {
    /// The blank's cell keeps whichever tile was there last.
    pub(super) tiles: [u8; MAX_CELLS],
    blank: u8,
}

impl<T: Tiles> InPlace for Sliding<T> {
    type Board = Tray;
    type Move = Slide;

    fn to_board(&self, state: &T) -> Tray {
        let tiles =
            std::array::from_fn(
                |cell| if cell < self.size.cells() { state.tile(cell) as u8 } else { 0 },
            );
        Tray { tiles, blank: state.blank() as u8 }
    }

    fn to_state(&self, tray: &Tray) -> T {
        let mut tiles = tray.tiles;
        tiles[usize::from(tray.blank)] = 0;
        T::pack(&tiles[..self.size.cells()])
    }

    #[inline]
    fn moves(
        &self,
        tray: &Tray,
        last: Option<Slide>,
    ) -> impl DoubleEndedIterator<Item = (Slide, Unit)> {
        let at_start = || {
            std::hint::cold_path();
            5 * usize::from(tray.blank) + 4
        };
        let Slides { slides, first } =
            &self.slides[last.map_or_else(at_start, |last| last.then.into())];
        slides[*first..].iter().map(|&slide| (slide, Unit))
    }

    #[inline]
    fn make(&self, tray: &mut Tray, slide: Slide) {
        tray.tiles[usize::from(slide.to)] = tray.tiles[usize::from(slide.from)];
        tray.blank = slide.from;
    }

    #[inline]
    fn unmake(&self, tray: &mut Tray, slide: Slide) {
        self.make(tray, Slide { from: slide.to, to: slide.from, ..slide });
    }
}

/// The moving tile's distance from home, before and after.
#[inline]
fn distances<T>(puzzle: &Sliding<T>, tray: &Tray, slide: Slide) -> [u32; 2] {
    let tile = usize::from(tray.tiles[usize::from(slide.from)]);
    [slide.from, slide.to].map(|cell| puzzle.homes.distance(tile, cell.into()))
}

impl<T: Tiles> Incremental<Sliding<T>> for Misplaced {
    type Memo = ();

    fn memo(&self, _: &Sliding<T>, _: &T) {}

    #[inline]
    fn estimate_after(
        &self,
        puzzle: &Sliding<T>,
        tray: &Tray,
        estimate: u32,
        _: &mut (),
        slide: Slide,
    ) -> u32 {
        let [before, after] = distances(puzzle, tray, slide);
        estimate + after.min(1) - before.min(1)
    }
}

impl<T: Tiles> Incremental<Sliding<T>> for Manhattan {
    type Memo = ();

    fn memo(&self, _: &Sliding<T>, _: &T) {}

    #[inline]
    fn estimate_after(
        &self,
        puzzle: &Sliding<T>,
        tray: &Tray,
        estimate: u32,
        _: &mut (),
        slide: Slide,
    ) -> u32 {
        let [before, after] = distances(puzzle, tray, slide);
        estimate + after - before
    }
}

impl<T: Tiles> Incremental<Sliding<T>> for LinearConflict {
    type Memo = ();

    fn memo(&self, _: &Sliding<T>, _: &T) {}

    /// Conflicts change only if the tile enters or leaves its own row or column, and only there.
    #[inline]
    fn estimate_after(
        &self,
        puzzle: &Sliding<T>,
        tray: &Tray,
        estimate: u32,
        _: &mut (),
        slide: Slide,
    ) -> u32 {
        let (size, homes) = (puzzle.size, &puzzle.homes.homes);
        let (estimate, tile) = (
            Manhattan.estimate_after(puzzle, tray, estimate, &mut (), slide),
            tray.tiles[usize::from(slide.from)],
        );
        let is_upright = slide.from.abs_diff(slide.to) > 1;
        let (across, along) = if is_upright { (1, 2) } else { (2, 1) };
        let line = homes[usize::from(tile)][across];
        let columns = size.columns() as u8;
        let line_of = |cell: u8| if is_upright { cell / columns } else { cell % columns };
        if line != line_of(slide.from) && line != line_of(slide.to) {
            return estimate;
        }
        let (first, stride, length) = if is_upright {
            (usize::from(line) * size.columns(), 1, size.columns())
        } else {
            (line.into(), size.columns(), size.rows())
        };
        let leaving = |holder: u8, blank: u8| {
            let cells = (0..length)
                .map(|index| (first + index * stride) as u8)
                .filter(|&cell| cell != blank);
            let tiles = cells.map(|cell| {
                homes
                    [usize::from(if cell == holder { tile } else { tray.tiles[usize::from(cell)] })]
            });
            must_leave(tiles.filter(|home| home[across] == line).map(|home| home[along].into()))
        };
        estimate + 2 * leaving(slide.to, slide.from) - 2 * leaving(slide.from, slide.to)
    }
}
