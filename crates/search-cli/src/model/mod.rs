//! An instance while it still has its types, and all that a puzzle may say of it.

mod any;
mod exact;
mod guide;
#[cfg(not(target_family = "wasm"))]
mod jobs;
mod methods;
mod mistakes;
mod plan;
mod playable;
#[allow(missing_docs, missing_debug_implementations)]
pub mod probe;
mod quietly;
mod style;
mod verdict;
mod watcher;

use any::{AnyCost, AnySpace, AnyState, Engines, hide_types};
pub use guide::in_place;
use guide::{Guide, IntoGuidance};
use probe::Abilities;
use search_core::compare::Lineup;
use search_core::pattern::Builder;
use search_core::{Engine, Problem, ReportOf, Search, StateSpace};
pub(crate) use style::Style;
use watcher::Watcher;

use crate::error::Error;
use crate::instance::{Instance, Source, Stage};

/// A problem that the command can take, which may work on several threads.
pub trait Shareable: Problem<State: Send + Sync> + Send + Sync + 'static {}

impl<S: Problem<State: Send + Sync> + Send + Sync + 'static> Shareable for S {}

/// The space `S` as it is searched: itself, or [`packed`](search_core::packed).
pub trait Searched<S: StateSpace>:
    Shareable<State = S::State, Action = S::Action, Cost = S::Cost>
{
}

impl<S: StateSpace, W: Shareable<State = S::State, Action = S::Action, Cost = S::Cost>> Searched<S>
    for W
{
}

/// What [`instance!`](crate::instance!) makes of a problem `S` and a start. Every method is optional, and each closure is
/// given the problem first. `.into()` makes it an [`Instance`].
#[must_use]
pub struct Model<S, W: Shareable = S> {
    inner: fn(&W) -> &S,
    parts: Parts<W::Cost>,
}

type Lazy<C, T> = Box<dyn Fn(&AnySpace<C>) -> T + Send>;
type Planner<C> = Box<dyn Fn(&AnySpace<C>, &Builder) -> Vec<Stage> + Send>;
type Addition<C> = Box<dyn for<'a> Fn(&'a AnySpace<C>) -> Engines<'a, C> + Send>;

/// A model, with the problem's types hidden.
struct Parts<C: AnyCost> {
    space: AnySpace<C>,
    /// With none there is nothing to search, which counts as solved with the answer 0.
    starts: Vec<AnyState>,
    abilities: Abilities<C>,
    style: Style<C>,
    title: Option<String>,
    source: Source,
    identity: Option<Lazy<C, String>>,
    hint: Option<Lazy<C, Option<String>>>,
    reason: Option<Lazy<C, Option<String>>>,
    guides: Vec<Guide<C>>,
    additions: Vec<Addition<C>>,
    preferred: Option<Lazy<C, &'static str>>,
    planner: Option<Planner<C>>,
    /// The heuristic and the weight for an engine that goes for a quick path.
    quick: (Option<&'static str>, f64),
    fill: Fill,
    explored: Option<Lazy<C, AnySpace<C>>>,
}

/// How many of a [`Ranked`](search_core::Ranked) space's ranks are reached, which decides between the stores.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Fill {
    /// Nothing is known.
    #[default]
    Unknown,
    /// The start leads to a state of every rank.
    Whole,
    /// The ranks are the cells of a map, so the dense store is quickest however few of them a search sees.
    Map,
}

impl<S: Shareable, W: Searched<S>> Model<S, W> {
    /// Returns a function that finds the user's problem inside the space that is searched.
    fn problem(&self) -> impl Fn(&AnySpace<W::Cost>) -> &S + Copy + Send + use<S, W> {
        let inner = self.inner;
        move |space| inner(space.get())
    }

    /// Adds further start states. A solution then begins at whichever start is best.
    pub fn more_starts(mut self, starts: impl IntoIterator<Item = S::State>) -> Self {
        self.parts.starts.extend(starts.into_iter().map(AnyState::new));
        self
    }

    /// Names it in comparisons and pages. The default is its start.
    pub fn title(mut self, title: impl Into<String>) -> Self {
        self.parts.title = Some(title.into());
        self
    }

    /// Says what tells it from every other instance, in a folder or a cluster. The default is what it was read
    /// from: its text, the puzzle's own flags, and the files that they name.
    pub fn identity(mut self, identity: impl Fn(&S) -> String + Send + 'static) -> Self {
        let inner = self.problem();
        self.parts.identity = Some(Box::new(move |space| identity(inner(space))));
        self
    }

    /// Adds a remark to its answer, such as why it has no solution.
    pub fn advise(mut self, hint: impl Fn(&S) -> Option<String> + Send + 'static) -> Self {
        let inner = self.problem();
        self.parts.hint = Some(Box::new(move |space| hint(inner(space))));
        self
    }

    /// Gives a trace that finds no path a sentence on why there is none.
    pub fn explain(mut self, reason: impl Fn(&S) -> Option<String> + Send + 'static) -> Self {
        let inner = self.problem();
        self.parts.reason = Some(Box::new(move |space| reason(inner(space))));
        self
    }

    /// Names the problem's [own](search_core::Informed) heuristic, which is the default, and is else called `own`.
    pub fn name_heuristic(mut self, name: &'static str) -> Self {
        self.parts.guides.iter_mut().filter(|guide| guide.is_own()).for_each(|own| own.name = name);
        self
    }

    /// Adds a heuristic for `--heuristic NAME`, or replaces the one of that name. The first heuristic is the default.
    ///
    /// It can be a closure from a state to its estimate, any [`Heuristic`](search_core::Heuristic), or an incremental
    /// heuristic wrapped in [`in_place`](crate::in_place).
    pub fn heuristic<Kind>(
        self,
        name: &'static str,
        heuristic: impl IntoGuidance<S, W, Kind>,
    ) -> Self {
        let guidance = heuristic.into_guidance(self.inner);
        self.guide(Guide::ready(name, guidance))
    }

    /// Adds a heuristic that needs tables. `make` is called when the heuristic is first used. It builds the tables or loads
    /// them from the cache, and returns anything that [`heuristic`](Self::heuristic) accepts.
    pub fn tables<H: IntoGuidance<S, W, Kind>, Kind>(
        self,
        name: &'static str,
        make: impl Fn(&S, &Builder) -> Result<H, Error> + Send + 'static,
    ) -> Self {
        let inner = self.inner;
        let make = move |space: &AnySpace<W::Cost>, builder: &_| {
            Ok(make(inner(space.get()), builder)?.into_guidance(inner))
        };
        let guide = Guide::on_demand(name, &self.parts.space, Box::new(make));
        self.guide(guide)
    }

    /// Has the instances of a batch share the tables added so far, where each would load its own. By giving two
    /// instances the same `key`, you state that they have the same moves, costs and goals.
    pub fn share_tables(mut self, key: impl ToString) -> Self {
        let key = key.to_string();
        self.parts.guides.iter_mut().for_each(|guide| guide.share(&key));
        self
    }

    fn guide(mut self, guide: Guide<W::Cost>) -> Self {
        match self.parts.guides.iter_mut().find(|known| known.name == guide.name) {
            Some(known) => *known = guide,
            None => self.parts.guides.push(guide),
        }
        self
    }

    /// Adds an algorithm of your own for `--algo` and `compare`, or replaces the one of that name.
    pub fn algorithm(mut self, engine: impl Engine<W> + Clone + Send + 'static) -> Self {
        self.parts
            .additions
            .push(Box::new(move |_| hide_types::<W>(Lineup::new().with(engine.clone()))));
        self
    }

    /// Adds a search that is not an engine, such as one that works in a space of its own. Its store is said to be hashed.
    pub fn search(
        mut self,
        name: &'static str,
        search: for<'a, 'w> fn(Search<&'a W, Watcher<'w, W::Cost>>) -> ReportOf<W>,
    ) -> Self {
        self.parts
            .additions
            .push(Box::new(move |_| hide_types::<W>(Lineup::new().with_custom(name, search))));
        self
    }

    /// Has `solve` use this algorithm unless told otherwise. The default is the first that fits of `astar`,
    /// `bidirectional-bfs`, `bfs` and `dijkstra`.
    pub fn prefer(self, algorithm: &'static str) -> Self {
        self.prefer_by(move |_| algorithm)
    }

    /// The same, where it takes work to choose.
    pub fn prefer_by(mut self, algorithm: impl Fn(&S) -> &'static str + Send + 'static) -> Self {
        let inner = self.problem();
        self.parts.preferred = Some(Box::new(move |space| algorithm(inner(space))));
        self
    }

    /// Has `solve` try several methods in turn unless it is given an algorithm or a heuristic. The builder can
    /// tell which tables are in the cache.
    pub fn plan(mut self, stages: impl Fn(&S, &Builder) -> Vec<Stage> + Send + 'static) -> Self {
        let inner = self.problem();
        self.parts.planner = Some(Box::new(move |space, builder| stages(inner(space), builder)));
        self
    }

    /// Gives the algorithms that go for a quick path their default heuristic, and their weight in place of 2.
    pub fn inexact_defaults(mut self, heuristic: &'static str, weight: f64) -> Self {
        self.parts.quick = (Some(heuristic), weight);
        self
    }

    /// Says how many of its ranks are reached.
    pub fn fill(mut self, fill: Fill) -> Self {
        self.parts.fill = fill;
        self
    }
}

impl<S: Shareable> Model<S> {
    /// Has `explore` count another space with the same moves, where this one's ranks leave the start out.
    pub fn explore_instead(mut self, space: impl Fn(&S) -> S + Send + 'static) -> Self {
        self.parts.explored = Some(Box::new(move |own| AnySpace::new(space(own.get()))));
        self
    }
}

impl<S, W: Shareable> From<Model<S, W>> for Instance {
    fn from(model: Model<S, W>) -> Self {
        Self::new(Box::new(model.parts))
    }
}
