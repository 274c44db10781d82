//! Parses a file that has one instance on each line, or one instance drawn over several lines.

use std::cell::Cell;
use std::io::Cursor;
use std::iter::{Peekable, once};
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::Duration;

use search_core::Instant;
use search_formats::text::{Delimiter, Dialect, Line, Lines, Splitter};

use super::file::{Bytes, Stream, fault, name, note, open};
use super::layout::Layout;
use super::reading::Reading;
use super::records::{has_label, records};
use super::rows::{longest_line, rows};
use crate::error::{Error, Failure, Kind};
use crate::instance::{Instance, Instances, Spent};
use crate::limits::watchdog::Phase;
use crate::{sandbox, terminal};

/// One instance may be drawn over at most this many lines.
const MAX_DRAWN_LINES: usize = 130;
/// A title must be within this many lines of the top.
const TITLE_LINES: usize = 5;
/// A line of this many bytes or more takes enough time and memory to parse that the limits must be checked meanwhile.
const LONG_LINE: usize = 1 << 16;
/// If a line takes this long to parse, the limits are checked during the next line, whatever its length.
const SLOW_LINE: Duration = Duration::from_millis(2);

/// A puzzle's function from text to an instance.
pub type Parser = Arc<dyn Fn(&str) -> Result<Instance, Error> + Send + Sync>;

/// An error in the text of an instance, with its position in that text.
type TextError = search_formats::Error<String>;

/// The result of parsing. The outer error is in the text itself. The inner one has another cause, such as a flag.
type Parsed = Result<Result<Instance, Failure>, TextError>;

/// Reads an instance from each line of the file at `path`, as `--file` does. `noun` is what messages call an instance.
pub fn each_line(
    path: &Path,
    dialect: Dialect,
    reading: &Reading,
    noun: &'static str,
    read: impl Fn(&str) -> Result<Instance, Error> + Send + Sync + 'static,
) -> Instances {
    let (parser, reading) = (Arc::new(read), reading.clone());
    let batch = Batch { name: noun, layout: Layout::Plain, parser, reading };
    Box::new(batch.of_lines(path.into(), dialect).map(|instance| Ok(instance?)))
}

/// Everything that is needed to read a puzzle's instances.
pub struct Batch {
    /// What messages call an instance, such as `board`.
    pub name: &'static str,
    pub layout: Layout,
    pub parser: Parser,
    pub reading: Reading,
}

impl Batch {
    /// Reads the text of the command's arguments.
    pub fn of_text(self, text: &str) -> Result<Stream<Instance>, Failure> {
        let error = match parse(&self.parser, text) {
            Ok(instance) => return Ok(Box::new(once(instance))),
            Err(error) => error,
        };
        // The text of a file may be pasted as an argument, with its labels, its comments or several lists.
        let is_like_file = has_label(text) || text.contains('\n') && text.contains(['#', '[']);
        if !is_like_file || matches!(self.layout, Layout::Plain | Layout::File) {
            return Err(Failure::input(self.name, &error).at(error.place.into()));
        }
        let path = PathBuf::from(self.name);
        let bytes = Box::new(Cursor::new(text.to_owned()));
        let mut instances =
            Vec::from_iter(BatchFile::new(self, path, Dialect::default()).instances(bytes)?);
        if let [Ok(only)] = &mut instances[..] {
            only.line = None;
        }
        Ok(Box::new(instances.into_iter()))
    }

    /// Reads a file that is one instance.
    pub fn of_whole_file(
        self,
        path: &Path,
        dialect: &Dialect,
    ) -> Result<Stream<Instance>, Failure> {
        let mut text = String::new();
        for line in Lines::new(open(path)?, dialect) {
            let line = line.and_then(|line| line.require_text().map(|()| line));
            text += &(line.map_err(|error| fault(path, error))?.text + "\n");
        }
        Ok(Box::new(once(parse(&self.parser, &text).map_err(|error| fault(path, error))?)))
    }

    /// Reads a file of instances. The file is opened when the first instance is requested, and is read as needed.
    pub fn of_lines(self, path: PathBuf, dialect: Dialect) -> Stream<Instance> {
        let file = BatchFile::new(self, path, dialect);
        let instances = move || {
            let instances =
                open(&file.path).map_err(Failure::from).and_then(|bytes| file.instances(bytes));
            instances.unwrap_or_else(|failure| Box::new(once(Err(failure))))
        };
        Box::new(std::iter::once_with(instances).flatten())
    }
}

fn parse(parser: &Parser, text: &str) -> Parsed {
    match parser(text) {
        Err(Error(Kind::Text(error))) => Err(error),
        read => Ok(read.map_err(Failure::from)),
    }
}

struct BatchFile {
    noun: &'static str,
    path: PathBuf,
    layout: Layout,
    dialect: Dialect,
    reading: Reading,
    parser: Parser,
    /// Whether the next line may be slow to parse. It starts as true, because nothing is known about the first line.
    is_slow: Cell<bool>,
}

impl BatchFile {
    fn new(batch: Batch, path: PathBuf, dialect: Dialect) -> Self {
        let Batch { name: noun, layout, parser, reading } = batch;
        Self { noun, path, layout, dialect, reading, parser, is_slow: Cell::new(true) }
    }

    fn instances(self, bytes: Bytes) -> Result<Stream<Instance>, Failure> {
        let source = name(&self.path);
        let longest = longest_line(self.reading.limits.memory);
        let rows = rows(bytes, &self.path, &self.dialect, self.layout, longest);
        let mut lines = records(rows, self.layout, self.noun, source.clone(), longest).peekable();

        let mut header = None;
        while let Some(Ok(title)) =
            lines.next_if(|line| line.as_ref().is_ok_and(|line| self.is_title(line)))
        {
            terminal::note(format!(
                "{source}, line {}: taken for a title, and skipped",
                title.number
            ));
            header = Some(title);
        }

        let head = self.read_head(&mut lines)?;
        let Some(first) = head.first() else {
            return Err(Failure::input(source, format!("there is no {} in it", self.noun)));
        };
        let has_index = self.has_index(first);
        if self.dialect.columns.is_empty() && self.has_other_columns(header, first, has_index) {
            let cause = format!(
                "this row may hold more than a {0}: choose the columns of the {0} with --columns",
                self.noun
            );
            return Err(Failure::in_file(&source, Some(first.number), None, cause));
        }
        if (2..=MAX_DRAWN_LINES).contains(&head.len()) {
            let whole = Vec::from_iter(head.iter().map(|line| line.text.as_str())).join("\n");
            match self.parse_within_limits(whole)? {
                (Ok(instance), spent) => {
                    return Ok(Box::new(once(Ok(Instance { spent, ..instance? }))));
                }
                (Err(error), _)
                    if !has_index && !head.iter().any(|line| self.is_instance(&line.text)) =>
                {
                    return Ok(Box::new(
                        self.errors_of_both_readings(&head, error).into_iter().map(Err),
                    ));
                }
                _ => {}
            }
        }
        if has_index {
            note(&self.path, "the first number of each line is taken for its index");
        }
        Ok(Box::new(head.into_iter().map(Ok).chain(lines).map(move |line| {
            let Line { number, text, .. } = line?;
            let text = if has_index { without_index(&text) } else { text };
            let (parsed, spent) = self.parse_within_limits(text)?;
            let instance = parsed.map_err(|error| locate(&source, number, error))??;
            Ok(Instance { spent, ..instance.on_line(number) })
        })))
    }

    fn is_title(&self, line: &Line) -> bool {
        self.layout != Layout::Plain
            && self.dialect.header != Some(false)
            && line.number <= TITLE_LINES
            && line.text.len() < LONG_LINE
            && is_prose(&line.text, self.noun)
            && !self.is_instance(&line.text)
            && !self.is_labelled_instance(&line.text)
    }

    /// Returns whether `text` is like `Board 1: 412503`. Such a line must not be skipped as a title.
    fn is_labelled_instance(&self, text: &str) -> bool {
        let value = match text.rsplit_once(':') {
            Some((_, value)) => value,
            None if text.to_lowercase().starts_with(self.noun) => {
                text.trim_start_matches(char::is_alphabetic)
            }
            None => return false,
        };
        // A shorter value is more likely to be the number of a week or of an exercise.
        value.trim().len() >= 4 && self.is_instance(value)
    }

    /// Reads enough lines to decide whether the file is a batch or one instance over several lines. It reads no more
    /// than that, because a pipe may not send the next line until it has an answer.
    fn read_head(&self, lines: &mut Peekable<Stream<Line>>) -> Result<Vec<Line>, Failure> {
        let Some(first) = lines.next().transpose()? else { return Ok(Vec::new()) };
        // Four or six numbers are a board, but they may also be the first row of a larger one.
        let numbers = first.text.split([' ', '\t', ',', ';']).filter(|item| !item.is_empty());
        let could_be_row = self.layout == Layout::Numbers
            && !first.text.contains(['/', '\n'])
            && !first.text.contains("]]")
            && (self.path.is_file() || (2..=6).contains(&numbers.take(7).count()));
        // The file is a batch as soon as this many lines are instances by themselves.
        let instances_needed = if self.layout == Layout::Plain {
            0
        } else if first.text.contains('[') && !first.text.contains(']') {
            usize::MAX
        } else if self.layout.may_be_drawn() && (could_be_row || !self.is_instance(&first.text)) {
            2
        } else {
            return Ok(vec![first]);
        };
        let has_index = self.has_index(&first);
        let is_instance = |line: &Line| {
            self.is_instance(&line.text)
                || has_index && self.is_instance(&without_index(&line.text))
        };
        let mut instances = usize::from(instances_needed > 0 && is_instance(&first));
        let mut head = vec![first];
        while instances < instances_needed
            && head.len() <= MAX_DRAWN_LINES
            && let Some(line) = lines.next().transpose()?
        {
            instances += usize::from(is_instance(&line));
            head.push(line);
        }
        Ok(head)
    }

    fn is_instance(&self, text: &str) -> bool {
        let _phase = Phase::begin(&self.reading.limits);
        text.len() < LONG_LINE && parse(&self.parser, text).is_ok()
    }

    /// Returns whether `line` is an instance only after its first number is removed, as in Korf's list of boards.
    fn has_index(&self, line: &Line) -> bool {
        self.layout == Layout::Numbers
            && line.text.len() < LONG_LINE
            && !self.is_instance(&line.text)
            && self.is_instance(&without_index(&line.text))
    }

    /// Returns whether `row` seems to come from a table that has other columns, such as ids or answers.
    fn has_other_columns(&self, header: Option<Line>, row: &Line, has_index: bool) -> bool {
        let is_value = |mark: char| mark.is_alphanumeric() || "+-._".contains(mark);
        if has_index {
            // The extra number could be the last one instead of the first.
            return self.is_instance(row.text.trim_end_matches(is_value));
        }
        // In these layouts the parser refuses extra values. A list with a name fills its line.
        let is_unambiguous = matches!(self.layout, Layout::Plain | Layout::Drawn)
            || self.layout == Layout::ListAndValue && self.is_instance(&row.text)
            || row.text.contains(['=', '\n']);
        if is_unambiguous {
            return false;
        }
        if row.text.split_once('[').is_some_and(|(before, _)| before.contains(is_value)) {
            return true;
        }
        let delimiter = Delimiter::first_in(&row.text);
        let cells = |line: &Line| {
            let short = Some(line).filter(|line| line.text.len() < LONG_LINE)?;
            Splitter::new(delimiter).row(&mut short.clone(), &mut std::iter::empty()).ok()
        };
        let (row, header) = (cells(row).unwrap_or_default(), header.and_then(|line| cells(&line)));
        let is_id = |heading: &str| ["", "id", "index"].contains(&&*heading.to_lowercase());
        let has_ids = header.is_some_and(|header| {
            header.len() == row.len() && header.iter().any(|heading| is_id(heading))
        });
        let mut lists = row.iter().filter(|cell| !cell.chars().all(is_value));
        let has_one_list =
            lists.next().is_some_and(|list| self.is_instance(list)) && lists.next().is_none();
        row.len() > 1 && (has_ids || has_one_list)
    }

    fn parse_within_limits(&self, text: String) -> Result<(Parsed, Spent), Failure> {
        let began = Instant::now();
        // Checking the limits needs a thread, and starting one takes longer than parsing most lines.
        let parsed = if text.len() >= LONG_LINE || self.is_slow.get() && !sandbox::is_on() {
            let parser = self.parser.clone();
            self.reading.watch(move || parse(&parser, &text))?
        } else {
            let _phase = Phase::begin(&self.reading.limits);
            (parse(&self.parser, &text), Spent::default())
        };
        self.is_slow.set(began.elapsed() > SLOW_LINE);
        Ok(parsed)
    }

    /// Returns `whole_error`, which came from reading all of `head` as one instance, and then the errors from reading
    /// each line as an instance. Repeated messages are left out.
    fn errors_of_both_readings(&self, head: &[Line], whole_error: TextError) -> Vec<Failure> {
        let source = name(&self.path);
        let short_lines = head.iter().filter(|line| line.text.len() < LONG_LINE);
        let mut errors = Vec::from_iter(
            short_lines
                .filter_map(|line| Some((line.number, parse(&self.parser, &line.text).err()?))),
        );
        errors.dedup_by(|(_, next), (_, previous)| next.fault == previous.fault);
        let is_repeated = errors.last().is_some_and(|(_, last)| last.fault == whole_error.fault);
        let mut failures = Vec::from_iter(
            errors.into_iter().map(|(number, error)| locate(&source, number, error)),
        );
        if !is_repeated {
            let mut numbers = head
                .iter()
                .flat_map(|line| line.number..=line.number + line.text.matches('\n').count());
            let number =
                whole_error.place.and_then(|place| numbers.nth(place.line.wrapping_sub(1)));
            let column = whole_error.place.map(|place| place.column);
            let source = format!("{source}, read as one {}", self.noun);
            failures.insert(0, Failure::in_file(&source, number, column, whole_error.fault));
        }
        failures
    }
}

/// Replaces the first number of `text`, and the separator after it, with spaces. The other values keep their columns.
fn without_index(text: &str) -> String {
    let number = text.trim_start_matches([' ', '\t', '"']);
    let after = number.trim_start_matches(|digit: char| digit.is_ascii_digit());
    let rest = after.trim_start_matches([' ', '\t', '"', ',', ';', ':', '.', ')']);
    let is_index = after.len() < number.len() && rest.len() < after.len();
    if is_index { " ".repeat(text.len() - rest.len()) + rest } else { text.into() }
}

/// Converts an error in a record that begins on line `first_line` to an error in the file.
fn locate(source: &str, first_line: usize, error: TextError) -> Failure {
    let line = first_line + error.place.map_or(0, |place| place.line.saturating_sub(1));
    Failure::in_file(source, Some(line), error.place.map(|place| place.column), error.fault)
}

/// Returns whether `line` looks like a title, or like the heading of a column of instances.
fn is_prose(line: &str, noun: &str) -> bool {
    let words = Vec::from_iter(
        line.split(|mark: char| !mark.is_alphabetic()).filter(|word| !word.is_empty()),
    );
    let has_word_starting = |starts: &[&str]| {
        words.iter().any(|word| starts.iter().any(|start| word.to_lowercase().starts_with(start)))
    };
    // Rush Hour boards and trees have letters too, but these are their only lower-case ones.
    let is_ordinary_word = |word: &&str| {
        let is_unusual = |letter: &char| !letter.is_uppercase() && !"oxnulie".contains(*letter);
        word.chars().filter(is_unusual).count() > 1
    };
    let is_sentence = words.len() > 1 && words.iter().any(is_ordinary_word);
    let is_heading = has_word_starting(&[noun, "tiles", "puzzle", "instance"]);
    // A line such as `goal state 0 1 2 3` would change the answers, so it must not be skipped.
    let is_setting = has_word_starting(&["goal", "start", "dead", "exit"])
        && line.contains(|mark: char| mark.is_ascii_digit());
    // A title may be numbered, as in `773. Sliding Puzzle`.
    let after_number =
        line.trim_start_matches(|mark: char| mark.is_ascii_digit()).strip_prefix(". ");
    after_number.unwrap_or(line).trim_start_matches([' ', '"']).starts_with(char::is_alphabetic)
        && !line.contains(['[', '='])
        && !is_setting
        && (is_sentence || is_heading)
}
