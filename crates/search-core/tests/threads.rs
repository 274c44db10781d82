//! Tests that a search gives the same answers on all threads as on one thread. `.ci/tutorial` runs
//! these tests again without the `rayon` feature.

use search_core::prelude::*;
use search_core::{InPlace, Ranked};

#[test]
fn parallel_bfs_has_the_same_path_and_counts_as_bfs() {
    let moves = |&n: &u64| [(n * 3 + 1) % 70_001, (n * 7 + 2) % 70_001, (n + 1) % 70_001];
    for (goal, expansions) in
        [(777, u64::MAX), (50_000, u64::MAX), (999_999, u64::MAX), (999_999, 54_321)]
    {
        let space = Space::new(moves).goal(goal);
        let search = || Search::new(&space, 0).max_expansions(expansions);
        let [one, all] = [search().run(Bfs::new()), search().run(Bfs::new().parallel())]
            .map(|report| (report.outcome, report.stats.expanded, report.stats.generated));
        assert_eq!(one, all);
    }
}

#[test]
#[cfg(feature = "rayon")]
fn parallel_bfs_matches_bfs_over_many_rounds_in_every_store() {
    const STATES: u32 = 700_001;
    fn compare<S: Problem<State: Send + Sync, Cost = Unit> + Sync>(
        space: &S,
        start: S::State,
        store: impl search_core::Store<S> + Send,
    ) {
        let summary = |report: search_core::ReportOf<S>| {
            (
                report.path().map(|path| path.states().to_vec()),
                report.stats.expanded,
                report.stats.generated,
            )
        };
        let one = summary(Search::new(space, start.clone()).run(Bfs::new().store(store.clone())));
        assert!(one.0.is_some() && one.1 > 200_000, "{}", one.1);
        for threads in [2, 3] {
            let pool = rayon::ThreadPoolBuilder::new().num_threads(threads).build().unwrap();
            let all = pool.install(|| {
                summary(
                    Search::new(space, start.clone())
                        .run(Bfs::new().parallel().store(store.clone())),
                )
            });
            assert!(one == all, "{threads} threads");
        }
    }
    // The first two moves commute, so many children of nearby nodes are equal.
    let moves = |&n: &u32| [n + 1, n + 1000, n * 3, n * 7 + 2].map(|next| next % STATES);
    let goal =
        Search::new(&Space::new(moves), 0).layers().flat_map(Result::unwrap).nth(600_000).unwrap();
    let space = || Space::new(moves).goal(goal);
    compare(&space(), 0, Hashed::new());
    compare(&space().ranked(STATES.into(), |&n| n.into(), |rank| rank as u32), 0, Dense);
    // These states are packed into different numbers of words.
    let list = |n: u32| vec![n; 1 + n as usize % 4];
    let lists = Space::new(move |state: &Vec<u32>| moves(&state[0]).map(list)).goal(list(goal));
    compare(&packed(lists), list(0), Hashed::new());
}

#[test]
fn a_panic_on_a_worker_thread_reaches_the_caller() {
    struct Brittle;
    impl StateSpace for Brittle {
        type State = u64;
        type Action = ();
        type Cost = Unit;
        fn successors(&self, &n: &u64, out: &mut impl Sink<Self>) {
            assert!(n != 40_000, "on purpose");
            [2 * n, 2 * n + 1].into_iter().for_each(|next| out.push((), next % (1 << 19), Unit));
        }
    }
    impl Predecessors for Brittle {
        fn predecessors(&self, n: &u64, out: &mut impl Sink<Self>) {
            self.successors(n, out);
        }
    }
    impl Ranked for Brittle {
        fn rank_count(&self) -> u64 {
            1 << 19
        }
        fn rank(&self, &n: &u64) -> u64 {
            n
        }
        fn unrank(&self, n: u64) -> u64 {
            n
        }
    }
    let works: [fn(); 3] = [
        || _ = Search::new(&Brittle, 1).dense_census(),
        || _ = Search::new(&with_goal(Brittle, u64::MAX), 1).run(Bfs::new().parallel()),
        || _ = search_core::pattern::Builder::new().build("", with_goal(Brittle, 1)),
    ];
    for work in works {
        assert_eq!(std::panic::catch_unwind(work).unwrap_err().downcast_ref(), Some(&"on purpose"));
    }
}

/// The goal is a number. A move adds 1, 10 or 100, or doubles the number, and can be made in place.
struct Sums(u64);

const MOVES: [fn(u64) -> u64; 4] = [|n| n + 1, |n| n + 10, |n| n + 100, |n| n * 2];

impl StateSpace for Sums {
    type State = u64;
    type Action = usize;
    type Cost = Unit;

    fn successors(&self, &n: &u64, out: &mut impl Sink<Self>) {
        (0..4).for_each(|step| out.push(step, MOVES[step](n), Unit));
    }
}

impl Problem for Sums {
    fn is_goal(&self, &n: &u64) -> bool {
        n == self.0
    }
}

impl InPlace for Sums {
    type Board = u64;
    type Move = usize;

    fn to_board(&self, &n: &u64) -> u64 {
        n
    }

    fn to_state(&self, &n: &u64) -> u64 {
        n
    }

    fn moves(&self, _: &u64, _: Option<usize>) -> impl DoubleEndedIterator<Item = (usize, Unit)> {
        (0..4).map(|step| (step, Unit))
    }

    fn make(&self, n: &mut u64, step: usize) {
        *n = MOVES[step](*n);
    }

    fn unmake(&self, n: &mut u64, step: usize) {
        *n = if step == 3 { *n / 2 } else { *n - MOVES[step](0) };
    }
}

#[test]
fn parallel_idastar_is_optimal_and_obeys_its_limit() {
    let engine = IdaStar::new().heuristic(heuristic::Zero).in_place();
    let (small, large) = (Sums(777), Sums(19_968));
    let counts = |report: search_core::ReportOf<Sums>| {
        (report.stats.expanded, report.stats.generated, report.outcome)
    };
    assert_eq!(
        counts(Search::new(&small, 1).run(engine.parallel())),
        counts(Search::new(&small, 1).run(engine))
    );

    let report = Search::new(&large, 1).run(engine.parallel());
    assert!(report.stats.expanded > 300_000, "too small to be shared: {report}");
    assert_eq!(report.cost(), Search::new(&large, 1).run(Bfs::new()).cost());
    let report = Search::new(&large, 1).max_expansions(300_000).run(engine.parallel());
    assert_eq!(report.outcome, Outcome::Stopped(StopReason::ExpansionLimit));
    assert!((290_000..=300_000).contains(&report.stats.expanded), "{report}");
}

#[test]
fn parallel_astar_is_optimal_and_obeys_its_limits() {
    const STATES: u32 = 60_013;
    let moves = |&n: &u32| {
        [((n * 3 + 1) % STATES, 2_u32), ((n * 7 + 2) % STATES, 3), ((n + 1) % STATES, 2), (n, 0)]
    };
    let everything = Space::weighted(moves);
    let distances = Search::new(&everything, 0).distances().unwrap();
    let (farthest, cost) = distances.farthest().map(|(states, cost)| (*states[0], cost)).unwrap();
    // This heuristic is admissible but not consistent, so states are reopened.
    let erratic = |&n: &u32| if n == farthest { 0 } else { n % 3 };
    let (engine, space) = (AStar::new().heuristic(erratic), Space::weighted(moves).goal(farthest));
    let search = || Search::new(&space, 0);
    let (alone, shared) = (search().run(engine), search().run(engine.parallel()));
    assert_eq!([alone.cost(), shared.cost()], [Some(cost); 2]);
    assert!(
        cfg!(not(feature = "rayon"))
            || std::thread::available_parallelism().unwrap().get() == 1
            || shared.stats.expanded != alone.stats.expanded
    );

    let stopped = search().max_expansions(alone.stats.expanded / 2).run(engine.parallel());
    assert_eq!(
        (stopped.outcome, stopped.stats.expanded),
        (Outcome::Stopped(StopReason::ExpansionLimit), alone.stats.expanded / 2)
    );
    assert!(stopped.lower_bound.unwrap() <= cost);
    let cramped = search().max_memory(alone.stats.peak_bytes / 2).run(engine.parallel());
    assert!(
        cramped.outcome == Outcome::Stopped(StopReason::MemoryLimit)
            && cramped.stats.peak_bytes <= alone.stats.peak_bytes / 2
    );

    let nowhere = Space::weighted(moves).goal(STATES);
    let mut paused =
        Search::new(&nowhere, 0).paused(AStar::new().heuristic(heuristic::Zero).parallel());
    let report =
        std::iter::repeat_with(|| paused.step(7001).cloned()).find_map(|report| report).unwrap();
    assert_eq!(report.outcome, Outcome::Unreachable);
}

#[test]
fn a_parallel_engine_uses_the_store_that_generic_code_gives_it() {
    use search_core::kernel::Algorithm;
    use search_core::{Dense, Engine, Ranked};

    fn on_dense<S: Ranked + Problem<State = u32, Cost = Unit>>(
        space: &S,
        engine: impl Engine<S>,
    ) -> (u32, usize) {
        let report = Search::new(space, 1).run(Algorithm::store(engine, Dense));
        (report.cost().unwrap(), report.stats.peak_bytes)
    }
    const RANKS: u32 = 4_000_000;
    let moves = |&n: &u32| [n + 1, n * 2].into_iter().filter(|&next| next < RANKS);
    let space =
        Space::new(moves).ranked(RANKS.into(), |&n| n.into(), |rank| rank as u32).goal(1_000_000);
    let blind = AStar::new().heuristic(heuristic::Zero);
    for (cost, bytes) in
        [on_dense(&space, Bfs::new().parallel()), on_dense(&space, blind.parallel())]
    {
        // A million is 11110100001001000000 in binary: 19 doublings and 6 additions.
        assert_eq!(cost, 25);
        assert!(bytes >= 4 * RANKS as usize, "{bytes}");
    }
}
