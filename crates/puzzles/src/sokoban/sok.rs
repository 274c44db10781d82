//! Finds the levels in a text file in the SOK format, of which plain XSB files are a subset.
//!
//! The file is read in two steps. The first step classifies each line, and collects adjacent rows into blocks. The second
//! joins the blocks that belong to the same level, and gives each level its title.

use search_formats::Place;
use search_formats::text::Line;

use super::level::{FLOOR, KEEPERS, Level, is_square};

/// A level that is closed by walls has at least this many rows.
const MIN_ROWS: usize = 3;

/// A part of the file.
enum Part<'a> {
    /// Adjacent lines that draw a level or a part of one.
    Block(Level),
    /// A row that has only floor. It is either a row inside a level or a line drawn between two levels.
    FloorRow(&'a Line),
    /// Any other line. It ends a level.
    Text(&'a str),
}

/// Returns the levels in `lines`.
pub(super) fn levels(lines: &[Line]) -> Vec<Level> {
    let mut levels: Vec<Level> = Vec::new();
    // The last line of text since the last level. It is empty if there were only blank lines.
    let mut next_title: Option<&str> = None;
    // The floor rows since the last block, or `None` if a line of text has ended the level.
    let mut floor_rows: Option<Vec<&Line>> = None;
    let mut last_has_keeper = false;
    for part in parts(lines) {
        match part {
            Part::Block(mut block) => {
                let has_keeper = block.has_keeper();
                match (levels.last_mut(), floor_rows.replace(Vec::new())) {
                    (Some(level), Some(rows)) if !(last_has_keeper && has_keeper) => {
                        level.lines.extend(rows.into_iter().map(drawing_of));
                        level.lines.append(&mut block.lines);
                        last_has_keeper |= has_keeper;
                    }
                    _ => {
                        block.title = next_title.take().map(String::from);
                        levels.push(block);
                        last_has_keeper = has_keeper;
                    }
                }
            }
            Part::FloorRow(line) => floor_rows.iter_mut().for_each(|rows| rows.push(line)),
            Part::Text(text) => {
                floor_rows = None;
                match (value_of("title:", text), levels.last_mut()) {
                    // A `Title:` line names the level above it, unless a blank line or other text is between them.
                    (Some(title), Some(level)) if next_title.is_none() => {
                        level.title = Some(title.into());
                    }
                    (Some(title), _) => next_title = Some(title),
                    (None, _) => next_title = as_title(text, next_title),
                }
            }
        }
    }
    // A file that has nothing but decorations keeps them, so that the error says what is wrong with them.
    if !levels.iter().all(is_decoration) {
        levels.retain(|level| !is_decoration(level));
    }
    levels
}

/// Returns whether `level` is only a line such as `########` or `* * *`, which must not take a level's number.
fn is_decoration(level: &Level) -> bool {
    level.lines.len() < MIN_ROWS && !level.has_keeper() && !level.has_any("$b.|")
}

fn parts(lines: &[Line]) -> Vec<Part<'_>> {
    let mut parts = Vec::new();
    // Whether the last part is a block that the next row belongs to.
    let mut is_block_open = false;
    for (line, is_comment) in lines.iter().zip(comment_blocks(lines)) {
        let drawing = without_remark(&line.text);
        let follows_row = std::mem::take(&mut is_block_open);
        if is_comment || drawing.trim_start().starts_with("::") {
            // The colon keeps a comment from becoming a title.
            parts.push(Part::Text("::"));
        } else if is_floor_row(drawing) {
            parts.push(Part::FloorRow(line));
        } else if is_row(drawing, follows_row) {
            // Levels that are written on one line each need no blank lines between them.
            let may_be_whole_level = drawing.split_terminator('|').count() >= MIN_ROWS
                && drawing.contains(|mark| KEEPERS.contains(mark));
            let (place, text) = drawing_of(line);
            match parts.last_mut() {
                Some(Part::Block(block)) if follows_row && !may_be_whole_level => {
                    block.lines.push((place, text));
                }
                _ => parts.push(Part::Block(Level {
                    title: None,
                    place,
                    lines: vec![(place, text)],
                })),
            }
            is_block_open = !may_be_whole_level;
        } else {
            parts.push(Part::Text(line.text.trim()));
        }
    }
    parts
}

/// Returns, for each line, whether it is in a block from `Comment:` to `Comment-End:`. A `Comment:` line that has no
/// matching end is a note of one line.
fn comment_blocks(lines: &[Line]) -> Vec<bool> {
    let mut is_comment = vec![false; lines.len()];
    let mut start = None;
    for (index, line) in lines.iter().enumerate() {
        let has_key = |key| value_of(key, line.text.trim()).is_some();
        if has_key("comment:") {
            start = Some(index);
        } else if ["comment-end", "comment_end", "commentend"].into_iter().any(has_key) {
            is_comment[start.take().unwrap_or(index)..=index].fill(true);
        }
    }
    is_comment
}

/// Returns the text after `key`, if `text` begins with `key` in any case.
fn value_of<'a>(key: &str, text: &'a str) -> Option<&'a str> {
    let (start, value) = text.split_at_checked(key.len())?;
    start.eq_ignore_ascii_case(key).then(|| value.trim())
}

/// Returns the title for the next level, after a line of `text`. Notes such as `Author: …` leave it unchanged.
fn as_title<'a>(text: &'a str, previous: Option<&'a str>) -> Option<&'a str> {
    let title = text.trim_matches(|mark: char| mark.is_whitespace() || ";'\"".contains(mark));
    let is_move = |mark: char| "lurdLURD()[]{}*".contains(mark) || mark.is_ascii_digit();
    let is_solution = title.contains(['L', 'U', 'R', 'D']) && title.chars().all(is_move);
    if title.is_empty() {
        previous.or(Some(""))
    } else if title.contains(':') || is_solution {
        previous
    } else {
        Some(title)
    }
}

fn without_remark(text: &str) -> &str {
    text.split(';').next().unwrap_or_default().trim_end()
}

fn drawing_of(line: &Line) -> (Place, String) {
    (Place::new(line.number, 1), without_remark(&line.text).into())
}

/// Returns whether `mark` is floor, or is part of the run-length notation.
fn is_floor_or_notation(mark: char) -> bool {
    FLOOR.contains(mark) || mark.is_ascii_digit() || "()|".contains(mark)
}

fn is_floor_row(text: &str) -> bool {
    text.trim_end_matches([')', '|']).ends_with(['-', '_'])
        && text.chars().all(is_floor_or_notation)
}

/// Returns whether `text` is a row of a level, as opposed to a title or a note.
///
/// A row with a mistake in it is still a row. Otherwise the mistake would split its level in two, and every later level
/// would get the wrong number.
fn is_row(text: &str, follows_row: bool) -> bool {
    // The first and the last square of a row, not counting floor, are walls or boxes on goals.
    let inner = text.trim_matches(|mark: char| mark.is_whitespace() || is_floor_or_notation(mark));
    let ends_with_count = text.ends_with(|mark: char| mark.is_ascii_digit());
    let has_wall = text.contains('#');
    if !text.contains(char::is_alphanumeric) {
        return has_wall || inner.starts_with('*');
    }
    if text.chars().all(|mark| is_square(mark) || is_floor_or_notation(mark)) && !ends_with_count {
        let is_enclosed = inner.starts_with(['#', '*', 'B']) && inner.ends_with(['#', '*', 'B']);
        // A short line such as `B` or `2B` is a title.
        let is_long_enough = text.contains(['#', '*']) || inner.len() >= MIN_ROWS;
        if is_enclosed && is_long_enough || has_wall && follows_row {
            return true;
        }
    }
    // A whole level on one line keeps its number, even if it has quotes or a label around it.
    if has_wall && text.contains('|') && text.contains(['@', '+']) {
        return true;
    }
    let has_word = text.split(|mark: char| !mark.is_alphabetic()).any(|word| word.len() > 2);
    let has_piece = text.contains(['@', '$']);
    let ends_with_wall = inner.ends_with('#') && !ends_with_count;
    inner.starts_with('#')
        && if has_word { ends_with_wall && has_piece } else { ends_with_wall || has_piece }
}
