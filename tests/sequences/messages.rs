//! `wait_for!`.

use crate::*;

#[component]
#[derive(Clone, Default, Serialize, Deserialize)]
struct Ear {}

#[behavior]
impl Ear {
    fn on_created(this: &mut Live<Self>, _: Created) {
        Self::overhear(this);
        Self::mourn(this);
    }

    #[sequence]
    fn overhear(this: &mut Live<Self>) {
        loop {
            let first = wait_for!(Say);
            let second = wait_for!(Say);
            log(this.world, format!("ear:{}{}", first.0, second.0));
        }
    }

    #[sequence]
    fn mourn(this: &mut Live<Self>) {
        wait_for!(Destroyed);
        log(this.world, "gone");
        wait!(0.0);
        log(this.world, "never");
    }
}

#[derive(Actor, Clone, Default, Serialize, Deserialize)]
#[actor(publishes(Say))]
struct Crier {
    transform: Transform,
}

/// It has no handler, and `#[listen]` compiles all the same.
#[derive(Actor, Clone, Default, Serialize, Deserialize)]
struct Townsman {
    transform: Transform,
    #[find]
    #[listen(Say)]
    crier: Handle<Crier>,
    #[component]
    ear: Ear,
}

#[test]
fn a_message_resumes_each_waiting_sequence_once_after_its_objects_handler() {
    let (mut game, waiter) = game_with::<Waiter>();
    game.world_mut().attach(waiter, Ear {}).unwrap();
    Waiter::listen(&mut live(&mut game, waiter), "first");
    Waiter::listen(&mut live(&mut game, waiter), "second");
    game.world_mut().send(waiter, say("a"));
    assert_eq!(logged(&mut game), "a first:a second:a");
    game.world_mut().broadcast(say("b"));
    assert_eq!(logged(&mut game), "b ear:ab");
}

#[test]
fn it_counts_as_a_handler_for_listening() {
    let (mut game, crier) = game_with::<Crier>();
    game.world_mut().spawn(Townsman::default());
    let other = game.world_mut().spawn(Crier::default().with(Ear {}));
    game.world_mut().subscribe::<Say>(crier, other).unwrap();
    game.world_mut().publish(crier, say("a"));
    let mut game = reloaded(&game);
    game.world_mut().publish(crier, say("b"));
    assert_eq!(frames(&mut game, 1, 1.0), "ear:ab ear:ab");
}

#[test]
fn the_runtimes_messages_count_up_to_the_last() {
    let (mut game, crier) = game_with::<Crier>();
    let ears = [(); 2].map(|()| game.world_mut().attach(crier, Ear {}).unwrap());
    game.world_mut().detach(ears[0]).unwrap();
    assert_eq!(frames(&mut game, 2, 1.0), "gone|");
    game.world_mut().destroy(crier);
    assert_eq!(frames(&mut game, 2, 1.0), "gone|");
}

#[derive(Actor, Clone, Default)]
struct Parrot {
    transform: Transform,
}

#[behavior]
impl Parrot {
    fn on_say(this: &mut Live<Self>, Say(text): Say) {
        match &*text {
            "start" => _ = Self::repeat(this),
            "die" => this.destroy(),
            _ => {}
        }
    }

    #[sequence]
    fn repeat(this: &mut Live<Self>) {
        let Say(text) = wait_for!(Say);
        log(this.world, &text);
        if text == "echo" {
            this.world.send(this.id(), say("again"));
        }
    }
}

#[test]
fn a_message_does_not_reach_a_wait_that_its_own_handler_began_or_a_dead_object() {
    let (mut game, parrot) = game_with::<Parrot>();
    for (text, heard) in [("start", ""), ("start", "start"), ("x", "x"), ("start", ""), ("die", "")]
    {
        game.world_mut().send(parrot, say(text));
        assert_eq!(logged(&mut game), heard, "{text}");
    }
}

#[test]
fn a_nested_message_resumes_a_later_waiter_in_place_of_the_outer_one() {
    let (mut game, parrot) = game_with::<Parrot>();
    Parrot::repeat(&mut live(&mut game, parrot));
    Parrot::repeat(&mut live(&mut game, parrot));
    game.world_mut().send(parrot, say("echo"));
    assert_eq!(logged(&mut game), "echo again");
}
