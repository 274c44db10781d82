//! Searches spaces whose ranks and hashes are deliberately wrong. Run it under valgrind. An engine
//! may return any outcome, but it must not panic, hang or access invalid memory.

use std::hash::{Hash, Hasher};

use search_core::pattern::Builder;
use search_core::prelude::*;
use search_core::{Dense, Ranked, lineup};

/// Once in `odds` calls, replaces the right value with a wrong one, which is either small or huge.
fn sometimes_wrong(truth: u64, odds: u64) -> u64 {
    match fastrand::u64(..2 * odds) {
        0 => fastrand::u64(..2 * truth.clamp(1, 1 << 20)),
        1 => fastrand::u64(1 << 40..),
        _ => truth,
    }
}

#[derive(Clone, Debug)]
struct UnreliableState(u64, u64);

impl Hash for UnreliableState {
    fn hash<H: Hasher>(&self, hasher: &mut H) {
        sometimes_wrong(self.0, self.1).hash(hasher);
    }
}

impl PartialEq for UnreliableState {
    fn eq(&self, other: &Self) -> bool {
        sometimes_wrong(self.0, self.1) == other.0
    }
}

impl Eq for UnreliableState {}

struct UnreliableSpace {
    states: u64,
    odds: u64,
}

impl StateSpace for UnreliableSpace {
    type State = UnreliableState;
    type Action = ();
    type Cost = Unit;

    fn successors(&self, state: &UnreliableState, out: &mut impl Sink<Self>) {
        (1..4).for_each(|turn| {
            out.push(
                (),
                UnreliableState((state.0 % self.states * 3 + turn) % self.states, self.odds),
                Unit,
            )
        });
    }
}

impl Predecessors for UnreliableSpace {
    fn predecessors(&self, state: &UnreliableState, out: &mut impl Sink<Self>) {
        self.successors(state, out);
    }
}

impl Distance for UnreliableSpace {
    fn distance(&self, _: &UnreliableState, _: &UnreliableState) -> u32 {
        sometimes_wrong(0, self.odds) as u32
    }
}

impl Ranked for UnreliableSpace {
    fn rank_count(&self) -> u64 {
        sometimes_wrong(self.states, self.odds)
    }

    fn rank(&self, state: &UnreliableState) -> u64 {
        sometimes_wrong(state.0, self.odds)
    }

    fn unrank(&self, rank: u64) -> UnreliableState {
        UnreliableState(sometimes_wrong(rank, self.odds), self.odds)
    }

    fn successor_ranks(&self, rank: u64, visit: impl FnMut(u64)) -> bool {
        (1..4)
            .map(|turn| sometimes_wrong((rank % self.states * 3 + turn) % self.states, self.odds))
            .for_each(visit);
        sometimes_wrong(1, self.odds) == 1
    }
}

pub fn run() {
    fastrand::seed(1);
    let mut searches = 0;
    // The largest size is big enough for the tables to use prefetching and huge pages.
    for (states, expansions, rounds) in [(10, 200, 200), (3000, 3000, 10), (1_000_000, 100_000, 1)]
    {
        for odds in [2, 20, 100_000].repeat(rounds) {
            let problem =
                with_goal(UnreliableSpace { states, odds }, UnreliableState(states - 1, odds));
            let search = Search::new(&problem, UnreliableState(0, odds))
                .max_expansions(expansions)
                .max_memory(50_000_000);
            searches += lineup!(&problem).compare(&search).rows.len();
            searches += lineup!(&problem, store: Dense).compare(&search).rows.len();
            let _ = search.clone().run(Bfs::new().parallel());
            let _ = (search.clone().census(), search.clone().dense_census());
            let _ = Builder::new().limits(search.current_limits().clone()).build("", &problem);
            searches += 4;
        }
    }
    println!("{searches} searches ended without a panic");
}
