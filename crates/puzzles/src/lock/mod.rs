//! Open the Lock (LeetCode 752). Each move turns one wheel by one digit, and the wheels must never show a dead end.
//!
//! ```
//! use puzzles::lock::{Code, Lock};
//! use search_core::prelude::*;
//!
//! let lock = Lock::new("0202".parse()?, Code::parse_list("0201 0101 0102 1212 2002", 4)?)?;
//! let report = Search::new(&lock, lock.zeros()).run(BidirectionalBfs::new());
//! assert_eq!(report.cost(), Some(6));
//! # Ok::<(), puzzles::lock::Error>(())
//! ```

mod code;
mod picture;
mod rules;
mod test_case;

pub use code::{Code, Error, Fault, MAX_WHEELS, Turn};
pub use rules::{Lock, fewest_turns};
pub use test_case::TestCase;
