//! Writes an instance out as a graph, so that a student's code can search it without calling back into the puzzle.

use std::collections::HashMap;
use std::rc::Rc;

use indexmap::IndexSet;
use search_core::{Problem, Successors};
use search_grade::{Graph, Look, MapLook, Move};
use search_trace::Keyed;

use super::any::{AnyCost, AnyState};
use super::erased::ErasedModel;
use crate::error::Failure;
use crate::instance::Listing;

/// A listing ends early if its states have more moves than this, on average.
const MOVES_PER_STATE: usize = 10;

impl<C: AnyCost> ErasedModel<C> {
    /// Lists about `max_states` states in breadth-first order from the first start.
    pub(super) fn list(&self, max_states: usize) -> Result<Listing<'_>, Failure> {
        let Self { space, style, .. } = self;
        let number = |cost| style.number(space, cost).as_f64();
        let mut states = IndexSet::<_, Keyed>::from_iter(self.starts.first().cloned());
        let (mut moves, mut count, mut successors) = (Vec::new(), 0, Successors::new());
        while moves.len() < states.len()
            && states.len() < max_states
            && count < max_states * MOVES_PER_STATE
        {
            let state = states[moves.len()].clone();
            let listed = successors.of(space, &state);
            let listed = listed.map_err(|error| Failure::Failed(error.to_string()))?;
            let listed = Vec::from_iter(listed.map(|(action, next, cost)| Move {
                to: states.insert_full(next).0,
                // A cost that is not a single number counts as one move.
                cost: Some(number(cost.total())).filter(|cost| cost.is_finite()).unwrap_or(1.0),
                action: style.action(space, &action),
            }));
            count += listed.len();
            moves.push(listed);
        }
        let is_complete = moves.len() == states.len();
        moves.resize(states.len(), Vec::new());

        let heuristic = self.heuristics.first().and_then(|named| named.ready());
        let estimate = |state| {
            let estimate = heuristic.map(|ready| number(ready.erased.estimate(space, state)));
            estimate.filter(|estimate| estimate.is_finite()).unwrap_or_default()
        };
        let graph = Graph {
            states: distinct(states.iter().map(|state| style.brief(space, state))),
            goals: (0..states.len()).filter(|&index| space.is_goal(&states[index])).collect(),
            estimates: states.iter().map(estimate).collect(),
            moves,
        };
        Ok(Listing { graph, is_complete, look: self.look(states.into_iter().collect()) })
    }

    fn look(&self, states: Rc<[AnyState]>) -> Look<'_> {
        let mut look = Look::default();
        if let Some(map) = &self.style.map {
            let states = states.clone();
            let place = Box::new(move |index: usize| (map.place)(&states[index]));
            look.map = Some(MapLook { size: map.size, tone: &map.tone, place });
        }
        if let Some(draw) = &self.style.picture {
            look.draw = Some(Box::new(move |index| draw(&self.space, &states[index])));
        }
        look
    }
}

/// Numbers the names that repeat. Two nodes of a tree, for example, may have the same value.
fn distinct(names: impl Iterator<Item = String>) -> Vec<String> {
    let mut uses = HashMap::<String, usize>::new();
    let mut distinct = Vec::new();
    for mut name in names {
        while let Some(count) = uses.get_mut(&name) {
            *count += 1;
            name = format!("{name} ({count})");
        }
        uses.insert(name.clone(), 1);
        distinct.push(name);
    }
    distinct
}
