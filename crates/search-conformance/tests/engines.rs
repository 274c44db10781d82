//! Checks that every bundled engine passes the suite, and that engines with common mistakes fail it.

use search_conformance::check;
use search_core::frontier::OpenList;
use search_core::kernel::{Algorithm, Found, Kernel, Mode, Order, Profile};
use search_core::prelude::*;
use search_core::{Contract, CostOf, Engine};

macro_rules! passing {
    ($($name:ident: $engine:expr,)*) => {$(
        #[test]
        fn $name() {
            check!($engine);
        }
    )*};
}

passing! {
    bfs: Bfs::new(),
    bidirectional_bfs: BidirectionalBfs::new(),
    dfs: Dfs::new(),
    branch_and_bound: BranchAndBound::new().heuristic(heuristic::Own),
    iddfs: Iddfs::new(),
    dijkstra: Dijkstra::new(),
    bidirectional_dijkstra: BidirectionalDijkstra::new(),
    astar: AStar::new(),
    bidirectional_astar: BidirectionalAStar::new(),
    idastar: IdaStar::new(),
    weighted_astar: WeightedAStar::new(1.5),
    greedy: Greedy::new(),
    beam: Beam::new(2),
    fringe: Fringe::new(),
    anytime_astar: AnytimeAStar::new(3.0),
}

/// Dijkstra's algorithm with one mistake.
#[derive(Clone, Copy, PartialEq)]
enum Faulty {
    TestsGoalsEarly,
    DropsNodes,
    EndsAnywhere,
}

impl Algorithm for Faulty {
    const PROFILE: Profile = Profile::new("faulty", Order::Priority("g"));
}

impl<S: Problem> Engine<S> for Faulty {
    type Frontier = OpenList<CostOf<S>>;

    fn search(&self, open: &mut Self::Frontier, search: &mut Kernel<S, impl Mode<S>>) -> Found<S> {
        while let Some(start) = search.next_start()? {
            search.relax(start)?.map_or(Ok(()), |node| open.push(search, node, node.cost))?;
        }
        while let Some(node) = open.pop(search) {
            if search.is_goal(node) || *self == Self::EndsAnywhere {
                return Ok(Some(node));
            }
            for child in search.expand(node)? {
                match search.relax(child)? {
                    Some(new) if *self == Self::TestsGoalsEarly && search.is_goal(new) => {
                        return Ok(Some(new));
                    }
                    Some(new) if *self != Self::DropsNodes => open.push(search, new, new.cost)?,
                    _ => {}
                }
            }
        }
        Ok(None)
    }

    fn guarantee(&self) -> Guarantee {
        Guarantee::Optimal
    }
}

#[test]
fn the_suite_describes_the_mistake_of_a_faulty_engine() {
    for (engine, expected) in [
        (Faulty::TestsGoalsEarly, "must process every child"),
        (Faulty::DropsNodes, "stops early without reaching a limit"),
    ] {
        let panic = std::panic::catch_unwind(|| check!(engine)).unwrap_err();
        let message = panic.downcast_ref::<String>().unwrap();
        assert!(message.starts_with("faulty") && message.contains(expected), "{message}");
        assert!(message.contains("\ngraph: edges") && message.contains("\nlimits: "), "{message}");
    }
}

#[test]
fn the_kernel_rejects_a_wrong_result_from_an_engine() {
    let space = Space::new(|&n: &u32| [n + 1]).goal(3);
    let outcome = |engine| Search::new(&space, 0).run(engine).outcome;
    assert_eq!(outcome(Faulty::DropsNodes), Outcome::Stopped(StopReason::Pruned));
    assert_eq!(
        outcome(Faulty::EndsAnywhere),
        Outcome::Stopped(StopReason::BrokenContract(Contract::NotAGoal))
    );
}
