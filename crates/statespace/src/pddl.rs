//! Planning tasks in PDDL.

use std::path::{Path, PathBuf};

use search_cli::{Model, prelude::*};
use search_formats::Place;
use search_formats::text::Lines;
use search_planning::{
    ActionCost, Auto, DEAD_END, Ff, HMax, Keep, LmCut, PatternDatabases, State, Task,
};

const MAX_BYTES: usize = 50_000_000;

/// The task that the playground opens with.
const LAMPS: &str = "\
(define (domain lamps)
  (:predicates (in ?room) (door ?a ?b) (lit ?room))
  (:action walk
    :parameters (?a ?b)
    :precondition (and (in ?a) (door ?a ?b))
    :effect (and (not (in ?a)) (in ?b)))
  (:action light
    :parameters (?room)
    :precondition (in ?room)
    :effect (lit ?room)))

(define (problem evening) (:domain lamps)
  (:objects hall den attic)
  (:init (in hall) (door hall attic)
    (door hall den) (door den hall))
  (:goal (and (lit den) (lit attic))))
";

#[derive(clap::Args)]
struct Arguments {
    /// The domain, which defines the actions. It may be followed by the problem
    domain: PathBuf,
    /// The problem, with the objects, the start and the goal
    problem: Option<PathBuf>,
    #[command(flatten)]
    text: input::Encoding,
}

pub fn puzzle() -> Puzzle {
    Puzzle::with_arguments("pddl", read)
        .about("Find a cheapest plan for a planning task in PDDL")
        .example("examples/pddl/ferry-domain.pddl examples/pddl/ferry-problem.pddl")
        .playground("text", "", LAMPS)
        .example_instance(|| Ok(instance(&Task::read(&[LAMPS], Keep::Useful, &Limits::default())?)))
        .plan_file(|actions, cost| {
            let lines = String::from_iter(actions.iter().map(|action| format!("{action}\n")));
            let kind = if cost == actions.len().to_string() { "unit" } else { "general" };
            format!("{lines}; cost = {cost} ({kind} cost)\n")
        })
}

fn read(arguments: Arguments, reading: &Reading) -> Result<Instances, Error> {
    let paths = Vec::from_iter([&arguments.domain].into_iter().chain(&arguments.problem));
    let texts =
        paths.iter().map(|path| read_text(path, &arguments.text)).collect::<Result<Vec<_>, _>>()?;
    let keep = if reading.is_for_whole_space() { Keep::Everything } else { Keep::Useful };
    let task =
        Task::read(&Vec::from_iter(texts.iter().map(String::as_str)), keep, reading.limits());
    let task = task.map_err(|error| match error {
        search_planning::Error::Text { place, cause } => {
            let position = Place::new(place.line as usize, place.column as usize);
            input::fault(paths[place.text], search_formats::Error::<String>::at(position, cause))
        }
        search_planning::Error::Stopped(reason) => reason.into(),
        other => other.into(),
    })?;
    reading.say(format!("PDDL, {task}"));
    Ok(instance(&task).alone())
}

fn read_text(path: &Path, encoding: &input::Encoding) -> Result<String, Error> {
    // Comments in published files are in many encodings, so invalid text is not refused here.
    let mut text = String::new();
    for line in Lines::new(input::open(path)?, &encoding.dialect()).up_to(MAX_BYTES) {
        text += &(line.map_err(|error| input::fault(path, error))?.text + "\n");
        if text.len() > MAX_BYTES {
            return Err(Error::about(input::name(path), "it is larger than the limit of 50 MB"));
        }
    }
    Ok(text)
}

fn instance(task: &Task) -> Instance {
    match task.with_unit_costs() {
        Some(unit) => finish(instance!(unit, task.start()), task),
        None => finish(instance!(task.clone(), task.start()), task),
    }
}

/// Adds the heuristics and the display settings.
fn finish<C: ActionCost>(model: Model<Task<C>>, task: &Task) -> Instance {
    const UNSUPPORTED: &str = "this heuristic does not support conditional effects";
    let mut model = model
        .tables("auto", |task, builder| Ok(Auto::new(task, &builder.limits_left())?))
        .tables("hmax", |task, _| Ok(HMax::new(task)))
        .tables("ff", |task, _| Ok(Ff::new(task)));
    if !task.has_conditional_effects() {
        model = model.tables("lmcut", |task, _| Ok(LmCut::new(task).ok_or(UNSUPPORTED)?)).tables(
            "pdb",
            |task, builder| {
                Ok(PatternDatabases::new(task, &builder.limits_left())?.ok_or(UNSUPPORTED)?)
            },
        );
    }
    model
        .title(task.name())
        .hints([Hint::InexactDefaults { heuristic: "ff", weight: 2.0 }])
        .dead_end_estimate(DEAD_END)
        .show(|task, state| task.facts(state).join(" "))
        .show_short(changes)
        .show_action(|task, &action| task.action_name(action).into())
        .convert_cost(|task, &cost| task.cost_text(cost))
        // The actions are the plan, so no states are drawn.
        .draw_path(|_, _| Some(Vec::new()))
        .into()
}

/// Writes a state as its differences from the start, which is shorter than a list of all its facts.
fn changes<C>(task: &Task<C>, state: &State) -> String {
    let (before, after) = (task.facts(&task.start()), task.facts(state));
    let gained = after
        .iter()
        .filter(|fact| before.binary_search(fact).is_err())
        .map(|fact| fact.to_string());
    let lost = before
        .iter()
        .filter(|fact| after.binary_search(fact).is_err())
        .map(|fact| format!("¬{fact}"));
    let changes = Vec::from_iter(gained.chain(lost));
    if changes.is_empty() { "the start".into() } else { changes.join(" ") }
}
