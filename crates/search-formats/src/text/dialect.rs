//! What a user can say about a file, where the file does not say it.

use std::fmt;
use std::num::NonZeroUsize;
use std::str::FromStr;

use super::{Line, TextFault, is_whole, tidy};
use crate::excerpt;

/// How a file is written. What is left unset is learned from the file, or else asked for in an error,
/// which names the command's flag: `--header` is the field `header`, and so on.
///
/// ```
/// use puzzles::{Dialect, graph::Graph};
///
/// let mut dialect = Dialect::default();
/// dialect.encoding = Some("windows-1252".parse()?);
/// dialect.columns = vec!["von".parse()?, "nach".parse()?];
/// let graph = Graph::read_as(&b"nach;von\nZ\xfcrich;Bern"[..], None, &dialect)?;
/// assert!(graph.nodes().map(|node| graph.name(node)).eq(["Bern", "Zürich"]));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Dialect {
    /// The encoding of a file that has no byte-order mark. UTF-8 unless set.
    pub encoding: Option<Encoding>,
    /// What parts the cells of a table.
    pub delimiter: Option<Delimiter>,
    /// Whether the first row is a header.
    pub header: Option<bool>,
    /// The columns to read: from, to and any cost for a graph, or those that hold words.
    pub columns: Vec<Column>,
    /// Whether `#` begins a comment, and is not part of a name.
    pub comments: Option<bool>,
}

/// A text encoding. It reads from any label of the WHATWG Encoding Standard, such as `windows-1252`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Encoding(pub(super) &'static encoding_rs::Encoding);

impl FromStr for Encoding {
    type Err = TextFault;

    fn from_str(label: &str) -> Result<Self, TextFault> {
        let known = encoding_rs::Encoding::for_label_no_replacement(label.as_bytes());
        known.map(Self).ok_or_else(|| TextFault::UnknownEncoding(excerpt(label)))
    }
}

/// What parts the cells of a table. It reads from `tab`, `space` or a mark such as `;`. A space stands
/// for any run of spaces and tabs.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Delimiter(pub(super) u8);

impl Delimiter {
    pub const TAB: Self = Self(b'\t');
    pub const SEMICOLON: Self = Self(b';');
    pub const COMMA: Self = Self(b',');
    pub const SPACE: Self = Self(b' ');
    /// Those that are tried. The later ones are likelier to be part of a value.
    pub const USUAL: [Self; 5] = [Self::TAB, Self::SEMICOLON, Self::COMMA, Self(b'|'), Self::SPACE];

    pub fn mark(self) -> char {
        self.0.into()
    }

    /// The usual ones that some of `lines` have.
    pub fn among(lines: &[Line]) -> impl Iterator<Item = Self> {
        Self::USUAL
            .into_iter()
            .filter(|delimiter| lines.iter().any(|line| line.text.contains(delimiter.mark())))
    }

    /// The first of the usual ones that `row` has outside its quotes.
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

/// A column of a table. Digits read as a number, and any other text as a heading.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Column {
    /// By its position, from 1.
    Number(NonZeroUsize),
    /// By its whole heading, in any letter case.
    Heading(String),
}

impl Column {
    /// Its position from 0 in a table with this `header`, whose rows have up to `width` cells.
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

    /// Whether only a header can say where it is.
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
