//! Overlap queries: their filters, and that they see every earlier change to a transform or collider.

use actor_core::prelude::*;

use crate::scene::*;

fn actors_at(world: &World, x: f32) -> Vec<ActorId> {
    world.query(&Collider::circle(1.0), vec2(x, 0.0), Filter::all())
}

#[test]
fn a_filter_goes_by_channel_alone() {
    let on = |channel: &str| body("a", Collider::circle(5.0).channel(channel), Vec2::ZERO);
    let (game, [wall, enemy, other]) = scene([on("wall"), on("enemy"), on("other")]);
    let probe = Collider::circle(1.0).blocks("other");
    let query = |filter: Filter| game.world().query(&probe, Vec2::ZERO, filter);
    assert_eq!(query("wall".into()), [wall]);
    assert_eq!(query(["a", "b", "c", "d", "enemy", "wall"].into()), [wall, enemy]);
    assert_eq!(query(Filter::all().ignore(wall)), [enemy, other]);
    assert!(query(Filter::from("wall").ignore(wall)).is_empty());
}

#[test]
fn a_query_sees_a_write_made_earlier_in_the_same_hook() {
    #[derive(Actor)]
    struct Jumper {
        transform: Transform,
        #[component(Collider::circle(1.0))]
        body: Collider,
        seen: Vec<usize>,
    }
    #[behavior]
    impl Jumper {
        fn tick(this: &mut Live<Self>) {
            let look = |this: &mut Live<Self>| {
                let seen = actors_at(this.world, 100.0).len();
                this.seen.push(seen);
            };
            look(this);
            this.transform.position.x = 100.0;
            look(this);
            this.body.offset.position.y = 10.0;
            look(this);
            this.me().body.shape = Geometry::circle(20.0);
            look(this);
        }
    }
    let (mut game, []) = scene([]);
    let jumper = game.world_mut().spawn(Jumper::default());
    frame(&mut game);
    assert_eq!(game.world()[jumper].seen, [0, 1, 0, 1]);
}

#[test]
fn a_query_sees_every_way_of_writing() {
    const AWAY: Transform = Transform::from_position(vec2(100.0, 0.0));
    type Write = fn(&mut World, Handle<Body>, Handle<Body>);
    let writes: [Write; 8] = [
        |world, a, _| world[a].transform = AWAY,
        |world, a, _| *world.transform_mut(a).unwrap() = AWAY,
        |world, a, _| world.live(a).unwrap().transform = AWAY,
        |world, a, b| world.get_pair_mut(b, a).unwrap().1.transform = AWAY,
        |world, _, _| world.iter_mut::<Body>().next().unwrap().1.transform = AWAY,
        |world, _, _| world.each_mut::<Collider>().next().unwrap().1.offset = AWAY,
        |world, a, _| world.component_mut::<Collider>(a).unwrap().offset = AWAY,
        |world, a, _| world[a.component(Body::COMPONENTS.collider)].offset = AWAY,
    ];
    for (index, write) in writes.into_iter().enumerate() {
        let (mut game, [a, b]) = scene([solid("a", 0.0), solid("b", -50.0)]);
        assert_eq!(actors_at(game.world(), 0.0), [a]);
        write(game.world_mut(), a, b);
        assert_eq!(
            [actors_at(game.world(), 0.0).len(), actors_at(game.world(), 100.0).len()],
            [0, 1],
            "way {index}"
        );
    }
}

#[test]
fn a_query_sees_what_the_fast_path_moved() {
    #[derive(Actor)]
    struct Slider {
        transform: Transform,
        #[component(Collider::circle(1.0))]
        body: Collider,
    }
    #[behavior]
    impl Slider {
        fn tick(&mut self) {
            self.transform.position.x += 100.0;
        }
    }
    let (mut game, [child]) = scene([solid("child", 50.0)]);
    let [alone, parent] = [(); 2].map(|()| game.world_mut().spawn(Slider::default()));
    game.world_mut().set_parent(child, parent).unwrap();
    for x in [100.0, 200.0] {
        frame(&mut game);
        assert_eq!(actors_at(game.world(), x), [alone, parent]);
        assert_eq!(actors_at(game.world(), x + 50.0), [child]);
    }
}

#[test]
fn queries_omit_what_is_destroyed_deferred_disabled_or_inactive() {
    let (mut game, [destroyed, disabled, inactive, plain]) =
        scene([(); 4].map(|()| solid("a", 0.0)));
    let world = game.world_mut();
    assert_eq!(actors_at(world, 0.0).len(), 4);
    let deferred = world.spawn_deferred(solid("a", 0.0));
    world.destroy(destroyed);
    world.set_enabled(disabled.component(Body::COMPONENTS.collider), false);
    world.set_active(inactive, false);
    assert_eq!(actors_at(world, 0.0), [plain]);
    world.finish_spawning(deferred);
    assert_eq!(actors_at(world, 0.0), [plain, deferred]);
}

#[test]
fn overlapping_and_contacts_are_up_to_date_and_skip_ignored_pairs() {
    let ghost = body("ghost", Collider::circle(5.0).channel("ghost"), Vec2::ZERO);
    let (mut game, [a, b, c, _]) =
        scene([trigger("a", 0.0), trigger("b", 8.0), solid("c", -8.0), ghost]);
    assert_eq!(game.world().overlapping(a), [b, c]);
    let contacts = |game: &Game| -> Vec<_> {
        game.world().contacts().map(|c| (c.actor, c.other, c.response, c.normal, c.depth)).collect()
    };
    let blocked = (a.id(), c.id(), Response::Block, Vec2::X, 2.0);
    assert_eq!(contacts(&game), [(a.id(), b.id(), Response::Overlap, -Vec2::X, 2.0), blocked]);

    game.world_mut()[b].transform.position.x = 50.0;
    assert_eq!(game.world().overlapping(a), [c]);
    assert_eq!(contacts(&game), [blocked]);
}

#[test]
fn a_filter_that_lives_long_can_stand_in_for_one_made_of_local_names() {
    let (everything, name): (Filter<'static>, _) = (Filter::all(), String::from("wall"));
    let mut game = Game::new(Level::new("range")).unwrap();
    #[derive(Actor, Default)]
    struct Rock {
        transform: Transform,
    }
    game.world_mut().spawn(Rock::default().with(Collider::circle(1.0).channel("rock")));
    let hits = [everything, Filter::from(name.as_str())]
        .map(|filter| game.world().raycast(vec2(-5.0, 0.0), Vec2::X, 9.0, filter).is_some());
    assert_eq!(hits, [true, false]);
}
