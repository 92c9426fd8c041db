//! Getting answers about types into constants that `cargo check` evaluates.
//!
//! For a concrete type a probe's constant is the answer. A constant that mentions a generic
//! parameter is not evaluated until the code is built, so there the probe is a function whose return
//! type stands for the answer. Those types are inferred as the parameters of a struct that holds the
//! checks, and using each check as a pattern makes the compiler evaluate it on the spot.

use proc_macro2::{Ident, TokenStream};
use quote::{ToTokens, format_ident, quote};
use syn::Generics;

use super::syntax::{depends_on, replace_self};

#[derive(Clone, Copy)]
pub enum Question {
    /// `Option<WiringInfo>`, of a type.
    WiringInfo,
    /// `bool`, of a type.
    IsActor,
    /// `bool`, of a type.
    IsComponent,
    /// `Option<usize>`, of a pair: which rule of the first names the second.
    Rule,
    /// `bool`, of a pair.
    Requires,
    /// `bool`, of a pair.
    AreSame,
}

/// The questions and checks about one type.
pub struct Facts<'a> {
    owner: TokenStream,
    generics: &'a Generics,
    /// For each answer that depends on a parameter: its stand-in, that one's bound, and the probe.
    inferred: Vec<(Ident, TokenStream, TokenStream)>,
    /// Constants that several checks use, as `NAME: Type = value`.
    shared: Vec<TokenStream>,
    checks: Vec<TokenStream>,
}

impl<'a> Facts<'a> {
    pub fn new(owner: impl ToTokens, generics: &'a Generics) -> Self {
        let (inferred, shared, checks) = Default::default();
        Self { owner: owner.into_token_stream(), generics, inferred, shared, checks }
    }

    /// A constant expression for the answer.
    pub fn ask(&mut self, question: Question, about: impl ToTokens) -> TokenStream {
        let truth = quote!(::core::primitive::bool);
        let (name, answer) = match question {
            Question::WiringInfo => ("wiring_info", quote!(__ac::Option<__ac::WiringInfo>)),
            Question::IsActor => ("is_actor", truth),
            Question::IsComponent => ("is_component", truth),
            Question::Rule => ("rule", quote!(__ac::Option<::core::primitive::usize>)),
            Question::Requires => ("requires", truth),
            Question::AreSame => ("are_same", truth),
        };
        let about = replace_self(about, &self.owner);
        if !depends_on(&about, self.generics) {
            let constant = format_ident!("{}", name.to_uppercase());
            return quote!(<__ac::Probe<#about>>::#constant);
        }
        let (type_param, function) =
            (format_ident!("__F{}", self.inferred.len()), format_ident!("{name}"));
        let value = quote!(#type_param::VALUE);
        self.inferred.push((
            type_param,
            quote!(__ac::Fact<#answer>),
            quote!(<__ac::Probe<#about>>::#function()),
        ));
        value
    }

    /// How a check refers to a constant that is given to `share`.
    pub fn path_of(&self, name: &Ident) -> TokenStream {
        if self.generics.params.is_empty() { quote!(#name) } else { quote!(Self::#name) }
    }

    pub fn share(&mut self, name: &Ident, ty: TokenStream, value: TokenStream) {
        self.shared.push(quote!(#name: #ty = #value));
    }

    /// Each check gets a constant of its own, so that each can fail.
    pub fn check(&mut self, statements: TokenStream) {
        self.checks.push(statements);
    }

    pub fn evaluate(self) -> TokenStream {
        let Self { owner, generics, inferred, shared, checks } = self;
        if generics.params.is_empty() {
            return quote!(#(const #shared;)* #(const _: () = { #checks };)*);
        }
        let type_params: Vec<_> = inferred.iter().map(|fact| &fact.0).collect();
        let bounds = inferred.iter().map(|fact| &fact.1);
        let probes = inferred.iter().map(|fact| &fact.2);
        let names: Vec<_> = (0..checks.len()).map(|index| format_ident!("CHECK_{index}")).collect();
        let answers = quote!((#(::core::marker::PhantomData<#type_params>,)*));
        let (parameters, _, where_clause) = generics.split_for_impl();
        let (parameters, where_clause) =
            (replace_self(parameters, &owner), replace_self(where_clause, &owner));
        quote! {
            struct __Wiring<Answers>(Answers);
            impl<#(#type_params: #bounds),*> __Wiring<#answers> {
                #(const #shared;)*
                #(const #names: ::core::marker::PhantomData<#answers> = {
                    #checks;
                    ::core::marker::PhantomData
                };)*
            }
            fn __check_wiring #parameters () #where_clause {
                let __answers = __ac::type_of((#(#probes,)*));
                #(match __answers { __Wiring::#names => {} })*
            }
        }
    }
}
