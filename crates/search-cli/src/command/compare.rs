//! The `compare` subcommand, which runs several algorithms on the same instances.

use std::collections::BTreeSet;
use std::io::{self, Write};
use std::num::NonZeroUsize;
use std::path::PathBuf;

use search_trace::{Study, format};

use super::job::{Job, for_each};
use super::options::{AlgorithmOptions, Common};
use super::published::Tally;
use crate::error::{Exit, Failure};
use crate::input::Feed;
use crate::instance::{Answer, Detail, Field, Instance, Request, StoreChoice, Verdict, store};
use crate::limits::interrupt::INTERRUPT;
use crate::output::file::Destination;
use crate::output::{Printer, json};
use crate::puzzle::Puzzle;
use crate::terminal::style;

/// A description of the limits that a lineup applies if the user sets no limit on time or expansions.
const USUAL_LIMITS: &str = "10 s; 10 million expansions, but 2 million with no visited set and 100 million for moves in place";

#[derive(clap::Args)]
pub struct Compare {
    /// The algorithms, separated by commas [default: all except the classic mistakes]
    #[arg(long, value_name = "A,B", value_delimiter = ',', visible_alias = "algo")]
    algos: Vec<String>,

    #[command(flatten)]
    algorithm_options: AlgorithmOptions,

    /// Compare several heuristics, separated by commas
    #[arg(long, value_name = "H,I", value_delimiter = ',', conflicts_with = "heuristic")]
    heuristics: Vec<String>,

    /// Compare several stores, separated by commas
    #[arg(long, value_name = "S,T", value_delimiter = ',', conflicts_with = "store")]
    stores: Vec<StoreChoice>,

    /// Time each search N times [default: up to 9, while the total stays under 10 ms]
    #[arg(long, value_name = "N")]
    repeat: Option<NonZeroUsize>,

    /// Leave the moves and the states out of the JSON
    #[arg(long)]
    no_path: bool,

    /// Also write a row for each instance and engine to this CSV file
    #[arg(long, value_name = "FILE")]
    csv: Option<PathBuf>,

    /// Also write the table to this Markdown file
    #[arg(long, value_name = "FILE")]
    markdown: Option<PathBuf>,

    /// Also write a page with the winner, the table and figures
    #[arg(long, value_name = "FILE")]
    html: Option<PathBuf>,

    #[command(flatten)]
    common: Common,
}

impl Job for Compare {
    const NAME: &'static str = "compare";
    const ABOUT: &'static str =
        "Run every applicable algorithm on the same instances, and compare them";

    fn run(self, puzzle: &'static Puzzle, feed: Feed, out: &mut Printer) -> Result<Exit, Failure> {
        let json = self.common.json;
        let mut request =
            self.common.request(puzzle, self.algorithm_options, json && !self.no_path)?;
        request.is_parallel &= self.common.threads.is_some();
        let mut heuristics = Vec::from_iter(self.heuristics.into_iter().map(Some));
        heuristics.extend(heuristics.is_empty().then(|| request.heuristic.clone()));
        let stores = if self.stores.is_empty() { vec![request.store] } else { self.stores };
        let runs = self.repeat.map_or(1..=9, |runs| runs.get()..=runs.get());
        let field = Field { algorithms: self.algos, heuristics, stores, runs };
        let [csv, markdown, html] = [self.csv, self.markdown, self.html].map(Destination::check);
        let files = [
            (csv?, Study::to_csv as fn(&Study) -> String),
            (markdown?, Study::to_markdown),
            (html?, Study::to_html),
        ];

        let mut study = Study::new(format!("{}: the engines compared", puzzle.name));
        out.has_files = files.iter().any(|file| file.0.is_some());
        let (mut first, mut agreed, mut tally) = (None, true, Tally::default());
        let mut advice = BTreeSet::new();
        let (mut unread, mut example) = (0, None);
        let feed = feed.inspect(|instance| {
            if let Err(failure) = instance
                && failure.exit() == Exit::BadInput
            {
                unread += 1;
                example.get_or_insert_with(|| failure.to_string());
            }
        });
        let exit = for_each(feed, out, |instance: Instance, out| {
            let Instance { model, line, published, spent, .. } = &instance;
            if json && !out.has_files {
                // The study will not be printed or saved, so it is reset to save memory.
                study = Study::new("");
            }
            let (answers, disagreement) =
                model.compare(&field, &request.after(*spent), &mut study)?;
            tally.add(*published, &answers);
            if json {
                let (trials, title) =
                    (&study.trials()[study.trials().len() - answers.len()..], model.title());
                let with_path = request.detail != Detail::Cost;
                for (answer, trial) in answers.iter().zip(trials) {
                    out.json(*line, json::ComparedSearch::new(&title, answer, trial, with_path))?;
                }
            }
            advice.extend(answers.iter().filter_map(advice_line));
            first.get_or_insert(answers);
            agreed &= disagreement.is_none();
            Ok(disagreement.map_or(Exit::Answered, |disagreement| {
                Failure::Failed(format!("{}: {disagreement}", model.title())).report()
            }))
        });
        tally.report();
        // The measurements so far are reported, even if the batch ended early.
        let Some(first) = first else { return exit };
        if let Some(example) = example {
            let lines = format::counted(unread, "instance");
            study.warn(format!(
                "{lines} could not be read, and the comparison leaves them out. The first error: {example}"
            ));
        }
        let done = format::counted(study.instances().len() as u64, "instance");
        match &exit {
            _ if INTERRUPT.is_cancelled() => {
                study.warn(format!("The run was interrupted after {done}."))
            }
            Err(failure) => study.warn(format!("The run ended early, after {done}: {failure}")),
            Ok(_) => {}
        }
        name_settings(&mut study, &request, &field, &first);
        for (file, render) in files {
            file.map_or(Ok(()), |file| file.write(&render(&study)))?;
        }
        out.paragraph(|out| {
            describe(out, &study, &first, agreed)?;
            for line in &advice {
                writeln!(out, "{line}")?;
            }
            if puzzle.is_finished { Ok(()) } else { list_missing_traits(out, &first) }
        })?;
        exit
    }
}

/// Adds the limits and the other settings of the comparison to the study.
fn name_settings(study: &mut Study, request: &Request, field: &Field, first: &[Answer]) {
    let (limits, runs) = (&request.limits, &field.runs);
    let mut given = Vec::from_iter(limits.time.map(format::time));
    given.extend(limits.expansions.map(|expansions| format::counted(expansions, "expansion")));
    if given.is_empty() {
        given.push(USUAL_LIMITS.into());
    }
    given.extend(limits.memory.map(|bytes| format!("{} of memory", format::bytes(bytes))));
    given.extend(limits.depth.map(|depth| format!("a depth of {depth}")));
    study.setting("Limits on each search", given.join("; "));
    let stores = BTreeSet::from_iter(
        first.iter().map(|answer| answer.store).filter(|&store| store != store::NONE),
    );
    stores
        .first()
        .inspect(|_| study.setting("Store", Vec::from_iter(stores.iter().copied()).join(" and ")));
    let threads = if request.is_parallel { rayon::current_num_threads() } else { 1 };
    study.setting("Threads", threads.to_string());
    let is_fixed = runs.start() == runs.end();
    study.setting(
        "Timed runs",
        if is_fixed {
            runs.end().to_string()
        } else {
            format!("up to {}, while they take under 10 ms together", runs.end())
        },
    );
}

/// Prints the comparison. `first` holds the answers for the first instance.
fn describe(out: &mut dyn Write, study: &Study, first: &[Answer], agreed: bool) -> io::Result<()> {
    let optimal = |answer: &Answer| match &answer.verdict {
        Verdict::Solved(solution) if solution.guarantee.is_optimal() => Some(solution.headline()),
        Verdict::Unsolvable => Some("unsolvable".into()),
        _ => None,
    };
    let proofs: Vec<String> = first.iter().filter_map(optimal).collect();
    let (subject, is_batch) = match study.instances() {
        [title] => (search_trace::terminal(title), false),
        titles => (format::counted(titles.len() as u64, "instance"), true),
    };
    let finding = match &proofs[..] {
        _ if !agreed => style::bad("the engines disagree"),
        _ if is_batch => style::good("no engine's path refutes another's claim"),
        [] => "no engine proved an answer".into(),
        [proof] => style::good(proof),
        [proof, ..] => format!("{} ({} engines agree)", style::good(proof), proofs.len()),
    };
    write!(out, "{subject}: {finding}\n\n{study}")?;
    let basis = if is_batch { " (the mean over the number of instances shown)" } else { "" };
    let store = first.iter().find(|answer| answer.store != store::NONE);
    let store = store.filter(|answer| answer.label.store.is_none());
    let store = store.map(|answer| format!("{} store; ", answer.store)).unwrap_or_default();
    writeln!(
        out,
        "{}",
        style::faint(format!(
            "{store}/best is the cost divided by the optimal cost{basis}, and b* is the effective branching factor"
        ))
    )
}

/// Tells the puzzle's author which traits the skipped algorithms need.
fn list_missing_traits(out: &mut dyn Write, answers: &[Answer]) -> io::Result<()> {
    let mut told = Vec::new();
    for answer in answers {
        if let Verdict::Skipped(missing) = answer.verdict
            && !told.contains(&missing)
        {
            told.push(missing);
            writeln!(out, "{}", style::faint(format!("{missing}: {}", missing.advice())))?;
        }
    }
    Ok(())
}

/// Returns what to try next, if the search was stopped.
fn advice_line(answer: &Answer) -> Option<String> {
    let Verdict::Stopped(stop) = &answer.verdict else { return None };
    Some(stop.advice.clone())
}
