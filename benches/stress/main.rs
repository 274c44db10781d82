//! Checks that are too slow for the tests, or that depend on the clock:
//! `cargo run --release -p benches --bin stress -- limits|crowds|graphs|liars`.

mod graphs;
mod liars;
mod limits;

fn main() {
    match std::env::args()
        .skip(1)
        .collect::<Vec<_>>()
        .iter()
        .map(String::as_str)
        .collect::<Vec<_>>()[..]
    {
        ["limits"] => limits::on_an_endless_space(),
        ["crowds"] => limits::with_many_starts_or_successors(),
        ["graphs"] => graphs::against_petgraph(100_000),
        ["liars"] => liars::run(),
        _ => eprintln!("choose limits, crowds, graphs or liars"),
    }
}
