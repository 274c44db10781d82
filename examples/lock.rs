//! Solves Open the Lock (LeetCode 752) by searching from both ends.

use puzzles::lock::{Code, Lock};
use search_core::prelude::*;

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let dead_ends = Code::parse_list("0201 0101 0102 1212 2002", 4)?;
    let lock = Lock::new("0202".parse()?, dead_ends)?;
    match Search::new(&lock, lock.zeros()).run(BidirectionalBfs::new()).into_result()? {
        Some(path) => println!("{} turns: {:?}", path.cost(), path.states()),
        None => println!("the lock cannot be opened"),
    }
    Ok(())
}
