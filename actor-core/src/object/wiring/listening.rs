//! The rules for a subscription: its source publishes the message, and its listener handles it.

use super::error::WiringError;
use crate::object::fields::{BundleInfo, FieldInfo, nth_component};
use crate::object::type_info::{ActorInfo, ObjectInfo};
use crate::object::type_key::{TypeKey, str_eq};

pub(crate) const fn unpublished_error(
    listener: &str,
    message: &TypeKey,
    source: &ObjectInfo,
) -> WiringError {
    let name = source.key.name;
    let error = WiringError::new(&["`", listener, "` listens for `", message.name]).append(&[
        "`, which `",
        name,
        "` does not publish: ",
    ]);
    // Declaring a built-in message would silence the error, but nothing would publish it.
    if !message.is_built_in() {
        append_how_to_publish(error, message.name, source)
    } else if str_eq(message.name, "Destroyed") || str_eq(message.name, "Ended") {
        error.append(&["to hear of its end, `watch` it and handle `Ended`"])
    } else {
        let fix = ["so handle it in `", name, "`, and publish a message of your own"];
        error.append(&["a built-in message goes only to the actor that it is about, "]).append(&fix)
    }
}

pub(crate) const fn append_how_to_publish(
    error: WiringError,
    message: &str,
    source: &ObjectInfo,
) -> WiringError {
    let place = match source.is_actor {
        true => "`#[actor(..)]`, or to the `#[component(..)]` of one of its components",
        false => "`#[component(..)]`",
    };
    error.append(&["add `publishes(", message, ")` to its ", place])
}

pub(crate) const fn unhandled_error(listener: &str, message: &str) -> WiringError {
    let start = ["`", listener, "` listens for `", message, "`, but does not handle it: "];
    let fix = ["add an `on_…` hook that takes `", message, "` to its `#[behavior]` block"];
    WiringError::new(&start).append(&fix)
}

/// What an object may do with a message.
#[derive(Clone, Copy)]
enum Use {
    Publish,
    Handle,
}

/// Whether an object, or a component among `fields`, may publish or handle a message.
const fn is_used(
    usage: Use,
    message: &TypeKey,
    mut object: &ObjectInfo,
    fields: &[FieldInfo],
) -> bool {
    let mut next = 0;
    loop {
        if matches!(usage, Use::Publish) && message.may_be_among(object.connections.publishes) {
            return true;
        }
        let mut handlers = object.hooks.handlers;
        while let (Use::Handle, [handler, rest @ ..]) = (usage, handlers) {
            // A handler for what is no message has its own error.
            if handler.message.is_foreign() || message.compare(&handler.message).is_possible() {
                return true;
            }
            handlers = rest;
        }
        let Some(component) = nth_component(fields, &mut { next }) else { return false };
        (object, next) = (component.object, next + 1);
    }
}

/// Checks one message of a `#[listen]`. `source` is `None` if the field holds untyped ids, and `owner` is `None` for a
/// bundle or a generic type, which are checked later.
pub const fn check_listen(
    listener: &str,
    message: &TypeKey,
    source: Option<&ActorInfo>,
    owner: Option<(&ObjectInfo, &[FieldInfo])>,
) -> Option<WiringError> {
    match (source, owner) {
        _ if message.is_foreign() => None,
        (Some(source), _) if !is_used(Use::Publish, message, source.object, source.fields) => {
            Some(unpublished_error(listener, message, source.object))
        }
        (_, Some((object, fields))) if !is_used(Use::Handle, message, object, fields) => {
            Some(unhandled_error(listener, message.name))
        }
        _ => None,
    }
}

/// Checks that an actor handles all that one of its bundles listens for.
pub(crate) const fn check_bundle_listens(
    actor: &ActorInfo,
    bundle: &BundleInfo,
) -> Option<WiringError> {
    let (mut finds, mut fields) = (bundle.finds, bundle.fields);
    while let [find, rest @ ..] = finds {
        let mut messages = find.listens;
        while let [message, later @ ..] = messages {
            let owner = Some((actor.object, actor.fields));
            if let Some(error) = check_listen(actor.object.key.name, message, None, owner) {
                let cause =
                    [" (the field `", find.name, "` of `", bundle.name, "` has `#[listen]`)"];
                return Some(error.append(&cause));
            }
            messages = later;
        }
        finds = rest;
    }
    while let [field, rest @ ..] = fields {
        if let Some(inner) = field.bundle
            && let Some(error) = check_bundle_listens(actor, inner)
        {
            return Some(error);
        }
        fields = rest;
    }
    None
}
