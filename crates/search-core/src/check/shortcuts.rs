//! Checks of the capabilities that exist for speed: each must agree with the plain moves.

use super::{Checker, Fault};
use crate::cost::{Cost, EdgeCost};
use crate::heuristic::Incremental;
use crate::path::canonical;
use crate::pattern::Blur;
use crate::space::{Encoded, InPlace, Problem, Ranked, StateSpace};

/// Looks at one state, and says what is wrong there.
pub(super) type Shortcut<'a, S> =
    Box<dyn Fn(&Checker<'a, S>, &<S as crate::StateSpace>::State) -> Option<(Fault, String)> + 'a>;

impl<'a, S: StateSpace> Checker<'a, S> {
    /// Checks that ranks are in range, that `unrank` undoes `rank`, and that `successor_ranks`
    /// matches the successors.
    pub fn ranks(mut self) -> Self
    where
        S: Ranked,
    {
        self.shortcuts.push(Box::new(|checker, state| {
            let (space, count) = (checker.space, checker.space.rank_count());
            if count == u64::MAX || checker.is_unsolvable(state) {
                return None;
            }
            let (rank, shown) = (space.rank(state), || (checker.show)(state));
            let (mut quick, mut plain) = (Vec::new(), Vec::new());
            if rank < count && space.successor_ranks(rank, |rank| quick.push(rank)) {
                plain.extend(checker.successors(state).ok()?.iter().map(|next| space.rank(&next.0)));
            }
                        let message = if rank >= count {
                format!("{} has rank {rank}, but there are {count} ranks", shown())
            } else if space.unrank(rank) != *state {
                format!("{} has rank {rank}, which unranks to {}", shown(), (checker.show)(&space.unrank(rank)))
            } else if quick != plain {
                format!("the successors of {} have ranks {plain:?}, but `successor_ranks` gives {quick:?}", shown())
            } else {
                return None;
            };
            Some((Fault::BadRank, message))
        }));
        self
    }

    /// Checks that `decode` undoes `encode`.
    pub fn encoding(mut self) -> Self
    where
        S: Encoded,
    {
        self.shortcuts.push(Box::new(|Checker { space, show, .. }, state| {
            let mut bytes = vec![0; space.encoded_len()];
            // A state that is too long for a disk is no fault in memory.
            space.try_encode(state, &mut bytes).ok()?;
            let decoded = Some(space.decode(&bytes)).filter(|decoded| decoded != state)?;
            Some((
                Fault::BadEncoding,
                format!(
                    "{} is encoded as {bytes:?}, which decodes to {}",
                    show(state),
                    show(&decoded)
                ),
            ))
        }));
        self
    }

    /// Checks that a blur keeps every move and every goal.
    pub fn blur<F: Fn(&S::State) -> S::State + 'a>(mut self, blur: Blur<'a, S, F>) -> Self
    where
        S: Problem,
    {
        self.shortcuts.push(Box::new(move |checker, state| {
            Some((Fault::UnsoundBlur, blur.fault(state, &checker.show)?))
        }));
        self
    }

    /// Checks that moves made in place match the successors and can be unmade, and that
    /// `heuristic` follows them.
    pub fn in_place(mut self, heuristic: impl Incremental<S> + 'a) -> Self
    where
        S: InPlace,
    {
        self.shortcuts.push(Box::new(move |checker, state| {
            let Checker { space, show, .. } = checker;
            let wrong =
                |what: &str| Some((Fault::BadInPlace, format!("from {}, {what}", show(state))));
            let (original, estimate) = (space.to_board(state), heuristic.estimate(space, state));
            let successors = checker.successors(state).ok()?;
            let mut expected = successors.clone();
            for (step, cost) in space.moves(&original, None) {
                let (mut board, followed) = (
                    original.clone(),
                    heuristic.estimate_after(
                        space,
                        &original,
                        estimate,
                        &mut heuristic.memo(space, state),
                        step,
                    ),
                );
                space.make(&mut board, step);
                let next = space.to_state(&board);
                let Some(position) =
                    expected.iter().position(|other| *other == (canonical(*space, &next), cost))
                else {
                    return wrong(&format!(
                        "a move made in place gives {}, which is not a successor at that cost",
                        show(&next)
                    ));
                };
                expected.swap_remove(position);
                if !followed.is_close(heuristic.estimate(space, &next)) {
                    return Some((
                        Fault::Drift,
                        format!(
                            "from {} to {}, `estimate_after` gives {followed:?}, unlike `estimate`",
                            show(state),
                            show(&next)
                        ),
                    ));
                }
                for (skipped, more) in space
                    .moves(&board, None)
                    .filter(|other| space.moves(&board, Some(step)).all(|kept| kept.0 != other.0))
                {
                    let mut back = board.clone();
                    space.make(&mut back, skipped);
                    let (end, both) = (
                        canonical(*space, &space.to_state(&back)),
                        cost.total().checked_add(more.total()),
                    );
                    let is_shortcut = |(next, cost): &(S::State, S::Cost)| {
                        *next == end && both.is_none_or(|both| cost.total() <= both)
                    };
                    let is_reached = |(other, first): (S::Move, S::Cost)| {
                        let mut board = original.clone();
                        space.make(&mut board, other);
                        let mut kept = Vec::from_iter(space.moves(&board, Some(other))).into_iter();
                        kept.any(|(last, second)| {
                            space.make(&mut board, last);
                            let is_same = canonical(*space, &space.to_state(&board)) == end;
                            space.unmake(&mut board, last);
                            is_same
                                && both.is_none_or(|both| {
                                    first
                                        .total()
                                        .checked_add(second.total())
                                        .is_some_and(|sum| sum <= both)
                                })
                        })
                    };
                    if end != *state
                        && !successors.iter().any(is_shortcut)
                        && !space.moves(&original, None).any(is_reached)
                    {
                        return wrong(&format!(
                            "a move is left out at {} that neither leads back nor has a shortcut",
                            show(&next)
                        ));
                    }
                }
                space.unmake(&mut board, step);
                if space.to_state(&board) != *state {
                    return wrong("`unmake` does not undo `make`");
                }
            }
            wrong(&format!("no move made in place gives {}", show(&expected.first()?.0)))
        }));
        self
    }
}
