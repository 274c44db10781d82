//! Beam search (Lowerre 1976): the open list gathers a layer, and only its head is expanded.

use super::{BestFirst, Cheapest, ignore_moves};
use crate::cost::Cost;
use crate::engine::{Engine, Named, Run, heuristic_method, store_method};
use crate::frontier::Entry;
use crate::heuristic::{Heuristic, Own};
use crate::observer::{Event, EventKind, Observer};
use crate::report::Guarantee;
use crate::runtime::{Context, Forward, Step};
use crate::space::{CostOf, Problem, StateSpace};
use crate::stop::StopReason;
use crate::store::{Hashed, Store};
use crate::workspace::Workspace;

/// Beam search: go layer by layer, and expand only the `width` states of each that have the least
/// cost so far plus estimate.
///
/// - **Needs** a heuristic, which may overestimate.
/// - **Guarantees** nothing. If it has dropped a state and finds no goal, it stops with
///   [`StopReason::BeamWidth`].
/// - **Keeps** the successors of `width` states a layer. A dropped state comes back only by a
///   cheaper path.
///
/// ```
/// # use search_core::{prelude::*, doctest::Reach};
/// let gap = heuristic::from_fn(|&n: &u64| 100 - n as u32);
/// let report = Search::new(&Reach(100), 1).run(Beam::new(20).heuristic(gap));
/// assert_eq!(report.cost(), Some(8));
/// ```
#[derive(Clone, Copy, Debug)]
#[must_use]
pub struct Beam<H = Own, K = Hashed> {
    width: usize,
    heuristic: H,
    store: K,
}

impl Beam {
    /// Beam search with the problem's own heuristic.
    pub fn new(width: usize) -> Self {
        Self { width, heuristic: Own, store: Hashed::new() }
    }
}

store_method!(Beam<H, _> { width, heuristic });
heuristic_method!(Beam { width, store });

impl<H, K> Named for Beam<H, K> {
    const NAME: &'static str = "beam";
    const NEEDS_HEURISTIC: bool = true;
}

impl<S: Problem, H: Heuristic<S>, K: Store<S>> Engine<S> for Beam<H, K> {
    type Run = Narrowed<S, H, K>;

    fn into_run(self) -> Self::Run {
        let wave = BestFirst::new(Cheapest(self.heuristic), self.store);
        Narrowed { wave, width: self.width, layer: Vec::new() }
    }
}

pub struct Narrowed<S: StateSpace, H, K> {
    wave: BestFirst<S, Cheapest<H>, K>,
    width: usize,
    /// What is left of the current layer, the next state last.
    layer: Vec<Entry<CostOf<S>>>,
}

impl<S: Problem, H: Heuristic<S>, K: Store<S>> Run<S> for Narrowed<S, H, K> {
    fn seed<O: Observer<S>>(
        &mut self,
        space: &S,
        starts: impl Iterator<Item = S::State>,
        single: bool,
        context: &mut Context<S, O>,
    ) -> Step {
        self.wave.seed(space, starts, single, context)
    }

    fn advance<O: Observer<S>>(
        &mut self,
        space: &S,
        context: &mut Context<S, O>,
    ) -> Step<Option<Vec<S::State>>> {
        let Self { wave, width, layer } = self;
        loop {
            while let Some(&entry) = layer.last() {
                context.meter.allowance()?;
                layer.pop();
                wave.expand::<Forward, O>(space, entry, context, ignore_moves)?;
            }
            for taken in 0.. {
                let Some(entry) = wave.pop() else { break };
                if let Some(trail) = wave.solution(space, entry, context) {
                    return Ok(Some(trail));
                }
                wave.seen[entry.id].close();
                if layer.len() < *width {
                    context.meter.push(layer, entry)?;
                } else {
                    let node = &wave.seen[entry.id];
                    context.emit(|| {
                        Event::new(EventKind::Prune, &node.state, node.data)
                            .ranked(entry.priority, entry.estimate)
                    });
                    context.cut_off(StopReason::BeamWidth, None);
                }
                context.meter.tick(taken)?;
            }
            if layer.is_empty() {
                return Ok(None);
            }
            layer.reverse();
        }
    }

    fn guarantee(&self) -> Guarantee {
        Guarantee::None
    }

    fn lower_bound(&self) -> CostOf<S> {
        Cost::ZERO
    }

    fn best_trail(&self) -> Option<Vec<S::State>> {
        self.wave.best_trail()
    }

    fn frontier(&self) -> Vec<&S::State> {
        let layer = self.layer.iter().rev().map(|entry| &self.wave.seen[entry.id].state);
        layer.chain(self.wave.frontier()).collect()
    }

    fn exchange(&mut self, workspace: &mut Workspace<S::State, S::Cost>) {
        self.wave.exchange(workspace);
        std::mem::swap(&mut self.layer, &mut workspace.entries);
    }
}
