//! Runs Cargo to rebuild the running program as WebAssembly.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

use serde::Deserialize;

use crate::error::Failure;

const TARGET: &str = "wasm32-unknown-unknown";
/// A Cargo profile that optimises for size. It is passed in environment variables, so the user's manifest does not need
/// to define it. A variable that the user has already set takes precedence.
const PROFILE: [(&str, &str); 5] = [
    ("INHERITS", "release"),
    ("OPT_LEVEL", "z"),
    ("LTO", "true"),
    ("CODEGEN_UNITS", "1"),
    ("STRIP", "true"),
];

/// The Cargo features that the user asked for.
pub struct Features {
    pub named: Option<String>,
    pub without_defaults: bool,
}

/// The parts of the output of `cargo metadata` that are used here.
#[derive(Deserialize)]
struct Workspace {
    packages: Vec<Package>,
    workspace_root: PathBuf,
    target_directory: PathBuf,
}

#[derive(Deserialize)]
struct Package {
    name: String,
    /// Each feature, with the features that it enables.
    features: BTreeMap<String, Vec<String>>,
    targets: Vec<Target>,
}

#[derive(Deserialize)]
struct Target {
    name: String,
    kind: Vec<String>,
}

/// The part of a JSON message from `cargo build` that is used here.
#[derive(Deserialize)]
struct BuildMessage {
    executable: Option<PathBuf>,
}

/// Builds the program, and returns the path of the module.
pub fn build(features: &Features) -> Result<PathBuf, Failure> {
    let program = std::env::current_exe().unwrap_or_default();
    let name = program.file_stem().unwrap_or_default().to_string_lossy();
    let is_example = program.parent().is_some_and(|folder| folder.ends_with("examples"));
    let kind = if is_example { "example" } else { "bin" };
    let metadata = run(cargo().args(["metadata", "--no-deps", "--format-version", "1"]))?;
    let workspace: Workspace = serde_json::from_slice(&metadata).map_err(|_| failure())?;
    let package = workspace.package_with(kind, &name)?;

    let mut command = cargo();
    command.args(["build", "--target", TARGET, "--profile", "site"]);
    command.args(["--message-format", "json-render-diagnostics"]);
    command.args(["--package", &package.name, &format!("--{kind}"), &name]);
    command.args(features.arguments(package)?);
    let settings = PROFILE.map(|(name, value)| (format!("CARGO_PROFILE_SITE_{name}"), value));
    command.envs(settings.into_iter().filter(|setting| std::env::var_os(&setting.0).is_none()));
    hide_paths(&mut command, &workspace);

    let output = run(&mut command)?;
    let messages = serde_json::Deserializer::from_slice(&output)
        .into_iter::<BuildMessage>()
        .map_while(Result::ok);
    messages.filter_map(|message| message.executable).last().ok_or_else(failure)
}

impl Workspace {
    /// Finds the package that has this binary or example. If several have it, uses the package that `cargo run` names
    /// in the environment.
    fn package_with(&self, kind: &str, name: &str) -> Result<&Package, Failure> {
        let is_program =
            |target: &Target| target.name == name && target.kind.iter().any(|own| own == kind);
        let mut packages = Vec::from_iter(
            self.packages.iter().filter(|package| package.targets.iter().any(is_program)),
        );
        if let (Ok(running), [_, _, ..]) = (std::env::var("CARGO_PKG_NAME"), &packages[..]) {
            packages.retain(|package| package.name == running);
        }
        match packages[..] {
            [package] => Ok(package),
            _ => Err(Failure::Failed(format!(
                "cannot tell which package contains the program {name}: use `cargo run` in the program's source folder"
            ))),
        }
    }
}

impl Features {
    /// Returns the Cargo arguments that select the features. A program cannot tell which features it was built with,
    /// and features may change a puzzle's rules. So the user must choose the features if the package has any.
    fn arguments(&self, package: &Package) -> Result<Vec<String>, Failure> {
        // A feature that only turns on cluster support makes no difference in a browser.
        let matters = |(name, enables): &(&String, &Vec<String>)| {
            *name != "default" && **enables != ["search-cli/cluster"]
        };
        let choices =
            Vec::from_iter(package.features.iter().filter(matters).map(|(name, _)| name.as_str()));
        if !choices.is_empty() && self.named.is_none() && !self.without_defaults {
            let cause = format!(
                "{} has the features {}: choose among them with --features, or pass --features= to use the default features",
                package.name,
                choices.join(", ")
            );
            return Err(Failure::input("--site", cause));
        }
        let named = self.named.iter().map(|list| format!("--features={list}"));
        Ok(named.chain(self.without_defaults.then(|| "--no-default-features".into())).collect())
    }
}

/// Removes local folders from the source paths in panic messages, because the paths could reveal the user's name.
fn hide_paths(command: &mut Command, workspace: &Workspace) {
    let cargo_home = std::env::var_os("CARGO_HOME").map(PathBuf::from);
    // The last prefix that matches is used, so the more specific prefixes come later.
    let prefixes = [
        (dirs::home_dir(), "home"),
        (cargo_home, "cargo"),
        (Some(workspace.workspace_root.clone()), "."),
        (Some(workspace.target_directory.clone()), "target"),
    ];
    let flag = |folder: &Path, name| format!("--remap-path-prefix={}={name}", folder.display());
    let flags = prefixes.iter().filter_map(|(folder, name)| Some(flag(folder.as_ref()?, name)));
    // Cargo takes its flags from the first of these sources that is set, so the new flags are added to that source.
    let encoded = std::env::var("CARGO_ENCODED_RUSTFLAGS")
        .map(|flags| Vec::from_iter(flags.split_terminator('\x1f').map(String::from)));
    let plain = std::env::var("RUSTFLAGS")
        .map(|flags| flags.split_whitespace().map(String::from).collect());
    match encoded.or(plain) {
        Ok(mut all) => {
            all.extend(flags);
            command.env("CARGO_ENCODED_RUSTFLAGS", all.join("\x1f"))
        }
        Err(_) => command.args([
            "--config",
            &format!(
                "target.{TARGET}.rustflags={}",
                serde_json::to_string(&Vec::from_iter(flags)).expect("strings are valid JSON")
            ),
        ]),
    };
}

fn cargo() -> Command {
    Command::new(std::env::var_os("CARGO").unwrap_or("cargo".into()))
}

/// Runs Cargo, and returns its standard output.
fn run(command: &mut Command) -> Result<Vec<u8>, Failure> {
    let output = command.stderr(Stdio::inherit()).output();
    let output = output.map_err(|error| Failure::Failed(format!("--site needs Cargo: {error}")))?;
    if output.status.success() { Ok(output.stdout) } else { Err(failure()) }
}

fn failure() -> Failure {
    Failure::Failed(format!(
        "the build failed: run `rustup target add {TARGET}`, then run this command in the program's source folder"
    ))
}

#[test]
fn the_user_must_choose_the_features_of_a_package_that_has_some() {
    let package: Package =
        serde_json::from_str(r#"{ "name": "lrx", "features": { "hard": [] }, "targets": [] }"#)
            .unwrap();
    let arguments = |named: Option<&str>| {
        Features { named: named.map(String::from), without_defaults: false }.arguments(&package)
    };
    assert!(arguments(None).unwrap_err().to_string().contains("has the features hard"));
    assert_eq!(arguments(Some("hard")).unwrap(), ["--features=hard"]);
}
