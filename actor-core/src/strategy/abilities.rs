//! `Abilities`: the component that activates, times, cancels and revokes an actor's abilities.

use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::ability::{Ability, Aim, Targeting};
use super::attributes::{Attributes, Modifier};
use super::effects::{EffectId, Effects, change_bases};
use super::name_map::NameMap;
use super::player::Player;
use super::position::Position;
use super::refusal::{Refusal, ensure, is_operational, require_component, require_operational};
use super::timing::steps;
use crate::{
    ActorId, ComponentHandle, FloatFree, Live, Message, Outbox, World, behavior, component,
};

/// What its actor can do, by name. In a file it is `(granted: {"name": (cooldown: 2, ..)})`.
///
/// Like [`Effects`], it counts down at the end of each fixed step. It sends its actor [`AbilityStarted`], and then
/// [`AbilityFinished`] or [`AbilityCancelled`].
///
/// ```
/// # use actor_core::{prelude::*, strategy::*};
/// #[derive(Actor)]
/// struct Scout {
///     transform: Transform,
///     #[component]
///     position: Position,
///     #[component(Abilities::new().with("blink", Ability::new(Targeting::Point).range(100).cooldown(8)))]
///     abilities: Abilities,
/// }
///
/// #[behavior]
/// impl Scout {
///     fn on_blink(&mut self, finished: AbilityFinished) {
///         if let ("blink", Aim::Point(to)) = (&*finished.name, finished.aim) {
///             self.position.0 = to;
///         }
///     }
/// }
///
/// # let mut game = Game::new(Level::new("ridge"))?;
/// # let world = game.world_mut();
/// let (scout, aim) = (world.spawn(Scout::default()), Aim::Point(FixedVec2::new(60, 0)));
/// Abilities::activate(world, scout, "blink", aim)?;
/// assert_eq!(world[scout].position.0.x, 60);
/// assert_eq!(Abilities::activate(world, scout, "blink", aim), Err(Refusal::Cooldown(480)));
/// # Ok::<(), Error>(())
/// ```
#[component(float_free, unique, tick_group = PostPhysics)]
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
#[must_use]
pub struct Abilities {
    granted: NameMap<Arc<Ability>, 0>,
    /// The steps left of each cooldown. An entry outlasts revocation, so granting an ability again does not make it
    /// ready.
    cooldowns: NameMap<u32>,
    running: NameMap<Run>,
    /// The passive abilities that are in force, each with the effects that it applied.
    held: NameMap<Vec<EffectId>, 0>,
}

/// An activation that has been paid for and has not taken effect yet.
#[derive(Clone, Copy, Debug, PartialEq, FloatFree, Serialize, Deserialize)]
struct Run {
    aim: Aim,
    /// The steps until it takes effect.
    left: u32,
    /// The player who gets the cost back if it is cancelled.
    payer: Option<ComponentHandle<Player>>,
}

/// Declares messages that carry an ability's name and aim.
macro_rules! ability_messages {
    ($($(#[$doc:meta])* $name:ident;)*) => {$(
        $(#[$doc])*
        #[derive(Message, Clone, Debug, PartialEq, FloatFree, Serialize, Deserialize)]
        #[non_exhaustive]
        pub struct $name {
            /// The ability's name.
            pub name: String,
            /// What it was aimed at.
            pub aim: Aim,
        }
    )*};
}

ability_messages! {
    /// An ability has been paid for, and is running.
    AbilityStarted;
    /// An ability has run its time, and its effects have been applied.
    AbilityFinished;
    /// A running ability has been cancelled or revoked, or its target has died. Its cost has been given back.
    AbilityCancelled;
}

impl Abilities {
    /// A component with no abilities.
    pub fn new() -> Self {
        Self::default()
    }

    /// Adds an ability to start with.
    pub fn with(mut self, name: &str, ability: Ability) -> Self {
        self.granted.insert(name.into(), ability.into());
        self
    }

    /// The ability of that name.
    pub fn get(&self, name: &str) -> Option<&Ability> {
        self.granted.get(name).map(|ability| &**ability)
    }

    /// Each ability, by name.
    pub fn iter(&self) -> impl Iterator<Item = (&str, &Ability)> {
        self.granted.iter().map(|(name, ability)| (name, &**ability))
    }

    /// The steps until an ability's cooldown is over.
    pub fn cooldown_left(&self, name: &str) -> u32 {
        self.cooldowns.get(name).copied().unwrap_or(0)
    }

    /// Whether an ability has been activated and has not taken effect yet.
    pub fn is_running(&self, name: &str) -> bool {
        self.running.contains_key(name)
    }

    /// Gives an actor an ability, after revoking any other of that name.
    ///
    /// # Errors
    /// If the actor is dead, has no `Abilities`, or has no `Effects` for those of a passive ability, or for a
    /// [`Refusal::BadEffect`].
    pub fn grant(
        world: &mut World,
        user: impl Into<ActorId>,
        name: &str,
        ability: Ability,
    ) -> Result<(), Refusal> {
        let user = user.into();
        let handle = require_component::<Self>(world, user)?;
        ability.check_effects()?;
        if ability.targeting == Targeting::Passive && !ability.on_user.is_empty() {
            require_component::<Effects>(world, user)?;
        }
        let this = &mut world.live(handle).ok_or(Refusal::Dead)?;
        Self::replace(this, name, Some(ability.into()));
        Self::apply_passive(this, name)
    }

    /// Takes an ability away, and cancels it if it is running. Tells whether the actor had it.
    pub fn revoke(world: &mut World, user: impl Into<ActorId>, name: &str) -> bool {
        world.live::<Self>(user.into()).is_some_and(|mut this| Self::replace(&mut this, name, None))
    }

    /// Whether [`activate`](Self::activate) would work.
    ///
    /// # Errors
    /// The first check that fails, of these: the user and the ability, the cooldown, blocking tags, the aim, the
    /// range, the target's tags, and the cost.
    pub fn check(
        world: &World,
        user: impl Into<ActorId>,
        name: &str,
        aim: Aim,
    ) -> Result<(), Refusal> {
        Self::validate(world, user.into(), name, aim).map(drop)
    }

    /// Pays for an ability, cancels those that it conflicts with, and starts it.
    ///
    /// # Errors
    /// As [`check`](Self::check).
    pub fn activate(
        world: &mut World,
        user: impl Into<ActorId>,
        name: &str,
        aim: Aim,
    ) -> Result<(), Refusal> {
        let user = user.into();
        let (ability, payer) = Self::validate(world, user, name, aim)?;
        if let Some(payer) = payer {
            world[payer].resources.spend(&ability.cost)?;
        }
        let left = steps(world, ability.duration);
        let cooldown = steps(world, ability.cooldown);
        let this = &mut world.live::<Self>(user).ok_or(Refusal::Dead)?;
        let key = this.granted.shared_key(name);
        if cooldown > 0 {
            this.cooldowns.insert(Arc::clone(&key), cooldown);
        }
        this.running.insert(key, Run { aim, left, payer });
        for tag in &ability.tags {
            this.world.grant_tag(user, tag);
        }

        // The calls below send messages, whose handlers may cancel the ability or destroy its user. Each later step
        // therefore checks the state again.
        drain(this.world, user, &ability, -1);
        for other in &ability.cancels {
            if other != name {
                Self::cancel_run(this, other);
            }
        }
        if this.is_running(name) {
            this.world.send(user, AbilityStarted { name: name.to_owned(), aim });
        }
        if this.running.get(name).is_some_and(|run| run.left == 0) && this.world.is_alive(user) {
            Self::finish(this, name);
        }
        Ok(())
    }

    /// Stops a running ability before it takes effect, and gives back its cost.
    ///
    /// # Errors
    /// If the actor is dead or has no `Abilities`, or the ability is not running.
    pub fn cancel(world: &mut World, user: impl Into<ActorId>, name: &str) -> Result<(), Refusal> {
        let handle = require_component::<Self>(world, user.into())?;
        let was_running =
            world.live(handle).is_some_and(|mut this| Self::cancel_run(&mut this, name));
        ensure(was_running, || Refusal::NotRunning)
    }

    /// Runs every check for an activation without changing anything. Returns the ability and the player who will pay
    /// for it.
    fn validate(
        world: &World,
        user: ActorId,
        name: &str,
        aim: Aim,
    ) -> Result<(Arc<Ability>, Option<ComponentHandle<Player>>), Refusal> {
        let own = &world[require_operational::<Self>(world, user)?];
        let ability = own.granted.get(name).ok_or_else(|| Refusal::Unknown(name.to_owned()))?;
        ensure(ability.targeting != Targeting::Passive, || Refusal::Passive)?;
        ability.check_effects()?;
        ensure(!own.is_running(name), || Refusal::Running)?;
        ensure(own.cooldown_left(name) == 0, || Refusal::Cooldown(own.cooldown_left(name)))?;
        check_tags(world, user, &ability.blocked_by, false, Refusal::Blocked)?;
        check_aim(world, user, ability, aim)?;
        if !ability.on_user.is_empty() {
            require_component::<Effects>(world, user)?;
        }
        for (attribute, &amount) in &ability.drains {
            let held = world[require_component::<Attributes>(world, user)?].base(attribute);
            ensure(held >= amount, || Refusal::Exhausted(attribute.clone()))?;
        }
        Ok((Arc::clone(ability), Player::payer(world, user, &ability.cost)?))
    }

    /// Removes a running ability and revokes its tags. It sends no message.
    fn take_run(this: &mut Live<'_, Self>, name: &str) -> Option<(Arc<Ability>, Run)> {
        let run = this.running.remove(name)?;
        let ability = Arc::clone(this.granted.get(name)?);
        for tag in &ability.tags {
            this.world.revoke_tag(this.id(), tag);
        }
        Some((ability, run))
    }

    /// Cancels and refunds an ability, and returns whether it was running.
    fn cancel_run(this: &mut Live<'_, Self>, name: &str) -> bool {
        let Some((ability, run)) = Self::take_run(this, name) else { return false };
        Self::refund_run(this, name, &ability, run);
        true
    }

    /// Gives back the cost and the drained attributes of a run, and sends `AbilityCancelled`.
    fn refund_run(this: &mut Live<'_, Self>, name: &str, ability: &Ability, run: Run) {
        let Run { aim, payer, .. } = run;
        let user = this.id();
        Player::refund(this.world, payer, &ability.cost);
        drain(this.world, user, ability, 1);
        this.world.send(user, AbilityCancelled { name: name.to_owned(), aim });
    }

    /// Ends a run by applying the ability's effects, or refunds it if its target has died.
    fn finish(this: &mut Live<'_, Self>, name: &str) {
        let Some((ability, run)) = Self::take_run(this, name) else { return };
        let user = this.id();
        let aim = run.aim;
        if let Aim::Actor(target) = aim
            && !this.world.is_alive(target)
        {
            Self::refund_run(this, name, &ability, run);
            return;
        }
        // Refusals are ignored, because an earlier effect may have killed the actor.
        for effect in &ability.on_user {
            _ = Effects::apply(this.world, user, effect, Some(user));
        }
        if let Aim::Actor(target) = aim {
            for effect in &ability.on_target {
                _ = Effects::apply(this.world, target, effect, Some(user));
            }
        }
        this.world.send(user, AbilityFinished { name: name.to_owned(), aim });
    }

    /// Replaces or removes the ability called `name`, and returns whether there was one. The maps are updated before
    /// any message is sent, so that no handler sees a half-made change.
    fn replace(this: &mut Live<'_, Self>, name: &str, new: Option<Arc<Ability>>) -> bool {
        let user = this.id();
        let stopped = Self::take_run(this, name);
        let held = this.held.remove(name);
        let old = match new {
            Some(new) => this.granted.insert(name.into(), new),
            None => this.granted.remove(name),
        };
        if let (Some(old), Some(effects)) = (&old, held) {
            for tag in &old.tags {
                this.world.revoke_tag(user, tag);
            }
            for id in effects {
                Effects::remove(this.world, user, id);
            }
        }
        if let Some((ability, run)) = stopped {
            Self::refund_run(this, name, &ability, run);
        }
        old.is_some()
    }

    /// Grants a passive ability's tags and applies its effects. It does nothing if the ability is not passive, or is in
    /// force already.
    fn apply_passive(this: &mut Live<'_, Self>, name: &str) -> Result<(), Refusal> {
        let Some(ability) = this.granted.get(name).cloned() else { return Ok(()) };
        if ability.targeting != Targeting::Passive || this.held.contains_key(name) {
            return Ok(());
        }
        let user = this.id();
        this.held.insert(name.into(), Vec::new());
        for tag in &ability.tags {
            this.world.grant_tag(user, tag);
        }
        for effect in &ability.on_user {
            let id = Effects::apply(this.world, user, effect, Some(user))?;
            if let Some(effects) = this.held.get_mut(name) {
                effects.push(id);
            } else {
                // A handler revoked the ability while the effect was being applied.
                Effects::remove(this.world, user, id);
            }
        }
        Ok(())
    }

    fn names(&self) -> Vec<String> {
        self.granted.iter().map(|(name, _)| name.to_owned()).collect()
    }
}

/// Checks that the actor has all of `tags` if `wanted` is true, or none of them if it is false.
fn check_tags(
    world: &World,
    actor: ActorId,
    tags: &[String],
    wanted: bool,
    refusal: fn(String) -> Refusal,
) -> Result<(), Refusal> {
    for tag in tags {
        ensure(world.has_tag(actor, tag) == wanted, || refusal(tag.clone()))?;
    }
    Ok(())
}

/// Checks that `aim` is the kind of target that the ability takes, is in range, and meets its requirements.
fn check_aim(world: &World, user: ActorId, ability: &Ability, aim: Aim) -> Result<(), Refusal> {
    let position_of =
        |actor| require_component::<Position>(world, actor).map(|position| world[position].0);
    let check_range =
        |range, point| ensure(position_of(user)?.distance(point) <= range, || Refusal::OutOfRange);
    match (ability.targeting, aim) {
        (Targeting::Nothing, Aim::Nothing) => Ok(()),
        (Targeting::Point, Aim::Point(point)) => {
            if let Some(range) = ability.range {
                check_range(range, point)?;
            }
            Ok(())
        }
        (Targeting::Actor, Aim::Actor(target)) => {
            ensure(world.is_alive(target), || Refusal::DeadTarget)?;
            if let Some(range) = ability.range {
                check_range(range, position_of(target)?)?;
            }
            check_tags(world, target, &ability.target_needs, true, Refusal::TargetLacks)?;
            check_tags(world, target, &ability.target_lacks, false, Refusal::TargetHas)?;
            if !ability.on_target.is_empty() {
                require_component::<Effects>(world, target)?;
            }
            Ok(())
        }
        _ => Err(Refusal::WrongAim),
    }
}

/// Changes the user's attributes by what the ability drains. `sign` is -1 to take the amounts, and 1 to give them back.
fn drain(world: &mut World, user: ActorId, ability: &Ability, sign: i32) {
    if ability.drains.is_empty() {
        return;
    }
    let Some(attributes) = world.component_mut::<Attributes>(user) else { return };
    let modifiers: Vec<Modifier> = ability
        .drains
        .iter()
        .map(|(attribute, &amount)| Modifier::add(attribute, amount * sign))
        .collect();
    for change in change_bases(attributes, &modifiers, 1, Some(user)) {
        world.send(user, change);
    }
}

/// The component sends this to itself, so that only a step in which an ability finishes leaves the fast form.
#[derive(Message, Clone)]
struct AbilitiesDue;

#[behavior]
impl Abilities {
    fn begin_play(this: &mut Live<'_, Self>) -> Result<(), Refusal> {
        for name in this.names() {
            Self::apply_passive(this, &name)?;
        }
        Ok(())
    }

    fn fixed_tick(&mut self, out: &mut Outbox) {
        let Self { cooldowns, running, .. } = self;
        cooldowns.retain(|left| {
            *left = left.saturating_sub(1);
            *left > 0
        });
        let mut is_any_due = false;
        for run in running.values_mut() {
            run.left = run.left.saturating_sub(1);
            is_any_due |= run.left == 0;
        }
        if is_any_due {
            out.send(out.target(), AbilitiesDue);
        }
    }

    fn on_due(this: &mut Live<'_, Self>, _: AbilitiesDue) -> Option<()> {
        // The search restarts after each ability, because its handlers may have changed `running`.
        loop {
            let (name, _) = this.running.iter().find(|(_, run)| run.left == 0)?;
            let name = name.to_owned();
            let handle = require_component::<Self>(this.world, this.id()).ok()?;
            if !is_operational(this.world, handle) {
                return None;
            }
            Self::finish(this, &name);
        }
    }

    /// Refunds the running abilities. If the actor lives on without this component, its passive abilities end too.
    fn end_play(this: &mut Live<'_, Self>) {
        let is_alive = this.world.is_alive(this.id());
        for name in this.names() {
            if is_alive {
                Self::replace(this, &name, None);
            } else {
                Self::cancel_run(this, &name);
            }
        }
    }
}
