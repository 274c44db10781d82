//! The file that `compare --csv` writes: the JSON's fields, without the path.

use std::fs::File;
use std::path::PathBuf;

use serde_json::Value;

use super::json;
use crate::failure::Failure;
use crate::instance::Answer;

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

pub struct CsvFile {
    path: PathBuf,
    writer: csv::Writer<File>,
}

impl CsvFile {
    pub fn create(path: PathBuf) -> Result<Self, Failure> {
        let writer =
            csv::Writer::from_path(&path).map_err(|error| Failure::file("write", &path, error))?;
        let mut file = Self { path, writer };
        file.write(["instance"].into_iter().chain(FIELDS).map(String::from))?;
        Ok(file)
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
        let written = self.writer.write_record(cells).and_then(|()| Ok(self.writer.flush()?));
        written.map_err(|error| Failure::file("write", &self.path, error))
    }
}
