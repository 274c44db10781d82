//! Checks the capabilities that exist only for speed. Each must agree with `successors`.

use super::{Checker, Fault};
use crate::pattern::Blur;
use crate::space::{Encoded, Problem, Ranked, StateSpace};

/// A check of one state. It returns what is wrong at that state.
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
            // A state that is too long to encode can still be searched in memory, so this is not a fault.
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
}
