//! Carrying out the changes of the controls that stand for a setting.

use super::node::{Kind, Node, Setting};
use crate::{Bindings, Button, Volumes, World};

/// Gives a control's value to its resource.
pub(super) fn write(node: &Node, world: &mut World) {
    match (&node.setting, &node.kind) {
        (Some(Setting::Volume { bus }), &Kind::Slider { value, .. }) => {
            if let Some(volumes) = world.try_resource_mut::<Volumes>() {
                volumes.set(bus, value);
            }
        }
        (&Some(Setting::Binding { player, ref name, index }), &Kind::Binding { button }) => {
            let is_pad = |button: &Button| matches!(button, Button::Pad(_));
            if let Some(bindings) = world.try_resource_mut::<Bindings>()
                && bindings.buttons(player, name).get(index).map(is_pad) == Some(is_pad(&button))
            {
                bindings.rebind(player, name, index, button);
            }
        }
        _ => {}
    }
}

/// Shows the button that is bound now. A rebinding may have been refused, or have swapped two buttons.
pub(super) fn read(node: &mut Node, bindings: &Bindings) {
    if let Some(Setting::Binding { player, ref name, index }) = node.setting
        && let Some(&button) = bindings.buttons(player, name).get(index)
    {
        node.kind = Kind::Binding { button };
    }
}
