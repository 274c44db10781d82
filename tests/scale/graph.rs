//! The space that the tests search.

use search_core::prelude::*;

/// A directed graph whose nodes are encoded in `width` bytes. `TestGraph::random` creates one from a seed.
pub struct TestGraph {
    pub moves: Vec<Vec<u32>>,
    pub is_reversible: bool,
    pub width: usize,
}

impl TestGraph {
    pub fn random(seed: u64, nodes: u32, edges: usize, is_reversible: bool, width: usize) -> Self {
        let (mut random, mut moves) =
            (fastrand::Rng::with_seed(seed), vec![Vec::new(); nodes as usize]);
        for edge in 0..edges as u32 {
            let (from, to) =
                (if edge < 4 { edge / 2 } else { random.u32(..nodes) }, random.u32(..nodes));
            moves[from as usize].push(to);
            moves[to as usize].extend(is_reversible.then_some(from));
        }
        Self { moves, is_reversible, width }
    }
}

impl StateSpace for TestGraph {
    type State = u32;
    type Action = ();
    type Cost = Unit;

    fn successors(&self, &node: &u32, out: &mut impl Sink<Self>) {
        self.moves[node as usize].iter().for_each(|&next| out.push((), next, Unit));
    }

    fn is_reversible(&self) -> bool {
        self.is_reversible
    }
}

/// The bytes of a node are spread over the whole encoding, so that the tests exercise every word of a key.
impl Encoded for TestGraph {
    fn encoded_len(&self) -> usize {
        self.width
    }

    fn encode(&self, node: &u32, bytes: &mut [u8]) {
        let places = bytes.iter_mut().rev().step_by((self.width / 3).max(1));
        places.zip(node.to_le_bytes()).for_each(|(place, byte)| *place = byte);
    }

    fn decode(&self, bytes: &[u8]) -> u32 {
        let places = bytes.iter().rev().step_by((self.width / 3).max(1)).take(4);
        places.rev().fold(0, |node, &byte| node << 8 | u32::from(byte))
    }
}
