//! Classical planning: reads a task in PDDL, and makes it a problem for any search engine.
//!
//! ```
//! use search_core::prelude::*;
//! use search_planning::{Auto, Keep, Task};
//!
//! let domain = "(define (domain lamps) (:predicates (lit ?lamp))
//!     (:action light :parameters (?lamp) :effect (lit ?lamp)))";
//! let problem = "(define (problem two) (:domain lamps) (:objects a b) (:goal (and (lit a) (lit b))))";
//!
//! let limits = Limits::default();
//! let task = Task::read(&[domain, problem], Keep::Useful, &limits)?;
//! let report = Search::new(&task, task.start()).run(AStar::new().heuristic(Auto::new(&task, &limits)?));
//! assert_eq!(report.cost(), Some(2));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! A task passes through three forms. `pddl` parses the text into action schemas. `ground` lists the actions that can be
//! reached, over facts that are true or false. `translate` groups mutually exclusive facts into variables, and removes what
//! cannot help. The searches and the heuristics work on that last form, which `encoding` defines.

mod bits;
mod encoding;
mod error;
mod formula;
mod generator;
mod ground;
mod heuristics;
mod pddl;
mod task;
mod translate;
mod watch;

pub use encoding::State;
pub use error::{Error, Place};
pub use heuristics::{Auto, DEAD_END, Ff, HMax, LmCut, PatternDatabases};
pub use task::{ActionCost, Task};
pub use translate::Keep;
