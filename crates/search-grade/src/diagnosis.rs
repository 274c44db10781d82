//! Names a mistake from the function's behaviour on all of the cases.
//!
//! Each mistake predicts what a function does. A mistake is named only if its prediction holds on every case, including
//! the cases that the function gets right.

use crate::attempt::{Attempt, CallKind, Ending};
use crate::case::{Case, Input, Purpose};
use crate::cases::levels::{Levels, levels};
use crate::cases::lock::{self, Wheels};
use crate::cases::{sliding, tree};
use crate::exercise::Exercise;
use crate::follow::{DifferenceKind, Followed, follow};
use crate::mistake::Mistake;

/// The attempts on the exercise's own cases.
struct Evidence<'a> {
    exercise: Exercise,
    runs: Vec<(&'a Case, &'a Attempt)>,
}

pub(crate) fn diagnose(
    exercise: Exercise,
    cases: &[Case],
    attempts: &[Attempt],
) -> Option<Mistake> {
    let runs = cases.iter().zip(attempts).filter(|(case, _)| case.purpose != Purpose::Own);
    let evidence = Evidence { exercise, runs: runs.collect() };
    let is_wrong = evidence.finished().any(|(case, attempt)| case.is_failed_by(&attempt.ending));
    let from_answers = is_wrong.then(|| evidence.wrong_answers()).flatten();
    from_answers.or_else(|| evidence.unfinished())
}

impl Evidence<'_> {
    fn finished(&self) -> impl Iterator<Item = &(&Case, &Attempt)> {
        self.runs.iter().filter(|(_, attempt)| !attempt.ending.is_unfinished())
    }

    /// Returns whether every finished attempt passes `test`. The number is `None` if the function returned none.
    fn always(&self, test: impl Fn(&Case, Option<f64>) -> bool) -> bool {
        self.finished().all(|(case, attempt)| test(case, attempt.ending.number()))
    }

    /// Returns whether the function is right on every case except those that `is_special` accepts.
    fn fails_only(&self, is_special: impl Fn(&Case) -> bool) -> bool {
        self.always(|case, got| is_special(case) || case.is_answer(got))
    }

    /// Returns whether the answers are those of a model. The awkward cases often have code of their own, or a second
    /// mistake, so any result is accepted on them.
    fn matches(&self, model: impl Fn(&Case) -> Option<f64>) -> bool {
        let predicts = |case: &Case, got| got == Some(model(case).unwrap_or(-1.0));
        self.always(|case, got| is_awkward(case) || predicts(case, got))
            && !self.fails_only(is_awkward)
    }

    /// Returns whether the function finds a path exactly when there is one, and `test` accepts the length of each path.
    fn lengths(&self, test: impl Fn(&Case, f64) -> bool) -> bool {
        self.always(|case, got| match case.expected < 0.0 {
            _ if is_awkward(case) => true,
            true => got.is_none_or(|got| got <= 0.0),
            false => got.is_some_and(|got| test(case, got)),
        })
    }

    fn run_for(&self, purpose: Purpose) -> impl Iterator<Item = &(&Case, &Attempt)> {
        self.runs.iter().filter(move |(case, _)| case.purpose == purpose)
    }

    fn fails(&self, purpose: Purpose) -> bool {
        self.run_for(purpose).any(|(case, attempt)| case.is_failed_by(&attempt.ending))
    }

    fn follow(&self, (case, attempt): &(&Case, &Attempt)) -> Option<Followed> {
        Some(follow(self.exercise, case.graph()?, attempt, None))
    }

    fn wrong_answers(&self) -> Option<Mistake> {
        let is_tree = self.exercise == Exercise::MinDepth;
        let first = |candidates: &[(Mistake, &dyn Fn() -> bool)]| {
            candidates.iter().find(|(_, applies)| applies()).map(|(mistake, _)| *mistake)
        };
        let gives_no_number = || {
            let mut ordinary = self.finished().filter(|(case, _)| case.expected > 1.0).peekable();
            ordinary.peek().is_some()
                && ordinary.all(|(_, attempt)| matches!(attempt.ending, Ending::ReturnedOther(_)))
        };
        first(&[
            (Mistake::UntestedEmptyTree, &|| {
                is_tree && self.fails_only(|case| case.expected == 0.0)
            }),
            (Mistake::UntestedDeadStart, &|| self.fails_only(has_dead_start)),
            (Mistake::UntestedStart, &|| self.fails_only(is_awkward)),
            (Mistake::NotANumber, &gives_no_number),
        ])
        .or_else(|| self.wrong_rules())
        .or_else(|| {
            let is_off_by = |error| self.lengths(|case, got| got == case.expected + error);
            // If there are two mistakes, the one that the smallest failing input shows comes first.
            let lacks_special_cases =
                self.fails_only(|case| case.expected < 0.0 || is_awkward(case));
            let leaves_dead_start = || {
                !self.always(|case, got| !has_dead_start(case) || got.is_none_or(|got| got <= 0.0))
            };
            first(&[
                (Mistake::UntestedStart, &|| {
                    lacks_special_cases && !self.fails_only(|case| case.expected != 0.0)
                }),
                (Mistake::UntestedDeadStart, &|| lacks_special_cases && leaves_dead_start()),
                (Mistake::WrongWithoutPath, &|| lacks_special_cases),
                (Mistake::CountsEdges, &|| is_tree && is_off_by(-1.0)),
                (Mistake::OneTooFew, &|| is_off_by(-1.0)),
                (Mistake::CountsStates, &|| !is_tree && is_off_by(1.0)),
                (Mistake::StackForQueue, &|| self.is_depth_first()),
                (Mistake::CountsExpansions, &|| self.lengths(counts_expansions)),
            ])
        })
        .or_else(|| self.wrong_algorithm())
    }

    /// Looks for a mistake in the rules of the puzzle.
    fn wrong_rules(&self) -> Option<Mistake> {
        let boards = |extra| {
            self.matches(|case| {
                let Input::Board(rows) = &case.input else { return None };
                sliding::solve(rows, extra).answer
            })
        };
        let locks = |wheels, has_dead_ends: bool| {
            self.matches(|case| {
                let Input::Lock { deadends, target } = &case.input else { return None };
                lock::solve(if has_dead_ends { deadends } else { &[] }, target, wheels).answer
            })
        };
        let trees = |depth: fn(&[Option<i32>]) -> Option<u32>| {
            self.matches(|case| {
                let Input::Tree(items) = &case.input else { return None };
                depth(items).map(f64::from)
            })
        };
        Some(match self.exercise {
            Exercise::Sliding if sliding::WRAPS.into_iter().any(boards) => Mistake::WrapsRoundRow,
            Exercise::Lock if locks(Wheels::NoWrap, true) => Mistake::WheelsDoNotWrap,
            Exercise::Lock if locks(Wheels::OnlyUp, true) => Mistake::WheelsTurnOneWay,
            Exercise::Lock if locks(Wheels::Correct, false) => Mistake::IgnoresDeadEnds,
            Exercise::MinDepth if trees(tree::first_gap) => Mistake::OneChildAsLeaf,
            Exercise::MinDepth if trees(|items| tree::leaf_depths(items).into_iter().max()) => {
                Mistake::MaximumDepth
            }
            Exercise::MinDepth
                if trees(|items| tree::leaf_depths(items).first().copied())
                    || trees(|items| tree::leaf_depths(items).pop()) =>
            {
                Mistake::StackForQueue
            }
            Exercise::Astar if self.matches(|case| case.graph()?.fewest_moves().map(f64::from)) => {
                Mistake::IgnoresCosts
            }
            _ => return None,
        })
    }

    fn is_depth_first(&self) -> bool {
        match self.exercise {
            Exercise::Bfs => {
                let searches = Vec::from_iter(self.runs.iter().filter_map(|run| self.follow(run)));
                let is_out_of_order = |search: &Followed| {
                    search
                        .difference
                        .as_ref()
                        .is_some_and(|step| step.kind == DifferenceKind::OutOfOrder)
                };
                // A recursive search skips a waiting state that it has reached by another path, so a few runs may not fit.
                let fitting = searches.iter().filter(|search| search.is_depth_first).count();
                searches.iter().any(is_out_of_order) && 4 * fitting > 3 * searches.len()
            }
            // In these puzzles, all paths between two states have the same parity. Depth-first paths are very long.
            Exercise::Sliding | Exercise::Lock => {
                self.lengths(|case, got| got >= case.expected && (got - case.expected) % 2.0 == 0.0)
                    && !self.lengths(|case, got| got < case.expected + 20.0)
            }
            _ => false,
        }
    }

    /// Looks for a mistake that is particular to bidirectional search or to A*.
    fn wrong_algorithm(&self) -> Option<Mistake> {
        let finds_paths = self.lengths(|case, got| got >= case.expected);
        let calls = || self.runs.iter().flat_map(|(_, attempt)| &attempt.calls);
        let goes_backward = calls().any(|call| call.0 == CallKind::Predecessors);
        let is_directed = |case: &Case| case.graph().is_some_and(|graph| !graph.is_undirected());
        Some(match self.exercise {
            Exercise::Bidirectional if !goes_backward && self.fails_only(is_directed) => {
                Mistake::BackwardSuccessors
            }
            Exercise::Bidirectional
                if goes_backward
                    && self.lengths(|case, got| {
                        got == case.expected || got == case.expected + 1.0
                    }) =>
            {
                Mistake::EarlyMeeting
            }
            // A function that adds the estimates into its costs is also wrong where the costs are all 1.
            Exercise::Astar if !finds_paths || !self.fails_only(has_choice) => return None,
            Exercise::Astar if self.fails(Purpose::MisleadingEstimate) => Mistake::WrongPriority,
            Exercise::Astar if self.fails(Purpose::CheaperPath) => Mistake::KeepsFirstPath,
            Exercise::Astar if self.fails(Purpose::CostlyLastMove) => Mistake::EarlyGoalTest,
            _ => return None,
        })
    }

    /// Explains attempts that did not finish.
    fn unfinished(&self) -> Option<Mistake> {
        let stuck = |purpose| self.run_for(purpose).find(|run| run.1.ending.is_unfinished());
        let first = self.runs.iter().find(|(_, attempt)| attempt.ending.is_unfinished())?;
        let (cycle, many_paths) = (stuck(Purpose::Cycle), stuck(Purpose::ManyPaths));
        let repeats =
            |run: &(&Case, &Attempt)| matches!(run.1.ending, Ending::TooManyExpansions { .. });
        let has_solved_many_paths =
            many_paths.is_none() && self.run_for(Purpose::ManyPaths).count() > 0;
        let has_solved_deep_board = self.finished().any(|(case, _)| case.expected == 21.0);
        match self.exercise {
            Exercise::MinDepth => None,
            Exercise::Sliding if first.0.expected >= 10.0 => Some(Mistake::NoVisitedSet),
            Exercise::Sliding => has_solved_deep_board.then_some(Mistake::WrongWithoutPath),
            Exercise::Lock if cycle.is_some() && many_paths.is_some() => {
                Some(Mistake::NoVisitedSet)
            }
            Exercise::Lock if cycle.is_none() && many_paths.is_some() => {
                Some(Mistake::MarksOnDequeue)
            }
            _ if cycle.is_some_and(repeats) => Some(Mistake::NoVisitedSet),
            _ if first.0.expected < 0.0 && !repeats(first) && self.exercise != Exercise::Lock => {
                Some(Mistake::WrongWithoutPath)
            }
            Exercise::Lock if !has_solved_many_paths => None,
            Exercise::Lock if cycle.is_some() => Some(Mistake::WrongWithoutPath),
            Exercise::Lock => self.fails_only(|_| false).then_some(Mistake::TooSlow),
            Exercise::Astar => None,
            Exercise::Bfs | Exercise::Bidirectional => {
                let difference = self.follow(many_paths?)?.difference?;
                let is_breadth_first = difference.kind == DifferenceKind::Repeated
                    && self
                        .runs
                        .iter()
                        .filter_map(|run| self.follow(run))
                        .all(|search| !restarts(&search));
                match is_breadth_first {
                    true => Some(Mistake::MarksOnDequeue),
                    false => self.is_depth_first().then_some(Mistake::StackForQueue),
                }
            }
        }
    }
}

/// Returns whether the search began again from a state, as iterative deepening does.
fn restarts(search: &Followed) -> bool {
    search.steps.iter().skip(2).any(|step| step.kind == search_core::EventKind::Start)
}

fn has_dead_start(case: &Case) -> bool {
    matches!(&case.input, Input::Lock { deadends, .. } if deadends.iter().any(|code| code == "0000"))
}

/// Returns whether the answer can be known from the start alone.
fn is_awkward(case: &Case) -> bool {
    match &case.input {
        Input::Tree(items) => items.len() <= 1,
        _ => case.expected == 0.0 || has_dead_start(case),
    }
}

/// Returns whether any state has more than one move, so that the order of the search matters.
fn has_choice(case: &Case) -> bool {
    case.graph().is_some_and(|graph| graph.moves.iter().any(|moves| moves.len() > 1))
}

/// Returns whether `got` could be the number of states that a breadth-first search has taken from its queue.
fn counts_expansions(case: &Case, got: f64) -> bool {
    let Levels { sizes, .. } = match &case.input {
        Input::Board(rows) => sliding::solve(rows, &[]),
        Input::Lock { deadends, target } => lock::solve(deadends, target, Wheels::Correct),
        Input::Graph(graph) => {
            let moves = |state: u32| {
                graph.moves[state as usize].iter().map(|step| step.to as u32).collect()
            };
            levels(0, u32::MAX, &moves)
        }
        Input::Tree(_) => return false,
    };
    let within = |depth: f64| sizes.iter().take((depth + 1.0) as usize).sum::<usize>() as f64;
    (within(case.expected - 2.0)..=within(case.expected)).contains(&got)
}
