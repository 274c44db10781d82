//! A list of words as a state space.
//!
//! Words that differ only in one place form a group, such as `c_ld`. A word's neighbours are the
//! others in its groups, so the list takes room for its letters and not for its pairs.

use std::fmt;
use std::ops::Range;

use compact_str::CompactString;
use indexmap::{IndexMap, IndexSet};
use search_core::Ranked;
use search_core::prelude::*;
use unicode_segmentation::UnicodeSegmentation;

use super::{Error, Fault};
use crate::error::excerpt;
use crate::text;

/// The most words in a list.
pub const MAX_WORDS: usize = 20_000_000;
/// The most letters in a word.
pub const MAX_LETTERS: usize = 200;

/// A word, by its position in the list. [`Words::spelling`] gives its text.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Word(u32);

/// A list of words, with no goal. An action is the word that it makes, and the [`Distance`] is the
/// number of letters that differ.
pub struct Words {
    /// Each word's key, and its first spelling.
    words: IndexMap<CompactString, CompactString, ahash::RandomState>,
    /// Where each word's letters begin, and where the last one's end.
    starts: Vec<u32>,
    /// For each letter of each word: which letter it is, and its group among the `members`.
    letters: Vec<u32>,
    groups: Vec<Range<u32>>,
    members: Vec<Word>,
}

/// The form in which two spellings of a word are equal.
fn key(word: &str) -> String {
    text::tidy(&word.to_lowercase().replace('ς', "σ"))
}

impl Words {
    /// The list of these words. One that is repeated counts once.
    ///
    /// # Errors
    /// There are none or too many, or one is too long.
    pub fn new(words: impl IntoIterator<Item = impl AsRef<str>>) -> Result<Self, Error> {
        let mut draft = Draft::default();
        words.into_iter().try_for_each(|word| draft.add(word.as_ref()))?;
        draft.finish()
    }

    /// The word that is spelled so, in any case.
    ///
    /// # Errors
    /// It is not in the list; the error has the nearest that is.
    pub fn word(&self, spelling: &str) -> Result<Word, Error> {
        self.words.get_index_of(&*key(spelling)).map(|at| Word(at as u32)).ok_or_else(|| {
            let nearest = text::suggestion(spelling, self.words.values().map(|word| &**word));
            Fault::UnknownWord { word: excerpt(spelling), nearest }.into()
        })
    }

    /// `word` as the list first spells it.
    pub fn spelling(&self, word: Word) -> &str {
        self.words.get_index(word.0 as usize).map_or("", |entry| entry.1)
    }

    /// Every word, in order.
    pub fn iter(&self) -> impl ExactSizeIterator<Item = Word> + use<> {
        (0..self.words.len() as u32).map(Word)
    }

    #[inline]
    fn span(&self, Word(word): Word) -> Range<usize> {
        match self.starts.get(word as usize..) {
            Some(&[start, end, ..]) => start as usize..end as usize,
            _ => 0..0,
        }
    }

    #[inline]
    fn neighbours(&self, word: Word) -> impl Iterator<Item = Word> {
        let groups = self.groups[self.span(word)].iter();
        let members =
            groups.flat_map(|group| &self.members[group.start as usize..group.end as usize]);
        members.copied().filter(move |&other| other != word)
    }
}

/// The words so far, before they are grouped.
#[derive(Default)]
pub(super) struct Draft {
    words: IndexMap<CompactString, CompactString, ahash::RandomState>,
    alphabet: IndexSet<CompactString, ahash::RandomState>,
    starts: Vec<u32>,
    letters: Vec<u32>,
}

impl Draft {
    pub fn add(&mut self, spelling: &str) -> Result<(), Fault> {
        let key = key(spelling);
        if key.is_empty() || self.words.contains_key(&*key) {
            return Ok(());
        } else if key.graphemes(true).nth(MAX_LETTERS).is_some() {
            return Err(Fault::TooLong(excerpt(spelling)));
        } else if self.words.len() == MAX_WORDS {
            return Err(Fault::TooManyWords);
        }
        self.starts.push(self.letters.len() as u32);
        for letter in key.graphemes(true) {
            let known = self.alphabet.get_index_of(letter);
            self.letters
                .push(known.unwrap_or_else(|| self.alphabet.insert_full(letter.into()).0) as u32);
        }
        self.words.insert(key.as_str().into(), text::tidy(spelling).as_str().into());
        Ok(())
    }

    pub fn finish(self) -> Result<Words, Error> {
        let Self { words, mut starts, letters, .. } = self;
        starts.push(letters.len() as u32);
        let mut list = Words { words, starts, groups: Vec::new(), members: Vec::new(), letters };
        let (mut groups, mut members) = (vec![0..0; list.letters.len()], Vec::new());
        let mut long_enough: Vec<Word> = list.iter().collect();
        for place in 0..MAX_LETTERS {
            long_enough.retain(|&word| list.span(word).len() > place);
            let others = |word: Word| {
                let letters = &list.letters[list.span(word)];
                (&letters[..place], &letters[place + 1..])
            };
            // Sorting by a hash brings each group together without looking letters up at random.
            let hash = |word| list.words.hasher().hash_one(others(word));
            let mut sorted: Vec<_> = long_enough.iter().map(|&word| (hash(word), word)).collect();
            sorted.sort_unstable();
            for alike in sorted.chunk_by_mut(|a, b| a.0 == b.0).filter(|alike| alike.len() > 1) {
                alike.sort_by_key(|&(_, word)| others(word));
                for group in alike.chunk_by(|a, b| others(a.1) == others(b.1)) {
                    let range = members.len() as u32..(members.len() + group.len()) as u32;
                    for &(_, word) in group {
                        groups[list.span(word).start + place] = range.clone();
                        members.push(word);
                    }
                }
            }
        }
        (list.groups, list.members) = (groups, members);
        if list.words.is_empty() { Err(Fault::Empty.into()) } else { Ok(list) }
    }
}

impl StateSpace for Words {
    type State = Word;
    type Action = Word;
    type Cost = Unit;

    #[inline]
    fn successors(&self, &word: &Word, out: &mut impl Sink<Self>) {
        self.neighbours(word).for_each(|next| out.push(next, next, Unit));
    }

    fn is_reversible(&self) -> bool {
        true
    }
}

impl Predecessors for Words {
    #[inline]
    fn predecessors(&self, &word: &Word, out: &mut impl Sink<Self>) {
        self.neighbours(word).for_each(|previous| out.push(word, previous, Unit));
    }
}

impl Distance for Words {
    #[inline]
    fn distance(&self, &from: &Word, &to: &Word) -> u32 {
        let [from, to] = [from, to].map(|word| &self.letters[self.span(word)]);
        from.iter().zip(to).filter(|(from, to)| from != to).count() as u32
    }
}

impl Ranked for Words {
    fn rank_count(&self) -> u64 {
        self.words.len() as u64
    }

    #[inline]
    fn rank(&self, word: &Word) -> u64 {
        word.0.into()
    }

    #[inline]
    fn unrank(&self, rank: u64) -> Word {
        Word(rank as u32)
    }
}

impl fmt::Debug for Words {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Words").field("words", &self.words.len()).finish_non_exhaustive()
    }
}

crate::bytes::encoded_by_rank!(Words);
