//! The pancake puzzle on the command line.

use puzzles::pancake::{Gap, Pancakes, Patterns, Stack};
use search_cli::prelude::*;

use crate::{in_flag, required};

#[derive(clap::Args)]
struct Flags {
    /// The number of pancakes, in place of a stack (for explore, check and generate)
    #[arg(long, value_name = "N", conflicts_with_all = ["stack", "file"])]
    size: Option<usize>,
}

pub fn puzzle() -> Puzzle {
    Puzzle::with_flags("pancake", read)
        .about("Sort a stack of pancakes by flipping its top")
        .instance("stack", "The pancakes' sizes from the top: \"3 1 4 2\"")
        .example("3,1,4,2")
        .layout(Layout::List)
        .default_instance(|flags| Ok(sorted(flags)?.map(|stack| stack.to_string())))
        .generator(|flags, random| Ok(required(sorted(flags)?)?.shuffled(random).to_string()))
}

fn sorted(flags: &Flags) -> Result<Option<Stack>, Error> {
    flags.size.map(Stack::sorted).transpose().map_err(in_flag("--size"))
}

fn read(text: &str, _: &Flags) -> Result<Instance, Error> {
    let start: Stack = text.parse().map_err(Error::placed)?;
    let model = instance!(Pancakes::for_stack(&start), start)
        .name_heuristic("gap")
        .heuristic("gap", in_place(Gap))
        .tables("pdb", |puzzle, builder| Ok(Patterns::new(puzzle, builder)?))
        .share_tables(start.sizes().len())
        .share_distances(start.sizes().len())
        .identity(move |_| format!("pancake {start}"))
        .prefer("idastar")
        .hints([Hint::ReachesEveryRank])
        .show_action(|_, count| format!("flip {count}"))
        .draw(|_, stack| stack.picture());
    Ok(model.into())
}
