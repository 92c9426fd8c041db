//! The actors, and the components of this game's own. What makes a worker or a grenadier is in `units.ron`.

use actor_core::prelude::*;
use actor_core::strategy::*;
use serde::{Deserialize, Serialize};

pub const RATE: i32 = 30;
const LOAD: u64 = 10;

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

#[derive(Message, Clone)]
struct Slew;

#[component(float_free)]
#[derive(Clone, Default, Serialize, Deserialize)]
struct Mortal;

#[behavior]
impl Mortal {
    fn on_changed(this: &mut Live<Self>, change: AttributeChanged) {
        if change.attribute == "hp" && change.new <= 0 {
            this.destroy();
            this.world.send(change.source.unwrap_or_default(), Slew);
        }
    }
}

/// Each kill makes a soldier hit harder, up to three ranks.
#[component(float_free, requires(Effects))]
#[derive(Clone, Serialize, Deserialize)]
struct Veterancy;

#[behavior]
impl Veterancy {
    fn on_slew(this: &mut Live<Self>, _: Slew) -> Result<(), Refusal> {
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
    /// Where its work takes it on this step, which comes first.
    detour: Option<FixedVec2>,
}

#[behavior]
impl Legs {
    fn fixed_tick(this: &mut Live<Self>) {
        let (at, me) = (this.sibling::<Position>().0, this.id());
        // Two on the very same spot part in the order of their ids.
        let gap = |(other, unit): (Handle<Unit>, &Unit)| {
            at - unit.position.0 + FixedVec2::new(me.cmp(&other.id()) as i32, 0) / 16
        };
        let others = this.world.iter::<Unit>().map(gap);
        let jostle = others
            .filter(|gap| gap.x.abs() < 18 && gap.length() < 18)
            .fold(FixedVec2::ZERO, |sum, gap| sum + gap.normalize_or_zero());

        let (legs, position, attributes) = this.parts::<(Position, Attributes)>();
        let stride = attributes.get("speed") / RATE;
        position.0 =
            legs.detour.take().or(legs.goal).map_or(at, |goal| at.move_towards(goal, stride))
                + jostle / 2;
        legs.goal.take_if(|goal| goal.distance(at) < 6);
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
        let (me, at, player) = (this.id(), this.sibling::<Position>().0, this.sibling::<Owner>().0);
        if this.sibling::<Legs>().goal.is_some() {
            return Abilities::cancel(this.world, me, "dig").ok();
        }
        let place = match this.is_laden {
            true => keep_of(this.world, player)?.0.id(),
            false => nearest(this.world, at, this.world.tagged("mine"))?.1,
        };
        let there = Position::of(this.world, place)?;
        if this.is_laden && at.distance(there) < 42 {
            this.is_laden = false;
            let purse = Player::find(this.world, player)?;
            this.world[purse].resources.add("gold", LOAD);
        } else if this.is_laden
            || Abilities::activate(this.world, me, "dig", Aim::Actor(place))
                == Err(Refusal::OutOfRange)
        {
            this.sibling_mut::<Legs>().detour = Some(there);
        }
        Some(())
    }

    fn on_dug(&mut self, _: AbilityFinished) {
        self.is_laden = true;
    }
}

/// An event for the view.
pub struct Blow {
    pub from: ActorId,
    pub to: ActorId,
    pub is_fire: bool,
}

/// Attacks the nearest enemy in sight, with whatever it can.
#[component(float_free, requires(Legs, Abilities, Attributes, Owner, Position))]
#[derive(Clone, Serialize, Deserialize)]
struct Fighter {
    sight: Fixed,
}

#[behavior]
impl Fighter {
    fn fixed_tick(this: &mut Live<Self>) -> Option<()> {
        let (me, at, side) = (this.id(), this.sibling::<Position>().0, *this.sibling::<Owner>());
        let enemies =
            this.world.each::<Owner>().filter(|(_, owner)| **owner != side).map(|(enemy, _)| enemy);
        let (distance, enemy) =
            nearest(this.world, at, enemies).filter(|(distance, _)| *distance < this.sight)?;
        let reach =
            this.sibling::<Abilities>().iter().filter_map(|(_, ability)| ability.range).max()?;
        this.sibling_mut::<Legs>().detour =
            Some(if distance < reach { at } else { Position::of(this.world, enemy)? });
        ["firebomb", "strike"]
            .into_iter()
            .find_map(|name| Abilities::activate(this.world, me, name, Aim::Actor(enemy)).ok())
    }

    fn on_finished(this: &mut Live<Self>, finished: AbilityFinished) -> Option<()> {
        let (me, Aim::Actor(enemy)) = (this.id(), finished.aim) else { return None };
        this.world.emit(Blow { from: me, to: enemy, is_fire: finished.name == "firebomb" });
        let damage = this.sibling::<Attributes>().get("damage") + this.world.random(0..3);
        Effects::apply(
            this.world,
            enemy,
            &Effect::instant("wound").modifier(Modifier::add("hp", -damage)),
            Some(me),
        )
        .ok()
        .map(drop)
    }
}
