//! Reads PDDL's parentheses into a tree.

use logos::Logos;

use crate::error::{Error, Place};

/// Lists may be nested this deeply. The limit bounds the recursion of every function that works on a formula.
const MAX_DEPTH: usize = 100;

#[derive(Logos)]
enum Token {
    #[token("(")]
    Open,
    #[token(")")]
    Close,
    #[token("\n")]
    LineEnd,
    #[regex(r"[ \t\r\x0b\x0c\u{a0}\u{feff}]+")]
    #[regex(r";[^\n]*")]
    Blank,
    // A question mark begins a new word, because some published files leave out the space before it.
    #[regex(r"\??[^ \t\r\n\x0b\x0c\u{a0}\u{feff}();?]+")]
    Word,
}

/// A word in lower case, or a list.
pub(super) struct Node {
    pub place: Place,
    word: Option<Box<str>>,
    items: Vec<Node>,
}

/// Returns the outermost lists of the text with this index.
pub(super) fn parse(text: &str, index: usize) -> Result<Vec<Node>, Error> {
    let mut next = Place { text: index, line: 1, column: 1 };
    let mut open = vec![Node { place: next, word: None, items: Vec::new() }];
    for (token, span) in Token::lexer(text).spanned() {
        let (place, slice) = (next, &text[span]);
        next.column += slice.chars().count() as u32;
        let node = match token
            .map_err(|()| place.error(format!("{slice:?} is not expected here")))?
        {
            Token::Blank => continue,
            Token::LineEnd => {
                (next.line, next.column) = (place.line + 1, 1);
                continue;
            }
            Token::Open if open.len() > MAX_DEPTH => {
                return Err(place.error(format!("lists may be nested at most {MAX_DEPTH} deep")));
            }
            Token::Open => {
                open.push(Node { place, word: None, items: Vec::new() });
                continue;
            }
            Token::Close if open.len() == 1 => {
                return Err(place.error("this parenthesis closes nothing"));
            }
            Token::Close => open.pop().expect("a list is open"),
            Token::Word => {
                Node { place, word: Some(slice.to_lowercase().into()), items: Vec::new() }
            }
        };
        open.last_mut().expect("the outermost level stays open").items.push(node);
    }
    let last = open.pop().expect("the outermost level stays open");
    if open.is_empty() {
        Ok(last.items)
    } else {
        Err(last.place.error("this parenthesis is never closed"))
    }
}

impl Node {
    pub fn as_word(&self) -> Option<&str> {
        self.word.as_deref()
    }

    /// Returns the word. `what` says what was expected, for the error.
    pub fn word(&self, what: &str) -> Result<&str, Error> {
        self.as_word().ok_or_else(|| self.place.error(format!("expected {what}, but found a list")))
    }

    /// Returns the items of the list. `what` says what was expected, for the error.
    pub fn list(&self, what: &str) -> Result<&[Node], Error> {
        match &self.word {
            Some(word) => {
                Err(self.place.error(format!("expected {what} in parentheses, but found {word:?}")))
            }
            None => Ok(&self.items),
        }
    }

    /// Returns the first word of the list, and its other items.
    pub fn form(&self, what: &str) -> Result<(&str, &[Node]), Error> {
        let (head, rest) = self
            .list(what)?
            .split_first()
            .ok_or_else(|| self.place.error(format!("expected {what}, but found ()")))?;
        Ok((head.word("a name")?, rest))
    }

    /// Returns the items after the first word, if there are exactly `N`.
    pub fn arguments<const N: usize>(&self) -> Result<&[Node; N], Error> {
        let (head, rest) = self.form("a list")?;
        rest.try_into().map_err(|_| self.wrong_count(head, N, rest.len()))
    }

    pub fn wrong_count(&self, name: &str, expected: usize, found: usize) -> Error {
        let noun = if expected == 1 { "argument" } else { "arguments" };
        self.place.error(format!("{name} takes {expected} {noun}, but has {found} here"))
    }
}
