//! How the time of a strategy game's step grows with the number of units.

use actor_core::prelude::*;
use actor_core::strategy::*;
use benches::Harness;

const DT: f32 = 1.0 / 30.0;

#[derive(Actor, Default)]
#[actor(controller)]
struct Side {
    #[component]
    player: Player,
    #[component]
    commands: Commands,
}

#[derive(Actor, Clone, Default)]
struct Unit {
    transform: Transform,
    #[component]
    position: Position,
    #[component]
    owner: Owner,
    #[component]
    attributes: Attributes,
    #[component]
    effects: Effects,
    #[component]
    abilities: Abilities,
}

#[behavior]
impl Unit {
    fn fixed_tick(&mut self) {
        self.position.0 = self
            .position
            .0
            .move_towards(FixedVec2::new(1_000_000, 0), self.attributes.get("speed") / 30);
    }
}

#[derive(Actor, Default)]
struct Camp {
    transform: Transform,
    #[component]
    owner: Owner,
    #[component]
    production: Production,
    #[component]
    squad: Squad,
}

/// One iteration is 30 steps, or one second of the game. Every unit walks, and once a second is ordered to put a
/// timed effect on the next unit. Every ten units share a squad and a production queue. The queue builds one recruit
/// a second, which is destroyed at once to keep the number of units constant.
fn battle(count: usize) -> impl FnMut() {
    let venom = Effect::timed("venom", 2)
        .tag("ill")
        .every(Fixed::HALF, Modifier::add("hp", -1))
        .modifier(Modifier::multiply("speed", Fixed::HALF));
    let sting = Ability::new(Targeting::Actor)
        .range(1000)
        .cooldown(1)
        .duration(Fixed::HALF)
        .cost("gold", 1)
        .on_target(venom);
    let unit = Unit {
        attributes: Attributes::new().with("hp", 100).with("speed", 3),
        abilities: Abilities::new().with("sting", sting),
        ..Unit::default()
    };
    let recruit = Archetype::new(unit.clone())
        .tagged("recruit")
        .with_data(Blueprint::new("Recruit").cost("gold", 5).build_time(1));
    let side = Side { player: Player::new(PlayerId(0)).with("gold", u64::MAX), ..Side::default() };
    let level =
        Level::new("plain").archetypes(Archetypes::new().with("Recruit", recruit)).actor(side);
    let mut game = Game::builder().fixed_step(DT).build(level.actors(vec![unit; count])).unwrap();

    let world = game.world_mut();
    let side = world.find::<Side>().unwrap();
    let units = world.find_all::<Unit>();
    let camps: Vec<ActorId> = (0..count / 10).map(|_| world.spawn(Camp::default()).id()).collect();
    for (index, &unit) in units.iter().enumerate() {
        Squad::join(world, camps[index / 10], unit).unwrap();
    }
    move || {
        for step in 0..30 {
            let world = game.world_mut();
            for index in (step..count).step_by(30) {
                let aim = Aim::Actor(units[(index + 1) % count].id());
                world[side].commands.push(StockCommand::Activate {
                    user: units[index].id(),
                    name: "sting".into(),
                    aim,
                });
            }
            for &producer in camps.iter().skip(step).step_by(30) {
                world[side]
                    .commands
                    .push(StockCommand::Enqueue { producer, archetype: "Recruit".into() });
            }
            for recruit in world.tagged("recruit") {
                world.destroy(recruit);
            }
            game.step(DT).unwrap();
            assert_eq!(game.events::<Refused<StockCommand>>().next(), None);
        }
    }
}

fn main() {
    let mut harness = Harness::from_args();
    harness.benchmark("30 strategy steps").run_scaling(1000, battle);
    harness.print_table();
}
