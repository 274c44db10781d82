//! Stores the events of a running search, and reconstructs its frontiers from those events.

use std::collections::VecDeque;

use indexmap::IndexSet;
use search_core::kernel::{Order, Profile};
use search_core::{CostOf, EventKind, EventOf, StateSpace};

use crate::hasher::Keyed;
use crate::trace::{StateView, Step};
use crate::wavefront::WavefrontBuilder;

/// An estimate of the most memory that an event needs, including its rendered form but not its text.
pub(crate) const EVENT_BYTES: usize = 700;
/// The same estimate for a cell of a picture.
const CELL_BYTES: usize = 80;
/// The maximum number of copies of a state's text that exist while a trace is rendered.
pub(crate) const TEXT_COPIES: usize = 4;

pub(crate) struct EventLog<S: StateSpace> {
    pub states: IndexSet<S::State, Keyed>,
    pub views: Vec<StateView>,
    pub steps: Vec<Step>,
    /// An estimate of the memory that the recording and one rendering of it need.
    pub bytes: usize,
    pub events: u64,
    pub wavefront: WavefrontBuilder,
    pub profile: Option<Profile>,
    /// The cost of the most recent path to a goal, even if its event was not stored.
    pub goal_cost: Option<CostOf<S>>,
    sides: [SideState<CostOf<S>>; 2],
    /// The total number of cells and parts in the pictures.
    pub cells: usize,
}

/// The forward or backward side of a search.
struct SideState<C> {
    /// The first entry is expanded next.
    frontier: VecDeque<FrontierEntry<C>>,
    /// The state being expanded, and its depth.
    current: Option<(usize, u32)>,
}

struct FrontierEntry<C> {
    state: usize,
    depth: u32,
    /// The depth (or 0 if the engine does not work in layers), the priority and the estimate.
    sort_key: (u32, Option<C>, Option<C>),
}

impl<S: StateSpace> EventLog<S> {
    pub fn new() -> Self {
        let sides = [(); 2].map(|()| SideState { frontier: VecDeque::new(), current: None });
        let (states, views, steps, wavefront) = Default::default();
        Self {
            states,
            views,
            steps,
            bytes: 0,
            events: 0,
            wavefront,
            profile: None,
            goal_cost: None,
            sides,
            cells: 0,
        }
    }

    /// Adds a new state and returns its index.
    pub fn add(&mut self, state: &S::State, view: StateView) -> usize {
        let picture = view.picture.as_ref();
        let cells = picture.map_or(0, |picture| picture.cells.len() + picture.parts.len());
        self.cells += cells;
        self.bytes += 2 * size_of::<(S::State, StateView)>() + cells * CELL_BYTES;
        self.views.push(view);
        self.states.insert_full(state.clone()).0
    }

    /// Appends a step for `event`, and updates the frontier of the event's side.
    pub fn record(
        &mut self,
        state: usize,
        event: &EventOf<'_, S>,
        action: Option<String>,
        show_cost: impl Fn(&CostOf<S>) -> String,
    ) -> &mut Step {
        use EventKind::{Backtrack, Expand, Generate, Goal, Improve, Prune, Start};
        let (order, SideState { frontier, current }) = (
            self.profile.map_or(Order::Other, |profile| profile.order),
            &mut self.sides[event.side as usize],
        );
        if order == Order::Stack {
            *current = frontier.front().map(|top| (top.state, top.depth));
        }
        let parent = current.filter(|_| event.action.is_some());
        let may_be_in_frontier = parent.is_none() && event.kind != Start || event.kind == Improve;
        let position = may_be_in_frontier
            .then(|| frontier.iter().position(|entry| entry.state == state))
            .flatten();
        let depth = parent
            .map(|(_, depth)| depth + 1)
            .or(position.map(|at| frontier[at].depth))
            .unwrap_or(0);

        let removed = position.filter(|_| match order {
            Order::Stack => event.kind == Backtrack,
            Order::Queue | Order::Lifo => matches!(event.kind, Expand | Improve | Prune),
            _ => matches!(event.kind, Expand | Improve | Goal | Prune),
        });
        if let Some(position) = removed {
            frontier.remove(position);
        }
        let layer = if matches!(order, Order::Layers(_)) { depth } else { 0 };
        let sort_key = (layer, event.priority, event.estimate);
        let inserted = matches!(event.kind, Start | Generate | Improve).then(|| match order {
            Order::Stack | Order::Lifo => 0,
            Order::Priority(_) | Order::Layers(_) => {
                frontier.partition_point(|entry| entry.sort_key < sort_key)
            }
            _ => frontier.len(),
        });
        if let Some(position) = inserted {
            frontier.insert(position, FrontierEntry { state, depth, sort_key });
        }
        if event.kind == Expand {
            *current = Some((state, depth));
        }

        let parent = parent.map(|(parent, _)| parent);
        let texts =
            parent.into_iter().chain([state]).map(|state| &self.views[state].text).chain(&action);
        self.bytes += EVENT_BYTES + TEXT_COPIES * texts.map(String::len).sum::<usize>();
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
