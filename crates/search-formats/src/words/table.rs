//! Reads a table in which only some columns hold words.

use std::collections::HashSet;

use super::entry::{is_missing_value, is_text, word_heading};
use super::fault::{Error, Fault};
use super::reader::Reader;
use crate::text::{Cells, Line, Splitter, is_numeric};
use crate::{Delimiter, Dialect, TextFault, excerpt};

/// The usual headings of the other columns. A row that has only these and a heading such as `word` is a header.
const OTHER_HEADINGS: &str = ",id,index,rank,count,freq,frequency,score,length,meaning,definition,description,example,\
    note,notes,pos,part of speech,class,type,tag,category,level,language,translation,synonym,pronunciation";

/// The header must be within this many rows of the top. Any rows before it are a title.
const TITLE_ROWS: usize = 10;

type Row = (Line, Cells);

pub(super) struct Table {
    splitter: Splitter,
    columns: Vec<usize>,
    header: Option<Row>,
}

impl Table {
    /// Finds the columns of words, or returns `None` if the file is a plain list. `is_table` is true if the user has
    /// said that it is a table.
    ///
    /// # Errors
    /// Returns an error if the file could be a table or a list, or if a column that the user named does not exist.
    pub fn find(sample: &[Line], dialect: &Dialect, is_table: bool) -> Result<Option<Self>, Error> {
        let mut splitter = Splitter::new(dialect.delimiter.unwrap_or_else(|| delimiter_of(sample)));
        let rows = splitter.rows(sample.iter());
        let mut header = match dialect.header {
            Some(false) => None,
            Some(true) => find_header(&rows, true).or_else(|| {
                let top =
                    rows.iter().position(|row| row.1.len() > 1).filter(|&top| top < TITLE_ROWS);
                top.or((!rows.is_empty()).then_some(0)).map(|top| (top, None))
            }),
            None => find_header(&rows, is_table),
        };
        let columns = if !dialect.columns.is_empty() {
            let (top, columns) = chosen_columns(&rows, dialect)?;
            if dialect.columns.iter().any(|column| column.is_heading()) {
                header = Some((top, None));
            }
            columns
        } else if let Some((_, Some(column))) = header {
            vec![column]
        } else {
            require_list(&rows[header.map_or(0, |(top, _)| top + 1)..])?;
            return Ok(None);
        };
        Ok(Some(Self { splitter, columns, header: header.map(|(top, _)| rows[top].clone()) }))
    }

    /// Reads the words, and returns a description of the format.
    pub fn read(mut self, reader: &mut Reader<'_>) -> Result<String, Error> {
        let header_line = self.header.as_ref().map_or(0, |(line, _)| line.number);
        let headings = self.header.as_ref().map_or(&[][..], |(_, cells)| cells);
        let is_chosen = !reader.dialect.columns.is_empty();
        while let Some(mut line) = reader.next_line()? {
            if line.number < header_line {
                reader.info.notes.push(format!("line {} is skipped as a title", line.number));
                continue;
            }
            let cells = self.splitter.row(&mut line, &mut reader.lines)?;
            if line.number > header_line {
                for word in self.columns.iter().filter_map(|&column| cells.get(column)) {
                    match is_chosen || word.contains(' ') {
                        true => reader.add_word(&line, word)?,
                        false => reader.add_entry(&line, word)?,
                    }
                }
            }
        }
        let is_stated = reader.dialect.header.is_some() || is_chosen;
        if header_line > 0 && !is_stated && word_heading(headings).is_none() {
            reader.info.notes.push(format!("line {header_line} is read as a header"));
        }
        let name = |&column: &usize| match headings.get(column) {
            Some(heading) => format!("the column {:?}", excerpt(heading)),
            None => format!("column {}", column + 1),
        };
        Ok(format!(
            "table with words in {}",
            Vec::from_iter(self.columns.iter().map(name)).join(" and ")
        ))
    }
}

/// Returns the first of the usual delimiters that most lines contain, or else the one in the first line.
fn delimiter_of(sample: &[Line]) -> Delimiter {
    let is_common = |delimiter: &Delimiter| {
        let lines = sample.iter().filter(|line| line.text.trim().contains(delimiter.mark()));
        *delimiter != Delimiter::SPACE && 2 * lines.count() > sample.len()
    };
    let in_first_line = || Delimiter::first_in(sample.first().map_or("", |line| &line.text));
    Delimiter::USUAL.into_iter().find(is_common).unwrap_or_else(in_first_line)
}

/// Returns the first row in which every column that the user named is found, and the positions of those columns.
fn chosen_columns(rows: &[Row], dialect: &Dialect) -> Result<(usize, Vec<usize>), Error> {
    let widest = rows.iter().map(|row| row.1.len()).max().ok_or(Fault::Empty)?;
    let find = |header: &Cells| -> Result<Vec<usize>, TextFault> {
        dialect.columns.iter().map(|column| column.find(header, widest)).collect()
    };
    let top = rows.iter().take(TITLE_ROWS).position(|row| find(&row.1).is_ok()).unwrap_or(0);
    Ok((top, find(&rows[top].1).map_err(|fault| rows[top].0.error(fault))?))
}

/// Returns the position of the header row, and the column of words if the header shows which it is.
///
/// A header has at least two cells and no numbers. It must also have only the usual headings, or stand above a column of
/// numbers. If `is_table` is true, a heading such as `word` is enough.
fn find_header(rows: &[Row], is_table: bool) -> Option<(usize, Option<usize>)> {
    let is_usual = |cell: &str| {
        word_heading(&[cell]).is_some()
            || OTHER_HEADINGS.split(',').any(|known| cell.eq_ignore_ascii_case(known))
    };
    let first_wide = rows.iter().take(TITLE_ROWS).position(|row| row.1.len() > 1)?;
    // A title may itself contain the delimiter, so the next row is tried too. That row must have a known heading.
    let mut unnamed = None;
    for top in first_wide..(first_wide + 2).min(rows.len()) {
        let (cells, body) = (&rows[top].1, &rows[top + 1..]);
        if cells.len() < 2 || body.is_empty() || cells.iter().any(|cell| is_number(cell)) {
            continue;
        }
        let text_column = only_text_column(body);
        let is_above_numbers = (0..body[0].1.len()).any(|column| {
            body.iter().all(|row| row.1.get(column).is_some_and(|cell| is_number(cell)))
        });
        match word_heading(cells) {
            // R writes no heading above its row names, so each row then has one more cell than the header.
            Some(column)
                if is_above_numbers && body.iter().all(|row| row.1.len() == cells.len() + 1) =>
            {
                return Some((
                    top,
                    text_column.or(body[0]
                        .1
                        .first()
                        .filter(|cell| is_number(cell))
                        .map(|_| column + 1)),
                ));
            }
            Some(column) if is_above_numbers && text_column.is_some_and(|text| text != column) => {}
            Some(column)
                if is_table || is_above_numbers || cells.iter().all(|cell| is_usual(cell)) =>
            {
                return Some((top, Some(column)));
            }
            _ => {}
        }
        if is_above_numbers && unnamed.is_none() && top <= 1 {
            unnamed = Some((top, text_column));
        }
    }
    unnamed
}

fn is_number(cell: &str) -> bool {
    is_numeric(cell) && !is_text(cell) || is_missing_value(cell)
}

/// Returns the only column that has words, if there is exactly one.
fn only_text_column(rows: &[Row]) -> Option<usize> {
    let mut columns = rows.iter().flat_map(|row| text_cells(row).map(|(column, _)| column));
    let first = columns.next()?;
    columns.all(|column| column == first).then_some(first)
}

/// Returns the cells of a row that could be words, each with its column.
fn text_cells(row: &Row) -> impl Iterator<Item = (usize, &str)> {
    let cells = row.1.iter().map(|cell| cell.as_str()).enumerate();
    cells.filter(|(_, cell)| is_text(cell) && !is_missing_value(cell))
}

/// Returns an error if the rows could be a table with several columns of text.
fn require_list(rows: &[Row]) -> Result<(), Error> {
    let wide = Vec::from_iter(rows.iter().filter(|row| text_cells(row).nth(1).is_some()));
    let [first, _, ..] = wide[..] else { return Ok(()) };
    let cells = || wide.iter().flat_map(|row| text_cells(row));

    // A column of labels, such as `noun`, repeats its values. So does the dash between a word and its definition.
    let mut seen = HashSet::new();
    let mut later_cells = wide.iter().flat_map(|row| row.1.iter().enumerate().skip(1));
    let has_labels = later_cells
        .any(|(column, cell)| !cell.is_empty() && !is_number(cell) && !seen.insert((column, cell)));
    let is_rectangular = wide.iter().all(|row| row.1.len() == first.1.len());
    let lengths = HashSet::<_>::from_iter(cells().map(|(_, cell)| cell.chars().count()));
    let has_heading = word_heading(&first.1) == Some(0);
    if has_labels || is_rectangular && (lengths.len() > 1 || has_heading) {
        return Err(first.0.error(Fault::AmbiguousTable));
    }
    Ok(())
}
