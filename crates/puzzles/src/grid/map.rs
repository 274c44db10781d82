//! The terrain, and which steps it allows.

use std::fmt;
use std::str::FromStr;
use std::sync::{Arc, OnceLock};

use super::regions::Regions;
use super::stops::Stops;
use super::{Error, Fault, Heading};
use crate::Place;
use search_formats::excerpt;

/// The most cells across a map, and down it.
pub const MAX_SIDE: usize = 16_384;

/// A column and a row, from the top left. It reads and displays as `3,7`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
#[allow(missing_docs)]
#[repr(align(4))]
pub struct Cell {
    pub x: u16,
    pub y: u16,
}

impl Cell {
    /// The next cell that way, which is far off the map if there is none.
    #[inline]
    pub(super) fn toward(self, heading: Heading) -> Self {
        self.beyond(heading, 1)
    }

    #[inline]
    pub(super) fn beyond(self, heading: Heading, steps: u16) -> Self {
        let ((across, down), steps) = (heading.offset(), steps as i16);
        Self {
            x: self.x.wrapping_add_signed(across.wrapping_mul(steps)),
            y: self.y.wrapping_add_signed(down.wrapping_mul(steps)),
        }
    }
}

impl fmt::Display for Cell {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{},{}", self.x, self.y)
    }
}

impl FromStr for Cell {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        let items = text.split(|mark: char| mark.is_whitespace() || ",;()[]".contains(mark));
        match items.filter(|item| !item.is_empty()).take(3).map(str::parse).collect::<Vec<_>>()[..]
        {
            [Ok(x), Ok(y)] => Ok(Self { x, y }),
            _ => Err(Fault::NotACell(excerpt(text)).into()),
        }
    }
}

/// What a cell is made of.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Terrain {
    /// `.` or `G`.
    Ground,
    /// `S`, which is crossed like ground.
    Swamp,
    /// `W`. No step leads into it from the shore, or out of it.
    Water,
    /// `@`, `O` or `T`, and everything off the map.
    Wall,
}

impl Terrain {
    fn leads_to(self, other: Self) -> bool {
        self != Self::Wall && other != Self::Wall && (self == Self::Water) == (other == Self::Water)
    }
}

/// A rectangle of terrain. Clones share it.
#[derive(Clone)]
pub struct Map {
    width: u16,
    height: u16,
    terrain: Arc<[Terrain]>,
    /// For each cell, a bit for each [`Heading`] in which it can be left.
    exits: Arc<[u8]>,
    /// Each is worked out when it is first needed.
    found: Arc<(OnceLock<Regions>, OnceLock<Stops>)>,
    /// The cost of entering each cell, or none if all cost 1.
    pub(super) costs: Arc<[u8]>,
    pub(super) ends: [Option<Cell>; 2],
    pub(super) is_maze: bool,
    /// The format that it was read in.
    pub(super) origin: Arc<str>,
    /// The line of the file that each row was on.
    pub(super) lines: Arc<[usize]>,
}

impl Map {
    /// The map whose cell in each column and row is what `terrain` says.
    ///
    /// # Errors
    /// A side is 0, or more than [`MAX_SIDE`].
    pub fn from_fn(
        width: usize,
        height: usize,
        mut terrain: impl FnMut(Cell) -> Terrain,
    ) -> Result<Self, Error> {
        if let Some(side) = [width, height].into_iter().find(|side| !(1..=MAX_SIDE).contains(side))
        {
            return Err(Fault::UnsupportedSide(side.to_string()).into());
        }
        let (width, height) = (width as u16, height as u16);
        let mut map = Self {
            width,
            height,
            terrain: [].into(),
            exits: [].into(),
            found: Arc::default(),
            costs: [].into(),
            ends: [None; 2],
            is_maze: false,
            origin: "map".into(),
            lines: [].into(),
        };
        let cells = 0..map.cells();
        map.terrain = cells.clone().map(|index| terrain(map.cell_at(index))).collect();
        map.exits = cells.map(|index| map.find_exits(map.cell_at(index))).collect();
        Ok(map)
    }

    /// A diagonal may not cut a corner: both ways round must be open.
    fn find_exits(&self, cell: Cell) -> u8 {
        let around = Heading::ALL.map(|heading| self.terrain(cell.toward(heading)));
        let (here, mut exits) = (self.terrain(cell), 0);
        for (heading, &there) in Heading::ALL.iter().zip(&around) {
            let passes = |side: Heading| {
                here.leads_to(around[side as usize]) && around[side as usize].leads_to(there)
            };
            exits |= u8::from(heading.sides().into_iter().all(passes)) << *heading as u8;
        }
        exits
    }

    /// The number of columns.
    #[inline]
    pub fn width(&self) -> usize {
        self.width.into()
    }

    /// The number of rows.
    #[inline]
    pub fn height(&self) -> usize {
        self.height.into()
    }

    /// Whether it was drawn as a maze, whose custom is four moves and not eight.
    pub fn is_maze(&self) -> bool {
        self.is_maze
    }

    /// What was read, in a line: the format and the size.
    pub fn summary(&self) -> String {
        format!("{}, {} wide and {} high", self.origin, self.width, self.height)
    }

    /// A maze's `S`.
    pub fn start(&self) -> Option<Cell> {
        self.ends[0]
    }

    /// A maze's `E` or `G`.
    pub fn goal(&self) -> Option<Cell> {
        self.ends[1]
    }

    /// What is at `cell`.
    #[inline]
    pub fn terrain(&self, cell: Cell) -> Terrain {
        self.terrain.get(self.index(cell)).copied().unwrap_or(Terrain::Wall)
    }

    /// Whether it is a maze with a digit from 2 to 9. Only [`Costly`](super::Costly) charges for those.
    pub fn has_costs(&self) -> bool {
        !self.costs.is_empty()
    }

    /// The cost of entering `cell`: its digit, or else 1.
    #[inline]
    pub fn cost(&self, cell: Cell) -> u8 {
        self.costs.get(self.index(cell)).copied().unwrap_or(1)
    }

    /// `cell`, if one can stand there.
    ///
    /// # Errors
    /// It is a wall, or off the map.
    pub fn open(&self, cell: Cell) -> Result<Cell, Error> {
        match self.terrain(cell) {
            _ if self.index(cell) >= self.cells() => {
                Err(Fault::OffTheMap { cell, last: self.cell_at(self.cells() - 1) }.into())
            }
            Terrain::Wall => {
                let place = |&line| Place { line, column: usize::from(cell.x) + 1 };
                Err(Error {
                    fault: Fault::OnAWall(cell),
                    place: self.lines.get(usize::from(cell.y)).map(place),
                })
            }
            _ => Ok(cell),
        }
    }

    pub(super) fn cells(&self) -> usize {
        self.width() * self.height()
    }

    /// Past the last cell's, for one off the map.
    #[inline]
    pub(super) fn index(&self, Cell { x, y }: Cell) -> usize {
        if x < self.width { usize::from(y) * self.width() + usize::from(x) } else { usize::MAX }
    }

    #[inline]
    pub(super) fn cell_at(&self, index: usize) -> Cell {
        let (index, width) = (index as u32, u32::from(self.width));
        Cell { x: (index % width) as u16, y: (index / width) as u16 }
    }

    #[inline]
    pub(super) fn exits(&self, cell: Cell) -> u8 {
        self.exits.get(self.index(cell)).copied().unwrap_or(0)
    }

    #[inline]
    pub(super) fn has_exit(&self, cell: Cell, heading: Heading) -> bool {
        self.exits(cell) & heading.bit() != 0
    }

    /// For a straight step into `cell`: each side that is open there, and that no diagonal from the cell before leads to.
    /// It comes with that diagonal.
    #[inline]
    pub(super) fn forced(&self, cell: Cell, heading: Heading) -> [Option<(Heading, Heading)>; 2] {
        let (here, before) = (self.exits(cell), self.exits(cell.toward(heading.opposite())));
        heading.turns().map(|(side, diagonal)| {
            (here & side.bit() != 0 && before & diagonal.bit() == 0).then_some((side, diagonal))
        })
    }

    /// Whether no route joins two cells.
    pub(super) fn separates(&self, one: Cell, other: Cell) -> bool {
        let region = |cell| self.found.0.get_or_init(|| Regions::new(self)).of(self, cell);
        one != other && region(one).is_none_or(|first| Some(first) != region(other))
    }

    pub(super) fn stops(&self) -> &Stops {
        self.found.1.get_or_init(|| Stops::new(self))
    }
}

impl fmt::Debug for Map {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Map")
            .field("width", &self.width)
            .field("height", &self.height)
            .finish_non_exhaustive()
    }
}
