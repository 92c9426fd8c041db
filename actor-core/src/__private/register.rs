//! The macros that submit a type to the registries of cloners and of types that files can name.

/// Lets snapshots and files know one instance of a generic actor, component, message or resource.
///
/// The macros can see for themselves whether a type is `Clone` and has serde's traits, unless that depends
/// on its parameters. A component that is only ever a field needs none of this, since it goes with its actor.
///
/// In files the type is called as it is here, without paths. `as` gives it another name.
///
/// ```
/// # use actor_core::prelude::*;
/// #[derive(Actor, Clone, Default)]
/// struct Chest<T> { transform: Transform, contents: T }
///
/// register!(Chest<u32>, Chest<String> as "Mailbox");
///
/// Game::new(Level::new("vault").actor(Chest::<u32>::default()))?.snapshot()?;
/// # Ok::<(), Error>(())
/// ```
#[macro_export]
macro_rules! register {
    ($($type:ty $(as $name:literal)?),+ $(,)?) => {$(
        const _: () = {
            #[allow(unused_imports)]
            use $crate::__private::SizedFallback as _;
            $crate::__private::submit! {
                $crate::__private::CloneRegistration {
                    type_id: $crate::__private::TypeId::of::<$type>(),
                    cloner: &<$crate::__private::Probe<$type>>::CLONER,
                }
            }
            $crate::__register_type!(
                $type,
                ACTOR_ROLE COMPONENT_ROLE MESSAGE_ROLE RESOURCE_ROLE,
                $crate::__private::Naming::Given(&[$($name)?])
            );
        };
    )+};
}

/// Submits a `TypeRegistration`. The derives call this macro and do not generate its code themselves, so that the
/// choice between its two versions follows this crate's `serde` feature.
#[cfg(feature = "serde")]
#[doc(hidden)]
#[macro_export]
macro_rules! __register_type {
    ($type:ty, $($role:ident)*, $naming:expr) => {
        const _: () = {
            #[allow(unused_imports)]
            use $crate::__private::SerdeFallback as _;
            $crate::__private::submit! {
                $crate::__private::TypeRegistration {
                    type_id: $crate::__private::TypeId::of::<$type>(),
                    type_name: $crate::__private::type_name::<$type>,
                    naming: $naming,
                    roles: &[$(<$crate::__private::Probe<$type>>::$role),*],
                    codec: <$crate::__private::Probe<$type>>::CODEC,
                    default: <$crate::__private::Probe<$type>>::BOXED_DEFAULT,
                    clone: <$crate::__private::Probe<$type>>::BOXED_CLONE,
                }
            }
        };
    };
}

#[cfg(not(feature = "serde"))]
#[doc(hidden)]
#[macro_export]
macro_rules! __register_type {
    ($($ignored:tt)*) => {};
}
