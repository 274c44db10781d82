//! Reads the maps of the Moving AI benchmarks (Sturtevant, 2012).

use std::io::Read;

use super::cell::{MAX_SIDE, Terrain};
use super::fault::{Error, Fault};
use super::file::{Format, MapFile};
use super::marks::{FREE, Marks, Meaning, WALL};
use crate::excerpt;
use crate::text::{Line, Lines};

/// Returns whether `line` is a line of the header, such as `height 49`.
pub(super) fn is_header(line: &Line) -> bool {
    let (key, value) = key_and_value(line);
    ["type", "height", "width"].contains(&key.as_str()) && !value.contains(' ')
}

/// Splits a header line into its first word, in lower case, and the rest.
fn key_and_value(line: &Line) -> (String, &str) {
    let is_separator = |mark: char| mark.is_whitespace() || ",;:=\"".contains(mark);
    let text = line.text.trim_matches(is_separator);
    let (key, value) = text.split_once(is_separator).unwrap_or((text, ""));
    (excerpt(key).to_lowercase(), value.trim_matches(is_separator))
}

/// Reads a map. If `accepts_any_type` is false, a `type` line must say `octile`.
pub(super) fn read(
    mut lines: Lines<&mut dyn Read>,
    marks: &Marks,
    accepts_any_type: bool,
) -> Result<MapFile, Error> {
    let (mut width, mut height) = (None, None);
    let (mut is_in_title, mut last_title_line) = (true, None);
    let (width, height, mut last) = loop {
        let line = lines.next_filled()?.ok_or(Fault::Empty)?;
        is_in_title &= !is_header(&line);
        let (key, value) = key_and_value(&line);
        let side = value.parse().ok().filter(|side| (1..=MAX_SIDE).contains(side));
        let side = side.ok_or_else(|| line.error_at(value, Fault::UnsupportedSide(excerpt(value))));
        match (key.as_str(), width, height) {
            _ if is_in_title => last_title_line = Some(line.number),
            ("type", ..) if accepts_any_type || value.eq_ignore_ascii_case("octile") => {}
            ("type", ..) => return Err(line.error_at(value, Fault::UnknownType(excerpt(value)))),
            ("width", None, _) => width = Some(side?),
            ("height", _, None) => height = Some(side?),
            ("map", Some(width), Some(height)) if value.is_empty() => break (width, height, line),
            _ => return Err(line.error(Fault::BadHeader(excerpt(&line.text)))),
        }
    };

    // The map grows with the rows that are read, so a false header cannot cause a large allocation.
    let mut map = MapFile::new(Format::MovingAi, "Moving AI map".into(), width);
    map.notes.extend(
        last_title_line.map(|line| format!("the text up to line {line} is skipped as a title")),
    );
    let meaning = |mark| marks.meaning(mark).or_else(|| usual_meaning(mark));
    let ascii: [_; 128] = std::array::from_fn(|code| meaning(char::from(code as u8)));
    let is_padding = |mark: char| {
        (mark.is_whitespace() || ",;\"".contains(mark)) && marks.meaning(mark).is_none()
    };
    while let Some(line) = lines.next_filled()? {
        last = line;
        if map.height == height {
            return Err(last.error(Fault::TooManyRows(height)));
        }
        let row = last.text.trim_matches(is_padding);
        let found = row.chars().count();
        if found != width {
            return Err(last.error(Fault::Ragged { found, expected: width }));
        }
        for (x, (offset, mark)) in row.char_indices().enumerate() {
            match ascii.get(mark as usize).copied().unwrap_or_else(|| meaning(mark)) {
                Some(meaning) => map.push_cell(x, meaning),
                None => return Err(last.error_at(&row[offset..], Fault::UnknownTerrain(mark))),
            }
        }
        map.end_row(last.number);
    }
    if map.height < height {
        return Err(last.error(Fault::TooFewRows { found: map.height, expected: height }));
    }
    Ok(map)
}

fn usual_meaning(mark: char) -> Option<Meaning> {
    match mark {
        '.' | 'G' => Some(FREE),
        'S' => Some(Meaning::Terrain(Terrain::Swamp)),
        'W' => Some(Meaning::Terrain(Terrain::Water)),
        '@' | 'O' | 'T' => Some(WALL),
        _ => None,
    }
}
