//! Provides `#[derive(State)]`. To use it, enable the `derive` feature of `search-core`, or depend on `search-cli`.

mod bounds;
mod expand;

use proc_macro::TokenStream;

/// Derives a compact encoding for a struct or an enum.
///
/// `packed` uses the encoding to store a state as bits and to write it as bytes. If all fields are bounded, `packed`
/// can also rank the states. These attributes set the bounds of a field:
///
/// | Attribute | Meaning |
/// |---|---|
/// | `#[state(below = 3)]` | Every integer in the field is from 0 to 2 |
/// | `#[state(range = -1..=1)]` | Every integer in the field is in this range |
/// | `#[state(max_len = 8)]` | Every list, set and map in the field has at most 8 items, and every string has at most 8 bytes |
/// | `#[state(permutation)]` | The field is an array of distinct integers. They are less than the array's length, unless `below` or `range` sets other bounds |
/// | `#[state(skip)]` | The field is not stored, and is restored as its `Default`. `Eq` and the moves must ignore it |
///
/// A search treats two states as equal if their stored fields are equal.
#[proc_macro_derive(State, attributes(state))]
pub fn derive_state(input: TokenStream) -> TokenStream {
    expand::pack(&syn::parse_macro_input!(input))
        .unwrap_or_else(syn::Error::into_compile_error)
        .into()
}
