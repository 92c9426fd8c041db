//! Components that come and go at run time.

use crate::support::*;

#[component]
struct Fuel(u32);

#[component(requires(Fuel))]
struct Burner;

#[behavior]
impl Burner {
    fn tick(&mut self, fuel: &mut Fuel, transform: &mut Transform, seal: Option<&Seal>) {
        fuel.0 -= if seal.is_some() { 1 } else { 2 };
        transform.position.x += 1.0;
    }
}

#[component(unique)]
struct Seal;

#[component(excludes(Fuel))]
struct Spark;

#[component(after(Fuel))]
struct Gauge;

#[derive(Actor)]
struct Tank {
    transform: Transform,
    #[component(Fuel(10))]
    fuel: Fuel,
}

#[test]
fn an_attached_component_starts_inside_attach() {
    in_both_forms(|sim| {
        let a = sim.add("a");
        clear_trace();
        let x = sim.add_part(a, "x");
        assert_eq!(take_trace(STARTING), "x.created x.initialized x.begin x.enabled");
        assert!(sim.has_begun_play(x));
    });
}

#[test]
fn attached_components_come_after_declared_ones() {
    in_both_forms(|sim| {
        let ((a, _), _) = (sim.add_trio("a"), sim.add("b"));
        sim.step(FRAME);
        sim.add_part(a, "x");
        sim.add_part(a, "y");
        assert_eq!([sim.frame("tick"), sim.frame("fixed"), sim.drawn()], ["a a1 a2 x y b"; 3]);
        assert_eq!(sim.during("ping", |world| world.send(a, Ping)), "a a1 a2 x y");
    });
}

#[test]
fn a_component_attached_in_a_frame_first_ticks_in_the_next() {
    in_both_forms(|sim| {
        sim.spawn(pilot("p"));
        let a = sim.add("a");
        once("p.tick", move |world, _| _ = world.attach(a, part("x")).unwrap());
        assert_eq!(sim.frame("fixed tick"), "p.tick p.fixed a.fixed a.tick");
        assert_eq!(sim.frame("tick"), "p a x");
    });
}

#[test]
fn a_missing_requirement_refuses_the_attachment() {
    let mut sim = Sim::new();
    let a = sim.spawn(Bare::default());
    assert_error(&sim.attach(a, Burner).unwrap_err(), ErrorKind::Wiring, &["Burner", "Fuel"]);
    assert_error(&sim.attach(a, Gauge).unwrap_err(), ErrorKind::Wiring, &["Gauge", "Fuel"]);
    assert!(sim.component::<Burner>(a).is_none());
}

#[test]
fn an_exclusion_refuses_the_attachment_from_either_side() {
    let mut sim = Sim::new();
    let (tank, lit) = (sim.spawn(Tank::default()), sim.spawn(Bare::default().with(Spark)));
    assert_error(&sim.attach(tank, Spark).unwrap_err(), ErrorKind::Wiring, &["Spark", "Fuel"]);
    assert_error(&sim.attach(lit, Fuel(1)).unwrap_err(), ErrorKind::Wiring, &["Spark", "Fuel"]);
}

#[test]
fn a_second_unique_component_is_refused_until_the_first_is_detached() {
    let mut sim = Sim::new();
    let a = sim.spawn(Bare::default());
    let first = sim.attach(a, Seal).unwrap();
    assert_error(&sim.attach(a, Seal).unwrap_err(), ErrorKind::Wiring, &["Seal"]);
    sim.detach(first).unwrap();
    assert_ne!(sim.attach(a, Seal).unwrap(), first);
}

#[test]
fn an_attached_component_gets_declared_and_attached_siblings() {
    let mut sim = Sim::new();
    let declared = sim.spawn(Tank::default().with(Burner));
    let attached = sim.spawn(Bare::default().with(Fuel(10)).with(Burner).with(Seal));
    sim.step(FRAME);
    assert_eq!((sim[declared].fuel.0, sim.component::<Fuel>(attached).unwrap().0), (8, 9));
    assert_eq!([sim.position(declared), sim.position(attached)], [Vec2::X; 2]);
}

#[test]
fn a_refused_with_is_dropped_and_reported() {
    let mut sim = Sim::new();
    let a = sim.spawn(solo("a").with(Burner).with(part("x")));
    assert_eq!(take_trace("begin"), "a x");
    assert!(sim.component::<Burner>(a).is_none());
    assert_error(&sim.step_error(), ErrorKind::Wiring, &["Burner", "Fuel"]);
}

#[test]
fn detach_ends_play_at_once_and_only_once() {
    in_both_forms(|sim| {
        let a = sim.add("a");
        let x = sim.add_part(a, "x");
        sim.detach(x).unwrap();
        assert_eq!(values::<EndReason>("x.end"), [EndReason::Destroyed]);
        assert_eq!(take_trace(ENDING), "x.disabled x.end x.destroyed");
        assert_eq!(sim.detach(x).unwrap_err().kind(), ErrorKind::Stale);
        assert_eq!([sim.during("ping", |world| world.send(a, Ping)), sim.drawn()], ["a"; 2]);
        sim.destroy(a);
        assert_eq!(sim.frame(ENDING), "a.disabled a.end a.destroyed");
    });
}

#[test]
fn a_component_detached_earlier_in_the_frame_does_not_tick() {
    let mut sim = Sim::new();
    let a = sim.add("a");
    let [_, y, _] = ["x", "y", "z"].map(|name| sim.add_part(a, name));
    once("x.tick", move |world, _| world.detach(y).unwrap());
    assert_eq!([sim.frame("tick"), sim.frame("tick")], ["a x z"; 2]);
}

#[test]
fn detach_is_refused_while_a_sibling_requires_the_component() {
    let mut sim = Sim::new();
    let a = sim.spawn(Bare::default());
    let (fuel, burner) = (sim.attach(a, Fuel(9)).unwrap(), sim.attach(a, Burner).unwrap());
    assert_error(&sim.detach(fuel).unwrap_err(), ErrorKind::Wiring, &["Fuel", "Burner"]);
    sim.detach(burner).unwrap();
    sim.detach(fuel).unwrap();
    assert!(sim.get(fuel).is_none());
}

#[test]
fn a_field_cannot_be_detached() {
    let mut sim = Sim::new();
    let (_, [a1, _]) = sim.add_trio("a");
    assert_eq!(sim.detach(a1).unwrap_err().kind(), ErrorKind::Wiring);
    assert_eq!(sim.frame("tick"), "a a1 a2");
}

#[test]
fn an_attached_component_has_messages_and_timers_of_its_own() {
    in_both_forms(|sim| {
        let a = sim.add("a");
        let x = sim.add_part(a, "x");
        assert_eq!(sim.during("ping", |world| world.send(x, Ping)), "x");
        let timer = sim.every(FRAME, x, Ping);
        assert_eq!(sim.frame("ping"), "x");
        sim.detach(x).unwrap();
        sim.add_part(a, "y");
        assert_eq!(sim.frame("ping"), "");
        assert!(!sim.cancel(timer));
    });
}

#[test]
fn the_handle_of_a_detached_component_never_names_a_later_one() {
    let mut sim = Sim::new();
    let a = sim.spawn(Bare::default());
    let old = sim.attach(a, Fuel(1)).unwrap();
    sim.detach(old).unwrap();
    sim.step(FRAME);
    let new = sim.attach(a, Fuel(2)).unwrap();
    assert_eq!([old, new].map(|fuel| sim.get(fuel).map(|fuel| fuel.0)), [None, Some(2)]);
}

#[test]
fn a_destroyed_actor_takes_no_attachment() {
    let mut sim = Sim::new();
    let a = sim.add("a");
    sim.destroy(a);
    assert_eq!(sim.attach(a, part("x")).unwrap_err().kind(), ErrorKind::Stale);
    assert_eq!(call_count("x.created"), 0);
}

#[test]
fn a_component_cannot_be_attached_after_a_sibling_of_a_later_group() {
    #[component(tick_group = PostPhysics)]
    struct Exhaust;

    #[component(after(Exhaust))]
    struct Muffler;

    let mut sim = Sim::new();
    let a = sim.spawn(Bare::default().with(Exhaust));
    assert_error(&sim.attach(a, Muffler).unwrap_err(), ErrorKind::Wiring, &["Muffler", "Exhaust"]);
}
