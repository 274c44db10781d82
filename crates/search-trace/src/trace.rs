//! A recorded search, with none of the space's types left in it.

use search_core::kernel::{Order, Profile};
use search_core::{EventKind, Side, Stats};

use crate::backdrop::Backdrop;
use crate::picture::Picture;
use crate::status::Status;
use crate::wave::Wave;

/// A recorded search. It displays as a worked example.
///
/// See also [`to_json_lines`](Self::to_json_lines), [`to_dot`](Self::to_dot) and [`page`](crate::page).
#[derive(Clone, Debug)]
#[must_use]
pub struct Trace {
    pub(crate) algorithm: String,
    /// `None` if the algorithm did not run on the kernel.
    pub(crate) profile: Option<Profile>,
    /// Each distinct state, in the order in which it first appeared.
    pub(crate) states: Vec<Shown>,
    pub(crate) scene: Scene,
    pub(crate) steps: Vec<Step>,
    /// How many events there were, recorded or not.
    pub(crate) events: u64,
    pub(crate) starts: Vec<usize>,
    /// The goals that are known, whether or not the search reached them.
    pub(crate) goals: Vec<usize>,
    /// The solution, unless there is none or it is too large to keep.
    pub(crate) path: Vec<Leg>,
    /// The puzzle's own answer, as a number.
    pub(crate) answer: Option<String>,
    pub(crate) status: Status,
    pub(crate) summary: String,
    pub(crate) stats: Stats,
    pub(crate) is_truncated: bool,
}

#[derive(Clone, Debug)]
pub(crate) struct Shown {
    pub text: String,
    pub picture: Option<Picture>,
    /// Its column and row, on a map.
    pub place: Option<[usize; 2]>,
}

/// What a page draws the search on.
#[derive(Clone, Debug)]
pub(crate) enum Scene {
    Tree,
    /// With the wave, if the events were cut.
    Map(Backdrop, Option<Wave>),
    /// The states, and every move between them with its cost.
    Graph(Vec<usize>, Vec<(usize, usize, String)>),
}

/// A state of the solution.
#[derive(Clone, Debug)]
pub(crate) struct Leg {
    /// As the search knows it, and as the moves give it. Those differ only under a symmetry.
    pub node: usize,
    pub state: usize,
    /// The move to it.
    pub action: Option<String>,
}

/// A move that the space refused.
#[derive(Clone, Debug)]
pub(crate) struct Refused {
    pub action: String,
    pub state: Option<usize>,
    pub reason: String,
}

/// An event, and what it did to its side's frontier.
///
/// A frontier is a list of the steps that put its states there, so a renderer needs to know no
/// engine's order: it removes and inserts where it is told.
#[derive(Clone, Debug)]
pub(crate) struct Step {
    pub kind: EventKind,
    pub side: Side,
    pub state: usize,
    pub parent: Option<usize>,
    pub action: Option<String>,
    /// The moves from this side's start.
    pub depth: u32,
    pub cost: String,
    pub estimate: Option<String>,
    pub priority: Option<String>,
    /// Those three as numbers, if they are shown in another form.
    pub numbers: Option<Box<[Option<String>; 3]>>,
    pub removed: Option<usize>,
    pub inserted: Option<usize>,
    /// For an expansion.
    pub refused: Vec<Refused>,
    /// For a goal, the puzzle's own answer in words.
    pub answer: Option<String>,
}

impl Step {
    /// Whether it gives its state a new way from the start.
    pub fn places_state(&self) -> bool {
        self.inserted.is_some()
    }
}

impl Trace {
    /// How the search ended, in a sentence.
    pub fn summary(&self) -> &str {
        &self.summary
    }

    /// The work of the whole search, recorded or not.
    pub fn stats(&self) -> Stats {
        self.stats
    }

    /// How the search ended.
    pub fn status(&self) -> Status {
        self.status
    }

    /// Whether the search went on after the recording reached its cap.
    pub fn is_truncated(&self) -> bool {
        self.is_truncated
    }

    /// Whether its page stops short of the search's end. On a map, the wave outlasts the events.
    #[doc(hidden)]
    pub fn is_page_truncated(&self) -> bool {
        match &self.scene {
            Scene::Map(_, Some(wave)) => wave.is_cut,
            _ => self.is_truncated,
        }
    }

    /// Adds a sentence to the summary, such as why there is no path.
    #[doc(hidden)]
    pub fn with_remark(mut self, sentence: &str) -> Self {
        self.summary = format!("{} {sentence}", self.summary);
        self
    }

    pub(crate) fn order(&self) -> Order {
        self.profile.map_or(Order::Other, |profile| profile.order)
    }

    pub(crate) fn frontier_name(&self) -> &'static str {
        match self.order() {
            Order::Queue => "queue",
            Order::Stack => "stack",
            Order::Priority(_) | Order::Layers(_) => "open list",
            _ => "frontier",
        }
    }

    pub(crate) fn text_of(&self, state: usize) -> &str {
        &self.states[state].text
    }

    /// The step that first placed each state, and the row to draw it in. The backward side is drawn
    /// from the bottom up, so that the two grow towards each other.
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
