//! The moves that lie on a cheapest path, as a graph over state ids: counting and listing its paths.
//!
//! The graph is acyclic unless moves of no cost form a cycle. Nothing here recurses.

use std::fmt;

use crate::store::Id;

/// Why [`ShortestPaths::count`](super::ShortestPaths::count) has no number to give.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum CountError {
    /// There are 2<sup>128</sup> paths or more.
    Overflow,
    /// A cheapest path can go round a cycle that costs nothing, any number of times.
    ZeroCostCycle,
}

impl fmt::Display for CountError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::Overflow => "there are too many shortest paths to count in 128 bits",
            Self::ZeroCostCycle => "a cycle that costs nothing lies on a shortest path",
        })
    }
}

impl std::error::Error for CountError {}

/// A path as each state's id, with which of the parallel moves led to it.
pub(super) type Route = Vec<(Id, usize)>;

pub(super) struct PathGraph {
    /// `(from, to)`, sorted. A state with no edge out is a goal.
    edges: Vec<(Id, Id)>,
    /// A made-up state with an edge to each start. Every real id is less.
    root: Id,
    pub(super) on_path: Vec<bool>,
    /// Each state before its successors, or `None` if there is a cycle.
    order: Option<Vec<Id>>,
}

impl PathGraph {
    /// Keeps those of `edges` that lead to one of `goals`.
    pub(super) fn new(root: Id, mut edges: Vec<(Id, Id)>, mut goals: Vec<Id>) -> Self {
        let mut on_path = vec![false; root as usize + 1];
        edges.sort_unstable_by_key(|edge| edge.1);
        while let Some(id) = goals.pop() {
            if !std::mem::replace(&mut on_path[id as usize], true) {
                let incoming = &edges[edges.partition_point(|edge| edge.1 < id)..];
                goals.extend(incoming.iter().take_while(|edge| edge.1 == id).map(|edge| edge.0));
            }
        }
        edges.retain(|edge| on_path[edge.1 as usize]);
        edges.sort_unstable();
        let mut graph = Self { edges, root, on_path, order: None };
        graph.order = graph.topological_order();
        graph
    }

    fn edges_from(&self, id: Id) -> &[(Id, Id)] {
        let rest = &self.edges[self.edges.partition_point(|edge| edge.0 < id)..];
        &rest[..rest.partition_point(|edge| edge.0 == id)]
    }

    /// Kahn's algorithm.
    fn topological_order(&self) -> Option<Vec<Id>> {
        let mut waiting = vec![0_usize; self.on_path.len()];
        self.edges.iter().for_each(|edge| waiting[edge.1 as usize] += 1);
        let (mut order, mut next) = (vec![self.root], 0);
        while let Some(&id) = order.get(next) {
            next += 1;
            for &(_, to) in self.edges_from(id) {
                waiting[to as usize] -= 1;
                order.extend((waiting[to as usize] == 0).then_some(to));
            }
        }
        waiting.iter().all(|&count| count == 0).then_some(order)
    }

    pub(super) fn count(&self) -> Result<u128, CountError> {
        let mut paths = vec![0_u128; self.on_path.len()];
        for &id in self.order.as_ref().ok_or(CountError::ZeroCostCycle)?.iter().rev() {
            let edges = self.edges_from(id);
            let ends_here = u128::from(edges.is_empty() && id != self.root);
            let sum = edges
                .iter()
                .try_fold(ends_here, |sum, edge| sum.checked_add(paths[edge.1 as usize]));
            paths[id as usize] = sum.ok_or(CountError::Overflow)?;
        }
        Ok(paths[self.root as usize])
    }

    /// Every path that repeats no state. No step is taken that cannot end at a goal, so each path
    /// comes after polynomial work.
    pub(super) fn routes(&self) -> impl Iterator<Item = Route> {
        // For each state on the route, its edges and how many of them were tried.
        let mut stack = vec![(self.edges_from(self.root), 0)];
        let mut route = Route::new();
        let mut taken = vec![false; self.on_path.len()];
        std::iter::from_fn(move || {
            loop {
                let (edges, tried) = stack.last_mut()?;
                let Some(&(_, to)) = edges.get(*tried) else {
                    stack.pop();
                    taken[route.pop()?.0 as usize] = false;
                    continue;
                };
                let choice = edges[..*tried].iter().rev().take_while(|edge| edge.1 == to).count();
                *tried += 1;
                if self.order.is_none() && !self.reaches_goal(to, taken.clone()) {
                    continue;
                }
                taken[to as usize] = true;
                route.push((to, choice));
                stack.push((self.edges_from(to), 0));
                if self.edges_from(to).is_empty() {
                    return Some(route.clone());
                }
            }
        })
    }

    fn reaches_goal(&self, from: Id, mut barred: Vec<bool>) -> bool {
        let mut pending = vec![from];
        while let Some(id) = pending.pop() {
            if !std::mem::replace(&mut barred[id as usize], true) {
                let edges = self.edges_from(id);
                if edges.is_empty() {
                    return true;
                }
                pending.extend(edges.iter().map(|edge| edge.1));
            }
        }
        false
    }
}
