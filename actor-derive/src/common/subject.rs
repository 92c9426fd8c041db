//! Parses the type that a macro is applied to. `impls.rs` generates the impls for it.

use proc_macro2::{Ident, TokenStream};
use quote::{ToTokens, quote};
use syn::{Data, DeriveInput, Field, Generics, parse_quote};

use super::errors::Errors;
use super::syntax::name_of;

/// The name, generics and fields of the user's type.
pub struct Subject {
    pub ident: Ident,
    /// The user's generics, with `Send + Sync + 'static` bounds added.
    pub generics: Generics,
    /// The generics as the user wrote them.
    pub own_generics: Generics,
    /// The type with its arguments, such as `Name<T>`.
    pub ty: TokenStream,
    /// The fields. For an enum, these are the fields of all its variants.
    pub fields: Vec<Field>,
}

/// Adds what it takes for every instance of a generic type to be `Send + Sync + 'static`.
pub fn with_thread_bounds(generics: &Generics, ty: &TokenStream) -> Generics {
    let mut bounded = generics.clone();
    if !generics.params.is_empty() {
        let types = generics.type_params().map(|param| param.ident.to_token_stream());
        for ty in types.chain([ty.clone()]) {
            let bound = parse_quote!(#ty: ::core::marker::Send + ::core::marker::Sync + 'static);
            bounded.make_where_clause().predicates.push(bound);
        }
    }
    bounded
}

impl Subject {
    /// `role` describes the type in error messages, as in "an actor".
    pub fn new(input: &DeriveInput, role: &str, errors: &mut Errors) -> Self {
        let ident = input.ident.clone();
        if let Some(param) = input.generics.lifetimes().next() {
            let fix = "own the data, or hold a handle to it";
            errors.add(param, format!("`{ident}` is {role}, so it cannot borrow: {fix}"));
        }
        let arguments = input.generics.split_for_impl().1;
        let ty = quote!(#ident #arguments);
        let fields = match &input.data {
            Data::Struct(data) => data.fields.iter().cloned().collect(),
            Data::Enum(data) => data.variants.iter().flat_map(|v| &v.fields).cloned().collect(),
            Data::Union(data) => data.fields.named.iter().cloned().collect(),
        };
        Self {
            generics: with_thread_bounds(&input.generics, &ty),
            own_generics: input.generics.clone(),
            ident,
            ty,
            fields,
        }
    }

    /// As `new`, for what must be a struct. Anything else comes out without fields.
    pub fn of_struct(input: &DeriveInput, role: &str, errors: &mut Errors) -> Self {
        let mut subject = Self::new(input, role, errors);
        let keyword = match &input.data {
            Data::Struct(_) => None,
            Data::Enum(data) => Some(data.enum_token.to_token_stream()),
            Data::Union(data) => Some(data.union_token.to_token_stream()),
        };
        if let Some(keyword) = keyword {
            let fix = format!("write a struct that has `{}` as a field", subject.ident);
            errors.add(&keyword, format!("{role} cannot be declared with `{keyword}`: {fix}"));
            subject.fields.clear();
        }
        subject
    }

    /// As `of_struct`, for an actor or component.
    pub fn object(input: &DeriveInput, role: &str, errors: &mut Errors) -> Self {
        let subject = Self::of_struct(input, role, errors);

        if let Some(field) = subject.field("world") {
            let message =
                "a field cannot be called `world`, since `this.world` would hide it: rename it";
            errors.add(&field.ident, message);
        }
        subject
    }

    pub fn name(&self) -> String {
        name_of(&self.ident)
    }

    pub fn is_generic(&self) -> bool {
        !self.generics.params.is_empty()
    }

    pub fn field(&self, name: &str) -> Option<&Field> {
        self.fields.iter().find(|field| field.ident.as_ref().is_some_and(|i| name_of(i) == name))
    }
}
