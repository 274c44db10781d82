//! How an instance's states, moves and costs are written and drawn.

use search_core::{CostOf, PathOf, StateSpace};
use search_trace::{Picture, Recorder, Tone};

use super::{Model, Searched, Shareable};
use crate::number::Number;
use crate::terminal::drawing;

type Hook<W, T, Output = String> = Box<dyn Fn(&W, &T) -> Output + Send>;
type StateHook<W, Output = String> = Hook<W, <W as StateSpace>::State, Output>;
type PathHook<W, Output> = Hook<W, PathOf<W>, Output>;

pub(crate) struct Style<W: StateSpace> {
    pub state: StateHook<W>,
    pub action: Hook<W, W::Action>,
    cost_digits: Hook<W, CostOf<W>>,
    cost_text: Option<Hook<W, CostOf<W>>>,
    brief: Option<StateHook<W>>,
    moves: Option<PathHook<W, Vec<String>>>,
    lines: Option<StateHook<W, Vec<String>>>,
    path: Option<PathHook<W, Option<Vec<String>>>>,
    picture: Option<StateHook<W, Picture>>,
    map: Option<Map<W::State>>,
    graph: Option<Vec<W::State>>,
    /// What the answer counts, if it is a count, and what is added to the cost to make it.
    pub unit: Option<(&'static str, u64)>,
    pub answer_name: Option<&'static str>,
}

struct Map<State> {
    size: [usize; 2],
    tone: Box<dyn Fn([usize; 2]) -> Tone + Send>,
    place: fn(&State) -> [usize; 2],
}

impl<S: Shareable, W: Searched<S>> Model<S, W> {
    fn hook<T, Output>(
        &self,
        hook: impl Fn(&S, &T) -> Output + Send + 'static,
    ) -> Hook<W, T, Output> {
        let inner = self.inner;
        Box::new(move |space, value| hook(inner(space), value))
    }

    /// Writes a state. The default is its `Display`, or else its `Debug`. `generate` needs it in the form that is read.
    pub fn show(mut self, show: impl Fn(&S, &S::State) -> String + Send + 'static) -> Self {
        self.parts.style.state = self.hook(show);
        self
    }

    /// Writes a state for a trace that people read, where there is little room.
    pub fn show_briefly(mut self, show: impl Fn(&S, &S::State) -> String + Send + 'static) -> Self {
        self.parts.style.brief = Some(self.hook(show));
        self
    }

    /// Writes an action. The default is its `Display`, or else its `Debug`.
    pub fn show_action(mut self, show: impl Fn(&S, &S::Action) -> String + Send + 'static) -> Self {
        self.parts.style.action = self.hook(show);
        self
    }

    /// Writes the moves of a solution, where that takes more than each action alone.
    pub fn show_moves(
        mut self,
        show: impl Fn(&S, &PathOf<S>) -> Vec<String> + Send + 'static,
    ) -> Self {
        self.parts.style.moves = Some(self.hook(show));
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
    pub fn answer(mut self, unit: &'static str, more: u64) -> Self {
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
        self.parts.style.picture = Some(self.hook(draw));
        self
    }

    /// Draws a trace on a map, as [`Recorder::on_map`] does.
    pub fn on_map(
        mut self,
        size: [usize; 2],
        tone: impl Fn([usize; 2]) -> Tone + Send + 'static,
        place: fn(&S::State) -> [usize; 2],
    ) -> Self {
        self.parts.style.map = Some(Map { size, tone: Box::new(tone), place });
        self
    }

    /// Draws a trace on the whole graph of these states, as [`Recorder::on_graph`] does, unless there are more than 40.
    pub fn on_graph(mut self, states: impl IntoIterator<Item = S::State>) -> Self {
        const MOST: usize = 40;
        let states = Vec::from_iter(states.into_iter().take(MOST + 1));
        self.parts.style.graph = Some(states).filter(|states| states.len() <= MOST);
        self
    }

    /// Draws a state in the terminal, as lines. The default is the lines of its text.
    pub fn draw_lines(
        mut self,
        draw: impl Fn(&S, &S::State) -> Vec<String> + Send + 'static,
    ) -> Self {
        self.parts.style.lines = Some(self.hook(draw));
        self
    }

    /// Draws a whole solution in the terminal. With `None`, its states are named and its moves left out.
    pub fn draw_path(
        mut self,
        draw: impl Fn(&S, &PathOf<S>) -> Option<Vec<String>> + Send + 'static,
    ) -> Self {
        self.parts.style.path = Some(self.hook(draw));
        self
    }
}

impl<W: Shareable> Style<W> {
    pub fn new(state: fn(&W::State) -> String, action: fn(&W::Action) -> String) -> Self {
        let (brief, moves, lines, path, picture, map, graph, answer_name) = Default::default();
        Self {
            state: Box::new(move |_, value| state(value)),
            action: Box::new(move |_, value| action(value)),
            cost_digits: Box::new(|_, cost| format!("{cost:?}")),
            cost_text: None,
            unit: (size_of::<W::Cost>() == 0).then_some(("move", 0)),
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

    /// A state as a trace shows it to people.
    pub fn brief(&self, space: &W, state: &W::State) -> String {
        self.brief.as_ref().unwrap_or(&self.state)(space, state)
    }

    pub fn number(&self, space: &W, cost: CostOf<W>) -> Number {
        let text = self.cost_text.as_ref().map(|show| show(space, &cost));
        Number { digits: (self.cost_digits)(space, &cost), text }
    }

    /// The puzzle's own answer for a path of this cost.
    pub fn answer(&self, cost: Number) -> Number {
        let more = self.unit.map(|unit| unit.1).filter(|&more| more > 0).zip(cost.as_u64());
        more.map_or(cost, |(more, cost)| cost.saturating_add(more).into())
    }

    /// Whether a page has a place for goals that are not reached.
    pub fn shows_goals(&self) -> bool {
        self.map.is_some() || self.graph.is_some()
    }

    pub fn moves(&self, space: &W, path: &PathOf<W>) -> Vec<String> {
        let each = || path.actions().iter().map(|action| (self.action)(space, action)).collect();
        self.moves.as_ref().map_or_else(each, |moves| moves(space, path))
    }

    /// A path as lines, or `None` if its states are best just named.
    pub fn drawing(&self, space: &W, path: &PathOf<W>) -> Option<Vec<String>> {
        let lines = |step: usize| match (&self.lines, &path.states()[step]) {
            (Some(lines), state) => lines(space, state),
            (None, state) => (self.state)(space, state).lines().map(String::from).collect(),
        };
        let strip = || Some(drawing::strip(path.states().len(), &lines));
        self.path.as_ref().map_or_else(strip, |draw| draw(space, path))
    }

    /// `is_brief` says that the trace is for people to read, and not for programs.
    pub fn recorder<'a>(
        &'a self,
        space: &'a W,
        is_brief: bool,
        with_pictures: bool,
    ) -> Recorder<'a, W> {
        let show = self.brief.as_ref().filter(|_| is_brief).unwrap_or(&self.state);
        let number = move |cost| {
            let number = self.number(space, cost);
            if is_brief { number.rounded(3) } else { number }
        };
        let answer = move |cost: &Option<CostOf<W>>| {
            let answer = cost.map_or(0.into(), |cost| self.answer(number(cost)));
            let words = match self.answer_name {
                Some(name) => format!("{name} {answer}"),
                None => answer.in_words(self.unit.map(|unit| unit.0)),
            };
            (answer.digits, words)
        };
        let mut recorder =
            Recorder::showing(|state| show(space, state), |action| (self.action)(space, action))
                .convert_costs(move |&cost| number(cost).digits)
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
