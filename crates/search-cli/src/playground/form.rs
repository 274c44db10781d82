//! Converts between a puzzle's command-line arguments and the playground's form, which has a text box and one field
//! for each flag.

use std::collections::BTreeMap;
use std::ffi::OsString;
use std::path::{Path, PathBuf};

use clap::builder::ValueParser;
use clap::error::{ContextKind, ContextValue, ErrorKind};
use clap::parser::ValueSource;
use clap::{Arg, ArgMatches, Command};
use search_formats::text::Lines;
use serde::{Deserialize, Serialize};

use crate::error::Failure;
use crate::input::{self, Reading};
use crate::instance::Instance;
use crate::puzzle::Puzzle;
use crate::sandbox;

/// An instance of a puzzle, as the page stores it.
#[derive(Default, Deserialize, Serialize)]
pub struct Problem {
    pub puzzle: String,
    /// The puzzle's positional argument, or the contents of the file that the argument would name.
    #[serde(default)]
    pub text: String,
    /// The value of each flag, by its long name. A switch that is on has the value `"true"`.
    #[serde(default)]
    pub flags: BTreeMap<String, String>,
}

/// What the page needs to build a puzzle's form. `page/protocol.js` declares the same types.
#[derive(Serialize)]
pub(super) struct PuzzleDescription {
    name: &'static str,
    about: &'static str,
    /// `None` if the puzzle has no positional argument.
    text: Option<TextDescription>,
    flags: Vec<FlagDescription>,
    /// The name of the puzzle's graphical editor, if it has one.
    editor: Option<&'static str>,
    example: Problem,
}

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
struct TextDescription {
    name: &'static str,
    help: String,
    is_file: bool,
}

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
struct FlagDescription {
    name: String,
    help: String,
    is_switch: bool,
    choices: Vec<String>,
    /// Whether the flag controls how the text is parsed. The page shows those flags in a collapsed section.
    is_format_option: bool,
}

/// The arguments of one puzzle that the page can edit.
pub struct Form {
    puzzle: &'static Puzzle,
    command: Command,
    /// The puzzle's own flags, except those that concern files and those that replace the text.
    flags: Vec<Arg>,
}

fn is_path(argument: &Arg) -> bool {
    argument.get_value_parser().type_id() == ValueParser::path_buf().type_id()
}

/// Returns a flag's long name, or its short name if it has no long name.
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
                && !is_path(flag)
                && flag.get_id() != "encoding"
                && !command.get_arg_conflicts_with(flag).into_iter().any(Arg::is_positional)
        });
        Self { puzzle, flags: flags.cloned().collect(), command }
    }

    /// Returns the argument that the text box supplies.
    fn text_argument(&self) -> Option<&Arg> {
        self.command.get_positionals().next()
    }

    pub(super) fn description(&self) -> PuzzleDescription {
        let help =
            |argument: &Arg| argument.get_help().map(ToString::to_string).unwrap_or_default();
        let flags = self.flags.iter().map(|flag| FlagDescription {
            name: name(flag),
            help: help(flag),
            is_switch: !flag.get_action().takes_values(),
            choices: flag
                .get_possible_values()
                .iter()
                .map(|value| value.get_name().into())
                .collect(),
            is_format_option: flag.get_help_heading() == Some("Reading"),
        });
        let text = self.text_argument().map(|argument| TextDescription {
            name: if is_path(argument) { "text" } else { self.puzzle.noun.0 },
            help: help(argument),
            is_file: is_path(argument),
        });
        PuzzleDescription {
            name: self.puzzle.name,
            about: self.puzzle.about,
            text,
            flags: flags.collect(),
            editor: self.puzzle.opening.as_ref().map(|opening| opening.editor),
            example: self.example(),
        }
    }

    /// Returns the problem that the page shows first. A file that the example names is not read, because the file may
    /// not exist on this machine.
    pub fn example(&self) -> Problem {
        let Puzzle { opening, example, .. } = self.puzzle;
        let words = opening
            .as_ref()
            .map_or(example.clone(), |opening| opening.flags.split_whitespace().collect());
        let matches = self.command.clone().ignore_errors(true).try_get_matches_from(words);
        let problem =
            matches.map(|matches| self.problem_without_files(&matches)).unwrap_or_default();
        let text = opening.as_ref().map_or(problem.text, |opening| opening.text.into());
        Problem { puzzle: self.puzzle.name.into(), text, flags: problem.flags }
    }

    /// Builds a problem from the arguments that are not paths.
    fn problem_without_files(&self, matches: &ArgMatches) -> Problem {
        let value = |argument: &Arg| {
            let words = matches.get_raw(argument.get_id().as_str()).into_iter().flatten();
            let separator = argument.get_value_delimiter().unwrap_or(' ').to_string();
            Vec::from_iter(words.map(|word| word.to_string_lossy())).join(&separator)
        };
        let flags = self.flags.iter().filter(|flag| is_given(flag, matches));
        let words = self.command.get_positionals().filter(|word| !is_path(word)).map(value);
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

    /// Returns each path on a command line, with the argument that it belongs to.
    fn paths<'a>(
        &'a self,
        matches: &'a ArgMatches,
    ) -> impl Iterator<Item = (&'a Arg, &'a PathBuf)> {
        let arguments = self.command.get_arguments();
        arguments.filter(|argument| is_path(argument) && is_given(argument, matches)).flat_map(
            |argument| {
                let paths = matches.get_many::<PathBuf>(argument.get_id().as_str());
                paths.into_iter().flatten().map(move |path| (argument, path))
            },
        )
    }

    /// Returns an error if a flag names a file with several instances, because the page cannot choose among them.
    fn check_single_instance(&self, matches: &ArgMatches, text: &str) -> Result<(), Failure> {
        let Some(flag) = self.paths(matches).find_map(|(argument, _)| argument.get_long()) else {
            return Ok(());
        };
        // A pipe cannot be read a second time.
        let files = self.paths(matches).map(|(_, path)| path.clone()).filter(|path| path.is_file());
        let (second, _) = sandbox::run(text.into(), files.collect(), || {
            self.puzzle.instances(matches, &Reading::default()).ok()?.flatten().nth(1)
        });
        let cause = "the file has several instances, but the playground can open only one";
        second.map_or(Ok(()), |_| Err(Failure::input(format!("--{flag}"), cause)))
    }

    /// Returns the problem on a command line, with the contents of its input file as the text. Also returns the other
    /// files that the flags name.
    pub fn given(
        &self,
        matches: &ArgMatches,
    ) -> Result<(Problem, Vec<(String, PathBuf)>), Failure> {
        let (mut problem, mut files) = (self.problem_without_files(matches), Vec::new());
        for (argument, path) in self.paths(matches) {
            let is_batch = self.puzzle.parser(matches).is_some() && argument.get_id() == "file";
            if argument.is_positional() || is_batch {
                // A puzzle that takes several files reads them as one text in the page.
                problem.text += &read(path, matches)?;
            } else {
                files.push((name(argument), path.clone()));
            }
        }
        self.check_single_instance(matches, &problem.text)?;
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

    /// Reads the instance that a problem describes. Call this in a sandbox that holds the problem's text.
    pub fn read(
        &self,
        problem: &Problem,
        files: &[(String, PathBuf)],
        reading: &Reading,
    ) -> Result<Instance, Failure> {
        let mut instances = self.puzzle.instances(&self.matches(problem, files)?, reading)?;
        match (instances.next().transpose()?, instances.next()) {
            (Some(instance), None) => Ok(instance),
            _ => Err(Failure::BadInput("the text must hold exactly one instance".into())),
        }
    }

    /// Parses a problem as a command line. If the puzzle reads a file, the command line names standard input, which
    /// the sandbox fills with the problem's text.
    fn matches(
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
                    let known = Vec::from_iter(self.flags.iter().map(name));
                    return Err(Failure::input(
                        self.puzzle.name,
                        format!(
                            "there is no option {given:?}; the options are: {}",
                            known.join(", ")
                        ),
                    ));
                }
                Some(known) if known.get_action().takes_values() => {
                    words.push(OsString::from_iter([flag(given), "=".into(), value.into()]))
                }
                _ => words.extend((value == "true").then(|| flag(given))),
            }
        }
        words.push("--".into());
        match self.text_argument() {
            Some(argument) if is_path(argument) => words.push("-".into()),
            Some(_) if self.command.get_positionals().count() == 1 => {
                words.push((&problem.text).into())
            }
            _ if self.command.get_positionals().any(is_path) => {
                return Err(Failure::input(
                    self.puzzle.name,
                    "the playground cannot open the file that this puzzle needs",
                ));
            }
            _ => words.extend(problem.text.split_whitespace().map(Into::into)),
        }
        self.command.clone().try_get_matches_from(words).map_err(|error| describe(&error))
    }
}

/// Converts one of clap's errors into an error about a part of the form. Clap's own message shows command-line syntax,
/// such as `--size <RxC>`, which the user of the page has never seen.
fn describe(error: &clap::Error) -> Failure {
    let context = |kind| match error.get(kind) {
        Some(ContextValue::String(text)) => vec![text.clone()],
        Some(ContextValue::Strings(texts)) => texts.clone(),
        _ => Vec::new(),
    };
    let parts = |kind| Vec::from_iter(context(kind).iter().map(|usage| part_of_form(usage)));
    let value = context(ContextKind::InvalidValue).concat();
    let choices = context(ContextKind::ValidValue).join(", ");
    let cause = match (error.kind(), std::error::Error::source(error)) {
        (ErrorKind::UnknownArgument, _) => {
            let word = context(ContextKind::InvalidArg).concat();
            return Failure::input(sandbox::TEXT, format!("{word:?} is one value too many"));
        }
        (ErrorKind::MissingRequiredArgument, _) => "a value is required".into(),
        (ErrorKind::ArgumentConflict, _) => match parts(ContextKind::PriorArg).join(" or ") {
            others if others.is_empty() => "this cannot be used together with the others".into(),
            others => format!("this cannot be used together with {others}"),
        },
        (_, Some(reason)) => format!("{value:?} is not valid: {reason}"),
        (ErrorKind::InvalidValue, _) if !choices.is_empty() => {
            format!("{value:?} is not valid: choose from {choices}")
        }
        (ErrorKind::InvalidValue, _) if value.is_empty() => "a value is required".into(),
        (
            ErrorKind::TooManyValues | ErrorKind::TooFewValues | ErrorKind::WrongNumberOfValues,
            _,
        ) => "the number of values is wrong".into(),
        _ => "the value is not valid".into(),
    };
    let part = parts(ContextKind::InvalidArg).into_iter().next();
    Failure::input(part.as_deref().unwrap_or(sandbox::TEXT), cause)
}

/// Returns the part of the form that an argument belongs to, given the argument as clap shows it. A flag is returned as
/// `--name`, which the page replaces with the name of its control. A group such as `<--a|--b>` lists its alternatives.
fn part_of_form(usage: &str) -> String {
    let alternatives = usage.split('|').map(|argument| {
        let word = argument.trim_start_matches('<').split([' ', '=', '[', '>']).next();
        match word.filter(|word| word.starts_with('-')) {
            Some(flag) => format!("--{}", flag.trim_start_matches('-')),
            None => sandbox::TEXT.into(),
        }
    });
    Vec::from_iter(alternatives).join(" or ")
}

/// Reads a text file of at most 500 kB.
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
                "the file is larger than the playground's limit of 500 kB",
            ));
        }
    }
    Ok(text)
}
