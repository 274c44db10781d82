//! A [`Machine`] is a puzzle compiled for fast execution. All starts that have the same invariants share one machine.
//!
//! A state is stored as packed bits. To apply rules, it is unpacked into a *row*, which has one byte for each position.
//! `Machine` has no type parameters, so its code is compiled only once.

mod coordinates;
mod matcher;
mod moves;
mod rank_moves;
mod scratch;
mod shape;
mod state;

use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::sync::{Arc, OnceLock};

pub(crate) use moves::{Goal, Moves, Operator};
pub(crate) use rank_moves::RankMoves;
use rustc_hash::FxHashSet;
pub(crate) use scratch::{RowScratch, SetScratch};
pub use shape::Shape;
use state::Layout;
pub use state::State;

use crate::analysis::{
    Feasibility, Invariants, PieceRanking, Pieces, Pruning, Symmetries, completions,
};
use crate::bits::Common;
use crate::lanes::{Instructions, Portable, with_lanes};
use crate::notation::Description;
use crate::rule::{Rule, Term};

pub(crate) struct Machine {
    /// A number that is unique within this process.
    pub id: u64,
    pub description: Arc<Description>,
    pub invariants: Invariants,
    pub pieces: Pieces,
    /// The rules whose tests can pass under the invariants.
    pub rules: Vec<Rule>,
    /// The goals that do not contradict the invariants.
    pub goals: Vec<Vec<Term>>,
    pub feasibility: Feasibility,
    pub instructions: Instructions,
    pub layout: Layout,
    pub ranking: PieceRanking,
    pub forward: Moves,
    forward_by_rank: RankMoves,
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
    goal_count: OnceLock<Option<usize>>,
    symmetries: OnceLock<Symmetries>,
    /// The bytes that each depth adds to a perimeter. The tables compute this when they first need it.
    pub perimeter_sizes: OnceLock<Vec<u64>>,
}

impl Machine {
    pub fn new(
        description: Arc<Description>,
        (invariants, pieces): (Invariants, Pieces),
        rules: Vec<Rule>,
        is_portable: bool,
    ) -> Self {
        static MADE: AtomicU64 = AtomicU64::new(0);
        let is_possible = |goal: &&Vec<Term>| {
            invariants.allows(goal) && pieces.conflict(goal, &description).is_none()
        };
        let goals = Vec::from_iter(description.goals.iter().filter(is_possible).cloned());
        // Every goal state needs a rank. If a goal leaves some of the pieces open, its states may take those pieces apart.
        let fixed_sets =
            pieces.sets.iter().filter(|set| goals.iter().all(|goal| set.is_fixed_by(goal)));
        let ranking = PieceRanking::new(&invariants, fixed_sets.cloned().collect());
        let layout = Layout::new(&description);
        let reversed = Vec::from_iter(rules.iter().map(Rule::reversed));
        let patterns = FxHashSet::from_iter(rules.iter().map(|rule| (&rule.before, &rule.after)));
        Self {
            id: MADE.fetch_add(1, Relaxed),
            feasibility: Feasibility::new(&invariants, &rules, &goals),
            instructions: Instructions::new(description.domains.len(), is_portable),
            packed_goals: goals.iter().map(|goal| layout.pack_pattern(goal)).collect(),
            forward: Moves::new(&rules, &invariants, |_, _| {}),
            forward_by_rank: RankMoves::default(),
            backward: Moves::new(&reversed, &invariants, |_, _| {}),
            is_reversible: reversed
                .iter()
                .all(|rule| patterns.contains(&(&rule.before, &rule.after))),
            most_changes: rules.iter().map(|rule| rule.changes().count()).fold(1, usize::max),
            least_cost: rules.iter().map(|rule| rule.cost).min().unwrap_or(0),
            goal_tests: goals.iter().map(|goal| Goal::new(goal)).collect(),
            pruning: OnceLock::new(),
            shape: OnceLock::new(),
            goal_count: OnceLock::new(),
            symmetries: OnceLock::new(),
            perimeter_sizes: OnceLock::new(),
            description,
            invariants,
            pieces,
            rules,
            goals,
            layout,
            ranking,
        }
    }

    /// Returns the machine whose moves lead from a state to its predecessors under this machine.
    pub fn reversed(self: &Arc<Self>) -> Arc<Self> {
        if self.is_reversible {
            return self.clone();
        }
        let (invariants, rules) =
            ((self.invariants.clone(), self.pieces.clone()), self.rules.iter().map(Rule::reversed));
        Self::new(
            self.description.clone(),
            invariants,
            rules.collect(),
            self.instructions.level.is_none(),
        )
        .into()
    }

    /// Returns the move pruning. The effort to find it is limited by the size of the space, because a long analysis
    /// does not pay off in a small space.
    #[inline]
    pub fn pruning(&self) -> &Pruning {
        self.pruning.get_or_init(|| {
            Pruning::new(
                &self.invariants,
                &self.rules,
                self.ranking.count().clamp(500, 60_000) as usize,
            )
        })
    }

    pub fn symmetries(&self) -> &Symmetries {
        self.symmetries.get_or_init(|| {
            // A symmetry need not keep the invariants of the pieces. So it must keep both the goals of the text, and
            // those that remain for the tables to be built from.
            let goals = self.description.goals.iter().filter(|goal| self.invariants.allows(goal));
            Symmetries::find(
                &self.invariants,
                &self.rules,
                [&Vec::from_iter(goals.cloned()), &self.goals],
            )
        })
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
        let row = scratch.take(self.instructions.stride);
        self.layout.unpack(state, row);
        with_lanes!(self.instructions, lanes => self.ranking.rank(lanes, row))
    }

    /// Calls `visit` with the rank of each successor of the state that has this rank.
    #[inline(always)]
    pub fn successor_ranks(&self, rank: u64, mut visit: impl FnMut(u64)) {
        self.forward_by_rank.after(
            (&self.forward, &self.ranking),
            self.instructions,
            rank,
            |next, _| visit(next),
        );
    }

    pub fn unrank(&self, rank: u64) -> State {
        let mut scratch = RowScratch::new();
        let row = scratch.rows(self.instructions.stride).0;
        self.ranking.unrank(rank, row);
        self.layout.pack(row)
    }
}
