//! How an instance's states, moves and costs are written and drawn.

use std::any::Any;

use search_core::{EdgeCost, PathOf};
use search_trace::{Picture, Recorder, Tone};

use super::any::{AnyAction, AnyCost, AnySpace, AnyState};
use crate::instance::{Number, Value};
use crate::terminal::drawing;

/// A user's function of the problem and of one value, with the problem's type hidden.
pub(super) type Hook<C, T, Output = String> = Box<dyn Fn(&AnySpace<C>, &T) -> Output + Send>;
pub(super) type StateHook<C, Output = String> = Hook<C, AnyState, Output>;
type CostHook<C> = Hook<C, <C as EdgeCost>::Total>;
/// A hook on a whole path. It returns `None` if the path cannot be replayed.
pub(super) type PathHook<C, Output> = Hook<C, PathOf<AnySpace<C>>, Option<Output>>;

/// The display settings of a model. The `show` and `draw` methods of [`Model`](crate::Model) describe each of them.
pub(super) struct Style<C: AnyCost> {
    pub state: StateHook<C>,
    pub action: Hook<C, dyn Any>,
    pub cost_digits: CostHook<C>,
    pub cost_text: Option<CostHook<C>>,
    pub brief: Option<StateHook<C>>,
    pub moves: Option<PathHook<C, Vec<String>>>,
    pub lines: Option<StateHook<C, Vec<String>>>,
    pub path: Option<PathHook<C, Option<Vec<String>>>>,
    pub picture: Option<StateHook<C, Picture>>,
    pub map: Option<Map>,
    pub graph: Option<Vec<AnyState>>,
    pub map_costs: Option<Box<dyn Fn(Position) -> u32 + Send>>,
    /// A sentence that explains why a trace is not drawn as the puzzle asked.
    pub note: Option<String>,
    /// Returns the lowest estimate that means that no goal can be reached.
    pub dead_end: Option<Box<dyn Fn() -> C::Total + Send>>,
    /// If the answer is a count, this holds its unit and the number that is added to the cost to obtain it.
    pub unit: Option<(&'static str, u64)>,
    pub answer_name: Option<&'static str>,
}

/// A map on which a trace is drawn.
pub(super) struct Map {
    pub size: [usize; 2],
    pub tone: Box<dyn Fn(Position) -> Tone + Send>,
    pub place: Box<dyn Fn(&AnyState) -> Position + Send>,
}

/// A column and a row.
type Position = [usize; 2];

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
            map_costs: None,
            note: None,
            dead_end: None,
            answer_name,
        }
    }

    pub fn action(&self, space: &AnySpace<C>, action: &AnyAction) -> String {
        match action {
            AnyAction::Value(value) => (self.action)(space, &**value),
            AnyAction::Text(text) => text.clone(),
        }
    }

    /// Returns the short form of a state, which traces show to people.
    pub fn brief(&self, space: &AnySpace<C>, state: &AnyState) -> String {
        self.brief.as_ref().unwrap_or(&self.state)(space, state)
    }

    pub fn number(&self, space: &AnySpace<C>, cost: C::Total) -> Number {
        let text = self.cost_text.as_ref().map(|show| show(space, &cost));
        Number { value: Value::parse((self.cost_digits)(space, &cost)), text }
    }

    /// Returns the puzzle's answer for a path of this cost.
    pub fn answer(&self, cost: Number) -> Number {
        match (self.unit, &cost.value) {
            (Some((_, offset @ 1..)), Value::Whole(whole)) => whole.saturating_add(offset).into(),
            _ => cost,
        }
    }

    /// Returns a sentence that explains why the answer differs from the number of moves, if it does.
    pub fn explain_answer(&self) -> Option<String> {
        let (unit, offset) = self.unit.filter(|&(_, offset)| offset > 0)?;
        let name = self.answer_name.unwrap_or("answer");
        Some(format!(
            "The {name} counts every {unit} on the path, so it is {offset} more than the number of moves."
        ))
    }

    /// Returns whether a page can show goals that the search has not reached.
    pub fn shows_goals(&self) -> bool {
        self.map.is_some() || self.graph.is_some()
    }

    pub fn moves(&self, space: &AnySpace<C>, path: &PathOf<AnySpace<C>>) -> Vec<String> {
        let each = || path.actions().iter().map(|action| self.action(space, action)).collect();
        self.moves.as_ref().and_then(|moves| moves(space, path)).unwrap_or_else(each)
    }

    /// Draws a path as lines of text. Returns `None` if the states should only be listed by name.
    pub fn drawing(&self, space: &AnySpace<C>, path: &PathOf<AnySpace<C>>) -> Option<Vec<String>> {
        let lines = |step: usize| match (&self.lines, &path.states()[step]) {
            (Some(lines), state) => lines(space, state),
            (None, state) => (self.state)(space, state).lines().map(String::from).collect(),
        };
        let strip = || Some(drawing::strip(path.states().len(), &lines));
        self.path.as_ref().map_or_else(strip, |draw| draw(space, path).flatten())
    }

    /// Returns a recorder that uses these settings. If `is_brief` is set, states and costs are shortened for people to read.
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
        if let Some(estimate) = &self.dead_end {
            recorder = recorder.dead_end_estimate(estimate());
        }
        if let Some(cost) = &self.map_costs {
            recorder = recorder.map_costs(cost);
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
