//! Tests the cases of the exercises against the bundled puzzles, and the verdicts on attempts that a host could send.
//! The browser tests of the Code mode mark real programs.

use search_grade::{
    Attempt, Call, CallKind, Case, Ending, Exercise, Input, Look, Mistake, grade, replay,
};

fn right_answers(cases: &[Case]) -> Vec<Attempt> {
    cases.iter().map(|case| Ending::Returned(case.expected).into()).collect()
}

/// Finds the least cost by relaxing every edge once for each state.
fn bellman_ford(graph: &search_grade::Graph) -> f64 {
    let mut costs = vec![f64::INFINITY; graph.states.len()];
    costs[0] = 0.0;
    for _ in &graph.states {
        for (from, moves) in graph.moves.iter().enumerate() {
            for step in moves {
                costs[step.to] = costs[step.to].min(costs[from] + step.cost);
            }
        }
    }
    let least = graph.goals.iter().map(|&goal| costs[goal]).fold(f64::INFINITY, f64::min);
    if least.is_finite() { least } else { -1.0 }
}

#[test]
fn every_expected_answer_agrees_with_another_solver() {
    use Exercise::*;
    for case in
        [Bfs, Bidirectional, Astar, Sliding, Lock, MinDepth].into_iter().flat_map(Exercise::cases)
    {
        let text = case.describe();
        let answer = match &case.input {
            Input::Graph(graph) => bellman_ford(graph),
            Input::Board(rows) => {
                puzzles::sliding::fewest_moves(rows).unwrap().map_or(-1.0, f64::from)
            }
            Input::Lock { deadends, target } => {
                assert!(
                    (1..=500).contains(&deadends.len()) && !deadends.contains(target),
                    "{text}"
                );
                puzzles::lock::fewest_turns(
                    &Vec::from_iter(deadends.iter().map(String::as_str)),
                    target,
                )
                .unwrap()
                .map_or(-1.0, f64::from)
            }
            Input::Tree(_) => puzzles::tree::minimum_depth(&text).unwrap().into(),
        };
        assert_eq!(case.expected, answer, "{text}");
    }
}

#[test]
fn the_sliding_puzzle_is_marked_on_all_720_boards() {
    let cases = Exercise::Sliding.cases();
    assert_eq!(std::collections::BTreeSet::from_iter(cases.iter().map(Case::describe)).len(), 720);
}

#[test]
fn every_heuristic_is_consistent() {
    for case in Exercise::Astar.cases() {
        let Input::Graph(graph) = &case.input else { unreachable!() };
        for (from, moves) in graph.moves.iter().enumerate() {
            assert!(
                moves
                    .iter()
                    .all(|step| graph.estimates[from] <= step.cost + graph.estimates[step.to])
            );
        }
        assert!(graph.goals.iter().all(|&goal| graph.estimates[goal] == 0.0));
    }
}

#[test]
fn a_function_does_not_pass_on_cases_that_were_not_tried() {
    let cases = Exercise::MinDepth.cases();
    let attempts = right_answers(&cases);
    assert!(grade(Exercise::MinDepth, &cases, &attempts).passed);
    assert!(!grade(Exercise::MinDepth, &cases, &attempts[..5]).passed);
}

#[test]
fn a_correct_but_slow_function_is_told_only_that_it_is_slow() {
    let cases = Exercise::Lock.cases();
    let mut attempts = right_answers(&cases);
    *attempts.last_mut().unwrap() = Ending::TimedOut { seconds: 5.0, line: None }.into();
    assert_eq!(grade(Exercise::Lock, &cases, &attempts).mistake, Some(Mistake::TooSlow));
}

#[test]
fn any_list_of_calls_can_be_replayed() {
    let mut random = fastrand::Rng::with_seed(1);
    for exercise in [Exercise::Bfs, Exercise::Bidirectional, Exercise::Astar] {
        for case in exercise.cases() {
            let kinds = [CallKind::Successors, CallKind::Predecessors, CallKind::Goal];
            let calls =
                (0..30).map(|_| Call(kinds[random.usize(..3)], random.usize(..12))).collect();
            let attempt = Attempt { ending: Ending::Returned(1.5), calls, expansions: 0 };
            let replay = replay(exercise, &case, &attempt, None, &Look::default()).unwrap();
            assert_eq!(replay.traces[0].summary(), "Your function returned 1.5.");
            assert!(search_trace::page("Replay", &replay.traces).contains("your search"));
        }
    }
}
