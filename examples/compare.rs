//! Runs every engine on one board, and prints a table that compares them.

use puzzles::sliding::{Error, Sliding};
use search_core::prelude::*;

fn main() -> Result<(), Error> {
    let puzzle = Sliding::new(&"123/450".parse()?)?;
    let search = Search::new(&puzzle, puzzle.state(&"450/123".parse()?)?);
    let comparison = lineup!(&puzzle).compare(&search);
    println!("{comparison}");
    assert_eq!(comparison.disagreement(), None);
    Ok(())
}
