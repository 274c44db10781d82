//! What each character of a maze means.

use std::collections::BTreeMap;

use super::cell::Terrain;
use super::fault::Fault;

/// The characters of a map that does not use the usual ones. Each field is a set of characters.
///
/// `walls` and `free` add to the usual characters. `start` and `goal` replace them, unless they are empty.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Marks {
    /// More characters that mark a wall.
    pub walls: String,
    /// More characters that mark a free cell.
    pub free: String,
    /// The characters that mark a start.
    pub start: String,
    /// The characters that mark a goal.
    pub goal: String,
}

/// What a character stands for.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Meaning {
    Terrain(Terrain),
    /// A free cell that costs from 2 to 9 to enter.
    Cost(u8),
    Start,
    Goal,
}

pub(super) const WALL: Meaning = Meaning::Terrain(Terrain::Wall);
pub(super) const FREE: Meaning = Meaning::Terrain(Terrain::Ground);

impl Marks {
    fn sets(&self) -> [&str; 4] {
        [&self.walls, &self.free, &self.start, &self.goal]
    }

    pub(super) fn meaning(&self, mark: char) -> Option<Meaning> {
        meaning_in(self.sets(), mark)
    }

    pub(super) fn require_distinct(&self) -> Result<(), Fault> {
        let is_shared =
            |mark: &char| self.sets().iter().filter(|set| set.contains(*mark)).count() > 1;
        match self.sets().concat().chars().find(is_shared) {
            Some(mark) => Err(Fault::MarkedTwice(mark)),
            None => Ok(()),
        }
    }
}

/// Looks `mark` up in the sets for walls, free cells, starts and goals.
fn meaning_in(sets: [&str; 4], mark: char) -> Option<Meaning> {
    let position = sets.iter().position(|set| set.contains(mark))?;
    Some([WALL, FREE, Meaning::Start, Meaning::Goal][position])
}

/// The meaning of every character that occurs in one maze, except the space.
pub(super) struct Legend {
    name: &'static str,
    meanings: BTreeMap<char, Meaning>,
}

impl Legend {
    /// Chooses the convention that the maze follows. `counts` says how often each character occurs in it.
    ///
    /// A character that the convention does not know is left out of the legend.
    pub fn new(counts: &BTreeMap<char, usize>, given: &Marks) -> Result<Self, Fault> {
        let has_any = |marks: &str| {
            marks.chars().any(|mark| counts.contains_key(&mark) && given.meaning(mark).is_none())
        };
        let is_binary = has_any("01") && !has_any("#█.23456789");
        let (name, mut sets) = if has_any("%P") && !has_any("#█SE") {
            // Pacman must eat all of the food, so food is a goal only if there is one piece.
            match counts.get(&'.') {
                Some(1) if given.goal.is_empty() => ("Pacman maze", ["%", "-", "P", "."]),
                _ => ("Pacman maze", ["%", "-.", "P", ""]),
            }
        } else if has_any("AB") && !has_any("SEG") {
            ("maze from A to B", ["#█", ".", "A", "B"])
        } else if is_binary && (given.walls.contains('0') || given.free.contains('1')) {
            ("maze of digits", ["0", "1", "Ss", "EGeg"])
        } else if is_binary {
            ("maze of digits", ["1", "0", "Ss", "EGeg"])
        } else if has_any("123456789") {
            ("maze of costs", ["#█", ".123456789", "Ss", "EGeg"])
        } else {
            ("maze", ["#█", ".", "Ss", "EGeg"])
        };
        for (position, role, given_set) in [(2, "start", &given.start), (3, "goal", &given.goal)] {
            if !given_set.is_empty() {
                sets[position] = "";
            }
            let mut used = sets[position].chars().filter(|mark| has_any(&mark.to_string()));
            if let (Some(first), Some(second)) = (used.next(), used.next())
                // Other text is better reported by its first unknown character.
                && counts.keys().all(|&mark| given.meaning(mark).or(meaning_in(sets, mark)).is_some())
            {
                return Err(Fault::AmbiguousEnd { role, first, second });
            }
        }
        let usual = |mark| match (meaning_in(sets, mark)?, mark) {
            (FREE, '2'..='9') => Some(Meaning::Cost(mark as u8 - b'0')),
            (meaning, _) => Some(meaning),
        };
        let known = |&mark: &char| Some((mark, given.meaning(mark).or_else(|| usual(mark))?));
        Ok(Self { name, meanings: counts.keys().filter_map(known).collect() })
    }

    pub fn meaning(&self, mark: char) -> Option<Meaning> {
        self.meanings.get(&mark).copied()
    }

    /// Returns whether the maze writes its free cells with a visible character.
    pub fn has_floor_mark(&self) -> bool {
        self.meanings.values().any(|meaning| matches!(*meaning, FREE | Meaning::Cost(_)))
    }

    /// Returns whether the maze has digits, and no wall that is written in another way.
    pub fn is_numeric(&self) -> bool {
        self.meanings.keys().any(char::is_ascii_digit)
            && self.walls().all(|mark| mark.is_ascii_digit())
    }

    pub fn walls(&self) -> impl Iterator<Item = char> {
        self.meanings.iter().filter(|entry| *entry.1 == WALL).map(|entry| *entry.0)
    }

    pub fn description(&self) -> String {
        match String::from_iter(self.walls()) {
            walls if walls.is_empty() => format!("{} with no walls", self.name),
            walls => format!("{} with walls of {walls:?}", self.name),
        }
    }
}
