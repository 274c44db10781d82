//! Breadth-first search for spaces that do not fit in the memory of one machine.
//!
//! The space must implement [`Encoded`](search_core::Encoded). [`Disk`] stores the layers in a folder, and can resume
//! an interrupted search. `Cluster`, which needs the `cluster` feature, divides the states among the memories of
//! several machines.

#![warn(missing_debug_implementations)]

#[cfg(feature = "cluster")]
mod cluster;
mod disk;
mod error;
mod job;
mod key;
mod rules;

#[cfg(feature = "cluster")]
pub use cluster::Cluster;
pub use disk::Disk;
pub use error::Error;
