//! Advice for a parameter that a hook cannot take, chosen by the spelling of its type.

use proc_macro2::TokenStream;
use quote::quote;
use syn::Type;

use crate::common::syntax::{
    is_foreign_value, last_segment, name_of, spelling, ungrouped, wrapped_in,
};

fn type_name(ty: &Type) -> String {
    last_segment(ty).map(|segment| name_of(&segment.ident)).unwrap_or_default()
}

/// How a hook that takes `this` gets a value of this type, if it is one that the framework provides.
pub fn source_through_this(ty: &Type) -> Option<&'static str> {
    Some(match &*type_name(ty) {
        "ActorId" => "call `this.id()`",
        "Handle" => "call `this.handle()` in an actor, or `this.world.find()` for another actor",
        "ComponentId" | "ComponentHandle" => "call `this.component_id()` in a component",
        "World" | "Game" => "use `this.world`",
        "Time" => "call `this.world.time()`",
        "Rng" => "call `this.world.rng()`",
        "Camera" => "call `this.world.camera()`",
        "Input" => "call `this.world.input()`",
        "Outbox" => "call the same methods on `this.world`",
        "Transform" => "use `this.transform` in an actor, or `this.transform_mut()` in a component",
        _ => return None,
    })
}

/// What to do about a parameter of this type in a hook that takes `self`, if no form of it is accepted there.
pub fn fix_beside_self(ty: &Type) -> Option<String> {
    match &*type_name(ty) {
        "Input" | "Transform" | "Time" | "Outbox" => None,
        "ActorId" => Some("take `out: &mut Outbox` in its place, and call `out.id()`".to_owned()),
        "Canvas" => {
            Some("remove this, and draw in `fn draw(&self, canvas: &mut Canvas)`".to_owned())
        }
        _ => source_through_this(ty).map(|source| {
            format!(
                "remove this, write `this: &mut Live<Self>` in place of `&mut self`, and {source}"
            )
        }),
    }
}

/// What to do about a parameter that is one too many to take by value.
pub fn fix_for_extra_value(ty: &Type, takes_this: bool) -> String {
    let name = spelling(ty);
    let sibling = wrapped_in(ty, "Option").unwrap_or(ty);
    let could_be_sibling = type_name(sibling).starts_with(char::is_uppercase)
        && !is_foreign_value(sibling)
        && !["Vec", "Box", "Canvas", "Duration", "EndReason"].contains(&&*type_name(sibling));
    if takes_this {
        return match source_through_this(sibling) {
            Some(source) => format!("remove this, and {source}"),
            None if could_be_sibling => format!("remove this, and {}", look_up(&spelling(sibling))),
            None => "remove this".to_owned(),
        };
    }
    if let Some(fix) = fix_beside_self(sibling) {
        return fix;
    }
    match &*type_name(ty) {
        "Input" | "Time" => format!("write `&{name}`"),
        "Outbox" => format!("write `&mut {name}`"),
        "Transform" => {
            format!("write `&mut {name}` in a component, or use `self.transform` in an actor")
        }
        _ if !could_be_sibling => "remove this".to_owned(),
        "Option" => {
            format!(
                "remove this, or if it is a sibling or a resource, write `Option<&{}>`",
                spelling(sibling)
            )
        }
        _ => format!("remove this, or if it is a sibling or a resource, write `&{name}`"),
    }
}

/// How a hook that takes `this` reaches a type of the user's, which may be a component or a resource.
pub fn look_up(name: &str) -> String {
    format!(
        "call `this.world.component::<{name}>(this.id())` for a component, or `this.world.resource::<{name}>()` for a resource"
    )
}

/// Whether a handler's parameter is spelt as something other than a message, such as a number or an id.
pub fn is_unlike_a_message(ty: &Type) -> bool {
    is_foreign_value(ty)
        || source_through_this(ty).is_some()
        || ["Option", "Vec"].contains(&&*type_name(ty))
        || matches!(ungrouped(ty), Type::Tuple(_) | Type::Array(_))
}

/// The function that clones a message for its handler. All three accept any `Message`, and differ only in their advice
/// for a type that is none.
pub fn message_getter(ty: &Type) -> TokenStream {
    if ["ActorSpawned", "ActorDestroyed", "Appeared", "Cue"].contains(&&*type_name(ty)) {
        quote!(<#ty as __ac::MessageNotEvent>::pass)
    } else if is_foreign_value(ty) || matches!(ungrouped(ty), Type::Tuple(_) | Type::Array(_)) {
        quote!(<#ty as __ac::MessageNotValue>::pass)
    } else {
        quote!(__ac::message::<#ty>)
    }
}
