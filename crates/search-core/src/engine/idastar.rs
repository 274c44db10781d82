//! IDA* (Korf 1985).
//!
//! The textbook's recursion is a stack here, so that no path is too long. Popping it gives the next
//! untried move, and steps back from states that have none. A `?` returns when a limit is met.

use super::prelude::*;

/// IDA*: depth-first search under a rising bound on cost so far plus estimate.
///
/// - **Needs** a heuristic: the problem's [own](crate::Informed), or one passed to
///   [`heuristic`](IdaStar::heuristic).
/// - **Guarantees** the cheapest path if the heuristic is admissible. It never steps onto its own
///   path, so it ends on any finite space.
/// - **Keeps** the current path only, and pays for that by trying every route to a state.
///
/// Where costs take many distinct values, the bound rises fast enough for rounds to keep growing.
///
/// ```
/// # use search_core::{prelude::*, doctest::Reach};
/// let doublings = heuristic::from_fn(|&n: &u64| (100 / n).max(1).ilog2());
/// let report = Search::new(&Reach(100), 1).run(IdaStar::new().heuristic(doublings));
/// assert_eq!(report.cost(), Some(8));
/// ```
#[derive(Clone, Copy, Debug, Default)]
#[must_use]
pub struct IdaStar<H = Own> {
    pub(super) heuristic: H,
}

impl IdaStar {
    /// IDA* with the problem's own heuristic.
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
                // Step into it, unless it is on the path already or its f = g + h is past the bound.
                let within = search.enter(child, &self.heuristic, |f| bound.admits(f))?;
                let Some(node) = within else { continue };
                if !search.is_goal(node) {
                    let children = search.expand(node)?;
                    stack.push(search, children)?;
                } else if node.cost <= search.lower_bound() {
                    return Ok(Some(node));
                } else {
                    // Only after a leap of the bound: keep this goal, and look on for a better one.
                    search.offer(node)?;
                }
            }
            // The next bound is the least f that was past this one. If rounds grow too slowly, it leaps.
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
