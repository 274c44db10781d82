//! A maze drawn in text, or typed into a table.

use super::marks::Mark::{self, Free, Space, Wall};
use super::read::Source;
use super::{Cell, Error, Fault, MAX_SIDE, Map, Marks};
use crate::text::{Line, Splitter, is_numeric};
use crate::{Delimiter, Place};
use search_formats::excerpt;

/// More than any maze has, so that other text is refused at once.
const MAX_MARKS: usize = 200;

struct Row {
    line: usize,
    cells: Vec<Mark>,
}

pub(super) fn read(mut source: Source<'_>, has_header: bool, given: &Marks) -> Result<Map, Error> {
    let mut lines = Vec::new();
    for line in source.by_ref() {
        let line = line?;
        if line.text.len() > 8 * MAX_SIDE || lines.len() > 2 * MAX_SIDE {
            return Err(line.error(Fault::UnsupportedSide("so many".into())));
        }
        line.require_text()?;
        lines.push(line);
    }
    let top = lines.iter().position(|line| !line.is_blank()).ok_or(Fault::Empty)?;
    // A side has fewer digits than a row has cells, so a number as long as the next line is a row of costs.
    let is_row = |next: &Line| {
        let [first, next] = [&lines[top], next].map(|line| line.text.trim());
        first.len() > 1
            && first.len() == next.chars().count()
            && !first.contains(char::is_whitespace)
    };
    let size =
        size(&lines[top], given).filter(|_| !has_header && !lines.get(top + 1).is_some_and(is_row));
    let size = size.map(|size| (size, lines[top].clone()));
    lines.drain(..if has_header || size.is_some() { top + 1 } else { 0 });
    // Here a space parts cells that may themselves be blank.
    let is_spaced = source.delimiter() == Some(Delimiter::SPACE)
        && lines.iter().all(|line| line.text.chars().skip(1).step_by(2).all(|mark| mark == ' '));
    unwrap(&mut lines, source.delimiter().filter(|_| !is_spaced), given)?;

    let counts = count_marks(&lines);
    let (marks, origin) = given.completed(&counts);
    let mut rows =
        lines.into_iter().map(|line| row(&line, &marks, given)).collect::<Result<Vec<_>, _>>()?;
    // Where free cells have a mark of their own, spaces may be mere layout.
    if !is_spaced && rows.iter().any(|row| row.cells.iter().any(|mark| matches!(mark, Free(_)))) {
        remove_layout(&mut rows);
    } else if is_spaced || is_walled_with_gaps(&rows) {
        rows.iter_mut().for_each(|row| row.cells = row.cells.iter().copied().step_by(2).collect());
    }
    crop(&mut rows);
    refuse_margin(&rows)?;

    let (width, mut ends) = (rows.first().ok_or(Fault::Empty)?.cells.len(), [None; 2]);
    let mut terrain = Vec::with_capacity(width * rows.len().min(MAX_SIDE));
    for (y, Row { line, cells }) in rows.iter().enumerate() {
        let error = |x, fault| Error::at(Place { line: *line, column: x + 1 }, fault);
        if cells.len() != width {
            return Err(error(0, Fault::Ragged { found: cells.len(), expected: width }));
        }
        for (x, mark) in cells.iter().enumerate() {
            let cell = Cell { x: x as u16, y: y as u16 };
            terrain.push(mark.place(cell, &mut ends).map_err(|fault| error(x, fault))?);
        }
    }
    if let Some((size, line)) = size
        && ![[rows.len(), width], [width, rows.len()]].contains(&size)
    {
        return Err(line.error(Fault::WrongSize { rows: rows.len(), columns: width }));
    }
    let at = |Cell { x, y }| terrain[usize::from(y) * width + usize::from(x)];
    let mut map = Map::from_fn(width, rows.len(), at)?;
    (map.ends, map.is_maze, map.origin) = (ends, true, origin.into());
    let costs = rows
        .iter()
        .flat_map(|row| &row.cells)
        .map(|&mark| if let Free(cost) = mark { cost } else { 1 });
    if costs.clone().any(|cost| cost > 1) {
        map.costs = costs.collect();
    }
    map.lines = rows.iter().map(|row| row.line).collect();
    Ok(map)
}

/// The sides on a first line such as `3 5`, where that cannot be a row.
fn size(line: &Line, given: &Marks) -> Option<[usize; 2]> {
    let is_mark = |digit: char| "01".contains(digit) || given.meaning(digit).is_some();
    let sides = match Vec::from_iter(line.words().take(3))[..] {
        [side] if !side.chars().all(is_mark) => [side; 2],
        [rows, columns]
            if rows.len() + columns.len() > 2
                || !rows.chars().chain(columns.chars()).all(is_mark) =>
        {
            [rows, columns]
        }
        _ => return None,
    };
    Some([sides[0].parse().ok()?, sides[1].parse().ok()?])
}

/// Leaves only the marks of a maze that is a table, a nested list, or the one column of a spreadsheet.
fn unwrap(lines: &mut Vec<Line>, delimiter: Option<Delimiter>, given: &Marks) -> Result<(), Error> {
    let is_punctuation = |mark: char| given.meaning(mark).is_none();
    if is_punctuation('[') && lines.iter().any(|line| line.text.contains('[')) {
        let rows = |Line { number, text }: Line| {
            let rows = text
                .split(']')
                .map(|row| row.rsplit('[').next().unwrap_or(row).replace('\'', "\""));
            Vec::from_iter(rows.map(|text| Line { number, text }).filter(|row| !row.is_blank()))
        };
        *lines = lines.drain(..).flat_map(rows).collect();
    }
    for line in &mut *lines {
        let text =
            line.text.trim_end_matches(|mark| "\t\u{1a},;".contains(mark) && is_punctuation(mark));
        let inner = text.trim().strip_prefix('"').and_then(|text| text.strip_suffix('"'));
        line.text = inner.filter(|inner| !inner.contains('"')).unwrap_or(text).into();
    }
    let is_used = |delimiter: &Delimiter| {
        is_punctuation(delimiter.mark())
            && lines.iter().any(|line| line.text.trim().contains(delimiter.mark()))
    };
    let has_decimals = |line: &Line| {
        line.words().all(|word| is_numeric(word) && word.matches('.').count() == 1)
            && line.words().nth(1).is_some()
    };
    let delimiter =
        delimiter.into_iter().chain(Delimiter::USUAL[..3].iter().copied()).find(is_used);
    let Some(delimiter) = delimiter.or(lines.iter().any(has_decimals).then_some(Delimiter::SPACE))
    else {
        return Ok(());
    };
    let mut splitter = Splitter::new(delimiter);
    for line in lines {
        let cells = splitter.row(line, &mut std::iter::empty())?;
        let marks = cells
            .iter()
            .map(|cell| mark(cell).ok_or_else(|| line.error(Fault::NotAMark(excerpt(cell)))));
        line.text = marks.collect::<Result<_, _>>()?;
    }
    Ok(())
}

/// The one mark in a cell. Programs write the digit 1 as `1.0` too.
fn mark(cell: &str) -> Option<char> {
    let digit = || ('0'..='9').zip(0_u8..).find(|digit| cell.parse() == Ok(f64::from(digit.1)));
    cell.parse().ok().or_else(|| Some(digit()?.0))
}

/// Each mark but the space, and how often it occurs.
fn count_marks(lines: &[Line]) -> Vec<(char, usize)> {
    let (mut ascii, mut others) = ([0; 128], Vec::new());
    for mark in lines.iter().flat_map(|line| line.text.chars()) {
        match ascii.get_mut(mark as usize) {
            Some(count) => *count += 1,
            None if others.len() < MAX_MARKS && !others.contains(&(mark, 1)) => {
                others.push((mark, 1))
            }
            None => {}
        }
    }
    ('\0'..).zip(ascii).filter(|&(mark, count)| count > 0 && mark != ' ').chain(others).collect()
}

fn row(line: &Line, marks: &Marks, given: &Marks) -> Result<Row, Error> {
    let meaning = |mark| match (marks.meaning(mark), mark) {
        (Some(Free(_)), '2'..='9') if given.meaning(mark).is_none() => {
            Some(Free(mark as u8 - b'0'))
        }
        (None, ' ') => Some(Space),
        (meaning, _) => meaning,
    };
    let ascii: [_; 128] = std::array::from_fn(|mark| meaning(char::from(mark as u8)));
    let cells = line.text.char_indices().map(|(at, mark)| {
        let known = ascii.get(mark as usize).copied().unwrap_or_else(|| meaning(mark));
        known.ok_or_else(|| line.error_at(&line.text[at..], Fault::UnknownMark(mark)))
    });
    Ok(Row { line: line.number, cells: cells.collect::<Result<_, _>>()? })
}

impl Row {
    /// Where its cells are that are not spaces, from the first to the last.
    fn drawn(&self) -> Option<std::ops::Range<usize>> {
        let is_drawn = |mark: &Mark| *mark != Space;
        Some(self.cells.iter().position(is_drawn)?..self.cells.iter().rposition(is_drawn)? + 1)
    }
}

/// Whether every second column is blank, and the others make a maze with a wall above and below.
fn is_walled_with_gaps(rows: &[Row]) -> bool {
    let drawn = Vec::from_iter(rows.iter().filter_map(|row| Some(&row.cells[..row.drawn()?.end])));
    let is_wall =
        |cells: &[Mark]| cells.len() > 1 && cells.iter().step_by(2).all(|&mark| mark == Wall);
    matches!(drawn[..], [top, _, .., bottom] if is_wall(top) && is_wall(bottom))
        && drawn.iter().all(|cells| cells.iter().skip(1).step_by(2).all(|&mark| mark == Space))
}

/// Removes the spaces, if none can be a cell: all are round the maze, or they part every two cells, and
/// do so alike in every row.
fn remove_layout(rows: &mut Vec<Row>) {
    let drawn = || rows.iter().filter_map(|row| Some(&row.cells[row.drawn()?]));
    let first = drawn().next().unwrap_or_default();
    let is_spaced = |cells: &[Mark]| {
        cells.windows(2).all(|pair| pair.contains(&Space))
            && cells.iter().zip(first).all(|(&mark, &above)| (mark == Space) == (above == Space))
    };
    if drawn().all(is_spaced) || drawn().all(|cells| !cells.contains(&Space)) {
        rows.iter_mut().for_each(|row| row.cells.retain(|&mark| mark != Space));
        rows.retain(|row| !row.cells.is_empty());
    }
}

/// Spaces are cells as far as they make a rectangle. Beyond it they would be a way round the walls.
fn crop(rows: &mut Vec<Row>) {
    let shortest = rows.iter().filter(|row| row.drawn().is_some()).map(|row| row.cells.len()).min();
    let width = rows
        .iter()
        .filter_map(Row::drawn)
        .map(|drawn| drawn.end)
        .fold(shortest.unwrap_or(1), usize::max);
    let is_row = |row: &Row| row.drawn().is_some() || row.cells.len() == width;
    rows.truncate(rows.iter().rposition(is_row).map_or(0, |last| last + 1));
    rows.drain(..rows.iter().position(is_row).unwrap_or(0));
    for row in rows.iter_mut().filter(|row| row.cells.len() > width) {
        row.cells.truncate(width);
    }
}

/// An indent may be a margin or a way round, if the maze is open toward it.
fn refuse_margin(rows: &[Row]) -> Result<(), Error> {
    let indent = rows.iter().filter_map(Row::drawn).map(|drawn| drawn.start).min().unwrap_or(0);
    let openings = rows.iter().filter(|row| row.cells.get(indent) != Some(&Wall));
    match rows.first() {
        Some(&Row { line, .. }) if indent > 1 && openings.count() > 1 => {
            Err(Error::at(Place { line, column: 1 }, Fault::AmbiguousMargin))
        }
        _ => Ok(()),
    }
}
