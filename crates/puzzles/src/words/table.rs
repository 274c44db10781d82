//! A table, of which some columns hold words.

use super::ladder::Origin;
use super::read::Source;
use super::vocabulary::Vocabulary;
use super::{Error, Fault};
use crate::error::excerpt;
use crate::text::{Cells, Line, Splitter, is_numeric};
use crate::{Delimiter, Dialect, TextFault};

const WORD_HEADINGS: [&str; 5] = ["word", "words", "lemma", "term", "spelling"];
/// Beside anything but these or a column of numbers, `word` may be one of the words.
const OTHER_HEADINGS: [&str; 20] = [
    "",
    "id",
    "index",
    "rank",
    "count",
    "freq",
    "frequency",
    "score",
    "length",
    "meaning",
    "definition",
    "note",
    "notes",
    "pos",
    "part of speech",
    "type",
    "tag",
    "category",
    "level",
    "translation",
];

pub(super) fn heads_words(heading: &str) -> bool {
    WORD_HEADINGS.iter().any(|known| heading.eq_ignore_ascii_case(known))
}

pub(super) struct Table {
    splitter: Splitter,
    columns: Vec<usize>,
    header: Option<(Line, Cells)>,
}

impl Table {
    /// The table that the file is, or `None` if it is a list.
    ///
    /// # Errors
    /// It could be either.
    pub fn find(sample: &[Line], dialect: &Dialect) -> Result<Option<Self>, Error> {
        let is_bracketed = |line: &Line| {
            let list = line.text.split_once('=').map_or(&*line.text, |(_, list)| list);
            list.trim_start().starts_with(['[', '{', '('])
        };
        let is_chosen = !dialect.columns.is_empty();
        if !is_chosen && (sample.len() < 2 || is_bracketed(&sample[0])) {
            return Ok(None);
        }
        let mut splitter = Splitter::new(dialect.delimiter.unwrap_or_else(|| delimiter(sample)));
        let rows = splitter.rows(sample.iter());
        let width = if is_chosen && rows.iter().all(|row| row.1.len() < 2) { 1 } else { 2 };
        let Some(top) = rows.iter().take(10).position(|row| row.1.len() >= width) else {
            return Ok(None);
        };
        let (columns, header) = if is_chosen {
            chosen(&rows[top..], dialect)?
        } else if let Some(found) = headed(&rows[top..], dialect) {
            found
        } else if let Some(column) = only_words(&rows[top..])? {
            let is_header = dialect.header.unwrap_or_else(|| has_numbers_under(&rows[top..]));
            (vec![column], is_header.then_some(0))
        } else {
            return Ok(None);
        };
        Ok(Some(Self { splitter, columns, header: header.map(|at| rows[top + at].clone()) }))
    }

    pub fn read(mut self, mut source: Source<'_>, words: &mut Vocabulary) -> Result<Origin, Error> {
        let top = self.header.as_ref().map_or(0, |(line, _)| line.number);
        while let Some(mut line) = source.next()? {
            if line.number < top {
                continue;
            }
            let cells = self.splitter.row(&mut line, &mut source.lines)?;
            for word in
                self.columns.iter().filter_map(|&at| cells.get(at)).filter(|_| line.number > top)
            {
                if word.contains('\u{fffd}') {
                    line.require_text()?;
                }
                words.add(word).map_err(|fault| line.error_at(word, fault))?;
            }
        }
        let name =
            |&column: &usize| match self.header.as_ref().and_then(|header| header.1.get(column)) {
                Some(heading) => format!("the column {:?}", excerpt(heading)),
                None => format!("column {}", column + 1),
            };
        let columns = Vec::from_iter(self.columns.iter().map(name)).join(" and ");
        Ok(Origin { format: format!("table with words in {columns}"), ..Origin::default() })
    }
}

/// The first of the usual delimiters that most lines have.
fn delimiter(sample: &[Line]) -> Delimiter {
    let is_common = |delimiter: &Delimiter| {
        2 * sample.iter().filter(|line| line.text.trim().contains(delimiter.mark())).count()
            > sample.len()
    };
    let first = || Delimiter::first_in(sample.first().map_or("", |line| &line.text));
    Delimiter::USUAL[..4].iter().copied().find(is_common).unwrap_or_else(first)
}

/// The columns, and which row is the header.
type Found = (Vec<usize>, Option<usize>);

fn chosen(rows: &[(Line, Cells)], dialect: &Dialect) -> Result<Found, Error> {
    let widest = rows.iter().map(|row| row.1.len()).max().unwrap_or(0);
    let find = |header: &Cells| -> Result<Vec<usize>, TextFault> {
        let columns = dialect.columns.iter().map(|column| match column.find(header)? {
            at if at < widest => Ok(at),
            _ => Err(TextFault::UnknownColumn(column.to_string())),
        });
        columns.collect()
    };
    let top = rows.iter().take(10).position(|row| find(&row.1).is_ok()).unwrap_or(0);
    let columns = find(&rows[top].1).map_err(|fault| rows[top].0.error(fault))?;
    let is_header = dialect.columns.iter().any(|column| column.is_heading())
        || dialect
            .header
            .unwrap_or_else(|| headed(rows, dialect).is_some() || has_numbers_under(rows));
    Ok((columns, is_header.then_some(top)))
}

/// The column under a heading such as `word`, where the rest of its row are headings too.
fn headed(rows: &[(Line, Cells)], dialect: &Dialect) -> Option<Found> {
    let is_heading = |cell: &str| {
        heads_words(cell) || OTHER_HEADINGS.iter().any(|known| cell.eq_ignore_ascii_case(known))
    };
    let first_of = |cells: &Cells| {
        WORD_HEADINGS
            .iter()
            .find_map(|known| cells.iter().position(|cell| cell.eq_ignore_ascii_case(known)))
    };
    // A title may stand above it.
    let (top, column) =
        (0..).zip(rows).take(2).find_map(|(at, row)| Some((at, first_of(&row.1)?)))?;
    let (cells, is_alone) = (&rows[top].1, top + 1 == rows.len());
    let is_known = cells.len() > 1 && !is_alone && cells.iter().all(|cell| is_heading(cell));
    let is_header = dialect.header.unwrap_or(is_known || has_numbers_under(&rows[top..]));
    is_header.then(|| (vec![column], Some(top)))
}

/// Whether the first row has words where the rows under it have numbers.
fn has_numbers_under(rows: &[(Line, Cells)]) -> bool {
    let Some(((_, first), body @ [_, ..])) = rows.split_first() else { return false };
    let is_counts = |column: usize| {
        body.iter().all(|row| row.1.get(column).is_some_and(|cell| is_numeric(cell)))
    };
    !first.iter().any(|cell| is_numeric(cell)) && (0..first.len()).any(is_counts)
}

/// The one column of a table that is not numbers. `None` if the rows are a list: they differ in length,
/// or the words do not.
fn only_words(rows: &[(Line, Cells)]) -> Result<Option<usize>, Error> {
    let [(line, _), (_, second), ..] = rows else { return Ok(None) };
    let regular = || rows[1..].iter().map(|row| &row.1).filter(|cells| cells.len() == second.len());
    if second.len() < 2 || 10 * regular().count() < 9 * (rows.len() - 1) {
        return Ok(None);
    }
    let has_words = |&column: &usize| {
        regular().any(|cells| !cells[column].is_empty() && !is_numeric(&cells[column]))
    };
    let mut lengths = rows.iter().flat_map(|row| &row.1).map(|cell| cell.chars().count());
    let (first, is_regular) = (lengths.next(), rows[0].1.len() == second.len());
    match Vec::from_iter((0..second.len()).filter(has_words))[..] {
        [column] if is_regular => Ok(Some(column)),
        [_, _, ..]
            if (is_regular || rows.len() > 3) && lengths.any(|length| Some(length) != first) =>
        {
            Err(line.error(Fault::AmbiguousTable))
        }
        _ => Ok(None),
    }
}
