//! Records the real events of any search on any space, and renders them as text, JSON Lines, DOT or
//! a page that plays them step by step.
//!
//! ```
//! use search_core::prelude::*;
//! use search_trace::Recorder;
//!
//! let space = Space::named(|&n: &u32| [("add one", n + 1), ("double", n * 2)]).goal(10);
//! let trace = Recorder::new().record(Search::new(&space, 2), Bfs::new());
//! assert!(trace.to_string().contains("queue: 3 4"));
//!
//! let page = search_trace::page("Reach ten", &[trace]);
//! assert!(page.starts_with("<!doctype html>"));
//! ```

pub mod chart;
mod picture;
mod recorder;
mod render;
mod trace;

pub use picture::{Picture, Tone};
pub use recorder::Recorder;
pub use render::page;
pub use trace::Trace;
