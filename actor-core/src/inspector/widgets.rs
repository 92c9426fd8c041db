//! The small pieces that several panels share.

use egui::Ui;

use crate::id::{ActorId, Target};
use crate::world::World;

/// How an object is called in the tree and in links.
pub(super) fn name_of(world: &World, target: Target) -> String {
    let actor = world.type_name(target.actor);
    match (actor, world.type_name(target)) {
        (Some(actor), Some(own)) if target != target.actor.into() => {
            format!("{own} of {actor} {:?}", target.actor)
        }
        (_, Some(own)) => format!("{own} {:?}", target.actor),
        _ if target.actor == ActorId::default() => "nothing".to_owned(),
        _ => format!("gone {target:?}"),
    }
}

/// Shows a link to an object, and returns whether it has been followed.
pub(super) fn link(ui: &mut Ui, world: &World, target: Target) -> bool {
    ui.add_enabled(world.type_name(target).is_some(), egui::Link::new(name_of(world, target)))
        .clicked()
}

/// Names a widget that has no text of its own, for a screen reader and for tests.
pub(super) fn labelled(response: egui::Response, label: &str) -> egui::Response {
    response.ctx.accesskit_node_builder(response.id, |node| node.set_label(label));
    response
}
