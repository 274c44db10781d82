use std::io::{self, Write};

use super::{Job, for_each};
use crate::failure::{Exit, Failure};
use crate::instance::{Census, Instances};
use crate::options::Common;
use crate::output::table::{Align, Table};
use crate::output::{self, json, style};
use crate::puzzle::Registration;

#[derive(clap::Args)]
pub struct Explore {
    #[command(flatten)]
    common: Common,
}

impl Job for Explore {
    const NAME: &'static str = "explore";
    const ABOUT: &'static str = "Count all reachable states, by depth";
    const WHOLE_SPACE: bool = true;

    fn run(self, _: &Registration, instances: Instances) -> Result<Exit, Failure> {
        let limits = self.common.limits();
        let mut out = output::Blocks::new(self.common.json);
        for_each(instances, |instance| {
            let census = instance.explore(&limits);
            out.write(|| vec![json::census(&census)], |out| describe(out, &census))?;
            Ok(if census.stopped.is_some() { Exit::Stopped } else { Exit::Answered })
        })
    }
}

fn describe(out: &mut dyn Write, Census { layers, stopped, stats }: &Census) -> io::Result<()> {
    const BAR: u64 = 40;
    let states = output::counted(layers.iter().sum(), "state");
    let radius = layers.len().saturating_sub(1);
    match stopped {
        None => writeln!(out, "{}, radius {radius}", style::good(states))?,
        Some(reason) => {
            writeln!(out, "{}: {reason}; {states} to depth {radius}", style::bad("stopped"))?
        }
    }
    let widest = layers.iter().copied().max().unwrap_or(1);
    let mut table =
        Table::new([("depth", Align::Right), ("states", Align::Right), ("", Align::Left)]);
    for (depth, &size) in layers.iter().enumerate() {
        table.push([
            depth.to_string(),
            output::number(size),
            "#".repeat((size * BAR).div_ceil(widest) as usize),
        ]);
    }
    writeln!(out, "\n{table}\n{}", style::faint(output::work(stats)))
}
