//! Generates a component's impls, and the description of its wiring rules.

use proc_macro2::TokenStream;
use quote::{format_ident, quote, quote_spanned};
use syn::Field;
use syn::spanned::Spanned;

use super::model::{Component, Rule, RuleKind};
use crate::common::output::{call_on, scoped, warning};
use crate::common::syntax::{cfgs, depends_on, is_foreign_value, spelling};
use crate::float_free::checked_impl;

/// Generates everything that follows the user's struct.
///
/// The wiring rules are emitted twice: as the constant `__WIRING_INFO`, and as the type `__WiringInfo` whose
/// `Fact::VALUE` is that constant. The type is not generic even if the component is, which lets the checks of a generic
/// actor read the rules (see `common::facts`).
pub fn expand(component: &Component) -> TokenStream {
    let Component {
        subject,
        name,
        crate_path,
        scheduling,
        connections,
        has_finds,
        is_float_free,
        rules,
    } = component;
    let finds = has_finds.then(|| quote!(<Self as __ac::HasFinds>::FINDS));
    let object = subject.object_impl(name, false, scheduling, connections.table(finds));
    let declarations = connections.declarations(subject);
    let header = subject.checked_header(quote!(__ac::Component), TokenStream::new());
    let own_name = subject.name();
    let group = scheduling.group();
    let is_concrete = |rule: &&Rule| !depends_on(&rule.other, &subject.generics);
    let is_checked = |rule: &&Rule| rule.kind != RuleKind::Unique && is_concrete(rule);
    let described = rules.iter().map(|rule| {
        let Rule { kind, other, is_dyn } = rule;
let mut is_interface = quote!(#is_dyn);
        let kind = format_ident!("{}", format!("{kind:?}"));
        let mut kind = quote!(__ac::RuleKind::#kind);
        // A type that is not a component has its own error. No actor has one, so excluding it in place of requiring it
        // spares the actors a second error.
        if is_checked(&rule) {
            is_interface = quote!(<__ac::Probe<#other>>::IS_INTERFACE);
            kind = quote!(if <__ac::Probe<#other>>::IS_COMPONENT || #is_interface { #kind } else { __ac::RuleKind::Excludes });
        }
        let other = spelling(other);
        quote!(__ac::Rule { kind: #kind, other: #other, is_interface: #is_interface })
    });
    // These are statements of the constant that `scoped` makes.
    let checks = rules.iter().filter(is_checked).map(|rule| check_sibling(&rule.other));
    // A free constant cannot mention generic parameters, so those types are checked inside the impl.
    let generic = rules.iter().filter(|rule| !is_concrete(rule)).map(|rule| &rule.other);
    let rule_types = rules.iter().map(|Rule { other, .. }| quote!(<__ac::Probe<#other, _>>::KEY));
    let warning = transform_warning(component);
    let relations = relations(component);
    let offset = offset(component);
    let float_free =
        is_float_free.then(|| checked_impl(&subject.ty, &subject.own_generics, &subject.fields));

    let items = quote! {
        #object
        #declarations



        pub enum __WiringInfo {}
        impl __ac::Fact<__ac::Option<__ac::WiringInfo>> for __WiringInfo {
            const VALUE: __ac::Option<__ac::WiringInfo> = __ac::Some(__WIRING_INFO);
        }
        const __WIRING_INFO: __ac::WiringInfo =
            __ac::WiringInfo { name: #own_name, rules: &[#(#described),*], group: #group };
        #(#checks)*

        #header {
            const __COMPONENT: &'static __ac::ComponentInfo = &__ac::ComponentInfo {
                object: <Self as __ac::Object>::__OBJECT,
                wiring_info: __WIRING_INFO,
                rule_types: {
                    #(__ac::is_sibling::<#generic>();)*
                    &[#(#rule_types),*]
                },
                offset: #offset,

            };
            type __WiringInfo = __WiringInfo;
        }

        #relations
        #float_free
    };
    let items = scoped(crate_path, items);
    quote!(#items #warning)
}

/// Warns about a field named `transform`. It is allowed, but its author usually expects it to move the actor.
fn transform_warning(component: &Component) -> Option<TokenStream> {
    let field = component.subject.field("transform")?;
    let cfgs = cfgs(&field.attrs);
    let note = "a component's own `transform` field does not move its actor: take `&mut Transform` in a hook, or call `this.transform_mut()`; for a place on the actor, name the field `offset`";
    let warning = warning(field.ident.as_ref()?, note);
    Some(quote!(#cfgs #warning))
}

/// Generates the check that a type in a rule is a component or an interface.
fn check_sibling(ty: &TokenStream) -> TokenStream {
    let name = spelling(ty);
    let fix = match name.rsplit("::").next() {
        Some("Transform" | "Input") => "remove it, since a hook can always take one",
        _ if syn::parse2(ty.clone()).is_ok_and(|ty| is_foreign_value(&ty)) => "remove it",
        _ if name.starts_with("dyn ") => "remove it, or put `#[interface]` on the trait",
        _ if name.starts_with('(') => "list the types without the parentheses",
        _ if name.starts_with("Option<") => {
            "remove it, and take an `Option` of a reference to the sibling in the hook"
        }
        _ => {
            "remove it, or put `#[component]` on its struct; for a bundle, name its components one by one"
        }
    };
    let probe = quote!(<__ac::Probe<#ty>>);
    let answers =
        quote!(#probe::IS_COMPONENT || #probe::IS_INTERFACE, #probe::IS_ACTOR, #probe::IS_RESOURCE);
    call_on(ty, "check_sibling", quote!(#answers, #name, #fix))
}

/// Expresses the rules as trait impls. `Relates<Other>` gives the index of the rule that names `Other`, which lets an
/// actor's checks match rules to fields by type rather than by spelling. `Requires<Other>` lets the component's hooks
/// borrow that sibling.
fn relations(Component { subject, rules, .. }: &Component) -> TokenStream {
    let mut impls = TokenStream::new();
    let mut number = quote!(__ac::Zero);
    for (index, Rule { kind, other, .. }) in rules.iter().enumerate() {
        let relates = subject.header(quote!(__ac::Relates<#other>));
        impls.extend(quote!(#relates { type Rule = __ac::Nth<#index>; }));
        if matches!(kind, RuleKind::Requires | RuleKind::After) {
            let requires = subject.header(quote!(__ac::Requires<#other>));
            impls.extend(quote!(#requires { type __Number = #number; }));
            number = quote!(__ac::Next<#number>);
        }
    }
    impls
}

/// Generates `ComponentInfo::offset`: a function that reads the field named `offset`, if there is one. The field may be
/// under `#[cfg]`, so its `let` shadows a `None` only if it survives.
fn offset(component: &Component) -> TokenStream {
    let fields = component.subject.fields.iter();
    let offsets = fields.filter(|field| field.ident.as_ref().is_some_and(|name| name == "offset"));
    let readers = offsets.map(|field| {
        let cfgs = cfgs(&field.attrs);
        let Field { ty, ident: name, .. } = field;
        let read = quote_spanned!(ty.span()=> <#ty as __ac::Offset>::read);
        quote! {
            #cfgs
            let __offset: __ac::Option<fn(&dyn __ac::Any) -> __ac::Transform> =
                __ac::Some(|__me| #read(&__ac::downcast::<Self>(__me).#name));
        }
    });
    quote!({
        let __offset: __ac::Option<fn(&dyn __ac::Any) -> __ac::Transform> = __ac::None;
        #(#readers)*
        __offset
    })
}
