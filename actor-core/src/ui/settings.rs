//! Carrying out the changes of the controls that stand for a setting.

use super::node::{Kind, Node, Setting};
use crate::{Bindings, Button, Resource, Volumes, World};

/// Gives a control's value to its resource.
pub(super) fn write(node: &Node, world: &mut World) {
    match (&node.setting, &node.kind) {
        (Some(Setting::Volume { bus }), &Kind::Slider { value, .. }) => {
            if let Some(volumes) = setting::<Volumes>(world, "Volumes") {
                volumes.set(bus, value);
            }
        }
        (&Some(Setting::Binding { player, ref name, index }), &Kind::Binding { button }) => {
            let is_pad = |button: &Button| matches!(button, Button::Pad(_));
            if let Some(bindings) = setting::<Bindings>(world, "Bindings")
                && bindings.buttons(player, name).get(index).map(is_pad) == Some(is_pad(&button))
            {
                bindings.rebind(player, name, index, button);
            }
        }
        _ => {}
    }
}

fn setting<'w, R: Resource>(world: &'w mut World, name: &str) -> Option<&'w mut R> {
    let found = world.try_resource_mut();
    if found.is_none() {
        log::warn!(
            "a menu's control changes nothing, since the world has no resource `{name}`: give one to `GameBuilder::setting`"
        );
    }
    found
}

/// Shows the button that is bound now. A rebinding may have been refused, or have swapped two buttons.
pub(super) fn read(node: &mut Node, bindings: &Bindings) {
    if let Some(Setting::Binding { player, ref name, index }) = node.setting
        && let Some(&button) = bindings.buttons(player, name).get(index)
    {
        node.kind = Kind::Binding { button };
    }
}
