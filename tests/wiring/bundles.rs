//! Bundles: their order, the scope of their requirements, and their paths.

use actor_core::prelude::*;
use actor_core::{Bundle, Outbox};

use crate::*;

#[component]
#[derive(Clone, Default, Serialize, Deserialize)]
struct Vigor {
    hp: f32,
}

#[behavior]
impl Vigor {
    fn begin_play(&self, log: &mut Log) {
        log.add(self.hp);
    }
}

#[component(requires(Vigor))]
#[derive(Clone, Default, Serialize, Deserialize)]
struct Regen(f32);

#[behavior]
impl Regen {
    fn tick(&self, vigor: &mut Vigor, transform: &mut Transform) {
        vigor.hp += self.0;
        transform.position.x += 1.0;
    }

    fn on_rest(&self, _: Rest, vigor: &mut Vigor) {
        vigor.hp += 100.0 * self.0;
    }
}

#[derive(Message, Clone)]
struct Rest;

#[derive(Bundle, Clone, Serialize, Deserialize)]
struct Flesh {
    #[component(Vigor { hp: 10.0 })]
    vigor: Vigor,
    #[component(Regen(1.0))]
    regen: Regen,
    #[init("flesh".into())]
    name: String,
}

/// It leaves its requirement open.
#[derive(Bundle, Clone, Serialize, Deserialize)]
struct Blessing {
    #[component([Regen(2.0), Regen(3.0)])]
    auras: [Regen; 2],
}

#[derive(Bundle, Clone, Default, Serialize, Deserialize)]
struct Saint {
    #[bundle]
    blessing: Blessing,
    #[bundle]
    flesh: Flesh,
}

#[derive(Actor, Clone, Serialize, Deserialize)]
struct Troll {
    transform: Transform,
    #[component(Vigor { hp: 20.0 })]
    shield: Vigor,
    #[bundle]
    base: Saint,
    #[bundle]
    #[wire(Vigor = shield)]
    ward: Blessing,
    #[component(Regen(0.5))]
    #[wire(Vigor = base.flesh.vigor)]
    potion: Regen,
    #[bundle(Flesh { vigor: Vigor { hp: 30.0 }, ..Flesh::default() })]
    #[disabled]
    spare: Flesh,
}

fn hit_points(troll: &Troll) -> [f32; 3] {
    [troll.shield.hp, troll.base.flesh.vigor.hp, troll.spare.vigor.hp]
}

#[test]
fn a_requirement_is_met_in_the_innermost_bundle_that_has_a_match() {
    let mut game = game();
    let troll = game.world_mut().spawn(Troll::default());
    assert_eq!(logged(game.world_mut()), "20 10 30");
    assert_eq!(hit_points(&step(&mut game)[troll]), [25.0, 16.5, 30.0]);

    // Without a disabled tick the actor is in the inline loop, which binds the siblings at compile time.
    let world = game.world_mut();
    world.set_enabled(troll.component(Troll::COMPONENTS.spare.regen), true);
    let world = step(&mut game);
    assert_eq!(
        (hit_points(&world[troll]), world[troll].transform.position.x),
        ([30.0, 23.0, 31.0], 13.0)
    );
    world.send(troll, Rest);
    assert_eq!(hit_points(&world[troll]), [530.0, 673.0, 131.0]);
}

#[test]
fn keys_and_lookups_see_the_components_in_place() {
    let mut game = game();
    let world = game.world_mut();
    let troll = world.spawn(Troll::default());
    let keys = Troll::COMPONENTS;
    let regens = [
        keys.base.blessing.auras[0],
        keys.base.blessing.auras[1],
        keys.base.flesh.regen,
        keys.ward.auras[0],
        keys.ward.auras[1],
        keys.potion,
        keys.spare.regen,
    ];
    let found = Vec::from_iter(world.components::<Regen>(troll).map(|(handle, _)| handle));
    assert_eq!(found, regens.map(|key| troll.component(key)));
    assert_eq!(Vec::from_iter(world.each_mut::<Vigor>().map(|(_, it)| it.hp)), [20.0, 10.0, 30.0]);
    assert!(!world.is_enabled(troll.component(keys.spare.vigor)));
    assert_error(
        world.detach(found[1]),
        ErrorKind::Wiring,
        "`Regen` in field `base.blessing.auras` of `Troll`",
    );
}

#[test]
fn a_level_file_and_a_save_reach_inside() {
    let level = Level::load_from_str(
        "test",
        "Level(version: 1, actors: [Troll(base: (flesh: (vigor: (hp: 5))))])",
    )
    .unwrap();
    let mut game = game_of(level);
    let troll = game.world().find::<Troll>().unwrap();
    step(&mut game);
    let mut game = reloaded(&game);
    let troll = &step(&mut game)[troll];
    assert_eq!((hit_points(troll), &*troll.base.flesh.name), ([30.0, 18.0, 30.0], "flesh"));
}

#[component]
#[derive(Default)]
struct Store<T>(T);

#[component(requires(Store<u8>), unique)]
#[derive(Default)]
struct Filler;

#[behavior]
impl Filler {
    fn tick(&self, store: &mut Store<u8>, out: &mut Outbox) {
        store.0 += 1;
        out.emit(out.target());
    }
}

#[derive(Bundle, Default)]
struct Pantry<T: Send + Sync + 'static> {
    #[component]
    store: Store<T>,
    #[component]
    filler: Filler,
}

#[derive(Actor, Default)]
struct Kitchen<B: Bundle> {
    transform: Transform,
    #[component]
    outer: Store<u8>,
    #[bundle]
    inner: B,
}

#[test]
fn generic_arguments_decide_which_scope_has_the_match() {
    let mut game = game();
    let own = game.world_mut().spawn(Kitchen::<Pantry<u8>>::default());
    let other = game.world_mut().spawn(Kitchen::<Pantry<u16>>::default());
    let world = step(&mut game);
    assert_eq!((world[own].outer.0, world[own].inner.store.0), (0, 1));
    assert_eq!((world[other].outer.0, world[other].inner.store.0), (1, 0));
    let filler = own.component(Kitchen::<Pantry<u8>>::COMPONENTS.inner.filler);
    assert_eq!(game.events::<Target>().next(), Some(&filler.into()));
}

#[derive(Bundle, Default)]
struct Twice<B: Bundle> {
    #[bundle]
    first: B,
    #[bundle]
    second: B,
}

#[test]
fn a_generic_wiring_error_is_reported_at_spawn_with_the_compile_time_message() {
    let mut game = game();
    let kitchen = game.world_mut().spawn(Kitchen::<Twice<Pantry<u8>>>::default());
    assert!(game.world().get(kitchen).is_none());
    let text = "`Filler` is `unique`, but `Kitchen` has more than one (`inner.first.filler`, `inner.second.filler`)";
    assert_error(game.step(0.0), ErrorKind::Wiring, text);

    let kitchen = game.world_mut().spawn(Kitchen::<Pantry<u8>>::default());
    assert_error(game.world_mut().attach(kitchen, Filler), ErrorKind::Wiring, "has several");
}
