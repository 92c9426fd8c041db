//! Calls between types allocate nothing.

use actor_core::interface;
use actor_core::prelude::*;
use allocation_counter::measure;

#[derive(Message, Clone)]
struct Count(u32);

#[interface]
trait Counts {
    fn add(&mut self, amount: u32);
    fn double(this: &mut Live<Self>) -> u32;
}

#[component(implements(Counts), publishes(Count))]
#[derive(Default)]
struct Tally(u32);

impl Counts for Tally {
    fn add(&mut self, amount: u32) {
        self.0 += amount;
    }

    fn double(this: &mut Live<Self>) -> u32 {
        this.0 *= 2;
        this.world.publish(this.component_id(), Count(this.0));
        this.0
    }
}

#[behavior]
impl Tally {
    fn answer_count(&self, count: &mut Count) {
        count.0 += self.0;
    }
}

#[derive(Actor, Default)]
struct Teller {
    transform: Transform,
    #[component]
    tally: Tally,
}

#[derive(Actor, Default)]
struct Board {
    transform: Transform,
    #[find(refresh)]
    #[listen(Count)]
    teller: Handle<Teller>,
    shown: u32,
}

#[behavior]
impl Board {
    fn on_count(&mut self, count: Count) {
        self.shown = count.0;
    }
}

#[test]
fn interface_calls_questions_and_publishing_allocate_nothing() {
    let mut game = Game::new(Level::new("count").actor(Teller::default())).unwrap();
    let board = game.world_mut().spawn(Board::default());
    let teller = game.world()[board].teller;
    let mut round = || {
        let world = game.world_mut();
        world.interface_mut::<dyn Counts>(teller).unwrap().add(1);
        let counts = world.implementor::<dyn Counts>(teller).unwrap();
        counts.add(world, 1).unwrap();
        let doubled = counts.double(world).unwrap();
        assert_eq!((world.ask(teller, Count(0)).0, world[board].shown), (doubled, doubled));
        game.step(0.1).unwrap();
    };
    (0..3).for_each(|_| round());
    assert_eq!(measure(|| (0..10).for_each(|_| round())).count_total, 0);
}
