//! Reconstructs a student's search from its calls, and finds the first step at which it leaves the algorithm.
//!
//! The calls show which states were expanded, and in which order. They do not show the student's queue. So a state is
//! taken to be waiting from the first time that it is seen, and again before each further time that it is expanded.

use search_core::{EventKind, Side};
use serde::Serialize;

use crate::attempt::{Attempt, Call, CallKind, show_number};
use crate::exercise::Exercise;
use crate::graph::{Graph, Move, exceeds};
use crate::mistake::Mistake;

/// The first step at which a search differs from the algorithm in a way that matters. The order of the states within a
/// level does not matter, and neither does the order of states with equal priorities.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub struct Difference {
    /// The number of the step in the student's replay, counted from 1.
    pub step: usize,
    /// What the student's search did, and what the algorithm does instead.
    pub sentence: String,
    #[serde(skip)]
    pub(crate) kind: DifferenceKind,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum DifferenceKind {
    /// A state is expanded before another state that should come first.
    OutOfOrder,
    /// A state is expanded for the second time.
    Repeated,
    /// The search continues on a level beyond the goal's.
    PastGoal,
    /// A* ignores a cheaper path, or stops before it has ruled one out.
    MissedPath,
}

pub(crate) struct Step {
    pub kind: EventKind,
    pub side: Side,
    pub state: usize,
    /// The name of the move, if the state is a successor.
    pub action: Option<String>,
    pub cost: f64,
}

/// A reconstructed search.
pub(crate) struct Followed {
    pub steps: Vec<Step>,
    pub difference: Option<Difference>,
    /// Whether each expansion took a state from the most recent expansion that still had a state waiting.
    pub is_depth_first: bool,
}

/// The forward or the backward half of a search.
struct Half {
    side: Side,
    moves: Vec<Vec<Move>>,
    /// The cost of the best known path to each state that has been seen.
    costs: Vec<Option<f64>>,
    /// Each waiting state, with the number of the step at which its parent was expanded.
    waiting: Vec<(usize, usize)>,
    is_expanded: Vec<bool>,
    /// The number of expansions of each state that are still to come, and for which it is not yet waiting.
    unqueued: Vec<usize>,
}

struct Follower<'a> {
    exercise: Exercise,
    mistake: Option<Mistake>,
    graph: &'a Graph,
    is_goal: Vec<bool>,
    /// The cost of the nearest goal that the forward half has seen.
    goal_cost: f64,
    result: Followed,
}

/// Reconstructs a search. The calls do not show whether A* records cheaper paths, so `mistake` decides that.
pub(crate) fn follow(
    exercise: Exercise,
    graph: &Graph,
    attempt: &Attempt,
    mistake: Option<Mistake>,
) -> Followed {
    let count = graph.states.len();
    let calls = Vec::from_iter(attempt.calls.iter().filter(|call| call.1 < count));
    let half = |side, moves, kind| {
        let mut unqueued = vec![0; count];
        calls.iter().filter(|call| call.0 == kind).for_each(|call| unqueued[call.1] += 1);
        let (costs, is_expanded) = (vec![None; count], vec![false; count]);
        Half { side, moves, costs, waiting: Vec::new(), is_expanded, unqueued }
    };
    let mut forward = half(Side::Forward, graph.moves.clone(), CallKind::Successors);
    let mut backward = half(Side::Backward, graph.reversed_moves(), CallKind::Predecessors);
    let mut is_goal = vec![false; count];
    graph.goals.iter().for_each(|&goal| is_goal[goal] = true);
    let result = Followed { steps: Vec::new(), difference: None, is_depth_first: true };
    let mut follower =
        Follower { exercise, mistake, graph, is_goal, goal_cost: f64::INFINITY, result };

    follower.start(&mut forward, 0);
    if exercise == Exercise::Bidirectional {
        follower.start(&mut backward, graph.goals[0]);
    }
    for &Call(kind, state) in calls {
        match kind {
            CallKind::Successors => follower.expand(&mut forward, state),
            CallKind::Predecessors => follower.expand(&mut backward, state),
            CallKind::Goal => {
                let cost = forward.costs[state].unwrap_or_default();
                follower.record(EventKind::Goal, &forward, state, None, cost);
                if mistake == Some(Mistake::EarlyGoalTest) {
                    let goal = &graph.states[state];
                    follower.differ(DifferenceKind::MissedPath, || {
                        format!("Your search accepts {goal} as soon as it sees it. A* waits until {goal} has the lowest g + h.")
                    });
                }
            }
        }
    }
    follower.result
}

impl Half {
    fn add(&mut self, state: usize, parent_step: usize) {
        self.waiting.push((state, parent_step));
        self.unqueued[state] = self.unqueued[state].saturating_sub(1);
    }

    fn cost(&self, state: usize) -> f64 {
        self.costs[state].unwrap_or_default()
    }
}

impl Follower<'_> {
    fn record(&mut self, kind: EventKind, half: &Half, state: usize, by: Option<&Move>, cost: f64) {
        let action = by.map(|step| step.action.clone());
        self.result.steps.push(Step { kind, side: half.side, state, action, cost });
    }

    /// Makes the latest step the first difference, unless there is an earlier one.
    fn differ(&mut self, kind: DifferenceKind, sentence: impl FnOnce() -> String) {
        let step = self.result.steps.len();
        self.result.difference.get_or_insert_with(|| Difference {
            step,
            sentence: sentence(),
            kind,
        });
    }

    fn start(&mut self, half: &mut Half, state: usize) {
        half.costs[state].get_or_insert(0.0);
        half.add(state, 0);
        self.record(EventKind::Start, half, state, None, half.cost(state));
    }

    fn expand(&mut self, half: &mut Half, state: usize) {
        let position =
            half.waiting.iter().position(|entry| entry.0 == state).unwrap_or_else(|| {
                // No move led here, so the function has begun again from this state.
                self.start(half, state);
                half.waiting.len() - 1
            });
        let (_, parent_step) = half.waiting.remove(position);
        let is_passed_over =
            |entry: &(usize, usize)| entry.1 > parent_step && !self.is_goal[entry.0];
        self.result.is_depth_first &= !half.waiting.iter().any(is_passed_over);
        self.record(EventKind::Expand, half, state, None, half.cost(state));
        let step = self.result.steps.len();
        if self.result.difference.is_none()
            && let Some((kind, sentence)) = self.judge(half, state)
        {
            self.differ(kind, || sentence);
        }
        half.is_expanded[state] = true;

        let has_costs = self.exercise == Exercise::Astar;
        for next in half.moves[state].clone() {
            let cost = half.cost(state) + if has_costs { next.cost } else { 1.0 };
            let is_cheaper =
                has_costs && half.costs[next.to].is_some_and(|known| exceeds(known, cost));
            let kind = match half.costs[next.to] {
                None => EventKind::Generate,
                Some(_) if is_cheaper && self.mistake != Some(Mistake::KeepsFirstPath) => {
                    EventKind::Improve
                }
                Some(_) if half.unqueued[next.to] > 0 => EventKind::Generate,
                Some(_) => EventKind::Duplicate,
            };
            if half.costs[next.to].is_none() || kind == EventKind::Improve {
                half.costs[next.to] = Some(cost);
            }
            let is_waiting = || half.waiting.iter().any(|entry| entry.0 == next.to);
            if kind == EventKind::Generate || kind == EventKind::Improve && !is_waiting() {
                half.add(next.to, step);
            }
            if self.is_goal[next.to] && half.side == Side::Forward {
                self.goal_cost = self.goal_cost.min(cost);
            }
            self.record(kind, half, next.to, Some(&next), cost);
            if is_cheaper && kind != EventKind::Improve {
                let name = &self.graph.states[next.to];
                self.differ(DifferenceKind::MissedPath, || {
                    format!("Your search finds a cheaper path to {name}, and ignores it. A* keeps the cheaper path.")
                });
            }
        }
    }

    /// Returns how the expansion of `state` differs from the algorithm, if it does.
    fn judge(&self, half: &Half, state: usize) -> Option<(DifferenceKind, String)> {
        let has_costs = self.exercise == Exercise::Astar;
        let name = |state: usize| &self.graph.states[state];
        let priority = |state: usize| {
            half.cost(state) + if has_costs { self.graph.estimates[state] } else { 0.0 }
        };
        let place = |state| match has_costs {
            true => format!("{}, with g + h = {}", name(state), show_number(priority(state))),
            false => format!("{}, on level {}", name(state), priority(state)),
        };
        if half.is_expanded[state] {
            // A* may leave an outdated entry in its heap, and expanding that entry does no harm.
            let sentence = format!(
                "Your search expands {} for the second time. BFS expands each state only once.",
                name(state)
            );
            return (!has_costs).then_some((DifferenceKind::Repeated, sentence));
        }
        let rivals = half.waiting.iter().map(|entry| entry.0);
        let rivals = rivals.filter(|&other| !half.is_expanded[other] && !self.is_goal[other]);
        let best = rivals.min_by(|&a, &b| priority(a).total_cmp(&priority(b)));
        if let Some(best) = best.filter(|&best| exceeds(priority(state), priority(best))) {
            let rule = match has_costs {
                true => "A* always takes the lowest value first",
                false => "BFS finishes a level before it begins the next",
            };
            let sentence = format!(
                "Your search expands {}, while {}, is still waiting. {rule}.",
                place(state),
                place(best)
            );
            return Some((DifferenceKind::OutOfOrder, sentence));
        }
        let is_past_goal = half.side == Side::Forward && exceeds(priority(state), self.goal_cost);
        is_past_goal.then(|| {
            let sentence = format!(
                "Your search expands {}, although it has already seen a goal that is nearer. It can stop at that goal.",
                place(state)
            );
            (DifferenceKind::PastGoal, sentence)
        })
    }
}
