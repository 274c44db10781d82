//! Running several algorithms on the same problem, and checking them against each other.
//!
//! ```
//! # use search_core::{lineup, prelude::*, doctest::Reach};
//! let problem = Reach(100);
//! let comparison = lineup!(&problem).compare(&Search::new(&problem, 1));
//! assert_eq!(comparison.disagreement(), None);
//! println!("{comparison}");
//! ```

mod comparison;
mod entrant;
mod lineup;
#[doc(hidden)]
pub mod probe;

pub use comparison::{Comparison, Disagreement, Row};
#[doc(hidden)]
pub use entrant::Local;
pub use entrant::{Entrant, Label, Missing};
pub use lineup::{Lineup, SendLineup};
