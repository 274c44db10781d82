//! Breadth-first search past memory, and past one machine.
//!
//! A space needs only [`Encoded`](search_core::Encoded) on top of what it has. [`Disk`] keeps the
//! layers in a folder and can be resumed. `Cluster`, with the `cluster` feature, shares them between
//! the memories of several machines.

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
