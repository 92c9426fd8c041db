//! One-shot and repeating timers.

use crate::support::*;

fn with_target() -> (Sim, ActorId) {
    let mut sim = Sim::new();
    let a = sim.add("a");
    (sim, a)
}

/// Steps by each `dt`, and counts the pings that `a` gets in each step.
fn pings<const N: usize>(sim: &mut Sim, steps: [f32; N]) -> [usize; N] {
    steps.map(|dt| {
        clear_trace();
        sim.step(dt);
        call_count("a.ping")
    })
}

#[derive(Actor, Default)]
struct Counter {
    transform: Transform,
    pings: u32,
}

#[behavior]
impl Counter {
    fn on_ping(&mut self, _: Ping) {
        self.pings += 1;
    }
}

#[test]
fn a_one_shot_timer_fires_once_when_it_is_due() {
    in_both_forms(|sim| {
        let a = sim.add("a");
        sim.after(1.0, a, Ping);
        assert_eq!(pings(sim, [0.5, 0.25, 0.25, 5.0]), [0, 0, 1, 0]);
    });
}

#[test]
fn a_repeater_fires_once_for_each_period_crossed() {
    let (mut sim, a) = with_target();
    sim.every(1.0, a, Ping);
    assert_eq!(pings(&mut sim, [1.0, 0.5, 3.0]), [1, 0, 3]);
}

#[test]
fn a_repeater_keeps_its_phase() {
    let (mut sim, a) = with_target();
    sim.every(0.375, a, Ping);
    assert_eq!(pings(&mut sim, [0.25; 12]), [0, 1, 1, 0, 1, 1, 0, 1, 1, 0, 1, 1]);
}

#[test]
fn a_period_of_zero_fires_once_a_frame() {
    let (mut sim, a) = with_target();
    sim.every(0.0, a, Ping);
    assert_eq!(pings(&mut sim, [FRAME, 0.0, 10.0]), [1; 3]);
}

#[test]
fn timers_fire_earliest_first_and_ties_in_the_order_made() {
    let (mut sim, a) = with_target();
    sim.after(0.75, a, Say(0));
    sim.after(0.5, a, Say(1));
    sim.every(0.25, a, Say(2));
    sim.after(0.5, a, Say(3));
    sim.step(0.75);
    assert_eq!(values::<Say>("a.say"), [2, 1, 2, 3, 0, 2].map(Say));
}

#[test]
fn a_timer_made_while_timers_fire_waits_for_the_next_frame() {
    let (mut sim, a) = with_target();
    on("a.ping", |world, me| _ = world.after(0.0, me, Ping));
    sim.after(0.0, a, Ping);
    assert_eq!(pings(&mut sim, [1.0, 0.0, 1.0]), [1; 3]);
}

#[test]
fn a_timer_stands_still_in_a_pause() {
    let (mut sim, a) = with_target();
    sim.after(1.0, a, Ping);
    for (paused, dt, fired) in
        [(false, 0.5, 0), (true, 10.0, 0), (false, 0.25, 0), (false, 0.25, 1)]
    {
        sim.set_paused(paused);
        assert_eq!(pings(&mut sim, [dt]), [fired]);
    }
}

#[test]
fn a_timer_dies_with_a_target_destroyed_in_a_pause() {
    let (mut sim, a) = with_target();
    let timer = sim.after(1.0, a, Ping);
    sim.step(0.5);
    sim.set_paused(true);
    sim.destroy(a);
    sim.step(10.0);
    sim.set_paused(false);
    sim.add("a");
    assert_eq!(pings(&mut sim, [0.5, 10.0]), [0, 0]);
    assert!(!sim.cancel(timer));
}

#[test]
fn a_timer_due_on_an_inactive_target_waits() {
    let (mut sim, a) = with_target();
    sim.after(1.0, a, Ping);
    sim.set_active(a, false);
    assert_eq!(pings(&mut sim, [2.0, 2.0]), [0, 0]);
    sim.set_active(a, true);
    assert_eq!(pings(&mut sim, [0.0, 2.0]), [1, 0]);
}

#[test]
fn a_repeater_that_waited_fires_once_and_keeps_its_phase() {
    let (mut sim, a) = with_target();
    sim.every(1.0, a, Ping);
    sim.set_active(a, false);
    assert_eq!(pings(&mut sim, [2.0, 3.25]), [0, 0]);
    sim.set_active(a, true);
    assert_eq!(pings(&mut sim, [0.25; 4]), [1, 0, 1, 0]);
}

#[test]
fn cancel_tells_whether_the_timer_was_pending() {
    let (mut sim, a) = with_target();
    let [cancelled, fired] = [(); 2].map(|()| sim.after(1.0, a, Ping));
    assert_eq!([sim.cancel(cancelled), sim.cancel(cancelled)], [true, false]);
    assert_eq!(pings(&mut sim, [1.0]), [1]);
    sim.after(1.0, a, Ping);
    assert!(!sim.cancel(fired) && !sim.cancel(TimerId::default()));
    assert_eq!(pings(&mut sim, [1.0]), [1]);
}

#[test]
fn a_handler_can_cancel_its_own_timer_and_one_due_in_the_same_frame() {
    let (mut sim, a) = with_target();
    let timers = [sim.every(0.25, a, Ping), sim.after(0.5, a, Ping)];
    once("a.ping", move |world, _| assert_eq!(timers.map(|timer| world.cancel(timer)), [true; 2]));
    assert_eq!(pings(&mut sim, [2.0, 2.0]), [1, 0]);
}

#[test]
fn a_bad_duration_makes_no_timer() {
    let (mut sim, a) = with_target();
    for seconds in BAD_DURATIONS {
        let timers = [sim.after(seconds, a, Ping), sim.every(seconds, a, Ping)];
        let kinds: Vec<_> = sim.step_error().all().iter().map(Error::kind).collect();
        assert_eq!(kinds, [ErrorKind::InvalidArgument; 2]);
        assert_eq!((timers.map(|timer| sim.cancel(timer)), call_count("a.ping")), ([false; 2], 0));
    }
}

#[test]
fn a_one_second_timer_fires_on_the_frame_that_completes_the_second() {
    for rate in [30_u16, 50, 60, 144] {
        let (mut sim, a) = with_target();
        sim.after(1.0, a, Ping);
        let fired = (1..200).find(|_| pings(&mut sim, [1.0 / f32::from(rate)]) == [1]);
        assert_eq!(fired, Some(rate));
    }
}

#[test]
fn a_one_second_repeater_fires_36_000_times_in_ten_hours() {
    // 0.1 has no exact binary representation, so a clock that summed these frames as floats would drift.
    let mut sim = Sim::with_builder(Game::builder().fixed_step(60.0), level());
    let counter = sim.spawn(Counter::default());
    sim.every(1.0, counter, Ping);
    (1..360_000).for_each(|_| sim.step(0.1));
    assert_eq!(sim[counter].pings, 35_999);
    sim.step(0.1);
    assert_eq!((sim[counter].pings, sim.time().elapsed), (36_000, 36_000.0));
}

#[test]
fn ties_fire_in_creation_order_regardless_of_target_or_cancellations() {
    let mut sim = Sim::new();
    let [a, b, c] = sim.add_all(["a", "b", "c"]);
    for timer in [(); 3].map(|()| sim.after(1.0, a, Ping)) {
        sim.cancel(timer);
    }
    for target in [b, c, a] {
        sim.after(FRAME, target, Ping);
    }
    assert_eq!(sim.frame("ping"), "b c a");
}

#[test]
fn a_timer_can_be_cancelled_while_it_waits_for_its_target_or_for_the_next_frame() {
    let (mut sim, a) = with_target();
    let overdue = sim.after(1.0, a, Ping);
    sim.set_active(a, false);
    sim.step(2.0);
    assert!(sim.cancel(overdue));
    sim.set_active(a, true);
    sim.after(0.0, a, Say(0));
    once("a.say", |world, me| {
        let next = world.after(0.0, me, Ping);
        assert!(world.cancel(next));
    });
    assert_eq!(pings(&mut sim, [1.0, 1.0]), [0, 0]);
}

/// Returns three inactive actors, each with a repeater of one second that has come due.
fn with_three_waiting() -> (Sim, [ActorId; 3]) {
    let mut sim = Sim::new();
    let actors = sim.add_all(["a", "b", "c"]);
    for actor in actors {
        sim.every(1.0, actor, Ping);
        sim.set_active(actor, false);
    }
    sim.step(1.0);
    (sim, actors)
}

#[test]
fn a_timer_whose_target_a_handler_activates_fires_in_that_frame_only_if_its_turn_is_still_to_come()
{
    let (mut sim, [a, b, c]) = with_three_waiting();
    sim.set_active(b, true);
    once("b.ping", move |world, _| [a, c].into_iter().for_each(|it| world.set_active(it, true)));
    assert_eq!(sim.frame("ping"), "b c");
    assert_eq!(sim.frame("ping"), "a");
}

#[test]
fn a_waiting_repeater_skips_no_periods_in_a_frame_that_a_panic_ends_before_its_turn() {
    let (mut sim, [a, b, c]) = with_three_waiting();
    sim.set_active(b, true);
    panic_in("b.ping");
    panic_message(|| sim.step(2.0));
    sim.destroy(b);
    sim.set_active(a, true);
    sim.set_active(c, true);
    assert_eq!(sim.frame("ping"), "c c a c");
}

#[test]
fn timers_keep_their_order_and_messages_while_many_others_come_and_go() {
    let mut sim = Sim::new();
    let [a, b] = sim.add_all(["a", "b"]);
    sim.set_active(a, false);
    for number in 0..20 {
        sim.after(0.0, a, Say(number));
        let cancelled = [(); 30].map(|()| sim.after(0.0, a, Say(99)));
        sim.after(0.0, b, Say(98));
        sim.step(FRAME);
        assert!(cancelled.into_iter().all(|timer| sim.cancel(timer)));
    }
    sim.set_active(a, true);
    sim.step(FRAME);
    assert_eq!(values::<Say>("a.say"), Vec::from_iter((0..20).map(Say)));
}
