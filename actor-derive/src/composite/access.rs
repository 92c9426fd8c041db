//! Generates the statements that reach the components by part number.

use proc_macro2::TokenStream;
use quote::quote;

use super::Composite;
use super::fields::ComponentField;

/// The bodies of `__part` and `__borrow_parts`, without the transform.
///
/// `__part` returns one shared reference. `__borrow_parts` offers each field in turn to a list of requests, which yields
/// several disjoint mutable references without `unsafe`.
pub struct Access {
    pub lookups: TokenStream,
    pub offers: TokenStream,
}

/// `first_part` gives the part number at which a field starts.
pub fn access(composite: &Composite, first_part: &dyn Fn(usize) -> TokenStream) -> Access {
    let (mut lookups, mut offers) = (TokenStream::new(), TokenStream::new());
    for (index, ComponentField { ident, ty, len, is_bundle, .. }) in
        composite.fields.components.iter().enumerate()
    {
        let part = first_part(index);
        let (search, offer) = match (is_bundle, len) {
            (true, _) => {
                (quote!(<__ac::Probe<#ty>>::bundle_part), quote!(<__ac::Probe<#ty>>::offer_bundle))
            }
            (false, Some(_)) => (quote!(__ac::element), quote!(__ac::offer_each)),
            (false, None) => (quote!(), quote!(__ac::offer)),
        };
        lookups.extend(if search.is_empty() {
            quote!(if __part == #part { return __ac::Some(&self.#ident); })
        } else {
            quote!(if let __found @ __ac::Some(_) = #search(&self.#ident, #part, __part) { return __found; })
        });
        offers.extend(quote!(#offer(__requests, #part, &mut self.#ident);));
    }
    Access { lookups, offers }
}
