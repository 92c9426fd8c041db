//! The reference parameters of `&mut self` hooks: the time, resources, and the siblings of `draw`.

use actor_core::DrawList;

use crate::support::*;

#[derive(Resource, Clone)]
struct Wind(f32);

#[derive(Resource, Clone, Default)]
struct Tally(Vec<u32>);

#[derive(Resource, Clone, Default)]
struct Slot<const N: usize>(u32);

#[component]
#[derive(Clone, Default)]
struct Sail(f32);

#[behavior]
impl Sail {
    fn tick(&mut self, wind: &Wind, transform: &mut Transform, dt: f32) {
        self.0 += wind.0;
        transform.position.x += wind.0 * dt;
    }
}

#[derive(Actor, Clone, Default)]
struct Boat {
    transform: Transform,
    number: u32,
    #[component]
    sail: Sail,
}

#[behavior]
impl Boat {
    fn tick(&mut self, tally: Option<&mut Tally>) -> Option<()> {
        tally?.0.push(self.number);
        Some(())
    }
}

fn boat(number: u32) -> Boat {
    Boat { number, ..Boat::default() }
}

#[test]
fn fields_and_attached_components_read_a_resource_as_it_is_now() {
    let mut sim = Sim::with_builder(Game::builder().resource(Wind(2.0)), level());
    let boats = [0, 1, 2].map(|number| sim.spawn(boat(number)));
    let rafts = [(); 3].map(|()| sim.spawn(Bare::default().with(Sail(0.0))));
    sim.step(1.0);
    sim.resource_mut::<Wind>().0 = 5.0;
    sim.step(1.0);
    assert_eq!(boats.map(|boat| sim[boat].sail.0), [7.0; 3]);
    assert_eq!(rafts.map(|raft| sim.position(raft).x), [7.0; 3]);
}

#[test]
fn an_optional_resource_is_none_until_it_is_inserted() {
    let mut sim = Sim::with_builder(Game::builder().resource(Wind(0.0)), level());
    for number in 0..3 {
        sim.spawn(boat(number));
    }
    sim.step(1.0);
    sim.insert_resource(Tally::default());
    sim.step(1.0);
    assert_eq!(sim.resource::<Tally>().0, [0, 1, 2]);
}

#[test]
fn a_hook_whose_resource_is_absent_is_skipped_and_reported() {
    let mut sim = Sim::with_builder(Game::builder().resource(Tally::default()), level());
    let boats = [0, 1].map(|number| sim.spawn(boat(number)));
    let rafts = [(); 2].map(|()| sim.spawn(Bare::default().with(Sail(0.0))));
    let error = sim.step_error();
    let actors = Vec::from_iter(error.all().iter().map(|error| error.actor().unwrap()));
    assert_eq!(actors, [boats[0].id(), boats[1].id(), rafts[0].id(), rafts[1].id()]);
    for error in error.all() {
        assert_error(error, ErrorKind::NotFound, &["`tick`", "`Sail`", "no `Wind` resource"]);
    }
    assert_eq!(sim.resource::<Tally>().0, [0, 1], "the other hooks have run");
    sim.insert_resource(Wind(1.0));
    sim.step(1.0);
    assert_eq!(sim[boats[1]].sail.0, 1.0);
}

#[derive(Actor, Clone, Default)]
struct Clerk {
    transform: Transform,
}

#[behavior]
impl Clerk {
    fn tick(
        &self,
        a: &mut Slot<0>,
        absent: Option<&mut Wind>,
        b: &Slot<1>,
        c: &mut Slot<2>,
        d: Option<&mut Slot<3>>,
    ) {
        assert!(absent.is_none());
        a.0 += b.0;
        c.0 += a.0;
        d.unwrap().0 += c.0;
    }
}

#[test]
fn a_hook_borrows_several_resources_in_whatever_order_they_were_inserted() {
    let mut inserts: [fn(&mut World); 5] = [
        |world| world.insert_resource(Slot::<0>(1)),
        |world| world.insert_resource(Slot::<1>(10)),
        |world| world.insert_resource(Slot::<2>(100)),
        |world| world.insert_resource(Slot::<3>(1000)),
        |world| world.insert_resource(Slot::<4>(0)),
    ];
    let mut rng = actor_core::Rng::new(1);
    for _ in 0..60 {
        let mut sim = Sim::new();
        rng.shuffle(&mut inserts);
        for insert in inserts {
            insert(&mut sim);
        }
        sim.spawn(Clerk::default());
        let snapshot = sim.game.snapshot().unwrap();
        sim.step(1.0);
        sim.game.restore(&snapshot);
        sim.step(1.0);
        let slots =
            [sim.resource::<Slot<0>>().0, sim.resource::<Slot<2>>().0, sim.resource::<Slot<3>>().0];
        assert_eq!(slots, [11, 111, 1111]);
    }
}

#[test]
fn each_of_many_resources_is_found_and_no_other() {
    macro_rules! check {
        ($($number:literal)*) => {
            let mut sim = Sim::new();
            $(
                assert!(sim.try_resource::<Slot<$number>>().is_none());
                sim.insert_resource(Slot::<$number>($number));
            )*
            $(assert_eq!(sim.resource::<Slot<$number>>().0, $number);)*
        };
    }
    check!(0 1 2 3 4 5 6 7 8 9 10 11 12 13 14 15 16 17 18 19 20 21 22 23 24 25 26 27 28 29);
}

/// It is both a component and a resource.
#[component]
#[derive(Resource)]
struct Mood(&'static str);

#[component(requires(Mood))]
struct Face;

#[behavior]
impl Face {
    fn tick(&self, mood: &Mood) {
        note(mood.0);
    }
}

#[test]
fn a_type_that_is_also_a_component_means_the_sibling() {
    let mut sim = Sim::with_builder(Game::builder().resource(Mood("resource")), level());
    sim.spawn(Bare::default().with(Mood("sibling")).with(Face));
    assert_eq!(sim.frame(""), "sibling");
}

#[derive(Actor, Default)]
struct Watch {
    transform: Transform,
    seen: Vec<Time>,
}

#[behavior]
impl Watch {
    fn begin_play(&mut self, time: &Time) {
        self.seen.push(*time);
    }

    fn tick(&mut self, time: &Time) {
        self.seen.push(*time);
    }

    fn on_ping(&mut self, _: Ping, time: &Time) {
        self.seen.push(*time);
    }
}

#[test]
fn every_kind_of_hook_gets_the_worlds_time() {
    let mut sim = Sim::new();
    sim.step(0.5);
    let watch = sim.spawn(Watch::default());
    let before = sim.time();
    sim.step(0.25);
    sim.send(watch, Ping);
    assert_eq!((before.elapsed, sim.time().elapsed, sim.time().frame), (0.5, 0.75, 2));
    assert_eq!(sim[watch].seen, [before, sim.time(), sim.time()]);
}

#[component]
struct Liquid(f32);

#[component(requires(Liquid))]
struct Gauge;

#[behavior]
impl Gauge {
    fn draw(&self, level: &Liquid, canvas: &mut Canvas, sail: Option<&Sail>, world: &World) {
        let height = sail.map_or(1.0, |sail| sail.0) + world.time().elapsed as f32;
        canvas.rect(Vec2::ZERO, vec2(level.0, height), Color::WHITE);
    }
}

#[derive(Actor)]
struct Tank {
    transform: Transform,
    #[component(Liquid(10.0))]
    fuel: Liquid,
    #[component(Liquid(20.0))]
    water: Liquid,
    #[component(Gauge)]
    #[wire(Liquid = water)]
    gauge: Gauge,
}

#[test]
fn draw_takes_wired_and_optional_siblings() {
    let mut sim = Sim::new();
    sim.spawn(Tank::default());
    sim.spawn(Tank::default().with(Sail(3.0)));
    sim.spawn(Bare::default().with(Liquid(30.0)).with(Gauge));
    let mut list = DrawList::new();
    sim.draw(&mut list).unwrap();
    let sizes =
        Vec::from_iter(list.commands().iter().map(|command| command.bounds().unwrap().size()));
    assert_eq!(sizes, [vec2(20.0, 1.0), vec2(20.0, 3.0), vec2(30.0, 1.0)]);
}

#[component]
struct Turbo(f32);

#[component]
#[derive(Default)]
struct Odometer(f32);

#[behavior]
impl Odometer {
    fn tick(&mut self, turbo: Option<&Turbo>) {
        self.0 += turbo.map_or(1.0, |turbo| turbo.0);
    }
}

#[derive(Actor, Default)]
struct Kart {
    transform: Transform,
    #[component]
    odometer: Odometer,
}

#[test]
fn a_fields_tick_gets_an_optional_sibling_for_as_long_as_that_is_attached() {
    let mut game = Game::new(Level::new("track")).unwrap();
    let world = game.world_mut();
    let karts = [
        world.spawn(Kart::default()),
        world.spawn(Kart::default().with(Turbo(10.0))),
        world.spawn(Kart::default()),
    ];
    let step = |game: &mut Game| {
        game.step(0.1).unwrap();
        karts.map(|kart| game.world()[kart].odometer.0)
    };
    assert_eq!(step(&mut game), [1.0, 10.0, 1.0]);
    let turbo = game.world_mut().attach(karts[2], Turbo(100.0)).unwrap();
    assert_eq!(step(&mut game), [2.0, 20.0, 101.0]);
    game.world_mut().detach(turbo).unwrap();
    assert_eq!(step(&mut game), [3.0, 30.0, 102.0]);
}
