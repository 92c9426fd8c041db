//! `Animation`: clips, their events, and transitions.

use actor_core::Rng;
use actor_core::prelude::*;

use crate::support::*;

fn playing(animation: Animation) -> Fixture {
    Fixture::new(rig(0.0, 0.0).with(sheet()).with(animation))
}

fn playing_clip(clip: Clip) -> Fixture {
    playing(Animation::new().clip("clip", clip))
}

/// Steps `count` times, and returns the sprite's frame from before each step.
fn frames(fixture: &mut Fixture, count: usize, dt: f32) -> Vec<u32> {
    let next = |_| {
        let frame = fixture.component::<Sprite>().frame;
        fixture.game.step(dt).unwrap();
        frame
    };
    (0..count).map(next).collect()
}

/// A one-second clip with events at its start, middle and end, which are declared out of order.
fn eventful() -> Clip {
    Clip::once(0..4, 4.0).event(1.0, "last").event(0.0, "first").event(0.5, "middle")
}

#[test]
fn each_event_fires_once_and_in_order_however_long_the_steps() {
    for (steps, dt) in [(8, 0.25), (1, 2.0), (120, 1.0 / 60.0)] {
        assert_eq!(playing_clip(eventful()).run(steps, dt), "first, middle, last, clip finished");
    }
}

#[test]
fn an_event_does_not_repeat_while_time_does_not_advance() {
    let mut fixture = playing_clip(eventful());
    assert_eq!(fixture.run(2, 0.25), "first, middle");
    assert_eq!(fixture.run(3, 0.0), "");
    fixture.game.world_mut().set_paused(true);
    assert_eq!(fixture.run(3, 1.0), "");
    fixture.game.world_mut().set_paused(false);
    assert_eq!(fixture.run(1, 0.25), "");
}

#[test]
fn a_one_shot_holds_its_last_frame_for_its_full_time_and_finishes_once() {
    let mut fixture = playing_clip(Clip::once(4..8, 4.0));
    assert_eq!(frames(&mut fixture, 3, 0.25), [4, 5, 6]);
    assert_eq!((fixture.run(1, 0.249), fixture.run(1, 0.001)), ("".into(), "clip finished".into()));
    assert_eq!((frames(&mut fixture, 2, 5.0), fixture.run(0, 0.0)), (vec![7, 7], "".into()));
    assert!(fixture.component::<Animation>().is_finished());
}

#[test]
fn loops_repeat_and_ping_pongs_turn_round_without_doubling_the_ends() {
    assert_eq!(frames(&mut playing_clip(Clip::looping(1..4, 10.0)), 7, 0.1), [1, 2, 3, 1, 2, 3, 1]);
    assert_eq!(
        frames(&mut playing_clip(Clip::ping_pong(1..4, 10.0)), 7, 0.1),
        [1, 2, 3, 2, 1, 2, 3]
    );
    let clip = Clip::ping_pong(0..3, 1.0).event(0.0, "a").event(1.0, "b").event(2.0, "c");
    assert_eq!(playing_clip(clip).run(1, 4.5), "a, b, c, b, a");
}

#[test]
fn playing_the_current_clip_does_not_restart_it() {
    let mut fixture = playing_clip(Clip::once(0..4, 1.0));
    fixture.run(1, 2.0);
    fixture.component::<Animation>().play("clip");
    assert_eq!(frames(&mut fixture, 2, 1.0), [2, 3]);
}

#[test]
fn the_next_clip_and_a_transition_get_the_time_that_is_left_over() {
    let animation = Animation::new()
        .clip("draw", Clip::once([1], 1.0).then("aim"))
        .clip("aim", Clip::looping(2..5, 1.0))
        .clip("lower", Clip::looping([9], 1.0))
        .clip("rest", Clip::looping(10..13, 1.0))
        .transition("aim", "rest", "lower");
    let mut fixture = playing(animation);
    assert_eq!(
        (fixture.run(1, 2.5), fixture.component::<Sprite>().frame),
        ("draw finished".into(), 3)
    );
    for _ in 0..2 {
        fixture.component::<Animation>().play("rest");
        assert_eq!((fixture.run(1, 0.25), fixture.component::<Sprite>().frame), ("".into(), 9));
    }
    assert_eq!(
        (fixture.run(1, 1.5), fixture.component::<Sprite>().frame),
        ("lower finished".into(), 11)
    );
}

#[test]
fn a_handler_can_change_the_clip_in_the_middle_of_a_long_step() {
    let mut fixture =
        playing(Animation::new().clip("clip", eventful()).clip("other", Clip::looping(8..12, 4.0)));
    fixture.rig().react = Some(|world, id, line| {
        if line == "middle" {
            world.component_mut::<Animation>(id).unwrap().play("other");
        }
    });
    assert_eq!(
        (fixture.run(1, 1.0), fixture.component::<Sprite>().frame),
        ("first, middle".into(), 10)
    );
}

#[test]
fn bad_clips_give_errors_and_never_hang() {
    let mut fixture = playing_clip(Clip::looping([], f32::NAN).event(f32::NAN, "only"));
    assert_eq!(fixture.run(2, 1.0), "only");
    fixture.component::<Animation>().play("clpi");
    assert!(
        fixture
            .game
            .step(0.1)
            .unwrap_err()
            .to_string()
            .ends_with(r#"there is no clip "clpi", only ["clip"]"#)
    );

    let error = playing_clip(Clip::once([], 1.0).then("clip")).game.step(0.1).unwrap_err();
    assert!(
        error.to_string().contains("`Animation`") && error.to_string().contains("more than 100000")
    );
}

#[test]
fn one_long_step_and_many_short_ones_agree() {
    let rng = &mut Rng::new(1);
    for _ in 0..300 {
        let mut animation = Animation::new();
        for name in ["a", "b", "c"] {
            let make: [fn(std::ops::Range<u32>, f32) -> Clip; 3] =
                [Clip::once, Clip::looping, Clip::ping_pong];
            let mut clip = rng.pick(&make).unwrap()(
                0..rng.range(1..7),
                *rng.pick(&[4.0, 7.0, 12.0, 30.0]).unwrap(),
            );
            for event in 0..rng.range(0..4) {
                clip = clip.event(rng.range(0..20) as f32 / 20.0, format!("{name}{event}"));
            }
            animation = animation.clip(
                name,
                if rng.chance(0.5) {
                    clip.then(*rng.pick(&["a", "b", "c"]).unwrap())
                } else {
                    clip
                },
            );
        }
        let (rate, seconds) = (*rng.pick(&[30, 50, 60, 144]).unwrap(), rng.range(1..4));
        let [mut long, mut short] = [(); 2].map(|()| playing(animation.clone()));
        assert_eq!(long.run(1, seconds as f32), short.run(rate * seconds, 1.0 / rate as f32));
        assert_eq!(long.component::<Animation>(), short.component::<Animation>());
        assert_eq!(long.component::<Sprite>().frame, short.component::<Sprite>().frame);
    }
}
