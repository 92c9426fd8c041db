//! One minimal test for each bug that the random programs have found.

use actor_core::prelude::*;

#[derive(Resource, Default)]
struct Log(Vec<String>);

#[derive(Message, Clone)]
struct Call;

#[derive(Actor, Default)]
struct Prop {
    transform: Transform,
}

type Reaction = fn(&mut World, ActorId);

/// A component that logs its hooks.
#[component]
struct Spy {
    name: &'static str,
    /// The name of a hook, and a reaction to run the first time that the hook is called.
    trigger: Option<(&'static str, Reaction)>,
}

fn spy(name: &'static str) -> Spy {
    Spy { name, trigger: None }
}

impl Spy {
    fn on(self, hook: &'static str, reaction: Reaction) -> Self {
        Self { trigger: Some((hook, reaction)), ..self }
    }

    fn record(this: &mut Live<Self>, hook: &str) {
        let (line, id) = (format!("{} {hook}", this.name), this.id());
        this.world.resource_mut::<Log>().0.push(line);
        if let Some((_, react)) = this.trigger.take_if(|(trigger, _)| *trigger == hook) {
            react(this.world, id);
        }
    }
}

#[behavior]
impl Spy {
    fn on_created(this: &mut Live<Self>, _: Created) {
        Self::record(this, "created");
    }

    fn on_initialized(this: &mut Live<Self>, _: Initialized) {
        Self::record(this, "initialized");
    }

    fn begin_play(this: &mut Live<Self>) {
        Self::record(this, "begins");
    }

    fn tick(this: &mut Live<Self>) {
        Self::record(this, "ticks");
    }

    fn end_play(this: &mut Live<Self>) {
        Self::record(this, "ends");
    }

    fn on_call(this: &mut Live<Self>, _: Call) {
        Self::record(this, "hears");
    }

    fn on_ended(this: &mut Live<Self>, _: Ended) {
        Self::record(this, "mourns");
    }

    fn on_level_changed(this: &mut Live<Self>, _: LevelChanged) {
        Self::record(this, "crosses");
    }
}

fn new_game() -> Game {
    Game::builder().resource(Log::default()).build(Level::new("first")).unwrap()
}

/// Returns the log lines of these hooks, in order.
fn logged<'w>(world: &'w World, hooks: &[&str]) -> Vec<&'w str> {
    let lines = world.resource::<Log>().0.iter().map(String::as_str);
    lines.filter(|line| hooks.iter().any(|hook| line.ends_with(hook))).collect()
}

#[test]
fn a_disabled_leader_does_not_delay_a_broadcast() -> Result<(), Error> {
    let mut game = new_game();
    let world = game.world_mut();
    let follower = world.spawn(Prop::default().with(spy("follower")));
    let other = world.spawn(Prop::default().with(spy("other")));
    let leader = world.attach(other, spy("leader"))?;
    world.tick_after(follower, leader)?;
    world.set_enabled(leader, false);
    world.broadcast(Call);
    assert_eq!(logged(world, &["hears"]), ["follower hears", "other hears"]);
    Ok(())
}

#[test]
fn a_delayed_actor_leaves_a_component_of_another_group_in_place() -> Result<(), Error> {
    let mut game = new_game();
    let world = game.world_mut();
    let follower = world.spawn(Prop::default().with(spy("along")));
    let apart = world.attach(follower, spy("apart"))?;
    let leader = world.spawn(Prop::default().with(spy("leader")));
    world.set_tick_group(apart, TickGroup::PostPhysics);
    world.set_tick_group(leader, TickGroup::PostUpdateWork);
    world.tick_after(follower, leader)?;
    game.step(0.0)?;
    assert_eq!(logged(game.world(), &["ticks"]), ["apart ticks", "leader ticks", "along ticks"]);
    Ok(())
}

#[test]
fn a_component_that_wakes_its_actor_is_initialized_before_it_begins() -> Result<(), Error> {
    let mut game = new_game();
    let world = game.world_mut();
    let actor = world.spawn(Prop::default());
    world.set_active(actor, false);
    world.attach(actor, spy("waker").on("created", |world, me| world.set_active(me, true)))?;
    assert_eq!(logged(world, &["initialized", "begins"]), ["waker initialized", "waker begins"]);
    Ok(())
}

#[test]
fn objects_passed_over_as_stopped_begin_when_a_sibling_lifts_the_stop() -> Result<(), Error> {
    let mut game = new_game();
    let world = game.world_mut();
    world.set_state(WorldState::Stopped);
    let actor = world.spawn_deferred(Prop::default().with(spy("held")));
    let starter = spy("starter").on("begins", |world, _| world.set_state(WorldState::Running));
    let starter = world.attach(actor, starter)?;
    world.set_always_run(starter, true);
    world.finish_spawning(actor);
    assert!(world.has_begun_play(actor));
    assert_eq!(logged(world, &["begins"]), ["starter begins", "held begins"]);
    Ok(())
}

#[test]
fn an_actor_activated_while_a_stop_is_lifted_begins_inside_the_call() {
    let mut game = new_game();
    let world = game.world_mut();
    world.set_state(WorldState::Stopped);
    world.spawn(Prop::default().with(spy("waker").on("begins", |world, _| {
        let sleeper = world.tagged("sleeper")[0];
        world.set_active(sleeper, true);
        assert!(world.has_begun_play(sleeper));
    })));
    let sleeper = world.spawn(Prop::default().tagged("sleeper"));
    world.set_active(sleeper, false);
    world.set_state(WorldState::Running);
    assert!(world.has_begun_play(sleeper));
}

#[test]
fn a_watcher_that_was_deferred_is_told_once_and_in_its_turn() -> Result<(), Error> {
    let mut game = new_game();
    let world = game.world_mut();
    let watched = world.spawn(Prop::default());
    let late = world.spawn_deferred(Prop::default().with(spy("late")));
    let early = world.spawn(Prop::default().with(spy("early")));
    world.watch(watched, late);
    world.watch(watched, early);
    world.finish_spawning(late);
    world.watch(watched, late);
    world.destroy(watched);
    game.step(0.0)?;
    assert_eq!(logged(game.world(), &["mourns"]), ["early mourns", "late mourns"]);
    Ok(())
}

#[test]
fn a_survivor_put_under_a_closing_inactive_parent_is_active_in_the_next_level() -> Result<(), Error>
{
    let mut game = new_game();
    let world = game.world_mut();
    let survivor = world.spawn(Prop::default().tagged("survivor"));
    let parent = world.spawn(Prop::default().tagged("parent"));
    world.spawn(Prop::default().with(spy("meddler").on("ends", |world, _| {
        world.set_parent(world.tagged("survivor")[0], world.tagged("parent")[0]).unwrap();
    })));
    world.set_persistent(survivor, true);
    world.set_active(parent, false);
    world.open(Level::new("second"));
    game.step(0.0)?;
    assert_eq!(game.world().parent(survivor), None);
    assert!(game.world().is_active(survivor));
    Ok(())
}

#[test]
fn a_component_attached_in_the_new_level_gets_no_level_changed() -> Result<(), Error> {
    let mut game = new_game();
    let world = game.world_mut();
    let veteran = spy("veteran").on("crosses", |world, me| _ = world.attach(me, spy("recruit")));
    let survivor = world.spawn(Prop::default().with(veteran));
    world.set_persistent(survivor, true);
    world.open(Level::new("second"));
    game.step(0.0)?;
    let expected = ["veteran begins", "veteran crosses", "recruit begins"];
    assert_eq!(logged(game.world(), &["begins", "crosses"]), expected);
    Ok(())
}
