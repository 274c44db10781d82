//! Finds the operators whose preconditions hold, without testing each of them (Helmert 2006).

use std::ops::Range;

use smallvec::SmallVec;

use crate::encoding::Fact;

/// A trie of preconditions. The path to a node spells the facts that its operators require.
pub(crate) struct Generator {
    nodes: Vec<Node>,
    /// The operators, sorted by precondition.
    operators: Vec<u32>,
    /// Each switch tests a variable, and has a range of `branches`.
    switches: Vec<(u32, Range<u32>)>,
    /// Each branch has a value and a node. The branches of a switch are sorted by value.
    branches: Vec<(u32, u32)>,
}

struct Node {
    operators: Range<u32>,
    switches: Range<u32>,
}

fn slice<'a, T>(items: &'a [T], range: &Range<u32>) -> &'a [T] {
    &items[range.start as usize..range.end as usize]
}

impl Generator {
    /// Indexes the preconditions of `count` operators. Each precondition must be sorted by variable.
    pub fn new<'a>(count: usize, precondition: impl Fn(u32) -> &'a [Fact]) -> Self {
        let mut operators = Vec::from_iter(0..count as u32);
        operators.sort_by_key(|&operator| precondition(operator));
        let (mut nodes, mut switches, mut branches) = (Vec::new(), Vec::new(), Vec::new());
        // Each node is described by the operators below it, and by the number of facts that they share.
        let mut described = vec![(0..count as u32, 0)];
        while let Some((range, depth)) = described.get(nodes.len()).cloned() {
            let below = slice(&operators, &range);
            let (ending, longer) = below
                .split_at(below.partition_point(|&operator| precondition(operator).len() == depth));
            let fact = |operator: &u32| precondition(*operator)[depth];
            let (first_switch, mut position) =
                (switches.len() as u32, range.start + ending.len() as u32);
            for same_variable in longer.chunk_by(|a, b| fact(a).variable == fact(b).variable) {
                let first_branch = branches.len() as u32;
                for same_value in same_variable.chunk_by(|a, b| fact(a) == fact(b)) {
                    branches.push((fact(&same_value[0]).value, described.len() as u32));
                    described.push((position..position + same_value.len() as u32, depth + 1));
                    position += same_value.len() as u32;
                }
                switches
                    .push((fact(&same_variable[0]).variable, first_branch..branches.len() as u32));
            }
            let operators = range.start..range.start + ending.len() as u32;
            nodes.push(Node { operators, switches: first_switch..switches.len() as u32 });
        }
        Self { nodes, operators, switches, branches }
    }

    /// Calls `visit` with each operator whose precondition holds. `value` returns the value of a variable.
    #[inline]
    pub fn for_each(&self, value: impl Fn(u32) -> u32, mut visit: impl FnMut(u32)) {
        let mut stack = SmallVec::<[u32; 64]>::new();
        stack.push(0);
        while let Some(node) = stack.pop() {
            let node = &self.nodes[node as usize];
            slice(&self.operators, &node.operators).iter().for_each(|&operator| visit(operator));
            for (variable, branches) in slice(&self.switches, &node.switches) {
                let (value, branches) = (value(*variable), slice(&self.branches, branches));
                let branch = match branches {
                    [only] => Some(only),
                    // If the switch has a branch for every value, the value is the index.
                    _ => branches.get(value as usize).filter(|branch| branch.0 == value).or_else(
                        || branches.get(branches.partition_point(|branch| branch.0 < value)),
                    ),
                };
                if let Some(&(_, child)) = branch.filter(|branch| branch.0 == value) {
                    stack.push(child);
                }
            }
        }
    }
}
