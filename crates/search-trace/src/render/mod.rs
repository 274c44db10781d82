//! The forms that a [`Trace`](crate::Trace) is written in.

mod dot;
pub(crate) mod escape;
pub(crate) mod html;
mod json;
mod lane;
pub(crate) mod object;
mod text;

pub use html::page;
pub(crate) use html::report;
