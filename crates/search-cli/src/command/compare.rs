use std::io::{self, Write};
use std::path::PathBuf;

use super::{Job, for_each};
use crate::answer::{Answer, Verdict};
use crate::failure::{Exit, Failure};
use crate::instance::Instances;
use crate::options::{Common, Guidance};
use crate::output::csv::CsvFile;
use crate::output::file::Destination;
use crate::output::table::{Align, Table};
use crate::output::totals::Totals;
use crate::output::{self, json, style};
use crate::puzzle::Registration;

#[derive(clap::Args)]
pub struct Compare {
    /// The algorithms, separated by commas [default: all]
    #[arg(long, value_name = "A,B", value_delimiter = ',')]
    algos: Vec<String>,
    #[command(flatten)]
    guidance: Guidance,
    /// Leave the moves and the states out of the JSON
    #[arg(long)]
    no_path: bool,
    /// Also write the rows to this CSV file
    #[arg(long, value_name = "FILE")]
    csv: Option<PathBuf>,
    /// Also write charts of work, memory and time
    #[arg(long, value_name = "FILE")]
    html: Option<PathBuf>,
    #[command(flatten)]
    common: Common,
}

impl Job for Compare {
    const NAME: &'static str = "compare";
    const ABOUT: &'static str = "Run every algorithm that fits on the same instances";

    fn run(self, puzzle: &Registration, instances: Instances) -> Result<Exit, Failure> {
        let guidance = puzzle.checked(self.guidance)?;
        let mut request = self.common.request(guidance, self.common.json && !self.no_path)?;
        request.is_parallel &= self.common.threads.is_some();
        let mut csv = Destination::check(self.csv)?.map(CsvFile::new);
        let mut out = output::Blocks::new(self.common.json);
        let (html, mut totals) = (Destination::check(self.html)?, Totals::default());
        let exit = for_each(instances, |instance| {
            let (answers, disagreement) = instance.compare(&self.algos, &request)?;
            let title = instance.title();
            totals.add(&title, &answers);
            if let Some(csv) = &mut csv {
                csv.append(&title, &answers)?;
            }
            out.write(
                || answers.iter().map(|answer| json::answer(answer, request.with_path)).collect(),
                |out| describe(out, &title, &answers, disagreement.is_none()),
            )?;
            Ok(disagreement.map_or(Exit::Answered, |disagreement| {
                Failure::Failed(disagreement.to_string()).report()
            }))
        })?;
        html.zip(totals.to_html(puzzle.name)).map_or(Ok(()), |(html, page)| html.write(&page))?;
        Ok(exit)
    }
}

fn describe(out: &mut dyn Write, title: &str, answers: &[Answer], agreed: bool) -> io::Result<()> {
    let optimal = |answer: &Answer| match &answer.verdict {
        Verdict::Solved(solution) if solution.guarantee.is_optimal() => {
            Some(output::counted(solution.answer.into(), solution.unit))
        }
        Verdict::Unsolvable => Some("unsolvable".into()),
        _ => None,
    };
    let proofs: Vec<String> = answers.iter().filter_map(optimal).collect();
    match &proofs[..] {
        _ if !agreed => writeln!(out, "{title}: {}", style::bad("the engines disagree"))?,
        [] => writeln!(out, "{title}: no engine proved an answer")?,
        [proof] => writeln!(out, "{title}: {}", style::good(proof))?,
        [proof, ..] => {
            writeln!(out, "{title}: {} ({} engines agree)", style::good(proof), proofs.len())?
        }
    }

    let numbers =
        ["answer", "expanded", "generated", "memory", "time"].map(|name| (name, Align::Right));
    let mut table = Table::new(
        [("algorithm", Align::Left)].into_iter().chain(numbers).chain([("result", Align::Left)]),
    );
    for Answer { label, verdict, stats, .. } in answers {
        let answer = match verdict {
            Verdict::Solved(solution) => solution.answer.to_string(),
            Verdict::Unsolvable => "-1".into(),
            Verdict::Stopped { .. } => "-".into(),
            Verdict::Skipped(_) => String::new(),
        };
        let work = match verdict {
            Verdict::Skipped(_) => Default::default(),
            _ => [
                output::number(stats.expanded),
                output::number(stats.generated),
                output::bytes(stats.peak_bytes),
                output::time(stats.elapsed),
            ],
        };
        table
            .push([label.to_string(), answer].into_iter().chain(work).chain([verdict.to_string()]));
    }
    write!(out, "\n{table}")?;
    answers.first().map_or(Ok(()), |answer| {
        writeln!(out, "{}", style::faint(format!("{} store", answer.store)))
    })
}
