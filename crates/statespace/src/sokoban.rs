//! Sokoban on the command line.

use std::path::PathBuf;

use puzzles::sokoban::{self, Sokoban};
use search_cli::input::{self, Reading};
use search_cli::{Instances, prelude::*};

#[derive(clap::Args)]
struct Arguments {
    /// A file of levels in the XSB, SOK or SLC format, or - for standard input
    file: PathBuf,
    /// Solve only this level, counted from 1 [default: every level in turn]
    #[arg(long, value_name = "N")]
    level: Option<usize>,
    #[command(flatten)]
    text: input::Encoding,
}

pub fn puzzle() -> Puzzle {
    Puzzle::with_arguments("sokoban", read)
        .about("Push every box onto a goal, in the fewest pushes")
        .example("levels.xsb --level 1")
        .playground("text", "", "#######\n#  .  #\n# $$  #\n#@  . #\n#######")
        .example_instance(|| Ok(build_instance("#####\n#@$.#\n#####".parse()?, String::new())))
}

fn read(Arguments { file, level, text }: Arguments, reading: &Reading) -> Result<Instances, Error> {
    let levels = input::whole(&file, |bytes| sokoban::levels(bytes, &text.dialect()))?;
    let count = levels.len();
    reading.say(format!("Sokoban, {count} level{}", if count == 1 { "" } else { "s" }));
    if let Some(level) = level.filter(|level| !(1..=count).contains(level)) {
        let cause =
            format!("there is no level {level}: {} has levels 1 to {count}", input::name(&file));
        return Err(Error::about("--level", cause));
    }
    let earlier_levels = &levels[..level.map_or(0, |level| level - 1)];
    if let Some(doubtful) = earlier_levels.iter().find(|level| !level.has_keeper()) {
        let line = doubtful.line();
        input::note(
            &file,
            format!("the drawing on line {line} has no keeper, but it is counted as a level"),
        );
    }
    let chosen =
        levels.into_iter().zip(1..).filter(move |found| level.is_none_or(|level| level == found.1));
    Ok(Box::new(chosen.map(move |(found, number)| {
        let title = found.title().map(|title| format!(" ({title})")).unwrap_or_default();
        let puzzle = found.puzzle().map_err(|error| input::fault(&file, error))?;
        let instance = build_instance(puzzle, format!("level {number}{title}"));
        Ok(if level.is_none() && count > 1 { instance.on_line(found.line()) } else { instance })
    })))
}

fn build_instance(puzzle: Sokoban, title: String) -> Instance {
    let start = puzzle.start();
    instance!(puzzle, start)
        .title(title)
        .identity(|puzzle| format!("sokoban {}", puzzle.text(&puzzle.start())))
        .name_heuristic("matching")
        .dead_end_estimate(Sokoban::DEAD_END_ESTIMATE)
        .answer_unit("push", 0)
        .show(Sokoban::text)
        .show_short(Sokoban::brief_text)
        .show_moves(Sokoban::lurd)
        .draw_path(|puzzle, path| Some(puzzle.solution_drawing(path)))
        .draw(Sokoban::picture)
        .into()
}
