use std::path::PathBuf;

use puzzles::sokoban::{self, Sokoban};
use search_cli::input::{self, Reading};
use search_cli::{Instances, prelude::*};

#[derive(clap::Args)]
struct Arguments {
    /// Levels drawn with # $ . * @ + and space, - or _; - for standard input
    file: PathBuf,
    /// Only this level, counted from 1 [default: each in turn]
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
        .example_instance(|| Ok(warehouse("#####\n#@$.#\n#####".parse()?, String::new())))
}

fn read(Arguments { file, level, text }: Arguments, reading: &Reading) -> Result<Instances, Error> {
    let levels = input::whole(&file, |bytes| sokoban::levels(bytes, &text.dialect()))?;
    let count = levels.len();
    reading.say(format!("Sokoban, {count} level{}", if count == 1 { "" } else { "s" }));
    if let Some(level) = level.filter(|level| !(1..=count).contains(level)) {
        let cause = format!("there is no level {level}: {} has 1 to {count}", input::name(&file));
        return Err(Error::about("--level", cause));
    }
    let chosen =
        levels.into_iter().zip(1..).filter(move |found| level.is_none_or(|level| level == found.1));
    Ok(Box::new(chosen.map(move |(found, number)| {
        let title = found.title().map(|title| format!(" ({title})")).unwrap_or_default();
        let puzzle = found.puzzle().map_err(|error| input::fault(&file, error))?;
        let instance = warehouse(puzzle, format!("level {number}{title}"));
        Ok(if level.is_none() && count > 1 { instance.on_line(found.line()) } else { instance })
    })))
}

fn warehouse(puzzle: Sokoban, title: String) -> Instance {
    let start = puzzle.start();
    instance!(puzzle, start)
        .title(title)
        .identity(|puzzle| format!("sokoban {}", puzzle.text(&puzzle.start())))
        .name_heuristic("matching")
        .answer_unit("push", 0)
        .show(Sokoban::text)
        .show_short(Sokoban::brief_text)
        .show_moves(Sokoban::lurd)
        .draw_path(|puzzle, path| Some(puzzle.solution_drawing(path)))
        .draw(Sokoban::picture)
        .into()
}
