//! The collision pass: which hit and overlap messages a frame sends, and in what order.

use actor_core::prelude::*;

use crate::scene::*;

const BEGIN: [&str; 2] = ["a begin b", "b begin a"];
const END: [&str; 2] = ["a end b", "b end a"];
const HIT: [&str; 2] = ["a hit b", "b hit a"];

fn collider_of(body: Handle<Body>) -> ComponentHandle<Collider> {
    body.component(Body::COMPONENTS.collider)
}

/// Returns a scene with two triggers whose overlap has already begun.
fn overlapping() -> (Game, [Handle<Body>; 2]) {
    let (mut game, handles) = scene([trigger("a", 0.0), trigger("b", 8.0)]);
    assert_eq!(frame(&mut game), BEGIN);
    (game, handles)
}

#[test]
fn a_pair_takes_the_stronger_response() {
    use Response::{Block, Ignore, Overlap};
    let table: [(_, _, &[&str]); 6] = [
        (Ignore, Ignore, &[]),
        (Overlap, Ignore, &BEGIN),
        (Ignore, Overlap, &BEGIN),
        (Block, Ignore, &HIT),
        (Overlap, Block, &HIT),
        (Block, Block, &HIT),
    ];
    for (first, second, expected) in table {
        let (mut a, mut b) =
            (Collider::circle(5.0).channel("a"), Collider::circle(5.0).channel("b"));
        a.answers.set("b", first);
        b.answers.set("a", second);
        let (mut game, _) =
            scene([body("a", a, Vec2::ZERO), body("b", b.blocks("other"), Vec2::X)]);
        assert_eq!(frame(&mut game), expected, "{first:?} against {second:?}");
    }
}

#[test]
fn a_blocking_pair_is_told_on_every_frame_and_is_not_moved() {
    let (mut game, [a, b]) = scene([solid("a", 0.0), solid("b", 8.0)]);
    (0..3).for_each(|_| assert_eq!(frame(&mut game), HIT));
    assert_eq!([a, b].map(|body| game.world()[body].transform.position.x), [0.0, 8.0]);

    let hit = game.world().resource::<Log>().hits[0];
    assert!(
        hit.other == b
            && hit.collider == Body::COMPONENTS.collider
            && hit.other_collider == collider_of(b)
    );
}

#[test]
fn an_overlap_begins_once_and_ends_once() {
    let (mut game, [_, b]) = overlapping();
    (0..2).for_each(|_| assert_eq!(frame(&mut game), NOTHING));
    game.world_mut()[b].transform.position.x = 50.0;
    assert_eq!([frame(&mut game), frame(&mut game)].concat(), END);
    game.world_mut()[b].transform.position.x = 3.0;
    assert_eq!(frame(&mut game), BEGIN);
}

#[test]
fn an_overlap_ends_for_the_survivor_while_the_other_can_still_be_read() {
    let (mut game, [a, _]) = overlapping();
    game.world_mut().destroy(a);
    assert_eq!([frame(&mut game), frame(&mut game)].concat(), ["b end a"]);
}

#[test]
fn an_overlap_ends_when_a_side_is_disabled_or_inactive() {
    let (mut game, [a, _]) = overlapping();
    game.world_mut().set_enabled(collider_of(a), false);
    assert_eq!(frame(&mut game), END);
    game.world_mut().set_enabled(collider_of(a), true);
    assert_eq!(frame(&mut game), BEGIN);
    game.world_mut().set_active(a, false);
    assert_eq!(frame(&mut game), ["b end a"]);
}

#[test]
fn an_attached_collider_collides_until_it_is_detached() {
    let (mut game, [a, _]) = scene([trigger("a", 0.0), trigger("b", 50.0)]);
    let reach = game.world_mut().attach(a, Collider::circle(48.0)).unwrap();
    assert_eq!(frame(&mut game), BEGIN);
    game.world_mut().detach(reach).unwrap();
    assert_eq!([frame(&mut game), frame(&mut game)].concat(), END);
}

#[test]
fn a_pair_that_turns_blocking_gets_its_hit_and_then_its_end() {
    let (mut game, [a, _]) = overlapping();
    game.world_mut()[a].collider.answers.set("default", Response::Block);
    assert_eq!(frame(&mut game), [HIT, END].concat());
}

#[test]
fn resizing_replacing_or_reparenting_does_not_restart_an_overlap() {
    let (mut game, [a, b]) = overlapping();
    game.world_mut()[a].collider.shape = Geometry::rect(30.0, 30.0);
    game.world_mut()[b].collider = Collider::capsule(9.0, 40.0);
    game.world_mut().set_parent(b, a).unwrap();
    assert_eq!(frame(&mut game), NOTHING);
}

#[test]
fn overlaps_are_kept_across_a_pause() {
    let (mut game, [a, _]) = overlapping();
    game.world_mut().set_paused(true);
    game.world_mut()[a].transform.position.x = 90.0;
    assert_eq!(frame(&mut game), NOTHING);
    game.world_mut()[a].transform.position.x = 1.0;
    game.world_mut().set_paused(false);
    assert_eq!(frame(&mut game), NOTHING);
}

#[test]
fn only_a_side_that_got_the_begin_gets_the_end() {
    let sleeper =
        Body { on_begin: |world, _, other| world.set_active(other, false), ..trigger("a", 0.0) };
    let (mut game, [_, b]) = scene([sleeper, trigger("b", 8.0)]);
    assert_eq!(frame(&mut game), ["a begin b"]);
    game.world_mut()[b].transform.position.x = 50.0;
    game.world_mut().set_active(b, true);
    assert_eq!(frame(&mut game), ["a end b"]);
}

#[test]
fn pairs_come_in_spawn_order_with_ends_last_whatever_slots_they_have() {
    let (mut game, [first, second]) = scene([solid("x", 900.0), solid("y", 950.0)]);
    [first, second].into_iter().for_each(|body| game.world_mut().destroy(body));
    frame(&mut game);
    let bodies = [
        trigger("a", 0.0),
        trigger("b", 8.0),
        solid("c", 108.0),
        solid("d", 116.0),
        solid("e", 100.0),
    ];
    let [_, b, ..] = bodies.map(|body| game.world_mut().spawn(body));
    let hits = ["c hit d", "d hit c", "c hit e", "e hit c"];
    assert_eq!(frame(&mut game), [&BEGIN[..], &hits].concat());
    game.world_mut()[b].transform.position.x = 50.0;
    assert_eq!(frame(&mut game), [&hits[..], &END].concat());
}

#[test]
fn an_actors_colliders_pair_in_attachment_order_and_never_with_each_other() {
    let (mut game, [a, _]) = scene([solid("a", 0.0), solid("b", 8.0)]);
    let second = game.world_mut().attach(a, Collider::circle(6.0).blocks("default")).unwrap();
    assert_eq!(frame(&mut game), [HIT, HIT].concat());
    let hits = &game.world().resource::<Log>().hits;
    assert_eq!([hits[0].collider, hits[2].collider], [collider_of(a), second]);
}

#[test]
fn a_pair_is_skipped_once_a_handler_has_destroyed_or_disabled_a_side() {
    let reactions: [Reaction; 2] =
        [|world, me, _| world.destroy(me), |world, _, hit| world.set_enabled(hit.collider, false)];
    for on_hit in reactions {
        let (mut game, _) =
            scene([Body { on_hit, ..solid("a", 0.0) }, solid("b", 8.0), solid("c", -8.0)]);
        assert_eq!(frame(&mut game), HIT, "the second of the first pair is still told");
    }
}

#[test]
fn two_floor_tiles_push_only_once() {
    let on_hit: Reaction =
        |world, me, hit| world.transform_mut(me).unwrap().position += hit.normal * hit.depth;
    for origin in [0.0, 0.1, 333.3, 20_000.7] {
        let tile =
            |name, x| body(name, Collider::rect(32.0, 32.0), vec2(origin + x, origin + 16.0));
        let feet = Collider::rect(20.0, 20.3).blocks("default");
        let hero = Body { on_hit, ..body("a", feet, vec2(origin, origin - 8.7)) };
        let (mut game, [hero, ..]) = scene([hero, tile("b", -16.0), tile("c", 16.0)]);
        assert_eq!([frame(&mut game), frame(&mut game)].concat(), HIT);
        assert_near(game.world()[hero].transform.position, vec2(origin, origin - 10.15));
    }
}

#[test]
fn a_moved_pair_is_measured_again() {
    let on_hit: Reaction = |world, me, _| world.transform_mut(me).unwrap().position.x -= 1.0;
    let (mut game, _) =
        scene([Body { on_hit, ..solid("a", 0.0) }, solid("b", 8.0), solid("c", -8.0)]);
    frame(&mut game);
    let depths: Vec<f32> =
        game.world().resource::<Log>().hits.iter().map(|hit| hit.depth).collect();
    assert_eq!(depths, [2.0, 2.0, 3.0, 3.0]);
}

#[test]
fn a_childs_collider_follows_its_ancestors() {
    let (mut game, [root, middle, b, _]) =
        scene([solid("root", 500.0), solid("middle", 300.0), solid("a", 100.0), solid("b", 0.0)]);
    game.world_mut().set_parent(middle, root).unwrap();
    game.world_mut().set_parent(b, middle).unwrap();
    assert_eq!(frame(&mut game), NOTHING);
    game.world_mut()[root].transform.position.x -= 95.0;
    assert_eq!(frame(&mut game), HIT);
}

#[test]
fn a_key_does_not_equal_the_same_field_of_another_type() {
    #[derive(Actor)]
    struct Post {
        transform: Transform,
        #[component(Collider::circle(1.0))]
        collider: Collider,
    }
    let (mut game, _) = scene([solid("a", 0.0)]);
    game.world_mut().spawn(Post::default());
    frame(&mut game);
    let hit = game.world().resource::<Log>().hits[0];
    assert!(
        hit.other_collider == Post::COMPONENTS.collider
            && hit.other_collider != Body::COMPONENTS.collider
    );
}

#[test]
fn a_first_receiver_that_destroys_itself_leaves_the_second_its_begin_and_its_end() {
    let coin = Body { on_begin: |world, me, _| world.destroy(me), ..trigger("a", 0.0) };
    let (mut game, _) = scene([coin, trigger("b", 8.0), trigger("c", -8.0)]);
    assert_eq!(frame(&mut game), ["a begin b", "b begin a", "b end a"]);
    assert_eq!(frame(&mut game), NOTHING);
}

#[test]
fn a_pair_is_skipped_or_measured_again_when_a_handler_changes_its_later_side() {
    fn last(world: &World) -> Handle<Body> {
        world.find_all::<Body>()[3]
    }
    let reactions: [Reaction; 3] = [
        |world, _, _| world.destroy(last(world)),
        |world, _, _| world.set_enabled(collider_of(last(world)), false),
        |world, _, _| world.transform_mut(last(world)).unwrap().position.x = 200.0,
    ];
    for on_hit in reactions {
        for pair in [solid, trigger] {
            let first = Body { on_hit, ..solid("a", 0.0) };
            let (mut game, _) = scene([first, solid("b", 8.0), pair("c", 100.0), pair("d", 108.0)]);
            assert_eq!(frame(&mut game), HIT);
        }
    }
}

#[test]
fn ends_come_after_the_begins_of_later_pairs_and_in_spawn_order() {
    let (mut game, [_, b, _, d, _, f]) = scene([
        trigger("a", 0.0),
        trigger("b", 50.0),
        trigger("c", 100.0),
        trigger("d", 108.0),
        trigger("e", 200.0),
        trigger("f", 250.0),
    ]);
    assert_eq!(frame(&mut game), ["c begin d", "d begin c"]);
    game.world_mut()[b].transform.position.x = 8.0;
    assert_eq!(frame(&mut game), BEGIN);
    [b, d, f].into_iter().for_each(|body| game.world_mut()[body].transform.position.x -= 42.0);
    assert_eq!(
        frame(&mut game),
        ["e begin f", "f begin e", "a end b", "b end a", "c end d", "d end c"]
    );
}
