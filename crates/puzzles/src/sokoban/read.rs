//! Reads a file of levels, in either of the two formats.

use std::io::Read;
use std::str::FromStr;

use search_formats::Dialect;
use search_formats::text::{Line, Lines};

use super::level::{Error, Fault, Level};
use super::rules::Sokoban;
use super::{slc, sok};

/// Reads the levels in a file, in order.
///
/// The file is in the SLC format if it begins like an XML document. Otherwise it is in the SOK format, which includes
/// plain XSB files. A level that cannot be played is still returned, so that the later levels keep their numbers.
/// [`Level::puzzle`] reports what is wrong with it.
///
/// # Errors
/// Returns an error if the file cannot be read, if its XML is malformed, or if it has no levels.
pub fn levels(bytes: impl Read, dialect: &Dialect) -> Result<Vec<Level>, Error> {
    let lines: Vec<Line> = Lines::new(bytes, dialect).collect::<Result<_, _>>()?;
    let levels =
        if slc::has_signature(&lines) { slc::levels(&lines)? } else { sok::levels(&lines) };
    if levels.is_empty() { Err(Fault::NoLevel.into()) } else { Ok(levels) }
}

impl FromStr for Sokoban {
    type Err = Error;

    /// Reads one level. Its rows are separated by line breaks or by `|`.
    fn from_str(text: &str) -> Result<Self, Error> {
        match &levels(text.as_bytes(), &Dialect::default())?[..] {
            [level] => level.puzzle(),
            several => Err(Fault::SeveralLevels(several.len()).into()),
        }
    }
}
