//! The ways in which instances can be arranged in a file.

/// The error values that spreadsheets write into cells, without their leading `#`.
const SPREADSHEET_ERRORS: [&str; 7] = ["N/A", "DIV/0!", "VALUE!", "REF!", "NAME?", "NUM!", "NULL!"];

/// How a puzzle's instances are arranged in a file.
///
/// In every layout except [`File`](Self::File), `#` begins a comment. [`List`](Self::List) and the layouts after it also
/// skip a title at the top, and read examples in LeetCode's form, with `Input:`, `Output:` and `Explanation:` lines.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Layout {
    /// Each line is an instance.
    #[default]
    Plain,
    /// The puzzle's argument names a file, and the whole file is one instance.
    File,
    /// Each instance is a list. It is on one line, or on several lines inside one pair of brackets.
    List,
    /// Each instance is a value, which may have a list before it. The list may be on the previous line.
    ListAndValue,
    /// Each line is an instance, or the whole file is one instance drawn as rows of letters.
    Drawn,
    /// Each line is an instance, or the whole file is one instance drawn as rows of numbers. The lines of a batch may
    /// begin with an index.
    Numbers,
}

impl Layout {
    /// Returns whether the whole file may be one instance, drawn as rows without brackets.
    pub(super) fn may_be_drawn(self) -> bool {
        matches!(self, Self::Drawn | Self::Numbers)
    }

    /// Returns `line` without its comment.
    pub(super) fn without_comment(self, line: &str) -> &str {
        let Some((before, after)) = line.split_once('#') else { return line };
        // A row whose formula failed must be reported, and not skipped.
        if SPREADSHEET_ERRORS.iter().any(|error| after.starts_with(error)) {
            return line;
        }
        if matches!(self, Self::Numbers | Self::ListAndValue) {
            return before;
        }
        // In the other layouts a `#` may stand for a value, such as null. So it begins a comment only at the start of a
        // line, after a closing bracket, or between a space and a word.
        let is_before_word = before.ends_with(char::is_whitespace)
            && after.trim_start().starts_with(char::is_alphabetic);
        if before.trim().is_empty() || before.trim_end().ends_with(']') || is_before_word {
            before
        } else {
            line
        }
    }
}
