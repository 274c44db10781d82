//! Solves the 2x3 sliding puzzle (LeetCode 773) with BFS, using the bundled `Sliding` puzzle.

use puzzles::sliding::{Board, Error, Sliding};
use search_core::prelude::*;

fn main() -> Result<(), Error> {
    let puzzle = Sliding::new(&"123/450".parse()?)?;
    for text in ["412/503", "123/540"] {
        let board: Board = text.parse()?;
        match Search::new(&puzzle, puzzle.state(&board)?).run(Bfs::new()).outcome {
            Outcome::Found(path) => {
                println!("{board} takes {} moves:", path.cost());
                for (action, state) in path.actions().iter().zip(&path.states()[1..]) {
                    println!("  {action:5}  {}", puzzle.board(state));
                }
            }
            Outcome::Unreachable => println!("{board} cannot be solved"),
            Outcome::Stopped(reason) => println!("{board}: {reason}"),
        }
    }
    Ok(())
}
