//! The stock component that owns another actor.

use actor_core::OwnedBy;

use crate::support::*;

#[derive(Actor)]
struct Tank {
    transform: Transform,
    #[component(turret())]
    turret: ChildActor<Solo>,
}

#[behavior]
impl Tank {
    fn begin_play(this: &mut Live<Self>) {
        note(format!("ready:{}", this.world.has_begun_play(this.turret.child())));
    }
}

fn turret() -> ChildActor<Solo> {
    ChildActor::new(solo("turret")).offset(vec2(0.0, -10.0))
}

fn with_tank() -> (Sim, ComponentHandle<ChildActor<Solo>>, Handle<Solo>) {
    let mut sim = Sim::new();
    let tank = sim.spawn(Tank::default().at(vec2(50.0, 0.0)));
    let child = sim[tank].turret.child();
    (sim, tank.component(Tank::COMPONENTS.turret), child)
}

#[test]
fn each_parent_has_its_own_child_ready_by_begin_play() {
    let sim = Sim::with_level(level().actors([Tank::default(), Tank::default()]));
    assert_eq!(take_trace("begin"), "turret turret ready:true ready:true");
    assert!(sim.iter::<Tank>().map(|(_, tank)| tank.turret.child()).eq(sim.find_all::<Solo>()));
}

#[test]
fn the_child_sits_at_the_offset_and_knows_its_owner_from_its_first_hook() {
    once("turret.created", |world, me| {
        assert_near(world.world_transform(me).unwrap().position, 50.0, -10.0);
        let tank = world.find::<Tank>().unwrap();
        let owner = world.component::<OwnedBy>(me).unwrap().component;
        assert_eq!(owner, tank.component(Tank::COMPONENTS.turret).id());
        assert_eq!(world.parent(me), Some(tank.id()));
    });
    with_tank();
}

#[test]
fn the_child_follows_the_parent_and_a_change_of_offset() {
    let (mut sim, owner, child) = with_tank();
    sim.transform_mut(owner.actor()).unwrap().position.x = 70.0;
    assert_near(sim.position(child), 70.0, -10.0);
    sim[owner].offset.position.y = 5.0;
    sim.step(FRAME);
    assert_near(sim.position(child), 70.0, 5.0);
}

#[test]
fn the_child_is_inactive_while_its_owner_is_disabled() {
    let (mut sim, owner, child) = with_tank();
    for enabled in [false, true] {
        sim.set_enabled(owner, enabled);
        assert_eq!(sim.is_active(child), enabled);
    }
}

#[test]
fn an_owner_disabled_while_its_actor_is_inactive_keeps_the_child_inactive() {
    let (mut sim, owner, child) = with_tank();
    sim.set_active(owner.actor(), false);
    sim.set_enabled(owner, false);
    sim.set_active(owner.actor(), true);
    assert!(!sim.is_active(child));
}

#[test]
fn the_child_goes_with_the_parent_even_if_it_was_unparented() {
    for is_unparented in [false, true] {
        let (mut sim, owner, child) = with_tank();
        if is_unparented {
            sim.clear_parent(child);
        }
        sim.destroy(owner.actor());
        assert_eq!((sim.frame("end").as_str(), sim.status(child)), ("turret", Status::Gone));
    }
}

#[test]
fn an_attached_owner_spawns_its_child_at_once_and_takes_it_along_when_detached() {
    let mut sim = Sim::new();
    let a = sim.spawn(Bare::default());
    let owner = sim.attach(a, turret()).unwrap();
    let child = sim[owner].child();
    assert!(sim.has_begun_play(child));
    sim.detach(owner).unwrap();
    assert_eq!([sim.status(a), sim.status(child)], [Status::Alive, Status::Dying]);
}

#[test]
fn the_child_of_a_persistent_parent_crosses_a_level_change() {
    let (mut sim, owner, child) = with_tank();
    sim.set_persistent(owner.actor(), true);
    sim.open(level());
    sim.step(FRAME);
    assert_eq!((sim.find_all::<Solo>(), sim[owner].child()), (vec![child], child));
}
