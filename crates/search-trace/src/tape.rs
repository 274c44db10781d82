//! What one search has done so far, and the frontiers that its events imply.

use std::collections::VecDeque;

use indexmap::IndexSet;
use search_core::kernel::{Order, Profile};
use search_core::{CostOf, EventKind, EventOf, StateSpace};

use crate::trace::{Shown, Step};
use crate::wave;

/// About the most that an event and a picture's cell take, recorded and then rendered, without their text.
pub(crate) const EVENT_BYTES: usize = 700;
const CELL_BYTES: usize = 80;
/// Text is held in its state, in the recording, and in up to this many copies in all while it is rendered.
pub(crate) const COPIES: usize = 4;

pub(crate) struct Tape<S: StateSpace> {
    pub states: IndexSet<S::State, crate::Keyed>,
    pub shown: Vec<Shown>,
    pub steps: Vec<Step>,
    pub bytes: usize,
    pub events: u64,
    pub wave: wave::Recording,
    pub profile: Option<Profile>,
    sides: [Half<CostOf<S>>; 2],
    /// How many cells and parts the pictures have.
    pub cells: usize,
}

/// One side of a search.
struct Half<C> {
    /// The next state first.
    frontier: VecDeque<Waiting<C>>,
    /// The state being expanded, and its depth.
    current: Option<(usize, u32)>,
}

struct Waiting<C> {
    state: usize,
    depth: u32,
    /// The layer if that matters, then the priority, then the estimate.
    rank: (u32, Option<C>, Option<C>),
}

impl<S: StateSpace> Tape<S> {
    pub fn new() -> Self {
        let sides = [(); 2].map(|()| Half { frontier: VecDeque::new(), current: None });
        let (states, shown, steps, wave) = Default::default();
        Self { states, shown, steps, bytes: 0, events: 0, wave, profile: None, sides, cells: 0 }
    }

    /// Gives a new state its number.
    pub fn add(&mut self, state: &S::State, shown: Shown) -> usize {
        let picture = shown.picture.as_ref();
        let cells = picture.map_or(0, |picture| picture.cells.len() + picture.parts.len());
        self.cells += cells;
        self.bytes += 2 * size_of::<(S::State, Shown)>() + cells * CELL_BYTES;
        self.shown.push(shown);
        self.states.insert_full(state.clone()).0
    }

    pub fn record(
        &mut self,
        state: usize,
        event: &EventOf<'_, S>,
        action: Option<String>,
        show_cost: impl Fn(&CostOf<S>) -> String,
    ) -> &mut Step {
        use EventKind::{Backtrack, Expand, Generate, Goal, Improve, Prune, Start};
        let (order, Half { frontier, current }) = (
            self.profile.map_or(Order::Other, |profile| profile.order),
            &mut self.sides[event.side as usize],
        );
        if order == Order::Stack {
            *current = frontier.front().map(|top| (top.state, top.depth));
        }
        let parent = current.filter(|_| event.action.is_some());
        let is_waiting = parent.is_none() && event.kind != Start || event.kind == Improve;
        let position = is_waiting
            .then(|| frontier.iter().position(|waiting| waiting.state == state))
            .flatten();
        let depth = parent
            .map(|(_, depth)| depth + 1)
            .or(position.map(|at| frontier[at].depth))
            .unwrap_or(0);

        let removed = position.filter(|_| match order {
            Order::Stack => event.kind == Backtrack,
            Order::Queue => matches!(event.kind, Expand | Improve | Prune),
            _ => matches!(event.kind, Expand | Improve | Goal | Prune),
        });
        if let Some(position) = removed {
            frontier.remove(position);
        }
        let layer = if matches!(order, Order::Layers(_)) { depth } else { 0 };
        let rank = (layer, event.priority, event.estimate);
        let inserted = matches!(event.kind, Start | Generate | Improve).then(|| match order {
            Order::Stack => 0,
            Order::Priority(_) | Order::Layers(_) => {
                frontier.partition_point(|waiting| waiting.rank < rank)
            }
            _ => frontier.len(),
        });
        if let Some(position) = inserted {
            frontier.insert(position, Waiting { state, depth, rank });
        }
        if event.kind == Expand {
            *current = Some((state, depth));
        }

        let parent = parent.map(|(parent, _)| parent);
        let texts =
            parent.into_iter().chain([state]).map(|state| &self.shown[state].text).chain(&action);
        self.bytes += EVENT_BYTES + COPIES * texts.map(String::len).sum::<usize>();
        self.steps.push_mut(Step {
            kind: event.kind,
            side: event.side,
            state,
            parent,
            action,
            depth,
            cost: show_cost(&event.cost),
            estimate: event.estimate.as_ref().map(&show_cost),
            priority: event.priority.as_ref().map(&show_cost),
            numbers: None,
            removed,
            inserted,
            refused: Vec::new(),
            answer: None,
        })
    }
}
