//! How a stack is drawn.

use search_trace::{Part, Picture, Tone};

use super::stack::Stack;

impl Stack {
    /// Draws the stack, and highlights the pancakes that are in their final positions.
    pub fn picture(&self) -> Picture {
        let middle = (self.sizes().len() + 1) as f64 / 2.0;
        Picture::of(self.sizes().iter().zip(0..=u8::MAX).map(|(&size, place)| {
            let tone = if size == place { Tone::Marked } else { Tone::Plain };
            let bar = Part::bar([middle, place.into()], f64::from(size) + 2.0);
            bar.label(usize::from(size) + 1).tone(tone)
        }))
    }
}
