//! Reads a Moving AI map or a text maze, whichever the file is.

use std::io::Read;

use super::{Cell, Error, Fault, MAX_SIDE, Map, Terrain};
use crate::Place;
use crate::error::excerpt;
use crate::text::{self, Line};

/// A header must begin within this many lines; those before it are a title.
const TITLE_LINES: usize = 10;

impl Map {
    /// Reads a Moving AI map, or else a maze: `#` for a wall, `.` or a space for a free cell, `S`
    /// for the start, and `E` or `G` for the end.
    ///
    /// # Errors
    /// It is neither, it is ragged, or a side is more than [`MAX_SIDE`].
    pub fn read(bytes: impl Read) -> Result<Self, Error> {
        let mut lines = text::lines(bytes);
        let mut head = Vec::new();
        while head.len() < TITLE_LINES
            && let Some(line) = lines.next().transpose()?
        {
            if ["type", "height", "width"].contains(&entry(&line).0.as_str()) {
                return moving_ai([Ok(line)].into_iter().chain(lines));
            }
            head.push(line);
        }
        maze(head.into_iter().map(Ok).chain(lines))
    }
}

/// A header line's first word in lower case, and the rest.
fn entry(line: &Line) -> (String, &str) {
    let is_gap = |mark: char| mark.is_whitespace() || ",;:=\"".contains(mark);
    let text = line.text.trim_matches(is_gap);
    let (key, value) = text.split_once(is_gap).unwrap_or((text, ""));
    (excerpt(key).to_lowercase(), value.trim_matches(is_gap))
}

fn moving_ai(lines: impl Iterator<Item = Result<Line, Error>>) -> Result<Map, Error> {
    let mut lines = lines.filter(|line| !line.as_ref().is_ok_and(Line::is_blank));
    let (mut width, mut height) = (None, None);
    let (width, height, mut last) = loop {
        let line = lines.next().ok_or(Fault::Empty)??;
        let (key, value) = entry(&line);
        let side = value.parse().ok().filter(|side| (1..=MAX_SIDE).contains(side));
        let side = side.ok_or_else(|| line.error_at(value, Fault::UnsupportedSide(excerpt(value))));
        match (key.as_str(), width, height) {
            ("type", ..) => {}
            ("width", None, _) => width = Some(side?),
            ("height", _, None) => height = Some(side?),
            ("map", Some(width), Some(height)) => break (width, height, line),
            _ => return Err(line.error(Fault::BadHeader(excerpt(&line.text)))),
        }
    };
    // It grows with the rows that are there, whatever the header claims.
    let (mut terrain, mut numbers) = (Vec::new(), Vec::new());
    for line in lines {
        last = line?;
        if terrain.len() == width * height {
            return Err(last.error(Fault::TooManyRows(height)));
        }
        numbers.push(last.number);
        let row = last.text.trim();
        let found = row.chars().count();
        if found != width {
            return Err(last.error(Fault::Ragged { found, expected: width }));
        }
        for (at, letter) in row.char_indices() {
            terrain.push(match letter {
                '.' | 'G' => Terrain::Ground,
                'S' => Terrain::Swamp,
                'W' => Terrain::Water,
                '@' | 'O' | 'T' => Terrain::Wall,
                _ => return Err(last.error_at(&row[at..], Fault::UnknownTerrain(letter))),
            });
        }
    }
    if terrain.len() < width * height {
        return Err(
            last.error(Fault::TooFewRows { found: terrain.len() / width, expected: height })
        );
    }
    let mut map = Map::from_fn(width, height, |Cell { x, y }| {
        terrain[usize::from(y) * width + usize::from(x)]
    })?;
    map.lines = numbers.into();
    Ok(map)
}

fn maze(lines: impl Iterator<Item = Result<Line, Error>>) -> Result<Map, Error> {
    let mut rows = Vec::new();
    for line in lines {
        let mut line: Line = line?;
        line.text.truncate(line.text.trim_end_matches(['\t', '\u{1a}']).len());
        if let Some(at) = line.text.find(|mark| !"#. SEGseg".contains(mark)) {
            let mark = line.text[at..].chars().next().unwrap_or_default();
            return Err(line.error_at(&line.text[at..], Fault::UnknownMark(mark)));
        } else if line.text.len() > MAX_SIDE || rows.len() > 2 * MAX_SIDE {
            return Err(line.error(Fault::UnsupportedSide("so many".into())));
        }
        rows.push(line);
    }
    close_up(&mut rows);
    trim(&mut rows);
    refuse_margin(&rows)?;
    let width = rows.first().ok_or(Fault::Empty)?.text.len();
    let mut ends = [None; 2];
    for (y, row) in rows.iter().enumerate() {
        if row.text.len() != width {
            return Err(row.error(Fault::Ragged { found: row.text.len(), expected: width }));
        }
        for (x, mark) in row.text.match_indices(char::is_alphabetic) {
            let which = usize::from(!mark.eq_ignore_ascii_case("S"));
            if ends[which].replace(Cell { x: x as u16, y: y as u16 }).is_some() {
                let place = Place { line: row.number, column: x + 1 };
                return Err(Error::at(place, Fault::Repeated(["start", "end"][which])));
            }
        }
    }
    let terrain = |Cell { x, y }| match rows[usize::from(y)].text.as_bytes()[usize::from(x)] {
        b'#' => Terrain::Wall,
        _ => Terrain::Ground,
    };
    let mut map = Map::from_fn(width, rows.len(), terrain)?;
    (map.ends, map.is_maze, map.lines) = (ends, true, rows.iter().map(|row| row.number).collect());
    Ok(map)
}

/// Takes away the space that is not part of the maze. Left in, it would be a way round the walls.
fn trim(rows: &mut Vec<Line>) {
    let is_dotted = rows.iter().any(|row| row.text.contains('.'));
    if is_dotted && !rows.iter().any(|row| row.text.trim().contains(' ')) {
        rows.iter_mut().for_each(|row| row.text = row.text.trim().into());
        return rows.retain(|row| !row.text.is_empty());
    }
    // Here spaces are cells, as long as they make a rectangle.
    let drawn = || rows.iter().filter(|row| !row.is_blank());
    let shortest = drawn().map(|row| row.text.len()).min().unwrap_or(1);
    let width = drawn().map(|row| row.text.trim_end().len()).fold(shortest, usize::max);
    let is_row = |row: &Line| !row.is_blank() || row.text.len() == width;
    rows.truncate(rows.iter().rposition(is_row).map_or(0, |last| last + 1));
    rows.drain(..rows.iter().position(is_row).unwrap_or(0));
    rows.iter_mut().for_each(|row| row.text.truncate(width));
}

/// Takes out the spaces of a maze that has one between every two cells.
fn close_up(rows: &mut [Line]) {
    let has = |mark| rows.iter().any(|row| row.text.contains(mark));
    // With no dots, the spaces before a row may be cells.
    let margin = if has('.') { indent(rows) } else { 0 };
    let is_spaced = |row: &Line| {
        row.text.trim_end().bytes().skip(margin + 1).step_by(2).all(|mark| mark == b' ')
    };
    if rows.iter().all(is_spaced) && (has('.') || has('#')) {
        for row in rows {
            row.text = row.text.chars().skip(margin).step_by(2).collect();
        }
    }
}

/// The spaces with which every row begins.
fn indent(rows: &[Line]) -> usize {
    rows.iter().filter_map(|row| row.text.find(|mark| mark != ' ')).min().unwrap_or(0)
}

/// An indent may be a margin or a way round, if the maze is open toward it.
fn refuse_margin(rows: &[Line]) -> Result<(), Error> {
    let indent = indent(rows);
    let openings = rows.iter().filter(|row| row.text.as_bytes().get(indent) != Some(&b'#'));
    if indent > 1 && openings.count() > 1 {
        Err(rows[0].error(Fault::AmbiguousMargin))
    } else {
        Ok(())
    }
}
