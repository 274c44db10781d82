//! Builds word ladders from a file.

use std::io::Read;

use search_formats::Dialect;
use search_formats::words::{self, Contents, Ladder};

use super::ladder::Words;
use super::vocabulary::Vocabulary;
use super::{Error, Fault, Format};

/// The contents of a file of words.
#[derive(Debug)]
pub enum WordFile {
    /// A list of words.
    List(Box<Words>),
    /// One or more LeetCode problems, each with its own first word, last word and list.
    Ladders(Vec<Ladder>),
}

impl WordFile {
    /// Reads a file in any [`Format`]. If `format` is `None`, it is recognised from the first lines.
    ///
    /// # Errors
    /// Returns an error if the file is not text, if it is malformed or ambiguous, if a list has no words or too many, or
    /// if a word is too long.
    pub fn read(
        bytes: impl Read,
        format: Option<Format>,
        dialect: &Dialect,
    ) -> Result<Self, Error> {
        let mut vocabulary = Vocabulary::default();
        let contents = words::read(bytes, format, dialect, &mut |word| vocabulary.add(word))?;
        Ok(match contents {
            Contents::List(info) => Self::List(Box::new(Words::from_vocabulary(vocabulary, info)?)),
            Contents::Ladders(ladders) => Self::Ladders(ladders),
        })
    }
}

impl Words {
    /// Reads a list of words in any [`Format`]. Lines that begin with `#` or `*` are comments.
    ///
    /// Each entry is read as it is written. Call [`require_unambiguous`](Self::require_unambiguous) to learn whether an
    /// entry such as `cot/S` could change a ladder.
    ///
    /// # Errors
    /// The same as for [`WordFile::read`]. A text with several LeetCode problems is also an error.
    pub fn read(bytes: impl Read) -> Result<Self, Error> {
        Self::read_as(bytes, None, &Dialect::default())
    }

    /// Like [`read`](Self::read), but with settings that say how the file is written.
    ///
    /// # Errors
    /// The same as for [`read`](Self::read).
    pub fn read_as(
        bytes: impl Read,
        format: Option<Format>,
        dialect: &Dialect,
    ) -> Result<Self, Error> {
        match WordFile::read(bytes, format, dialect)? {
            WordFile::List(words) => Ok(*words),
            WordFile::Ladders(ladders) => match &ladders[..] {
                [ladder] => Self::new(&ladder.words),
                _ => Err(Fault::SeveralLadders(ladders.len()).into()),
            },
        }
    }
}
