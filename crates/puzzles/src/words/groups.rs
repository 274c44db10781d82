//! Finds the words that differ from a given word in one letter.
//!
//! Words that differ only at one position form a group, such as `c_ld`. A word's neighbours are the other members of its
//! groups. Memory therefore grows with the number of letters, and not with the number of neighbouring pairs.

use std::hash::BuildHasher;

use super::MAX_LETTERS;
use super::vocabulary::{Vocabulary, Word};
use crate::sort::bucket_sorted;

/// This bit is set on the first member of each group.
const FIRST: u32 = 1 << 31;
/// The words of this many groups are prefetched together.
const BATCH: usize = 64;

pub(super) struct Groups {
    /// The members of every group that has at least two, one group after another.
    members: Vec<u32>,
    /// For each word, its first position in `members`.
    first: Vec<u32>,
    /// For each position in `members`, the next position of the same word. `u32::MAX` ends the chain.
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

/// Returns the groups for the first letter, then the groups for the second letter, and so on.
fn members(words: &Vocabulary) -> Vec<u32> {
    let (mut members, hasher) = (Vec::new(), search_trace::Keyed::new());
    let mut long_enough = Vec::from_iter(0..words.len() as u32);
    for place in 0..MAX_LETTERS {
        let others = |word: u32| words.around(Word(word), place);
        // Sorting by a hash of the other letters brings each group together, and avoids random accesses to the words.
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

        let mut same_hash = sorted
            .chunk_by_mut(|a, b| a >> 32 == b >> 32)
            .filter(|same_hash| same_hash.len() > 1)
            .peekable();
        while same_hash.peek().is_some() {
            let batch = Vec::from_iter(same_hash.by_ref().take(BATCH));
            words.fetch(
                batch
                    .iter()
                    .flat_map(|same_hash| same_hash.iter())
                    .map(|&entry| Word(entry as u32)),
            );
            batch.into_iter().for_each(|same_hash| add_groups(same_hash, &mut members, others));
        }
    }
    members
}

/// Adds the groups among entries that have the same hash. Such entries nearly always form a single group.
fn add_groups<K: Ord>(same_hash: &mut [u64], members: &mut Vec<u32>, key: impl Fn(u32) -> K) {
    let mut add = |group: &[u64]| {
        members.push(group[0] as u32 | FIRST);
        members.extend(group[1..].iter().map(|&entry| entry as u32));
    };
    let key = |entry: &u64| key(*entry as u32);
    let first = key(&same_hash[0]);
    if same_hash[1..].iter().all(|entry| key(entry) == first) {
        return add(same_hash);
    }
    same_hash.sort_by_key(key);
    same_hash.chunk_by(|a, b| key(a) == key(b)).filter(|group| group.len() > 1).for_each(add);
}
