//! Chooses random operations and their arguments.
//!
//! Any change to the number or order of the random draws changes the program that each seed produces.

use actor_core::{TickGroup, WorldState};

use crate::interface::{
    Blueprint, Hook, Kind, LevelPlan, Millis, Name, Operation, Subscription, TAGS, TagEdit, Topic,
};
use crate::rng::Rng;
use crate::theme::Theme;

/// Declares `Opcode`, which names an operation without its arguments, and the table of weights.
macro_rules! opcodes {
    ($($opcode:ident $weight:literal,)*) => {
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
        pub enum Opcode { $($opcode,)* }

        /// Every opcode with its base weight, which each program scales by a random factor.
        pub const OPCODES: [(Opcode, usize); [$($weight),*].len()] = [$((Opcode::$opcode, $weight),)*];
    };
}

opcodes! {
    Spawn 8, SpawnDeferred 3, FinishSpawning 4, Destroy 3, Attach 5, Detach 3,
    DestroyLater 2, DetachLater 3, SetFind 2,
    SetParent 4, ClearParent 1, MoveTo 1, EditTag 6,
    SetEnabled 4, SetActive 5, SetTickEnabled 2, SetTickWhenPaused 1, SetAlwaysRun 2,
    SetPersistent 1, SetState 2,
    Send 3, Broadcast 1, After 3, Every 3, Cancel 1, TimeLeft 1, CancelTimers 1,
    Ask 2, Poke 2, Publish 4, Subscribe 4, Unsubscribe 2,
    SetTickGroup 2, SetTickInterval 4, TickAfter 5, ClearTickAfter 1,
    Watch 3, Possess 3, Unpossess 1,
    Open 1, StreamIn 1, StreamOut 1,
}

/// The generator uses swarm testing: each program gets its own random weights, so some opcodes are missing and others
/// dominate. A uniform mix would hardly ever build a long chain of prerequisites, or stay on the runtime's fast path.
#[derive(Default)]
pub struct Generator {
    rng: Rng,
    /// Each opcode is repeated as many times as its weight, so a uniform pick is a weighted one.
    opcodes: Vec<Opcode>,
    /// The actor types that this program spawns.
    actor_kinds: Vec<Kind>,
    /// The component types that this program attaches.
    component_kinds: Vec<Kind>,
    /// The chance in percent that a hook performs any operations.
    hook_call_chance: usize,
    theme: Theme,
    /// While more names than this are known, most operations that would add objects are replaced by others.
    capacity: usize,
    /// Every object named so far, indexed by `Name`.
    entries: Vec<Entry>,
    /// The names that operations choose from. Some are stale on purpose.
    known: Vec<Name>,
    /// The deferred actors that no `FinishSpawning` has taken from this list yet.
    deferred: Vec<Name>,
    /// The (follower, leader) pair of every `TickAfter` so far.
    links: Vec<(Name, Name)>,
    /// The arguments of every `Subscribe` so far.
    subscriptions: Vec<Subscription>,
    last_detached_later: Option<Name>,
    // These count the steps, pings, timers and sublevels so far, and so give the next number of each.
    steps: usize,
    pings: usize,
    timers: usize,
    sublevels: usize,
}

/// What the generator remembers of a named object.
#[derive(Clone, Copy)]
struct Entry {
    kind: Kind,
    actor: Name,
    named_in_step: usize,
    /// Whether the runtime's side is sure to know its id. It cannot look one up from a hook that has only an outbox.
    has_known_id: bool,
}

impl Generator {
    pub fn new(seed: u64) -> Self {
        let mut rng = Rng(seed);
        let mut opcodes = vec![Opcode::Spawn; 8];
        for (opcode, weight) in OPCODES {
            opcodes.extend(vec![opcode; weight * rng.pick(&[0, 0, 1, 1, 1, 2, 8])]);
        }
        let theme = Theme::choose(&mut rng);
        opcodes.extend(theme.opcodes().repeat(opcodes.len() / 4));
        let actor_kinds = match theme.actor_kinds() {
            Some(kinds) => kinds.to_vec(),
            None => (0..rng.pick(&[2, 6, 12])).map(|_| rng.pick(&Kind::SPAWNABLE)).collect(),
        };
        let component_kinds = match theme.component_kinds() {
            Some(kinds) => kinds.to_vec(),
            None => (0..rng.pick(&[1, 4, 14])).map(|_| rng.pick(&Kind::COMPONENTS)).collect(),
        };
        let hook_call_chance = rng.pick(&[4, 12, 25, 40]);
        let capacity = rng.pick(&[10, 20, 20, 50]);
        Self {
            rng,
            opcodes,
            actor_kinds,
            component_kinds,
            hook_call_chance,
            theme,
            capacity,
            ..Self::default()
        }
    }

    pub fn known(&self) -> &[Name] {
        &self.known
    }

    /// Returns an object's kind, and the name and kind of its actor.
    pub fn identify(&self, name: Name) -> (Kind, (Name, Kind)) {
        let Entry { kind, actor, .. } = self.entries[name];
        (kind, (actor, self.entries[actor].kind))
    }

    pub fn frame_length(&mut self) -> Millis {
        self.rng.pick(&[0, 10, 10, 20, 20, 20, 30, 70])
    }

    pub fn calls_between_steps(&mut self) -> usize {
        1 + self.rng.below(5)
    }

    /// Chooses how many operations this hook call performs.
    pub fn calls_from(&mut self, hook: Hook) -> usize {
        if self.theme.favours(hook) {
            return self.rng.below(3);
        }
        // Frequent hooks get a lower chance, or they would use up the budget before the ending hooks ran.
        let is_frequent = hook.is_tick() || matches!(hook, Hook::Ping(_) | Hook::Alarm(_));
        let chance = if is_frequent { self.hook_call_chance / 4 } else { self.hook_call_chance };
        if self.rng.percent(chance) { 1 + self.rng.below(3) } else { 0 }
    }

    pub fn hook_fails(&mut self) -> bool {
        self.rng.below(300) == 0
    }

    /// Occasionally chooses an object whose state the script records straight after an operation.
    pub fn spot_check(&mut self, me: Option<Name>) -> Option<Name> {
        self.rng.percent(15).then(|| self.choose(me, |_| true))
    }

    /// Forgets most of the names in `gone`. The rest are kept so that programs also use stale handles.
    pub fn end_step(&mut self, gone: &[Name]) {
        let Self { known, entries, rng, steps, .. } = self;
        // A name from this step is kept, because it may belong to a level that has not opened yet.
        let is_new = |name: Name| entries[name].named_in_step == *steps;
        known.retain(|&name| !gone.contains(&name) || is_new(name) || rng.percent(20));
        for &name in known.iter().filter(|name| !gone.contains(name)) {
            entries[name].has_known_id = true;
        }
        self.steps += 1;
    }

    /// Chooses the next operation. `me` is the object whose hook is running, or `None` between steps.
    pub fn operation(&mut self, me: Option<Name>) -> (Opcode, Operation) {
        let is_full = self.known.len() > self.capacity;
        let opcode = match self.rng.pick(&self.opcodes) {
            _ if self.known.is_empty() => Opcode::Spawn,
            Opcode::Spawn
            | Opcode::SpawnDeferred
            | Opcode::Attach
            | Opcode::StreamIn
            | Opcode::Open
                if is_full && self.rng.percent(80) =>
            {
                self.rng.pick(&[Opcode::Destroy, Opcode::Send, Opcode::Send, Opcode::Detach])
            }
            opcode => opcode,
        };
        (opcode, self.arguments(opcode, me))
    }

    /// As `calls_from`, for a hook with an outbox, which tells it its own id and its actor's.
    pub fn outbox_calls_from(&mut self, me: Name, hook: Hook) -> usize {
        for name in [me, self.entries[me].actor] {
            self.entries[name].has_known_id = true;
        }
        // Ticks are what the outbox is mostly for, so they use it as often as any other hook does.
        self.calls_from(if hook.is_tick() { Hook::BeginPlay } else { hook })
    }

    /// Chooses an operation that an outbox can hold.
    pub fn outbox_operation(&mut self, me: Name) -> Operation {
        let chosen = self.object(Some(me));
        let target = if self.entries[chosen].has_known_id { chosen } else { me };
        let ping = next_number(&mut self.pings);
        match self.rng.below(13) {
            0..2 if self.known.len() <= self.capacity => {
                let kind = self.actor_kind();
                Operation::Spawn(self.blueprint(kind))
            }
            2 => Operation::Destroy(self.entries[target].actor),
            3 => Operation::Broadcast { ping },
            4..6 => Operation::After { ping, target, delay: self.rng.pick(&[0, 20, 50]) },
            6 => Operation::DestroyLater(self.entries[target].actor),
            7..9 => Operation::Publish { source: me, topic: self.rng.pick(&Topic::ALL), ping },
            _ => Operation::Send { target, ping },
        }
    }

    fn arguments(&mut self, opcode: Opcode, me: Option<Name>) -> Operation {
        let on = self.rng.percent(60);
        match opcode {
            Opcode::Spawn => Operation::Spawn(self.spawnable(me)),
            Opcode::SpawnDeferred => {
                let blueprint = self.spawnable(me);
                self.deferred.push(blueprint.name);
                Operation::SpawnDeferred(blueprint)
            }
            Opcode::FinishSpawning => {
                Operation::FinishSpawning(self.deferred.pop().unwrap_or_else(|| self.actor(me)))
            }
            Opcode::Destroy => Operation::Destroy(self.actor(me)),
            Opcode::Attach => {
                let actor = self.actor(me);
                let (name, kind) = self.new_component(actor);
                Operation::Attach { actor, name, kind }
            }
            Opcode::Detach => Operation::Detach(self.choose(me, Kind::is_component)),
            Opcode::DestroyLater => Operation::DestroyLater(self.actor(me)),
            Opcode::DetachLater => Operation::DetachLater(self.component_to_detach_later(me)),
            Opcode::SetFind => self.set_find(me),
            Opcode::SetParent => {
                Operation::SetParent { child: self.actor(me), parent: self.actor(None) }
            }
            Opcode::ClearParent => Operation::ClearParent(self.actor(me)),
            Opcode::MoveTo => Operation::MoveTo(self.actor(me), self.rng.below(100) as i32),
            Opcode::EditTag => {
                let edits = [TagEdit::Add, TagEdit::Remove, TagEdit::Grant, TagEdit::Revoke];
                Operation::EditTag(self.actor(me), self.rng.pick(&TAGS), self.rng.pick(&edits))
            }
            Opcode::SetEnabled => Operation::SetEnabled(self.choose(me, Kind::is_component), on),
            Opcode::SetActive => Operation::SetActive(self.actor(me), on),
            Opcode::SetTickEnabled => Operation::SetTickEnabled(self.object(me), on),
            Opcode::SetTickWhenPaused => Operation::SetTickWhenPaused(self.object(me), on),
            Opcode::SetAlwaysRun => Operation::SetAlwaysRun(self.object(me), on),
            Opcode::SetPersistent => Operation::SetPersistent(self.actor(me), on),
            Opcode::SetState => Operation::SetState(if on {
                WorldState::Running
            } else {
                self.rng.pick(&[WorldState::Paused, WorldState::Stopped])
            }),
            Opcode::Send => {
                Operation::Send { target: self.object(me), ping: next_number(&mut self.pings) }
            }
            Opcode::Broadcast => Operation::Broadcast { ping: next_number(&mut self.pings) },
            Opcode::Ask => {
                Operation::Ask { target: self.object(me), ping: next_number(&mut self.pings) }
            }
            Opcode::Poke => {
                Operation::Poke { target: self.object(me), ping: next_number(&mut self.pings) }
            }
            Opcode::Publish => {
                let (topic, source) = self.topic_and_source(me);
                Operation::Publish { source, topic, ping: next_number(&mut self.pings) }
            }
            Opcode::Subscribe => {
                let subscription = self.subscription(me, 15);
                self.subscriptions.push(subscription);
                Operation::Subscribe(subscription)
            }
            Opcode::Unsubscribe => Operation::Unsubscribe(self.subscription(me, 60)),
            Opcode::CancelTimers => Operation::CancelTimers(self.object(me)),
            Opcode::After | Opcode::Every => Operation::SetTimer {
                timer: next_number(&mut self.timers),
                target: self.object(me),
                delay: self.rng.pick(&[0, 10, 20, 30, 50, 90]),
                repeats: opcode == Opcode::Every,
            },
            Opcode::Cancel => Operation::Cancel { timer: self.recent(self.timers) },
            Opcode::TimeLeft => Operation::TimeLeft { timer: self.recent(self.timers) },
            Opcode::SetTickGroup => {
                use TickGroup::{DuringPhysics, PostPhysics, PostUpdateWork, PrePhysics};
                let groups = [PrePhysics, DuringPhysics, PostPhysics, PostUpdateWork];
                Operation::SetTickGroup(self.object(me), self.rng.pick(&groups))
            }
            Opcode::SetTickInterval => {
                let intervals = [0, 0, 10, 20, 30, 50, 90, 200];
                Operation::SetTickInterval(self.object(me), self.rng.pick(&intervals))
            }
            Opcode::TickAfter => {
                let follower = self.object(me);
                let leader = self.object(None);
                self.links.push((follower, leader));
                Operation::TickAfter { follower, leader }
            }
            Opcode::ClearTickAfter => {
                let index = self.recent(self.links.len());
                let (follower, leader) = self.links.get(index).copied().unwrap_or_default();
                Operation::ClearTickAfter { follower, leader }
            }
            Opcode::Watch => Operation::Watch { actor: self.actor(None), watcher: self.object(me) },
            Opcode::Possess => {
                Operation::Possess { controller: self.controller(), pawn: self.actor(me) }
            }
            Opcode::Unpossess => Operation::Unpossess(self.controller()),
            Opcode::Open => {
                let mode = self.rng.percent(85).then(|| self.blueprint(Kind::Referee));
                Operation::Open(LevelPlan { mode, ..self.level() })
            }
            Opcode::StreamIn => Operation::StreamIn {
                sublevel: next_number(&mut self.sublevels),
                level: self.level(),
            },
            Opcode::StreamOut => Operation::StreamOut { sublevel: self.recent(self.sublevels) },
        }
    }

    /// Follows a `Probe` with a `Leech` on the same actor if there is one, so that the `Probe` has to wait for it.
    fn component_to_detach_later(&mut self, me: Option<Name>) -> Name {
        let probe =
            self.last_detached_later.map(|it| self.entries[it]).filter(|it| it.kind == Kind::Probe);
        let leech = self.known.iter().copied().rfind(|&name| {
            let Entry { kind, actor, .. } = self.entries[name];
            kind == Kind::Leech && probe.is_some_and(|probe| probe.actor == actor)
        });
        let component = leech.unwrap_or_else(|| self.choose(me, Kind::is_component));
        self.last_detached_later = Some(component);
        component
    }

    /// Favours a field that may hold the source of a recent `Subscribe`, whose subscription then has two causes.
    fn set_find(&mut self, me: Option<Name>) -> Operation {
        let recent = self
            .recent_subscription(70)
            .filter(|it| !self.entries[it.listener].kind.finds().is_empty());
        let object = match recent {
            Some(subscription) => subscription.listener,
            None => self.choose(me, |kind| !kind.finds().is_empty()),
        };
        let finds = self.entries[object].kind.finds();
        let source_kind = recent.map(|it| self.entries[it.source].kind);
        let for_source =
            finds.iter().position(|find| source_kind.is_some() && find.kind == source_kind);
        let field = for_source.unwrap_or_else(|| self.rng.below(finds.len().max(1)));
        let kind = finds.get(field).and_then(|find| find.kind);
        let fits = |it: Kind| !it.is_component() && kind.is_none_or(|kind| it == kind);
        let chosen = self.choose(None, fits);
        let Entry { kind, has_known_id, .. } = self.entries[chosen];
        let actor = (self.rng.percent(70) && fits(kind) && has_known_id).then_some(chosen);
        Operation::SetFind { object, field, actor }
    }

    /// With a chance of `reuse_chance` percent, returns the arguments of a recent `Subscribe`.
    fn recent_subscription(&mut self, reuse_chance: usize) -> Option<Subscription> {
        let index = self.recent(self.subscriptions.len());
        self.subscriptions.get(index).copied().filter(|_| self.rng.percent(reuse_chance))
    }

    /// Favours a source that has listeners, or its actor, and then one that declares the message.
    fn topic_and_source(&mut self, me: Option<Name>) -> (Topic, Name) {
        if let Some(Subscription { topic, source, .. }) = self.recent_subscription(45) {
            return (topic, self.rng.pick(&[source, source, self.entries[source].actor]));
        }
        let topic = self.rng.pick(&[Topic::News, Topic::News, Topic::Rumor]);
        let takes_any = self.rng.percent(25);
        (topic, self.choose(me, |kind| takes_any || kind.publishes(topic)))
    }

    /// Some of the listeners have `#[listen]` fields, so that calls meet the subscriptions that those make.
    fn subscription(&mut self, me: Option<Name>, reuse_chance: usize) -> Subscription {
        self.recent_subscription(reuse_chance).unwrap_or_else(|| {
            let (topic, source) = self.topic_and_source(None);
            let takes_any = self.theme != Theme::Following && self.rng.percent(80);
            let listener = self.choose(me, |kind| takes_any || !kind.finds().is_empty());
            Subscription { topic, source, listener }
        })
    }

    /// Returns one of the last four indices below `count`, or 0 if `count` is 0.
    fn recent(&mut self, count: usize) -> usize {
        count.saturating_sub(1 + self.rng.below(4))
    }

    /// Chooses a known object whose kind passes `fits`. Half of the time a hook is limited to its own actor and that
    /// actor's components, because re-entrant calls conflict there. With no candidate it returns name 0, which may be
    /// of the wrong kind; both sides treat that as a stale handle.
    fn choose(&mut self, me: Option<Name>, fits: impl Fn(Kind) -> bool) -> Name {
        let own_actor = me.filter(|_| self.rng.percent(50)).map(|me| self.entries[me].actor);
        let is_candidate = |&name: &Name| {
            let entry = self.entries[name];
            fits(entry.kind) && own_actor.is_none_or(|own_actor| entry.actor == own_actor)
        };
        let candidates: Vec<Name> = self.known.iter().copied().filter(is_candidate).collect();
        if candidates.is_empty() { 0 } else { self.rng.pick(&candidates) }
    }

    fn object(&mut self, me: Option<Name>) -> Name {
        self.choose(me, |_| true)
    }

    fn actor(&mut self, me: Option<Name>) -> Name {
        self.choose(me, |kind| !kind.is_component())
    }

    fn controller(&mut self) -> Name {
        self.choose(None, |kind| kind == Kind::Pilot)
    }

    fn new_name(&mut self, kind: Kind, actor: Name) -> Name {
        self.known.push(self.entries.len());
        self.entries.push(Entry { kind, actor, named_in_step: self.steps, has_known_id: false });
        self.entries.len() - 1
    }

    fn new_component(&mut self, actor: Name) -> (Name, Kind) {
        let kind = self.rng.pick(&self.component_kinds);
        (self.new_name(kind, actor), kind)
    }

    /// Names a new actor, its component fields and up to two attached components.
    fn blueprint(&mut self, kind: Kind) -> Blueprint {
        let name = self.new_name(kind, self.entries.len());
        for &field in kind.field_components() {
            self.new_name(field, name);
        }
        let with = (0..self.rng.pick(&[0, 0, 0, 0, 1, 2])).map(|_| self.new_component(name));
        let with = with.collect();
        let tag = self.rng.percent(25).then(|| self.rng.pick(&TAGS));
        Blueprint { name, kind, x: self.rng.below(100) as i32, parent: None, tag, with }
    }

    fn actor_kind(&mut self) -> Kind {
        // Rayon could spread a large batch over worker threads, which cannot see the thread-local script. A small one
        // ticks in spawn order, so the traces can be compared line by line.
        let parallel = self.entries.iter().filter(|entry| entry.kind.is_parallel());
        match self.rng.pick(&self.actor_kinds) {
            kind if kind.is_parallel() && cfg!(feature = "rayon") && parallel.count() >= 16 => {
                Kind::Runner
            }
            kind => kind,
        }
    }

    fn spawnable(&mut self, me: Option<Name>) -> Blueprint {
        let parent = (!self.known.is_empty() && self.rng.percent(25)).then(|| self.actor(me));
        let kind = self.actor_kind();
        Blueprint { parent, ..self.blueprint(kind) }
    }

    fn level(&mut self) -> LevelPlan {
        let mut actors = Vec::new();
        for _ in 0..self.rng.below(4) {
            let kind = self.actor_kind();
            actors.push(self.blueprint(kind));
        }
        LevelPlan { title: self.rng.pick(&["town", "cave"]), actors, mode: None }
    }
}

/// Returns the counter's value and then increments it.
fn next_number(counter: &mut usize) -> usize {
    *counter += 1;
    *counter - 1
}
