//! Gives the water jugs puzzle a complete command line.
//!
//! Try `cargo run --example jugs_command -- compare 0 0`.

use search_cli::prelude::*;

struct Jugs;

impl StateSpace for Jugs {
    type State = [u8; 2];
    type Action = &'static str;
    type Cost = Unit;

    fn successors(&self, &[a, b]: &[u8; 2], out: &mut impl Sink<Self>) {
        let (right, left) = (a.min(5 - b), b.min(3 - a));
        out.push("fill 3", [3, b], Unit);
        out.push("fill 5", [a, 5], Unit);
        out.push("empty 3", [0, b], Unit);
        out.push("empty 5", [a, 0], Unit);
        out.push("pour 3 into 5", [a - right, b + right], Unit);
        out.push("pour 5 into 3", [a + left, b - left], Unit);
    }
}

impl Problem for Jugs {
    fn is_goal(&self, litres: &[u8; 2]) -> bool {
        litres[1] == 4
    }
}

fn read(text: &str) -> Result<Instance, Error> {
    match array(text)? {
        litres @ [0..=3, 0..=5] => Ok(instance!(Jugs, litres).into()),
        _ => Err("the jugs hold 3 and 5 litres".into()),
    }
}

fn main() -> ExitCode {
    Puzzle::new("jugs", read).example("0 0").run()
}
