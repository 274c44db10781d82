//! Decides whether a problem is searched as it is, or with packed states.

use search_core::{Encoded, InPlace, Pack, Packed, Ranked, StateSpace, packed};

use super::text::Text;
use super::traits::Has;
use crate::model::any::{AnySpace, AnyState, downcast};
use crate::model::bounds::{Searched, Shareable};
use crate::model::builder::Model;
use crate::model::capabilities::Capabilities;
use crate::model::erased::ErasedModel;
use crate::model::style::Style;

/// A problem for which the decision has not been made yet.
pub struct Undecided<S>(pub S);

/// The space to search, and a function that finds the user's problem inside it.
pub struct Decided<S, W>(W, fn(&W) -> &S);

// A problem that implements one of these traits has chosen its own representation, so it is not packed.
macro_rules! unpacked_if {
    ($($method:ident: $capability:ident),*) => {
        $(impl<S: $capability> Undecided<S> {
            pub fn $method(self) -> Decided<S, S> {
                Decided(self.0, |space| space)
            }
        })*

        /// The fallback methods, which leave the problem unchanged.
        pub trait NoPacking<S, W>: Sized {
            $(fn $method(self) -> Self {
                self
            })*

            fn pack(self) -> Decided<S, W>;
        }
    };
}
unpacked_if!(if_ranked: Ranked, if_encoded: Encoded, if_in_place: InPlace);

impl<S: StateSpace<State: Pack>> Undecided<S> {
    pub fn pack(self) -> Decided<S, Packed<S>> {
        Decided(packed(self.0), Packed::inner)
    }
}

impl<S> NoPacking<S, S> for Undecided<S> {
    fn pack(self) -> Decided<S, S> {
        Decided(self.0, |space| space)
    }
}

impl<S> NoPacking<S, S> for Decided<S, S> {
    fn pack(self) -> Self {
        self
    }
}

impl<S: Shareable, W: Searched<S>> Decided<S, W> {
    /// Returns the values that detect the traits of the space, of its state and of its action.
    pub fn probes(&self) -> (Has<W>, Text<W::State>, Text<W::Action>) {
        (Has::new(), Text::new(), Text::new())
    }

    pub fn model(
        self,
        starts: impl IntoIterator<Item = S::State>,
        capabilities: Capabilities<W::Cost>,
        state: fn(&S::State) -> String,
        action: fn(&S::Action) -> String,
    ) -> Model<S, W> {
        let Self(space, inner) = self;
        let style = Style::new(
            Box::new(move |_, value| state(value.get())),
            Box::new(move |_, value| action(downcast(value))),
        );
        Model {
            inner,
            erased: ErasedModel::new(
                AnySpace::new(space),
                starts.into_iter().map(AnyState::new).collect(),
                capabilities,
                style,
            ),
        }
    }
}
