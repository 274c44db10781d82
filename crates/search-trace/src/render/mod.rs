//! The output formats of a [`Trace`](crate::Trace).

mod dot;
pub(crate) mod escape;
pub(crate) mod html;
pub(crate) mod json;
mod json_lines;
mod lane;
mod text;

pub use html::page;
pub(crate) use html::report;
