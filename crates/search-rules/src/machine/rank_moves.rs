//! Lists the moves of a state that is given by its rank, for a census or for building a table.

use std::sync::OnceLock;

use super::coordinates::Coordinates;
use super::{Moves, RowScratch, SetScratch};
use crate::analysis::PieceRanking;
use crate::bits::Common;
use crate::lanes::{Instructions, Lanes, with_lanes};

/// Applies one set of moves to the ranks of one ranking. It builds its move tables when it is first used.
#[derive(Default)]
pub(crate) struct RankMoves(OnceLock<Option<Coordinates>>);

impl RankMoves {
    /// Calls `visit` with the rank that each move leads to from `rank`, and with the index of the move's rule. Every
    /// call must pass the same moves and ranking.
    #[inline(always)]
    pub fn after(
        &self,
        (moves, ranking): (&Moves, &PieceRanking),
        instructions: Instructions,
        rank: u64,
        mut visit: impl FnMut(u64, usize),
    ) {
        match self.0.get_or_init(|| Coordinates::new(moves, instructions, ranking)) {
            Some(coordinates) => coordinates.after(rank, visit),
            None => after_unranking((moves, ranking), instructions, rank, &mut visit),
        }
    }
}

fn after_unranking(
    (moves, ranking): (&Moves, &PieceRanking),
    instructions: Instructions,
    rank: u64,
    visit: &mut dyn FnMut(u64, usize),
) {
    let (mut rows, mut set) = (RowScratch::new(), SetScratch::new());
    let (from, to) = rows.rows(instructions.stride);
    with_lanes!(instructions, lanes => {
        ranking.unrank(rank, from);
        let set = moves.find(from, set.take(moves.words()));
        for rule in Common::new(set, set) {
            let operator = &moves.operators[rule];
            for way in 0..operator.ways {
                lanes.apply(&operator.rewrite, from, to);
                operator.choose(way, |position, value| to[position] = value);
                visit(ranking.rank(lanes, to), rule);
            }
        }
    });
}
