//! What the heading of a column says. A heading matches whole: every word of it must be known.

use compact_str::CompactString;

/// Names for the columns of the two ends.
const ENDS: [[&str; 2]; 11] = [
    ["from", "to"],
    ["source", "target"],
    ["source", "destination"],
    ["src", "dst"],
    ["src", "dest"],
    ["origin", "destination"],
    ["origin", "dest"],
    ["node1", "node2"],
    ["tail", "head"],
    ["start", "end"],
    ["u", "v"],
];
/// Those from here on are also likely names for nodes.
const FIRST_PLAIN: usize = 8;
/// Words that may go with the name of an end, as in `FromNodeId`.
const OF_ENDS: [&str; 16] = [
    "id", "node", "vertex", "name", "label", "index", "key", "code", "number", "city", "town",
    "place", "location", "station", "stop", "airport",
];
/// Words that show a heading to be about an end and not to name it, as in `start_date`.
const OF_TRIPS: [&str; 10] =
    ["date", "day", "year", "timestamp", "lat", "latitude", "lon", "lng", "x", "y"];
const COSTS: [&str; 17] = [
    "cost",
    "weight",
    "distance",
    "dist",
    "length",
    "time",
    "duration",
    "price",
    "km",
    "kilometres",
    "kilometers",
    "metres",
    "meters",
    "miles",
    "hours",
    "minutes",
    "seconds",
];
/// Words that may go with the name of a cost, as in `travel time (min)`.
const OF_COSTS: [&str; 16] = [
    "edge", "road", "route", "travel", "total", "in", "m", "mi", "h", "min", "mins", "s", "sec",
    "ms", "eur", "usd",
];
const LABELS: [&str; 14] = [
    "id",
    "index",
    "key",
    "name",
    "label",
    "type",
    "note",
    "notes",
    "comment",
    "comments",
    "edge",
    "unnamed",
    "timestamp",
    "date",
];

/// The words of a heading, in lower case: `FromNodeId` and `from_node (id)` have the same.
fn words(heading: &str) -> Vec<String> {
    let mut spaced = String::new();
    for letter in heading.chars().take(200) {
        spaced
            .extend((letter.is_uppercase() && spaced.ends_with(char::is_lowercase)).then_some(' '));
        spaced.push(letter);
    }
    let spaced = spaced.to_lowercase().replace("node 1", "node1").replace("node 2", "node2");
    let words = spaced.split(|mark: char| !mark.is_alphanumeric());
    words.filter(|word| !word.is_empty()).map(String::from).collect()
}

/// The columns of the two ends, if `row` names them. Beside `from` and `to` their headings have only
/// words such as `id`, or else the same words, as `from_stop_area` and `to_stop_area` do.
pub(super) fn ends(row: &[CompactString]) -> Option<[usize; 2]> {
    let among = |list: &[&str], word: &String| list.contains(&word.as_str());
    let ranked = candidates(row).into_iter().filter_map(|Candidate { pair, columns, others }| {
        let others_all = || others.iter().flatten();
        let is_known = others_all().all(|word| among(&OF_ENDS, word));
        let is_measure = others_all().any(|word| among(&COSTS, word) || among(&OF_TRIPS, word));
        let rank = (!is_known, pair >= FIRST_PLAIN, others_all().count(), pair);
        (is_known || others[0] == others[1] && !is_measure).then_some((rank, columns))
    });
    let ((_, is_plain, ..), ends) = ranked.min()?;
    // `start,end` is as likely an edge as a header, and as an edge it does no harm.
    (!is_plain || row.len() > 2 || ends != [0, 1]).then_some(ends)
}

/// The columns whose headings have the names of the ends among other words, which proves nothing.
pub(super) fn hinted_ends(row: &[CompactString]) -> Option<[usize; 2]> {
    candidates(row).first().map(|candidate| candidate.columns)
}

/// Two columns whose headings have the names of one pair of [`ENDS`], and these other words.
struct Candidate {
    pair: usize,
    columns: [usize; 2],
    others: [Vec<String>; 2],
}

fn candidates(row: &[CompactString]) -> Vec<Candidate> {
    let row: Vec<_> = row.iter().take(200).map(|heading| words(heading)).collect();
    let having = |role: &'static str| {
        let columns =
            row.iter().enumerate().filter(move |(_, words)| words.iter().any(|word| word == role));
        let others = move |words: &[String]| {
            Vec::from_iter(words.iter().filter(|word| *word != role).cloned())
        };
        columns.take(10).map(move |(column, words)| (column, others(words)))
    };
    let mut candidates = Vec::new();
    for (pair, [from, to]) in ENDS.into_iter().enumerate() {
        for from in having(from) {
            for to in having(to).filter(|to| to.0 != from.0) {
                candidates.push(Candidate {
                    pair,
                    columns: [from.0, to.0],
                    others: [from.1.clone(), to.1],
                });
            }
        }
    }
    candidates
}

/// How surely a heading is that of the cost.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Costliness {
    /// Such as `id`.
    Label,
    Unknown,
    /// Such as `departure time`.
    Hinted,
    /// Such as `distance_km`.
    Measure,
    /// `cost` itself.
    Cost,
}

pub(super) fn costliness(heading: &str) -> Costliness {
    let words = words(heading);
    let among = |list: &[&str], word: &String| list.contains(&word.as_str());
    let is_whole = words.iter().all(|word| among(&COSTS, word) || among(&OF_COSTS, word));
    match words.iter().any(|word| among(&COSTS, word)) {
        true if is_whole && words.iter().any(|word| word == "cost") => Costliness::Cost,
        true if is_whole => Costliness::Measure,
        true => Costliness::Hinted,
        // A spreadsheet calls a column with no heading `Unnamed: 0`.
        false if words.iter().all(|word| among(&LABELS, word) || word == "0") => Costliness::Label,
        false if words.last().is_some_and(|word| word == "id") => Costliness::Label,
        false => Costliness::Unknown,
    }
}

pub(in crate::graph) fn is_label(heading: &str) -> bool {
    costliness(heading) == Costliness::Label
}

/// Whether a heading has a word that is used for nodes.
pub(super) fn is_end(heading: &str) -> bool {
    words(heading).iter().any(|word| word == "node" || ENDS.as_flattened().contains(&word.as_str()))
}
