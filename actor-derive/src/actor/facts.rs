//! Getting answers about types into constants that `cargo check` evaluates.
//!
//! For a concrete type a probe's constant is the answer. A constant that mentions a generic
//! parameter is not evaluated until the code is built, so there the probe is a function whose return
//! type stands for the answer. Those types are inferred as the parameters of a struct that holds the
//! checks, and using each check as a pattern makes the compiler evaluate it on the spot.

use proc_macro2::{Ident, TokenStream};
use quote::{format_ident, quote};

use crate::common::subject::Subject;
use crate::common::syntax::{depends_on, without_self};

#[derive(Clone, Copy)]
pub enum Question {
    /// `Option<Needs>`, of a type.
    Needs,
    /// `bool`, of a type.
    IsComponent,
    /// `Option<usize>`, of a pair: which rule of the first names the second.
    Rule,
    /// `bool`, of a pair.
    AreSame,
}

pub struct Facts<'a> {
    subject: &'a Subject,
    /// For each answer that depends on a parameter: its stand-in, that one's bound, and the probe.
    inferred: Vec<(Ident, TokenStream, TokenStream)>,
}

impl<'a> Facts<'a> {
    pub fn new(subject: &'a Subject) -> Self {
        Self { subject, inferred: Vec::new() }
    }

    /// A constant expression for the answer.
    pub fn ask(&mut self, question: Question, about: TokenStream) -> TokenStream {
        let (constant, function, answer) = match question {
            Question::Needs => ("NEEDS", "needs", quote!(__ac::Option<__ac::Needs>)),
            Question::IsComponent => {
                ("IS_COMPONENT", "is_component", quote!(::core::primitive::bool))
            }
            Question::Rule => ("RULE", "rule", quote!(__ac::Option<::core::primitive::usize>)),
            Question::AreSame => ("ARE_SAME", "are_same", quote!(::core::primitive::bool)),
        };
        let about = without_self(about, &self.subject.ty);
        if !depends_on(&about, &self.subject.generics) {
            let constant = format_ident!("{constant}");
            return quote!(<__ac::Probe<#about>>::#constant);
        }
        let (stand_in, function) =
            (format_ident!("__F{}", self.inferred.len()), format_ident!("{function}"));
        let value = quote!(#stand_in::VALUE);
        self.inferred.push((
            stand_in,
            quote!(__ac::Fact<#answer>),
            quote!(<__ac::Probe<#about>>::#function()),
        ));
        value
    }

    /// How a check refers to the `assembly` that is given to `evaluate`.
    pub fn assembly(&self) -> TokenStream {
        if self.subject.is_generic() { quote!(Self::ASSEMBLY) } else { quote!(__ASSEMBLY) }
    }

    /// Runs each check in a constant of its own, so that each can fail.
    pub fn evaluate(self, assembly: &TokenStream, checks: &[TokenStream]) -> TokenStream {
        if !self.subject.is_generic() {
            return quote! {
                const __ASSEMBLY: __ac::Assembly<'static> = #assembly;
                #(const _: () = { #checks };)*
            };
        }
        let stand_ins: Vec<_> = self.inferred.iter().map(|fact| &fact.0).collect();
        let bounds = self.inferred.iter().map(|fact| &fact.1);
        let probes = self.inferred.iter().map(|fact| &fact.2);
        let names: Vec<_> = (0..checks.len()).map(|index| format_ident!("CHECK_{index}")).collect();
        let answers = quote!((#(::core::marker::PhantomData<#stand_ins>,)*));
        let (parameters, _, where_clause) = self.subject.generics.split_for_impl();
        let owner = &self.subject.ty;
        let (parameters, where_clause) =
            (without_self(parameters, owner), without_self(where_clause, owner));
        quote! {
            struct __Wiring<Answers>(Answers);
            impl<#(#stand_ins: #bounds),*> __Wiring<#answers> {
                const ASSEMBLY: __ac::Assembly<'static> = #assembly;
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
