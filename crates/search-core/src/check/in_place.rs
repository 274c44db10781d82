//! Checks that moves made in place agree with `successors`.

use rustc_hash::FxHashMap;

use super::{Checker, Fault};
use crate::cost::{Cost, EdgeCost, least};
use crate::heuristic::Incremental;
use crate::path::canonical;
use crate::space::{CostOf, InPlace, StateSpace};

impl<'a, S: InPlace> Checker<'a, S> {
    /// Checks that moves made in place match the successors and can be undone. Also checks that the incremental
    /// estimates of `heuristic` match its full estimates.
    pub fn in_place(mut self, heuristic: impl Incremental<S> + 'a) -> Self {
        self.shortcuts.push(Box::new(move |checker, state| {
            let Checker { space, show, .. } = checker;
            let (board, estimate, memo) = (
                space.to_board(state),
                heuristic.estimate(space, state),
                heuristic.memo(space, state),
            );
            let drift = |step, next: &S::State| {
                let followed =
                    heuristic.estimate_after(space, &board, estimate, &mut { memo }, step);
                let message = || {
                    format!(
                        "from {} to {}, `estimate_after` gives {followed:?}, unlike `estimate`",
                        show(state),
                        show(next)
                    )
                };
                (!followed.is_close(heuristic.estimate(space, next)))
                    .then(|| (Fault::Drift, message()))
            };
            checker.fault_in_place(state, &drift)
        }));
        self
    }

    #[inline(never)]
    fn fault_in_place(&self, state: &S::State, drift: &Drift<'_, S>) -> Option<(Fault, String)> {
        let (Self { space, show, .. }, mut expected) = (self, self.successors(state).ok()?);
        let wrong = |what: &str| Some((Fault::BadInPlace, format!("from {}, {what}", show(state))));
        // `kept` has the least cost of each state that two unpruned moves reach. `all` has every pair of moves, pruned
        // or not.
        let (mut kept, mut all) = (FxHashMap::default(), Vec::new());
        let mut keep = |end: S::State, cost: CostOf<S>| {
            kept.entry(end).and_modify(|known| *known = least(*known, cost)).or_insert(cost);
        };
        keep(state.clone(), Cost::ZERO);
        let original = space.to_board(state);
        for (step, cost) in space.moves(&original, None) {
            let mut board = original.clone();
            space.make(&mut board, step);
            let next = space.to_state(&board);
            let found = (canonical(*space, &next), cost);
            let Some(position) = expected.iter().position(|other| *other == found) else {
                return wrong(&format!(
                    "a move made in place gives {}, which is not a successor at that cost",
                    show(&next)
                ));
            };
            keep(expected.swap_remove(position).0, cost.total());
            if let fault @ Some(_) = drift(step, &next) {
                return fault;
            }
            space.unmake(&mut board, step);
            if space.to_state(&board) != *state {
                return wrong("`unmake` does not undo `make`");
            }
            space.make(&mut board, step);
            for last in [Some(step), None] {
                for (second, more) in Vec::from_iter(space.moves(&board, last)) {
                    space.make(&mut board, second);
                    let end = canonical(*space, &space.to_state(&board));
                    space.unmake(&mut board, second);
                    match cost.total().checked_add(more.total()) {
                        Some(both) if last.is_some() => keep(end, both),
                        Some(both) => all.push((next.clone(), end, both)),
                        None => {}
                    }
                }
            }
        }
        match all.iter().find(|(_, end, both)| kept.get(end).is_none_or(|known| known > both)) {
            Some((next, ..)) => wrong(&format!(
                "a move is left out at {} that neither leads back nor has a shortcut",
                show(next)
            )),
            None => wrong(&format!("no move made in place gives {}", show(&expected.first()?.0))),
        }
    }
}

/// Returns a message if a heuristic's incremental estimate for a move differs from its full estimate of the resulting
/// state.
type Drift<'a, S> =
    dyn Fn(<S as InPlace>::Move, &<S as StateSpace>::State) -> Option<(Fault, String)> + 'a;
