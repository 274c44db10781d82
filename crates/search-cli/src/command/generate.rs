use std::io::{BufWriter, Write};

use clap::ArgMatches;

use crate::failure::{Exit, Failure};
use crate::puzzle::Registration;

#[derive(clap::Args)]
pub struct Generate {
    /// How many instances
    #[arg(long, value_name = "N", default_value = "1")]
    count: u64,
    /// The same seed gives the same instances [default: a new one each time]
    #[arg(long, value_name = "S")]
    seed: Option<u64>,
    /// Print one JSON object a line, and nothing else
    #[arg(long)]
    json: bool,
}

pub fn run(puzzle: &Registration, matches: &ArgMatches) -> Result<Exit, Failure> {
    let Generate { count, seed, json } = super::parsed(matches);
    let generate = (puzzle.generator)(matches)?;
    let mut random = seed.map_or_else(fastrand::Rng::new, fastrand::Rng::with_seed);
    let mut out = BufWriter::new(std::io::stdout().lock());
    for _ in 0..count {
        let instance = generate(&mut random)?;
        if json {
            writeln!(out, "{}", serde_json::json!({ "instance": instance }))
        } else {
            writeln!(out, "{instance}")
        }?;
    }
    out.flush()?;
    Ok(Exit::Answered)
}
