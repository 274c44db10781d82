//! What an instance was read from.
//!
//! A puzzle's rules may depend on any part of its input, so cached tables and `--disk` folders are tied to all of it.

use std::path::PathBuf;
use std::sync::{Arc, OnceLock};

use clap::{ArgMatches, Command};

/// A text that is longer than this is represented by its checksum.
const MAX_TEXT_BYTES: usize = 100;

/// A puzzle's name and its own arguments, which all the instances of a batch share.
#[derive(Default)]
pub struct Origin {
    words: String,
    files: Vec<PathBuf>,
    checksums: OnceLock<String>,
    /// Whether an argument names a pipe, whose contents cannot be read again to be compared.
    has_stream: bool,
}

/// An [`Origin`], and the text of one instance.
#[derive(Default)]
pub struct Source {
    origin: Arc<Origin>,
    text: String,
}

impl Origin {
    pub fn new(puzzle: &str, own: &Command, matches: &ArgMatches) -> Arc<Self> {
        let mut origin = Self { words: puzzle.into(), ..Self::default() };
        for id in own.get_arguments().map(|argument| argument.get_id().as_str()) {
            if let Ok(Some(paths)) = matches.try_get_many::<PathBuf>(id) {
                for path in paths {
                    if path.is_file() {
                        origin.files.push(path.clone());
                    } else {
                        origin.has_stream |= path == "-" || path.exists();
                    }
                }
            } else if let Some(values) = matches.get_raw(id) {
                origin.words += &format!(", {id} {:?}", Vec::from_iter(values));
            }
        }
        Arc::new(origin)
    }

    fn describe(&self, instance: &str) -> String {
        let checksums = self.checksums.get_or_init(|| {
            self.files
                .iter()
                .map(|path| checksum(&std::fs::read(path).unwrap_or_default()))
                .collect()
        });
        [&self.words, instance, checksums].concat()
    }
}

impl Source {
    pub fn new(origin: &Arc<Origin>, text: &str) -> Self {
        let text = if text.len() <= MAX_TEXT_BYTES {
            format!(", {text:?}")
        } else {
            checksum(text.as_bytes())
        };
        Self { origin: origin.clone(), text }
    }

    /// Returns the default name of a search on disk. Checkpoints store it, so its form may never change.
    pub fn identity(&self) -> String {
        self.origin.describe(&self.text)
    }

    /// Returns everything that the instance's tables may depend on. A `key` from
    /// [`share_tables`](crate::Model::share_tables) takes the place of the instance's text.
    pub fn table_inputs(&self, key: Option<&str>) -> String {
        self.origin.describe(key.unwrap_or(&self.text)) + &self.unknown_input().unwrap_or_default()
    }

    /// Returns a random name if part of the input came from a pipe. Stored work from an earlier run then never matches.
    pub fn unknown_input(&self) -> Option<String> {
        self.origin.has_stream.then(|| format!("stream {:016x}", fastrand::u64(..)))
    }
}

fn checksum(bytes: &[u8]) -> String {
    format!(", {:08x}", crc32fast::hash(bytes))
}
