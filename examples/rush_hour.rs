//! Solves a Rush Hour board, and counts the positions that it can reach.

use puzzles::rush_hour::RushHour;
use search_core::prelude::*;

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let puzzle: RushHour = "BB...C / D..E.C / DAAE.C / D..E.. / F...GG / F.HHH.".parse()?;
    let search = Search::new(&puzzle, puzzle.start());
    let path =
        search.clone().run(AStar::new()).into_result()?.ok_or("the red car cannot get out")?;
    path.actions().iter().for_each(|slide| println!("{slide}"));
    println!("{} positions in all", search.census().layers.iter().sum::<u64>());
    Ok(())
}
