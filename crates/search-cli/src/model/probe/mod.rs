//! The implementation of [`instance!`](crate::instance!). This module is not a public API.
//!
//! Stable Rust cannot ask in generic code whether a type implements a trait. A macro can, because it sees the concrete
//! type: method resolution prefers an inherent method whose bounds hold to a trait method of the same name. So each
//! question has two methods. The inherent one requires the trait, and the one in a fallback trait does nothing.

mod counting;
mod packing;
mod text;
mod traits;

pub use packing::{NoPacking, Undecided};
pub use text::{Undebuggable, Undisplayable};
pub use traits::Lacks;

pub use super::engines::hide_types;
pub use super::watcher::Watcher;

/// Creates a [`Model`](crate::Model) from a problem and its start state.
///
/// The macro detects which traits the problem implements, and enables every algorithm, store and check that they allow.
/// For that it must see the problem's concrete type, so do not call it on a generic parameter.
///
/// | Form | Meaning |
/// |---|---|
/// | `instance!(problem, start)` | The search begins at `start` |
/// | `instance!(problem, starts: states)` | The search begins at all the states of an iterator. If it is empty, the answer is 0 |
/// | `instance!(problem, start, store: store)` | `store` is used instead of the default [`Hashed`](search_core::Hashed) store |
///
/// If the state derives `State`, the command stores it in [packed](search_core::packed) form. A problem that supplies its
/// own ranking, encoding or in-place moves uses those instead.
#[macro_export]
macro_rules! instance {
    ($problem:expr, starts: $starts:expr, store: $store:expr $(,)?) => {{
        #[allow(unused_imports)]
        use $crate::probe::{Lacks as _, NoPacking as _, Undebuggable as _, Undisplayable as _};
        let (starts, store) = ($starts, $store);
        let problem = $crate::probe::Undecided($problem).if_ranked().if_encoded().if_in_place().pack();
        let (has, state, action) = problem.probes();
        let in_store = move |is_dense| has.store(is_dense, ::core::clone::Clone::clone(&store));
        let capabilities = has.capabilities(has.counting(), in_store, move |space, chosen, setup, store| {
            let heuristic = has.heuristic(chosen);
            let engines = $crate::search_core::lineup!(
                has.problem(space),
                heuristic: heuristic,
                store: ::core::clone::Clone::clone(&store),
                weight: setup.weight,
                width: setup.width,
                observer: $crate::probe::Watcher<'_, _>,
            );
            if setup.is_parallel && !setup.is_dense {
                let engines = has.parallel_bfs(engines, ::core::clone::Clone::clone(&store));
                $crate::probe::hide_types(has.parallel_astar(engines, heuristic, store))
            } else {
                $crate::probe::hide_types(engines)
            }
        });
        let capabilities = has.solves_on_disk(has.encoded(has.counting(), has.ranked(has.counting(), has.informed(capabilities))));
        let capabilities = has.checks(capabilities, move |checker| has.check_encoding(has.check_ranks(checker)));
        let capabilities = has.with_goals(has.with_predecessors(capabilities));
        problem.model(starts, capabilities, state.display(state.debug()), action.display(action.debug()))
    }};
    ($problem:expr, starts: $starts:expr $(,)?) => {
        $crate::instance!($problem, starts: $starts, store: $crate::search_core::Hashed::new())
    };
    ($problem:expr, $start:expr $(, $($store:tt)*)?) => {
        $crate::instance!($problem, starts: [$start] $(, $($store)*)?)
    };
}
