//! Levels as text: rows of marks, with titles and comments between them.

use std::io::Read;
use std::str::FromStr;

use super::rules::Ground;
use super::{Error, Fault, MAX_BOXES, MAX_SIDE, Position, Sokoban};
use crate::text::Lines;
use crate::{Dialect, Place};

const MARKS: &str = "#$.*@+ -_\u{a0}";

/// A level of a file, not yet checked.
#[derive(Clone, Debug)]
pub struct Level {
    title: Option<String>,
    /// Each with the place where it begins.
    rows: Vec<(Place, String)>,
}

/// The levels in a file.
///
/// A line is a row if it begins with a wall, or a box on a goal, and has no word in it. Any other line parts
/// levels. A title is a `Title:` line below a level, or else the last line above it.
///
/// # Errors
/// It cannot be read, or has no level.
pub fn levels(bytes: impl Read, dialect: &Dialect) -> Result<Vec<Level>, Error> {
    let (mut levels, mut above) = (Vec::<Level>::new(), None);
    let (mut is_open, mut is_comment) = (false, false);
    for line in Lines::new(bytes, dialect) {
        let line = line?;
        let (text, lower) = (line.text.trim_end(), line.text.trim().to_lowercase());
        // A remark may follow a row.
        let drawn = text.split(';').next().unwrap_or_default().trim_end();
        let was_open = std::mem::replace(&mut is_open, !is_comment && is_row(drawn));
        is_comment = lower == "comment:"
            || is_comment && !lower.starts_with("comment-end") && !lower.starts_with("comment_end");
        if is_open {
            levels.extend((!was_open).then(|| Level { title: above.take(), rows: Vec::new() }));
            levels.last_mut().into_iter().for_each(|level| level.add(line.number, drawn));
        } else if let Some(title) =
            text.trim().get("title:".len()..).filter(|_| lower.starts_with("title:"))
        {
            // It belongs to the level above, unless a blank line has come between.
            *levels
                .last_mut()
                .filter(|_| above.is_none())
                .map_or(&mut above, |level| &mut level.title) = Some(title.trim().into());
        } else if !is_comment && !lower.contains(':') && !lower.starts_with("comment") {
            let title =
                text.trim_matches(|mark: char| mark.is_whitespace() || ";'\"".contains(mark));
            above =
                if title.is_empty() { above.or(Some(String::new())) } else { Some(title.into()) };
        }
    }
    if levels.is_empty() { Err(Fault::NoLevel.into()) } else { Ok(levels) }
}

/// One stray letter makes a faulty row, and not a title.
fn is_row(text: &str) -> bool {
    let letters = text.chars().filter(|mark| mark.is_alphanumeric()).count();
    let rest = text.trim_start_matches(|mark: char| mark.is_whitespace() || "-_".contains(mark));
    match letters {
        0 => text.contains('#') || rest.starts_with('*'),
        _ => {
            rest.starts_with('#')
                && rest.ends_with('#')
                && !text.split(|mark: char| !mark.is_alphabetic()).any(|word| word.len() > 2)
        }
    }
}

impl Level {
    fn add(&mut self, line: usize, drawn: &str) {
        let mut column = 1;
        for row in drawn.split('|').take(MAX_SIDE + 1) {
            self.rows.push((Place::new(line, column), row.into()));
            column += row.chars().count() + 1;
        }
    }

    /// What the file calls it.
    pub fn title(&self) -> Option<&str> {
        self.title.as_deref().filter(|title| !title.is_empty())
    }

    /// The line of its first row.
    pub fn line(&self) -> usize {
        self.rows[0].0.line
    }

    /// The puzzle that it draws.
    ///
    /// # Errors
    /// It is not a level that can be played.
    pub fn puzzle(&self) -> Result<Sokoban, Error> {
        let whole = |fault| Error::at(self.rows[0].0, fault);
        let (width, height) = (
            self.rows.iter().map(|row| row.1.chars().count()).fold(1, usize::max),
            self.rows.len(),
        );
        if width.max(height) > MAX_SIDE {
            return Err(whole(Fault::TooLarge));
        }
        let at = |square: usize, fault| {
            let Place { line, column } = self.rows[square / width].0;
            Error::at(Place::new(line, column + square % width), fault)
        };
        let padded = |(_, row): &(_, String)| {
            Vec::from_iter(row.chars().chain(std::iter::repeat(' ')).take(width))
        };
        let marks = Vec::from_iter(self.rows.iter().flat_map(padded));
        if let Some(square) = marks.iter().position(|&mark| !MARKS.contains(mark)) {
            return Err(at(square, Fault::UnknownMark(marks[square])));
        }
        let squares = |wanted: &str| {
            Vec::from_iter(
                (0..).zip(&marks).filter(|found| wanted.contains(*found.1)).map(|found| found.0),
            )
        };
        let (boxes, goals): (Vec<u16>, _) = (squares("$*"), squares(".*+"));
        let keeper = match squares("@+")[..] {
            [] => return Err(whole(Fault::NoKeeper)),
            [_, second, ..] => return Err(at(second.into(), Fault::SecondKeeper)),
            _ if boxes.len() > MAX_BOXES => return Err(whole(Fault::TooLarge)),
            _ if boxes.len() != goals.len() => {
                return Err(whole(Fault::Unequal { boxes: boxes.len(), goals: goals.len() }));
            }
            [keeper] => keeper,
        };

        let mut ground = Vec::from_iter(
            marks.iter().map(|&mark| if mark == '#' { Ground::Wall } else { Ground::Outside }),
        );
        let mut inside = std::collections::VecDeque::from([usize::from(keeper)]);
        while let Some(square) = inside.pop_front() {
            if ground[square] != Ground::Outside {
            } else if (1..width - 1).contains(&(square % width))
                && (1..height - 1).contains(&(square / width))
            {
                ground[square] = Ground::Floor;
                inside.extend([square - 1, square - width, square + 1, square + width]);
            } else {
                return Err(at(square, Fault::Open));
            }
        }
        Ok(Sokoban::new(width, ground, goals, Position { keeper, boxes }))
    }
}

impl FromStr for Sokoban {
    type Err = Error;

    /// Reads one level, whose rows are lines or are parted by `|`.
    fn from_str(text: &str) -> Result<Self, Error> {
        match &levels(text.as_bytes(), &Dialect::default())?[..] {
            [level] => level.puzzle(),
            several => Err(Fault::SeveralLevels(several.len()).into()),
        }
    }
}
