//! What the marks of a maze stand for.

use super::{Cell, Fault, Terrain};

/// The marks of a map that has its own. Each is a set of characters. Walls and free cells keep their usual
/// marks too.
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
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
#[allow(missing_docs)]
pub struct Marks {
    pub walls: String,
    pub free: String,
    pub start: String,
    pub goal: String,
}

/// What a mark stands for.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Mark {
    Wall,
    /// With the cost of entering it.
    Free(u8),
    Start,
    Goal,
    /// A free cell that may also be a margin, or the gap between two cells.
    Space,
}

/// The usual sets of marks, each with its name: for walls, free cells, the start and the goal.
const CUSTOMS: [(&str, [&str; 4]); 5] = [
    ("maze", ["#█", ".", "Ss", "EGeg"]),
    ("maze from A to B", ["#█", ".", "A", "B"]),
    ("Pacman maze", ["%", "-", "P", "."]),
    ("maze of digits", ["1", "0", "Ss", "EGeg"]),
    ("maze of costs", ["#█", ".123456789", "Ss", "EGeg"]),
];

impl Marks {
    fn sets(&self) -> [&str; 4] {
        [&self.walls, &self.free, &self.start, &self.goal]
    }

    pub(super) fn meaning(&self, letter: char) -> Option<Mark> {
        let at = self.sets().iter().position(|set| set.contains(letter))?;
        Some([Mark::Wall, Mark::Free(1), Mark::Start, Mark::Goal][at])
    }

    pub(super) fn require_distinct(&self) -> Result<(), Fault> {
        let is_shared =
            |letter: &char| self.sets().iter().filter(|set| set.contains(*letter)).count() > 1;
        self.sets()
            .concat()
            .chars()
            .find(is_shared)
            .map_or(Ok(()), |letter| Err(Fault::MarkedTwice(letter)))
    }

    /// These marks and those of the custom that explains the most of a maze, and a name for such a maze.
    /// `counts` has each of its marks, with how often that occurs.
    pub(super) fn completed(&self, counts: &[(char, usize)]) -> (Self, String) {
        let customs = CUSTOMS.iter().map(|&(name, custom)| (self.beside(custom, counts), name));
        let unknown =
            |marks: &Self| counts.iter().filter(|count| marks.meaning(count.0).is_none()).count();
        let (marks, name) = customs.min_by_key(|(marks, _)| unknown(marks)).unwrap_or_default();
        let walls = String::from_iter(
            counts.iter().map(|count| count.0).filter(|&mark| marks.walls.contains(mark)),
        );
        let walls =
            if walls.is_empty() { "no walls".into() } else { format!("walls of {walls:?}") };
        (marks, format!("{name} with {walls}"))
    }

    fn beside(
        &self,
        [mut walls, mut free, start, mut goal]: [&str; 4],
        counts: &[(char, usize)],
    ) -> Self {
        if self.walls.contains(free) || self.free.contains(walls) {
            // Some write 0 for a wall, and so 1 for a free cell.
            (walls, free) = if walls == "1" { (free, walls) } else { (walls, free) };
        } else if goal == "." && counts.iter().any(|&(mark, count)| mark == '.' && count > 1) {
            // Pacman's food is a goal only where there is one piece.
            (free, goal) = ("-.", "");
        }
        let usual =
            |set: &str| String::from_iter(set.chars().filter(|&mark| self.meaning(mark).is_none()));
        let end = |given: &String, set| if given.is_empty() { usual(set) } else { given.clone() };
        Self {
            walls: usual(walls) + &self.walls,
            free: usual(free) + &self.free,
            start: end(&self.start, start),
            goal: end(&self.goal, goal),
        }
    }
}

impl Mark {
    /// The terrain under this mark at `cell`, which becomes one of the `ends` if that is what it marks.
    pub fn place(self, cell: Cell, ends: &mut [Option<Cell>; 2]) -> Result<Terrain, Fault> {
        match self {
            Self::Wall => Ok(Terrain::Wall),
            Self::Start if ends[0].replace(cell).is_some() => Err(Fault::Repeated("start")),
            Self::Goal if ends[1].replace(cell).is_some() => Err(Fault::Repeated("end")),
            _ => Ok(Terrain::Ground),
        }
    }
}
