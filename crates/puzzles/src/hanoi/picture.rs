//! How the towers are written and drawn.

use search_trace::{Picture, Tone};

use super::{Discs, Hanoi};
use crate::picture::bar;

impl Hanoi {
    /// Each peg's discs from the bottom: `3 2/-/1`.
    pub fn text(&self, &discs: &Discs) -> String {
        let tower = |discs: &Vec<usize>| match &discs[..] {
            [] => "-".into(),
            discs => Vec::from_iter(discs.iter().map(usize::to_string)).join(" "),
        };
        Vec::from_iter(self.towers(discs).iter().map(tower)).join("/")
    }

    /// The towers side by side, each on a base.
    pub fn picture(&self, &discs: &Discs) -> Picture {
        let (towers, height, mut cells) = (self.towers(discs), self.discs as usize, Vec::new());
        for level in (0..=height).rev() {
            for (tower, peg) in towers.iter().zip(1..) {
                match level.checked_sub(1) {
                    Some(level) => cells.extend(bar(
                        *tower.get(level).unwrap_or(&0),
                        height,
                        peg == towers.len(),
                    )),
                    None => cells.extend(vec![(String::new(), Tone::Wall); height]),
                }
                cells.push((String::new(), Tone::Hidden));
            }
        }
        Picture::grid(towers.len() * (height + 1), cells)
    }
}
