//! Runs the stages of a plan. `solve` starts with a cheap method, and moves to a more expensive one when that gives up.

use std::sync::atomic::Ordering::Relaxed;
use std::time::Duration;

use search_core::{Instant, Limits, Stats, StopReason};

use crate::error::{Failure, advice};
use crate::instance::{Answer, Number, Stage, Verdict};
use crate::terminal;

/// A function that makes further stages.
pub type Later<'a> = &'a dyn Fn() -> Result<Vec<Stage>, Failure>;

/// Tries each stage of `plan` in turn, and then those that `later` makes. `limits` applies to all the stages together, and the answer has their total counts and time.
pub fn follow(
    mut plan: Vec<Stage>,
    mut later: Option<Later<'_>>,
    limits: &Limits,
    attempt: &dyn Fn(&Stage, &Limits) -> Result<Answer, Failure>,
) -> Result<Answer, Failure> {
    let began = Instant::now();
    let has_user_limit = limits.expansions.is_some() || limits.time.is_some();
    let (mut totals, mut table_time) = (Stats::default(), Duration::ZERO);
    let mut best_bound = None;
    let mut index = 0;
    loop {
        let stage = plan[index].clone();
        let is_last = index + 1 == plan.len() && later.is_none();
        let mut left = limits.clone();
        left.time = limits.time.map(|time| time.saturating_sub(began.elapsed()));
        left.expansions = limits.expansions.map(|limit| limit.saturating_sub(totals.expanded));
        // If the user set a limit, the last stage runs until that limit and ignores its own budget.
        let budget = stage.budget().filter(|&budget| {
            !(is_last && has_user_limit) && left.expansions.is_none_or(|left| budget < left)
        });
        left.expansions = budget.or(left.expansions);
        let has_warned = plan[..index].iter().any(|earlier| earlier.is_long_shot);
        if stage.is_long_shot && index > 0 && !has_warned {
            terminal::note(
                "an optimal answer may be out of reach; --algo weighted-astar finds a longer solution quickly",
            );
        }

        let mut answer = attempt(&stage, &left)?;
        let expanded = answer.stats.expanded;
        if let Some(spent) = &stage.spent {
            spent.fetch_add(expanded, Relaxed);
        }
        answer.stats.expanded += totals.expanded;
        answer.stats.generated += totals.generated;
        answer.stats.elapsed += totals.elapsed;
        answer.table_time += table_time;
        (totals, table_time) = (answer.stats, answer.table_time);

        let Verdict::Stopped(stop) = &mut answer.verdict else { return Ok(answer) };
        let value = |bound: &Option<Number>| bound.as_ref().map(Number::as_f64);
        if value(&stop.lower_bound) < value(&best_bound) {
            stop.lower_bound = best_bound;
        }
        best_bound = stop.lower_bound.clone();
        let gave_up = budget.is_some() && stop.reason == StopReason::ExpansionLimit;
        let lacks_memory = advice::lacks_memory(&stop.reason);
        if lacks_memory && expanded == 0 && index > 0 {
            // The tables of this stage do not fit in memory, so the previous stage becomes the last one and runs again.
            let patience = plan[plan.len() - 1].patience;
            plan.truncate(index);
            index -= 1;
            plan[index].patience = patience;
            plan[index].spent = None;
        } else if (gave_up || lacks_memory) && !is_last {
            index += 1;
            if let Some(later) = later.take_if(|_| index == plan.len()) {
                plan.extend(later()?);
            }
        } else {
            if gave_up {
                stop.is_out_of_reach = true;
                stop.advice = "To search for longer, set your own --time-limit.".into();
            }
            return Ok(answer);
        }
    }
}
