//! Fixed-point numbers and vectors, `Position`, and `FloatFree`.

use actor_core::Rng;
use actor_core::prelude::*;
use actor_core::strategy::*;

use crate::support::*;

/// The unit in the last place of a `Fixed`, which has 32 fractional bits.
const ULP: f64 = 1.0 / (1_u64 << 32) as f64;

fn to_f64(number: Fixed) -> f64 {
    number.to_bits() as f64 * ULP
}

/// Returns a number of up to 2^`bits` ULPs in magnitude. The bit length is uniform, so small numbers are as likely as
/// large ones.
fn random_fixed(rng: &mut Rng, bits: u32) -> Fixed {
    Fixed::from_bits(rng.next_u64() as i64 >> rng.range(63 - bits..63))
}

#[test]
fn overflow_and_division_by_zero_saturate() {
    let (max, min) = (Fixed::MAX, Fixed::MIN);
    assert_eq!(
        [max + 1, max * 2, min * -1, -min, min.abs(), max / Fixed::HALF, Fixed::ONE / 0, min / -1],
        [max; 8]
    );
    assert_eq!([min - 1, max * -2, -Fixed::ONE / 0, Fixed::from_f32(f32::NEG_INFINITY)], [min; 4]);
    assert_eq!(
        [Fixed::ZERO / 0, Fixed::from(-4).sqrt(), Fixed::from_f32(f32::NAN)],
        [Fixed::ZERO; 3]
    );
    let corner = FixedVec2::new(min, min);
    assert_eq!(
        (corner.length(), corner.dot(corner), corner.move_towards(-corner, 5).x < 0),
        (max, max, true)
    );
    assert_eq!(
        [Fixed::lit("-1.5"), max].map(|it| (it.floor(), it.round(), it.ceil())),
        [(-2, -2, -1), (i32::MAX, i32::MAX, i32::MAX)]
    );
}

#[test]
fn sine_cosine_and_arctangent_are_accurate_to_one_ulp() {
    let mut rng = Rng::new(1);
    for _ in 0..20_000 {
        let (angle, x) = (random_fixed(&mut rng, 52), random_fixed(&mut rng, 52));
        let errors = [
            to_f64(angle.sin()) - to_f64(angle).sin(),
            to_f64(angle.cos()) - to_f64(angle).cos(),
            to_f64(angle.atan2(x)) - to_f64(angle).atan2(to_f64(x)),
        ];
        assert!(errors.iter().all(|error| error.abs() <= ULP), "{angle} and {x}: {errors:?}");
    }
    assert_eq!(
        [Fixed::ZERO, Fixed::PI / 2, Fixed::PI]
            .map(|angle| (angle.sin().round(), angle.cos().round())),
        [(0, 1), (1, 0), (0, -1)]
    );
    assert!(
        [Fixed::MIN, Fixed::MAX]
            .iter()
            .all(|far| (FixedVec2::from_angle(*far).length() - 1).abs() < Fixed::from_bits(4))
    );
}

#[test]
fn length_and_direction_hold_for_the_shortest_and_longest_vectors() {
    let mut rng = Rng::new(2);
    for _ in 0..20_000 {
        let vector = FixedVec2::new(random_fixed(&mut rng, 62), random_fixed(&mut rng, 62));
        let (length, unit) = (to_f64(vector.x).hypot(to_f64(vector.y)), vector.normalize_or_zero());
        assert!((to_f64(vector.length()) - length).abs() <= ULP + length * 1e-15, "{vector:?}");
        assert!(
            length == 0.0 || (to_f64(unit.x) - to_f64(vector.x) / length).abs() <= ULP,
            "{vector:?}"
        );
        assert_eq!((-vector).normalize_or_zero(), -unit);
    }
    assert_eq!(FixedVec2::ZERO.normalize_or_zero(), FixedVec2::ZERO);
    assert!(
        FixedVec2::new(10, 0).rotated(Fixed::PI / 2).distance(FixedVec2::new(0, 10))
            < Fixed::lit("0.00000001")
    );
}

#[test]
fn a_number_in_a_file_never_goes_through_a_float() {
    let read = |number: &str| {
        let text =
            format!("Archetypes(version: 1, archetypes: {{\"A\": Unit(position: ({number}, 0))}})");
        Archetypes::load_from_str("a.ron", &text)
            .map(|all| all.get("A").unwrap().actor::<Unit>().unwrap().position.0.x.to_bits())
    };
    // The last case needs 63 significant bits, and an `f64` has only 53.
    let cases = [
        ("1.5", 3 << 31),
        ("-2", -2 << 32),
        ("0.1", 429_496_730),
        ("\"15e-1\"", 3 << 31),
        ("2_000_000_000.000_000_000_23", (2_000_000_000 << 32) + 1),
    ];
    cases.iter().for_each(|&(number, bits)| assert_eq!(read(number).unwrap(), bits, "{number}"));
    assert!(
        read("3000000000")
            .unwrap_err()
            .to_string()
            .starts_with("a.ron:1:58: expected a decimal number from")
    );

    let mut rng = Rng::new(3);
    (0..2000)
        .map(|_| random_fixed(&mut rng, 63))
        .for_each(|number| assert_eq!(number.to_string().parse(), Ok(number)));
}

#[test]
fn one_second_is_30_steps_not_31() {
    let count = |rate: f32, seconds| {
        steps(
            Game::builder().fixed_step(1.0 / rate).build(Level::new("clock")).unwrap().world(),
            Fixed::lit(seconds),
        )
    };
    assert_eq!(
        ["1", "0.1", "0.7", "36000", "0.001", "0", "-1"].map(|seconds| count(30.0, seconds)),
        [30, 3, 21, 1_080_000, 1, 0, 0]
    );
    assert_eq!(
        [count(7.0, "100000"), count(2.5, "2"), count(1000.0, "2000000000")],
        [700_000, 5, u32::MAX]
    );
}

#[test]
fn the_position_is_the_truth_and_the_transform_follows_it() {
    let mut game = game();
    let (placed, given) =
        (game.world_mut().spawn(Unit::default().at(vec2(1.5, 2.0))), unit(&mut game, BLUE, 9));
    assert_eq!(
        (game.world()[placed].position.0, game.world()[given].transform.position.x),
        (FixedVec2::new(Fixed::lit("1.5"), 2), 9.0)
    );
    let moved = &mut game.world_mut()[given];
    (moved.position.0.y, moved.transform.position.x) = (4.into(), 77.0);
    run(&mut game, 1);
    assert_eq!(game.world()[given].transform.position, vec2(9.0, 4.0));
}

#[derive(FloatFree)]
enum Tree<T> {
    Leaf(T),
    Fork(Box<[Self; 2]>),
}

#[component(float_free)]
struct Orchard<T: FloatFree> {
    trees: Vec<Tree<T>>,
    #[cfg(false)]
    height: f32,
}

#[test]
fn recursive_generic_and_conditional_types_can_be_float_free() {
    fn count<T: FloatFree>(tree: &Tree<T>) -> usize {
        match tree {
            Tree::Leaf(_) => 1,
            Tree::Fork(sides) => sides.iter().map(count).sum(),
        }
    }
    let orchard = Orchard {
        trees: vec![Tree::Fork([Tree::Leaf(Fixed::ONE), Tree::Leaf(Fixed::ZERO)].into())],
    };
    assert_eq!(count(&orchard.trees[0]) + count(&Tree::Leaf(orchard)), 3);
}
