//! `Particles`.

use actor_core::prelude::*;
use actor_core::{DrawList, Particles};

use crate::support::*;

fn shown(fixture: &Fixture) -> Vec<Vec2> {
    let mut list = DrawList::new();
    fixture.game.world().draw(&mut list).unwrap();
    list.commands().iter().map(|command| command.bounds().unwrap().center()).collect()
}

#[test]
fn a_rate_gives_an_even_stream_at_any_frame_rate() {
    for steps in [1, 7, 60] {
        let jet = Particles::new()
            .rate(20.0)
            .lifetime(1.0..1.0)
            .speed(100.0..100.0)
            .direction(Vec2::Y, 0.0);
        let mut fixture = Fixture::new(rig(5.0, 0.0).with(jet));
        fixture.run(2 * steps, 1.0 / steps as f32);
        let stream = shown(&fixture);
        assert!((19..=21).contains(&stream.len()), "{steps}: {}", stream.len());
        let is_spaced = |pair: &[Vec2]| {
            (pair[0].x - 5.0).abs() < 0.01 && (2.0..8.0).contains(&(pair[0].y - pair[1].y))
        };
        assert!(stream.windows(2).all(is_spaced), "{steps}: {stream:?}");
    }
}

#[test]
fn a_burst_spreads_evenly_stays_behind_its_emitter_and_ends() {
    let sparks = Particles::new().lifetime(1.0..2.0).speed(10.0..10.0).acceleration(vec2(0.0, 8.0));
    let mut fixture = Fixture::new(rig(0.0, 0.0).with(sparks));
    fixture.component::<Particles>().burst(4000);
    fixture.run(1, 0.1);
    fixture.rig().transform.position.x = 500.0;
    fixture.run(1, 0.5);
    let ring = Vec::from_iter(shown(&fixture).into_iter().map(|at| at - vec2(0.0, 1.0)));
    assert!(ring.len() == 4000 && ring.iter().all(|at| (at.length() - 5.0).abs() < 0.02));
    assert!((ring.iter().sum::<Vec2>() / 4000.0).length() < 0.2);

    fixture.run(1, 1.0);
    assert!((1800..2200).contains(&shown(&fixture).len()));
    fixture.run(1, 0.5);
    assert!(shown(&fixture).is_empty() && fixture.component::<Particles>().is_idle());
}

#[test]
fn a_save_is_small_and_gives_the_same_picture() {
    let mut game =
        Game::new(Level::new("storm").actor(
            actor_core::Terrain::new(Default::default()).with(Particles::new().rate(5000.0)),
        ))
        .unwrap();
    for _ in 0..10 {
        game.step(0.2).unwrap();
    }
    let (save, picture) = (game.save_to_string().unwrap(), game.pixels(200, 150).unwrap());
    game.step(0.3).unwrap();
    assert!(game.pixels(200, 150).unwrap() != picture);
    game.load_from_str(&save).unwrap();
    assert!(save.len() < 4000 && game.pixels(200, 150).unwrap() == picture, "{}", save.len());
}

#[test]
fn odd_numbers_emit_a_bounded_number() {
    for number in [f32::NAN, f32::INFINITY, -1.0] {
        let mut fixture = Fixture::new(
            rig(0.0, 0.0).with(Particles::new().rate(number).lifetime(0.0..0.0).drag(number)),
        );
        fixture.run(3, 0.1);
        assert_eq!(shown(&fixture), []);
    }
}
