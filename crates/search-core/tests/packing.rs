//! Tests packed states, their ranks, bounds and memory, derived predecessors, and blurs. The results
//! are compared with those of simple reference loops.

use std::collections::{BTreeMap, BTreeSet, HashMap, VecDeque};
use std::fmt::Debug;
use std::hash::Hash;
use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

use proptest::strategy::{Strategy, ValueTree};
use proptest::test_runner::TestRunner;
use search_core::check::Fault;
use search_core::pattern::{Blur, Builder, Notice};
use search_core::prelude::*;
use search_core::{
    Dense, Encoded, Heuristic, Pack, Ranked, Successors, Workspace, checker, lineup, reversed,
};

/// Returns a packed space that has no moves.
fn without_moves<T: Clone + Eq + Hash + Pack>()
-> impl Ranked<State = T, Cost = Unit> + Encoded + Sync {
    Space::new(|_: &T| None).packed()
}

#[derive(Clone, Debug, PartialEq, Eq, Hash, PartialOrd, Ord, State)]
enum Piece {
    Nothing,
    Pawn(#[state(range = -1..=1)] i8),
    Tower {
        is_white: bool,
        #[state(below = 3, max_len = 2)]
        floors: Vec<u64>,
    },
}

#[derive(Clone, Debug, PartialEq, Eq, Hash, State)]
struct Board<T, const N: usize> {
    #[state(permutation, range = 1..5)]
    order: [u8; 2],
    #[state(below = N)]
    lit: BTreeSet<usize>,
    held: (Option<T>, ()),
}

#[test]
fn bounded_states_have_one_rank_each_and_no_gaps() {
    let space = without_moves::<Board<Piece, 3>>();
    // There are 4 * 3 orders and 2^3 sets. The piece is absent, or has one of
    // 1 + 3 + 2 * (1 + 3 + 9) values.
    assert_eq!(space.rank_count(), 12 * 8 * 31);
    let mut encodings = BTreeSet::new();
    for rank in 0..space.rank_count() {
        let (state, mut bytes) = (space.unrank(rank), vec![0; space.encoded_len()]);
        space.encode(&state, &mut bytes);
        assert_eq!((space.rank(&state), space.decode(&bytes)), (rank, state));
        assert!(encodings.insert(bytes));
    }
    assert_eq!(space.encoded_len(), 3);
}

#[test]
fn packing_and_encoding_preserve_every_value() {
    use proptest::arbitrary::any;
    use proptest::collection::{btree_map, btree_set, vec, vec_deque};
    let values = (
        vec(vec(any::<i64>(), 0..3), 0..3),
        vec(any::<char>(), 0..9).prop_map(String::from_iter),
        btree_set(any::<(u8, bool)>(), 0..4),
        btree_map(any::<u16>(), any::<Option<u32>>(), 0..3),
        vec_deque(any::<u64>(), 0..3),
        any::<(u128, i128, [i16; 3], Box<u64>, bool)>(),
    );
    let mut runner = TestRunner::deterministic();
    let values = Vec::from_iter((0..300).map(|_| values.new_tree(&mut runner).unwrap().current()));
    let space = without_moves();
    for value in &values {
        let mut bytes = vec![0; space.encoded_len()];
        space.encode(value, &mut bytes);
        assert_eq!(&space.decode(&bytes), value);
    }
    let twice = Search::from_starts(&space, [values.clone(), values.clone()].concat());
    assert_eq!(twice.layers().next(), Some(Ok(values)));
}

#[test]
fn a_value_out_of_bounds_is_always_reported() {
    let space = Space::new(|board: &Board<Piece, 3>| {
        let step = if let (Some(Piece::Pawn(step)), ()) = board.held { step + 1 } else { -1 };
        [Board { held: (Some(Piece::Pawn(step)), ()), ..board.clone() }]
    });
    let space = space.goal_where(|_| false).packed();
    let start = Board { order: [1, 2], lit: BTreeSet::new(), held: (None, ()) };
    let (search, said) = (Search::new(&space, start.clone()), |reason: Option<StopReason>| {
        reason.unwrap().to_string()
    });
    let expected = "a state is out of bounds: `Piece::Pawn.0` holds 2, which is not from -1 to 1";
    assert_eq!(said(search.clone().run(Bfs::new()).into_result().err()), expected);
    assert_eq!(
        said(search.clone().run(Dijkstra::new().store(Dense)).into_result().err()),
        expected
    );
    assert_eq!(said(search.clone().census().stopped), expected);
    assert_eq!(said(search.dense_census().stopped), expected);
    assert_eq!(
        checker!(&space, [start.clone()]).max_states(9).run().counterexamples[0].message,
        expected
    );

    let tall = Piece::Tower { is_white: true, floors: vec![0; 3] };
    for (start, expected) in [
        (
            Board { order: [2, 2], ..start.clone() },
            "`Board.order` holds [2, 2], which is not a permutation",
        ),
        (
            Board { order: [0, 2], ..start.clone() },
            "`Board.order` holds 0, which is not from 1 to 4",
        ),
        (
            Board { lit: [3].into(), ..start.clone() },
            "`Board.lit` holds 3, which is not from 0 to 2",
        ),
        (
            Board { held: (Some(tall), ()), ..start },
            "`Piece::Tower.floors` has a length of 3, and its `max_len` is 2",
        ),
    ] {
        let search = Search::new(&space, start);
        assert!(said(search.clone().census().stopped).ends_with(expected));
        assert!(said(search.dense_census().stopped).ends_with(expected));
    }
}

type Stacks = Vec<Vec<u8>>;

fn restack(stacks: &Stacks) -> Vec<((usize, usize), Stacks)> {
    let pairs = [(0, 1), (0, 2), (1, 0), (1, 2), (2, 0), (2, 1)];
    let moved = |(from, to): (usize, usize)| {
        let mut next = stacks.clone();
        let block = next[from].pop()?;
        next[to].push(block);
        Some(((from, to), next))
    };
    pairs.into_iter().filter_map(moved).collect()
}

fn tower(blocks: u8) -> Stacks {
    vec![(0..blocks).collect(), vec![], vec![]]
}

#[test]
fn packing_changes_no_path_no_count_and_no_event() {
    let goal = vec![vec![], vec![1], vec![0, 3, 2]];
    let plain =
        Space::named(restack).goal(goal).heuristic(|stacks| stacks[0].len() as u32).reversible();
    let small = packed(&plain);
    macro_rules! rows {
        ($space:expr, $limit:expr) => {{
            let rows = lineup!($space, width: 5, weight: 3.0).compare(&Search::new($space, tower(4)).max_expansions($limit)).rows;
            let reports = rows.into_iter().filter_map(|row| row.report.ok());
            Vec::from_iter(reports.map(|report| (report.outcome, report.partial, report.stats.expanded, report.stats.generated)))
        }};
    }
    for limit in [7, 3000] {
        let expected = rows!(&plain, limit);
        assert_eq!((expected.len(), rows!(&small, limit)), (14, expected));
    }
    macro_rules! answers {
        ($space:expr, $workspace:expr) => {{
            let (search, mut events) = (Search::new($space, tower(4)), Vec::new());
            let watched = search.clone().on_event(|event| events.push(format!("{event:?}")));
            let cost = watched.run_in($workspace, BidirectionalBfs::new()).cost();
            let mut paused = search.clone().paused(Bfs::new());
            paused.step(5);
            let distances = Vec::from_iter(
                search
                    .clone()
                    .distances()
                    .unwrap()
                    .iter()
                    .map(|(state, cost)| (state.clone(), cost)),
            );
            let paths = Vec::from_iter(search.clone().simple_paths().take(3));
            (cost, events, paused.frontier(), search.census().layers, distances, paths)
        }};
    }
    let mut workspace = Workspace::new();
    let expected = answers!(&plain, &mut workspace);
    assert_eq!(expected.3.iter().sum::<u64>(), 24 * 15);
    assert_eq!(answers!(&small, &mut workspace), expected);
    assert_eq!(answers!(&plain, &mut workspace), expected);
}

#[test]
fn threads_and_large_tables_do_not_change_a_packed_search() {
    let space = Space::new(|&(a, b): &(u16, u8)| {
        [(a.wrapping_mul(3), b), (a.wrapping_add(1), b ^ 1), (a / 2, b)]
    })
    .goal((0, 2));
    let work = |report: search_core::Report<_, (), u32>| {
        (report.outcome, report.stats.expanded, report.stats.generated)
    };
    let expected = (Outcome::Unreachable, 1 << 17, 3 << 17);
    assert_eq!(work(Search::new(&packed(&space), (1, 0)).run(Bfs::new())), expected);
    assert_eq!(work(Search::new(&packed(&space), (1, 0)).run(Bfs::new().parallel())), expected);
}

#[test]
fn heap_memory_is_estimated_without_heap_bytes() {
    fn counted<T: Clone + Eq + Hash + Debug>(state: T, allocated: usize) {
        let space = Space::new(|_: &T| None);
        let bytes = |starts| Search::from_starts(&space, starts).census().stats.peak_bytes;
        let tables = Space::new(|_: &T| None).with_heap_bytes(|_| 1);
        let counted = bytes(vec![state.clone()]) as f64;
        let floor = Search::new(&tables, state.clone()).census().stats.peak_bytes as f64;
        assert!(counted > floor, "{state:?}");
        // The tables of such a small search take 1 to 2 kB.
        let ratio = (counted - 1500.0) / allocated as f64;
        assert!((0.7..1.6).contains(&ratio), "{ratio} for {}", std::any::type_name::<T>());
    }
    counted(vec![vec![1_u8, 2, 3]; 1000], 1000 * (24 + 32));
    counted(vec!["word".to_owned(); 1000], 1000 * (24 + 32));
    counted(vec![(7_usize, 9_usize); 5000], 5000 * 16);
    counted(vec![[1_u8, 2]; 50_000], 50_000 * 2);
    counted(vec![vec![Some(1_u32); 9]; 1000], 1000 * (24 + 80));
    counted(BTreeMap::from_iter((0..9000_u32).map(|key| (key, key))), 9000 * 10);
}

/// The moves of a random graph. A state `(row, column)` is a node in each of two such graphs, so
/// the moves of the column do not depend on the row.
type Moves = Vec<Vec<(u8, u32)>>;

fn graphs() -> impl Iterator<Item = [Moves; 2]> {
    use proptest::collection::vec;
    let mut runner = TestRunner::deterministic();
    (0..60).map(move |_| {
        [(); 2].map(|()| {
            vec(vec((0..6_u8, 0..400_u32), 0..6), 6).new_tree(&mut runner).unwrap().current()
        })
    })
}

/// Returns the cost from each node to node 0.
fn to_zero(moves: &Moves) -> HashMap<u8, u32> {
    let (mut least, mut queue) = (HashMap::from([(0, 0)]), VecDeque::from([0]));
    while let Some(node) = queue.pop_front() {
        for (from, &(_, cost)) in (0..).zip(moves).flat_map(|(from, moves)| {
            moves.iter().filter(|step| step.0 == node).map(move |step| (from, step))
        }) {
            if least.get(&from).is_none_or(|&known| least[&node] + cost < known) {
                least.insert(from, least[&node] + cost);
                queue.push_back(from);
            }
        }
    }
    least
}

#[test]
fn blurred_tables_sum_to_the_true_cost_with_one_way_weighted_moves() {
    let mut solved = 0;
    for sides in graphs() {
        let moves = |&pair: &[u8; 2]| {
            let side = |side: usize| {
                sides[side].get(usize::from(pair[side])).into_iter().flatten().map(
                    move |&(to, cost)| {
                        (if side == 0 { [to, pair[1]] } else { [pair[0], to] }, cost)
                    },
                )
            };
            Vec::from_iter(side(0).chain(side(1)))
        };
        let (space, start) = (Space::weighted(moves).goal([0, 0]), [3, 4]);
        let blur = |side: usize| {
            Blur::new(&space, move |pair| if side == 0 { [pair[0], 9] } else { [9, pair[1]] })
        };
        let tables =
            [0, 1].map(|side| Builder::new().build_blurred("side", blur(side), [start]).unwrap());
        let sum = heuristic::sum(tables);
        checker!(&space, [start]).blur(blur(0)).heuristic("sum", &sum).run().assert_passed();
        let truth = to_zero(&sides[0]).get(&3).zip(to_zero(&sides[1]).get(&4)).map(|(a, b)| a + b);
        assert_eq!(Search::new(&space, start).run(AStar::new().heuristic(&sum)).cost(), truth);
        if let Some(truth) = truth {
            assert_eq!((sum.estimate(&space, &start), sum.is_consistent(&space)), (truth, true));
            solved += 1;
        }
    }
    assert!(solved > 10);
}

#[test]
fn counting_makes_tables_additive() {
    let space = Space::named(restack).goal_where(|stacks| stacks[2] == [0, 1, 2, 3]);
    let places = |stacks: &Stacks| {
        Vec::from_iter(stacks.iter().map(|stack| stack.iter().filter(|&&block| block < 9).count()))
    };
    let table = |half: u8| {
        let hide = move |&block: &u8| if block / 2 == half { block } else { 9 };
        let blur = move |stacks: &Stacks| {
            stacks.iter().map(|stack| stack.iter().map(hide).collect()).collect()
        };
        let is_goal =
            move |stacks: &Stacks| stacks[2].iter().copied().eq([0, 1, 2, 3].iter().map(hide));
        let blur = Blur::with_goal_test(&space, blur, is_goal)
            .counting(move |from, to| places(from) != places(to));
        Builder::new().build_blurred("half", blur, [tower(4)]).unwrap()
    };
    let sum = heuristic::sum([table(0), table(1)]);
    checker!(&space, [tower(4)]).heuristic("sum", &sum).run().assert_passed();
    // Three blocks move aside and then to their goal. The lowest block moves directly to its goal.
    assert_eq!(
        (sum.estimate(&space, &tower(4)), Search::new(&space, tower(4)).run(Bfs::new()).cost()),
        (7, Some(7))
    );
}

#[test]
fn an_unsound_blur_is_rejected_with_a_counterexample() {
    // The key opens the door, so a blur that takes the key away loses a move.
    let moves = |&(room, has_key): &(u8, bool)| {
        (room == 0 || has_key && room == 1).then_some((room + 1, true))
    };
    let space = Space::new(moves).goal((2, true));
    let blur = || Blur::new(&space, |&(room, _)| (room, false));
    let refusal = Builder::new().build_blurred("no key", blur(), [(0, false)]).err();
    let lost = "(1, true) has a move to (2, true), but blurred, (1, false) has none as cheap to (2, false)";
    assert_eq!(refusal.unwrap().to_string(), format!("the blur is unsound: {lost}"));
    let found = checker!(&space, [(0, false)]).blur(blur()).run().counterexamples.remove(0);
    assert_eq!((found.fault, found.path), (Fault::UnsoundBlur, vec![(0, false), (1, true)]));
}

#[test]
fn a_blurred_table_is_cached_until_its_problem_changes() {
    let (folder, rebuilt) = (tempfile::tempdir().unwrap(), Arc::new(AtomicUsize::new(0)));
    let counter = rebuilt.clone();
    let listen = move |notice: Notice<'_>| {
        _ = counter.fetch_add(matches!(notice, Notice::Rejected { .. }).into(), Relaxed)
    };
    let builder = Builder::new().cache_in(folder.path()).on_notice(listen);
    let estimate = |cost: u32, goal: u32, start: u32| {
        let moves = |&n: &u32| (n < 30_000).then_some((n + 1, cost));
        let space = Space::weighted(moves).goal(goal);
        let table = builder.build_blurred("line", Blur::new(&space, |&n| n), [start]).unwrap();
        (table.estimate(&space, &start), rebuilt.swap(0, Relaxed))
    };
    assert_eq!(estimate(1, 900, 5), (895, 0));
    assert_eq!(estimate(1, 900, 7), (893, 0));
    assert_eq!(estimate(2, 900, 7), (1786, 1));
    assert_eq!(estimate(2, 800, 7), (1586, 1));
    assert_eq!(estimate(2, 800, 0), (1600, 1));
}

#[test]
fn derived_predecessors_have_the_true_actions_and_costs() {
    // A move uphill costs more than the reverse move.
    let moves = |&n: &u32| {
        [("up", n + 1, 3), ("down", n.wrapping_sub(1), 1)].into_iter().filter(|step| step.1 <= 9)
    };
    let hill = Space::named_weighted(moves).reversible().goal(9);
    checker!(&hill, [0]).run().assert_passed();
    let before = Vec::from_iter(Successors::new().leading_to(&hill, &4).unwrap());
    assert_eq!(before, [("down", 5, 1), ("up", 3, 3)]);
    assert_eq!(Search::new(&hill, 0).run(BidirectionalDijkstra::new()).cost(), Some(27));
    assert_eq!(Search::new(&with_goal(reversed(&hill), 9), 0).run(Dijkstra::new()).cost(), Some(9));

    let one_way = Space::new(|&n: &u8| [(n + 1) % 5]).reversible();
    assert_eq!(checker!(&one_way, [0]).run().counterexamples[0].fault, Fault::NotReversible);
}

#[test]
fn ranks_and_an_encoding_can_be_added_in_any_order() {
    let ring = Space::new(|&n: &u8| [(n + 1) % 9])
        .encoded(1, |&n, bytes| bytes[0] = n, |bytes| bytes[0])
        .goal(0);
    let ring = ring.ranked(9, |&n| n.into(), |rank| rank as u8).predecessors(|&n| [(n + 8) % 9]);
    checker!(&ring, [4]).run().assert_passed();
    assert_eq!(ring.decode(&[5]), 5);
    assert!(Builder::new().build("ring", &ring).unwrap().costs().eq([0, 8, 7, 6, 5, 4, 3, 2, 1]));
}
