//! Chooses groups of mutually exclusive facts. Each group becomes one variable.

use std::collections::BinaryHeap;

use rustc_hash::{FxHashMap, FxHashSet};
use search_core::StopReason;

use crate::bits::{Lists, Pairs};
use crate::ground::{Action, Grounded};
use crate::watch::Watch;

/// A fact may begin a new candidate group until it is in this many.
const MAX_GROUPS_PER_FACT: u8 = 4;

/// Returns the facts that an action makes true, or those that it makes false.
pub(super) fn changed(action: &Action, sign: bool) -> impl Iterator<Item = u32> {
    action.effects.iter().filter(move |effect| effect.2 == sign).map(|effect| effect.1)
}

/// Returns disjoint groups of at least two facts. A fact that `is_separate` is in none of them.
pub(super) fn choose(
    task: &Grounded,
    is_separate: &[bool],
    pairs: &Pairs,
    watch: &Watch<'_>,
) -> Result<Vec<Vec<u32>>, StopReason> {
    let candidates = candidates(task, is_separate, pairs, watch)?;
    let mut is_covered = vec![false; task.facts.len()];
    let mut heap = BinaryHeap::from_iter(
        candidates.iter().enumerate().map(|(index, group)| (group.len(), !index)),
    );
    let mut groups = Vec::new();
    // Take the group with the most facts that are not covered yet. A size in the heap may be out of date.
    while let Some((size, index)) = heap.pop() {
        let group = Vec::from_iter(
            candidates[!index].iter().copied().filter(|&fact| !is_covered[fact as usize]),
        );
        if group.len() == size {
            group.iter().for_each(|&fact| is_covered[fact as usize] = true);
            groups.push(group);
        } else if group.len() > 1 {
            heap.push((group.len(), index));
        }
    }
    remove_uncertain(task, pairs, &mut groups);
    groups.retain(|group| group.len() > 1);
    Ok(groups)
}

/// Grows groups along the actions that replace one fact by another. Such a group tends to describe one thing, such as the
/// position of a truck, which makes it a good variable for a pattern.
fn candidates(
    task: &Grounded,
    is_separate: &[bool],
    pairs: &Pairs,
    watch: &Watch<'_>,
) -> Result<Vec<Vec<u32>>, StopReason> {
    let mut links = FxHashSet::default();
    let is_usable = |fact: &u32| !is_separate[*fact as usize] && pairs.has(*fact, *fact);
    for action in &task.actions {
        watch.step(action.effects.len())?;
        for deleted in changed(action, false).filter(is_usable) {
            for added in changed(action, true)
                .filter(|added| is_usable(added) && !pairs.has(deleted, *added))
            {
                links.extend([(deleted, added), (added, deleted)]);
            }
        }
    }
    let mut links = Vec::from_iter(links);
    links.sort_unstable();
    let neighbours = Lists::new(task.facts.len(), links.iter().copied());

    let mut groups_of = vec![Vec::new(); task.facts.len()];
    let mut groups = Vec::new();
    for &(first, second) in links.iter().filter(|link| link.0 < link.1) {
        let [of_first, of_second]: [&Vec<usize>; 2] =
            [first, second].map(|fact| &groups_of[fact as usize]);
        if of_first.len().min(of_second.len()) >= MAX_GROUPS_PER_FACT.into()
            || of_first.iter().any(|group| of_second.contains(group))
        {
            continue;
        }
        let group = grow([first, second], &neighbours, pairs, watch)?;
        group.iter().for_each(|&fact| groups_of[fact as usize].push(groups.len()));
        groups.push(group);
    }
    Ok(groups)
}

/// Repeatedly adds the fact that has the most links to the group, among those that exclude all of its members.
fn grow(
    seeds: [u32; 2],
    neighbours: &Lists<u32>,
    pairs: &Pairs,
    watch: &Watch<'_>,
) -> Result<Vec<u32>, StopReason> {
    let mut compatible = vec![0; pairs.words];
    let (mut group, mut links) = (Vec::new(), FxHashMap::<u32, u32>::default());
    let mut heap = BinaryHeap::from(seeds.map(|seed| (u32::MAX, !seed)));
    while let Some((_, inverted)) = heap.pop() {
        let fact = !inverted;
        // A member is compatible with itself, so this also skips the facts that are in the group already.
        if crate::bits::contains(&compatible, fact) {
            continue;
        }
        watch.step(pairs.words + neighbours.get(fact).len())?;
        group.push(fact);
        compatible.iter_mut().zip(pairs.row(fact)).for_each(|(word, row)| *word |= row);
        for &neighbour in
            neighbours.get(fact).iter().filter(|&&other| !crate::bits::contains(&compatible, other))
        {
            let count = links.entry(neighbour).or_default();
            *count += 1;
            heap.push((*count, !neighbour));
        }
    }
    group.sort_unstable();
    Ok(group)
}

/// Removes each fact that an action deletes without knowing whether it is true. The new value of the fact's variable would
/// depend on the old one, unless the action also adds a fact of the same group.
fn remove_uncertain(task: &Grounded, pairs: &Pairs, groups: &mut [Vec<u32>]) {
    let mut group_of = vec![None; task.facts.len()];
    for (index, group) in groups.iter().enumerate() {
        group.iter().for_each(|&fact| group_of[fact as usize] = Some(index));
    }
    let mut has_changed = true;
    while std::mem::take(&mut has_changed) {
        for action in &task.actions {
            for deleted in changed(action, false) {
                let Some(group) = group_of[deleted as usize] else { continue };
                let is_known = action
                    .precondition
                    .required_facts()
                    .any(|fact| fact == deleted || !pairs.has(fact, deleted));
                if !is_known
                    && changed(action, true).all(|added| group_of[added as usize] != Some(group))
                {
                    groups[group].retain(|&fact| fact != deleted);
                    (group_of[deleted as usize], has_changed) = (None, true);
                }
            }
        }
    }
}
