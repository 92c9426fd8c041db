//! `#[derive(FloatFree)]`, and the `float_free` option of a component.

use proc_macro2::TokenStream;
use quote::{quote, quote_spanned};
use syn::spanned::Spanned;
use syn::{Data, DeriveInput, Field, Generics, parse_quote};

use crate::common::errors::Errors;
use crate::common::options::Options;
use crate::common::output::scoped;
use crate::common::syntax::{cfgs, replace_self};

pub fn derive(input: TokenStream) -> TokenStream {
    // The compiler reports what cannot be parsed.
    let Ok(input) = syn::parse2::<DeriveInput>(input) else { return TokenStream::new() };
    let mut errors = Errors::default();
    let mut options = Options::of("float_free", &input.attrs, &mut errors);
    let crate_path = options.crate_path();
    options.finish();

    let mut generics = input.generics.clone();
    for param in input.generics.type_params().map(|param| &param.ident) {
        generics.make_where_clause().predicates.push(parse_quote!(#param: __ac::FloatFree));
    }
    let fields: Vec<&Field> = match &input.data {
        Data::Struct(data) => data.fields.iter().collect(),
        Data::Enum(data) => data.variants.iter().flat_map(|variant| &variant.fields).collect(),
        Data::Union(data) => data.fields.named.iter().collect(),
    };
    let (ident, arguments) = (&input.ident, input.generics.split_for_impl().1);
    let items = scoped(&crate_path, checked_impl(&quote!(#ident #arguments), &generics, fields));
    quote!(#errors #items)
}

/// The fields are checked apart from the impl, so that a type can hold itself, and so that a float gives one
/// error and not another at each use.
pub fn checked_impl<'f>(
    ty: &TokenStream,
    generics: &Generics,
    fields: impl IntoIterator<Item = &'f Field>,
) -> TokenStream {
    let checks = fields.into_iter().map(|field| {
        let (cfgs, field_type) = (cfgs(&field.attrs), replace_self(&field.ty, ty));
        let check = quote_spanned!(field.ty.span()=> __ac::is_float_free::<#field_type>(););
        quote!(#cfgs #check)
    });
    let (parameters, _, bounds) = generics.split_for_impl();
    let (own_parameters, own_bounds) = (replace_self(&parameters, ty), replace_self(bounds, ty));
    quote! {
        #[automatically_derived]
        #[diagnostic::do_not_recommend]
        impl #parameters __ac::FloatFree for #ty #bounds {}

        fn __check_floats #own_parameters (_: &#ty) #own_bounds { #(#checks)* }
    }
}
