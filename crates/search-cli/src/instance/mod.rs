//! One instance of any puzzle, in which none of the puzzle's types appear.

mod answer;
mod number;
mod origin;
mod request;
pub(crate) mod scale;
mod stage;
pub(crate) mod store;

use std::fmt;
use std::sync::mpsc::Sender;

use search_core::Limits;
use search_core::analysis::Census;
use search_core::check::Findings;
use search_core::compare::Disagreement;
use search_trace::{Study, Trace};
use serde::Serialize;

pub(crate) use self::answer::{Answer, Solution, Verdict};
pub(crate) use self::number::{Number, Value};
pub(crate) use self::origin::{Origin, Source};
pub(crate) use self::request::{
    Detail, Field, PuzzleInfo, Request, Spent, StoreChoice, TraceRequest, parse_weight,
};
use self::scale::{Folder, Place};
pub use self::stage::Stage;
use crate::error::{Error, Failure};

/// Instances that are read as they are asked for. After a bad one, the rest are still answered.
pub type Instances = Box<dyn Iterator<Item = Result<Instance, Error>> + Send>;

/// A browser has only the playground, so the rest is not compiled for it.
#[cfg(target_family = "wasm")]
type Erased = dyn Playable;
#[cfg(not(target_family = "wasm"))]
type Erased = dyn Jobs;

/// A problem with a start, ready for any command. `.into()` makes one of what [`instance!`](crate::instance!) gives.
pub struct Instance {
    pub(crate) model: Box<Erased>,
    pub(crate) line: Option<usize>,
    pub(crate) published: Option<f64>,
    pub(crate) spent: Spent,
    /// Keeps the next instance from being read while this one lives.
    pub(crate) held: Option<Sender<()>>,
}

impl Instance {
    pub(crate) fn new(model: Box<Erased>) -> Self {
        Self { model, line: None, published: None, spent: Spent::default(), held: None }
    }

    /// Says that it is one of a batch, on this line of its file.
    #[must_use]
    pub fn on_line(self, line: usize) -> Self {
        Self { line: Some(line), ..self }
    }

    /// Gives the least cost that was published for it, if any, which each answer is compared with.
    #[must_use]
    pub fn published(self, published: Option<f64>) -> Self {
        Self { published, ..self }
    }

    /// It as the only instance.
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
    /// The flag that tunes it.
    pub setting: Option<String>,
}

/// A move from an instance's start.
#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
pub(crate) struct Move {
    pub action: String,
    pub state: String,
    /// NaN if the cost is not a single number.
    pub cost: f64,
    pub cost_text: String,
}

/// What the playground asks of an instance.
pub(crate) trait Playable: Send {
    fn title(&self) -> String;
    /// The algorithms that fit.
    fn algorithms(&self) -> Vec<String>;
    /// Those, and the classic mistakes.
    fn choices(&self) -> Vec<Choice>;
    /// The first is the default.
    fn heuristics(&self) -> Vec<&'static str>;
    /// Records what it was read from.
    fn came_from(&mut self, source: Source);
    /// Refuses a start that breaks its bounds.
    fn check_start(&self) -> Result<(), Error>;
    fn start_text(&self) -> Option<String>;
    fn moves(&self) -> Result<Vec<Move>, Failure>;
    /// Takes the start along one of its [`moves`](Self::moves).
    fn make_move(&mut self, index: usize) -> Result<(), Failure>;
    /// The optimal method that `solve` tries first.
    fn first_stage(&self, request: &Request) -> Result<Stage, Failure>;
    fn trace(
        &self,
        algorithm: &str,
        request: &Request,
        how: &TraceRequest,
    ) -> Result<Trace, Failure>;

    /// What a trace shows unless it is told otherwise.
    fn plainest_algorithm(&self) -> String {
        let counts_moves = self.algorithms().iter().any(|algorithm| algorithm == "bfs");
        if counts_moves { "bfs" } else { "dijkstra" }.into()
    }
}

/// What the other commands ask of it.
pub(crate) trait Jobs: Playable {
    /// What may explain why it has no solution.
    fn hint(&self) -> Option<String>;
    /// The state after a random walk, and whether it is sure to reach a goal.
    fn scramble(&self, steps: u32, random: &mut fastrand::Rng) -> Result<(String, bool), Failure>;
    fn solve(&self, algorithm: Option<&str>, request: &Request) -> Result<Answer, Failure>;
    /// By BFS in `folder`.
    fn solve_on_disk(&self, folder: &Folder, request: &Request) -> Result<Answer, Failure>;
    fn compare(
        &self,
        field: &Field,
        request: &Request,
        study: &mut Study,
    ) -> Result<(Vec<Answer>, Option<Disagreement>), Failure>;
    /// The census, and the store that it used.
    fn explore(
        &self,
        place: Option<&Place>,
        request: &Request,
    ) -> Result<(Census, &'static str), Failure>;
    /// Tests what the problem declares about itself on about this many states near the start.
    fn check_declarations(&self, states: usize, limits: &Limits) -> Result<(), Failure>;
    fn check(&self, max_states: usize, request: &Request) -> Result<Findings<String>, Failure>;
}
