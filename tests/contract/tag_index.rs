//! The index of tags, against a scan of every actor. These worlds are large enough for the index to be compacted and for
//! names to be freed, which the model test's seldom are.

use crate::support::*;

#[derive(Actor, Clone, Default)]
#[actor(tags("zone.0"))]
struct Native {
    transform: Transform,
}

#[derive(Actor, Clone, Default)]
struct Visitor {
    transform: Transform,
}

#[derive(Actor, Clone, Default)]
struct Scout {
    transform: Transform,
    #[find(tag = "zone")]
    any: Option<ActorId>,
    #[find(tag = "zone.0")]
    native: Option<Handle<Native>>,
    #[find(tag = "zone.1")]
    visitor: Option<Handle<Visitor>>,
}

fn scan(world: &World, tag: &str) -> Vec<ActorId> {
    world.actors().into_iter().filter(|&id| world.has_tag(id, tag)).collect()
}

fn random_tag(world: &mut World) -> String {
    match world.random(0..4) {
        0 => format!("zone.{}.{}", world.random(0..3), world.random(0..500)),
        1 => format!("zones.{}", world.random(0..2)),
        _ => format!("zone.{}", world.random(0..3)),
    }
}

fn edit_at_random(world: &mut World, id: &mut ActorId) {
    let tag = random_tag(world);
    let held = world.tags(*id).next().unwrap_or_default().to_owned();
    match world.random(0..10) {
        0 => {
            world.destroy(*id);
            *id = world.spawn(Native::default()).id();
        }
        1 => {
            world.destroy(*id);
            *id = world.spawn_deferred(Visitor::default().tagged(&tag)).id();
            world.finish_spawning(*id);
        }
        2..4 => world.add_tag(*id, &tag),
        4..6 => world.grant_tag(*id, &tag),
        6..8 => world.remove_tag(*id, &held),
        _ => world.revoke_tag(*id, &held),
    }
}

#[test]
fn searches_by_tag_agree_with_a_scan() {
    let mut game = Game::new(Level::new("zones")).unwrap();
    let mut crowd = [ActorId::default(); 60];
    for frame in 0..300 {
        let world = game.world_mut();
        for _ in 0..40 {
            let id = &mut crowd[world.random(0..60)];
            edit_at_random(world, id);
        }
        for tag in ["zone", "zone.0", "zone.1", "zones", "zone.", "", &random_tag(world)] {
            assert_eq!(world.tagged(tag), scan(world, tag), "{tag:?} in frame {frame}");
        }

        let scout = world.spawn(Scout::default());
        let Scout { any, native, visitor, .. } = world[scout];
        let natives =
            scan(world, "zone.0").into_iter().find(|&id| world.get::<Native>(id).is_some());
        let visitors =
            scan(world, "zone.1").into_iter().find(|&id| world.get::<Visitor>(id).is_some());
        assert_eq!(any, scan(world, "zone").first().copied());
        assert_eq!((native.map(Handle::id), visitor.map(Handle::id)), (natives, visitors));
        world.destroy(scout);

        game.step(FRAME).unwrap();
        if frame % 50 == 0 {
            game.restore(&game.snapshot().unwrap());
        }
    }
}

#[test]
fn an_actor_with_many_tags_keeps_them_in_order() {
    let mut game = Game::new(Level::new("zones")).unwrap();
    let world = game.world_mut();
    let id = world.spawn(Visitor::default()).id();
    let mut expected = Vec::new();
    for step in 0..3000 {
        let tag = random_tag(world);
        // The list grows, shrinks to nothing and grows again.
        let chance_to_add = if step / 600 % 2 == 0 { 0.9 } else { 0.1 };
        if world.random(0.0..1.0) < chance_to_add {
            world.add_tag(id, &tag);
            if !expected.contains(&tag) {
                expected.push(tag);
            }
        } else if !expected.is_empty() {
            let removed = expected.remove(world.random(0..expected.len()));
            world.remove_tag(id, &removed);
        }
        assert!(world.tags(id).eq(&expected));
        let query = random_tag(world);
        let under = format!("{query}.");
        let has_tag = expected.iter().any(|tag| *tag == query || tag.starts_with(&under));
        assert_eq!(world.has_tag(id, &query), has_tag);
        assert_eq!(world.tagged(&query), Vec::from_iter(has_tag.then_some(id)));
    }
}
