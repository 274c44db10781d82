//! The command as scripts see it: JSON, messages and exit codes.

mod basics;
mod files;
mod hard;
mod pipes;
mod scale;

use std::path::Path;
use std::process::{Child, Command, Stdio};

use assert_cmd::cargo::cargo_bin_cmd;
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
    let mut command = cargo_bin_cmd!("statespace");
    command.args(arguments.split(' ')).env("STATESPACE_CACHE", env!("CARGO_TARGET_TMPDIR"));
    command.write_stdin(input).output().unwrap().into()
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

fn start(arguments: &str, cache: &Path) -> Child {
    let mut command = Command::new(env!("CARGO_BIN_EXE_statespace"));
    command.args(arguments.split(' ')).env("STATESPACE_CACHE", cache);
    command.stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap()
}

fn finish(child: Child) -> Run {
    child.wait_with_output().unwrap().into()
}
