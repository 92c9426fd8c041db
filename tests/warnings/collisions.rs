//! Collision handlers on actors that have no collider.

use actor_core::prelude::*;

use crate::{assert_warned, empty_game, play};

#[component]
#[derive(Default)]
struct Trigger;

#[behavior]
impl Trigger {
    fn on_enter(&mut self, _: OverlapBegin) {}
}

#[test]
fn a_collision_handler_without_a_collider_is_reported_once() {
    #[derive(Actor, Default)]
    struct Spikes {
        transform: Transform,
    }

    #[behavior]
    impl Spikes {
        fn on_hit(&mut self, _: Hit) {}
    }

    #[derive(Actor, Default)]
    struct Plate {
        transform: Transform,
        #[component]
        trigger: Trigger,
    }

    #[derive(Actor, Default)]
    struct Rug {
        transform: Transform,
    }

    let mut game = empty_game();
    for _ in 0..2 {
        game.world_mut().spawn(Spikes::default());
        game.world_mut().spawn(Plate::default());
        game.world_mut().spawn(Rug::default().with(Trigger));
    }
    play(&mut game);
    assert_warned(&[
        &["`Spikes::on_hit`", "`Spikes` has no `Collider`"],
        &["`Trigger::on_enter`", "`Plate` has no `Collider`"],
        &["`Trigger::on_enter`", "`Rug` has no `Collider`"],
    ]);
}

#[test]
fn a_collider_may_be_attached_in_begin_play_or_the_first_tick_and_detached_later() {
    #[derive(Actor, Default)]
    struct Early {
        transform: Transform,
        #[component]
        trigger: Trigger,
    }

    #[behavior]
    impl Early {
        fn begin_play(this: &mut Live<Self>) -> Result<(), Error> {
            this.world.spawn(Spawner::default());
            this.attach(Collider::circle(1.0)).map(drop)
        }
    }

    #[derive(Actor, Default)]
    struct Spawner {
        transform: Transform,
    }

    #[behavior]
    impl Spawner {
        fn tick(this: &mut Live<Self>) {
            this.world.spawn(Late::default());
            this.destroy();
        }
    }

    #[derive(Actor, Default)]
    struct Late {
        transform: Transform,
        #[component]
        trigger: Trigger,
    }

    #[behavior]
    impl Late {
        fn tick(this: &mut Live<Self>) -> Result<(), Error> {
            match this.world.component_handle::<Collider>(this.id()) {
                Some(collider) => this.world.detach(collider),
                None => this.attach(Collider::circle(1.0)).map(drop),
            }
        }
    }

    let mut game = empty_game();
    game.world_mut().spawn(Early::default());
    play(&mut game);
    assert!(game.world().find::<Late>().is_some());
    assert_warned(&[]);
}

#[test]
fn a_parent_may_rely_on_a_child_that_handles_collisions() {
    #[derive(Actor, Default)]
    struct Boss {
        transform: Transform,
        #[component]
        trigger: Trigger,
    }

    #[derive(Actor, Default)]
    struct Claw {
        transform: Transform,
        #[component]
        trigger: Trigger,
    }

    let mut game = empty_game();
    let boss = game.world_mut().spawn(Boss::default());
    game.world_mut().spawn(Claw::default().with(Collider::circle(1.0)).child_of(boss));
    play(&mut game);
    assert_warned(&[]);
}
