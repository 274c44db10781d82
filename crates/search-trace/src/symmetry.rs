//! Under a symmetry, events carry the representatives that an engine stores. People want their own states.

use std::ops::Deref;

use indexmap::IndexSet;
use search_core::{Search, Side, StateSpace, Successors};

use crate::trace::Step;

/// For each stored state, the one that the moves from the real start first gave, where that is another. Each step
/// is given the action that leads on from its real parent.
pub(crate) fn real_states<S: StateSpace>(
    search: &Search<impl Deref<Target = S>>,
    stored: &IndexSet<S::State, crate::Keyed>,
    steps: &mut [Step],
    show_action: &dyn Fn(&S::Action) -> String,
) -> Vec<Option<S::State>> {
    let space = search.space();
    let number = |state: &S::State| {
        let mut state = state.clone();
        space.canonicalize(&mut state);
        stored.get_index_of(&state)
    };
    let mut real = vec![None; stored.len()];
    for (index, start) in search.starts().iter().filter_map(|start| Some((number(start)?, start))) {
        real[index].get_or_insert_with(|| start.clone());
    }
    // The moves of the latest parent that no step has taken, with the next one last.
    let (mut successors, mut parent, mut moves) = (Successors::new(), None, Vec::new());
    for step in steps.iter_mut().filter(|step| step.side == Side::Forward) {
        let Some(from) = step.parent else { continue };
        let is_twin = real[from].as_ref().is_some_and(|real| *real != stored[from]);
        if real[step.state].is_some() && !is_twin {
            continue;
        }
        if parent.replace(from) != Some(from) {
            let listed = successors
                .of(space, real[from].as_ref().unwrap_or(&stored[from]))
                .into_iter()
                .flatten();
            moves = listed
                .rev()
                .filter_map(|(action, next, _)| Some((number(&next)?, action, next)))
                .collect();
        }
        if let Some(at) = moves.iter().rposition(|listed| listed.0 == step.state) {
            let (_, action, next) = moves.remove(at);
            step.action = if is_twin { Some(show_action(&action)) } else { step.action.take() };
            real[step.state].get_or_insert(next);
        }
    }
    real.into_iter().zip(stored).map(|(real, stored)| real.filter(|real| real != stored)).collect()
}
