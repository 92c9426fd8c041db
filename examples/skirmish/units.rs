//! The actors, and this game's custom components. The unit types, such as worker and grenadier, are in `units.ron`.

use actor_core::prelude::*;
use actor_core::strategy::*;
use serde::{Deserialize, Serialize};

/// Fixed steps per second.
pub const RATE: i32 = 30;
const GOLD_PER_TRIP: u64 = 10;

#[derive(Actor, Clone, Default, Serialize, Deserialize)]
pub struct Unit {
    transform: Transform,
    #[component]
    pub position: Position,
    #[component]
    pub owner: Owner,
    #[component]
    attributes: Attributes,
    #[component]
    effects: Effects,
    #[component]
    abilities: Abilities,
    #[component]
    mortal: Mortal,
    #[component]
    pub legs: Legs,
}

#[derive(Actor, Clone, Default, Serialize, Deserialize)]
pub struct Building {
    transform: Transform,
    #[component]
    pub position: Position,
    #[component]
    pub owner: Owner,
    #[component]
    attributes: Attributes,
    #[component]
    effects: Effects,
    #[component]
    pub production: Production,
    #[component]
    mortal: Mortal,
}

#[derive(Actor, Clone, Default, Serialize, Deserialize)]
#[actor(tags("mine"))]
pub struct Mine {
    transform: Transform,
    #[component]
    pub position: Position,
}

#[derive(Actor, Clone, Default, Serialize, Deserialize)]
pub struct Platoon {
    pub transform: Transform,
    #[component]
    pub owner: Owner,
    #[component]
    pub squad: Squad,
}

#[behavior]
impl Platoon {
    fn on_leader(this: &mut Live<Self>, change: LeaderChanged) {
        if change.new.is_none() {
            this.destroy();
        }
    }
}

/// The nearest of `actors` to a point, and how far it is.
pub fn nearest(
    world: &World,
    to: FixedVec2,
    actors: impl IntoIterator<Item = ActorId>,
) -> Option<(Fixed, ActorId)> {
    actors
        .into_iter()
        .filter_map(|actor| Some((Position::of(world, actor)?.distance(to), actor)))
        .min()
}

pub fn keep_of(world: &World, player: PlayerId) -> Option<(Handle<Building>, &Building)> {
    world.iter::<Building>().find(|(_, keep)| keep.owner.0 == player)
}

/// Sent to the actor that dealt a killing blow.
#[derive(Message, Clone)]
struct ScoredKill;

#[component(float_free)]
#[derive(Clone, Default, Serialize, Deserialize)]
struct Mortal;

#[behavior]
impl Mortal {
    fn on_changed(this: &mut Live<Self>, change: AttributeChanged) {
        if change.attribute == "hp" && change.new <= 0 {
            this.destroy();
            this.world.send(change.source.unwrap_or_default(), ScoredKill);
        }
    }
}

/// Each kill makes a soldier hit harder, up to three ranks.
#[component(float_free, requires(Effects))]
#[derive(Clone, Serialize, Deserialize)]
struct Veterancy;

#[behavior]
impl Veterancy {
    fn on_kill(this: &mut Live<Self>, _: ScoredKill) -> Result<(), Refusal> {
        let rank =
            Effect::permanent("rank").modifier(Modifier::multiply("damage", Fixed::lit("1.2")));
        let soldier = this.id();
        Effects::apply(this.world, soldier, &rank.stacking(Stacking::Stack(3)), None).map(drop)
    }
}

#[component(float_free, requires(Position, Attributes))]
#[derive(Clone, Default, Serialize, Deserialize)]
pub struct Legs {
    /// Where it has been told to go.
    pub goal: Option<FixedVec2>,
    /// Where gathering or fighting sends it on this step. This takes priority over `goal`.
    detour: Option<FixedVec2>,
}

#[behavior]
impl Legs {
    fn fixed_tick(this: &mut Live<Self>) {
        let at = this.sibling::<Position>().0;
        let me = this.id();
        // Separation steering. A small offset by id order pushes apart two units that are at exactly the same position.
        let gap = |(other, unit): (Handle<Unit>, &Unit)| {
            at - unit.position.0 + FixedVec2::new(me.cmp(&other.id()) as i32, 0) / 16
        };
        let others = this.world.iter::<Unit>().map(gap);
        let separation = others
            .filter(|gap| gap.x.abs() < 18 && gap.length() < 18)
            .fold(FixedVec2::ZERO, |sum, gap| sum + gap.normalize_or_zero());

        let (legs, position, attributes) = this.parts::<(Position, Attributes)>();
        let stride = attributes.get("speed") / RATE;
        let target = legs.detour.take().or(legs.goal);
        position.0 = target.map_or(at, |target| at.move_towards(target, stride)) + separation / 2;
        if legs.goal.is_some_and(|goal| goal.distance(at) < 6) {
            legs.goal = None;
        }
    }
}

#[component(float_free, requires(Legs, Abilities, Owner, Position))]
#[derive(Clone, Default, Serialize, Deserialize)]
pub struct Gatherer {
    pub is_laden: bool,
}

#[behavior]
impl Gatherer {
    fn fixed_tick(this: &mut Live<Self>) -> Option<()> {
        let me = this.id();
        let at = this.sibling::<Position>().0;
        let player = this.sibling::<Owner>().0;
        if this.sibling::<Legs>().goal.is_some() {
            return Abilities::cancel(this.world, me, "dig").ok();
        }
        let target = if this.is_laden {
            keep_of(this.world, player)?.0.id()
        } else {
            nearest(this.world, at, this.world.tagged("mine"))?.1
        };
        let destination = Position::of(this.world, target)?;
        if this.is_laden && at.distance(destination) < 42 {
            this.is_laden = false;
            let owner = Player::find(this.world, player)?;
            this.world[owner].resources.add("gold", GOLD_PER_TRIP);
        } else if this.is_laden
            || Abilities::activate(this.world, me, "dig", Aim::Actor(target))
                == Err(Refusal::OutOfRange)
        {
            this.sibling_mut::<Legs>().detour = Some(destination);
        }
        Some(())
    }

    fn on_dug(&mut self, _: AbilityFinished) {
        self.is_laden = true;
    }
}

/// An event that tells the view to draw an attack.
pub struct Attack {
    pub from: ActorId,
    pub to: ActorId,
    pub is_fire: bool,
}

/// Attacks the nearest enemy in sight, with the first of its abilities that can be activated.
#[component(float_free, requires(Legs, Abilities, Attributes, Owner, Position))]
#[derive(Clone, Serialize, Deserialize)]
struct Fighter {
    sight: Fixed,
}

#[behavior]
impl Fighter {
    fn fixed_tick(this: &mut Live<Self>) -> Option<()> {
        let me = this.id();
        let at = this.sibling::<Position>().0;
        let side = *this.sibling::<Owner>();
        let enemies =
            this.world.each::<Owner>().filter(|(_, owner)| **owner != side).map(|(enemy, _)| enemy);
        let (distance, enemy) =
            nearest(this.world, at, enemies).filter(|(distance, _)| *distance < this.sight)?;
        let range =
            this.sibling::<Abilities>().iter().filter_map(|(_, ability)| ability.range).max()?;
        this.sibling_mut::<Legs>().detour =
            Some(if distance < range { at } else { Position::of(this.world, enemy)? });
        ["firebomb", "strike"]
            .into_iter()
            .find_map(|name| Abilities::activate(this.world, me, name, Aim::Actor(enemy)).ok())
    }

    fn on_finished(this: &mut Live<Self>, finished: AbilityFinished) -> Option<()> {
        let Aim::Actor(enemy) = finished.aim else { return None };
        let me = this.id();
        this.world.emit(Attack { from: me, to: enemy, is_fire: finished.name == "firebomb" });
        let damage = this.sibling::<Attributes>().get("damage") + this.world.random(0..3);
        let wound = Effect::instant("wound").modifier(Modifier::add("hp", -damage));
        Effects::apply(this.world, enemy, &wound, Some(me)).ok()?;
        Some(())
    }
}
