//! Records the real events of any search on any space, and renders them as text, JSON Lines, DOT or
//! a page that plays them step by step. A [`Study`] turns comparisons into tables and plots.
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

mod backdrop;
mod figure;
#[doc(hidden)]
#[allow(missing_docs, reason = "only this project's crates use it")]
pub mod format;
mod layers;
mod packed;
mod part;
mod picture;
mod recorder;
mod render;
mod status;
mod study;
mod symmetry;
mod tape;
mod trace;
mod wave;

pub use layers::layers_page;
pub use part::Part;
pub use picture::{Colour, Picture, Tone};
pub use recorder::Recorder;
pub use render::page;
pub use status::Status;
pub use study::{Study, Summary, Trial};
pub use trace::Trace;
// For the command, which writes names and numbers as traces do, and whose playground has the same player.
#[doc(hidden)]
pub use render::{
    escape::{json as terminal_json, terminal},
    html::{Document, lanes},
    object::Object,
};

/// A hasher for what comes from outside. In a browser the quicker one would need JavaScript bindings for its keys.
#[doc(hidden)]
pub type Keyed = cfg_select! {
    target_family = "wasm" => { std::hash::RandomState }
    _ => { ahash::RandomState }
};
