//! The one problem that the suite runs on, and its true answers.

use std::fmt;
use std::marker::PhantomData;

use search_core::prelude::*;
use search_core::{Cost, EdgeCost, Ranked, Scalar};

/// An endless graph has two halves of this many nodes, with no edge between them.
const HALF: u32 = 1 << 20;

/// A cost that an edge's number can be read as.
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
    /// Halves, which add up exactly.
    fn of(weight: i64) -> Option<Self> {
        Some(weight as f64 / 2.0)
    }
}

/// A directed graph with every capability: goals, predecessors, a heuristic, a distance and ranks. Its
/// states are numbers, and its costs are `C`.
#[derive(Clone, Debug)]
pub struct Graph<C: EdgeCost> {
    pub(crate) edges: Vec<(u32, u32, C)>,
    pub(crate) starts: Vec<u32>,
    pub(crate) goals: Vec<u32>,
    pub(crate) estimates: Vec<C::Total>,
    /// In place of edges, it has more states than any test reaches, and no way to the goal.
    pub(crate) is_endless: bool,
    /// A state whose moves cannot be listed.
    pub(crate) broken: Option<u32>,
    cost: PhantomData<C>,
}

impl<C: Weight> Graph<C> {
    /// `None` if some weight is no `C`.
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
            is_endless: false,
            broken: None,
            cost: PhantomData,
        })
    }

    pub(crate) fn endless() -> Option<Self> {
        Some(Self { is_endless: true, ..Self::new([(0, 0, 2)], vec![0], vec![HALF])? })
    }

    /// The least cost from `node` to a goal, by relaxing every edge until nothing changes.
    pub(crate) fn least_from(&self, node: u32) -> f64 {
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

    /// Gives each node an admissible estimate: the number of quarters of the truth that `share` says.
    pub(crate) fn inform(&mut self, mut share: impl FnMut() -> u32) {
        let estimate = |node| (self.least_from(node).min(40.0) * f64::from(share()) / 4.0) as u32;
        self.estimates = (0..32).map(estimate).map(Into::into).collect();
    }

    fn list(&self, node: u32, is_forward: bool, out: &mut impl Sink<Self>) {
        if self.broken == Some(node) {
            return out.fail("on purpose");
        } else if self.is_endless {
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
        if self.is_endless {
            return write!(f, "an endless graph in which each state counts as 100 kB");
        }
        let edges =
            self.edges.iter().map(|(from, to, cost)| format!("{from}>{to}:{:?}", cost.total()));
        let (starts, goals) = (&self.starts, &self.goals);
        write!(f, "edges {}; starts {starts:?}; goals {goals:?}", Vec::from_iter(edges).join(" "))?;
        if !self.estimates.is_empty() {
            write!(f, "; estimates of the states from 0 on {:?}", &self.estimates[..9])?;
        }
        self.broken.map_or(Ok(()), |state| write!(f, "; the moves of {state} cannot be listed"))
    }
}

impl<C: Weight> StateSpace for Graph<C> {
    type State = u32;
    /// The edge's place in the list.
    type Action = usize;
    type Cost = C;

    fn successors(&self, &node: &u32, out: &mut impl Sink<Self>) {
        self.list(node, true, out);
    }

    fn heap_bytes(&self, _: &u32) -> usize {
        if self.is_endless { 100_000 } else { 0 }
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
        if self.is_endless { 2 * u64::from(HALF) } else { 32 }
    }

    fn rank(&self, &node: &u32) -> u64 {
        node.into()
    }

    fn unrank(&self, rank: u64) -> u32 {
        rank as u32
    }

    /// Odd nodes decline, so that both ways of expanding are mixed in one search.
    fn successor_ranks(&self, rank: u64, mut visit: impl FnMut(u64)) -> bool {
        let is_listed = rank.is_multiple_of(2) && !self.is_endless && self.broken.is_none();
        let edges = self.edges.iter().filter(|edge| is_listed && u64::from(edge.0) == rank);
        edges.for_each(|edge| visit(edge.1.into()));
        is_listed
    }
}
