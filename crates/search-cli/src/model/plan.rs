//! How `solve` goes about an instance: cheap methods first, and dearer ones as those give up.

use std::sync::atomic::Ordering::Relaxed;
use std::time::Duration;

use search_core::{Instant, Limits, Stats, StopReason};

use crate::error::Failure;
use crate::instance::{Answer, Number, Stage, Verdict};
use crate::terminal;

/// What gives a longer answer at once.
const QUICK: &str = "--algo weighted-astar gives a longer answer quickly";

/// Tries each stage in turn, all within `limits`. The counts and the time are those of all.
pub fn follow(
    mut plan: Vec<Stage>,
    limits: &Limits,
    attempt: &dyn Fn(&Stage, &Limits) -> Result<Answer, Failure>,
) -> Result<Answer, Failure> {
    let (began, mut before, mut table_time) = (Instant::now(), Stats::default(), Duration::ZERO);
    let is_bounded = limits.expansions.is_some() || limits.time.is_some();
    let (mut next, mut floor) = (0, None);
    loop {
        let (stage, is_last) = (plan[next].clone(), next + 1 == plan.len());
        let mut left = limits.clone();
        left.time = limits.time.map(|time| time.saturating_sub(began.elapsed()));
        left.expansions = limits.expansions.map(|most| most.saturating_sub(before.expanded));
        let budget = stage.budget().filter(|&budget| {
            !(is_last && is_bounded) && left.expansions.is_none_or(|left| budget < left)
        });
        left.expansions = budget.or(left.expansions);
        if stage.is_long_shot
            && !plan[..next].iter().any(|earlier| earlier.is_long_shot)
            && next > 0
        {
            terminal::note(format!("an optimal answer may be out of reach; {QUICK}"));
        }

        let mut answer = attempt(&stage, &left)?;
        let expanded = answer.stats.expanded;
        stage.spent.as_ref().inspect(|spent| _ = spent.fetch_add(expanded, Relaxed));
        answer.stats.expanded += before.expanded;
        answer.stats.generated += before.generated;
        answer.stats.elapsed += before.elapsed;
        answer.table_time += table_time;
        (before, table_time) = (answer.stats, answer.table_time);

        let Verdict::Stopped(stop) = &mut answer.verdict else { return Ok(answer) };
        let size = |bound: &Option<Number>| bound.as_ref().map(Number::as_f64);
        if size(&stop.lower_bound) < size(&floor) {
            stop.lower_bound = floor;
        }
        floor = stop.lower_bound.clone();
        let gave_up = budget.is_some() && stop.reason == StopReason::ExpansionLimit;
        let lacks_memory = matches!(
            stop.reason,
            StopReason::MemoryLimit | StopReason::OutOfMemory | StopReason::TooManyStates
        );
        if lacks_memory && expanded == 0 && next > 0 {
            // The table does not fit, so the method before it has the last word.
            plan[next - 1] = Stage {
                patience: plan[plan.len() - 1].patience,
                spent: None,
                ..plan[next - 1].clone()
            };
            plan.truncate(next);
            next -= 1;
        } else if (gave_up || lacks_memory) && !is_last {
            next += 1;
        } else {
            stop.is_out_of_reach = gave_up;
            let is_hard = plan.len() > 1 || stage.patience.is_some();
            stop.advice = (is_hard && stop.reason != StopReason::Cancelled).then(|| QUICK.into());
            return Ok(answer);
        }
    }
}
