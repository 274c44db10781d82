//! Answers a long batch from one backward search, which finds the distance from every state to the goals.

use std::sync::Arc;
use std::sync::atomic::Ordering::Relaxed;

use search_core::pattern::Builder;
use search_core::{CostOf, Goals, Guarantee, Heuristic, Predecessors, Ranked};

use super::any::{AnyCost, AnySpace};
use super::bounds::Shareable;
use super::erased::ErasedModel;
use super::heuristics::{ErasedHeuristic, NamedHeuristic};
use crate::instance::{Answer, Request, Stage, store};

const NAME: &str = "exact";
/// A space with more ranks than this gets no table of distances.
const MAX_RANKS: u64 = 50_000_000;

/// Returns the heuristic `exact`, or `None` if the space is too large.
pub(super) fn distances<W>(space: &AnySpace<W::Cost>, key: &str) -> Option<NamedHeuristic<W::Cost>>
where
    W: Shareable + Ranked + Predecessors + Goals,
    CostOf<W>: TryInto<u64> + From<u8>,
{
    let make = |space: &AnySpace<W::Cost>, builder: &Builder| {
        let table = builder.without_cache().build(NAME, space.get::<W>())?;
        Ok(ErasedHeuristic::new::<W>(Arc::new(Distances(table.costs().collect()))))
    };
    let mut named = NamedHeuristic::on_demand(NAME, space, Box::new(make));
    named.share(key);
    (space.get::<W>().rank_count() <= MAX_RANKS).then_some(named)
}

/// The cost from each state to a goal, indexed by rank. A cost above 255 is stored as 255, which is still admissible.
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

impl<C: AnyCost> ErasedModel<C> {
    /// Returns a stage that uses the table of distances, if the table exists or the batch has done enough work to justify it.
    pub(super) fn exact_stage(&self, request: &Request) -> Option<Stage> {
        let (shared, ranks) =
            (self.exact()?.shared()?, (self.capabilities.rank_count)(&self.space)?);
        let fits = || {
            request
                .share(&request.limits)
                .memory
                .is_none_or(|bytes| ranks.saturating_mul(4) < bytes as u64)
        };
        // Under a time limit the table is not built, because building it could use up the time of one instance.
        let is_due =
            || shared.spent.load(Relaxed) >= ranks && request.limits.time.is_none() && fits();
        (request.heuristic.is_none() && (shared.get().is_some() || is_due()))
            .then(|| Stage::new("astar").heuristic(NAME))
    }

    /// Adds a search's expansions to the work that the table would have saved.
    ///
    /// An expansion without a store is several times faster, so it counts as a quarter.
    pub(super) fn count_toward_exact(&self, answer: &Answer) {
        let expanded = answer.stats.expanded / if answer.store == store::NONE { 4 } else { 1 };
        self.exact()
            .and_then(NamedHeuristic::shared)
            .inspect(|shared| _ = shared.spent.fetch_add(expanded, Relaxed));
    }

    fn exact(&self) -> Option<&NamedHeuristic<C>> {
        self.heuristics.iter().find(|named| named.name == NAME)
    }
}
