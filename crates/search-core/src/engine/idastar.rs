//! IDA* (Korf 1985).
//!
//! Each *round* is a depth-first search that skips every state whose *f* = *g* + *h* exceeds a
//! bound. Here *g* is the cost of the path, and *h* is the heuristic's estimate of the remaining
//! cost.
//!
//! Textbooks use recursion. This version uses an explicit stack, so a long path cannot overflow the
//! call stack. `pop` returns the next untried move, and backtracks from states that have none left.
//! Each `?` leaves the function when the search reaches a limit.
//!
//! The next bound is normally the lowest *f* that exceeded the current bound, so the first goal
//! found is optimal. If the rounds grow too slowly, the bound *leaps* to a higher value. It may
//! then exceed the optimal cost, so that round continues after it finds a goal, and keeps the
//! cheapest path.

use super::prelude::*;

/// IDA*, which repeats a depth-first search with a rising bound on the sum of path cost and
/// estimated remaining cost.
///
/// - **Needs** a heuristic: the problem's [own](crate::Informed), or one passed to
///   [`heuristic`](IdaStar::heuristic).
/// - **Guarantees** a cheapest path if the heuristic is admissible. It never revisits a state on
///   its current path, so it terminates on any finite space.
/// - **Stores** only the current path. In exchange, it searches a state again for every path that
///   leads to it.
///
/// If costs have many distinct values, the bound rises in larger steps, so that each round does
/// substantially more work than the previous round.
///
/// ```
/// # use search_core::{prelude::*, doctest::Reach};
/// let doublings = |&n: &u64| (100 / n).max(1).ilog2();
/// let report = Search::new(&Reach(100), 1).run(IdaStar::new().heuristic(doublings));
/// assert_eq!(report.cost(), Some(8));
/// ```
#[derive(Clone, Copy, Debug, Default)]
#[must_use]
pub struct IdaStar<H = Own> {
    pub(super) heuristic: H,
}

impl IdaStar {
    /// Creates an IDA* engine that uses the problem's own heuristic.
    pub fn new() -> Self {
        Self::default()
    }
}

impl<S: Problem, H: Heuristic<S>> Engine<S> for IdaStar<H> {
    type Frontier = (Stack<CostOf<S>>, Bound<CostOf<S>>);

    fn search(
        &self,
        (stack, bound): &mut Self::Frontier,
        search: &mut Kernel<S, impl Mode<S>>,
    ) -> Found<S> {
        // The first bound is the estimate at the start.
        bound.at_least(search.estimate_starts(&self.heuristic)?);
        loop {
            while let Some(child) = stack.pop(search)? {
                // Skip the child if it is already on the path, or if f = g + h exceeds the bound.
                let within = search.enter(child, &self.heuristic, |f| bound.admits(f))?;
                let Some(node) = within else { continue };
                if !search.is_goal(node) {
                    let children = search.expand(node)?;
                    stack.push(search, children)?;
                } else if node.cost <= search.lower_bound() {
                    return Ok(Some(node));
                } else {
                    // The bound leapt, so a cheaper goal may exist. Keep this one and continue.
                    search.offer(node)?;
                }
            }
            // Raise the bound to the lowest f that exceeded it. If rounds grow slowly, leap higher.
            if !bound.raise(search) {
                return Ok(None);
            }
        }
    }

    fn guarantee(&self) -> Guarantee {
        self.heuristic.guarantee()
    }
}

impl<H> Algorithm for IdaStar<H> {
    const PROFILE: Profile = Profile {
        is_informed: true,
        keeps: Keeps::Path,
        pseudocode: &[
            ("push the start", &[Start]),
            ("while the stack is not empty:", &[]),
            ("  take the top state's next move", &[Expand]),
            ("  if there is none: pop the state", &[Backtrack]),
            ("  if it leads onto the stack: skip", &[Duplicate]),
            ("  if g + h is past the bound: skip", &[Prune]),
            ("  push the new state", &[Generate]),
            ("  if it is a goal: return the stack", &[Goal]),
            ("raise the bound and start again", &[Deepen]),
        ],
        ..Profile::new("idastar", Order::Stack)
    };
}

heuristic_setter! { IdaStar {} }
