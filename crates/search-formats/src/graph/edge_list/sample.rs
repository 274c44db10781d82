//! Finds the delimiter and the header of an edge list from its first rows.

use std::cmp::Reverse;

use compact_str::CompactString;

use crate::graph::fault::{Error, Fault};
use crate::graph::headings::{self, Role};
use crate::graph::syntax::{is_comment, is_number};
use crate::text::{Cells, Line, Splitter, is_numeric};
use crate::{Delimiter, Dialect};

/// The largest number of rows above the first edge, counting titles and the header.
pub(super) const MAX_TITLE_ROWS: usize = 10;

/// The first rows of a file, split at one delimiter.
pub(super) struct Sample {
    pub splitter: Splitter,
    /// The rows that are not comments.
    pub rows: Vec<(Line, Cells)>,
    /// The most common number of cells in a row.
    pub width: usize,
    /// The row that has known headings for the two ends, or the headings given with `--columns`.
    pub header: Option<(Line, Cells)>,
}

/// The headings of a sample and the rows below them, for looking at one column at a time.
pub(super) struct Table<'a> {
    pub headings: &'a [CompactString],
    pub rows: Vec<&'a Cells>,
}

impl<'a> Table<'a> {
    pub fn heading(&self, column: usize) -> &'a str {
        self.headings.get(column).map_or("", CompactString::as_str)
    }

    pub fn values(&self, column: usize) -> impl Iterator<Item = &'a str> {
        self.rows.iter().map(move |&row| row.get(column).map_or("", CompactString::as_str))
    }

    /// Returns the values that are not empty.
    pub fn filled(&self, column: usize) -> impl Iterator<Item = &'a str> {
        self.values(column).filter(|value| !value.is_empty())
    }
}

/// The kind of table that a delimiter produces.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Shape {
    Unclear,
    Pairs,
    PairsWithCosts,
    WithHeader,
}

/// How well a delimiter explains a sample. The fields are compared in order, and the greater value is better.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
struct Fit {
    has_header: bool,
    most_rows_have_same_width: bool,
    is_edge_list: bool,
    /// With the wrong delimiter, quotation marks are not at the edges of cells, so they remain in the values.
    leftover_quotes: Reverse<usize>,
    /// Names rarely contain a tab, sometimes contain a comma, and often contain a space.
    rarity_in_names: u8,
    shape: Shape,
    full_rows: usize,
}

impl Sample {
    /// Splits `lines` at the delimiter that fits best.
    ///
    /// # Errors
    /// Two delimiters fit equally well.
    pub fn new(lines: &[Line], dialect: &Dialect) -> Result<Self, Error> {
        let split = |delimiter| Self::split(delimiter, lines, dialect);
        if let Some(delimiter) = dialect.delimiter {
            return Ok(split(delimiter));
        }
        let mut samples = Vec::from_iter(Delimiter::among(lines).map(split));
        samples.sort_by_cached_key(|sample| Reverse(sample.fit()));
        if let [best, second, ..] = &samples[..]
            && best.fit() == second.fit()
            && best.shape() > Shape::Unclear
        {
            let [first, other] = [best, second].map(|sample| sample.splitter.delimiter.mark());
            return Err(Fault::AmbiguousDelimiter(first, other).into());
        }
        Ok(samples.into_iter().next().unwrap_or_else(|| split(Delimiter::COMMA)))
    }

    fn split(delimiter: Delimiter, lines: &[Line], dialect: &Dialect) -> Self {
        let mut splitter = Splitter::new(delimiter);
        let has_comments = dialect.comments != Some(false);
        let mut rows =
            splitter.rows(lines.iter().filter(|line| !has_comments || !is_comment(line)));
        // A comment at the end of a row must not count towards the row's width.
        for (line, cells) in rows.iter_mut().filter(|_| has_comments) {
            let ends_in_cost = cells.last().is_some_and(|last| is_numeric(last));
            let is_edge = cells.len() == 2
                || ends_in_cost && (cells.len() == 3 || delimiter != Delimiter::SPACE);
            if let Some(shortened) = line.before_remark().and_then(|text| splitter.split(text))
                && (!is_edge || dialect.comments == Some(true))
            {
                *cells = shortened;
            }
        }
        let mut widths =
            Vec::from_iter(rows.iter().map(|row| row.1.len()).filter(|&width| width > 1));
        // If two widths are equally common, the width of the last row wins, because that row cannot be a title.
        let last = widths.last().copied();
        widths.sort_unstable();
        let most_common =
            widths.chunk_by(usize::eq).max_by_key(|run| (run.len(), Some(run[0]) == last));
        let width = most_common.map_or(2, |run| run[0]);
        let mut sample = Self { splitter, rows, width, header: None };
        if dialect.header != Some(false) {
            sample.header = sample.find_header(lines, dialect);
        }
        sample
    }

    fn find_header(&mut self, lines: &[Line], dialect: &Dialect) -> Option<(Line, Cells)> {
        let chosen = Vec::from_iter(dialect.columns.iter().filter(|column| column.is_heading()));
        let is_header = |cells: &Cells| {
            if chosen.is_empty() {
                headings::ends(cells).is_some() && !cells.iter().any(|cell| is_number(cell))
            } else {
                chosen.iter().all(|column| column.find(cells, cells.len()).is_ok())
            }
        };
        let is_split_at_spaces = self.splitter.delimiter == Delimiter::SPACE;
        for (line, cells) in self.rows.iter().take(MAX_TITLE_ROWS) {
            // A title such as "Route from A to C" has more words than the rows have cells.
            let is_title = is_split_at_spaces && cells.len() > self.width;
            let is_edge =
                cells.len() == self.width && cells.get(2).is_none_or(|third| is_numeric(third));
            if is_header(cells) && !is_title {
                return Some((line.clone(), cells.clone()));
            } else if is_edge {
                break;
            }
        }
        // NumPy and SNAP write the header as the last comment above the rows.
        let comment = lines.iter().take_while(|line| is_comment(line)).last()?;
        let cells = self.splitter.split(comment.text.trim_start_matches(['#', '%', '/', ' ']))?;
        let ends = headings::ends(&cells).unwrap_or_default();
        let starts_with_ends = matches!(ends, [0, 1] | [1, 0]);
        let is_known = |(column, heading): (usize, &CompactString)| {
            ends.contains(&column) || headings::role(heading) != Role::Unknown
        };
        let is_sentence = is_split_at_spaces
            && chosen.is_empty()
            && !starts_with_ends
            && !cells.iter().enumerate().all(is_known);
        (is_header(&cells) && cells.len() == self.width && !is_sentence)
            .then(|| (comment.clone(), cells))
    }

    /// Returns the rows that have the most common number of cells.
    pub fn full_rows(&self) -> impl Iterator<Item = &Cells> {
        self.rows.iter().map(|row| &row.1).filter(|cells| cells.len() == self.width)
    }

    fn shape(&self) -> Shape {
        let full_rows = self.full_rows().count();
        let costs = self.full_rows().filter(|cells| is_number(&cells[self.width - 1])).count();
        match self.width {
            _ if self.header.is_some() => Shape::WithHeader,
            _ if 2 * full_rows < self.rows.len().max(1) => Shape::Unclear,
            2 => Shape::Pairs,
            3 if 2 * costs >= full_rows => Shape::PairsWithCosts,
            _ => Shape::Unclear,
        }
    }

    fn fit(&self) -> Fit {
        let (shape, full_rows) = (self.shape(), self.full_rows().count());
        // In `a b 0,5` the space is the delimiter, because the only commas are inside costs.
        let has_commas_only_in_costs = || {
            let is_edge =
                |cells: &Cells| is_number(&cells[2]) && !cells[..2].concat().contains([',', ';']);
            shape == Shape::PairsWithCosts && self.full_rows().all(is_edge)
        };
        let rarity_in_names = match self.splitter.delimiter {
            _ if full_rows == 0 => 0,
            // A tab after a comma only aligns the columns.
            Delimiter::TAB if self.full_rows().all(|cells| !cells[0].ends_with([',', ';'])) => 3,
            Delimiter::SPACE if !has_commas_only_in_costs() => 1,
            _ => 2,
        };
        let last_row_is_full = self.rows.last().is_some_and(|row| row.1.len() == self.width);
        let cells = self.rows.iter().flat_map(|row| &row.1);
        Fit {
            has_header: shape == Shape::WithHeader,
            most_rows_have_same_width: 2 * full_rows + usize::from(last_row_is_full)
                > self.rows.len(),
            is_edge_list: shape > Shape::Unclear,
            leftover_quotes: Reverse(cells.map(|cell| cell.matches('"').count()).sum()),
            rarity_in_names,
            shape,
            full_rows,
        }
    }
}
