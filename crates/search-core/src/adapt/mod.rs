//! Spaces made from closures, and from other spaces.

mod builder;
mod closures;
mod hooks;
mod packed;
mod pointers;
mod reversible;
mod views;

pub use builder::{Space, WithGoal, with_goal};
pub use closures::{borrowing, fallible, stateful};
pub use packed::{Packed, packed};
pub use reversible::{Reversible, reversible};
pub use views::{
    Filtered, Reversed, Symmetric, Unweighted, filtered, reversed, symmetric, unweighted,
};

/// Implements capabilities for a wrapper by forwarding them to the space `S` inside it.
macro_rules! delegate {
    ($generics:tt $wrapper:ty, $inner:tt: $($capability:ident),*) => {
        $(delegate!(@$capability $generics $wrapper, $inner);)*
    };
    (@Problem [$($generics:tt)*] $wrapper:ty, [$this:ident => $inner:expr $(, State: $bound:path)?]) => {
        impl<S: $crate::Problem$(<State: $bound>)?, $($generics)*> $crate::Problem for $wrapper {
            #[inline]
            fn is_goal(&$this, state: &S::State) -> bool {
                S::is_goal($inner, state)
            }

            fn is_unsolvable(&$this, start: &S::State) -> bool {
                S::is_unsolvable($inner, start)
            }
        }
    };
    (@Goals [$($generics:tt)*] $wrapper:ty, [$this:ident => $inner:expr $(, State: $bound:path)?]) => {
        impl<S: $crate::Goals$(<State: $bound>)?, $($generics)*> $crate::Goals for $wrapper {
            fn goals(&$this) -> impl IntoIterator<Item = S::State> {
                S::goals($inner)
            }
        }
    };
    (@Informed [$($generics:tt)*] $wrapper:ty, [$this:ident => $inner:expr $(, State: $bound:path)?]) => {
        impl<S: $crate::Informed$(<State: $bound>)?, $($generics)*> $crate::Informed for $wrapper {
            #[inline]
            fn estimate(&$this, state: &S::State) -> $crate::CostOf<S> {
                S::estimate($inner, state)
            }

            #[inline]
            fn estimate_successor(&$this, parent: &S::State, estimate: $crate::CostOf<S>, successor: &S::State) -> $crate::CostOf<S> {
                S::estimate_successor($inner, parent, estimate, successor)
            }

            fn is_consistent(&$this) -> bool {
                S::is_consistent($inner)
            }
        }
    };
    (@Ranked $generics:tt $wrapper:ty, [$this:ident => $inner:expr]) => {
        delegate!(@RankedWith $generics $wrapper, [$this => $inner]
            #[inline]
            fn successor_ranks(&$this, rank: u64, visit: impl FnMut(u64)) -> bool {
                S::successor_ranks($inner, rank, visit)
            }
        );
    };
    // This leaves out `successor_ranks`, for a wrapper whose moves differ from those of `S`.
    (@RankedWith [$($generics:tt)*] $wrapper:ty, [$this:ident => $inner:expr] $($more:tt)*) => {
        impl<S: $crate::Ranked, $($generics)*> $crate::Ranked for $wrapper {
            fn rank_count(&$this) -> u64 {
                S::rank_count($inner)
            }

            #[inline]
            fn rank(&$this, state: &S::State) -> u64 {
                S::rank($inner, state)
            }

            #[inline]
            fn unrank(&$this, rank: u64) -> S::State {
                S::unrank($inner, rank)
            }

            $($more)*
        }
    };
    (@Encoded [$($generics:tt)*] $wrapper:ty, [$this:ident => $inner:expr]) => {
        impl<S: $crate::Encoded, $($generics)*> $crate::Encoded for $wrapper {
            fn encoded_len(&$this) -> usize {
                S::encoded_len($inner)
            }

            #[inline]
            fn encode(&$this, state: &S::State, bytes: &mut [u8]) {
                S::encode($inner, state, bytes);
            }

            #[inline]
            fn try_encode(&$this, state: &S::State, bytes: &mut [u8]) -> Result<(), $crate::StopReason> {
                S::try_encode($inner, state, bytes)
            }

            #[inline]
            fn decode(&$this, bytes: &[u8]) -> S::State {
                S::decode($inner, bytes)
            }
        }
    };
    (@Distance [$($generics:tt)*] $wrapper:ty, [$this:ident => $inner:expr $(, State: $bound:path)?]) => {
        impl<S: $crate::Distance$(<State: $bound>)?, $($generics)*> $crate::Distance for $wrapper {
            #[inline]
            fn distance(&$this, from: &S::State, to: &S::State) -> $crate::CostOf<S> {
                S::distance($inner, from, to)
            }
        }
    };
    (@Predecessors [$($generics:tt)*] $wrapper:ty, [$this:ident => $inner:expr $(, State: $bound:path)?]) => {
        impl<S: $crate::Predecessors$(<State: $bound>)?, $($generics)*> $crate::Predecessors for $wrapper {
            #[inline]
            fn predecessors(&$this, state: &S::State, out: &mut impl $crate::Sink<Self>) {
                S::predecessors($inner, state, &mut out.adapt($crate::Sink::push));
            }
        }
    };
}
use delegate;

/// Forwards the optional methods of `StateSpace` to the inner space `S`. Use it inside an `impl StateSpace`.
macro_rules! delegate_hooks {
    ([$this:ident => $inner:expr]: $($hook:ident),*) => {
        $(delegate_hooks!(@$hook $this $inner);)*
    };
    (@packing $this:ident $inner:expr) => {
        const PACKING: Option<$crate::pack::Packing<S::State>> = S::PACKING;
    };
    (@canonicalize $this:ident $inner:expr) => {
        #[inline]
        fn canonicalize(&$this, state: &mut S::State) {
            S::canonicalize($inner, state);
        }
    };
    (@heap_bytes $this:ident $inner:expr) => {
        #[inline]
        fn heap_bytes(&$this, state: &S::State) -> usize {
            S::heap_bytes($inner, state)
        }
    };
    (@is_reversible $this:ident $inner:expr) => {
        #[inline]
        fn is_reversible(&$this) -> bool {
            S::is_reversible($inner)
        }
    };
    (@separates $this:ident $inner:expr) => {
        #[inline]
        fn separates(&$this, from: &S::State, to: &S::State) -> bool {
            S::separates($inner, from, to)
        }
    };
    (@refusals $this:ident $inner:expr) => {
        fn refusals(&$this, state: &S::State) -> Vec<$crate::Refusal<S::State, S::Action>> {
            S::refusals($inner, state)
        }
    };
    (@is_tree $this:ident $inner:expr) => {
        #[inline]
        fn is_tree(&$this) -> bool {
            S::is_tree($inner)
        }
    };
}
use delegate_hooks;
