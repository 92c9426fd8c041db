//! `Live`, the `this` parameter through which a hook reaches its object and the world.

use crate::support::*;

#[component]
struct Motor {
    speed: f32,
}

#[component(requires(Motor))]
struct Driver {
    offset: Transform,
    distance: f32,
}

#[behavior]
impl Driver {
    fn on_ping(this: &mut Live<Self>, _: Ping) -> Result<(), Error> {
        if this.actor::<Car>().is_some() {
            this.destroy();
        } else {
            this.detach()?;
        }
        for _ in 0..100 {
            this.world.spawn(Car::default());
            this.world.spawn(Bare::default().with(Motor { speed: 0.0 }).with(driver()));
        }
        this.distance += this.sibling::<Motor>().speed;
        this.transform_mut().position.x = this.distance;
        note(this.world_transform().position);
        Ok(())
    }
}

fn driver() -> Driver {
    Driver { offset: Vec2::Y.into(), distance: 0.0 }
}

#[derive(Actor)]
struct Car {
    transform: Transform,
    coins: u32,
    depot: Handle<Car>,
    #[component(Motor { speed: 2.0 })]
    motor: Motor,
    #[component(driver())]
    driver: Driver,
}

#[behavior]
impl Car {
    fn on_say(this: &mut Live<Self>, say: Say) {
        this.destroy();
        // The spawns make the pool reallocate while `this` is in use.
        for _ in 0..100 {
            this.world.spawn(Car::default());
        }
        this.coins += say.0;
        this.transform.position += Vec2::X * this.motor.speed;
        this.world[this.depot].coins += this.coins;
    }
}

/// Runs `test` on a driver that is a field and on one that is attached. Both actors have a parent at x = 100. The
/// arguments are the driver, its actor, and whether it is a field.
fn with_each_driver(test: impl Fn(Live<Driver>, ActorId, bool)) {
    let mut sim = Sim::new();
    let parent = sim.spawn(Bare::default().at(vec2(100.0, 0.0)));
    let car = sim.spawn(Car::default().child_of(parent)).id();
    let cart = Bare::default().child_of(parent).with(Motor { speed: 2.0 }).with(driver());
    for (id, is_field) in [(car, true), (sim.spawn(cart).id(), false)] {
        test(sim.live(id).unwrap(), id, is_field);
    }
}

#[test]
fn an_actor_knows_its_id_and_handle_and_borrows_its_fields() {
    let mut sim = Sim::new();
    let car = sim.spawn(Car::default());
    let mut this = sim.live(car).unwrap();
    assert_eq!((this.id(), this.handle()), (car.id(), car));
    let me = this.me();
    std::mem::swap(&mut me.motor.speed, &mut me.driver.distance);
    this.destroy();
    assert_eq!((sim.status(car), sim[car].driver.distance), (Status::Dying, 2.0));
}

#[test]
fn an_actor_attaches_to_itself_and_switches_its_fields_by_key() {
    let mut sim = Sim::new();
    let a = sim.spawn(trio("a"));
    let mut this = sim.live(a).unwrap();
    assert_eq!(this.attach(part("x")).unwrap().actor(), a);
    assert_eq!(this.attach(driver()).unwrap_err().kind(), ErrorKind::Wiring);
    this.set_enabled(Trio::COMPONENTS.parts[1], false);
    assert_eq!(sim.frame("tick"), "a a1 x");
}

#[test]
fn a_component_knows_itself_and_its_actor() {
    with_each_driver(|this, id, is_field| {
        let (handle, _) = this.world.components::<Driver>(id).next().unwrap();
        assert_eq!((this.id(), this.component_id()), (id, handle.id()));
        assert_eq!(this.actor::<Car>().map(|car| car.motor.speed), is_field.then_some(2.0));
    });
}

#[test]
fn a_component_moves_its_actor_and_sees_where_that_puts_it() {
    with_each_driver(|mut this, _, _| {
        assert_near(this.world_transform().position, 100.0, 1.0);
        this.transform_mut().position.x = 5.0;
        this.me().offset.position.y = 3.0;
        assert_near(this.transform().position, 5.0, 0.0);
        assert_near(this.world_transform().position, 105.0, 3.0);
    });
}

#[test]
fn a_component_borrows_its_required_siblings_singly_or_together() {
    with_each_driver(|mut this, _, _| {
        this.sibling_mut::<Motor>().speed += 1.0;
        let (me, transform, motor) = this.parts::<(Transform, Motor)>();
        (me.distance, transform.position.x, motor.speed) = (motor.speed, motor.speed, 0.0);
        assert_eq!((this.distance, this.sibling::<Motor>().speed), (3.0, 0.0));
        assert_near(this.world_transform().position, 103.0, 1.0);
    });
}

#[test]
fn a_component_destroys_its_actor_and_detaches_only_if_it_is_no_field() {
    with_each_driver(|mut this, id, is_field| {
        assert_eq!(this.detach().is_err(), is_field);
        assert_eq!(this.world.component::<Driver>(id).is_some(), is_field);
        this.destroy();
        assert_eq!(this.world.status(id), Status::Dying);
    });
}

#[test]
fn an_actor_stays_usable_in_its_hook_after_destroying_itself_and_spawning() {
    let mut sim = Sim::new();
    let depot = sim.spawn(Car::default());
    let car = sim.spawn(Car { depot, coins: 1, ..Car::default() });
    sim.send(car, Say(4));
    assert_eq!((sim[depot].coins, sim.position(car)), (5, vec2(2.0, 0.0)));
}

#[test]
fn a_component_stays_usable_in_its_hook_after_it_is_destroyed_or_detached() {
    with_each_driver(|this, id, _| {
        this.world.send(id, Ping);
        assert_eq!(take_trace(""), "[102, 1]");
    });
}

#[test]
fn a_detached_component_keeps_a_sibling_that_is_detached_after_it() {
    let mut sim = Sim::new();
    let cart = sim.spawn(Bare::default());
    let motor = sim.attach(cart, Motor { speed: 2.0 }).unwrap();
    let driver = sim.attach(cart, driver()).unwrap();
    let mut this = sim.live(driver).unwrap();
    this.detach().unwrap();
    this.world.detach(motor).unwrap();
    assert_eq!(this.sibling::<Motor>().speed, 2.0);
    assert_eq!(this.parts::<(Motor,)>().1.speed, 2.0);
}

#[test]
fn a_deferred_actor_stays_usable_after_it_finishes_spawning() {
    let mut sim = Sim::new();
    let [car, other] = [sim.spawn_deferred(Car::default()), sim.spawn(Car::default())];
    let mut this = sim.live(car).unwrap();
    this.world.finish_spawning(car);
    assert_eq!((this.coins, this.handle()), (0, car));
    this.coins = 3;
    assert_eq!([sim[car].coins, sim[other].coins], [3, 0]);
}
