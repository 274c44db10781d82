//! A search with its types erased. States are padded byte strings, and are processed in batches.

use std::collections::{BTreeSet, HashSet};
use std::ops::Deref;

use search_core::{Encoded, Limits, Search, StopReason, Successors, Unit, check_declarations};

use crate::error::Error;
use crate::key::{self, MAX_BYTES};

/// The number of states near the starts whose successors are included in the fingerprint.
const SAMPLE: usize = 1000;
/// The approximate number of moves that are generated to check the space's declarations before a search.
pub(crate) const DECLARATION_CHECK_MOVES: u64 = 20_000;

type Expand<'a> = Box<dyn Fn(&[u8], &mut Vec<u8>) -> Result<(), StopReason> + Sync + 'a>;

/// Appends the successors of one state, and checks that each successor survives encoding and decoding.
type ExpandChecked<'a> = dyn Fn(&[u8], &mut Vec<u8>) -> Result<(), Error> + 'a;

pub(crate) struct Job<'a> {
    /// The length of an encoded state, in bytes.
    pub width: usize,
    /// The length of an encoded state with its padding, in bytes.
    pub stride: usize,
    pub starts: Vec<u8>,
    pub is_reversible: bool,
    /// The limits of the search. Every move costs 1, so a cost limit is stored as a depth limit.
    pub limits: Limits,
    /// The reason to report at the depth limit. It is `CostLimit` if that limit came from a cost limit.
    pub depth_limit_reason: StopReason,
    /// Appends the successors of a batch of states to the vector.
    pub expand: Expand<'a>,
    /// A checksum of the starts and of the moves near them. Together with the name, it identifies the problem.
    pub fingerprint: u32,
}

impl<'a> Job<'a> {
    /// Creates the job for `search`. It uses only the starts for which `keep` returns true.
    pub fn new<S, P>(search: &'a Search<P>, keep: &dyn Fn(&S::State) -> bool) -> Result<Self, Error>
    where
        S: Encoded<Cost = Unit> + Sync + 'a,
        P: Deref<Target = S>,
    {
        let (space, width) = (search.space(), search.space().encoded_len());
        if !(1..=MAX_BYTES).contains(&width) {
            return Err(Error::UnsupportedWidth(width));
        }
        check_declarations(space, search.starts(), |_, _| false, DECLARATION_CHECK_MOVES)
            .map_err(Error::InvalidSpace)?;
        let stride = 8 * key::words(width);
        let append = move |mut state: S::State, bytes: &mut Vec<u8>| {
            space.canonicalize(&mut state);
            let end = bytes.len();
            bytes.resize(end + stride, 0);
            space.try_encode(&state, &mut bytes[end..end + width]).map(|()| state)
        };
        let expand = move |parents: &[u8], bytes: &mut Vec<u8>| {
            let mut moves = Successors::new();
            for parent in parents.chunks_exact(stride) {
                let mut moves = moves.of(space, &space.decode(&parent[..width]))?;
                moves.try_for_each(|step| append(step.1, bytes).map(drop))?;
            }
            Ok(())
        };

        let append_checked = |state: S::State, bytes: &mut Vec<u8>| {
            let first = bytes.len();
            let state = append(state, bytes).map_err(Error::InvalidSpace)?;
            if space.decode(&bytes[first..][..width]) == state {
                Ok(())
            } else {
                Err(Error::BadEncoding)
            }
        };
        let mut starts = Vec::new();
        for start in search.starts().iter().filter(|start| keep(start)) {
            append_checked(start.clone(), &mut starts)?;
        }
        let fingerprint = fingerprint(&starts, stride, &|parent, bytes| {
            let mut moves = Successors::new();
            // Ignore a failure to list the moves here, because the search itself will report it.
            let Ok(mut moves) = moves.of(space, &space.decode(&parent[..width])) else {
                return Ok(());
            };
            moves.try_for_each(|(_, state, _)| append_checked(state, bytes))
        })?;
        let mut limits = search.current_limits().clone();
        let by_cost =
            search.current_max_cost().filter(|&cost| limits.depth.is_none_or(|depth| cost < depth));
        limits.depth = by_cost.or(limits.depth);
        let depth_limit_reason =
            if by_cost.is_some() { StopReason::CostLimit } else { StopReason::DepthLimit };
        let (is_reversible, expand) = (space.is_reversible(), Box::new(expand));
        Ok(Self {
            width,
            stride,
            starts,
            is_reversible,
            limits,
            depth_limit_reason,
            expand,
            fingerprint,
        })
    }

    /// Returns an error if the layer at `depth` is beyond the depth limit.
    pub fn check_depth(&self, depth: usize) -> Result<(), StopReason> {
        if self.limits.depth.is_some_and(|limit| depth > limit as usize) {
            Err(self.depth_limit_reason.clone())
        } else {
            Ok(())
        }
    }
}

/// Computes a checksum of the starts and of the successors of the first states. Each list of states is sorted first, so
/// the order in which a space lists its moves does not matter.
fn fingerprint(starts: &[u8], stride: usize, expand: &ExpandChecked<'_>) -> Result<u32, Error> {
    let mut checksum = crc32fast::Hasher::new();
    let (mut queue, mut seen, mut states) = (Vec::new(), HashSet::new(), starts.to_vec());
    for next in 0.. {
        for state in BTreeSet::from_iter(states.chunks_exact(stride)) {
            checksum.update(state);
            if queue.len() < SAMPLE && seen.insert(state.to_vec()) {
                queue.push(state.to_vec());
            }
        }
        let Some(parent) = queue.get(next) else { break };
        states.clear();
        expand(parent, &mut states)?;
    }
    Ok(checksum.finalize())
}
