//! Compares several engines on one map, and prints the results as a Markdown table.

use puzzles::grid::{Cell, EightWay, Map, Terrain};
use search_core::prelude::*;
use search_trace::Study;

fn main() -> Result<(), puzzles::grid::Error> {
    let is_fence = |Cell { x, y }| x % 8 == 4 && (x + y) % 20 > 1;
    let map =
        Map::from_fn(64, 64, |cell| if is_fence(cell) { Terrain::Wall } else { Terrain::Ground })?;
    let mut study = Study::new("Through the fences");
    for y in [0, 21, 42, 63] {
        let problem = with_goal(EightWay::new(&map), Cell { x: 63, y });
        let search = Search::new(&problem, Cell { x: 0, y: 0 }).max_expansions(20_000);
        study.add(
            &format!("row {y}"),
            &lineup!(&problem, store: Dense).repeat(1..=9).compare(&search),
        );
    }
    print!("{}", study.to_markdown());
    Ok(())
}
