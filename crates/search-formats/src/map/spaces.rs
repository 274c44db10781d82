//! Decides which spaces in a drawn maze are free cells, and which are only layout.

use super::fault::{Error, Fault};
use super::marks::{Legend, WALL};
use crate::text::Line;

/// A drawing of at most this many characters across can have every second column blank by chance.
const NARROW: usize = 5;

/// Removes the spaces that are not cells. Returns a note for the user if the result may be surprising.
///
/// `are_separators` is true if the user has said that spaces separate the cells.
pub(super) fn remove_layout(
    rows: &mut [Line],
    legend: &Legend,
    are_separators: bool,
) -> Result<Option<String>, Error> {
    let drawn = Vec::from_iter(rows.iter().filter(|row| !row.text.trim().is_empty()));
    let Some(&top) = drawn.first() else { return Err(Fault::Empty.into()) };
    let indent = drawn.iter().map(|row| indent_of(row)).min().unwrap_or(0);
    let right_edge = drawn.iter().map(|row| row.text.trim_end().chars().count()).max().unwrap_or(0);
    let has_inner_spaces = drawn.iter().any(|row| row.text.trim().contains(' '));
    // No two marks touch, as in `0 1 0`.
    let is_spread_out = has_inner_spaces
        && drawn.iter().all(|row| row.text.split(' ').all(|word| word.chars().nth(1).is_none()));
    let has_blank_columns = is_spread_out
        && drawn
            .iter()
            .all(|row| row.text.chars().skip(indent + 1).step_by(2).all(|mark| mark == ' '));
    let ambiguous = top.error(Fault::AmbiguousSpaces);

    if legend.has_floor_mark() {
        let is_only_layout = if legend.is_numeric() {
            !has_inner_spaces || is_spread_out && have_equal_counts(&drawn)
        } else {
            drawn.iter().all(|row| indent_of(row) == indent)
                && have_equal_counts(&drawn)
                && (!has_inner_spaces || is_spread_out && have_equal_gaps(&drawn))
        };
        if is_only_layout {
            remove_all_spaces(rows);
            return Ok(None);
        }
        if !are_separators && (is_spread_out || legend.is_numeric()) {
            return Err(ambiguous);
        }
    }
    if are_separators && has_inner_spaces {
        if has_blank_columns {
            keep_every_second_column(rows, indent, right_edge);
        } else if is_spread_out {
            remove_all_spaces(rows);
        } else {
            let mut words =
                drawn.iter().flat_map(|row| row.text.split(' ').map(move |word| (row, word)));
            if let Some((row, word)) = words.find(|(_, word)| word.chars().nth(1).is_some()) {
                return Err(row.error_at(word, Fault::NotAMark(crate::excerpt(word))));
            }
        }
        return Ok(None);
    }

    let mut note = None;
    if has_blank_columns && legend.walls().next().is_some() {
        if is_enclosed(&drawn, legend, indent, right_edge) {
            keep_every_second_column(rows, indent, right_edge);
            return Ok(Some(
                "every second column is read as a gap between cells; give --free ' ' if the gaps are cells".into(),
            ));
        }
        if right_edge - indent > NARROW {
            return Err(ambiguous);
        }
        note = Some(
            "every space is read as a free cell; give --delimiter space if spaces separate the cells",
        );
    }

    // A blank margin matters only if a route could leave the maze and come back through another opening.
    let is_open_at = |column: usize| {
        let is_wall = |row: &Line| {
            row.text.chars().nth(column).and_then(|mark| legend.meaning(mark)) == Some(WALL)
        };
        drawn.iter().filter(|row| !is_wall(row)).count() > 1
    };
    if indent > 0 && is_open_at(indent) {
        return Err(top.error(Fault::AmbiguousIndent));
    }
    // Spaces at the right are cells only as far as every row has them.
    let shortest = drawn.iter().map(|row| row.text.chars().count()).min().unwrap_or(0);
    if shortest > right_edge && is_open_at(right_edge - 1) {
        note = Some("the spaces at the end of every row are read as free cells");
    }
    crop(rows, shortest.max(right_edge));
    Ok(note.map(String::from))
}

fn indent_of(row: &Line) -> usize {
    row.text.len() - row.text.trim_start_matches(' ').len()
}

/// Returns whether every two neighbouring marks have the same number of spaces between them.
fn have_equal_gaps(rows: &[&Line]) -> bool {
    let gaps = rows.iter().flat_map(|row| row.text.trim().split(|mark| mark != ' '));
    let mut gaps = gaps.filter(|gap| !gap.is_empty());
    gaps.next().is_none_or(|first| gaps.all(|gap| gap == first))
}

/// Returns whether all rows have the same number of marks.
fn have_equal_counts(rows: &[&Line]) -> bool {
    let count = |row: &Line| row.text.chars().filter(|&mark| mark != ' ').count();
    let first = count(rows[0]);
    rows.iter().all(|row| count(row) == first)
}

/// Returns whether walls surround the maze once every second column is removed.
fn is_enclosed(rows: &[&Line], legend: &Legend, indent: usize, right_edge: usize) -> bool {
    let is_wall = |mark: char| legend.meaning(mark) == Some(WALL);
    let has_wall_at = |row: &Line, column| row.text.chars().nth(column).is_some_and(is_wall);
    let is_solid = |row: &Line| row.text.trim().chars().step_by(2).all(is_wall);
    matches!(rows, [top, _, .., bottom] if is_solid(top) && is_solid(bottom))
        && rows.iter().all(|row| has_wall_at(row, indent) && has_wall_at(row, right_edge - 1))
}

fn remove_all_spaces(rows: &mut [Line]) {
    rows.iter_mut().for_each(|row| row.text.retain(|mark| mark != ' '));
}

fn keep_every_second_column(rows: &mut [Line], indent: usize, right_edge: usize) {
    crop(rows, right_edge);
    for row in rows {
        row.text = row.text.chars().skip(indent).step_by(2).collect();
    }
}

/// Cuts every row to `width` characters. A line of spaces above or below the maze is emptied unless it has exactly that
/// width, and so is a line of spaces that is too short to be a row.
fn crop(rows: &mut [Line], width: usize) {
    let is_row = |row: &Line| !row.text.trim().is_empty() || row.text.len() == width;
    let first = rows.iter().position(is_row).unwrap_or(0);
    let last = rows.iter().rposition(is_row).unwrap_or(0);
    for (position, row) in rows.iter_mut().enumerate() {
        let is_too_short = row.text.trim().is_empty() && row.text.len() < width;
        if is_too_short || !(first..=last).contains(&position) {
            row.text.clear();
        } else if let Some((end, _)) = row.text.char_indices().nth(width) {
            row.text.truncate(end);
        }
    }
}
