//! A list of words as a state space.

use std::fmt;

use search_core::Ranked;
use search_core::prelude::*;

use super::groups::Groups;
use super::vocabulary::Vocabulary;
use super::{Error, Fault};
use crate::text::{self, counted};
use search_formats::excerpt;

/// A word, by its position in the list. [`Words::spelling`] gives its text.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Word(pub(super) u32);

/// A list of words, with no goal. An action is the word that it makes, and the [`Distance`] is the
/// number of letters that differ.
pub struct Words {
    vocabulary: Vocabulary,
    groups: Groups,
    pub(super) origin: Origin,
}

/// What was read.
#[derive(Default)]
pub(super) struct Origin {
    pub format: String,
    pub doubts: Vec<String>,
    /// A word such as `word` that stands alone above the others.
    pub heading: Option<String>,
}

impl Words {
    /// The list of these words. One that is repeated counts once.
    ///
    /// # Errors
    /// There are none or too many, or one is too long.
    pub fn new(words: impl IntoIterator<Item = impl AsRef<str>>) -> Result<Self, Error> {
        let mut vocabulary = Vocabulary::default();
        words.into_iter().try_for_each(|word| vocabulary.add(word.as_ref()))?;
        Self::of(vocabulary, Origin { format: "word list".into(), ..Origin::default() })
    }

    pub(super) fn of(mut vocabulary: Vocabulary, origin: Origin) -> Result<Self, Error> {
        vocabulary.settle()?;
        if vocabulary.len() == 0 {
            return Err(Fault::Empty.into());
        }
        Ok(Self { groups: Groups::new(&vocabulary), vocabulary, origin })
    }

    /// The same list with one more word at its end, such as the one that a ladder starts from.
    ///
    /// # Errors
    /// The word is too long, or the list is full.
    #[doc(hidden)]
    pub fn including(self, spelling: &str) -> Result<Self, Error> {
        let Self { mut vocabulary, origin, groups } = self;
        drop(groups);
        vocabulary.add(spelling)?;
        Self::of(vocabulary, origin)
    }

    /// The word that is spelled so, in any case.
    ///
    /// # Errors
    /// It is not in the list; the error has the nearest that is.
    pub fn word(&self, spelling: &str) -> Result<Word, Error> {
        self.vocabulary.find(spelling).ok_or_else(|| {
            let nearest = text::suggestion(spelling, self.iter().map(|word| self.spelling(word)));
            Fault::UnknownWord { word: excerpt(spelling), nearest }.into()
        })
    }

    /// `word` as the list first spells it.
    pub fn spelling(&self, word: Word) -> &str {
        self.vocabulary.spelling(word)
    }

    /// Every word, in order.
    pub fn iter(&self) -> impl ExactSizeIterator<Item = Word> + use<> {
        (0..self.vocabulary.len() as u32).map(Word)
    }

    /// What was read, in a line: the format, and how many words.
    pub fn summary(&self) -> String {
        format!("{}, {}", self.origin.format, counted(self.vocabulary.len(), "word"))
    }

    /// What the user should know of how the file was read, in sentences.
    pub fn doubts(&self) -> Vec<String> {
        self.origin.doubts.clone()
    }

    /// The word `word`, if it is alone on the first line and a ladder could pass through it. It may
    /// then have been meant for a heading.
    #[doc(hidden)]
    pub fn possible_header(&self) -> Option<Word> {
        let word = self.vocabulary.find(self.origin.heading.as_ref()?)?;
        self.groups.neighbours(word).nth(1).map(|_| word)
    }
}

impl StateSpace for Words {
    type State = Word;
    type Action = Word;
    type Cost = Unit;

    #[inline]
    fn successors(&self, &word: &Word, out: &mut impl Sink<Self>) {
        self.groups.neighbours(word).for_each(|next| out.push(next, next, Unit));
    }

    fn is_reversible(&self) -> bool {
        true
    }
}

impl Predecessors for Words {
    #[inline]
    fn predecessors(&self, &word: &Word, out: &mut impl Sink<Self>) {
        self.groups.neighbours(word).for_each(|previous| out.push(word, previous, Unit));
    }
}

impl Distance for Words {
    #[inline]
    fn distance(&self, &from: &Word, &to: &Word) -> u32 {
        self.vocabulary.differences(from, to) as u32
    }
}

impl Ranked for Words {
    fn rank_count(&self) -> u64 {
        self.vocabulary.len() as u64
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
        f.debug_struct("Words").field("words", &self.vocabulary.len()).finish_non_exhaustive()
    }
}

crate::bytes::encoded_by_rank!(Words);
