//! Finding actors and components, by handle and by type.

use crate::support::*;

#[component]
#[derive(Debug, PartialEq)]
struct Gun(u32);

#[component(requires(Gun))]
struct Loader;

#[behavior]
impl Loader {
    fn tick(&mut self, gun: &mut Gun) {
        gun.0 += 100;
    }
}

#[component(requires(Gun))]
struct Gunner;

#[behavior]
impl Gunner {
    fn tick(this: &mut Live<Self>) {
        this.sibling_mut::<Gun>().0 += 10;
    }
}

#[component]
struct Sight;

#[behavior]
impl Sight {
    fn begin_play(&self, gun: Option<&Gun>) {
        note(format!("{gun:?}"));
    }
}

#[derive(Actor)]
struct Ship {
    transform: Transform,
    #[init(7)]
    crew: u32,
    #[component(Gun(1))]
    bow: Gun,
    #[component([Gun(2), Gun(3)])]
    sides: [Gun; 2],
    #[component(Loader)]
    #[wire(Gun = sides[1])]
    loader: Loader,
    #[component(Gunner)]
    #[wire(Gun = bow)]
    gunner: Gunner,
}

#[derive(Actor)]
struct Fort {
    transform: Transform,
    #[component(Gun(5))]
    #[disabled]
    gun: Gun,
    #[component(Sight)]
    sight: Sight,
}

fn guns_of(world: &World, id: impl Into<ActorId>) -> Vec<u32> {
    world.components::<Gun>(id).map(|(_, gun)| gun.0).collect()
}

/// A world with one ship, which has guns 1 to 3 as fields and gun 4 attached. The last value is the attached gun.
fn with_ship() -> (Sim, Handle<Ship>, ComponentHandle<Gun>) {
    let mut sim = Sim::new();
    let ship = sim.spawn(Ship::default());
    let spare = sim.attach(ship, Gun(4)).unwrap();
    (sim, ship, spare)
}

#[test]
fn an_actor_is_reached_by_its_handle_or_its_id() {
    let (mut sim, ship, _) = with_ship();
    sim[ship].crew += 1;
    sim.get_mut(ship).unwrap().crew += 1;
    sim.get_mut::<Ship>(ship.id()).unwrap().crew += 1;
    sim.live(ship).unwrap().crew += 1;
    sim.live::<Ship>(ship.id()).unwrap().crew += 1;
    assert_eq!([sim[ship].crew, sim.get::<Ship>(ship.id()).unwrap().crew], [12; 2]);
}

#[test]
fn a_lookup_with_the_wrong_type_finds_nothing() {
    let (mut sim, ship, spare) = with_ship();
    let id = ship.id();
    assert_eq!((sim.cast::<Ship>(id), sim.cast::<Fort>(id)), (Some(ship), None));
    assert!(sim.get::<Fort>(id).is_none() && sim.get_mut::<Fort>(id).is_none());
    assert!(sim.live::<Fort>(id).is_none() && sim.component::<Sight>(id).is_none());
    assert!(sim.get::<Loader>(spare.id()).is_none() && sim.get::<Ship>(spare.id()).is_none());
    assert!(sim.find::<Fort>().is_none() && sim.each::<Sight>().next().is_none());
    assert!(sim.iter_mut::<Fort>().next().is_none() && sim.each_mut::<Sight>().next().is_none());
}

#[test]
fn declared_and_attached_components_are_reached_by_their_handles() {
    let (mut sim, ship, spare) = with_ship();
    for gun in [ship.component(Ship::COMPONENTS.sides[1]), spare] {
        sim[gun].0 += 10;
        sim.get_mut::<Gun>(gun.id()).unwrap().0 += 10;
        sim.live(gun).unwrap().0 += 10;
        assert_eq!(gun.actor(), ship);
    }
    assert_eq!((sim[ship].sides[1].0, sim.get(spare)), (33, Some(&Gun(34))));
}

#[test]
fn an_actor_id_names_the_first_component_of_a_type() {
    let (mut sim, ship, _) = with_ship();
    let raft = sim.spawn(Bare::default().with(Gun(1)).with(Gun(2)));
    for id in [ship.id(), raft.id()] {
        sim.component_mut::<Gun>(id).unwrap().0 += 10;
        assert_eq!([sim.component::<Gun>(id), sim.get::<Gun>(id)], [Some(&Gun(11)); 2]);
    }
}

#[test]
fn components_come_in_attachment_order_and_their_handles_compare_with_keys() {
    let (sim, ship, spare) = with_ship();
    assert_eq!(guns_of(&sim, ship), [1, 2, 3, 4]);
    let handles: Vec<_> = sim.components::<Gun>(ship).map(|(handle, _)| handle).collect();
    let keys = [Ship::COMPONENTS.bow, Ship::COMPONENTS.sides[0], Ship::COMPONENTS.sides[1]];
    assert_eq!(handles[3], spare);
    for (index, handle) in handles.into_iter().enumerate() {
        assert_eq!(keys.map(|key| handle == key), [0, 1, 2].map(|n| n == index));
    }
}

#[test]
fn wire_chooses_the_sibling_in_both_forms_of_hook() {
    let mut sim = Sim::new();
    let ships = [sim.spawn(Ship::default()), sim.spawn(Ship::default().with(part("x")))];
    sim.step(FRAME);
    assert_eq!(ships.map(|ship| guns_of(&sim, ship)), [[11, 2, 103]; 2]);
}

#[test]
fn an_optional_sibling_is_the_first_of_its_type_or_none() {
    let mut sim = Sim::with_level(level().actor(Fort::default()));
    sim.spawn(Ship::default().with(Sight));
    sim.spawn(Bare::default().with(Sight));
    assert_eq!(take_trace(""), "Some(Gun(5)) Some(Gun(1)) None");
}

#[test]
fn get_pair_mut_borrows_two_actors_in_the_order_asked() {
    let mut sim = Sim::new();
    let ([a, b], ship) = (["a", "b"].map(|name| sim.spawn(solo(name))), sim.spawn(Ship::default()));
    for (first, second, names) in [(a, b, ["a", "b"]), (b, a, ["b", "a"])] {
        let (first, second) = sim.get_pair_mut(first, second).unwrap();
        assert_eq!([&first.name, &second.name], names);
    }
    let (borrowed, named) = sim.get_pair_mut(ship, b).unwrap();
    named.name = borrowed.crew.to_string();
    assert_eq!(sim[b].name, "7");
}

#[test]
fn get_pair_mut_borrows_any_two_components_but_not_one_twice() {
    let (mut sim, ship, _) = with_ship();
    sim.spawn(Fort::default().with(Gun(6)).with(Gun(7)));
    sim.spawn(Bare::default().with(Gun(8)));
    let guns = sim.actors().into_iter().flat_map(|id| sim.components::<Gun>(id));
    let guns: Vec<_> = guns.map(|(handle, gun)| (handle, gun.0)).collect();
    assert_eq!((guns.len(), guns[0].0.actor()), (8, ship.id()));
    for &(a, first) in &guns {
        for &(b, second) in &guns {
            let borrowed = sim.get_pair_mut(a, b).map(|(a, b)| (a.0, b.0));
            assert_eq!(borrowed, (a != b).then_some((first, second)));
        }
    }
}

#[test]
fn a_pair_is_refused_where_the_borrows_would_overlap() {
    let (mut sim, ship, spare) = with_ship();
    let (bow, other) = (ship.component(Ship::COMPONENTS.bow), sim.spawn(Ship::default()));
    assert!(sim.get_pair_mut(ship, ship).is_none());
    assert!(sim.get_pair_mut(ship, bow).is_none() && sim.get_pair_mut(bow, ship).is_none());
    assert!(sim.get_pair_mut(other, bow).is_some() && sim.get_pair_mut(spare, other).is_some());
}

#[test]
fn the_actors_of_a_type_are_listed_in_spawn_order_without_absent_ones() {
    let mut sim = Sim::new();
    let [dead, b, c] = ["dead", "b", "c"].map(|name| sim.spawn(solo(name)));
    sim.destroy(dead);
    sim.spawn_deferred(solo("deferred"));
    sim.set_active(b, false);
    sim.iter_mut::<Solo>().for_each(|(_, solo)| solo.name.push('!'));
    let listed: Vec<_> = sim.iter::<Solo>().map(|(handle, solo)| (handle, &*solo.name)).collect();
    assert_eq!(listed, [(b, "b!"), (c, "c!")]);
    assert_eq!((sim.find::<Solo>(), sim.find_all::<Solo>()), (Some(b), vec![b, c]));
    assert_eq!(sim[dead].name, "dead");
}

#[test]
fn actors_omits_controllers_and_the_game_mode() {
    let mut sim = Sim::with_level(level().mode(rules("mode")).actor(pilot("p")));
    let a = sim.add("a");
    assert_eq!(sim.actors(), [a]);
    assert_eq!(sim.find::<Rules>().unwrap(), sim.game_mode());
    assert!(sim.find::<Pilot>().is_some());
}

#[test]
fn each_visits_components_in_spawn_and_attachment_order() {
    let (mut sim, ship, _) = with_ship();
    let (raft, fort) = (sim.spawn(Bare::default()), sim.spawn(Fort::default().with(Gun(6))));
    let [dead, last] = [(); 2].map(|()| sim.spawn(Ship::default()));
    sim.attach(dead, Gun(0)).unwrap();
    sim.destroy(dead);
    let [detached, _] = [0, 9].map(|n| sim.attach(raft, Gun(n)).unwrap());
    sim.detach(detached).unwrap();
    let owners: [(ActorId, &[u32]); 4] = [
        (ship.id(), &[1, 2, 3, 4]),
        (raft.id(), &[9]),
        (fort.id(), &[5, 6]),
        (last.id(), &[1, 2, 3]),
    ];
    let expected = owners.into_iter().flat_map(|(id, guns)| guns.iter().map(move |&gun| (id, gun)));
    let expected: Vec<_> = expected.collect();
    assert_eq!(sim.each::<Gun>().map(|(id, gun)| (id, gun.0)).collect::<Vec<_>>(), expected);
    let emptied = sim.each_mut::<Gun>().map(|(id, gun)| (id, std::mem::take(&mut gun.0)));
    assert_eq!(emptied.collect::<Vec<_>>(), expected);
    assert!(sim.each::<Gun>().all(|(_, gun)| gun.0 == 0));
}

#[test]
fn ids_and_handles_take_eight_bytes_and_compare_with_each_other() {
    let (mut sim, ship, _) = with_ship();
    let other = sim.add("other");
    assert_eq!([size_of::<ActorId>(), size_of::<Handle<Ship>>()], [8; 2]);
    assert_eq!([ship == ship.id(), ship.id() == ship, ship == other], [true, true, false]);
}

#[test]
fn every_list_is_in_spawn_order_when_slots_are_reused() {
    let mut sim = Sim::new();
    let (parent, mut ids) = (sim.spawn(Bare::default().with(sensor())), Vec::new());
    for round in 0..6 {
        for _ in 0..5 {
            ids.push(sim.spawn(Fort::default().child_of(parent).with(sensor())).id());
        }
        [round, 0, 1].into_iter().for_each(|index| sim.destroy(ids.remove(index)));
        sim.step(FRAME);
        let lists: [Vec<ActorId>; 7] = [
            sim.iter::<Fort>().map(|(fort, _)| fort.id()).collect(),
            sim.iter_mut::<Fort>().map(|(fort, _)| fort.id()).collect(),
            sim.each::<Gun>().map(|(id, _)| id).collect(),
            sim.each_mut::<Gun>().map(|(id, _)| id).collect(),
            sim.children(parent),
            sim.overlapping(parent),
            sim.query(&sensor(), Vec2::ZERO, Filter::all().ignore(parent)),
        ];
        assert_eq!(lists, [ids.as_slice(); 7], "round {round}");
    }
}
