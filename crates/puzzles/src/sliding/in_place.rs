//! Makes and undoes moves on a single board, so that IDA* does not have to copy states.

use search_core::heuristic::Incremental;
use search_core::{InPlace, Unit};

use super::heuristics::{LinearConflict, Manhattan, Misplaced, must_leave};
use super::moves::{Slide, Slides};
use super::rules::Sliding;
use super::size::MAX_CELLS;
use super::tiles::Tiles;

/// The board that [`InPlace`] modifies.
#[derive(Clone, Debug)]
pub struct MutableBoard {
    /// The entry for the blank's cell is not cleared. It holds the tile that was there last.
    pub(super) tiles: [u8; MAX_CELLS],
    blank: u8,
}

impl<T: Tiles> InPlace for Sliding<T> {
    type Board = MutableBoard;
    type Move = Slide;

    fn to_board(&self, state: &T) -> MutableBoard {
        let tiles =
            std::array::from_fn(
                |cell| if cell < self.size.cells() { state.tile(cell) as u8 } else { 0 },
            );
        MutableBoard { tiles, blank: state.blank() as u8 }
    }

    fn to_state(&self, board: &MutableBoard) -> T {
        let mut tiles = board.tiles;
        tiles[usize::from(board.blank)] = 0;
        T::pack(&tiles[..self.size.cells()])
    }

    #[inline]
    fn moves(
        &self,
        board: &MutableBoard,
        last: Option<Slide>,
    ) -> impl DoubleEndedIterator<Item = (Slide, Unit)> {
        let at_start = || {
            std::hint::cold_path();
            5 * usize::from(board.blank) + 4
        };
        let Slides { slides, first } =
            &self.slides[last.map_or_else(at_start, |last| last.next_moves.into())];
        slides[*first..].iter().map(|&slide| (slide, Unit))
    }

    #[inline]
    fn make(&self, board: &mut MutableBoard, slide: Slide) {
        board.tiles[usize::from(slide.to)] = board.tiles[usize::from(slide.from)];
        board.blank = slide.from;
    }

    #[inline]
    fn unmake(&self, board: &mut MutableBoard, slide: Slide) {
        self.make(board, Slide { from: slide.to, to: slide.from, ..slide });
    }
}

/// Returns the moving tile's distance from its home, before and after the move.
#[inline]
fn distances<T>(puzzle: &Sliding<T>, board: &MutableBoard, slide: Slide) -> [u32; 2] {
    let tile = usize::from(board.tiles[usize::from(slide.from)]);
    [slide.from, slide.to].map(|cell| puzzle.homes.distance(tile, cell.into()))
}

impl<T: Tiles> Incremental<Sliding<T>> for Misplaced {
    type Memo = ();

    fn memo(&self, _: &Sliding<T>, _: &T) {}

    #[inline]
    fn estimate_after(
        &self,
        puzzle: &Sliding<T>,
        board: &MutableBoard,
        estimate: u32,
        _: &mut (),
        slide: Slide,
    ) -> u32 {
        let [before, after] = distances(puzzle, board, slide);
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
        board: &MutableBoard,
        estimate: u32,
        _: &mut (),
        slide: Slide,
    ) -> u32 {
        let [before, after] = distances(puzzle, board, slide);
        estimate + after - before
    }
}

impl<T: Tiles> Incremental<Sliding<T>> for LinearConflict {
    type Memo = ();

    fn memo(&self, _: &Sliding<T>, _: &T) {}

    /// Conflicts change only if the tile enters or leaves its goal row or goal column, and then only in that line.
    #[inline]
    fn estimate_after(
        &self,
        puzzle: &Sliding<T>,
        board: &MutableBoard,
        estimate: u32,
        _: &mut (),
        slide: Slide,
    ) -> u32 {
        let (size, homes) = (puzzle.size, &puzzle.homes.homes);
        let (estimate, tile) = (
            Manhattan.estimate_after(puzzle, board, estimate, &mut (), slide),
            board.tiles[usize::from(slide.from)],
        );
        let is_vertical = slide.from.abs_diff(slide.to) > 1;
        let (across, along) = if is_vertical { (1, 2) } else { (2, 1) };
        let line = homes[usize::from(tile)][across];
        let columns = size.columns() as u8;
        let line_of = |cell: u8| if is_vertical { cell / columns } else { cell % columns };
        if line != line_of(slide.from) && line != line_of(slide.to) {
            return estimate;
        }
        let (first, stride, length) = if is_vertical {
            (usize::from(line) * size.columns(), 1, size.columns())
        } else {
            (line.into(), size.columns(), size.rows())
        };
        let leaving = |holder: u8, blank: u8| {
            let cells = (0..length)
                .map(|index| (first + index * stride) as u8)
                .filter(|&cell| cell != blank);
            let tiles = cells.map(|cell| {
                homes[usize::from(if cell == holder {
                    tile
                } else {
                    board.tiles[usize::from(cell)]
                })]
            });
            must_leave(tiles.filter(|home| home[across] == line).map(|home| home[along].into()))
        };
        estimate + 2 * leaving(slide.to, slide.from) - 2 * leaving(slide.from, slide.to)
    }
}
