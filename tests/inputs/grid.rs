use petgraph::prelude::DiGraphMap;
use proptest::prelude::*;
use puzzles::grid::{
    AnyGoal, Cell, EightWay, FourWay, Map, Marks, Terrain, Weighted, jump_point_search,
};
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
    fn routes_match_an_explicit_graph_of_the_legal_steps(rows in proptest::collection::vec("([.GSW]|[.W]|[.@OT]){6}", 5)) {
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
            let space = if has_diagonals { Weighted::eight_way(&map) } else { Weighted::four_way(&map) };
            let problem = with_goal(space, Cell { x: x as u16, y: y as u16 });
            let search = Search::new(&problem, map.start().unwrap());
            for report in [search.clone().run(AStar::new().store(Dense)), search.run(BidirectionalAStar::new())] {
                let round = |length: f64| (length * 1e6).round();
                assert_eq!(report.cost().map(EightWay::length).map(round), expected.get(&(x, y)).copied().map(round));
            }
        }
    }

    #[test]
    fn any_text_is_a_map_or_an_error(text in jumble("type octile\nheight 2\nwidth 2\nmap\n¦height ¦width ¦map¦2¦0¦\n¦\n¦..¦#¦ ¦S¦E¦@¦é¦\t¦,¦[¦]¦\"¦1")) {
        if let Ok(map) = Map::read(text.as_bytes()) {
            assert!(map.width() * map.height() <= text.len());
            assert!(map.starts().iter().chain(map.goals()).all(|&cell| map.open(cell).is_ok()));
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
        ("S.G\n..E", "both 'E' and 'G' could mark a goal"),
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
        // A side longer than 64 makes a straight run cross from one word of the bit set to the next.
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

/// Computes the length of the shortest route from any `S` to any `E` by relaxing every step until nothing changes.
fn reference_length(rows: &[Vec<char>], has_diagonals: bool, cuts_corners: bool) -> Option<f64> {
    let cells =
        Vec::from_iter((0..rows.len()).flat_map(|y| (0..rows[0].len()).map(move |x| (x, y))));
    let mark = |(x, y): (usize, usize)| rows[y][x];
    let mut steps = Vec::new();
    for (from, &(x, y)) in cells.iter().enumerate() {
        for (to, &(next_x, next_y)) in cells.iter().enumerate() {
            let offset = (x.abs_diff(next_x), y.abs_diff(next_y));
            let is_clear = cuts_corners || mark((x, next_y)) != '#' && mark((next_x, y)) != '#';
            let is_step = offset.0 + offset.1 == 1 || has_diagonals && offset == (1, 1) && is_clear;
            if is_step && mark((x, y)) != '#' && mark((next_x, next_y)) != '#' {
                let cost = f64::from(mark((next_x, next_y)).to_digit(10).unwrap_or(1));
                steps.push((from, to, cost * ((offset.0 + offset.1) as f64).sqrt()));
            }
        }
    }
    let mut best = Vec::from_iter(
        cells.iter().map(|&cell| if mark(cell) == 'S' { 0.0 } else { f64::INFINITY }),
    );
    let mut has_changed = true;
    while std::mem::take(&mut has_changed) {
        for &(from, to, length) in &steps {
            if best[from] + length < best[to] {
                (best[to], has_changed) = (best[from] + length, true);
            }
        }
    }
    let at_goals = cells.iter().zip(best).filter(|&(&cell, _)| mark(cell) == 'E');
    at_goals.map(|(_, length)| length).filter(|length| length.is_finite()).min_by(f64::total_cmp)
}

#[test]
fn several_starts_several_goals_and_cut_corners_match_a_reference_loop() {
    let mut random = fastrand::Rng::with_seed(2);
    for round in 0..600 {
        let (width, height) = (random.usize(3..=14), random.usize(3..=12));
        let marks = ["....#", "..#", ".#", "..#.39"][round % 4].as_bytes();
        let mut rows = vec![vec!['.'; width]; height];
        rows.iter_mut()
            .flatten()
            .for_each(|cell| *cell = char::from(marks[random.usize(..marks.len())]));
        // Some rounds fill the lower half with goals, so that the heuristic has to group them.
        let (goals, top) = [(1, 0), (3, 0), (120, height / 2)][round % 3];
        for _ in 0..random.usize(1..=4) {
            rows[random.usize(..if top > 0 { 1 } else { height })][random.usize(1..width)] = 'S';
        }
        for goal in 0..goals {
            let (x, y) =
                (if goal == 0 { 0 } else { random.usize(..width) }, random.usize(top..height));
            rows[y][x] = if rows[y][x] == 'S' { 'S' } else { 'E' };
        }
        let text = Vec::from_iter(rows.iter().map(String::from_iter)).join("\n");
        let map = Map::read(text.as_bytes()).unwrap();
        let starts = || map.starts().to_vec();
        let assert_length = |found: Option<f64>, has_diagonals, cuts_corners| {
            let round = |length: f64| (length * 1e6).round();
            let expected = reference_length(&rows, has_diagonals, cuts_corners);
            assert_eq!(
                found.map(round),
                expected.map(round),
                "{has_diagonals} {cuts_corners}\n{text}"
            );
        };

        for (space, has_diagonals, cuts_corners) in [
            (Weighted::four_way(&map), false, false),
            (Weighted::eight_way(&map), true, false),
            (Weighted::cutting_corners(&map), true, true),
        ] {
            let problem = AnyGoal::new(space, map.goals());
            let search = Search::from_starts(&problem, starts());
            let cost = search.clone().run(AStar::new().store(Dense)).cost();
            assert_length(cost.map(EightWay::length), has_diagonals, cuts_corners);
            assert_eq!(search.clone().run(BidirectionalAStar::new()).cost(), cost, "{text}");
            assert_eq!(search.run(BidirectionalDijkstra::new()).cost(), cost, "{text}");
            if round < 60 {
                checker!(&problem, starts()).run().assert_passed();
            }
        }
        if map.has_costs() {
            continue;
        }
        let problem = AnyGoal::new(FourWay::new(&map), map.goals());
        let steps = Search::from_starts(&problem, starts()).run(BidirectionalBfs::new()).cost();
        assert_length(steps.map(f64::from), false, false);
        if let Some(goal) = map.goal() {
            let four = with_goal(FourWay::new(&map), goal);
            assert_eq!(
                jump_point_search(Search::from_starts(&four, starts())).cost(),
                steps,
                "{text}"
            );
            let eight = with_goal(EightWay::new(&map), goal);
            let cost = jump_point_search(Search::from_starts(&eight, starts())).cost();
            assert_length(cost.map(EightWay::length), true, false);
        }
    }
}

#[test]
fn a_list_of_rows_is_read_in_any_language() {
    for maze in [
        "[[0,1,0],[0,0,0]]",
        "Input: grid = [[0,1,0],[0,0,0]]",
        "int maze[2][3] = {\n  {0, 1, 0},\n  {0, 0, 0},\n};",
        "np.array([[0., 1., 0.],\n       [0., 0., 0.]])",
        "```json\n// saved today\n[[0E+00, 1E+00, 0], [0, 0, 0]]\n```",
        "[[0 1 0]\n [0 0 0]]",
        "[0, 1, 0]\n[0, 0, 0]",
        "[\".#.\",\n \"...\"]",
        "[[' ', '#', ' '], [' ', ' ', ' ']]",
        "2 3\n0 1 0\n0  0 0",
    ] {
        for file in saved(maze) {
            let map = Map::read(&file[..]).unwrap_or_else(|error| panic!("{maze}: {error}"));
            let walls = [(1, 0), (1, 1)].map(|(x, y)| map.terrain(Cell { x, y }) == Terrain::Wall);
            assert_eq!((map.width(), map.height(), walls), (3, 2, [true, false]), "{maze}");
        }
    }
}

#[test]
fn an_ambiguous_maze_is_refused_with_the_way_to_settle_it() {
    for (maze, advice) in [
        ("# # # #\nS     E\n# # # #", "--delimiter space"),
        ("# S # #\n#     #\n# # E #", "--delimiter space"),
        ("S . #\n.   .\n# . E", "--delimiter space"),
        ("S 12 3\n4 56 E", "--delimiter space"),
        ("S .   E\n# .   .", "--delimiter space"),
        ("S.\n .E", "ragged"),
        ("10 11\n11 10", "one character or a digit"),
        ("2 2\n1 2\n3 4", "--no-header"),
        ("S,,#\n#,,E", "--free ' '"),
        ("S.\n.E\n\nS#\n.E", "two mazes"),
        ("maze = [[0,0],[1,0]], start = [0,1]", "--from"),
        ("[[0,0],[1,0]]\n[0,1]", "--from"),
        ("[[0,0],[1,0]", "not closed"),
        ("type hex\nheight 1\nwidth 1\nmap\n.", "--format moving-ai"),
    ] {
        let error = Map::read(maze.as_bytes()).expect_err(maze).to_string();
        assert!(error.contains(advice), "{maze}: {error}");
    }
}

#[test]
fn spaces_and_empty_cells_are_free_when_the_user_says_so() {
    let mut marks = Marks::default();
    marks.free = " ".into();
    for (maze, goal) in [("# # # #\nS     E\n# # # #", (6, 1)), ("S,,\n#,,E", (2, 1))] {
        let map = Map::read_as(maze.as_bytes(), None, &Default::default(), &marks).unwrap();
        assert_eq!(map.goal(), Some(Cell { x: goal.0, y: goal.1 }));
    }
}

#[test]
fn scenario_columns_are_never_shifted_or_swapped() {
    let map = Map::read("..\n..".as_bytes()).unwrap();
    let first = |text: &str| map.scenarios(text.as_bytes()).next().unwrap();
    let header = "bucket,map,width,height,start_x,start_y,goal_x,goal_y,length\n0,m,2,2,1,0,0,0,1";
    assert_eq!(first(header).unwrap().start, Cell { x: 1, y: 0 });
    let swapped = header.replace("start_x,start_y", "start_y,start_x");
    assert!(first(&swapped).unwrap_err().to_string().contains("--header"));
    assert!(first("0 m 2 2 2 1 0 0 1 1").unwrap_err().to_string().contains("nine values"));
}
