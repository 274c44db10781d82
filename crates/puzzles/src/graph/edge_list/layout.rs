//! Which columns of an edge list hold the ends and the cost.

use compact_str::CompactString;

use super::headings::{self, Costliness};
use super::is_comment;
use super::sample::{Sample, is_number};
use crate::graph::{Error, Fault};
use crate::text::{Cells, Line, is_numeric};
use crate::{Column, Dialect};
use search_formats::excerpt;

/// What people write between two nodes.
const ARROWS: [&str; 8] = ["->", "-->", "=>", ">", "→", "-", "--", "<->"];

pub(super) struct Layout {
    /// The most cells in a row.
    pub width: usize,
    pub ends: [usize; 2],
    pub cost: Option<usize>,
    /// The columns that could have been the cost, but are empty in the sample.
    pub empty: Vec<usize>,
    pub header: Option<(Line, Cells)>,
    /// Whether nothing but its headings shows that the header is not an edge.
    pub could_be_edge: bool,
    pub doubt: Option<String>,
}

impl Layout {
    pub fn of(sample: &Sample, dialect: &Dialect) -> Result<Self, Error> {
        let is_told = dialect.header == Some(true);
        let header = sample.header.clone().or(sample.rows.first().filter(|_| is_told).cloned());
        let headings = header.as_ref().map_or(&[][..], |header| &header.1);
        let top = header.as_ref().map_or(0, |header| header.0.number);
        let body =
            Vec::from_iter(sample.rows.iter().filter(|row| row.0.number > top).map(|row| &row.1));
        let first = header.as_ref().or(sample.rows.iter().find(|row| row.1.len() == sample.width));
        let here = |fault: Fault| first.map_or(fault.clone().into(), |row| row.0.error(fault));
        let width = if sample.header.is_some() { headings.len() } else { sample.width };

        let is_by_number =
            !dialect.columns.is_empty() && !dialect.columns.iter().any(Column::is_heading);
        if width < sample.width && !is_by_number {
            return Err(here(Fault::ShortHeader));
        }

        let (ends, cost, doubt) = if !dialect.columns.is_empty() {
            let (ends, cost) =
                chosen(dialect, first.map_or(&[], |row| &row.1), sample).map_err(here)?;
            (ends, cost, None)
        } else if let Some(ends) = headings::ends(headings).filter(|_| sample.header.is_some()) {
            let cost = cost_column(headings, ends, &body).map_err(here)?;
            let unknown =
                cost.filter(|&at| headings::costliness(&headings[at]) < Costliness::Measure);
            let doubt = |at: usize| {
                format!("the column {:?} is taken for the cost", excerpt(&headings[at]))
            };
            (ends, cost, unknown.map(doubt))
        } else {
            refuse_other_orders(sample, dialect).map_err(here)?;
            ([0, 1], (width == 3).then_some(2), None)
        };
        let is_chosen = !dialect.columns.is_empty();
        let is_empty = |&at: &usize| {
            !headings::is_label(&headings[at])
                && body.iter().all(|row| row.get(at).is_none_or(|cell| cell.is_empty()))
        };
        Ok(Self {
            empty: (0..headings.len())
                .filter(|_| cost.is_none() && !is_chosen)
                .filter(is_empty)
                .collect(),
            width: if is_chosen {
                body.iter().map(|row| row.len()).fold(width, usize::max)
            } else {
                width
            },
            could_be_edge: width == 2
                && !is_told
                && !is_chosen
                && header.as_ref().is_some_and(|(line, _)| !is_comment(line)),
            ends,
            cost,
            header,
            doubt,
        })
    }

    /// The ends and the cost of a row that has a cell for each.
    pub fn edge<'a>(&self, cells: &'a [CompactString]) -> Option<([&'a str; 2], Option<&'a str>)> {
        let cell = |column: usize| cells.get(column).map(CompactString::as_str);
        let cost = self.cost.map_or(Some(None), |column| cell(column).map(Some))?;
        (cells.len() <= self.width).then_some(([cell(self.ends[0])?, cell(self.ends[1])?], cost))
    }

    /// [`edge`](Self::edge), if its cost is a number too.
    pub fn sound_edge<'a>(
        &self,
        cells: &'a [CompactString],
    ) -> Option<([&'a str; 2], Option<&'a str>)> {
        self.edge(cells).filter(|(_, cost)| cost.is_none_or(is_number))
    }

    /// Why a row is no edge.
    pub fn misfit(&self, line: &Line, cells: &[CompactString]) -> Error {
        match self.edge(cells) {
            Some((_, Some(cost))) => line.error_at(cost, Fault::NotACost(excerpt(cost))),
            _ => line.error(Fault::WrongFieldCount { expected: self.width, found: cells.len() }),
        }
    }
}

fn chosen(
    dialect: &Dialect,
    headings: &[CompactString],
    sample: &Sample,
) -> Result<([usize; 2], Option<usize>), Fault> {
    let widest = sample.rows.iter().map(|row| row.1.len()).max().unwrap_or(0);
    let columns = dialect.columns.iter().map(|column| column.find(headings, widest));
    match columns.collect::<Result<Vec<_>, _>>()?[..] {
        [from, to] if from != to => Ok(([from, to], None)),
        [from, to, cost] if from != to && ![from, to].contains(&cost) => {
            Ok(([from, to], Some(cost)))
        }
        _ => Err(Fault::WrongColumns),
    }
}

/// The column that alone can be the cost, by its heading or else because it alone holds numbers.
fn cost_column(
    headings: &[CompactString],
    ends: [usize; 2],
    body: &[&Cells],
) -> Result<Option<usize>, Fault> {
    let values = |column| {
        body.iter()
            .filter_map(move |row| row.get(column))
            .filter(|value: &&CompactString| !value.is_empty())
    };
    let mut rivals: Vec<(Costliness, usize)> = (0..headings.len())
        .filter(|column| !ends.contains(column))
        .map(|column| (headings::costliness(&headings[column]), column))
        .filter(|&(costliness, column)| match costliness {
            Costliness::Label => false,
            Costliness::Unknown | Costliness::Hinted => {
                values(column).any(|value| is_numeric(value))
            }
            Costliness::Measure | Costliness::Cost => true,
        })
        .collect();
    rivals.sort_unstable();
    match rivals[..] {
        [] => Ok(None),
        [(Costliness::Unknown, column)] if !values(column).all(|value| is_numeric(value)) => {
            Err(Fault::AmbiguousCostColumn)
        }
        [(_, column)]
        | [.., (Costliness::Unknown, _), (Costliness::Measure, column)]
        | [
            ..,
            (Costliness::Unknown | Costliness::Hinted | Costliness::Measure, _),
            (Costliness::Cost, column),
        ] => Ok(Some(column)),
        _ => Err(Fault::AmbiguousCostColumn),
    }
}

/// With no headings that are known, the columns are from, to and cost, unless something hints otherwise.
fn refuse_other_orders(sample: &Sample, dialect: &Dialect) -> Result<(), Fault> {
    let has_arrows = sample.width == 3 && sample.regular().all(|row| ARROWS.contains(&&*row[1]));
    if sample.width > 3 || has_arrows {
        return Err(Fault::UnnamedColumns(sample.width));
    }
    let is_wordy = |row: &&Cells| !row.iter().any(|cell| is_numeric(cell));
    let has_header = dialect.header != Some(false);
    let mut titles =
        sample.rows.iter().map(|row| &row.1).take_while(|row| row.len() != sample.width);
    if titles.any(|title| headings::hinted_ends(title).is_some_and(|[from, to]| from > to)) {
        return Err(Fault::AmbiguousEnds);
    }
    let Some(row) = sample.regular().next().filter(|row| has_header && is_wordy(row)) else {
        return Ok(());
    };
    let recurs =
        sample.regular().skip(1).any(|other| row.contains(&other[0]) || row.contains(&other[1]));
    let is_header = sample.width == 3 || dialect.header == Some(true) || !recurs;
    let is_cost = |heading: &CompactString| headings::costliness(heading) >= Costliness::Hinted;
    if sample.width == 3
        && (row[..2].iter().any(is_cost)
            || headings::is_label(&row[0]) && !headings::is_label(&row[1])
            || headings::is_label(&row[2])
            || headings::is_end(&row[2]))
    {
        Err(Fault::UnnamedColumns(3))
    } else if is_header && headings::hinted_ends(row).is_some_and(|ends| ends != [0, 1]) {
        Err(Fault::AmbiguousEnds)
    } else {
        Ok(())
    }
}
