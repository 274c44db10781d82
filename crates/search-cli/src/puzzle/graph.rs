use std::path::PathBuf;
use std::sync::Arc;

use puzzles::graph::{Format, Graph, Node};
use search_core::analysis::Census;
use search_core::check::Checker;
use search_core::compare::Lineup;
use search_core::heuristic::Own;
use search_core::{
    Hashed, Limits, Observer, Ranked, Search, Unweighted, WithGoal, checker, unweighted, with_goal,
};

use super::{Puzzle, end};
use crate::failure::Failure;
use crate::guide::Guide;
use crate::input::{self, Reading};
use crate::instance::{Instances, just};
use crate::model::{Model, Setup, ranked_lineup};
use crate::number::Number;
use crate::scale;

#[derive(clap::Args)]
pub struct Arguments {
    /// A list of from,to[,cost], a matrix, or a DIMACS or Matrix Market file; - for standard input
    #[arg(value_name = "FILE")]
    source: PathBuf,

    /// The node to start from
    #[arg(long, value_name = "NODE", allow_hyphen_values = true)]
    from: String,

    /// The node to reach
    #[arg(long, value_name = "NODE", allow_hyphen_values = true)]
    to: Option<String>,

    /// Let every edge be taken both ways
    #[arg(long)]
    undirected: bool,

    /// edge-list, gephi, networkx, matrix, dimacs or matrix-market [default: what the file shows]
    #[arg(long, help_heading = "Reading")]
    format: Option<Format>,

    #[command(flatten)]
    table: input::Comments,
}

impl Puzzle for Arguments {
    const NAME: &'static str = "graph";
    const ABOUT: &'static str = "Find the cheapest route between two nodes of a graph";
    const EXAMPLE: &'static [&'static str] = &["roads.csv", "--from", "Asti", "--to", "Cuneo"];
    const HEURISTICS: &'static [Guide] = &[];

    fn instances(self, reading: &Reading) -> Result<Instances, Failure> {
        let dialect = self.table.dialect();
        let graph =
            input::whole(&self.source, |bytes| Graph::read_as(bytes, self.format, &dialect))?;
        let graph = if self.undirected { graph.undirected() } else { graph };
        graph.doubts().iter().for_each(|doubt| input::note(&self.source, doubt));
        reading.say(graph.summary());
        let find = |option, name: &str| {
            graph.node(name).map_err(|error| input::lacks(option, &self.source, error))
        };
        let start = find("--from", &self.from)?;
        let goal = end(self.to.map(|to| find("--to", &to)), reading.whole_space.then_some(start))?;
        Ok(instance(graph, [start, goal]))
    }

    fn specimen() -> Option<Instances> {
        let graph = Graph::read("a,b".as_bytes()).ok()?;
        let node = graph.nodes().next()?;
        Some(instance(graph, [node; 2]))
    }
}

/// A file with no costs gets the engines that count moves too.
fn instance(graph: Graph, ends: [Node; 2]) -> Instances {
    let graph = Arc::new(graph);
    if graph.has_costs() {
        just(Box::new(Route { problem: with_goal(graph.clone(), ends[1]), graph, ends }))
    } else {
        just(Box::new(Route {
            problem: with_goal(unweighted(graph.clone()), ends[1]),
            graph,
            ends,
        }))
    }
}

struct Route<P> {
    graph: Arc<Graph>,
    problem: P,
    ends: [Node; 2],
}

/// `lineup!` and `checker!` need the concrete type, so this cannot be generic.
macro_rules! models {
    ($($space:ty: $algorithm:literal),*) => {$(
        impl Model for Route<$space> {
            type Space = $space;

            fn space(&self) -> &$space {
                &self.problem
            }

            fn start(&self) -> Option<Node> {
                Some(self.ends[0])
            }

            fn title(&self) -> String {
                self.ends.map(|node| self.graph.name(node)).join(" to ")
            }

            fn ranks(&self) -> Option<u64> {
                Some(self.graph.rank_count())
            }

            fn reaches_every_rank(&self) -> bool {
                false
            }

            fn dense_census(&self, limits: Limits) -> Option<Census> {
                Some(Search::new(&unweighted(&*self.graph), self.ends[0]).limits(limits).dense_census())
            }

            fn lineup<O: Observer<$space>>(&self, setup: &Setup) -> Lineup<'_, $space, O> {
                ranked_lineup!(&self.problem, setup, Own, Hashed::new())
            }

            fn identity(&self) -> String {
                let [from, to] = self.ends.map(|node| self.graph.rank(&node));
                format!("graph {from} to {to}, {}", scale::digest(&*self.graph))
            }

            fn checker(&self) -> Checker<'_, $space> {
                checker!(&self.problem, self.start())
            }

            fn best_algorithm(&self, _: bool) -> &'static str {
                $algorithm
            }

            fn state_text(&self, &node: &Node) -> String {
                self.graph.name(node)
            }

            fn action_text(&self, node: &Node) -> String {
                self.state_text(node)
            }

            fn path_drawing(&self, _: &[Node]) -> Option<Vec<String>> {
                None
            }

            fn number(&self, cost: u64) -> Number {
                Number(self.graph.exact_length(cost))
            }

            fn unit(&self) -> Option<&'static str> {
                (!self.graph.has_costs()).then_some("edge")
            }
        }
    )*};
}
models!(WithGoal<Arc<Graph>>: "dijkstra", WithGoal<Unweighted<Arc<Graph>>>: "bfs");
