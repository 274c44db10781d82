//! What the readers of all formats share: the lines of the file, and the place where the words go.

use std::io::Read;

use super::entry::letter_runs;
use super::fault::{Error, Fault};
use crate::text::{Line, Lines};
use crate::{Dialect, excerpt};

/// What was learned about a list while it was read.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct ListInfo {
    /// A short description of the format, such as `word list`.
    pub description: String,
    /// Sentences that tell the user about anything that was skipped or that may be surprising.
    pub notes: Vec<String>,
    /// A word such as `word` that stands alone at the top. It was read as a word, but it may be a header.
    pub possible_header: Option<String>,
    /// The words that the list would have if some of its entries were meant in another way.
    pub unclear: Vec<UnclearEntry>,
}

/// A word that an entry may stand for, such as `cot` for the entry `cot/S`. It was not added to the list.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct UnclearEntry {
    /// The word.
    pub word: String,
    /// The error to report if the word could change an answer.
    pub question: Error,
}

pub(super) struct Reader<'a> {
    pub lines: Lines<&'a mut dyn Read>,
    pub dialect: Dialect,
    /// Whether the user named the format. If so, every entry is meant as it is written.
    pub is_format_given: bool,
    pub info: ListInfo,
    add: &'a mut dyn FnMut(&str) -> Result<(), Fault>,
}

impl<'a> Reader<'a> {
    pub fn new(
        bytes: &'a mut dyn Read,
        dialect: &Dialect,
        is_format_given: bool,
        add: &'a mut dyn FnMut(&str) -> Result<(), Fault>,
    ) -> Self {
        let lines = Lines::new(bytes, dialect);
        Self { lines, dialect: dialect.clone(), is_format_given, info: ListInfo::default(), add }
    }

    /// Returns the first lines that are neither blank nor comments, without consuming them.
    pub fn sample(&mut self) -> Result<Vec<Line>, Error> {
        let mut sample = self.lines.sample(|line| is_comment(line, &self.dialect))?;
        self.dialect.delimiter = self.lines.delimiter();
        sample.retain(|line| !is_comment(line, &self.dialect));
        sample.iter_mut().for_each(|line| self.remove_trailing_comment(line));
        Ok(sample)
    }

    /// Returns the next line that is neither blank nor a comment.
    pub fn next_line(&mut self) -> Result<Option<Line>, Error> {
        while let Some(mut line) = self.lines.next_filled()? {
            if !is_comment(&line, &self.dialect) {
                self.remove_trailing_comment(&mut line);
                return Ok(Some(line));
            }
            // A star before a single word may also be a bullet, or a mark on that word.
            if self.dialect.comments.is_none()
                && let Some(word) = line.text.trim().strip_prefix('*').map(str::trim_start)
                && letter_runs(word).next() == Some(word)
            {
                let question = line.error(Fault::AmbiguousComment(excerpt(word)));
                self.info.unclear.push(UnclearEntry { word: word.into(), question });
            }
        }
        Ok(None)
    }

    fn remove_trailing_comment(&self, line: &mut Line) {
        let kept = line.before_remark().filter(|_| self.dialect.comments != Some(false));
        line.text.truncate(kept.map_or(line.text.len(), str::len));
    }

    /// Adds a word whose beginning and end the format defines.
    pub fn add_word(&mut self, line: &Line, word: &str) -> Result<(), Error> {
        if word.contains('\u{fffd}') {
            line.require_text()?;
        }
        (self.add)(word).map_err(|fault| line.error_at(word, fault))
    }

    /// Adds an entry as it is written. If it has characters other than letters, the words within it are recorded as
    /// unclear.
    pub fn add_entry(&mut self, line: &Line, entry: &str) -> Result<(), Error> {
        self.add_word(line, entry)?;
        if self.is_format_given || entry.bytes().all(|byte| byte.is_ascii_alphabetic()) {
            return Ok(());
        }
        for word in letter_runs(entry).filter(|&word| word != entry) {
            let fault = Fault::AmbiguousEntry { entry: excerpt(entry), word: excerpt(word) };
            self.info.unclear.push(UnclearEntry { word: word.into(), question: line.error(fault) });
        }
        Ok(())
    }
}

fn is_comment(line: &Line, dialect: &Dialect) -> bool {
    // Three backquotes are the fence of a Markdown code block.
    let is_at_start = |opening: &&str| line.text.trim_start().starts_with(opening);
    dialect.comments != Some(false) && ["#", "*", "//", "```"].iter().any(is_at_start)
}
