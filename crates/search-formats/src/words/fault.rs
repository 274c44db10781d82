//! The errors of the word list readers.

use crate::text::offer;
use crate::{ReaderFault, TextFault};

/// The greatest number of words in a list.
pub const MAX_WORDS: usize = 20_000_000;
/// The greatest number of letters in a word.
pub const MAX_LETTERS: usize = 200;

/// A [`Fault`], and the place in the file where it was found.
pub type Error = crate::Error<Fault>;

/// What can be wrong with a list or a word.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
#[allow(missing_docs, reason = "each message says what its variant means")]
pub enum Fault {
    #[error(transparent)]
    Text(#[from] TextFault),
    #[error("there are no words in the list")]
    Empty,
    #[error("a list can have at most {MAX_WORDS} words and 4 GiB of letters")]
    TooManyWords,
    #[error("{0:?} has more than {MAX_LETTERS} letters")]
    TooLong(String),
    #[error("{word:?} is not in the list{}", offer(nearest))]
    UnknownWord { word: String, nearest: Option<String> },
    #[error(
        "this could be a table in which only one column holds the words: give --columns with that column's number or heading, or --format list to read every word"
    )]
    AmbiguousTable,
    #[error(
        "{entry:?} could stand for the word {word:?}: give --format list to read it as it is written, --delimiter with the mark that ends a word, --format hunspell for flags after a slash, or --format sgb for Knuth's marks"
    )]
    AmbiguousEntry { entry: String, word: String },
    #[error("this line could be a comment or the word {0:?}: give --comments or --no-comments")]
    AmbiguousComment(String),
    #[error("{0:?} could be a header or a word: give --header or --no-header")]
    AmbiguousHeader(String),
    #[error(
        "expected a single list of words, but {0:?} is outside it: remove the other values, or give --format list to read them all as words"
    )]
    SeveralValues(String),
    #[error("this bracket is not part of a matching pair")]
    UnmatchedBracket,
    #[error("the string {0:?} has an escape sequence that is not understood")]
    BadEscape(String),
    #[error(
        "expected a word followed by Knuth's mark and counts, as in `aback*2,3`, but found {0:?}: give --format list to read the file as it is written"
    )]
    BadGraphBaseEntry(String),
    #[error(
        "{0:?} is not part of a LeetCode problem, which has a quoted beginWord, a quoted endWord and a wordList in brackets"
    )]
    BadLadder(String),
    #[error("the LeetCode problem that begins here has no {0}")]
    IncompleteLadder(&'static str),
    #[error("the text has {0} problems, each with its own list, but one list was expected")]
    SeveralLadders(usize),
}

impl ReaderFault for Fault {}
