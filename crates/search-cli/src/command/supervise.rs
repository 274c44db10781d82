//! Runs a subcommand within the limits: reads the instances, passes them to the subcommand, and reports how it ended.

use clap::ArgMatches;
use search_core::Limits;

use crate::error::advice::what_to_try;
use crate::error::{Exit, Failure};
use crate::input::{Feed, Reading, Stream};
use crate::instance::Instance;
use crate::limits::{Budget, watchdog};
use crate::output::{Printer, json};
use crate::puzzle::{Puzzle, parsed};
use crate::tables::cache;
use crate::terminal::{self, style};

/// The numbers of states on which declarations are tested. The small sample finishes even if moves are slow to list.
const SMALL_SAMPLE: usize = 24;
const LARGE_SAMPLE: usize = 1000;

type Work<'a> = Box<dyn FnOnce(Feed, &mut Printer) -> Result<Exit, Failure> + 'a>;

/// Reads the instances within the limits, passes them to `work`, and then prints a summary of what was read.
pub fn supervise(
    puzzle: &'static Puzzle,
    matches: &ArgMatches,
    whole_space: bool,
    searches: bool,
    work: Work<'_>,
) -> Result<Exit, Failure> {
    cache::settings()?;
    let limits = parsed::<Budget>(matches).limits();
    let reading = Reading { whole_space, limits: limits.clone(), ..Reading::default() };
    let (is_json, inputs) = (matches.get_flag("json"), (matches.clone(), reading.clone()));
    let mut out = Printer::new(is_json);
    start_watchdog(&limits, is_json);
    let read = reading.watch(move || puzzle.instances(&inputs.0, &inputs.1));
    let ended = read.and_then(|(instances, spent)| {
        let mut instances = instances?;
        if searches && !puzzle.is_finished {
            instances = with_declarations_checked(instances, limits);
        }
        work(Feed::new(instances, spent), &mut out)
    });
    match (&ended, reading.summary.get()) {
        (Err(Failure::Stopped { reason, advice }), _) if is_json => {
            out.json(None, json::Stopped::new(reason, advice))?
        }
        (Ok(_), Some(summary)) if !is_json => {
            out.append(|out| {
                writeln!(
                    out,
                    "{}",
                    style::faint(format!("read: {}", search_trace::terminal(summary)))
                )
            })?;
        }
        (Err(_), Some(summary)) => terminal::note(format!("read: {summary}")),
        _ => {}
    }
    ended
}

/// Starts the watchdog, with a report in the output format that the user chose.
pub fn start_watchdog(limits: &Limits, is_json: bool) {
    watchdog::start(limits, move |reason| {
        let advice = what_to_try(&reason);
        let reason =
            format!("{reason}, in a step that cannot be paused; the remaining work is abandoned");
        // The process ends whether or not this can be written.
        let _ = Printer::new(is_json).json(None, json::Stopped::new(&reason, advice));
        Failure::Stopped { reason, advice }.report();
    });
}

/// Refuses each instance whose problem makes a declaration that a sample of its states refutes.
///
/// The instances of a batch usually share their rules, so only the first gets the large sample.
fn with_declarations_checked(instances: Stream<Instance>, limits: Limits) -> Stream<Instance> {
    Box::new(instances.enumerate().map(move |(index, instance)| {
        let instance = instance?;
        instance.model.check_declarations(SMALL_SAMPLE, &limits)?;
        if index == 0 {
            instance.model.check_declarations(LARGE_SAMPLE, &limits)?;
        }
        Ok(instance)
    }))
}
