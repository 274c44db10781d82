//! The map under a search whose states are places.

use crate::picture::Tone;

/// A map of up to this many cells is kept whole. Of a larger one, only the part that was searched.
const WHOLE: usize = 1 << 20;
const MARGIN: usize = 32;

/// A window on a map.
#[derive(Clone, Debug)]
pub(crate) struct Backdrop {
    /// The left, the top, the width and the height.
    pub window: [usize; 4],
    /// Row by row: a tone, and how many cells in a row have it.
    pub runs: Vec<(Tone, usize)>,
}

impl Backdrop {
    pub fn new(size: [usize; 2], tone: &dyn Fn([usize; 2]) -> Tone, places: &[[usize; 2]]) -> Self {
        let [across, down] = [0, 1].map(|axis| {
            if size[0].saturating_mul(size[1]) <= WHOLE {
                return 0..size[axis];
            }
            let along = || places.iter().map(|place| place[axis]);
            let end = along().max().unwrap_or(0).saturating_add(MARGIN).min(size[axis]);
            along().min().unwrap_or(0).saturating_sub(MARGIN).min(end)..end
        });
        let mut runs: Vec<(Tone, usize)> = Vec::new();
        for tone in down.clone().flat_map(|y| across.clone().map(move |x| [x, y])).map(tone) {
            match runs.last_mut() {
                Some(run) if run.0 == tone => run.1 += 1,
                _ => runs.push((tone, 1)),
            }
        }
        Self { window: [across.start, down.start, across.len(), down.len()], runs }
    }
}
