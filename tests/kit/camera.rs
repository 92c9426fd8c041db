//! `CameraTarget`: following, limits and smoothing.

use actor_core::prelude::*;

use crate::support::*;

/// Steps one second, and returns the camera's position and zoom.
fn view(fixture: &mut Fixture) -> (Vec2, f32) {
    fixture.run(1, 1.0);
    (fixture.game.world().camera().position, fixture.game.world().camera().zoom)
}

#[test]
fn the_camera_follows_the_first_enabled_target() {
    let first = rig(10.0, 0.0).with(CameraTarget::new().zoom(2.0).offset(vec2(0.0, 5.0)));
    let mut fixture = Fixture::with_others([first], rig(70.0, 0.0).with(CameraTarget::new()));
    let first = fixture.game.world().actors()[0];
    let target = fixture.game.world().component_ids(first).next().unwrap();
    for (enabled, expected) in [
        (true, (vec2(10.0, 5.0), 2.0)),
        (false, (vec2(70.0, 0.0), 1.0)),
        (true, (vec2(10.0, 5.0), 2.0)),
    ] {
        fixture.game.world_mut().set_enabled(target, enabled);
        assert_eq!(view(&mut fixture), expected);
    }
    fixture.game.world_mut().destroy(first);
    fixture.run(1, 1.0);
    fixture.component::<CameraTarget>().zoom = 3.0;
    assert_eq!(view(&mut fixture), (vec2(70.0, 0.0), 3.0));
}

#[test]
fn limits_hold_the_view_in_and_centre_it_where_it_is_larger() {
    for (size, expected) in
        [(vec2(2000.0, 2000.0), vec2(400.0, 1700.0)), (vec2(300.0, 2000.0), vec2(150.0, 1700.0))]
    {
        let mut fixture = Fixture::new(
            rig(0.0, 1900.0).with(CameraTarget::new().limits(Rect::new(Vec2::ZERO, size))),
        );
        assert_eq!(view(&mut fixture).0, expected);
    }
}

#[test]
fn smoothing_starts_on_the_target_and_does_not_depend_on_the_frame_rate() {
    for (steps, dt) in [(1, 1.0), (144, 1.0 / 144.0)] {
        let mut fixture = Fixture::new(rig(0.0, 0.0).with(CameraTarget::new().smoothing(0.5)));
        fixture.rig().transform.position.x = 100.0;
        fixture.run(steps, dt);
        assert_within(fixture.game.world().camera().position, vec2(75.0, 0.0), 0.01);
    }
}

#[test]
fn a_persistent_target_keeps_the_camera_in_the_next_level() {
    let mut fixture = Fixture::new(rig(5.0, 5.0).with(CameraTarget::new().zoom(2.0)));
    fixture.game.world_mut().set_persistent(fixture.actor, true);
    fixture.game.world_mut().open(Level::new("next"));
    assert_eq!(view(&mut fixture), (vec2(5.0, 5.0), 2.0));
}
