use petgraph::prelude::DiGraphMap;
use proptest::prelude::*;
use puzzles::grid::{Cell, Costly, EightWay, FourWay, Map, Terrain, jump_point_search};
use search_core::prelude::*;
use search_core::{Dense, checker};

use crate::{jumble, saved, seeded};

fn moving_ai(rows: &[String]) -> String {
    format!("type octile\nheight {}\nwidth {}\nmap\n{}", rows.len(), rows[0].len(), rows.join("\n"))
}

fn steps(file: &[u8]) -> Option<u32> {
    let map = Map::read(file).unwrap();
    Search::new(&with_goal(FourWay::new(&map), map.goal().unwrap()), map.start().unwrap())
        .run(Bfs::new())
        .cost()
}

proptest! {
    #![proptest_config(seeded(300))]

    #[test]
    fn routes_are_those_of_the_rules_written_out(rows in proptest::collection::vec("([.GSW]|[.W]|[.@OT]){6}", 5)) {
        let at = |(x, y): (i32, i32)| rows.get(y as usize).and_then(|row| row.chars().nth(x as usize)).unwrap_or('@');
        let step = |from, to| !"@OT".contains(at(from)) && !"@OT".contains(at(to)) && (at(to) == 'W') == (at(from) == 'W');
        let cells = || (0..30_i32).map(|index| (index % 6, index / 6));
        let mut graph = DiGraphMap::<_, f64>::new();
        for (from, to) in cells().flat_map(|from| cells().map(move |to| (from, to))) {
            let (across, down) = (to.0.abs_diff(from.0), to.1.abs_diff(from.1));
            let round = [(to.0, from.1), (from.0, to.1)].iter().all(|&corner| step(from, corner) && step(corner, to));
            if across + down == 1 && step(from, to) || (across, down) == (1, 1) && round {
                graph.add_edge(from, to, f64::from(across + down).sqrt());
            }
        }
        let expected = petgraph::algo::dijkstra(&graph, (2, 2), None, |edge| *edge.2);
        let (map, start) = (Map::read(moving_ai(&rows).as_bytes()).unwrap(), Cell { x: 2, y: 2 });
        for (x, y) in cells() {
            let problem = with_goal(EightWay::new(&map), Cell { x: x as u16, y: y as u16 });
            let search = Search::new(&problem, start);
            for report in [search.clone().run(AStar::new().store(Dense)), jump_point_search(search.clone()), search.run(BidirectionalAStar::new())] {
                let round = |length: f64| (length * 1e9).round();
                assert_eq!(report.cost().map(EightWay::length).map(round), expected.get(&(x, y)).copied().map(round));
            }
        }
        checker!(&with_goal(FourWay::new(&map), Cell { x: 0, y: 0 }), [start]).run().assert_passed();
    }

    #[test]
    fn a_step_costs_its_length_times_the_digit_that_it_enters(rows in proptest::collection::vec("([.#]|[1-9]){5}", 4), has_diagonals: bool) {
        let rows = [vec!["S.9..".to_owned()], rows].concat();
        let mark = |(x, y): (usize, usize)| char::from(rows[y].as_bytes()[x]);
        let cells = || (0..25_usize).map(|index| (index % 5, index / 5));
        let mut graph = DiGraphMap::<_, f64>::new();
        for (from, to) in cells().flat_map(|from| cells().map(move |to| (from, to))) {
            let (across, down) = (to.0.abs_diff(from.0), to.1.abs_diff(from.1));
            let is_open = [from, to, (to.0, from.1), (from.0, to.1)].iter().all(|&cell| mark(cell) != '#');
            if is_open && (across + down == 1 || has_diagonals && (across, down) == (1, 1)) {
                graph.add_edge(from, to, ((across + down) as f64).sqrt() * f64::from(mark(to).to_digit(10).unwrap_or(1)));
            }
        }
        let expected = petgraph::algo::dijkstra(&graph, (0, 0), None, |edge| *edge.2);
        let map = Map::read(rows.join("\n").as_bytes()).unwrap();
        for (x, y) in cells() {
            let space = if has_diagonals { Costly::eight_way(&map) } else { Costly::four_way(&map) };
            let problem = with_goal(space, Cell { x: x as u16, y: y as u16 });
            let search = Search::new(&problem, map.start().unwrap());
            for report in [search.clone().run(AStar::new().store(Dense)), search.run(BidirectionalAStar::new())] {
                let round = |length: f64| (length * 1e6).round();
                assert_eq!(report.cost().map(EightWay::length).map(round), expected.get(&(x, y)).copied().map(round));
            }
        }
    }

    #[test]
    fn any_text_is_a_map_or_an_error(text in jumble("type octile\nheight 2\nwidth 2\nmap\n¦height ¦width ¦map¦2¦0¦\n¦\n¦..¦#¦ ¦S¦E¦@¦é¦\t¦,")) {
        if let Ok(map) = Map::read(text.as_bytes()) {
            assert!(map.width() * map.height() <= text.len());
            assert!(map.start().into_iter().chain(map.goal()).all(|cell| map.open(cell).is_ok()));
        }
    }

    #[test]
    fn any_scenario_is_on_open_ground_or_an_error(text in jumble("version 1\n¦0 m 2 2 ¦0 ¦1 ¦1\t¦2 ¦1.5\n¦,¦;¦\n¦-¦é")) {
        let map = Map::read(".#\n..".as_bytes()).unwrap();
        for scenario in map.scenarios(text.as_bytes()).flatten() {
            assert!(map.open(scenario.start).is_ok() && map.open(scenario.goal).is_ok() && scenario.length >= 0.0);
        }
    }
}

#[test]
fn a_maze_is_the_same_however_it_is_saved() {
    for (maze, answer) in [
        ("S.#\n#..\n..E", Some(4)),
        ("#####\n#S  #\n# #E#\n#####", Some(3)),
        ("S.\n##\n.G", None),
        ("S . .\n# # #\n. . E", None),
        (" S . . .\n . # # .\n . . . E", Some(5)),
        ("   S . .\n   # # #\n   . . E", None),
        ("  S.\n  ##\n  .G", None),
        ("S #\n###\n  E", None),
    ] {
        for file in saved(maze) {
            assert_eq!(steps(&file), answer, "{file:?}");
        }
    }
    assert_eq!(steps(b"S# \n#  \n E "), None);
    assert_eq!(steps(b"S  \n## \nE  "), Some(6));
}

#[test]
fn digits_are_costs_however_they_are_saved_unless_they_are_only_walls() {
    for maze in ["S2.\n#91\n3.E", "S,2,.\n#,9,1\n3,.,E", "S 2 .\n# 9 1\n3 . E", "121\n191\n311"] {
        for file in saved(maze) {
            let map = Map::read(&file[..]).unwrap();
            assert_eq!(
                [(1, 0), (1, 1), (2, 1), (0, 2)].map(|(x, y)| map.cost(Cell { x, y })),
                [2, 9, 1, 3],
                "{file:?}"
            );
        }
    }
    assert_eq!(steps(b"S10\n010\n00E"), Some(4));
    assert_eq!(steps(b"S11\n111\n11E"), None);
}

#[test]
fn a_map_and_its_scenarios_are_the_same_however_they_are_saved() {
    for file in saved("A small map\nType octile\nwidth\t3\nheight 2\nmap\n.SW\nG@T") {
        let map = Map::read(&file[..]).unwrap();
        let terrain = [(1, 0), (2, 0), (0, 1), (2, 1)].map(|(x, y)| map.terrain(Cell { x, y }));
        assert_eq!(terrain, [Terrain::Swamp, Terrain::Water, Terrain::Ground, Terrain::Wall]);
        for row in [
            "0\tmy map.map\t3\t2\t1\t0\t0\t1\t1.5",
            "0;m;3;2;1;0;0;1;1,5",
            "0,\"m\",3,2,1,0,0,1,1.5",
        ] {
            for file in saved(&format!("version 1.0\n{row}")) {
                let scenarios: Vec<_> = map.scenarios(&file[..]).map(Result::unwrap).collect();
                assert!(
                    matches!(scenarios[..], [one] if one.goal == Cell { x: 0, y: 1 } && one.length == 1.5),
                    "{row}"
                );
            }
        }
    }
}

#[test]
fn a_bad_map_names_its_line() {
    for (file, message) in [
        ("S..\n..\n..E", "line 2, column 1: the map is ragged: this row has 2 cells, not 3"),
        ("S..\n.x.\n..E", "line 2, column 2: 'x' is not part of a maze"),
        ("S..\n..S", "line 2, column 3: the maze has a second start"),
        ("height 2\nwidth 2\nmap\n..\n...", "line 5, column 1: the map is ragged"),
        (
            "height 2\nwidth 2\nmap\n..",
            "line 4, column 1: the header says 2 rows, but the map has 1",
        ),
        (
            "height 1\nwidth 2\nmap\n..\n..",
            "line 5, column 1: the header says 1 rows, but the map goes on",
        ),
        (
            "type octile\nheight 4000000000\nwidth 2\nmap",
            "line 2, column 8: a map is from 1 to 16384",
        ),
        ("", "there is no map"),
        ("  S #\n  ###\n  E #", "column 1: the spaces at the left may be an indent"),
    ] {
        let error = Map::read(file.as_bytes()).unwrap_err().to_string();
        assert!(error.starts_with(message), "{error}");
    }
}

#[test]
fn jump_points_and_regions_agree_with_a_search_of_every_cell() {
    let mut random = fastrand::Rng::with_seed(1);
    for round in 0..600 {
        // A side past 64 takes a run across words.
        let sides =
            [random.usize(1..=14), [random.usize(1..=14), random.usize(60..=140)][round % 2]];
        let ([width, height], walls) =
            (if random.bool() { sides } else { [sides[1], sides[0]] }, random.u8(..40));
        let terrain = |_| match random.u8(..100) {
            share if share >= walls => Terrain::Ground,
            _ if round % 5 == 0 => Terrain::Water,
            _ => Terrain::Wall,
        };
        let map = Map::from_fn(width, height, terrain).unwrap();
        let mut cell = || Cell { x: random.u16(..width as u16), y: random.u16(..height as u16) };
        let (start, four, eight) = (cell(), FourWay::new(&map), EightWay::new(&map));
        let (steps, lengths) = (
            Search::new(&four, start).distances().unwrap(),
            Search::new(&eight, start).distances().unwrap(),
        );
        for goal in [(); 20].map(|()| cell()) {
            let by_four = jump_point_search(Search::new(&with_goal(four.clone(), goal), start));
            let by_eight = jump_point_search(Search::new(&with_goal(eight.clone(), goal), start));
            assert_eq!(
                (by_four.cost(), by_eight.cost()),
                (steps.cost_to(&goal), lengths.cost_to(&goal)),
                "round {round}, to {goal}"
            );
            assert!(
                by_four.path().is_some()
                    || (by_four.outcome, by_four.stats.expanded) == (Outcome::Unreachable, 0)
            );
        }
    }
}
