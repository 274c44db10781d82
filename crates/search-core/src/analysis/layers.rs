//! Breadth-first search, a level at a time.

use std::iter::FusedIterator;
use std::ops::Deref;

use crate::cost::UnitCost;
use crate::debug::opaque_debug;
use crate::engine::BreadthFirst;
use crate::observer::Observer;
use crate::path::canonical;
use crate::report::Stats;
use crate::runtime::{Context, Forward, Step};
use crate::search::{Search, StateIn};
use crate::space::StateSpace;
use crate::stop::StopReason;
use crate::store::Hashed;

impl<S: StateSpace, P: Deref<Target = S>, O: Observer<S>> Search<P, O> {
    /// The states at distance 0, 1, 2 and so on from the starts. Each layer is found only when it
    /// is asked for. Goals play no part.
    ///
    /// ```
    /// # use search_core::{prelude::*, doctest::Reach};
    /// let layers: Vec<_> = Search::new(&Reach(100), 1).layers().take(4).collect::<Result<_, _>>()?;
    /// assert_eq!(layers, [vec![1], vec![2], vec![3, 4], vec![6, 5, 8]]);
    /// # Ok::<(), StopReason>(())
    /// ```
    pub fn layers(self) -> Layers<P, O>
    where
        S::Cost: UnitCost,
    {
        let (space, starts, context) = self.into_parts();
        Layers {
            space,
            starts: Some(starts),
            context,
            wave: BreadthFirst::new(Hashed::new()),
            lent_bytes: 0,
            ended: false,
        }
    }
}

/// The iterator from [`Search::layers`]. If the search stops early, its last item says why.
#[must_use = "iterators are lazy"]
pub struct Layers<P: Deref<Target: StateSpace>, O = ()> {
    space: P,
    starts: Option<Vec<StateIn<P>>>,
    context: Context<P::Target, O>,
    wave: BreadthFirst<P::Target, Hashed>,
    /// The size of the layer that the caller was last given.
    lent_bytes: usize,
    ended: bool,
}

impl<S: StateSpace<Cost: UnitCost>, P: Deref<Target = S>, O: Observer<S>> Layers<P, O> {
    /// The work done so far.
    pub fn stats(&self) -> Stats {
        self.context.meter.stats()
    }

    fn advance(&mut self) -> Step {
        let Self { space, context, wave, .. } = self;
        let space = &**space;
        context.meter.release(std::mem::take(&mut self.lent_bytes));
        if let Some(starts) = self.starts.take() {
            wave.seen.set_single_root(starts.len() == 1);
            let starts = starts.iter().map(|start| canonical(space, start));
            return wave.begin::<Forward, O>(space, starts, context, |_| false);
        }
        if !context.allows(wave.depth + 1, wave.depth + 1) {
            return context.confirm_uncut();
        }
        wave.expand_layer::<Forward, O>(space, context, |_| false)
    }

    /// The copy counts against the memory limit until the next layer is asked for.
    fn copy_layer(&mut self) -> Step<Vec<S::State>> {
        let Self { space, context, wave, lent_bytes, .. } = self;
        let bytes = |state| size_of::<S::State>() + space.heap_bytes(state);
        *lent_bytes = wave.waiting().map(bytes).sum();
        context.meter.charge(*lent_bytes)?;
        Ok(wave.waiting().cloned().collect())
    }
}

impl<S: StateSpace<Cost: UnitCost>, P: Deref<Target = S>, O: Observer<S>> Iterator
    for Layers<P, O>
{
    type Item = Result<Vec<S::State>, StopReason>;

    fn next(&mut self) -> Option<Self::Item> {
        if self.ended {
            return None;
        }
        let layer = self.advance().and_then(|()| self.copy_layer());
        self.ended = !layer.as_ref().is_ok_and(|layer| !layer.is_empty());
        match layer {
            Ok(layer) => (!self.ended).then_some(Ok(layer)),
            Err(halt) => Some(Err(self.context.meter.reason(halt))),
        }
    }
}

opaque_debug!(Layers<P: Deref<Target: StateSpace>, O>);

impl<S: StateSpace<Cost: UnitCost>, P: Deref<Target = S>, O: Observer<S>> FusedIterator
    for Layers<P, O>
{
}
