//! The type that a macro is applied to.

use proc_macro2::{Ident, TokenStream};
use quote::{ToTokens, quote};
use syn::{Data, DeriveInput, Field, Generics, parse_quote};

use super::errors::Errors;
use super::output::{cloner, fail_if};
use super::scheduling::Scheduling;
use super::syntax::{cfgs, is_primitive, last_segment, name_of, replace_self, spelling};

pub struct Subject {
    pub ident: Ident,
    /// With the bounds that the world needs.
    pub generics: Generics,
    /// As the user wrote them.
    pub own_generics: Generics,
    /// `Name<T>`.
    pub ty: TokenStream,
    /// Those of every variant, for an enum.
    pub fields: Vec<Field>,
}

/// Adds what it takes for every instance of a generic type to be `Send + Sync + 'static`.
pub fn with_thread_bounds(generics: &Generics, ty: &TokenStream) -> Generics {
    let mut bounded = generics.clone();
    if !generics.params.is_empty() {
        let types = generics.type_params().map(|param| param.ident.to_token_stream());
        for ty in types.chain([ty.clone()]) {
            let bound = parse_quote!(#ty: ::core::marker::Send + ::core::marker::Sync + 'static);
            bounded.make_where_clause().predicates.push(bound);
        }
    }
    bounded
}

/// Whether a field is `Send` and `Sync` as a matter of course, or else has an error of its own.
fn skips_thread_check(field: &Field) -> bool {
    is_primitive(&field.ty)
        || (field.ident.as_ref().is_some_and(|name| name == "transform")
            && last_segment(&field.ty).is_some_and(|last| last.ident == "Transform"))
}

impl Subject {
    /// `role` is "an actor" or the like.
    pub fn new(input: &DeriveInput, role: &str, errors: &mut Errors) -> Self {
        let ident = input.ident.clone();
        if let Some(param) = input.generics.lifetimes().next() {
            let fix = "own the data, or hold a handle to it";
            errors.add(param, format!("`{ident}` is {role}, so it cannot borrow: {fix}"));
        }
        let arguments = input.generics.split_for_impl().1;
        let ty = quote!(#ident #arguments);
        let fields = match &input.data {
            Data::Struct(data) => data.fields.iter().cloned().collect(),
            Data::Enum(data) => data.variants.iter().flat_map(|v| &v.fields).cloned().collect(),
            Data::Union(data) => data.fields.named.iter().cloned().collect(),
        };
        Self {
            generics: with_thread_bounds(&input.generics, &ty),
            own_generics: input.generics.clone(),
            ident,
            ty,
            fields,
        }
    }

    /// As `new`, for an actor or component. Anything but a struct comes out without fields.
    pub fn object(input: &DeriveInput, role: &str, errors: &mut Errors) -> Self {
        let mut subject = Self::new(input, role, errors);
        let keyword = match &input.data {
            Data::Struct(_) => None,
            Data::Enum(data) => Some(data.enum_token.to_token_stream()),
            Data::Union(data) => Some(data.union_token.to_token_stream()),
        };
        if let Some(keyword) = keyword {
            let fix = format!("write a struct that has `{}` as a field", subject.ident);
            errors.add(&keyword, format!("{role} cannot be declared with `{keyword}`: {fix}"));
            subject.fields.clear();
        }
        if let Some(field) = subject.field("world") {
            let message =
                "a field cannot be called `world`, since `this.world` would hide it: rename it";
            errors.add(&field.ident, message);
        }
        subject
    }

    pub fn name(&self) -> String {
        name_of(&self.ident)
    }

    pub fn is_generic(&self) -> bool {
        !self.generics.params.is_empty()
    }

    pub fn field(&self, name: &str) -> Option<&Field> {
        self.fields.iter().find(|field| field.ident.as_ref().is_some_and(|i| name_of(i) == name))
    }

    /// `impl<..> Trait for Name<..> where ..`
    pub fn header(&self, implemented: TokenStream) -> TokenStream {
        let (parameters, _, bounds) = self.generics.split_for_impl();
        let ty = &self.ty;
        quote!(#[automatically_derived] impl #parameters #implemented for #ty #bounds)
    }

    /// As `header`, for a trait that needs `Send + Sync`, and with a check of that before it.
    ///
    /// The check is a constant in the `where` clause. If it fails, the compiler gives up on the impl
    /// and its uses, so there is one error, in our words and on the field.
    pub fn checked_header(&self, implemented: TokenStream, also: TokenStream) -> TokenStream {
        if self.is_generic() {
            return self.header(implemented);
        }
        let Self { ident, ty, .. } = self;
        let (mut field_tests, mut failures) = (Vec::new(), Vec::new());
        for (index, field) in
            self.fields.iter().filter(|field| !skips_thread_check(field)).enumerate()
        {
            let (cfgs, field_type) = (cfgs(&field.attrs), replace_self(&field.ty, ty));
            // A component that has had this error itself fails the function without another.
            let probe = quote!(<__ac::Probe<#field_type>>);
            field_tests.push(
                quote!(#cfgs if #probe::IS_SOUND && !#probe::IS_THREAD_SAFE { return #index; }),
            );
            let message = format!(
                "`{ident}` must be `Send` and `Sync`, and `{}` is not: use `Arc` for `Rc`, a plain field for `Cell` or `RefCell`, and add `+ Send + Sync` to a `dyn`",
                spelling(&field.ty)
            );
            failures.push(fail_if(quote!(__field == #index), &field.ty, &message));
        }
        // The fields' types stand in a function of their own, since one of them may need this very
        // impl to be well formed.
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

    /// Lets files name the type. `role` is the probe for what it is.
    pub fn registration(&self, role: TokenStream) -> Option<TokenStream> {
        let ty = &self.ty;
        (!self.is_generic()).then(|| quote!(__ac::register_type!(#ty, #role, __ac::Naming::Own);))
    }

    pub fn object_impl(&self, name: &str, is_actor: bool, defaults: &Scheduling) -> TokenStream {
        let header = self.header(quote!(__ac::Object));
        let cloner = cloner();
        let registration =
            self.registration(if is_actor { quote!(ACTOR_ROLE) } else { quote!(COMPONENT_ROLE) });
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
                    is_actor: #is_actor,
                    hooks: <__ac::Probe<Self>>::HOOKS,
                    defaults: #defaults,
                };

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
