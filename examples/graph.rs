//! Finds the three cheapest routes in a graph, which is read from an edge list that a spreadsheet
//! saved.

use puzzles::graph::Graph;
use search_core::prelude::*;

const ROADS: &str =
    "From;To;km\nAsti;Alba;30,5\nAlba;Bra;17\nBra;Cuneo;46,2\nAlba;Cuneo;65\nAsti;Bra;48,1";

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let roads = Graph::read(ROADS.as_bytes())?.undirected();
    let problem = with_goal(&roads, roads.node("Cuneo")?);
    for path in Search::new(&problem, roads.node("Asti")?).simple_paths().take(3) {
        let path = path?;
        let towns: Vec<_> = path.states().iter().map(|&town| roads.name(town)).collect();
        println!("{} km: {}", roads.length(path.cost()), towns.join(", "));
    }
    Ok(())
}
