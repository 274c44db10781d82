//! The parts of a map between which there is no route.

use petgraph::unionfind::UnionFind;

use super::{Cell, Heading, Map, Terrain};

/// A diagonal step cuts no corner, so four moves and eight give the same regions.
#[derive(Debug)]
pub(super) struct Regions {
    /// The first cell of each run of open cells along a row, in the order of the cells, and the run's region.
    firsts: Vec<u32>,
    labels: Vec<u32>,
}

impl Regions {
    pub fn new(map: &Map) -> Self {
        let (mut firsts, mut runs) = (Vec::new(), UnionFind::<u32>::new(0));
        // The run that each column had in the row above.
        let mut above = vec![0; map.width()];
        for y in 0..map.height() as u16 {
            for (x, above) in
                (0..).zip(&mut above).filter(|&(x, _)| map.terrain(Cell { x, y }) != Terrain::Wall)
            {
                let cell = Cell { x, y };
                if !map.has_exit(cell, Heading::Left) {
                    firsts.push(map.index(cell) as u32);
                    runs.new_set();
                }
                let run = firsts.len() as u32 - 1;
                if map.has_exit(cell, Heading::Up) && !map.has_exit(cell, Heading::UpLeft) {
                    runs.union(*above, run);
                }
                *above = run;
            }
        }
        Self { firsts, labels: runs.into_labeling() }
    }

    /// The region of a cell, unless it is a wall.
    pub fn of(&self, map: &Map, cell: Cell) -> Option<u32> {
        let runs = self.firsts.partition_point(|&first| first as usize <= map.index(cell));
        (map.terrain(cell) != Terrain::Wall).then(|| self.labels[runs - 1])
    }
}
