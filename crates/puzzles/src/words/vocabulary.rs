//! Stores the words of a list, and compares their letters.

use compact_str::CompactString;
use unicode_segmentation::UnicodeSegmentation;

use search_formats::excerpt;
use search_formats::text::{Names, tidy};

use super::{Fault, MAX_LETTERS, MAX_WORDS};

/// A word, identified by its position in the list. [`Words::spelling`](super::Words::spelling) returns its text.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Word(pub(super) u32);

#[derive(Default)]
pub(super) struct Vocabulary {
    /// The [`key`] of each word.
    keys: Names,
    /// The words whose first spelling differs from their key, each with the offset where it ends in `spellings`.
    respelled: Vec<(Word, usize)>,
    spellings: String,
    letters: Letters,
    /// The keys and the spellings of the words that were added since the last flush.
    waiting: [Vec<CompactString>; 2],
}

/// The smallest unit of text that can hold every letter of the list. Smaller units are faster to compare.
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
enum Letters {
    #[default]
    Bytes,
    Chars,
    Clusters,
}

/// Returns a word in lower case and in Unicode normal form, so that all of its spellings are equal.
pub(super) fn key(spelling: &str) -> CompactString {
    if spelling.is_ascii() {
        tidy(spelling).to_ascii_lowercase()
    } else {
        tidy(&spelling.to_lowercase().replace('ς', "σ"))
    }
}

/// Returns the number of letters in which two keys differ, or `None` if their lengths differ.
pub(super) fn differing_letters(first: &str, second: &str) -> Option<usize> {
    let (mut first, mut second, mut count) = (first.graphemes(true), second.graphemes(true), 0);
    loop {
        match (first.next(), second.next()) {
            (Some(one), Some(other)) => count += usize::from(one != other),
            (None, None) => return Some(count),
            _ => return None,
        }
    }
}

impl Vocabulary {
    /// Adds a word. Words are inserted in batches, so it may not be found until [`flush`](Self::flush) is called.
    pub fn add(&mut self, spelling: &str) -> Result<(), Fault> {
        let key = key(spelling);
        if key.len() > MAX_LETTERS && key.graphemes(true).nth(MAX_LETTERS).is_some() {
            return Err(Fault::TooLong(excerpt(spelling)));
        }
        if !key.is_ascii() {
            let has_clusters = key.graphemes(true).count() < key.chars().count();
            self.letters =
                self.letters.max(if has_clusters { Letters::Clusters } else { Letters::Chars });
        }
        if !key.is_empty() {
            self.waiting[0].push(key);
            self.waiting[1].push(tidy(spelling));
        }
        if self.waiting[0].len() == Names::BATCH { self.flush() } else { Ok(()) }
    }

    /// Inserts the words that are waiting.
    pub fn flush(&mut self) -> Result<(), Fault> {
        let ([keys, spellings], mut next, mut words) =
            (&mut self.waiting, self.keys.len(), Vec::new());
        self.keys
            .add(keys, &mut words)
            .filter(|()| self.keys.len() <= MAX_WORDS)
            .ok_or(Fault::TooManyWords)?;
        for ((key, spelling), word) in keys.drain(..).zip(spellings.drain(..)).zip(words) {
            let is_new = word as usize == next;
            next += usize::from(is_new);
            if is_new && spelling != key {
                self.spellings.push_str(&spelling);
                self.respelled.push((Word(word), self.spellings.len()));
            }
        }
        Ok(())
    }

    /// Prefetches these words into the processor's cache.
    pub fn fetch(&self, words: impl Iterator<Item = Word> + Clone) {
        self.keys.fetch(words.map(|word| word.0));
    }

    pub fn len(&self) -> usize {
        self.keys.len()
    }

    pub fn find(&self, spelling: &str) -> Option<Word> {
        self.keys.find(&key(spelling)).map(Word)
    }

    #[inline]
    pub fn key(&self, word: Word) -> &str {
        self.keys.get(word.0).unwrap_or_default()
    }

    pub fn spelling(&self, word: Word) -> &str {
        let Ok(at) = self.respelled.binary_search_by_key(&word, |entry| entry.0) else {
            return self.key(word);
        };
        let start = at.checked_sub(1).map_or(0, |before| self.respelled[before].1);
        &self.spellings[start..self.respelled[at].1]
    }

    /// Returns the text before and after the letter at position `place`, or `None` if the word is too short.
    #[inline]
    pub fn around(&self, word: Word, place: usize) -> Option<(&str, &str)> {
        let key = self.key(word);
        let (at, length) = match self.letters {
            Letters::Bytes => (place, 1),
            Letters::Chars => {
                key.char_indices().nth(place).map(|(at, letter)| (at, letter.len_utf8()))?
            }
            Letters::Clusters => {
                key.grapheme_indices(true).nth(place).map(|(at, letter)| (at, letter.len()))?
            }
        };
        Some((key.get(..at)?, key.get(at + length..)?))
    }

    /// Returns the number of positions at which two words have different letters.
    #[inline]
    pub fn differences(&self, first: Word, second: Word) -> usize {
        let (first, second) = (self.key(first), self.key(second));
        fn count<T: Eq>(first: impl Iterator<Item = T>, second: impl Iterator<Item = T>) -> usize {
            first.zip(second).filter(|(first, second)| first != second).count()
        }
        match self.letters {
            Letters::Bytes => count(first.bytes(), second.bytes()),
            Letters::Chars => count(first.chars(), second.chars()),
            Letters::Clusters => count(first.graphemes(true), second.graphemes(true)),
        }
    }
}
