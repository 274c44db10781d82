//! What an instance was read from, which keeps a folder or a cluster from being shared with another.

use std::path::PathBuf;
use std::sync::Arc;

use clap::{ArgMatches, Command};

use crate::error::Error;
use crate::instance::Instance;

/// A longer text stands as its checksum.
const SHORT: usize = 100;

/// A puzzle's name and its own arguments: as words, and the files among them.
pub struct Origin(Arc<(String, Vec<PathBuf>)>);

impl Origin {
    pub fn new(puzzle: &str, own: &Command, matches: &ArgMatches) -> Self {
        let (mut words, mut files) = (puzzle.to_owned(), Vec::new());
        for id in own.get_arguments().map(|argument| argument.get_id().as_str()) {
            if let Ok(Some(paths)) = matches.try_get_many::<PathBuf>(id) {
                files.extend(paths.filter(|path| path.is_file()).cloned());
            } else if let Some(values) = matches.get_raw(id) {
                words += &format!(", {id} {:?}", Vec::from_iter(values));
            }
        }
        Self(Arc::new((words, files)))
    }

    /// Checks an instance that was read from `text`, and tells it where it came from.
    pub fn adopt(&self, mut instance: Instance, text: &str) -> Result<Instance, Error> {
        instance.model.check_start()?;
        let checksum = |bytes: &[u8]| format!(", {:08x}", crc32fast::hash(bytes));
        let text =
            if text.len() <= SHORT { format!(", {text:?}") } else { checksum(text.as_bytes()) };
        let origin = self.0.clone();
        instance.model.came_from(Box::new(move || {
            let files =
                origin.1.iter().map(|path| checksum(&std::fs::read(path).unwrap_or_default()));
            files.fold(origin.0.clone() + &text, |origin, file| origin + &file)
        }));
        Ok(instance)
    }
}
