use std::collections::{HashMap, HashSet};

use actor_core::prelude::*;
use serde::{Deserialize, Serialize};

use crate::cast::*;

#[derive(Resource, Default, Serialize, Deserialize)]
struct Ledger {
    debts: HashMap<String, HashSet<u32>>,
    queue: Vec<u32>,
}

fn with_ledger(fill: impl FnOnce(&mut Ledger)) -> Game {
    let mut ledger = Ledger::default();
    fill(&mut ledger);
    Game::builder().resource(ledger).build(Level::new("bank")).unwrap()
}

#[test]
fn the_order_of_a_map_or_set_makes_no_difference_and_that_of_a_list_does() {
    let debts = |last: u32| {
        with_ledger(|ledger| {
            ledger.debts =
                (0..40).map(|n| (format!("n{n}"), (0..n).chain([last]).collect())).collect()
        })
    };
    assert_eq!(debts(0).checksum().unwrap(), debts(0).checksum().unwrap());
    assert_eq!(debts(0).world().diff(debts(0).world()).unwrap(), None);
    assert_ne!(debts(0).checksum().unwrap(), debts(39).checksum().unwrap());

    let queue =
        |queue: [u32; 2]| with_ledger(|ledger| ledger.queue = queue.into()).checksum().unwrap();
    assert_ne!(queue([1, 2]), queue([2, 1]));
}

#[test]
fn bindings_a_revoked_tag_and_the_bits_of_nan_and_zero_make_no_difference() {
    let game = |x: f32, y: f32| Level::new("same").actor(Orc::default().at(vec2(x, y)));
    let plain = Game::new(game(f32::NAN, 0.0)).unwrap();
    let mut other = Game::builder()
        .bindings(Bindings::new().action("roar", Key::R))
        .build(game(-f32::NAN, -0.0))
        .unwrap();
    let orc = other.world().find::<Orc>().unwrap();
    other.world_mut().grant_tag(orc, "lucky");
    other.world_mut().revoke_tag(orc, "lucky");
    assert_eq!(plain.checksum().unwrap(), other.checksum().unwrap());
    assert_eq!(plain.world().diff(other.world()).unwrap(), None);
}

#[test]
fn each_kind_of_change_alters_the_checksum_and_the_diff_names_it() {
    type Change = fn(&mut World, Handle<Orc>);
    let changes: [(Change, &str); 12] = [
        (
            |world, orc| world[orc].health.armor.as_mut().unwrap().back = 2,
            "`health.armor.back` of `Orc` #1.1 is 1 in one world and 2 in the other",
        ),
        (
            |world, orc| world[orc].loot.push(4),
            "`loot[0]` of `Orc` #1.1 is nothing in one world and 4 in",
        ),
        (
            |world, orc| world[orc].body.answers.set("orc", Response::Block),
            "`body.answers[\"orc\"]` of `Orc` #1.1 is Overlap in",
        ),
        (
            |world, orc| world.component_mut::<Poison>(orc).unwrap().0 = 2.0,
            "`Poison` #1.1 is 0.5 in one world and 2.0",
        ),
        (|world, orc| world.add_tag(orc, "new"), "`@tags[2]` of `Orc` #1.1"),
        (|world, orc| world.set_tick_enabled(orc, false), "`@objects[0].marks` of `Orc` #1.1"),
        (|world, _| _ = world.spawn(Prop::default()), "`@actors` of `Prop`"),
        (|world, _| world.resource_mut::<Price>().wood = 1, "`wood` of `Price` is 0 in"),
        (|world, orc| _ = world.after(1.0, orc, Roar(1)), "`@timers` of `Roar`"),
        (|world, _| _ = world.random(0..2), "`@rng.state` is"),
        (|world, _| world.set_paused(true), "`@state` is nothing in one world and Paused"),
        (|world, _| world.open(Level::new("next")), "`@level.next` is"),
    ];
    let original = busy_game();
    for (change, expected) in changes {
        let mut changed = busy_game();
        let chief = changed.world().find_all::<Orc>()[1];
        change(changed.world_mut(), chief);
        assert_ne!(original.checksum().unwrap(), changed.checksum().unwrap(), "{expected}");
        let difference = original.world().diff(changed.world()).unwrap().unwrap().to_string();
        assert!(difference.starts_with(expected), "{difference}");
    }
}

#[test]
fn of_several_differences_the_earliest_actor_is_named() {
    let (mut game, original) = (busy_game(), busy_game());
    game.step(DT).unwrap();
    let difference = original.world().diff(game.world()).unwrap().unwrap();
    assert_eq!(
        (difference.actor, &*difference.field),
        (Some(game.world().actors()[0]), "transform.position[0]")
    );
}

/// Serialises hash tables through each kind of iterator.
#[derive(Resource, Default, Deserialize)]
#[serde(from = "Lists")]
struct Herd(HashSet<u32>, HashMap<u32, u32>);

type Lists = (Vec<u32>, Vec<u32>, Vec<u32>, Vec<u32>, Vec<(u32, u32)>, Vec<u32>, Vec<u32>);

impl From<Lists> for Herd {
    fn from((set, .., keys, values): Lists) -> Self {
        Self(set.into_iter().collect(), keys.into_iter().zip(values).collect())
    }
}

impl Serialize for Herd {
    fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        struct Seq<I>(I);
        impl<I: Iterator<Item: Serialize> + Clone> Serialize for Seq<I> {
            fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
                serializer.collect_seq(self.0.clone())
            }
        }
        let Self(set, map) = self;
        (
            Seq(set.iter()),
            Seq(set.iter().copied().filter(|n| n % 2 == 0)),
            Seq(set.iter().map(|n| n + 1)),
            Seq([0].iter().chain(set)),
            Seq(map.iter()),
            Seq(map.keys()),
            Seq(map.values()),
        )
            .serialize(serializer)
    }
}

#[test]
fn hash_order_makes_no_difference_through_an_iterator_either() {
    let herd = |count| Herd((0..count).collect(), (0..count).map(|n| (n, 100 - n)).collect());
    let game = |count| Game::builder().resource(herd(count)).build(Level::new("farm")).unwrap();
    assert_eq!(game(40).checksum().unwrap(), game(40).checksum().unwrap());
    assert_eq!(game(40).world().diff(game(40).world()).unwrap(), None);
    assert_ne!(game(40).checksum().unwrap(), game(41).checksum().unwrap());

    // Sorting the keys and the values apart in a save would pair them wrongly.
    let mut loaded = empty();
    loaded.load_from_str(&game(40).save_to_string().unwrap()).unwrap();
    assert_eq!(loaded.world().resource::<Herd>().1, herd(40).1);
    assert_eq!(loaded.checksum().unwrap(), game(40).checksum().unwrap());
}

#[test]
fn a_list_of_sets_keeps_its_order() {
    #[derive(Resource, Serialize, Deserialize)]
    struct Teams(#[serde(serialize_with = "by_iterator")] Vec<HashSet<u32>>);

    fn by_iterator<S: serde::Serializer>(teams: &[HashSet<u32>], to: S) -> Result<S::Ok, S::Error> {
        to.collect_seq(teams.iter().filter(|team| !team.is_empty()))
    }
    let checksum = |players: [u32; 2]| {
        let teams = Teams(players.map(|player| [player].into()).into());
        Game::builder().resource(teams).build(Level::new("match")).unwrap().checksum().unwrap()
    };
    assert_ne!(checksum([1, 2]), checksum([2, 1]));
}
