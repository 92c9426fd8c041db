//! Pairs, instigators, cancelling timers, the full enabled state, and handles to siblings.

use actor_core::prelude::*;

use crate::*;

#[component]
#[derive(Clone, Default, Serialize, Deserialize)]
struct Left(u32);

#[component]
#[derive(Clone, Default, Serialize, Deserialize)]
struct Right(u32);

#[derive(Actor, Clone, Default, Serialize, Deserialize)]
struct Both {
    transform: Transform,
    #[component]
    right: Right,
    #[component]
    lefts: [Left; 2],
}

#[derive(Actor, Clone, Default, Serialize, Deserialize)]
struct Half {
    transform: Transform,
    #[component]
    left: Left,
}

#[test]
fn each_pair_has_the_first_of_each_wherever_they_are_stored() {
    let mut game = game();
    let world = game.world_mut();
    let both =
        |number| Both { right: Right(number), lefts: [Left(number), Left(0)], ..Both::default() };
    world.spawn(Blank::default().with(Right(1)).with(Left(1)));
    world.spawn(both(2));
    world.spawn(Half::default());
    world.spawn(Half { left: Left(3), ..Half::default() }.with(Left(0)).with(Right(3)));
    let gone = world.spawn(both(0));
    world.spawn(Blank::default().with(Right(0)));
    world.spawn(both(4).with(Right(0)));
    world.destroy(gone);
    for (_, left, right) in world.each_pair_mut::<Left, Right>() {
        left.0 += 10 * right.0;
    }
    let pairs =
        Vec::from_iter(world.each_pair::<Left, Right>().map(|(_, left, right)| (left.0, right.0)));
    assert_eq!(pairs, [(11, 1), (22, 2), (33, 3), (44, 4)]);
    let twins = Vec::from_iter(
        world.each_pair_mut::<Left, Left>().map(|(_, first, second)| (first.0, second.0)),
    );
    assert_eq!(twins, [(22, 0), (33, 0), (44, 0)]);
}

#[test]
fn an_instigator_is_the_first_cause_and_outlasts_it() {
    let mut game = game();
    let world = game.world_mut();
    let hero = world.spawn(Blank::default());
    let shell = world.spawn(Blank::default().at(Vec2::X).instigated_by(hero));
    let shard = world.spawn(Blank::default().into_spawn().instigated_by(shell));
    let unrelated = world.spawn(Blank::default().tagged("plain"));
    world.destroy(hero);
    world.destroy(shell);
    step(&mut game);
    let game = reloaded(&game);
    assert_eq!(
        [shard, shell, unrelated].map(|it| game.world().instigator(it)),
        [Some(hero.id()), None, None]
    );
}

#[derive(Message, Clone, Serialize, Deserialize)]
struct Chime(u32);

#[behavior]
impl Left {
    fn on_chime(this: &mut Live<Self>, chime: Chime) {
        this.world.resource_mut::<Log>().add(chime.0);
        this.world.cancel_timers(this.component_id());
    }
}

#[test]
fn cancelling_takes_the_timers_of_exactly_one_object() {
    let mut game = game();
    let world = game.world_mut();
    let (half, other) = (world.spawn(Half::default()), world.spawn(Half::default()));
    let left = half.component(Half::COMPONENTS.left);
    for round in 0..200 {
        let timers = [world.after(0.5, half, Chime(round)), world.every(0.5, half, Chime(round))];
        world.cancel_timers(half);
        assert_eq!(timers.map(|timer| world.time_left(timer)), [None; 2]);
    }
    world.every(0.1, left, Chime(1));
    world.after(0.2, left, Chime(2));
    world.after(0.3, other, Chime(3));
    world.cancel_timers(half);
    world.after(0.4, half, Chime(4));
    assert_eq!(logged(step(&mut game)), "1 3 4");
}

#[test]
fn enabled_in_the_world_counts_every_switch() {
    let mut game = game();
    let world = game.world_mut();
    let parent = world.spawn(Blank::default());
    let half = world.spawn(Half::default().child_of(parent));
    let left = half.component(Half::COMPONENTS.left);
    let state = |world: &World| [world.is_enabled_in_world(half), world.is_enabled_in_world(left)];
    world.set_enabled(left, false);
    assert_eq!(state(world), [true, false]);
    world.set_enabled(left, true);
    world.set_active(parent, false);
    assert_eq!(state(world), [false, false]);
    world.set_active(parent, true);
    world.set_state(WorldState::Paused);
    assert_eq!(state(step(&mut game)), [true, true]);
    game.world_mut().set_state(WorldState::Stopped);
    game.world_mut().set_always_run(left, true);
    assert_eq!(state(step(&mut game)), [false, true]);
}

#[component(requires(Left))]
#[derive(Default)]
struct Pointer(ComponentHandle<Left>);

#[behavior]
impl Pointer {
    fn on_hit(this: &mut Live<Self>, hit: Hit) {
        this.0 = Live::sibling_handle::<Left>(this);
        this.transform_mut().position += hit.normal * hit.depth;
    }
}

#[derive(Actor, Default)]
struct Signpost {
    transform: Transform,
    #[component]
    lefts: [Left; 2],
    #[component]
    #[wire(Left = lefts[1])]
    pointer: Pointer,
}

#[test]
fn a_made_up_hit_reaches_a_handler_which_gets_its_wired_sibling() {
    let mut game = game();
    let world = game.world_mut();
    let post = world.spawn(Signpost::default());
    let (other, collider) = Default::default();
    world.send(post, Hit::new(other, collider, collider, Vec2::X, 3.0, Vec2::ZERO));
    assert_eq!(
        (world[post].pointer.0, world[post].transform.position.x),
        (post.component(Signpost::COMPONENTS.lefts[1]), 3.0)
    );
}
