//! Playing by touch: the hero walks toward a finger, and two buttons in the corner are the sword and the bag.

use actor_core::prelude::*;
use actor_core::ui::{Anchor, Widget};

use super::super::SCREEN;
use super::super::art::{Icon, icon};

const SIDE: f32 = 36.0;

/// In their order from the right.
#[derive(Clone, Copy, PartialEq)]
pub enum Pad {
    Sword,
    Bag,
}

fn pad_at(point: Vec2) -> Option<Pad> {
    let cell = ((SCREEN - point) / SIDE).as_ivec2();
    [Pad::Sword, Pad::Bag].get(cell.x as usize).copied().filter(|_| cell.y == 0)
}

pub fn is_tapped(input: &Input, pad: Pad) -> bool {
    input.touches().iter().any(|touch| touch.pressed && pad_at(touch.position) == Some(pad))
}

/// The way from a point of the world to a finger that is not on a button.
pub fn way(world: &World, from: Vec2) -> Option<Vec2> {
    let finger = *world.input().touches().iter().find(|touch| pad_at(touch.position).is_none())?;
    Some((world.camera().to_world(finger.position) - from) / 8.0)
}

pub fn pads() -> Widget {
    let pad =
        |picture| Widget::stack([Widget::image(icon(picture))]).panel().width(SIDE).height(SIDE);
    Widget::row([pad(Icon::Lantern), pad(Icon::Sword)]).gap(0.0).anchor(Anchor::BottomRight)
}
