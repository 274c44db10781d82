//! Shows two kinds of cost: `f64` road lengths, which need no wrapper type, and `(minutes,
//! transfers)` pairs.

use search_core::prelude::*;

fn main() {
    let roads = [vec![(1, 2.5), (2, 9.0)], vec![(2, 3.25)], vec![]];
    let map = Space::weighted(|&town: &usize| roads[town].clone()).goal(2);
    let kilometres = Search::new(&map, 0).run(Dijkstra::new()).cost();

    let rides = [vec![(1, (10, 0)), (2, (30, 0))], vec![(2, (20, 1))], vec![]];
    let network = Space::weighted(|&stop: &usize| rides[stop].clone()).goal(2);
    let journey = Search::new(&network, 0).run(Dijkstra::new()).cost();

    println!("{kilometres:?} km; {journey:?} minutes and transfers");
    assert_eq!((kilometres, journey), (Some(5.75), Some((30, 0))));
}
