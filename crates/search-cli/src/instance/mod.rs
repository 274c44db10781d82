//! One instance of any puzzle, and the interface through which the commands work on it.
//!
//! None of the puzzle's types appear here. A command sends a `Request`, and receives an `Answer`.

mod answer;
mod listing;
mod number;
mod origin;
mod request;
pub(crate) mod scale;
mod stage;
pub(crate) mod store;

use std::fmt;
use std::sync::Arc;
use std::sync::mpsc::Sender;

use search_core::analysis::Census;
use search_core::check::Findings;
use search_core::compare::Disagreement;
use search_core::{Limits, StopReason};
use search_trace::{Study, Trace};
use serde::Serialize;

pub(crate) use self::answer::{Answer, Solution, Verdict};
pub(crate) use self::listing::Listing;
pub(crate) use self::number::{Number, Value};
pub(crate) use self::origin::{Origin, Source};
pub(crate) use self::request::{
    Detail, Field, PuzzleInfo, Request, Spent, StoreChoice, TraceRequest, parse_weight,
};
use self::scale::{Folder, Place};
pub use self::stage::Stage;
use crate::error::{Error, Failure};

/// A sequence of instances that are read on demand. If one of them is an error, the rest are still answered.
pub type Instances = Box<dyn Iterator<Item = Result<Instance, Error>> + Send>;

// A WebAssembly build runs only the playground, so the other subcommands are not compiled for it.
#[cfg(target_family = "wasm")]
type Erased = dyn Playable;
#[cfg(not(target_family = "wasm"))]
type Erased = dyn Jobs;

/// A problem with its start, ready for any subcommand.
///
/// To create one, call `.into()` on the result of [`instance!`](crate::instance!).
pub struct Instance {
    pub(crate) model: Box<Erased>,
    pub(crate) line: Option<usize>,
    pub(crate) published: Option<f64>,
    pub(crate) spent: Spent,
    /// While this sender exists, the reader waits and does not read the next instance.
    pub(crate) held: Option<Sender<()>>,
}

impl Instance {
    pub(crate) fn new(model: Box<Erased>) -> Self {
        Self { model, line: None, published: None, spent: Spent::default(), held: None }
    }

    /// Checks the start of an instance that was read from `text`, and records where the instance came from.
    pub(crate) fn read_from(mut self, origin: &Arc<Origin>, text: &str) -> Result<Self, Error> {
        self.model.check_start()?;
        self.model.set_source(Source::new(origin, text));
        Ok(self)
    }

    /// Marks the instance as part of a batch, and sets the line of the file that it came from.
    #[must_use]
    pub fn on_line(self, line: usize) -> Self {
        Self { line: Some(line), ..self }
    }

    /// Sets the optimal cost that was published for the instance. The command reports how many answers differ from it.
    #[must_use]
    pub fn published(self, published: Option<f64>) -> Self {
        Self { published, ..self }
    }

    /// Returns a sequence that holds only this instance.
    pub fn alone(self) -> Instances {
        Box::new(std::iter::once(Ok(self)))
    }
}

impl fmt::Debug for Instance {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("Instance").field(&self.model.title()).finish()
    }
}

/// An algorithm that can be traced on an instance.
#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
pub(crate) struct Choice {
    pub name: String,
    pub is_informed: bool,
    pub is_mistake: bool,
    /// The name of the flag that adjusts the algorithm, such as `weight`.
    pub setting: Option<String>,
}

/// A move from an instance's start.
#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
pub(crate) struct Move {
    pub action: String,
    pub state: String,
    /// This is NaN if the cost is not a single number.
    pub cost: f64,
    pub cost_text: String,
}

/// The operations on an instance that the playground needs. `list` and `trace` use them too.
pub(crate) trait Playable: Send {
    fn title(&self) -> String;
    /// Returns the names of the algorithms that can run on the instance.
    fn algorithms(&self) -> Vec<String>;
    /// Returns those algorithms, followed by the classic mistakes that can run on the instance.
    fn choices(&self) -> Vec<Choice>;
    /// Returns the names of the heuristics. The first is the default.
    fn heuristics(&self) -> Vec<&'static str>;
    /// Records what the instance was read from.
    fn set_source(&mut self, source: Source);
    /// Returns an error if a start state is outside the bounds that its type declares.
    fn check_start(&self) -> Result<(), Error>;
    /// Returns the puzzle's explanation of why the instance has no solution.
    fn explanation(&self) -> Option<String>;
    fn start_text(&self) -> Option<String>;
    /// Returns the moves from the start.
    fn moves(&self) -> Result<Vec<Move>, Failure>;
    /// Replaces the start with the result of one of its [`moves`](Self::moves).
    fn make_move(&mut self, index: usize) -> Result<(), Failure>;
    /// Returns the stage that `solve` tries first.
    fn first_stage(&self, request: &Request) -> Result<Stage, Failure>;
    /// Lists the states that are nearest to the start, with their moves.
    fn listing(&self, max_states: usize) -> Result<Listing<'_>, Failure>;
    /// Records a search. If the search was stopped, the reason is returned too.
    fn record(
        &self,
        algorithm: &str,
        request: &Request,
        how: &TraceRequest,
    ) -> Result<(Trace, Option<StopReason>), Failure>;

    /// Records a search, and returns only the trace.
    fn trace(
        &self,
        algorithm: &str,
        request: &Request,
        how: &TraceRequest,
    ) -> Result<Trace, Failure> {
        Ok(self.record(algorithm, request, how)?.0)
    }

    /// Returns the algorithm that a trace shows by default.
    fn plainest_algorithm(&self) -> String {
        let counts_moves = self.algorithms().iter().any(|algorithm| algorithm == "bfs");
        if counts_moves { "bfs" } else { "dijkstra" }.into()
    }
}

/// The operations on an instance that the other subcommands need.
pub(crate) trait Jobs: Playable {
    /// Returns the state at the end of a random walk, and whether that state is known to be solvable.
    fn scramble(&self, steps: u32, random: &mut fastrand::Rng) -> Result<(String, bool), Failure>;
    fn solve(&self, algorithm: Option<&str>, request: &Request) -> Result<Answer, Failure>;
    /// Solves the instance by breadth-first search, and keeps the layers in `folder`.
    fn solve_on_disk(&self, folder: &Folder, request: &Request) -> Result<Answer, Failure>;
    fn compare(
        &self,
        field: &Field,
        request: &Request,
        study: &mut Study,
    ) -> Result<(Vec<Answer>, Option<Disagreement>), Failure>;
    /// Counts the reachable states. Returns the census and the name of the store that it used.
    fn explore(
        &self,
        place: Option<&Place>,
        request: &Request,
    ) -> Result<(Census, &'static str), Failure>;
    /// Tests what the problem declares about itself on about this many states near the start.
    fn check_declarations(&self, states: usize, limits: &Limits) -> Result<(), Failure>;
    /// Returns sentences that say what is known about the problem.
    fn findings(&self) -> Vec<String>;
    fn check(&self, max_states: usize, request: &Request) -> Result<Findings<String>, Failure>;
}
