//! A puzzle's arguments as the fields of a page: a text, and flags.

use std::collections::BTreeMap;
use std::ffi::OsString;
use std::path::{Path, PathBuf};

use clap::builder::ValueParser;
use clap::parser::ValueSource;
use clap::{Arg, ArgMatches, Command};
use search_formats::text::Lines;
use serde::{Deserialize, Serialize};
use serde_json::{Value, json};

use crate::error::Failure;
use crate::input::{self, Reading};
use crate::puzzle::Puzzle;
use crate::sandbox;

/// An instance, as a page holds it.
#[derive(Default, Deserialize, Serialize)]
pub struct Problem {
    pub puzzle: String,
    /// The instance itself, or what its file would hold.
    #[serde(default)]
    pub text: String,
    /// By their long names. A switch that is on is `true`.
    #[serde(default)]
    pub flags: BTreeMap<String, String>,
}

pub struct Form {
    puzzle: &'static Puzzle,
    command: Command,
    /// The puzzle's own flags, but for those about files and those that replace the text.
    flags: Vec<Arg>,
}

fn names_file(argument: &Arg) -> bool {
    argument.get_value_parser().type_id() == ValueParser::path_buf().type_id()
}

/// The name by which a flag is given.
fn name(flag: &Arg) -> String {
    flag.get_long().map_or_else(|| String::from_iter(flag.get_short()), String::from)
}

fn is_given(argument: &Arg, matches: &ArgMatches) -> bool {
    matches.value_source(argument.get_id().as_str()) == Some(ValueSource::CommandLine)
}

impl Form {
    pub fn of(puzzle: &'static Puzzle) -> Self {
        let bare = || Command::new(puzzle.name).no_binary_name(true).disable_help_flag(true);
        let (own, command) = ((puzzle.flags)(bare()), puzzle.arguments(bare()));
        let flags = own.get_arguments().filter(|flag| {
            !flag.is_positional()
                && !flag.is_hide_set()
                && !names_file(flag)
                && flag.get_id() != "encoding"
                && !command.get_arg_conflicts_with(flag).into_iter().any(Arg::is_positional)
        });
        Self { puzzle, flags: flags.cloned().collect(), command }
    }

    /// The argument that the text stands for.
    fn subject(&self) -> Option<&Arg> {
        self.command.get_positionals().next()
    }

    pub fn description(&self) -> Value {
        let help =
            |argument: &Arg| argument.get_help().map(ToString::to_string).unwrap_or_default();
        let flags = self.flags.iter().map(|flag| {
            let is_switch = !flag.get_action().takes_values();
            let choices = flag.get_possible_values();
            json!({
                "name": name(flag), "help": help(flag), "isSwitch": is_switch,
                "choices": Value::from_iter(choices.iter().map(|choice| choice.get_name())),
                "isRare": flag.get_help_heading() == Some("Reading"),
            })
        });
        let text = self.subject().map(|subject| {
            let is_file = names_file(subject);
            json!({ "name": if is_file { "text" } else { self.puzzle.noun.0 }, "help": help(subject), "isFile": is_file })
        });
        json!({
            "name": self.puzzle.name, "about": self.puzzle.about, "text": text, "flags": Value::from_iter(flags),
            "editor": self.puzzle.opening.as_ref().map(|opening| opening.editor), "example": self.example(),
        })
    }

    /// What the puzzle opens with. An example's file is not read, since it may be anywhere.
    pub fn example(&self) -> Problem {
        let Puzzle { opening, example, .. } = self.puzzle;
        let words = opening
            .as_ref()
            .map_or(example.clone(), |opening| opening.flags.split_whitespace().collect());
        let matches = self.command.clone().ignore_errors(true).try_get_matches_from(words);
        let problem = matches.map(|matches| self.typed(&matches)).unwrap_or_default();
        let text = opening.as_ref().map_or(problem.text, |opening| opening.text.into());
        Problem { puzzle: self.puzzle.name.into(), text, flags: problem.flags }
    }

    /// The arguments that are not files.
    fn typed(&self, matches: &ArgMatches) -> Problem {
        let value = |argument: &Arg| {
            let words = matches.get_raw(argument.get_id().as_str()).into_iter().flatten();
            let joint = argument.get_value_delimiter().unwrap_or(' ').to_string();
            Vec::from_iter(words.map(|word| word.to_string_lossy())).join(&joint)
        };
        let flags = self.flags.iter().filter(|flag| is_given(flag, matches));
        let words = self.command.get_positionals().filter(|word| !names_file(word)).map(value);
        Problem {
            puzzle: self.puzzle.name.into(),
            text: Vec::from_iter(words).join(" ").trim().into(),
            flags: flags
                .map(|flag| {
                    (
                        name(flag),
                        if flag.get_action().takes_values() { value(flag) } else { "true".into() },
                    )
                })
                .collect(),
        }
    }

    /// The files that a command line names.
    fn paths<'a>(
        &'a self,
        matches: &'a ArgMatches,
    ) -> impl Iterator<Item = (&'a Arg, &'a PathBuf)> {
        let arguments = self.command.get_arguments();
        arguments.filter(|argument| names_file(argument) && is_given(argument, matches)).flat_map(
            |argument| {
                let paths = matches.get_many::<PathBuf>(argument.get_id().as_str());
                paths.into_iter().flatten().map(move |path| (argument, path))
            },
        )
    }

    /// No edit in the page could pick one instance out of those in a flag's file.
    fn refuse_batch(&self, matches: &ArgMatches, text: &str) -> Result<(), Failure> {
        let Some(flag) = self.paths(matches).find_map(|(argument, _)| argument.get_long()) else {
            return Ok(());
        };
        // A pipe cannot be read a second time.
        let files = self.paths(matches).map(|(_, path)| path.clone()).filter(|path| path.is_file());
        let (second, _) = sandbox::run(text.into(), files.collect(), || {
            self.puzzle.instances(matches, &Reading::default()).ok()?.flatten().nth(1)
        });
        let cause = "it gives several instances, and the playground takes one";
        second.map_or(Ok(()), |_| Err(Failure::input(format!("--{flag}"), cause)))
    }

    /// The problem of a command line, with its file read, and the other files that its flags name.
    pub fn given(
        &self,
        matches: &ArgMatches,
    ) -> Result<(Problem, Vec<(String, PathBuf)>), Failure> {
        let (mut problem, mut files) = (self.typed(matches), Vec::new());
        for (argument, path) in self.paths(matches) {
            let is_batch = self.puzzle.parser(matches).is_some() && argument.get_id() == "file";
            if argument.is_positional() || is_batch {
                problem.text = read(path, matches)?;
            } else {
                files.push((name(argument), path.clone()));
            }
        }
        self.refuse_batch(matches, &problem.text)?;
        if let Some(default_instance) =
            self.puzzle.default_instance.as_ref().filter(|_| problem.text.is_empty())
        {
            problem.text = default_instance(matches)?.unwrap_or_default();
        }
        if problem.text.is_empty() {
            let Problem { text, mut flags, .. } = self.example();
            flags.append(&mut problem.flags);
            (problem.text, problem.flags) = (text, flags);
        }
        Ok((problem, files))
    }

    /// The arguments of a problem, in which its file is standard input.
    pub fn matches(
        &self,
        problem: &Problem,
        files: &[(String, PathBuf)],
    ) -> Result<ArgMatches, Failure> {
        let flag = |name: &str| {
            OsString::from(format!("{}{name}", if name.len() == 1 { "-" } else { "--" }))
        };
        let mut words = Vec::from_iter(
            files
                .iter()
                .map(|(name, path)| OsString::from_iter([flag(name), "=".into(), path.into()])),
        );
        for (given, value) in &problem.flags {
            match self.flags.iter().find(|known| name(known) == *given) {
                None => {
                    return Err(Failure::input(
                        self.puzzle.name,
                        format!("there is no option {given:?} here"),
                    ));
                }
                Some(known) if known.get_action().takes_values() => {
                    words.push(OsString::from_iter([flag(given), "=".into(), value.into()]))
                }
                _ => words.extend((value == "true").then(|| flag(given))),
            }
        }
        words.push("--".into());
        match self.subject() {
            Some(subject) if names_file(subject) => words.push("-".into()),
            Some(_) if self.command.get_positionals().count() == 1 => {
                words.push((&problem.text).into())
            }
            _ if self.command.get_positionals().any(names_file) => {
                return Err(Failure::input(self.puzzle.name, "the playground reads no files"));
            }
            _ => words.extend(problem.text.split_whitespace().map(Into::into)),
        }
        self.command.clone().try_get_matches_from(words).map_err(|error| {
            let message = error.to_string();
            let cause =
                message.trim_start_matches("error: ").split("\n\n").next().unwrap_or_default();
            Failure::BadInput(Vec::from_iter(cause.split_whitespace()).join(" "))
        })
    }
}

fn read(path: &Path, matches: &ArgMatches) -> Result<String, Failure> {
    let mut dialect = search_formats::Dialect::default();
    dialect.encoding = matches.try_get_one("encoding").ok().flatten().copied();
    let mut text = String::new();
    for line in Lines::new(input::open(path)?, &dialect) {
        let line = line.and_then(|line| line.require_text().map(|()| line));
        text += &(line.map_err(|error| input::fault(path, error))?.text + "\n");
        if text.len() > 500_000 {
            return Err(Failure::input(
                input::name(path),
                "it is larger than the playground's limit of 500 kB",
            ));
        }
    }
    Ok(text)
}
