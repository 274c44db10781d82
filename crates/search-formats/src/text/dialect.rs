//! The settings with which a user can settle what a file leaves ambiguous.

use std::fmt;
use std::num::NonZeroUsize;
use std::str::FromStr;

use super::fault::TextFault;
use super::values::{is_whole, tidy};
use crate::error::excerpt;

/// Describes how a file is written.
///
/// A reader works out each unset field from the file. If it cannot, it returns an error that names a command-line flag.
/// Each flag has a field of the same name here, so `--header` corresponds to `header`.
///
/// ```
/// use search_formats::{Dialect, graph};
///
/// let mut dialect = Dialect::default();
/// dialect.encoding = Some("windows-1252".parse()?);
/// dialect.columns = vec!["von".parse()?, "nach".parse()?];
/// let file = graph::read(&b"nach;von\nZ\xfcrich;Bern"[..], None, &dialect)?;
/// assert_eq!([file.nodes.name(0), file.nodes.name(1)], ["Bern", "Zürich"]);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Dialect {
    /// The encoding of a file that has no byte-order mark. The default is UTF-8.
    pub encoding: Option<Encoding>,
    /// The character that separates the cells of a table.
    pub delimiter: Option<Delimiter>,
    /// Whether the first row is a header.
    pub header: Option<bool>,
    /// The columns to read. For a graph, these are the source, the target and optionally the cost. A reverse cost or
    /// two access columns may follow. For a word list, they are the columns that hold words.
    pub columns: Vec<Column>,
    /// Whether `#` starts a comment. If not, it is part of a name.
    pub comments: Option<bool>,
}

/// A text encoding. It can be parsed from any label of the WHATWG Encoding Standard, such as `windows-1252`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Encoding(pub(super) &'static encoding_rs::Encoding);

impl FromStr for Encoding {
    type Err = TextFault;

    fn from_str(label: &str) -> Result<Self, TextFault> {
        let known = encoding_rs::Encoding::for_label_no_replacement(label.as_bytes());
        known.map(Self).ok_or_else(|| TextFault::UnknownEncoding(excerpt(label)))
    }
}

/// The character that separates the cells of a table. It can be parsed from `tab`, `space` or a character such as `;`.
/// A space stands for any run of spaces and tabs.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Delimiter(pub(super) u8);

impl Delimiter {
    pub const TAB: Self = Self(b'\t');
    pub const SEMICOLON: Self = Self(b';');
    pub const COMMA: Self = Self(b',');
    pub const SPACE: Self = Self(b' ');
    /// The delimiters that readers try. The later ones are more likely to be part of a value.
    pub const USUAL: [Self; 5] = [Self::TAB, Self::SEMICOLON, Self::COMMA, Self(b'|'), Self::SPACE];

    pub fn mark(self) -> char {
        self.0.into()
    }

    /// Returns the first of the usual delimiters that occurs in `row` outside quotes, or else a space.
    #[doc(hidden)]
    pub fn first_in(row: &str) -> Self {
        let has = |mark| row.trim().split('"').step_by(2).any(|part| part.contains(mark));
        Self::USUAL.into_iter().find(|delimiter| has(delimiter.mark())).unwrap_or(Self::SPACE)
    }
}

impl FromStr for Delimiter {
    type Err = TextFault;

    fn from_str(text: &str) -> Result<Self, TextFault> {
        match text.as_bytes() {
            b"tab" | b"\\t" | b"\t" => Ok(Self::TAB),
            b"space" | b" " => Ok(Self::SPACE),
            b"comma" => Ok(Self::COMMA),
            b"semicolon" => Ok(Self::SEMICOLON),
            &[mark] if mark.is_ascii_punctuation() && mark != b'"' => Ok(Self(mark)),
            _ => Err(TextFault::UnknownDelimiter(excerpt(text))),
        }
    }
}

/// A column of a table. When it is parsed, digits give a column number and any other text gives a heading.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Column {
    /// The column at this position, counting from 1.
    Number(NonZeroUsize),
    /// The column with this heading, ignoring letter case.
    Heading(String),
}

impl Column {
    /// Returns the index of the column in a table that has this `header` and rows of up to `width` cells.
    #[doc(hidden)]
    pub fn find(&self, header: &[impl AsRef<str>], width: usize) -> Result<usize, TextFault> {
        let found = match self {
            Self::Number(number) => Some(number.get() - 1).filter(|&at| at < width),
            Self::Heading(heading) => {
                let exact = header.iter().position(|cell| cell.as_ref() == heading);
                let heading = heading.to_lowercase();
                exact.or_else(|| {
                    header.iter().position(|cell| cell.as_ref().to_lowercase() == heading)
                })
            }
        };
        found.ok_or_else(|| TextFault::UnknownColumn(self.to_string()))
    }

    /// Returns whether the column is given by its heading.
    #[doc(hidden)]
    pub fn is_heading(&self) -> bool {
        matches!(self, Self::Heading(_))
    }
}

impl FromStr for Column {
    type Err = TextFault;

    fn from_str(text: &str) -> Result<Self, TextFault> {
        match tidy(text) {
            heading if !heading.is_empty() && !is_whole(&heading) => {
                Ok(Self::Heading(heading.into()))
            }
            number => {
                number.parse().map(Self::Number).map_err(|_| TextFault::NotAColumn(excerpt(text)))
            }
        }
    }
}

impl fmt::Display for Column {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Number(number) => number.fmt(f),
            Self::Heading(heading) => write!(f, "{:?}", excerpt(heading)),
        }
    }
}
