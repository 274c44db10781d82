//! Tests that ranks, censuses, in-place moves and threads give the same answers as the ordinary
//! engines.

use proptest::collection::vec;
use proptest::prelude::*;
use search_core::check::Fault;
use search_core::heuristic::Incremental;
use search_core::prelude::*;
use search_core::{
    Contract, Dense, EdgeCost, Heuristic, InPlace, Ranked, Workspace, checker, lineup, rank,
};

use crate::graph::{Graph, unit};
use crate::random::{node, seeded, verify, with_heuristic};

impl<C: EdgeCost> Ranked for Graph<C> {
    fn rank_count(&self) -> u64 {
        128
    }

    fn rank(&self, &node: &char) -> u64 {
        node.into()
    }

    fn unrank(&self, rank: u64) -> char {
        char::from(rank as u8)
    }

    /// Returns `false` for one node, so that a search uses both this method and `successors`.
    fn successor_ranks(&self, rank: u64, mut visit: impl FnMut(u64)) -> bool {
        let node = self.unrank(rank);
        let edges = self.edges.iter().filter(|edge| edge.0 == node && node != 'e');
        edges.for_each(|edge| visit(edge.1.into()));
        node != 'e'
    }
}

impl<C: EdgeCost> InPlace for Graph<C> {
    type Board = char;
    type Move = usize;

    fn to_board(&self, &node: &char) -> char {
        node
    }

    fn to_state(&self, &node: &char) -> char {
        node
    }

    fn moves(&self, &node: &char, _: Option<usize>) -> impl DoubleEndedIterator<Item = (usize, C)> {
        self.edges
            .iter()
            .enumerate()
            .filter(move |(_, edge)| edge.0 == node)
            .map(|(index, edge)| (index, edge.2))
    }

    fn make(&self, node: &mut char, edge: usize) {
        *node = self.edges[edge].1;
    }

    fn unmake(&self, node: &mut char, edge: usize) {
        *node = self.edges[edge].0;
    }
}

/// The heuristic that reads the graph's table of estimates.
#[derive(Clone, Copy)]
struct Listed;

impl Heuristic<Graph<u32>> for Listed {
    fn estimate(&self, graph: &Graph<u32>, node: &char) -> u32 {
        graph.estimate(node)
    }
}

impl Incremental<Graph<u32>> for Listed {
    type Memo = ();

    fn memo(&self, _: &Graph<u32>, _: &char) {}

    fn estimate_after(&self, graph: &Graph<u32>, _: &char, _: u32, _: &mut (), edge: usize) -> u32 {
        graph.estimate(&graph.edges[edge].1)
    }
}

proptest! {
    #![proptest_config(seeded())]

    #[test]
    fn the_dense_store_changes_no_path_and_no_count(edges in vec((node(), node(), Just(Unit)), 0..24), starts in vec(node(), 0..3), goal in node()) {
        let graph = Graph::new(edges, goal);
        let search = || Search::from_starts(&graph, starts.clone());
        let rows = [lineup!(&graph), lineup!(&graph, store: Dense)].map(|lineup| {
            let reports = lineup.compare(&search()).rows.into_iter().map(|row| row.report.unwrap());
            reports.map(|report| (report.outcome, report.stats.expanded, report.stats.generated)).collect::<Vec<_>>()
        });
        assert_eq!(rows[0], rows[1]);

        let mut workspace = Workspace::new();
        for start in 'a'..='d' {
            let search = || Search::new(&graph, start);
            assert_eq!(search().run_in(&mut workspace, Bfs::new().store(Dense)).outcome, search().run_in(&mut workspace, Bfs::new()).outcome);
        }

        let sizes: Vec<u64> = search().layers().map(|layer| layer.unwrap().len() as u64).collect();
        let (hashed, dense) = (search().census(), search().dense_census());
        assert_eq!((&hashed.layers, &dense.layers, dense.stats.generated), (&sizes, &sizes, hashed.stats.generated));
    }

    #[test]
    fn an_in_place_search_is_optimal_or_stops(
        edges in vec((node(), node(), 1..9_u32), 0..22),
        starts in vec(node(), 0..3),
        goal in node(),
        shares in vec(0..=3_u32, 10),
        depth in 0..5_u32,
    ) {
        let graph = with_heuristic(Graph::new(edges, goal), &shares);
        let (search, engine) = (|| Search::from_starts(&graph, starts.clone()), IdaStar::new().heuristic(Listed).in_place());
        let is_solvable = search().run(Dijkstra::new()).path().is_some();
        let bounded = || search().max_expansions(if is_solvable { u64::MAX } else { 300 });
        let mut paused = bounded().paused(engine);
        while paused.step(1).is_none() {}
        for report in [bounded().run(engine), bounded().run(engine.parallel()), paused.finish()] {
            verify(&graph, &starts, !is_solvable, ("in place".into(), report));
        }
        verify(&graph, &starts, true, ("in place".into(), search().max_depth(depth).run(engine)));

        let mut events = [0, 0];
        let watched = bounded().on_event(|event| {
            events[0] += u64::from(event.kind == search_core::EventKind::Expand);
            events[1] += u64::from(event.action.is_some());
        });
        let [watched, plain] = [watched.run(engine), bounded().run(engine)].map(|report| (report.outcome, [report.stats.expanded, report.stats.generated]));
        assert!(watched == plain && events[0] == plain.1[0] && (events[1] == plain.1[1] || !is_solvable));
    }

    #[test]
    fn permutations_are_ranked_in_order_and_round_trip(total in 1..=40_usize, chosen in 1..=20_usize, seed: u64) {
        let chosen = if total > 20 { chosen.min(11) } else { chosen };
        let (chosen, count) = (chosen.min(total), rank::arrangements(total, chosen.min(total)));
        let [first, second] = [seed % count, (seed % count + 1) % count].map(|number| {
            let mut items = vec![0; chosen];
            rank::unrank_partial_permutation(number, total, &mut items);
            assert_eq!(rank::partial_permutation(&items, total), number);
            assert!(items.iter().enumerate().all(|(at, item)| usize::from(*item) < total && !items[..at].contains(item)));
            items
        });
        assert!(first < second || seed % count + 1 == count);
    }
}

#[test]
fn mixed_radix_digits() {
    let (radix, mut digits) = (|position: usize| [24, 60, 60][position], [0; 3]);
    rank::unrank_digits(3725, radix, &mut digits);
    assert_eq!((digits, rank::digits(&digits, radix)), ([1, 2, 5], 3725));
}

#[test]
fn a_digit_is_the_remainder_at_every_size() {
    for (radix, number) in
        (1..70).flat_map(|radix| (0..64).map(move |bits| (radix, u64::MAX >> bits)))
    {
        for number in [number, number / radix * radix, (number / radix * radix).saturating_sub(1)] {
            let mut digits = [0; 2];
            rank::unrank_digits(number, |_| radix, &mut digits);
            assert_eq!(digits.map(u64::from), [number / radix % radix, number % radix]);
        }
    }
}

#[test]
fn a_rank_out_of_range_is_reported() {
    let graph = unit("a>b", 'z');
    let graph = Graph { edges: [graph.edges, vec![('b', 'é', Unit)]].concat(), ..graph };
    let broken = StopReason::BrokenContract(Contract::RankOutOfRange);
    assert_eq!(Search::new(&graph, 'a').dense_census().stopped, Some(broken.clone()));
    for row in lineup!(&graph, store: Dense).compare(&Search::new(&graph, 'é')).rows {
        assert_eq!(row.report.unwrap().outcome, Outcome::Stopped(broken.clone()), "{}", row.label);
    }
    assert_eq!(checker!(&graph, ['a']).run().counterexamples[0].fault, Fault::BadRank);
}

#[test]
fn the_checker_catches_a_bad_unmake_and_a_one_way_move() {
    struct Careless;
    impl StateSpace for Careless {
        type State = u8;
        type Action = ();
        type Cost = Unit;
        fn successors(&self, n: &u8, out: &mut impl Sink<Self>) {
            out.push((), (n + 1) % 3, Unit);
        }
        fn is_reversible(&self) -> bool {
            true
        }
    }
    impl Problem for Careless {
        fn is_goal(&self, _: &u8) -> bool {
            false
        }
    }
    impl InPlace for Careless {
        type Board = u8;
        type Move = ();
        fn to_board(&self, &n: &u8) -> u8 {
            n
        }
        fn to_state(&self, &n: &u8) -> u8 {
            n
        }
        fn moves(&self, _: &u8, _: Option<()>) -> impl DoubleEndedIterator<Item = ((), Unit)> {
            std::iter::once(((), Unit))
        }
        fn make(&self, n: &mut u8, (): ()) {
            *n = (*n + 1) % 3;
        }
        fn unmake(&self, _: &mut u8, (): ()) {}
    }
    let findings = checker!(&Careless, [0]).in_place(heuristic::Zero).run();
    assert!(
        findings
            .counterexamples
            .iter()
            .map(|found| found.fault)
            .eq([Fault::NotReversible, Fault::BadInPlace])
    );
}
