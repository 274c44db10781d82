//! The arguments of the `grid` puzzle.

use std::path::{Path, PathBuf};

use puzzles::grid::{
    AnyGoal, Cell, EightWay, Format, FourWay, Map, Marks, Terrain, Weighted, jump_point_search,
};
use search_cli::input::{self, Reading};
use search_cli::{Instances, prelude::*};

#[derive(clap::Args)]
struct Arguments {
    /// A Moving AI map, or a maze drawn with # . S and E, in which digits are costs; - for standard input
    #[arg(value_name = "MAPFILE")]
    file: PathBuf,
    /// The column and the row to start from, counted from 0 [default: the best S of the maze]
    #[arg(long, value_name = "X,Y", allow_hyphen_values = true)]
    from: Option<Cell>,
    /// The cell to reach [default: the nearest E of the maze]
    #[arg(long, value_name = "X,Y", allow_hyphen_values = true)]
    to: Option<Cell>,
    /// Answer each query of this Moving AI scenario file
    #[arg(long, value_name = "FILE", conflicts_with_all = ["from", "to"])]
    scen: Option<PathBuf>,
    /// The number of directions; 8 allows diagonal steps [default: 8 on a Moving AI map, 4 in a maze]
    #[arg(long, value_parser = ["4", "8"])]
    moves: Option<String>,
    /// Allow a diagonal step past the corner of a wall, or between two walls; implies --moves 8
    #[arg(long)]
    cut_corners: bool,
    /// The format of the file: moving-ai or maze [default: recognised from the file]
    #[arg(long, help_heading = "Reading")]
    format: Option<Format>,
    /// More characters that mark a wall, such as '*'
    #[arg(long, value_name = "MARKS", allow_hyphen_values = true, help_heading = "Reading")]
    walls: Option<String>,
    /// More characters that mark a free cell
    #[arg(long, value_name = "MARKS", allow_hyphen_values = true, help_heading = "Reading")]
    free: Option<String>,
    /// The characters that mark a start [default: S]
    #[arg(long, value_name = "MARKS", allow_hyphen_values = true, help_heading = "Reading")]
    start_mark: Option<String>,
    /// The characters that mark a goal [default: E or G]
    #[arg(long, value_name = "MARKS", allow_hyphen_values = true, help_heading = "Reading")]
    goal_mark: Option<String>,
    #[command(flatten)]
    text: input::Text,
}

const MAZE: &str = "\
................
......#.........
......#.........
.S....#....###..
......#......#E.
..#####......#..
...........###..
........#.......
........#.......
........#.......";

pub fn puzzle() -> Puzzle {
    Puzzle::with_arguments("grid", read)
        .about("Find the shortest route across a map or a maze")
        .example("arena.map --from 1,11 --to 20,30")
        .playground("grid", "", MAZE)
        .example_instance(|| {
            let (map, corner) = (Map::from_fn(1, 1, |_| Terrain::Ground)?, [Cell { x: 0, y: 0 }]);
            Ok(route(&map, &Moves::Four, &corner, &corner))
        })
}

/// The steps that a route may take.
enum Moves {
    Four,
    Eight,
    /// The space is built once and shared by all scenarios, because building it visits every cell.
    CuttingCorners(Weighted),
}

fn read(given: Arguments, reading: &Reading) -> Result<Instances, Error> {
    let (mut marks, dialect, file) = (Marks::default(), given.text.dialect(), given.file);
    [marks.walls, marks.free, marks.start, marks.goal] =
        [given.walls, given.free, given.start_mark, given.goal_mark].map(Option::unwrap_or_default);
    let map = input::whole(&file, |bytes| Map::read_as(bytes, given.format, &dialect, &marks))?;
    map.notes().iter().for_each(|note| input::note(&file, note));
    let (moves, description) = match (given.moves.as_deref(), given.cut_corners) {
        (Some("4"), true) => {
            return Err("--cut-corners needs diagonal steps: give --moves 8".into());
        }
        (_, true) => {
            (Moves::CuttingCorners(Weighted::cutting_corners(&map)), "8 moves that may cut corners")
        }
        (Some("4"), _) => (Moves::Four, "4 moves"),
        (None, _) if map.is_maze() => (Moves::Four, "4 moves"),
        _ => (Moves::Eight, "8 moves"),
    };
    reading.say(format!("{}, {description}", map.summary()));
    if let Some(path) = given.scen {
        return scenarios(map, moves, file, path, &dialect);
    }

    let chosen = |flag, cell: Option<Cell>, marked: &[Cell]| match cell {
        Some(cell) => {
            map.open(cell).map(|cell| vec![cell]).map_err(|error| input::lacks(flag, &file, error))
        }
        None => Ok(marked.to_vec()),
    };
    let starts = chosen("--from", given.from, map.starts())?;
    let &first = starts.first().ok_or("the map marks no start: give --from and --to, or --scen")?;
    let goals = chosen("--to", given.to, map.goals())?;
    let goals = crate::goal((!goals.is_empty()).then_some(Ok(goals)), vec![first], reading)?;
    Ok(route(&map, &moves, &starts, &goals).alone())
}

/// Returns one instance for each row of the scenario file at `path`.
fn scenarios(
    map: Map,
    moves: Moves,
    map_path: PathBuf,
    path: PathBuf,
    dialect: &search_formats::Dialect,
) -> Result<Instances, Error> {
    let mut rows = map.scenarios_as(input::open(&path)?, dialect).peekable();
    rows.peek()
        .ok_or_else(|| Error::about(input::name(&path), "there is no scenario in the file"))?;
    let stem = |path: &Path| path.file_stem().unwrap_or_default().to_string_lossy().to_lowercase();
    // A map that comes from a pipe has no name to compare.
    let mut should_check_name = map_path.is_file();
    Ok(Box::new(rows.map(move |row| {
        let (scenario, name) = row.map_err(|error| input::fault(&path, error))?;
        if should_check_name && stem(Path::new(&name.replace('\\', "/"))) != stem(&map_path) {
            let (line, file) = (scenario.line, map_path.display());
            input::note(&path, format!("line {line} names another map, {name:?}, and not {file}"));
            should_check_name = false;
        }
        // The published lengths are for eight moves that cut no corner.
        let published = matches!(moves, Moves::Eight).then_some(scenario.length);
        let instance = route(&map, &moves, &[scenario.start], &[scenario.goal]);
        Ok(instance.on_line(scenario.line).published(published))
    })))
}

/// Returns the instance of finding the shortest route from any start to any goal. Neither list may be empty.
fn route(map: &Map, moves: &Moves, starts: &[Cell], goals: &[Cell]) -> Instance {
    let (size, background, drawn) = ([map.width(), map.height()], map.clone(), map.clone());
    let costs = map.clone();
    let list = |cells: &[Cell]| Vec::from_iter(cells.iter().map(Cell::to_string)).join(" or ");
    let short_list = |cells: &[Cell]| match cells.len() {
        count @ 4.. => format!("any of {count} cells"),
        _ => list(cells),
    };
    let ends = format!("{} to {}", list(starts), list(goals));
    macro_rules! model {
        ($problem:expr) => {
            instance!($problem, starts: starts.iter().copied())
                .title(format!("{} to {}", short_list(starts), short_list(goals)))
                .identity(move |space| format!("grid {ends}, {}", crate::digest(space)))
                .name_heuristic("distance")
                .explain(|_| Some("Walls or water separate the start from the goal.".into()))
                .hints([Hint::RanksAreMapCells])
                .on_map(size, move |at| background.tone(at), |cell| [cell.x.into(), cell.y.into()])
                .map_costs(move |[x, y]| costs.cost(Cell { x: x as u16, y: y as u16 }).into())
                .draw_path(move |_, path| Some(drawn.drawing(path.states())))
        };
        ($problem:expr, with_jump_points) => {
            model!($problem).search("jps", |search| jump_point_search(search)).prefer("jps")
        };
    }
    // Lengths are rounded to eight decimal places, as the published lengths are.
    let length = |cost| ((EightWay::length(cost) * 1e8).round() / 1e8).to_string();
    let weighted = || match moves {
        Moves::Four => Weighted::four_way(map),
        Moves::Eight => Weighted::eight_way(map),
        Moves::CuttingCorners(space) => space.clone(),
    };
    // Jump point search needs one goal, equal costs, and steps that cut no corner.
    match (moves, map.has_costs(), goals) {
        (Moves::Four, false, &[goal]) => {
            model!(with_goal(FourWay::new(map), goal), with_jump_points).into()
        }
        (Moves::Four, false, _) => model!(AnyGoal::new(FourWay::new(map), goals)).into(),
        (Moves::Eight, false, &[goal]) => {
            model!(with_goal(EightWay::new(map), goal), with_jump_points)
                .convert_cost(move |_, &cost| length(cost))
                .into()
        }
        (.., &[goal]) => {
            model!(with_goal(weighted(), goal)).convert_cost(move |_, &cost| length(cost)).into()
        }
        _ => model!(AnyGoal::new(weighted(), goals))
            .convert_cost(move |_, &cost| length(cost))
            .into(),
    }
}
