//! Random graphs with awkward names, written in every format and dialect and read back.

use std::collections::BTreeMap;

use fastrand::Rng;
use puzzles::Dialect;
use puzzles::graph::{Fault, Graph};
use search_core::Successors;

use crate::saved;

const AWKWARD: [&str; 30] = [
    "New York",
    "Zürich",
    "東京",
    "a,b",
    "a;b",
    "a|b",
    "5\" pipe",
    "O'Hare",
    "# 1",
    "#",
    "%",
    "Gate # North",
    "from",
    "to",
    "cost",
    "Source Lake",
    "Target Field",
    "c",
    "p",
    "e",
    "2",
    "2.0",
    "1,5",
    "-1",
    "=A1",
    "two\nlines",
    "sep=;",
    "{x}",
    "start",
    "end",
];

/// A random graph, whose costs are in hundredths.
struct RandomGraph {
    names: Vec<String>,
    edges: Vec<(usize, usize, u32)>,
}

type Costs = BTreeMap<(String, String), f64>;

impl RandomGraph {
    fn new(random: &mut Rng, names: impl Iterator<Item = String>) -> Self {
        let mut names = Vec::from_iter(names);
        names.truncate(random.usize(2..=9));
        let edge = |_| {
            let from = random.usize(..names.len());
            (from, (from + random.usize(1..names.len())) % names.len(), random.u32(101..9000))
        };
        Self { edges: (0..2 * names.len()).map(edge).collect(), names }
    }

    fn awkward(random: &mut Rng, keep: fn(&&str) -> bool) -> Self {
        let mut names = AWKWARD;
        random.shuffle(&mut names);
        Self::new(random, names.into_iter().filter(keep).map(String::from))
    }

    /// Returns the cost of the cheapest edge between each pair of nodes. `both_ways` takes the index of an edge.
    fn costs(&self, has_costs: bool, both_ways: impl Fn(usize) -> bool) -> Costs {
        let mut costs = Costs::new();
        for (at, &(from, to, cost)) in self.edges.iter().enumerate() {
            let cost = if has_costs { f64::from(cost) / 100.0 } else { 1.0 };
            for (from, to) in
                [(from, to), (to, from)].into_iter().take(1 + usize::from(both_ways(at)))
            {
                let least =
                    costs.entry((self.names[from].clone(), self.names[to].clone())).or_insert(cost);
                *least = least.min(cost);
            }
        }
        costs
    }

    /// Writes a line for each edge. `line` takes its index, its ends and its cost.
    fn lines(&self, line: impl Fn(usize, &str, &str, f64) -> String) -> String {
        let edges = self.edges.iter().enumerate();
        edges
            .map(|(at, &(from, to, cost))| {
                line(at, &self.names[from], &self.names[to], f64::from(cost) / 100.0) + "\n"
            })
            .collect()
    }
}

fn costs(graph: &Graph) -> Costs {
    let mut costs = Costs::new();
    for from in graph.nodes() {
        for (_, to, cost) in Successors::new().of(graph, &from).unwrap() {
            costs.insert((graph.name(from), graph.name(to)), graph.length(cost));
        }
    }
    costs
}

/// Writes a row as a spreadsheet does, with quotes only where they are needed.
fn row(cells: &[&str], delimiter: &str) -> String {
    let quoted = |cell: &&str| match cell.contains(delimiter) || cell.contains(['"', '\n']) {
        true => format!("\"{}\"", cell.replace('"', "\"\"")),
        false => cell.to_string(),
    };
    Vec::from_iter(cells.iter().map(quoted)).join(delimiter)
}

fn assert_reads(text: &str, expected: &Costs, random: &mut Rng) {
    let file = random.choice(saved(text)).unwrap();
    let graph = Graph::read(&file[..]).unwrap_or_else(|error| panic!("{error}\n{text}"));
    assert_eq!(&costs(&graph), expected, "{text}");
}

#[test]
fn an_edge_list_is_read_with_its_dialect_and_is_never_misread_without_it() {
    let (mut recognised, cases) = (0, 3000);
    for seed in 0..cases {
        let random = &mut Rng::with_seed(seed);
        let (original, has_costs) = (RandomGraph::awkward(random, |_| true), random.bool());
        let delimiter = random.choice([",", ";", "\t", "|", " "]).unwrap();
        let (header, mut order) = (random.bool(), Vec::from_iter(0..2 + usize::from(has_costs)));
        if header {
            random.shuffle(&mut order);
        }
        let write =
            |cells: [&str; 3]| row(&Vec::from_iter(order.iter().map(|&at| cells[at])), delimiter);
        let headings = random
            .choice([
                ["from", "to", "cost"],
                ["Source", "Target", "Weight"],
                ["src_id", "dst_id", "km"],
            ])
            .unwrap();
        let mark = if delimiter == ";" { "," } else { "." };
        let text = if header { write(headings) + "\n" } else { String::new() }
            + &original
                .lines(|_, from, to, cost| write([from, to, &cost.to_string().replace('.', mark)]));
        let expected = original.costs(has_costs, |_| false);

        let mut dialect = Dialect::default();
        dialect.delimiter = delimiter.parse().ok();
        (dialect.header, dialect.comments) = (Some(header), Some(false));
        let with_dialect = Graph::read_as(text.as_bytes(), "edge-list".parse().ok(), &dialect);
        assert_eq!(with_dialect.map(|graph| costs(&graph)), Ok(expected.clone()), "{text}");

        // Without a dialect, a row that starts with # is a comment, unless its first node also appears elsewhere.
        let is_comment = |line: &str| line.starts_with(['#', '%']);
        match Graph::read(text.as_bytes()) {
            Ok(_) if text.lines().any(is_comment) => {}
            // Punctuation that is on most lines is read as the delimiter. The names then differ, so a query gets an error.
            Ok(graph)
                if delimiter == " "
                    && original.names.iter().any(|name| {
                        name.contains([',', ';', '|']) && graph.node(name).is_err()
                    }) => {}
            Ok(graph) => {
                assert_eq!(costs(&graph), expected, "{text}");
                recognised += 1;
            }
            Err(error) => assert!(
                error.to_string().contains("--") || text.lines().any(is_comment),
                "{error}\n{text}"
            ),
        }
    }
    assert!(2 * recognised > cases, "only {recognised} were read without a dialect");
}

#[test]
fn gephi_networkx_and_matrices_are_read_back() {
    for seed in 0..500 {
        let random = &mut Rng::with_seed(seed);
        let delimiter = random.choice([",", ";", "\t"]).unwrap();
        let original = RandomGraph::awkward(random, |name| !name.contains(['#', '%', '\n']));
        let edges = original.lines(|at, from, to, cost| {
            let direction = if at % 3 == 0 { "Undirected" } else { "Directed" };
            row(&[from, to, direction, &at.to_string(), "", &cost.to_string()], delimiter)
        });
        let header = row(&["Source", "Target", "Type", "Id", "Label", "Weight"], delimiter);
        assert_reads(
            &format!("{header}\n{edges}"),
            &original.costs(true, |at| at % 3 == 0),
            random,
        );

        let (expected, gap) =
            (original.costs(true, |_| false), random.choice(["0", "", "inf"]).unwrap());
        let names = Vec::from_iter(original.names.iter().map(String::as_str));
        let mut matrix = row(&[&[""], &names[..]].concat(), delimiter);
        for from in &names {
            let value = |to: &&str| {
                expected.get(&(from.to_string(), to.to_string())).map_or(gap.into(), f64::to_string)
            };
            matrix += &format!(
                "\n{}{delimiter}{}",
                row(&[from], delimiter),
                Vec::from_iter(names.iter().map(value)).join(delimiter)
            );
        }
        assert_reads(&matrix, &expected, random);

        // NetworkX quotes nothing.
        let original = RandomGraph::awkward(random, |name| !name.contains(['#', '%', '\n', ' ']));
        let text = original.lines(|_, from, to, cost| {
            format!("{from} {to} {{'label': 'a, b: c', 'weight': {cost}}}")
        });
        assert_reads(&text, &original.costs(true, |_| false), random);
    }
}

#[test]
fn dimacs_and_matrix_market_are_read_back() {
    for seed in 0..200 {
        let random = &mut Rng::with_seed(seed);
        let original = RandomGraph::new(random, (1..10).map(|node| node.to_string()));
        let (nodes, edges) = (original.names.len(), original.edges.len());
        let market =
            |kind| format!("%%MatrixMarket matrix coordinate {kind}\n%\n{nodes} {nodes} {edges}");
        for (header, letter, has_costs, both_ways) in [
            (format!("c roads\np sp {nodes} {edges}"), "a ", true, false),
            (format!("c----\np edge {nodes} {edges}"), "e ", false, true),
            (market("real general"), "", true, false),
            (market("real symmetric"), "", true, true),
            (market("pattern general"), "", false, false),
        ] {
            let cost = |cost: f64| if has_costs { format!(" {cost:e}") } else { String::new() };
            let text = format!(
                "{header}\n{}",
                original.lines(|_, from, to, value| format!("{letter}{from} {to}{}", cost(value)))
            );
            assert_reads(&text, &original.costs(has_costs, |_| both_ways), random);
            let cut = Graph::read(text.trim_end().rsplit_once('\n').unwrap().0.as_bytes());
            assert_eq!(
                cut.unwrap_err().fault,
                Fault::WrongArcCount { expected: edges, found: edges - 1 }
            );
        }
    }
}

#[test]
fn costs_keep_every_digit_or_say_that_they_do_not() {
    let mut random = Rng::with_seed(3);
    for _ in 0..500 {
        let (units, decimals) = (random.u64(1..100_000_000_000_000_000), random.usize(2..20));
        let digits = format!("{units:0width$}", width = decimals + 1);
        let (whole, fraction) = digits.split_at(digits.len() - decimals);
        let text = format!("{whole}.{fraction}");
        let graph = Graph::read(format!("a,b,{text}").as_bytes()).unwrap();
        let (_, _, cost) =
            Successors::new().of(&graph, &graph.node("a").unwrap()).unwrap().next().unwrap();
        assert_eq!(graph.exact_length(cost), text.trim_end_matches('0').trim_end_matches('.'));
        assert!(graph.notes().is_empty());
    }
    let graph = Graph::read(&b"a,b,0.30000000000000004\nb,c,12345.5"[..]).unwrap();
    assert_eq!(graph.notes(), ["costs are rounded to 13 decimals, so that their sums fit"]);
}
