//! Finds out from its first lines how an edge list is laid out.

use super::{Error, Fault};
use crate::error::excerpt;
use crate::fields::Splitter;
use crate::text::Line;

/// Where several fit equally, the first wins: the later ones are likelier to be part of a value.
const SEPARATORS: [u8; 5] = *b"\t;,| ";

/// Names for the columns of the two ends.
const ENDS: [[&str; 2]; 10] = [
    ["from", "to"],
    ["source", "target"],
    ["source", "destination"],
    ["src", "dst"],
    ["src", "dest"],
    ["origin", "destination"],
    ["node1", "node2"],
    // These three are also likely names for nodes, so they count only beside a cost that is a word.
    ["tail", "head"],
    ["start", "end"],
    ["u", "v"],
];
const COSTS: [&str; 9] =
    ["cost", "weight", "distance", "dist", "length", "time", "km", "miles", "minutes"];
const NOT_COSTS: [&str; 11] =
    ["", "id", "index", "key", "name", "label", "type", "note", "notes", "comment", "comments"];

pub(super) struct Layout {
    pub splitter: Splitter,
    /// How many values a row has, and where its ends and its cost are.
    pub fields: usize,
    pub ends: [usize; 2],
    pub cost: Option<usize>,
    /// The last line of the header, and of any title above it; 0 if there is none.
    pub header: usize,
    /// Whether the header is taken for one only because its cost is not a number.
    pub is_guessed: bool,
    /// What was guessed about the columns, if anything.
    pub doubt: Option<String>,
}

pub(super) fn is_comment(line: &Line) -> bool {
    let text = line.text.trim_start();
    let rest = text.trim_start_matches(['#', '%']);
    let rest = if rest.len() < text.len() { Some(rest) } else { text.strip_prefix("//") };
    rest.is_some_and(|rest| rest.chars().next().is_none_or(char::is_whitespace))
}

impl Layout {
    pub fn of(head: &[Line]) -> Result<Self, Error> {
        let rows: Vec<&Line> = head.iter().filter(|line| !is_comment(line)).collect();
        let unquoted: Vec<String> = rows.iter().map(|row| outline(&row.text)).collect();
        // The separator is the one that gives the most rows one length.
        let fit = |separator: u8| {
            let mut splitter = Splitter::new(separator);
            let mut lengths: Vec<_> =
                unquoted.iter().filter_map(|row| Some(splitter.split(row)?.len())).collect();
            lengths.sort_unstable();
            let runs = lengths.chunk_by(usize::eq).filter(|run| run[0] > 1);
            let (count, fields) = runs.map(|run| (run.len(), run[0])).max().unwrap_or((0, 2));
            (count, fields, splitter)
        };
        let fits = SEPARATORS.map(fit).into_iter();
        // A title fits spaces best, so spaces must win clearly.
        let merit = |fit: &(usize, usize, Splitter)| {
            if fit.2.separator == b' ' { fit.0 } else { 2 * fit.0 }
        };
        let (_, fields, mut splitter) = fits.rev().max_by_key(merit).ok_or(Fault::Empty)?;

        let table: Vec<_> =
            rows.iter().take(10).map(|row| splitter.split(&row.text).unwrap_or_default()).collect();
        let mut layout = Self {
            splitter,
            fields,
            ends: [0, 1],
            cost: (fields == 3).then_some(2),
            header: 0,
            is_guessed: false,
            doubt: None,
        };

        let is_number = |value: &String| value.replace([',', '.', ' '], "").parse::<f64>().is_ok();
        let is_wordy = |values: &[String]| !values.iter().any(is_number);
        for (index, (row, values)) in rows.iter().zip(&table).enumerate() {
            let names: Vec<_> = values.iter().map(|value| Heading::new(value)).collect();
            // Whatever is above a header is a title, so it must not look like edges.
            let is_edge = |above: &Vec<String>| {
                above.len() == fields && (fields == 2 || !is_wordy(&above[2..]))
            };
            if let Some(ends) = named_ends(&names)
                .filter(|_| is_wordy(values) && !table[..index].iter().any(is_edge))
            {
                let cost = cost_column(&names, ends).map_err(|fault| row.error(fault))?;
                let doubt = cost.filter(|&cost| !names[cost].has(&COSTS)).map(|cost| {
                    format!("the column {:?} is taken for the cost", excerpt(&values[cost]))
                });
                return Ok(Self {
                    fields: names.len(),
                    ends,
                    cost,
                    header: row.number,
                    doubt,
                    ..layout
                });
            }
        }
        match rows.iter().zip(&table).find(|(_, values)| values.len() > 1) {
            Some((row, _)) if fields > 3 => return Err(row.error(Fault::UnnamedColumns(fields))),
            Some((row, values))
                if values.len() == 3
                    && is_wordy(values)
                    && values[2].starts_with(char::is_alphabetic) =>
            {
                if values[..2].iter().any(|value| Heading::new(value).has(&COSTS))
                    || Heading::new(&values[2]).has(&["id", "node", "to", "target"])
                {
                    return Err(row.error(Fault::UnnamedColumns(3)));
                }
                (layout.header, layout.is_guessed) = (row.number, true);
                layout.doubt =
                    Some(format!("line {} is taken for a header of from, to and cost", row.number));
            }
            _ => {}
        }
        Ok(layout)
    }
}

/// A row without the marks that part nothing: those in quotes, and the comma of `a b 1,5`.
fn outline(row: &str) -> String {
    let row = row.split('"').step_by(2).collect::<Vec<_>>().join("_");
    let is_digits = |text: &str| text.parse::<u64>().is_ok();
    let is_decimal = row.split_once(',').is_some_and(|(before, fraction)| {
        let values: Vec<_> = before.split_whitespace().take(4).collect();
        matches!(values[..], [_, _, whole] if is_digits(whole)) && is_digits(fraction.trim_end())
    });
    if is_decimal { row.replace(',', ".") } else { row }
}

/// The words of a column's heading, in lower case: `FromNodeId` and `from_node (id)` have the same.
struct Heading(Vec<String>);

impl Heading {
    fn new(text: &str) -> Self {
        let mut spaced = String::new();
        for letter in text.chars() {
            spaced.extend(
                (letter.is_uppercase() && spaced.ends_with(char::is_lowercase)).then_some(' '),
            );
            spaced.push(letter);
        }
        Self(
            spaced
                .to_lowercase()
                .split(|mark: char| !mark.is_alphanumeric())
                .map(String::from)
                .collect(),
        )
    }

    fn has(&self, words: &[&str]) -> bool {
        self.0
            .iter()
            .any(|word| words.contains(&word.as_str()) && (!word.is_empty() || self.0.len() == 1))
    }
}

fn named_ends(names: &[Heading]) -> Option<[usize; 2]> {
    let column = |wanted: &str| names.iter().position(|name| name.has(&[wanted]));
    let pairs = &ENDS[..if names.len() > 2 { ENDS.len() } else { ENDS.len() - 3 }];
    pairs
        .iter()
        .find_map(|&[from, to]| Some([column(from)?, column(to)?]).filter(|[from, to]| from != to))
}

fn cost_column(names: &[Heading], ends: [usize; 2]) -> Result<Option<usize>, Fault> {
    let columns = |test: fn(&Heading) -> bool| -> Vec<usize> {
        (0..names.len()).filter(|column| !ends.contains(column) && test(&names[*column])).collect()
    };
    let choices = [
        columns(|name| name.has(&["cost"])),
        columns(|name| name.has(&COSTS)),
        columns(|name| !name.has(&NOT_COSTS)),
    ];
    match choices.iter().find(|columns| !columns.is_empty()).map(Vec::as_slice) {
        None => Ok(None),
        Some(&[column]) => Ok(Some(column)),
        Some(_) => Err(Fault::AmbiguousCostColumn),
    }
}
