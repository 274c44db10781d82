//! Additive pattern databases (Felner, Korf and Hanan 2004).
//!
//! Any few discs, with the others taken away, are the same puzzle in small. A move belongs to one
//! disc, so groups of discs add up, and one table serves them all.

use search_core::pattern::Builder;
use search_core::{Heuristic, StopReason, heuristic};

use super::{Discs, Hanoi};

/// The most that states times pairs of pegs may come to: 12 discs on 4 pegs.
const MAX_WORK: u64 = 1 << 28;

impl Hanoi {
    /// A consistent heuristic from a pattern database, with the table from `builder`.
    ///
    /// # Errors
    /// The builder met a limit.
    pub fn patterns(
        &self,
        builder: &Builder,
    ) -> Result<impl Heuristic<Self> + Clone + use<>, StopReason> {
        // On three pegs or fewer, more than eight discs would pass the 255 that an entry holds.
        let most = if self.pegs <= 3 { 8 } else { MAX_WORK.ilog(self.pegs) - 2 };
        let (discs, bits) = (most.min(self.discs), self.bits);
        let low = move |word: u64, discs: u32| word & ((1 << (discs * bits)) - 1);
        let small = Self { discs, goal: Discs(low(self.goal.0, discs)), ..*self };
        let Discs(goal) = small.goal;
        let table = builder
            .build(&format!("hanoi, {discs} discs to the last of {} pegs", self.pegs), small)?;
        // The largest discs go together. A last, short group is made up with discs that are home.
        let group = |end: u32| {
            let count = end.min(discs);
            table.lookup(move |all: &Discs| {
                Discs(goal ^ low(goal ^ all.0 >> ((end - count) * bits), count))
            })
        };
        Ok(heuristic::sum(
            (1..=self.discs).rev().step_by(discs as usize).map(group).collect::<Vec<_>>(),
        ))
    }
}
