//! Lays out text in aligned columns.

use std::fmt;

use unicode_width::UnicodeWidthStr;

/// The side of its column that a cell is aligned to.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Align {
    Left,
    Right,
}

impl Align {
    /// Adds spaces to `text` until it takes `width` columns of a terminal.
    pub fn pad(self, text: &str, width: usize) -> String {
        let spaces = " ".repeat(width.saturating_sub(text.width()));
        if self == Self::Left { [text, &spaces] } else { [&spaces, text] }.concat()
    }
}

/// Returns the width of the widest of `texts`, in columns of a terminal.
pub fn widest(texts: impl IntoIterator<Item: AsRef<str>>) -> usize {
    texts.into_iter().map(|text| text.as_ref().width()).fold(0, usize::max)
}

/// A table of text. It is displayed with two spaces between columns, and no newline at the end.
#[derive(Debug)]
pub struct Table {
    pub columns: Vec<Align>,
    pub rows: Vec<Vec<String>>,
}

impl Table {
    /// Returns the rows, with each cell as wide as its column.
    pub fn padded(&self) -> Vec<Vec<String>> {
        let width = |column| widest(self.rows.iter().filter_map(|row| row.get(column)));
        let columns = Vec::from_iter(self.columns.iter().zip((0..).map(width)));
        let pad = |(cell, &(align, width)): (&String, &(&Align, usize))| align.pad(cell, width);
        self.rows.iter().map(|row| row.iter().zip(&columns).map(pad).collect()).collect()
    }
}

impl fmt::Display for Table {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let lines = self.padded().into_iter().map(|row| row.join("  ").trim_end().to_owned());
        f.write_str(&Vec::from_iter(lines).join("\n"))
    }
}
