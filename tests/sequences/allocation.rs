//! Resuming a sequence allocates nothing.

use crate::*;

#[derive(Message, Clone)]
struct Nudge;

#[derive(Actor, Default)]
struct Busy {
    transform: Transform,
    laps: u32,
}

#[behavior]
impl Busy {
    fn begin_play(this: &mut Live<Self>) {
        Self::run(this);
    }

    #[sequence]
    fn run(this: &mut Live<Self>) {
        for lap in 1..1000 {
            wait!(0.5);
            wait!(0.0);
            let frame = this.world.time().frame;
            wait_until!(this.world.time().frame > frame);
            wait_for!(Nudge);
            this.laps = lap;
        }
    }
}

#[test]
fn a_steady_frame_of_every_kind_of_wait_allocates_nothing() {
    let mut game = Game::new(Level::new("busy").actors((0..50).map(|_| Busy::default()))).unwrap();
    let mut play = || {
        for _ in 0..30 {
            game.step(1.0).unwrap();
            game.world_mut().broadcast(Nudge);
        }
    };
    play();
    assert_eq!(allocation_counter::measure(play).count_total, 0);
    assert!(game.world().iter::<Busy>().all(|(_, busy)| busy.laps == 20));
}
