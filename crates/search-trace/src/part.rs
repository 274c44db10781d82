//! The shapes that a picture is built from.

use crate::colour::{Colour, Tone};

/// A shape in a [`Picture`](crate::Picture). Positions and lengths are measured in cells, from the top left corner.
///
/// ```
/// use search_trace::{Colour, Part, Picture};
///
/// let tower = Picture::of([Part::peg([1.5, 0.0], 3.0), Part::bar([1.5, 2.0], 3.0).label(1)]);
/// let road = Picture::of([Part::block([0.0, 0.0], [2.0, 1.0]).paint(Colour::RED), Part::arrow([3.0, 0.0])]);
/// assert_ne!(tower, road);
/// ```
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
#[must_use]
pub struct Part {
    pub(crate) shape: &'static str,
    /// The left edge, top edge, width and height, in hundredths of a cell.
    pub(crate) area: [u32; 4],
    pub(crate) label: String,
    pub(crate) tone: Tone,
    pub(crate) colour: Option<Colour>,
}

impl Part {
    fn new(shape: &'static str, area: [f64; 4], tone: Tone) -> Self {
        let area = area.map(|cells| (cells * 100.0).round() as u32);
        Self { shape, area, label: String::new(), tone, colour: None }
    }

    /// Creates a rectangle that can cover several cells, such as a car.
    pub fn block([left, top]: [f64; 2], [width, height]: [f64; 2]) -> Self {
        Self::new("block", [left, top, width, height], Tone::Plain)
    }

    /// Creates a bar that is one cell high and has round ends, such as a disc seen from the side. The position is the
    /// middle of the top edge.
    pub fn bar([middle, top]: [f64; 2], width: f64) -> Self {
        Self::new("bar", [middle - width / 2.0, top, width, 1.0], Tone::Plain)
    }

    /// Creates a thin vertical rod. The position is the top of the rod.
    pub fn peg([middle, top]: [f64; 2], height: f64) -> Self {
        Self::new("rod", [middle - 0.12, top, 0.24, height], Tone::Wall)
    }

    /// Creates a thin horizontal line that extends to the right of the position.
    pub fn floor([left, top]: [f64; 2], width: f64) -> Self {
        Self::new("rod", [left, top, width, 0.24], Tone::Wall)
    }

    /// Creates an arrow that fills one cell and points to the right, such as an exit sign.
    pub fn arrow([left, top]: [f64; 2]) -> Self {
        Self::new("arrow", [left, top, 1.0, 1.0], Tone::Wall)
    }

    /// Sets the text that is written on the part.
    pub fn label(self, label: impl ToString) -> Self {
        Self { label: label.to_string(), ..self }
    }

    /// Sets the tone. The colour of a tone depends on the page's theme.
    pub fn tone(self, tone: Tone) -> Self {
        Self { tone, ..self }
    }

    /// Fills the part with a fixed colour.
    pub fn paint(self, colour: Colour) -> Self {
        Self { colour: Some(colour), ..self }
    }
}
