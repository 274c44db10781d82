//! Parses the `#[state(…)]` attributes of a field.

use proc_macro2::TokenStream;
use quote::quote;
use syn::{Attribute, Expr, ExprRange, RangeLimits};

#[derive(Default)]
pub struct Bounds {
    /// An expression for the minimum and maximum values, both inclusive.
    range: Option<TokenStream>,
    max_len: Option<Expr>,
    pub is_permutation: bool,
    pub is_skipped: bool,
}

impl Bounds {
    pub fn of(attributes: &[Attribute]) -> syn::Result<Self> {
        let mut bounds = Self::default();
        for attribute in attributes.iter().filter(|attribute| attribute.path().is_ident("state")) {
            attribute.parse_nested_meta(|meta| {
                match meta.path.get_ident().map(ToString::to_string).as_deref() {
                    Some("below" | "range") if bounds.range.is_some() => {
                        return Err(meta.error("a field can have only one `below` or `range`"));
                    }
                    Some("below") => {
                        let end: Expr = meta.value()?.parse()?;
                        bounds.range = Some(quote!((0, (#end) as i128 - 1)));
                    }
                    Some("range") => bounds.range = Some(inclusive_limits(meta.value()?.parse()?)?),
                    Some("max_len") => bounds.max_len = Some(meta.value()?.parse()?),
                    Some("permutation") => bounds.is_permutation = true,
                    Some("skip") => bounds.is_skipped = true,
                    _ => {
                        return Err(meta.error(
                            "expected `below = N`, `range = A..=B`, `max_len = N`, `permutation` or `skip`",
                        ));
                    }
                }
                Ok(())
            })?;
        }
        Ok(bounds)
    }

    /// Generates the constants of a `Bounds` implementation.
    pub fn constants(&self) -> TokenStream {
        let (range, max_len) = (self.range.iter(), self.max_len.iter());
        quote! {
            #(const RANGE: ::core::option::Option<(i128, i128)> = ::core::option::Option::Some(#range);)*
            #(const MAX_LEN: ::core::option::Option<usize> = ::core::option::Option::Some((#max_len) as usize);)*
        }
    }
}

/// Generates an expression for the minimum and maximum values of a range, both inclusive.
fn inclusive_limits(range: ExprRange) -> syn::Result<TokenStream> {
    let (Some(start), Some(end)) = (&range.start, &range.end) else {
        return Err(syn::Error::new_spanned(
            range,
            "the range needs a start and an end, as in `1..=9`",
        ));
    };
    let excluded = i128::from(matches!(range.limits, RangeLimits::HalfOpen(_)));
    Ok(quote!(((#start) as i128, (#end) as i128 - #excluded)))
}
