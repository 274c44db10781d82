//! Compiles and runs the code in the manual as doctests.

#[doc = include_str!("../README.md")]
#[doc = include_str!("engines.md")]
#[cfg(doctest)]
struct Manual;
