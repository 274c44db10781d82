use std::path::{Path, PathBuf};

use puzzles::grid::{
    Cell, Costly, EightWay, Format, FourWay, Map, Marks, Terrain, jump_point_search,
};
use search_cli::input::{self, Reading};
use search_cli::{Instances, prelude::*};

#[derive(clap::Args)]
struct Arguments {
    /// A Moving AI map, or a maze of # . S and E, with digits for costs; - for standard input
    #[arg(value_name = "MAPFILE")]
    file: PathBuf,
    /// The column and the row to start from, counted from 0 [default: the maze's S]
    #[arg(long, value_name = "X,Y", allow_hyphen_values = true)]
    from: Option<Cell>,
    /// The cell to reach [default: the maze's E]
    #[arg(long, value_name = "X,Y", allow_hyphen_values = true)]
    to: Option<Cell>,
    /// Answer each query of this Moving AI scenario file
    #[arg(long, value_name = "FILE", conflicts_with_all = ["from", "to"])]
    scen: Option<PathBuf>,
    /// With 8, steps may be diagonal [default: 8 on a Moving AI map, 4 in a maze]
    #[arg(long, value_parser = ["4", "8"])]
    moves: Option<String>,
    /// moving-ai or maze [default: what the file shows]
    #[arg(long, help_heading = "Reading")]
    format: Option<Format>,
    /// More marks for walls, such as '*'
    #[arg(long, value_name = "MARKS", allow_hyphen_values = true, help_heading = "Reading")]
    walls: Option<String>,
    /// More marks for free cells
    #[arg(long, value_name = "MARKS", allow_hyphen_values = true, help_heading = "Reading")]
    free: Option<String>,
    /// The mark for the start [default: S]
    #[arg(long, value_name = "MARKS", allow_hyphen_values = true, help_heading = "Reading")]
    start_mark: Option<String>,
    /// The mark for the goal [default: E or G]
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
            Ok(route(&Map::from_fn(1, 1, |_| Terrain::Ground)?, false, [Cell { x: 0, y: 0 }; 2]))
        })
}

fn read(given: Arguments, reading: &Reading) -> Result<Instances, Error> {
    let (mut marks, dialect, file) = (Marks::default(), given.text.dialect(), given.file);
    [marks.walls, marks.free, marks.start, marks.goal] =
        [given.walls, given.free, given.start_mark, given.goal_mark].map(Option::unwrap_or_default);
    let map = input::whole(&file, |bytes| Map::read_as(bytes, given.format, &dialect, &marks))?;
    let has_diagonals = given.moves.map_or(!map.is_maze(), |moves| moves == "8");
    reading.say(format!("{}, {} moves", map.summary(), if has_diagonals { 8 } else { 4 }));
    let Some(path) = given.scen else {
        let open = |flag, cell| map.open(cell).map_err(|error| input::lacks(flag, &file, error));
        let start = given.from.or(map.start()).ok_or("give --from and --to, or --scen")?;
        let start = open("--from", start)?;
        let goal = given.to.or(map.goal()).map(|cell| open("--to", cell));
        return Ok(route(&map, has_diagonals, [start, crate::goal(goal, start, reading)?]).alone());
    };
    let mut scenarios = map.scenarios_as(input::open(&path)?, &dialect).peekable();
    scenarios
        .peek()
        .ok_or_else(|| Error::about(input::name(&path), "there is no scenario in it"))?;
    let stem = |path: &Path| path.file_stem().unwrap_or_default().to_string_lossy().to_lowercase();
    // A map from a pipe has no name to go by.
    let mut is_told = !file.is_file();
    Ok(Box::new(scenarios.map(move |scenario| {
        let (scenario, name) = scenario.map_err(|error| input::fault(&path, error))?;
        if !is_told && stem(Path::new(&name.replace('\\', "/"))) != stem(&file) {
            let (line, file) = (scenario.line, file.display());
            input::note(&path, format!("line {line} names another map, {name:?}, and not {file}"));
            is_told = true;
        }
        let instance = route(&map, has_diagonals, [scenario.start, scenario.goal]);
        Ok(instance.on_line(scenario.line).published(has_diagonals.then_some(scenario.length)))
    })))
}

fn route(map: &Map, has_diagonals: bool, [start, goal]: [Cell; 2]) -> Instance {
    let (size, ground, drawn) = ([map.width(), map.height()], map.clone(), map.clone());
    macro_rules! by {
        ($moves:expr) => {
            instance!(with_goal($moves, goal), start)
                .title(format!("{start} to {goal}"))
                .identity(move |space| format!("grid {start} to {goal}, {}", crate::digest(space)))
                .name_heuristic("distance")
                .explain(|_| Some("Walls or a shore part the start from the goal.".into()))
                .hints([Hint::RanksAreMapCells])
                .on_map(size, move |at| ground.tone(at), |cell| [cell.x.into(), cell.y.into()])
                .draw_path(move |_, path| Some(drawn.drawing(path.states())))
        };
        ($moves:expr, jumping) => {
            by!($moves).search("jps", |search| jump_point_search(search)).prefer("jps")
        };
    }
    // To the eight places of the published lengths.
    let length = |cost| ((EightWay::length(cost) * 1e8).round() / 1e8).to_string();
    let costly = if has_diagonals { Costly::eight_way } else { Costly::four_way };
    match has_diagonals {
        _ if map.has_costs() => by!(costly(map)).convert_cost(move |_, &cost| length(cost)).into(),
        true => by!(EightWay::new(map), jumping).convert_cost(move |_, &cost| length(cost)).into(),
        false => by!(FourWay::new(map), jumping).into(),
    }
}
