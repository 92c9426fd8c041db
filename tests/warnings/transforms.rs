//! Writes to the transform of an actor that has none.

use actor_core::prelude::*;

use crate::{assert_warned, empty_game, play};

#[component]
struct Drift;

#[behavior]
impl Drift {
    fn tick(this: &mut Live<Self>) {
        this.transform_mut().position.x += 1.0;
    }
}

#[component]
struct Sway;

#[behavior]
impl Sway {
    fn tick(this: &mut Live<Self>) {
        this.parts::<(Transform,)>().1.position.x += 1.0;
    }
}

#[component]
struct Gaze;

#[behavior]
impl Gaze {
    fn tick(this: &mut Live<Self>) {
        assert_eq!(*this.transform(), Transform::IDENTITY);
    }
}

#[test]
fn a_lost_write_is_reported_once_and_a_read_is_not() {
    #[derive(Actor)]
    #[actor(controller)]
    struct Mind;

    #[derive(Actor, Default)]
    struct Raft {
        transform: Transform,
    }

    let mut game = empty_game();
    game.world_mut().spawn(Mind.with(Drift).with(Sway).with(Gaze));
    let raft = game.world_mut().spawn(Raft::default().with(Drift).with(Sway));
    play(&mut game);
    assert_eq!(game.world()[raft].transform.position.x, 8.0);
    assert_warned(&[&["`Drift`", "`Mind`", "`transform: Transform`"], &["`Sway`", "`Mind`"]]);
}
