//! Generates the table of `FieldInfo`s, and the part numbers in it.

use proc_macro2::TokenStream;
use quote::{ToTokens, quote};

use super::Composite;
use super::fields::ComponentField;
use super::wires::{FieldPath, Wire};
use crate::common::output::accessor;
use crate::common::syntax::{depends_on, name_of};

/// Describes the fields, either in full or as the compile-time checks of a generic struct see them.
#[derive(Clone, Copy)]
pub struct Table<'a> {
    of: &'a Composite,
    /// Whether to leave out what depends on a generic parameter. An array of such a length then counts as one component,
    /// and such a bundle as none.
    is_partial: bool,
}

impl<'a> Table<'a> {
    pub fn full(of: &'a Composite) -> Self {
        Self { of, is_partial: false }
    }

    pub fn partial(of: &'a Composite) -> Self {
        Self { of, is_partial: true }
    }

    fn is_known(self, tokens: impl ToTokens) -> bool {
        !self.is_partial || !depends_on(tokens, &self.of.subject.generics)
    }

    /// The part number of the first component in field number `index`, counting from `base`. It is an expression, because
    /// only the compiler knows the length of an array or a bundle.
    pub fn first_part(self, index: usize, mut base: u32) -> TokenStream {
        let mut terms = Vec::new();
        for ComponentField { ty, len, is_bundle, .. } in &self.of.fields.components[..index] {
            match len {
                _ if *is_bundle => {
                    terms.extend(self.is_known(ty).then(|| quote!(<__ac::Probe<#ty>>::PART_COUNT)))
                }
                Some(len) if self.is_known(len) => terms.push(quote!(__ac::part_count(#len))),
                _ => base += 1,
            }
        }
        quote!((#base #(+ #terms)*))
    }

    /// The part number that a path leads to.
    fn part_at(self, FieldPath { element, inner, target, .. }: &FieldPath) -> TokenStream {
        let ComponentField { ty, len, is_bundle, .. } = &self.of.fields.components[*target];
        let first = self.first_part(*target, 0);
        match element.as_ref().zip(len.as_ref()) {
            _ if *is_bundle && self.is_known(quote!(#ty #inner)) => {
                quote!(#first + __ac::part_of(__ac::own_keys::<#ty>() #inner))
            }
            _ if *is_bundle => quote!(::core::primitive::u32::MAX),
            Some((element, len)) if !self.is_known(quote!(#element #len)) => first,
            // A generic index or length escapes the check in `checks.rs`, so it is checked here.
            Some((element, len))
                if depends_on(quote!(#element #len), &self.of.subject.generics) =>
            {
                quote!(#first + __ac::checked_element(#element, #len))
            }
            Some((element, _)) => quote!(#first + __ac::part_count(#element)),
            None => first,
        }
    }

    /// The `FieldInfo` expression. It names only the fields that differ from the default, since each takes time to compile.
    fn describe(self, field: &ComponentField) -> TokenStream {
        let ComponentField { ident, ty, len, is_bundle, disabled, wires, mount, .. } = field;
        let name = name_of(ident);
        let mut info = quote!(name: #name,);
        info.extend(match (is_bundle, self.is_known(ty)) {
            (true, true) => quote!(bundle: __ac::Some(<__ac::Probe<#ty>>::BUNDLE),),
            (true, false) => quote!(bundle: __ac::Some(__ac::BundleInfo::UNKNOWN),),
            (false, true) => quote!(component: <__ac::Probe<#ty>>::COMPONENT,),
            (false, false) => quote!(),
        });
        if *is_bundle && !self.is_partial {
            let access = accessor(ident);
            info.extend(quote!(access: __ac::Some(#access),));
        }
        if let Some(len) = len {
            let len = if self.is_known(len) { quote!(#len) } else { quote!(1) };
            info.extend(quote!(len: __ac::Some(#len),));
        }
        if *disabled {
            info.extend(quote!(disabled: true,));
        }
        if !wires.is_empty() {
            let wires = wires.iter().map(|Wire { sibling, path }| {
                let sibling = if self.is_known(sibling) { quote!(#sibling) } else { quote!(()) };
                let part = self.part_at(path);
                quote!(__ac::WireInfo { sibling: <__ac::Probe<#sibling, _>>::KEY, part: #part })
            });
            info.extend(quote!(wires: &[#(#wires),*],));
        }
        if let Some(part) = mount.as_ref().map(|path| self.part_at(path)) {
            info.extend(quote!(mount: __ac::Some(#part),));
        }
        quote!(__ac::FieldInfo { #info ..__ac::FieldInfo::PLAIN })
    }
}

/// Generates the slice.
impl ToTokens for Table<'_> {
    fn to_tokens(&self, tokens: &mut TokenStream) {
        let described = self.of.fields.components.iter().map(|field| self.describe(field));
        tokens.extend(quote!(&[#(#described),*]));
    }
}
