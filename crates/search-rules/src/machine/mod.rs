//! A [`Machine`] is a puzzle compiled for fast execution. All starts that have the same invariants share one machine.
//!
//! A state is stored as packed bits. To apply rules, it is unpacked into a *row*, which has one byte for each position.
//! `Machine` has no type parameters, so its code is compiled only once.

mod matcher;
mod moves;
mod scratch;
mod shape;
mod state;

use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::sync::{Arc, Mutex, OnceLock};

pub(crate) use moves::{Goal, Moves, Operator};
use rustc_hash::{FxHashMap, FxHashSet};
pub(crate) use scratch::{RowScratch, SetScratch};
pub use shape::Shape;
use state::Layout;
pub use state::State;

use crate::analysis::{Feasibility, Feature, Invariants, Pruning, Ranking, completions};
use crate::bits::Common;
use crate::lanes::{Instructions, Portable, with_lanes};
use crate::notation::Description;
use crate::rule::{Rule, Term};

pub(crate) struct Machine {
    /// A number that is unique within this process.
    pub id: u64,
    pub description: Arc<Description>,
    pub invariants: Invariants,
    /// The rules whose tests can pass under the invariants.
    pub rules: Vec<Rule>,
    /// The goals that do not contradict the invariants.
    pub goals: Vec<Vec<Term>>,
    pub feasibility: Feasibility,
    pub instructions: Instructions,
    pub layout: Layout,
    pub ranking: Ranking,
    pub forward: Moves,
    pub backward: Moves,
    pub is_reversible: bool,
    /// The most positions that one move changes.
    pub most_changes: usize,
    /// The cost of the cheapest rule.
    pub least_cost: u64,
    pub goal_tests: Vec<Goal>,
    /// For each goal, a mask of the tested bits and their required values. These reject most states without unpacking
    /// them.
    packed_goals: Vec<(State, State)>,
    pruning: OnceLock<Pruning>,
    shape: OnceLock<Shape>,
    /// Caches [`Tables::cost`](crate::Tables::cost) by number of entries, so that a batch of starts computes it only
    /// once.
    pub table_costs: Mutex<FxHashMap<u64, u64>>,
}

impl Machine {
    pub fn new(
        description: Arc<Description>,
        invariants: Invariants,
        rules: Vec<Rule>,
        is_portable: bool,
    ) -> Self {
        static MADE: AtomicU64 = AtomicU64::new(0);
        let goals = Vec::from_iter(
            description.goals.iter().filter(|goal| invariants.allows(goal)).cloned(),
        );
        let ranking = Ranking::new(&invariants, &Feature::all(&invariants));
        let layout = Layout::new(&description);
        let reversed = Vec::from_iter(rules.iter().map(Rule::reversed));
        let patterns = FxHashSet::from_iter(rules.iter().map(|rule| (&rule.before, &rule.after)));
        Self {
            id: MADE.fetch_add(1, Relaxed),
            feasibility: Feasibility::new(&invariants, &rules, &goals),
            instructions: Instructions::new(description.domains.len(), is_portable),
            packed_goals: goals.iter().map(|goal| layout.pack_pattern(goal)).collect(),
            forward: Moves::new(&rules, &invariants, &ranking, |_, _| {}),
            backward: Moves::new(&reversed, &invariants, &ranking, |_, _| {}),
            is_reversible: reversed
                .iter()
                .all(|rule| patterns.contains(&(&rule.before, &rule.after))),
            most_changes: rules.iter().map(|rule| rule.changes().count()).fold(1, usize::max),
            least_cost: rules.iter().map(|rule| rule.cost).min().unwrap_or(0),
            goal_tests: goals.iter().map(|goal| Goal::new(goal)).collect(),
            pruning: OnceLock::new(),
            shape: OnceLock::new(),
            table_costs: Mutex::default(),
            description,
            invariants,
            rules,
            goals,
            layout,
            ranking,
        }
    }

    #[inline]
    pub fn pruning(&self) -> &Pruning {
        self.pruning.get_or_init(|| self.pruning_of(&self.rules))
    }

    /// Builds the move pruning for `rules`. The effort is limited by the size of the space, because a long analysis
    /// does not pay off in a small space.
    pub fn pruning_of(&self, rules: &[Rule]) -> Pruning {
        Pruning::new(&self.invariants, rules, self.ranking.count.clamp(500, 60_000) as usize)
    }

    /// Returns `state` as a row.
    pub fn row(&self, state: &State) -> Vec<u8> {
        let mut row = vec![0; self.instructions.stride];
        self.layout.unpack(state, &mut row);
        row
    }

    /// Unpacks `state` into `scratch`, and returns the row.
    #[inline]
    pub fn row_in<'a>(&self, scratch: &'a mut RowScratch, state: &State) -> &'a [u8] {
        let row = scratch.rows(self.instructions.stride).0;
        self.layout.unpack(state, row);
        row
    }

    /// Calls `visit` with each state that `moves` lead to from `state`. If a rule that applies has more than `most`
    /// outcomes, stops and returns that rule.
    pub fn neighbours<'a>(
        &self,
        moves: &'a Moves,
        state: &State,
        most: u64,
        visit: &mut dyn FnMut(&Operator, State),
    ) -> Option<&'a Operator> {
        let (mut row, mut set) = (RowScratch::new(), SetScratch::new());
        let row = self.row_in(&mut row, state);
        let set = moves.find(row, set.take(moves.words()));
        for operator in Common::new(set, set).map(|rule| &moves.operators[rule]) {
            if operator.ways > most {
                return Some(operator);
            }
            for way in 0..operator.ways {
                let mut next = state.clone();
                operator.rewrite.write(row, self.layout.editor(&mut next, row));
                operator.choose(way, self.layout.editor(&mut next, row));
                visit(operator, next);
            }
        }
        None
    }

    pub fn is_goal(&self, state: &State) -> bool {
        self.packed_goals.iter().any(|(mask, values)| state.agrees(mask, values))
            && Goal::is_any(&self.goal_tests, Portable, self.row_in(&mut RowScratch::new(), state))
    }

    pub fn goal_states(&self) -> impl Iterator<Item = State> {
        self.goals
            .iter()
            .flat_map(|goal| completions(&self.invariants, goal))
            .map(|row| self.layout.pack(&row))
    }

    pub fn rank(&self, state: &State) -> u64 {
        let mut scratch = RowScratch::new();
        let row = self.row_in(&mut scratch, state);
        with_lanes!(self.instructions, lanes => self.ranking.rank(lanes, row))
    }

    pub fn unrank(&self, rank: u64) -> State {
        let mut scratch = RowScratch::new();
        let row = scratch.rows(self.instructions.stride).0;
        self.ranking.unrank(rank, row);
        self.layout.pack(row)
    }
}
