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

#[test]
fn the_camera_stays_until_its_target_leaves_the_dead_zone() {
    let mut fixture = Fixture::new(rig(0.0, 0.0).with(CameraTarget::new().dead_zone(40.0, 10.0)));
    let seen = [(15.0, 0.0), (30.0, 8.0), (0.0, 0.0), (-30.0, 0.0)].map(|at| {
        fixture.rig().transform.position = at.into();
        fixture.run(1, 0.1);
        fixture.game.world().camera().position
    });
    assert_eq!(seen, [(0.0, 0.0), (10.0, 3.0), (10.0, 3.0), (-10.0, 3.0)].map(Vec2::from));
}

#[test]
fn a_shake_moves_only_the_picture_and_dies_away() {
    let mut fixture = Fixture::new(rig(0.0, 0.0).with(CameraTarget::new().smoothing(0.2)));
    fixture.game.world_mut().camera_mut().shake(10.0, 1.0);
    fixture.game.world_mut().camera_mut().shake(1.0, 0.01);
    let offsets = Vec::from_iter((0..60).map(|_| {
        fixture.run(1, 0.02);
        let mut list = actor_core::DrawList::new();
        fixture.game.world().draw_visible(&mut list, None).unwrap();
        assert_eq!(fixture.game.world().camera().position, Vec2::ZERO);
        list.camera().position.abs().max_element()
    }));
    let most = |part: &[f32]| part.iter().copied().fold(0.0, f32::max);
    assert!(
        (5.0..=10.0).contains(&most(&offsets[..10]))
            && most(&offsets[40..]) < 2.0
            && most(&offsets[51..]) == 0.0,
        "{offsets:?}"
    );
}
