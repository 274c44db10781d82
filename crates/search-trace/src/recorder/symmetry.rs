//! Recovers the real states of a search under a symmetry.
//!
//! Events carry the canonical representatives that the engine stores, but a reader expects the states that the moves
//! produce.

use std::ops::Deref;

use indexmap::IndexSet;
use search_core::{Search, Side, StateSpace, Successors};

use crate::hasher::Keyed;
use crate::trace::Step;

/// Returns, for each stored state, the real state that the moves from the real start first produced. An entry is `None`
/// if the real state equals the stored state or is not known.
///
/// Also replaces the action of each forward step with the action that applies to its real parent.
pub(crate) fn real_states<S: StateSpace>(
    search: &Search<impl Deref<Target = S>>,
    stored: &IndexSet<S::State, Keyed>,
    steps: &mut [Step],
    show_action: &dyn Fn(&S::Action) -> String,
) -> Vec<Option<S::State>> {
    let space = search.space();
    let index_of = |state: &S::State| {
        let mut state = state.clone();
        space.canonicalize(&mut state);
        stored.get_index_of(&state)
    };
    let mut real = vec![None; stored.len()];
    for (index, start) in search.starts().iter().filter_map(|start| Some((index_of(start)?, start)))
    {
        real[index].get_or_insert_with(|| start.clone());
    }
    // `moves` holds the current parent's moves that no step has used yet, in reverse order.
    let (mut successors, mut parent, mut moves) = (Successors::new(), None, Vec::new());
    for step in steps.iter_mut().filter(|step| step.side == Side::Forward) {
        let Some(from) = step.parent else { continue };
        let parent_differs = real[from].as_ref().is_some_and(|real| *real != stored[from]);
        if real[step.state].is_some() && !parent_differs {
            continue;
        }
        if parent.replace(from) != Some(from) {
            let listed = successors
                .of(space, real[from].as_ref().unwrap_or(&stored[from]))
                .into_iter()
                .flatten();
            moves = listed
                .rev()
                .filter_map(|(action, next, _)| Some((index_of(&next)?, action, next)))
                .collect();
        }
        if let Some(at) = moves.iter().rposition(|listed| listed.0 == step.state) {
            let (_, action, next) = moves.remove(at);
            step.action =
                if parent_differs { Some(show_action(&action)) } else { step.action.take() };
            real[step.state].get_or_insert(next);
        }
    }
    real.into_iter().zip(stored).map(|(real, stored)| real.filter(|real| real != stored)).collect()
}
