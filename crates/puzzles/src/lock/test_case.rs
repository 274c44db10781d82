//! Reads a target together with its dead ends, as LeetCode prints them.

use std::ops::Range;
use std::str::FromStr;

use search_formats::{Place, excerpt};

use super::code::{Code, Error, Fault};
use crate::notation::{self, Item, SyntaxFault};

/// A target, and the dead ends that were written with it.
///
/// It is parsed from a target alone, from named values as in LeetCode's examples, or from a list and a target as in
/// LeetCode's test-case box.
///
/// ```
/// use puzzles::lock::TestCase;
///
/// let example: TestCase = r#"deadends = ["0201","0101"], target = "0202""#.parse()?;
/// let from_the_box: TestCase = "[\"0201\",\"0101\"]\n\"0202\"".parse()?;
/// assert_eq!(example, from_the_box);
/// assert_eq!("0202".parse::<TestCase>()?.dead_ends, None);
/// # Ok::<(), puzzles::lock::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct TestCase {
    /// The code that opens the lock.
    pub target: Code,
    /// The dead ends, or `None` if the text does not mention any.
    pub dead_ends: Option<Vec<Code>>,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Field {
    DeadEnds,
    Target,
}

impl FromStr for TestCase {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        let (values, names) = remove_names(text)?;
        let items = notation::items(&values)?;
        // A value belongs to the last name before it. Without a name, the values in brackets are the dead ends.
        let field_of = |item: &Item<'_>| {
            let position = |place: Place| (place.line, place.column);
            match names.iter().rfind(|(_, place)| position(*place) < position(item.place)) {
                Some(&(field, _)) => field,
                None if item.is_in_list => Field::DeadEnds,
                None => Field::Target,
            }
        };
        let (targets, dead_ends): (Vec<Item<'_>>, Vec<_>) =
            items.iter().partition(|item| field_of(item) == Field::Target);
        let has_list = !dead_ends.is_empty() || values.contains('[');
        let target = match &targets[..] {
            [] if has_list => return Err(Fault::NoTarget.into()),
            [] => return Err(Fault::NotACode(excerpt(text)).into()),
            [target] => Code::read(target)?,
            [first, second, ..] => {
                Code::read(first)?;
                Code::read(second)?;
                return Err(Error::at(second.place, Fault::SecondTarget));
            }
        };
        let is_in_another_list =
            |item: &&Item<'_>| item.brackets_before != dead_ends[0].brackets_before;
        if let Some(outsider) = dead_ends.iter().find(is_in_another_list) {
            return Err(Error::at(outsider.place, SyntaxFault::SeveralLists));
        }
        let dead_ends = Code::read_all(&dead_ends, target.wheels())?;
        Ok(Self { target, dead_ends: has_list.then_some(dead_ends) })
    }
}

/// Replaces each `name =` or `name:` with spaces, so that the values keep their positions. Returns the new text, and the
/// field and the position of each name.
fn remove_names(text: &str) -> Result<(String, Vec<(Field, Place)>), Error> {
    let mut values = String::with_capacity(text.len());
    let mut names = Vec::new();
    let mut copied = 0;
    for (sign, _) in text.match_indices(['=', ':']) {
        let Range { start, end } = name_before(&text[..sign]);
        if start == end {
            continue;
        }
        let name = &text[start..end];
        let error = |fault| Error::at(place_of(text, start), fault);
        let field = match name.to_lowercase().replace('_', "").as_str() {
            "input" => None,
            "deadends" => Some(Field::DeadEnds),
            "target" => Some(Field::Target),
            _ => return Err(error(Fault::UnknownName(excerpt(name)))),
        };
        if let Some(field) = field {
            if names.iter().any(|&(earlier, _)| earlier == field) {
                return Err(error(Fault::RepeatedName(name.into())));
            }
            names.push((field, place_of(text, start)));
        }
        values += &text[copied..start];
        values.extend(text[start..=sign].chars().map(|_| ' '));
        copied = sign + 1;
    }
    Ok((values + &text[copied..], names))
}

/// Returns the range of the name at the end of `text`. It is empty if there is no name.
fn name_before(text: &str) -> Range<usize> {
    let through_name = text.trim_end_matches([' ', '\t', '\u{a0}', '"', '\'']);
    let before_name = through_name.trim_end_matches(|c: char| c.is_alphabetic() || c == '_');
    before_name.len()..through_name.len()
}

fn place_of(text: &str, offset: usize) -> Place {
    let before = &text[..offset];
    let column = before.chars().rev().take_while(|&character| character != '\n').count() + 1;
    Place::new(before.matches('\n').count() + 1, column)
}
