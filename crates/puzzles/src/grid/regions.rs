//! The connected regions of a map. There is no route from one region to another.

use petgraph::unionfind::UnionFind;

use super::heading::{Heading, Step};
use super::layout::Layout;
use super::{Cell, Terrain};

/// The regions are stored by runs. A run is a stretch of connected cells along a row.
///
/// Unless corners may be cut, a diagonal step can be replaced by two straight steps. Four moves and eight moves then give
/// the same regions.
#[derive(Debug)]
pub(super) struct Regions {
    /// The index of the first cell of each run, in increasing order.
    run_starts: Vec<u32>,
    /// The region of each run.
    labels: Vec<u32>,
}

impl Regions {
    pub fn new(layout: &Layout) -> Self {
        let (mut run_starts, mut runs) = (Vec::new(), UnionFind::<u32>::new(0));
        // The run of each cell in the previous row and in the current row.
        let mut previous = vec![0; layout.width.into()];
        let mut current = previous.clone();
        for y in 0..layout.height {
            let row = (0..layout.width).map(|x| Cell { x, y });
            for cell in row.filter(|&cell| layout.terrain(cell) != Terrain::Wall) {
                if !layout.has_exit(cell, Heading::Left) {
                    run_starts.push(layout.index(cell) as u32);
                    runs.new_set();
                }
                let run = run_starts.len() as u32 - 1;
                current[usize::from(cell.x)] = run;
                let upward: &[Heading] = if layout.cuts_corners {
                    &[Heading::UpLeft, Heading::Up, Heading::UpRight]
                } else if layout.has_exit(cell, Heading::UpLeft) {
                    // The cell to the left has already joined these two runs.
                    &[]
                } else {
                    &[Heading::Up]
                };
                for &heading in upward.iter().filter(|&&heading| layout.has_exit(cell, heading)) {
                    runs.union(previous[usize::from(cell.toward(heading).x)], run);
                }
            }
            std::mem::swap(&mut previous, &mut current);
        }
        Self { run_starts, labels: runs.into_labeling() }
    }

    /// Returns the region of `cell`, or `None` if it is a wall.
    pub fn of(&self, layout: &Layout, cell: Cell) -> Option<u32> {
        let runs = self.run_starts.partition_point(|&start| start as usize <= layout.index(cell));
        (layout.terrain(cell) != Terrain::Wall).then(|| self.labels[runs - 1])
    }
}
