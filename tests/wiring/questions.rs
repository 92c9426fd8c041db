//! `ask` and `answer_…` hooks.

use actor_core::Outbox;
use actor_core::prelude::*;

use crate::*;

#[derive(Message, Clone, Debug, PartialEq)]
struct Harm(f32);

#[component]
#[derive(Clone, Default, Serialize, Deserialize)]
struct Plate(f32);

#[behavior]
impl Plate {
    fn answer_harm(&self, harm: &mut Harm, transform: &mut Transform, out: &mut Outbox) {
        harm.0 -= self.0;
        transform.position.x += 1.0;
        out.send(out.id(), Harm(self.0));
    }
}

#[derive(Actor)]
struct Knight {
    transform: Transform,
    #[component(Plate(1.0))]
    plate: Plate,
}

#[behavior]
impl Knight {
    fn answer_harm(this: &mut Live<Self>, harm: &mut Harm) -> Result<(), Error> {
        harm.0 /= 2.0;
        this.attach(Plate(2.0)).map(drop)
    }

    fn on_harm(&self, harm: Harm, log: &mut Log) {
        log.add(harm.0);
    }
}

#[test]
fn one_value_goes_through_the_hooks_in_the_order_of_send() {
    let mut game = game();
    let world = game.world_mut();
    let knight = world.spawn(Knight::default());
    // The plate that the actor's hook attaches is asked only the next time.
    assert_eq!(
        [world.ask(knight, Harm(20.0)), world.ask(knight, Harm(20.0))],
        [Harm(9.0), Harm(7.0)]
    );
    assert_eq!((logged(world), world[knight].transform.position.x), ("1 1 2".to_owned(), 3.0));
    assert_eq!(world.ask(knight.component(Knight::COMPONENTS.plate), Harm(20.0)), Harm(19.0));

    world.send(knight, Harm(50.0));
    assert_eq!((logged(world), world[knight].transform.position.x), ("1 50".to_owned(), 4.0));
}

#[test]
fn ask_returns_the_question_unchanged_if_no_hook_can_answer() {
    let mut game = game();
    let world = game.world_mut();
    let target = world.spawn(Blank::default());
    assert_eq!(world.ask(target, Harm(8.0)), Harm(8.0));
    let plate = world.attach(target, Plate(1.0)).unwrap();
    let mut answers = vec![world.ask(target, Harm(8.0)).0];
    world.set_enabled(plate, false);
    answers.push(world.ask(target, Harm(8.0)).0);
    world.set_enabled(plate, true);
    world.set_active(target, false);
    answers.push(world.ask(plate, Harm(8.0)).0);
    world.set_active(target, true);
    world.destroy(target);
    answers.push(world.ask(target, Harm(8.0)).0);
    assert_eq!(answers, [7.0, 8.0, 8.0, 8.0]);
}

#[component]
struct Echo;

#[behavior]
impl Echo {
    fn answer_harm(this: &mut Live<Self>, harm: &mut Harm) {
        *harm = this.world.ask(this.id(), Harm(harm.0 + 1.0));
    }
}

#[test]
fn questions_that_never_end_meet_the_runaway_limit() {
    let mut game = game();
    let echo = game.world_mut().spawn(Blank::default().with(Echo));
    assert_eq!(game.world_mut().ask(echo, Harm(0.0)), Harm(256.0));
    assert_error(game.step(0.0), ErrorKind::Runaway, "ask `Harm` in `Echo`");
}
