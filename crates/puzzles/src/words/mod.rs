//! Word ladders: turn one word into another by changing one letter at a time, using only the words of a list.
//!
//! Letter case is ignored. A letter with its accents or vowel signs (a grapheme cluster) counts as one letter.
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
mod ladder;
mod read;
mod vocabulary;

pub use ladder::Words;
pub use read::WordFile;
pub use search_formats::words::{Error, Fault, Format, Ladder, MAX_LETTERS, MAX_WORDS};
pub use vocabulary::Word;
