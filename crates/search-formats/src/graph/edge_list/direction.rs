//! The columns of an edge list that say in which directions each edge can be used.

use compact_str::CompactString;

use super::sample::Table;
use crate::excerpt;
use crate::graph::builder::{Builder, Travel};
use crate::graph::fault::{Error, Fault};
use crate::graph::headings;
use crate::graph::syntax::{is_number, is_one_of};
use crate::text::Line;

/// How a table gives the direction of each edge.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Directions {
    /// No column gives it, so each row is an edge from its source to its target.
    Absent,
    /// One column gives it.
    Column(usize, Vocabulary),
    /// This column holds the cost from the target to the source. As in pgRouting, a negative cost in either direction
    /// means that there is no edge in that direction.
    ReverseCost(usize),
    /// As in osm4routing, two columns say whether the edge is open forward and whether it is open backward.
    Access([usize; 2]),
}

/// The values that a direction column can hold.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Vocabulary {
    /// Gephi's `Directed` and `Undirected`.
    Gephi,
    /// Yes or no, under a heading such as `oneway`. As in OpenStreetMap, -1 means backward, and empty means no.
    OneWay,
    /// Yes or no, under a heading such as `bidirectional`.
    TwoWay,
    /// Words or arrows, such as `both` and `->`.
    Words,
}

impl Vocabulary {
    fn travel(self, value: &str) -> Option<Travel> {
        let is = |words: &[&str]| is_one_of(value, words);
        Some(match self {
            // `Mixed` describes a whole graph and not an edge. Gephi imports such an edge as directed.
            Self::Gephi if is(&["directed", "mixed", ""]) => Travel::Forward,
            Self::Gephi if is(&["undirected", "mutual"]) => Travel::Both,
            Self::Gephi => return None,
            Self::OneWay if is(&["-1", "-1.0", "reverse"]) => Travel::Backward,
            Self::OneWay if value.is_empty() || !boolean(value)? => Travel::Both,
            Self::TwoWay if boolean(value)? => Travel::Both,
            Self::OneWay | Self::TwoWay => Travel::Forward,
            Self::Words if is(&FORWARD_WORDS) || value == "FT" => Travel::Forward,
            Self::Words if is(&BACKWARD_WORDS) || value == "TF" => Travel::Backward,
            Self::Words if is(&BOTH_WORDS) || value == "B" => Travel::Both,
            Self::Words => return None,
        })
    }

    fn expected(self) -> &'static str {
        match self {
            Self::Gephi => "Directed or Undirected",
            Self::OneWay => "yes, no or -1",
            Self::TwoWay => "yes or no",
            Self::Words => "forward, backward or both",
        }
    }

    /// Returns the vocabulary of a column, if its heading and its values in the sample identify one.
    fn of(table: &Table, column: usize) -> Option<Self> {
        let heading = headings::words(table.heading(column)).concat();
        let heading = heading.strip_prefix("is").unwrap_or(&heading);
        let any = |words: &[&str]| table.values(column).any(|value| is_one_of(value, words));
        let fits =
            |vocabulary: Self| table.values(column).all(|value| vocabulary.travel(value).is_some());
        let has_values = table.values(column).any(|value| !value.is_empty());
        if any(&["directed", "undirected"])
            || heading == "type" && any(&["mixed"]) && fits(Self::Gephi)
        {
            Some(Self::Gephi)
        } else if (heading == "oneway" || heading == "directed" && has_values) && fits(Self::OneWay)
        {
            Some(Self::OneWay)
        } else if is_one_of(
            heading,
            &["twoway", "bidirectional", "bidir", "bothways", "undirected"],
        ) && fits(Self::TwoWay)
        {
            Some(Self::TwoWay)
        } else {
            // In timetables, `forward` and `backward` name the two directions of a line, and do not reverse an edge.
            let is_clear = !any(&["backward", "reverse"]) || any(&BOTH_WORDS);
            let is_about_direction =
                heading == "oneway" || table.values(column).any(is_direction_word);
            (is_clear && is_about_direction && fits(Self::Words)).then_some(Self::Words)
        }
    }
}

const FORWARD_WORDS: [&str; 9] =
    ["forward", "oneway", "one-way", "one way", "one_way", "->", "-->", "=>", "→"];
const BACKWARD_WORDS: [&str; 5] = ["backward", "reverse", "<-", "<--", "←"];
const BOTH_WORDS: [&str; 9] =
    ["both", "twoway", "two-way", "two way", "two_way", "bidirectional", "<->", "<=>", "↔"];
/// The road classes with which osm4routing marks a direction as open.
const OPEN_WORDS: [&str; 11] = [
    "allowed",
    "open",
    "residential",
    "tertiary",
    "secondary",
    "primary",
    "trunk",
    "motorway",
    "lane",
    "busway",
    "track",
];

/// Parses a yes or a no. `T` and `F` in capitals are not accepted, since in shapefiles they mean "to" and "from".
fn boolean(value: &str) -> Option<bool> {
    if value == "t" || is_one_of(value, &["yes", "y", "true", "1", "1.0"]) {
        Some(true)
    } else if value == "f" || is_one_of(value, &["no", "n", "false", "0", "0.0"]) {
        Some(false)
    } else {
        None
    }
}

/// Parses a value of an access column. Older versions of osm4routing write a road class as a digit.
fn is_open(value: &str) -> Option<bool> {
    match value {
        _ if is_one_of(value, &["forbidden", "closed"]) => Some(false),
        _ if is_one_of(value, &OPEN_WORDS) || matches!(value.as_bytes(), [b'1'..=b'9']) => {
            Some(true)
        }
        _ => boolean(value),
    }
}

/// Returns whether a value speaks of direction or access, whatever its column is called.
pub(super) fn is_direction_word(value: &str) -> bool {
    let others = ["undirected", "allowed", "forbidden", "closed", "blocked"];
    [&FORWARD_WORDS[..], &BACKWARD_WORDS, &BOTH_WORDS, &others]
        .iter()
        .any(|words| is_one_of(value, words))
}

/// Returns whether a value could be a yes, a no, or a code for a direction.
pub(super) fn is_flag(value: &str) -> bool {
    boolean(value).is_some() || is_one_of(value, &["-1", "t", "f", "ft", "tf"])
}

impl Directions {
    /// Finds the direction columns among the `unused` columns of a table.
    pub fn find(table: &Table, cost: Option<usize>, unused: &[usize]) -> Self {
        let reverse_of = |column| {
            headings::reverse_of(column, table.headings).filter(|reverse| unused.contains(reverse))
        };
        if let Some(reverse) = cost.and_then(reverse_of) {
            return Self::ReverseCost(reverse);
        }
        let is_access =
            |&column: &usize| table.values(column).all(|value| is_open(value).is_some());
        let mut found = unused.iter().filter_map(|&column| {
            if headings::is_forward_access(table.heading(column))
                && let Some(pair) = reverse_of(column).map(|reverse| [column, reverse])
                && pair.iter().all(is_access)
            {
                return Some(Self::Access(pair));
            }
            Vocabulary::of(table, column).map(|vocabulary| Self::Column(column, vocabulary))
        });
        // If there are several, such as one pair for cars and one for bicycles, the user has to choose.
        match (found.next(), found.next()) {
            (Some(only), None) => only,
            _ => Self::Absent,
        }
    }

    /// Returns the columns that are read.
    pub fn columns(&self) -> &[usize] {
        match self {
            Self::Absent => &[],
            Self::Column(column, _) | Self::ReverseCost(column) => std::slice::from_ref(column),
            Self::Access(pair) => pair,
        }
    }

    /// Adds the edges that one row stands for.
    pub fn add_edges(
        self,
        graph: &mut Builder,
        ends: [&str; 2],
        cost: Option<&str>,
        cells: &[CompactString],
        line: &Line,
    ) -> Result<(), Error> {
        let cell = |column: usize| cells.get(column).map_or("", CompactString::as_str);
        let invalid = |value: &str, expected| {
            line.error_at(value, Fault::NotADirection { value: excerpt(value), expected })
        };
        let travel = match self {
            Self::Absent => Travel::Forward,
            Self::Column(column, vocabulary) => {
                let value = cell(column);
                vocabulary.travel(value).ok_or_else(|| invalid(value, vocabulary.expected()))?
            }
            Self::Access(pair) => {
                let [forward, backward] = pair.map(cell).map(|value| {
                    is_open(value).ok_or_else(|| {
                        invalid(value, "yes, no, Allowed, Forbidden or a road class")
                    })
                });
                match (forward?, backward?) {
                    (true, true) => Travel::Both,
                    (true, false) => Travel::Forward,
                    (false, true) => Travel::Backward,
                    (false, false) => Travel::Closed,
                }
            }
            Self::ReverseCost(column) => {
                let unless_negative = |cost: &str, travel| {
                    let is_negative = cost.starts_with(['-', '−'])
                        && is_number(cost)
                        && cost.contains(|digit| matches!(digit, '1'..='9'));
                    if is_negative { Travel::Closed } else { travel }
                };
                let (forward, backward) = (cost.unwrap_or_default(), cell(column));
                if forward == backward {
                    unless_negative(forward, Travel::Both)
                } else {
                    graph.add(
                        ends,
                        Some(backward),
                        unless_negative(backward, Travel::Backward),
                        line,
                    )?;
                    unless_negative(forward, Travel::Forward)
                }
            }
        };
        graph.add(ends, cost, travel, line)
    }
}
