//! `Effects`: the component that applies, stacks, pulses and expires the effects on an actor.

use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::attributes::{Attributes, Modifier, apply_changes};
use super::effect::{Effect, Lifetime, Stacking};
use super::fixed::Fixed;
use super::inline_vec::InlineVec;
use super::refusal::{Refusal, ensure, is_operational, require_component};
use super::timing::steps;
use crate::{ActorId, Destroyed, FloatFree, Live, Message, Outbox, World, behavior, component};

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
    /// How many ids have been issued. They start at 1, so the default `EffectId` names no effect.
    made: u64,
}

/// An effect that is on the actor now.
#[derive(Clone, Debug, PartialEq, FloatFree, Serialize, Deserialize)]
struct Active {
    id: EffectId,
    effect: Arc<Effect>,
    source: Option<ActorId>,
    stacks: u16,
    /// The steps until it ends, or `None` if it is permanent.
    left: Option<u32>,
    /// The steps until its next pulse, or `None` if it has no period.
    until_pulse: Option<u32>,
}

/// Declares messages that describe an active effect.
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

/// Applies `modifiers` permanently to the attributes' bases. Returns one message for each attribute that changed, for
/// the caller to send.
pub(super) fn change_bases(
    attributes: &mut Attributes,
    modifiers: &[Modifier],
    stacks: u16,
    source: Option<ActorId>,
) -> Vec<AttributeChanged> {
    let mut changes: Vec<AttributeChanged> = Vec::new();
    for (index, attribute) in modifiers.iter().map(Modifier::attribute).enumerate() {
        let concerns = |modifier: &&Modifier| modifier.attribute() == attribute;
        // All of an attribute's modifiers are applied together, where the first of them appears.
        if modifiers[..index].iter().any(|earlier| concerns(&earlier)) {
            continue;
        }
        let old = attributes.base(attribute);
        let own = modifiers.iter().filter(concerns).map(|modifier| (modifier.change(), stacks));
        let new = apply_changes(old, own);
        attributes.set_base(attribute, new);
        if new != old {
            changes.push(AttributeChanged { attribute: attribute.to_owned(), old, new, source });
        }
    }
    changes
}

impl Effects {
    /// A component with no effects.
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

    /// Puts an effect on an actor, and returns the id of the effect that was added or refreshed. The id returned for an
    /// instant effect names nothing.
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
        let to_steps = |seconds| steps(this.world, seconds).max(1);
        let left = match effect.lifetime {
            Lifetime::Instant => {
                let changes = change_bases(this.sibling_mut(), &effect.modifiers, 1, source);
                this.world
                    .send(target, EffectApplied { name: effect.name.clone(), source, stacks: 1 });
                for change in changes {
                    this.world.send(target, change);
                }
                return Ok(EffectId::default());
            }
            Lifetime::Timed(seconds) => Some(to_steps(seconds)),
            Lifetime::Permanent => None,
        };
        let until_pulse = effect.period.map(to_steps);
        // Sharing the description with an identical active effect saves cloning it.
        let description = match this.named(&effect.name).find(|it| *it.effect == *effect) {
            Some(same) => Arc::clone(&same.effect),
            None => Arc::new(effect.clone()),
        };
        let mut new =
            Active { id: EffectId(0), effect: description, source, stacks: 1, left, until_pulse };
        let same_name_count = this.named(&effect.name).count();
        let oldest = this.active.iter().position(|it| it.effect.name == effect.name);

        let (is_independent, limit) = match effect.stacking {
            Stacking::Refresh => (false, 1),
            Stacking::Stack(limit) => (false, limit.max(1)),
            Stacking::Independent(limit) => (true, limit.max(1)),
        };
        let replaces_oldest = !is_independent || same_name_count >= usize::from(limit);
        let replaced = match oldest {
            Some(index) if replaces_oldest => Some(Self::take_active(this, index)),
            _ => None,
        };
        if !is_independent && let Some(old) = &replaced {
            // A refreshed or stacked effect keeps its id and its pulse countdown.
            new.id = old.id;
            new.stacks = old.stacks.saturating_add(1).min(limit);
            new.until_pulse = until_pulse.map(|fresh| old.until_pulse.unwrap_or(fresh));
        } else {
            this.made = this.made.wrapping_add(1);
            new.id = EffectId(this.made);
        }
        let id = new.id;
        let applied = EffectApplied::of(&new);
        for tag in &effect.tags {
            this.world.grant_tag(target, tag);
        }

        this.active.push(new);
        Self::sync_modifiers(this);
        if is_independent && let Some(old) = replaced {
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
        for &id in &ids {
            Self::end(&mut this, id);
        }
        !ids.is_empty()
    }

    fn named(&self, name: &str) -> impl Iterator<Item = &Active> {
        self.active.iter().filter(move |active| active.effect.name == name)
    }

    /// Removes an effect and revokes its tags. The caller must call `sync_modifiers` afterwards.
    fn take_active(this: &mut Live<'_, Self>, index: usize) -> Active {
        let active = this.active.remove(index);
        for tag in &active.effect.tags {
            this.world.revoke_tag(this.id(), tag);
        }
        active
    }

    /// Copies the modifiers of all the active effects into the sibling `Attributes`.
    fn sync_modifiers(this: &mut Live<'_, Self>) {
        let (effects, attributes) = this.parts::<(Attributes,)>();
        let modifiers = effects
            .active
            .iter()
            .flat_map(|it| it.effect.modifiers.iter().map(|modifier| (modifier, it.stacks)));
        attributes.set_modifiers(modifiers);
    }

    /// Removes an effect and sends `EffectEnded`. Returns whether the effect was there.
    fn end(this: &mut Live<'_, Self>, id: EffectId) -> bool {
        let Some(index) = this.active.iter().position(|active| active.id == id) else {
            return false;
        };
        let ended = EffectEnded::of(&Self::take_active(this, index));
        Self::sync_modifiers(this);
        this.world.send(this.id(), ended);
        true
    }

    /// Applies one pulse of a periodic effect, and restarts its countdown.
    fn pulse(this: &mut Live<'_, Self>, index: usize) {
        let period =
            this.active[index].effect.period.map(|seconds| steps(this.world, seconds).max(1));
        let (effects, attributes) = this.parts::<(Attributes,)>();
        let active = &mut effects.active[index];
        active.until_pulse = period;
        let pulsed = EffectPulsed::of(active);
        let changes = change_bases(attributes, &active.effect.pulse, active.stacks, active.source);
        this.world.send(this.id(), pulsed);
        for change in changes {
            this.world.send(this.id(), change);
        }
    }
}

/// The component sends this to itself, so that only a step in which an effect pulses or ends leaves the fast form.
#[derive(Message, Clone)]
struct EffectsDue;

#[behavior]
impl Effects {
    fn fixed_tick(&mut self, out: &mut Outbox) {
        let mut is_any_due = false;
        for active in self.active.iter_mut() {
            for count in [&mut active.left, &mut active.until_pulse].into_iter().flatten() {
                *count = count.saturating_sub(1);
                is_any_due |= *count == 0;
            }
        }
        if is_any_due {
            out.send(out.target(), EffectsDue);
        }
    }

    fn on_due(this: &mut Live<'_, Self>, _: EffectsDue) -> Option<()> {
        let handle = require_component::<Self>(this.world, this.id()).ok()?;
        // The search restarts each time, because handlers may add and remove effects. The loop still ends, since an
        // effect that a handler adds has at least one step to go.
        while is_operational(this.world, handle) {
            let is_due = |active: &Active| active.until_pulse == Some(0) || active.left == Some(0);
            let index = this.active.iter().position(is_due)?;
            let Active { id, until_pulse, .. } = this.active[index];
            // An effect that pulses and ends on the same step pulses first.
            if until_pulse == Some(0) {
                Self::pulse(this, index);
            } else {
                Self::end(this, id);
            }
        }
        Some(())
    }

    /// If the actor lives on without this component, the effects' tags and modifiers are removed from it.
    fn on_destroyed(this: &mut Live<'_, Self>, _: Destroyed) {
        if this.world.is_alive(this.id()) {
            while !this.active.is_empty() {
                Self::take_active(this, 0);
            }
            Self::sync_modifiers(this);
        }
    }
}
