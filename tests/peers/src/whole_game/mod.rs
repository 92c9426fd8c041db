//! A whole game, against the same game on release 1 and on bevy_ecs with rapier.

mod game;
mod on_bevy;
mod on_release_1;
mod physics;

use benches::{Case, Harness};

use self::game::{DT, Totals, new_game};
use self::on_bevy::BevyGame;
use self::on_release_1::ReleasedGame;

const ACTORS: usize = 10_000;
/// The games are compared at these intervals, which also brings them to a steady state before they are timed.
const CHECKS: usize = 8;
const FRAMES_BETWEEN_CHECKS: u64 = 100;
/// The relative tolerance for each of Bevy's totals, summed over the checks. Its rays see the last frame, and it
/// resolves contacts in another order, so single actors soon go different ways. Release 1 must agree exactly.
const TOLERANCE: f64 = 0.1;

fn assert_close(ours: &[Totals], theirs: &[Totals]) {
    let fields: [fn(&Totals) -> f64; 10] = [
        |totals| totals.actors,
        |totals| totals.positions,
        |totals| totals.bounces,
        |totals| totals.damage,
        |totals| totals.burns,
        |totals| totals.healing,
        |totals| totals.sightings,
        |totals| totals.shots,
        |totals| totals.blinks,
        |totals| totals.score,
    ];
    let ratios = fields
        .map(|field| theirs.iter().map(field).sum::<f64>() / ours.iter().map(field).sum::<f64>());
    println!("Bevy's totals as multiples of ours: {ratios:.3?}");
    assert!(ratios.iter().all(|ratio| (ratio - 1.0).abs() <= TOLERANCE), "{ours:?}\n{theirs:?}");
}

pub fn benchmarks(harness: &mut Harness) {
    harness.benchmark("A frame of a whole game of 10,000 actors").run(|| {
        let mut released = ReleasedGame::new(ACTORS);
        let mut ours = new_game(ACTORS);
        let mut bevy = BevyGame::new(ACTORS);
        let mut our_totals = Vec::new();
        let mut bevy_totals = Vec::new();
        for _ in 0..CHECKS {
            released.play(FRAMES_BETWEEN_CHECKS);
            for _ in 0..FRAMES_BETWEEN_CHECKS {
                ours.step(DT).unwrap();
                bevy.step();
            }
            let totals = Totals::of(ours.world());
            assert_eq!(format!("{totals:?}"), released.totals());
            our_totals.push(totals);
            bevy_totals.push(bevy.totals());
        }
        assert_close(&our_totals, &bevy_totals);
        [
            Case::new("actors", move || ours.step(DT).unwrap()),
            Case::self_timed("release 1", move |frames| released.play(frames)),
            Case::new("bevy_ecs with rapier", move || bevy.step()),
        ]
    });
}
