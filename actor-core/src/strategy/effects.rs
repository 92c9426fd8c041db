use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::attributes::{Attributes, Modifier, apply_changes};
use super::effect::{Effect, Lifetime, Stacking};
use super::fixed::Fixed;
use super::inline_vec::InlineVec;
use super::refusal::{Refusal, ensure, is_operational, require_component};
use super::timing::steps;
use crate::{ActorId, Destroyed, FloatFree, Live, Message, World, behavior, component};

/// Names an effect that is on one actor.
#[derive(
    Clone,
    Copy,
    Debug,
    Default,
    PartialEq,
    Eq,
    PartialOrd,
    Ord,
    Hash,
    FloatFree,
    Serialize,
    Deserialize,
)]
pub struct EffectId(u64);

/// The [`Effect`]s that are on its actor.
///
/// They count down at the end of each fixed step, in `PostPhysics`, so one that is applied during a step has
/// that step as its first, whoever applies it. It sends its actor [`EffectApplied`], [`EffectPulsed`],
/// [`EffectEnded`] and [`AttributeChanged`].
///
/// ```
/// # use actor_core::{prelude::*, strategy::*};
/// # #[derive(Actor, Default)]
/// # struct Unit { transform: Transform }
/// # let mut game = Game::new(Level::new("field"))?;
/// # let world = game.world_mut();
/// let unit = world.spawn(Unit::default().with(Attributes::new()).with(Effects::new()));
/// let cloak = Effects::apply(world, unit, &Effect::permanent("cloak").tag("hidden"), None)?;
/// assert!(world.has_tag(unit, "hidden"));
/// Effects::remove(world, unit, cloak);
/// assert!(!world.has_tag(unit, "hidden"));
/// # Ok::<(), Error>(())
/// ```
#[component(float_free, unique, requires(Attributes), tick_group = PostPhysics)]
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
#[must_use]
pub struct Effects {
    /// Oldest first.
    active: InlineVec<Active, 1>,
    made: u64,
}

#[derive(Clone, Debug, PartialEq, FloatFree, Serialize, Deserialize)]
struct Active {
    id: EffectId,
    effect: Arc<Effect>,
    source: Option<ActorId>,
    stacks: u16,
    /// These two are in steps.
    left: Option<u32>,
    until_pulse: Option<u32>,
}

macro_rules! effect_messages {
    ($($(#[$doc:meta])* $name:ident;)*) => {$(
        $(#[$doc])*
        #[derive(Message, Clone, Debug, PartialEq, FloatFree, Serialize, Deserialize)]
        #[non_exhaustive]
        pub struct $name {
            /// The effect's name.
            pub name: String,
            /// Who last applied it.
            pub source: Option<ActorId>,
            /// How many stacks it has.
            pub stacks: u16,
        }

        impl $name {
            fn of(Active { effect, source, stacks, .. }: &Active) -> Self {
                Self { name: effect.name.clone(), source: *source, stacks: *stacks }
            }
        }
    )*};
}

effect_messages! {
    /// An effect has been applied, refreshed or stacked.
    EffectApplied;
    /// A periodic effect has pulsed.
    EffectPulsed;
    /// An effect has run out or been removed. An instant one sends none.
    EffectEnded;
}

/// An instant effect, a pulse or an ability's cost has changed an attribute's base.
#[derive(Message, Clone, Debug, PartialEq, FloatFree, Serialize, Deserialize)]
#[non_exhaustive]
pub struct AttributeChanged {
    /// The attribute.
    pub attribute: String,
    /// Its base before.
    pub old: Fixed,
    /// Its base after.
    pub new: Fixed,
    /// Who applied the effect.
    pub source: Option<ActorId>,
}

/// Changes the bases, and returns the messages to send about that.
pub(super) fn change_bases(
    attributes: &mut Attributes,
    modifiers: &[Modifier],
    stacks: u16,
    source: Option<ActorId>,
) -> Vec<AttributeChanged> {
    let mut changes: Vec<AttributeChanged> = Vec::new();
    for (index, attribute) in modifiers.iter().map(Modifier::attribute).enumerate() {
        let concerns = |modifier: &&Modifier| modifier.attribute() == attribute;
        if !modifiers[..index].iter().any(|earlier| concerns(&earlier)) {
            let old = attributes.base(attribute);
            let new = apply_changes(
                old,
                modifiers.iter().filter(concerns).map(|modifier| (modifier.change(), stacks)),
            );
            attributes.set_base(attribute, new);
            changes.extend((new != old).then(|| AttributeChanged {
                attribute: attribute.to_owned(),
                old,
                new,
                source,
            }));
        }
    }
    changes
}

impl Effects {
    /// None yet.
    pub fn new() -> Self {
        Self::default()
    }

    /// How many stacks there are of effects of this name, in all.
    pub fn stacks(&self, name: &str) -> u16 {
        self.named(name).map(|active| active.stacks).fold(0, u16::saturating_add)
    }

    /// The steps until the last effect of this name ends. It is `None` if there is none, or one is permanent.
    pub fn steps_left(&self, name: &str) -> Option<u32> {
        self.named(name).map(|active| active.left).reduce(|a, b| Some(a?.max(b?)))?
    }

    /// Each effect with its id and stacks, oldest first.
    pub fn iter(&self) -> impl Iterator<Item = (EffectId, &Effect, u16)> {
        self.active.iter().map(|active| (active.id, &*active.effect, active.stacks))
    }

    /// Puts an effect on an actor, and returns the id of the one that it became or refreshed. That of an instant
    /// effect names nothing.
    ///
    /// # Errors
    /// If the actor is dead or has no `Effects`, or for a [`Refusal::BadEffect`].
    pub fn apply(
        world: &mut World,
        target: impl Into<ActorId>,
        effect: &Effect,
        source: Option<ActorId>,
    ) -> Result<EffectId, Refusal> {
        let target = target.into();
        ensure(world.is_alive(target), || Refusal::DeadTarget)?;
        let handle = require_component::<Self>(world, target)?;
        effect.check()?;
        let this = &mut world.live(handle).ok_or(Refusal::DeadTarget)?;
        let count = |seconds| steps(this.world, seconds).max(1);
        let left = match effect.lifetime {
            Lifetime::Instant => {
                let changes = change_bases(this.sibling_mut(), &effect.modifiers, 1, source);
                this.world
                    .send(target, EffectApplied { name: effect.name.clone(), source, stacks: 1 });
                changes.into_iter().for_each(|change| this.world.send(target, change));
                return Ok(EffectId::default());
            }
            Lifetime::Timed(seconds) => Some(count(seconds)),
            Lifetime::Permanent => None,
        };
        let until_pulse = effect.period.map(count);
        let mut new = Active {
            id: EffectId(0),
            effect: this
                .named(&effect.name)
                .find(|it| *it.effect == *effect)
                .map_or_else(|| effect.clone().into(), |same| Arc::clone(&same.effect)),
            source,
            stacks: 1,
            left,
            until_pulse,
        };
        let (same_name_count, oldest) = (
            this.named(&effect.name).count(),
            this.active.iter().position(|it| it.effect.name == effect.name),
        );

        let (is_independent, limit) = match effect.stacking {
            Stacking::Refresh => (false, 1),
            Stacking::Stack(limit) => (false, limit.max(1)),
            Stacking::Independent(limit) => (true, limit.max(1)),
        };
        let replaced = oldest
            .filter(|_| !is_independent || same_name_count >= usize::from(limit))
            .map(|index| Self::take_active(this, index));
        match replaced.as_ref().filter(|_| !is_independent) {
            Some(old) => {
                (new.id, new.stacks) = (old.id, old.stacks.saturating_add(1).min(limit));
                new.until_pulse = until_pulse.map(|fresh| old.until_pulse.unwrap_or(fresh));
            }
            None => {
                this.made = this.made.wrapping_add(1);
                new.id = EffectId(this.made);
            }
        }
        let (id, applied) = (new.id, EffectApplied::of(&new));
        effect.tags.iter().for_each(|tag| this.world.grant_tag(target, tag));

        this.active.push(new);
        Self::sync_modifiers(this);
        if let Some(old) = replaced.filter(|_| is_independent) {
            this.world.send(target, EffectEnded::of(&old));
        }
        this.world.send(target, applied);
        Ok(id)
    }

    /// Ends one effect, with all its stacks, and tells whether it was there.
    pub fn remove(world: &mut World, target: impl Into<ActorId>, id: EffectId) -> bool {
        world.live::<Self>(target.into()).is_some_and(|mut this| Self::end(&mut this, id))
    }

    /// Ends every effect of this name, and tells whether there was one.
    pub fn remove_named(world: &mut World, target: impl Into<ActorId>, name: &str) -> bool {
        let Some(mut this) = world.live::<Self>(target.into()) else { return false };
        let ids: Vec<EffectId> = this.named(name).map(|active| active.id).collect();
        ids.iter().for_each(|&id| _ = Self::end(&mut this, id));
        !ids.is_empty()
    }

    fn named(&self, name: &str) -> impl Iterator<Item = &Active> {
        self.active.iter().filter(move |active| active.effect.name == name)
    }

    /// Takes an effect off, with its tags.
    fn take_active(this: &mut Live<'_, Self>, index: usize) -> Active {
        let active = this.active.remove(index);
        active.effect.tags.iter().for_each(|tag| this.world.revoke_tag(this.id(), tag));
        active
    }

    fn sync_modifiers(this: &mut Live<'_, Self>) {
        let (effects, attributes) = this.parts::<(Attributes,)>();
        let modifiers = effects
            .active
            .iter()
            .flat_map(|it| it.effect.modifiers.iter().map(|modifier| (modifier, it.stacks)));
        attributes.set_modifiers(modifiers);
    }

    fn end(this: &mut Live<'_, Self>, id: EffectId) -> bool {
        let Some(index) = this.active.iter().position(|active| active.id == id) else {
            return false;
        };
        let ended = EffectEnded::of(&Self::take_active(this, index));
        Self::sync_modifiers(this);
        this.world.send(this.id(), ended);
        true
    }

    fn pulse(this: &mut Live<'_, Self>, index: usize) {
        let period =
            this.active[index].effect.period.map(|seconds| steps(this.world, seconds).max(1));
        let (effects, attributes) = this.parts::<(Attributes,)>();
        let active = &mut effects.active[index];
        active.until_pulse = period;
        let (pulsed, changes) = (
            EffectPulsed::of(active),
            change_bases(attributes, &active.effect.pulse, active.stacks, active.source),
        );
        this.world.send(this.id(), pulsed);
        changes.into_iter().for_each(|change| this.world.send(this.id(), change));
    }
}

#[behavior]
impl Effects {
    fn fixed_tick(this: &mut Live<'_, Self>) -> Option<()> {
        let mut is_any_due = false;
        for count in this
            .active
            .iter_mut()
            .flat_map(|active| [&mut active.left, &mut active.until_pulse])
            .flatten()
        {
            *count = count.saturating_sub(1);
            is_any_due |= *count == 0;
        }
        let handle =
            is_any_due.then(|| require_component::<Self>(this.world, this.id()).ok())??;
        // What a handler adds has at least one step to go, so this ends.
        while is_operational(this.world, handle) {
            let index = this
                .active
                .iter()
                .position(|it| it.until_pulse == Some(0) || it.left == Some(0))?;
            match this.active[index] {
                Active { until_pulse: Some(0), .. } => Self::pulse(this, index),
                Active { id, .. } => _ = Self::end(this, id),
            }
        }
        Some(())
    }

    /// When it is detached, its actor goes on without its effects.
    fn on_destroyed(this: &mut Live<'_, Self>, _: Destroyed) {
        if this.world.is_alive(this.id()) {
            (0..this.active.len()).for_each(|_| drop(Self::take_active(this, 0)));
            Self::sync_modifiers(this);
        }
    }
}
