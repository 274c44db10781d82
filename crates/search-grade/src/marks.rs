//! The verdict on a function.

use serde::Serialize;

use crate::attempt::{Attempt, CallKind, show_number};
use crate::case::{Case, Purpose};
use crate::diagnosis::diagnose;
use crate::exercise::Exercise;
use crate::follow::follow;
use crate::mistake::Mistake;

const UNKNOWN: &str = "We cannot tell which mistake causes this, because the results match none of the classic ones. \
                       Follow your code by hand on the input above.";

/// The result of marking a function.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Grade {
    /// Whether the function answered every case correctly.
    pub passed: bool,
    /// One sentence with the number of right answers.
    pub summary: String,
    /// The smallest case that failed.
    pub failure: Option<Failure>,
    /// The mistake that explains the failures, if one does.
    pub mistake: Option<Mistake>,
    /// For a function that failed, this explains the mistake, or says that it is unknown.
    pub diagnosis: Option<String>,
    /// For a function that passed, this may say how it differs from the algorithm that the exercise teaches.
    pub remark: Option<String>,
}

/// A case that the function failed.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Failure {
    /// The position of the case among the cases.
    pub index: usize,
    /// A description of the input.
    pub input: String,
    /// The right answer and what the function did instead, as sentences.
    pub sentence: String,
    /// The line at which the function raised an error or was stopped.
    pub line: Option<u32>,
}

/// Judges the attempts, which are in the order of the cases. There may be fewer attempts than cases if the host gave up.
pub fn grade(exercise: Exercise, cases: &[Case], attempts: &[Attempt]) -> Grade {
    let runs = || cases.iter().zip(attempts).enumerate();
    let failures = runs().filter(|(_, (case, attempt))| case.is_failed_by(&attempt.ending));
    let failure =
        failures.min_by_key(|(_, (case, _))| case.size).map(|(index, (case, attempt))| {
            let (expected, ending) = (show_number(case.expected), attempt.ending.describe());
            let reason = if case.expected < 0.0 { ", because there is no path" } else { "" };
            let sentence = format!("The answer is {expected}{reason}. Your function {ending}.");
            Failure { index, input: case.describe(), sentence, line: attempt.ending.line() }
        });
    let tried = runs().count();
    let right =
        runs().filter(|(_, (case, attempt))| case.is_answer(attempt.ending.number())).count();
    let passed = failure.is_none() && tried == cases.len();
    let summary = match cases.len() - tried {
        _ if passed => format!("Your function is right on all {right} inputs."),
        0 => format!("Your function is right on {right} of {tried} inputs."),
        _ => format!("Your function is right on {right} of {tried} inputs. Marking ended early."),
    };
    let mistake = failure.as_ref().and_then(|_| diagnose(exercise, cases, attempts));
    Grade {
        passed,
        summary,
        diagnosis: failure.as_ref().map(|_| mistake.map_or(UNKNOWN, Mistake::explanation).into()),
        failure,
        mistake,
        remark: passed.then(|| remark(exercise, cases, attempts)).flatten(),
    }
}

fn remark(exercise: Exercise, cases: &[Case], attempts: &[Attempt]) -> Option<String> {
    let runs = || cases.iter().zip(attempts);
    if let Some((_, attempt)) =
        runs().find(|run| run.0.purpose == Purpose::Own && run.1.ending.is_unfinished())
    {
        let ending = attempt.ending.describe();
        return Some(format!(
            "On the puzzle that is open, your function {ending}. That does not count against it."
        ));
    }
    let mut calls = attempts.iter().flat_map(|attempt| &attempt.calls);
    if exercise == Exercise::Bidirectional && calls.all(|call| call.0 != CallKind::Predecessors) {
        return Some("It never calls predecessors, so it searches from the start only.".into());
    }
    runs().find_map(|(case, attempt)| {
        let difference = follow(exercise, case.graph()?, attempt, None).difference?;
        Some(format!(
            "It does more work than it needs to on {}. {}",
            case.describe(),
            difference.sentence
        ))
    })
}
