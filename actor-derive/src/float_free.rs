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
    let ident = &input.ident;
    let (_, arguments, _) = input.generics.split_for_impl();
    let items = scoped(&crate_path, checked_impl(&quote!(#ident #arguments), &generics, fields));
    quote!(#errors #items)
}

/// Generates the impl of `FloatFree`, and a function that is never called but demands the trait of each field's type.
/// Bounds on the impl would be cyclic for a recursive type, and would repeat a float's error at every use of the type.
pub fn checked_impl<'f>(
    ty: &TokenStream,
    generics: &Generics,
    fields: impl IntoIterator<Item = &'f Field>,
) -> TokenStream {
    let checks = fields.into_iter().map(|field| {
        let cfgs = cfgs(&field.attrs);
        let field_type = replace_self(&field.ty, ty);
        let check = quote_spanned!(field.ty.span()=> __ac::is_float_free::<#field_type>(););
        quote!(#cfgs #check)
    });
    let (parameters, _, bounds) = generics.split_for_impl();
    let own_parameters = replace_self(&parameters, ty);
    let own_bounds = replace_self(bounds, ty);
    quote! {
        #[automatically_derived]
        #[diagnostic::do_not_recommend]
        impl #parameters __ac::FloatFree for #ty #bounds {}

        fn __check_floats #own_parameters (_: &#ty) #own_bounds { #(#checks)* }
    }
}
