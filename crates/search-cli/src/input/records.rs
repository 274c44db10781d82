//! Groups the lines of a file into records, each of which is the text of one instance.
//!
//! Most records are single lines. But an instance continues on the next line after `name =`, inside an open bracket, or
//! between its list and its value. In examples copied from LeetCode, only the text after `Input:` is an instance:
//!
//! ```text
//! Example 1:
//!
//! Input: board = [[1,2,3],[4,0,5]]
//! Output: 1
//! Explanation: Swap the 0 and the 5 in one move.
//! ```

use std::iter::Peekable;

use search_core::StopReason;
use search_formats::text::Line;

use super::file::Stream;
use super::layout::Layout;
use super::reading::stopped;
use crate::error::Failure;

/// What follows a label.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Section {
    /// Instances. A file is in this section until its first label.
    Input,
    /// One value, which is an answer.
    Output,
    /// Prose, up to the next label.
    Prose,
}

/// The labels that LeetCode prints, on its English and Chinese sites.
const LABELS: [(&str, Section); 12] = [
    ("example", Section::Input),
    ("case", Section::Input),
    ("input", Section::Input),
    ("output", Section::Output),
    ("expected", Section::Output),
    ("explanation", Section::Prose),
    ("constraints", Section::Prose),
    ("示例", Section::Input),
    ("输入", Section::Input),
    ("输出", Section::Output),
    ("解释", Section::Prose),
    ("提示", Section::Prose),
];

/// Returns the records in `lines`. A record has the number of its first line, and its values keep their columns.
///
/// `noun` is what the puzzle calls an instance, and `source` names the file in messages. A record may be up to `longest`
/// bytes long.
pub(super) fn records(
    lines: Stream<Line>,
    layout: Layout,
    noun: &'static str,
    source: String,
    longest: usize,
) -> Stream<Line> {
    if layout == Layout::Plain {
        return lines;
    }
    let mut examples = Examples { section: Section::Input, has_input: false, noun, source };
    let inputs: Stream<Line> = Box::new(
        lines.filter_map(move |line| line.and_then(|line| examples.input_of(line)).transpose()),
    );
    let mut joiner = Joiner { lines: inputs.peekable(), layout, noun, longest };
    Box::new(std::iter::from_fn(move || joiner.next_record().transpose()))
}

/// Returns whether `text` has one of LeetCode's labels.
pub(super) fn has_label(text: &str) -> bool {
    text.lines().any(|line| split_label(line).is_some() || find_trailing_label(line).is_some())
}

/// If `text` begins with a label such as `Example 1:` or `**Input:**`, returns its section and the text after it.
fn split_label(text: &str) -> Option<(Section, &str)> {
    let is_decoration = |mark: char| mark.is_whitespace() || "*>\"".contains(mark);
    let text = text.trim_start_matches(is_decoration);
    LABELS.into_iter().find_map(|(label, section)| {
        let (start, rest) = text.split_at_checked(label.len())?;
        if !start.eq_ignore_ascii_case(label) {
            return None;
        }
        // A heading may have a number. A longer number than this may be an instance.
        let number = rest.trim_start_matches(is_decoration);
        let rest = number.trim_start_matches(|mark: char| mark.is_ascii_digit());
        if number.len() - rest.len() > 3 {
            return None;
        }
        let rest = rest.trim_start_matches(is_decoration);
        match rest.strip_prefix([':', '：']) {
            Some(rest) => Some((section, rest.strip_prefix("**").unwrap_or(rest))),
            // The panel that shows a test's result has labels without colons, on lines of their own.
            None => rest.is_empty().then_some((section, rest)),
        }
    })
}

/// Returns the offset of a label that follows an instance on the same line. This happens when a shell joins the words of
/// an example.
fn find_trailing_label(text: &str) -> Option<usize> {
    if !text.contains(':') {
        return None;
    }
    let offsets =
        ["Output:", "Explanation:", "Input:"].into_iter().filter_map(|label| text.find(label));
    offsets.min().filter(|&offset| offset > 0)
}

/// Follows the labels, and drops the lines that are not input.
struct Examples {
    section: Section,
    /// Whether any input has been read. An answer can only come after its input.
    has_input: bool,
    noun: &'static str,
    source: String,
}

impl Examples {
    /// Returns the part of `line` that belongs to an instance, with spaces in place of its labels.
    fn input_of(&mut self, mut line: Line) -> Result<Option<Line>, Failure> {
        if line.text.trim_start().starts_with("```") {
            return Ok(None);
        }
        let mut rest = line.text.as_str();
        while let Some((section, after)) = split_label(rest) {
            (self.section, rest) = (section, after);
        }
        if rest.trim().is_empty() {
            return Ok(None);
        }
        let is_labelled = rest.len() < line.text.len();
        let trailing_label = find_trailing_label(rest);
        // An `Input:` later in the line would otherwise be dropped together with the text around it.
        if trailing_label.is_some() && rest.contains("Input:") {
            return Err(self.error(&line, "begin each `Input:` on a new line".into()));
        }
        match self.section {
            Section::Input => {}
            Section::Output => {
                self.section =
                    if trailing_label.is_some() { Section::Prose } else { Section::Input };
                if is_labelled || self.has_input && is_answer(rest) {
                    return Ok(None);
                }
            }
            Section::Prose if is_labelled => return Ok(None),
            Section::Prose if is_assignment(rest) => self.section = Section::Input,
            Section::Prose if is_only_values(rest) => {
                let cause = format!(
                    "this could be a {} or a part of the text above it: put `Input:` before it to solve it, or `#` to skip it",
                    self.noun
                );
                return Err(self.error(&line, cause));
            }
            Section::Prose => return Ok(None),
        }
        if is_labelled || trailing_label.is_some() {
            let (input, after) = rest.split_at(trailing_label.unwrap_or(rest.len()));
            if after.contains("Explanation:") {
                self.section = Section::Prose;
            }
            let labels = &line.text[..line.text.len() - rest.len()];
            line.text = " ".repeat(labels.chars().count()) + input.trim_end();
        }
        self.has_input = true;
        Ok(Some(line))
    }

    fn error(&self, line: &Line, cause: String) -> Failure {
        Failure::in_file(&self.source, Some(line.number), None, cause)
    }
}

fn is_answer(text: &str) -> bool {
    text.trim().parse::<i64>().is_ok()
}

/// Returns whether `text` begins like `board = [`. A constraint such as `board.length == 2` does not.
fn is_assignment(text: &str) -> bool {
    text.split_once('=').is_some_and(|(name, value)| {
        let (name, value) = (name.trim(), value.trim());
        let is_name =
            !name.is_empty() && name.chars().all(|mark| mark.is_alphabetic() || mark == '_');
        is_name && (value.is_empty() || value.starts_with(['[', '"']) || is_only_values(value))
    })
}

/// Returns whether `text` has only numbers, nulls and the punctuation of a list.
fn is_only_values(text: &str) -> bool {
    let is_separator = |mark: char| mark.is_whitespace() || "[](),;/\"'_-".contains(mark);
    let is_value = |word: &str| {
        word.bytes().all(|byte| byte.is_ascii_digit())
            || ["null", "none", "nil"].iter().any(|null| word.eq_ignore_ascii_case(null))
    };
    text.split(is_separator).all(is_value)
        && text.contains(|mark: char| mark == '[' || mark.is_ascii_digit())
}

/// Joins the lines that belong to the same instance.
struct Joiner {
    lines: Peekable<Stream<Line>>,
    layout: Layout,
    noun: &'static str,
    longest: usize,
}

impl Joiner {
    fn next_record(&mut self) -> Result<Option<Line>, Failure> {
        let Some(mut record) = self.next_value()? else { return Ok(None) };
        if self.layout != Layout::ListAndValue {
            return Ok(Some(record));
        }
        // A value without a name never waits for the next line, so that a pipe gets each answer at once.
        let noun = self.noun;
        let is_list = |text: &str| match name_of(text) {
            Some(_) => !text.to_lowercase().contains(noun),
            None => text.trim_start().starts_with('[') && ends_with_list(text),
        };
        let needs_value = is_list(&record.text);
        let may_take_list =
            !needs_value && name_of(&record.text).is_some() && !record.text.contains('[');
        let is_other_half = |next: &Line| {
            let is_named_list = name_of(&next.text).is_some() && is_list(&next.text);
            if needs_value {
                !is_list(&next.text) && !next.text.contains('[')
            } else {
                is_named_list
            }
        };
        if (needs_value || may_take_list)
            && matches!(self.lines.peek(), Some(Ok(next)) if is_other_half(next))
            && let Some(other_half) = self.next_value()?
        {
            let last_number = record.number + record.text.matches('\n').count();
            self.append(&mut record, last_number, &other_half)?;
        }
        Ok(Some(record))
    }

    /// Reads a line, and the lines that continue it after an `=` or inside a bracket.
    fn next_value(&mut self) -> Result<Option<Line>, Failure> {
        let Some(mut value) = self.lines.next().transpose()? else { return Ok(None) };
        let mut open_brackets = bracket_balance(&value.text);
        let mut last_number = value.number;
        loop {
            let must_continue =
                value.text.ends_with('=') || open_brackets > 0 && value.text.ends_with([',', '[']);
            if !must_continue && open_brackets <= 0 {
                break;
            }
            // A line that only lacks its closing bracket must not swallow the instances after it.
            let is_indented = |text: &str| text.starts_with(char::is_whitespace);
            let continues = |next: &Result<Line, Failure>| {
                next.as_ref().is_ok_and(|Line { text, .. }| {
                    must_continue
                        || is_indented(text)
                        || text.starts_with(',')
                        || bracket_balance(text) < 0
                })
            };
            let Some(next) = self.lines.next_if(continues).transpose()? else { break };
            open_brackets += bracket_balance(&next.text);
            self.append(&mut value, last_number, &next)?;
            last_number = next.number;
        }
        Ok(Some(value))
    }

    /// Appends `next` to `record`, whose last line is `last_number`. Skipped lines stay as empty lines, so that a
    /// position in the record can be converted to a line of the file.
    fn append(&self, record: &mut Line, last_number: usize, next: &Line) -> Result<(), Failure> {
        let line_breaks = next.number.saturating_sub(last_number).max(1);
        if record.text.len() + line_breaks + next.text.len() > self.longest {
            return Err(stopped(StopReason::MemoryLimit));
        }
        record.text.extend(std::iter::repeat_n('\n', line_breaks));
        record.text += &next.text;
        Ok(())
    }
}

/// Returns the number of opening square brackets minus the number of closing ones.
fn bracket_balance(text: &str) -> isize {
    text.bytes().map(|byte| isize::from(byte == b'[') - isize::from(byte == b']')).sum()
}

/// Returns the name in a text that begins with `name =` or `name:`.
fn name_of(text: &str) -> Option<&str> {
    let (name, _) = text.split_once(['=', ':'])?;
    let name = name.trim();
    let is_name = name.chars().all(|mark| mark.is_alphabetic() || "_ \"'".contains(mark));
    (is_name && !name.is_empty()).then_some(name)
}

fn ends_with_list(text: &str) -> bool {
    text.trim_end_matches([',', ';', ' ']).ends_with(']')
}
