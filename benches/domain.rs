//! The puzzles in the form that the peer needs. They use the same one-word states and the same
//! arithmetic as the `puzzles` crate, and list their moves with iterators that do not allocate.

use puzzles::sliding::Board;

pub struct Tiles {
    pub goal: u64,
    neighbours: [([u8; 4], usize); 16],
    /// Indexed by cell, then by tile.
    distances: Vec<[u8; 16]>,
}

pub fn pack(board: &Board) -> u64 {
    board.tiles().iter().rev().fold(0, |word, &tile| word << 4 | u64::from(tile))
}

impl Tiles {
    pub fn new(goal: &Board) -> Self {
        let (cells, width) = (goal.size().cells(), goal.size().columns());
        let distance =
            |a: usize, b: usize| (a / width).abs_diff(b / width) + (a % width).abs_diff(b % width);
        let mut neighbours = [([0; 4], 0); 16];
        let mut distances = vec![[0; 16]; cells];
        for cell in 0..cells {
            for (other, &tile) in goal.tiles().iter().enumerate() {
                if tile != 0 {
                    distances[cell][usize::from(tile)] = distance(cell, other) as u8;
                }
                if distance(cell, other) == 1 {
                    let (list, count) = &mut neighbours[cell];
                    list[*count] = other as u8;
                    *count += 1;
                }
            }
        }
        Self { goal: pack(goal), neighbours, distances }
    }

    #[inline]
    pub fn successors(&self, state: u64) -> impl Iterator<Item = u64> + use<'_> {
        const ONES: u64 = 0x1111_1111_1111_1111;
        let blank = (state.wrapping_sub(ONES) & !state & (ONES << 3)).trailing_zeros() as usize / 4;
        let (cells, count) = &self.neighbours[blank];
        cells[..*count].iter().map(move |&from| {
            let tile = state >> (4 * from) & 15;
            state ^ tile << (4 * from) ^ tile << (4 * blank)
        })
    }

    #[inline]
    pub fn manhattan(&self, state: u64) -> u32 {
        let cells = self.distances.iter().enumerate();
        cells.map(|(cell, by_tile)| u32::from(by_tile[(state >> (4 * cell) & 15) as usize])).sum()
    }
}

/// Lists the moves of a lock that has no dead ends. As in `puzzles`, the number of wheels is known
/// only at run time.
#[inline]
pub fn turns(code: u64, wheels: usize) -> impl Iterator<Item = u64> {
    let (mut rest, mut notch) = (code, 1);
    (0..wheels).flat_map(move |_| {
        let digit = rest % 10;
        let up = if digit == 9 { code - 9 * notch } else { code + notch };
        let down = if digit == 0 { code + 9 * notch } else { code - notch };
        (rest, notch) = (rest / 10, notch * 10);
        [up, down]
    })
}
