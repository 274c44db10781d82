//! The trait bounds that a problem must meet to be used by the command.

use search_core::{Problem, StateSpace};

/// A problem that can be shared between threads. The command requires this of every problem.
pub trait Shareable: Problem<State: Send + Sync> + Send + Sync + 'static {}

impl<S: Problem<State: Send + Sync> + Send + Sync + 'static> Shareable for S {}

/// The space that is searched on behalf of the problem `S`. It is either `S` or its [`packed`](search_core::packed) form.
pub trait Searched<S: StateSpace>:
    Shareable<State = S::State, Action = S::Action, Cost = S::Cost>
{
}

impl<S: StateSpace, W: Shareable<State = S::State, Action = S::Action, Cost = S::Cost>> Searched<S>
    for W
{
}
