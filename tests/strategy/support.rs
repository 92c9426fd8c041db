//! Helpers for the strategy tests: a two-player game, and a unit with every strategy component.

use actor_core::prelude::*;
use actor_core::strategy::*;
use serde::{Deserialize, Serialize};

pub const DT: f32 = 1.0 / 30.0;
pub const BLUE: PlayerId = PlayerId(0);
pub const RED: PlayerId = PlayerId(1);

/// A player's controller.
#[derive(Actor, Clone, Default, Serialize, Deserialize)]
#[actor(controller)]
pub struct Side {
    #[component]
    pub player: Player,
    #[component]
    pub commands: Commands,
}

/// An actor with every strategy component that a unit can have.
#[derive(Actor, Clone, Serialize, Deserialize)]
pub struct Unit {
    pub transform: Transform,
    #[component]
    pub position: Position,
    #[component]
    pub owner: Owner,
    #[component(Attributes::new().with("hp", 100).with("mana", 20))]
    pub attributes: Attributes,
    #[component]
    pub effects: Effects,
    #[component]
    pub abilities: Abilities,
    #[component(Production::new(3))]
    pub production: Production,
    #[component(Squad::new(3))]
    pub squad: Squad,
    /// The log of the messages that the unit got. Each line starts with the frame number.
    pub heard: Vec<String>,
}

/// Implements a handler for each message, which logs the given line.
macro_rules! log_messages {
    ($($hook:ident($it:ident: $type:ident) $line:expr;)*) => {
        #[behavior]
        impl Unit {
            $(fn $hook(this: &mut Live<Self>, $it: $type) {
                let line = format!("{} {}", this.world.time().frame, $line);
                this.heard.push(line);
            })*
        }
    };
}

log_messages! {
    on_applied(it: EffectApplied) format!("applied {} x{}", it.name, it.stacks);
    on_pulsed(it: EffectPulsed) format!("pulsed {}", it.name);
    on_ended(it: EffectEnded) format!("ended {}", it.name);
    on_changed(it: AttributeChanged) format!("{} {} to {}", it.attribute, it.old, it.new);
    on_started(it: AbilityStarted) format!("started {}", it.name);
    on_finished(it: AbilityFinished) format!("finished {}", it.name);
    on_cancelled(it: AbilityCancelled) format!("cancelled {}", it.name);
    on_produced(it: Produced) format!("produced {}", it.archetype);
    on_leader(it: LeaderChanged) format!("leader {:?}", it.new);
}

#[derive(Actor, Clone, Default, Serialize, Deserialize)]
pub struct Bare {
    pub transform: Transform,
}

const CATALOGUE: &str = r#"Archetypes(version: 1, archetypes: {
    "Pike": Unit(tags: ["pike"], attributes: (base: (hp: 7)), data: [Blueprint(cost: {"gold": 100}, build_time: 1)]),
    "Tower": Bare(tags: ["tower"], data: [Blueprint(cost: {"gold": 33, "wood": 7}, build_time: 0.1)]),
    "Bows": Data(data: [Blueprint(cost: {"gold": 10}, build_time: 0.5, grants: "tech.bows")]),
    "Archer": Pike(data: [Blueprint(prerequisites: ["tech.bows", "tower"])]),
})"#;

/// Builds a game with the `CATALOGUE` archetypes and two players, who have 1,000 gold and 50 wood each.
pub fn game() -> Game {
    let side = |id| Side {
        player: Player::new(id).with("gold", 1000).with("wood", 50),
        ..Side::default()
    };
    let level = Level::new("field").actors([BLUE, RED].map(side));
    Game::builder()
        .fixed_step(DT)
        .build(level.archetypes(Archetypes::load_from_str("units", CATALOGUE).unwrap()))
        .unwrap()
}

pub fn unit(game: &mut Game, owner: PlayerId, x: i32) -> Handle<Unit> {
    game.world_mut().spawn(Unit {
        owner: Owner(owner),
        position: Position(FixedVec2::new(x, 0)),
        ..Unit::default()
    })
}

pub fn run(game: &mut Game, steps: u32) {
    for _ in 0..steps {
        game.step(DT).unwrap();
    }
}

pub fn funds(game: &Game, player: PlayerId, resource: &str) -> u64 {
    game.world()[Player::find(game.world(), player).unwrap()].resources.get(resource)
}

/// Returns the lines that the unit has logged since the last call.
pub fn take_log(game: &mut Game, unit: Handle<Unit>) -> Vec<String> {
    std::mem::take(&mut game.world_mut()[unit].heard)
}

/// Makes a call that must be refused, checks that it left the world unchanged, and returns the reason.
pub fn expect_refusal<T: std::fmt::Debug>(
    game: &mut Game,
    call: impl FnOnce(&mut World) -> Result<T, Refusal>,
) -> Refusal {
    let before = game.snapshot().unwrap();
    let refusal = call(game.world_mut()).unwrap_err();
    assert_eq!(before.world().diff(game.world()).unwrap(), None, "{refusal}");
    refusal
}
