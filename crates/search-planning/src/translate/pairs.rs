//! Finds the pairs of facts that can hold together, by the h² analysis (Haslum and Geffner 2000).
//!
//! Two facts whose pair is never reached are mutually exclusive.

use search_core::StopReason;
use smallvec::SmallVec;

use crate::bits::{Pairs, contains, insert, intersect, members, remove};
use crate::watch::Watch;

/// The analysis is skipped for more facts than this. Its matrix then takes 50 MB.
pub(super) const MAX_FACTS: usize = 20_000;

type Numbers = SmallVec<[u32; 4]>;

/// An action as the analysis sees it.
#[derive(Default)]
pub(super) struct Step {
    pub required: Numbers,
    pub added: Numbers,
    pub deleted: SmallVec<[std::ops::Range<u32>; 2]>,
    /// Only facts that are allowed together with all of these can hold after the step.
    pub afterwards: Numbers,
}

/// Returns the pairs that can be reached from the `initial` facts, and whether each step can be applied.
///
/// A pair that is not `allowed` is never reached. A fact paired with itself stands for that fact alone.
pub(super) fn reachable_pairs(
    facts: usize,
    initial: &[u64],
    steps: &[Step],
    allowed: Option<&Pairs>,
    watch: &Watch<'_>,
) -> Result<(Pairs, Vec<bool>), StopReason> {
    let mut pairs = Pairs::new(facts);
    for fact in initial.iter().enumerate().flat_map(|(index, &word)| members(index, word)) {
        pairs.row_mut(fact).copy_from_slice(initial);
        allowed.inspect(|allowed| intersect(pairs.row_mut(fact), allowed.row(fact)));
    }
    let (mut singles, mut current) = (initial.to_vec(), initial.to_vec());
    // A step is applied again only if the pairs of a fact that it requires have changed since the last time.
    let (mut clock, mut changed_at, mut applied_at) = (1_u64, vec![1; facts], vec![0; steps.len()]);
    let mut is_applicable = vec![false; steps.len()];
    let mut last_change = clock;
    loop {
        let began = clock;
        for (index, step) in steps.iter().enumerate() {
            let newest = step.required.iter().map(|&fact| changed_at[fact as usize]).max();
            if newest.unwrap_or(last_change) <= applied_at[index] {
                continue;
            }
            (applied_at[index], clock) = (clock, clock + 1);
            watch.step(pairs.words)?;
            let holds = |&a: &u32| step.required.iter().all(|&b| pairs.has(a, b));
            if !is_applicable[index] && !step.required.iter().all(holds) {
                continue;
            }
            is_applicable[index] = true;
            current.copy_from_slice(&singles);
            step.required.iter().for_each(|&fact| intersect(&mut current, pairs.row(fact)));
            step.deleted.iter().cloned().flatten().for_each(|fact| remove(&mut current, fact));
            step.added.iter().for_each(|&fact| insert(&mut current, fact));
            allowed.inspect(|allowed| {
                step.afterwards.iter().for_each(|&fact| intersect(&mut current, allowed.row(fact)))
            });
            for &added in step.added.iter().filter(|&&added| contains(&current, added)) {
                insert(&mut singles, added);
                for (word, &holding) in current.iter().enumerate() {
                    let mask = allowed.map_or(!0, |allowed| allowed.row(added)[word]);
                    let new = holding & mask & !pairs.row(added)[word];
                    for other in members(word, new) {
                        insert(pairs.row_mut(added), other);
                        insert(pairs.row_mut(other), added);
                        (changed_at[added as usize], changed_at[other as usize], last_change) =
                            (clock, clock, clock);
                    }
                }
            }
        }
        if last_change <= began {
            return Ok((pairs, is_applicable));
        }
    }
}
