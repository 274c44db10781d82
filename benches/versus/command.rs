//! Runs the `statespace` command and times it.

use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::time::Instant;

/// The result of one run.
pub struct Run {
    pub output: String,
    pub seconds: f64,
}

impl Run {
    /// Returns the value of a field in each line of JSON.
    pub fn field(&self, name: &str) -> Vec<&str> {
        let values =
            self.output.lines().filter_map(|line| line.split_once(&format!("\"{name}\":")));
        values.filter_map(|(_, rest)| rest.split([',', '}']).next()).collect()
    }
}

/// Returns the command from the same build folder as this benchmark.
pub fn ours() -> PathBuf {
    std::env::current_exe().unwrap().with_file_name("statespace")
}

pub fn run(program: &Path, arguments: &str, cache: &Path) -> Run {
    let (mut command, began) = (Command::new(program), Instant::now());
    command.args(arguments.split(' ')).env("STATESPACE_CACHE", cache).stderr(Stdio::null());
    let output = command.output().expect("`cargo build --release` comes first");
    Run {
        output: String::from_utf8(output.stdout).unwrap(),
        seconds: began.elapsed().as_secs_f64(),
    }
}

/// Runs our command with an empty cache.
pub fn cold(arguments: &str) -> Run {
    run(&ours(), arguments, tempfile::tempdir().unwrap().path())
}

/// Returns the folder of the published PSVN files.
pub fn psvn_folder() -> String {
    std::env::var("STATESPACE_DATA").unwrap() + "/psvn"
}

/// Returns the arguments that solve a random scramble of a published PSVN file.
pub fn scramble(file: &str, steps: u32, seed: u32) -> String {
    let rules = format!("psvn {}/{file}.psvn", psvn_folder());
    let start = cold(&format!("generate {rules} --steps {steps} --seed {seed}")).output;
    format!("solve {rules} --no-path --json --from {}", start.trim().replace(' ', ","))
}
