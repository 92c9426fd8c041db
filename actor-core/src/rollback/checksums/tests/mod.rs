mod scene;

use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

use actor_core::Rng;
use actor_core::prelude::*;
use serde::{Deserialize, Serialize, Serializer};

use super::{Checksums, MAX_FRAMES};

/// The hash of a world on its own, with no history.
fn fresh_hash(game: &Game) -> u64 {
    Checksums::default().push(game.world()).unwrap()
}

#[test]
fn the_hash_and_the_checksums_depend_on_nothing_but_the_state() {
    for seed in 0..12 {
        let (mut game, mut rng) = (scene::game(seed), Rng::new(seed));
        let mut ring = [(); 4].map(|()| game.snapshot().ok());
        let mut checksums = Checksums::default();
        let mut expected = Vec::<(u64, u64)>::new();
        for frame in 0..150 {
            if rng.chance(0.15) {
                game.restore(rng.pick(&ring).unwrap().as_ref().unwrap());
            }
            scene::play(&mut game, Rng::new(seed * 1000 + frame));
            let slot = &mut ring[frame as usize % 4];
            let snapshot = game.snapshot_reusing(slot.take().unwrap()).unwrap();
            let snapshot = slot.insert(snapshot);

            let hash = checksums.push(snapshot.world()).unwrap();
            let checksum = game.checksum().unwrap();
            assert_eq!(checksums.get(frame), Some(checksum), "seed {seed}, frame {frame}");
            assert!(expected.iter().all(|old| (old.0 == hash) == (old.1 == checksum)));
            expected.push((hash, checksum));
            if frame % 25 == 24 {
                // A load changes the numbers of pools, rows and spawn order.
                let mut loaded = scene::game(0);
                loaded.load_from_str(&game.save_to_string().unwrap()).unwrap();
                assert_eq!(fresh_hash(&loaded), hash, "seed {seed}, frame {frame}");
                if rng.chance(0.3) {
                    game = loaded;
                }
            }
        }
        for (frame, (_, checksum)) in (0..).zip(expected) {
            assert_eq!(checksums.get(frame), Some(checksum), "seed {seed}, frame {frame}");
        }
    }
}

#[test]
fn the_last_600_frames_are_kept() {
    let mut game = Game::new(Level::new("empty")).unwrap();
    let mut checksums = Checksums::default();
    assert_eq!(checksums.get(0), None);
    let mut expected = Vec::new();
    for _ in 0..MAX_FRAMES + 10 {
        checksums.push(game.world()).unwrap();
        expected.push(game.checksum().ok());
        game.step(0.02).unwrap();
    }
    expected[..10].fill(None);
    expected.push(None);
    assert_eq!(Vec::from_iter((0..expected.len() as u64).map(|it| checksums.get(it))), expected);
    assert_eq!(checksums.get(u64::MAX), None);
}

#[test]
fn the_hash_covers_spawn_order() {
    let hash = |finished: [usize; 2]| {
        let mut game = Game::new(Level::new("empty")).unwrap();
        let posts = [(); 2].map(|()| game.world_mut().spawn_deferred(scene::Post::default()));
        for index in finished {
            game.world_mut().finish_spawning(posts[index]);
        }
        fresh_hash(&game)
    };
    assert_ne!(hash([0, 1]), hash([1, 0]));
}

#[test]
fn a_world_that_cannot_be_written_is_not_added() {
    #[derive(Actor, Clone)]
    struct Secret {
        transform: Transform,
    }

    let mut game = scene::game(1);
    let mut checksums = Checksums::default();
    checksums.push(game.world()).unwrap();
    let first = game.checksum().ok();
    let snapshot = Game::new(Level::new("empty")).unwrap().snapshot().unwrap();
    game.world_mut().spawn(Secret { transform: Transform::IDENTITY });
    assert_eq!(checksums.push(game.world()).unwrap_err().kind(), ErrorKind::NotSaveable);

    game.restore(&snapshot);
    assert_eq!(checksums.push(game.world()).unwrap(), fresh_hash(&game));
    assert_eq!([0, 1, 2].map(|frame| checksums.get(frame)), [first, game.checksum().ok(), None]);
}

#[test]
fn still_actors_are_not_serialised() {
    static WRITTEN: AtomicUsize = AtomicUsize::new(0);

    fn count<S: Serializer>(_: &(), out: S) -> Result<S::Ok, S::Error> {
        WRITTEN.fetch_add(1, Relaxed);
        out.serialize_unit()
    }

    #[derive(Actor, Clone, Default, Serialize, Deserialize)]
    struct Stone {
        transform: Transform,
        #[serde(serialize_with = "count")]
        counter: (),
    }

    let stones = (0..500).map(|_| Stone::default().tagged("grey").with(Collider::circle(1.0)));
    let mut game = Game::new(Level::new("quarry").actors(stones)).unwrap();
    let stones = game.world().find_all::<Stone>();
    let mut checksums = Checksums::default();
    checksums.push(game.world()).unwrap();
    assert_eq!(WRITTEN.swap(0, Relaxed), 500);
    for frame in 0..20 {
        let bullet = game.world_mut().spawn(scene::Hare::default().tagged("shot"));
        game.world_mut()[stones[frame * 7]].transform.position.x += 1.0;
        game.step(0.02).unwrap();
        game.world_mut().destroy(bullet);
        checksums.push(game.snapshot().unwrap().world()).unwrap();
        checksums.get(0).unwrap();
        assert_eq!(WRITTEN.swap(0, Relaxed), 1);
    }
}
