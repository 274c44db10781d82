//! Collects the nodes, edges and costs that a reader finds.

use compact_str::CompactString;

use super::costs::Costs;
use super::fault::{Error, Fault, MAX_EDGES, MAX_NODES};
use super::file::{Description, Direction, Edges, GraphFile};
use super::nodes::NodeNames;
use super::syntax::Locate;
use crate::text::Names;

/// The ways in which one edge can be used, relative to the order in which its ends are written.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Travel {
    Forward,
    Backward,
    Both,
    Closed,
}

/// A graph that is being read.
pub(super) struct Builder {
    pub costs: Costs,
    pub direction: Direction,
    /// The column or attribute that holds the costs.
    pub cost_source: Option<String>,
    pub notes: Vec<String>,
    /// Pairs of a node's id and its label.
    pub labels: Vec<(CompactString, CompactString)>,
    format: &'static str,
    nodes: NodeNames,
    /// The source and then the target of each edge.
    ends: Vec<u32>,
    /// The ends that have not been looked up yet. Looking names up in batches overlaps their cache misses.
    pending: Vec<CompactString>,
    /// The indices of the edges that go both ways.
    two_way: Vec<u32>,
}

impl Builder {
    /// Creates a builder in which each new name becomes a node.
    pub fn named(format: &'static str, direction: Direction) -> Self {
        Self::new(format, direction, NodeNames::named())
    }

    /// Creates a builder whose nodes are the numbers from 1 to `nodes`.
    pub fn numbered(format: &'static str, direction: Direction, nodes: usize) -> Self {
        Self::new(format, direction, NodeNames::numbered(nodes))
    }

    fn new(format: &'static str, direction: Direction, nodes: NodeNames) -> Self {
        Self {
            costs: Costs::default(),
            direction,
            cost_source: None,
            notes: Vec::new(),
            labels: Vec::new(),
            format,
            nodes,
            ends: Vec::new(),
            pending: Vec::new(),
            two_way: Vec::new(),
        }
    }

    pub fn edge_count(&self) -> usize {
        (self.ends.len() + self.pending.len()) / 2
    }

    /// Returns the nodes that have been added so far.
    pub fn nodes(&mut self) -> Result<&NodeNames, Fault> {
        self.look_up_pending()?;
        Ok(&self.nodes)
    }

    /// Adds nodes, whether or not they have edges.
    pub fn add_nodes(&mut self, names: &[CompactString]) -> Result<(), Fault> {
        if names.iter().any(|name| name.is_empty()) {
            return Err(Fault::MissingName);
        }
        self.look_up_pending()?;
        self.nodes.add(names, &mut Vec::new())
    }

    /// Adds an edge. Either every edge of a graph has a cost, or none has.
    pub fn add(
        &mut self,
        [from, to]: [&str; 2],
        cost: Option<&str>,
        travel: Travel,
        place: &impl Locate,
    ) -> Result<(), Error> {
        let error = |fault| place.locate(None, fault);
        if from.is_empty() || to.is_empty() {
            return Err(error(Fault::MissingName));
        } else if self.edge_count() == MAX_EDGES {
            return Err(error(Fault::TooLarge));
        }
        let ends = match travel {
            Travel::Forward => [from, to],
            Travel::Backward => [to, from],
            Travel::Both => {
                self.two_way.push(self.edge_count() as u32);
                [from, to]
            }
            Travel::Closed => return self.add_nodes(&[from.into(), to.into()]).map_err(error),
        };
        if let Some(cost) = cost {
            self.costs.push(cost, place)?;
        }
        // A node number needs no hash table. It is checked at once, so that an error names the right line.
        if self.nodes.is_numbered() {
            for name in ends {
                let index = self.nodes.find(name).ok_or_else(|| error(self.nodes.unknown(name)))?;
                self.ends.push(index);
            }
            return Ok(());
        }
        self.pending.extend(ends.map(CompactString::from));
        if self.pending.len() >= Names::BATCH {
            self.look_up_pending().map_err(error)?;
        }
        Ok(())
    }

    fn look_up_pending(&mut self) -> Result<(), Fault> {
        if !self.pending.is_empty() {
            self.nodes.add(&self.pending, &mut self.ends)?;
            self.pending.clear();
        }
        if self.nodes.count() > MAX_NODES { Err(Fault::TooLarge) } else { Ok(()) }
    }

    pub fn finish(mut self) -> Result<GraphFile, Error> {
        self.look_up_pending()?;
        let edges = self.edge_count();
        if self.nodes.count() == 0 {
            return Err(Fault::Empty.into());
        }
        self.notes.extend(self.nodes.use_labels(&self.labels));
        let (costs, decimals) = self.costs.finish(self.nodes.count(), &mut self.notes)?.unzip();
        let is_undirected =
            self.direction == Direction::Undirected || edges > 0 && self.two_way.len() == edges;
        if is_undirected {
            self.direction = Direction::Undirected;
            self.two_way = Vec::new();
        }
        let description = Description {
            direction: self.direction,
            decimals,
            notes: self.notes,
            format: self.format,
            nodes: self.nodes.count(),
            edges,
            two_way_edges: self.two_way.len(),
            cost_source: self.cost_source,
        };
        let edges = Edges { ends: self.ends, costs, is_undirected, two_way: self.two_way };
        Ok(GraphFile { nodes: self.nodes, edges, description })
    }
}
