//! Bit sets of the cells at which a straight run must stop. They let jump point search skip 64 cells at a time (Harabor
//! and Grastien 2014).

use super::layout::Layout;
use super::{Cell, Heading};

/// One bit set for each straight heading. A cell's bit is set if the cell cannot be entered in that heading, or if it is a
/// jump point when entered in that heading.
#[derive(Debug)]
pub(super) struct Stops([Lines; 4]);

/// The rows or the columns of a map. The bits of each line are in the order in which a run passes the cells. One more bit
/// is set after the last cell, so that every run stops.
#[derive(Debug)]
struct Lines {
    length: usize,
    words: usize,
    bits: Vec<u64>,
}

impl Stops {
    pub fn new(layout: &Layout) -> Self {
        Self(std::array::from_fn(|heading| {
            let heading = Heading::ALL[heading];
            let (length, count) = if heading.is_vertical() {
                (usize::from(layout.height), usize::from(layout.width))
            } else {
                (usize::from(layout.width), usize::from(layout.height))
            };
            let words = length / 64 + 1;
            let mut lines = Lines { length, words, bits: vec![0; words * count] };
            (0..count).for_each(|line| lines.bits[line * words + length / 64] = 1 << (length % 64));
            for cell in
                (0..layout.height).flat_map(|y| (0..layout.width).map(move |x| Cell { x, y }))
            {
                let is_stop = !layout.has_exit(cell, heading.opposite())
                    || layout.forced(cell, heading) != [None; 2];
                let (line, along) = lines.locate(cell, heading);
                lines.bits[line * words + along / 64] |= u64::from(is_stop) << (along % 64);
            }
            lines
        }))
    }

    /// Returns the number of steps from `cell` to the next stop.
    #[inline(always)]
    pub fn distance(&self, cell: Cell, heading: Heading) -> u16 {
        let lines = &self.0[heading as usize % 4];
        let (line, along) = lines.locate(cell, heading);
        let mut word = (along + 1) / 64;
        let mut bits = lines.bits[line * lines.words + word] & u64::MAX << ((along + 1) % 64);
        while bits == 0 {
            word += 1;
            bits = lines.bits[line * lines.words + word];
        }
        (word * 64 + bits.trailing_zeros() as usize - along) as u16
    }
}

impl Lines {
    /// Returns the line that a cell is on, and the position of its bit in that line.
    #[inline(always)]
    fn locate(&self, Cell { x, y }: Cell, heading: Heading) -> (usize, usize) {
        let (line, along) =
            if heading.is_vertical() { (x.into(), y.into()) } else { (y.into(), x.into()) };
        (
            line,
            if matches!(heading, Heading::Up | Heading::Left) {
                self.length - 1 - along
            } else {
                along
            },
        )
    }
}
