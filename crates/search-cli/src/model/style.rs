//! How an instance's states, moves and costs are written and drawn.

use std::any::Any;

use search_core::{CostOf, EdgeCost, Path, PathOf};
use search_trace::{Picture, Recorder, Tone};

use super::any::{AnyAction, AnyCost, AnySpace, AnyState, downcast};
use super::{Model, Searched, Shareable};
use crate::instance::{Number, Value};
use crate::terminal::drawing;

type Hook<C, T, Output = String> = Box<dyn Fn(&AnySpace<C>, &T) -> Output + Send>;
type StateHook<C, Output = String> = Hook<C, AnyState, Output>;
type CostHook<C> = Hook<C, <C as EdgeCost>::Total>;
/// It returns `None` if the path no longer plays.
type PathHook<C, Output> = Hook<C, PathOf<AnySpace<C>>, Option<Output>>;

pub(crate) struct Style<C: AnyCost> {
    pub state: StateHook<C>,
    pub action: Hook<C, dyn Any>,
    cost_digits: CostHook<C>,
    cost_text: Option<CostHook<C>>,
    brief: Option<StateHook<C>>,
    moves: Option<PathHook<C, Vec<String>>>,
    lines: Option<StateHook<C, Vec<String>>>,
    path: Option<PathHook<C, Option<Vec<String>>>>,
    picture: Option<StateHook<C, Picture>>,
    map: Option<Map>,
    graph: Option<Vec<AnyState>>,
    /// What the answer counts, if it is a count, and what is added to the cost to make it.
    pub unit: Option<(&'static str, u64)>,
    pub answer_name: Option<&'static str>,
}

struct Map {
    size: [usize; 2],
    tone: Box<dyn Fn(Position) -> Tone + Send>,
    place: Box<dyn Fn(&AnyState) -> Position + Send>,
}

/// A column and a row.
type Position = [usize; 2];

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
            // Actions cannot be cloned, so the path is played again to get them in their own type.
            let states =
                path.states().iter().map(|state| state.get::<S::State>().clone()).collect();
            Some(hook(problem(space), &Path::replay(space.get::<W>(), states).ok()?))
        })
    }

    /// Writes a state. The default is its `Display`, or else its `Debug`. `generate` needs it in the form that is read.
    pub fn show(mut self, show: impl Fn(&S, &S::State) -> String + Send + 'static) -> Self {
        self.parts.style.state = self.state_hook(show);
        self
    }

    /// Writes a state for a trace that people read, where there is little room.
    pub fn show_short(mut self, show: impl Fn(&S, &S::State) -> String + Send + 'static) -> Self {
        self.parts.style.brief = Some(self.state_hook(show));
        self
    }

    /// Writes an action. The default is its `Display`, or else its `Debug`.
    pub fn show_action(mut self, show: impl Fn(&S, &S::Action) -> String + Send + 'static) -> Self {
        let problem = self.problem();
        self.parts.style.action =
            Box::new(move |space, action| show(problem(space), downcast(action)));
        self
    }

    /// Writes the moves of a solution, where that takes more than each action alone.
    pub fn show_moves(
        mut self,
        show: impl Fn(&S, &PathOf<S>) -> Vec<String> + Send + 'static,
    ) -> Self {
        self.parts.style.moves = Some(self.path_hook(show));
        self
    }

    /// Writes a cost for people, such as `1 h 20 min`. In JSON the cost remains a number, and this text is `cost_text`.
    pub fn show_cost(mut self, show: impl Fn(&S, &CostOf<S>) -> String + Send + 'static) -> Self {
        self.parts.style.cost_text = Some(self.hook(show));
        self
    }

    /// Converts a cost to the number that it stands for, written in decimal digits. Use this for fixed-point costs, such
    /// as metres that are to be reported as kilometres. All output then has the converted number.
    pub fn convert_cost(
        mut self,
        digits: impl Fn(&S, &CostOf<S>) -> String + Send + 'static,
    ) -> Self {
        self.parts.style.cost_digits = self.hook(digits);
        self
    }

    /// Says that the answer counts `unit`s, and is `more` than the cost. With unit costs, the default is `("move", 0)`.
    pub fn answer_unit(mut self, unit: &'static str, more: u64) -> Self {
        self.parts.style.unit = Some((unit, more));
        self
    }

    /// Has traces and comparisons call the answer this, such as `depth`.
    pub fn name_answer(mut self, name: &'static str) -> Self {
        self.parts.style.answer_name = Some(name);
        self
    }

    /// Draws a state on a trace's page.
    pub fn draw(mut self, draw: impl Fn(&S, &S::State) -> Picture + Send + 'static) -> Self {
        self.parts.style.picture = Some(self.state_hook(draw));
        self
    }

    /// Draws a trace on a map, as [`Recorder::on_map`] does.
    pub fn on_map(
        mut self,
        size: [usize; 2],
        tone: impl Fn([usize; 2]) -> Tone + Send + 'static,
        place: fn(&S::State) -> [usize; 2],
    ) -> Self {
        self.parts.style.map = Some(Map {
            size,
            tone: Box::new(tone),
            place: Box::new(move |state| place(state.get())),
        });
        self
    }

    /// Draws a trace on the whole graph of these states, as [`Recorder::on_graph`] does, unless there are more than 40.
    pub fn on_graph(mut self, states: impl IntoIterator<Item = S::State>) -> Self {
        const MOST: usize = 40;
        let states = Vec::from_iter(states.into_iter().take(MOST + 1).map(AnyState::new));
        self.parts.style.graph = Some(states).filter(|states| states.len() <= MOST);
        self
    }

    /// Draws a state in the terminal, as lines. The default is the lines of its text.
    pub fn draw_lines(
        mut self,
        draw: impl Fn(&S, &S::State) -> Vec<String> + Send + 'static,
    ) -> Self {
        self.parts.style.lines = Some(self.state_hook(draw));
        self
    }

    /// Draws a whole solution in the terminal. With `None`, its states are named and its moves left out.
    pub fn draw_path(
        mut self,
        draw: impl Fn(&S, &PathOf<S>) -> Option<Vec<String>> + Send + 'static,
    ) -> Self {
        self.parts.style.path = Some(self.path_hook(draw));
        self
    }
}

impl<C: AnyCost> Style<C> {
    pub fn new(state: StateHook<C>, action: Hook<C, dyn Any>) -> Self {
        let (brief, moves, lines, path, picture, map, graph, answer_name) = Default::default();
        Self {
            state,
            action,
            cost_digits: Box::new(|_, cost| format!("{cost:?}")),
            cost_text: None,
            unit: (size_of::<C>() == 0).then_some(("move", 0)),
            brief,
            moves,
            lines,
            path,
            picture,
            map,
            graph,
            answer_name,
        }
    }

    pub fn action(&self, space: &AnySpace<C>, action: &AnyAction) -> String {
        match action {
            AnyAction::Value(value) => (self.action)(space, &**value),
            AnyAction::Text(text) => text.clone(),
        }
    }

    /// A state as a trace shows it to people.
    pub fn brief(&self, space: &AnySpace<C>, state: &AnyState) -> String {
        self.brief.as_ref().unwrap_or(&self.state)(space, state)
    }

    pub fn number(&self, space: &AnySpace<C>, cost: C::Total) -> Number {
        let text = self.cost_text.as_ref().map(|show| show(space, &cost));
        Number { value: Value::parse((self.cost_digits)(space, &cost)), text }
    }

    /// The puzzle's own answer for a path of this cost.
    pub fn answer(&self, cost: Number) -> Number {
        match (self.unit, &cost.value) {
            (Some((_, offset @ 1..)), Value::Whole(whole)) => whole.saturating_add(offset).into(),
            _ => cost,
        }
    }

    /// Whether a page has a place for goals that are not reached.
    pub fn shows_goals(&self) -> bool {
        self.map.is_some() || self.graph.is_some()
    }

    pub fn moves(&self, space: &AnySpace<C>, path: &PathOf<AnySpace<C>>) -> Vec<String> {
        let each = || path.actions().iter().map(|action| self.action(space, action)).collect();
        self.moves.as_ref().and_then(|moves| moves(space, path)).unwrap_or_else(each)
    }

    /// A path as lines, or `None` if its states are best just named.
    pub fn drawing(&self, space: &AnySpace<C>, path: &PathOf<AnySpace<C>>) -> Option<Vec<String>> {
        let lines = |step: usize| match (&self.lines, &path.states()[step]) {
            (Some(lines), state) => lines(space, state),
            (None, state) => (self.state)(space, state).lines().map(String::from).collect(),
        };
        let strip = || Some(drawing::strip(path.states().len(), &lines));
        self.path.as_ref().map_or_else(strip, |draw| draw(space, path).flatten())
    }

    /// `is_brief` says that the trace is for people to read, and not for programs.
    pub fn recorder<'a>(
        &'a self,
        space: &'a AnySpace<C>,
        is_brief: bool,
        with_pictures: bool,
    ) -> Recorder<'a, AnySpace<C>> {
        let show = self.brief.as_ref().filter(|_| is_brief).unwrap_or(&self.state);
        let number = move |cost| {
            let number = self.number(space, cost);
            if is_brief { number.rounded(3) } else { number }
        };
        let answer = move |cost: &Option<C::Total>| {
            let answer = cost.map_or(0.into(), |cost| self.answer(number(cost)));
            let words = match self.answer_name {
                Some(name) => format!("{name} {answer}"),
                None => answer.in_words(self.unit.map(|unit| unit.0)),
            };
            (answer.value.to_string(), words)
        };
        let mut recorder =
            Recorder::showing(|state| show(space, state), |action| self.action(space, action))
                .convert_costs(move |&cost| number(cost).value.to_string())
                .answer(answer);
        if let Some(show) = &self.cost_text {
            recorder = recorder.show_costs(move |cost| show(space, cost));
        }
        if let Some(states) = self.graph.as_ref().filter(|_| with_pictures) {
            recorder = recorder.on_graph(states.iter().cloned());
        }
        if let Some(draw) = self.picture.as_ref().filter(|_| with_pictures) {
            recorder = recorder.draw(|state| draw(space, state));
        }
        match self.map.as_ref().filter(|_| with_pictures) {
            Some(Map { size, tone, place }) => recorder.on_map(*size, tone, place),
            None => recorder,
        }
    }
}
