//! What the heading of a column says about its contents.
//!
//! A heading is split into words, and matches only if every word is known. So `FromNodeId` names the source of an
//! edge, but `Source Lake` does not.

use compact_str::CompactString;

/// Pairs of headings for the source and the target of an edge.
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
/// The pairs in [`ENDS`] from this index on are also likely names for nodes.
const FIRST_NODE_LIKE_PAIR: usize = 8;

// Each of these lists is a string of words separated by spaces.

/// Words that may accompany the name of an end, as in `FromNodeId`.
const END_QUALIFIERS: &str =
    "id node vertex name label index key code number city town place location station stop airport";
/// Words that give a time or a position. A heading such as `start_date` describes an end, but does not name it.
const TIMES_AND_POSITIONS: &str = "date day year timestamp lat latitude lon lng longitude x y";
const COSTS: &str = "cost weight distance dist length time duration price fare km kilometres kilometers metres meters miles hours minutes seconds";
/// Words that may accompany the name of a cost, as in `travel time (min)`.
const COST_QUALIFIERS: &str =
    "edge road route travel total in m mi h min mins s sec ms eur usd forward fwd";
/// Words for columns that identify or describe an edge.
const LABELS: &str = "id gid fid osmid index key name label type note notes comment comments description edge unnamed timestamp timeset date color colour highway ref geometry geom the wkt";
/// Words for properties of an edge that affect neither its cost nor its direction.
const PROPERTIES: &str = "capacity flow lanes speed maxspeed max limit kph kmh mph width bridge tunnel lat latitude lon lng longitude x y x1 y1 x2 y2";
/// Words that suggest that a column says whether an edge can be used, or in which direction.
const DIRECTIONS: &str = "oneway twoway way ways direction directions directed undirected dir bidirectional bidir both symmetric forward fwd backward backwards bwd back reverse reversed rev rcost return closed blocked open enabled disabled active";
const ACCESS: &str = "car bike bicycle foot train access allowed open";
const FORWARD: &str = "forward fwd";
const BACKWARD: &str = "backward backwards bwd back reverse rev";

fn contains(list: &str, word: &str) -> bool {
    list.split(' ').any(|known| known == word)
}

/// Returns the words of a heading in lower case. `FromNodeId` and `from_node (id)` have the same words.
pub(super) fn words(heading: &str) -> Vec<String> {
    let mut spaced = String::new();
    for letter in heading.chars().take(200) {
        if letter.is_uppercase() && spaced.ends_with(char::is_lowercase) {
            spaced.push(' ');
        }
        spaced.push(letter);
    }
    let spaced = spaced.to_lowercase().replace("node 1", "node1").replace("node 2", "node2");
    let words = spaced.split(|letter: char| !letter.is_alphanumeric());
    words.filter(|word| !word.is_empty()).map(String::from).collect()
}

/// Returns the source and target columns, if `row` names them.
///
/// Apart from words such as `from` and `to`, the two headings must have only qualifiers such as `id`, or must have the
/// same other words, as `from_stop_area` and `to_stop_area` do.
pub(super) fn ends(row: &[CompactString]) -> Option<[usize; 2]> {
    let ranked = candidates(row).into_iter().filter_map(|Candidate { pair, columns, others }| {
        let other_words = || others.iter().flatten();
        let is_known = other_words().all(|word| contains(END_QUALIFIERS, word));
        let is_measure =
            other_words().any(|word| contains(COSTS, word) || contains(TIMES_AND_POSITIONS, word));
        let rank = (!is_known, pair >= FIRST_NODE_LIKE_PAIR, other_words().count(), pair);
        (is_known || others[0] == others[1] && !is_measure).then_some((rank, columns))
    });
    let ((_, is_node_like, ..), ends) = ranked.min()?;
    // The row `start,end` could be an edge. If it is really a header, reading it as an edge changes no route.
    (!is_node_like || row.len() > 2 || ends != [0, 1]).then_some(ends)
}

/// Returns two columns whose headings contain the names of the ends among any other words. This is too weak to choose
/// the columns, but is a reason to ask.
pub(super) fn possible_ends(row: &[CompactString]) -> Option<[usize; 2]> {
    candidates(row).first().map(|candidate| candidate.columns)
}

/// Two columns whose headings contain a pair from [`ENDS`].
struct Candidate {
    /// The index of the pair in [`ENDS`].
    pair: usize,
    columns: [usize; 2],
    /// The other words of each heading.
    others: [Vec<String>; 2],
}

fn candidates(row: &[CompactString]) -> Vec<Candidate> {
    let row = Vec::from_iter(row.iter().take(200).map(|heading| words(heading)));
    let columns_with = |name: &'static str| {
        let columns =
            row.iter().enumerate().filter(move |(_, words)| words.iter().any(|word| word == name));
        columns.take(10).map(move |(column, words)| (column, without(words, name)))
    };
    let mut candidates = Vec::new();
    for (pair, [from, to]) in ENDS.into_iter().enumerate() {
        for (from, from_words) in columns_with(from) {
            for (to, to_words) in columns_with(to).filter(|(to, _)| *to != from) {
                candidates.push(Candidate {
                    pair,
                    columns: [from, to],
                    others: [from_words.clone(), to_words],
                });
            }
        }
    }
    candidates
}

fn without(words: &[String], list: &str) -> Vec<String> {
    words.iter().filter(|word| !contains(list, word)).cloned().collect()
}

/// What a column holds, according to its heading. Later variants are more likely to be the cost.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Role {
    /// An identifier or a description, such as `id`.
    Label,
    /// Something that may restrict the use of an edge, such as `oneway` or `reverse_cost`.
    Direction,
    /// A quantity that is not a cost, such as `capacity`.
    Property,
    Unknown,
    /// A heading with a word for a cost among unknown words, such as `departure time`.
    PossibleCost,
    /// A quantity that can be a cost, such as `distance_km`.
    Measure,
    /// A heading with the word `cost` itself.
    Cost,
}

pub(super) fn role(heading: &str) -> Role {
    let words = words(heading);
    let any = |list| words.iter().any(|word| contains(list, word));
    let all =
        |lists: &[&str]| words.iter().all(|word| lists.iter().any(|list| contains(list, word)));
    if any(COSTS) && all(&[COSTS, COST_QUALIFIERS]) {
        if any("cost") { Role::Cost } else { Role::Measure }
    // pandas calls a column without a heading `Unnamed: 0`.
    } else if all(&[LABELS, "0"]) || words.last().is_some_and(|word| word == "id") {
        Role::Label
    } else if any(DIRECTIONS) {
        Role::Direction
    } else if any(COSTS) {
        Role::PossibleCost
    } else if any(PROPERTIES) && all(&[PROPERTIES, "from to source target start end"]) {
        Role::Property
    } else {
        Role::Unknown
    }
}

/// Returns whether a heading contains a word that is used for nodes.
pub(super) fn mentions_node(heading: &str) -> bool {
    words(heading).iter().any(|word| word == "node" || ENDS.as_flattened().contains(&word.as_str()))
}

/// Returns whether a heading such as `car_forward` says who may use an edge in its forward direction.
pub(super) fn is_forward_access(heading: &str) -> bool {
    let words = words(heading);
    words.len() == 2 && matches!(&without(&words, FORWARD)[..], [mode] if contains(ACCESS, mode))
}

/// Finds the column that holds the same quantity as the column `forward`, but for the opposite direction. Examples are
/// `reverse_cost` for `cost`, and `car_backward` for `car_forward`.
pub(super) fn reverse_of(forward: usize, row: &[CompactString]) -> Option<usize> {
    let quantity = without(&words(row.get(forward)?), FORWARD);
    row.iter().position(|heading| {
        let words = words(heading);
        let rest = without(&words, BACKWARD);
        rest.len() < words.len() && rest == quantity || words == ["rcost"] && quantity == ["cost"]
    })
}
