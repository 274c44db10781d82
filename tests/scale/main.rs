//! Searches on disk and on a cluster.

mod cluster;
mod disk;
mod graph;
