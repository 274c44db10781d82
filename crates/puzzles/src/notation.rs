//! Splits a list into its values, however it is punctuated.
//!
//! `4 1 2`, `4,1,2`, `["4", "1", "2"]` and `board = [4, 1, 2];` all give the same three items.

use crate::{Error, Place};

/// A fault in the punctuation of a list, whatever the puzzle.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum SyntaxFault {
    /// A bracket has no partner.
    #[error("this bracket has no partner")]
    UnmatchedBracket,
    /// Brackets are nested more than two deep.
    #[error("brackets are nested too deeply")]
    NestedTooDeeply,
    /// Nothing stands before a comma or a semicolon.
    #[error("a value is missing before this mark")]
    MissingValue,
}

/// One value of a list.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Item<'a> {
    pub text: &'a str,
    pub place: Place,
    /// The strongest mark between this item and the one before.
    pub gap: Gap,
}

impl Item<'_> {
    /// Whether it could be several one-character values with nothing between them.
    pub fn is_digit_run(&self) -> bool {
        self.text.len() > 1 && self.text.bytes().all(|byte| byte.is_ascii_digit() || byte == b'_')
    }

    /// A digit run as a row of its characters.
    pub fn digits(self) -> impl Iterator<Item = Self> {
        (0..self.text.len()).map(move |at| Item {
            text: &self.text[at..=at],
            place: Place { column: self.place.column + at, ..self.place },
            gap: if at == 0 { Gap::Row } else { Gap::Plain },
        })
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Gap {
    /// Spaces or a comma.
    Plain,
    /// People end rows with it, and some spreadsheets end cells with it.
    Semicolon,
    /// A line break, a slash, a bracket, or the start of the text.
    Row,
}

pub(crate) fn items<Fault: From<SyntaxFault>>(text: &str) -> Result<Vec<Item<'_>>, Error<Fault>> {
    let body = after_name(text);
    let mut items = Vec::new();
    let mut brackets = Vec::new();
    let mut place = Place { line: 1, column: 0 };
    let mut gap = Gap::Row;
    let mut pending: Option<(usize, Place)> = None;
    // Commas with no value before them are an error only if a value follows on the same row:
    // spreadsheets pad rows with them.
    let (mut expects_value, mut stray_comma) = (true, None);

    for (offset, character) in text.char_indices().chain([(text.len(), '\n')]) {
        place.column += 1;
        let is_mark = character.is_whitespace() || ",;/|[](){}\"'“”‘’\u{feff}".contains(character);
        if offset >= body && !is_mark {
            if let Some(comma) = stray_comma {
                return Err(Error::at(comma, SyntaxFault::MissingValue));
            }
            pending.get_or_insert((offset, place));
            expects_value = false;
            continue;
        }
        if let Some((start, place)) = pending.take() {
            items.push(Item { text: &text[start..offset], place, gap });
            gap = Gap::Plain;
        }
        match character {
            '\n' => {
                place = Place { line: place.line + 1, column: 0 };
                (gap, stray_comma) = (Gap::Row, None);
            }
            _ if offset < body => {}
            ',' if expects_value => stray_comma = stray_comma.or(Some(place)),
            ',' => expects_value = true,
            ';' if gap == Gap::Semicolon => stray_comma = stray_comma.or(Some(place)),
            ';' => gap = gap.max(Gap::Semicolon),
            '/' | '|' => gap = Gap::Row,
            '[' | '(' | '{' if brackets.len() == 2 => {
                return Err(Error::at(place, SyntaxFault::NestedTooDeeply));
            }
            '[' | '(' | '{' => {
                brackets.push(place);
                (gap, expects_value) = (Gap::Row, true);
            }
            ']' | ')' | '}' => {
                brackets.pop().ok_or(Error::at(place, SyntaxFault::UnmatchedBracket))?;
                (gap, expects_value) = (Gap::Row, false);
            }
            _ => {}
        }
    }
    brackets.pop().map_or(Ok(items), |place| Err(Error::at(place, SyntaxFault::UnmatchedBracket)))
}

/// Where the list begins, past a leading `name =`.
fn after_name(text: &str) -> usize {
    let is_name = |name: &str| {
        let name = name.trim_start_matches('\u{feff}').trim();
        name.starts_with(char::is_alphabetic) && !name.contains(['\n', ',', '['])
    };
    text.split_once('=').filter(|(name, _)| is_name(name)).map_or(0, |(name, _)| name.len() + 1)
}
