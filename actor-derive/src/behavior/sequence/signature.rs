//! Checks a sequence's signature, and generates the function that starts it.

use proc_macro2::{Ident, Span, TokenStream};
use quote::{ToTokens, format_ident, quote};
use syn::visit_mut::VisitMut;
use syn::{Attribute, FnArg, Meta, Pat, PatType, ReturnType, Type};

use super::lints::{ExpectToAllow, is_lint};
use super::macro_calls::find_wait;
use crate::behavior::block::Function;
use crate::behavior::hook::{Form, check_live_type, check_plain_fn, read_form};
use crate::behavior::names::is_hook;
use crate::common::errors::Errors;
use crate::common::syntax::{cfgs, last_segment, name_of};

pub struct Signature {
    /// The name of the first parameter, if its pattern is one.
    pub this: Option<Ident>,
    pub this_pattern: TokenStream,
    pub this_type: TokenStream,
    /// The parameters after it.
    pub params: Vec<PatType>,
    /// What the body returns.
    pub output: TokenStream,
}

/// Removes `#[sequence]`, and tells whether it was there or was clearly meant to be.
pub fn take_attribute(
    Function { attrs, sig, body, .. }: &mut Function,
    errors: &mut Errors,
) -> bool {
    let count = attrs.len();
    attrs.retain(|attr| {
        let is_sequence = attr.path().is_ident("sequence");
        if is_sequence && !matches!(attr.meta, Meta::Path(_)) {
            errors.add(attr, "`#[sequence]` has no options: remove them");
        }
        !is_sequence
    });
    let name = name_of(&sig.ident);
    let is_missing = attrs.len() == count && !is_hook(&name) && find_wait(&*body).is_some();
    if is_missing {
        errors.add(
            &sig.ident,
            format!("`{name}` waits, so it is a sequence: put `#[sequence]` on it"),
        );
    }
    is_missing || attrs.len() < count
}

/// The attributes that both of a sequence's functions get.
pub fn shared_attrs(attrs: &[Attribute]) -> TokenStream {
    let mut shared = Vec::from_iter(attrs.iter().filter(|attr| is_shared(attr)).cloned());
    for attr in &mut shared {
        ExpectToAllow.visit_attribute_mut(attr);
    }
    quote!(#(#shared)*)
}

fn is_shared(attr: &Attribute) -> bool {
    attr.path().is_ident("cfg") || is_lint(attr)
}

impl Signature {
    /// Reports the first mistake, if there is one.
    pub fn parse(Function { sig, .. }: &Function, owner: &Type, errors: &mut Errors) -> Self {
        let name = name_of(&sig.ident);
        let checked = (|| {
            if is_hook(&name) {
                let fix = format!(
                    "give it another name, and start it from `{name}` with `Self::name(this)`"
                );
                return Err((
                    sig.ident.to_token_stream(),
                    format!("`{name}` is a hook, which cannot wait: {fix}"),
                ));
            }
            if let Some(keyword) = &sig.asyncness {
                return Err((keyword.to_token_stream(), "a sequence is not `async`: remove this, and write `wait!(..)` in place of `.await`".to_owned()));
            }
            check_plain_fn(sig, "sequence")?;
            let Ok(Form::This(this)) = read_form(sig, &name) else {
                let at = sig
                    .inputs
                    .first()
                    .map_or(sig.ident.to_token_stream(), ToTokens::to_token_stream);
                return Err((at, "the first parameter of a sequence must be `this: &mut Live<Self>`, since no borrow can last through a wait".to_owned()));
            };
            check_live_type(sig, owner)?;
            if let ReturnType::Type(_, ty) = &sig.output
                && last_segment(ty).is_some_and(|last| last.ident == "SequenceId")
            {
                return Err((
                    ty.to_token_stream(),
                    "`#[sequence]` returns the `SequenceId` by itself: remove this".to_owned(),
                ));
            }
            Ok(this)
        })();
        let this = checked.unwrap_or_else(|(at, message)| {
            errors.add(at, message);
            None
        });
        let mut typed = sig.inputs.iter().filter_map(|input| match input {
            FnArg::Typed(typed) => Some(typed.clone()),
            FnArg::Receiver(_) => None,
        });
        let first = typed.next();
        let output = match &sig.output {
            ReturnType::Default => quote!(()),
            ReturnType::Type(_, ty) => ty.to_token_stream(),
        };
        Self {
            this,
            this_pattern: first.as_ref().map(|it| &it.pat).to_token_stream(),
            this_type: first.as_ref().map(|it| &it.ty).to_token_stream(),
            params: typed.collect(),
            output,
        }
    }

    /// The function that the user calls.
    pub fn starter(
        &self,
        Function { attrs, vis, sig, .. }: &Function,
        resume: &Ident,
        constant: &Ident,
        crate_path: &TokenStream,
    ) -> TokenStream {
        let Self { this_type, output, .. } = self;
        let (mut inputs, mut arguments) = (Vec::new(), Vec::new());
        for (index, PatType { attrs, pat, ty, .. }) in self.params.iter().enumerate() {
            let name = match &**pat {
                Pat::Ident(named) => named.ident.clone(),
                _ => format_ident!("argument_{index}", span = Span::mixed_site()),
            };
            let cfgs = cfgs(attrs);
            inputs.push(quote!(#cfgs #name: #ty));
            arguments.push(quote!(#cfgs __sq::Some(#name)));
        }
        let (this, run) = (Ident::new("this", Span::mixed_site()), super::locals::run());
        let (shared, own) = (shared_attrs(attrs), attrs.iter().filter(|attr| !is_shared(attr)));
        let syn::Signature { fn_token, ident, generics, .. } = sig;
        let bounds = &generics.where_clause;
        quote! {
            #(#own)*
            #shared
            #[allow(clippy::used_underscore_binding)]
            #vis #fn_token #ident #generics (#this: #this_type, #(#inputs),*) -> #crate_path::SequenceId #bounds {
                use #crate_path::__private::sequence as __sq;
                __sq::start(#this, Self::#constant, |#this, #run| {
                    <#output as __sq::HookResult>::into_outcome(Self::#resume(__sq::Some(#this), #run, #(#arguments),*))
                })
            }
        }
    }

    /// What takes the place of a sequence that has a mistake, so that its callers get no errors of their own.
    pub fn stand_in(
        &self,
        Function { attrs, vis, sig, .. }: &Function,
        crate_path: &TokenStream,
        body: TokenStream,
    ) -> TokenStream {
        let (cfgs, mut sig) = (cfgs(attrs), sig.clone());
        (sig.asyncness, sig.output) = (None, syn::parse_quote!(-> #crate_path::SequenceId));
        quote!(#cfgs #[allow(unused)] #vis #sig { #body })
    }
}
