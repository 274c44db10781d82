//! Implements [`InPlace`] for the engines that keep no visited set, such as IDA*. Move pruning is applied here, because
//! it is safe only without a visited set.

use std::hash::Hasher;

use rustc_hash::FxHasher;
use search_core::InPlace;

use crate::bits::Common;
use crate::lanes::{Lanes, Portable, with_lanes};
use crate::machine::{Goal, Machine, Moves, Operator, RowScratch, State};
use crate::puzzle::{Psvn, RuleCost};

/// The size of the hash table that detects cycles on the current path.
const BUCKETS: usize = 1024;

/// The stack of states on the current path. A rule may overwrite a value that it did not test, so a move cannot be
/// reversed. Instead, unmaking a move pops the last state.
#[derive(Clone, Debug)]
pub struct Board {
    /// The rows of the path, stored consecutively. Rows past the end of the path are left over from a longer path.
    rows: Vec<u8>,
    /// For each row, the set of rules that apply to it.
    sets: Vec<u64>,
    /// The links of a chained hash table of the rows. For each row, it holds the row's bucket and the previous row in
    /// that bucket. Rows are numbered from 1, and 0 ends a chain.
    chain: Vec<(u32, u32)>,
    buckets: Box<[u32; BUCKETS]>,
    /// Whether the last row equals an earlier row of the path.
    has_cycle: bool,
}

/// A move on a [`Board`]. It is kept to eight bytes, because the search copies it often.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Move {
    /// The index of the rule, plus [`Self::HAS_CHOICES`] if the rule has unbound variables.
    code: u32,
    /// The number of the outcome if the rule has unbound variables, and otherwise the pruning history after the move.
    detail: u32,
}

impl Move {
    /// This bit puts `code` past the last operator, so the bounds check in `apply` also separates the two kinds of move.
    const HAS_CHOICES: u32 = 1 << 31;

    /// Returns the move with this `index`, counting the outcomes of all `applicable` rules that have unbound variables.
    #[cold]
    fn nth_outcome(moves: &Moves, applicable: &[u64], mut index: u64) -> Self {
        for rule in moves.with_choices(applicable) {
            match index.checked_sub(moves.operators[rule].ways) {
                Some(rest) => index = rest,
                None => {
                    return Self { code: rule as u32 | Self::HAS_CHOICES, detail: index as u32 };
                }
            }
        }
        unreachable!("the index is less than the number of outcomes")
    }

    #[inline(always)]
    pub(crate) fn rule(self) -> usize {
        (self.code & !Self::HAS_CHOICES) as usize
    }

    /// Returns the pruning history after this move. A rule with unbound variables resets the history.
    #[inline(always)]
    fn history(self) -> usize {
        if self.code & Self::HAS_CHOICES == 0 { self.detail as usize } else { 0 }
    }

    /// Writes the row that this move produces from the row `from`.
    #[inline(always)]
    pub(crate) fn apply(
        self,
        lanes: impl Lanes,
        operators: &[Operator],
        from: &[u8],
        to: &mut [u8],
    ) {
        match operators.get(self.code as usize) {
            Some(operator) => lanes.apply(&operator.rewrite, from, to),
            None => self.apply_outcome(operators, from, to),
        }
    }

    #[cold]
    fn apply_outcome(self, operators: &[Operator], from: &[u8], to: &mut [u8]) {
        let operator = &operators[self.rule()];
        Portable.apply(&operator.rewrite, from, to);
        operator.choose(self.detail.into(), |position, value| to[position] = value);
    }
}

impl Board {
    fn new(machine: &Machine, state: &State) -> Self {
        let (rows, mut sets) = (machine.row(state), vec![0; machine.forward.words()]);
        machine.forward.find(&rows, &mut sets);
        let mut board = Self {
            rows,
            sets,
            chain: Vec::new(),
            buckets: Box::new([0; BUCKETS]),
            has_cycle: false,
        };
        board.enter(machine.instructions.stride);
        board
    }

    #[inline]
    pub(crate) fn row(&self, machine: &Machine) -> &[u8] {
        let stride = machine.instructions.stride;
        &self.rows[(self.chain.len() - 1) * stride..][..stride]
    }

    #[inline]
    fn applicable(&self, machine: &Machine) -> &[u64] {
        let words = machine.forward.words();
        if self.has_cycle { &[] } else { &self.sets[(self.chain.len() - 1) * words..][..words] }
    }

    fn push(&mut self, machine: &Machine, step: Move) {
        let (depth, stride, words) =
            (self.chain.len(), machine.instructions.stride, machine.forward.words());
        if self.rows.len() == depth * stride {
            self.rows.resize((depth + 1) * stride, 0);
            self.sets.resize((depth + 1) * words, 0);
        }
        let (from, to) = self.rows[(depth - 1) * stride..][..2 * stride].split_at_mut(stride);
        let (moves, set) = (&machine.forward, &mut self.sets[depth * words..]);
        with_lanes!(machine.instructions, lanes => {
            step.apply(lanes, &moves.operators, from, to);
            moves.find(to, set);
        });
        self.enter(stride);
    }

    /// Adds the next row to the hash table, and records whether that row closes a cycle.
    #[inline(always)]
    fn enter(&mut self, stride: usize) {
        let (row, count) =
            (|count: usize| &self.rows[(count - 1) * stride..][..stride], self.chain.len() + 1);
        let mut hasher = FxHasher::default();
        hasher.write(row(count));
        let bucket = (hasher.finish() % BUCKETS as u64) as u32;
        let head = std::mem::replace(&mut self.buckets[bucket as usize], count as u32);
        let mut earlier = head as usize;
        while earlier > 0 && row(earlier) != row(count) {
            earlier = self.chain[earlier - 1].1 as usize;
        }
        self.chain.push((bucket, head));
        self.has_cycle = earlier > 0;
    }

    #[inline]
    fn pop(&mut self) {
        if let Some((bucket, earlier)) = self.chain.pop() {
            (self.buckets[bucket as usize], self.has_cycle) = (earlier, false);
        }
    }
}

impl<C: RuleCost> InPlace for Psvn<C> {
    type Board = Board;
    type Move = Move;

    fn to_board(&self, state: &State) -> Board {
        Board::new(&self.machine, state)
    }

    fn to_state(&self, board: &Board) -> State {
        self.machine.layout.pack(board.row(&self.machine))
    }

    #[inline(always)]
    fn moves(
        &self,
        board: &Board,
        last: Option<Move>,
    ) -> impl DoubleEndedIterator<Item = (Move, C)> {
        let (machine, history) = (&*self.machine, last.map_or(0, Move::history));
        let (moves, pruning, applicable) =
            (&machine.forward, machine.pruning(), board.applicable(machine));
        let single_outcomes = Common::new(applicable, pruning.allowed(history)).map(move |rule| {
            Move { code: rule as u32, detail: pruning.after(history, rule) as u32 }
        });
        let count: u64 =
            moves.with_choices(applicable).map(|rule| moves.operators[rule].ways).sum();
        let other_outcomes =
            (0..count).map(move |index| Move::nth_outcome(moves, applicable, index));
        single_outcomes.chain(other_outcomes).map(move |step| {
            let cost = if C::IS_UNIT { 1 } else { moves.operators[step.rule()].cost };
            (step, C::of_move(cost))
        })
    }

    #[inline]
    fn make(&self, board: &mut Board, step: Move) {
        board.push(&self.machine, step);
    }

    #[inline]
    fn unmake(&self, board: &mut Board, _: Move) {
        board.pop();
    }

    fn avoids_cycles(&self) -> bool {
        true
    }

    #[inline]
    fn first_to_goal(
        &self,
        board: &Board,
        moves: impl Iterator<Item = Move>,
    ) -> Result<usize, usize> {
        let (machine, mut scratch) = (&*self.machine, RowScratch::new());
        let (from, to) = (board.row(machine), scratch.take(machine.instructions.stride));
        with_lanes!(machine.instructions, lanes => {
            // These are local to the block so that the compiler can keep them in registers.
            let (operators, goals, mut count) = (&machine.forward.operators[..], &machine.goal_tests[..], 0);
            for step in moves {
                step.apply(lanes, operators, from, to);
                if Goal::is_any(goals, lanes, to) {
                    return Ok(count);
                }
                count += 1;
            }
            Err(count)
        })
    }
}
