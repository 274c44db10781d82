//! Searches from several starts, to find how far each house on a street is from the nearest well.

use search_core::prelude::*;
use search_trace::{Recorder, Trace};

pub fn run() -> Vec<Trace> {
    let street = Space::new(|&house: &i32| {
        [house - 1, house + 1].into_iter().filter(|house| (0..=12).contains(house))
    });
    let wells = [1, 8, 12];
    let distances = Search::from_starts(&street, wells).distances().unwrap();
    println!("{:?}", (0..=12).filter_map(|house| distances.cost_to(&house)).collect::<Vec<_>>());
    vec![Recorder::new().record(Search::from_starts(&with_goal(&street, 5), wells), Bfs::new())]
}
