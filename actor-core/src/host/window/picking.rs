//! Finding the actor under the pointer, for the overlay and the inspector.

use crate::{ActorId, DrawList, Filter, Space, Vec2, World};

/// Of the actors that draw under the pointer, returns the one whose whole drawing is the smallest, or else one that has a
/// collider there.
pub(super) fn pick(world: &World, list: &DrawList, pointer: Vec2) -> Option<ActorId> {
    let drawn = list.commands().iter().rev().filter(|command| command.space == Space::World);
    let areas = drawn.filter_map(|command| Some((command.source.actor(), command.bounds()?)));
    let mut under = Vec::from_iter(areas.clone().filter(|(_, area)| area.contains(pointer)));
    under.dedup_by_key(|it| it.0);
    for (actor, area) in areas {
        for (_, whole) in under.iter_mut().filter(|it| it.0 == actor) {
            *whole = whole.union(&area);
        }
    }
    let smallest = under
        .into_iter()
        .min_by(|a, b| a.1.size().element_product().total_cmp(&b.1.size().element_product()));
    match smallest {
        Some((actor, _)) => Some(actor),
        None => world.raycast(pointer, Vec2::X, 0.0, Filter::all()).map(|hit| hit.actor),
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::prelude::*;

    #[derive(Actor, Default)]
    struct Prop {
        transform: Transform,
    }

    #[test]
    fn an_actor_is_picked_before_a_floor_of_smaller_tiles() {
        let tile = |x| Shape::rect(8.0, 8.0).offset(vec2(x, 0.0));
        let floor = Prop::default().with(tile(0.0)).with(tile(90.0));
        let hero = Prop::default().tagged("hero").with(Shape::rect(16.0, 16.0));
        let game = Game::new(Level::new("yard").actor(floor).actor(hero)).unwrap();
        let (world, mut list) = (game.world(), DrawList::new());
        world.draw(&mut list).unwrap();
        assert_eq!(pick(world, &list, Vec2::ZERO), Some(world.tagged("hero")[0]));
    }
}
