//! A recursive IDA* written only for the 15-puzzle, as a baseline. The goal has the blank in the
//! first cell.

struct Solver {
    tiles: [u8; 16],
    /// Indexed by tile, then by cell.
    distances: [[u8; 16]; 16],
    neighbours: [([u8; 4], usize); 16],
    generated: u64,
}

impl Solver {
    /// `slack` is the bound minus the number of moves made so far.
    fn solves(&mut self, blank: usize, previous: usize, estimate: u8, slack: u8) -> bool {
        if estimate == 0 {
            return true;
        }
        let (cells, count) = self.neighbours[blank % 16];
        for from in cells.into_iter().take(count).map(usize::from).filter(|&from| from != previous)
        {
            self.generated += 1;
            let tile = self.tiles[from % 16];
            let distances = &self.distances[usize::from(tile) % 16];
            let estimate = estimate + distances[blank % 16] - distances[from % 16];
            if estimate < slack {
                self.tiles[blank % 16] = tile;
                if self.solves(from, blank, estimate, slack - 1) {
                    return true;
                }
                self.tiles[from % 16] = tile;
            }
        }
        false
    }
}

/// Solves a board that is stored as four bits per cell, and returns the number of states generated.
pub fn generated_to_solve(board: u64) -> u64 {
    let distance = |a: usize, b: usize| ((a / 4).abs_diff(b / 4) + (a % 4).abs_diff(b % 4)) as u8;
    let beside = |cell: usize| {
        let mut cells = (0..16).filter(|&other| distance(cell, other) == 1);
        let count = cells.clone().count();
        ([(); 4].map(|()| cells.next().unwrap_or(0) as u8), count)
    };
    let tiles: [u8; 16] = std::array::from_fn(|cell| (board >> (4 * cell) & 15) as u8);
    let distances = std::array::from_fn(|tile| std::array::from_fn(|cell| distance(tile, cell)));
    let mut solver =
        Solver { tiles, distances, neighbours: std::array::from_fn(beside), generated: 0 };
    let blank = tiles.iter().position(|&tile| tile == 0).unwrap();
    let estimate =
        (0..16).filter(|&cell| cell != blank).map(|cell| distance(tiles[cell].into(), cell)).sum();
    (estimate..).step_by(2).find(|&bound| solver.solves(blank, 16, estimate, bound));
    solver.generated
}
