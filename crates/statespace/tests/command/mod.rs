//! Runs the `statespace` command for a test.

#![allow(dead_code, reason = "each test program uses only some of these helpers")]

use std::io::Write;
use std::path::Path;
use std::process::{Child, Command, Stdio};
use std::sync::Once;

use serde_json::{Value, json};

pub struct Run {
    pub code: i32,
    pub out: String,
    pub errors: String,
}

impl Run {
    pub fn objects(&self) -> Vec<Value> {
        self.out.lines().map(|line| serde_json::from_str(line).unwrap()).collect()
    }

    pub fn field(&self, name: &str) -> Value {
        self.objects().iter().map(|object| object[name].clone()).collect()
    }
}

impl From<std::process::Output> for Run {
    fn from(output: std::process::Output) -> Self {
        let text = |bytes| String::from_utf8(bytes).unwrap();
        Self {
            code: output.status.code().unwrap(),
            out: text(output.stdout),
            errors: text(output.stderr),
        }
    }
}

pub fn piped(arguments: &str, input: impl Into<Vec<u8>>) -> Run {
    let cache = Path::new(env!("CARGO_TARGET_TMPDIR"));
    let mut child = command(arguments, cache).stdin(Stdio::piped()).spawn().unwrap();
    let (mut pipe, input) = (child.stdin.take().unwrap(), input.into());
    // The command may exit before it has read all the input, so a failed write is ignored.
    std::thread::spawn(move || pipe.write_all(&input));
    finish(child)
}

/// Returns the path of a file of published data.
pub fn data(file: &str) -> String {
    format!(
        "{}/{file}",
        std::env::var("STATESPACE_DATA").expect("STATESPACE_DATA names the data folder")
    )
}

pub fn run(arguments: &str) -> Run {
    piped(arguments, "")
}

pub fn command(arguments: &str, cache: &Path) -> Command {
    // Tests that run in the background ignore SIGINT, and so would the command. A handler is not inherited.
    static HANDLER: Once = Once::new();
    HANDLER.call_once(|| ctrlc::set_handler(|| std::process::exit(130)).unwrap());
    let mut command = Command::new(env!("CARGO_BIN_EXE_statespace"));
    command.args(arguments.split(' ')).env("STATESPACE_CACHE", cache);
    command.stdout(Stdio::piped()).stderr(Stdio::piped());
    command
}

pub fn start(arguments: &str, cache: &Path) -> Child {
    command(arguments, cache).spawn().unwrap()
}

/// Starts the command from a shell that first runs `setup`.
#[cfg(unix)]
pub fn start_after(setup: &str, arguments: &str) -> Child {
    let script = format!("{setup}; exec {} {arguments}", env!("CARGO_BIN_EXE_statespace"));
    let mut shell = Command::new("sh");
    shell.args(["-c", &script]).stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
    shell.spawn().unwrap()
}

#[cfg(unix)]
pub fn signal(child: &Child, name: &str) {
    let kill = format!("kill -{name} {}", child.id());
    assert!(Command::new("sh").args(["-c", &kill]).status().unwrap().success());
}

pub fn finish(child: Child) -> Run {
    child.wait_with_output().unwrap().into()
}

/// Returns the published layer sizes of a space.
pub fn layers(space: &str) -> Value {
    let table = std::fs::read_to_string(data("layers.tsv")).unwrap();
    let row = table.lines().find(|row| row.split('\t').next() == Some(space)).unwrap();
    json!([row
        .split('\t')
        .nth(5)
        .unwrap()
        .split(' ')
        .map(|size| size.parse().unwrap())
        .collect::<Vec<u64>>()])
}
