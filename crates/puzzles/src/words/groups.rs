//! Which words are a letter apart.
//!
//! Words that differ only in one place form a group, such as `c_ld`. A word's neighbours are the
//! others in its groups, so the list takes room for its letters and not for its pairs.

use std::hash::BuildHasher;

use super::Word;
use super::vocabulary::{MAX_LETTERS, Vocabulary};
use crate::sort::bucket_sorted;

/// Marks the first member of a group.
const FIRST: u32 = 1 << 31;
/// The words of so many groups are fetched from memory together.
const BATCH: usize = 64;

pub(super) struct Groups {
    /// The groups of two or more, end to end.
    members: Vec<u32>,
    /// A chain through each word's places among the members: its first, and for each the next.
    first: Vec<u32>,
    next: Vec<u32>,
}

impl Groups {
    pub fn new(words: &Vocabulary) -> Self {
        let members = members(words);
        let (mut first, mut next) = (vec![u32::MAX; words.len()], vec![0; members.len()]);
        for (at, member) in members.iter().enumerate().rev() {
            next[at] = std::mem::replace(&mut first[(member & !FIRST) as usize], at as u32);
        }
        Self { members, first, next }
    }

    #[inline]
    pub fn neighbours(&self, Word(word): Word) -> impl Iterator<Item = Word> {
        let follow = |chain: &[u32], at: usize| {
            chain.get(at).filter(|&&to| to != u32::MAX).map(|&to| to as usize)
        };
        let places = std::iter::successors(follow(&self.first, word as usize), move |&at| {
            follow(&self.next, at)
        });
        let others = places.flat_map(|at| {
            let start =
                self.members[..=at].iter().rposition(|member| member & FIRST != 0).unwrap_or(0);
            let after = self.members[at + 1..].iter().take_while(|&member| member & FIRST == 0);
            self.members[start..at].iter().chain(after)
        });
        others.map(|member| Word(member & !FIRST))
    }
}

/// The groups for the first letter, then those for the second, and so on.
fn members(words: &Vocabulary) -> Vec<u32> {
    let (mut members, hasher) = (Vec::new(), search_trace::Keyed::new());
    let mut long_enough = Vec::from_iter(0..words.len() as u32);
    for place in 0..MAX_LETTERS {
        let others = |word: u32| words.around(Word(word), place);
        // Sorting by a hash brings each group together without looking letters up at random.
        let mut hashes = Vec::with_capacity(long_enough.len());
        long_enough.retain(|&word| {
            others(word)
                .map(|others| hashes.push(BuildHasher::hash_one(&hasher, others) as u32))
                .is_some()
        });
        let entries = hashes
            .iter()
            .zip(&long_enough)
            .map(|(&hash, &word)| u64::from(hash) << 32 | u64::from(word));
        let mut sorted = bucket_sorted(entries, 1 << 32, |entry| (entry >> 32) as u32);

        let mut alike = sorted
            .chunk_by_mut(|a, b| a >> 32 == b >> 32)
            .filter(|alike| alike.len() > 1)
            .peekable();
        while alike.peek().is_some() {
            let batch = Vec::from_iter(alike.by_ref().take(BATCH));
            words.fetch(
                batch.iter().flat_map(|alike| alike.iter()).map(|&entry| Word(entry as u32)),
            );
            batch.into_iter().for_each(|alike| add_groups(alike, &mut members, others));
        }
    }
    members
}

/// Adds the groups among entries that have one hash. They are nearly always a single group.
fn add_groups<K: Ord>(alike: &mut [u64], members: &mut Vec<u32>, key: impl Fn(u32) -> K) {
    let mut add = |group: &[u64]| {
        members.push(group[0] as u32 | FIRST);
        members.extend(group[1..].iter().map(|&entry| entry as u32));
    };
    let key = |entry: &u64| key(*entry as u32);
    let first = key(&alike[0]);
    if alike[1..].iter().all(|entry| key(entry) == first) {
        return add(alike);
    }
    alike.sort_by_key(key);
    alike.chunk_by(|a, b| key(a) == key(b)).filter(|group| group.len() > 1).for_each(add);
}
