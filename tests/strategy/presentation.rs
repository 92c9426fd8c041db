//! `View`, which interpolates between steps and keeps deaths for display.

use actor_core::prelude::*;
use actor_core::strategy::*;

use crate::support::*;

#[test]
fn a_view_blends_between_steps_and_plays_a_death_after_the_unit_has_gone() {
    let (mut game, mut view) = (game(), View::new(0.5));
    let unit = unit(&mut game, RED, 10);
    let mut step = |game: &mut Game| {
        run(game, 1);
        view.stepped(game);
        view.clone()
    };
    let first = step(&mut game);
    assert_eq!(
        Vec::from_iter(first.arrivals(1.0).map(|(it, age)| (it.actor, age))),
        [(unit.id(), 0.0)]
    );
    assert_eq!(first.position(unit, 0.0), Some(vec2(10.0, 0.0)));

    game.world_mut()[unit].position.0.x += 4;
    let moved = step(&mut game);
    assert_eq!(
        [0.0, 0.5, 1.0].map(|blend| moved.position(unit, blend).unwrap().x),
        [10.0, 12.0, 14.0]
    );

    game.world_mut().add_tag(unit, "hero");
    game.world_mut().destroy(unit);
    let later = (0..4).map(|_| step(&mut game)).last().unwrap();
    let (died, age) = later.deaths(0.5).next().unwrap();
    assert_eq!((game.world().status(unit), later.position(unit, 1.0)), (Status::Gone, None));
    assert_eq!(
        (died.position, died.owner, &died.tags[0][..], age),
        (FixedVec2::new(14, 0), Some(RED), "hero", 2.5 / 30.0)
    );
    assert_eq!((0..13).map(|_| step(&mut game)).last().unwrap().deaths(1.0).count(), 0);
}

#[test]
fn closing_a_level_emits_no_died_event() {
    let mut game = game();
    unit(&mut game, RED, 10);
    game.world_mut().open(Level::new("peace"));
    run(&mut game, 1);
    assert_eq!(game.events::<Died>().count(), 0);
}
