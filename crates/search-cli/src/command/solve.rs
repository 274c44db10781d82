//! The `solve` subcommand, which answers each instance.

use std::io::{self, Write};
use std::path::PathBuf;
use std::sync::RwLock;
use std::time::Duration;

use search_core::StopReason;
use search_trace::format;

use super::batch;
use super::job::{Job, for_each, only};
use super::options::{AlgorithmOptions, Common};
use super::published::Tally;
use super::scale::Resuming;
use crate::error::{Exit, Failure};
use crate::input::Feed;
use crate::instance::{Answer, Detail, Instance, Request, Solution, Verdict, store};
use crate::output::file::Destination;
use crate::output::{Printer, json};
use crate::puzzle::Puzzle;
use crate::terminal::{self, drawing, style};

/// How long to wait for more lines before treating a batch as a short one.
const BATCH_WAIT: Duration = Duration::from_millis(50);

#[derive(clap::Args)]
pub struct Solve {
    /// The algorithm; see the `list` command [default: the best optimal one for the instance]
    #[arg(long)]
    algo: Option<String>,
    #[command(flatten)]
    algorithm_options: AlgorithmOptions,
    /// Run breadth-first search with its layers in this folder; run the same command again to resume
    #[arg(long, value_name = "DIR", conflicts_with_all = ["algo", "heuristic", "weight", "width", "store"])]
    disk: Option<PathBuf>,
    #[command(flatten)]
    resuming: Resuming,

    /// Also write the plan to this file
    #[arg(id = "plan-file", long = "plan-file", value_name = "FILE")]
    plan_file: Option<PathBuf>,
    /// Leave out the moves and the states
    #[arg(long)]
    no_path: bool,
    #[command(flatten)]
    common: Common,
}

impl Job for Solve {
    const NAME: &'static str = "solve";
    const ABOUT: &'static str = "Solve each instance";

    fn options(puzzle: &Puzzle, command: clap::Command) -> clap::Command {
        let command = <Self as clap::Args>::augment_args(command);
        command.mut_arg("plan-file", |flag| {
            flag.hide(puzzle.plan_file.is_none()).conflicts_with("no_path")
        })
    }

    fn run(
        self,
        puzzle: &'static Puzzle,
        mut feed: Feed,
        out: &mut Printer,
    ) -> Result<Exit, Failure> {
        let AlgorithmOptions { weight, width, .. } = self.algorithm_options;
        let algorithm =
            self.algo.as_deref().or(weight.map(|_| "weighted-astar")).or(width.map(|_| "beam"));
        let request = self.common.request(puzzle, self.algorithm_options, !self.no_path)?;
        let mut plan_file = match (self.plan_file, puzzle.plan_file) {
            (Some(_), None) => {
                return Err(Failure::input("--plan-file", "this puzzle has no format for plans"));
            }
            (path, write) => Destination::check(path)?.zip(write),
        };
        let mut tally = Tally::default();
        let mut print = |(instance, answer): (Instance, Result<Answer, Failure>),
                         out: &mut Printer| {
            let answer = answer?;
            if let Some((solution, (file, write))) = answer.verdict.solution().zip(plan_file.take())
            {
                file.write(&write(&solution.actions, &solution.cost.value.to_string()))?;
            }
            let is_unsolvable = matches!(answer.verdict, Verdict::Unsolvable);
            let explanation = if is_unsolvable { instance.model.explanation() } else { None };
            let object =
                json::Search::new(&answer, explanation.as_deref(), request.detail != Detail::Cost);
            out.result(instance.line, object, |out| describe(out, &instance, &answer))?;
            let is_stopped = matches!(answer.verdict, Verdict::Stopped(_));
            tally.add(instance.published, &[answer]);
            Ok(if is_stopped { Exit::Stopped } else { Exit::Answered })
        };

        if let Some(folder) = self.disk.map(|path| self.resuming.folder(path)) {
            let instance = only(feed, "--disk")?;
            let answer = instance.model.solve_on_disk(&folder, &request.after(instance.spent));
            return print((instance, answer), out);
        }
        // At first, each instance in turn gets all the cores. Once many are waiting, each core gets its own instance.
        let (threads, mut wait) = (rayon::current_num_threads(), BATCH_WAIT);
        let workers = Workers::new(&request, threads, algorithm);
        let few = std::iter::from_fn(|| {
            let are_many = threads > 1 && feed.has(2 * threads, std::mem::take(&mut wait));
            if are_many { None } else { feed.next() }
        });
        let mut exit = for_each(
            few.map(|instance| instance.map(|instance| workers.solve_alone(instance))),
            out,
            &mut print,
        )?;
        if out.is_wanted() && feed.has(1, Duration::ZERO) {
            let work =
                |instance: Result<Instance, _>| instance.map(|instance| workers.solve(instance));
            exit =
                exit.max(batch::in_order(feed, threads, work, |many| for_each(many, out, print))?);
        }
        tally.report();
        Ok(exit)
    }
}

/// Solves instances on several threads, which share the memory limit.
struct Workers<'a> {
    algorithm: Option<&'a str>,
    whole: &'a Request,
    share: Request,
    memory: RwLock<()>,
}

impl<'a> Workers<'a> {
    fn new(whole: &'a Request, sharers: usize, algorithm: Option<&'a str>) -> Self {
        let mut share = Request { is_parallel: false, sharers, ..whole.clone() };
        share.limits.progress = None;
        Self { algorithm, whole, share, memory: RwLock::new(()) }
    }

    /// Solves an instance within one share of the memory. If that is not enough, it waits and tries again with all of it.
    fn solve(&self, instance: Instance) -> (Instance, Result<Answer, Failure>) {
        let sharing = self.memory.read();
        let answer = instance.model.solve(self.algorithm, &self.share.after(instance.spent));
        drop(sharing);
        match answer.as_ref().map(|answer| &answer.verdict) {
            Ok(Verdict::Stopped(stop)) if stop.reason == StopReason::MemoryLimit => {}
            Err(_) => {}
            Ok(_) => return (instance, answer),
        }
        self.solve_alone(instance)
    }

    fn solve_alone(&self, instance: Instance) -> (Instance, Result<Answer, Failure>) {
        let _alone = self.memory.write();
        let answer = instance.model.solve(self.algorithm, &self.whole.after(instance.spent));
        (instance, answer)
    }
}

fn describe(out: &mut dyn Write, instance: &Instance, answer: &Answer) -> io::Result<()> {
    match &answer.verdict {
        Verdict::Solved(solution) => {
            writeln!(out, "{} ({})", style::good(solution.headline()), solution.guarantee)?;
            draw_path(out, solution)?;
        }
        Verdict::Unsolvable => {
            writeln!(out, "{} (proven)", style::bad("unsolvable"))?;
            instance
                .model
                .explanation()
                .map_or(Ok(()), |text| writeln!(out, "{}", search_trace::terminal(&text)))?;
        }
        Verdict::Stopped(stop) => {
            writeln!(
                out,
                "{}: {}",
                style::bad("stopped"),
                search_trace::terminal(&stop.to_string())
            )?;
            if let Some(best) = &stop.best {
                writeln!(out, "the best so far: {}", best.headline())?;
                draw_path(out, best)?;
            }
            if let Some(bound) = stop.lower_bound.as_ref().filter(|bound| bound.as_f64() > 0.0) {
                writeln!(out, "any solution costs at least {bound}")?;
            }
            writeln!(out, "{}", stop.advice)?;
        }
        Verdict::Skipped(missing) => writeln!(out, "skipped: {missing}")?,
    }
    let Answer { label, store, stats, table_time, improvements, .. } = answer;
    let steps = Vec::from_iter(
        improvements.iter().map(|[cost, bound]| format!("{cost} (at least {bound})")),
    );
    if !steps.is_empty() {
        writeln!(out, "each better path cost:")?;
        drawing::wrap(out, &steps, ", ")?;
    }
    let store = if *store == store::NONE { "no" } else { store };
    let line = instance.line.map(|line| format!("line {line}; ")).unwrap_or_default();
    let mut work = format!("{line}{label}, {store} store: {}", terminal::work(stats));
    if table_time.as_millis() > 0 {
        work += &format!(", and {} for tables", format::time(*table_time));
    }
    writeln!(out, "{}", style::faint(work))
}

/// Prints the moves and the drawing. If there is no drawing, it prints the names of the states instead.
fn draw_path(out: &mut dyn Write, solution: &Solution) -> io::Result<()> {
    let Some(lines) = &solution.drawing else { return drawing::wrap(out, &solution.states, " > ") };
    if solution.actions.iter().any(|action| !action.is_empty()) {
        drawing::wrap(out, &solution.actions, ", ")?;
    }
    writeln!(
        out,
        "\n{}\n",
        Vec::from_iter(lines.iter().map(|line| search_trace::terminal(line))).join("\n")
    )
}
