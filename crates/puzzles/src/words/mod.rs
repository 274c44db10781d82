//! Word ladders: change one letter at a time, through the words of a list.
//!
//! Letter case plays no part, and a letter is what a reader takes for one, with all its marks.
//!
//! ```
//! use puzzles::words::Words;
//! use search_core::prelude::*;
//!
//! let words = Words::new(["Cold", "cord", "card", "ward", "warm"])?;
//! let problem = with_goal(&words, words.word("WARM")?);
//! assert_eq!(Search::new(&problem, words.word("cold")?).run(AStar::new()).cost(), Some(4));
//! # Ok::<(), puzzles::words::Error>(())
//! ```

mod groups;
mod hunspell;
mod ladder;
mod list;
mod read;
mod table;
mod vocabulary;

pub use ladder::{Word, Words};
pub use read::Format;
pub use vocabulary::{MAX_LETTERS, MAX_WORDS};

use crate::TextFault;
use crate::text::offer;

/// A [`Fault`] and its place.
pub type Error = crate::Error<Fault>;

/// What can be wrong with a list or a word.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
#[allow(missing_docs, reason = "each message says what its variant means")]
pub enum Fault {
    #[error(transparent)]
    Text(#[from] TextFault),
    #[error("there are no words in it")]
    Empty,
    #[error("a list has at most {MAX_WORDS} words and 4 GiB of letters")]
    TooManyWords,
    #[error("{0:?} has more than {MAX_LETTERS} letters")]
    TooLong(String),
    #[error("{word:?} is not in the list{}", offer(nearest))]
    UnknownWord { word: String, nearest: Option<String> },
    #[error(
        "this could be a table, of which one column holds the words: give --columns and its number or heading, or --format list for every word"
    )]
    AmbiguousTable,
    #[error(
        "what follows the slash could be Hunspell's flags: give --format hunspell or --format list"
    )]
    AmbiguousSlash,
}
