//! The `psvn` puzzle, whose rules are read from a text file.

mod plan;

use std::num::NonZeroUsize;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use search_cli::input::{self, Reading};
use search_cli::{Instances, Model, prelude::*};
use search_core::{CostOf, Scalar};
use search_formats::text::Lines;
use search_rules::{Psvn, RuleCost, Rules, Tables};
use search_trace::format::{Align, Table};

use crate::in_flag;
use plan::{Plans, TABLES, Uninformed, first_try, informed};

#[derive(clap::Args)]
struct Arguments {
    /// The puzzle's rules and goals, in PSVN; - for standard input
    #[arg(value_name = "FILE")]
    rules: PathBuf,
    /// The start: its values, separated by spaces or commas [default for explore and check: the first goal]
    #[arg(long, value_name = "STATE", allow_hyphen_values = true)]
    from: Option<String>,
    /// Read one start per line from this file, or from standard input if it is -
    #[arg(long, value_name = "FILE", conflicts_with = "from")]
    file: Option<PathBuf>,
    /// A goal to use instead of the goals in the file; a - stands for any value
    #[arg(long, value_name = "STATE", allow_hyphen_values = true)]
    to: Option<String>,
    /// Draw a state as a grid, with this many values in each row
    #[arg(long, value_name = "N")]
    columns: Option<NonZeroUsize>,
    /// Apply the rules without vector instructions, to compare the speed
    #[arg(long)]
    portable: bool,
    /// Read every token that is not a value as a variable, even if it looks like a typing mistake
    #[arg(long, help_heading = "Reading")]
    loose_variables: bool,
    #[command(flatten)]
    text: input::Text,
}

/// The size limit for a file of rules.
const MAX_BYTES: usize = 100_000_000;

const LIGHTS: &str = "\
# Three lamps, each off or on.
3
2 2 2

# A - matches or keeps any value.
0 - -  =>  1 - -  LABEL first_on
1 - -  =>  0 - -  LABEL first_off
1 0 -  =>  - 1 -  LABEL second_on
1 1 -  =>  - 0 -  LABEL second_off
0 1 0  =>  - - 1  LABEL third_on

GOAL 0 0 1";

pub fn puzzle() -> Puzzle {
    Puzzle::with_arguments("psvn", read)
        .about("Solve a puzzle whose rules are in a text file")
        .example("examples/psvn/lock.psvn --from 0,0,0,0")
        .playground("text", "--from 0,0,0", LIGHTS)
        .example_instance(|| {
            RuleFile {
                rules: "1 2 GOAL 0".parse()?,
                path: PathBuf::new(),
                columns: None,
                identity: String::new(),
                plans: Plans::default(),
            }
            .instance("0")
        })
        .scrambler(|arguments: Arguments| {
            if arguments.from.is_some() || arguments.file.is_some() {
                return Err("generate prints starts, so it takes neither --from nor --file".into());
            }
            let RuleFile { rules, .. } = RuleFile::read(&arguments)?;
            Ok(move |steps, random: &mut Rng| rules.scramble(steps, random))
        })
}

fn read(arguments: Arguments, reading: &Reading) -> Result<Instances, Error> {
    if arguments.rules == Path::new("-") && arguments.file.as_deref() == Some(Path::new("-")) {
        return Err(Error::about(
            "--file",
            "standard input cannot hold both the rules and the starts",
        ));
    }
    let rule_file = RuleFile::read(&arguments)?;
    reading.say(format!("PSVN, {}", rule_file.rules));
    let start = match (arguments.from, arguments.file) {
        (Some(start), _) => start,
        (_, Some(file)) => {
            return Ok(input::each_line(
                &file,
                arguments.text.dialect(),
                reading,
                "state",
                move |start| rule_file.instance(start),
            ));
        }
        _ if !reading.is_for_whole_space() => {
            return Err("give the start with --from, or a file of them with --file".into());
        }
        _ => {
            let (start, is_complete) = rule_file.rules.first_goal();
            if !is_complete {
                let note = format!(
                    "the first goal leaves positions open, so the start is {start}; use --from to choose another"
                );
                input::note(&rule_file.path, note);
            }
            start
        }
    };
    Ok(rule_file.instance(&start).map_err(in_flag("--from"))?.alone())
}

/// The rules and the settings that all the instances of one file share.
struct RuleFile {
    rules: Rules,
    path: PathBuf,
    columns: Option<NonZeroUsize>,
    /// The name of the rules in a `--disk` folder. Checkpoints store it, so its form must never change.
    identity: String,
    plans: Plans,
}

impl RuleFile {
    fn read(
        Arguments { rules: path, to, columns, portable, loose_variables, text: flags, .. }: &Arguments,
    ) -> Result<Self, Error> {
        // A comment may contain invalid text. So the lines are read leniently, and the parser refuses an invalid token.
        let (mut text, mut checksum) = (String::new(), crc32fast::Hasher::new());
        for line in Lines::new(input::open(path)?, &flags.dialect()).up_to(MAX_BYTES) {
            text += &(line.map_err(|error| input::fault(path, error))?.text + "\n");
            if text.len() > MAX_BYTES {
                return Err(Error::about(
                    input::name(path),
                    "it is larger than the limit of 100 MB",
                ));
            }
        }
        let rules =
            if *loose_variables { Rules::with_loose_variables(&text) } else { text.parse() };
        let mut rules = rules.map_err(|error| error_in_file(path, &error))?;
        checksum.update(text.as_bytes());
        if let Some(goal) = to {
            rules = rules.with_goal(goal).map_err(in_flag("--to"))?;
            checksum.update(goal.as_bytes());
        }
        let (rules, identity) = (
            if *portable { rules.portable() } else { rules },
            format!("psvn {:08x}", checksum.finalize()),
        );
        Ok(Self { rules, path: path.clone(), columns: *columns, identity, plans: Plans::default() })
    }

    fn instance(&self, start: &str) -> Result<Instance, Error> {
        Ok(if self.rules.has_unit_costs() {
            let puzzle = Psvn::<Unit>::new(&self.rules, start)?;
            let model =
                instance!(puzzle.clone(), puzzle.start()).algorithm(Iddfs::new().in_place());
            self.finish(model, &puzzle, ["bfs", "bidirectional-bfs"])
        } else {
            let puzzle = Psvn::<u64>::new(&self.rules, start)?;
            self.finish(
                instance!(puzzle.clone(), puzzle.start()),
                &puzzle,
                ["dijkstra", "bidirectional-dijkstra"],
            )
        })
    }

    /// Adds the heuristics, the plan and the display settings. `uninformed` names the uninformed algorithms for this cost type.
    fn finish<C: RuleCost>(
        &self,
        mut model: Model<Psvn<C>>,
        puzzle: &Psvn<C>,
        uninformed: Uninformed,
    ) -> Instance
    where
        CostOf<Psvn<C>>: Scalar + From<u8>,
    {
        let (identity, path) = (self.identity.clone(), Arc::new(self.path.clone()));
        for (name, size) in TABLES {
            let path = path.clone();
            model = model.tables(name, move |puzzle, builder| {
                Ok(Tables::new(puzzle, size, builder)
                    .inspect(|tables| input::note(&path, format!("{name} is {tables}")))
                    .map(in_place)?)
            });
        }
        let plans = self.plans.clone();
        let columns = self.columns.map_or(usize::MAX, NonZeroUsize::get);
        model
            .share_tables(Tables::key(puzzle))
            .share_distances(Tables::key(puzzle))
            .identity(move |puzzle| format!("{identity} from {}", puzzle.text(&puzzle.start())))
            .explain(Psvn::obstacle)
            .prefer_by(informed)
            .findings(Psvn::findings)
            .first_try(move |puzzle| first_try(puzzle, uninformed))
            .plan(move |puzzle, builder| plans.get(puzzle, builder))
            .show(Psvn::text)
            .show_action(|puzzle, &action| puzzle.label(action).into())
            .draw_lines(move |puzzle, state| {
                let values = puzzle.values(state);
                let rows = values
                    .chunks(columns)
                    .map(|row| row.iter().map(|&value| value.into()).collect())
                    .collect();
                Table { columns: vec![Align::Right; columns.min(values.len())], rows }
                    .to_string()
                    .lines()
                    .map(String::from)
                    .collect()
            })
            .draw(move |puzzle, state| {
                let values = puzzle.values(state);
                let columns = if columns == usize::MAX {
                    values.len().min(12)
                } else {
                    columns.min(values.len())
                };
                Picture::grid(columns, values.into_iter().map(|value| (value, Tone::Plain)))
            })
            .into()
    }
}

fn error_in_file(path: &Path, error: &search_rules::Error) -> Error {
    let advice =
        if error.is_stray_token() { " (--loose-variables reads it as a variable)" } else { "" };
    let place = error.line().map(|line| search_formats::Place::new(line, 1));
    input::fault(path, search_formats::Error { fault: format!("{}{advice}", error.cause()), place })
}
