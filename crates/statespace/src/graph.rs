use std::path::PathBuf;
use std::sync::Arc;

use puzzles::graph::{Format, Graph, Node};
use search_cli::input::{self, Reading};
use search_cli::{Instances, prelude::*};
use search_core::{Ranked, unweighted};

#[derive(clap::Args)]
struct Arguments {
    /// An edge list of from,to[,cost], an adjacency matrix, or a DIMACS, Matrix Market, DOT or GraphML file; - for
    /// standard input
    file: PathBuf,
    /// The node to start from
    #[arg(long, value_name = "NODE", allow_hyphen_values = true)]
    from: String,
    /// The node to reach
    #[arg(long, value_name = "NODE", allow_hyphen_values = true)]
    to: Option<String>,
    /// Allow every edge to be used in both directions
    #[arg(long)]
    undirected: bool,
    /// The file's format: edge-list, gephi, networkx, matrix, dimacs, matrix-market, dot or graphml [default:
    /// recognised from the file]
    #[arg(long, help_heading = "Reading")]
    format: Option<Format>,
    #[command(flatten)]
    table: input::Comments,
}

const ROADS: &str = "Asti,Alba,30\nAsti,Bra,48\nAlba,Bra,17\nAlba,Cuneo,65\nBra,Cuneo,46\nAsti,Torino,55\nTorino,Bra,50";

pub fn puzzle() -> Puzzle {
    Puzzle::with_arguments("graph", read)
        .about("Find the cheapest route between two nodes of a graph")
        .example("roads.csv --from Asti --to Cuneo")
        .playground("graph", "--from Asti --to Cuneo --undirected", ROADS)
        .example_instance(|| {
            let graph = Graph::read("a,b".as_bytes())?;
            Ok(route([graph.node("a")?; 2], graph.into()))
        })
}

fn read(arguments: Arguments, reading: &Reading) -> Result<Instances, Error> {
    let Arguments { file, from, to, undirected, format, table } = arguments;
    let graph = input::whole(&file, |bytes| Graph::read_as(bytes, format, &table.dialect()))?;
    let graph = if undirected { graph.undirected() } else { graph };
    graph.notes().iter().for_each(|note| input::note(&file, note));
    reading.say(graph.summary());
    let find =
        |flag, name: &str| graph.node(name).map_err(|error| input::lacks(flag, &file, error));
    let start = find("--from", &from)?;
    let goal = crate::goal(to.map(|to| find("--to", &to)), start, reading)?;
    Ok(route([start, goal], graph.into()).alone())
}

/// Creates the instance. A graph without costs can also use the algorithms that need unit costs, such as BFS.
fn route(ends @ [start, goal]: [Node; 2], graph: Arc<Graph>) -> Instance {
    let ([from, to], lengths) = (ends.map(|node| graph.rank(&node)), graph.clone());
    let title = ends.map(|node| graph.name(node)).join(" to ");
    let name = |graph: Arc<Graph>| move |&node: &Node| graph.name(node);
    let (state, action) = (name(graph.clone()), name(graph.clone()));
    let (nodes, explained) = (graph.nodes(), graph.clone());
    macro_rules! over {
        ($space:expr) => {
            instance!(with_goal($space, goal), start)
                .title(title)
                .identity(move |space| format!("graph {from} to {to}, {}", crate::digest(space)))
                .show(move |_, node| state(node))
                .show_action(move |_, node| action(node))
                .explain(move |_| direction_hint(&explained, ends))
                .on_graph(nodes)
                .draw_path(|_, _| None)
        };
    }
    match graph.has_costs() {
        true => over!(graph).convert_cost(move |_, &cost| lengths.exact_length(cost)).into(),
        false => over!(unweighted(graph)).prefer("bfs").answer_unit("edge", 0).into(),
    }
}

/// Points out `--undirected` if it would give a route, and the file does not say that its edges are directed.
fn direction_hint(graph: &Graph, [start, goal]: [Node; 2]) -> Option<String> {
    (!graph.has_stated_direction() && graph.are_weakly_connected(start, goal)).then(|| {
        "the file does not say whether its edges go one way, and there is a route with --undirected".into()
    })
}
