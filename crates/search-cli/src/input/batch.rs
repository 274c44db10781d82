//! A file with an instance a line, or with one instance drawn over several lines.

use std::cell::Cell;
use std::iter::{Peekable, once};
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::Duration;

use search_core::Instant;
use search_formats::text::{Delimiter, Dialect, Line, Lines, Splitter};

use super::{Reading, Stream, fault, lines, name, open};
use crate::error::{Error, Failure, Kind};
use crate::instance::{Instance, Spent};
use crate::limits::watchdog::Phase;
use crate::{sandbox, terminal};

/// The most lines over which one instance may be drawn.
const MAX_DRAWN_LINES: usize = 130;
/// A longer line takes enough time and memory to be held to the limits.
const LONG_LINE: usize = 1 << 16;
/// After a line that took this long to read, the next is held to the limits whatever its length.
const SLOW_LINE: Duration = Duration::from_millis(2);

/// How instances are laid out in a file. In all but [`File`](Self::File), `#` begins a comment.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Layout {
    /// Each line is one.
    #[default]
    Plain,
    /// The puzzle's argument names a file, all of which is one.
    File,
    /// Each is a list, on a line or over several inside one pair of brackets. Words at the top are a title.
    List,
    /// As for a list, or else one is drawn as rows of letters, which cannot be mistaken for a batch.
    Drawn,
    /// As for a list, or else one is drawn as rows of numbers. A line may begin with its index.
    Numbers,
}

pub type Parser = Arc<dyn Fn(&str) -> Result<Instance, Error> + Send + Sync>;

/// A fault in the text, or else what became of it.
type Parsed = Result<Result<Instance, Failure>, search_formats::Error<String>>;

/// How the instances of a puzzle are read.
pub struct Batch {
    /// What an instance is called.
    pub name: &'static str,
    pub layout: Layout,
    pub parser: Parser,
    pub reading: Reading,
}

impl Batch {
    pub fn of_text(self, text: &str) -> Result<Stream<Instance>, Failure> {
        let instance = parse(&self.parser, text)
            .map_err(|error| Failure::input(self.name, &error).at(error.place.into()))?;
        Ok(Box::new(once(instance)))
    }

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

    /// The file is read only as its instances are asked for.
    pub fn of_lines(self, path: PathBuf, dialect: Dialect) -> Stream<Instance> {
        let Self { name, layout, parser, reading } = self;
        let file = File { name, path, layout, dialect, reading, parser, is_slow: Cell::new(true) };
        let instances =
            move || file.instances().unwrap_or_else(|failure| Box::new(once(Err(failure))));
        Box::new(std::iter::once_with(instances).flatten())
    }
}

fn parse(parser: &Parser, text: &str) -> Parsed {
    match parser(text) {
        Err(Error(Kind::Text(error))) => Err(error),
        read => Ok(read.map_err(Failure::from)),
    }
}

struct File {
    name: &'static str,
    path: PathBuf,
    layout: Layout,
    dialect: Dialect,
    reading: Reading,
    parser: Parser,
    /// Whether the next line may be slow to read. Nothing is known about the first.
    is_slow: Cell<bool>,
}

impl File {
    fn instances(self) -> Result<Stream<Instance>, Failure> {
        let mut lines = lines(&self.path, &self.dialect, self.reading.limits.memory)?.peekable();
        let is_title = |line: &Line| {
            self.layout != Layout::Plain
                && self.dialect.header != Some(false)
                && line.number <= 5
                && line.text.len() < LONG_LINE
                && is_prose(&line.text, self.name)
                && !self.is_instance(&line.text)
        };
        let mut header = None;
        while let Some(Ok(title)) = lines.next_if(|line| line.as_ref().is_ok_and(is_title)) {
            terminal::note(format!(
                "{}, line {}: taken for a title",
                name(&self.path),
                title.number
            ));
            header = Some(title);
        }

        let head = self.head(&mut lines)?;
        let first = head.first().ok_or_else(|| {
            Failure::input(name(&self.path), format!("there is no {} in it", self.name))
        })?;
        let has_index = self.has_index(first);
        if self.dialect.columns.is_empty() && self.has_other_columns(header, first, has_index) {
            let cause = format!(
                "this row may hold more than a {}: say which values are one with --columns",
                self.name
            );
            return Err(Failure::in_file(&name(&self.path), Some(first.number), None, cause));
        }
        if (2..=MAX_DRAWN_LINES).contains(&head.len())
            && (is_open(first) || self.layout != Layout::List)
        {
            let whole = Vec::from_iter(head.iter().map(|line| line.text.as_str())).join("\n");
            match self.parse(whole)? {
                (Ok(instance), spent) => {
                    return Ok(Box::new(once(Ok(Instance { spent, ..instance? }))));
                }
                (Err(error), _)
                    if !has_index && !head.iter().any(|line| self.is_instance(&line.text)) =>
                {
                    return Ok(Box::new(self.faults(&head, error).into_iter().map(Err)));
                }
                _ => {}
            }
        }
        if has_index {
            super::note(&self.path, "the first number of each line is taken for its index");
        }
        Ok(Box::new(head.into_iter().map(Ok).chain(lines).map(move |line| {
            let Line { number, text, .. } = line?;
            let (value, spent) = self.parse(if has_index { without_index(&text) } else { text })?;
            let value = value.map_err(|error| locate(&name(&self.path), Some(number), error))?;
            Ok(Instance { spent, ..value?.on_line(number) })
        })))
    }

    /// The first lines: as many as settle whether the file is a batch. No more are waited for than that.
    fn head(&self, lines: &mut Peekable<Stream<Line>>) -> Result<Vec<Line>, Failure> {
        let Some(first) = lines.next().transpose()? else { return Ok(Vec::new()) };
        // Four or six numbers are a board, and also a likely first row of a larger one.
        let numbers = first.text.split([' ', '\t', ',', ';']).filter(|item| !item.is_empty());
        let could_be_row = self.layout == Layout::Numbers
            && !first.text.contains('/')
            && (self.path.is_file() || (2..=6).contains(&numbers.take(7).count()));
        let needed = match self.layout {
            Layout::Plain => 0,
            _ if is_open(&first) => usize::MAX,
            Layout::List => 0,
            _ if !could_be_row && self.is_instance(&first.text) => 0,
            _ => 2,
        };
        let has_index = self.has_index(&first);
        let is_good = |line: &Line| {
            self.is_instance(&line.text)
                || has_index && self.is_instance(&without_index(&line.text))
        };
        let (mut good, mut head) = (usize::from(needed > 0 && is_good(&first)), vec![first]);
        while good < needed
            && head.len() <= MAX_DRAWN_LINES
            && let Some(line) = lines.next().transpose()?
        {
            good += usize::from(is_good(&line));
            head.push(line);
        }
        Ok(head)
    }

    fn is_instance(&self, text: &str) -> bool {
        let _phase = Phase::begin(&self.reading.limits);
        text.len() < LONG_LINE && parse(&self.parser, text).is_ok()
    }

    /// Whether `line` is an instance only without its first number, as in Korf's list.
    fn has_index(&self, line: &Line) -> bool {
        self.layout == Layout::Numbers
            && line.text.len() < LONG_LINE
            && !self.is_instance(&line.text)
            && self.is_instance(&without_index(&line.text))
    }

    /// Whether `row` is of a table that has other things beside its instances, such as their ids or answers.
    fn has_other_columns(&self, header: Option<Line>, row: &Line, has_index: bool) -> bool {
        let is_value = |mark: char| mark.is_alphanumeric() || "+-._".contains(mark);
        if has_index {
            return self.is_instance(row.text.trim_end_matches(is_value));
        } else if matches!(self.layout, Layout::Plain | Layout::Drawn) || row.text.contains('=') {
            // Numbers cannot pass for cells of a drawing, and a named list is all of its line.
            return false;
        } else if row.text.split_once('[').is_some_and(|(before, _)| before.contains(is_value)) {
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
        row.len() > 1
            && (has_ids
                || lists.next().is_some_and(|list| self.is_instance(list))
                    && lists.next().is_none())
    }

    fn parse(&self, text: String) -> Result<(Parsed, Spent), Failure> {
        let began = Instant::now();
        // Watching costs a thread, which is more than most lines take to read.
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

    /// What is wrong with each line of `head`, and with all of them as one instance.
    fn faults(&self, head: &[Line], as_one: search_formats::Error<String>) -> Vec<Failure> {
        let source = name(&self.path);
        let short = head.iter().filter(|line| line.text.len() < LONG_LINE);
        let by_line = short.filter_map(|line| {
            Some(locate(&source, Some(line.number), parse(&self.parser, &line.text).err()?))
        });
        let line = as_one
            .place
            .and_then(|place| head.get(place.line.wrapping_sub(1)))
            .map(|line| line.number);
        by_line
            .chain([locate(&format!("{source}, read as one {}", self.name), line, as_one)])
            .collect()
    }
}

fn is_open(line: &Line) -> bool {
    line.text.contains('[') && !line.text.contains(']')
}

/// `text` with spaces for its first number and the mark after that, so that columns keep their numbers.
fn without_index(text: &str) -> String {
    let number = text.trim_start_matches([' ', '\t', '"']);
    let after = number.trim_start_matches(|digit: char| digit.is_ascii_digit());
    let rest = after.trim_start_matches([' ', '\t', '"', ',', ';', ':', '.', ')']);
    let is_index = after.len() < number.len() && rest.len() < after.len();
    if is_index { " ".repeat(text.len() - rest.len()) + rest } else { text.into() }
}

fn locate(source: &str, line: Option<usize>, error: search_formats::Error<String>) -> Failure {
    Failure::in_file(source, line, error.place.map(|place| place.column), error.fault)
}

/// Whether a line reads as a title, or as the heading of a column of `name`s.
fn is_prose(line: &str, name: &str) -> bool {
    let words: Vec<_> =
        line.split(|mark: char| !mark.is_alphabetic()).filter(|word| !word.is_empty()).collect();
    // Rush Hour and trees have letters too, but no other small ones than these.
    let is_word = |word: &&str| {
        word.chars().filter(|letter| !letter.is_uppercase() && !"oxnulie".contains(*letter)).count()
            > 1
    };
    let is_heading = |word: &&str| {
        [name, "tiles", "puzzle", "instance"]
            .iter()
            .any(|heading| word.to_lowercase().starts_with(heading))
    };
    !line.contains(['[', '='])
        && line.trim_start_matches([' ', '"']).starts_with(char::is_alphabetic)
        && (words.len() > 1 && words.iter().any(is_word) || words.iter().any(is_heading))
}
