//! A text as words, without its comments.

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

    /// Whether it is a word of the notation, unless a domain has it for a value.
    pub fn is_keyword(&self) -> bool {
        [ARROW, "goal", "label", "cost"].iter().any(|keyword| self.is(keyword))
    }
}

pub(super) fn tokens(text: &str) -> impl Iterator<Item = Token<'_>> {
    // Editors put the first mark at the start of a file, and DOS put the second at its end.
    let text = text.trim_start_matches('\u{feff}').trim_end_matches('\u{1a}');
    let lines = text.lines().flat_map(|line| line.split('\r'));
    lines.zip(1..).flat_map(|(text, line)| {
        let words = text.split_whitespace().take_while(|word| !word.starts_with(['#', ';']));
        words.enumerate().map(move |(at, text)| Token { text, line, begins_line: at == 0 })
    })
}
