//! When timed waits and conditions end.

use crate::*;

#[test]
fn ten_waits_of_a_tenth_take_one_second_at_any_frame_rate() {
    for rate in [1, 2, 7, 24, 30, 60, 144, 1000] {
        let (mut game, waiter) = game_with::<Waiter>();
        let id = Waiter::sleep(&mut live(&mut game, waiter), 0.1, 10, "x");
        for frame in 1..=rate {
            assert!(game.world().is_sequence_running(id), "frame {frame} of {rate}");
            game.step(1.0 / rate as f32).unwrap();
        }
        assert!(!game.world().is_sequence_running(id), "at {rate}");
        assert_eq!(logged(&mut game).len(), 19);
    }
}

#[derive(Actor, Clone, Default, Serialize, Deserialize)]
struct Pacer {
    transform: Transform,
}

#[behavior]
impl Pacer {
    #[sequence]
    fn beat(this: &mut Live<Self>) {
        wait!(0.1);
    }

    #[sequence]
    fn bar(this: &mut Live<Self>) {
        for _ in 0..10 {
            wait!(Self::beat(this));
            wait_until!(true);
            log(this.world, "x");
        }
    }

    #[sequence]
    fn skip(this: &mut Live<Self>) {
        wait!(0.1);
        wait!(0.0);
        wait!(0.5);
        log(this.world, "x");
    }

    #[sequence]
    fn spin(this: &mut Live<Self>) {
        loop {
            wait!(SequenceId::default());
        }
    }

    fn on_say(this: &mut Live<Self>, _: Say) {
        let waiter = this.world.find::<Waiter>().unwrap();
        Waiter::sleep(&mut this.world.live(waiter).unwrap(), 0.0, 1, "next");
    }
}

#[test]
fn leftover_time_passes_into_a_called_sequence_and_back_but_not_through_a_frame() {
    let (mut game, pacer) = game_with::<Pacer>();
    Pacer::bar(&mut live(&mut game, pacer));
    assert_eq!(frames(&mut game, 4, 0.25), "x x|x x x|x x|x x x");
    Pacer::skip(&mut live(&mut game, pacer));
    assert_eq!(frames(&mut game, 4, 0.4), "|||x");
}

#[test]
fn a_wait_of_zero_ends_in_the_next_frame_even_if_it_begins_before_the_timers() {
    #[derive(Actor, Default)]
    struct Starter {
        transform: Transform,
    }

    #[behavior]
    impl Starter {
        fn tick(this: &mut Live<Self>) {
            this.world.broadcast(say("tick"));
            this.destroy();
        }
    }

    let (mut game, waiter) = game_with::<Waiter>();
    Waiter::sleep(&mut live(&mut game, waiter), 0.0, 2, "a");
    game.world_mut().spawn(Pacer::default());
    game.world_mut().spawn(Starter::default());
    assert_eq!(frames(&mut game, 3, 1.0), "tick a|next a|");
}

#[test]
fn timed_waits_take_their_turns_among_the_timers() {
    let (mut game, waiter) = game_with::<Waiter>();
    game.world_mut().every(0.3, waiter, say("t"));
    let cancelled = game.world_mut().after(0.1, waiter, say("never"));
    Waiter::sleep(&mut live(&mut game, waiter), 0.2, 2, "a");
    Waiter::sleep(&mut live(&mut game, waiter), 0.6, 1, "b");
    game.world_mut().after(0.6, waiter, say("u"));
    game.world_mut().cancel(cancelled);
    let mut copy = reloaded(&game);
    assert_eq!(frames(&mut game, 1, 1.0), "a t a t b u t");
    assert_eq!(frames(&mut copy, 1, 1.0), "a t a t b u t");
}

#[test]
fn conditions_are_tested_at_once_and_then_after_the_timers_in_starting_order() {
    let (mut game, first) = game_with::<Waiter>();
    let second = game.world_mut().spawn(Waiter::default());
    Waiter::poll(&mut live(&mut game, second), "a");
    Waiter::poll(&mut live(&mut game, first), "b");
    Waiter::poll(&mut live(&mut game, second), "c");
    game.world_mut().after(2.0, first, say("timer"));
    assert_eq!(frames(&mut game, 1, 1.0), "");
    game.world_mut().iter_mut::<Waiter>().for_each(|(_, waiter)| waiter.is_ready = true);
    let id = Waiter::poll(&mut live(&mut game, first), "now");
    assert!(!game.world().is_sequence_running(id));
    assert_eq!(frames(&mut game, 2, 1.0), "now timer a b c|");
}

#[test]
fn a_bad_duration_is_reported_and_ends_the_sequence() {
    for seconds in [-1.0, f32::NAN, f32::INFINITY] {
        let (mut game, waiter) = game_with::<Waiter>();
        let id = Waiter::sleep(&mut live(&mut game, waiter), seconds, 1, "x");
        assert!(!game.world().is_sequence_running(id));
        assert_error(game.step(1.0), ErrorKind::InvalidArgument, "`sleep` of `Waiter`");
    }
}

#[test]
fn a_sequence_is_resumed_as_often_in_one_frame_as_a_timer_may_fire() {
    let (mut game, waiter) = game_with::<Waiter>();
    let id = Waiter::sleep(&mut live(&mut game, waiter), 0.001, u32::MAX, "x");
    assert_error(game.step(1000.0), ErrorKind::Runaway, "resumed 100000 times");
    assert_eq!(logged(&mut game).split(' ').count(), 100_000);
    assert_eq!(frames(&mut game, 1, 0.002), "x x");
    assert!(game.world().is_sequence_running(id));
}

#[test]
fn a_loop_of_waits_that_end_at_once_meets_the_limit() {
    let (mut game, pacer) = game_with::<Pacer>();
    Pacer::spin(&mut live(&mut game, pacer));
    assert_error(game.step(1.0), ErrorKind::Runaway, "without waiting");
}
