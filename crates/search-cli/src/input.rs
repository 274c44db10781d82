//! Where instances come from: the arguments, or a file with one a line.

use std::fmt::Display;
use std::fs::File;
use std::io::{self, BufRead, BufReader, Read};
use std::path::{Path, PathBuf};

use encoding_rs_io::DecodeReaderBytesBuilder;

use crate::failure::Failure;

/// The longest line that is read, which is room for a tree of millions of nodes.
const MAX_LINE_BYTES: u64 = 256 << 20;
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

/// A line that is neither blank nor a comment.
struct Line {
    number: usize,
    text: String,
}

/// Reads instances from `words`, the positional arguments called `name`, or else from `file`.
pub fn read<T: 'static, F: Display>(
    name: &str,
    words: &[String],
    file: Option<&Path>,
    layout: Layout,
    parse: impl Fn(&str) -> Result<T, puzzles::Error<F>> + 'static,
) -> Result<Box<dyn Iterator<Item = Result<T, Failure>>>, Failure> {
    let Some(path) = file else {
        if words.is_empty() {
            return Err(Failure::BadInput(format!("give a {name}, or a file of them with --file")));
        }
        let instance = parse(&words.join(" ")).map_err(|error| Failure::input(name, error))?;
        return Ok(Box::new(std::iter::once(Ok(instance))));
    };
    let source = if path == "-" { "standard input".into() } else { path.display().to_string() };
    let mut lines = lines(path)?;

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
            Ok(instance) => return Ok(Box::new(std::iter::once(Ok(instance)))),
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
        parse(&line.text).map_err(|error| locate(&source, Some(&line), error))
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

/// The lines of a UTF-8 or UTF-16 file, without comments. They end at the first error.
fn lines(path: &Path) -> Result<impl Iterator<Item = Result<Line, Failure>> + use<>, Failure> {
    let bytes: Box<dyn Read> = if path == "-" {
        Box::new(io::stdin())
    } else {
        Box::new(File::open(path).map_err(|error| Failure::file("read", path, error))?)
    };
    let mut reader = BufReader::new(DecodeReaderBytesBuilder::new().strip_bom(true).build(bytes));
    let (path, mut number, mut broken): (PathBuf, _, _) = (path.into(), 0, false);
    Ok(std::iter::from_fn(move || {
        while !broken {
            let mut bytes = Vec::new();
            number += 1;
            let failure = match reader.by_ref().take(MAX_LINE_BYTES).read_until(b'\n', &mut bytes) {
                Ok(0) => break,
                Ok(length) if (length as u64) < MAX_LINE_BYTES => {
                    let text = String::from_utf8_lossy(&bytes);
                    let text = without_comment(&text).trim_end();
                    if text
                        .chars()
                        .all(|character| character.is_whitespace() || ",;".contains(character))
                    {
                        continue;
                    }
                    return Some(Ok(Line { number, text: text.into() }));
                }
                Ok(_) => {
                    Failure::input(path.display(), format!("line {number} is longer than 256 MiB"))
                }
                Err(error) => Failure::file("read", &path, error),
            };
            broken = true;
            return Some(Err(failure));
        }
        None
    }))
}
