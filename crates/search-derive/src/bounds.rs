//! What `#[state(…)]` says of a field.

use proc_macro2::TokenStream;
use quote::quote;
use syn::{Attribute, Expr, ExprRange, RangeLimits};

#[derive(Default)]
pub struct Bounds {
    /// The least and the greatest integer.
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
                        return Err(meta.error("give one `below` or one `range`"));
                    }
                    Some("below") => {
                        let end: Expr = meta.value()?.parse()?;
                        bounds.range = Some(quote!((0, (#end) as i128 - 1)));
                    }
                    Some("range") => bounds.range = Some(ends(meta.value()?.parse()?)?),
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

    /// The constants of a `Bounds` implementation.
    pub fn constants(&self) -> TokenStream {
        let (range, max_len) = (self.range.iter(), self.max_len.iter());
        quote! {
            #(const RANGE: ::core::option::Option<(i128, i128)> = ::core::option::Option::Some(#range);)*
            #(const MAX_LEN: ::core::option::Option<usize> = ::core::option::Option::Some((#max_len) as usize);)*
        }
    }
}

fn ends(range: ExprRange) -> syn::Result<TokenStream> {
    let (Some(start), Some(end)) = (&range.start, &range.end) else {
        return Err(syn::Error::new_spanned(range, "give both ends, as in `1..=9`"));
    };
    let short = i128::from(matches!(range.limits, RangeLimits::HalfOpen(_)));
    Ok(quote!(((#start) as i128, (#end) as i128 - #short)))
}
