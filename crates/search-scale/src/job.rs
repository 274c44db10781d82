//! A search with its types taken away: states are padded bytes, handled a batch at a time.

use std::collections::{BTreeSet, HashSet};
use std::ops::Deref;

use search_core::{Encoded, Limits, Search, StopReason, Successors, Unit, check_declarations};

use crate::error::Error;
use crate::key::{self, MAX_BYTES};

/// The states near the starts whose moves go into a fingerprint.
const SAMPLE: usize = 1000;
/// About how many moves are listed to test the space's declarations before a search.
pub(crate) const AUDIT_WORK: u64 = 20_000;

type Expand<'a> = Box<dyn Fn(&[u8], &mut Vec<u8>) -> Result<(), StopReason> + Sync + 'a>;

/// Appends the successors of one state, and checks that each decodes to what was encoded.
type ExpandChecked<'a> = dyn Fn(&[u8], &mut Vec<u8>) -> Result<(), Error> + 'a;

pub(crate) struct Job<'a> {
    /// The bytes of a state, without and with the padding.
    pub width: usize,
    pub stride: usize,
    pub starts: Vec<u8>,
    pub is_reversible: bool,
    /// With a limit on cost as one on depth, and the reason to give for meeting it.
    pub limits: Limits,
    pub too_deep: StopReason,
    /// Appends the successors of some states.
    pub expand: Expand<'a>,
    /// A checksum of the starts and the moves near them. With the name, it tells problems apart.
    pub fingerprint: u32,
}

impl<'a> Job<'a> {
    /// The job of searching from those of `search`'s starts that `keep` accepts.
    pub fn new<S, P>(search: &'a Search<P>, keep: &dyn Fn(&S::State) -> bool) -> Result<Self, Error>
    where
        S: Encoded<Cost = Unit> + Sync + 'a,
        P: Deref<Target = S>,
    {
        let (space, width) = (search.space(), search.space().encoded_len());
        if !(1..=MAX_BYTES).contains(&width) {
            return Err(Error::UnsupportedWidth(width));
        }
        check_declarations(space, search.starts(), |_, _| false, AUDIT_WORK)
            .map_err(Error::Unfit)?;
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
            let state = append(state, bytes).map_err(Error::Unfit)?;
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
            // If the moves cannot be listed, the search will say so.
            let Ok(mut moves) = moves.of(space, &space.decode(&parent[..width])) else {
                return Ok(());
            };
            moves.try_for_each(|(_, state, _)| append_checked(state, bytes))
        })?;
        let mut limits = search.current_limits().clone();
        let by_cost =
            search.current_max_cost().filter(|&cost| limits.depth.is_none_or(|depth| cost < depth));
        limits.depth = by_cost.or(limits.depth);
        let too_deep =
            if by_cost.is_some() { StopReason::CostLimit } else { StopReason::DepthLimit };
        let (is_reversible, expand) = (space.is_reversible(), Box::new(expand));
        Ok(Self { width, stride, starts, is_reversible, limits, too_deep, expand, fingerprint })
    }

    /// Whether the layer at `depth` may be made.
    pub fn allows(&self, depth: usize) -> Result<(), StopReason> {
        if self.limits.depth.is_some_and(|limit| depth > limit as usize) {
            Err(self.too_deep.clone())
        } else {
            Ok(())
        }
    }
}

/// A checksum of the starts and of the successors of the first states. Each list of states is sorted first, so the order in
/// which a space gives its moves plays no part.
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
