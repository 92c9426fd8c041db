//! The options `implements` and `publishes`, which actors and components share.

use proc_macro2::TokenStream;
use quote::{ToTokens, quote, quote_spanned};
use syn::Type;

use super::errors::Errors;
use super::options::Options;
use super::output::end_spans;
use super::subject::Subject;
use super::syntax::{spelling, ungrouped};

pub struct Connections {
    /// Each interface as a `dyn` type.
    implements: Vec<TokenStream>,
    publishes: Vec<Type>,
}

/// Reports and drops the types that are listed twice.
pub fn without_repeats(listed: impl IntoIterator<Item = Type>, errors: &mut Errors) -> Vec<Type> {
    let mut types: Vec<Type> = Vec::new();
    for ty in listed {
        if types.iter().any(|earlier| spelling(earlier) == spelling(&ty)) {
            errors.add(&ty, format!("`{}` is listed twice: keep one", spelling(&ty)));
        } else {
            types.push(ty);
        }
    }
    types
}

/// A slice of the messages' keys. A type that is no message fails the bound, at its own span.
pub fn message_keys(messages: &[Type]) -> TokenStream {
    quote!(&[#(<#messages as __ac::Message>::__KEY),*])
}

impl Connections {
    pub fn parse(options: &mut Options<'_>) -> Self {
        let mut implements = Vec::new();
        for ty in without_repeats(options.list("implements", "Usable"), options.errors) {
            match ungrouped(&ty) {
                Type::Path(path) => implements.push(quote_spanned!(end_spans(path).0=> dyn #path)),
                Type::TraitObject(object) => {
                    let name = spelling(&object.bounds);
                    options.errors.add(
                        object,
                        format!("`implements` lists traits: write `{name}` without `dyn`"),
                    );
                    implements.push(object.to_token_stream());
                }
                other => {
                    options.errors.add(other, "`implements` lists traits that have `#[interface]`")
                }
            }
        }
        let publishes = without_repeats(options.list("publishes", "HealthChanged"), options.errors);
        Self { implements, publishes }
    }

    /// The `Connections` expression. `finds` is that of the type's `#[find]` fields, if it has any.
    pub fn table(&self, finds: Option<TokenStream>) -> TokenStream {
        let Self { implements, publishes } = self;
        if implements.is_empty() && publishes.is_empty() && finds.is_none() {
            return quote!(__ac::Connections::NONE);
        }
        let (publishes, finds) = (message_keys(publishes), finds.unwrap_or_else(|| quote!(&[])));
        // This takes the interface's span, so that the error about a missing `impl` or `#[interface]` points there.
        let implements = implements.iter().map(|interface| {
            quote_spanned!(end_spans(interface).1=> __ac::Implementation::new::<#interface, Self>())
        });
        quote!(__ac::Connections { implements: &[#(#implements),*], publishes: #publishes, finds: #finds })
    }

    /// The impls that each interface's supertrait asks for. They have only the user's own bounds, as that `impl` may.
    pub fn declarations(&self, Subject { own_generics, ty, .. }: &Subject) -> TokenStream {
        let (parameters, _, bounds) = own_generics.split_for_impl();
        let declare =
            |interface| quote!(impl #parameters __ac::Declares<#interface> for #ty #bounds {});
        self.implements.iter().map(declare).collect()
    }
}
