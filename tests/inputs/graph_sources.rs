//! Graph files as other programs write them: routing tools, NetworkX, Gephi, Graphviz and yEd.

use puzzles::Dialect;
use puzzles::graph::{Error, Graph};
use search_core::Successors;

use crate::saved;

fn read(file: &[u8], columns: &str) -> Result<Graph, Error> {
    let mut dialect = Dialect::default();
    dialect.columns = columns.split(',').flat_map(str::parse).collect();
    Graph::read_as(file, None, &dialect)
}

/// Lists the edges in sorted order, as in `a>b:2 b>c:1`.
fn edges(graph: &Graph) -> String {
    let mut edges = Vec::new();
    for from in graph.nodes() {
        for (_, to, cost) in Successors::new().of(graph, &from).unwrap() {
            edges.push(format!("{}>{}:{}", graph.name(from), graph.name(to), graph.length(cost)));
        }
    }
    edges.sort();
    edges.join(" ")
}

/// Checks cases of a file, the value of `--columns`, and the expected edges.
#[track_caller]
fn assert_edges(cases: &[(&str, &str, &str)]) {
    for (text, columns, expected) in cases {
        for file in saved(text) {
            let graph = read(&file, columns).unwrap_or_else(|error| panic!("{error}\n{text}"));
            assert_eq!(edges(&graph), *expected, "{text}");
        }
    }
}

/// Checks cases of a file and a part of its error message.
#[track_caller]
fn assert_refused(cases: &[(&str, &str)]) {
    for (text, expected) in cases {
        let error = read(text.as_bytes(), "").expect_err(text).to_string();
        assert!(error.contains(expected), "{error}\n{text}");
    }
}

const TWO_MODES: &str = "source,target,length,foot,car_forward,car_backward,bike_forward,bike_backward\n\
                         a,b,2,Allowed,Residential,Forbidden,Allowed,Allowed";

#[test]
fn direction_columns_are_obeyed() {
    let osm4routing = "id,source,target,length,car_forward,car_backward\n7-0,1,2,40.5,Residential,Residential\n\
                       7-1,2,3,30,Residential,Residential\n8-0,3,1,200,Secondary,Forbidden";
    let mixed = "a>b:2 b>a:2 b>c:3";
    assert_edges(&[
        (osm4routing, "", "1>2:40.5 2>1:40.5 2>3:30 3>1:200 3>2:30"),
        (TWO_MODES, "source,target,length,car_forward,car_backward", "a>b:2"),
        (TWO_MODES, "source,target,length,foot,foot", "a>b:2 b>a:2"),
        (
            "id,source,target,cost,reverse_cost\n1,a,b,2,5\n2,b,c,-1,3\n3,c,d,4,-1\n4,d,a,-1,-1",
            "",
            "a>b:2 b>a:5 c>b:3 c>d:4",
        ),
        ("source,target,cost,length,reverse_cost,x1,y1\na,b,2,9,2,0,0\nb,c,3,9,-1,1,1", "", mixed),
        ("from,to,time_forward,time_backward\na,b,2,2\nb,c,3,-1", "", mixed),
        ("von,nach,hin,zurück\na,b,2,2\nb,c,3,-1", "von,nach,hin,zurück", mixed),
        ("from,to,km,oneway\na,b,2,no\nc,b,3,-1", "", mixed),
        ("from,to,km,One-Way\na,b,2,\nb,c,3,TRUE # since May", "", mixed),
        ("from,to,km,oneway\na,b,2,B\nc,b,3,TF", "from,to,km", mixed),
        ("from,to,km,bidirectional\na,b,2,1\nb,c,3,0", "", mixed),
        ("from_node_id,to_node_id,directed,length\na,b,false,2\nb,c,true,3", "", mixed),
        ("from,to,km,direction\na,b,2,both\nc,b,3,backward", "", mixed),
        ("from,to,km,kind\na,b,2,two-way\nb,c,3,one-way", "", mixed),
        ("a <-> b 2\nc <- b 3", "1,3,4", mixed),
        ("Source,Target,Type,Weight\na,b,Undirected,2\nb,c,Mixed,3", "", mixed),
        ("source,target,oneway\na,b,0\nb,c,1", "", "a>b:1 b>a:1 b>c:1"),
        // OSMnx has a row for each direction.
        (
            "u,v,key,osmid,oneway,reversed,length\na,b,0,7,False,False,2\nb,a,0,7,False,True,4",
            "",
            "a>b:2 b>a:4",
        ),
    ]);
}

#[test]
fn a_column_that_could_change_the_route_is_asked_about() {
    let late = format!("from,to,km,kind\n{}a,b,1,two-way", "x,y,1,road\n".repeat(60));
    assert_refused(&[
        (TWO_MODES, "the column \"foot\" is not understood"),
        ("source,target,length,reverse_cost\na,b,2,3", "\"reverse_cost\""),
        ("from,to,km,zurück\na,b,2,3", "give --columns 1,2,3 to ignore it"),
        ("from,to,km,einbahn\na,b,2,0\nb,c,2,1", "\"einbahn\""),
        ("from,to,einbahn\na,b,0\nb,c,1", "\"einbahn\""),
        ("from,to,km,oneway\na,b,2,F\nb,c,2,T", "\"oneway\""),
        ("from,to,km,direction\na,b,2,forward\nb,a,2,backward", "\"direction\""),
        ("from,to,km,status\na,b,2,open\nb,c,2,closed", "\"status\""),
        ("from,to,forward,backward\na,b,3,5", "\"forward\""),
        ("from,to,km,toll_forward,toll_backward\na,b,3,0,1", "\"toll_forward\""),
        ("from,to,km,notes\na,b,3,\nb,c,3,closed", "\"notes\""),
        ("from,to,capacity\na,b,9", "which column is the cost"),
        ("here,there,oneway\na,b,1\nb,c,1", "--columns"),
        (&late, "line 62, column 1: the column \"kind\""),
    ]);
    let graph = read(b"from,to,km,lanes,road\na,b,2,1,E45", "").unwrap();
    assert_eq!(graph.notes(), ["the column \"road\" is ignored"]);
}

#[test]
fn networkx_costs_come_from_weight_and_nodes_may_be_tuples() {
    let tuples = "(0, 0)>(1, 0):1 (1, 0)>(1, 1):1";
    assert_edges(&[
        ("a b {'capacity': 9}", "1,2,weight", "a>b:1"),
        ("a b {'capacity': 9}", "1,2,capacity", "a>b:9"),
        ("a b {'capacity': 9, 'weight': 2}\nb c {'color': 'red'}", "", "a>b:2 b>c:1"),
        ("a b {'old': {'weight': 7}, 'note': 'it\\'s, \"x\"', 'weight': 2}", "", "a>b:2"),
        ("a b {\"weight\": 2}", "", "a>b:2"),
        ("(0, 0) (1, 0) {}\n(1, 0) (1, 1) {}", "", tuples),
        ("(0, 0),(1, 0),{}\n(1, 0),(1, 1),{}", "", tuples),
        ("(0, 0) (1, 0)\n(1, 0) (1, 1)", "", tuples),
        ("(0, 0) (1, 0) 2.5", "", "(0, 0)>(1, 0):2.5"),
        ("s ('a', (1, 2)) {'weight': 3}", "", "s>('a', (1, 2)):3"),
    ]);
    assert_refused(&[
        ("a b {'capacity': 9}", "give --columns 1,2,\"capacity\""),
        ("a b {'lanes': '2', 'length': 9.5, 'osmid': 7}", "\"length\" is a number"),
        ("New York Boston {}", "write_edgelist"),
        ("#script.py\n# GMT Thu Jan  1 00:00:00 2026\n# \n0 1 2\n1 2 3", "adjacency list"),
    ]);
}

#[test]
fn dimacs_node_lines_and_capacities_are_not_edges_or_costs() {
    assert_edges(&[
        ("p edge 3 1\nn 1 7\nn 3 2\ne 1 2", "", "1>2:1 2>1:1"),
        ("t roads\np sp 2 1\nn 1\na 1 2 4", "", "1>2:4"),
        ("p max 2 1\nn 1 s\nn 2 t\na 1 2 9", "", "1>2:1"),
        ("p min 2 1\nn 1 4\nn 2 -4\na 1 2 0 9 3", "", "1>2:3"),
    ]);
    assert_refused(&[
        ("p edge 3 1\nn 4 7\ne 1 2", "line 2, column 3: there is no node \"4\""),
        ("p sp 2 1\na 1 2 4 5", "line 2, column 1: expected `a FROM TO COST`"),
    ]);
}

#[test]
fn dot_is_read_as_graphviz_defines_it() {
    assert_edges(&[
        (
            "digraph { mill -> ford [weight=2]; ford -> keep [weight=3]; mill -> keep [weight=9] }",
            "",
            "ford>keep:3 mill>ford:2 mill>keep:9",
        ),
        (
            "/* a -> z */\n# 1 \"x\"\nGraph G\n{\na -- b -- c //\tc -- d\n}",
            "",
            "a>b:1 b>a:1 b>c:1 c>b:1",
        ),
        ("digraph { {a b} -> {c; d} -> e }", "", "a>c:1 a>d:1 b>c:1 b>d:1 c>e:1 d>e:1"),
        ("digraph { a -> subgraph s { b -> c } }", "", "a>b:1 a>c:1 b>c:1"),
        ("digraph { subgraph s { a } subgraph s { b } -> c }", "", "a>c:1 b>c:1"),
        (
            "digraph { a -> b; edge [weight=2]; { edge [weight=3] b -> c } c -> d; d -> e [weight=\".5\"][color=red] }",
            "",
            "a>b:1 b>c:3 c>d:2 d>e:0.5",
        ),
        (
            "digraph { a -> b [dir=both]; b -> c [dir=back]; c -> d [dir=none] }",
            "",
            "a>b:1 b>a:1 c>b:1 c>d:1 d>c:1",
        ),
        ("graph { a -- b [dir=forward, penwidth=3] }", "", "a>b:1"),
        ("digraph { a -> b [weight=2]; a -> b [weight=5] }", "", "a>b:2"),
        (
            "strict graph { a -- b [weight=2]; b -- a [weight=5]; edge [weight=7]; a -- b }",
            "",
            "a>b:5 b>a:5",
        ),
        (
            r#"digraph { rankdir=LR; "New " + "York":p:ne -> Zürich -> "5\" {" -> 007 -> <x> -> "node" -> node1 }"#,
            "",
            "007>x:1 5\" {>007:1 New York>Zürich:1 Zürich>5\" {:1 node>node1:1 x>node:1",
        ),
        (
            "digraph { 0 [label=\"a\"]\n1 [label=\"b\"]\n0 -> 1 [label=\"4\"] }",
            "1,2,label",
            "a>b:4",
        ),
    ]);
    assert_refused(&[
        ("digraph { a -> b [label=4] }", "give --columns 1,2,\"label\""),
        ("digraph {\na -> b [weight=-4] }", "line 2, column 9: the cost -4 is negative"),
        (
            "digraph {\na -- b }",
            "line 2, column 3: the DOT file cannot be read: the edges of a `digraph`",
        ),
        (
            "digraph {\na -> b\nc -> ; }",
            "line 3, column 6: the DOT file cannot be read: \";\" is not expected",
        ),
        ("digraph { a -> b [dir=up] }", "\"up\" is not a direction"),
        ("digraph { a -> b", "ends before the graph is complete"),
        ("digraph { a -> 1b }", "put a name in quotes"),
        ("digraph { a } digraph { b }", "\"digraph\" is not expected"),
        (&format!("digraph {}", "{".repeat(100_000)), "nested more than 32 deep"),
        (&format!("digraph {} a -> ", "{".repeat(32)), "ends before the graph is complete"),
    ]);
}

fn graphml(keys: &str, direction: &str, body: &str) -> String {
    format!(
        "<?xml version='1.0'?>\n<graphml xmlns='http://graphml.graphdrawing.org/xmlns'>\n{keys}\n<graph {direction}>\n{body}\n</graph></graphml>"
    )
}

#[test]
fn graphml_keys_defaults_and_directions_are_obeyed() {
    let (directed, undirected) = ("edgedefault='directed'", "edgedefault='undirected'");
    let weight = "<key id='d0' for='edge' attr.name='weight'><default>7</default></key>\
                  <key id='d1' for='node' attr.name='weight'><default>9</default></key>";
    let two_edges = "<edge source='a' target='b' directed='true'><data key='d0'> 2.5 </data></edge>\
                     <edge source='b' target='c&amp;d'/>";
    let length = "<key id='d0' for='edge' attr.name='length' attr.type='string'/>";
    let osmnx = graphml(
        length,
        directed,
        "<edge source='1' target='2' id='0'><data key='d0'>8.5</data></edge>",
    );
    let nested = "<node id='g'><graph edgedefault='undirected'><edge source='a' target='b'/></graph></node>\
                  <edge source='b' target='c'/>";
    let yed_node = |id, label| {
        format!(
            "<node id='{id}'><data key='g'><y:ShapeNode><y:Fill/><y:NodeLabel>{label}<y:LabelModel/></y:NodeLabel></y:ShapeNode></data></node>"
        )
    };
    let yed_edge = "<edge source='n0' target='n1'><data key='e'><y:PolyLineEdge><y:Arrows source='none' target='none'/>\
                    <y:EdgeLabel>4</y:EdgeLabel></y:PolyLineEdge></data></edge>";
    let yed = |second| {
        graphml("", directed, &(yed_node("n0", "R&amp;D") + &yed_node("n1", second) + yed_edge))
    };
    assert_edges(&[
        (&graphml(weight, undirected, two_edges), "", "a>b:2.5 b>c&d:7 c&d>b:7"),
        (&graphml("", directed, nested), "", "a>b:1 b>a:1 b>c:1"),
        (&osmnx, "1,2,length", "1>2:8.5"),
        (&yed("Sales"), "1,2,label", "R&D>Sales:4"),
        (&yed("R&amp;D"), "1,2", "n0>n1:1"),
    ]);
    let graph = read(yed("Sales").as_bytes(), "1,2").unwrap();
    assert_eq!(graph.node("n1").unwrap(), graph.node("Sales").unwrap());
    assert!(graph.notes()[0].contains("arrowheads") && !graph.has_stated_direction());
    assert_refused(&[
        (&osmnx, "line 5, column 1: this edge has no weight, but its attribute \"length\""),
        (&graphml("", directed, "<hyperedge/>"), "<hyperedge> is not supported"),
        (&graphml("", directed, "</graph><graph>"), "more than one graph"),
        (&graphml("", directed, "<edge source='a'/>"), "<edge> needs the attribute \"target\""),
        ("<graphml><graph><edge source='a' target='b'/>", "ends before"),
    ]);
}
