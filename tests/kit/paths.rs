//! `PathFollower`: its speed, playback modes and messages.

use actor_core::Rng;
use actor_core::prelude::*;

use crate::support::*;

const CORNER: [Vec2; 3] = [vec2(0.0, 0.0), vec2(3.0, 0.0), vec2(3.0, 4.0)];

fn following(path: PathFollower) -> Fixture {
    Fixture::new(rig(50.0, 50.0).with(path))
}

#[test]
fn speed_is_constant_across_points() {
    let points = [(0.0, 0.0), (1.0, 0.0), (2.0, 0.0), (3.0, 0.0), (3.0, 10.0)].map(Vec2::from);
    for (steps, dt) in [(1, 1.0), (4, 0.25)] {
        let mut fixture = following(PathFollower::once(points, 5.0));
        assert_eq!(fixture.position(), Vec2::ZERO);
        assert_eq!(fixture.run(steps, dt), "1, 2, 3");
        assert_within(fixture.position(), vec2(3.0, 2.0), 1e-4);
    }
}

#[test]
fn each_playback_mode_stops_loops_or_reverses_at_the_end() {
    let table = [
        (PathFollower::once(CORNER, 1.0), "1, 2, end", vec2(3.0, 4.0)),
        (PathFollower::once(CORNER, -1.0), "1, 0, end", vec2(0.0, 0.0)),
        (PathFollower::looping(CORNER, 1.0), "1, 2, 0, end", vec2(1.0, 0.0)),
        (PathFollower::looping(CORNER, -1.0), "2, 1, 0, end", vec2(0.6, 0.8)),
        (PathFollower::ping_pong(CORNER, 1.0), "1, 2, end, 1", vec2(1.0, 0.0)),
    ];
    for (path, log, position) in table {
        let mut fixture = following(path);
        assert_eq!(fixture.run(13, 1.0), log);
        assert_within(fixture.position(), position, 1e-4);
    }
}

#[test]
fn a_finished_follower_can_go_back() {
    let mut fixture = following(PathFollower::once(CORNER, 1.0));
    fixture.run(1, 99.0);
    assert!(fixture.component::<PathFollower>().is_finished());
    fixture.component::<PathFollower>().speed = -5.0;
    assert_eq!((fixture.run(1, 1.0), fixture.position()), ("1".into(), vec2(2.0, 0.0)));
}

#[test]
fn a_path_of_no_length_stays_put() {
    for points in [&[][..], &[Vec2::ONE], &[Vec2::ONE; 3], &[Vec2::ONE, Vec2::NAN]] {
        let mut fixture = following(PathFollower::looping(points, 5.0));
        assert_eq!((fixture.run(2, 1.0), fixture.position()), ("".into(), vec2(50.0, 50.0)));
    }
}

#[test]
fn one_long_step_and_many_short_ones_agree() {
    let rng = &mut Rng::new(2);
    for _ in 0..400 {
        // Integer coordinates often give coincident points, and arrivals at the exact end of a step.
        let points: Vec<Vec2> = (0..rng.range(2..6))
            .map(|_| vec2(rng.range(0..4) as f32, rng.range(0..2) as f32))
            .collect();
        let make: [fn(Vec<Vec2>, f32) -> PathFollower; 3] =
            [PathFollower::once, PathFollower::looping, PathFollower::ping_pong];
        let path = rng.pick(&make).unwrap()(points, rng.range(-12..13) as f32 / 2.0);
        let (rate, seconds) = (*rng.pick(&[30, 50, 60, 144]).unwrap(), rng.range(1..4));
        let [mut long, mut short] = [(); 2].map(|()| following(path.clone()));
        assert_eq!(
            long.run(1, seconds as f32),
            short.run(rate * seconds, 1.0 / rate as f32),
            "{path:?}"
        );
        assert_within(long.position(), short.position(), 1e-4);
    }
}

#[test]
fn a_handler_can_turn_it_round_at_a_point() {
    let table = [
        (PathFollower::once(CORNER, 1.0), "1, 0, end, 1"),
        (PathFollower::looping(CORNER, -1.0), "2, 0, end"),
    ];
    for (path, log) in table {
        let mut fixture = following(path);
        fixture.rig().react = Some(|world, id, line| {
            if line != "end" {
                world.component_mut::<PathFollower>(id).unwrap().speed *= -1.0;
            }
        });
        assert_eq!(fixture.run(1, 11.0), log);
    }
}
