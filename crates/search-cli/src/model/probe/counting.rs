//! Presents a problem with unit costs, which is what a census needs.

use search_core::analysis::Census;
use search_core::{Search, StateSpace, Store, Unit, Unweighted, unweighted};

use crate::model::any::AnySpace;
use crate::model::bounds::Shareable;

/// A view of the problem `W` in which every move costs 1.
pub trait Counting<W: Shareable> {
    type Space<'a>: StateSpace<State = W::State, Cost = Unit> + Sync;

    fn with<T>(space: &W, work: impl FnOnce(&Self::Space<'_>) -> T) -> T;

    fn census(search: Search<&AnySpace<W::Cost>>, _store: impl Store<W>) -> Census {
        Self::count(search, |search| search.census())
    }

    /// Runs `work` on the same search, in the space with unit costs.
    fn count<T>(
        search: Search<&AnySpace<W::Cost>>,
        work: impl FnOnce(Search<&Self::Space<'_>>) -> T,
    ) -> T {
        let starts = search.starts().iter().map(|start| start.get::<W::State>().clone());
        Self::with(search.space().get(), |space| {
            work(Search::from_starts(space, starts).limits(search.current_limits().clone()))
        })
    }
}

/// The view of a problem that already has unit costs. A census then shares its compiled code with the searches.
pub struct AlreadyUnitCost;
/// The view of a problem with other costs, which are ignored.
pub struct IgnoreCosts;

impl<W: Shareable<Cost = Unit>> Counting<W> for AlreadyUnitCost {
    type Space<'a> = W;

    fn with<T>(space: &W, work: impl FnOnce(&W) -> T) -> T {
        work(space)
    }

    fn census(search: Search<&AnySpace<Unit>>, store: impl Store<W>) -> Census {
        <Self as Counting<W>>::count(search, |search| search.census_in(store))
    }
}

impl<W: Shareable> Counting<W> for IgnoreCosts {
    type Space<'a> = Unweighted<&'a W>;

    fn with<T>(space: &W, work: impl FnOnce(&Unweighted<&W>) -> T) -> T {
        work(&unweighted(space))
    }
}
