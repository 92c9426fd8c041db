//! The narrow phase: the normal, penetration depth and contact point of each pair of shapes.

use std::f32::consts::{FRAC_PI_2, FRAC_PI_4, SQRT_2};

use actor_core::prelude::*;

use crate::scene::*;

/// Collides two shapes and returns the first one's `Hit`, after checking that the second one's mirrors it.
fn hit(
    a: Collider,
    a_at: impl Into<Transform>,
    b: Collider,
    b_at: impl Into<Transform>,
) -> Option<Hit> {
    let (mut game, _) = scene([body("a", a.blocks("default"), a_at), body("b", b, b_at)]);
    frame(&mut game);
    match game.world().resource::<Log>().hits[..] {
        [] => None,
        [first, second] => {
            assert_eq!(
                (first.normal, first.depth, first.point),
                (-second.normal, second.depth, second.point)
            );
            assert_eq!(
                (first.collider, first.other_collider),
                (second.other_collider, second.collider)
            );
            Some(first)
        }
        _ => panic!("one pair gives two messages"),
    }
}

/// Checks that the shapes intersect, with this normal and penetration depth.
#[track_caller]
fn assert_penetration(hit: Option<Hit>, normal: Vec2, depth: f32) {
    let hit = hit.expect("they intersect");
    assert_near(hit.normal, normal);
    assert_near(hit.normal * hit.depth, normal * depth);
}

fn rotated(rotation: f32) -> Transform {
    Transform { rotation, ..Transform::IDENTITY }
}

fn scaled(x: f32, y: f32) -> Transform {
    Transform { scale: vec2(x, y), ..Transform::IDENTITY }
}

#[test]
fn the_contact_point_of_two_circles_is_in_the_middle_of_their_overlap() {
    let hit = hit(Collider::circle(5.0), Vec2::ZERO, Collider::circle(5.0), vec2(8.0, 0.0));
    assert_penetration(hit, -Vec2::X, 2.0);
    assert_near(hit.unwrap().point, vec2(4.0, 0.0));
}

#[test]
fn concentric_circles_separate_in_a_fixed_direction() {
    assert_penetration(
        hit(Collider::circle(3.0), Vec2::ZERO, Collider::circle(5.0), Vec2::ZERO),
        -Vec2::Y,
        8.0,
    );
}

#[test]
fn a_circle_is_pushed_up_out_of_a_floor() {
    let hit = hit(Collider::circle(6.0), vec2(0.0, -9.0), Collider::rect(100.0, 10.0), Vec2::ZERO);
    assert_penetration(hit, -Vec2::Y, 2.0);
    assert_near(hit.unwrap().point, vec2(0.0, -4.0));
}

#[test]
fn two_boxes_separate_along_the_axis_of_least_penetration() {
    let square = || Collider::rect(10.0, 10.0);
    assert_penetration(hit(square(), Vec2::ZERO, square(), vec2(8.0, 0.0)), -Vec2::X, 2.0);
    assert_near(hit(square(), Vec2::ZERO, square(), vec2(8.0, 4.0)).unwrap().point, vec2(4.0, 2.0));
}

#[test]
fn a_shape_inside_another_leaves_by_the_nearest_side() {
    let room = || Collider::rect(100.0, 40.0);
    assert_penetration(
        hit(Collider::circle(2.0), vec2(10.0, 15.0), room(), Vec2::ZERO),
        Vec2::Y,
        7.0,
    );
    assert_penetration(
        hit(room(), Vec2::ZERO, Collider::rect(4.0, 4.0), vec2(45.0, 0.0)),
        -Vec2::X,
        7.0,
    );
}

#[test]
fn a_capsule_is_upright_and_measured_from_tip_to_tip() {
    let (pill, dot) = (|| Collider::capsule(5.0, 30.0), || Collider::circle(1.0));
    assert_penetration(hit(pill(), Vec2::ZERO, dot(), vec2(0.0, 15.0)), -Vec2::Y, 1.0);
    assert_penetration(hit(pill(), Vec2::ZERO, pill(), vec2(9.0, 4.0)), -Vec2::X, 1.0);
    assert_penetration(hit(pill(), rotated(FRAC_PI_2), dot(), vec2(15.0, 0.0)), -Vec2::X, 1.0);
    assert_penetration(hit(pill(), scaled(2.0, 3.0), dot(), vec2(10.0, 35.0)), -Vec2::X, 1.0);
    assert!(hit(pill(), Vec2::ZERO, pill(), vec2(0.0, 30.5)).is_none());
}

#[test]
fn rotation_scale_and_offset_all_apply() {
    let dot = || Collider::circle(1.0);
    let diamond = hit(Collider::rect(10.0, 10.0), rotated(FRAC_PI_4), dot(), vec2(7.5, 0.0));
    assert_penetration(diamond, -Vec2::X, 5.0 * SQRT_2 - 6.5);

    let arm = Collider::rect(2.0, 2.0).offset(vec2(10.0, 0.0));
    let pose = Transform { scale: Vec2::splat(2.0), ..rotated(FRAC_PI_2) };
    assert_penetration(hit(arm, pose, dot(), vec2(0.0, 22.5)), -Vec2::Y, 0.5);
}

#[test]
fn a_circles_radius_takes_the_larger_absolute_scale() {
    let hit = hit(Collider::circle(2.0), scaled(-3.0, 1.0), Collider::circle(1.0), vec2(0.0, 6.5));
    assert_penetration(hit, -Vec2::Y, 0.5);
}

#[test]
fn touching_is_not_intersecting() {
    for shape in [Collider::circle(5.0), Collider::rect(10.0, 10.0), Collider::capsule(5.0, 20.0)] {
        assert!(hit(shape.clone(), Vec2::ZERO, shape.clone(), vec2(10.0, 0.0)).is_none());
        assert!(hit(shape.clone(), Vec2::ZERO, shape, vec2(9.999, 0.0)).is_some());
    }
}

#[test]
fn a_shape_with_no_area_collides_with_nothing() {
    let shapes = [
        Collider::circle(0.0),
        Collider::circle(-1.0),
        Collider::circle(f32::NAN),
        Collider::rect(10.0, 0.0),
        Collider::rect(f32::INFINITY, 1.0),
        Collider::capsule(0.0, 5.0),
        Collider::polygon(points([])),
        Collider::polygon(points([(0.0, 0.0), (1.0, 1.0)])),
        Collider::polygon(points([(0.0, 0.0), (1.0, 1.0), (3.0, 3.0)])),
        Collider::polygon(points([(0.0, 0.0), (1.0, f32::NAN), (3.0, 0.0)])),
    ];
    for shape in shapes {
        assert!(
            hit(shape.clone(), Vec2::ZERO, Collider::circle(10.0), Vec2::ZERO).is_none(),
            "{shape:?}"
        );
    }
    assert!(
        hit(Collider::rect(4.0, 4.0), scaled(1.0, 0.0), Collider::circle(10.0), Vec2::ZERO)
            .is_none()
    );
}

#[test]
fn a_transform_that_is_not_finite_harms_nothing_else() {
    for bad in [
        vec2(f32::NAN, 0.0).into(),
        vec2(0.0, f32::INFINITY).into(),
        rotated(f32::NAN),
        scaled(f32::MAX, 1.0),
    ] {
        let (mut game, _) =
            scene([solid("a", 0.0), Body { transform: bad, ..solid("bad", 0.0) }, solid("b", 8.0)]);
        assert_eq!(frame(&mut game), ["a hit b", "b hit a"]);
    }
}

#[test]
fn winding_and_mirroring_do_not_matter() {
    let mut reversed = cup();
    reversed.reverse();
    for (outline, pose) in
        [(cup(), scaled(1.0, 1.0)), (reversed, scaled(1.0, 1.0)), (cup(), scaled(-1.0, 1.0))]
    {
        let ball_at = |at| hit(Collider::circle(5.0), at, Collider::polygon(outline), pose);
        assert!(ball_at(Vec2::ZERO).is_none());
        assert_penetration(ball_at(vec2(17.0, 0.0)), -Vec2::X, 2.0);
        assert_penetration(ball_at(vec2(0.0, 16.0)), -Vec2::Y, 1.0);
    }
}

#[test]
fn one_push_clears_both_walls_of_a_concave_corner() {
    let hit = hit(Collider::circle(5.0), vec2(18.0, 19.0), Collider::polygon(cup()), Vec2::ZERO);
    assert_penetration(hit, vec2(-0.6, -0.8), 5.0);
}

#[test]
fn the_seams_inside_a_concave_polygon_do_not_show() {
    for y in 10..30 {
        let hit = hit(
            Collider::rect(4.0, 4.0),
            vec2(31.5, y as f32 - 2.0),
            Collider::polygon(cup()),
            Vec2::ZERO,
        );
        assert_penetration(hit, Vec2::X, 0.5);
    }
}

#[test]
fn an_outline_may_cross_itself_and_repeat_its_points() {
    let bow = points([
        (-10.0, -10.0),
        (10.0, 10.0),
        (10.0, 10.0),
        (10.0, -10.0),
        (-10.0, 10.0),
        (-10.0, -10.0),
    ]);
    let dot_at =
        |x, y| hit(Collider::circle(1.0), vec2(x, y), Collider::polygon(bow), Vec2::ZERO).is_some();
    assert_eq!(
        [dot_at(-7.0, 0.0), dot_at(7.0, 0.0), dot_at(0.0, 7.0), dot_at(0.0, -7.0)],
        [true, true, false, false]
    );
}

#[test]
fn a_shape_with_no_area_harms_nothing_else() {
    let shapes = [
        Collider::circle(f32::NAN),
        Collider::rect(10.0, 0.0),
        Collider::rect(f32::INFINITY, 1.0),
        Collider::polygon(points([])),
    ];
    for shape in shapes {
        let (mut game, [a, _, b]) =
            scene([solid("a", 0.0), body("flat", shape, Vec2::ZERO), solid("b", 8.0)]);
        assert_eq!(frame(&mut game), ["a hit b", "b hit a"]);
        assert_eq!(game.world().query(&Collider::circle(50.0), Vec2::ZERO, "default"), [a, b]);
    }
}

#[test]
fn a_lopsided_polygon_collides_as_its_mirror_image_when_mirrored() {
    let ramp = points([(0.0, 0.0), (30.0, 0.0), (0.0, 30.0)]);
    for sign in points([(1.0, 1.0), (-1.0, 1.0), (1.0, -1.0), (-1.0, -1.0)]) {
        let pose = scaled(sign.x, sign.y);
        let ball_at = |at| hit(Collider::circle(2.0), at, Collider::polygon(ramp), pose);
        assert_penetration(ball_at(sign * 15.0), sign / SQRT_2, 2.0);
        assert!(ball_at(sign * -10.0).is_none());
    }
}
