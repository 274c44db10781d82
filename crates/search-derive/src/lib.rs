//! `#[derive(State)]`. Use it through `search-core`, with its `derive` feature, or through `search-cli`.

mod bounds;
mod expand;

use proc_macro::TokenStream;

/// Lets `packed` store a struct or an enum as bits, write it as bytes and, if its fields are bounded, number it.
///
/// | On a field | Says that |
/// |---|---|
/// | `#[state(below = 3)]` | every integer in it is from 0 to 2 |
/// | `#[state(range = -1..=1)]` | every integer in it is in that range |
/// | `#[state(max_len = 8)]` | every list, set, map and string in it has at most 8 items, or bytes |
/// | `#[state(permutation)]` | it is an array of different integers: those below its length, unless `below` or `range` says otherwise |
/// | `#[state(skip)]` | `Eq` and the moves ignore it, so it is not stored, and comes back as its `Default` |
///
/// Two states are the same to a search if their stored fields are.
#[proc_macro_derive(State, attributes(state))]
pub fn derive_state(input: TokenStream) -> TokenStream {
    expand::pack(&syn::parse_macro_input!(input))
        .unwrap_or_else(syn::Error::into_compile_error)
        .into()
}
