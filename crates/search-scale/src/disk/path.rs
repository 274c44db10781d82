//! Recovers a path from the layers on disk. The layers store no parent links, so each parent is found by a scan.

use search_core::{Contract, StopReason};

use super::sweep::Sweep;
use crate::error::Halt;
use crate::key::{self, Key};

/// Returns the encoded states of a path from a start to `goal`, which lies in the layer at `depth`.
pub(super) fn recover<const N: usize>(
    sweep: &Sweep<'_>,
    goal: Key<N>,
    depth: usize,
) -> Result<Vec<u8>, Halt> {
    let mut path = vec![goal];
    for depth in (0..depth).rev() {
        let broken = StopReason::BrokenContract(Contract::PathDoesNotReplay);
        path.push(parent(sweep, path[path.len() - 1], depth)?.ok_or(broken)?);
    }
    let mut states = Vec::new();
    path.iter().rev().for_each(|key| key::append(key, &mut states));
    Ok(states)
}

/// Finds a state in the layer at `depth` that has a move to `child`.
fn parent<const N: usize>(
    sweep: &Sweep<'_>,
    child: Key<N>,
    depth: usize,
) -> Result<Option<Key<N>>, Halt> {
    let (job, mut state, mut neighbours) = (sweep.job, Vec::new(), Vec::new());
    if job.is_reversible {
        key::append(&child, &mut state);
        (job.expand)(&state, &mut neighbours)?;
        let mut neighbours: Vec<Key<N>> = key::from_bytes(&neighbours).collect();
        neighbours.sort_unstable();
        return sweep.find(depth, |states| {
            Ok(key::from_bytes(states).position(|key| neighbours.binary_search(&key).is_ok()))
        });
    }
    // Moves are not reversible, so expand the layer again. First find a batch that generates the child, and then find
    // the parent within that batch.
    let reaches = |states: &[u8]| {
        let mut successors = Vec::new();
        (job.expand)(states, &mut successors)
            .map(|()| key::from_bytes(&successors).any(|key| key == child))
    };
    sweep.find(depth, |states| {
        let mut each = states.chunks_exact(job.stride);
        Ok(reaches(states)?.then(|| each.position(|state| reaches(state) == Ok(true))).flatten())
    })
}
