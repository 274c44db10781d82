//! The playground as files for any web host. Its engines are this same program, built again as WebAssembly.

use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

use serde_json::Value;

use super::{Playground, WORKER};
use crate::failure::Failure;

const TARGET: &str = "wasm32-unknown-unknown";
/// A profile for size, which no manifest needs to have. The environment can override each setting.
const PROFILE: [(&str, &str); 5] = [
    ("INHERITS", "release"),
    ("OPT_LEVEL", "z"),
    ("LTO", "true"),
    ("CODEGEN_UNITS", "1"),
    ("STRIP", "true"),
];

pub fn write(playground: &Playground, folder: &Path) -> Result<(), Failure> {
    if let Some((flag, _)) = playground.files.first() {
        return Err(Failure::input(format!("--{flag}"), "a static site cannot read a file"));
    }
    std::fs::create_dir_all(folder).map_err(|error| Failure::file("make", folder, error))?;
    let module = build()?;
    let module = std::fs::read(&module).map_err(|error| Failure::file("read", &module, error))?;
    let page = playground.page(true);
    for (name, bytes) in [
        ("engines.wasm", &*module),
        ("worker.js", WORKER.as_bytes()),
        ("index.html", page.as_bytes()),
    ] {
        let path = folder.join(name);
        std::fs::write(&path, bytes).map_err(|error| Failure::file("write", &path, error))?;
    }
    Ok(())
}

/// Has Cargo build the program, and gives the module's path.
fn build() -> Result<PathBuf, Failure> {
    let program = std::env::current_exe().unwrap_or_default();
    let is_example = program.parent().is_some_and(|folder| folder.ends_with("examples"));
    let mut cargo = Command::new(std::env::var_os("CARGO").unwrap_or("cargo".into()));
    cargo.args([
        "build",
        "--target",
        TARGET,
        "--profile",
        "site",
        "--message-format",
        "json-render-diagnostics",
    ]);
    let settings = PROFILE.map(|(name, value)| (format!("CARGO_PROFILE_SITE_{name}"), value));
    cargo.envs(settings.into_iter().filter(|setting| std::env::var_os(&setting.0).is_none()));
    cargo.arg(if is_example { "--example" } else { "--bin" }).args(program.file_stem());
    let output = cargo.stderr(Stdio::inherit()).output();
    let output = output.map_err(|error| Failure::Failed(format!("--site needs Cargo: {error}")))?;
    let messages = serde_json::Deserializer::from_slice(&output.stdout).into_iter::<Value>();
    let modules = messages
        .map_while(Result::ok)
        .filter_map(|message| Some(message["executable"].as_str()?.into()));
    modules.last().filter(|_| output.status.success()).ok_or_else(|| {
        Failure::Failed(format!(
            "the build failed: run this in the program's own source folder, after `rustup target add {TARGET}`"
        ))
    })
}
