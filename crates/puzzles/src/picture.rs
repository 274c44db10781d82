//! What the pictures of several puzzles share.

use search_trace::Tone;

/// A row of `width` cells that shows a disc or a pancake of this size, with its number.
pub(crate) fn bar(
    size: usize,
    width: usize,
    is_home: bool,
) -> impl Iterator<Item = (String, Tone)> {
    let tone = if is_home { Tone::Marked } else { Tone::Plain };
    (1..=width).map(move |cell| {
        let label = if cell == size { size.to_string() } else { String::new() };
        (label, if cell <= size { tone } else { Tone::Hidden })
    })
}
