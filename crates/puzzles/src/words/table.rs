//! A table, of which some columns hold words.

use std::collections::HashSet;

use super::ladder::Origin;
use super::read::Source;
use super::vocabulary::Vocabulary;
use super::{Error, Fault, list};
use crate::text::{Cells, Line, Splitter, is_numeric};
use crate::{Delimiter, Dialect, TextFault};
use search_formats::excerpt;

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
    /// The table that the file is, or `None` if it is a list. `is_told` says that the user calls it a table.
    ///
    /// # Errors
    /// It could be either.
    pub fn find(sample: &[Line], dialect: &Dialect, is_told: bool) -> Result<Option<Self>, Error> {
        let is_chosen = !dialect.columns.is_empty();
        if !is_chosen && (sample.len() < 2 || list::literal(&sample[0]).is_some()) {
            return Ok(None);
        }
        let mut splitter = Splitter::new(dialect.delimiter.unwrap_or_else(|| delimiter(sample)));
        let rows = splitter.rows(sample.iter());
        let width = if is_chosen && rows.iter().all(|row| row.1.len() < 2) { 1 } else { 2 };
        let Some(top) = rows.iter().take(10).position(|row| row.1.len() >= width) else {
            return Ok(None);
        };
        let rows = &rows[top..];
        let found = match headed(rows, splitter.delimiter, dialect, is_told) {
            headed if is_chosen => Some(chosen(rows, headed.is_some(), dialect)?),
            None => unheaded(rows, dialect)?,
            headed => headed,
        };
        Ok(found.map(|(columns, header)| Self {
            splitter,
            columns,
            header: header.map(|at| rows[at].clone()),
        }))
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
        let is_known = |header: &&(Line, Cells)| header.1.iter().any(|cell| heads_words(cell));
        let unknown = self
            .header
            .iter()
            .filter(|header| !is_known(header) && source.dialect.columns.is_empty());
        let doubts = unknown.map(|_| format!("line {top} is taken for a header")).collect();
        Ok(Origin { format: format!("table with words in {columns}"), doubts, ..Origin::default() })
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

fn chosen(rows: &[(Line, Cells)], is_headed: bool, dialect: &Dialect) -> Result<Found, Error> {
    let widest = rows.iter().map(|row| row.1.len()).max().unwrap_or(0);
    let find = |header: &Cells| -> Result<Vec<usize>, TextFault> {
        dialect.columns.iter().map(|column| column.find(header, widest)).collect()
    };
    let top = rows.iter().take(10).position(|row| find(&row.1).is_ok()).unwrap_or(0);
    let columns = find(&rows[top].1).map_err(|fault| rows[top].0.error(fault))?;
    let is_header = dialect.columns.iter().any(|column| column.is_heading())
        || dialect.header.unwrap_or_else(|| is_headed || has_numbers_under(rows));
    Ok((columns, is_header.then_some(top)))
}

/// The column under a heading such as `word`, where its row cannot be a row of words.
fn headed(
    rows: &[(Line, Cells)],
    delimiter: Delimiter,
    dialect: &Dialect,
    is_told: bool,
) -> Option<Found> {
    let is_heading = |cell: &str| {
        heads_words(cell) || OTHER_HEADINGS.iter().any(|known| cell.eq_ignore_ascii_case(known))
    };
    let column_of = |cells: &Cells| {
        WORD_HEADINGS
            .iter()
            .find_map(|known| cells.iter().position(|cell| cell.eq_ignore_ascii_case(known)))
    };
    // A title may stand above it.
    (0..2).find_map(|top| {
        let rows @ [(_, cells), (_, under), ..] = rows.get(top..)? else { return None };
        let fits = cells.len() == under.len()
            || cells.len() > under.len() && delimiter != Delimiter::SPACE;
        let is_known = cells.iter().all(|cell| is_heading(cell));
        let is_table =
            is_told || has_numbers_under(rows) || is_regular(rows) && has_several_lengths(rows);
        let is_header = fits && cells.len() > 1 && dialect.header.unwrap_or(is_known || is_table);
        Some((vec![column_of(cells).filter(|_| is_header)?], Some(top)))
    })
}

/// The one column of words beside numbers, under a header that is not known. `None` if the rows may
/// be read as a list: they differ in length, or have only one word each, or all words have one length.
fn unheaded(rows: &[(Line, Cells)], dialect: &Dialect) -> Result<Option<Found>, Error> {
    let [(line, first), (_, second), ..] = rows else { return Ok(None) };
    let has_words = |&column: &usize| {
        rows[1..].iter().any(|row| {
            row.1
                .get(column)
                .is_some_and(|cell| !is_numeric(cell) && cell.contains(char::is_alphabetic))
        })
    };
    let is_wordy = !first.iter().any(|cell| is_numeric(cell));
    match Vec::from_iter((0..second.len()).filter(has_words))[..] {
        _ if second.len() < 2 || !is_regular(&rows[1..]) => Ok(None),
        [column] => {
            let is_header = has_numbers_under(rows) || is_wordy && first.len() != second.len();
            Ok(dialect.header.unwrap_or(is_header).then(|| (vec![column], Some(0))))
        }
        [_, _, ..]
            if (first.len() == second.len() || rows.len() > 3)
                && (has_several_lengths(rows)
                    || has_labels(rows)
                    || first.iter().any(|cell| heads_words(cell))) =>
        {
            Err(line.error(Fault::AmbiguousTable))
        }
        _ => Ok(None),
    }
}

/// Whether the first row has words where the rows under it have numbers.
fn has_numbers_under(rows: &[(Line, Cells)]) -> bool {
    let Some(((_, first), body @ [_, ..])) = rows.split_first() else { return false };
    let is_missing =
        |cell: &str| ["na", "n/a", "nan", "null", "-", "?"].contains(&&*cell.to_lowercase());
    let is_counts = |column: usize| {
        body.iter().all(|row| row.1.get(column).is_some_and(|cell| is_numeric(cell)))
    };
    !first.iter().any(|cell| is_numeric(cell) || is_missing(cell))
        && (0..first.len()).any(is_counts)
}

/// Whether nearly all rows are as long as the first.
fn is_regular(rows: &[(Line, Cells)]) -> bool {
    10 * rows.iter().filter(|row| row.1.len() == rows[0].1.len()).count() >= 9 * rows.len()
}

fn has_several_lengths(rows: &[(Line, Cells)]) -> bool {
    let mut lengths = rows.iter().flat_map(|row| &row.1).map(|cell| cell.chars().count());
    lengths.next().is_some_and(|first| lengths.any(|length| length != first))
}

/// Whether a column has one value in many rows, as a list seldom does.
fn has_labels(rows: &[(Line, Cells)]) -> bool {
    (0..rows[0].1.len().min(10)).any(|column| {
        let values = HashSet::<_>::from_iter(rows.iter().map(|row| row.1.get(column)));
        3 * values.len() <= 2 * rows.len()
    })
}
