//! How a state is drawn.

use unicode_segmentation::UnicodeSegmentation;

use crate::part::Part;

/// A state drawn as a grid of labelled cells, some of them joined by lines, with any [`Part`]s on top. A page compares
/// the pictures before and after a move, and marks the cells and the parts that differ.
///
/// ```
/// use search_trace::{Picture, Tone};
///
/// let tiles = Picture::grid(3, ["4", "1", "2", "5", "", "3"].map(|label| match label {
///     "" => (label, Tone::Empty),
///     _ => (label, Tone::Plain),
/// }));
/// let tree = Picture::grid(2, [("", Tone::Hidden), ("1", Tone::Marked), ("2", Tone::Plain)]).link(1, 2);
/// assert_ne!(tiles, tree);
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
#[must_use]
pub struct Picture {
    pub(crate) columns: usize,
    pub(crate) cells: Vec<(String, Tone, Option<Colour>)>,
    pub(crate) links: Vec<(usize, usize)>,
    pub(crate) parts: Vec<Part>,
}

/// How a cell of a [`Picture`] looks. On a [map](crate::Recorder::on_map), the first four are open
/// ground, rough ground, water and a wall.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Tone {
    /// An ordinary piece.
    Plain,
    /// A piece that stands out.
    Marked,
    /// A place with no piece in it.
    Empty,
    /// A place that nothing can enter.
    Wall,
    /// Not drawn at all.
    Hidden,
}

/// A colour, as its red, green and blue.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Colour(pub u8, pub u8, pub u8);

#[allow(missing_docs, reason = "each is its name")]
impl Colour {
    pub const RED: Self = Self(0xd6, 0x33, 0x33);
    pub const ORANGE: Self = Self(0xf2, 0x8c, 0x1c);
    pub const YELLOW: Self = Self(0xf5, 0xd4, 0x42);
    pub const GREEN: Self = Self(0x2e, 0x9e, 0x55);
    pub const BLUE: Self = Self(0x2f, 0x6f, 0xd6);
    pub const PURPLE: Self = Self(0x8a, 0x52, 0xc7);
    pub const BROWN: Self = Self(0x96, 0x62, 0x35);
    pub const GREY: Self = Self(0x9a, 0xa0, 0xa6);
    pub const WHITE: Self = Self(0xff, 0xff, 0xff);
    pub const BLACK: Self = Self(0x11, 0x11, 0x11);
}

impl Picture {
    /// The picture with these cells, row by row, `columns` to a row.
    pub fn grid<T: ToString>(columns: usize, cells: impl IntoIterator<Item = (T, Tone)>) -> Self {
        let cells =
            cells.into_iter().map(|(label, tone)| (label.to_string(), tone, None)).collect();
        Self { columns: columns.max(1), cells, links: Vec::new(), parts: Vec::new() }
    }

    /// A word, a letter to a cell.
    pub fn word(word: &str) -> Self {
        let letters = Vec::from_iter(word.graphemes(true).map(|letter| (letter, Tone::Plain)));
        Self::grid(letters.len(), letters)
    }

    /// The picture of these parts alone. It is as large as they need.
    pub fn of(parts: impl IntoIterator<Item = Part>) -> Self {
        Self::grid::<&str>(1, []).with(parts)
    }

    /// Draws these parts on top, the later over the earlier.
    pub fn with(mut self, parts: impl IntoIterator<Item = Part>) -> Self {
        self.parts.extend(parts);
        self
    }

    /// Fills the cells, in order, with these colours. One that is given `None` keeps its tone.
    pub fn paint(mut self, colours: impl IntoIterator<Item = impl Into<Option<Colour>>>) -> Self {
        self.cells.iter_mut().zip(colours).for_each(|(cell, colour)| cell.2 = colour.into());
        self
    }

    /// Joins two cells, given by their positions in the grid, with a line.
    pub fn link(mut self, from: usize, to: usize) -> Self {
        self.links.push((from, to));
        self
    }
}
