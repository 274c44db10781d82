//! The forms that a [`Trace`](crate::Trace) is written in.

mod dot;
pub(crate) mod escape;
mod html;
mod json;
pub(crate) mod object;
mod text;

pub(crate) use html::document;
pub use html::page;
