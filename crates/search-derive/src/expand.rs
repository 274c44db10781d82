//! Generates the implementation of `Pack`. A struct is treated as an enum with one variant.

use proc_macro2::TokenStream;
use quote::{format_ident, quote, quote_spanned};
use syn::spanned::Spanned;
use syn::{Data, DeriveInput, Fields, Ident, Member, Type, parse_quote};

use crate::bounds::Bounds;

struct Variant<'a> {
    path: TokenStream,
    stored: Vec<Field<'a>>,
    skipped: Vec<Member>,
}

struct Field<'a> {
    member: Member,
    /// The variable that holds the field in a generated pattern.
    binding: Ident,
    /// The name of the field in error messages.
    name: String,
    ty: &'a Type,
    bounds: Bounds,
    /// The marker type that implements `Bounds` for this field.
    marker: TokenStream,
}

pub fn pack(input: &DeriveInput) -> syn::Result<TokenStream> {
    if let Some(attribute) = input.attrs.iter().find(|attribute| attribute.path().is_ident("state"))
    {
        return Err(syn::Error::new_spanned(attribute, "`#[state(…)]` must be placed on a field"));
    }
    let (name, (_, arguments, _)) = (&input.ident, input.generics.split_for_impl());
    let (this, mut generics) = (quote!(#name #arguments), input.generics.clone());
    let variants = variants(input, &this)?;
    let fields = || variants.iter().flat_map(|variant| &variant.stored);

    generics.params.push(parse_quote!(__Outer: __pack::Bounds));
    let (parameters, _, conditions) = generics.split_for_impl();
    let markers = Vec::from_iter(fields().map(|Field { marker, bounds, .. }| {
        let constants = bounds.constants();
        quote! {
            impl #parameters __pack::Bounds for #marker #conditions {
                #constants
                const IS_IN_LIST: bool = __Outer::IS_IN_LIST;
            }
        }
    }));
    if input.generics.type_params().next().is_some() {
        let needs = fields().map(|field| (field.ty, field.bounds()));
        let needs = needs.map(|(ty, bounds)| -> syn::WherePredicate {
            parse_quote!(#ty: __pack::Pack<#bounds>)
        });
        generics.make_where_clause().predicates.extend(needs);
    }
    let ((parameters, _, conditions), items) = (generics.split_for_impl(), items(&variants));
    Ok(quote! {
        #[allow(unused, clippy::all, clippy::pedantic)]
        const _: () = {
            // The path has no leading `::`, so that `search_core` may be a name that a prelude imported.
            use search_core::pack as __pack;

            pub struct __Field<const VARIANT: usize, const FIELD: usize, T, B>(T, B);
            #(#markers)*

            #[automatically_derived]
            impl #parameters __pack::Pack<__Outer> for #this #conditions {
                #items
            }
        };
    })
}

fn variants<'a>(input: &'a DeriveInput, this: &TokenStream) -> syn::Result<Vec<Variant<'a>>> {
    let name = &input.ident;
    let variant = |number: usize, path, name: String, fields: &'a Fields| {
        let mut variant = Variant { path, stored: Vec::new(), skipped: Vec::new() };
        for (index, (field, member)) in fields.iter().zip(fields.members()).enumerate() {
            match Bounds::of(&field.attrs)? {
                bounds if bounds.is_skipped => variant.skipped.push(member),
                bounds => variant.stored.push(Field {
                    binding: format_ident!("__field{index}"),
                    name: format!("`{name}.{}`", quote!(#member)),
                    marker: quote!(__Field<#number, #index, #this, __Outer>),
                    ty: &field.ty,
                    member,
                    bounds,
                }),
            }
        }
        Ok(variant)
    };
    match &input.data {
        Data::Struct(data) => Ok(vec![variant(0, quote!(Self), name.to_string(), &data.fields)?]),
        Data::Enum(data) if !data.variants.is_empty() => {
            let each =
                |(number, syn::Variant { attrs, ident, fields, .. }): (usize, &'a _)| match attrs
                    .iter()
                    .find(|attribute| attribute.path().is_ident("state"))
                {
                    Some(attribute) => Err(syn::Error::new_spanned(
                        attribute,
                        "`#[state(…)]` must be placed on a field",
                    )),
                    None => {
                        variant(number, quote!(Self::#ident), format!("{name}::{ident}"), fields)
                    }
                };
            data.variants.iter().enumerate().map(each).collect()
        }
        _ => Err(syn::Error::new_spanned(
            name,
            "a state must be a struct, or an enum with at least one variant",
        )),
    }
}

/// Generates the body of the `Pack` implementation.
///
/// A packed value is the index of its variant, followed by its fields. The ranks of each variant follow the ranks of
/// the earlier variants.
fn items(variants: &[Variant<'_>]) -> TokenStream {
    let (count, sizes) =
        (variants.len() as u64, Vec::from_iter(variants.iter().map(Variant::size)));
    let tag_bits = quote!(__pack::Size::up_to(#count - 1).bits);
    let (mut packs, mut unpacks, mut ranks, mut unranks) = (vec![], vec![], vec![], vec![]);
    for (number, variant) in variants.iter().enumerate() {
        let (tag, earlier, pattern) = (number as u64, &sizes[..number], variant.pattern());
        let first = quote!(const { __pack::Size::EMPTY #(.or(#earlier))* .values });
        let pack = variant.stored.iter().map(|field @ Field { binding, name, .. }| {
            let item = field.pack_path();
            quote!(#item::pack(#binding, __out).map_err(|error| error.in_field(#name))?;)
        });
        let rank = variant.stored.iter().map(|field @ Field { binding, ty, .. }| {
            let bounds = field.bounds();
            quote!(__digits.push::<#ty, #bounds>(#binding)?;)
        });
        let unpacked = variant.build(|field| {
            let item = field.pack_path();
            quote!(#item::unpack(__bits))
        });
        let unranked = variant.build(|field| {
            let (ty, bounds) = (field.ty, field.bounds());
            quote!(__digits.pop::<#ty, #bounds>())
        });
        let is_first = (number == 0).then(|| quote!(_));
        let (tag_pattern, rank_pattern) = (
            is_first.clone().unwrap_or(quote!(#tag)),
            is_first.unwrap_or(quote!(_ if __rank >= #first)),
        );
        packs.push(quote!(#pattern => { __out.put(#tag, #tag_bits); #(#pack)* }));
        ranks.push(quote!(#pattern => { __digits.rank = #first; #(#rank)* }));
        unpacks.insert(0, quote!(#tag_pattern => #unpacked,));
        unranks.insert(0, quote!(#rank_pattern => { let mut __digits = __pack::Digits::new(__rank - #first); #unranked }));
    }
    quote! {
        const SIZE: __pack::Size = __pack::Size::EMPTY #(.or(#sizes))* .tagged(#count);

        #[inline(always)]
        fn pack(&self, __out: &mut __pack::Writer<impl FnMut(u64)>) -> ::core::result::Result<(), __pack::OutOfBounds> {
            match self { #(#packs)* }
            ::core::result::Result::Ok(())
        }

        #[inline]
        fn unpack(__bits: &mut __pack::Reader<impl Iterator<Item = u64>>) -> Self {
            match __bits.take(#tag_bits) { #(#unpacks)* }
        }

        #[inline(always)]
        fn to_rank(&self) -> ::core::option::Option<u64> {
            let mut __digits = __pack::Digits::new(0);
            match self { #(#ranks)* }
            ::core::option::Option::Some(__digits.rank)
        }

        #[inline]
        fn from_rank(__rank: u64) -> Self {
            match () { #(#unranks)* }
        }
    }
}

impl Variant<'_> {
    fn size(&self) -> TokenStream {
        let items = self.stored.iter().map(Field::pack_path);
        quote!(__pack::Size::UNIT #(.and(#items::SIZE))*)
    }

    fn pattern(&self) -> TokenStream {
        let fields =
            self.stored.iter().map(|Field { member, binding, .. }| quote!(#member: #binding,));
        let path = &self.path;
        quote!(#path { #(#fields)* .. })
    }

    /// Generates an expression that constructs this variant. `value` generates the value of each stored field, in
    /// order.
    fn build(&self, value: impl Fn(&Field<'_>) -> TokenStream) -> TokenStream {
        let Self { path, stored, skipped } = self;
        let (members, values) =
            (stored.iter().map(|field| &field.member), stored.iter().map(value));
        quote!(#path { #(#members: #values,)* #(#skipped: ::core::default::Default::default(),)* })
    }
}

impl Field<'_> {
    fn bounds(&self) -> TokenStream {
        let marker = &self.marker;
        if self.bounds.is_permutation {
            quote!(__pack::Permutation<#marker>)
        } else {
            marker.clone()
        }
    }

    /// Generates the qualified path `<Type as Pack<Bounds>>` for this field.
    fn pack_path(&self) -> TokenStream {
        let (ty, bounds) = (self.ty, self.bounds());
        quote_spanned!(ty.span()=> <#ty as __pack::Pack<#bounds>>)
    }
}
