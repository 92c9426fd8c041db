//! Interfaces, bundles, finds, listening and level structs, with generics, aliases, `#[cfg]` and macro fragments.

use actor_core::prelude::*;
use actor_core::{Bundle, Outbox, interface};

#[derive(Message, Clone)]
struct Changed<T: Clone + Send + Sync + 'static>(T);

type Counted = Changed<u32>;

#[interface]
trait Source<T: 'static> {
    fn read(&self) -> T;

    #[cfg(not(test))]
    fn gone(&self) -> NotAType;

    fn skip(&mut self, #[cfg(not(test))] gone: NotAType, steps: T) {
        drop(steps);
    }
}

type Numbers = dyn Source<u32>;

#[component(implements(Source<T>), publishes(Changed<T>))]
#[derive(Default)]
struct Cell<T: Clone> {
    value: T,
    offset: Transform,
}

impl<T: Clone + Send + Sync + 'static> Source<T> for Cell<T> {
    fn read(&self) -> T {
        self.value.clone()
    }
}

#[behavior]
impl<T: Clone> Cell<T> {
    fn tick(&self, out: &mut Outbox) {
        out.publish(Changed(self.value.clone()));
    }

    fn answer_changed(&self, changed: &mut Changed<T>) {
        changed.0 = self.value.clone();
    }
}

#[component(requires(Numbers))]
#[derive(Default)]
struct Reader(u32);

#[behavior]
impl Reader {
    fn tick(&mut self, source: &dyn Source<u32>) {
        self.0 = source.read();
    }

    #[cfg(not(test))]
    fn answer_nothing(&self, _: &mut NotAType) {}
}

#[derive(Bundle, Default)]
struct Rack<C: Component + Default, const N: usize>
where
    [C; N]: Default,
{
    #[component]
    cells: [C; N],
    #[cfg(not(test))]
    #[component]
    gone: NotAType,
}

type Pair = Rack<Cell<u32>, 2>;

#[derive(Actor)]
#[cfg_attr(test, actor(tags("machine")))]
struct Machine {
    transform: Transform,
    #[cfg_attr(test, bundle)]
    rack: Pair,
    #[component]
    #[wire(dyn Source<u32> = rack.cells[1])]
    reader: Reader,
    #[component(Collider::circle(1.0))]
    #[cfg_attr(test, mount(rack.cells[0]))]
    lamp: Collider,
}

fn machine() -> Machine {
    let mut machine = Machine::default();
    machine.rack.cells[0].offset.position.x = 3.0;
    machine.rack.cells[1].value = 7;
    machine
}

type Watched<A> = Option<Handle<A>>;

#[component]
#[derive(Default)]
struct Gauge<A: Actor> {
    #[cfg_attr(test, find(refresh), listen(Counted))]
    watched: Watched<A>,
    #[cfg(not(test))]
    #[find]
    gone: Handle<NotAType>,
    total: u32,
}

#[behavior]
impl<A: Actor> Gauge<A> {
    fn on_changed(&mut self, changed: Counted) {
        self.total += changed.0;
    }
}

#[derive(Actor, Default)]
struct Desk {
    transform: Transform,
    #[component]
    gauge: Gauge<Machine>,
    #[find(tag = "machine")]
    machine: ActorId,
}

type Desks<const N: usize> = [Desk; N];

#[derive(Level)]
#[cfg_attr(test, level(name = "works"))]
struct Works<A: Actor> {
    desks: Desks<2>,
    #[cfg(not(test))]
    gone: NotAType,
    #[cfg_attr(test, tags("main"))]
    machine: Spawn<A>,
}

#[test]
fn generics_aliases_and_cfg_are_seen_through() {
    let works = Works { desks: Desks::default(), machine: machine().into_spawn() };
    let mut game = Game::new(works.into()).unwrap();
    game.step(1.0).unwrap();
    let world = game.world_mut();
    let machine = world.find::<Machine>().unwrap();
    assert_eq!((world.level_name(), world.has_tag(machine, "main")), ("works", true));
    assert_eq!(world[machine].reader.0, 7);
    assert_eq!(world.ask(machine, Changed(0_u32)).0, 7);
    assert_eq!(world.implementors::<Numbers>().len(), 2);
    assert_eq!(world.implementor::<Numbers>(machine).unwrap().skip(world, 1), Some(()));
    let lamp = world.world_transform(machine.component(Machine::COMPONENTS.lamp)).unwrap();
    assert_eq!(lamp.position, vec2(3.0, 0.0));
    for (_, desk) in world.iter::<Desk>() {
        assert_eq!((desk.gauge.total, desk.machine), (7, machine.id()));
    }
}

macro_rules! interface_of {
    ($vis:vis $name:ident, $method:ident, $argument:ty, $result:ty, $($more:item)*) => {
        #[interface]
        $vis trait $name {
            fn $method(this: &mut Live<'_, Self>, argument: $argument) -> $result;
            $($more)*
        }
    };
}

macro_rules! species {
    ($name:ident, $interface:path, $message:ty, $bundle:ty = $default:expr, $base:ident . $field:ident, $wired:ty) => {
        #[derive(Actor)]
        #[actor(implements($interface), publishes($message))]
        struct $name {
            transform: Transform,
            #[bundle($default)]
            $base: $bundle,
            #[component]
            #[wire($wired = $base.$field[0])]
            reader: Reader,
        }

        #[behavior]
        impl $name {
            fn answer_count(&self, count: &mut $message) {
                count.0 += 100;
            }
        }
    };
}

macro_rules! keeper {
    ($name:ident, $level:ident, $found:ty, $field:ty, $message:ty, $tag:literal, $option:meta) => {
        #[component]
        #[derive(Default)]
        struct $name {
            #[find(tag = $tag)]
            #[listen($message)]
            found: $field,
        }

        #[behavior]
        impl $name {
            fn on_message(&mut self, _: $message) {
                self.found = Handle::default();
            }
        }

        #[derive(Level)]
        #[level($option, expects(Desk = $tag))]
        struct $level(#[tags($tag)] $found);
    };
}

interface_of!(pub(crate) Fed, feed, &[u32], Option<u32>,);
species!(Owl, self::Fed, Counted, Pair = machine().rack, base.cells, dyn Source<u32>);
keeper!(Keeper, Aviary, Owl, Handle<Owl>, Counted, "bird", name = "aviary");

impl Fed for Owl {
    fn feed(this: &mut Live<'_, Self>, argument: &[u32]) -> Option<u32> {
        Some(this.base.cells[1].value + argument.first()?)
    }
}

#[test]
fn fragments_keep_their_meaning() {
    let mut game = Game::new(Aviary(Owl::default()).into()).unwrap();
    let world = game.world_mut();
    let owl = world.find::<Owl>().unwrap();
    assert_eq!(world.implementor::<dyn Fed>(owl).unwrap().feed(world, &[2]), Some(Some(9)));
    let hut = world.spawn(Machine::default());
    let keeper = world.attach(hut, Keeper::default()).unwrap();
    assert_eq!(world[keeper].found, owl);
    world.publish(owl, Changed(1_u32));
    assert_eq!(world[keeper].found, Handle::default());
}
