//! Breadth-first search that returns one layer at a time.

use std::iter::FusedIterator;
use std::ops::Deref;

use crate::cost::UnitCost;
use crate::debug::opaque_debug;
use crate::event::Side;
use crate::frontier::Queue;
use crate::kernel::{Context, Kernel, Mode};
use crate::observer::Observer;
use crate::report::Stats;
use crate::runtime::{Step, heap_usage};
use crate::search::{Parts, Search};
use crate::space::StateSpace;
use crate::stop::StopReason;
use crate::store::{Hashed, Id, Store};

impl<S: StateSpace, P: Deref<Target = S>, O: Observer<S>> Search<P, O> {
    /// Returns an iterator over the layers of states at distance 0, 1, 2 and so on from the starts. Goals are ignored.
    ///
    /// Each layer is computed only when it is requested. If the space is reversible, the search keeps only the last
    /// layers, as a [`census`](Self::census) does.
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
        Layers {
            parts: self.into_parts(),
            queue: Queue::default(),
            returned_bytes: 0,
            ended: false,
        }
    }
}

/// Replaces the layer in `queue` with the next layer. The first call fills `queue` with the starts.
///
/// If the space is reversible, a successor can only be in the previous layer, the current layer or the next layer, so
/// the older layers are freed. An observed search keeps all layers, because its events refer to stored states.
pub(super) fn next_layer<S: StateSpace<Cost: UnitCost>>(
    queue: &mut Queue,
    parts: &mut Parts<impl Deref<Target = S>, impl Observer<S>>,
    store: impl Store<S>,
) -> Step {
    let Parts { space, observer, context } = parts;
    let search = &mut Kernel::new(&**space, store, observer, context).discovering_all(true);
    let (space, stored) = (search.space, search.stored(Side::Forward) as Id);
    let older = stored - queue.len() as Id;
    expand_layer(queue, search)?;
    if space.is_reversible() {
        search.context.audit_layer(space, older, stored)?;
    }
    let (is_observed, Context { meter, tables, .. }) = (search.is_observed, &mut *search.context);
    let registry = &mut tables.registries[Side::Forward];
    // Removing states rebuilds the index, so it is worthwhile only when it frees more than half of the states.
    if space.is_reversible() && !is_observed && queue.len() > 0 && older > registry.len() / 2 {
        meter.release(registry.heap_usage(space, older));
        registry.forget(older);
        registry.grow(space, &search.store, 0, meter)?;
        queue.renumber(older);
    }
    Ok(())
}

fn expand_layer<S: StateSpace<Cost: UnitCost>>(
    queue: &mut Queue,
    search: &mut Kernel<S, impl Mode<S>>,
) -> Step {
    let Some(depth) = queue.depth() else {
        while let Some(start) = search.next_start()? {
            search.discover(start)?.map_or(Ok(()), |new| queue.push(search, new))?;
        }
        return Ok(());
    };
    while let Some(node) = queue.pop_at(depth) {
        for child in search.expand(node)? {
            search.discover(child)?.map_or(Ok(()), |new| queue.push(search, new))?;
        }
    }
    search.context.confirm_uncut()
}

/// The iterator that [`Search::layers`] returns. If the search stops early, the last item is an error with the reason.
#[must_use = "iterators are lazy"]
pub struct Layers<P: Deref<Target: StateSpace>, O = ()> {
    parts: Parts<P, O>,
    queue: Queue,
    /// The size in bytes of the layer that was most recently returned to the caller.
    returned_bytes: usize,
    ended: bool,
}

impl<S: StateSpace<Cost: UnitCost>, P: Deref<Target = S>, O: Observer<S>> Layers<P, O> {
    /// Returns the statistics of the search so far.
    pub fn stats(&self) -> Stats {
        self.parts.context.meter.stats()
    }

    /// Computes the next layer and returns a copy of it. The copy counts against the memory limit until the following
    /// layer is requested.
    fn advance(&mut self) -> Step<Vec<S::State>> {
        self.parts.context.meter.release(std::mem::take(&mut self.returned_bytes));
        next_layer(&mut self.queue, &mut self.parts, Hashed::new())?;
        let Parts { space, context, .. } = &mut self.parts;
        let (registry, meter) = (&context.tables.registries[Side::Forward], &mut context.meter);
        let ids = registry.len() - self.queue.len() as u32..registry.len();
        self.returned_bytes = ids.len() * size_of::<S::State>();
        meter.charge(self.returned_bytes)?;
        let mut layer = Vec::with_capacity(ids.len());
        for state in ids.map(|id| registry.state::<S>(id).into_owned()) {
            let bytes = heap_usage(&**space, &state);
            meter.charge(bytes)?;
            self.returned_bytes += bytes;
            layer.push(state);
        }
        Ok(layer)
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
        let layer = self.advance().map_err(|halt| self.parts.context.meter.reason(halt));
        self.ended = !layer.as_ref().is_ok_and(|layer| !layer.is_empty());
        Some(layer).filter(|layer| !self.ended || layer.is_err())
    }
}

opaque_debug!(Layers<P: Deref<Target: StateSpace>, O>);

impl<S: StateSpace<Cost: UnitCost>, P: Deref<Target = S>, O: Observer<S>> FusedIterator
    for Layers<P, O>
{
}
