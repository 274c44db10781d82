//! A graph while it is being read.

use compact_str::CompactString;

use super::costs::Costs;
use super::naming::Naming;
use super::network::{Edge, Origin, sorted};
use super::{Error, Fault, Graph, MAX_EDGES, MAX_NODES};
use crate::text::{Line, Names};

pub(super) struct Draft {
    pub origin: Origin,
    pub costs: Costs,
    /// Whether every edge goes both ways.
    pub is_undirected: bool,
    naming: Naming,
    ends: Vec<u32>,
    /// The ends that have yet to be looked up.
    waiting: Vec<CompactString>,
    /// The edges that go both ways, by position.
    two_way: Vec<u32>,
}

impl Draft {
    /// A graph whose nodes are the names in its edges.
    pub fn named(format: &'static str, costs: Costs) -> Self {
        Self::new(format, Naming::Listed(Names::default()), costs)
    }

    /// A graph whose nodes are the numbers from 1 to `nodes`.
    pub fn numbered(format: &'static str, nodes: usize) -> Self {
        Self::new(format, Naming::Numbers(nodes), Costs::default())
    }

    fn new(format: &'static str, naming: Naming, costs: Costs) -> Self {
        let origin = Origin { format, ..Origin::default() };
        let (ends, waiting, two_way) = Default::default();
        Self { origin, costs, is_undirected: false, naming, ends, waiting, two_way }
    }

    pub fn edges(&self) -> usize {
        (self.ends.len() + self.waiting.len()) / 2
    }

    /// Adds nodes, which need have no edge.
    pub fn add_nodes(&mut self, names: &[CompactString]) -> Result<(), Fault> {
        self.naming.add(names, &mut Vec::new())
    }

    /// Adds an edge of `line`. Either every edge has a cost, or none has.
    pub fn add(&mut self, ends: [&str; 2], cost: Option<&str>, line: &Line) -> Result<(), Error> {
        if ends.contains(&"") {
            return Err(line.error(Fault::MissingName));
        } else if self.edges() == MAX_EDGES {
            return Err(line.error(Fault::TooLarge));
        }
        cost.map_or(Ok(()), |cost| self.costs.push(cost, line))?;
        self.waiting.extend(ends.map(CompactString::from));
        // A number can be out of range, and the error must name its own line.
        if self.waiting.len() >= Names::BATCH || matches!(self.naming, Naming::Numbers(_)) {
            self.look_up().map_err(|fault| line.error(fault))?;
        }
        Ok(())
    }

    /// Lets the last edge be taken both ways.
    pub fn make_two_way(&mut self) {
        self.two_way.push(self.edges() as u32 - 1);
    }

    /// The nodes so far.
    pub fn nodes(&mut self) -> Result<&Naming, Fault> {
        self.look_up().map(|()| &self.naming)
    }

    fn look_up(&mut self) -> Result<(), Fault> {
        self.naming.add(&self.waiting, &mut self.ends)?;
        self.waiting.clear();
        if self.naming.len() > MAX_NODES { Err(Fault::TooLarge) } else { Ok(()) }
    }

    pub fn finish(mut self) -> Result<Graph, Error> {
        self.look_up()?;
        let Self { mut origin, costs, is_undirected, naming, ends, two_way, .. } = self;
        let (costs, decimals) = costs.finish(naming.len(), &mut origin.doubts)?.unzip();
        let cost = |at: usize| costs.as_ref().map_or(1, |costs| costs[at]);
        let edge = |at: usize| -> Edge { (ends[2 * at], ends[2 * at + 1], cost(at)) };
        (origin.edges, origin.two_way) = (ends.len() / 2, two_way.len());
        let is_undirected = is_undirected || (1..=two_way.len()).contains(&origin.edges);
        let turned = (0..if is_undirected { origin.edges } else { 0 })
            .chain(two_way.iter().filter(|_| !is_undirected).map(|&at| at as usize))
            .map(edge)
            .map(|(from, to, cost)| (to, from, cost));
        let edges = sorted((0..origin.edges).map(edge).chain(turned), naming.len());
        drop((ends, costs));
        Graph::new(naming, &edges, decimals, is_undirected, origin)
    }
}

/// The number of nodes or edges that a header claims, if that is within `most`.
pub(super) fn count(
    text: &str,
    most: usize,
    line: &Line,
    otherwise: Fault,
) -> Result<usize, Error> {
    match text.parse() {
        Ok(count) if count <= most => Ok(count),
        _ if crate::text::is_whole(text) => Err(line.error_at(text, Fault::TooLarge)),
        _ => Err(line.error_at(text, otherwise)),
    }
}

/// The first five words of a line: one more than any line of DIMACS or Matrix Market has.
pub(super) fn words(line: &Line) -> [&str; 5] {
    let mut words = line.words();
    [(); 5].map(|()| words.next().unwrap_or_default())
}
