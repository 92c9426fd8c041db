use actor_core::prelude::*;

use crate::rig::*;

fn view(bench: &mut Bench) -> (Vec2, f32) {
    bench.run(1, 1.0);
    (bench.game.world().camera().position, bench.game.world().camera().zoom)
}

#[test]
fn the_camera_follows_the_first_enabled_target() {
    let first = rig(10.0, 0.0).with(CameraTarget::new().zoom(2.0).offset(vec2(0.0, 5.0)));
    let mut bench = Bench::among([first], rig(70.0, 0.0).with(CameraTarget::new()));
    let first = bench.game.world().actors()[0];
    let target = bench.game.world().component_ids(first).next().unwrap();
    for (enabled, expected) in [
        (true, (vec2(10.0, 5.0), 2.0)),
        (false, (vec2(70.0, 0.0), 1.0)),
        (true, (vec2(10.0, 5.0), 2.0)),
    ] {
        bench.game.world_mut().set_enabled(target, enabled);
        assert_eq!(view(&mut bench), expected);
    }
    bench.game.world_mut().destroy(first);
    bench.run(1, 1.0);
    bench.part::<CameraTarget>().zoom = 3.0;
    assert_eq!(view(&mut bench), (vec2(70.0, 0.0), 3.0));
}

#[test]
fn limits_hold_the_view_in_and_centre_it_where_it_is_larger() {
    for (size, expected) in
        [(vec2(2000.0, 2000.0), vec2(400.0, 1700.0)), (vec2(300.0, 2000.0), vec2(150.0, 1700.0))]
    {
        let mut bench = Bench::new(
            rig(0.0, 1900.0).with(CameraTarget::new().limits(Rect::new(Vec2::ZERO, size))),
        );
        assert_eq!(view(&mut bench).0, expected);
    }
}

#[test]
fn smoothing_starts_on_the_target_and_does_not_depend_on_the_frame_rate() {
    for (steps, dt) in [(1, 1.0), (144, 1.0 / 144.0)] {
        let mut bench = Bench::new(rig(0.0, 0.0).with(CameraTarget::new().smoothing(0.5)));
        bench.rig().transform.position.x = 100.0;
        bench.run(steps, dt);
        assert_within(bench.game.world().camera().position, vec2(75.0, 0.0), 0.01);
    }
}

#[test]
fn a_persistent_target_keeps_the_camera_in_the_next_level() {
    let mut bench = Bench::new(rig(5.0, 5.0).with(CameraTarget::new().zoom(2.0)));
    bench.game.world_mut().set_persistent(bench.actor, true);
    bench.game.world_mut().open(Level::new("next"));
    assert_eq!(view(&mut bench), (vec2(5.0, 5.0), 2.0));
}
