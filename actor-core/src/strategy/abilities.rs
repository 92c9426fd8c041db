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
use crate::{ActorId, ComponentHandle, FloatFree, Live, Message, World, behavior, component};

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
    /// In steps. They outlast a revocation, so granting an ability again does not make it ready.
    cooldowns: NameMap<u32>,
    running: NameMap<Run>,
    /// The passive ones that are in force, with the effects that they applied.
    held: NameMap<Vec<EffectId>, 0>,
}

#[derive(Clone, Copy, Debug, PartialEq, FloatFree, Serialize, Deserialize)]
struct Run {
    aim: Aim,
    left: u32,
    payer: Option<ComponentHandle<Player>>,
}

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
    /// None yet.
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
        payer.map_or(Ok(()), |payer| world[payer].resources.spend(&ability.cost))?;
        let (left, cooldown) = (steps(world, ability.duration), steps(world, ability.cooldown));
        let this = &mut world.live::<Self>(user).ok_or(Refusal::Dead)?;
        let shared = this.granted.shared_key(name);
        if cooldown > 0 {
            this.cooldowns.insert(Arc::clone(&shared), cooldown);
        }
        this.running.insert(shared, Run { aim, left, payer });
        ability.tags.iter().for_each(|tag| this.world.grant_tag(user, tag));

        // From here on handlers run, and may do anything.
        drain(this.world, user, &ability, -1);
        ability
            .cancels
            .iter()
            .filter(|&other| other != name)
            .for_each(|other| _ = Self::cancel_run(this, other));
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
        ensure(world.live(handle).is_some_and(|mut this| Self::cancel_run(&mut this, name)), || {
            Refusal::NotRunning
        })
    }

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

    /// Takes a running ability off, with its tags.
    fn take_run(this: &mut Live<'_, Self>, name: &str) -> Option<(Arc<Ability>, Run)> {
        let run = this.running.remove(name)?;
        let ability = Arc::clone(this.granted.get(name)?);
        ability.tags.iter().for_each(|tag| this.world.revoke_tag(this.id(), tag));
        Some((ability, run))
    }

    fn cancel_run(this: &mut Live<'_, Self>, name: &str) -> bool {
        Self::take_run(this, name).map(|stopped| Self::refund_run(this, name, stopped)).is_some()
    }

    fn refund_run(
        this: &mut Live<'_, Self>,
        name: &str,
        (ability, Run { aim, payer, .. }): (Arc<Ability>, Run),
    ) {
        let user = this.id();
        Player::refund(this.world, payer, &ability.cost);
        drain(this.world, user, &ability, 1);
        this.world.send(user, AbilityCancelled { name: name.to_owned(), aim });
    }

    fn finish(this: &mut Live<'_, Self>, name: &str) {
        let Some((ability, run @ Run { aim, .. })) = Self::take_run(this, name) else { return };
        let (user, target) =
            (this.id(), if let Aim::Actor(target) = aim { Some(target) } else { None });
        if target.is_some_and(|target| !this.world.is_alive(target)) {
            return Self::refund_run(this, name, (ability, run));
        }
        let on_target = target
            .into_iter()
            .flat_map(|target| ability.on_target.iter().map(move |effect| (target, effect)));
        for (actor, effect) in ability.on_user.iter().map(|effect| (user, effect)).chain(on_target)
        {
            // An earlier effect may have killed it.
            _ = Effects::apply(this.world, actor, effect, Some(user));
        }
        this.world.send(user, AbilityFinished { name: name.to_owned(), aim });
    }

    /// Tells whether there was one of that name. No handler runs until the change is complete.
    fn replace(this: &mut Live<'_, Self>, name: &str, new: Option<Arc<Ability>>) -> bool {
        let (user, stopped, held) = (this.id(), Self::take_run(this, name), this.held.remove(name));
        let old = match new {
            Some(new) => this.granted.insert(name.into(), new),
            None => this.granted.remove(name),
        };
        if let (Some(old), Some(effects)) = (&old, held) {
            old.tags.iter().for_each(|tag| this.world.revoke_tag(user, tag));
            effects.into_iter().for_each(|id| _ = Effects::remove(this.world, user, id));
        }
        stopped.into_iter().for_each(|stopped| Self::refund_run(this, name, stopped));
        old.is_some()
    }

    /// Brings a passive ability into force.
    fn apply_passive(this: &mut Live<'_, Self>, name: &str) -> Result<(), Refusal> {
        let is_due = |ability: &&Arc<Ability>| {
            ability.targeting == Targeting::Passive && !this.held.contains_key(name)
        };
        let (user, Some(ability)) = (this.id(), this.granted.get(name).filter(is_due).cloned())
        else {
            return Ok(());
        };
        this.held.insert(name.into(), Vec::new());
        ability.tags.iter().for_each(|tag| this.world.grant_tag(user, tag));
        for effect in &ability.on_user {
            let id = Effects::apply(this.world, user, effect, Some(user))?;
            match this.held.get_mut(name) {
                Some(effects) => effects.push(id),
                // A handler has revoked it.
                None => _ = Effects::remove(this.world, user, id),
            }
        }
        Ok(())
    }

    fn names(&self) -> Vec<String> {
        self.granted.iter().map(|(name, _)| name.to_owned()).collect()
    }
}

/// Whether the actor has all of `tags`, or with `wanted` false, none.
fn check_tags(
    world: &World,
    actor: ActorId,
    tags: &[String],
    wanted: bool,
    refusal: fn(String) -> Refusal,
) -> Result<(), Refusal> {
    tags.iter()
        .try_for_each(|tag| ensure(world.has_tag(actor, tag) == wanted, || refusal(tag.clone())))
}

fn check_aim(world: &World, user: ActorId, ability: &Ability, aim: Aim) -> Result<(), Refusal> {
    let place =
        |actor| require_component::<Position>(world, actor).map(|position| world[position].0);
    let reaches =
        |range, point| ensure(place(user)?.distance(point) <= range, || Refusal::OutOfRange);
    match (ability.targeting, aim) {
        (Targeting::Nothing, Aim::Nothing) => Ok(()),
        (Targeting::Point, Aim::Point(point)) => {
            ability.range.map_or(Ok(()), |range| reaches(range, point))
        }
        (Targeting::Actor, Aim::Actor(target)) => {
            ensure(world.is_alive(target), || Refusal::DeadTarget)?;
            ability.range.map_or(Ok(()), |range| reaches(range, place(target)?))?;
            check_tags(world, target, &ability.target_needs, true, Refusal::TargetLacks)?;
            check_tags(world, target, &ability.target_lacks, false, Refusal::TargetHas)?;
            if ability.on_target.is_empty() {
                Ok(())
            } else {
                require_component::<Effects>(world, target).map(drop)
            }
        }
        _ => Err(Refusal::WrongAim),
    }
}

/// `sign` is -1 to take what an ability drains, and 1 to give it back.
fn drain(world: &mut World, user: ActorId, ability: &Ability, sign: i32) {
    let modifiers = Vec::from_iter(
        ability.drains.iter().map(|(attribute, &amount)| Modifier::add(attribute, amount * sign)),
    );
    let attributes = world.component_mut(user).filter(|_| !modifiers.is_empty());
    let changes = attributes.map(|attributes| change_bases(attributes, &modifiers, 1, Some(user)));
    changes.into_iter().flatten().for_each(|change| world.send(user, change));
}

#[behavior]
impl Abilities {
    fn begin_play(this: &mut Live<'_, Self>) -> Result<(), Refusal> {
        this.names().iter().try_for_each(|name| Self::apply_passive(this, name))
    }

    fn fixed_tick(this: &mut Live<'_, Self>) -> Option<()> {
        let Self { cooldowns, running, .. } = this.me();
        cooldowns.retain(|left| {
            *left = left.saturating_sub(1);
            *left > 0
        });
        running.values_mut().for_each(|run| run.left = run.left.saturating_sub(1));
        loop {
            let name = this.running.iter().find(|(_, run)| run.left == 0)?.0.to_owned();
            is_operational(this.world, require_component::<Self>(this.world, this.id()).ok()?)
                .then(|| Self::finish(this, &name))?;
        }
    }

    /// What is running is given back, and an actor that loses this component loses its passives too.
    fn end_play(this: &mut Live<'_, Self>) {
        let is_alive = this.world.is_alive(this.id());
        for name in this.names() {
            _ = if is_alive {
                Self::replace(this, &name, None)
            } else {
                Self::cancel_run(this, &name)
            };
        }
    }
}
