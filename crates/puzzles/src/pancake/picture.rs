//! How a stack is drawn.

use search_trace::Picture;

use super::Stack;
use crate::picture::bar;

impl Stack {
    /// The pancakes from the top, with those that are in their place marked.
    pub fn picture(&self) -> Picture {
        let (height, sizes) =
            (self.sizes().len(), self.sizes().iter().map(|&size| usize::from(size) + 1));
        Picture::grid(
            height,
            sizes.zip(1..).flat_map(|(size, place)| bar(size, height, size == place)),
        )
    }
}
