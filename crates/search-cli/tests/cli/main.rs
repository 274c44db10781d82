//! The command as scripts see it: JSON, messages and exit codes.

mod basics;
mod engines;
mod files;
mod forms;
mod hard;
mod limits;
mod mistakes;
mod pipes;
mod psvn;
mod scale;

use std::io::Write;
use std::path::Path;
use std::process::{Child, Command, Stdio};
use std::sync::Once;

use serde_json::Value;

struct Run {
    code: i32,
    out: String,
    errors: String,
}

impl Run {
    fn objects(&self) -> Vec<Value> {
        self.out.lines().map(|line| serde_json::from_str(line).unwrap()).collect()
    }

    fn field(&self, name: &str) -> Value {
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

fn piped(arguments: &str, input: impl Into<Vec<u8>>) -> Run {
    let cache = Path::new(env!("CARGO_TARGET_TMPDIR"));
    let mut child = command(arguments, cache).stdin(Stdio::piped()).spawn().unwrap();
    let (mut pipe, input) = (child.stdin.take().unwrap(), input.into());
    // The command need not read it all.
    std::thread::spawn(move || pipe.write_all(&input));
    finish(child)
}

/// The path of a file of published data.
fn data(file: &str) -> String {
    format!(
        "{}/{file}",
        std::env::var("STATESPACE_DATA").expect("STATESPACE_DATA names the data folder")
    )
}

fn run(arguments: &str) -> Run {
    piped(arguments, "")
}

fn command(arguments: &str, cache: &Path) -> Command {
    // Tests that run in the background ignore SIGINT, and so would the command. A handler is not inherited.
    static HANDLER: Once = Once::new();
    HANDLER.call_once(|| ctrlc::set_handler(|| std::process::exit(130)).unwrap());
    let mut command = Command::new(env!("CARGO_BIN_EXE_statespace"));
    command.args(arguments.split(' ')).env("STATESPACE_CACHE", cache);
    command.stdout(Stdio::piped()).stderr(Stdio::piped());
    command
}

fn start(arguments: &str, cache: &Path) -> Child {
    command(arguments, cache).spawn().unwrap()
}

/// Starts the command from a shell, after `setup`.
#[cfg(unix)]
fn start_after(setup: &str, arguments: &str) -> Child {
    let script = format!("{setup}; exec {} {arguments}", env!("CARGO_BIN_EXE_statespace"));
    let mut shell = Command::new("sh");
    shell.args(["-c", &script]).stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
    shell.spawn().unwrap()
}

#[cfg(unix)]
fn signal(child: &Child, name: &str) {
    let kill = format!("kill -{name} {}", child.id());
    assert!(Command::new("sh").args(["-c", &kill]).status().unwrap().success());
}

fn finish(child: Child) -> Run {
    child.wait_with_output().unwrap().into()
}
