//! A map: its terrain, its costs, and the starts and goals that are marked on it.

use std::fmt;
use std::io::Read;
use std::sync::{Arc, OnceLock};

use search_formats::map::{self, ScenarioRow};
use search_formats::{Dialect, Place};

use super::layout::Layout;
use super::regions::Regions;
use super::stops::Stops;
use super::{Cell, Error, Fault, Format, MAX_SIDE, Marks, Scenario, Terrain};

/// A rectangle of terrain. Cloning a map is cheap, because clones share their data.
#[derive(Clone)]
pub struct Map {
    pub(super) layout: Layout,
    /// The cost of entering each cell. It is empty if every cell costs 1.
    costs: Arc<[u8]>,
    /// Tables that are computed when they are first needed.
    tables: Arc<(OnceLock<Regions>, OnceLock<Stops>)>,
    source: Arc<Source>,
}

/// What the file said besides the terrain and the costs.
#[derive(Default)]
struct Source {
    description: String,
    is_maze: bool,
    starts: Vec<Cell>,
    goals: Vec<Cell>,
    /// The line of the file that each row was on.
    lines: Vec<usize>,
    notes: Vec<String>,
}

impl Map {
    /// Creates a map by calling `terrain` for each cell, row by row.
    ///
    /// # Errors
    /// Returns an error if a side is 0 or longer than [`MAX_SIDE`].
    pub fn from_fn(
        width: usize,
        height: usize,
        terrain: impl FnMut(Cell) -> Terrain,
    ) -> Result<Self, Error> {
        if let Some(side) = [width, height].into_iter().find(|side| !(1..=MAX_SIDE).contains(side))
        {
            return Err(Fault::UnsupportedSide(side.to_string()).into());
        }
        let (width, height) = (width as u16, height as u16);
        let cells = (0..height).flat_map(|y| (0..width).map(move |x| Cell { x, y }));
        Ok(Self {
            layout: Layout::new(width, height, cells.map(terrain).collect(), false),
            costs: [].into(),
            tables: Arc::default(),
            source: Arc::new(Source { description: "map".into(), ..Source::default() }),
        })
    }

    /// Reads a Moving AI map or a maze.
    ///
    /// A maze uses `#` for a wall, `.` or a space for a free cell, `S` for a start, and `E` or `G` for a goal. A digit is
    /// the [cost](Self::cost) of a cell, except in a maze of only 0 and 1, where 1 is a wall. The mazes of the CS50 and
    /// Pacman courses are recognised too.
    ///
    /// # Errors
    /// Returns an error if the file is malformed or ambiguous, or if a side is longer than [`MAX_SIDE`].
    pub fn read(bytes: impl Read) -> Result<Self, Error> {
        Self::read_as(bytes, None, &Dialect::default(), &Marks::default())
    }

    /// Like [`read`](Self::read), but with settings that say how the file is written.
    ///
    /// ```
    /// use puzzles::grid::{Cell, Map, Marks};
    ///
    /// let mut marks = Marks::default();
    /// (marks.walls, marks.goal) = ("*".into(), "X".into());
    /// let map = Map::read_as("S*\n.X".as_bytes(), None, &Default::default(), &marks)?;
    /// assert_eq!(map.goal(), Some(Cell { x: 1, y: 1 }));
    /// # Ok::<(), puzzles::grid::Error>(())
    /// ```
    ///
    /// # Errors
    /// The same as for [`read`](Self::read).
    pub fn read_as(
        bytes: impl Read,
        format: Option<Format>,
        dialect: &Dialect,
        marks: &Marks,
    ) -> Result<Self, Error> {
        let file = map::read(bytes, format, dialect, marks)?;
        let source = Source {
            description: file.description,
            is_maze: file.format == Format::Maze,
            starts: file.starts,
            goals: file.goals,
            lines: file.lines,
            notes: file.notes,
        };
        Ok(Self {
            layout: Layout::new(file.width as u16, file.height as u16, file.terrain.into(), false),
            costs: file.costs.into(),
            tables: Arc::default(),
            source: Arc::new(source),
        })
    }

    /// Reads the Moving AI scenarios for this map, one at a time.
    ///
    /// A row gives an error if it is malformed, if it is for a map of another size, or if its start or goal is a wall.
    /// Reading then continues with the next row.
    pub fn scenarios<R: Read>(
        &self,
        bytes: R,
    ) -> impl Iterator<Item = Result<Scenario, Error>> + use<R> {
        self.scenarios_as(bytes, &Dialect::default()).map(|row| row.map(|(scenario, _)| scenario))
    }

    /// Like [`scenarios`](Self::scenarios), but with settings that say how the file is written. Each scenario comes with
    /// the name of the map that it was made for.
    pub fn scenarios_as<R: Read>(
        &self,
        bytes: R,
        dialect: &Dialect,
    ) -> impl Iterator<Item = Result<(Scenario, String), Error>> + use<R> {
        let map = self.clone();
        map::scenarios(bytes, dialect).map(move |row| {
            let ScenarioRow { scenario, map_name, map_size: wanted, .. } = row?;
            let place = Place::new(scenario.line, 1);
            let found = (map.width(), map.height());
            if wanted != found {
                return Err(Error::at(place, Fault::OtherMap { wanted, found }));
            }
            for cell in [scenario.start, scenario.goal] {
                map.open(cell).map_err(|error| Error::at(place, error.fault))?;
            }
            Ok((scenario, map_name))
        })
    }

    /// Returns the number of columns.
    #[inline]
    pub fn width(&self) -> usize {
        self.layout.width.into()
    }

    /// Returns the number of rows.
    #[inline]
    pub fn height(&self) -> usize {
        self.layout.height.into()
    }

    /// Returns whether the map was read as a maze. Mazes are usually solved with four moves, and other maps with eight.
    pub fn is_maze(&self) -> bool {
        self.source.is_maze
    }

    /// Returns one line that gives the format and the size of the map.
    pub fn summary(&self) -> String {
        format!("{}, {} wide and {} high", self.source.description, self.width(), self.height())
    }

    /// Returns sentences about anything in the file that was skipped or that may be surprising.
    pub fn notes(&self) -> &[String] {
        &self.source.notes
    }

    /// Returns the cells that are marked as starts, in reading order.
    pub fn starts(&self) -> &[Cell] {
        &self.source.starts
    }

    /// Returns the cells that are marked as goals, in reading order.
    pub fn goals(&self) -> &[Cell] {
        &self.source.goals
    }

    /// Returns the start, if exactly one is marked.
    pub fn start(&self) -> Option<Cell> {
        if let [only] = *self.starts() { Some(only) } else { None }
    }

    /// Returns the goal, if exactly one is marked.
    pub fn goal(&self) -> Option<Cell> {
        if let [only] = *self.goals() { Some(only) } else { None }
    }

    /// Returns the terrain at `cell`. Every cell outside the map is a wall.
    #[inline]
    pub fn terrain(&self, cell: Cell) -> Terrain {
        self.layout.terrain(cell)
    }

    /// Returns whether any cell costs more than 1 to enter. Only [`Weighted`](super::Weighted) uses these costs.
    pub fn has_costs(&self) -> bool {
        !self.costs.is_empty()
    }

    /// Returns the cost of entering `cell`, which is its digit in a maze of costs, and otherwise 1.
    #[inline]
    pub fn cost(&self, cell: Cell) -> u8 {
        self.costs.get(self.layout.index(cell)).copied().unwrap_or(1)
    }

    /// Checks that a route can begin or end at `cell`, and returns the cell.
    ///
    /// # Errors
    /// Returns an error if the cell is a wall or is outside the map.
    pub fn open(&self, cell: Cell) -> Result<Cell, Error> {
        let cells = self.layout.cells();
        if self.layout.index(cell) >= cells {
            return Err(Fault::OffTheMap { cell, last: self.layout.cell_at(cells - 1) }.into());
        }
        if self.terrain(cell) == Terrain::Wall {
            let line = self.source.lines.get(usize::from(cell.y));
            let place = line.map(|&line| Place::new(line, usize::from(cell.x) + 1));
            return Err(Error { fault: Fault::OnAWall(cell), place });
        }
        Ok(cell)
    }

    /// Returns the same map with diagonal steps that may cut corners. Jump point search must not be used on it.
    pub(super) fn cutting_corners(&self) -> Self {
        Self { layout: self.layout.cutting_corners(), tables: Arc::default(), ..self.clone() }
    }

    /// Returns whether there is no route between two cells.
    pub(super) fn separates(&self, one: Cell, other: Cell) -> bool {
        let regions = || self.tables.0.get_or_init(|| Regions::new(&self.layout));
        let region = |cell| regions().of(&self.layout, cell);
        one != other && region(one).is_none_or(|first| Some(first) != region(other))
    }

    pub(super) fn stops(&self) -> &Stops {
        self.tables.1.get_or_init(|| Stops::new(&self.layout))
    }
}

impl fmt::Debug for Map {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Map")
            .field("width", &self.width())
            .field("height", &self.height())
            .finish_non_exhaustive()
    }
}
