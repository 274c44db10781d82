//! Focal search, also called A*-epsilon (Pearl and Kim 1982). The example shows how to write an
//! algorithm that has its own frontier.
//!
//! The *focal list* holds the open nodes whose *f* is within a given factor of the lowest *f*. The
//! search may expand any node of that list, and the path that it finds still costs at most that
//! factor times the optimum. This version expands the node with the lowest estimate.

use std::collections::{BTreeSet, HashMap};

use search_core::compare::Lineup;
use search_core::prelude::algorithm::*;
use search_core::prelude::*;

#[derive(Clone)]
struct Focal {
    factor: f64,
}

#[derive(Default)]
struct Lists {
    /// The latest node of each open state.
    nodes: HashMap<NodeId, Node<u32>>,
    /// All the open nodes, ordered by *f*.
    open: BTreeSet<(u32, Node<u32>)>,
    /// The open nodes that are outside the focal list, ordered by *f*.
    outside: BTreeSet<(u32, Node<u32>)>,
    /// The focal list, ordered by *h*.
    focal: BTreeSet<(u32, Node<u32>)>,
    /// A node that was removed but not expanded, because the search paused.
    taken: Option<Node<u32>>,
}

impl Lists {
    fn insert(&mut self, node: Node<u32>) {
        self.remove(node.id());
        self.nodes.insert(node.id(), node);
        self.open.insert((node.total(), node));
        self.outside.insert((node.total(), node));
    }

    fn remove(&mut self, id: NodeId) -> Option<Node<u32>> {
        let node = self.nodes.remove(&id)?;
        self.open.remove(&(node.total(), node));
        self.outside.remove(&(node.total(), node));
        self.focal.remove(&(node.estimate, node));
        Some(node)
    }

    /// Removes and returns the focal node with the lowest estimate.
    fn take(&mut self, factor: f64) -> Option<Node<u32>> {
        if self.taken.is_some() {
            return self.taken.take();
        }
        // With an inconsistent heuristic, the bound can fall. Nodes can stay in the focal list
        // then, because the earlier bound was also within the factor of the optimum.
        let bound = f64::from(self.open.first()?.0) * factor;
        while let Some(&(total, node)) = self.outside.first()
            && f64::from(total) <= bound
        {
            self.outside.pop_first();
            self.focal.insert((node.estimate, node));
        }
        let &(_, best) = self.focal.first()?;
        self.remove(best.id())
    }
}

impl<S: StateSpace<Cost: EdgeCost<Total = u32>>> Frontier<S> for Lists {
    fn put_back(&mut self, node: Node<u32>) {
        self.taken = Some(node);
    }
}

impl Algorithm for Focal {
    const PROFILE: Profile = Profile { is_informed: true, ..Profile::new("focal", Order::Other) };
}

impl<S: Informed<Cost: EdgeCost<Total = u32>>> Engine<S> for Focal {
    type Frontier = Lists;

    fn search(&self, lists: &mut Lists, search: &mut Kernel<S, impl Mode<S>>) -> Found<S> {
        while let Some(start) = search.next_start()? {
            if let Some(node) = search.relax_with(start, &Own)? {
                lists.insert(node);
            }
        }
        while let Some(node) = lists.take(self.factor) {
            if search.is_goal(node) {
                return Ok(Some(node));
            }
            for child in search.expand(node)? {
                if let Some(better) = search.relax_with(child, &Own)? {
                    lists.insert(better);
                }
            }
        }
        Ok(None)
    }

    fn guarantee(&self) -> Guarantee {
        Guarantee::WithinFactor(self.factor)
    }
}

fn main() -> Result<(), puzzles::sliding::Error> {
    search_conformance::check!(Focal { factor: 1.5 });

    let puzzle = puzzles::sliding::Sliding::new(&"123456780".parse()?)?;
    let lineup = Lineup::new()
        .with(AStar::new())
        .with_label("focal 1.2", Focal { factor: 1.2 })
        .with_label("focal 2", Focal { factor: 2.0 });
    let comparison = lineup.compare(&Search::new(&puzzle, puzzle.state(&"867254301".parse()?)?));
    println!("{comparison}");
    assert_eq!(comparison.disagreement(), None);
    Ok(())
}
