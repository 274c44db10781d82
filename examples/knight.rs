//! Implements a puzzle with the traits: a knight crosses a chessboard from corner to corner.

use search_core::prelude::*;

struct Knight {
    size: i8,
}

impl StateSpace for Knight {
    type State = (i8, i8);
    type Action = ();
    type Cost = Unit;

    fn successors(&self, &(x, y): &(i8, i8), out: &mut impl Sink<Self>) {
        for (dx, dy) in [(1, 2), (2, 1), (2, -1), (1, -2), (-1, -2), (-2, -1), (-2, 1), (-1, 2)] {
            if (0..self.size).contains(&(x + dx)) && (0..self.size).contains(&(y + dy)) {
                out.push((), (x + dx, y + dy), Unit);
            }
        }
    }
}

impl Problem for Knight {
    fn is_goal(&self, &square: &(i8, i8)) -> bool {
        square == (self.size - 1, self.size - 1)
    }
}

fn main() {
    for size in [2, 8] {
        match Search::new(&Knight { size }, (0, 0)).run(Bfs::new()).outcome {
            Outcome::Found(path) => println!("{size}x{size}: {:?}", path.states()),
            Outcome::Unreachable => println!("{size}x{size}: impossible"),
            Outcome::Stopped(reason) => println!("{size}x{size}: {reason}"),
        }
    }
}
