//! Rush Hour on the command line.

use puzzles::rush_hour::RushHour;
use search_cli::prelude::*;

#[derive(clap::Args)]
struct Flags {
    /// The letter of the red car [default: A, or X on the third row]
    #[arg(long, value_name = "LETTER", conflicts_with = "size")]
    red: Option<char>,
    /// The number of cars (for generate) [default: 12]
    #[arg(long, value_name = "CARS", conflicts_with_all = ["board", "file"], value_parser = clap::value_parser!(u8).range(1..=15))]
    size: Option<u8>,
}

const BOARD: &str = "The 36 cells, row by row: o or . is empty, x is a wall, A or X is the red car, and other letters are other cars";

pub fn puzzle() -> Puzzle {
    Puzzle::with_flags("rush-hour", read)
        .about("Slide cars until the red one reaches the right edge")
        .instance("board", BOARD)
        .example("ooooooooooBoAAooBoooooBooooCCooooooo")
        .layout(Layout::Drawn)
        .generator(|flags: &Flags, random| {
            Ok(RushHour::random_board(flags.size.unwrap_or(12), random)?)
        })
}

fn read(text: &str, flags: &Flags) -> Result<Instance, Error> {
    let puzzle = RushHour::parse(text, flags.red).map_err(Error::placed)?;
    let start = puzzle.start();
    let model = instance!(puzzle, start)
        .identity(move |puzzle| match puzzle.red() {
            'A' => format!("rush-hour {}", puzzle.board(start)),
            red => format!("rush-hour {}, red {red}", puzzle.board(start)),
        })
        .name_heuristic("blockers")
        .prefer("bfs")
        .show(|puzzle, &cars| puzzle.board(cars))
        .show_short(RushHour::brief_text)
        .draw_lines(RushHour::drawing)
        .draw(RushHour::picture);
    Ok(model.into())
}
