use proptest::prelude::*;
use puzzles::graph::Graph;
use search_core::prelude::*;
use search_core::{Dense, Ranked};

use crate::{jumble, saved, seeded};

fn route(graph: &Graph, from: &str, to: &str) -> Option<f64> {
    let problem = with_goal(graph, graph.node(to).unwrap());
    let search = Search::new(&problem, graph.node(from).unwrap());
    let cost = search.clone().run(Dijkstra::new().store(Dense)).cost();
    assert_eq!(search.run(BidirectionalDijkstra::new()).cost(), cost);
    cost.map(|cost| graph.length(cost))
}

#[test]
fn an_edge_list_is_the_same_however_it_is_written() {
    for text in [
        "New York,Zürich,0.1\nZürich,c,0.2\nNew York,c,9",
        "from,to,cost\nNew York,Zu\u{308}rich,1e-1\n\nZürich,c,0.2\n,,\nNew York,c,9,",
        "Roads, as of 2020\nSource;Target;Weight\nNew York;Zürich;0,1\nZürich;c;0,2\nNew York;c;9",
        "edge_id,to_name,FromNodeId,distance_km\n7,Zürich,New York,0.1 # by air\n8,c,Zürich,0.2",
        "sep=;\nNew York;Zürich;0,1\nZürich;c;0,2",
        "Roads\nHere\tThere\tHow far\nNew York\tZürich\t0.1\nZürich\tc\t0.2",
        "# Roads\n% more\n\"New York\"   Zürich  0.1\nZürich c 0.2 ",
        "\"New York\" Zürich 0,1\nZürich c 0,2\n\"New York\" c 9",
        "\"New York\", \"Zürich\", \"0,1\"\n \"Zürich\" , c , \"0,2\"",
        "id,Cost (km),To,From,notes\n1,0.1,Zürich,New York,\"a, b\"\n2,0.2,c,Zürich,",
        "#from|to|cost\nNew York|Zürich|0.1\n#a remark\nZürich|c|0.2",
    ] {
        for file in saved(text) {
            let graph = Graph::read(&file[..]).unwrap_or_else(|error| panic!("{text:?}: {error}"));
            assert_eq!(
                (route(&graph, "New York", "c"), graph.rank_count()),
                (Some(0.3), 3),
                "{text:?}"
            );
            assert_eq!(route(&graph, "c", "New York"), None);
            assert_eq!(route(&graph.undirected(), "c", "New York"), Some(0.3));
        }
    }
}

#[test]
fn a_huge_cost_does_not_round_the_others_and_an_unknown_cost_heading_gets_a_note() {
    let graph = Graph::read(&b"from,to,year\na,b,0.4\nb,c,0.4\na,c,0.6\nx,y,1e12"[..]).unwrap();
    assert_eq!(route(&graph, "a", "c"), Some(0.6));
    assert_eq!(graph.notes(), ["the column \"year\" is read as the cost"]);
    assert!(!Graph::read(&b"edge_id,source,target\n1,a,b\n2,b,c"[..]).unwrap().has_costs());
}

#[test]
fn nodes_may_be_named_like_headings_and_dimacs_lines() {
    for text in [
        "start,end\nend,c",
        "start,end,1\nend,c,1",
        "c a 7\nstart end 1\nend c 1",
        "from,to\nstart,end\nend,c",
    ] {
        assert_eq!(
            route(&Graph::read(text.as_bytes()).unwrap(), "start", "c"),
            Some(2.0),
            "{text:?}"
        );
    }
}

#[test]
fn dimacs_keeps_the_cheapest_parallel_arc_and_nodes_without_arcs() {
    for file in saved("c Caf\u{e9}\np sp 5 3\na 1 2 9\nc more\na\t1\t2\t4\na 2 3 1") {
        let graph = Graph::read(&file[..]).unwrap();
        assert_eq!(
            [route(&graph, "1", "3"), route(&graph, "5", "1"), route(&graph, "1", "5")],
            [Some(5.0), None, None]
        );
    }
}

#[test]
fn a_bad_graph_names_its_line() {
    for (file, message) in [
        (&b"a,b,1\nb,c,-2"[..], "line 2, column 5: the cost -2 is negative"),
        (b"a,b,1\nb,c,NaN", "line 2, column 5: \"NaN\" is not a cost"),
        (b"a,b,1\nb,c,inf", "line 2, column 5: the cost inf is more than"),
        (b"a,b,1\nb,c,\nc,d,1", "line 2, column 1: the cost of this edge is missing"),
        (b",a,b,c\na,0,1,1\nB,1,0,1\nc,1,1,0", "line 3, column 1: the row \"B\" of the matrix"),
        (b"a,b,x\nb,c,2", "column 5: \"x\" is not a cost"),
        (b"a,b,1\nb,c\nc,d,1", "line 2, column 1: expected 3 values, but found 2"),
        (b"a,b,1\nb,c,1,5\nc,d,1", "line 2, column 1: expected 3 values, but found 4"),
        (b"a,b,1,5\nb,c,1,5", "column 1: 4 values in a row are ambiguous"),
        (b"a\tb\t12\nb\tc\t1,234", "line 2, column 5: 1,234 is ambiguous"),
        (b"a;b;1,5\nb;c;1.234", "line 2, column 5: 1.234 is ambiguous"),
        (b"a,b,1\n#b,c,1", "line 2, column 1: this could be a comment"),
        (b"a,b,1\n\"b,c,1\nc,d,1", "line 2, column 1: a quotation mark"),
        (b"a,b,1\nZ\xfcrich,c,1", "line 2, column 2: this is not text"),
        (b"from,to,km,minutes\na,b,1,2", "column 1: the header does not show which column"),
        (b"p sp 2 2\na 1 2 1", "column 1: the header says 2 arcs, but there are 1"),
        (b"p sp 2 1\na 1 3 1", "line 2, column 1: there is no node \"3\""),
        (b"c\np sp 99999999999999999999 1", "line 2, column 6: a graph has at most"),
        (b"from,to,cost,note\na,b,1,x\n#1,c,1,", "line 3, column 1: this could be a comment"),
        (b"weight,a,b\n5,1,2\n7,2,3", "column 1: 3 values in a row are ambiguous"),
        (b"a,b,1e-9\nb,c,1e14", "the greatest and the least cost"),
        (b"from,to", "there are no edges"),
    ] {
        let error = Graph::read(file).unwrap_err().to_string();
        assert!(error.starts_with(message), "{error}");
    }
    let error = Graph::read(&b"Paris,Lyon"[..]).unwrap().node("lion").unwrap_err();
    assert_eq!(error.to_string(), "there is no node \"lion\"; the nearest is \"Lyon\"");
}

proptest! {
    #![proptest_config(seeded(1000))]

    #[test]
    fn what_is_written_as_csv_is_read_back(
        names in proptest::collection::hash_set("[A-Zé#=]([a-c ,;|\"'0-9]{0,5}[a-c])?", 5),
        costs in [0..5000_u32, 0..5000_u32, 0..5000_u32, 0..5000_u32],
        separator in proptest::sample::select(vec![",", ";", "\t"]),
    ) {
        let names = Vec::from_iter(names);
        let quoted = |at: usize| format!("\"{}\"", names[at].replace('"', "\"\""));
        let rows = (0..4).map(|at| [quoted(at), quoted(at + 1), (f64::from(costs[at]) / 100.0).to_string()].join(separator));
        let graph = Graph::read(rows.collect::<Vec<_>>().join("\n").as_bytes()).unwrap();
        assert_eq!(route(&graph, &names[0], &names[4]), Some(f64::from(costs.iter().sum::<u32>()) / 100.0));
    }

    #[test]
    fn any_text_is_a_graph_or_an_error(text in jumble("p sp 3 1\n¦a 1 2 ¦from,to¦a¦b¦c ¦,¦,¦;¦\t¦ ¦\"¦\n¦\n¦1¦.¦e9¦-¦#¦é¦digraph{¦->¦{¦}¦[¦]¦=¦(¦)¦,oneway¦<graphml><graph>")) {
        if let Ok(graph) = Graph::read(text.as_bytes()) {
            assert!(graph.nodes().all(|node| graph.node(&graph.name(node)) == Ok(node)));
        }
    }
}
