//! Tests that batching and prefetching change no path and no count. The kernel uses them only in a
//! search that has no observer, so an observed search provides the expected results.

use search_core::prelude::*;
use search_core::{Dense, Ranked, Report, Workspace};

/// A space of numbers with pseudo-random moves. One state in a thousand has `most` moves, and the
/// others have `usual` moves. Listing the moves of the state `broken` fails.
#[derive(Clone, Copy, Debug)]
struct Scatter {
    size: u64,
    usual: u64,
    most: u64,
    broken: u64,
    gives_ranks: bool,
}

impl Scatter {
    fn moves(&self, n: u64) -> impl Iterator<Item = u64> {
        let count = if n % 1000 == 999 { self.most } else { self.usual };
        (0..count).map(move |turn| (n * (2 * turn + 3) + turn * turn + 1) % self.size)
    }
}

impl StateSpace for Scatter {
    type State = u64;
    type Action = ();
    type Cost = Unit;

    fn successors(&self, &n: &u64, out: &mut impl Sink<Self>) {
        self.moves(n).for_each(|next| out.push((), next, Unit));
        if n == self.broken {
            out.fail("broken");
        }
    }
}

impl Ranked for Scatter {
    fn rank_count(&self) -> u64 {
        self.size
    }

    fn rank(&self, &n: &u64) -> u64 {
        n
    }

    fn unrank(&self, n: u64) -> u64 {
        n
    }

    fn successor_ranks(&self, n: u64, visit: impl FnMut(u64)) -> bool {
        let gives = self.gives_ranks && n != self.broken;
        self.moves(n).filter(|_| gives).for_each(visit);
        gives
    }
}

fn summary(report: Report<u64, (), u32>) -> String {
    let ending = match report.outcome {
        Outcome::Found(path) => format!("{:?}", path.states()),
        Outcome::Unreachable => "unreachable".into(),
        Outcome::Stopped(reason) => reason.to_string(),
    };
    format!("{ending} after {} and {}", report.stats.expanded, report.stats.generated)
}

#[test]
fn batching_changes_no_path_and_no_count() {
    let (mut random, mut workspace) = (fastrand::Rng::with_seed(5), Workspace::new());
    for case in 0..60 {
        let size = if case % 20 == 0 { 140_009 } else { 3001 };
        let scatter = Scatter {
            size,
            usual: if size > 3001 { 2 } else { random.u64(2..7) },
            most: [3, 40, 200][random.usize(..3)],
            broken: random.u64(..4 * size),
            gives_ranks: random.bool(),
        };
        let space = with_goal(scatter, random.u64(..size * 5 / 4));
        let mut search = Search::from_starts(&space, [0, 7]).max_expansions(random.u64(..3 * size));
        if case % 5 == 1 {
            search = search.max_depth(random.u32(4..10));
        }
        let search = || search.clone();

        let expected = summary(search().on_event(|_| {}).run(Bfs::new()));
        let reports = [
            search().run(Bfs::new()),
            search().run_in(&mut workspace, Bfs::new().store(Dense)),
            search().run(Bfs::new().parallel()),
            search().run(Bfs::new().store(Dense).parallel()),
        ];
        assert_eq!(reports.map(summary), [&*expected; 4], "{scatter:?}");

        let expected = summary(search().on_event(|_| {}).run(Dijkstra::new()));
        assert_eq!(summary(search().run(Dijkstra::new().store(Dense))), expected, "{scatter:?}");
    }
}
