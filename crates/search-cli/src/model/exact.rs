//! Answering a batch from one search backward from its goals.

use std::sync::Arc;
use std::sync::atomic::Ordering::Relaxed;

use search_core::pattern::Builder;
use search_core::{CostOf, Goals, Guarantee, Heuristic, Predecessors, Ranked};

use super::any::{AnyCost, AnySpace};
use super::guide::{Guidance, Guide};
use super::{Model, Parts, Shareable};
use crate::instance::{Answer, Request, Stage, store};

const NAME: &str = "exact";
/// The most ranks of a space that is small enough.
const MAX_RANKS: u64 = 50_000_000;

impl<S, W: Shareable + Ranked + Predecessors + Goals> Model<S, W>
where
    CostOf<W>: TryInto<u64> + From<u8>,
{
    /// If the space has up to 50 million ranks, adds the heuristic `exact`: the cost from every state, by one search backward.
    /// A batch turns to it once its searches have expanded as many states as there are ranks. `key` is as for
    /// [`share_tables`](Self::share_tables).
    pub fn share_distances(mut self, key: impl ToString) -> Self {
        let ranks = self.parts.space.get::<W>().rank_count();
        let make = |space: &AnySpace<W::Cost>, builder: &Builder| {
            let table = builder.without_cache().build(NAME, space.get::<W>())?;
            Ok(Guidance::new::<W>(Arc::new(Distances(table.costs().collect()))))
        };
        let mut guide = Guide::on_demand(NAME, &self.parts.space, Box::new(make));
        guide.share(&key.to_string());
        if ranks <= MAX_RANKS {
            self.parts.guides.push(guide);
        }
        self
    }
}

/// By rank. A cost past 255 is 255, which still guides the search rightly.
struct Distances(Vec<u8>);

impl<W: Ranked> Heuristic<W> for Distances
where
    CostOf<W>: From<u8>,
{
    fn estimate(&self, space: &W, state: &W::State) -> CostOf<W> {
        self.0.get(space.rank(state) as usize).copied().unwrap_or(0).into()
    }

    fn is_consistent(&self, _: &W) -> bool {
        true
    }

    fn guarantee(&self) -> Guarantee {
        Guarantee::Optimal
    }
}

impl<C: AnyCost> Parts<C> {
    /// The method that walks down the distances, if the batch has earned them.
    pub(super) fn exact_stage(&self, request: &Request) -> Option<Stage> {
        let (shared, ranks) = (self.exact()?.shared()?, (self.abilities.rank_count)(&self.space)?);
        let fits = || {
            request
                .share(&request.limits)
                .memory
                .is_none_or(|bytes| ranks.saturating_mul(4) < bytes as u64)
        };
        // Under a time limit, one instance might be stopped for the sake of the others.
        let is_due =
            || shared.spent.load(Relaxed) >= ranks && request.limits.time.is_none() && fits();
        (request.heuristic.is_none() && (shared.get().is_some() || is_due()))
            .then(|| Stage::new("astar").heuristic(NAME))
    }

    /// Counts the work that the distances would have saved. An expansion with no store is several times quicker.
    pub(super) fn spend(&self, answer: &Answer) {
        let expanded = answer.stats.expanded / if answer.store == store::NONE { 4 } else { 1 };
        self.exact()
            .and_then(Guide::shared)
            .inspect(|shared| _ = shared.spent.fetch_add(expanded, Relaxed));
    }

    fn exact(&self) -> Option<&Guide<C>> {
        self.guides.iter().find(|guide| guide.name == NAME)
    }
}
