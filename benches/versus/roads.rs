//! Races on maps and road graphs. They read the published data in `STATESPACE_DATA`.

use grid_pathfinding::PathingGrid;
use grid_util::{Point, ValueGrid};
use petgraph::csr::Csr;
use puzzles::graph::Graph;
use puzzles::grid::{Cell, EightWay, FourWay, Map, Scenario, Terrain, jump_point_search};
use search_core::prelude::*;
use search_core::{Dense, Successors, Workspace};

use crate::{Side, data};

const OFFSETS: [(i16, i16); 8] =
    [(0, -1), (-1, 0), (1, 0), (0, 1), (-1, -1), (1, -1), (-1, 1), (1, 1)];

/// A map, and every tenth of its scenarios.
fn read(name: &str) -> (Map, Vec<Scenario>) {
    let map = Map::read(data(&format!("grids/{name}.map")).as_bytes()).unwrap();
    let scenarios = map
        .scenarios(data(&format!("grids/{name}.map.scen")).as_bytes())
        .map(Result::unwrap)
        .step_by(10)
        .collect();
    (map, scenarios)
}

/// Races jump point search against the peer's A*.
pub fn jumps(name: &str) -> [Side; 2] {
    let ((map, queries), [_, theirs]) = (read(name), scenarios(name));
    let grid = EightWay::new(&map);
    let cost = move |query: &Scenario| {
        jump_point_search(Search::new(&with_goal(grid.clone(), query.goal), query.start)).cost()
    };
    [Box::new(move || queries.iter().filter_map(&cost).sum()), theirs]
}

/// Races against `grid_pathfinding`. That crate cuts corners when it moves diagonally, so this race
/// allows only the four straight moves. Both sides return every cell of the path.
pub fn jumps_with_four_moves(name: &str) -> [Side; 2] {
    let (map, queries) = read(name);
    let (grid, mut peer) = (FourWay::new(&map), PathingGrid::new(map.width(), map.height(), false));
    for (x, y) in
        (0..map.width() as u16).flat_map(|x| (0..map.height() as u16).map(move |y| (x, y)))
    {
        peer.set(x.into(), y.into(), map.terrain(Cell { x, y }) == Terrain::Wall);
    }
    peer.allow_diagonal_move = false;
    peer.initialize();
    peer.generate_components();
    let ours = move |query: &Scenario| {
        jump_point_search(Search::new(&with_goal(grid.clone(), query.goal), query.start))
            .cost()
            .map(u64::from)
    };
    let theirs = move |query: &Scenario| {
        let [start, goal] =
            [query.start, query.goal].map(|cell| Point::new(cell.x.into(), cell.y.into()));
        peer.get_path_single_goal(start, goal, false).map(|path| path.len() as u64 - 1)
    };
    let same = queries.clone();
    [
        Box::new(move || queries.iter().filter_map(&ours).sum()),
        Box::new(move || same.iter().filter_map(&theirs).sum()),
    ]
}

/// The peer uses the same representation as our space: one byte of exits for each cell, integer
/// costs and the octile distance.
pub fn scenarios(name: &str) -> [Side; 2] {
    let (map, scenarios) = read(name);
    let (space, width, mut moves) = (EightWay::new(&map), map.width(), Successors::new());
    let exits: Vec<u8> = (0..width * map.height())
        .map(|index| {
            let cell = Cell { x: (index % width) as u16, y: (index / width) as u16 };
            moves.of(&space, &cell).unwrap().map(|(heading, ..)| 1 << heading as u8).sum()
        })
        .collect();

    let (grid, queries, mut workspace) = (space.clone(), scenarios.clone(), Workspace::new());
    let ours = move || {
        let costs = queries.iter().map(|query| {
            let problem = with_goal(&grid, query.goal);
            Search::new(&problem, query.start)
                .run_in(&mut workspace, AStar::new().store(Dense))
                .cost()
        });
        costs.flatten().sum()
    };
    let theirs = move || {
        let successors = |&Cell { x, y }: &Cell| {
            let mut exits = exits[usize::from(y) * width + usize::from(x)];
            std::iter::from_fn(move || {
                let heading = exits.trailing_zeros() as usize;
                let (across, down) = *OFFSETS.get(heading)?;
                exits &= exits - 1;
                let cost = if heading < 4 { EightWay::STRAIGHT } else { EightWay::DIAGONAL };
                Some((
                    Cell { x: x.wrapping_add_signed(across), y: y.wrapping_add_signed(down) },
                    cost,
                ))
            })
        };
        let costs = scenarios.iter().map(|query| {
            let estimate = |cell: &Cell| space.distance(cell, &query.goal);
            pathfinding::prelude::astar(&query.start, successors, estimate, |&cell| {
                cell == query.goal
            })
        });
        costs.flatten().map(|route| route.1).sum()
    };
    [Box::new(ours), Box::new(theirs)]
}

/// The peer is petgraph's `astar` with no heuristic, on a `Csr` like ours.
pub fn rome() -> [Side; 2] {
    let file = data("rome99.gr");
    let arcs = file.lines().filter_map(|line| line.strip_prefix("a ")).map(|arc| {
        let numbers: Vec<u32> = arc.split(' ').map(|number| number.parse().unwrap()).collect();
        (numbers[0] - 1, numbers[1] - 1, u64::from(numbers[2]))
    });
    let mut arcs: Vec<_> = arcs.collect();
    arcs.sort_unstable();
    arcs.dedup_by_key(|arc| (arc.0, arc.1));
    let (plain, graph) =
        (Csr::<(), u64>::from_sorted_edges(&arcs).unwrap(), Graph::read(file.as_bytes()).unwrap());
    let (nodes, mut random): (Vec<_>, _) = (graph.nodes().collect(), fastrand::Rng::with_seed(99));
    let pairs = [(); 1000].map(|()| [(); 2].map(|()| random.u32(..nodes.len() as u32)));
    let mut workspace = Workspace::new();
    let ours = move || {
        let costs = pairs.iter().map(|pair| {
            let [from, to] = pair.map(|node| nodes[node as usize]);
            Search::new(&with_goal(&graph, to), from)
                .run_in(&mut workspace, Dijkstra::new().store(Dense))
                .cost()
        });
        costs.flatten().sum()
    };
    let theirs = move || {
        let routes = pairs.iter().map(|&[from, to]| {
            petgraph::algo::astar(&plain, from, |node| node == to, |edge| *edge.weight(), |_| 0)
        });
        routes.flatten().map(|route| route.0).sum()
    };
    [Box::new(ours), Box::new(theirs)]
}
