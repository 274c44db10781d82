//! The words of a list, and their letters.

use compact_str::CompactString;
use unicode_segmentation::UnicodeSegmentation;

use super::{Fault, Word};
use crate::text::{Names, tidy};
use search_formats::excerpt;

/// The most words in a list.
pub const MAX_WORDS: usize = 20_000_000;
/// The most letters in a word.
pub const MAX_LETTERS: usize = 200;

#[derive(Default)]
pub(super) struct Vocabulary {
    /// The form in which two spellings of a word are equal.
    keys: Names,
    /// The words that were first spelled otherwise, each with the end of its part of `spellings`.
    respelled: Vec<(Word, usize)>,
    spellings: String,
    letters: Letters,
    /// Keys and spellings that have yet to be looked up.
    waiting: [Vec<CompactString>; 2],
}

/// The least unit of text that holds any letter of the list.
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
enum Letters {
    #[default]
    Bytes,
    Chars,
    Clusters,
}

fn key(spelling: &str) -> CompactString {
    if spelling.is_ascii() {
        tidy(spelling).to_ascii_lowercase()
    } else {
        tidy(&spelling.to_lowercase().replace('ς', "σ"))
    }
}

impl Vocabulary {
    /// Adds a word, which counts only after [`settle`](Self::settle).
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
        if self.waiting[0].len() == Names::BATCH { self.settle() } else { Ok(()) }
    }

    pub fn settle(&mut self) -> Result<(), Fault> {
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

    /// Brings these words into the cache.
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

    /// What stands before a word's letter in `place`, and what after, if it is that long.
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

    /// In how many places two words have different letters.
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
