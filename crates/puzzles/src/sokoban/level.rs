//! Turns the rows of one level into a puzzle, and checks that it can be played.

use std::collections::VecDeque;

use search_formats::{Place, TextFault};

use super::rules::{Ground, Position, Sokoban};

/// The largest number of rows, and of columns, that a level may have.
pub const MAX_SIDE: usize = 100;

/// The largest number of boxes that a level may have.
pub const MAX_BOXES: usize = 255;

/// The characters for each kind of square. The letters are the alternatives that the SOK format allows.
pub(super) const FLOOR: &str = " -_\u{a0}";
pub(super) const KEEPERS: &str = "@+pP";
const BOXES: &str = "$*bB";
const GOALS: &str = ".*+BP";

/// A [`Fault`], with its position in the text if it has one.
pub type Error = search_formats::Error<Fault>;

/// The ways in which a level, or a file of levels, can be invalid.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
#[allow(missing_docs, reason = "each message says what its variant means")]
pub enum Fault {
    #[error(transparent)]
    Text(#[from] TextFault),
    #[error("no level was found: draw one with # $ . * @ + and space, - or _")]
    NoLevel,
    #[error("expected one level, but found {0}")]
    SeveralLevels(usize),
    #[error("{0:?} is not a square: use # $ . * @ + and space, - or _")]
    UnknownMark(char),
    #[error(
        "the run-length encoding is invalid here: write a count before a square or a group, as in 3# or 2(#-)"
    )]
    InvalidRunLength,
    #[error("the level has no keeper: mark one with @, or with + on a goal")]
    NoKeeper,
    #[error("this is a second keeper; separate two levels with a blank line or a title")]
    SecondKeeper,
    #[error("the walls do not close the level: the keeper can walk out here")]
    Open,
    #[error("the numbers of boxes and goals differ: {boxes} and {goals}")]
    Unequal { boxes: usize, goals: usize },
    #[error("a level has at most {MAX_SIDE} rows, {MAX_SIDE} columns and {MAX_BOXES} boxes")]
    TooLarge,
    #[error("this is not a valid SLC file: {0}")]
    InvalidSlc(String),
}

/// Returns whether `mark` stands for a square of any kind.
pub(super) fn is_square(mark: char) -> bool {
    mark == '#' || [FLOOR, KEEPERS, BOXES, GOALS].iter().any(|marks| marks.contains(mark))
}

/// A level as it is written in a file. It is not checked until [`puzzle`](Self::puzzle) is called.
#[derive(Clone, Debug)]
pub struct Level {
    pub(super) title: Option<String>,
    pub(super) place: Place,
    /// The lines that draw the level, each with the position where it begins. A line may hold several rows.
    pub(super) lines: Vec<(Place, String)>,
}

/// A square's character, and its position in the file.
type Square = (char, Place);

impl Level {
    /// Returns the level's title, if the file gives one.
    pub fn title(&self) -> Option<&str> {
        self.title.as_deref().filter(|title| !title.is_empty())
    }

    /// Returns the number of the line where the level begins.
    pub fn line(&self) -> usize {
        self.place.line
    }

    /// Returns whether the level has a keeper. If it has none, it may be a picture or a stray part of another level.
    pub fn has_keeper(&self) -> bool {
        self.has_any(KEEPERS)
    }

    pub(super) fn has_any(&self, marks: &str) -> bool {
        self.lines.iter().any(|(_, line)| line.contains(|mark| marks.contains(mark)))
    }

    /// Builds the puzzle.
    ///
    /// # Errors
    /// Returns an error if the level cannot be played, for example because it has no keeper or is not closed by walls.
    pub fn puzzle(&self) -> Result<Sokoban, Error> {
        let level_error = |fault| Error::at(self.place, fault);
        let (width, squares) = self.rectangle()?;
        if let Some(&(mark, place)) = squares.iter().find(|&&(mark, _)| !is_square(mark)) {
            return Err(Error::at(place, Fault::UnknownMark(mark)));
        }
        let find = |marks: &str| -> Vec<u16> {
            let found = (0..).zip(&squares).filter(|(_, (mark, _))| marks.contains(*mark));
            found.map(|(index, _)| index).collect()
        };
        let (boxes, goals) = (find(BOXES), find(GOALS));
        let keeper = match find(KEEPERS)[..] {
            [] => return Err(level_error(Fault::NoKeeper)),
            [keeper] => keeper,
            [_, second, ..] => {
                return Err(Error::at(squares[usize::from(second)].1, Fault::SecondKeeper));
            }
        };
        if boxes.len() > MAX_BOXES {
            return Err(level_error(Fault::TooLarge));
        }
        if boxes.len() != goals.len() {
            return Err(level_error(Fault::Unequal { boxes: boxes.len(), goals: goals.len() }));
        }
        let ground = flood_fill(&squares, width, keeper.into())?;
        Ok(Sokoban::new(width, ground, goals, Position { keeper, boxes }))
    }

    /// Returns the width and all the squares, row by row. Short rows are padded with floor.
    fn rectangle(&self) -> Result<(usize, Vec<Square>), Error> {
        let mut rows: Vec<(Place, Vec<Square>)> = Vec::new();
        for (start, line) in &self.lines {
            // A `|` at the end of a line is optional.
            let mut squares = decode_run_lengths(line, *start)?;
            squares.pop_if(|(mark, _)| *mark == '|');
            for row in squares.split(|&(mark, _)| mark == '|') {
                if row.len() > MAX_SIDE || rows.len() == MAX_SIDE {
                    return Err(Error::at(self.place, Fault::TooLarge));
                }
                let end = row.last().map(|(_, last)| Place::new(last.line, last.column + 1));
                rows.push((end.unwrap_or(*start), row.to_vec()));
            }
        }
        let width = rows.iter().map(|(_, row)| row.len()).fold(1, usize::max);
        let mut squares = Vec::new();
        for (end, row) in rows {
            let padding = (end.column..).map(|column| (' ', Place::new(end.line, column)));
            squares.extend(row.into_iter().chain(padding).take(width));
        }
        Ok((width, squares))
    }
}

/// Expands the counts in a line: `3#` becomes `###`, and `2(#-)` becomes `#-#-`. Groups may be nested.
fn decode_run_lengths(line: &str, start: Place) -> Result<Vec<Square>, Error> {
    /// The length of the largest level, when all its rows are on one line.
    const MAX_LENGTH: usize = MAX_SIDE * (MAX_SIDE + 1);
    let too_large = || Error::at(start, Fault::TooLarge);
    let mut squares = Vec::new();
    // For each open group: the index of its first square, its count and its position.
    let mut groups: Vec<(usize, usize, Place)> = Vec::new();
    let mut count: Option<(usize, Place)> = None;
    for (mark, column) in line.chars().zip(start.column..) {
        let place = Place::new(start.line, column);
        if let Some(digit) = mark.to_digit(10) {
            let (value, _) = count.get_or_insert((0, place));
            *value = value.saturating_mul(10).saturating_add(digit as usize);
            continue;
        }
        let repeats = match count.take() {
            Some((value, place)) if value == 0 || "|)".contains(mark) => {
                return Err(Error::at(place, Fault::InvalidRunLength));
            }
            Some((value, _)) => value,
            None => 1,
        };
        let (first, repeats) = match mark {
            '(' if groups.len() == MAX_SIDE => {
                return Err(Error::at(place, Fault::InvalidRunLength));
            }
            '(' => {
                groups.push((squares.len(), repeats, place));
                continue;
            }
            ')' => match groups.pop() {
                Some((first, repeats, _)) if first < squares.len() => (first, repeats),
                _ => return Err(Error::at(place, Fault::InvalidRunLength)),
            },
            _ => {
                squares.push((mark, place));
                (squares.len() - 1, repeats)
            }
        };
        let run = first..squares.len();
        if run.len().saturating_mul(repeats) > MAX_LENGTH - first {
            return Err(too_large());
        }
        for _ in 1..repeats {
            squares.extend_from_within(run.clone());
        }
    }
    let unfinished = count.map(|(_, place)| place).or(groups.pop().map(|(_, _, place)| place));
    unfinished.map_or(Ok(squares), |place| Err(Error::at(place, Fault::InvalidRunLength)))
}

/// Marks as floor each square that the keeper could reach if there were no boxes.
fn flood_fill(squares: &[Square], width: usize, keeper: usize) -> Result<Vec<Ground>, Error> {
    let height = squares.len() / width;
    let wall_or_outside =
        |&(mark, _): &Square| if mark == '#' { Ground::Wall } else { Ground::Outside };
    let mut ground = Vec::from_iter(squares.iter().map(wall_or_outside));
    let mut queue = VecDeque::from([keeper]);
    while let Some(square) = queue.pop_front() {
        if ground[square] != Ground::Outside {
            continue;
        }
        let (row, column) = (square / width, square % width);
        if row == 0 || column == 0 || row == height - 1 || column == width - 1 {
            return Err(Error::at(squares[square].1, Fault::Open));
        }
        ground[square] = Ground::Floor;
        queue.extend([square - 1, square - width, square + 1, square + width]);
    }
    Ok(ground)
}
