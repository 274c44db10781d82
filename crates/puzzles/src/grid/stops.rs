//! Where a straight run across a map must stop, as bits, so that a jump passes 64 cells at a time (Harabor and
//! Grastien 2014).

use super::{Cell, Heading, Map};

/// For each straight heading, a bit for each cell that cannot be entered that way or is then a jump point.
#[derive(Debug)]
pub(super) struct Stops([Lines; 4]);

/// The rows or the columns, each in the order in which a run passes its cells, and with a stop past its end.
#[derive(Debug)]
struct Lines {
    length: usize,
    words: usize,
    bits: Vec<u64>,
}

impl Stops {
    pub fn new(map: &Map) -> Self {
        Self(std::array::from_fn(|heading| {
            let heading = Heading::ALL[heading];
            let (length, count) = if heading.is_upright() {
                (map.height(), map.width())
            } else {
                (map.width(), map.height())
            };
            let words = length / 64 + 1;
            let mut lines = Lines { length, words, bits: vec![0; words * count] };
            (0..count).for_each(|line| lines.bits[line * words + length / 64] = 1 << (length % 64));
            for cell in (0..map.height() as u16)
                .flat_map(|y| (0..map.width() as u16).map(move |x| Cell { x, y }))
            {
                let is_stop = !map.has_exit(cell, heading.opposite())
                    || map.forced(cell, heading) != [None; 2];
                let (line, along) = lines.locate(cell, heading);
                lines.bits[line * words + along / 64] |= u64::from(is_stop) << (along % 64);
            }
            lines
        }))
    }

    /// The steps from `cell` to the next stop.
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
    #[inline(always)]
    fn locate(&self, Cell { x, y }: Cell, heading: Heading) -> (usize, usize) {
        let (line, along) =
            if heading.is_upright() { (x.into(), y.into()) } else { (y.into(), x.into()) };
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
