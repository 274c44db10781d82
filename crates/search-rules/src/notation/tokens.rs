//! Splits a text into words, and drops the comments.

use crate::error::{Error, quoted};

/// The word between a rule's tests and its actions.
pub(super) const ARROW: &str = "=>";

#[derive(Clone, Copy)]
pub(super) struct Token<'a> {
    pub text: &'a str,
    pub line: usize,
    pub begins_line: bool,
}

impl Token<'_> {
    pub fn is(&self, keyword: &str) -> bool {
        self.text.eq_ignore_ascii_case(keyword)
    }

    /// Returns whether the token is spelled like a keyword. A domain may still use that word as a value.
    pub fn is_keyword(&self) -> bool {
        [ARROW, "goal", "label", "cost"].iter().any(|keyword| self.is(keyword))
    }
}

/// The tokens of a text. They are produced on demand, so an early error is reported without splitting the whole text.
pub(super) struct Tokens<'a> {
    source: Box<dyn Iterator<Item = Token<'a>> + 'a>,
    buffer: Vec<Token<'a>>,
    /// The position in `buffer` of the next token.
    next: usize,
    last_line: usize,
}

impl<'a> Tokens<'a> {
    pub fn new(text: &'a str) -> Self {
        Self { source: Box::new(split(text)), buffer: Vec::new(), next: 0, last_line: 1 }
    }

    /// Returns at least `count` of the next tokens, or all that are left.
    pub fn peek(&mut self, count: usize) -> Result<&[Token<'a>], Error> {
        if self.buffer.len() - self.next < count {
            self.buffer.drain(..std::mem::take(&mut self.next));
            for token in self.source.by_ref().take(4 * count) {
                if token.text.contains('\u{fffd}') {
                    let cause = format!("{} is not UTF-8 text", quoted(token.text));
                    return Err(Error::at(token.line, cause));
                }
                self.last_line = token.line;
                self.buffer.push(token);
            }
        }
        Ok(&self.buffer[self.next..])
    }

    pub fn advance(&mut self, count: usize) {
        self.next += count;
    }

    /// Takes the next token. `what` names it in the error if the text has ended.
    pub fn expect(&mut self, what: &str) -> Result<Token<'a>, Error> {
        let Some(&token) = self.peek(1)?.first() else {
            return Err(Error::at(self.last_line, format!("the text ends where {what} should be")));
        };
        self.advance(1);
        Ok(token)
    }

    /// Returns the line of the last token that has been produced.
    pub fn last_line(&self) -> usize {
        self.last_line
    }
}

fn split(text: &str) -> impl Iterator<Item = Token<'_>> {
    // Some editors begin a file with a byte order mark, and DOS ended a file with Ctrl-Z.
    let text = text.trim_start_matches('\u{feff}').trim_end_matches('\u{1a}');
    let lines = text.lines().flat_map(|line| line.split('\r'));
    lines.zip(1..).flat_map(|(text, line)| {
        let words = text.split_whitespace().take_while(|word| !word.starts_with(['#', ';']));
        words.enumerate().map(move |(at, text)| Token { text, line, begins_line: at == 0 })
    })
}
