//! What goes to standard output, for people and for programs.

pub mod file;
pub mod json;

use std::io::{self, BufWriter, Write};

/// Standard output, written an instance at a time so that a batch can be followed as it runs.
pub struct Blocks {
    json: bool,
    is_first: bool,
}

impl Blocks {
    pub fn new(json: bool) -> Self {
        Self { json, is_first: true }
    }

    /// Writes one block, in whichever form was asked for. `line` is where a batch file has its instance.
    pub fn write(
        &mut self,
        line: Option<usize>,
        objects: impl FnOnce() -> Vec<serde_json::Value>,
        text: impl FnOnce(&mut dyn Write) -> io::Result<()>,
    ) -> io::Result<()> {
        let mut out = BufWriter::new(anstream::stdout().lock());
        if self.json {
            for mut object in objects() {
                line.inspect(|&line| object["line"] = line.into());
                writeln!(out, "{}", json::text(&object))?;
            }
        } else {
            if !std::mem::take(&mut self.is_first) {
                writeln!(out)?;
            }
            text(&mut out)?;
        }
        out.flush()
    }
}
