//! A game that reuses snapshots and keeps its caches, against one that is copied whole and builds them again.

use actor_core::prelude::*;
use actor_core::{DrawList, Rng, Snapshot};

use crate::scene::{self, SIZE, Wear, point};

/// A game that shares nothing with `snapshot` before it is restored, and whose caches a load has emptied.
fn rebuilt(snapshot: &Snapshot) -> Game {
    let mut game = Game::new(Level::new("empty")).unwrap();
    game.load_from_str(&game.save_to_string().unwrap()).unwrap();
    game.restore(snapshot);
    game
}

/// The answers to random queries.
fn answers(world: &World, mut rng: Rng) -> Vec<String> {
    let mut answers = vec![format!("{:?} {:?}", world.tagged("green"), world.tagged("post"))];
    answers.extend(world.contacts().map(|contact| format!("{contact:?}")));
    for _ in 0..4 {
        let (from, to) = (point(&mut rng), point(&mut rng));
        answers.push(format!("{:?}", world.raycast(from, to - from, SIZE, Filter::all())));
        answers.push(format!("{:?}", world.query(&Collider::circle(400.0), from, Filter::all())));
        answers.push(format!(
            "{:?}",
            world.query(&Collider::circle(900.0), to, Filter::all().having::<Wear>())
        ));
    }
    for id in world.actors() {
        answers.push(format!("{:?} {:?}", world.world_transform(id), world.overlapping(id)));
    }
    answers
}

/// What is drawn in view. An actor that has just left the view is in one more picture, so this draws two.
fn visible(world: &World) -> Vec<String> {
    let [first, second] = [(); 2].map(|()| {
        let mut list = DrawList::new();
        world.draw_visible(&mut list, None).unwrap();
        Vec::from_iter(list.commands().iter().map(|command| format!("{command:?}")))
    });
    assert!(second.iter().all(|command| first.contains(command)));
    second
}

#[test]
fn skipping_never_changes_a_result() {
    for seed in 0..30 {
        let mut rng = Rng::new(seed);
        // The games restore each other's snapshots too, in which the same ids and pool numbers mean other things.
        let mut games = [seed, seed + 100].map(scene::game);
        let mut twins = [0, 1].map(|index| rebuilt(&games[index].snapshot().unwrap()));
        // Each entry is a snapshot that has been reused, a whole copy of the same world, and its checksum.
        let mut ring = [(); 5].map(|()| {
            let [reused, whole] = [(); 2].map(|()| games[0].snapshot().unwrap());
            Some((reused, whole, games[0].checksum().unwrap()))
        });
        for round in 0..150 {
            let context = format!("seed {seed}, round {round}");
            let index = usize::from(rng.chance(0.1));
            let (game, twin) = (&mut games[index], &mut twins[index]);
            let entry = &mut ring[rng.range(0..5_u32) as usize];
            let choices = Rng::new(seed * 1000 + round);
            if rng.chance(0.25) {
                let (reused, whole, checksum) = entry.as_ref().unwrap();
                game.restore(reused);
                assert_eq!(game.checksum().unwrap(), *checksum, "{context}");
                *twin = rebuilt(whole);
            } else {
                scene::play(game, choices.clone());
                scene::play(twin, choices.clone());
                let checksum = game.checksum().unwrap();
                assert_eq!(checksum, twin.checksum().unwrap(), "{context}");
                if rng.chance(0.5) {
                    let reused = game.snapshot_reusing(entry.take().unwrap().0).unwrap();
                    if rng.chance(0.2) {
                        let expected = answers(twin.world(), choices.clone());
                        assert_eq!(answers(reused.world(), choices.clone()), expected, "{context}");
                    }
                    *entry = Some((reused, twin.snapshot().unwrap(), checksum));
                }
            }
            // Neither happens in every round, so that changes also pile up unread.
            if rng.chance(0.4) {
                let expected = answers(twin.world(), choices.clone());
                assert_eq!(answers(game.world(), choices), expected, "{context}");
            }
            if rng.chance(0.5) {
                assert_eq!(visible(game.world()), visible(twin.world()), "{context}");
            }
        }
    }
}
