//! A puzzle's name, its arguments, and how those arguments become instances.

use std::fmt;
use std::path::PathBuf;
use std::sync::Arc;

use clap::{Arg, ArgMatches, Args, Command, FromArgMatches, value_parser};
use fastrand::Rng;

use crate::error::{Error, Failure};
use crate::input::{self, Batch, Layout, Parser, Reading, Stream};
use crate::instance::{Instance, Instances, Origin, PuzzleInfo};

type Hook<T> = Box<dyn Fn(&ArgMatches) -> Result<T, Error> + Send + Sync>;
type ReadAll = dyn Fn(&ArgMatches, &Reading) -> Result<Instances, Error> + Send + Sync;
/// A function that returns a random solvable instance, as a line for `--file`.
pub(crate) type Generator = Box<dyn FnMut(&mut Rng) -> Result<String, Error>>;

/// A puzzle's name, its flags, and the function that reads its instances.
///
/// Create one with [`new`](Self::new), [`with_flags`](Self::with_flags) or [`with_arguments`](Self::with_arguments), and
/// then call [`run`](Self::run). All the other methods are optional.
#[must_use = "a puzzle does nothing until it is run"]
pub struct Puzzle {
    pub(crate) name: &'static str,
    pub(crate) about: &'static str,
    pub(crate) example: Vec<&'static str>,
    pub(crate) rules_version: Option<&'static str>,
    pub(crate) is_finished: bool,
    pub(crate) generator: Option<Hook<Generator>>,
    /// Adds the flags that only `generate` takes.
    pub(crate) generator_flags: fn(Command) -> Command,
    /// Whether the generator takes `--steps`.
    pub(crate) scrambles: bool,
    pub(crate) plan_file: Option<WritePlan>,
    pub(crate) example_instance: Option<fn() -> Result<Instance, Error>>,
    pub(crate) opening: Option<Opening>,
    pub(crate) flags: fn(Command) -> Command,
    source: Source,
    /// The word for an instance, and the help text that says how to write one.
    pub(crate) noun: (&'static str, &'static str),
    layout: Layout,
    pub(crate) default_instance: Option<Hook<Option<String>>>,
}

/// The editor, the flags and the text with which a puzzle opens in the playground.
pub(crate) struct Opening {
    pub editor: &'static str,
    pub flags: &'static str,
    pub text: &'static str,
}

type WritePlan = fn(&[String], &str) -> String;

enum Source {
    Text(Box<dyn Fn(&ArgMatches) -> Parser + Send + Sync>),
    Arguments(Box<ReadAll>),
}

impl Puzzle {
    /// Creates a puzzle whose instances are text. `read` receives either the arguments or one line of a `--file`.
    pub fn new(
        name: &'static str,
        read: impl Fn(&str) -> Result<Instance, Error> + Send + Sync + 'static,
    ) -> Self {
        Self::with_flags(name, move |text, (): &()| read(text))
    }

    /// Like [`new`](Self::new), but the puzzle has its own flags. `Flags` is a struct that derives [`clap::Args`].
    pub fn with_flags<Flags: Args + Send + Sync + 'static>(
        name: &'static str,
        read: impl Fn(&str, &Flags) -> Result<Instance, Error> + Send + Sync + 'static,
    ) -> Self {
        let read = Arc::new(read);
        let parser = move |matches: &ArgMatches| -> Parser {
            let (read, flags) = (read.clone(), parsed(matches));
            Arc::new(move |text| read(text, &flags))
        };
        Self::of(name, Flags::augment_args, Source::Text(Box::new(parser)))
    }

    /// Creates a puzzle that declares all of its arguments in `Arguments`, and reads its instances in its own way.
    pub fn with_arguments<Arguments: Args + 'static>(
        name: &'static str,
        read: fn(Arguments, &Reading) -> Result<Instances, Error>,
    ) -> Self {
        let read = move |matches: &ArgMatches, reading: &Reading| read(parsed(matches), reading);
        Self::of(name, Arguments::augment_args, Source::Arguments(Box::new(read)))
    }

    fn of(name: &'static str, flags: fn(Command) -> Command, source: Source) -> Self {
        let (about, example, generator, example_instance, default_instance, layout, opening) =
            Default::default();
        let noun = ("instance", "The instance");
        Self {
            name,
            about,
            example,
            rules_version: None,
            is_finished: false,
            generator,
            generator_flags: std::convert::identity,
            scrambles: false,
            plan_file: None,
            example_instance,
            opening,
            flags,
            source,
            noun,
            layout,
            default_instance,
        }
    }

    /// Sets a one-line description for `--help` and `list`.
    pub fn about(self, about: &'static str) -> Self {
        Self { about, ..self }
    }

    /// Sets the arguments of a small instance, separated by spaces. `--help`, `list`, `generate` and the playground use it.
    pub fn example(self, arguments: &'static str) -> Self {
        Self { example: arguments.split_whitespace().collect(), ..self }
    }

    /// Sets the instance whose algorithms and heuristics `list` shows. Use this if the example refers to a file.
    pub fn example_instance(self, make: fn() -> Result<Instance, Error>) -> Self {
        Self { example_instance: Some(make), ..self }
    }

    /// Selects one of the playground's built-in editors, and sets the flags and the text with which it opens.
    #[doc(hidden)]
    pub fn playground(self, editor: &'static str, flags: &'static str, text: &'static str) -> Self {
        Self { opening: Some(Opening { editor, flags, text }), ..self }
    }

    /// Sets the word for an instance, such as `board`, and the help text that says how to write one.
    pub fn instance(self, noun: &'static str, help: &'static str) -> Self {
        Self { noun: (noun, help), ..self }
    }

    /// Sets how instances are laid out in a file.
    pub fn layout(self, layout: Layout) -> Self {
        Self { layout, ..self }
    }

    /// Sets the instance that `explore` and `check` use if the user gives only flags, such as a size.
    ///
    /// `text` returns the text of the instance, or `None` if the flags do not determine one.
    pub fn default_instance<Flags: Args + 'static>(
        self,
        text: fn(&Flags) -> Result<Option<String>, Error>,
    ) -> Self {
        Self { default_instance: Some(Box::new(move |matches| text(&parsed(matches)))), ..self }
    }

    /// Sets the function that creates an instance for `generate`. By default, `generate` takes random walks.
    pub fn generator<Flags: Args + 'static>(
        self,
        make: fn(&Flags, &mut Rng) -> Result<String, Error>,
    ) -> Self {
        let generator = move |matches: &ArgMatches| -> Result<Generator, Error> {
            let flags = parsed(matches);
            Ok(Box::new(move |random| make(&flags, random)))
        };
        Self { generator: Some(Box::new(generator)), ..self }
    }

    /// Sets a generator that has flags of its own, which only `generate` takes.
    ///
    /// `prepare` is called once, with the puzzle's flags, the generator's flags and the limits for one instance. The
    /// closure that it returns is called for each instance.
    pub fn generator_with_flags<Flags, GeneratorFlags, Make>(
        self,
        prepare: fn(Flags, GeneratorFlags, search_core::Limits) -> Result<Make, Error>,
    ) -> Self
    where
        Flags: Args + 'static,
        GeneratorFlags: Args + 'static,
        Make: FnMut(&mut Rng) -> Result<String, Error> + 'static,
    {
        let generator = move |matches: &ArgMatches| -> Result<Generator, Error> {
            let limits = parsed::<crate::limits::Budget>(matches).limits();
            Ok(Box::new(prepare(parsed(matches), parsed(matches), limits)?))
        };
        let generator_flags = GeneratorFlags::augment_args;
        Self { generator: Some(Box::new(generator)), generator_flags, ..self }
    }

    /// Sets a generator that takes `--steps`, such as the puzzle's own random walk.
    ///
    /// `prepare` is called once. The closure that it returns is called for each instance, with the number of steps.
    pub fn scrambler<Flags: Args + 'static, Walk: Fn(u32, &mut Rng) -> String + 'static>(
        self,
        prepare: fn(Flags) -> Result<Walk, Error>,
    ) -> Self {
        let generator = move |matches: &ArgMatches| -> Result<Generator, Error> {
            let (walk, steps) =
                (prepare(parsed(matches))?, matches.get_one("steps").copied().unwrap_or(0));
            Ok(Box::new(move |random| Ok(walk(steps, random))))
        };
        Self { generator: Some(Box::new(generator)), scrambles: true, ..self }
    }

    /// Declares that the puzzle is finished and passes `check`.
    ///
    /// While a puzzle is being written, the command tests its declarations on a sample of states before each search, and
    /// its messages name the trait that a skipped algorithm needs. This method turns off both. A long batch is then faster.
    pub fn finished(self) -> Self {
        Self { is_finished: true, ..self }
    }

    /// Gives the rules a version, which you promise to change whenever they change. Cached tables and `--disk` folders
    /// then stay valid when the program is rebuilt. See [`Builder::rules_version`](search_core::pattern::Builder::rules_version).
    pub fn rules_version(self, version: &'static str) -> Self {
        Self { rules_version: Some(version), ..self }
    }

    /// Gives `solve` the option `--plan-file`. `write` returns the file's contents, given the solution's moves and its cost.
    pub fn plan_file(self, write: WritePlan) -> Self {
        Self { plan_file: Some(write), ..self }
    }

    pub(crate) fn info(&self) -> PuzzleInfo {
        PuzzleInfo {
            name: self.name,
            rules_version: self.rules_version,
            has_author_tips: !self.is_finished,
        }
    }

    /// Returns whether an instance can be written as one line of text.
    pub(crate) fn takes_lines(&self) -> bool {
        self.scrambles || matches!(self.source, Source::Text(_)) && self.layout != Layout::File
    }

    /// Adds the puzzle's arguments to `command`.
    pub(crate) fn arguments(&self, mut command: Command) -> Command {
        let (noun, help) = self.noun;
        if let Source::Arguments(_) = self.source {
            return (self.flags)(command);
        } else if self.layout == Layout::File {
            let file = Arg::new("file")
                .value_name("FILE")
                .required(true)
                .value_parser(value_parser!(PathBuf));
            command = (self.flags)(command.arg(file.help(help)));
            return input::Encoding::augment_args(command);
        }
        let file =
            Arg::new("file").long("file").value_name("FILE").value_parser(value_parser!(PathBuf));
        let about =
            format!("Read one {noun} per line from this file, or from standard input if it is -");
        command = command
            .arg(
                Arg::new(noun)
                    .value_name(noun.to_uppercase())
                    .action(clap::ArgAction::Append)
                    .help(help),
            )
            .arg(file.conflicts_with(noun).help(about));
        input::Table::augment_args((self.flags)(command))
    }

    /// Returns the parsed arguments of the example.
    pub(crate) fn example_matches(&self) -> Option<ArgMatches> {
        let command = self.arguments(Command::new(self.name).no_binary_name(true));
        (!self.example.is_empty()).then(|| command.get_matches_from(&self.example))
    }

    /// Returns the text of the instance, if it was given in the arguments.
    pub(crate) fn words(&self, matches: &ArgMatches) -> Option<String> {
        let words = matches.try_get_many::<String>(self.noun.0).ok()??;
        Some(Vec::from_iter(words.map(String::as_str)).join(" "))
    }

    /// Returns the function that reads one instance, or `None` if the puzzle's instances are not text.
    pub(crate) fn parser(&self, matches: &ArgMatches) -> Option<Parser> {
        if let Source::Text(parser) = &self.source {
            Some(self.checked(parser(matches), matches))
        } else {
            None
        }
    }

    /// Wraps `read` so that it checks the start of each instance, and records where the instance came from.
    fn checked(&self, read: Parser, matches: &ArgMatches) -> Parser {
        let origin = self.origin(matches);
        Arc::new(move |text| read(text)?.read_from(&origin, text))
    }

    fn origin(&self, matches: &ArgMatches) -> Arc<Origin> {
        Origin::new(self.name, &(self.flags)(Command::new(self.name)), matches)
    }

    /// Returns the instances that the arguments describe.
    pub(crate) fn instances(
        &self,
        matches: &ArgMatches,
        reading: &Reading,
    ) -> Result<Stream<Instance>, Failure> {
        let parser = match &self.source {
            Source::Text(parser) => self.checked(parser(matches), matches),
            Source::Arguments(read) => {
                let origin = self.origin(matches);
                return Ok(Box::new(
                    read(matches, reading)?
                        .map(move |instance| Ok(instance?.read_from(&origin, "")?)),
                ));
            }
        };
        let (name, file) = (self.noun.0, matches.get_one::<PathBuf>("file"));
        let batch = Batch { name, layout: self.layout, parser, reading: reading.clone() };
        match (self.words(matches), file) {
            (Some(text), _) => batch.of_text(&text),
            (_, Some(path)) if self.layout == Layout::File => {
                batch.of_whole_file(path, &parsed::<input::Encoding>(matches).dialect())
            }
            (_, Some(path)) => {
                Ok(batch.of_lines(path.clone(), parsed::<input::Table>(matches).dialect()))
            }
            _ => match self
                .default_instance
                .as_ref()
                .filter(|_| reading.whole_space)
                .map_or(Ok(None), |text| text(matches))?
            {
                Some(text) => batch.of_text(&text),
                None if matches.try_contains_id("size").unwrap_or(false)
                    && self.generator.is_some() =>
                {
                    Err(Failure::input(
                        "--size",
                        format!(
                            "this command needs one {name}, not a size; `generate` can create one"
                        ),
                    ))
                }
                None => {
                    let article =
                        if name.starts_with(['a', 'e', 'i', 'o', 'u']) { "an" } else { "a" };
                    Err(Failure::BadInput(format!(
                        "give {article} {name}, or a file of them with --file"
                    )))
                }
            },
        }
    }
}

impl fmt::Debug for Puzzle {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Puzzle").field("name", &self.name).finish_non_exhaustive()
    }
}

/// Converts parsed arguments to the struct that declared them.
pub(crate) fn parsed<T: FromArgMatches>(matches: &ArgMatches) -> T {
    T::from_arg_matches(matches).unwrap_or_else(|error| error.exit())
}
