//! Reads a maze.
//!
//! There are three steps. [`rows`] or [`nested_list`] removes the punctuation, which leaves one character for each cell.
//! [`Legend`] gives each character its meaning. [`spaces`] decides which spaces are cells.

use std::collections::BTreeMap;
use std::io::Read;

use super::cell::MAX_SIDE;
use super::fault::{Error, Fault};
use super::file::{Format, MapFile};
use super::marks::{FREE, Legend, Marks};
use super::{nested_list, rows, spaces};
use crate::text::{Line, Lines};
use crate::{Delimiter, Place};

/// No maze has this many different characters, so there is no need to count more of them.
const MAX_MARKS: usize = 200;

/// Reads a maze. `is_one_maze` is true if the user has said that the file is a single maze.
pub(super) fn read(
    mut source: Lines<&mut dyn Read>,
    has_header: Option<bool>,
    given: &Marks,
    is_one_maze: bool,
) -> Result<MapFile, Error> {
    let mut lines = Vec::new();
    for line in source.by_ref() {
        let line = line?;
        // A nested list may have all of its rows on one line.
        let is_too_wide = line.text.len() > 32 * MAX_SIDE && !line.text.contains(['[', '{']);
        if is_too_wide || lines.len() > 2 * MAX_SIDE {
            return Err(line.error(Fault::UnsupportedSide("this many".into())));
        }
        line.require_text()?;
        if !is_fence_or_comment(&line, given) {
            lines.push(line);
        }
    }
    let top = lines.iter().position(|line| !line.is_blank()).ok_or(Fault::Empty)?;
    let parse = |lines: Vec<Line>| parse(lines, source.delimiter(), given, is_one_maze);
    let size = match (has_header, stated_size(&lines[top])) {
        (Some(true), _) => return parse(lines.split_off(top + 1)),
        (None, Some(size)) if lines[top + 1..].iter().any(|line| !line.is_blank()) => size,
        _ => return parse(lines),
    };

    // The first line may be a size or a row of digits, so both readings are tried.
    let first = lines[top].clone();
    let below_size = parse(lines[top + 1..].to_vec()).and_then(|map| {
        if size == [map.height, map.width] || size == [map.width, map.height] {
            Ok(map)
        } else {
            Err(first.error(Fault::WrongSize { rows: map.height, columns: map.width }))
        }
    });
    let word_lengths = |line: &Line| Vec::from_iter(line.words().map(|word| word.chars().count()));
    let second = lines[top + 1..].iter().find(|line| !line.is_blank());
    if second.is_some_and(|second| word_lengths(second) != word_lengths(&first)) {
        return below_size;
    }
    match (below_size, parse(lines)) {
        (Ok(_), Ok(_)) => Err(first.error(Fault::AmbiguousSize)),
        (Ok(map), Err(_)) => Ok(map),
        (Err(_), as_row) => as_row,
    }
}

/// Returns whether `line` is the fence of a Markdown code block, or a comment that begins with `//`.
fn is_fence_or_comment(line: &Line, given: &Marks) -> bool {
    let text = line.text.trim_start();
    text.starts_with("```") && given.meaning('`').is_none()
        || text.starts_with("// ") && given.meaning('/').is_none()
}

/// Returns the size that a line such as `3 5` or `4` would state.
fn stated_size(line: &Line) -> Option<[usize; 2]> {
    let side = |word: &str| word.parse().ok().filter(|side| (1..=MAX_SIDE).contains(side));
    match Vec::from_iter(line.words().take(3))[..] {
        [both] => Some([side(both)?; 2]),
        [first, second] => Some([side(first)?, side(second)?]),
        _ => None,
    }
}

fn parse(
    lines: Vec<Line>,
    delimiter: Option<Delimiter>,
    given: &Marks,
    is_one_maze: bool,
) -> Result<MapFile, Error> {
    let (mut rows, has_separate_cells) = match nested_list::read(&lines, given)? {
        Some(rows) => (rows, false),
        None => rows::read(lines, delimiter, given)?,
    };
    let counts = count_marks(&rows);
    let legend = Legend::new(&counts, given)?;
    if counts.keys().any(|&mark| legend.meaning(mark).is_none()) {
        rows.iter().try_for_each(|row| require_known(row, &legend))?;
    }

    let mut notes = Vec::new();
    let space_meaning = given.meaning(' ');
    if space_meaning.is_none() && !has_separate_cells {
        let are_separators = delimiter == Some(Delimiter::SPACE);
        notes.extend(spaces::remove_layout(&mut rows, &legend, are_separators)?);
    }
    let row_below_gap = remove_empty_rows(&mut rows);

    let width = rows.first().ok_or(Fault::Empty)?.text.chars().count();
    if let Some(side) = [width, rows.len()].into_iter().find(|&side| side > MAX_SIDE) {
        return Err(Fault::UnsupportedSide(side.to_string()).into());
    }
    let mut map = MapFile::new(Format::Maze, legend.description(), width);
    let meaning =
        |mark| legend.meaning(mark).or(space_meaning.or(Some(FREE)).filter(|_| mark == ' '));
    let ascii: [_; 128] = std::array::from_fn(|code| meaning(char::from(code as u8)));
    for row in &rows {
        let found = row.text.chars().count();
        if found != width {
            return Err(row.error(Fault::Ragged { found, expected: width }));
        }
        for (x, mark) in row.text.chars().enumerate() {
            match ascii.get(mark as usize).copied().unwrap_or_else(|| meaning(mark)) {
                Some(meaning) => map.push_cell(x, meaning),
                None => return Err(row.error(Fault::UnknownMark(mark))),
            }
        }
        map.end_row(row.number);
    }
    if let Some(line) = row_below_gap {
        // In a maze of spaces, the empty line may be a row whose spaces an editor has removed.
        if !legend.has_floor_mark() {
            let fault = Fault::Ragged { found: 0, expected: width };
            return Err(Error::at(Place::new(line - 1, 1), fault));
        }
        // Two mazes would each have their own start and goal.
        if !is_one_maze && (map.starts.len(), map.goals.len()) != (1, 1) {
            return Err(Error::at(Place::new(line, 1), Fault::SeveralMazes));
        }
    }
    map.notes = notes;
    Ok(map)
}

/// Counts how often each character other than the space occurs.
fn count_marks(rows: &[Line]) -> BTreeMap<char, usize> {
    let (mut ascii, mut counts) = ([0; 128], BTreeMap::new());
    for mark in rows.iter().flat_map(|row| row.text.chars()) {
        match ascii.get_mut(mark as usize) {
            Some(count) => *count += 1,
            None if counts.len() < MAX_MARKS => *counts.entry(mark).or_default() += 1,
            None => {}
        }
    }
    counts.extend(('\0'..).zip(ascii).filter(|&(mark, count)| count > 0 && mark != ' '));
    counts
}

fn require_known(row: &Line, legend: &Legend) -> Result<(), Error> {
    let is_unknown = |&(_, mark): &(usize, char)| mark != ' ' && legend.meaning(mark).is_none();
    match row.text.chars().enumerate().find(is_unknown) {
        Some((x, mark)) => Err(Error::at(Place::new(row.number, x + 1), Fault::UnknownMark(mark))),
        None => Ok(()),
    }
}

/// Removes the empty rows. If some were inside the maze, this returns the line of the first row below one. A file that
/// has an empty line between every two rows is merely double-spaced, so the result is then `None`.
fn remove_empty_rows(rows: &mut Vec<Line>) -> Option<usize> {
    let filled = Vec::from_iter((0..rows.len()).filter(|&at| !rows[at].text.is_empty()));
    let gaps = Vec::from_iter(filled.windows(2).filter(|pair| pair[1] > pair[0] + 1));
    let first_gap = gaps.first().filter(|_| gaps.len() + 1 < filled.len());
    let line = first_gap.map(|pair| rows[pair[1]].number);
    rows.retain(|row| !row.text.is_empty());
    line
}
