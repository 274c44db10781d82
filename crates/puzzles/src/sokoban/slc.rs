//! Finds the levels in an XML file in the SLC format.
//!
//! Each `<Level>` element is a level, its `Id` attribute is the title, and each `<L>` element inside it is a row.

use std::fmt::Display;

use quick_xml::events::{BytesStart, Event};
use quick_xml::{Reader, XmlVersion};
use search_formats::text::Line;
use search_formats::{Place, excerpt};

use super::level::{Error, Fault, Level};

/// Returns whether the file begins like an SLC file.
pub(super) fn has_signature(lines: &[Line]) -> bool {
    let starts = ["<?xml", "<!--", "<!DOCTYPE", "<SokobanLevels", "<LevelCollection", "<Level Id"];
    let first = lines.iter().map(|line| line.text.trim()).find(|text| !text.is_empty());
    first.is_some_and(|text| starts.iter().any(|start| text.starts_with(start)))
}

/// Returns the levels in `lines`.
pub(super) fn levels(lines: &[Line]) -> Result<Vec<Level>, Error> {
    let text = Vec::from_iter(lines.iter().map(|line| line.text.as_str())).join("\n");
    let mut reader = Reader::from_str(&text);
    reader.config_mut().expand_empty_elements = true;
    let mut cursor = Cursor { text: &text, offset: 0, place: Place::new(1, 1) };
    let mut collection = Collection::default();
    loop {
        let start = cursor.advance_to(reader.buffer_position());
        let event = reader.read_event().map_err(|cause| invalid(start, cause))?;
        let end = cursor.advance_to(reader.buffer_position());
        match event {
            Event::Start(tag) => collection.open(&tag, start, end)?,
            Event::End(_) => collection.close(),
            Event::Text(text) => collection.add_text(&text, start)?,
            Event::CData(text) => collection.add_text(&text, start)?,
            Event::GeneralRef(entity) if collection.level.is_some() => {
                let character = entity.resolve_char_ref().map_err(|cause| invalid(start, cause))?;
                // No named entity stands for a square, so the level reports its `&` as an unknown character.
                collection.add_text(&character.unwrap_or('&').to_string(), start)?;
            }
            Event::Eof if collection.depth > 0 => {
                return Err(invalid(start, "the file ends before its last element is closed"));
            }
            Event::Eof => return Ok(collection.levels),
            _ => {}
        }
    }
}

fn invalid(place: Place, cause: impl Display) -> Error {
    Error::at(place, Fault::InvalidSlc(cause.to_string()))
}

/// The levels that have been read so far, and the elements that are open.
#[derive(Default)]
struct Collection {
    levels: Vec<Level>,
    level: Option<Level>,
    row: Option<(Place, String)>,
    depth: usize,
}

impl Collection {
    /// Handles an opening tag that runs from `start` to `end`.
    fn open(&mut self, tag: &BytesStart<'_>, start: Place, end: Place) -> Result<(), Error> {
        self.depth += 1;
        let name = tag.local_name();
        let name: &str = name.as_ref();
        match (name, &self.level, &self.row) {
            ("Level", None, _) => {
                let id = tag.try_get_attribute("Id").map_err(|cause| invalid(start, cause))?;
                let title = id.map(|id| id.normalized_value(XmlVersion::Implicit1_0)).transpose();
                let title = title.map_err(|cause| invalid(start, cause))?.map(String::from);
                self.level = Some(Level { title, place: start, lines: Vec::new() });
            }
            ("L", Some(_), None) => self.row = Some((end, String::new())),
            ("L", None, _) => return Err(invalid(start, "this <L> is not inside a <Level>")),
            (_, Some(_), _) => {
                let cause = format!("a <Level> may hold only <L> rows, not <{}>", excerpt(name));
                return Err(invalid(start, cause));
            }
            // Elements outside the levels, such as the description, do not affect them.
            _ => {}
        }
        Ok(())
    }

    /// Handles a closing tag. The XML parser has checked that it matches the last opening tag.
    fn close(&mut self) {
        self.depth = self.depth.saturating_sub(1);
        match (self.row.take(), &mut self.level) {
            (Some(row), Some(level)) => level.lines.push(row),
            _ => self.levels.extend(self.level.take()),
        }
    }

    fn add_text(&mut self, text: &str, place: Place) -> Result<(), Error> {
        if let Some((_, row)) = &mut self.row {
            row.push_str(text);
        } else if self.level.is_some() && !text.trim().is_empty() {
            return Err(invalid(place, "this text is inside a <Level>, but not inside an <L> row"));
        }
        Ok(())
    }
}

/// Converts increasing byte offsets to lines and columns.
struct Cursor<'a> {
    text: &'a str,
    offset: usize,
    place: Place,
}

impl Cursor<'_> {
    fn advance_to(&mut self, offset: u64) -> Place {
        let passed = self.text.get(self.offset..offset as usize).unwrap_or_default();
        for character in passed.chars() {
            let Place { line, column } = self.place;
            self.place = if character == '\n' {
                Place::new(line + 1, 1)
            } else {
                Place::new(line, column + 1)
            };
        }
        self.offset += passed.len();
        self.place
    }
}
