//! Published maps, graphs, boards and word lists, with their answers.

use petgraph::graph::DiGraph;
use puzzles::graph::Graph;
use puzzles::grid::{EightWay, Map, jump_point_search};
use puzzles::rush_hour::RushHour;
use puzzles::words::Words;
use search_core::prelude::*;
use search_core::{Dense, Successors, Workspace};

use crate::data;

#[test]
#[ignore = "reads the published data in STATESPACE_DATA"]
fn every_published_scenario() {
    let (mut workspace, mut count) = (Workspace::new(), 0);
    for name in ["AR0011SR", "Berlin_0_256", "arena", "brc202d", "den520d", "random512-10-0"] {
        let map = Map::read(data(&format!("grids/{name}.map")).as_bytes()).unwrap();
        for scenario in
            map.scenarios(data(&format!("grids/{name}.map.scen")).as_bytes()).map(Result::unwrap)
        {
            let problem = with_goal(EightWay::new(&map), scenario.goal);
            let report = Search::new(&problem, scenario.start)
                .run_in(&mut workspace, AStar::new().store(Dense));
            assert!(
                (EightWay::length(report.cost().unwrap()) - scenario.length).abs() <= 0.02,
                "{name}: {scenario:?}"
            );
            assert_eq!(
                jump_point_search(Search::new(&problem, scenario.start)).cost(),
                report.cost(),
                "{name}: {scenario:?}"
            );
            count += 1;
        }
    }
    assert_eq!(count, 7447);
}

#[test]
#[ignore = "reads the published data in STATESPACE_DATA"]
fn rome_agrees_with_petgraph() {
    let file = data("rome99.gr");
    let arcs = file.lines().filter_map(|line| line.strip_prefix("a ")).map(|arc| {
        let numbers: Vec<u32> = arc.split(' ').map(|number| number.parse().unwrap()).collect();
        (numbers[0], numbers[1], numbers[2])
    });
    let (plain, graph) =
        (DiGraph::<(), u32>::from_edges(arcs), Graph::read(file.as_bytes()).unwrap());
    let route = |from: u32, to: u32| {
        let [from, to] = [from, to].map(|node| graph.node(&node.to_string()).unwrap());
        let problem = with_goal(&graph, to);
        let search = Search::new(&problem, from);
        let cost = search.clone().run(Dijkstra::new().store(Dense)).cost();
        assert_eq!(search.run(BidirectionalDijkstra::new()).cost(), cost);
        cost.map(|cost| graph.length(cost))
    };
    assert_eq!(route(1, 3353), Some(30305.0));
    let mut random = fastrand::Rng::with_seed(99);
    for [from, to] in [(); 1000].map(|()| [(); 2].map(|()| random.u32(1..=3353))) {
        let expected = petgraph::algo::astar(
            &plain,
            from.into(),
            |node| node == to.into(),
            |edge| *edge.weight(),
            |_| 0,
        );
        assert_eq!(route(from, to), expected.map(|route| route.0.into()));
    }
}

#[test]
#[ignore = "reads the published data in STATESPACE_DATA"]
fn foglemans_moves_and_clusters() {
    let file = data("rush-hour.txt");
    assert_eq!(file.lines().count(), 155);
    for line in file.lines() {
        let (row, puzzle): (Vec<_>, RushHour) = (line.split(' ').collect(), line.parse().unwrap());
        let search = Search::new(&puzzle, puzzle.start());
        let moves = [search.clone().run(Bfs::new()), search.clone().run(AStar::new())]
            .map(|report| report.cost());
        assert_eq!(moves, [row[0].parse().ok(); 2], "{line}");
        assert_eq!(Ok(search.census().layers.iter().sum::<u64>()), row[2].parse(), "{line}");
    }
}

#[test]
#[ignore = "reads the published data in STATESPACE_DATA"]
fn knuths_ladders() {
    let words = Words::read(data("sgb-words.txt").as_bytes()).unwrap();
    let edges: usize =
        words.iter().map(|word| Successors::new().of(&words, &word).unwrap().len()).sum();
    assert_eq!((words.iter().len(), edges), (5757, 2 * 14_135));
    for row in data("ladders.tsv").lines().skip(1) {
        let row: Vec<_> = row.split('\t').collect();
        let problem = with_goal(&words, words.word(row[1]).unwrap());
        let search = Search::new(&problem, words.word(row[0]).unwrap());
        for report in [search.clone().run(AStar::new()), search.run(BidirectionalBfs::new())] {
            assert_eq!(report.cost(), row[2].parse().ok(), "{row:?}");
        }
    }
}
