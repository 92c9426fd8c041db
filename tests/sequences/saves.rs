//! Saves of running sequences, and edits of the code between a save and a load. Each version of the code is an actor type,
//! and its name is replaced in the text.

use actor_core::SequenceLost;

use crate::*;

macro_rules! version {
    ($name:ident, |$this:ident| $body:block) => {
        #[derive(Actor, Clone, Default, Serialize, Deserialize)]
        struct $name {
            transform: Transform,
        }

        #[behavior]
        impl $name {
            fn begin_play(this: &mut Live<Self>) {
                let id = Self::script(this);
                let waiter = this.world.spawn(Waiter::default());
                Waiter::join(&mut this.world.live(waiter).unwrap(), id, "joined");
            }

            fn on_loaded(this: &mut Live<Self>, _: Loaded) {
                log(this.world, "loaded");
            }

            fn on_lost(this: &mut Live<Self>, lost: SequenceLost) {
                log(this.world, format!("lost:{}", lost.name));
            }

            #[sequence]
            fn script($this: &mut Live<Self>) $body
        }
    };
}

version!(Original, |this| {
    let (count, word) = (3, "old");
    wait!(2.0);
    log(this.world, format!("{word}{count}"));
    wait_until!(true);
});
version!(NewConstants, |this| {
    let word = "new";
    let count = 4;
    if count > 0 {
        wait!(9.0);
    }
    let fresh = count * 10;
    log(this.world, format!("{word}{fresh}"));
    wait_until!(count > 0);
});
version!(AddedWait, |this| {
    let (count, word) = (3, "old");
    wait!(2.0);
    log(this.world, format!("{word}{count}"));
    wait_until!(true);
    wait!(1.0);
});
version!(OtherKind, |this| {
    let (count, word) = (3, "old");
    wait!(2.0);
    log(this.world, format!("{word}{count}"));
    wait_for!(Say);
});
version!(RenamedLocal, |this| {
    let (total, word) = (3, "old");
    wait!(2.0);
    log(this.world, format!("{word}{total}"));
    wait_until!(true);
});
version!(OtherType, |this| {
    let (count, word) = (Vec2::ONE, "old");
    wait!(2.0);
    log(this.world, format!("{word}{count}"));
    wait_until!(true);
});

/// A save after half a second, without the digest that would refuse an edit.
fn save_of<A: Actor + Default>() -> String {
    let (mut game, _) = game_with::<A>();
    game.step(0.5).unwrap();
    let save = game.save_to_string().unwrap();
    Vec::from_iter(save.lines().filter(|line| !line.contains("digest"))).join("\n")
}

fn frames_after_loading(save: &str) -> String {
    let mut game = game();
    game.load_from_str(save).unwrap();
    frames(&mut game, 3, 1.0)
}

#[test]
fn changed_constants_and_statements_go_on_with_the_saved_time_and_locals() {
    let save = save_of::<Original>();
    assert_eq!(frames_after_loading(&save), "loaded|old3 joined|");
    assert_eq!(
        frames_after_loading(&save.replace("Original", "NewConstants")),
        "loaded|old30 joined|"
    );
}

#[test]
fn changed_waits_or_kept_locals_lose_the_sequence_and_say_so() {
    let save = save_of::<Original>();
    for version in ["AddedWait", "OtherKind", "RenamedLocal", "OtherType"] {
        let frames = frames_after_loading(&save.replace("Original", version));
        assert_eq!(frames, "loaded lost:script joined||", "{version}");
    }
    assert_eq!(
        frames_after_loading(&save.replace("\"script\"", "\"gone\"")),
        "loaded lost:gone joined||"
    );
}

#[test]
fn a_damaged_record_is_refused() {
    let save = save_of::<Original>();
    for (from, to, cause) in [
        ("at: 0", "at: 7", "no such wait"),
        ("wait: End(1)", "wait: Message", "no such wait"),
        ("sequences_started: 2", "sequences_started: 1", "numbered upward"),
    ] {
        assert!(save.contains(from), "{save}");
        let error = game().load_from_str(&save.replace(from, to)).unwrap_err();
        assert!(error.to_string().contains(cause), "{error}");
    }
}

#[derive(Clone)]
struct Opaque(u32);

version!(Unsaveable, |this| {
    let secret = Opaque(1);
    wait!(1.0);
    log(this.world, secret.0);
    wait!(1.0);
});

#[test]
fn a_local_without_serdes_traits_stops_a_save_only_while_it_is_kept() {
    let (mut game, _) = game_with::<Unsaveable>();
    let error = game.save_to_string().unwrap_err().to_string();
    assert!(
        error.contains("the sequence `Unsaveable::script` keeps `secret`, a `Opaque`"),
        "{error}"
    );
    let snapshot = game.snapshot().unwrap();
    assert_eq!(frames(&mut game, 1, 1.0), "1");
    game.save_to_string().unwrap();
    game.restore(&snapshot);
    assert_eq!(frames(&mut game, 2, 1.0), "1|joined");
}

#[derive(Clone, Serialize, Deserialize)]
struct Route {
    steps: u32,
    #[serde(skip_deserializing)]
    cached_length: f32,
}

version!(Walker, |this| {
    let route = Route { steps: 3, cached_length: 1.5 };
    wait!(1.0);
    log(this.world, route.steps);
});

#[test]
fn a_local_may_have_a_field_that_is_written_and_not_read() {
    let save = save_of::<Walker>();
    assert_eq!(frames_after_loading(&save), "loaded 3 joined||");
    assert_eq!(
        frames_after_loading(&save.replace("cached_length", "removed")),
        "loaded lost:script joined||"
    );
}

version!(Looper, |this| {
    for line in ["a", "b"] {
        for last in 254..=u8::MAX {
            wait!(1.0);
            log(this.world, format!("{line}{last}"));
        }
    }
});

#[test]
fn a_loop_is_saved_at_each_turn_up_to_the_end_of_its_type() {
    let (mut game, _) = game_with::<Looper>();
    for expected in ["a254", "a255", "b254", "b255 joined"] {
        let save = game.save_to_string().unwrap();
        game.load_from_str(&save).unwrap();
        assert_eq!(frames(&mut game, 1, 1.0), format!("loaded {expected}"));
    }
}

#[test]
fn a_game_that_starts_no_sequence_saves_nothing_of_them() {
    let (mut game, _) = game_with::<Waiter>();
    game.world_mut().set_paused(true);
    game.step(1.0).unwrap();
    assert!(!game.save_to_string().unwrap().contains("sequence"));
}
