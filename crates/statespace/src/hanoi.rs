//! The Towers of Hanoi on the command line.

use puzzles::hanoi::{Hanoi, Patterns};
use search_cli::{Instances, prelude::*};

#[derive(clap::Args)]
struct Arguments {
    /// The number of discs
    #[arg(long, value_name = "N", visible_alias = "size")]
    discs: usize,
    /// The number of pegs
    #[arg(long, value_name = "P", default_value = "3")]
    pegs: usize,
}

pub fn puzzle() -> Puzzle {
    Puzzle::with_arguments("hanoi", |arguments, _| read(arguments))
        .about("Move a tower of discs from the first peg to the last")
        .example("--discs 3")
}

fn read(Arguments { discs, pegs }: Arguments) -> Result<Instances, Error> {
    let hanoi = Hanoi::new(discs, pegs).map_err(crate::in_flag("--discs and --pegs"))?;
    let start = hanoi.start();
    let model = instance!(hanoi, start)
        .title(format!("{discs} discs, {pegs} pegs"))
        .identity(move |_| format!("hanoi, {discs} discs, {pegs} pegs"))
        .name_heuristic("misplaced")
        .tables("pdb", |hanoi, builder| Ok(Patterns::new(hanoi, builder)?))
        .prefer("bidirectional-bfs")
        .hints((pegs > 2).then_some(Hint::ReachesEveryRank))
        .show(Hanoi::text)
        .draw(Hanoi::picture);
    Ok(Instance::from(model).alone())
}
