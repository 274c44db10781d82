//! Moves in place, with the redundant ones pruned, for the engines that keep no visited set.

use std::hash::Hasher;

use rustc_hash::FxHasher;
use search_core::InPlace;

use crate::bits::Ones;
use crate::machine::{Lanes, Machine, Scratch, State, with_lanes};
use crate::puzzle::{Psvn, RuleCost};

const BUCKETS: usize = 256;

/// The states along a path. A rule may overwrite what it did not test, so a move is unmade by dropping the last.
#[derive(Clone, Debug)]
pub struct Board {
    /// One after another.
    rows: Vec<u8>,
    /// A hash table of the rows: for each, its bucket, and how many rows there were up to the one before it there.
    chain: Vec<(u8, u32)>,
    buckets: Box<[u32; BUCKETS]>,
    /// Whether the last row is also an earlier one.
    has_cycle: bool,
}

/// A rule, and the history of move pruning after it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Move {
    pub(crate) rule: u32,
    history: u32,
}

impl Board {
    fn new(row: Vec<u8>) -> Self {
        let (stride, buckets) = (row.len(), Box::new([0; BUCKETS]));
        let mut board = Self { rows: row, chain: Vec::new(), buckets, has_cycle: false };
        board.enter(stride);
        board
    }

    #[inline]
    pub(crate) fn row(&self, machine: &Machine) -> &[u8] {
        &self.rows[self.rows.len() - machine.instructions.stride..]
    }

    fn push(&mut self, machine: &Machine, rule: u32) {
        let (stride, end) = (machine.instructions.stride, self.rows.len());
        self.rows.resize(end + stride, 0);
        let ((from, to), operator) = (
            self.rows[end - stride..].split_at_mut(stride),
            &machine.forward.operators[rule as usize],
        );
        with_lanes!(machine.instructions, lanes => lanes.apply(operator, from, to));
        self.enter(stride);
    }

    /// Puts the last row in the hash table.
    #[inline]
    fn enter(&mut self, stride: usize) {
        let (row, mut hasher) =
            (|count: usize| &self.rows[(count - 1) * stride..count * stride], FxHasher::default());
        let count = self.chain.len() + 1;
        hasher.write(row(count));
        let bucket = hasher.finish() as u8;
        let head = std::mem::replace(&mut self.buckets[usize::from(bucket)], count as u32);
        let mut earlier = head as usize;
        while earlier > 0 && row(earlier) != row(count) {
            earlier = self.chain[earlier - 1].1 as usize;
        }
        self.chain.push((bucket, head));
        self.has_cycle = earlier > 0;
    }

    #[inline]
    fn pop(&mut self, machine: &Machine) {
        if let Some((bucket, earlier)) = self.chain.pop() {
            self.buckets[usize::from(bucket)] = earlier;
            self.rows.truncate(self.chain.len() * machine.instructions.stride);
            self.has_cycle = false;
        }
    }
}

impl<C: RuleCost> InPlace for Psvn<C> {
    type Board = Board;
    type Move = Move;

    fn to_board(&self, state: &State) -> Board {
        Board::new(self.machine.row(state))
    }

    fn to_state(&self, board: &Board) -> State {
        self.machine.layout.pack(board.row(&self.machine))
    }

    #[inline]
    fn moves(
        &self,
        board: &Board,
        last: Option<Move>,
    ) -> impl DoubleEndedIterator<Item = (Move, C)> {
        let (machine, history) = (&*self.machine, last.map_or(0, |last| last.history as usize));
        let (row, pruning, moves) = (board.row(machine), machine.pruning(), &machine.forward);
        let blocks = if board.has_cycle { 0..0 } else { moves.blocks() };
        blocks.flat_map(move |block| {
            Ones(moves.applicable_in(block, row) & pruning.allowed(history, block)).map(
                move |bit| {
                    let rule = block * 64 + bit;
                    let cost = if C::IS_UNIT { 1 } else { moves.operators[rule].cost };
                    (
                        Move { rule: rule as u32, history: pruning.after(history, rule) as u32 },
                        C::of_move(cost),
                    )
                },
            )
        })
    }

    #[inline]
    fn make(&self, board: &mut Board, step: Move) {
        board.push(&self.machine, step.rule);
    }

    #[inline]
    fn unmake(&self, board: &mut Board, _: Move) {
        board.pop(&self.machine);
    }

    fn avoids_cycles(&self) -> bool {
        true
    }

    #[inline]
    fn first_to_goal(&self, board: &Board, mut moves: impl Iterator<Item = Move>) -> Option<usize> {
        let (machine, mut scratch) = (&*self.machine, Scratch::new());
        let (from, to) = (board.row(machine), scratch.rows(machine.instructions.stride).0);
        with_lanes!(machine.instructions, lanes => {
            let mut count = 0;
            loop {
                lanes.apply(&machine.forward.operators[moves.next()?.rule as usize], from, to);
                if machine.is_goal_row(lanes, to) {
                    break Some(count);
                }
                count += 1;
            }
        })
    }
}
