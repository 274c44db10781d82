//! Records the events of a search, and renders them as text, JSON Lines, DOT or an HTML page that plays them step by
//! step. A [`Study`] turns comparisons of algorithms into tables and plots.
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

#![warn(missing_debug_implementations)]

mod background;
mod colour;
mod figure;
#[doc(hidden)]
#[allow(missing_docs, reason = "only this project's crates use it")]
pub mod format;
mod hasher;
mod layers;
mod packed;
mod part;
mod picture;
mod recorder;
mod render;
mod status;
mod study;
mod trace;
mod wavefront;

pub use colour::{Colour, Tone};
#[doc(hidden)]
pub use hasher::Keyed;
pub use layers::layers_page;
pub use part::Part;
pub use picture::Picture;
pub use recorder::Recorder;
pub use render::page;
pub use status::Status;
pub use study::{Study, Summary, Trial};
pub use trace::Trace;
// The command escapes text in the same way as traces, and its playground uses the same player.
#[doc(hidden)]
pub use render::{
    escape::{json as terminal_json, terminal},
    html::{Document, lanes},
};
