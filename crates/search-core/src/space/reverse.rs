//! Finds the predecessors of a state in a reversible space.

use super::{Sink, StateSpace, Successors};

/// Pushes the moves into `state`, each of which is the reverse of a move out of it.
#[inline]
pub(super) fn push_predecessors<S: StateSpace>(
    space: &S,
    state: &S::State,
    out: &mut impl Sink<S>,
) {
    if !space.is_reversible() {
        out.fail("an empty `impl Predecessors` needs `is_reversible` to return true");
    } else if size_of::<S::Cost>() == 0 && (size_of::<S::Action>() == 0 || !out.wants_actions()) {
        // A move and its reverse differ only in ways that the sink ignores.
        space.successors(state, out);
    } else if let Err(error) = look_up_reverse_moves(space, state, out) {
        out.fail(error);
    }
}

fn look_up_reverse_moves<S: StateSpace>(
    space: &S,
    state: &S::State,
    out: &mut impl Sink<S>,
) -> Result<(), crate::SpaceError> {
    let (mut moves, mut here) = (Successors::new(), state.clone());
    space.canonicalize(&mut here);
    let neighbours = Vec::from_iter(moves.of(space, state)?.map(|(_, next, _)| next));
    let mut seen = rustc_hash::FxHashSet::default();
    for neighbour in neighbours.iter().filter(|&neighbour| seen.insert(neighbour)) {
        for (action, mut next, cost) in moves.of(space, neighbour)? {
            space.canonicalize(&mut next);
            if next == here {
                out.push(action, neighbour.clone(), cost);
            }
        }
    }
    Ok(())
}
