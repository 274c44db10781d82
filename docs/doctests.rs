//! Compiles and runs the code in the manual as doctests.

#[doc = include_str!("../README.md")]
#[doc = include_str!("engines.md")]
#[doc = include_str!("writing-a-puzzle.md")]
#[doc = include_str!("writing-an-algorithm.md")]
#[doc = include_str!("from-pathfinding.md")]
#[doc = include_str!("tracing.md")]
#[doc = include_str!("going-fast.md")]
#[doc = include_str!("pattern-databases.md")]
#[doc = include_str!("own-command.md")]
#[doc = include_str!("psvn.md")]
#[doc = include_str!("comparing.md")]
#[doc = include_str!("scale.md")]
#[cfg(doctest)]
struct Manual;
