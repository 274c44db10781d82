//! [`Model`], the builder through which a puzzle describes an instance.

use search_core::compare::Lineup;
use search_core::pattern::Builder;
use search_core::{
    CostOf, Engine, Goals, Path, PathOf, Predecessors, Ranked, ReportOf, Search, StateSpace,
};
use search_trace::{Picture, Tone};

use super::any::{AnySpace, AnyState, downcast};
use super::bounds::{Searched, Shareable};
use super::engines::hide_types;
use super::erased::ErasedModel;
use super::exact;
use super::heuristics::{IntoModelHeuristic, NamedHeuristic};
use super::style::{Hook, Map, PathHook, StateHook};
use super::watcher::Watcher;
use crate::error::Error;
use crate::instance::{Instance, Stage};

/// A problem with its start, and optional settings for it. [`instance!`](crate::instance!) creates one, and `.into()`
/// converts it to an [`Instance`].
///
/// `S` is the type of your problem, and `W` is the space that is searched, which is either `S` or its packed form. Most
/// methods take a closure, whose first argument is the problem.
#[must_use]
pub struct Model<S, W: Shareable = S> {
    /// Finds the user's problem inside the space that is searched.
    pub(super) inner: fn(&W) -> &S,
    pub(super) erased: ErasedModel<W::Cost>,
}

/// An algorithm that is a plain function. See [`Model::search`].
type SearchFunction<W> =
    for<'a, 'w> fn(Search<&'a W, Watcher<'w, <W as StateSpace>::Cost>>) -> ReportOf<W>;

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

/// Heuristics, algorithms and the choice between them.
impl<S: Shareable, W: Searched<S>> Model<S, W> {
    /// Returns a function that finds the user's problem inside the space that is searched.
    fn problem(&self) -> impl Fn(&AnySpace<W::Cost>) -> &S + Copy + Send + use<S, W> {
        let inner = self.inner;
        move |space| inner(space.get())
    }

    /// Names the heuristic of a problem that implements [`Informed`](search_core::Informed).
    ///
    /// That heuristic is the default one. Unless you call this method, its name is `own`.
    pub fn name_heuristic(mut self, name: &'static str) -> Self {
        self.erased
            .heuristics
            .iter_mut()
            .filter(|named| named.is_own())
            .for_each(|own| own.name = name);
        self
    }

    /// Adds a heuristic for `--heuristic NAME`, or replaces the one of that name. The first heuristic is the default.
    ///
    /// It can be a closure from a state to its estimate, any [`Heuristic`](search_core::Heuristic), or an incremental
    /// heuristic wrapped in [`in_place`](crate::in_place).
    pub fn heuristic<Kind>(
        self,
        name: &'static str,
        heuristic: impl IntoModelHeuristic<S, W, Kind>,
    ) -> Self {
        let ready = heuristic.erase(self.inner);
        self.add_heuristic(NamedHeuristic::new(name, ready))
    }

    /// Adds a heuristic that needs tables. `make` is called when the heuristic is first used. It builds the tables or loads
    /// them from the cache, and returns anything that [`heuristic`](Self::heuristic) accepts.
    pub fn tables<H: IntoModelHeuristic<S, W, Kind>, Kind>(
        self,
        name: &'static str,
        make: impl Fn(&S, &Builder) -> Result<H, Error> + Send + 'static,
    ) -> Self {
        let inner = self.inner;
        let make = move |space: &AnySpace<W::Cost>, builder: &_| {
            Ok(make(inner(space.get()), builder)?.erase(inner))
        };
        let named = NamedHeuristic::on_demand(name, &self.erased.space, Box::new(make));
        self.add_heuristic(named)
    }

    /// Lets the instances of a batch share the tables that have been added so far. Otherwise each loads its own.
    ///
    /// By giving two instances the same `key`, you state that they have the same moves, costs and goals.
    pub fn share_tables(mut self, key: impl ToString) -> Self {
        let key = key.to_string();
        self.erased.heuristics.iter_mut().for_each(|named| named.share(&key));
        self
    }

    /// Adds the heuristic `exact` if the space has at most 50 million ranks.
    ///
    /// This heuristic is the true cost from every state, computed by one backward search from the goals. A batch switches
    /// to it once its searches have expanded as many states as there are ranks. `key` has the same meaning as in
    /// [`share_tables`](Self::share_tables).
    pub fn share_distances(mut self, key: impl ToString) -> Self
    where
        W: Ranked + Predecessors + Goals,
        CostOf<W>: TryInto<u64> + From<u8>,
    {
        self.erased.heuristics.extend(exact::distances::<W>(&self.erased.space, &key.to_string()));
        self
    }

    fn add_heuristic(mut self, named: NamedHeuristic<W::Cost>) -> Self {
        match self.erased.heuristics.iter_mut().find(|known| known.name == named.name) {
            Some(known) => *known = named,
            None => self.erased.heuristics.push(named),
        }
        self
    }

    /// Adds your own engine for `--algo` and `compare`, or replaces the engine that has the same name.
    pub fn algorithm(mut self, engine: impl Engine<W> + Clone + Send + 'static) -> Self {
        self.erased
            .extra_engines
            .push(Box::new(move |_| hide_types::<W>(Lineup::new().with(engine.clone()))));
        self
    }

    /// Adds an algorithm that is a plain function instead of an [`Engine`].
    ///
    /// Use this for an algorithm that searches a space of its own, such as jump point search. The output reports its store
    /// as `hashed`.
    pub fn search(mut self, name: &'static str, search: SearchFunction<W>) -> Self {
        self.erased
            .extra_engines
            .push(Box::new(move |_| hide_types::<W>(Lineup::new().with_custom(name, search))));
        self
    }

    /// Sets the algorithm that `solve` uses if there is no `--algo`.
    ///
    /// By default it uses the first of `astar`, `bidirectional-bfs`, `bfs` and `dijkstra` that the problem supports.
    pub fn prefer(self, algorithm: &'static str) -> Self {
        self.prefer_by(move |_| algorithm)
    }

    /// Like [`prefer`](Self::prefer), but calls a closure, and only when the choice is needed.
    pub fn prefer_by(mut self, algorithm: impl Fn(&S) -> &'static str + Send + 'static) -> Self {
        let inner = self.problem();
        self.erased.preferred = Some(Box::new(move |space| algorithm(inner(space))));
        self
    }

    /// Sets a sequence of [`Stage`]s that `solve` tries in turn if there is no `--algo` and no `--heuristic`.
    ///
    /// The closure can use the builder to find out which tables are in the cache.
    pub fn plan(mut self, stages: impl Fn(&S, &Builder) -> Vec<Stage> + Send + 'static) -> Self {
        let inner = self.problem();
        self.erased.planner = Some(Box::new(move |space, builder| stages(inner(space), builder)));
        self
    }

    /// Sets a stage that `solve` tries before it makes the [plan](Self::plan), for a problem whose plan takes a noticeable
    /// time to make. The stage is skipped once the batch has built any tables.
    pub fn first_try(mut self, stage: impl Fn(&S) -> Stage + Send + 'static) -> Self {
        let inner = self.problem();
        self.erased.first_try = Some(Box::new(move |space| stage(inner(space))));
        self
    }

    /// States facts about the problem that help the command to choose a store and other defaults.
    pub fn hints(mut self, hints: impl IntoIterator<Item = Hint<W>>) -> Self {
        for hint in hints {
            match hint {
                Hint::ReachesEveryRank => self.erased.reaches_every_rank = true,
                Hint::RanksAreMapCells => self.erased.ranks_are_map_cells = true,
                Hint::InexactDefaults { heuristic, weight } => {
                    self.erased.inexact_heuristic = Some(heuristic);
                    self.erased.inexact_weight = weight;
                }
                Hint::ExploreInstead(space) => self.erased.explored = Some(AnySpace::new(space)),
            }
        }
        self
    }
}

/// How the instance is named, written and drawn.
impl<S: Shareable, W: Searched<S>> Model<S, W> {
    fn hook<T, Output>(
        &self,
        hook: impl Fn(&S, &T) -> Output + Send + 'static,
    ) -> Hook<W::Cost, T, Output> {
        let problem = self.problem();
        Box::new(move |space, value| hook(problem(space), value))
    }

    fn state_hook<Output>(
        &self,
        hook: impl Fn(&S, &S::State) -> Output + Send + 'static,
    ) -> StateHook<W::Cost, Output> {
        self.hook(move |problem, state: &AnyState| hook(problem, state.get()))
    }

    fn path_hook<Output>(
        &self,
        hook: impl Fn(&S, &PathOf<S>) -> Output + Send + 'static,
    ) -> PathHook<W::Cost, Output> {
        let problem = self.problem();
        Box::new(move |space, path| {
            // Actions cannot be cloned, so the path is replayed to obtain them in their own type.
            let states =
                path.states().iter().map(|state| state.get::<S::State>().clone()).collect();
            Some(hook(problem(space), &Path::replay(space.get::<W>(), states).ok()?))
        })
    }

    /// Sets the name of the instance in comparisons and pages. The default is the text of its start.
    pub fn title(mut self, title: impl Into<String>) -> Self {
        self.erased.title = Some(title.into());
        self
    }

    /// Sets a text that distinguishes this instance from every other one.
    ///
    /// A `--disk` folder and the hosts of a cluster use it to refuse work that belongs to another instance. The default
    /// consists of the instance's text, the puzzle's own flags, and checksums of the files that those flags name.
    pub fn identity(mut self, identity: impl Fn(&S) -> String + Send + 'static) -> Self {
        let inner = self.problem();
        self.erased.identity = Some(Box::new(move |space| identity(inner(space))));
        self
    }

    /// Sets the explanation that `solve` and `trace` print if the instance has no solution.
    pub fn explain(mut self, reason: impl Fn(&S) -> Option<String> + Send + 'static) -> Self {
        let inner = self.problem();
        self.erased.explanation = Some(Box::new(move |space| reason(inner(space))));
        self
    }

    /// Sets sentences that `check` prints after its report, which say what is known about the problem.
    pub fn findings(mut self, sentences: impl Fn(&S) -> Vec<String> + Send + 'static) -> Self {
        let inner = self.problem();
        self.erased.findings = Some(Box::new(move |space| sentences(inner(space))));
        self
    }

    /// Sets how a state is written. The default is its `Display` implementation, or otherwise its `Debug` implementation.
    ///
    /// `generate` prints states, so it needs a form that the puzzle can read back.
    pub fn show(mut self, show: impl Fn(&S, &S::State) -> String + Send + 'static) -> Self {
        self.erased.style.state = self.state_hook(show);
        self
    }

    /// Sets a shorter form of a state, for traces that people read.
    pub fn show_short(mut self, show: impl Fn(&S, &S::State) -> String + Send + 'static) -> Self {
        self.erased.style.brief = Some(self.state_hook(show));
        self
    }

    /// Sets how an action is written. The default is its `Display` implementation, or otherwise its `Debug` implementation.
    pub fn show_action(mut self, show: impl Fn(&S, &S::Action) -> String + Send + 'static) -> Self {
        let problem = self.problem();
        self.erased.style.action =
            Box::new(move |space, action| show(problem(space), downcast(action)));
        self
    }

    /// Sets how the moves of a solution are written, if the text of a move depends on the moves before it.
    pub fn show_moves(
        mut self,
        show: impl Fn(&S, &PathOf<S>) -> Vec<String> + Send + 'static,
    ) -> Self {
        self.erased.style.moves = Some(self.path_hook(show));
        self
    }

    /// Sets how a cost is written for people, such as `1 h 20 min`.
    ///
    /// In JSON the cost remains a number, and this text is in the field `cost_text`.
    pub fn show_cost(mut self, show: impl Fn(&S, &CostOf<S>) -> String + Send + 'static) -> Self {
        self.erased.style.cost_text = Some(self.hook(show));
        self
    }

    /// Converts a cost to the number that it stands for, written in decimal digits. Use this for fixed-point costs, such
    /// as metres that are to be reported as kilometres. All output then has the converted number.
    pub fn convert_cost(
        mut self,
        digits: impl Fn(&S, &CostOf<S>) -> String + Send + 'static,
    ) -> Self {
        self.erased.style.cost_digits = self.hook(digits);
        self
    }

    /// Sets the unit that the answer counts, such as `push`. The answer is the cost plus `offset`.
    ///
    /// If every move has unit cost, the default is `("move", 0)`.
    pub fn answer_unit(mut self, unit: &'static str, offset: u64) -> Self {
        self.erased.style.unit = Some((unit, offset));
        self
    }

    /// Sets what traces and comparisons call the answer, such as `depth`.
    pub fn name_answer(mut self, name: &'static str) -> Self {
        self.erased.style.answer_name = Some(name);
        self
    }

    /// Sets how a state is drawn on a trace's page and in the playground.
    pub fn draw(mut self, draw: impl Fn(&S, &S::State) -> Picture + Send + 'static) -> Self {
        self.erased.style.picture = Some(self.state_hook(draw));
        self
    }

    /// Draws traces on a map. See [`Recorder::on_map`](search_trace::Recorder::on_map).
    pub fn on_map(
        mut self,
        size: [usize; 2],
        tone: impl Fn([usize; 2]) -> Tone + Send + 'static,
        place: fn(&S::State) -> [usize; 2],
    ) -> Self {
        self.erased.style.map = Some(Map {
            size,
            tone: Box::new(tone),
            place: Box::new(move |state| place(state.get())),
        });
        self
    }

    /// Sets the cost of entering each cell of the map. See [`Recorder::map_costs`](search_trace::Recorder::map_costs).
    pub fn map_costs(mut self, cost: impl Fn([usize; 2]) -> u32 + Send + 'static) -> Self {
        self.erased.style.map_costs = Some(Box::new(cost));
        self
    }

    /// Makes traces show every estimate from this value upward as ∞. See
    /// [`Recorder::dead_end_estimate`](search_trace::Recorder::dead_end_estimate).
    pub fn dead_end_estimate(mut self, estimate: CostOf<S>) -> Self
    where
        CostOf<S>: Send,
    {
        self.erased.style.dead_end = Some(Box::new(move || estimate));
        self
    }

    /// Draws traces on the graph of these states, if there are at most 40. See
    /// [`Recorder::on_graph`](search_trace::Recorder::on_graph).
    pub fn on_graph(mut self, states: impl IntoIterator<Item = S::State>) -> Self {
        const MOST: usize = 40;
        let states = Vec::from_iter(states.into_iter().take(MOST + 1).map(AnyState::new));
        self.erased.style.note = (states.len() > MOST).then(|| {
            format!("This graph has more than {MOST} nodes, so the picture shows the search tree instead of every edge.")
        });
        self.erased.style.graph = Some(states).filter(|states| states.len() <= MOST);
        self
    }

    /// Sets how a state is drawn in the terminal, as lines of text. The default is the text from [`show`](Self::show).
    pub fn draw_lines(
        mut self,
        draw: impl Fn(&S, &S::State) -> Vec<String> + Send + 'static,
    ) -> Self {
        self.erased.style.lines = Some(self.state_hook(draw));
        self
    }

    /// Sets how a whole solution is drawn in the terminal.
    ///
    /// If the closure returns `None`, the output lists the states by name and leaves out the moves.
    pub fn draw_path(
        mut self,
        draw: impl Fn(&S, &PathOf<S>) -> Option<Vec<String>> + Send + 'static,
    ) -> Self {
        self.erased.style.path = Some(self.path_hook(draw));
        self
    }
}

impl<S, W: Shareable> From<Model<S, W>> for Instance {
    fn from(model: Model<S, W>) -> Self {
        Self::new(Box::new(model.erased))
    }
}
