//! The spaces that these tests share.

use std::collections::HashMap;

use search_core::prelude::*;
use search_core::{Cost, EdgeCost};

/// An explicit graph. An action is an edge's position in the list.
#[derive(Debug)]
pub struct Graph<C: EdgeCost> {
    pub edges: Vec<(char, char, C)>,
    pub goals: Vec<char>,
    pub estimates: HashMap<char, C::Total>,
    pub distances: HashMap<(char, char), C::Total>,
}

impl<C: EdgeCost> Graph<C> {
    pub fn new(edges: impl IntoIterator<Item = (char, char, C)>, goal: char) -> Self {
        Self {
            edges: edges.into_iter().collect(),
            goals: vec![goal],
            estimates: HashMap::new(),
            distances: HashMap::new(),
        }
    }

    /// Parses `a>b:3` as a directed edge and `a-b:3` as an undirected one.
    fn parse(text: &str, goal: char, cost: impl Fn(&str) -> C) -> Self {
        let edges = text.split_whitespace().flat_map(|edge| {
            let [from, kind, to] = [0, 1, 2].map(|at| char::from(edge.as_bytes()[at]));
            let cost = cost(edge.get(4..).unwrap_or("1"));
            [(from, to, cost), (to, from, cost)].into_iter().take(if kind == '-' { 2 } else { 1 })
        });
        Self::new(edges, goal)
    }
}

pub fn weighted(text: &str, goal: char) -> Graph<u32> {
    Graph::parse(text, goal, |cost| cost.parse().unwrap())
}

pub fn unit(text: &str, goal: char) -> Graph<Unit> {
    Graph::parse(text, goal, |_| Unit)
}

impl<C: EdgeCost> StateSpace for Graph<C> {
    type State = char;
    type Action = usize;
    type Cost = C;

    fn successors(&self, state: &char, out: &mut impl Sink<Self>) {
        for (edge, &(_, to, cost)) in
            self.edges.iter().enumerate().filter(|(_, edge)| edge.0 == *state)
        {
            out.push(edge, to, cost);
        }
    }
}

impl<C: EdgeCost> Predecessors for Graph<C> {
    fn predecessors(&self, state: &char, out: &mut impl Sink<Self>) {
        for (edge, &(from, _, cost)) in
            self.edges.iter().enumerate().filter(|(_, edge)| edge.1 == *state)
        {
            out.push(edge, from, cost);
        }
    }
}

impl<C: EdgeCost> Problem for Graph<C> {
    fn is_goal(&self, state: &char) -> bool {
        self.goals.contains(state)
    }
}

impl<C: EdgeCost> Goals for Graph<C> {
    fn goals(&self) -> impl IntoIterator<Item = char> {
        self.goals.clone()
    }
}

impl<C: EdgeCost> Informed for Graph<C> {
    fn estimate(&self, state: &char) -> C::Total {
        self.estimates.get(state).copied().unwrap_or(Cost::ZERO)
    }

    fn is_consistent(&self) -> bool {
        self.edges.iter().all(|(from, to, cost)| {
            cost.total().checked_add(self.estimate(to)).is_none_or(|sum| self.estimate(from) <= sum)
        })
    }
}

impl<C: EdgeCost> Distance for Graph<C> {
    fn distance(&self, &from: &char, &to: &char) -> C::Total {
        self.distances.get(&(from, to)).copied().unwrap_or(Cost::ZERO)
    }
}

/// A space with unit costs that is defined by function pointers.
pub struct Rule<State> {
    pub forward: fn(&State) -> Result<Vec<State>, std::io::Error>,
    pub backward: fn(&State) -> Vec<State>,
    pub estimate: fn(&State) -> u32,
    pub goal: State,
}

/// Returns two infinite binary trees that never meet.
pub fn endless() -> Rule<i128> {
    let children = |&n: &i128| vec![n + n.signum(), (n * 2 + n.signum()) % (1 << 100)];
    Rule {
        forward: |&n| Ok(vec![n + 1, (n * 2 + 1) % (1 << 100)]),
        backward: children,
        estimate: |_| 0,
        goal: -1,
    }
}

impl<State: Clone + Eq + std::hash::Hash> StateSpace for Rule<State> {
    type State = State;
    type Action = ();
    type Cost = Unit;

    fn successors(&self, state: &State, out: &mut impl Sink<Self>) {
        match (self.forward)(state) {
            Ok(states) => states.into_iter().for_each(|next| out.push((), next, Unit)),
            Err(error) => out.fail(error),
        }
    }
}

impl<State: Clone + Eq + std::hash::Hash> Predecessors for Rule<State> {
    fn predecessors(&self, state: &State, out: &mut impl Sink<Self>) {
        (self.backward)(state).into_iter().for_each(|previous| out.push((), previous, Unit));
    }
}

impl<State: Clone + Eq + std::hash::Hash> Problem for Rule<State> {
    fn is_goal(&self, state: &State) -> bool {
        *state == self.goal
    }
}

impl<State: Clone + Eq + std::hash::Hash> Goals for Rule<State> {
    fn goals(&self) -> impl IntoIterator<Item = State> {
        [self.goal.clone()]
    }
}

impl<State: Clone + Eq + std::hash::Hash> Informed for Rule<State> {
    fn estimate(&self, state: &State) -> u32 {
        (self.estimate)(state)
    }

    fn is_consistent(&self) -> bool {
        true
    }
}

impl<State: Clone + Eq + std::hash::Hash> Distance for Rule<State> {
    fn distance(&self, _: &State, _: &State) -> u32 {
        0
    }
}
