//! Reads word ladder problems as LeetCode prints them for problem 127.
//!
//! An example names its values: `Input: beginWord = "hit", endWord = "cog", wordList = ["hot","cog"]`. The test-case box
//! has the same three values without names, one on each line. A text may hold several problems.

use super::fault::{Error, Fault};
use super::reader::Reader;
use super::tokens::{Token, tokens};
use crate::text::Line;
use crate::{Place, excerpt};

/// The names of a problem's three values, in the order of the test-case box.
const NAMES: [&str; 3] = ["beginWord", "endWord", "wordList"];
const LIST: usize = 2;

/// One word ladder problem.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Ladder {
    /// The first word of the ladder. It does not have to be in the list.
    pub begin: String,
    /// The last word of the ladder. If it is not in the list, the problem has no solution.
    pub end: String,
    /// The words that the ladder may use.
    pub words: Vec<String>,
    /// The line on which the problem begins, counted from 1.
    pub line: usize,
}

pub(super) fn has_signature(sample: &[Line]) -> bool {
    let names_an_end = |line: &Line| {
        let mut start = tokens(line).map_while(Result::ok).take(10_000);
        start.any(|token| matches!(token.0, Token::Name(name) if matches!(value_named(&name), Some(0 | 1))))
    };
    let start = sample.iter().flat_map(tokens).map_while(Result::ok).map(|token| token.0);
    let is_box = matches!(
        Vec::from_iter(start.take(3))[..],
        [Token::Quoted(_), Token::Quoted(_), Token::Open]
    );
    is_box || sample.iter().any(names_an_end)
}

/// Returns the position of `name` in [`NAMES`].
fn value_named(name: &str) -> Option<usize> {
    let name = name.replace('_', "");
    NAMES.iter().position(|known| known.eq_ignore_ascii_case(&name))
}

/// Returns the letters at the start of a line, such as `Output`, in lower case.
fn label(line: &Line) -> String {
    line.text
        .trim_start()
        .chars()
        .take_while(char::is_ascii_alphabetic)
        .collect::<String>()
        .to_lowercase()
}

/// The problem that is being read.
#[derive(Default)]
struct Draft {
    /// The words of each value in [`NAMES`] that has been seen.
    values: [Option<Vec<String>>; 3],
    line: Option<usize>,
    /// The value whose name has just been read.
    named: Option<usize>,
    is_in_list: bool,
}

pub(super) fn read(reader: &mut Reader<'_>) -> Result<Vec<Ladder>, Error> {
    let (mut ladders, mut draft) = (Vec::new(), Draft::default());
    // The output and the explanation may run over several lines, and may contain anything.
    let mut is_in_prose = false;
    while let Some(line) = reader.next_line()? {
        match label(&line).as_str() {
            _ if draft.is_in_list => {}
            "example" | "case" | "output" | "expected" | "explanation" | "constraints" => {
                draft.require_empty()?;
                is_in_prose = !begins_problem(&line);
            }
            _ => is_in_prose &= !begins_problem(&line),
        }
        if is_in_prose {
            continue;
        }
        line.require_text()?;
        let mut is_after_problem = false;
        for token in tokens(&line) {
            let (token, rest) = token?;
            let is_between_problems = draft.line.is_none();
            match &token {
                Token::Name(name) if is_after_problem && name.eq_ignore_ascii_case("output") => {
                    is_in_prose = true;
                    break;
                }
                Token::Name(name)
                    if is_between_problems && value_named(name).is_none() && is_label(name) => {}
                Token::Bare(name) if is_between_problems && is_label(name) => {}
                // The braces of a JSON object that holds the three values.
                _ if is_between_problems && rest.starts_with(['{', '}']) => {}
                _ if draft.accept(&token, line.number) => {}
                _ => return Err(line.error_at(rest, Fault::BadLadder(excerpt(rest)))),
            }
            if let Some(ladder) = draft.take_if_complete() {
                ladders.push(ladder);
                is_after_problem = true;
            }
        }
    }
    draft.require_empty()?;
    if ladders.is_empty() { Err(Fault::Empty.into()) } else { Ok(ladders) }
}

/// Returns whether `word` is part of a label such as `Example 1: Input:`.
fn is_label(word: &str) -> bool {
    ["input", "example"].contains(&word.to_lowercase().as_str()) || crate::text::is_whole(word)
}

/// Returns whether `line` names one of the three values, is the label `Input`, or is a quoted word on its own.
fn begins_problem(line: &Line) -> bool {
    let start = Vec::from_iter(tokens(line).map_while(Result::ok).take(5).map(|token| token.0));
    let names_value =
        |token: &Token<'_>| matches!(token, Token::Name(name) if value_named(name).is_some());
    let is_explanation = label(line) == "explanation" || line.text.contains("==");
    label(line) == "input"
        || matches!(start[..], [Token::Quoted(_)])
        || !is_explanation && start.iter().any(names_value)
}

impl Draft {
    /// Adds a token to the problem. Returns `false` if the token does not belong at this point.
    fn accept(&mut self, token: &Token<'_>, line: usize) -> bool {
        self.line.get_or_insert(line);
        if self.is_in_list {
            match token {
                Token::Quoted(word) => {
                    self.values[LIST].get_or_insert_default().push(word.to_string())
                }
                Token::Bare(word) if word.chars().all(char::is_alphabetic) => {
                    self.values[LIST].get_or_insert_default().push(word.to_string());
                }
                Token::Close => self.is_in_list = false,
                _ => return false,
            }
            return true;
        }
        let named = self.named.take();
        let next = named.or_else(|| self.values.iter().position(Option::is_none));
        match (token, next) {
            (Token::Name(name), _) if named.is_none() => {
                self.named = value_named(name).filter(|&at| self.values[at].is_none());
                return self.named.is_some();
            }
            (Token::Quoted(word), Some(at @ (0 | 1))) if !word.trim().is_empty() => {
                self.values[at] = Some(vec![word.to_string()]);
            }
            (Token::Bare(word), Some(at @ (0 | 1))) if named.is_some() => {
                self.values[at] = Some(vec![word.to_string()]);
            }
            (Token::Open, Some(LIST)) => {
                (self.values[LIST], self.is_in_list) = (Some(Vec::new()), true)
            }
            _ => return false,
        }
        true
    }

    fn take_if_complete(&mut self) -> Option<Ladder> {
        if self.is_in_list || self.values.iter().any(Option::is_none) {
            return None;
        }
        let Self { values, line, .. } = std::mem::take(self);
        let [begin, end, words] = values.map(Option::unwrap_or_default);
        Some(Ladder { begin: begin.concat(), end: end.concat(), words, line: line? })
    }

    /// Returns an error if a problem has begun but is not complete.
    fn require_empty(&self) -> Result<(), Error> {
        let Some(line) = self.line else { return Ok(()) };
        let missing = self.values.iter().position(Option::is_none).filter(|_| !self.is_in_list);
        let missing = missing.map_or("closing bracket", |at| NAMES[at]);
        Err(Error::at(Place::new(line, 1), Fault::IncompleteLadder(missing)))
    }
}
