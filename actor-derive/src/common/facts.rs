//! Lets generated code ask questions about types, and turns the answers into errors that `cargo check` reports.
//!
//! A macro sees only tokens, so it cannot know whether a type is a component. It emits `<Probe<T>>::IS_COMPONENT`
//! instead. `Probe<T>` has an inherent constant of that name where `T: Component`, and the trait `Fallback` supplies
//! one for every other type. Inherent items win when their bounds hold, so the expression compiles for any `T` and
//! gives the answer. A check is then a `const _: () = { .. }` that panics on a bad answer.
//!
//! That is not enough for a generic type. The compiler evaluates a constant that mentions a generic parameter only at
//! monomorphisation, which `cargo check` never reaches. But the answer about `Gun<T>` is usually the same for every
//! `T`, so the generated code removes the parameter in three steps:
//!
//! 1. It calls the probe as a function, inside a function that has the user's generics. The return type
//!    encodes the answer: it names a type such as `Yes` or `No`, whose `Fact::VALUE` is the answer, and which
//!    does not mention `T`.
//! 2. It makes the checks associated constants of a struct, `__Wiring`, that is generic over those answer types
//!    alone.
//! 3. It matches the probes' results against each of those constants. Type inference fills in the answer types,
//!    and the compiler must evaluate a constant that is used as a pattern while it checks the `match`.

use proc_macro2::{Ident, TokenStream};
use quote::{ToTokens, format_ident, quote};
use syn::Generics;

use super::syntax::{depends_on, replace_self};

/// What can be asked about a type, or about a pair of types written as a tuple.
#[derive(Clone, Copy)]
pub enum Question {
    /// The type's `WiringInfo` if it is a component, as an `Option`.
    WiringInfo,
    /// Whether the type is an actor.
    IsActor,
    /// Whether the type is a component.
    IsComponent,
    /// Whether the type is a bundle.
    IsBundle,
    /// Whether a field of a level may have the type.
    IsLevelField,
    /// Whether the type is a resource.
    IsResource,
    /// Which kind of hook parameter the type is, as a `ParamKind`.
    ParamKind,
    /// The index of the first type's rule that names the second, as an `Option<usize>`.
    Rule,
    /// Whether the first type requires the second.
    Requires,
    /// Whether the two are the same type.
    AreSame,
}

/// Collects the questions and checks for one item, and then generates the code that evaluates them.
pub struct Facts<'a> {
    /// The type that `Self` stands for.
    owner: TokenStream,
    generics: &'a Generics,
    /// The answers that depend on a generic parameter.
    inferred: Vec<InferredAnswer>,
    /// Constants that several checks use, as `NAME: Type = value`.
    shared: Vec<TokenStream>,
    checks: Vec<TokenStream>,
}

/// An answer that is carried by an inferred type.
struct InferredAnswer {
    /// The parameter of `__Wiring`'s impl that stands for the answer.
    type_param: Ident,
    /// The parameter's `Fact<..>` bound.
    bound: TokenStream,
    /// The call whose return type the parameter is inferred from.
    probe: TokenStream,
}

impl<'a> Facts<'a> {
    pub fn new(owner: impl ToTokens, generics: &'a Generics) -> Self {
        Self {
            owner: owner.into_token_stream(),
            generics,
            inferred: Vec::new(),
            shared: Vec::new(),
            checks: Vec::new(),
        }
    }

    /// Returns a constant expression for the answer. It is valid only inside code that is passed to `check` or `share`.
    pub fn ask(&mut self, question: Question, about: impl ToTokens) -> TokenStream {
        let truth = quote!(::core::primitive::bool);
        let (name, answer) = match question {
            Question::WiringInfo => ("wiring_info", quote!(__ac::Option<__ac::WiringInfo>)),
            Question::IsActor => ("is_actor", truth),
            Question::IsComponent => ("is_component", truth),
            Question::IsBundle => ("is_bundle", truth),
            Question::IsLevelField => ("is_level_field", truth),
            Question::IsResource => ("is_resource", truth),
            Question::ParamKind => ("param_kind", quote!(__ac::ParamKind)),
            Question::Rule => ("rule", quote!(__ac::Option<::core::primitive::usize>)),
            Question::Requires => ("requires", truth),
            Question::AreSame => ("are_same", truth),
        };
        let mut about = replace_self(about, &self.owner);
        if matches!(question, Question::ParamKind) {
            about.extend(quote!(, _));
        }
        if !depends_on(&about, self.generics) {
            let constant = format_ident!("{}", name.to_uppercase());
            return quote!(<__ac::Probe<#about>>::#constant);
        }
        let type_param = format_ident!("__F{}", self.inferred.len());
        let function = format_ident!("{name}");
        let value = quote!(#type_param::VALUE);
        self.inferred.push(InferredAnswer {
            type_param,
            bound: quote!(__ac::Fact<#answer>),
            probe: quote!(<__ac::Probe<#about>>::#function()),
        });
        value
    }

    /// The path by which a check refers to a constant that is declared with `share`.
    pub fn path_of(&self, name: &Ident) -> TokenStream {
        if self.generics.params.is_empty() { quote!(#name) } else { quote!(Self::#name) }
    }

    /// Declares a constant that several checks can use.
    pub fn share(&mut self, name: &Ident, ty: TokenStream, value: TokenStream) {
        self.shared.push(quote!(#name: #ty = #value));
    }

    /// Adds a check. Evaluation stops at a constant's first panic, so each check gets a constant of its own, and all
    /// the failing checks are reported.
    pub fn check(&mut self, statements: TokenStream) {
        self.checks.push(statements);
    }

    /// Generates the items that make the compiler run the checks, as the module's documentation describes. They must
    /// go in the block of a constant.
    pub fn evaluate(self) -> TokenStream {
        let Self { owner, generics, inferred, shared, checks } = self;
        if generics.params.is_empty() {
            // Each constant takes time to compile, so the first check uses the one that encloses them all.
            let mut checks = checks.into_iter();
            let first = checks.next();
            return quote!(#(const #shared;)* #(const _: () = { #checks };)* #first);
        }
        let type_params: Vec<_> = inferred.iter().map(|answer| &answer.type_param).collect();
        let bounds = inferred.iter().map(|answer| &answer.bound);
        let probes = inferred.iter().map(|answer| &answer.probe);
        let names: Vec<_> = (0..checks.len()).map(|index| format_ident!("CHECK_{index}")).collect();
        let answers = quote!((#(::core::marker::PhantomData<#type_params>,)*));
        let (parameters, _, where_clause) = generics.split_for_impl();
        let parameters = replace_self(parameters, &owner);
        let where_clause = replace_self(where_clause, &owner);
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
