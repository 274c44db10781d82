//! The file that `compare --csv` writes: the JSON's fields, without the path.

use std::fs::File;
use std::path::PathBuf;

use serde_json::Value;

use super::file::Destination;
use super::json;
use crate::answer::Answer;
use crate::failure::Failure;

const FIELDS: [&str; 11] = [
    "algorithm",
    "heuristic",
    "status",
    "answer",
    "cost",
    "optimal",
    "expanded",
    "generated",
    "peak_bytes",
    "seconds",
    "reason",
];

/// It is created with its first row, so that a command that fails leaves an earlier file alone.
pub struct CsvFile {
    path: PathBuf,
    writer: Option<csv::Writer<File>>,
}

impl CsvFile {
    pub fn new(Destination(path): Destination) -> Self {
        Self { path, writer: None }
    }

    pub fn append(&mut self, instance: &str, answers: &[Answer]) -> Result<(), Failure> {
        answers.iter().try_for_each(|answer| {
            let object = json::answer(answer, false);
            let cells = FIELDS.map(|field| match &object[field] {
                Value::Null => String::new(),
                Value::String(text) => text.clone(),
                other => other.to_string(),
            });
            self.write([instance.to_owned()].into_iter().chain(cells))
        })
    }

    fn write(&mut self, cells: impl Iterator<Item = String>) -> Result<(), Failure> {
        let written = (|| -> csv::Result<()> {
            let writer = match &mut self.writer {
                Some(writer) => writer,
                unopened => {
                    let writer = unopened.insert(csv::Writer::from_path(&self.path)?);
                    writer.write_record(["instance"].into_iter().chain(FIELDS))?;
                    writer
                }
            };
            writer.write_record(cells)?;
            Ok(writer.flush()?)
        })();
        written.map_err(|error| Failure::file("write", &self.path, error))
    }
}
