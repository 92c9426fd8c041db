//! Generates the compile-time checks of an actor's own options, followed by those of its fields.

use proc_macro2::TokenStream;
use quote::quote;
use syn::Field;

use super::model::Actor;
use crate::common::facts::{Facts, Question};
use crate::common::finds;
use crate::common::output::{fail_if, fail_with};
use crate::common::syntax::spelling;
use crate::composite::checks::{self, Owner};

pub fn checks(actor: &Actor) -> TokenStream {
    let subject = &actor.composite.subject;
    let (owner, name) = (&subject.ty, subject.name());
    // Naming the trait's constant would repeat the error of an actor that is not `Sync`.
    let info = quote!(<__ac::Probe<#owner>>::ACTOR.unwrap());
    let mut facts = Facts::new(owner, &subject.generics);
    if let Some(Field { ty, .. }) = actor.transform() {
        let same = facts.ask(Question::AreSame, quote!((#ty, __ac::Transform)));
        let message = format!(
            "an actor's `transform` must be a `Transform` from `actor_core`, not `{}`",
            spelling(ty)
        );
        facts.check(fail_if(quote!(!#same), ty, &message));
    }
    // A `parallel` actor's own ticks take neither `this` nor a resource by `&mut`. A generic one is checked at run time.
    if let Some(option) = actor.parallel.as_ref().filter(|_| !subject.is_generic()) {
        facts.check(fail_with(
            quote!(__ac::check_parallel(#info, #name, &#info.object.hooks)),
            option,
        ));
    }
    let listens = finds::checks(
        &actor.composite.fields.finds,
        subject,
        Some(quote!((#info.object, #info.fields))),
    );
    let fields =
        checks::checks(&actor.composite, Owner { phase: Some(actor.phase()), info }, facts);
    quote!(#listens #fields)
}
