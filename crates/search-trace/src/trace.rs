//! A recorded search, independent of the types of its space.

use search_core::kernel::{Order, Profile};
use search_core::{EventKind, Side, Stats};

use crate::background::Background;
use crate::picture::Picture;
use crate::status::Status;
use crate::wavefront::Wavefront;

/// A recorded search. `Display` writes it as a worked example.
///
/// See also [`to_json_lines`](Self::to_json_lines), [`to_dot`](Self::to_dot) and [`page`](crate::page).
#[derive(Clone, Debug)]
#[must_use]
pub struct Trace {
    pub(crate) algorithm: String,
    /// The algorithm's description of itself. It is `None` if the algorithm did not run on the kernel.
    pub(crate) profile: Option<Profile>,
    /// The distinct states, in order of first appearance. Other fields refer to a state by its index in this list.
    pub(crate) states: Vec<StateView>,
    pub(crate) scene: Scene,
    pub(crate) steps: Vec<Step>,
    /// The total number of events, including the events that were not recorded.
    pub(crate) events: u64,
    pub(crate) starts: Vec<usize>,
    /// The known goals, including the goals that the search did not reach.
    pub(crate) goals: Vec<usize>,
    /// The solution. It is empty if there is no solution or if the solution is too large to keep.
    pub(crate) path: Vec<PathEntry>,
    /// The digits of the puzzle's answer.
    pub(crate) answer: Option<String>,
    /// The answer in words, such as `5 moves` or `cost 7.5`.
    pub(crate) answer_text: Option<String>,
    pub(crate) status: Status,
    pub(crate) summary: String,
    /// A sentence that a page shows at every step.
    pub(crate) note: Option<String>,
    pub(crate) stats: Stats,
    pub(crate) is_truncated: bool,
}

/// The ways in which a state is shown.
#[derive(Clone, Debug)]
pub(crate) struct StateView {
    pub text: String,
    pub picture: Option<Picture>,
    /// The state's column and row, if the search is drawn on a map.
    pub place: Option<[usize; 2]>,
}

/// What a page draws the search on.
#[derive(Clone, Debug)]
pub(crate) enum Scene {
    Tree,
    /// A map. The wavefront is present if the list of events was truncated.
    Map(Background, Option<Wavefront>),
    /// A whole graph: its states, and the source, target and cost of every edge.
    Graph(Vec<usize>, Vec<(usize, usize, String)>),
}

/// One state on the solution path.
#[derive(Clone, Debug)]
pub(crate) struct PathEntry {
    /// The state as the search stored it.
    pub node: usize,
    /// The state that the moves really produce. Under a symmetry, it can differ from `node`.
    pub state: usize,
    /// The move that leads to this state.
    pub action: Option<String>,
}

/// A move that the space refused.
#[derive(Clone, Debug)]
pub(crate) struct Refused {
    pub action: String,
    pub state: Option<usize>,
    pub reason: String,
}

/// An event, and the change that it made to the frontier of its side.
///
/// A renderer keeps each frontier as a list of steps, and applies `removed` and `inserted` to that list. It therefore
/// does not need to know how an engine orders its frontier.
#[derive(Clone, Debug)]
pub(crate) struct Step {
    pub kind: EventKind,
    pub side: Side,
    pub state: usize,
    pub parent: Option<usize>,
    pub action: Option<String>,
    /// The number of moves from the start of this side.
    pub depth: u32,
    pub cost: String,
    pub estimate: Option<String>,
    pub priority: Option<String>,
    /// The digits of the cost, estimate and priority, if the three fields above hold a custom format.
    pub numbers: Option<Box<[Option<String>; 3]>>,
    /// The position in the frontier from which this step removes an entry.
    pub removed: Option<usize>,
    /// The position in the frontier at which this step is inserted, after any removal.
    pub inserted: Option<usize>,
    /// The moves that the space refused, if this step is an expansion.
    pub refused: Vec<Refused>,
    /// The puzzle's answer in words, if this step reaches a goal.
    pub answer: Option<String>,
}

impl Step {
    /// Returns whether this step records a new path to its state.
    pub fn places_state(&self) -> bool {
        self.inserted.is_some()
    }
}

impl Trace {
    /// Returns a sentence that describes how the search ended.
    pub fn summary(&self) -> &str {
        &self.summary
    }

    /// Returns the statistics of the whole search, including any part that was not recorded.
    pub fn stats(&self) -> Stats {
        self.stats
    }

    /// Returns how the search ended.
    pub fn status(&self) -> Status {
        self.status
    }

    /// Returns whether the search continued after the recording reached its limit.
    pub fn is_truncated(&self) -> bool {
        self.is_truncated
    }

    /// Returns whether a page stops playing before the end of the search. On a map, the wavefront can cover the whole
    /// search even if the list of events was truncated.
    #[doc(hidden)]
    pub fn is_page_truncated(&self) -> bool {
        match &self.scene {
            Scene::Map(_, Some(wavefront)) => wavefront.is_cut,
            _ => self.is_truncated,
        }
    }

    /// Appends a sentence to the summary, for example to explain why there is no path.
    #[doc(hidden)]
    pub fn with_remark(mut self, sentence: &str) -> Self {
        self.summary = format!("{} {sentence}", self.summary);
        self
    }

    /// Replaces the sentence that describes how the search ended.
    pub fn with_summary(self, summary: String) -> Self {
        Self { summary, ..self }
    }

    /// Sets a sentence that a page shows at every step, for example to explain the choice of drawing.
    #[doc(hidden)]
    pub fn with_note(self, sentence: &str) -> Self {
        Self { note: Some(sentence.into()), ..self }
    }

    pub(crate) fn order(&self) -> Order {
        self.profile.map_or(Order::Other, |profile| profile.order)
    }

    pub(crate) fn frontier_name(&self) -> &'static str {
        match self.order() {
            Order::Queue => "queue",
            Order::Stack | Order::Lifo => "stack",
            Order::Priority(_) | Order::Layers(_) => "open list",
            _ => "frontier",
        }
    }

    pub(crate) fn text_of(&self, state: usize) -> &str {
        &self.states[state].text
    }

    /// Returns, for each state, the step that first added it to a frontier and the row in which it is drawn. The
    /// backward side is drawn from the bottom up, so that the two sides grow towards each other.
    pub(crate) fn placements(&self) -> Vec<Option<(&Step, u32)>> {
        let mut first = vec![None; self.states.len()];
        for step in self.steps.iter().filter(|step| step.places_state()) {
            first[step.state].get_or_insert(step);
        }
        let deepest = |side| {
            first
                .iter()
                .flatten()
                .filter(|step| step.side == side)
                .map(|step| step.depth)
                .fold(0, u32::max)
        };
        let bottom = deepest(Side::Forward) + 1 + deepest(Side::Backward);
        let row =
            |step: &Step| if step.side == Side::Forward { step.depth } else { bottom - step.depth };
        first.iter().map(|step| step.map(|step| (step, row(step)))).collect()
    }
}
