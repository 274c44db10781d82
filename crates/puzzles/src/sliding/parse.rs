//! Reads boards as people type them.

use std::str::FromStr;

use search_formats::{Place, excerpt};

use super::board::{Board, rectangle};
use super::error::{Error, Fault};
use super::size::Size;
use crate::notation::{self, Item};

/// The characters that stand for the blank, besides 0. Letters may be in either case.
const BLANK_MARKS: &str = "_-.*#?bex□";

/// The words that stand for the blank, in any case.
const BLANK_WORDS: [&str; 8] = ["__", "--", "-1", "blank", "empty", "none", "null", "nil"];

impl Board {
    /// Parses a board such as `412503`, `4 1 2/5 _ 3`, `[[4,1,2],[5,0,3]]` or two lines of three tiles. The blank is 0,
    /// or a placeholder such as `_`, `*`, `x` or `B`.
    ///
    /// If the text shows no rows and `size` is `None`, six tiles make a 2x3 board and a square number of tiles make a
    /// square board. The first line may give the size, as one number or as the rows and the columns.
    ///
    /// # Errors
    /// Returns an error if the text is not a board, or if the board does not have the given size.
    pub fn parse(text: &str, size: Option<Size>) -> Result<Self, Error> {
        let items = notation::items(text)?;
        // The numbers in a size are also tiles of the board. So a text cannot be valid both with and without a size
        // line.
        let sized =
            stated_size(&items).filter(|(stated, _)| size.is_none_or(|size| size == *stated));
        Self::from_items(&items, size).or_else(|error| match sized {
            Some((stated, rest)) => Self::from_items(rest, Some(stated)),
            None => Err(error),
        })
    }

    fn from_items(items: &[Item<'_>], size: Option<Size>) -> Result<Self, Error> {
        let items = split_digits(items.to_vec())?;
        let tiles = items.iter().map(tile).collect::<Result<Vec<_>, _>>()?;

        // The weakest kind of separator in the text separates tiles, and any stronger kind separates rows.
        let weakest = items.iter().map(|item| item.separator).min().ok_or(Fault::Empty)?;
        let rows: Vec<_> = items.chunk_by(|_, next| next.separator == weakest).collect();
        let found = match (rows.len(), size, tiles.len()) {
            (1, Some(size), found) if found == size.cells() => size,
            (1, Some(size), found) => return Err(Fault::WrongCount { size, found }.into()),
            (1, None, 6) => Size::new(2, 3)?,
            (1, None, count) if count.isqrt().pow(2) == count => {
                Size::new(count.isqrt(), count.isqrt())?
            }
            (1, None, count) => return Err(Fault::UnknownShape(count).into()),
            _ => rectangle(rows.iter().map(|row| (row.len(), Some(row[0].place))))?,
        };
        match size {
            Some(expected) if expected != found => Err(Fault::WrongSize { expected, found }.into()),
            _ => Self::checked(found, &tiles),
        }
    }
}

/// If the first line is a size that matches the lines below it, returns that size and the items of those lines.
fn stated_size<'a, 'b>(items: &'a [Item<'b>]) -> Option<(Size, &'a [Item<'b>])> {
    let line = items.first()?.place.line;
    let (size, rest) = items.split_at(items.iter().position(|item| item.place.line > line)?);
    let size: Size = match size {
        [side] => side.text.parse().ok()?,
        [rows, columns] => Size::new(rows.text.parse().ok()?, columns.text.parse().ok()?).ok()?,
        _ => return None,
    };
    let digits: usize = rest.iter().map(|item| item.text.len()).sum();
    [rest.len(), digits].contains(&size.cells()).then_some((size, rest))
}

/// Splits `412503`, `412/503` or `b12 345 678` into single tiles. Other items are returned unchanged.
///
/// A board that is written tile by tile has an item of one character, or a padded blank such as `00`. So the two forms
/// cannot be confused.
fn split_digits(items: Vec<Item<'_>>) -> Result<Vec<Item<'_>>, Error> {
    let is_run = |item: &Item<'_>| {
        let is_tile = |character: char| character.is_ascii_digit() || is_blank_mark(character);
        let is_one_tile =
            item.text.chars().count() == 1 || item.text == "00" || is_blank(item.text);
        item.text.chars().all(is_tile) && !is_one_tile
    };
    // Several points mean that the tiles are decimal numbers, such as `1.0`.
    let points = items.iter().filter(|item| item.text.contains('.')).count();
    if !items.iter().all(is_run) || points > 1 {
        return Ok(items);
    }
    let digits = items.iter().map(|item| item.text.chars().count()).sum();
    if digits > 10 {
        return Err(Error::at(items[0].place, Fault::DigitsRunTogether(digits)));
    }
    Ok(items.into_iter().flat_map(Item::characters).collect())
}

fn is_blank_mark(character: char) -> bool {
    BLANK_MARKS.contains(character.to_ascii_lowercase())
}

fn is_blank(text: &str) -> bool {
    text.parse().is_ok_and(is_blank_mark)
        || BLANK_WORDS.iter().any(|word| text.eq_ignore_ascii_case(word))
}

fn tile(item: &Item<'_>) -> Result<(usize, Option<Place>), Error> {
    let tile = if is_blank(item.text) { Some(0) } else { item.whole_number() };
    let tile = tile.ok_or_else(|| Error::at(item.place, Fault::NotATile(excerpt(item.text))))?;
    Ok((tile, Some(item.place)))
}

impl FromStr for Board {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        Self::parse(text, None)
    }
}

impl FromStr for Size {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        let (rows, columns) = text.split_once(['x', 'X', '×']).unwrap_or((text, text));
        match (rows.trim().parse(), columns.trim().parse()) {
            (Ok(rows), Ok(columns)) => Self::new(rows, columns),
            _ => Err(Fault::NotASize(excerpt(text)).into()),
        }
    }
}
