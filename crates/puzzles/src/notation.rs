//! Splits a list into its values, however it is punctuated.
//!
//! `4 1 2`, `4,1,2`, `["4", "1", "2"]` and `board = [4, 1, 2];` all give the same three items.

use search_formats::{Error, Place};

/// A mistake in the punctuation of a list.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum SyntaxFault {
    /// A bracket is opened and not closed, or closed and not opened.
    #[error("this bracket has no matching bracket")]
    UnmatchedBracket,
    /// Brackets are nested more than two deep.
    #[error("brackets are nested too deeply")]
    NestedTooDeeply,
    /// There is no value before a comma or a semicolon.
    #[error("a value is missing before this separator")]
    MissingValue,
    /// There are several lists, but only one is expected.
    #[error("this value is not in the same list as the first value; give one list on each line")]
    SeveralLists,
}

/// One value of a list.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Item<'a> {
    pub text: &'a str,
    pub place: Place,
    /// The strongest separator between this item and the previous one.
    pub separator: Separator,
    /// The number of brackets, opening or closing, before this item. Items of the same list have the same number.
    pub brackets_before: usize,
    /// Whether the item is inside square brackets.
    pub is_in_list: bool,
}

impl Item<'_> {
    /// Parses the item as a small whole number. NumPy, pandas and spreadsheets may write 3 as `3.0` or `3E+00`.
    pub fn whole_number(&self) -> Option<usize> {
        let number: f64 = self.text.parse().ok()?;
        let is_whole = number.fract() == 0.0 && (0.0..=f64::from(u32::MAX)).contains(&number);
        is_whole.then_some(number as usize)
    }

    /// Splits the item into one item for each character. The first of them starts a row.
    pub fn characters(self) -> impl Iterator<Item = Self> {
        self.text.char_indices().enumerate().map(move |(index, (offset, character))| Item {
            text: &self.text[offset..offset + character.len_utf8()],
            place: Place { column: self.place.column + index, ..self.place },
            separator: if index == 0 { Separator::Row } else { Separator::Value },
            ..self
        })
    }
}

/// The kinds of separator, from the weakest to the strongest.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Separator {
    /// Spaces or a comma.
    Value,
    /// People use a semicolon to end a row, and some spreadsheets use it to end a cell.
    Semicolon,
    /// A line break, a slash, a bracket, or the start of the text.
    Row,
}

/// Returns whether `character` separates values.
pub(crate) fn is_punctuation(character: char) -> bool {
    character.is_whitespace() || ",;/|[](){}\"'`“”‘’\u{feff}\u{200b}".contains(character)
}

/// Splits `text` into items. A leading `name =` is skipped.
pub(crate) fn items<Fault: From<SyntaxFault>>(text: &str) -> Result<Vec<Item<'_>>, Error<Fault>> {
    let list_start = skip_name(text);
    let mut items = Vec::new();
    let mut open_brackets: Vec<(char, Place)> = Vec::new();
    let mut brackets_before = 0;
    let mut place = Place { line: 1, column: 0 };
    let mut separator = Separator::Row;
    let mut item_start: Option<(usize, Place)> = None;
    let mut expects_value = true;
    // Spreadsheets pad rows with commas. So an extra comma is an error only if a value follows it on the same row.
    let mut extra_comma = None;

    for (offset, character) in text.char_indices().chain([(text.len(), '\n')]) {
        place.column += 1;
        if offset >= list_start && !is_punctuation(character) {
            if let Some(comma) = extra_comma {
                return Err(Error::at(comma, SyntaxFault::MissingValue));
            }
            item_start.get_or_insert((offset, place));
            expects_value = false;
            continue;
        }
        if let Some((start, place)) = item_start.take() {
            let is_in_list = open_brackets.iter().any(|&(bracket, _)| bracket == '[');
            let text = &text[start..offset];
            items.push(Item { text, place, separator, brackets_before, is_in_list });
            separator = Separator::Value;
        }
        match character {
            '\n' => {
                place = Place { line: place.line + 1, column: 0 };
                (separator, extra_comma) = (Separator::Row, None);
            }
            _ if offset < list_start => {}
            ',' if expects_value => extra_comma = extra_comma.or(Some(place)),
            ',' => expects_value = true,
            ';' if separator == Separator::Semicolon => extra_comma = extra_comma.or(Some(place)),
            ';' => separator = separator.max(Separator::Semicolon),
            '/' | '|' => separator = Separator::Row,
            '[' | '(' | '{' if open_brackets.len() == 2 => {
                return Err(Error::at(place, SyntaxFault::NestedTooDeeply));
            }
            '[' | '(' | '{' => {
                open_brackets.push((character, place));
                brackets_before += 1;
                (separator, expects_value) = (Separator::Row, true);
            }
            ']' | ')' | '}' => {
                open_brackets.pop().ok_or(Error::at(place, SyntaxFault::UnmatchedBracket))?;
                brackets_before += 1;
                (separator, expects_value) = (Separator::Row, false);
            }
            _ => {}
        }
    }
    match open_brackets.pop() {
        Some((_, place)) => Err(Error::at(place, SyntaxFault::UnmatchedBracket)),
        None => Ok(items),
    }
}

/// Like [`items`], but refuses a text such as `[1,2] [3]`, whose values are in different lists.
pub(crate) fn single_list<Fault: From<SyntaxFault>>(
    text: &str,
) -> Result<Vec<Item<'_>>, Error<Fault>> {
    let items = items(text)?;
    match items.iter().find(|item| item.brackets_before != items[0].brackets_before) {
        Some(outsider) => Err(Error::at(outsider.place, SyntaxFault::SeveralLists)),
        None => Ok(items),
    }
}

/// Returns the offset that follows a leading `name =`, or 0 if there is no name.
pub(crate) fn skip_name(text: &str) -> usize {
    let is_name = |name: &str| {
        let name = name.trim_start_matches('\u{feff}').trim();
        name.starts_with(char::is_alphabetic) && !name.contains(['\n', ',', '['])
    };
    text.split_once('=').filter(|(name, _)| is_name(name)).map_or(0, |(name, _)| name.len() + 1)
}
