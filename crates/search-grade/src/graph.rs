//! A state space that is written out in full, so that a host can answer the student's calls by itself.

use search_core::prelude::*;
use search_core::{EdgeCost, Predecessors};
use serde::Serialize;

/// A finite state space. States are referred to by their indices, and state 0 is the start.
#[derive(Clone, Debug, Default, Serialize)]
pub struct Graph {
    /// The name of each state. The student's function sees these names, so they must all differ.
    pub states: Vec<String>,
    /// The moves from each state.
    pub moves: Vec<Vec<Move>>,
    /// The goal states. A bidirectional search is given the first one.
    pub goals: Vec<usize>,
    /// The heuristic's estimate for each state.
    pub estimates: Vec<f64>,
}

/// An edge of a [`Graph`].
#[derive(Clone, Debug, Serialize)]
pub struct Move {
    /// The state that the move leads to.
    pub to: usize,
    /// The cost of the move. Only the A* exercise uses it.
    pub cost: f64,
    /// The name of the move, which may be empty.
    #[serde(skip)]
    pub action: String,
}

impl Graph {
    /// Returns the moves into each state. In these moves, `to` is the state that the real move comes from.
    pub fn reversed_moves(&self) -> Vec<Vec<Move>> {
        let mut reversed = vec![Vec::new(); self.states.len()];
        for (from, moves) in self.moves.iter().enumerate() {
            for step in moves {
                reversed[step.to].push(Move { to: from, ..step.clone() });
            }
        }
        reversed
    }

    pub(crate) fn edges(&self) -> impl Iterator<Item = (usize, &Move)> {
        let each = self.moves.iter().enumerate();
        each.flat_map(|(from, moves)| moves.iter().map(move |step| (from, step)))
    }

    pub(crate) fn has_edge(&self, from: usize, to: usize) -> bool {
        self.moves[from].iter().any(|step| step.to == to)
    }

    pub(crate) fn is_undirected(&self) -> bool {
        self.edges().all(|(from, step)| self.has_edge(step.to, from))
    }

    /// Returns whether the estimates are consistent. Some correct forms of A* need that.
    pub(crate) fn is_consistent(&self) -> bool {
        let estimates = &self.estimates;
        self.goals.iter().all(|&goal| estimates[goal] == 0.0)
            && self
                .edges()
                .all(|(from, step)| !exceeds(estimates[from], step.cost + estimates[step.to]))
    }

    pub(crate) fn fewest_moves(&self) -> Option<u32> {
        Search::new(&View::counting_moves(self), 0).run(Bfs::new()).cost()
    }

    pub(crate) fn least_cost(&self) -> Option<f64> {
        Search::new(&View::with_costs(self), 0).run(Dijkstra::new()).cost()
    }
}

/// Returns whether `a` is greater than `b` by more than a rounding error.
pub(crate) fn exceeds(a: f64, b: f64) -> bool {
    a - b > 1e-7 * b.abs().max(1.0)
}

/// A graph as a problem for the engines. `C` is `Unit` to count moves, or `f64` to use their costs.
pub(crate) struct View<'a, C> {
    pub graph: &'a Graph,
    reversed: Vec<Vec<Move>>,
    is_goal: Vec<bool>,
    cost: fn(f64) -> C,
}

impl<'a, C> View<'a, C> {
    fn new(graph: &'a Graph, cost: fn(f64) -> C) -> Self {
        let mut is_goal = vec![false; graph.states.len()];
        graph.goals.iter().for_each(|&goal| is_goal[goal] = true);
        Self { graph, reversed: graph.reversed_moves(), is_goal, cost }
    }
}

impl<'a> View<'a, Unit> {
    pub fn counting_moves(graph: &'a Graph) -> Self {
        Self::new(graph, |_| Unit)
    }
}

impl<'a> View<'a, f64> {
    pub fn with_costs(graph: &'a Graph) -> Self {
        Self::new(graph, |cost| cost)
    }
}

impl<C: EdgeCost> StateSpace for View<'_, C> {
    type State = usize;
    type Action = String;
    type Cost = C;

    fn successors(&self, &state: &usize, out: &mut impl Sink<Self>) {
        for step in &self.graph.moves[state] {
            out.push(step.action.clone(), step.to, (self.cost)(step.cost));
        }
    }
}

impl<C: EdgeCost> Predecessors for View<'_, C> {
    fn predecessors(&self, &state: &usize, out: &mut impl Sink<Self>) {
        for step in &self.reversed[state] {
            out.push(step.action.clone(), step.to, (self.cost)(step.cost));
        }
    }
}

impl<C: EdgeCost> Problem for View<'_, C> {
    fn is_goal(&self, &state: &usize) -> bool {
        self.is_goal[state]
    }
}

impl<C: EdgeCost> Goals for View<'_, C> {
    fn goals(&self) -> impl IntoIterator<Item = usize> {
        self.graph.goals.clone()
    }
}

impl Informed for View<'_, f64> {
    fn estimate(&self, &state: &usize) -> f64 {
        self.graph.estimates[state]
    }
}
