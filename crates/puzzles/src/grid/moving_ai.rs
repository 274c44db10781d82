//! The maps of the Moving AI benchmarks (Sturtevant, 2012).

use super::read::Source;
use super::{Cell, Error, Fault, MAX_SIDE, Map, Marks, Terrain};
use crate::text::Line;
use search_formats::excerpt;

pub(super) fn is_header(line: &Line) -> bool {
    ["type", "height", "width"].contains(&entry(line).0.as_str())
}

/// A header line's first word in lower case, and the rest.
fn entry(line: &Line) -> (String, &str) {
    let is_gap = |mark: char| mark.is_whitespace() || ",;:=\"".contains(mark);
    let text = line.text.trim_matches(is_gap);
    let (key, value) = text.split_once(is_gap).unwrap_or((text, ""));
    (excerpt(key).to_lowercase(), value.trim_matches(is_gap))
}

pub(super) fn read(mut lines: Source<'_>, marks: &Marks) -> Result<Map, Error> {
    let (mut width, mut height, mut is_title) = (None, None, true);
    let (width, height, mut last) = loop {
        let line = lines.next_filled()?.ok_or(Fault::Empty)?;
        is_title &= !is_header(&line);
        let (key, value) = entry(&line);
        let side = value.parse().ok().filter(|side| (1..=MAX_SIDE).contains(side));
        let side = side.ok_or_else(|| line.error_at(value, Fault::UnsupportedSide(excerpt(value))));
        match (key.as_str(), width, height) {
            _ if is_title => {}
            ("type", ..) => {}
            ("width", None, _) => width = Some(side?),
            ("height", _, None) => height = Some(side?),
            ("map", Some(width), Some(height)) => break (width, height, line),
            _ => return Err(line.error(Fault::BadHeader(excerpt(&line.text)))),
        }
    };
    // It grows with the rows that are there, whatever the header claims.
    let (mut terrain, mut numbers, mut ends) = (Vec::new(), Vec::new(), [None; 2]);
    let has_marks = *marks != Marks::default();
    while let Some(line) = lines.next_filled()? {
        last = line;
        if terrain.len() == width * height {
            return Err(last.error(Fault::TooManyRows(height)));
        }
        let row =
            last.text.trim_matches(|mark: char| mark.is_whitespace() || ",;\"".contains(mark));
        let found = row.chars().count();
        if found != width {
            return Err(last.error(Fault::Ragged { found, expected: width }));
        }
        for (x, (at, letter)) in row.char_indices().enumerate() {
            let given = if has_marks { marks.meaning(letter) } else { None };
            let cell = Cell { x: x as u16, y: numbers.len() as u16 };
            terrain.push(match (given, letter) {
                (Some(mark), _) => {
                    mark.place(cell, &mut ends).map_err(|fault| last.error_at(&row[at..], fault))?
                }
                (None, '.' | 'G') => Terrain::Ground,
                (None, 'S') => Terrain::Swamp,
                (None, 'W') => Terrain::Water,
                (None, '@' | 'O' | 'T') => Terrain::Wall,
                _ => return Err(last.error_at(&row[at..], Fault::UnknownTerrain(letter))),
            });
        }
        numbers.push(last.number);
    }
    if numbers.len() < height {
        return Err(last.error(Fault::TooFewRows { found: numbers.len(), expected: height }));
    }
    let mut map = Map::from_fn(width, height, |Cell { x, y }| {
        terrain[usize::from(y) * width + usize::from(x)]
    })?;
    (map.ends, map.origin, map.lines) = (ends, "Moving AI map".into(), numbers.into());
    Ok(map)
}
