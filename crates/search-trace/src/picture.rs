//! How a state is drawn.

/// A state drawn as a grid of labelled cells, some of them joined by lines.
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
    pub(crate) cells: Vec<(String, Tone)>,
    pub(crate) links: Vec<(usize, usize)>,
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

impl Picture {
    /// The picture with these cells, row by row, `columns` to a row.
    pub fn grid<T: ToString>(columns: usize, cells: impl IntoIterator<Item = (T, Tone)>) -> Self {
        let cells = cells.into_iter().map(|(label, tone)| (label.to_string(), tone)).collect();
        Self { columns: columns.max(1), cells, links: Vec::new() }
    }

    /// Joins two cells, given by their positions in the grid, with a line.
    pub fn link(mut self, from: usize, to: usize) -> Self {
        self.links.push((from, to));
        self
    }
}
