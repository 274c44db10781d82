//! Counts and lists the cheapest paths, using a graph of the moves that lie on those paths. The nodes of the graph are
//! state ids.
//!
//! The graph is acyclic unless zero-cost moves form a cycle. No function here is recursive, so a long path cannot
//! overflow the stack.

use std::fmt;

use crate::store::Id;

/// The reason why [`ShortestPaths::count`](super::ShortestPaths::count) cannot return a number.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum CountError {
    /// There are 2<sup>128</sup> paths or more.
    Overflow,
    /// There are infinitely many paths, because a cheapest path can repeat a zero-cost cycle any number of times.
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

/// A path. Each entry is the id of a state, and the index of the move to that state among any parallel moves.
pub(super) type Route = Vec<(Id, usize)>;

pub(super) struct PathGraph {
    /// The edges as sorted `(from, to)` pairs. A state with no outgoing edge is a goal.
    edges: Vec<(Id, Id)>,
    /// An artificial state that has an edge to each start. Its id is greater than every real id.
    root: Id,
    pub(super) on_path: Vec<bool>,
    /// The states in topological order, or `None` if the graph has a cycle.
    order: Option<Vec<Id>>,
}

impl PathGraph {
    /// Builds the graph from the `edges` that lie on a path to one of the `goals`.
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

    /// Sorts the states with Kahn's algorithm. Returns `None` if the graph has a cycle.
    fn topological_order(&self) -> Option<Vec<Id>> {
        let mut in_degree = vec![0_usize; self.on_path.len()];
        self.edges.iter().for_each(|edge| in_degree[edge.1 as usize] += 1);
        let (mut order, mut next) = (vec![self.root], 0);
        while let Some(&id) = order.get(next) {
            next += 1;
            for &(_, to) in self.edges_from(id) {
                in_degree[to as usize] -= 1;
                order.extend((in_degree[to as usize] == 0).then_some(to));
            }
        }
        in_degree.iter().all(|&count| count == 0).then_some(order)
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

    /// Returns every path that repeats no state. The traversal follows an edge only if a goal can still be reached, so
    /// it finds each path in polynomial time.
    pub(super) fn routes(&self) -> impl Iterator<Item = Route> {
        // For each state on the route, the stack holds its edges and the number of those edges that were tried.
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

    /// Returns whether some path leads from `from` to a goal without visiting a blocked state.
    fn reaches_goal(&self, from: Id, mut blocked: Vec<bool>) -> bool {
        let mut pending = vec![from];
        while let Some(id) = pending.pop() {
            if !std::mem::replace(&mut blocked[id as usize], true) {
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
