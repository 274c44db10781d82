//! Answers the two questions of the Code mode. The first asks for the cases of an exercise. The page then runs the
//! student's function on them, and the second question sends the attempts to be marked.

use search_grade::{Attempt, Case, Difference, Exercise, Grade, Look, MAX_UNFINISHED};
use search_trace::Trace;
use search_trace::format::count;
use serde::{Deserialize, Serialize};

use crate::error::Failure;
use crate::instance::{Listing, Playable};
use crate::sandbox;

/// The most states of the open puzzle that the student's function is given. All 10,000 codes of the lock fit.
const MAX_STATES: usize = 20_000;

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub(super) struct MarkingQuestion {
    exercise: Exercise,
    attempts: Option<Vec<Attempt>>,
    /// Whether to replay the open puzzle even if another case failed.
    #[serde(default)]
    shows_own: bool,
}

#[derive(Serialize)]
#[serde(untagged, rename_all_fields = "camelCase")]
pub(super) enum Marking {
    Cases {
        cases: Vec<Case>,
        max_unfinished: usize,
    },
    Marks {
        grade: Grade,
        /// The index of the open puzzle's case, if the function was run on it.
        own: Option<usize>,
        /// The index of the case that the traces show.
        shown: Option<usize>,
        difference: Option<Difference>,
    },
}

pub(super) fn mark(
    model: &dyn Playable,
    question: &MarkingQuestion,
) -> Result<(Marking, Vec<Trace>), Failure> {
    let exercise = question.exercise;
    let mut cases = exercise.cases();
    let own_index = cases.len();
    let mut own_look = Look::default();
    if exercise.has_callbacks()
        && let Some((case, look)) = own_case(exercise, model.listing(MAX_STATES)?)
    {
        cases.push(case);
        own_look = look;
    }
    let Some(attempts) = &question.attempts else {
        return Ok((Marking::Cases { cases, max_unfinished: MAX_UNFINISHED }, Vec::new()));
    };

    let grade = search_grade::grade(exercise, &cases, attempts);
    let own = Some(own_index).filter(|&index| index < cases.len().min(attempts.len()));
    let failed = grade.failure.as_ref().map(|failure| failure.index);
    let shown = if question.shows_own { own.or(failed) } else { failed.or(own) };
    let look = if shown == own { own_look } else { Look::default() };
    let replay = shown.and_then(|index| {
        search_grade::replay(exercise, &cases[index], &attempts[index], grade.mistake, &look)
    });
    let (traces, difference) =
        replay.map_or_else(Default::default, |replay| (replay.traces.into(), replay.difference));
    Ok((Marking::Marks { grade, own, shown, difference }, traces))
}

/// Makes a case from the open puzzle, or leaves a note that says why that is not possible.
fn own_case(exercise: Exercise, listing: Listing<'_>) -> Option<(Case, Look<'_>)> {
    let Listing { graph, is_complete, look } = listing;
    let skip = |reason: &str| {
        sandbox::note(format!("Your function was not run on the open puzzle, because {reason}."));
        None
    };
    if graph.states.is_empty() {
        return skip("that puzzle has no start");
    }
    let listed = count(graph.states.len() as u64);
    if !is_complete && graph.goals.is_empty() {
        return skip(&format!(
            "no goal is among the {listed} states that are nearest to the start"
        ));
    }
    let Some(case) = search_grade::own_case(exercise, graph) else {
        return skip("no goal can be reached, so the backward search has nowhere to begin");
    };
    if !is_complete {
        sandbox::note(format!(
            "The open puzzle is large, so your function was given only the {listed} states that are nearest to the start."
        ));
    }
    Some((case, look))
}
