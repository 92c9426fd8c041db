//! Saves by release 1 that pin the saved name of every stock type, field and enum variant, private ones included.
//!
//! The types here are those that the saves name. Their checksums cover them, so they never change.

use actor_core::prelude::*;
use actor_core::strategy::*;
use actor_core::{Answers, Button, Channel, Polygon, Rng, Sampling, Span};
use serde::{Deserialize, Serialize};

use crate::released_save::assert_opens_whole_and_plays_on;

/// Stock components are attached to it, since only then does a save hold their type names.
#[derive(Actor, Clone, Default, Serialize, Deserialize)]
struct Holder {
    transform: Transform,
}

#[derive(Actor, Default, Serialize, Deserialize)]
#[actor(controller)]
struct Commander;

#[derive(Clone, PartialEq, Serialize, Deserialize)]
enum Gait {
    Idle,
    Walk,
    Run,
}

/// The values that are neither components nor messages, and the variants that no actor has in play.
#[derive(Resource, Serialize, Deserialize)]
struct Catalog {
    aligns: Vec<Align>,
    /// It has been asked for a clip that it lacks, which on an actor would fail the next step.
    animation: Animation,
    answers: Answers,
    buttons: Vec<Button>,
    channel: Channel,
    contact: Contact,
    cues: Vec<Cue>,
    effect_id: EffectId,
    end_reasons: Vec<EndReason>,
    polygon: Polygon,
    ray_hit: RayHit,
    refusals: Vec<Refusal>,
    responses: Vec<Response>,
    rng: Rng,
    samplings: Vec<Sampling>,
    spaces: Vec<Space>,
    spans: Vec<Span>,
    statuses: Vec<Status>,
    sticks: Vec<Stick>,
    sublevel: SublevelId,
    tick_groups: Vec<TickGroup>,
    time: Time,
    world_states: Vec<WorldState>,
}

register!(
    ChildActor<Holder>,
    Refused<StockCommand>,
    StateEntered<Gait>,
    StateExited<Gait>,
    StateMachine<Gait>
);

#[test]
fn a_save_of_every_stock_type_opens_whole_and_plays_on() {
    // This save holds only the names of its assets.
    Image::from_rgba("stock sheet", 4, 2, &[255; 32]).unwrap();
    Font::from_bytes("stock font", dejavu::sans_mono::bold()).unwrap();
    Sound::from_bytes("stock sound", &[]);
    assert_opens_whole_and_plays_on("stock.save", |_, _| {});
}

/// These states end the level, so they cannot share a world with the stock types in play.
#[test]
fn saves_of_a_level_change_and_of_quitting_open_whole_and_play_on() {
    for file in ["changing-level.save", "quitting.save", "quit.save"] {
        assert_opens_whole_and_plays_on(file, |_, _| {});
    }
}
