//! The description of an algorithm. Comparisons, traces and the command rely on this, and never on the algorithm's
//! name.

use crate::event::EventKind;

/// The part of an algorithm that does not depend on the problem.
pub trait Algorithm: Sized {
    /// Describes the algorithm to comparisons, traces and the command.
    const PROFILE: Profile;

    /// Chooses the [`Store`](crate::Store), which decides how states are looked up.
    fn store<K>(self, store: K) -> Stored<Self, K> {
        Stored { engine: self, store }
    }
}

/// An engine with a store of your choice. [`Algorithm::store`] returns it.
#[derive(Clone, Copy, Debug)]
#[must_use]
pub struct Stored<E, K> {
    pub(crate) engine: E,
    pub(crate) store: K,
}

impl<E: Algorithm, K> Algorithm for Stored<E, K> {
    const PROFILE: Profile = E::PROFILE;
}

/// Describes an [`Algorithm`]. Set the fields that you need, and end with `..Profile::new(…)`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Profile {
    /// Its name in tables and on the command line, such as `astar`.
    pub name: &'static str,
    /// How a trace is to show its frontier.
    pub order: Order,
    /// Which states it stores.
    pub keeps: Keeps,
    /// When it marks a state as visited. A trace shows the visited set growing at that moment. This is ignored unless
    /// `keeps` is [`Keeps::Visited`].
    pub marking: Marking,
    /// Whether it needs a heuristic.
    pub is_informed: bool,
    /// Whether it also searches backward from the goals.
    pub is_bidirectional: bool,
    /// Whether it is plain breadth-first search. Such an algorithm expands a whole layer of a
    /// [`Queue`](crate::frontier::Queue) in order, and passes every child to `discover`. It pushes every new node on the
    /// queue, unless it returns that node. The kernel may then give it the children of several nodes at once.
    pub discovers_all: bool,
    /// The number that tunes it, if any.
    pub setting: Option<Setting>,
    /// The lines of pseudocode for a trace page, each with the events that highlight it. `{priority}` is replaced by
    /// the formula in `order`. If there is no pseudocode, the page lists the events.
    pub pseudocode: &'static [(&'static str, &'static [EventKind])],
    #[doc(hidden)]
    pub _more: (),
}

impl Profile {
    /// Describes an algorithm that stores every state, searches forward, and has no heuristic.
    ///
    /// A best-first `order` marks a state when it leaves the frontier. Any other order marks it when it joins.
    pub const fn new(name: &'static str, order: Order) -> Self {
        let (is_informed, is_bidirectional, keeps) = (false, false, Keeps::Visited);
        let marking = match order {
            Order::Priority(_) | Order::Layers(_) => Marking::OnPop,
            _ => Marking::OnPush,
        };
        Self {
            name,
            order,
            keeps,
            marking,
            is_informed,
            is_bidirectional,
            discovers_all: false,
            setting: None,
            pseudocode: &[],
            _more: (),
        }
    }
}

/// The order in which an algorithm takes states from its frontier.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Order {
    /// The oldest state comes first.
    Queue,
    /// The newest state comes first, as in a [`Stack`](crate::frontier::Stack).
    Stack,
    /// The newest state comes first, and leaves the frontier when it is expanded. This differs from `Stack`, whose
    /// states form the current path and stay until the search backtracks.
    Lifo,
    /// The state with the least value of this formula comes first, such as `f = g + h`.
    Priority(&'static str),
    /// The shallowest state comes first, and this formula breaks ties.
    Layers(&'static str),
    /// Any other order. A trace lists the frontier in order of arrival.
    Other,
}

/// The states that an algorithm stores.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Keeps {
    /// It stores every state that it reaches.
    Visited,
    /// It stores only the states on its current path.
    Path,
    /// It stores no states, because it makes and undoes moves on one board.
    Board,
}

/// The moment at which an algorithm marks a state as visited.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Marking {
    /// It marks a state when the state joins the frontier, as breadth-first search does.
    OnPush,
    /// It marks a state when the state leaves the frontier, as A* does.
    OnPop,
}

/// A number that tunes an algorithm.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Setting {
    /// The factor by which the heuristic is multiplied.
    Weight,
    /// The number of states to expand in each layer.
    Width,
}
