//! Looking objects up by an interface, calling them, and requiring one of a sibling.

use actor_core::prelude::*;
use actor_core::{Implementor, interface};

use crate::*;

#[interface]
trait Usable {
    fn name(&self) -> &str;
    fn prompt(&self) -> String {
        format!("use the {}", self.name())
    }
    fn wear(&mut self, amount: u32) -> u32;
    fn use_by(this: &mut Live<Self>, user: ActorId) -> bool {
        this.world.is_alive(user)
    }
}

#[derive(Actor, Clone, Default, Serialize, Deserialize)]
#[actor(implements(Usable))]
struct Door {
    transform: Transform,
    uses: u32,
    next: Implementor<dyn Usable>,
    #[component]
    knob: Knob,
}

impl Usable for Door {
    fn name(&self) -> &str {
        "door"
    }

    fn wear(&mut self, amount: u32) -> u32 {
        self.uses += amount;
        self.uses
    }

    fn use_by(this: &mut Live<Self>, _: ActorId) -> bool {
        this.uses += 1;
        this.next.use_by(this.world, this.id()).is_some()
    }
}

#[component(implements(Usable))]
#[derive(Clone, Default, Serialize, Deserialize)]
struct Knob(u32);

impl Usable for Knob {
    fn name(&self) -> &str {
        "knob"
    }

    fn wear(&mut self, amount: u32) -> u32 {
        self.0 += amount;
        self.0
    }
}

#[test]
fn an_actor_comes_before_its_components_and_switches_do_not_count() {
    let mut game = game();
    let world = game.world_mut();
    let door = world.spawn(Door::default());
    let (blank, chest) = (world.spawn(Blank::default()), world.spawn(Blank::default()));
    let knobs = [world.attach(chest, Knob(1)).unwrap(), world.attach(chest, Knob(2)).unwrap()];
    world.set_active(door, false);
    world.set_enabled(knobs[0], false);
    let name = |target: Target| world.interface::<dyn Usable>(target).map(Usable::name);
    let door_knob = door.component(Door::COMPONENTS.knob);
    assert_eq!(
        [door.into(), door_knob.into(), chest.into(), blank.into()].map(name),
        [Some("door"), Some("knob"), Some("knob"), None]
    );
    assert_eq!(world.interface_mut::<dyn Usable>(chest).unwrap().wear(10), 11);
    let expected: [Target; 4] = [door.into(), door_knob.into(), knobs[0].into(), knobs[1].into()];
    assert_eq!(world.implementors::<dyn Usable>(), expected);

    world.detach(knobs[0]).unwrap();
    world.destroy(door);
    assert_eq!(world.implementors::<dyn Usable>(), [Target::from(knobs[1])]);
    assert_eq!(Target::from(world.implementor::<dyn Usable>(chest).unwrap()), knobs[1].into());
}

#[test]
fn a_handle_calls_each_kind_of_method_until_its_object_has_gone() {
    let mut game = game();
    let world = game.world_mut();
    let (door, user) = (world.spawn(Door::default()), world.spawn(Blank::default()).id());
    let handle = world.implementor::<dyn Usable>(door).unwrap();
    let knob = world.implementor::<dyn Usable>(door.component(Door::COMPONENTS.knob)).unwrap();
    assert_eq!(handle.prompt(world).as_deref(), Some("use the door"));
    assert_eq!(handle.wear(world, 2), Some(2));
    assert_eq!(handle.use_by(world, user), Some(false));
    assert_eq!(knob.use_by(world, user), Some(true));
    world[door].next = knob;

    let mut game = reloaded(&game);
    let world = game.world_mut();
    assert_eq!((handle.use_by(world, user), world[door].uses), (Some(true), 4));
    world.destroy(door);
    let world = step(&mut game);
    assert_eq!(
        (handle.prompt(world), handle.wear(world, 1), knob.use_by(world, user)),
        (None, None, None)
    );
}

#[test]
fn calls_that_never_end_meet_the_runaway_limit() {
    let mut game = game();
    let world = game.world_mut();
    let door = world.spawn(Door::default());
    let handle = world.implementor::<dyn Usable>(door).unwrap();
    world[door].next = handle;
    assert_eq!((handle.use_by(world, door.id()), world[door].uses), (Some(true), 256));
    assert_error(game.step(0.0), ErrorKind::Runaway, "call `Usable.use_by` in `Door`");
}

#[interface]
trait Weapon {
    fn swing(&mut self) -> u32;
    fn reach(&self) -> f32;
}

macro_rules! weapons {
    ($($name:ident $damage:literal),*) => {$(
        #[component(implements(Weapon))]
        #[derive(Clone, Default, Serialize, Deserialize)]
        struct $name(u32);

        impl Weapon for $name {
            fn swing(&mut self) -> u32 {
                self.0 += 1;
                $damage
            }

            fn reach(&self) -> f32 {
                $damage as f32
            }
        }
    )*};
}

weapons!(Sword 10, Bow 3, Fist 1);

/// It is a weapon itself, which does not meet its own requirement.
#[component(requires(dyn Weapon), implements(Weapon))]
#[derive(Clone, Default, Serialize, Deserialize)]
struct Arm(u32);

impl Weapon for Arm {
    fn swing(&mut self) -> u32 {
        0
    }

    fn reach(&self) -> f32 {
        0.0
    }
}

#[derive(Message, Clone)]
struct Strike;

#[behavior]
impl Arm {
    fn tick(&mut self, weapon: &mut dyn Weapon) {
        self.0 += weapon.swing();
    }

    fn on_strike(this: &mut Live<Self>, _: Strike) -> Option<()> {
        this.0 += 100 * Live::sibling_handle::<dyn Weapon>(this).swing(this.world)?;
        Some(())
    }

    fn draw(&self, canvas: &mut Canvas, weapon: &dyn Weapon) {
        canvas.circle(Vec2::ZERO, weapon.reach(), Color::RED);
    }
}

#[derive(Actor, Clone, Default, Serialize, Deserialize)]
struct Ranger {
    transform: Transform,
    #[component]
    sword: Sword,
    #[component]
    #[wire(dyn Weapon = bows[1])]
    arm: Arm,
    #[component]
    bows: [Bow; 2],
}

#[test]
fn a_hook_gets_the_sibling_that_meets_its_requirement() {
    let mut game = game();
    let ranger = game.world_mut().spawn(Ranger::default());
    let world = step(&mut game);
    world.send(ranger, Strike);
    let Ranger { sword, arm, bows, .. } = &world[ranger];
    assert_eq!((arm.0, sword.0, bows[0].0, bows[1].0), (303, 0, 0, 2));
    assert_eq!(world.bounds(ranger).unwrap().size().x, 6.0);
}

#[test]
fn an_attached_component_is_bound_when_it_is_attached_and_stays_so() {
    let mut game = game();
    let world = game.world_mut();
    let boxer = world.spawn(Blank::default());
    assert_error(
        world.attach(boxer, Arm(0)),
        ErrorKind::Wiring,
        "`Arm` requires `dyn Weapon`, which `Blank` does not have",
    );
    let fist = world.attach(boxer, Fist(0)).unwrap();
    let arm = world.attach(boxer, Arm(0)).unwrap();
    world.attach(boxer, Sword(0)).unwrap();
    assert_error(world.attach(boxer, Arm(0)), ErrorKind::Wiring, "requires one `dyn Weapon`");
    assert_error(world.detach(fist), ErrorKind::Wiring, "`Arm` requires it");
    step(&mut game);
    assert_eq!(step(&mut reloaded(&game))[arm].0, 2);
}

#[component]
#[derive(Clone, Default, Serialize, Deserialize)]
struct Duelist(u32);

#[behavior]
impl Duelist {
    fn tick(&mut self, weapon: Option<&mut dyn Weapon>, sword: Option<&Sword>) {
        self.0 += weapon.map_or(0, Weapon::swing) + 1000 * u32::from(sword.is_some());
    }
}

#[derive(Actor, Clone, Default, Serialize, Deserialize)]
struct Fencer {
    transform: Transform,
    #[component]
    duelist: Duelist,
}

#[test]
fn attach_refuses_to_make_two_parameters_the_same_sibling() {
    let mut game = game();
    let fencer = game.world_mut().spawn(Fencer::default());
    let world = step(&mut game);
    let text =
        "`Duelist::tick` takes `dyn Weapon` and `Sword`, which on `Fencer` are the same sibling";
    assert_error(world.attach(fencer, Sword(0)), ErrorKind::Wiring, text);
    let bow = world.attach(fencer, Bow(0)).unwrap();
    world.attach(fencer, Sword(0)).unwrap();
    assert_eq!(step(&mut game)[fencer].duelist.0, 1003);
    // Now both would be the sword, and the earlier parameter gets it.
    game.world_mut().detach(bow).unwrap();
    assert_eq!(step(&mut reloaded(&game))[fencer].duelist.0, 1013);

    let world = game.world_mut();
    let armed = world.spawn(Blank::default().with(Sword(0)));
    assert_error(world.attach(armed, Duelist(0)), ErrorKind::Wiring, "are the same sibling");
}
