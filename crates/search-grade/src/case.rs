//! One input on which a function is marked.

use serde::Serialize;

use crate::attempt::{Ending, show_number};
use crate::graph::{Graph, exceeds};

/// An input with its right answer.
#[derive(Clone, Debug, Serialize)]
#[serde(rename_all = "camelCase")]
pub struct Case {
    /// What the function is given.
    pub input: Input,
    /// The right answer. It is not serialized, so it never reaches the student's code.
    #[serde(skip)]
    pub expected: f64,
    /// The host stops a function that expands more states than this. Even a search that restarts from every state stays
    /// below the limit, but one that follows every path does not.
    pub max_expansions: usize,
    /// The number of calls that the host records.
    pub max_recorded: usize,
    /// The failing case of the least size is shown to the student.
    #[serde(skip)]
    pub(crate) size: usize,
    #[serde(skip)]
    pub(crate) purpose: Purpose,
}

/// The arguments of the student's function.
#[derive(Clone, Debug, Serialize)]
#[serde(rename_all = "camelCase")]
pub enum Input {
    /// The host answers the function's callbacks from this graph.
    Graph(Graph),
    /// The rows of a sliding puzzle, with 0 for the blank.
    Board([[u8; 3]; 2]),
    /// A lock with four wheels that start at `0000`.
    Lock {
        /// The codes that jam the lock.
        deadends: Vec<String>,
        /// The code that opens the lock.
        target: String,
    },
    /// A binary tree in level order, as LeetCode writes it.
    Tree(Vec<Option<i32>>),
}

/// The mistake that a case is built to expose.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Purpose {
    General,
    /// The puzzle that the student has open. It may be too large for a function that is correct but slow.
    Own,
    /// A tiny space with a cycle and no solution. A search without a visited set never ends on it.
    Cycle,
    /// A small space with very many shortest paths. A search that queues a state once for each path does not finish.
    ManyPaths,
    /// The state with the lowest estimate is not the one with the lowest g + h.
    MisleadingEstimate,
    /// A waiting state is reached again by a cheaper path.
    CheaperPath,
    /// The first move into the goal is not on the cheapest path.
    CostlyLastMove,
}

impl Case {
    pub(crate) fn new(input: Input, expected: Option<f64>, size: usize) -> Self {
        let states = if let Input::Graph(graph) = &input { graph.states.len() } else { 0 };
        Self {
            input,
            expected: expected.unwrap_or(-1.0),
            max_expansions: states.saturating_pow(2).min(50_000) * 4 + 1000,
            max_recorded: 400,
            size,
            purpose: Purpose::General,
        }
    }

    pub(crate) fn with_purpose(self, purpose: Purpose) -> Self {
        Self { purpose, ..self }
    }

    pub(crate) fn graph(&self) -> Option<&Graph> {
        if let Input::Graph(graph) = &self.input { Some(graph) } else { None }
    }

    pub(crate) fn is_answer(&self, number: Option<f64>) -> bool {
        number.is_some_and(|got| !exceeds(got, self.expected) && !exceeds(self.expected, got))
    }

    pub(crate) fn is_failed_by(&self, ending: &Ending) -> bool {
        let is_excused = self.purpose == Purpose::Own && ending.is_unfinished();
        !self.is_answer(ending.number()) && !is_excused
    }

    /// Describes the input. A puzzle from LeetCode is written as LeetCode writes it.
    pub fn describe(&self) -> String {
        match &self.input {
            Input::Graph(_) if self.purpose == Purpose::Own => "the puzzle that is open".into(),
            Input::Graph(graph) => describe_graph(graph),
            Input::Board(rows) => format!("board = {}", format!("{rows:?}").replace(' ', "")),
            Input::Lock { deadends, target } => {
                let deadends = format!("{deadends:?}").replace(' ', "");
                format!("deadends = {deadends}, target = {target:?}")
            }
            Input::Tree(items) => {
                let items = items.iter().map(|item| item.map_or("null".into(), |n| n.to_string()));
                format!("root = [{}]", Vec::from_iter(items).join(","))
            }
        }
    }
}

fn describe_graph(graph: &Graph) -> String {
    let name = |&state: &usize| &*graph.states[state];
    let has_costs = graph.edges().any(|(_, step)| step.cost != 1.0);
    let edges = Vec::from_iter(graph.edges().map(|(from, step)| {
        let cost = has_costs.then(|| format!(" (cost {})", show_number(step.cost)));
        format!("{}→{}{}", name(&from), name(&step.to), cost.unwrap_or_default())
    }));
    let moves = match edges.len() {
        0 => "no moves".into(),
        1 => format!("the move {}", edges[0]),
        2..=16 => format!("the moves {}", edges.join(", ")),
        count => format!("{count} moves between {} states", graph.states.len()),
    };
    let goals = Vec::from_iter(graph.goals.iter().map(name)).join(" or ");
    format!("a graph with the start {}, the goal {goals} and {moves}", name(&0))
}
