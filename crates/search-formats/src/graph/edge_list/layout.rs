//! Decides what each column of an edge list holds.
//!
//! Every column is accounted for. It is an end, the cost or a direction, or else its heading and its values show that
//! it cannot affect a route. For any other column, the user is asked to give `--columns`.

use compact_str::CompactString;

use super::direction::{Directions, Vocabulary, is_direction_word, is_flag};
use super::sample::{Sample, Table};
use crate::graph::fault::{Error, Fault};
use crate::graph::headings::{self, Role};
use crate::graph::syntax::{is_comment, is_number};
use crate::text::{Cells, Line, is_numeric};
use crate::{Column, Dialect, TextFault, excerpt};

/// Symbols that people write between two nodes.
const ARROWS: [&str; 9] = ["->", "-->", "=>", ">", "→", "-", "--", "<->", "<-"];

pub(super) struct Layout {
    /// The largest number of cells that a row may have.
    pub width: usize,
    pub ends: [usize; 2],
    pub cost: Option<usize>,
    pub directions: Directions,
    pub header: Option<(Line, Cells)>,
    /// Whether the header has the same form as an edge, so that only its words show that it is a header.
    pub header_could_be_edge: bool,
    pub notes: Vec<String>,
    /// Columns that were ignored because of their values in the sample. They are checked again in every row.
    watched: Vec<Watched>,
}

struct Watched {
    column: usize,
    /// Whether the sample had no value in this column.
    was_empty: bool,
}

impl Layout {
    pub fn new(sample: &Sample, dialect: &Dialect, is_gephi: bool) -> Result<Self, Error> {
        let has_header_flag = dialect.header == Some(true);
        let header = sample.header.as_ref().or(sample.rows.first().filter(|_| has_header_flag));
        let header_line = header.map_or(0, |(line, _)| line.number);
        let table = Table {
            headings: header.map_or(&[], |(_, cells)| cells),
            rows: sample
                .rows
                .iter()
                .filter(|row| row.0.number > header_line)
                .map(|row| &row.1)
                .collect(),
        };
        let mut layout = Self {
            width: if sample.header.is_some() { table.headings.len() } else { sample.width },
            ends: [0, 1],
            cost: None,
            directions: Directions::Absent,
            header: header.cloned(),
            header_could_be_edge: false,
            notes: Vec::new(),
            watched: Vec::new(),
        };
        let first = header.or(sample.rows.iter().find(|row| row.1.len() == sample.width));
        let place = first.map(|(line, _)| crate::Place::new(line.number, 1));
        layout
            .choose_columns(sample, &table, dialect, is_gephi)
            .map_err(|fault| Error { fault, place })?;
        layout.header_could_be_edge = layout.width == 2
            && !has_header_flag
            && dialect.columns.is_empty()
            && header.is_some_and(|(line, _)| !is_comment(line));
        Ok(layout)
    }

    fn choose_columns(
        &mut self,
        sample: &Sample,
        table: &Table,
        dialect: &Dialect,
        is_gephi: bool,
    ) -> Result<(), Fault> {
        let is_chosen_by_user = !dialect.columns.is_empty();
        let is_chosen_by_number =
            is_chosen_by_user && !dialect.columns.iter().any(Column::is_heading);
        if self.width < sample.width && !is_chosen_by_number {
            return Err(Fault::ShortHeader);
        }
        if is_chosen_by_user {
            self.width = table.rows.iter().map(|row| row.len()).fold(self.width, usize::max);
            // If no row has all the headings, the error names one that the first row lacks.
            let first_row = sample.full_rows().next().filter(|_| table.headings.is_empty());
            self.use_chosen_columns(&dialect.columns, first_row.map_or(table.headings, |row| row))?;
        } else if let Some(ends) = sample.header.as_ref().and_then(|(_, row)| headings::ends(row)) {
            self.ends = ends;
            self.cost = self.named_cost(table)?;
        } else {
            check_default_order(sample, dialect)?;
            self.cost = (self.width == 3).then_some(2);
        }

        let mut unused = self.unused_columns();
        let column_named = |name: &str| {
            table.headings.iter().position(|heading| heading.eq_ignore_ascii_case(name))
        };
        if is_gephi {
            let column =
                column_named("type").ok_or_else(|| TextFault::UnknownColumn("\"Type\"".into()))?;
            self.directions = Directions::Column(column, Vocabulary::Gephi);
        } else if ["u", "v", "key", "osmid"].map(column_named).iter().all(Option::is_some) {
            // OSMnx writes a row for each direction of a street, so its other columns only describe the street.
            return Ok(());
        } else if self.directions == Directions::Absent {
            self.directions = Directions::find(table, self.cost, &unused);
        }
        unused.retain(|column| !self.directions.columns().contains(column));

        if is_chosen_by_user {
            let ignored = unused
                .iter()
                .map(|&column| table.heading(column))
                .filter(|heading| headings::role(heading) == Role::Direction);
            self.note_ignored(ignored);
            return Ok(());
        }
        if self.cost.is_none() {
            self.use_only_other_column(table, &mut unused);
        }
        self.account_for(&unused, table)
    }

    fn unused_columns(&self) -> Vec<usize> {
        (0..self.width)
            .filter(|column| !self.ends.contains(column) && self.cost != Some(*column))
            .collect()
    }

    /// Applies `--columns`.
    fn use_chosen_columns(
        &mut self,
        columns: &[Column],
        headings: &[CompactString],
    ) -> Result<(), Fault> {
        let columns = columns.iter().map(|column| column.find(headings, self.width));
        let columns = columns.collect::<Result<Vec<_>, _>>()?;
        // One column may give the access in both directions, so a fifth may repeat the fourth.
        let is_repeated = |index: usize| columns[..index.min(3)].contains(&columns[index]);
        if !(2..=5).contains(&columns.len()) || (0..columns.len()).any(is_repeated) {
            return Err(Fault::WrongColumns);
        }
        self.ends = [columns[0], columns[1]];
        self.cost = columns.get(2).copied();
        self.directions = match columns[..] {
            [_, _, _, reverse] => Directions::ReverseCost(reverse),
            [_, _, _, forward, backward] => Directions::Access([forward, backward]),
            _ => Directions::Absent,
        };
        Ok(())
    }

    /// Returns the column that is called `cost`, or else the column with a heading such as `distance`.
    fn named_cost(&self, table: &Table) -> Result<Option<usize>, Fault> {
        for role in [Role::Cost, Role::Measure] {
            let mut columns = self.unused_columns();
            columns.retain(|&column| headings::role(table.heading(column)) == role);
            match columns[..] {
                [] => {}
                [column] => return Ok(Some(column)),
                _ => return Err(Fault::AmbiguousCostColumn),
            }
        }
        Ok(None)
    }

    /// Reads the table as from, to and cost if its only other column holds numbers under an unknown heading.
    fn use_only_other_column(&mut self, table: &Table, unused: &mut Vec<usize>) {
        let role = |column: usize| headings::role(table.heading(column));
        let mut others = unused.iter().copied().filter(|&column| role(column) != Role::Label);
        if let (Some(column), None) = (others.next(), others.next())
            && role(column) >= Role::Unknown
            && table.filled(column).all(is_numeric)
            && !table.filled(column).all(is_flag)
        {
            self.cost = Some(column);
            self.notes.push(format!(
                "the column {:?} is read as the cost",
                excerpt(table.heading(column))
            ));
            unused.retain(|&other| other != column);
        }
    }

    /// Checks that none of the `unused` columns could affect a route.
    fn account_for(&mut self, unused: &[usize], table: &Table) -> Result<(), Fault> {
        let has_reverse_cost = matches!(self.directions, Directions::ReverseCost(_));
        let mut ignored = Vec::new();
        for &column in unused {
            let heading = table.heading(column);
            let role = headings::role(heading);
            let was_empty = table.filled(column).next().is_none();
            let has_direction_words = table.filled(column).any(is_direction_word);
            let has_only_flags = !was_empty && table.filled(column).all(is_flag);
            match role {
                Role::Measure | Role::Cost => continue,
                Role::Property if self.cost.is_some() => continue,
                // A reverse cost already gives both directions of every edge.
                Role::Direction
                    if has_reverse_cost && headings::words(heading).concat() == "oneway" =>
                {
                    continue;
                }
                Role::Direction if !was_empty => return Err(self.unexplained(column)),
                _ if has_direction_words => return Err(self.unexplained(column)),
                Role::Label if heading.to_lowercase().contains("type") => {}
                Role::Label => continue,
                _ if has_only_flags && role != Role::Property => {
                    return Err(self.unexplained(column));
                }
                _ if table.filled(column).any(|value| self.could_be_cost(value)) => {
                    return Err(self.unexplained_number(column));
                }
                _ => ignored.push(heading),
            }
            self.watched.push(Watched { column, was_empty: was_empty && role != Role::Label });
        }
        self.note_ignored(ignored.into_iter());
        Ok(())
    }

    /// Returns whether a value could be a cost. If no cost column is known, a number with a unit counts too.
    fn could_be_cost(&self, value: &str) -> bool {
        if self.cost.is_none() { is_numeric(value) } else { is_number(value) }
    }

    fn note_ignored<'a>(&mut self, headings: impl Iterator<Item = &'a str>) {
        let quoted =
            Vec::from_iter(headings.take(20).map(|heading| format!("{:?}", excerpt(heading))));
        match &quoted[..] {
            [] => {}
            [heading] => self.notes.push(format!("the column {heading} is ignored")),
            _ => self.notes.push(format!("the columns {} are ignored", quoted.join(", "))),
        }
    }

    pub fn heading(&self, column: usize) -> Option<&str> {
        self.header.as_ref()?.1.get(column).map(CompactString::as_str)
    }

    fn unexplained(&self, column: usize) -> Fault {
        let used = self.ends.iter().chain(&self.cost).map(|column| (column + 1).to_string());
        Fault::UnexplainedColumn {
            heading: excerpt(self.heading(column).unwrap_or_default()),
            columns: Vec::from_iter(used).join(","),
        }
    }

    fn unexplained_number(&self, column: usize) -> Fault {
        let role = headings::role(self.heading(column).unwrap_or_default());
        if self.cost.is_none() || role == Role::PossibleCost {
            Fault::AmbiguousCostColumn
        } else {
            self.unexplained(column)
        }
    }

    /// Checks that a row has no value that contradicts the decision to ignore its column.
    pub fn check_ignored_cells(&self, cells: &[CompactString], line: &Line) -> Result<(), Error> {
        for &Watched { column, was_empty } in &self.watched {
            let Some(value) = cells.get(column).filter(|value| !value.is_empty()) else { continue };
            if was_empty && self.could_be_cost(value) {
                return Err(line.error(self.unexplained_number(column)));
            } else if is_direction_word(value) || was_empty && is_flag(value) {
                return Err(line.error(self.unexplained(column)));
            }
        }
        Ok(())
    }

    /// Returns the ends and the cost of a row, if it has the right number of cells.
    pub fn edge<'a>(&self, cells: &'a [CompactString]) -> Option<([&'a str; 2], Option<&'a str>)> {
        let cell = |column: usize| cells.get(column).map(CompactString::as_str);
        let cost = match self.cost {
            Some(column) => Some(cell(column)?),
            None => None,
        };
        (cells.len() <= self.width).then_some(([cell(self.ends[0])?, cell(self.ends[1])?], cost))
    }

    /// Returns the same as [`edge`](Self::edge), but only if the cost is a number.
    pub fn valid_edge<'a>(
        &self,
        cells: &'a [CompactString],
    ) -> Option<([&'a str; 2], Option<&'a str>)> {
        self.edge(cells).filter(|(_, cost)| cost.is_none_or(is_number))
    }

    /// Returns the error that explains why a row is not an edge.
    pub fn not_an_edge(&self, line: &Line, cells: &[CompactString]) -> Error {
        match self.edge(cells) {
            Some((_, Some(cost))) => line.error_at(cost, Fault::NotACost(excerpt(cost))),
            // Empty cells at the end of a row have been removed.
            _ if self.cost == Some(cells.len())
                && line.text.trim_end_matches(' ').ends_with([',', ';', '\t', '|']) =>
            {
                line.error(Fault::MissingCost)
            }
            _ => line.error(Fault::WrongFieldCount { expected: self.width, found: cells.len() }),
        }
    }
}

/// Checks that a table without known headings can be read in the default order: from, to and an optional cost.
fn check_default_order(sample: &Sample, dialect: &Dialect) -> Result<(), Fault> {
    let has_arrows = sample.width == 3 && sample.full_rows().all(|row| ARROWS.contains(&&*row[1]));
    if sample.width > 3 || has_arrows {
        return Err(Fault::UnnamedColumns(sample.width));
    }
    let mut titles =
        sample.rows.iter().map(|row| &row.1).take_while(|row| row.len() != sample.width);
    if titles.any(|title| headings::possible_ends(title).is_some_and(|[from, to]| from > to)) {
        return Err(Fault::AmbiguousEnds);
    }
    // A first row without numbers may be a header in words that are not known.
    let may_be_header =
        |row: &&Cells| dialect.header != Some(false) && !row.iter().any(|cell| is_numeric(cell));
    let Some(first) = sample.full_rows().next().filter(may_be_header) else { return Ok(()) };
    let later_rows = || sample.full_rows().skip(1);
    let names_nodes = later_rows().any(|row| first.contains(&row[0]) || first.contains(&row[1]));
    if let [from, to, cost] = &first[..] {
        let [from_role, to_role, cost_role] =
            [from, to, cost].map(|heading| headings::role(heading));
        let starts_with_id = from_role == Role::Label && to_role != Role::Label;
        let has_only_flags = cost_role == Role::Unknown
            && later_rows().all(|row| is_flag(&row[2]))
            && later_rows().any(|row| row[2] != "1");
        let third_is_not_cost = cost_role == Role::Label
            || cost_role < Role::Unknown && !names_nodes
            || headings::mentions_node(cost)
            || has_only_flags;
        if from_role.max(to_role) >= Role::PossibleCost || starts_with_id || third_is_not_cost {
            return Err(Fault::UnnamedColumns(3));
        }
    }
    let is_header = sample.width == 3 || dialect.header == Some(true) || !names_nodes;
    if is_header && headings::possible_ends(first).is_some_and(|ends| ends != [0, 1]) {
        return Err(Fault::AmbiguousEnds);
    }
    Ok(())
}
