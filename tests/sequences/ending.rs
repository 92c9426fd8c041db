//! How a sequence ends, and what becomes of those that wait for it.

use std::panic::{AssertUnwindSafe, catch_unwind};

use crate::*;

#[test]
fn waiting_for_a_sequence_ends_with_it_or_at_once() {
    let (mut game, waiter) = game_with::<Waiter>();
    let id = Waiter::nest(&mut live(&mut game, waiter), 2, 1.5);
    Waiter::join(&mut live(&mut game, waiter), id, "joined");
    assert_eq!(frames(&mut game, 2, 1.0), "|0 1 2 joined");
    Waiter::join(&mut live(&mut game, waiter), id, "ended");
    Waiter::join(&mut live(&mut game, waiter), SequenceId::default(), "default");
    assert_eq!(logged(&mut game), "ended default");
    assert!(
        !game.world_mut().stop_sequence(id)
            && !game.world_mut().stop_sequence(SequenceId::default())
    );
}

#[test]
fn stopping_takes_along_only_what_was_started_and_is_awaited() {
    let (mut game, waiter) = game_with::<Waiter>();
    let nested = Waiter::nest(&mut live(&mut game, waiter), 3, 1.0);
    let stranger = Waiter::sleep(&mut live(&mut game, waiter), 1.0, 1, "stranger");
    let guest = Waiter::join(&mut live(&mut game, waiter), stranger, "guest");
    Waiter::join(&mut live(&mut game, waiter), nested, "joined");
    for mut game in [reloaded(&game), game] {
        assert!(game.world_mut().stop_sequence(nested) && game.world_mut().stop_sequence(guest));
        assert_eq!(logged(&mut game), "joined");
        assert_eq!(frames(&mut game, 2, 1.0), "stranger|");
    }
}

#[test]
fn a_sequence_ends_with_its_actor_and_those_elsewhere_go_on() {
    let (mut game, doomed) = game_with::<Waiter>();
    let other = game.world_mut().spawn(Waiter::default());
    let id = Waiter::sleep(&mut live(&mut game, doomed), 0.5, 1, "never");
    Waiter::join(&mut live(&mut game, doomed), id, "never");
    Waiter::join(&mut live(&mut game, other), id, "mourner");
    game.world_mut().destroy(doomed);
    assert!(!game.world().is_sequence_running(id));
    for mut game in [reloaded(&game), game] {
        assert_eq!(frames(&mut game, 2, 1.0), "mourner|");
        assert!(!game.save_to_string().unwrap().contains("sequences:"));
    }
}

#[test]
fn only_a_persistent_actors_sequence_crosses_a_level_change() {
    let (mut game, stays) = game_with::<Waiter>();
    let goes = game.world_mut().spawn(Waiter::default());
    game.world_mut().set_persistent(stays, true);
    Waiter::sleep(&mut live(&mut game, stays), 2.5, 1, "stays");
    Waiter::sleep(&mut live(&mut game, goes), 2.5, 1, "goes");
    game.world_mut().open(Level::new("next"));
    assert_eq!(frames(&mut game, 4, 1.0), "||stays|");
}

#[test]
fn a_long_chain_of_waiters_ends_without_nesting() {
    let (mut game, waiter) = game_with::<Waiter>();
    let first = Waiter::sleep(&mut live(&mut game, waiter), 1.0, 1, "x");
    let last = (0..5000).fold(first, |id, _| Waiter::join(&mut live(&mut game, waiter), id, "x"));
    game.step(1.0).unwrap();
    assert!(!game.world().is_sequence_running(last));
}

#[derive(Actor, Clone, Default, Serialize, Deserialize)]
struct Faulty {
    transform: Transform,
    own: SequenceId,
}

#[behavior]
impl Faulty {
    #[sequence]
    fn fail(this: &mut Live<Self>, text: String) -> Result<(), std::num::ParseIntError> {
        wait!(1.0);
        log(this.world, text.parse::<u32>()?);
        wait!(1.0);
        Ok(())
    }

    #[sequence]
    fn explode(this: &mut Live<Self>) {
        wait!(1.0);
        panic!("boom");
    }

    #[sequence]
    fn quit(this: &mut Live<Self>) {
        wait!(1.0);
        this.world.stop_sequence(this.own);
        log(this.world, "stopped");
        wait_until!(true);
        log(this.world, "never");
    }

    #[sequence]
    fn recurse(this: &mut Live<Self>) {
        Self::recurse(this);
        wait!(Self::recurse(this));
    }

    #[sequence]
    fn relay(this: &mut Live<Self>, previous: SequenceId) {
        wait!(previous);
        this.own = Self::relay(this, this.own);
    }

    #[sequence]
    fn fork(this: &mut Live<Self>) {
        wait!(1e-5);
        Self::fork(this);
        Self::fork(this);
    }

    #[sequence]
    fn fight(this: &mut Live<Self>) {
        loop {
            wait!(Self::shoot(this));
            this.destroy();
        }
    }

    #[sequence]
    fn shoot(this: &mut Live<Self>) {
        log(this.world, "shot");
        wait!(1.0);
    }
}

#[test]
fn an_error_is_reported_as_a_hooks_is_and_ends_the_sequence() {
    let (mut game, faulty) = game_with::<Faulty>();
    let ids = ["7", "seven"].map(|text| Faulty::fail(&mut live(&mut game, faulty), text.into()));
    let error = game.step(1.0).unwrap_err();
    assert_eq!((error.kind(), error.actor()), (ErrorKind::Hook, Some(faulty.id())));
    assert!(error.to_string().starts_with("`fail` of `Faulty`"), "{error}");
    assert_eq!(ids.map(|id| game.world().is_sequence_running(id)), [true, false]);
    assert_eq!(frames(&mut game, 1, 1.0), "7");
}

#[test]
fn a_panic_ends_the_sequence_and_the_others_go_on() {
    let (mut game, faulty) = game_with::<Faulty>();
    let waiter = game.world_mut().spawn(Waiter::default());
    let id = Faulty::explode(&mut live(&mut game, faulty));
    Waiter::sleep(&mut live(&mut game, waiter), 1.0, 1, "sleeper");
    Waiter::join(&mut live(&mut game, waiter), id, "joined");
    assert!(catch_unwind(AssertUnwindSafe(|| game.step(1.0))).is_err());
    assert!(!game.world().is_sequence_running(id));
    assert_eq!(frames(&mut game, 2, 1.0), "sleeper joined|");
    reloaded(&game);
}

#[test]
fn a_sequence_that_stops_itself_runs_to_its_next_wait() {
    let (mut game, faulty) = game_with::<Faulty>();
    game.world_mut()[faulty].own = Faulty::quit(&mut live(&mut game, faulty));
    assert_eq!(frames(&mut game, 2, 1.0), "stopped|");
}

#[test]
fn sequences_that_start_each_other_without_end_meet_the_limit() {
    let (mut game, faulty) = game_with::<Faulty>();
    Faulty::recurse(&mut live(&mut game, faulty));
    assert_error(game.step(1.0), ErrorKind::Runaway, "run `recurse` in `Faulty`");

    // Each starts the next, which waits for its end, so no calls nest.
    let (mut game, faulty) = game_with::<Faulty>();
    let first = Faulty::fail(&mut live(&mut game, faulty), "1".into());
    game.world_mut()[faulty].own = Faulty::relay(&mut live(&mut game, faulty), first);
    game.step(1.0).unwrap();
    assert_error(game.step(1.0), ErrorKind::Runaway, "started and resumed 100000 times");
}

#[test]
fn sequences_that_each_start_two_meet_the_limit() {
    let (mut game, faulty) = game_with::<Faulty>();
    Faulty::fork(&mut live(&mut game, faulty));
    assert_error(game.step(1.0), ErrorKind::Runaway, "one of 100000 that started each other");
}

#[test]
fn a_sequence_whose_actor_is_destroyed_ends_at_its_next_wait() {
    let (mut game, faulty) = game_with::<Faulty>();
    Faulty::fight(&mut live(&mut game, faulty));
    assert_eq!(frames(&mut game, 2, 1.0), "shot shot|");
}
