//! The same search, written in several ways. `benches/overhead.sh` counts the instructions of each
//! with callgrind.

use std::hint::black_box;

use search_core::prelude::*;
use search_core::{Engine, EventOf, Observer};

type Cell = (u16, u16);
const GOAL: Cell = (299, 299);

#[inline]
fn steps(&(x, y): &Cell) -> impl Iterator<Item = (u8, Cell)> + use<> {
    let beside = [
        (0, (x + 1, y)),
        (1, (x, y + 1)),
        (2, (x.wrapping_sub(1), y)),
        (3, (x, y.wrapping_sub(1))),
    ];
    beside.into_iter().filter(|&(_, (x, y))| x <= GOAL.0 && y <= GOAL.1)
}

struct Grid;

impl StateSpace for Grid {
    type State = Cell;
    type Action = u8;
    type Cost = Unit;

    fn successors(&self, cell: &Cell, out: &mut impl Sink<Self>) {
        steps(cell).for_each(|(action, next)| out.push(action, next, Unit));
    }
}

impl Problem for Grid {
    fn is_goal(&self, cell: &Cell) -> bool {
        *cell == GOAL
    }
}

struct EmptyObserver;

impl Observer<Grid> for EmptyObserver {
    fn observe(&mut self, _: EventOf<'_, Grid>) {}
}

#[inline(never)]
fn solve<S: Problem<State = Cell, Cost = Unit>>(
    space: &S,
    observer: impl Observer<S>,
    engine: impl Engine<S>,
) {
    assert_eq!(
        Search::new(space, black_box((0, 0))).observe(observer).run(engine).cost(),
        Some(598)
    );
}

fn main() {
    let closures = Space::named(steps).goal(GOAL);
    match std::env::args().skip(1).collect::<Vec<_>>().join(" ").as_str() {
        "bfs trait" => solve(&Grid, (), Bfs::new()),
        "bfs closures" => solve(&closures, (), Bfs::new()),
        "bfs unused-observer" => solve(&Grid, &mut (), Bfs::new()),
        "bfs empty-observer" => solve(&Grid, EmptyObserver, Bfs::new()),
        "dijkstra trait" => solve(&Grid, (), Dijkstra::new()),
        "dijkstra closures" => solve(&closures, (), Dijkstra::new()),
        "dijkstra unused-observer" => solve(&Grid, &mut (), Dijkstra::new()),
        "dijkstra empty-observer" => solve(&Grid, EmptyObserver, Dijkstra::new()),
        other => panic!("unknown variant {other:?}"),
    }
}
