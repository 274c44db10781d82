//! Reads a maze that is written as a list in a programming language, such as `grid = [[0,1],[1,0]]`.

use super::fault::{Error, Fault};
use super::marks::Marks;
use super::rows::mark;
use crate::excerpt;
use crate::text::Line;

/// Returns the rows with one character for each cell, or `None` if the text does not begin as a list does.
///
/// The text may be a list of lists, a list of strings, or one list for each row.
pub(super) fn read(lines: &[Line], given: &Marks) -> Result<Option<Vec<Line>>, Error> {
    let mut lines = lines.iter().filter(|line| !line.is_blank()).peekable();
    let Some(mut offset) = lines.peek().and_then(|line| list_start(&line.text, given)) else {
        return Ok(None);
    };
    let mut rows = Vec::new();
    // The items of the innermost open list, each with its line.
    let mut items: Vec<(&Line, &str)> = Vec::new();
    let (mut depth, mut has_outer_list) = (0, false);
    for line in lines {
        let mut rest = &line.text[std::mem::take(&mut offset)..];
        while let Some(first) = rest.chars().next() {
            let unexpected = || line.error_at(rest, Fault::BadList(excerpt(rest)));
            let mut length = first.len_utf8();
            match first {
                '[' | '{' if depth == 2 || !items.is_empty() => return Err(unexpected()),
                '[' | '{' if depth == 0 && has_outer_list => return Err(unexpected()),
                '[' | '{' => {
                    depth += 1;
                    has_outer_list |= depth == 2;
                }
                ']' | '}' if depth > 0 => {
                    depth -= 1;
                    has_outer_list |= add_rows(&items, &mut rows)?;
                    items.clear();
                }
                ')' | ';' if depth == 0 => {}
                ',' if rest[1..].trim_start().starts_with(',') && depth > 0 => {
                    return Err(unexpected());
                }
                _ if first == ',' || first.is_whitespace() => {}
                _ if depth == 0 => return Err(unexpected()),
                '"' | '\'' => {
                    let unclosed = || line.error_at(rest, Fault::UnclosedList);
                    let (item, _) = rest[1..].split_once(first).ok_or_else(unclosed)?;
                    items.push((line, item));
                    length = item.len() + 2;
                }
                _ => {
                    let ends_item = |mark: char| mark.is_whitespace() || ",[]{}".contains(mark);
                    length = rest.find(ends_item).unwrap_or(rest.len());
                    items.push((line, &rest[..length]));
                }
            }
            rest = &rest[length..];
        }
    }
    if depth > 0 { Err(Fault::UnclosedList.into()) } else { Ok(Some(rows)) }
}

/// Returns the offset of the bracket that opens the list. A name and a call such as `grid = np.array(` may come first.
fn list_start(text: &str, given: &Marks) -> Option<usize> {
    let value = text.split_once('=').map_or(text, |(_, value)| value).trim_start();
    let is_name = |mark: char| mark.is_ascii_alphabetic() || mark == '.';
    let list = value.trim_start_matches(is_name).strip_prefix('(').unwrap_or(value);
    let is_bracket = |mark: char| "[{".contains(mark) && given.meaning(mark).is_none();
    list.starts_with(is_bracket).then_some(text.len() - list.len())
}

/// Adds the row that `items` make up. If the items are whole rows, as in `["S.#", "..E"]`, this adds each of them and
/// returns `true`.
fn add_rows(items: &[(&Line, &str)], rows: &mut Vec<Line>) -> Result<bool, Error> {
    let Some(&(first_line, _)) = items.first() else { return Ok(false) };
    let is_row = |&(line, item): &(&Line, &str)| {
        // The item is a slice of the line, so the difference of the addresses is its offset.
        let offset = item.as_ptr().addr() - line.text.as_ptr().addr();
        line.text[..offset].ends_with(['"', '\'']) && item.chars().nth(1).is_some()
    };
    if items.iter().all(is_row) {
        rows.extend(
            items.iter().map(|&(line, item)| Line { number: line.number, text: item.into() }),
        );
        return Ok(true);
    }
    let marks =
        items.iter().map(|&(line, item)| mark(item).map_err(|fault| line.error_at(item, fault)));
    rows.push(Line { number: first_line.number, text: marks.collect::<Result<_, _>>()? });
    Ok(false)
}
