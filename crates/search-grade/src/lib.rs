//! Marks a search function that a student wrote, and names its mistake.
//!
//! This crate never runs the student's code, so it serves every language. A *host*, such as the playground's JavaScript
//! worker, calls the function on each [`Case`] and reports what happened as an [`Attempt`]. [`grade`] then judges the
//! attempts, and [`replay`] shows one of them beside the right search.
//!
//! A function fails only if it gives a wrong answer, raises an error or does not finish. The order in which it visits
//! states helps to explain a failure, but is never a reason for one.
//!
//! ```
//! use search_grade::{Attempt, Ending, Exercise, Mistake, grade};
//!
//! // These answers count the states on each path, which is one more than the number of moves.
//! let cases = Exercise::Sliding.cases();
//! let answers = cases.iter().map(|case| if case.expected < 0.0 { -1.0 } else { case.expected + 1.0 });
//! let attempts = Vec::from_iter(answers.map(|answer| Attempt::from(Ending::Returned(answer))));
//! assert_eq!(grade(Exercise::Sliding, &cases, &attempts).mistake, Some(Mistake::CountsStates));
//! ```

mod attempt;
mod case;
mod cases;
mod diagnosis;
mod exercise;
mod follow;
mod graph;
mod marks;
mod mistake;
mod replay;

pub use attempt::{Attempt, Call, CallKind, Ending, MAX_UNFINISHED};
pub use case::{Case, Input};
pub use cases::own_case;
pub use exercise::Exercise;
pub use follow::Difference;
pub use graph::{Graph, Move};
pub use marks::{Failure, Grade, grade};
pub use mistake::Mistake;
pub use replay::{Look, MapLook, Replay, replay};
