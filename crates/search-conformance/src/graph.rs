//! The problem that the suite runs on, and a simple reference solver for it.

use std::fmt;
use std::marker::PhantomData;

use search_core::prelude::*;
use search_core::{Cost, EdgeCost, Scalar};

/// The huge graph has two halves of this many nodes. No edge connects the halves.
const HALF: u32 = 1 << 20;

/// A cost type that the suite can create from the integer weight of an edge.
pub trait Weight: EdgeCost<Total: Scalar + Into<f64> + From<u32>> + Send + Sync {
    fn of(weight: i64) -> Option<Self>;
}

impl Weight for Unit {
    fn of(weight: i64) -> Option<Self> {
        (weight >= 0).then_some(Unit)
    }
}

impl Weight for u32 {
    fn of(weight: i64) -> Option<Self> {
        weight.try_into().ok()
    }
}

impl Weight for f64 {
    /// The cost is half the weight. Multiples of 0.5 add up without rounding errors.
    fn of(weight: i64) -> Option<Self> {
        Some(weight as f64 / 2.0)
    }
}

/// A directed graph that any engine can search. It has goals, predecessors, a heuristic, a distance function and ranks.
/// Its states are integers, and its costs have the type `C`.
#[derive(Clone, Debug)]
pub struct Graph<C: EdgeCost> {
    pub(crate) edges: Vec<(u32, u32, C)>,
    pub(crate) starts: Vec<u32>,
    pub(crate) goals: Vec<u32>,
    pub(crate) estimates: Vec<C::Total>,
    /// Whether this is the huge graph. That graph computes its edges, has more states than any test reaches, and has no
    /// path to the goal.
    pub(crate) is_huge: bool,
    /// A state for which listing the moves fails.
    pub(crate) failing_state: Option<u32>,
    cost: PhantomData<C>,
}

impl<C: Weight> Graph<C> {
    /// Creates a graph. Returns `None` if `C` cannot represent one of the weights.
    pub(crate) fn new(
        edges: impl IntoIterator<Item = (u32, u32, i64)>,
        starts: Vec<u32>,
        goals: Vec<u32>,
    ) -> Option<Self> {
        let edges = edges
            .into_iter()
            .map(|(from, to, weight)| Some((from, to, C::of(weight)?)))
            .collect::<Option<_>>()?;
        Some(Self {
            edges,
            starts,
            goals,
            estimates: Vec::new(),
            is_huge: false,
            failing_state: None,
            cost: PhantomData,
        })
    }

    pub(crate) fn huge() -> Option<Self> {
        Some(Self { is_huge: true, ..Self::new([(0, 0, 2)], vec![0], vec![HALF])? })
    }

    /// Returns the minimum cost from `node` to a goal. It relaxes edges until no cost changes.
    pub(crate) fn optimal_cost_from(&self, node: u32) -> f64 {
        let mut least: [f64; 32] = std::array::from_fn(|node| {
            if self.goals.contains(&(node as u32)) { 0.0 } else { f64::INFINITY }
        });
        while let Some(&(from, to, cost)) = self
            .edges
            .iter()
            .find(|edge| least[edge.1 as usize] + edge.2.total().into() < least[edge.0 as usize])
        {
            least[from as usize] = least[to as usize] + cost.total().into();
        }
        least[node as usize]
    }

    /// Sets an admissible estimate for each node. `quarters` is called for each node, and returns the estimate as a
    /// number of quarters of the true cost.
    pub(crate) fn set_estimates(&mut self, mut quarters: impl FnMut() -> u32) {
        let estimate =
            |node| (self.optimal_cost_from(node).min(40.0) * f64::from(quarters()) / 4.0) as u32;
        self.estimates = (0..32).map(estimate).map(Into::into).collect();
    }

    fn list(&self, node: u32, is_forward: bool, out: &mut impl Sink<Self>) {
        if self.failing_state == Some(node) {
            return out.fail("on purpose");
        } else if self.is_huge {
            let within_half = |next: u32| node / HALF * HALF + next % HALF;
            return [node + 1, 2 * node + 2]
                .into_iter()
                .for_each(|next| out.push(0, within_half(next), self.edges[0].2));
        }
        for (edge, &(from, to, cost)) in self.edges.iter().enumerate() {
            let [here, there] = if is_forward { [from, to] } else { [to, from] };
            if here == node {
                out.push(edge, there, cost);
            }
        }
    }
}

impl<C: Weight> fmt::Display for Graph<C> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if self.is_huge {
            return write!(f, "a huge graph in which each state counts as 100 kB");
        }
        let edges =
            self.edges.iter().map(|(from, to, cost)| format!("{from}>{to}:{:?}", cost.total()));
        let (starts, goals) = (&self.starts, &self.goals);
        write!(f, "edges {}; starts {starts:?}; goals {goals:?}", Vec::from_iter(edges).join(" "))?;
        if !self.estimates.is_empty() {
            write!(f, "; estimates of states 0 to 8 {:?}", &self.estimates[..9])?;
        }
        self.failing_state
            .map_or(Ok(()), |state| write!(f, "; the moves of {state} cannot be listed"))
    }
}

impl<C: Weight> StateSpace for Graph<C> {
    type State = u32;
    /// The index of the edge.
    type Action = usize;
    type Cost = C;

    fn successors(&self, &node: &u32, out: &mut impl Sink<Self>) {
        self.list(node, true, out);
    }

    fn heap_bytes(&self, _: &u32) -> usize {
        if self.is_huge { 100_000 } else { 0 }
    }
}

impl<C: Weight> Predecessors for Graph<C> {
    fn predecessors(&self, &node: &u32, out: &mut impl Sink<Self>) {
        self.list(node, false, out);
    }
}

impl<C: Weight> Problem for Graph<C> {
    fn is_goal(&self, node: &u32) -> bool {
        self.goals.contains(node)
    }
}

impl<C: Weight> Goals for Graph<C> {
    fn goals(&self) -> impl IntoIterator<Item = u32> {
        self.goals.clone()
    }
}

impl<C: Weight> Informed for Graph<C> {
    fn estimate(&self, &node: &u32) -> C::Total {
        self.estimates.get(node as usize).copied().unwrap_or(Cost::ZERO)
    }

    fn is_consistent(&self) -> bool {
        let estimate = |node| -> f64 { self.estimate(&node).into() };
        self.edges
            .iter()
            .all(|&(from, to, cost)| estimate(from) <= estimate(to) + cost.total().into())
    }
}

impl<C: Weight> Distance for Graph<C> {
    fn distance(&self, _: &u32, _: &u32) -> C::Total {
        Cost::ZERO
    }
}

impl<C: Weight> Ranked for Graph<C> {
    fn rank_count(&self) -> u64 {
        if self.is_huge { 2 * u64::from(HALF) } else { 32 }
    }

    fn rank(&self, &node: &u32) -> u64 {
        node.into()
    }

    fn unrank(&self, rank: u64) -> u32 {
        rank as u32
    }

    /// Only even nodes list their successors by rank, so that one search uses both ways of expanding a node.
    fn successor_ranks(&self, rank: u64, mut visit: impl FnMut(u64)) -> bool {
        let is_listed = rank.is_multiple_of(2) && !self.is_huge && self.failing_state.is_none();
        let edges = self.edges.iter().filter(|edge| is_listed && u64::from(edge.0) == rank);
        edges.for_each(|edge| visit(edge.1.into()));
        is_listed
    }
}
