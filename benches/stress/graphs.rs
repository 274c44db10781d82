//! Runs every engine and store on random graphs, and compares the answers with petgraph's.

use petgraph::graph::{DiGraph, NodeIndex};
use search_core::compare::Comparison;
use search_core::prelude::*;
use search_core::{Dense, EdgeCost, Ranked, lineup};

const NODES: usize = 12;

struct Graph<C> {
    edges: Vec<(usize, usize, C)>,
    /// The true distances according to petgraph, indexed by source and then by target.
    exact: Vec<Vec<Option<u128>>>,
    goal: usize,
    /// The heuristic at each node, in eighths of the true distance. If all the values are equal,
    /// the heuristic is consistent.
    shares: [u128; NODES],
}

impl<C: EdgeCost<Total = u32>> Graph<C> {
    fn new(random: &mut fastrand::Rng, cost: impl Fn(&mut fastrand::Rng) -> C) -> Self {
        let edges: Vec<_> = (0..random.usize(..36))
            .map(|_| (random.usize(..NODES), random.usize(..NODES), cost(random)))
            .collect();
        let mut plain = DiGraph::<(), u128>::from_edges(
            edges.iter().map(|edge| (edge.0 as u32, edge.1 as u32, u128::from(edge.2.total()))),
        );
        (plain.node_count()..NODES).for_each(|_| _ = plain.add_node(()));
        let from = |from| {
            let found = petgraph::algo::dijkstra(&plain, from, None, |edge| *edge.weight());
            (0..NODES).map(|to| found.get(&NodeIndex::new(to)).copied()).collect()
        };
        let shares = if random.bool() {
            [random.u128(..=8); NODES]
        } else {
            [(); NODES].map(|()| random.u128(..=8))
        };
        Self {
            exact: plain.node_indices().map(from).collect(),
            edges,
            goal: random.usize(..NODES),
            shares,
        }
    }

    fn fraction_of_distance(&self, from: usize, to: usize, eighths: u128) -> u32 {
        (self.exact[from][to].map_or(5000, |exact| exact.min(5000)) * eighths / 8) as u32
    }

    /// Returns how many engines ran.
    fn verify(&self, starts: &[usize], comparison: Comparison<Self>) -> usize {
        let best = starts.iter().filter_map(|&start| self.exact[start][self.goal]).min();
        let reports =
            comparison.rows.iter().filter_map(|row| Some((&row.label, row.report.as_ref().ok()?)));
        for (label, report) in reports.clone() {
            let is_right = match (&report.outcome, best) {
                (Outcome::Found(path), Some(best)) => {
                    match (u128::from(path.cost()), report.guarantee) {
                        (cost, Guarantee::WithinFactor(factor)) => {
                            best <= cost && cost as f64 <= factor * best as f64
                        }
                        (cost, guarantee) => cost == best || cost > best && !guarantee.is_optimal(),
                    }
                }
                (Outcome::Unreachable, None) => true,
                (Outcome::Stopped(StopReason::Overflow), _) => {
                    !report.guarantee.is_optimal() || best.is_none_or(|best| best > u32::MAX.into())
                }
                (Outcome::Stopped(reason), _) => *reason == StopReason::BeamWidth,
                _ => false,
            };
            assert!(
                is_right,
                "{label}: {report:?}, but petgraph gives {best:?} from {starts:?} to {} in {:?}",
                self.goal, self.edges
            );
        }
        reports.count()
    }
}

impl<C: EdgeCost> StateSpace for Graph<C> {
    type State = usize;
    type Action = ();
    type Cost = C;

    fn successors(&self, &node: &usize, out: &mut impl Sink<Self>) {
        self.edges
            .iter()
            .filter(|edge| edge.0 == node)
            .for_each(|edge| out.push((), edge.1, edge.2));
    }
}

impl<C: EdgeCost> Predecessors for Graph<C> {
    fn predecessors(&self, &node: &usize, out: &mut impl Sink<Self>) {
        self.edges
            .iter()
            .filter(|edge| edge.1 == node)
            .for_each(|edge| out.push((), edge.0, edge.2));
    }
}

impl<C: EdgeCost> Problem for Graph<C> {
    fn is_goal(&self, &node: &usize) -> bool {
        node == self.goal
    }
}

impl<C: EdgeCost> Goals for Graph<C> {
    fn goals(&self) -> impl IntoIterator<Item = usize> {
        [self.goal]
    }
}

impl<C: EdgeCost<Total = u32>> Informed for Graph<C> {
    fn estimate(&self, &node: &usize) -> u32 {
        self.fraction_of_distance(node, self.goal, self.shares[node])
    }

    fn is_consistent(&self) -> bool {
        self.shares == [self.shares[0]; NODES]
    }
}

impl<C: EdgeCost<Total = u32>> Distance for Graph<C> {
    fn distance(&self, &from: &usize, &to: &usize) -> u32 {
        self.fraction_of_distance(from, to, self.shares[0])
    }
}

impl<C: EdgeCost> Ranked for Graph<C> {
    fn rank_count(&self) -> u64 {
        NODES as u64
    }

    fn rank(&self, &node: &usize) -> u64 {
        node as u64
    }

    fn unrank(&self, rank: u64) -> usize {
        rank as usize
    }

    fn successor_ranks(&self, rank: u64, visit: impl FnMut(u64)) -> bool {
        self.edges
            .iter()
            .filter(|edge| edge.0 as u64 == rank)
            .map(|edge| edge.1 as u64)
            .for_each(visit);
        true
    }
}

/// Half of the graphs have unit costs. The others have costs that are zero, small, large or close
/// to the maximum value.
pub fn against_petgraph(graphs: usize) {
    let (mut random, mut searches) = (fastrand::Rng::with_seed(1), 0);
    macro_rules! check {
        ($graph:expr) => {
            let graph = $graph;
            let starts: Vec<_> = (0..random.usize(1..4)).map(|_| random.usize(..NODES)).collect();
            let (search, weight) = (Search::from_starts(&graph, starts.clone()), f64::from(random.u8(2..8)) / 2.0);
            searches += graph.verify(&starts, lineup!(&graph, weight: weight, width: 3).compare(&search));
            searches += graph.verify(&starts, lineup!(&graph, store: Dense, weight: weight, width: 3).compare(&search));
        };
    }
    for _ in 0..graphs / 2 {
        check!(Graph::new(&mut random, |_| Unit));
        check!(Graph::new(&mut random, |random| match random.u8(..10) {
            0..2 => 0,
            2..7 => random.u32(..9),
            7..9 => random.u32(..3000),
            _ => u32::MAX / random.u32(1..4) - random.u32(..9),
        }));
    }
    println!("{graphs} graphs, {searches} searches, none wrong");
}
