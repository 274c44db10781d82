use puzzles::sliding::{
    Board, Fault, LinearConflict, MAX_PATTERN_CELLS, Manhattan, Misplaced, PatternSize, Patterns,
    Size, Sliding, Tiles,
};
use search_cli::{Stage, prelude::*};
use search_core::{Hashed, Store, pattern::Builder};

use crate::{in_flag, required};

#[derive(clap::Args)]
struct Flags {
    /// Rows x columns, if the board does not show them
    #[arg(long, value_name = "RxC")]
    size: Option<Size>,
    /// blank-last, blank-first, snail or a board
    #[arg(long, default_value = "blank-last")]
    goal: String,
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
        .generator(|flags: &Flags, random| {
            Ok(flags.goal(required(flags.size)?)?.shuffled(random).to_string())
        })
}

impl Flags {
    fn goal(&self, size: Size) -> Result<Board, Error> {
        let usual = Board::usual_goals(size).into_iter().find(|usual| usual.0 == self.goal);
        let goal = usual.map_or_else(|| Board::parse(&self.goal, Some(size)), |usual| Ok(usual.1));
        goal.map_err(in_flag("--goal"))
    }
}

fn read(text: &str, flags: &Flags) -> Result<Instance, Error> {
    let board = Board::parse(text, flags.size).map_err(Error::placed)?;
    let goal = flags.goal(board.size())?;
    match Sliding::new(&goal) {
        Ok(puzzle) => scramble(puzzle, board, Hashed::new()),
        Err(_) => {
            scramble(Sliding::wide(&goal), board, Hashed::with_hasher(search_trace::Keyed::new()))
        }
    }
}

fn scramble<T: Tiles + 'static>(
    puzzle: Sliding<T>,
    board: Board,
    store: impl Store<Sliding<T>> + Send + 'static,
) -> Result<Instance, Error> {
    let (size, goal, start) = (board.size(), puzzle.board(puzzle.goal()), puzzle.state(&board)?);
    // The ranks cover only the boards that can reach the goal.
    let other_half = puzzle.is_unsolvable(&start).then(|| puzzle.toward(&start));
    let identity = format!("sliding {board} to {goal}");
    // With this weight, weighted A* takes seconds at most, up to about 8x8.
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
        // Manhattan distance alone leads the quick engines into long dead ends.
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

fn hint(board: &Board) -> Option<String> {
    let goals = Board::usual_goals(board.size()).into_iter().filter(|goal| board.reaches(&goal.1));
    let goals = Vec::from_iter(goals.map(|goal| goal.0)).join(" or --goal ");
    (!goals.is_empty()).then(|| format!("it is solvable with --goal {goals}"))
}

fn parity(board: &Board) -> String {
    let hint = hint(board).map_or(String::new(), |hint| format!(" But {hint}."));
    format!(
        "Each move swaps two cells and takes the blank one step, so the swaps that sort a board and the blank's steps home \
         must be both even or both odd. Here they are not.{hint}"
    )
}

/// Narrow boards have many ways to each state, which only a visited set avoids.
fn is_narrow(size: Size) -> bool {
    size.rows().min(size.columns()) == 2 || size.cells() <= 9
}

/// Each heuristic gets about as long as the next takes to build or to load. So no table is made
/// that is not repaid, and waiting for one at most doubles the time.
fn plan<T: Tiles>(puzzle: &Sliding<T>, builder: &Builder) -> Vec<Stage> {
    // Patience is counted in the expansions of IDA*, which are far quicker than those of A*.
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
        // There is no table to move on to, but a board that takes this long needs the warning.
        _ => vec![within(first, 5_000_000), within(then("linear-conflict"), 200_000_000)],
    }
}
