//! Conversions that never apply, and exist to explain a wrong argument.
//!
//! The world's methods take `impl Into<ActorId>` or `impl Into<ComponentId>`, and `Into` cannot be given an error
//! message. So each likely mistake has an impl of `From` with a bound that no type meets. The compiler then reports
//! that bound, in the words of its trait.
//!
//! The compiler lists these impls under any other wrong argument as if they worked, so they are kept few.

use crate::id::{ActorId, ComponentHandle, ComponentId, ComponentKey, Handle};
use crate::object::live::Live;

/// Declares a trait that nothing implements, and the conversions that require it. The `for<'never>` defers a bound
/// without parameters to where it is used; the compiler would otherwise reject it here. The bound is on `()`
/// because for one on the argument's own type, the compiler would word its error after `Into`.
macro_rules! refuse {
    ($(#[$explanation:meta])* $bound:ident: $(<$($param:ident),*> $from:ty => $to:ty),+) => {
        $(#[$explanation])*
        pub trait $bound<Given> {}
        $(
            #[doc(hidden)]
            impl<'a, 'w, $($param),*> From<$from> for $to where for<'never> (): $bound<$from> {
                fn from(_: $from) -> Self {
                    unreachable!("no type implements the bound")
                }
            }
        )+
    };
}

refuse! {
    #[diagnostic::on_unimplemented(
        message = "`this` is not an id",
        label = "write `this.id()`, which is the id of its actor"
    )]
    ThisAsActor: <T> &'a mut Live<'w, T> => ActorId
}

refuse! {
    #[diagnostic::on_unimplemented(
        message = "`this` is not a component's id",
        label = "in a component, write `this.component_id()`",
        note = "in an actor, name one of its fields: `this.handle().component(Self::COMPONENTS.field)`"
    )]
    ThisAsComponent: <T> &'a mut Live<'w, T> => ComponentId
}

refuse! {
    #[diagnostic::on_unimplemented(
        message = "`{Given}` names a component, but this call takes an actor",
        label = "add `.actor()` for the actor that it is on",
        note = "to remove only the component, call `detach`; to switch it off, call `set_enabled`"
    )]
    ComponentAsActor: <> ComponentId => ActorId, <C> ComponentHandle<C> => ActorId
}

refuse! {
    #[diagnostic::on_unimplemented(
        message = "`{Given}` names an actor, but this call takes a component",
        label = "look the component up with `world.component_handle::<C>(actor)`, or use `this.component_id()`",
        note = "to remove the whole actor, call `destroy`; to switch it off, call `set_active`"
    )]
    ActorAsComponent: <> ActorId => ComponentId, <A> Handle<A> => ComponentId
}

refuse! {
    #[diagnostic::on_unimplemented(
        message = "a key names a field of every actor of its type, and not one component",
        label = "say which actor: `handle.component(key)`"
    )]
    KeyAsComponent: <A, C> ComponentKey<A, C> => ComponentId
}

refuse! {
    #[diagnostic::on_unimplemented(
        message = "this call takes a handle or an id, not an `Option` of one",
        label = "unwrap it with `?` or `if let`"
    )]
    OptionAsId: <T> Option<T> => ActorId, <T> Option<T> => ComponentId
}
