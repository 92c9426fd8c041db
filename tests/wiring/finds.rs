//! `#[find]` in components and bundles.

use actor_core::Bundle;
use actor_core::prelude::*;

use crate::*;

#[derive(Actor, Clone, Default, Serialize, Deserialize)]
struct Beacon {
    transform: Transform,
}

#[component]
#[derive(Clone, Default, Serialize, Deserialize)]
struct Homing {
    #[find]
    beacon: Handle<Beacon>,
    #[find(tag = "decoy")]
    decoys: Vec<ActorId>,
}

#[behavior]
impl Homing {
    fn on_created(&self, _: Created, log: &mut Log) {
        log.add(self.beacon != Handle::default());
    }

    fn on_initialized(&self, _: Initialized, log: &mut Log) {
        log.add(self.beacon != Handle::default());
    }
}

#[derive(Bundle, Clone, Default, Serialize, Deserialize)]
struct Avionics {
    #[find]
    wingman: Option<Handle<Drone>>,
    #[component]
    homing: Homing,
}

#[derive(Actor, Clone, Default, Serialize, Deserialize)]
#[actor(tags("decoy"))]
struct Drone {
    transform: Transform,
    #[bundle]
    avionics: Avionics,
}

#[test]
fn they_are_filled_at_the_same_stage_as_an_actors_and_never_with_their_own_actor() {
    let level =
        Level::new("sky").actors([Drone::default(), Drone::default()]).actor(Beacon::default());
    let mut game = game_of(level);
    let world = game.world_mut();
    assert_eq!(logged(world), "false false true true");
    let drones = world.find_all::<Drone>();
    let Avionics { wingman, homing } = &world[drones[0]].avionics;
    assert_eq!(
        (*wingman, Some(homing.beacon), &homing.decoys[..]),
        (Some(drones[1]), world.find(), &[drones[1].id()][..])
    );
}

#[test]
fn an_attached_components_are_filled_inside_attach() {
    let mut game = game_of(Level::new("sky").actor(Beacon::default()));
    let world = game.world_mut();
    let (first, second) = (world.find::<Beacon>().unwrap(), world.spawn(Beacon::default()));
    let early = world.spawn(Blank::default().with(Homing::default()));
    let late = world.attach(early, Homing::default()).unwrap();
    let preset = world.attach(early, Homing { beacon: second, decoys: vec![] }).unwrap();
    assert_eq!(
        [world.component::<Homing>(early).unwrap(), &world[late], &world[preset]]
            .map(|it| it.beacon),
        [first, first, second]
    );
}

#[test]
fn a_missing_peer_names_the_component() {
    let text = "`#[find]` field `beacon` of `Homing` in field `avionics.homing` of `Drone`";
    let built =
        Game::builder().resource(Log::default()).build(Level::new("sky").actor(Drone::default()));
    assert_error(built, ErrorKind::NotFound, text);

    let mut game = game();
    let blank = game.world_mut().spawn(Blank::default());
    game.world_mut().attach(blank, Homing::default()).unwrap();
    assert_error(game.step(0.0), ErrorKind::NotFound, "of `Homing` attached to `Blank`");
}

#[test]
fn a_survivors_components_search_again_after_a_level_change() {
    let level = || Level::new("sky").actor(Beacon::default());
    let mut game = game_of(level());
    let world = game.world_mut();
    let drone = world.spawn(Drone::default().with(Homing::default()));
    world.set_persistent(drone, true);
    world.open(level());
    let world = step(&mut game);
    let beacons = Vec::from_iter(world.components::<Homing>(drone).map(|(_, it)| Some(it.beacon)));
    assert_eq!(beacons, [world.find::<Beacon>(); 2]);
}

#[test]
fn a_component_that_looks_for_its_own_actor_is_told_how_to_get_it() {
    #[component]
    #[derive(Default)]
    struct Lamp {
        #[find]
        beacon: Handle<Beacon>,
    }

    let level = Level::new("sky").actor(Beacon::default().with(Lamp::default()));
    assert_error(Game::new(level), ErrorKind::NotFound, "call `this.actor::<Beacon>()`");
}

#[test]
fn a_misspelt_tag_is_told_the_nearest() {
    #[derive(Actor, Default)]
    struct Seeker {
        transform: Transform,
        #[find(tag = "Decoy")]
        goal: ActorId,
    }

    let sky = || Level::new("sky").actor(Seeker::default()).actor(Beacon::default());
    for level in [sky().actor(Drone::default()), sky().actor(Blank::default().tagged("decoy.red"))]
    {
        let advice = "(the nearest tag is \"decoy\")";
        assert_error(level.check(), ErrorKind::NotFound, advice);
        assert_error(
            Game::builder().resource(Log::default()).build(level),
            ErrorKind::NotFound,
            advice,
        );
    }
    let unlike = sky().actor(Blank::default().tagged("cloud"));
    assert_error(Game::new(unlike), ErrorKind::NotFound, "tagged \"Decoy\": add one");
}

#[test]
#[should_panic = "`#[find(refresh)]` for a field that is to find a replacement"]
fn indexing_with_a_stale_handle_mentions_refresh() {
    let mut game = game();
    let beacon = game.world_mut().spawn(Beacon::default());
    game.world_mut().destroy(beacon);
    _ = step(&mut game)[beacon].transform;
}
