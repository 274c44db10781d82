//! Describes how a page draws a state.

use unicode_segmentation::UnicodeSegmentation;

use crate::colour::{Colour, Tone};
use crate::part::Part;

/// A drawing of a state. It has a grid of labelled cells, optional lines between cells, and optional [`Part`]s on top.
///
/// A page compares the pictures before and after a move, and highlights the cells and parts that differ.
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

impl Picture {
    /// Creates a grid with `columns` cells in each row. `cells` lists the label and tone of each cell, row by row.
    pub fn grid<T: ToString>(columns: usize, cells: impl IntoIterator<Item = (T, Tone)>) -> Self {
        let cells =
            cells.into_iter().map(|(label, tone)| (label.to_string(), tone, None)).collect();
        Self { columns: columns.max(1), cells, links: Vec::new(), parts: Vec::new() }
    }

    /// Creates a row with one cell for each letter of `word`.
    pub fn word(word: &str) -> Self {
        let letters = Vec::from_iter(word.graphemes(true).map(|letter| (letter, Tone::Plain)));
        Self::grid(letters.len(), letters)
    }

    /// Creates a picture that has only parts. The picture is just large enough to hold them.
    pub fn of(parts: impl IntoIterator<Item = Part>) -> Self {
        Self::grid::<&str>(1, []).with(parts)
    }

    /// Adds parts on top of the picture. Later parts cover earlier parts.
    pub fn with(mut self, parts: impl IntoIterator<Item = Part>) -> Self {
        self.parts.extend(parts);
        self
    }

    /// Fills the cells with these colours, in order. A cell whose colour is `None` keeps its tone.
    pub fn paint(mut self, colours: impl IntoIterator<Item = impl Into<Option<Colour>>>) -> Self {
        self.cells.iter_mut().zip(colours).for_each(|(cell, colour)| cell.2 = colour.into());
        self
    }

    /// Draws a line between two cells. Cells are numbered row by row, from 0.
    pub fn link(mut self, from: usize, to: usize) -> Self {
        self.links.push((from, to));
        self
    }
}
