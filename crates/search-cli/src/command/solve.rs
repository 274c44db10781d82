use std::io::{self, Write};
use std::path::PathBuf;
use std::sync::RwLock;

use search_core::StopReason;

use super::{Job, batch, for_each, only};
use crate::answer::{Answer, Solution, Verdict};
use crate::failure::{Exit, Failure};
use crate::instance::{Case, Instance, Instances};
use crate::interrupt::INTERRUPT;
use crate::options::{Common, Guidance};
use crate::output::{self, json};
use crate::puzzle::Registration;
use crate::request::{Detail, Request};
use crate::terminal::{self, drawing, style};

#[derive(clap::Args)]
pub struct Solve {
    /// The algorithm; see `statespace list` [default: the best optimal one for the instance]
    #[arg(long)]
    algo: Option<String>,
    #[command(flatten)]
    guidance: Guidance,
    /// Search breadth first in this folder, within the memory limit; the same command resumes
    #[arg(long, value_name = "DIR", conflicts_with_all = ["algo", "heuristic", "weight", "width", "store"])]
    disk: Option<PathBuf>,

    /// Leave out the moves and the states
    #[arg(long)]
    no_path: bool,
    #[command(flatten)]
    common: Common,
}

impl Job for Solve {
    const NAME: &'static str = "solve";
    const ABOUT: &'static str = "Answer each instance";

    fn run(self, puzzle: &Registration, mut instances: Instances) -> Result<Exit, Failure> {
        let Guidance { weight, width, .. } = self.guidance;
        let algorithm =
            self.algo.as_deref().or(weight.map(|_| "weighted-astar")).or(width.map(|_| "beam"));
        for (option, is_given, user) in
            [("--weight", weight.is_some(), "weighted-astar"), ("--width", width.is_some(), "beam")]
        {
            if is_given && algorithm != Some(user) {
                return Err(Failure::input(option, format!("only {user} takes it")));
            }
        }
        let request = self.common.request(puzzle.checked(self.guidance)?, !self.no_path)?;
        let mut out = output::Blocks::new(self.common.json);
        let mut print = |line, answer: Answer| {
            out.write(
                line,
                || vec![json::answer(&answer, request.detail != Detail::Cost)],
                |out| describe(out, line, &answer),
            )?;
            Ok(if matches!(answer.verdict, Verdict::Stopped(_)) {
                Exit::Stopped
            } else {
                Exit::Answered
            })
        };

        if let Some(folder) = &self.disk {
            return print(None, only(instances, "--disk")?.solve_on_disk(folder, &request)?);
        }
        // A few instances get all the cores in turn, and many get one each.
        let threads = rayon::current_num_threads();
        let head: Vec<_> =
            instances.by_ref().take(if threads > 1 { 2 * threads } else { 0 }).collect();
        let is_long = head.len() == 2 * threads;
        let instances = Box::new(head.into_iter().chain(instances));
        if !is_long {
            return for_each(instances, |case| {
                print(case.line, case.instance.solve(algorithm, &request)?)
            });
        }
        let (crew, mut exit) = (Crew::new(&request, threads), Exit::Answered);
        let work = |case: Result<Case, _>| {
            case.map(|case| (case.line, crew.solve(&*case.instance, algorithm)))
        };
        batch::in_order(instances, threads, work, |result| {
            exit = exit.max(match result {
                Ok((line, answer)) => print(line, answer?)?,
                Err(bad_line) => Failure::report(bad_line),
            });
            Ok(())
        })?;
        Ok(if INTERRUPT.is_cancelled() { Exit::Stopped } else { exit })
    }
}

/// Workers that share the memory limit.
struct Crew<'a> {
    whole: &'a Request,
    share: Request,
    memory: RwLock<()>,
}

impl<'a> Crew<'a> {
    fn new(whole: &'a Request, workers: usize) -> Self {
        let mut share = Request { is_parallel: false, ..whole.clone() };
        share.limits.memory = whole.limits.memory.map(|bytes| bytes / workers);
        share.limits.progress = None;
        Self { whole, share, memory: RwLock::new(()) }
    }

    /// An instance that its share is too small for waits, and then has all.
    fn solve(&self, instance: &dyn Instance, algorithm: Option<&str>) -> Result<Answer, Failure> {
        let sharing = self.memory.read();
        let answer = instance.solve(algorithm, &self.share);
        drop(sharing);
        match answer.as_ref().map(|answer| &answer.verdict) {
            Ok(Verdict::Stopped(stop)) if stop.reason == StopReason::MemoryLimit => {}
            Err(_) => {}
            Ok(_) => return answer,
        }
        let _alone = self.memory.write();
        instance.solve(algorithm, self.whole)
    }
}

fn describe(out: &mut dyn Write, line: Option<usize>, answer: &Answer) -> io::Result<()> {
    match &answer.verdict {
        Verdict::Solved(solution) => {
            writeln!(out, "{} ({})", style::good(solution.headline()), solution.guarantee)?;
            draw_path(out, solution)?;
        }
        Verdict::Unsolvable => writeln!(out, "{} (proven)", style::bad("unsolvable"))?,
        Verdict::Stopped(stop) => {
            writeln!(out, "{}: {stop}", style::bad("stopped"))?;
            if let Some(bound) =
                stop.lower_bound.as_ref().filter(|bound| bound.as_f64() > Some(0.0))
            {
                writeln!(out, "any solution costs at least {bound}")?;
            }
            stop.advice.map_or(Ok(()), |advice| writeln!(out, "{advice}"))?;
        }
        Verdict::Skipped(missing) => writeln!(out, "skipped: {missing}")?,
    }
    let Answer { label, store, stats, table_time, .. } = answer;
    let line = line.map(|line| format!("line {line}; ")).unwrap_or_default();
    let mut work = format!("{line}{label}, {store} store: {}", terminal::work(stats));
    if table_time.as_millis() > 0 {
        work += &format!(", and {} for tables", terminal::time(*table_time));
    }
    writeln!(out, "{}", style::faint(work))
}

/// The moves and then the drawing, or else the states by name.
fn draw_path(out: &mut dyn Write, solution: &Solution) -> io::Result<()> {
    let Some(lines) = &solution.drawing else { return drawing::wrap(out, &solution.states, " > ") };
    drawing::wrap(out, &solution.actions, ", ")?;
    writeln!(out, "\n{}\n", lines.join("\n"))
}
