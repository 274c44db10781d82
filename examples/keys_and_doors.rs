//! Collects all the keys in a corridor with locked doors. The successor function updates a cache,
//! so it is wrapped in `stateful`.

use std::collections::HashMap;

use search_core::prelude::*;

const CORRIDOR: &[u8] = b"f.D.E.e.C.b.A.@.a.B.c.d";

/// Returns the nearest uncollected key in each direction, with its distance.
fn walks(&(from, keys): &(usize, u8)) -> Vec<((usize, u8), usize)> {
    let bit = |at: usize| 1 << (CORRIDOR[at].to_ascii_lowercase() - b'a');
    let stops = |&at: &usize| CORRIDOR[at].is_ascii_alphabetic() && keys & bit(at) == 0;
    let ends = [(0..from).rev().find(stops), (from..CORRIDOR.len()).find(stops)];
    let found = ends.into_iter().flatten().filter(|&at| CORRIDOR[at].is_ascii_lowercase());
    found.map(|at| ((at, keys | bit(at)), at.abs_diff(from))).collect()
}

fn main() {
    let mut cache = HashMap::new();
    let cached = |state: &(usize, u8)| cache.entry(*state).or_insert_with(|| walks(state)).clone();
    let missing = |state: &(usize, u8)| 6 - state.1.count_ones() as usize;
    let vault =
        Space::weighted(stateful(cached)).goal_where(|state| state.1 == 63).heuristic(missing);
    let by_astar = Search::new(&vault, (14, 0)).run(AStar::new()).cost();
    let by_idastar = Search::new(&vault, (14, 0)).run(IdaStar::new()).cost();
    println!("{by_astar:?} steps");
    assert_eq!((by_astar, by_idastar), (Some(42), Some(42)));
}
