//! A search with its types taken away: states are padded bytes, handled a batch at a time.

use std::collections::{BTreeMap, HashSet};
use std::ops::Deref;

use search_core::{Encoded, Limits, Search, StopReason, Successors, Unit, check_declarations};

use crate::error::Error;
use crate::key::{self, MAX_BYTES};

/// The states near the starts whose moves go into a fingerprint.
const SAMPLE: usize = 1000;
/// About how many moves are listed to test the space's declarations before a search.
pub(crate) const AUDIT_WORK: u64 = 20_000;

type Expand<'a> = Box<dyn Fn(&[u8], &mut Vec<u8>) -> Result<(), StopReason> + Sync + 'a>;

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

        let mut starts = Vec::new();
        let kept = search.starts().iter().filter(|start| keep(start));
        let states = kept.map(|start| append(start.clone(), &mut starts)).collect::<Result<_, _>>();
        let fingerprint = fingerprint(space, states.map_err(Error::Unfit)?, |state| {
            let mut bytes = Vec::new();
            let state = append(state, &mut bytes).map_err(Error::Unfit)?;
            if space.decode(&bytes[..width]) == state {
                Ok((bytes, state))
            } else {
                Err(Error::BadEncoding)
            }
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

/// Each list of states is sorted first, so the order in which a space gives its moves plays no part.
fn fingerprint<S: Encoded>(
    space: &S,
    starts: Vec<S::State>,
    encode: impl Fn(S::State) -> Result<(Vec<u8>, S::State), Error>,
) -> Result<u32, Error> {
    let (mut checksum, mut moves) = (crc32fast::Hasher::new(), Successors::new());
    let (mut queue, mut seen, mut states) = (Vec::new(), HashSet::new(), starts);
    for next in 0.. {
        let (bytes, mut list): (Vec<_>, Vec<_>) = states
            .into_iter()
            .map(|state| encode(state).map(|(bytes, state)| (bytes, Some(state))))
            .collect::<Result<_, _>>()?;
        for (bytes, at) in in_order(bytes) {
            checksum.update(&bytes);
            if queue.len() < SAMPLE && seen.insert(bytes) {
                queue.extend(list[at].take());
            }
        }
        let Some(state) = queue.get(next) else { break };
        // If the moves cannot be listed, the search will say so.
        states = moves.of(space, state).into_iter().flatten().map(|step| step.1).collect();
    }
    Ok(checksum.finalize())
}

/// The distinct items in order, each with a place at which it stood.
fn in_order(items: Vec<Vec<u8>>) -> BTreeMap<Vec<u8>, usize> {
    items.into_iter().zip(0..).collect()
}
