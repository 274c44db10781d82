//! What a puzzle gives the commands.

use search_core::analysis::Census;
use search_core::check::Checker;
use search_core::compare::Lineup;
use search_core::heuristic::Incremental;
use search_core::pattern::Builder;
use search_core::prelude::*;
use search_core::{
    DenseIf, EdgeCost, Encoded, InPlace, InPlaceIdaStar, Limits, Observer, Ranked, Store,
};
use search_trace::{Picture, Recorder};

use crate::guide::Guide;
use crate::number::Number;
use crate::stage::Stage;
use crate::tables::Unready;
use crate::terminal::drawing;

pub type StateOf<M> = <<M as Model>::Space as StateSpace>::State;
pub type ActionOf<M> = <<M as Model>::Space as StateSpace>::Action;

/// A problem with a start, and how to write it down.
pub trait Model: Send {
    type Space: Problem<Cost: EdgeCost<Total: From<u32> + Into<u64>>> + Encoded + Sync;

    fn space(&self) -> &Self::Space;

    /// `None` if there is nothing to search, which counts as solved with the answer 0.
    fn start(&self) -> Option<StateOf<Self>>;

    /// The instance in a few words.
    fn title(&self) -> String {
        self.start().map(|start| self.state_text(&start)).unwrap_or_default()
    }

    /// What tells this instance from every other, for a folder or for the hosts of a cluster. It is
    /// stored in checkpoints, so it may never change.
    fn identity(&self) -> String;

    /// What may explain why it has no solution.
    fn hint(&self) -> Option<String> {
        None
    }

    /// The number of ranks, if states have them.
    fn ranks(&self) -> Option<u64> {
        None
    }

    /// Whether the start leads to a state of every rank.
    fn reaches_every_rank(&self) -> bool {
        true
    }

    /// Whether a search is quickest in the dense store however little of the space it sees.
    fn is_dense_by_nature(&self) -> bool {
        false
    }

    fn dense_census(&self, _limits: Limits) -> Option<Census> {
        None
    }

    /// Every engine.
    fn lineup<O: Observer<Self::Space>>(&self, setup: &Setup) -> Lineup<'_, Self::Space, O>;

    /// A checker for every capability and every heuristic.
    fn checker(&self) -> Checker<'_, Self::Space>;

    /// The best optimal algorithm for this instance, with its own heuristic or one that was asked for.
    fn best_algorithm(&self, has_heuristic: bool) -> &'static str;

    /// The optimal methods to try, in order.
    fn plan(&self, heuristic: Option<Guide>, _tables: &Builder) -> Vec<Stage<'_>> {
        vec![Stage::new(self.best_algorithm(heuristic.is_some()), heuristic)]
    }

    /// The heuristic for an engine that goes for a quick path, if not the default.
    fn quick_heuristic(&self) -> Option<Guide> {
        None
    }

    /// Makes the tables of a heuristic that has them, for [`lineup`](Self::lineup).
    fn prepare(&self, _heuristic: Guide, _tables: &Builder) -> Result<(), Unready> {
        Ok(())
    }

    fn state_text(&self, state: &StateOf<Self>) -> String;

    /// A state in as few characters as the puzzle can still read.
    fn brief_text(&self, state: &StateOf<Self>) -> String {
        self.state_text(state)
    }

    /// A state as the trace page draws it.
    fn picture(&self, _state: &StateOf<Self>) -> Option<Picture> {
        None
    }

    /// Tells `recorder` how the page is to show this puzzle.
    fn illustrate<'a>(&'a self, recorder: Recorder<'a, Self::Space>) -> Recorder<'a, Self::Space> {
        match self.start().and_then(|start| self.picture(&start)) {
            Some(first) => {
                recorder.draw(move |state| self.picture(state).unwrap_or_else(|| first.clone()))
            }
            None => recorder,
        }
    }

    fn action_text(&self, action: &ActionOf<Self>) -> String;

    /// A state as lines of equal width.
    fn drawing(&self, state: &StateOf<Self>) -> Vec<String> {
        vec![self.state_text(state)]
    }

    /// A path as lines, or `None` if its states are best just named.
    fn path_drawing(&self, states: &[StateOf<Self>]) -> Option<Vec<String>> {
        Some(drawing::strip(states, |state| self.drawing(state)))
    }

    /// A cost as the user would write it.
    fn number(&self, cost: u64) -> Number {
        cost.into()
    }

    /// The number that a judge expects for a path of this cost.
    fn answer(&self, cost: u64) -> Number {
        self.number(cost)
    }

    /// What the answer counts, if it is a count.
    fn unit(&self) -> Option<&'static str> {
        Some("move")
    }
}

/// How a lineup is to be built.
#[derive(Clone, Copy, Default)]
pub struct Setup {
    /// One that the puzzle registered.
    pub heuristic: Option<Guide>,
    pub weight: Option<f64>,
    pub width: Option<usize>,
    pub is_dense: bool,
    pub is_parallel: bool,
}

impl Setup {
    /// Gives the lineup's BFS all threads, if it is on the hashed `store`.
    pub fn share_bfs<'a, S, O, K>(&self, lineup: Lineup<'a, S, O>, store: K) -> Lineup<'a, S, O>
    where
        S: Problem<Cost = Unit, State: Send + Sync> + Ranked + Sync,
        O: Observer<S>,
        K: Store<S> + Sync + 'a,
    {
        if self.is_parallel && !self.is_dense {
            lineup.replace(Bfs::new().store(DenseIf(false, store)).parallel())
        } else {
            lineup
        }
    }

    /// Makes the lineup's IDA* this one.
    pub fn speed_up<'a, S, O, H>(
        &self,
        lineup: Lineup<'a, S, O>,
        engine: InPlaceIdaStar<H>,
    ) -> Lineup<'a, S, O>
    where
        S: InPlace<Cost = Unit, State: Sync, Move: Send> + Sync,
        O: Observer<S>,
        H: Incremental<S> + Clone + Sync + 'a,
    {
        if self.is_parallel { lineup.replace(engine.parallel()) } else { lineup.replace(engine) }
    }
}

/// Every engine, on one store.
macro_rules! plain_lineup {
    ($space:expr, $setup:expr, $heuristic:expr, $store:expr) => {
        search_core::lineup!(
            $space,
            heuristic: $heuristic,
            store: $store,
            weight: $setup.weight.unwrap_or(2.0),
            width: $setup.width.unwrap_or(1000),
            observer: O,
        )
    };
}
pub(crate) use plain_lineup;

/// Every engine for a ranked space, on the store that the setup asks for.
macro_rules! ranked_lineup {
    ($space:expr, $setup:expr, $heuristic:expr, $hashed:expr) => {
        $crate::model::plain_lineup!(
            $space,
            $setup,
            $heuristic,
            search_core::DenseIf($setup.is_dense, $hashed)
        )
    };
}
pub(crate) use ranked_lineup;
