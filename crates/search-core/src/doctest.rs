//! The small problem that the engines' examples solve. Not a public API.

use crate::prelude::*;

/// Reach a number by adding one or doubling, without passing it.
#[derive(Debug)]
pub struct Reach(pub u64);

impl StateSpace for Reach {
    type State = u64;
    type Action = &'static str;
    type Cost = Unit;

    fn successors(&self, &n: &u64, out: &mut impl Sink<Self>) {
        for (action, next) in [("add one", n + 1), ("double", n * 2)] {
            if next <= self.0 {
                out.push(action, next, Unit);
            }
        }
    }
}

impl Problem for Reach {
    fn is_goal(&self, &n: &u64) -> bool {
        n == self.0
    }
}

impl Goals for Reach {
    fn goals(&self) -> impl IntoIterator<Item = u64> {
        [self.0]
    }
}

impl Predecessors for Reach {
    fn predecessors(&self, &n: &u64, out: &mut impl Sink<Self>) {
        if n > 0 {
            out.push("add one", n - 1, Unit);
        }
        if n % 2 == 0 {
            out.push("double", n / 2, Unit);
        }
    }
}

impl crate::Ranked for Reach {
    fn rank_count(&self) -> u64 {
        self.0 + 1
    }

    fn rank(&self, &n: &u64) -> u64 {
        n
    }

    fn unrank(&self, rank: u64) -> u64 {
        rank
    }
}

impl Distance for Reach {
    /// No move does more than double a number.
    fn distance(&self, &from: &u64, &to: &u64) -> u32 {
        (to + 1).ilog2().saturating_sub((from + 1).ilog2())
    }
}

impl crate::Encoded for Reach {
    fn encoded_len(&self) -> usize {
        8
    }

    fn encode(&self, n: &u64, bytes: &mut [u8]) {
        bytes.copy_from_slice(&n.to_le_bytes());
    }

    fn decode(&self, bytes: &[u8]) -> u64 {
        bytes.iter().rev().fold(0, |n, &byte| n << 8 | u64::from(byte))
    }
}
