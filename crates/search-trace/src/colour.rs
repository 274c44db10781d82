//! The tones and colours of the cells and parts in a picture.

/// The style of a cell or a part in a [`Picture`](crate::Picture).
///
/// On a [map](crate::Recorder::on_map), `Plain` is open ground, `Marked` is rough ground, `Empty` is water and `Wall`
/// is a wall.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Tone {
    /// An ordinary piece.
    Plain,
    /// A highlighted piece.
    Marked,
    /// A place with no piece in it.
    Empty,
    /// A place that nothing can enter.
    Wall,
    /// A cell that is not drawn.
    Hidden,
}

/// A colour with red, green and blue components.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Colour(pub u8, pub u8, pub u8);

#[allow(missing_docs, reason = "the names of the colours describe them")]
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
