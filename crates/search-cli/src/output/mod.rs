//! Writes results to standard output, as text or as JSON, and to files.

pub(crate) mod file;
pub(crate) mod json;
pub(crate) mod replace;

use std::io::{self, BufWriter, Write};

use serde::Serialize;

/// Standard output. It is flushed after each instance, so that a reader can follow a batch while it runs.
///
/// If the reader closes the pipe, further output is discarded. That is not an error, and does not change the exit code.
pub(crate) struct Printer {
    is_json: bool,
    is_first: bool,
    is_closed: bool,
    /// Whether the results are also written to files.
    pub has_files: bool,
}

/// A JSON object, followed by the line of the batch file that it answers.
#[derive(Serialize)]
struct WithLine<T> {
    #[serde(flatten)]
    object: T,
    #[serde(skip_serializing_if = "Option::is_none")]
    line: Option<usize>,
}

impl Printer {
    pub(crate) fn new(is_json: bool) -> Self {
        Self { is_json, is_first: true, is_closed: false, has_files: false }
    }

    /// Returns whether further results would reach a reader or a file.
    pub(crate) fn is_wanted(&self) -> bool {
        self.has_files || !self.is_closed
    }

    /// Prints one result, either as the JSON `object` or by calling `text`. `line` is the instance's line in a batch file.
    pub(crate) fn result(
        &mut self,
        line: Option<usize>,
        object: impl Serialize,
        text: impl FnOnce(&mut dyn Write) -> io::Result<()>,
    ) -> io::Result<()> {
        self.json(line, object)?;
        self.paragraph(text)
    }

    /// Prints `object` on one line. Does nothing unless the output is JSON.
    pub(crate) fn json(&mut self, line: Option<usize>, object: impl Serialize) -> io::Result<()> {
        if !self.is_json {
            return Ok(());
        }
        let json = serde_json::to_string(&WithLine { object, line })?;
        self.append(|out| writeln!(out, "{}", search_trace::terminal_json(&json)))
    }

    /// Prints text, separated from the previous paragraph by a blank line. Does nothing if the output is JSON.
    pub(crate) fn paragraph(
        &mut self,
        text: impl FnOnce(&mut dyn Write) -> io::Result<()>,
    ) -> io::Result<()> {
        if self.is_json {
            return Ok(());
        }
        let gap = if std::mem::take(&mut self.is_first) { "" } else { "\n" };
        self.append(|out| write!(out, "{gap}").and_then(|()| text(out)))
    }

    /// Prints whatever `write` writes, in either format.
    pub(crate) fn append(
        &mut self,
        write: impl FnOnce(&mut dyn Write) -> io::Result<()>,
    ) -> io::Result<()> {
        let mut out = BufWriter::new(anstream::stdout().lock());
        let written = write(&mut out).and_then(|()| out.flush());
        self.is_closed |=
            written.as_ref().is_err_and(|error| error.kind() == io::ErrorKind::BrokenPipe);
        if self.is_closed { Ok(()) } else { written }
    }
}
