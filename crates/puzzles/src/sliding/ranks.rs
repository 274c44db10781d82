//! Ranks for the solvable boards of up to 16 cells. The [`lehmer`](super::lehmer) module explains the numbering.

use search_core::{Ranked, rank};

use super::rank_steps::RankSteps;
use super::rules::Sliding;
use super::tiles::{Packed, Tiles};

/// Only the boards that can reach the goal have ranks below `rank_count`.
impl<T: Tiles> Ranked for Sliding<T> {
    fn rank_count(&self) -> u64 {
        let cells = self.size.cells();
        if cells > Packed::MAX_CELLS { u64::MAX } else { rank::arrangements(cells, cells) / 2 }
    }

    #[inline]
    fn rank(&self, state: &T) -> u64 {
        let (number, parity) = self.ranking.order_of(state);
        if parity == self.ranking.parity {
            number * self.size.cells() as u64 + state.blank() as u64
        } else {
            u64::MAX
        }
    }

    fn unrank(&self, rank: u64) -> T {
        let ((code, blank), cells) =
            (self.ranking.decode(rank), self.size.cells().min(Packed::MAX_CELLS));
        // `unused` lists the tiles that are not yet placed, in four bits each, with the smallest in the lowest bits.
        let (mut unused, mut tiles) = (0x0FED_CBA9_8765_4321_u64, [0; Packed::MAX_CELLS]);
        for (index, &digit) in code[..cells - 1].iter().rev().enumerate() {
            let below = (1 << (4 * digit)) - 1;
            tiles[index + usize::from(index >= blank)] = (unused >> (4 * digit) & 15) as u8;
            unused = unused & below | unused >> 4 & !below;
        }
        T::pack(&tiles[..cells])
    }

    #[inline]
    fn successor_ranks(&self, rank: u64, mut visit: impl FnMut(u64)) -> bool {
        match self.rank_steps.get_or_init(|| RankSteps::new(self.ranking, &self.neighbours)) {
            Some(steps) => steps.successors(rank, visit),
            None => {
                let (code, blank) = self.ranking.decode(rank);
                for (_, cell) in self.neighbours[blank].iter() {
                    visit(rank.wrapping_add_signed(self.ranking.rank_change(&code, blank, cell)));
                }
            }
        }
        true
    }
}
