//! The sliding-tile puzzle on the command line.

use puzzles::sliding::{
    Board, BoardsAtDepth, Fault, LinearConflict, MAX_PATTERN_CELLS, Manhattan, Misplaced,
    PatternSize, Patterns, Size, Sliding, Tiles,
};
use search_cli::{Stage, prelude::*};
use search_core::{Hashed, Limits, Store, pattern::Builder};

use crate::{in_flag, required};

#[derive(clap::Args)]
struct Flags {
    /// The rows and columns, such as 3x4, if the board does not show them
    #[arg(long, value_name = "RxC")]
    size: Option<Size>,
    /// The goal: blank-last, blank-first, snail, or a board
    #[arg(long, default_value = "blank-last")]
    goal: String,
}

#[derive(clap::Args)]
struct GeneratorFlags {
    /// Make boards whose optimal solution has exactly this many moves
    #[arg(long, value_name = "N", conflicts_with = "unsolvable")]
    depth: Option<u32>,
    /// Make boards that cannot be solved
    #[arg(long)]
    unsolvable: bool,
}

const BOARD: &str =
    "The tiles, row by row, with 0 or _ for the blank: 412503, \"4 1 2/5 0 3\", [[4,1,2],[5,0,3]]";
const TABLES: [(&str, PatternSize); 2] =
    [("pdb", PatternSize::Small), ("pdb-large", PatternSize::Large)];

pub fn puzzle() -> Puzzle {
    Puzzle::with_flags("sliding", read)
        .about("Slide tiles into the blank until they are in order")
        .instance("board", BOARD)
        .example("412503")
        .playground("board", "", "4 1 2/5 0 3")
        .layout(Layout::Numbers)
        .default_instance(|flags: &Flags| {
            flags.size.map(|size| Ok(flags.goal(size)?.to_string())).transpose()
        })
        .generator_with_flags(generator)
}

impl Flags {
    fn goal(&self, size: Size) -> Result<Board, Error> {
        let usual = Board::usual_goals(size).into_iter().find(|usual| usual.0 == self.goal);
        let goal = usual.map_or_else(|| Board::parse(&self.goal, Some(size)), |usual| Ok(usual.1));
        goal.map_err(in_flag("--goal"))
    }
}

fn generator(
    flags: Flags,
    GeneratorFlags { depth, unsolvable }: GeneratorFlags,
    limits: Limits,
) -> Result<impl FnMut(&mut Rng) -> Result<String, Error>, Error> {
    let goal = flags.goal(required(flags.size)?)?;
    let depth_error = |error: puzzles::sliding::Error| match error.fault {
        Fault::Stopped(reason) => reason.into(),
        fault => Error::about("--depth", fault),
    };
    let at_depth = depth.map(|depth| BoardsAtDepth::new(&goal, depth, limits));
    let at_depth = at_depth.transpose().map_err(depth_error)?;
    Ok(move |random: &mut Rng| {
        let board = match &at_depth {
            Some(boards) => boards.sample(random).map_err(depth_error)?,
            None if unsolvable => goal.random_unsolvable(random),
            None => goal.random_solvable(random),
        };
        Ok(board.to_string())
    })
}

fn read(text: &str, flags: &Flags) -> Result<Instance, Error> {
    let name = text.split_once('=').map(|(name, _)| name.to_lowercase());
    if name.is_some_and(|name| ["goal", "target", "final"].iter().any(|word| name.contains(word))) {
        return Err("this seems to be a goal and not a board to solve: give it with --goal".into());
    }
    let board = Board::parse(text, flags.size).map_err(Error::placed)?;
    let goal = flags.goal(board.size())?;
    match Sliding::new(&goal) {
        Ok(puzzle) => build_instance(puzzle, board, Hashed::new()),
        Err(_) => build_instance(
            Sliding::wide(&goal),
            board,
            Hashed::with_hasher(search_trace::Keyed::new()),
        ),
    }
}

fn build_instance<T: Tiles + 'static>(
    puzzle: Sliding<T>,
    board: Board,
    store: impl Store<Sliding<T>> + Send + 'static,
) -> Result<Instance, Error> {
    let (size, goal, start) = (board.size(), puzzle.board(puzzle.goal()), puzzle.state(&board)?);
    // The ranks cover only the boards that can reach the goal.
    let other_half = puzzle.is_unsolvable(&start).then(|| puzzle.toward(&start));
    let identity = format!("sliding {board} to {goal}");
    // With this weight, weighted A* solves boards up to about 8x8 within seconds.
    let weight = match size.rows().max(size.columns()) {
        0..=4 => 2.0,
        5 => 3.0,
        side => side as f64 - 1.0,
    };
    let mut model = instance!(puzzle, start, store: store)
        .identity(move |_| identity.clone())
        .explain(move |_| Some(parity(&board)))
        .name_heuristic("manhattan")
        .heuristic("manhattan", in_place(Manhattan))
        .heuristic("misplaced", in_place(Misplaced))
        .heuristic("linear-conflict", in_place(LinearConflict))
        // With Manhattan distance alone, the suboptimal algorithms spend a long time in dead ends.
        .hints([Hint::InexactDefaults { heuristic: "linear-conflict", weight }])
        .prefer(if is_narrow(size) { "astar" } else { "idastar" })
        .plan(plan)
        .hints([Hint::ReachesEveryRank])
        .hints(other_half.map(Hint::ExploreInstead))
        .show(|puzzle, state| puzzle.board(state).to_string())
        .show_short(|puzzle, state| puzzle.board(state).brief_text())
        .draw_lines(|puzzle, state| puzzle.board(state).drawing())
        .draw(Sliding::picture);
    for (name, size) in TABLES {
        model = model.tables(name, move |puzzle, builder| {
            Patterns::new(puzzle, size, builder).map(in_place).map_err(|error| match error.fault {
                Fault::Stopped(reason) => reason.into(),
                fault => fault.into(),
            })
        });
    }
    Ok(model.share_tables(&goal).share_distances(goal).into())
}

/// Names the usual goals that an unsolvable board can reach.
fn hint(board: &Board) -> Option<String> {
    let goals = Board::usual_goals(board.size()).into_iter().filter(|goal| board.reaches(&goal.1));
    let goals = Vec::from_iter(goals.map(|goal| goal.0)).join(" or --goal ");
    (!goals.is_empty()).then(|| format!("it is solvable with --goal {goals}"))
}

/// Explains why a board is unsolvable.
fn parity(board: &Board) -> String {
    let hint = hint(board).map_or(String::new(), |hint| format!(" But {hint}."));
    format!(
        "Each move swaps two cells and moves the blank one step. So the number of swaps that sort a board and the \
         blank's distance from its goal cell must be both even or both odd. Here they are not.{hint}"
    )
}

/// A narrow or small board has many paths to each state, so it needs an algorithm with duplicate detection.
fn is_narrow(size: Size) -> bool {
    size.rows().min(size.columns()) == 2 || size.cells() <= 9
}

/// Chooses the heuristics to try, from the cheapest to the strongest.
///
/// Each one searches for about as long as the next one takes to build or load. So an easy board never waits for a large
/// table, and the attempts that fail at most double the total time.
fn plan<T: Tiles>(puzzle: &Sliding<T>, builder: &Builder) -> Vec<Stage> {
    // The numbers below count expansions of IDA*, which are much faster than those of A*.
    let (algorithm, slowness) =
        if is_narrow(puzzle.size()) { ("astar", 30) } else { ("idastar", 1) };
    let (cells, first) =
        (puzzle.size().cells(), Stage::new(algorithm).heuristic("linear-conflict"));
    let then = |name| Stage::new(algorithm).heuristic(name).long_shot(cells > 16);
    let within = |stage: Stage, expansions: u64| stage.patience(expansions / slowness);
    let is_cached = |which: usize| Patterns::are_cached(puzzle, TABLES[which].1, builder);
    match cells {
        ..=6 => vec![Stage::new("bfs")],
        7..=10 => vec![first],
        11..=MAX_PATTERN_CELLS => {
            let first = within(first, if is_cached(0) { 200_000 } else { 3_000_000 });
            let (small, large) = (then("pdb"), then("pdb-large"));
            match (cells, is_cached(1)) {
                (..=16, false) => vec![first, small],
                (..=16, true) => vec![first, within(small, 50_000_000), large],
                (_, true) => vec![first, within(small, 5_000_000), within(large, 2_000_000_000)],
                _ => vec![first, within(small, 1_000_000_000), within(large, 2_000_000_000)],
            }
        }
        // There are no tables for this size. The second stage exists to warn that the search may take very long.
        _ => vec![within(first, 5_000_000), within(then("linear-conflict"), 200_000_000)],
    }
}
