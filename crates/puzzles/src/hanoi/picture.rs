//! How the towers are written and drawn.

use search_trace::{Part, Picture, Tone};

use super::rules::{Discs, Hanoi};

impl Hanoi {
    /// Writes each peg's discs from the bottom, as in `3 2/-/1`.
    pub fn text(&self, &discs: &Discs) -> String {
        let tower = |discs: &Vec<usize>| match &discs[..] {
            [] => "-".into(),
            discs => Vec::from_iter(discs.iter().map(usize::to_string)).join(" "),
        };
        Vec::from_iter(self.towers(discs).iter().map(tower)).join("/")
    }

    /// Draws the pegs side by side, and highlights the discs on the last peg.
    pub fn picture(&self, &discs: &Discs) -> Picture {
        let (towers, height) = (self.towers(discs), f64::from(self.discs) + 0.5);
        let width = |disc: f64| 0.8 + 0.6 * disc;
        let room = width(self.discs.into()) + 0.2;
        let mut parts = vec![Part::floor([0.0, height], room * towers.len() as f64)];
        for (peg, tower) in towers.iter().enumerate() {
            let middle = room * (peg as f64 + 0.5);
            let tone = if peg + 1 == towers.len() { Tone::Marked } else { Tone::Plain };
            parts.push(Part::peg([middle, 0.0], height));
            parts.extend(tower.iter().zip(1..).map(|(&disc, level)| {
                let place = [middle, height - f64::from(level)];
                Part::bar(place, width(disc as f64)).label(disc).tone(tone)
            }));
        }
        Picture::of(parts)
    }
}
