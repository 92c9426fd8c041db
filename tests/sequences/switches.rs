//! Waits while an object is switched off, and while the world is paused or stopped.

use crate::*;

#[test]
fn a_wait_that_comes_due_while_inactive_ends_afterwards_without_leftover_time() {
    let (mut game, waiter) = game_with::<Waiter>();
    Waiter::sleep(&mut live(&mut game, waiter), 1.5, 9, "x");
    Waiter::poll(&mut live(&mut game, waiter), "ready");
    Waiter::listen(&mut live(&mut game, waiter), "heard");
    game.world_mut().set_active(waiter, false);
    game.world_mut()[waiter].is_ready = true;
    game.world_mut().send(waiter, say("hello"));
    assert_eq!(frames(&mut game, 6, 1.0), "|||||");
    for mut game in [reloaded(&game), game] {
        game.world_mut().set_active(waiter, true);
        assert_eq!(frames(&mut game, 4, 1.0), "x ready||x|x");
    }
}

#[component]
#[derive(Clone, Default, Serialize, Deserialize)]
struct Blinker {}

#[behavior]
impl Blinker {
    fn begin_play(this: &mut Live<Self>) {
        Self::blink(this);
    }

    #[sequence]
    fn blink(this: &mut Live<Self>) {
        loop {
            wait!(2.0);
            log(this.world, "blink");
        }
    }
}

#[test]
fn a_disabled_component_holds_its_own_sequences_only() {
    let (mut game, waiter) = game_with::<Waiter>();
    let blinker = game.world_mut().attach(waiter, Blinker {}).unwrap();
    Waiter::sleep(&mut live(&mut game, waiter), 3.0, 1, "actor");
    game.world_mut().set_enabled(blinker, false);
    assert_eq!(frames(&mut game, 3, 1.0), "||actor");
    game.world_mut().set_enabled(blinker, true);
    assert_eq!(frames(&mut game, 3, 1.0), "blink||blink");
}

#[test]
fn a_pause_holds_all_but_messages_and_those_who_opted_in() {
    let mut game = game();
    let actors @ [plain, in_pause, always] =
        [(); 3].map(|()| game.world_mut().spawn(Waiter::default()));
    game.world_mut().set_tick_when_paused(in_pause, true);
    game.world_mut().set_always_run(always, true);
    for (actor, word) in actors.into_iter().zip(["plain", "paused", "always"]) {
        Waiter::sleep(&mut live(&mut game, actor), 2.0, 9, word);
    }
    Waiter::poll(&mut live(&mut game, plain), "ready");
    Waiter::listen(&mut live(&mut game, plain), "heard");
    assert_eq!(frames(&mut game, 1, 1.0), "");

    game.world_mut().set_paused(true);
    game.world_mut()[plain].is_ready = true;
    game.world_mut().send(plain, say("hi"));
    assert_eq!(frames(&mut game, 2, 1.0), "hi heard:hi paused always|");
    game.world_mut().set_state(WorldState::Stopped);
    assert_eq!(frames(&mut game, 3, 1.0), "always||always");
    for mut game in [reloaded(&game), game] {
        game.world_mut().set_state(WorldState::Running);
        assert_eq!(frames(&mut game, 2, 1.0), "plain paused ready|always");
    }
}

#[test]
fn opting_in_or_out_keeps_the_time_that_a_wait_has_left() {
    let (mut game, waiter) = game_with::<Waiter>();
    Waiter::sleep(&mut live(&mut game, waiter), 3.0, 1, "x");
    game.step(1.0).unwrap();
    game.world_mut().set_paused(true);
    game.world_mut().set_tick_when_paused(waiter, true);
    assert_eq!(frames(&mut game, 1, 1.0), "");
    game.world_mut().set_tick_when_paused(waiter, false);
    assert_eq!(frames(&mut game, 3, 1.0), "||");
    game.world_mut().set_always_run(waiter, true);
    assert_eq!(frames(&mut game, 2, 0.5), "|x");
}

#[test]
fn one_that_waits_for_another_holds_until_it_may_run() {
    let (mut game, waiter) = game_with::<Waiter>();
    let other = Waiter::sleep(&mut live(&mut game, waiter), 9.0, 1, "other");
    Waiter::join(&mut live(&mut game, waiter), other, "joined");
    game.world_mut().set_paused(true);
    game.world_mut().stop_sequence(other);
    assert_eq!(frames(&mut game, 2, 1.0), "|");
    for mut game in [reloaded(&game), game] {
        game.world_mut().set_paused(false);
        assert_eq!(frames(&mut game, 1, 1.0), "joined");
    }
}
