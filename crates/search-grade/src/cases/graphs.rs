//! The graphs on which the three search algorithms are marked.

use fastrand::Rng;

use crate::case::{Case, Input, Purpose};
use crate::exercise::Exercise;
use crate::graph::{Graph, Move};

const RANDOM_GRAPHS: usize = 60;

pub(super) fn cases(exercise: Exercise) -> Vec<Case> {
    let case = |graph, purpose| case(exercise, graph).with_purpose(purpose);
    let mut cases = Vec::from_iter(
        [
            ("", 'A'), // The start is the goal.
            ("", 'B'), // The start is a dead end.
            ("AB", 'B'),
            ("AB BA", 'A'),
            ("BA", 'B'), // The only move goes the wrong way.
            ("AA AB", 'B'),
            ("AB BC", 'C'),
            ("AB BA BC CB CD DC", 'D'),
            // A stack takes the long way in one of these two, whichever successor it tries first.
            ("AB AC BE CD DE", 'E'),
            ("AC AB BE CD DE", 'E'),
            // The two sides of a bidirectional search can first touch on a path that is not the shortest.
            ("AB AC BD DE EG CF FG", 'G'),
            ("AB AC CD DF FG BE EG", 'G'),
        ]
        .map(|(edges, goal)| case(written(edges, goal, &[]), Purpose::General)),
    );
    cases.push(case(written("AB BA BC CB DE ED EF FE", 'F', &[]), Purpose::Cycle));
    if exercise == Exercise::Astar {
        cases.extend([
            case(written("AC5 AB1 BC1", 'C', &[]), Purpose::CostlyLastMove),
            case(written("AC4 AB1 BC1 CD1", 'D', &[]), Purpose::CheaperPath),
            case(written("AB9 AC1 BE1 CD1 DE1", 'E', &[3, 1, 2, 1]), Purpose::MisleadingEstimate),
        ]);
    }
    let mut random = Rng::with_seed(773);
    for index in 0..RANDOM_GRAPHS {
        let graph = random_graph(exercise, 4 + index / 3, index % 2 == 0, &mut random);
        cases.push(case(graph, Purpose::General));
    }
    cases.extend([13, 28].map(|count| case(diamonds(count), Purpose::ManyPaths)));
    cases
}

pub(super) fn case(exercise: Exercise, graph: Graph) -> Case {
    let expected = match exercise {
        Exercise::Astar => graph.least_cost(),
        _ => graph.fewest_moves().map(f64::from),
    };
    let size = graph.states.len() * 100 + graph.edges().count();
    Case::new(Input::Graph(graph), expected, size)
}

/// Creates a graph without moves. Its states are named A to Z, then A2 to Z2, and so on.
fn unconnected(states: usize, goal: usize) -> Graph {
    let name = |state: usize| {
        let letter = char::from(b'A' + (state % 26) as u8);
        if state < 26 { letter.into() } else { format!("{letter}{}", state / 26 + 1) }
    };
    Graph {
        states: (0..states).map(name).collect(),
        moves: vec![Vec::new(); states],
        goals: vec![goal],
        estimates: vec![0.0; states],
    }
}

fn connect(graph: &mut Graph, from: usize, to: usize, cost: u8) {
    if !graph.has_edge(from, to) {
        graph.moves[from].push(Move { to, cost: cost.into(), action: String::new() });
    }
}

/// Creates a graph from edges such as `AB`, or `AB5` for a cost of 5.
fn written(edges: &str, goal: char, estimates: &[u8]) -> Graph {
    let index = |letter: u8| usize::from(letter - b'A');
    let last = edges.bytes().fold(goal as u8, u8::max);
    let mut graph = unconnected(index(last) + 1, index(goal as u8));
    for edge in edges.split_whitespace().map(str::as_bytes) {
        let cost = edge.get(2).map_or(1, |digit| digit - b'0');
        connect(&mut graph, index(edge[0]), index(edge[1]), cost);
    }
    for (slot, &estimate) in graph.estimates.iter_mut().zip(estimates) {
        *slot = estimate.into();
    }
    graph
}

/// Creates a chain of diamonds. Each diamond doubles the number of shortest paths.
fn diamonds(count: usize) -> Graph {
    let mut graph = unconnected(3 * count + 1, 3 * count);
    for top in (0..count).map(|diamond| 3 * diamond) {
        for side in [top + 1, top + 2] {
            connect(&mut graph, top, side, 1);
            connect(&mut graph, side, top + 3, 1);
        }
    }
    graph
}

/// Creates a graph whose moves join states with nearby indices, so that its paths are long.
fn random_graph(exercise: Exercise, states: usize, is_undirected: bool, random: &mut Rng) -> Graph {
    // `Rng::usize` would give other numbers in WebAssembly, where `usize` has 32 bits.
    let mut below = |limit: usize| random.u32(..limit as u32) as usize;
    let mut graph = unconnected(states, states - 1);
    for _ in 0..states * if is_undirected { 2 } else { 3 } {
        let from = below(states);
        let to = (from + below(7)).saturating_sub(2).min(states - 1);
        let cost = if exercise == Exercise::Astar { 1 + below(9) as u8 } else { 1 };
        if from != to {
            connect(&mut graph, from, to, cost);
            if is_undirected {
                connect(&mut graph, to, from, cost);
            }
        }
    }
    if exercise == Exercise::Bfs && below(4) == 0 {
        graph.goals.push(states - 2);
    }
    if exercise == Exercise::Astar {
        // A move spans at most four indices, and costs at least 1. So this estimate is consistent.
        graph.estimates =
            (0..states).map(|state| (states - 1 - state).div_ceil(4) as f64).collect();
    }
    graph
}
