//! Solves a word ladder whose states are `String`s.

use search_core::prelude::*;

fn main() {
    let words = ["cold", "cord", "card", "ward", "warm", "word", "wood"].map(String::from);
    let is_step = |a: &str, b: &str| a.chars().zip(b.chars()).filter(|(a, b)| a != b).count() == 1;
    let steps = |a: &String| Vec::from_iter(words.iter().filter(|b| is_step(a, b)).cloned());
    let report = Search::new(&Space::new(steps).goal("warm".into()), "cold".into()).run(Bfs::new());
    println!("{:?}", report.path().map(|path| path.states()));
    assert_eq!(report.cost(), Some(4));
}
