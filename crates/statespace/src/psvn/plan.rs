//! Chooses the searches that `solve` tries on a puzzle from text, if the user names no algorithm.

use std::collections::HashMap;
use std::sync::{Arc, Mutex, PoisonError};

use search_cli::Stage;
use search_core::Ranked;
use search_core::pattern::Builder;
use search_rules::{Psvn, RuleCost, TableSize, Tables};

/// The names of the forward and the bidirectional algorithm that need no heuristic.
pub type Uninformed = [&'static str; 2];

/// The heuristics, starting with the default.
pub const TABLES: [(&str, TableSize); 3] = [
    ("auto", TableSize::Medium),
    ("auto-small", TableSize::Small),
    ("auto-large", TableSize::Large),
];
/// A space with up to this many ranks is simply searched forward.
const SMALL_SPACE: u64 = 50_000;
/// The first search gives up after about this many states. That takes about as long as analysing the rules and
/// building the small tables.
const FIRST_TRY_STATES: f64 = 1e6;
/// After this many expansions with the largest tables, the user is warned that the answer may be out of reach.
const EXPANSIONS_BEFORE_WARNING: u64 = 1_000_000_000;
/// An expansion that stores its children takes about this many times as long as one of IDA*.
const STORING_SLOWNESS: u64 = 4;

/// Chooses the informed algorithm. IDA* expands a state much faster, but A* is better if many paths lead to each state.
pub fn informed<C: RuleCost>(puzzle: &Psvn<C>) -> &'static str {
    if puzzle.shape().is_tree_like() { "idastar" } else { "astar" }
}

/// Returns the search that `solve` tries before it analyses the rules any further.
pub fn first_try<C: RuleCost>(puzzle: &Psvn<C>, [forward, bidirectional]: Uninformed) -> Stage {
    if puzzle.rank_count() <= SMALL_SPACE {
        return Stage::new(forward);
    }
    let stage = Stage::new(if puzzle.suits_backward_search() { bidirectional } else { forward });
    // Weak tables are tried only if a search from both ends runs out of memory.
    if puzzle.suits_backward_search() && Tables::are_weak(puzzle) {
        return stage;
    }
    stage.patience((FIRST_TRY_STATES / puzzle.rough_branching().max(4.0)) as u64)
}

/// The plans that a batch has made. Instances that share their tables also share their plan.
#[derive(Clone, Default)]
pub struct Plans(Arc<Mutex<HashMap<u64, Vec<Stage>>>>);

impl Plans {
    pub fn get<C: RuleCost>(&self, puzzle: &Psvn<C>, builder: &Builder) -> Vec<Stage> {
        let mut plans = self.0.lock().unwrap_or_else(PoisonError::into_inner);
        plans.entry(Tables::key(puzzle)).or_insert_with(|| plan(puzzle, builder)).clone()
    }
}

/// Returns the stages that follow the first try. Each runs for about as long as the tables of the next one take to build
/// or load.
fn plan<C: RuleCost>(puzzle: &Psvn<C>, builder: &Builder) -> Vec<Stage> {
    let algorithm = informed(puzzle);
    let is_astar = algorithm == "astar";
    let slowness = if is_astar { STORING_SLOWNESS } else { 1 };
    let [(medium, medium_cost), (small, small_cost), (large, large_cost)] =
        TABLES.map(|(name, size)| {
            (Stage::new(algorithm).heuristic(name), Tables::cost(puzzle, size, builder) / slowness)
        });
    let first = if small_cost >= medium_cost {
        None
    } else if is_astar && puzzle.suits_backward_search() && Tables::are_always_consistent(puzzle) {
        // Small tables are not much better than searching from both ends, so this stage does both.
        Some(Stage::new("bidirectional-astar").heuristic("auto-small").patience(2 * medium_cost))
    } else {
        Some(small.patience(medium_cost))
    };
    let last =
        [large.clone().patience(EXPANSIONS_BEFORE_WARNING / slowness), large.long_shot(true)];
    first.into_iter().chain([medium.patience(large_cost)]).chain(last).collect()
}
