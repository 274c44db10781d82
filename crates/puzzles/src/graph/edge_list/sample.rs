//! The first rows of an edge list, and the delimiter that makes a table of them.

use std::cmp::Reverse;

use compact_str::CompactString;

use super::{headings, is_comment};
use crate::graph::{Error, Fault};
use crate::text::{Cells, Line, Splitter, is_numeric};
use crate::{Delimiter, Dialect};

/// A header stands among this many rows, under any title.
pub(super) const PREAMBLE_ROWS: usize = 10;

pub(super) struct Sample {
    pub splitter: Splitter,
    /// Without comments.
    pub rows: Vec<(Line, Cells)>,
    /// The commonest number of cells in a row.
    pub width: usize,
    /// The row that has the headings of the ends, or those that the dialect gives.
    pub header: Option<(Line, Cells)>,
}

/// How much a table looks like an edge list.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Shape {
    Unclear,
    Pairs,
    PairsWithCosts,
    Headed,
}

impl Sample {
    pub fn new(lines: &[Line], dialect: &Dialect) -> Result<Self, Error> {
        if let Some(delimiter) = dialect.delimiter {
            return Ok(Self::parted_by(delimiter, lines, dialect));
        }
        let mut samples = Vec::from_iter(
            Delimiter::among(lines).map(|delimiter| Self::parted_by(delimiter, lines, dialect)),
        );
        samples.sort_by_cached_key(|sample| Reverse(sample.merit()));
        if let [best, second, ..] = &samples[..]
            && best.merit() == second.merit()
            && best.shape() > Shape::Unclear
        {
            let [first, other] = [best, second].map(|sample| sample.splitter.delimiter.mark());
            return Err(Fault::AmbiguousDelimiter(first, other).into());
        }
        Ok(samples
            .into_iter()
            .next()
            .unwrap_or_else(|| Self::parted_by(Delimiter::COMMA, lines, dialect)))
    }

    fn parted_by(delimiter: Delimiter, lines: &[Line], dialect: &Dialect) -> Self {
        let mut splitter = Splitter::new(delimiter);
        let has_comments = dialect.comments != Some(false);
        let mut rows =
            splitter.rows(lines.iter().filter(|line| !has_comments || !is_comment(line)));
        for (line, cells) in rows.iter_mut().filter(|_| has_comments) {
            let ends_in_cost = cells.last().is_some_and(|last| is_numeric(last));
            let is_edge = cells.len() == 2
                || ends_in_cost && (cells.len() == 3 || delimiter != Delimiter::SPACE);
            if let Some(kept) = line.before_remark().and_then(|kept| splitter.split(kept))
                && (!is_edge || dialect.comments == Some(true))
            {
                *cells = kept;
            }
        }
        let mut widths: Vec<_> =
            rows.iter().map(|row| row.1.len()).filter(|&width| width > 1).collect();
        // Of two that are as common, the later is not a title's.
        let last = widths.last().copied();
        widths.sort_unstable();
        let commonest =
            widths.chunk_by(usize::eq).max_by_key(|run| (run.len(), Some(run[0]) == last));
        let width = commonest.map_or(2, |run| run[0]);
        let mut sample = Self { splitter, rows, width, header: None };
        if dialect.header != Some(false) {
            sample.header = sample.find_header(lines, dialect);
        }
        sample
    }

    fn find_header(&mut self, lines: &[Line], dialect: &Dialect) -> Option<(Line, Cells)> {
        let given = || dialect.columns.iter().filter(|column| column.is_heading());
        let is_header = |cells: &Cells| match given().next() {
            Some(_) => given().all(|column| column.find(cells, cells.len()).is_ok()),
            None => {
                headings::ends(cells).is_some_and(|_| !cells.iter().any(|cell| is_number(cell)))
            }
        };
        // Words parted by spaces are a title, if there are more than the rows have.
        let by_spaces = self.splitter.delimiter == Delimiter::SPACE;
        let is_edge = |cells: &Cells| {
            cells.len() == self.width && cells.get(2).is_none_or(|third| is_numeric(third))
        };
        for (line, cells) in self.rows.iter().take(PREAMBLE_ROWS) {
            if is_header(cells) && (!by_spaces || cells.len() <= self.width) {
                return Some((line.clone(), cells.clone()));
            } else if is_edge(cells) {
                break;
            }
        }
        // NumPy and SNAP write the header as the last comment above the rows.
        let comment = lines.iter().take_while(|line| is_comment(line)).last()?;
        let cells = self.splitter.split(comment.text.trim_start_matches(['#', '%', '/', ' ']))?;
        let ends = headings::ends(&cells).unwrap_or_default();
        let is_known = |(column, heading): (usize, &CompactString)| {
            ends.contains(&column)
                || ends[0] + ends[1] == 1
                || headings::costliness(heading) != headings::Costliness::Unknown
        };
        let is_prose =
            by_spaces && given().next().is_none() && !cells.iter().enumerate().all(is_known);
        (is_header(&cells) && cells.len() == self.width && !is_prose)
            .then(|| (comment.clone(), cells))
    }

    /// The rows that have the commonest number of cells.
    pub fn regular(&self) -> impl Iterator<Item = &Cells> {
        self.rows.iter().map(|row| &row.1).filter(|cells| cells.len() == self.width)
    }

    fn shape(&self) -> Shape {
        let fitting = self.regular().count();
        let costs = self.regular().filter(|cells| is_number(&cells[self.width - 1])).count();
        match self.width {
            _ if self.header.is_some() => Shape::Headed,
            _ if 2 * fitting < self.rows.len().max(1) => Shape::Unclear,
            2 => Shape::Pairs,
            3 if 2 * costs >= fitting => Shape::PairsWithCosts,
            _ => Shape::Unclear,
        }
    }

    /// The best delimiter has the greatest. Names seldom hold a tab, and often a space.
    fn merit(&self) -> impl Ord + use<> {
        let (shape, fitting) = (self.shape(), self.regular().count());
        let has_decimal_commas = || {
            let is_cost =
                |cells: &Cells| is_number(&cells[2]) && !cells[..2].concat().contains([',', ';']);
            shape == Shape::PairsWithCosts && self.regular().all(is_cost)
        };
        let trust = match self.splitter.delimiter {
            _ if fitting == 0 => 0,
            Delimiter::TAB if self.regular().all(|cells| !cells[0].ends_with([',', ';'])) => 3,
            Delimiter::SPACE if !has_decimal_commas() => 1,
            _ => 2,
        };
        let fits_last = self.rows.last().is_some_and(|row| row.1.len() == self.width);
        let is_table = 2 * fitting + usize::from(fits_last) > self.rows.len();
        // Under the wrong delimiter, quotes do not stand round cells, and are left in them.
        let quotes = self.rows.iter().flat_map(|row| &row.1).map(|cell| cell.matches('"').count());
        let (is_clear, quotes) = (shape > Shape::Unclear, Reverse(quotes.sum::<usize>()));
        (shape == Shape::Headed, is_table, is_clear, quotes, trust, shape, fitting)
    }
}

pub(super) fn is_number(cell: &str) -> bool {
    is_numeric(cell) && cell.replace([',', '.', ' '], "").replace('−', "-").parse::<f64>().is_ok()
}
