//! `field` and `set_field`.

use actor_core::prelude::*;
use std::collections::BTreeMap;

use actor_core::Edited;

use crate::*;

#[component]
#[derive(Clone, Default, Serialize, Deserialize)]
struct Fuse {
    seconds: f32,
    #[serde(skip)]
    cache: u32,
}

#[behavior]
impl Fuse {
    fn on_edited(&self, _: Edited, log: &mut Log) {
        log.add(format!("{}:{}", self.seconds, self.cache));
    }
}

#[derive(Clone, Default, Serialize, Deserialize)]
struct Stop {
    name: String,
    wait: u32,
}

#[derive(Actor, Clone, Default, Serialize, Deserialize)]
struct Cart {
    transform: Transform,
    #[component]
    fuses: [Fuse; 2],
    route: Vec<Stop>,
    home: Option<Stop>,
    cargo: BTreeMap<String, u32>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    driver: Option<u8>,
}

fn cart(world: &mut World) -> Handle<Cart> {
    let stop = Stop { name: "mill".into(), wait: 3 };
    let fuses = [1.0, 2.0].map(|seconds| Fuse { seconds, cache: 9 });
    world.spawn(Cart {
        fuses,
        route: vec![stop.clone()],
        home: Some(stop),
        cargo: [("ore".into(), 4)].into(),
        ..Cart::default()
    })
}

#[test]
fn a_path_reaches_every_kind_of_field_and_changes_only_that() {
    let mut game = game();
    let world = game.world_mut();
    let cart = cart(world);
    for (path, old, new) in [
        ("fuses[1].seconds", "2.0", "5.5"),
        ("fuses.0.seconds", "1.0", "0.25"),
        ("route[0].name", "\"mill\"", "\"a, b: \\\"c\\\")\""),
        ("home.wait", "3", "7"),
        ("cargo.ore", "4", "6"),
        ("transform.position", "(0.0, 0.0)", "(1.0, 2.0)"),
    ] {
        let before = world.field(cart, "").unwrap();
        assert_eq!(world.field(cart, path).unwrap(), old);
        world.set_field(cart, path, new).unwrap();
        assert_eq!(world.field(cart, path).unwrap(), new);
        world.set_field(cart, path, old).unwrap();
        assert_eq!(world.field(cart, "").unwrap(), before);
    }
    world.set_field(cart, "route[0]", "(wait: 8)").unwrap();
    world.set_field(cart, "driver", "2").unwrap();
    world.set_field(cart, "", "(home: None)").unwrap();
    let Cart { route, driver, home, .. } = &world[cart];
    assert_eq!(
        (&*route[0].name, route[0].wait, *driver, home.is_none()),
        ("mill", 8, Some(2), true)
    );
}

#[test]
fn the_object_has_its_skipped_fields_reset_and_gets_edited_even_if_disabled() {
    let mut game = game();
    let world = game.world_mut();
    let cart = cart(world);
    let fuse = cart.component(Cart::COMPONENTS.fuses[1]);
    world.set_enabled(fuse, false);
    world.set_field(fuse, "seconds", "4").unwrap();
    assert_eq!((logged(world), world[cart].fuses[0].cache), ("4:0".to_owned(), 9));
    world.set_field(cart, "driver", "None").unwrap();
    assert_eq!(logged(world), "1:0 4:0");
}

#[test]
fn a_mistake_names_its_cause_and_changes_nothing() {
    let mut game = game();
    let cart = cart(game.world_mut());
    let before = game.checksum().unwrap();
    for (path, value, cause) in [
        ("fuses[0].secnds", "1", "the nearest is `seconds`"),
        ("rout[0].wait", "1", "the nearest is `route`"),
        ("route[3].wait", "1", "there is no element 3"),
        ("home.wait", "-1", "-1"),
        ("home.wait", "1, name: \"x\"", "the value:1:"),
        ("home.wait", "", "the value:1:"),
        ("home.wait.more", "1", "expected a struct"),
        ("home..wait", "1", "field"),
    ] {
        assert_error(
            game.world_mut().set_field(cart, path, value),
            ErrorKind::InvalidArgument,
            cause,
        );
    }
    assert_eq!(game.checksum().unwrap(), before);
    assert_error(game.world().field(ActorId::default(), ""), ErrorKind::Stale, "is gone");

    #[component]
    struct Opaque;
    let opaque = game.world_mut().attach(cart, Opaque).unwrap();
    assert_error(game.world().field(opaque, ""), ErrorKind::NotSaveable, "derive `Serialize`");
    let unreadable = game.world().field(opaque, "hp");
    assert_error(unreadable, ErrorKind::NotSaveable, "cannot read `hp` of `Opaque`");
}

#[test]
fn a_pair_of_numbers_has_x_and_y() {
    let mut game = game();
    let world = game.world_mut();
    let cart = cart(world);
    world.set_field(cart, "transform.position.x", "inf").unwrap();
    world.set_field(cart, "transform.position.y", "-2").unwrap();
    assert_eq!(world[cart].transform.position, vec2(f32::INFINITY, -2.0));
    assert_eq!(world.field(cart, "transform.position.y").unwrap(), "-2.0");
    for path in ["transform.position.z", "fuses.x"] {
        assert_error(world.field(cart, path), ErrorKind::InvalidArgument, "expected a struct");
    }
}

#[test]
fn a_wrong_path_is_told_the_right_one() {
    let mut game = game();
    let world = game.world_mut();
    let cart = cart(world);
    world.attach(cart, Fuse::default()).unwrap();
    for (path, advice) in [
        ("position", "did you mean `transform.position`?"),
        ("position.x", "did you mean `transform.position.x`?"),
        ("Transform.rotation", "did you mean `transform.rotation`?"),
        ("Fuse.seconds", "`Fuse` is attached, so pass its handle"),
        ("velocity", "choose from `transform`, `fuses`, `route`"),
    ] {
        assert_error(world.field(cart, path), ErrorKind::InvalidArgument, advice);
        assert_error(world.set_field(cart, path, "1"), ErrorKind::InvalidArgument, advice);
    }
}

#[test]
fn a_wrong_value_is_told_how_it_is_written() {
    let mut game = game();
    let world = game.world_mut();
    let cart = cart(world);
    for (path, value, advice) in [
        ("home.name", "Bob", "a string goes in quotes, as in `\"Bob\"`"),
        ("home.name", "old mill", "as in `\"old mill\"`"),
        ("home.name", "", "as in `\"\"`"),
        ("home.wait", "", "the value ends too early"),
        ("transform.position", "1, 2", "go in brackets, as in `(1, 2)`"),
    ] {
        assert_error(world.set_field(cart, path, value), ErrorKind::InvalidArgument, advice);
    }
}
