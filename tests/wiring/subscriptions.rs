//! Publishing, subscribing and `#[listen]`.

use actor_core::prelude::*;
use actor_core::{Bundle, Outbox};

use crate::*;

/// It has no serde traits, and needs none.
#[derive(Message, Clone)]
struct Changed;

#[derive(Message, Clone)]
struct Secret;

#[component(publishes(Changed))]
#[derive(Clone, Default, Serialize, Deserialize)]
struct Gauge;

#[behavior]
impl Gauge {
    fn begin_play(&self, out: &mut Outbox) {
        out.publish(Changed);
    }

    fn end_play(&self, out: &mut Outbox) {
        out.publish(Changed);
    }
}

#[derive(Actor, Clone, Default, Serialize, Deserialize)]
struct Boiler {
    transform: Transform,
    #[component]
    gauges: [Gauge; 1],
}

/// What a listener does when it hears.
#[derive(Clone, Default, Serialize, Deserialize)]
enum Reaction {
    #[default]
    Nothing,
    Subscribe(Target, Target),
    Unsubscribe(Target, Target),
}

#[component]
#[derive(Clone, Default, Serialize, Deserialize)]
struct Ear(char, Reaction);

#[behavior]
impl Ear {
    fn on_changed(this: &mut Live<Self>, _: Changed) -> Result<(), Error> {
        let name = this.0;
        this.world.resource_mut::<Log>().add(name);
        match std::mem::take(&mut this.1) {
            Reaction::Nothing => Ok(()),
            Reaction::Subscribe(source, listener) => {
                this.world.subscribe::<Changed>(source, listener)
            }
            Reaction::Unsubscribe(source, listener) => {
                this.world.unsubscribe::<Changed>(source, listener);
                Ok(())
            }
        }
    }
}

fn listener(world: &mut World, name: char) -> Target {
    world.spawn(Blank::default().with(Ear(name, Reaction::Nothing))).into()
}

fn heard(world: &mut World, source: impl Into<Target>) -> String {
    world.publish(source.into(), Changed);
    logged(world)
}

#[test]
fn listeners_hear_once_and_in_the_order_of_subscribing() {
    let mut game = game();
    let world = game.world_mut();
    let boiler = world.spawn(Boiler::default());
    let (gauge, other) =
        (boiler.component(Boiler::COMPONENTS.gauges[0]), world.attach(boiler, Gauge).unwrap());
    let [a, b, c] = ['a', 'b', 'c'].map(|name| listener(world, name));
    let ear = world.component_handle::<Ear>(a.actor()).unwrap().into();
    for (source, listener) in [
        (Target::from(gauge), c),
        (gauge.into(), ear),
        (boiler.into(), b),
        (boiler.into(), a),
        (boiler.into(), c),
        (boiler.into(), b),
    ] {
        world.subscribe::<Changed>(source, listener).unwrap();
    }
    let mut game = reloaded(&game);
    let world = game.world_mut();
    assert_eq!(
        [heard(world, gauge), heard(world, other), heard(world, boiler)],
        ["c a b", "b a c", "c a b"]
    );
    world.unsubscribe::<Changed>(gauge, c);
    world.set_active(b.actor(), false);
    assert_eq!(heard(world, gauge), "a c");
}

#[test]
fn a_change_during_a_publish_counts_only_if_it_ends_one() {
    let mut game = game();
    let world = game.world_mut();
    let boiler = world.spawn(Boiler::default()).into();
    let [a, b, c, d, e] = ['a', 'b', 'c', 'd', 'e'].map(|name| listener(world, name));
    let reactions = [
        Reaction::Unsubscribe(boiler, a),
        Reaction::Unsubscribe(boiler, c),
        Reaction::Nothing,
        Reaction::Unsubscribe(boiler, b),
        Reaction::Subscribe(boiler, c),
    ];
    for (listener, reaction) in [a, b, c, d, e].into_iter().zip(reactions) {
        world.subscribe::<Changed>(boiler, listener).unwrap();
        world.component_mut::<Ear>(listener.actor()).unwrap().1 = reaction;
    }
    assert_eq!([heard(world, boiler), heard(world, boiler)], ["a b d e", "d e c"]);
}

#[test]
fn a_subscription_ends_with_either_side_and_crosses_levels_with_both() {
    let mut game = game();
    let world = game.world_mut();
    let source = world.spawn(Blank::default());
    let [gauge, brief] = [(); 2].map(|()| world.attach(source, Gauge).unwrap());
    let [a, b, c] = ['a', 'b', 'c'].map(|name| listener(world, name));
    for (source, listener) in [(gauge, a), (gauge, b), (brief, c)] {
        world.subscribe::<Changed>(source, listener).unwrap();
    }
    world.detach(brief).unwrap();
    assert_eq!(
        [logged(world), heard(world, brief)],
        ["c", ""],
        "it can publish as it ends, and not after"
    );
    world.set_persistent(source, true);
    world.set_persistent(b.actor(), true);
    world.open(Level::new("next"));
    assert_eq!(heard(step(&mut game), gauge), "b");
    game.world_mut().destroy(source);
    assert_eq!(logged(step(&mut game)), "b");
    assert!(!game.save_to_string().unwrap().contains("subscriptions"));
}

#[test]
fn a_component_is_heard_from_its_last_hook_however_it_ends() {
    #[component(publishes(Changed))]
    struct Fuse;

    #[behavior]
    impl Fuse {
        fn on_destroyed(&self, _: Destroyed, out: &mut Outbox) {
            out.publish(Changed);
        }
    }

    let mut game = game();
    let world = game.world_mut();
    let source = world.spawn(Blank::default());
    let [detached, _] = [(); 2].map(|()| world.attach(source, Fuse).unwrap());
    let a = listener(world, 'a');
    world.subscribe::<Changed>(source, a).unwrap();
    world.detach(detached).unwrap();
    assert_eq!([logged(world), heard(world, detached)], ["a", ""]);
    world.destroy(source);
    assert_eq!(logged(step(&mut game)), "a");
}

#[test]
fn mistakes_are_refused_in_the_compilers_words() {
    let mut game = game();
    let world = game.world_mut();
    let (boiler, blank, ear) =
        (world.spawn(Boiler::default()), world.spawn(Blank::default()), listener(world, 'a'));
    assert_error(
        world.subscribe::<Changed>(blank, ear),
        ErrorKind::Wiring,
        "listens for `Changed`, which `Blank` does not publish",
    );
    assert_error(
        world.subscribe::<Changed>(boiler, blank),
        ErrorKind::Wiring,
        "`Blank` listens for `Changed`, but does not handle it",
    );
    assert_error(
        world.subscribe::<Changed>(boiler, ActorId::default()),
        ErrorKind::Stale,
        "is destroyed or gone",
    );
    world.publish(boiler, Secret);
    assert_error(
        game.step(0.0),
        ErrorKind::Wiring,
        "published `Secret`, which it does not declare",
    );
}

#[derive(Bundle, Clone, Default, Serialize, Deserialize)]
struct Wires {
    #[find]
    #[listen(Changed)]
    boilers: Vec<Handle<Boiler>>,
}

#[derive(Actor, Clone, Default, Serialize, Deserialize)]
struct Panel {
    transform: Transform,
    #[bundle]
    wires: Wires,
    #[component]
    ear: Ear,
}

#[test]
fn listen_subscribes_before_anyone_begins_play() {
    let panel = Panel { ear: Ear('p', Reaction::Nothing), ..Panel::default() };
    let mut game =
        game_of(Level::new("ship").actor(Boiler::default()).actor(panel).actor(Boiler::default()));
    assert_eq!(logged(game.world_mut()), "p p");
    let mut game = reloaded(&game);
    let late = game.world_mut().spawn(Boiler::default());
    assert_eq!(heard(step(&mut game), late), "");
}

#[component]
#[derive(Clone, Default, Serialize, Deserialize)]
struct Tracker {
    #[find(refresh, tag = "hot")]
    #[listen(Changed)]
    source: Option<ActorId>,
}

#[behavior]
impl Tracker {
    fn on_changed(&self, _: Changed, log: &mut Log) {
        log.add('t');
    }
}

#[test]
fn listen_follows_refresh() {
    let mut game = game();
    let world = game.world_mut();
    let owner = world.spawn(Blank::default());
    let tracker = world.attach(owner, Tracker::default()).unwrap();
    let boilers = [(); 3].map(|()| world.spawn(Boiler::default().tagged("hot")));
    let hears = |game: &mut Game| {
        *game = reloaded(game);
        logged(step(game));
        boilers.map(|boiler| heard(game.world_mut(), boiler).len())
    };
    assert_eq!(hears(&mut game), [1, 0, 0]);
    game.world_mut()[tracker].source = Some(boilers[2].id());
    assert_eq!(hears(&mut game), [0, 0, 1]);
    game.world_mut().unsubscribe::<Changed>(boilers[2], tracker);
    assert_eq!(hears(&mut game), [0, 0, 0], "it stays ended while the field holds that actor");
    game.world_mut().destroy(boilers[2]);
    assert_eq!(hears(&mut game), [1, 0, 0]);
    game.world_mut().subscribe::<Changed>(boilers[0], tracker).unwrap();
    game.world_mut()[tracker].source = Some(boilers[1].id());
    assert_eq!(hears(&mut game), [1, 1, 0], "a subscription of its own outlasts the field");

    game.world_mut()[tracker].source = Some(owner.id());
    assert_error(
        game.step(0.0),
        ErrorKind::Wiring,
        "`Tracker` listens for `Changed`, which `Blank` does not publish",
    );
    assert_eq!(hears(&mut game), [1, 0, 0], "the mistake is reported once");
}

#[test]
fn an_actor_hears_its_own_components_by_subscribing_to_itself() {
    let mut game = game();
    let world = game.world_mut();
    let boiler = world.spawn(Boiler::default().with(Ear('a', Reaction::Nothing)));
    world.subscribe::<Changed>(boiler, boiler).unwrap();
    assert_eq!(heard(world, boiler), "a");
}

#[test]
fn a_listener_in_the_place_of_the_source_is_pointed_out() {
    let mut game = game();
    let world = game.world_mut();
    let (boiler, ear) = (world.spawn(Boiler::default()), listener(world, 'a'));
    assert_error(
        world.subscribe::<Changed>(ear, boiler),
        ErrorKind::Wiring,
        "`Boiler` publishes `Changed` and `Blank` handles it, but `subscribe` takes the source first",
    );
    world.publish(ear, Changed);
    assert_error(
        game.step(1.0),
        ErrorKind::Wiring,
        "call `send`, since `publish` takes the source",
    );
}

#[test]
fn subscribing_to_a_built_in_message_fails_and_names_the_alternative() {
    let mut game = game();
    let world = game.world_mut();
    let (boiler, ear) = (world.spawn(Boiler::default()), listener(world, 'a'));
    assert_error(world.subscribe::<Destroyed>(boiler, ear), ErrorKind::Wiring, "`watch` it");
    assert_error(world.subscribe::<Hit>(boiler, ear), ErrorKind::Wiring, "handle it in `Boiler`");
}
