//! `Production`: a build queue for units and research.

use std::collections::VecDeque;

use serde::{Deserialize, Serialize};

use super::amounts::Amounts;
use super::blueprint::Blueprint;
use super::fixed::Fixed;
use super::player::{Owner, Player};
use super::position::Position;
use super::refusal::{Refusal, ensure, is_operational, require_component, require_operational};
use super::timing::steps;
use super::vector::FixedVec2;
use crate::{
    ActorId, Archetype, Component, ComponentHandle, Destroyed, Error, FloatFree, Live, Message,
    Outbox, World, behavior, component,
};

/// A queue of archetypes that have a [`Blueprint`], of which only the front is being built.
///
/// Its actor must have an [`Owner`], who pays when an item is queued. A finished unit is spawned at the rally point
/// and belongs to the player who paid. Finished research is granted to that player. Either way the actor gets
/// [`Produced`]. If the actor dies, what was not yet built is refunded.
///
/// ```
/// # use actor_core::{prelude::*, strategy::*};
/// #[derive(Actor, Clone, Default)]
/// struct Thing { transform: Transform }
///
/// let scout = Archetype::new(Thing::default()).tagged("scout").with_data(Blueprint::new("Scout").build_time(1));
/// let mut game = Game::new(Level::new("camp").archetypes(Archetypes::new().with("Scout", scout)))?;
/// game.world_mut().spawn(Thing::default().with(Player::new(PlayerId(0))));
/// let tent = game.world_mut().spawn(Thing::default().with(Owner(PlayerId(0))).with(Production::new(5)));
/// Production::enqueue(game.world_mut(), tent, "Scout")?;
/// for _ in 0..60 {
///     game.step(1.0 / 60.0)?;
/// }
/// assert_eq!(game.world().tagged("scout").len(), 1);
/// # Ok::<(), Error>(())
/// ```
#[component(float_free, unique)]
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default)]
#[must_use]
pub struct Production {
    /// How many items the queue holds. The default is 5.
    pub capacity: usize,
    /// The steps of work that it does in a step. The default is 1.
    pub speed: Fixed,
    /// Where what it builds appears. The default is where its actor is.
    pub rally: Option<FixedVec2>,
    /// How far from its actor [`set_rally`](Self::set_rally), and so a player, may put that. The default is
    /// any distance, which lets a player build into an enemy's camp.
    pub rally_range: Option<Fixed>,
    /// The names of the archetypes that it can build. The default, none, allows all.
    pub offers: Vec<String>,
    queue: VecDeque<Item>,
    /// The work done on the front item, in steps.
    work: Fixed,
}

/// An entry of the queue. It copies what it needs from the blueprint when it is enqueued.
#[derive(Clone, Debug, PartialEq, FloatFree, Serialize, Deserialize)]
struct Item {
    archetype: String,
    payer: ComponentHandle<Player>,
    paid: Amounts,
    /// The build time, in steps.
    steps: u32,
    /// For research, the tag that the payer gets.
    grants: Option<String>,
}

impl Item {
    /// The steps of work that finish the item, which is at least one.
    fn required_work(&self) -> Fixed {
        Fixed::from(i32::try_from(self.steps.max(1)).unwrap_or(i32::MAX))
    }
}

/// A [`Production`] has finished an item.
#[derive(Message, Clone, Debug, PartialEq, FloatFree, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Produced {
    /// The archetype's name.
    pub archetype: String,
    /// The actor that was spawned, unless it was only research.
    pub actor: Option<ActorId>,
}

impl Default for Production {
    fn default() -> Self {
        Self::new(5)
    }
}

impl Production {
    /// An empty queue that holds this many items.
    pub fn new(capacity: usize) -> Self {
        Self {
            capacity,
            speed: Fixed::ONE,
            rally: None,
            rally_range: None,
            offers: Vec::new(),
            queue: VecDeque::new(),
            work: Fixed::ZERO,
        }
    }

    /// Adds to what it [`offers`](Self::offers).
    pub fn offer(mut self, archetype: &str) -> Self {
        self.offers.push(archetype.to_owned());
        self
    }

    /// The names of the archetypes in the queue, front first.
    pub fn queue(&self) -> impl ExactSizeIterator<Item = &str> {
        self.queue.iter().map(|item| item.archetype.as_str())
    }

    /// How much of the front item is built, from 0 to 1.
    pub fn progress(&self) -> Fixed {
        self.queue
            .front()
            .map_or(Fixed::ZERO, |item| (self.work / item.required_work()).min(Fixed::ONE))
    }

    /// Whether [`enqueue`](Self::enqueue) would work.
    ///
    /// # Errors
    /// The first check that fails, of these: the producer, the archetype, room in the queue, the owner, research
    /// that is done or under way, the prerequisites, and the cost.
    pub fn check(
        world: &World,
        producer: impl Into<ActorId>,
        archetype: &str,
    ) -> Result<(), Refusal> {
        Self::validate(world, producer.into(), archetype).map(drop)
    }

    /// Pays for an archetype, and puts it at the back of the queue.
    ///
    /// # Errors
    /// As [`check`](Self::check).
    pub fn enqueue(
        world: &mut World,
        producer: impl Into<ActorId>,
        archetype: &str,
    ) -> Result<(), Refusal> {
        let (handle, item) = Self::validate(world, producer.into(), archetype)?;
        let player = &mut world[item.payer];
        player.resources.spend(&item.paid)?;
        player.researching.extend(item.grants.clone());
        world[handle].queue.push_back(item);
        Ok(())
    }

    /// Takes an item out of the queue, counted from 0 at the front. It refunds and returns the share of the cost
    /// that is not built yet, rounded down.
    ///
    /// # Errors
    /// If the producer is dead or has no `Production`, or there is no such item.
    pub fn cancel(
        world: &mut World,
        producer: impl Into<ActorId>,
        index: usize,
    ) -> Result<Amounts, Refusal> {
        let handle = require_component::<Self>(world, producer.into())?;
        let refund = world.live(handle).and_then(|mut this| Self::cancel_item(&mut this, index));
        refund.ok_or(Refusal::NoSuchItem)
    }

    /// Moves the [`rally`](Self::rally) point.
    ///
    /// # Errors
    /// If the producer is dead or has no `Production`, or the point is beyond its
    /// [`rally_range`](Self::rally_range), which is measured from its [`Position`].
    pub fn set_rally(
        world: &mut World,
        producer: impl Into<ActorId>,
        rally: Option<FixedVec2>,
    ) -> Result<(), Refusal> {
        let producer = producer.into();
        let handle = require_component::<Self>(world, producer)?;
        if let Some((point, range)) = rally.zip(world[handle].rally_range) {
            let own = world[require_component::<Position>(world, producer)?].0;
            ensure(own.distance(point) <= range, || Refusal::OutOfRange)?;
        }
        world[handle].rally = rally;
        Ok(())
    }

    /// Runs every check for `enqueue` without changing anything, and returns the item to add.
    fn validate(
        world: &World,
        producer: ActorId,
        archetype: &str,
    ) -> Result<(ComponentHandle<Self>, Item), Refusal> {
        let handle = require_operational::<Self>(world, producer)?;
        let Self { offers, queue, capacity, .. } = &world[handle];
        let is_offered = offers.is_empty() || offers.iter().any(|offer| offer == archetype);
        let known = world
            .archetypes()
            .get(archetype)
            .ok_or_else(|| Refusal::Unknown(archetype.to_owned()))?;
        let blueprint = known
            .data::<Blueprint>()
            .filter(|_| is_offered)
            .ok_or_else(|| Refusal::NotOffered(archetype.to_owned()))?;
        ensure(queue.len() < *capacity, || Refusal::QueueFull)?;

        let payer = Player::payer(world, producer, &Amounts::default())?.ok_or(Refusal::NoOwner)?;
        let player = &world[payer];
        // The tags are compared exactly. `has_tag` would also match `tech.armor` against `tech.armor.2`, which is
        // different research.
        let is_known = |tag: &String| {
            player.researching.contains(tag) || world.tags(payer.actor()).any(|held| held == tag)
        };
        ensure(!blueprint.grants.as_ref().is_some_and(is_known), || Refusal::AlreadyResearched)?;
        for tag in &blueprint.prerequisites {
            ensure(Player::has_tag(world, player.id(), tag), || {
                Refusal::MissingPrerequisite(tag.clone())
            })?;
        }
        player.resources.check(&blueprint.cost)?;
        let item = Item {
            archetype: archetype.to_owned(),
            payer,
            paid: blueprint.cost.clone(),
            steps: steps(world, blueprint.build_time),
            grants: blueprint.grants.clone(),
        };
        Ok((handle, item))
    }

    /// Removes an item from the queue, and from its payer's research in progress.
    fn take(this: &mut Live<'_, Self>, index: usize) -> Option<Item> {
        let item = this.queue.remove(index)?;
        if let (Some(tag), Some(player)) = (&item.grants, this.world.get_mut(item.payer)) {
            player.researching.remove(tag);
        }
        Some(item)
    }

    /// Removes an item, and refunds and returns the part of its cost that has not been built.
    fn cancel_item(this: &mut Live<'_, Self>, index: usize) -> Option<Amounts> {
        let item = Self::take(this, index)?;
        let done = if index == 0 { std::mem::take(&mut this.work) } else { Fixed::ZERO };
        let whole = item.required_work();
        let left = whole - done.clamp(Fixed::ZERO, whole);
        let refund =
            item.paid.fraction(left.to_bits().unsigned_abs(), whole.to_bits().unsigned_abs());
        Player::refund(this.world, Some(item.payer), &refund);
        Some(refund)
    }

    /// Spawns a finished item's actor, if its archetype has one, and grants its research tag.
    fn deliver(this: &mut Live<'_, Self>, item: &Item) -> Result<Option<ActorId>, Error> {
        let mut archetype = this.world.archetype(&item.archetype)?;
        let mut actor = None;
        if archetype.has_actor() {
            if let Some(player) = this.world.get(item.payer) {
                archetype = set_component(archetype, Owner(player.id()))?;
            }
            let own_position = || {
                Position::of(this.world, this.id())
                    .unwrap_or_else(|| FixedVec2::from_vec2(this.world_transform().position))
            };
            let place = this.rally.unwrap_or_else(own_position);
            let placed = set_component(archetype, Position(place))?.at(place.to_vec2());
            actor = Some(this.world.spawn_archetype(&placed)?);
        }
        if let Some(tag) = &item.grants {
            this.world.add_tag(item.payer.actor(), tag);
        }
        Ok(actor)
    }
}

/// Overwrites the archetype's `C` with `value`, or attaches `value` if the archetype has no `C`.
fn set_component<C: Component>(archetype: Archetype, value: C) -> Result<Archetype, Error> {
    match archetype.component::<C>() {
        Some(_) => archetype.edit(|held| *held = value),
        None => Ok(archetype.with(value)),
    }
}

/// The component sends this to itself, so that only a step in which an item is done leaves the fast form.
#[derive(Message, Clone)]
struct ProductionDue;

#[behavior]
impl Production {
    fn fixed_tick(&mut self, out: &mut Outbox) {
        let Some(front) = self.queue.front() else { return };
        self.work += self.speed.max(Fixed::ZERO);
        if self.work >= front.required_work() {
            out.send(out.target(), ProductionDue);
        }
    }

    fn on_due(this: &mut Live<'_, Self>, _: ProductionDue) -> Result<(), Error> {
        let handle = require_component::<Self>(this.world, this.id())?;
        let mut outcome = Ok(());
        // A fast producer can finish several items in one step. The count is taken first, because a handler of
        // `Produced` may enqueue another item each time.
        for _ in 0..this.queue.len() {
            let is_done =
                this.queue.front().is_some_and(|front| this.work >= front.required_work());
            if !is_done || !is_operational(this.world, handle) {
                break;
            }
            let Some(item) = Self::take(this, 0) else { break };
            this.work -= item.required_work();
            match Self::deliver(this, &item) {
                Ok(actor) => {
                    this.world.send(this.id(), Produced { archetype: item.archetype, actor })
                }
                Err(error) => {
                    Player::refund(this.world, Some(item.payer), &item.paid);
                    outcome = outcome.and(Err(error));
                }
            }
        }
        if this.queue.is_empty() {
            this.work = Fixed::ZERO;
        }
        outcome
    }

    fn on_destroyed(this: &mut Live<'_, Self>, _: Destroyed) {
        while Self::cancel_item(this, 0).is_some() {}
    }
}
