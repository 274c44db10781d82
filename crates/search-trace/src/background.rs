//! The map that a page draws behind a search whose states are positions.

use crate::colour::Tone;

/// A map with up to this many cells is kept whole. A larger map is cropped to the area that was searched.
const MAX_WHOLE_CELLS: usize = 1 << 20;
/// The number of cells that are kept around the searched area.
const MARGIN: usize = 32;

/// A rectangular area of a map.
#[derive(Clone, Debug)]
pub(crate) struct Background {
    /// The left edge, top edge, width and height of the area.
    pub window: [usize; 4],
    /// The tones of the cells in row-major order, run-length encoded.
    pub runs: Vec<(Tone, usize)>,
    /// The cost of entering each cell, in the same form. It is empty if the costs are not known.
    pub cost_runs: Vec<(u32, usize)>,
}

impl Background {
    pub fn new(
        size: [usize; 2],
        tone: &dyn Fn([usize; 2]) -> Tone,
        cost: Option<&(dyn Fn([usize; 2]) -> u32 + '_)>,
        places: &[[usize; 2]],
    ) -> Self {
        let [columns, rows] = [0, 1].map(|axis| {
            if size[0].saturating_mul(size[1]) <= MAX_WHOLE_CELLS {
                return 0..size[axis];
            }
            let coordinates = || places.iter().map(|place| place[axis]);
            let end = coordinates().max().unwrap_or(0).saturating_add(MARGIN).min(size[axis]);
            coordinates().min().unwrap_or(0).saturating_sub(MARGIN).min(end)..end
        });
        let cells = || rows.clone().flat_map(|y| columns.clone().map(move |x| [x, y]));
        Self {
            window: [columns.start, rows.start, columns.len(), rows.len()],
            runs: run_lengths(cells().map(tone)),
            cost_runs: cost.map_or(Vec::new(), |cost| run_lengths(cells().map(cost))),
        }
    }
}

/// Returns each run of equal values, with its length.
fn run_lengths<T: PartialEq>(values: impl Iterator<Item = T>) -> Vec<(T, usize)> {
    let mut runs: Vec<(T, usize)> = Vec::new();
    for value in values {
        match runs.last_mut() {
            Some(run) if run.0 == value => run.1 += 1,
            _ => runs.push((value, 1)),
        }
    }
    runs
}
