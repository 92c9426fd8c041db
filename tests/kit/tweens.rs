//! `Tween` and `Ease`.

use actor_core::prelude::*;
use actor_core::{Ease, SequenceId, Tween, TweenFinished, TweenValue};
use serde::{Deserialize, Serialize};

#[derive(Actor, Clone, Serialize, Deserialize)]
struct Card {
    transform: Transform,
    #[component(Shape::circle(1.0).color(Color::BLACK))]
    face: Shape,
    #[component(Text::new("A").opacity(0.5))]
    label: Text,
    heard: Vec<String>,
}

#[behavior]
impl Card {
    fn on_value(&mut self, value: TweenValue) {
        self.heard.push(format!("{}={}", value.name, value.value));
    }

    fn on_finished(&mut self, finished: TweenFinished) {
        self.heard.push(format!("{} finished", finished.name));
    }

    #[sequence]
    fn await_tween(this: &mut Live<Self>, tween: Tween) {
        wait!(tween.start(this.world, this.id()));
        this.heard.push("resumed".into());
    }
}

fn game() -> (Game, Handle<Card>) {
    let mut game = Game::new(Level::new("table")).unwrap();
    let card = game.world_mut().spawn(Card::default());
    (game, card)
}

/// The card's rotation after each of `count` seconds. Each frame is played from a save of the one before.
fn rotations(tween: Tween, count: usize) -> Vec<f32> {
    let (mut game, card) = game();
    tween.start(game.world_mut(), card);
    let frame = |_| {
        game.load_from_str(&game.save_to_string().unwrap()).unwrap();
        game.step(1.0).unwrap();
        game.world()[card].transform.rotation
    };
    (0..count).map(frame).collect()
}

#[test]
fn delay_repeat_and_ping_pong_give_the_expected_values() {
    let turn = || Tween::rotation(8.0, 2.0);
    assert_eq!(rotations(turn(), 3), [4.0, 8.0, 8.0]);
    assert_eq!(rotations(turn().ease(Ease::InQuad), 2), [2.0, 8.0]);
    assert_eq!(rotations(turn().delay(1.5), 4), [0.0, 2.0, 6.0, 8.0]);
    assert_eq!(rotations(turn().repeat(2), 5), [4.0, 0.0, 4.0, 8.0, 8.0]);
    assert_eq!(rotations(turn().ping_pong(), 5), [4.0, 8.0, 4.0, 0.0, 0.0]);
    assert_eq!(rotations(turn().ping_pong().looping(), 7), [4.0, 8.0, 4.0, 0.0, 4.0, 8.0, 4.0]);
    assert_eq!(rotations(Tween::rotation(8.0, 0.0), 1), [8.0]);
}

#[test]
fn each_property_reaches_its_goal_exactly_and_on_time() {
    let (mut game, card) = game();
    let (goal, red) = (vec2(0.1, -7.3), Color::rgb(0.7, 0.0, 0.1));
    let world = game.world_mut();
    world[card].transform.position = vec2(1e4, 3.3);
    let tweens = [Tween::position(goal, 1.0), Tween::scale(goal, 1.0), Tween::opacity(0.2, 1.0)];
    let ids = tweens.map(|tween| tween.ease(Ease::OutElastic).start(world, card));
    Tween::color(red, 1.0).start(world, card.component(Card::COMPONENTS.face));
    for _ in 0..60 {
        assert!(ids.iter().all(|&id| game.world().is_sequence_running(id)));
        game.step(1.0 / 60.0).unwrap();
    }
    let Card { transform, face, label, heard } = &game.world()[card];
    assert_eq!((transform.position, transform.scale), (goal, goal));
    assert_eq!(
        (face.color, face.opacity, label.color, label.opacity),
        (red, 0.2, Color::WHITE, 0.2)
    );
    assert_eq!(heard.len(), 4);
    assert!(game.world().component::<Tween>(card).is_none());
}

#[test]
fn a_value_is_sent_in_each_frame_and_a_sequence_resumes_after_the_last() {
    let (mut game, card) = game();
    let tween = Tween::value(10.0, 20.0, 2.0).named("score");
    Card::await_tween(&mut game.world_mut().live(card).unwrap(), tween);
    (0..3).for_each(|_| game.step(1.0).unwrap());
    assert_eq!(game.world()[card].heard, ["score=15", "score=20", "score finished", "resumed"]);
}

#[test]
fn stopping_the_sequence_that_awaits_it_leaves_it_where_it_is() {
    let (mut game, card) = game();
    let id =
        Card::await_tween(&mut game.world_mut().live(card).unwrap(), Tween::rotation(8.0, 4.0));
    game.step(1.0).unwrap();
    game.world_mut().stop_sequence(id);
    game.step(9.0).unwrap();
    let world = game.world();
    assert_eq!((world[card].transform.rotation, world[card].heard.len()), (2.0, 0));
    assert!(world.component::<Tween>(card).is_none());
}

#[test]
fn it_holds_while_its_actor_does_not_tick() {
    let (mut game, card) = game();
    game.world_mut().set_active(card, false);
    let id = Tween::rotation(8.0, 4.0).start(game.world_mut(), card);
    game.step(1.0).unwrap();
    game.world_mut().set_active(card, true);
    game.world_mut().set_paused(true);
    game.step(1.0).unwrap();
    assert!(game.world()[card].transform.rotation == 0.0 && game.world().is_sequence_running(id));
    game.world_mut().set_tick_when_paused(card, true);
    game.step(1.0).unwrap();
    assert_eq!(game.world()[card].transform.rotation, 2.0);
}

#[derive(Actor, Clone)]
struct Toast {
    transform: Transform,
    #[component(Tween::position(Vec2::X, 1.0))]
    slide: Tween,
}

#[test]
fn the_field_of_a_cloned_actor_plays_on_its_own() {
    let (mut game, _) = game();
    let original = game.world_mut().spawn(Toast::default());
    game.step(0.5).unwrap();
    let copy = game.world()[original].clone();
    let copy = game.world_mut().spawn(copy);
    game.world_mut().destroy(original);
    game.step(0.5).unwrap();
    assert_eq!(game.world()[copy].transform.position.x, 0.75);
}

#[test]
fn as_a_field_it_plays_once_from_the_start() {
    let (mut game, _) = game();
    let toast = game.world_mut().spawn(Toast::default());
    game.step(2.0).unwrap();
    assert_eq!(std::mem::take(&mut game.world_mut()[toast].transform.position), Vec2::X);
    game.step(2.0).unwrap();
    assert_eq!(game.world()[toast].transform.position, Vec2::ZERO);
}

#[test]
fn a_handler_that_panics_hears_of_the_end_once() {
    #[derive(Actor, Default)]
    struct Brittle {
        transform: Transform,
    }

    #[behavior]
    impl Brittle {
        fn on_finished(&mut self, _: TweenFinished) {
            panic!("snap");
        }
    }

    let (mut game, _) = game();
    let brittle = game.world_mut().spawn(Brittle::default());
    let id = Tween::rotation(1.0, 1.0).start(game.world_mut(), brittle);
    assert!(std::panic::catch_unwind(std::panic::AssertUnwindSafe(|| game.step(1.0))).is_err());
    game.step(1.0).unwrap();
    assert!(!game.world().is_sequence_running(id));
}

#[test]
fn a_mistake_is_reported_once_and_ends_the_tween() {
    #[derive(Actor, Default)]
    struct Bare {
        transform: Transform,
    }

    for (tween, cause) in [
        (Tween::rotation(1.0, -1.0), "not negative"),
        (Tween::rotation(1.0, 1.0).delay(f32::NAN), "not negative"),
        (Tween::position(Vec2::NAN, 1.0), "values must be finite"),
        (Tween::opacity(0.0, 1.0), "no `Sprite`, `Shape` or `Text`"),
    ] {
        let (mut game, _) = game();
        let bare = game.world_mut().spawn(Bare::default());
        let id = tween.start(game.world_mut(), bare);
        let error = format!("{:#}", game.step(0.5).unwrap_err());
        assert!(error.contains("`Tween`") && error.contains(cause), "{error}");
        assert!(!game.world().is_sequence_running(id) && game.step(0.5).is_ok());
        assert_eq!(game.world()[bare].transform, Transform::IDENTITY);
    }
    let id = Tween::rotation(1.0, 1.0).start(game().0.world_mut(), ActorId::default());
    assert_eq!(id, SequenceId::default());
}

#[test]
fn the_curves_have_their_usual_values() {
    use Ease::*;
    // Each family's `In` at a quarter, and its `InOut` there.
    for ([ease_in, ease_out, both], at_a_quarter, both_at_a_quarter) in [
        ([Linear; 3], 0.25, 0.25),
        ([InSine, OutSine, InOutSine], 0.076_120, 0.146_447),
        ([InQuad, OutQuad, InOutQuad], 0.0625, 0.125),
        ([InCubic, OutCubic, InOutCubic], 0.015_625, 0.0625),
        ([InQuart, OutQuart, InOutQuart], 0.003_906, 0.031_25),
        ([InQuint, OutQuint, InOutQuint], 0.000_977, 0.015_625),
        ([InExpo, OutExpo, InOutExpo], 0.005_524, 0.015_625),
        ([InCirc, OutCirc, InOutCirc], 0.031_754, 0.066_987),
        ([InBack, OutBack, InOutBack], -0.064_137, -0.099_682),
        ([InElastic, OutElastic, InOutElastic], -0.005_524, 0.011_969),
        ([InBounce, OutBounce, InOutBounce], 0.027_344, 0.117_188),
    ] {
        let actual = [
            ease_in.apply(0.25),
            1.0 - ease_out.apply(0.75),
            both.apply(0.25),
            1.0 - both.apply(0.75),
        ];
        let expected = [at_a_quarter, at_a_quarter, both_at_a_quarter, both_at_a_quarter];
        assert!(
            actual.iter().zip(expected).all(|(a, b)| (a - b).abs() < 2e-6),
            "{both:?}: {actual:?}"
        );
        assert_eq!([-1.0, 0.0, 1.0, 2.0].map(|t| both.apply(t)), [0.0, 0.0, 1.0, 1.0]);
    }
}
