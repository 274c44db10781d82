//! A puzzle as the command knows it: its name, its arguments, and how they become instances.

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
/// Makes a random solvable instance, as a line for `--file`.
pub(crate) type Generator = Box<dyn FnMut(&mut Rng) -> Result<String, Error>>;

/// A puzzle's name, its flags, and how to read its instances.
#[must_use = "a puzzle does nothing until it is run"]
pub struct Puzzle {
    pub(crate) name: &'static str,
    pub(crate) about: &'static str,
    pub(crate) example: Vec<&'static str>,
    pub(crate) gives_advice: bool,
    pub(crate) rules_version: Option<&'static str>,
    pub(crate) checks_declarations: bool,
    pub(crate) generator: Option<Hook<Generator>>,
    /// Adds the flags that only `generate` takes.
    pub(crate) generator_flags: fn(Command) -> Command,
    /// Whether its generator takes `--steps`.
    pub(crate) scrambles: bool,
    pub(crate) example_instance: Option<fn() -> Result<Instance, Error>>,
    pub(crate) opening: Option<Opening>,
    pub(crate) flags: fn(Command) -> Command,
    source: Source,
    /// What an instance is called, and how it is written.
    pub(crate) noun: (&'static str, &'static str),
    layout: Layout,
    pub(crate) default_instance: Option<Hook<Option<String>>>,
}

/// How a bundled puzzle opens in the playground.
pub(crate) struct Opening {
    pub editor: &'static str,
    pub flags: &'static str,
    pub text: &'static str,
}

enum Source {
    Text(Box<dyn Fn(&ArgMatches) -> Parser + Send + Sync>),
    Arguments(Box<ReadAll>),
}

impl Puzzle {
    /// A puzzle whose instance is text: the arguments, or each line of a `--file`.
    pub fn new(
        name: &'static str,
        read: impl Fn(&str) -> Result<Instance, Error> + Send + Sync + 'static,
    ) -> Self {
        Self::with_flags(name, move |text, (): &()| read(text))
    }

    /// The same, with flags of its own: a struct that derives [`clap::Args`].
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

    /// A puzzle that has only the arguments of `Arguments`, and reads its instances in its own way.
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
            gives_advice: true,
            rules_version: None,
            checks_declarations: true,
            generator,
            generator_flags: std::convert::identity,
            scrambles: false,
            example_instance,
            opening,
            flags,
            source,
            noun,
            layout,
            default_instance,
        }
    }

    /// Describes it in a line, for `--help` and `list`.
    pub fn about(self, about: &'static str) -> Self {
        Self { about, ..self }
    }

    /// Gives the arguments of a small instance, parted by spaces, for `--help`, `list` and `generate`.
    pub fn example(self, arguments: &'static str) -> Self {
        Self { example: arguments.split_whitespace().collect(), ..self }
    }

    /// Gives `list` an instance to ask about its algorithms, where the example needs a file.
    pub fn example_instance(self, make: fn() -> Result<Instance, Error>) -> Self {
        Self { example_instance: Some(make), ..self }
    }

    /// Gives the playground one of its own editors, and the flags and the text that it opens with.
    #[doc(hidden)]
    pub fn playground(self, editor: &'static str, flags: &'static str, text: &'static str) -> Self {
        Self { opening: Some(Opening { editor, flags, text }), ..self }
    }

    /// Says what an instance is called, such as `board`, and how it is written.
    pub fn instance(self, noun: &'static str, help: &'static str) -> Self {
        Self { noun: (noun, help), ..self }
    }

    /// Says how instances are laid out in a file.
    pub fn layout(self, layout: Layout) -> Self {
        Self { layout, ..self }
    }

    /// Gives `explore` and `check` the text of an instance when the user gives only flags, such as a size.
    pub fn default_instance<Flags: Args + 'static>(
        self,
        text: fn(&Flags) -> Result<Option<String>, Error>,
    ) -> Self {
        Self { default_instance: Some(Box::new(move |matches| text(&parsed(matches)))), ..self }
    }

    /// Has `generate` print what this makes, in place of the ends of random walks.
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

    /// Has `generate` print the ends of walks of the puzzle's own. `prepare` is called once, and what it gives is
    /// called with `--steps` for each instance.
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
        Self { gives_advice: false, checks_declarations: false, ..self }
    }

    /// Gives the rules a version, which you promise to change whenever they change. Cached tables and `--disk` folders
    /// then stay valid when the program is rebuilt. See [`Builder::rules_version`](search_core::pattern::Builder::rules_version).
    pub fn rules_version(self, version: &'static str) -> Self {
        Self { rules_version: Some(version), ..self }
    }

    pub(crate) fn info(&self) -> PuzzleInfo {
        PuzzleInfo {
            name: self.name,
            rules_version: self.rules_version,
            has_author_tips: self.gives_advice,
        }
    }

    /// Whether its instances are lines of text.
    pub(crate) fn takes_lines(&self) -> bool {
        self.scrambles || matches!(self.source, Source::Text(_)) && self.layout != Layout::File
    }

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
        let about = format!("Read one {noun} a line from this file, or from standard input with -");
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

    /// The arguments of its example.
    pub(crate) fn example_matches(&self) -> Option<ArgMatches> {
        let command = self.arguments(Command::new(self.name).no_binary_name(true));
        (!self.example.is_empty()).then(|| command.get_matches_from(&self.example))
    }

    /// The text of the instance among the arguments.
    pub(crate) fn words(&self, matches: &ArgMatches) -> Option<String> {
        let words = matches.try_get_many::<String>(self.noun.0).ok()??;
        Some(Vec::from_iter(words.map(String::as_str)).join(" "))
    }

    pub(crate) fn parser(&self, matches: &ArgMatches) -> Option<Parser> {
        if let Source::Text(parser) = &self.source {
            Some(self.checked(parser(matches), matches))
        } else {
            None
        }
    }

    fn checked(&self, read: Parser, matches: &ArgMatches) -> Parser {
        let origin = self.origin(matches);
        Arc::new(move |text| origin.adopt(read(text)?, text))
    }

    fn origin(&self, matches: &ArgMatches) -> Arc<Origin> {
        Origin::new(self.name, &(self.flags)(Command::new(self.name)), matches)
    }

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
                    read(matches, reading)?.map(move |instance| Ok(origin.adopt(instance?, "")?)),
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
                        format!("this needs one {name}, not a size; `generate` makes some"),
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
