//! Where instances come from: the arguments, a file with one a line, or a file that is one.

use std::fmt::Display;
use std::fs::File;
use std::io::{self, BufRead, BufReader, Read};
use std::path::{Path, PathBuf};

use puzzles::{Line, Lines};

use crate::failure::Failure;
use crate::terminal;

/// The most lines over which one instance may be drawn.
const MAX_DRAWN_LINES: usize = 130;

/// How one instance may be laid out in a file.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Layout {
    /// As rows, which cannot be mistaken for a batch.
    Drawn,
    /// On a line, or over several inside one pair of brackets.
    Line,
}

/// Instances, each with its line if it is one of a batch.
type Parsed<T> = Box<dyn Iterator<Item = Result<(T, Option<usize>), Failure>>>;

/// Reads instances from `words`, the positional arguments called `name`, or else from `file`.
pub fn read<T: 'static, F: Display>(
    name: &str,
    words: &[String],
    file: Option<&Path>,
    layout: Layout,
    parse: impl Fn(&str) -> Result<T, puzzles::Error<F>> + 'static,
) -> Result<Parsed<T>, Failure> {
    let Some(path) = file else {
        if words.is_empty() {
            return Err(Failure::BadInput(format!("give a {name}, or a file of them with --file")));
        }
        let instance = parse(&words.join(" ")).map_err(|error| Failure::input(name, error))?;
        return Ok(Box::new(std::iter::once(Ok((instance, None)))));
    };
    let (source, mut lines) = (self::name(path), lines(path)?.peekable());
    let is_title =
        |line: &Line| line.number <= 5 && is_prose(&line.text, name) && parse(&line.text).is_err();
    while let Some(Ok(title)) = lines.next_if(|line| line.as_ref().is_ok_and(is_title)) {
        terminal::note(format!("{source}, line {}: taken for a title", title.number));
    }

    // Two lines that are instances by themselves settle that the file is a batch.
    let (mut head, mut good) = (Vec::new(), 0);
    let is_open = |head: &[Line]| {
        head.first().is_some_and(|line| line.text.contains('[') && !line.text.contains(']'))
    };
    while (good < 2 || is_open(&head)) && head.len() <= MAX_DRAWN_LINES {
        let Some(line) = lines.next().transpose()? else { break };
        good += usize::from(parse(&line.text).is_ok());
        head.push(line);
    }
    if head.is_empty() {
        return Err(Failure::input(source, format!("there is no {name} in it")));
    }
    if (good < 2 && layout == Layout::Drawn || is_open(&head))
        && (2..=MAX_DRAWN_LINES).contains(&head.len())
    {
        let whole: Vec<&str> = head.iter().map(|line| line.text.as_str()).collect();
        match parse(&whole.join("\n")) {
            Ok(instance) => return Ok(Box::new(std::iter::once(Ok((instance, None))))),
            Err(error) if good == 0 => {
                let line = error.place.and_then(|place| head.get(place.line - 1));
                let as_one = locate(&format!("{source}, read as one {name}"), line, error);
                let by_line = head
                    .iter()
                    .filter_map(|line| Some(locate(&source, Some(line), parse(&line.text).err()?)));
                return Ok(Box::new(
                    by_line.chain([as_one]).map(Err).collect::<Vec<_>>().into_iter(),
                ));
            }
            Err(_) => {}
        }
    }
    Ok(Box::new(head.into_iter().map(Ok).chain(lines).map(move |line| {
        let line = line?;
        let instance = parse(&line.text).map_err(|error| locate(&source, Some(&line), error))?;
        Ok((instance, Some(line.number)))
    })))
}

fn locate<F: Display>(source: &str, line: Option<&Line>, error: puzzles::Error<F>) -> Failure {
    let line = line.map(|line| format!(", line {}", line.number)).unwrap_or_default();
    let column = error.place.map(|place| format!(", column {}", place.column)).unwrap_or_default();
    Failure::input(format!("{source}{line}{column}"), error.fault)
}

/// A comment is a whole line, follows a closing bracket, or has a space before it and begins with
/// a letter. Any other `#` may stand for a value, as it once did for null, and is left for the parser.
fn without_comment(line: &str) -> &str {
    let Some((before, after)) = line.split_once('#') else { return line };
    let is_prose = before.ends_with(char::is_whitespace)
        && after.trim_start().starts_with(char::is_alphabetic);
    if before.trim().is_empty() || before.trim_end().ends_with(']') || is_prose {
        before
    } else {
        line
    }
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

/// The lines of a file, without comments and blank ones. They end at the first error.
pub fn lines(path: &Path) -> Result<impl Iterator<Item = Result<Line, Failure>> + use<>, Failure> {
    let (lines, path) = (Lines::new(open(path)?), PathBuf::from(path));
    let lines = lines.map(move |line| {
        let mut line = line.map_err(|error| failure(&path, error))?;
        line.text.truncate(without_comment(&line.text).trim_end().len());
        Ok(line)
    });
    Ok(lines.filter(|line| !line.as_ref().is_ok_and(Line::is_blank)))
}

/// What a message calls the file at `path`.
pub fn name(path: &Path) -> String {
    if path == "-" { "standard input".into() } else { path.display().to_string() }
}

/// The file at `path`, or standard input for `-`.
pub fn open(path: &Path) -> Result<Box<dyn Read>, Failure> {
    if path == "-" {
        return Ok(Box::new(io::stdin()));
    }
    // A folder opens, and fails only when it is read.
    let file = File::open(path)
        .map(BufReader::new)
        .and_then(|mut file| file.fill_buf().map(drop).map(|()| file));
    Ok(Box::new(file.map_err(|error| Failure::file("read", path, error))?))
}

/// Reads a file that is one thing, such as a map.
pub fn whole<T, F: Display>(
    path: &Path,
    read: fn(Box<dyn Read>) -> Result<T, puzzles::Error<F>>,
) -> Result<T, Failure> {
    read(open(path)?).map_err(|error| failure(path, error))
}

/// A fault in the file at `path`.
pub fn failure<F: Display>(path: &Path, error: puzzles::Error<F>) -> Failure {
    let place = error.place.map(|place| match place.column {
        1 => format!(", line {}", place.line),
        column => format!(", line {}, column {column}", place.line),
    });
    Failure::input(name(path) + &place.unwrap_or_default(), error.fault)
}

/// The file at `path` does not have what `option` names.
pub fn lacks<F: Display>(option: &str, path: &Path, error: puzzles::Error<F>) -> Failure {
    Failure::BadInput(format!("{option}, in {}", failure(path, error)))
}
