//! Parses an interface's trait, and keeps it dyn-compatible.

use proc_macro2::{Ident, TokenStream};
use quote::{ToTokens, format_ident, quote};
use syn::visit_mut::{self, VisitMut};
use syn::{
    FnArg, Generics, ItemTrait, Lifetime, ParenthesizedGenericArguments, Pat, ReceiverKind,
    ReturnType, Safety, Signature, TraitItem, Type, TypeFnPtr, TypeParamBound, TypeReference,
    WherePredicate, parse_quote,
};

use crate::common::errors::Errors;
use crate::common::syntax::{cfgs, last_segment, mentions, name_of, spelling, ungrouped};

pub struct Interface {
    /// The user's trait, in which whatever a `dyn` cannot have is limited to sized types.
    pub definition: ItemTrait,
    pub crate_path: TokenStream,
    /// The methods that an `Implementor` gets.
    pub methods: Vec<Method>,
}

pub struct Method {
    pub cfgs: TokenStream,
    pub ident: Ident,
    pub receiver: Receiver,
    /// Its lifetime parameters.
    pub generics: Generics,
    /// Each parameter after the receiver: its `#[cfg]`s, a name for it, and its type.
    pub params: Vec<(TokenStream, Ident, Type)>,
    pub output: TokenStream,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Receiver {
    Shared,
    Exclusive,
    This,
}

/// The tokens to underline, and the message.
type Mistake = (TokenStream, String);

impl Interface {
    pub fn parse(mut definition: ItemTrait, crate_path: TokenStream, errors: &mut Errors) -> Self {
        if let Some(param) = definition.generics.lifetimes().next() {
            errors.add(
                param,
                "an interface cannot borrow: put the lifetime on the method that needs it",
            );
        }
        remove_sized_supertraits(&mut definition, errors);
        let mut methods = Vec::new();
        let sized: WherePredicate = parse_quote!(Self: ::core::marker::Sized);
        definition.items.retain_mut(|item| {
            match item {
                TraitItem::Fn(function) => {
                    let receiver = read_receiver(&function.sig);
                    if !matches!(receiver, Ok(Receiver::This))
                        && is_only_for_sized(&function.sig.generics)
                    {
                        return true;
                    }
                    let method = receiver
                        .and_then(|it| Method::read(&function.sig, it, cfgs(&function.attrs)));
                    let bounds = &mut function.sig.generics.make_where_clause().predicates;
                    match method {
                        Ok(method) => {
                            if method.receiver == Receiver::This {
                                bounds.push(parse_quote!(Self: #crate_path::__private::Object));
                            }
                            methods.extend((!borrows(&function.sig.output)).then_some(method));
                        }
                        Err((at, message)) => {
                            errors.add(at, message);
                            bounds.push(sized.clone());
                        }
                    }
                }
                TraitItem::Type(ty) if !is_only_for_sized(&ty.generics) => {
                    let fix = format!("make `{}` a parameter of the trait", ty.ident);
                    errors.add(
                        &ty.ident,
                        format!("an interface cannot have an associated type: {fix}"),
                    );
                    ty.generics.make_where_clause().predicates.push(sized.clone());
                }
                TraitItem::Const(constant) => {
                    let method = name_of(&constant.ident).to_lowercase();
                    let fix = format!("write `fn {method}(&self) -> {}`", spelling(&constant.ty));
                    errors.add(
                        &constant.ident,
                        format!("an interface cannot have a constant: {fix}"),
                    );
                    return false;
                }
                TraitItem::Macro(call) => {
                    errors.add(
                        &call.mac.path,
                        "`#[interface]` cannot see inside a macro: write the methods out",
                    );
                }
                _ => {}
            }
            true
        });
        Self { definition, crate_path, methods }
    }
}

/// Reports and removes the supertraits that are known to rule out a `dyn`.
fn remove_sized_supertraits(definition: &mut ItemTrait, errors: &mut Errors) {
    const KNOWN: &str = "Actor Clone Component Copy Default Eq Hash Object Ord PartialEq PartialOrd Serialize Sized";
    let mut is_fine = |bound: &TypeParamBound| {
        let TypeParamBound::Trait(bound) = bound else { return true };
        let is_known = |last: &&syn::PathSegment| {
            last.arguments.is_none() && KNOWN.split(' ').any(|it| last.ident == it)
        };
        // A path into another crate may end in the same name.
        let is_ours = |_: &&syn::PathSegment| {
            bound.path.segments.len() == 1
                || ["std", "core", "serde", "actor_core"]
                    .iter()
                    .any(|it| bound.path.segments[0].ident == it)
        };
        let Some(last) = bound.path.segments.last().filter(is_known).filter(is_ours) else {
            return true;
        };
        let message = format!(
            "an interface is used as a `dyn`, which cannot be `{}`: remove this",
            last.ident
        );
        errors.add(bound, message);
        false
    };
    definition.supertraits =
        std::mem::take(&mut definition.supertraits).into_iter().filter(|it| is_fine(it)).collect();
}

/// Whether there is a `where Self: Sized`, which keeps an item out of the `dyn`.
fn is_only_for_sized(generics: &Generics) -> bool {
    generics.where_clause.iter().flat_map(|clause| &clause.predicates).any(|predicate| {
        matches!(predicate, WherePredicate::Type(it)
            if spelling(&it.bounded_ty) == "Self" && mentions(&it.bounds, &|ident| ident == "Sized"))
    })
}

fn read_receiver(sig: &Signature) -> Result<Receiver, Mistake> {
    let by_mutability =
        |is_mutable| if is_mutable { Receiver::Exclusive } else { Receiver::Shared };
    let receiver = match sig.inputs.first() {
        Some(FnArg::Receiver(receiver)) => match &receiver.kind {
            ReceiverKind::Reference(_, _, mutability) => Some(by_mutability(mutability.is_some())),
            ReceiverKind::Typed(_, ty) => match ungrouped(ty) {
                Type::Reference(to) if spelling(&to.elem) == "Self" => {
                    Some(by_mutability(to.mutability.is_some()))
                }
                _ => None,
            },
            _ => None,
        },
        // A macro cannot see through a type alias, so a parameter named `this` is trusted to be a `Live`.
        Some(FnArg::Typed(first)) => match ungrouped(&first.ty) {
            Type::Reference(to) if to.mutability.is_some() => last_segment(&to.elem)
                .filter(|last| {
                    last.ident == "Live" || (spelling(&first.pat) == "this" && last.ident != "Self")
                })
                .map(|_| Receiver::This),
            _ => None,
        },
        None => None,
    };
    let at = sig.inputs.first().map_or(sig.ident.to_token_stream(), ToTokens::to_token_stream);
    let forms = "`&self`, `&mut self` or `this: &mut Live<Self>`";
    receiver.ok_or((at, format!("the first parameter of `{}` must be {forms}", sig.ident)))
}

impl Method {
    fn read(
        sig: &Signature,
        receiver: Receiver,
        cfgs_of_method: TokenStream,
    ) -> Result<Self, Mistake> {
        const STATIC_ONLY: &str =
            "or add `where Self: Sized` to keep the method out of the interface";
        let mut params = Vec::new();
        for (index, input) in sig.inputs.iter().enumerate().skip(1) {
            let FnArg::Typed(typed) = input else { continue };
            let name = match &*typed.pat {
                Pat::Ident(pattern) if pattern.ident != "world" => pattern.ident.clone(),
                _ => format_ident!("argument_{index}"),
            };
            params.push((cfgs(&typed.attrs), name, (*typed.ty).clone()));
        }
        let output = match &sig.output {
            ReturnType::Default => quote!(()),
            ReturnType::Type(_, ty) => ty.to_token_stream(),
        };
        let types = || params.iter().map(|(_, _, ty)| ty.to_token_stream()).chain([output.clone()]);
        let (at, problem) = if let Some(keyword) = &sig.asyncness {
            (quote!(#keyword), "be `async`: remove the keyword")
        } else if let Safety::Unsafe(keyword) = &sig.safety {
            (quote!(#keyword), "be `unsafe`: remove the keyword")
        } else if sig.generics.lifetimes().count() < sig.generics.params.len() {
            (sig.generics.to_token_stream(), "be generic: name the type itself")
        } else if let Some(ty) = types().find(|ty| mentions(ty, &|ident| ident == "impl")) {
            (ty, "use `impl Trait`: name the type itself")
        } else if let Some(ty) = types().find(|ty| mentions(ty, &|ident| ident == "Self")) {
            (
                ty,
                "take or return `Self`, which its caller does not know: use an `ActorId` or a `Target`",
            )
        } else {
            let generics = Generics { where_clause: None, ..sig.generics.clone() };
            return Ok(Self {
                cfgs: cfgs_of_method,
                ident: sig.ident.clone(),
                receiver,
                generics,
                params,
                output,
            });
        };
        Err((at, format!("a method of an interface cannot {problem}, {STATIC_ONLY}")))
    }
}

/// Whether a result is spelt with a lifetime other than `'static`.
fn borrows(output: &ReturnType) -> bool {
    struct Search(bool);

    impl VisitMut for Search {
        fn visit_type_reference_mut(&mut self, reference: &mut TypeReference) {
            self.0 |= reference.lifetime.is_none();
            visit_mut::visit_type_reference_mut(self, reference);
        }

        fn visit_lifetime_mut(&mut self, lifetime: &mut Lifetime) {
            self.0 |= lifetime.ident != "static";
        }

        // The lifetimes in the signature of a function are that function's own.
        fn visit_type_fn_ptr_mut(&mut self, _: &mut TypeFnPtr) {}

        fn visit_parenthesized_generic_arguments_mut(
            &mut self,
            _: &mut ParenthesizedGenericArguments,
        ) {
        }
    }

    let mut search = Search(false);
    search.visit_return_type_mut(&mut output.clone());
    search.0
}
