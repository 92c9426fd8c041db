//! Generates the impls that actors, components, messages and resources have in common.

use proc_macro2::TokenStream;
use quote::quote;
use syn::Field;

use super::output::{cloner, fail_if, type_key};
use super::scheduling::Scheduling;
use super::subject::Subject;
use super::syntax::{cfgs, is_primitive, last_segment, replace_self, spelling};

/// Whether a field needs no `Send + Sync` check. A primitive always passes, and so does a `transform: Transform`, for
/// which an actor has a separate check that the type is the framework's.
fn skips_thread_check(field: &Field) -> bool {
    is_primitive(&field.ty)
        || (field.ident.as_ref().is_some_and(|name| name == "transform")
            && last_segment(&field.ty).is_some_and(|last| last.ident == "Transform"))
}

impl Subject {
    /// Generates `impl<..> Trait for Name<..> where ..`, without the braces.
    pub fn header(&self, implemented: TokenStream) -> TokenStream {
        let (parameters, _, bounds) = self.generics.split_for_impl();
        let ty = &self.ty;
        quote!(#[automatically_derived] impl #parameters #implemented for #ty #bounds)
    }

    /// As `header`, for a trait that needs `Send + Sync`. For a non-generic type, it adds a check that names the
    /// offending field. `also` holds further statements for the same check.
    ///
    /// The check is the constant `__IS_SOUND`, which the impl mentions in its `where` clause. If evaluating it panics,
    /// the compiler treats the impl and all its uses as already reported. The user then sees one error, in our words
    /// and on the field, in place of a trait error at every use of the type.
    pub fn checked_header(&self, implemented: TokenStream, also: TokenStream) -> TokenStream {
        if self.is_generic() {
            return self.header(implemented);
        }
        let Self { ident, ty, .. } = self;
        let mut field_tests = Vec::new();
        let mut failures = Vec::new();
        for (index, field) in
            self.fields.iter().filter(|field| !skips_thread_check(field)).enumerate()
        {
            let cfgs = cfgs(&field.attrs);
            let field_type = replace_self(&field.ty, ty);
            // If the field is a component that has failed this check itself, reading its `IS_SOUND` aborts the
            // evaluation silently, so the error is not repeated for the type that holds it.
            let probe = quote!(<__ac::Probe<#field_type>>);
            let is_bundle = field.attrs.iter().any(|attr| attr.path().is_ident("bundle"));
            let is_sound = if is_bundle { quote!(BUNDLE_IS_SOUND) } else { quote!(IS_SOUND) };
            field_tests.push(
                quote!(#cfgs if #probe::#is_sound && !#probe::IS_THREAD_SAFE { return #index; }),
            );
            let message = format!(
                "`{ident}` must be `Send` and `Sync`, and `{}` is not: use `Arc` for `Rc`, a plain field for `Cell` or `RefCell`, and add `+ Send + Sync` to a `dyn`",
                spelling(&field.ty)
            );
            failures.push(fail_if(quote!(__field == #index), &field.ty, &message));
        }
        // A field's type may need this very impl to be well formed, as `Handle<Self>` might. Naming the types in a
        // separate function, which runs only when the check is failing, avoids that cycle.
        let search = (!field_tests.is_empty()).then(|| {
            quote! {
                const fn __first_unsafe_field() -> ::core::primitive::usize {
                    #(#field_tests)*
                    ::core::primitive::usize::MAX
                }
                if !<__ac::Probe<#ty>>::IS_THREAD_SAFE {
                    let __field = __first_unsafe_field();
                    #(#failures)*
                }
            }
        });
        quote! {
            const __IS_SOUND: ::core::primitive::bool = {
                #search
                #also
                true
            };
            #[automatically_derived]
            impl #implemented for #ty where __ac::Checked<__IS_SOUND>: __ac::Passed
        }
    }

    /// Registers the type, so that save and level files can name it. `role` is the name of the probe's constant for
    /// this kind of type, such as `ACTOR_ROLE`. A generic type is registered by the user, with `register!`.
    pub fn registration(&self, role: TokenStream) -> Option<TokenStream> {
        let ty = &self.ty;
        (!self.is_generic()).then(|| quote!(__ac::register_type!(#ty, #role, __ac::Naming::Own);))
    }

    /// Generates the impl of `Object`, which actors and components share, and the type's registration.
    ///
    /// The hooks are in a separate `#[behavior]` block that this macro cannot see, and that may not exist.
    /// `<Probe<Self>>::HOOKS` resolves to that block's table if there is one, and to an empty table otherwise.
    pub fn object_impl(
        &self,
        name: &str,
        is_actor: bool,
        defaults: &Scheduling,
        connections: TokenStream,
    ) -> TokenStream {
        let key = type_key(&self.name(), self.is_generic());
        let header = self.header(quote!(__ac::Object));
        let cloner = cloner();
        let registration =
            self.registration(if is_actor { quote!(ACTOR_ROLE) } else { quote!(COMPONENT_ROLE) });
        // A generic type exposes whether the probe found hooks, for `coverage` in `behavior/checks.rs`. Any other type
        // exposes the constant from `checked_header`, for the types that hold it as a field.
        let verdict = if self.is_generic() {
            quote!(
                fn __coverage() -> impl ::core::marker::Sized {
                    <__ac::Probe<Self>>::has_hooks()
                }
            )
        } else {
            quote!(
                const __IS_SOUND: ::core::primitive::bool = __IS_SOUND;
            )
        };
        quote! {
            #header {
                const __OBJECT: &'static __ac::ObjectInfo = &__ac::ObjectInfo {
                    name: #name,
                    type_id: __ac::TypeId::of::<Self>(),
                    key: <Self as __ac::Object>::__KEY,
                    is_actor: #is_actor,
                    hooks: <__ac::Probe<Self>>::HOOKS,
                    defaults: #defaults,
                    connections: #connections,
                };
                const __KEY: __ac::TypeKey = #key;

                #[inline(always)]
                fn __tick<'__a, const __FIXED: ::core::primitive::bool>(
                    __source: impl __ac::ParamSource<'__a, Self>,
                    __dt: ::core::primitive::f32,
                ) -> __ac::Outcome {
                    <__ac::Probe<Self>>::tick_inline::<__FIXED, _>(__source, __dt)
                }

                #verdict
                #cloner
            }
            #registration
        }
    }
}
