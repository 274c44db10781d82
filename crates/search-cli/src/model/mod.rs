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
    reason: Option<Lazy<C, Option<String>>>,
    guides: Vec<Guide<C>>,
    additions: Vec<Addition<C>>,
    preferred: Option<Lazy<C, &'static str>>,
    planner: Option<Planner<C>>,
    /// The heuristic and the weight for an engine that goes for a quick path.
    quick: (Option<&'static str>, f64),
    reaches_every_rank: bool,
    ranks_are_map_cells: bool,
    explored: Option<AnySpace<C>>,
}

/// A fact about a problem that helps the command to choose good defaults. See [`Model::hints`].
#[derive(Debug)]
#[non_exhaustive]
pub enum Hint<W> {
    /// Every rank of the [`Ranked`](search_core::Ranked) space belongs to a state that the start can reach.
    ///
    /// `explore` can then show the time left, and refuse at once if the space does not fit in memory.
    ReachesEveryRank,
    /// The ranks are the cells of a map. The dense store is then the fastest, even if a search visits few of them.
    RanksAreMapCells,
    /// The defaults for the algorithms that give up optimality for speed, such as weighted A*.
    InexactDefaults {
        /// The name of the heuristic to use.
        heuristic: &'static str,
        /// The weight to use instead of 2.
        weight: f64,
    },
    /// The ranks do not cover the start, so `explore` must count this space instead. It must have the same moves.
    ExploreInstead(W),
}

impl<S: Shareable, W: Searched<S>> Model<S, W> {
    /// Returns a function that finds the user's problem inside the space that is searched.
    fn problem(&self) -> impl Fn(&AnySpace<W::Cost>) -> &S + Copy + Send + use<S, W> {
        let inner = self.inner;
        move |space| inner(space.get())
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

    /// Sets the explanation that `solve` and `trace` print if the instance has no solution.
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

    /// States facts about the problem that help the command to choose a store and other defaults.
    pub fn hints(mut self, hints: impl IntoIterator<Item = Hint<W>>) -> Self {
        for hint in hints {
            match hint {
                Hint::ReachesEveryRank => self.parts.reaches_every_rank = true,
                Hint::RanksAreMapCells => self.parts.ranks_are_map_cells = true,
                Hint::InexactDefaults { heuristic, weight } => {
                    self.parts.quick = (Some(heuristic), weight);
                }
                Hint::ExploreInstead(space) => self.parts.explored = Some(AnySpace::new(space)),
            }
        }
        self
    }
}

impl<S, W: Shareable> From<Model<S, W>> for Instance {
    fn from(model: Model<S, W>) -> Self {
        Self::new(Box::new(model.parts))
    }
}
