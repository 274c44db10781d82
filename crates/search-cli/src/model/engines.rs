//! Lists of engines that accept an [`AnySpace`], but search the problem inside it on its own types.

use search_core::compare::{Lineup, Local};
use search_core::{PathOf, ReportOf, Search};

use super::any::{AnyAction, AnySpace, AnyState};
use super::bounds::Shareable;
use super::watcher::Watcher;

/// Engines for a problem whose types are hidden.
pub type Engines<'a, C> = Lineup<'a, AnySpace<C>, Watcher<'a, C>>;

/// Converts engines for the problem `W` to engines for the `AnySpace` that holds it.
pub fn hide_types<'a, W: Shareable>(
    engines: Lineup<'a, W, Watcher<'a, W::Cost>>,
) -> Engines<'a, W::Cost> {
    engines.translate(run_typed::<W>)
}

fn run_typed<'a, W: Shareable>(
    search: Search<&AnySpace<W::Cost>, Watcher<'a, W::Cost>>,
    run: &Local<'a, W, Watcher<'a, W::Cost>>,
) -> ReportOf<AnySpace<W::Cost>> {
    let space: &W = search.pointer().get();
    hide_report::<W>(run(search.translate(
        space,
        |start| start.get::<W::State>().clone(),
        |watcher| watcher,
    )))
}

#[inline(never)]
pub(super) fn hide_report<W: Shareable>(report: ReportOf<W>) -> ReportOf<AnySpace<W::Cost>> {
    report.map_paths(hide_path::<W>)
}

#[inline(never)]
fn hide_path<W: Shareable>(path: PathOf<W>) -> PathOf<AnySpace<W::Cost>> {
    path.map(AnyState::new, AnyAction::new)
}
