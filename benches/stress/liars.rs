//! Searches spaces whose ranks and hashes are deliberately wrong. Run it under valgrind. An engine
//! may return any outcome, but it must not panic, hang or access invalid memory.

use std::hash::{Hash, Hasher};

use search_core::pattern::Builder;
use search_core::prelude::*;
use search_core::{Dense, Ranked, lineup};

/// Once in `odds` calls, replaces the right value with a wrong one, which is either small or huge.
fn lie(truth: u64, odds: u64) -> u64 {
    match fastrand::u64(..2 * odds) {
        0 => fastrand::u64(..2 * truth.clamp(1, 1 << 20)),
        1 => fastrand::u64(1 << 40..),
        _ => truth,
    }
}

#[derive(Clone, Debug)]
struct Shifty(u64, u64);

impl Hash for Shifty {
    fn hash<H: Hasher>(&self, hasher: &mut H) {
        lie(self.0, self.1).hash(hasher);
    }
}

impl PartialEq for Shifty {
    fn eq(&self, other: &Self) -> bool {
        lie(self.0, self.1) == other.0
    }
}

impl Eq for Shifty {}

struct Liar {
    states: u64,
    odds: u64,
}

impl StateSpace for Liar {
    type State = Shifty;
    type Action = ();
    type Cost = Unit;

    fn successors(&self, state: &Shifty, out: &mut impl Sink<Self>) {
        (1..4).for_each(|turn| {
            out.push((), Shifty((state.0 % self.states * 3 + turn) % self.states, self.odds), Unit)
        });
    }
}

impl Predecessors for Liar {
    fn predecessors(&self, state: &Shifty, out: &mut impl Sink<Self>) {
        self.successors(state, out);
    }
}

impl Distance for Liar {
    fn distance(&self, _: &Shifty, _: &Shifty) -> u32 {
        lie(0, self.odds) as u32
    }
}

impl Ranked for Liar {
    fn rank_count(&self) -> u64 {
        lie(self.states, self.odds)
    }

    fn rank(&self, state: &Shifty) -> u64 {
        lie(state.0, self.odds)
    }

    fn unrank(&self, rank: u64) -> Shifty {
        Shifty(lie(rank, self.odds), self.odds)
    }

    fn successor_ranks(&self, rank: u64, visit: impl FnMut(u64)) -> bool {
        (1..4)
            .map(|turn| lie((rank % self.states * 3 + turn) % self.states, self.odds))
            .for_each(visit);
        lie(1, self.odds) == 1
    }
}

pub fn run() {
    fastrand::seed(1);
    let mut searches = 0;
    // The largest size is big enough for the tables to use prefetching and huge pages.
    for (states, expansions, rounds) in [(10, 200, 200), (3000, 3000, 10), (1_000_000, 100_000, 1)]
    {
        for odds in [2, 20, 100_000].repeat(rounds) {
            let problem = with_goal(Liar { states, odds }, Shifty(states - 1, odds));
            let search = Search::new(&problem, Shifty(0, odds))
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
