//! What goes to standard output, for people and for programs.

pub mod file;
pub mod json;
pub mod replace;

use std::io::{self, BufWriter, Write};

use search_trace::Object;

/// Standard output, written an instance at a time so that a batch can be followed as it runs.
///
/// A pipe that its reader has closed is no error, and changes no exit code.
pub struct Blocks {
    json: bool,
    is_first: bool,
    is_closed: bool,
    /// Whether the results also go to files.
    pub has_files: bool,
}

impl Blocks {
    pub fn new(json: bool) -> Self {
        Self { json, is_first: true, is_closed: false, has_files: false }
    }

    /// Whether more results would reach anyone.
    pub fn is_wanted(&self) -> bool {
        self.has_files || !self.is_closed
    }

    /// Writes one block, in whichever form was asked for. `line` is where a batch file has its instance.
    pub fn write(
        &mut self,
        line: Option<usize>,
        objects: impl FnOnce() -> Vec<Object>,
        text: impl FnOnce(&mut dyn Write) -> io::Result<()>,
    ) -> io::Result<()> {
        if self.json {
            let place = |object: Object| {
                line.iter()
                    .fold(object, |object, line| object.with(serde_json::json!({ "line": line })))
            };
            return self.append(|out| {
                objects().into_iter().try_for_each(|object| writeln!(out, "{}", place(object)))
            });
        }
        let gap = if std::mem::take(&mut self.is_first) { "" } else { "\n" };
        self.append(|out| write!(out, "{gap}").and_then(|()| text(out)))
    }

    /// Writes more of the last block.
    pub fn append(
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
