//! The state space of a list of words.

use std::fmt;

use search_core::Ranked;
use search_core::prelude::*;
use search_formats::excerpt;
use search_formats::text::{self, counted};
use search_formats::words::ListInfo;

use super::groups::Groups;
use super::vocabulary::{Vocabulary, Word, differing_letters, key};
use super::{Error, Fault};

/// At most this many unclear words are compared with the whole list. Any further one is assumed to matter.
const MAX_COMPARED: usize = 20;

/// A list of words as a state space without a goal.
///
/// The action of a move is the word that it produces. The [`Distance`] between two words is the number of letters in
/// which they differ.
pub struct Words {
    vocabulary: Vocabulary,
    groups: Groups,
    info: ListInfo,
}

impl Words {
    /// Creates a list from `words`. A repeated word counts once.
    ///
    /// # Errors
    /// Returns an error if there are no words or too many, or if a word is too long.
    pub fn new(words: impl IntoIterator<Item = impl AsRef<str>>) -> Result<Self, Error> {
        let mut vocabulary = Vocabulary::default();
        words.into_iter().try_for_each(|word| vocabulary.add(word.as_ref()))?;
        let mut info = ListInfo::default();
        info.description = "word list".into();
        Self::from_vocabulary(vocabulary, info)
    }

    pub(super) fn from_vocabulary(
        mut vocabulary: Vocabulary,
        info: ListInfo,
    ) -> Result<Self, Error> {
        vocabulary.flush()?;
        if vocabulary.len() == 0 {
            return Err(Fault::Empty.into());
        }
        Ok(Self { groups: Groups::new(&vocabulary), vocabulary, info })
    }

    /// Returns the list with one more word, such as the first word of a ladder.
    ///
    /// # Errors
    /// Returns an error if the word is too long or the list is full.
    #[doc(hidden)]
    pub fn including(self, spelling: &str) -> Result<Self, Error> {
        let Self { mut vocabulary, info, groups } = self;
        drop(groups);
        vocabulary.add(spelling)?;
        Self::from_vocabulary(vocabulary, info)
    }

    /// Returns the list with one more word that no move enters or leaves. This lets a word outside the list be the goal
    /// of a search. If the word is already in the list, nothing changes.
    ///
    /// # Errors
    /// Returns an error if the word is too long or the list is full.
    #[doc(hidden)]
    pub fn including_isolated(mut self, spelling: &str) -> Result<Self, Error> {
        self.vocabulary.add(spelling)?;
        self.vocabulary.flush()?;
        Ok(self)
    }

    /// Looks up a word, ignoring letter case.
    ///
    /// # Errors
    /// Returns an error if the word is not in the list. The error suggests the most similar word that is.
    pub fn word(&self, spelling: &str) -> Result<Word, Error> {
        self.vocabulary.find(spelling).ok_or_else(|| {
            let nearest = text::suggestion(spelling, self.iter().map(|word| self.spelling(word)));
            Fault::UnknownWord { word: excerpt(spelling), nearest }.into()
        })
    }

    /// Returns `word` as it was first spelled in the list.
    pub fn spelling(&self, word: Word) -> &str {
        self.vocabulary.spelling(word)
    }

    /// Returns every word, in the order of the list.
    pub fn iter(&self) -> impl ExactSizeIterator<Item = Word> + use<> {
        (0..self.vocabulary.len() as u32).map(Word)
    }

    /// Returns one line that gives the format of the file and the number of words.
    pub fn summary(&self) -> String {
        format!("{}, {}", self.info.description, counted(self.vocabulary.len(), "word"))
    }

    /// Returns sentences about anything in the file that was skipped or that may be surprising.
    pub fn notes(&self) -> &[String] {
        &self.info.notes
    }

    /// Checks that no unclear part of the file could change a ladder between the words `from` and `to`.
    ///
    /// # Errors
    /// Returns an error if such a ladder could use a word that an entry may stand for, such as `cot` for `cot/S`. It also
    /// returns an error if the ladder could pass through a first line that may be a header.
    pub fn require_unambiguous(&self, from: &str, to: &str) -> Result<(), Error> {
        let ends = [key(from), key(to)];
        let mut compared = 0;
        for entry in &self.info.unclear {
            let word = key(&entry.word);
            if differing_letters(&word, &ends[0]).is_none() || self.vocabulary.find(&word).is_some()
            {
                continue;
            }
            compared += 1;
            let listed = self.iter().map(|word| self.vocabulary.key(word));
            let mut others = ends.iter().map(|end| end.as_str()).chain(listed);
            let is_near = |other| differing_letters(&word, other).is_some_and(|count| count <= 1);
            if compared > MAX_COMPARED || others.any(is_near) {
                return Err(entry.question.clone());
            }
        }
        if let Some(header) = &self.info.possible_header
            && let Some(word) = self.vocabulary.find(header)
            && !ends.contains(&key(header))
            && differing_letters(&key(header), &ends[0]).is_some()
        {
            // The first word of the ladder is a neighbour even if it is not in the list.
            let is_beside_unlisted = self.vocabulary.find(from).is_none()
                && differing_letters(&key(header), &ends[0]) == Some(1);
            if self.groups.neighbours(word).count() + usize::from(is_beside_unlisted) > 1 {
                return Err(Fault::AmbiguousHeader(header.clone()).into());
            }
        }
        Ok(())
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
