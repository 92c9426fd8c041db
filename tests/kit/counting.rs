//! `FrameTimer` and `StateMachine`.

use actor_core::prelude::*;

use crate::support::*;

#[test]
fn a_frame_timer_fires_on_its_nth_tick() {
    assert_eq!(
        Fixture::new(rig(0.0, 0.0).with(FrameTimer::looping(3))).run(7, 0.0),
        "frame 3, frame 6"
    );
    let mut once = Fixture::new(rig(0.0, 0.0).with(FrameTimer::once(3)));
    assert_eq!(once.run(7, 9.0), "frame 3");
    once.component::<FrameTimer>().restart();
    assert_eq!(once.run(7, 9.0), "frame 10");
}

#[test]
fn a_frame_timer_stops_while_paused_or_disabled() {
    let mut fixture = Fixture::new(rig(0.0, 0.0).with(FrameTimer::once(3)));
    let timer = fixture.game.world().component_ids(fixture.actor).next().unwrap();
    fixture.game.world_mut().set_paused(true);
    fixture.run(5, 1.0);
    fixture.game.world_mut().set_paused(false);
    fixture.game.world_mut().set_enabled(timer, false);
    assert_eq!(
        (fixture.run(5, 1.0), fixture.component::<FrameTimer>().ticks_left()),
        ("".into(), 3)
    );
}

fn door(machine: StateMachine<Door>) -> Fixture {
    let mut fixture = Fixture::new(rig(0.0, 0.0).with(machine));
    assert_eq!(fixture.run(0, 0.0), "enter Shut");
    fixture
}

#[test]
fn a_change_exits_then_enters_and_setting_the_same_state_does_nothing() {
    let mut fixture = door(StateMachine::new(Door::Shut));
    assert!(
        [Door::Open, Door::Open, Door::Locked]
            .into_iter()
            .all(|to| fixture.component::<StateMachine<Door>>().set(to))
    );
    assert_eq!(fixture.run(30, 1.0 / 60.0), "exit Shut, enter Open, exit Open, enter Locked");
    fixture.component::<StateMachine<Door>>().set(Door::Locked);
    assert_eq!(
        (fixture.run(1, 0.25), fixture.component::<StateMachine<Door>>().time_in_state()),
        ("".into(), 0.75)
    );
}

#[test]
fn only_listed_changes_are_allowed_once_any_is_listed() {
    let mut fixture = door(StateMachine::new(Door::Shut).allow(Door::Shut, Door::Locked));
    assert_eq!(
        [Door::Open, Door::Locked, Door::Shut]
            .map(|to| fixture.component::<StateMachine<Door>>().set(to)),
        [false, true, false]
    );
    assert_eq!(fixture.run(1, 0.0), "exit Shut, enter Locked");
}

#[test]
fn a_change_made_by_a_handler_is_reported_after_the_current_one() {
    let mut fixture = door(StateMachine::new(Door::Shut));
    fixture.rig().react = Some(|world, id, _| {
        _ = world.component_mut::<StateMachine<Door>>(id).unwrap().set(Door::Locked)
    });
    fixture.component::<StateMachine<Door>>().set(Door::Open);
    assert_eq!(fixture.run(1, 0.0), "exit Shut, enter Open, exit Open, enter Locked");
}

#[test]
fn a_lifespan_counts_from_being_enabled_and_crosses_a_save() {
    #[derive(Actor, Default, serde::Serialize, serde::Deserialize)]
    struct Puff {
        transform: Transform,
    }

    let mut game =
        Game::new(Level::new("sky").actor(Puff::default().with(Lifespan::new(1.0)))).unwrap();
    let puff = game.world().find::<Puff>().unwrap();
    let span = game.world().component_handle::<Lifespan>(puff).unwrap();
    let mut lives_after = |enabled, seconds| {
        game.world_mut().set_enabled(span, enabled);
        game.step(seconds).unwrap();
        game.load_from_str(&game.save_to_string().unwrap()).unwrap();
        game.world().is_alive(puff)
    };
    assert_eq!(
        [
            lives_after(true, 0.75),
            lives_after(false, 5.0),
            lives_after(true, 0.75),
            lives_after(true, 0.25)
        ],
        [true, true, true, false]
    );
}
