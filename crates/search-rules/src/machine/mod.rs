//! A puzzle made ready to run, for the starts that have the same invariants.
//!
//! A state is stored packed, and worked on as a *row* with a byte for each position. Nothing here is generic, so
//! it is compiled once.

pub(crate) mod lanes;
mod matcher;
mod moves;
mod state;

use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::sync::{Arc, OnceLock};

pub(crate) use lanes::{Instructions, Lanes, Members, Scratch, with_lanes};
pub(crate) use moves::{Goal, Moves, Operator};
use rustc_hash::FxHashSet;
pub(crate) use state::Layout;
pub use state::State;

use crate::analysis::{Feasibility, Feature, Invariants, Pruning, Ranking, completions};
use crate::bits::Ones;
use crate::notation::Description;
use crate::rule::{Rule, Term};
use crate::shape::Shape;

pub(crate) struct Machine {
    /// No other in this process has it.
    pub id: u64,
    pub description: Arc<Description>,
    pub invariants: Invariants,
    /// Those that keep the invariants.
    pub rules: Vec<Rule>,
    pub goals: Vec<Vec<Term>>,
    pub feasibility: Feasibility,
    pub instructions: Instructions,
    pub layout: Layout,
    pub ranking: Ranking,
    pub forward: Moves,
    pub backward: Moves,
    pub is_reversible: bool,
    /// The most positions that one move changes, and the least that one costs.
    pub most_changes: usize,
    pub least_cost: u64,
    goal_tests: Vec<Goal>,
    /// The bits that each goal tests, and their values, which rule out most states without unpacking them.
    packed_goals: Vec<(State, State)>,
    pruning: OnceLock<Pruning>,
    pub shape: OnceLock<Shape>,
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
            description,
            invariants,
            rules,
            goals,
            layout,
            ranking,
        }
    }

    /// A small space does not repay a long analysis.
    #[inline]
    pub fn pruning(&self) -> &Pruning {
        self.pruning.get_or_init(|| {
            Pruning::new(
                &self.invariants,
                &self.rules,
                self.ranking.count.clamp(500, 60_000) as usize,
            )
        })
    }

    /// `state` as a row.
    pub fn row(&self, state: &State) -> Vec<u8> {
        let mut row = vec![0; self.instructions.stride];
        self.layout.unpack(state, &mut row);
        row
    }

    /// `state` as a row in `scratch`.
    #[inline]
    pub fn row_in<'a>(&self, scratch: &'a mut Scratch, state: &State) -> &'a [u8] {
        let row = scratch.rows(self.instructions.stride).0;
        self.layout.unpack(state, row);
        row
    }

    /// Gives `visit` the state that each of `moves` leads to from `state`. It stops at a rule that leads to more
    /// than `most`, and returns that.
    pub fn neighbours<'a>(
        &self,
        moves: &'a Moves,
        state: &State,
        most: u64,
        visit: &mut dyn FnMut(&Operator, State),
    ) -> Option<&'a Operator> {
        let mut scratch = Scratch::new();
        let row = self.row_in(&mut scratch, state);
        for block in moves.blocks() {
            for bit in Ones(moves.applicable_in(block, row)) {
                let operator = &moves.operators[block * 64 + bit];
                if operator.ways > most {
                    return Some(operator);
                }
                for way in 0..operator.ways {
                    let mut next = state.clone();
                    operator.write(row, self.layout.editor(&mut next, row));
                    operator.choose(way, self.layout.editor(&mut next, row));
                    visit(operator, next);
                }
            }
        }
        None
    }

    #[inline(always)]
    pub fn is_goal_row(&self, lanes: impl Lanes, row: &[u8]) -> bool {
        for goal in &self.goal_tests {
            if goal.matches(lanes, row) {
                return true;
            }
        }
        false
    }

    pub fn is_goal(&self, state: &State) -> bool {
        self.packed_goals.iter().any(|(mask, values)| state.agrees(mask, values))
            && self.is_goal_row(lanes::Portable, self.row_in(&mut Scratch::new(), state))
    }

    pub fn goal_states(&self) -> impl Iterator<Item = State> {
        self.goals
            .iter()
            .flat_map(|goal| completions(&self.invariants, goal))
            .map(|row| self.layout.pack(&row))
    }

    pub fn rank(&self, state: &State) -> u64 {
        let mut scratch = Scratch::new();
        let row = self.row_in(&mut scratch, state);
        with_lanes!(self.instructions, lanes => self.ranking.rank(lanes, row))
    }

    pub fn unrank(&self, rank: u64) -> State {
        let mut scratch = Scratch::new();
        let row = scratch.rows(self.instructions.stride).0;
        self.ranking.unrank(rank, row);
        self.layout.pack(row)
    }
}
