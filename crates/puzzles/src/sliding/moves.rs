//! Tables of the moves on a board of a given size.

use std::fmt;

use super::size::Size;

/// The direction in which the blank moves. The tile moves in the opposite direction.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[allow(missing_docs)]
pub enum Direction {
    Up,
    Left,
    Right,
    Down,
}

impl Direction {
    /// Returns the move that undoes this one.
    pub fn opposite(self) -> Self {
        [Self::Down, Self::Right, Self::Left, Self::Up][self as usize]
    }
}

impl fmt::Display for Direction {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(["up", "left", "right", "down"][*self as usize])
    }
}

/// The neighbours of one cell, in the order up, left, right, down.
#[derive(Clone, Copy, Debug)]
pub(super) struct Neighbours {
    moves: [(Direction, u8); 4],
    count: u8,
}

impl Neighbours {
    pub(super) fn of(cell: usize, size: Size) -> Self {
        let (row, column) = size.locate(cell);
        let candidates = [
            (row > 0, Direction::Up, cell.wrapping_sub(size.columns())),
            (column > 0, Direction::Left, cell.wrapping_sub(1)),
            (column + 1 < size.columns(), Direction::Right, cell + 1),
            (row + 1 < size.rows(), Direction::Down, cell + size.columns()),
        ];
        let mut neighbours = Self { moves: [(Direction::Up, 0); 4], count: 0 };
        for (_, direction, cell) in candidates.into_iter().filter(|candidate| candidate.0) {
            neighbours.moves[usize::from(neighbours.count)] = (direction, cell as u8);
            neighbours.count += 1;
        }
        neighbours
    }

    #[inline]
    pub(super) fn iter(&self) -> impl DoubleEndedIterator<Item = (Direction, usize)> {
        self.moves[..self.count.into()].iter().map(|&(direction, cell)| (direction, cell.into()))
    }
}

/// A move in the form that [`InPlace`](search_core::InPlace) uses.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[repr(align(4))]
pub struct Slide {
    /// The tile's cell, before and after.
    pub(super) from: u8,
    pub(super) to: u8,
    /// The index in the [`slide_table`] of the moves that may follow this one.
    pub(super) next_moves: u16,
}

/// The moves for one position of the blank, except the move that would undo the previous one.
#[derive(Clone, Copy, Debug)]
pub(super) struct Slides {
    pub(super) slides: [Slide; 4],
    /// The index of the first move. The moves fill the end of the array. A search reads them from the end, so it can
    /// load one without waiting for this index.
    pub(super) first: usize,
}

/// Builds the table of moves. Each cell of the blank has five entries: one for each direction of the previous move, and
/// one for the start of a search.
pub(super) fn slide_table(neighbours: &[Neighbours]) -> Vec<Slides> {
    let lasts = [Direction::Up, Direction::Left, Direction::Right, Direction::Down].map(Some);
    let mut table = Vec::new();
    for (blank, neighbours) in neighbours.iter().enumerate() {
        for last in lasts.into_iter().chain([None]) {
            let entry = table.push_mut(Slides { slides: Default::default(), first: 4 });
            for (direction, from) in
                neighbours.iter().rev().filter(|next| Some(next.0.opposite()) != last)
            {
                entry.first -= 1;
                entry.slides[entry.first] = Slide {
                    from: from as u8,
                    to: blank as u8,
                    next_moves: (5 * from) as u16 + direction as u16,
                };
            }
        }
    }
    table
}
