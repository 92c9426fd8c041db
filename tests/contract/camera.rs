//! The camera and the viewport, on a design field of 800 by 600.

use actor_core::Viewport;

use crate::support::*;

fn fit(width: f32, height: f32) -> Viewport {
    Viewport::fit(vec2(800.0, 600.0), vec2(width, height))
}

#[test]
fn the_default_camera_maps_points_to_themselves() {
    for builder in [Game::builder(), Game::builder().design_size(320.0, 200.0)] {
        let sim = Sim::with_builder(builder, level());
        assert_near(sim.camera().to_design(vec2(130.0, -40.0)), 130.0, -40.0);
    }
}

#[test]
fn the_camera_zooms_around_its_position() {
    let mut camera = *Sim::new().camera();
    (camera.position, camera.zoom) = (vec2(100.0, 50.0), 2.0);
    assert_near(camera.to_design(vec2(130.0, 40.0)), 460.0, 280.0);
    assert_near(camera.to_world(vec2(460.0, 280.0)), 130.0, 40.0);
}

#[test]
fn turning_the_camera_turns_the_picture_the_other_way() {
    let mut camera = *Sim::new().camera();
    camera.rotation = std::f32::consts::FRAC_PI_2;
    assert_near(camera.to_design(vec2(500.0, 300.0)), 400.0, 200.0);
    assert_near(camera.to_world(vec2(400.0, 200.0)), 500.0, 300.0);
}

#[test]
fn limits_keep_the_whole_view_inside() {
    let mut sim = Sim::new();
    let target = sim.spawn(Bare::default().at(vec2(0.0, 1900.0)));
    sim.camera_mut().target = Some(target.into());
    sim.camera_mut().limits = Some(Rect::new(Vec2::ZERO, Vec2::splat(2000.0)));
    sim.step(FRAME);
    assert_near(sim.camera().position, 400.0, 1700.0);
}

#[test]
fn the_camera_follows_last_in_the_frame_and_stays_when_its_target_has_left() {
    let mut sim = Sim::with_level(level().mode(rules("mode")));
    let [target, doomed] = sim.add_all(["t", "d"]);
    sim.camera_mut().target = Some(target.into());
    sim.destroy(doomed);
    once("d.end", move |world, _| world.transform_mut(target).unwrap().position = vec2(7.0, 8.0));
    sim.step(FRAME);
    assert_near(sim.camera().position, 7.0, 8.0);
    sim.destroy(target);
    sim.step(FRAME);
    assert_near(sim.camera().position, 7.0, 8.0);
}

#[test]
fn a_wide_window_has_even_bars_at_the_sides() {
    let viewport = fit(1000.0, 600.0);
    assert_eq!((viewport.scale, viewport.origin), (1.0, vec2(100.0, 0.0)));
}

#[test]
fn a_square_window_has_even_bars_above_and_below() {
    let viewport = fit(500.0, 500.0);
    assert_eq!((viewport.scale, viewport.origin), (0.625, vec2(0.0, 62.5)));
    assert_near(viewport.to_window(vec2(800.0, 600.0)), 500.0, 437.5);
    assert_near(viewport.to_design(vec2(250.0, 250.0)), 400.0, 300.0);
}

#[test]
fn a_window_without_area_gives_finite_numbers() {
    let viewport = fit(0.0, 0.0);
    assert!(viewport.scale.is_finite() && viewport.origin.is_finite());
    assert!(viewport.to_design(Vec2::ONE).is_finite() && viewport.to_window(Vec2::ONE).is_finite());
}
